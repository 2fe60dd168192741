"""An action is recorded as it was sent, whatever its texts and names look like."""

import json
from itertools import cycle
from random import Random

import msgspec
import pytest

from greffe.domain.games import GAMES
from greffe.replays.actions.register import actions_of
from greffe.replays.storage.opening import open_file
from support.gm import Gm
from support.server import Server, fresh_nonce, new_evening, refusal

NAMES = ("--secret", "undo", "@ada", '"Social"', "all", "l'un --to", "2d6")
TEXTS = (*NAMES, "-", "--", "secret", "Ada", "Ada mental 9", "S1", "# no", "a 'b\" c\\", "--help")


def act(kind, /, **fields):
    return {"type": kind, **fields}


def holds(stored, wanted):
    """Whether all that is wanted is stored, beside what the campaign has added to it."""
    if not isinstance(wanted, dict):
        return stored == wanted
    return all(key in stored and holds(stored[key], value) for key, value in wanted.items())


class Evening:
    """Sends actions through the GM's link, and checks what each has left in the file."""

    def __init__(self, link, path, seed):
        self.link, self.path, self.kinds = link, path, set()
        chance = Random(seed)
        self._texts = cycle(chance.sample(TEXTS, len(TEXTS)))
        self.names = chance.sample(NAMES, len(NAMES))

    @property
    def text(self):
        return next(self._texts)

    def send(self, action):
        self.kinds.add(action["type"])
        response = self.link.act(action)
        assert response.status_code == 200, (action, response.text)
        return response.json()

    def public(self, kind, /, **fields):
        """An action that is stored as it is. Gives its entry's number."""
        answer = self.send(action := act(kind, **fields))
        assert answer["command"] == action
        return answer["entry"]

    def becomes(self, action, command):
        answer = self.send(action)
        assert holds(answer["command"], command), (action, answer["command"])
        return answer

    def secret(self, action, **wanted):
        with open_file(self.path) as file:
            before = file.screen.head
        answer = self.send(action)
        with open_file(self.path) as file:
            entries = map(file.screen.entry, range(before + 1, file.screen.head + 1))
            events = [json.loads(msgspec.json.encode(entry.event)) for entry in entries]
        assert any(holds(event, wanted) for event in events), (action, events)
        return answer

    def add(self, sheet):
        answer = self.becomes(action := act("add", sheet=sheet), action)
        return answer["events"][0]["who"]


def play_any_game(e, scores, test):
    """Gives the ids of two players and of an adversary, who are all in the scene."""
    one, two = (e.add({"name": name, **scores}) for name in (e.names.pop(), "Ada Quinn"))
    edit = act("edit", who=one, sheet={"name": e.names.pop(), "about": e.text, **scores})
    e.becomes(edit, edit)
    sheet = {"name": "Baron", "npc": True, "about": e.text, **scores}
    e.secret(act("add", sheet=sheet, secret=True), sheet=sheet)
    baron = e.link("sheet baron --gm")["id"]
    e.secret(act("scene.plan", title=(title := e.text)), scenes=[title])
    e.secret(act("scene.rename", title=title, to="Quay"), scenes=["Quay"])
    e.secret(act("scene.plan", title="Roof"), scenes=["Quay", "Roof"])
    e.secret(act("scene.move", title="Roof", before="Quay"), scenes=["Roof", "Quay"])
    e.secret(act("adversaries.move", group=[baron], scene="Roof"), scene="Roof")
    e.secret(act("scene.drop", title="Quay"), scenes=["Roof"])
    e.secret(act("undo.secret", what="outline"), type="screen.undone")
    e.public("scenario", title=e.text)
    e.becomes(start := act("session.start", title=e.text), start)
    e.public("word", word=e.text, by=e.text)
    e.public("absent", who=two)
    e.public("enter", who=two)
    e.public("scene", title=e.text, cast=[one, two])
    e.public("cut", title=e.text, cast=[two])
    e.public("leave", who=two)
    e.public("scene", title=e.text, cast=[one, two])
    alias, about = e.names.pop(), e.text
    introduced = e.becomes(
        act("introduce", group=[baron], alias=alias, about=about), {"type": "introduce"}
    )
    (foe,) = (event for event in introduced["events"] if "sheet" in event)
    assert holds(foe["sheet"], {"name": alias, "about": about})
    e.public("mark", who=one, mark=(mark := e.text))
    e.public("unmark", who=one, mark=mark)
    e.public("counter", who=one, name=e.names.pop(), amount=3, why=e.text)
    e.public("call", test=test | {"who": one, "label": e.text})
    e.public("decline", who=one)

    rolled = e.public("dice", expression="2d6", label=e.text)
    e.public("dispute", entry=rolled, text=e.text, by=e.text)
    e.public("verdict", entry=rolled, upheld=True, text=e.text)
    label = e.text
    sealed = e.becomes(act("dice.secret", expression="1d6", label=label), {"type": "dice.seal"})
    opened = e.becomes(reveal := act("reveal", entry=sealed["entry"]), reveal)
    assert json.loads(opened["command"]["secret"])["label"] == label

    note = e.public("note", text=e.text, speaker=one)
    e.becomes(reword := act("reword", entry=note, text=e.text), reword)
    e.public("retract", entry=note)
    e.becomes(strike := act("strike", entry=e.public("note", text=e.text)), strike)
    marked, mark = e.public("mark", who=two, mark=e.text), act("mark", who=one, mark=e.text)
    assert e.becomes(act("amend", entry=marked, action=mark), mark)["amends"] == marked
    e.becomes(undo := act("undo", why=e.text), undo)
    notes = [act("note", text=e.text) for _ in TEXTS]
    assert [r["command"] for r in e.send(act("several", actions=notes))["results"]] == notes

    whisper = {"text": e.text, "scene": e.text}
    e.secret(act("note.secret", to=[one], **whisper), to=one, **whisper)
    e.secret(act("note.send", number=1), type="screen.sent")
    e.secret(act("note.retract", number=1), type="screen.retracted")
    e.secret(act("note.secret", text=(text := e.text)), text=text)
    e.secret(act("note.move", number=2, scene="Roof"), type="screen.moved", scene="Roof")
    e.secret(act("note.reword", number=2, text=(text := e.text)), text=text)
    e.becomes(act("note.reveal", number=2), act("note", text=text, revealed=True))
    e.secret(act("unseat", who=one), seat=one, unseats=True)
    return one, two, foe["who"]


def play_hyde(e):
    gear = e.names.pop()
    scores = {"mental": 3, "physique": 3, "social": 3, "gear": {gear: {"defence": 1}}}
    one, two, _foe = play_any_game(e, scores, act("hyde.roll", trait="mental", dd=9))
    e.public("hyde.wear", who=one, gear=gear, visible=True)
    e.public("hyde.roll", who=one, trait="social", dd=12, label=e.text, dice=[2, 3])
    e.public("hyde.joker", who=one, dice=[4])
    e.public("hyde.up", who=two, steps=2, why=e.text)
    e.public("hyde.down", who=two, steps=1, why=e.text)
    e.public("hyde.resist", who=two, text=e.text)
    e.public("hyde.humanity", group=[one])
    e.public("hyde.up", who=one, steps=6, why=e.text)
    e.secret(act("hyde.hide", who=one, text=(text := e.text)), secret=text)
    e.public("hyde.prolong", who=one)
    e.public("hyde.revert", who=one)


def play_dystopie(e):
    name = e.names.pop()
    points, pool = {"corpus": 1}, {"characteristic": name, "skill": "-"}
    reserves = {"corpus": 5, "energie": 2, "spiritus": 1}
    scores = {"physical": {name: 2}, "skills": {"-": 5}, "maximum": reserves, "health": 9}
    scores["implants"] = [e.text]
    one, two, foe = play_any_game(e, scores, act("dystopie.roll", **pool))
    power, drug = e.text, e.text
    e.public("dystopie.define.manoeuvre", name=e.text, manoeuvre={"kind": "melee", "extra": 1})
    e.public("dystopie.define.power", name=power, power={"kind": "cyber", "cost": 1})
    effects = {"extra": 1, "recovery": 1, "scenes": 1, "addiction": 1}
    e.public("dystopie.define.drug", name=drug, drug=effects)
    e.public("dystopie.roll", who=one, label=e.text, **pool)
    e.public("dystopie.use", who=one, power=power, points={"energie": 1}, label=e.text)
    e.public("dystopie.fight", group=[one, two], dice=[10, 1])
    e.public("dystopie.act", who=one, action="simple", text=e.text)
    e.public("dystopie.surge", who=one, points=points)
    e.public("dystopie.attack", who=one, target=foe, label=e.text, dice=[10, 10], **pool)
    e.public("dystopie.next")
    e.public("dystopie.defend", who=two, label=e.text, **pool)
    e.public("dystopie.wound", who=two, damage=1)
    e.public("dystopie.shrug", who=two, points=points)
    e.public("dystopie.delay", who=one, after=two)
    e.public("dystopie.fight.end")
    e.public("dystopie.heal", who=two)
    e.public("dystopie.drain", who=one, points={"spiritus": 1})
    e.public("dystopie.restore", who=one, points=points, why=e.text)
    e.public("dystopie.dose", who=one, drug=drug)
    e.public("dystopie.wean", who=one, drug=drug)
    e.public("dystopie.rest", group=[one])


PLAYS = {"hyde": play_hyde, "dystopie": play_dystopie}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_every_action_is_recorded_as_it_was_sent(tmp_path, game, seed):
    gm = Gm.new(tmp_path / "campaign.greffe", game)
    with Server(gm.path) as server:
        PLAYS[game](e := Evening(server.gm, gm.path, seed))
        e.public("chapter.end", title=e.text)
        e.public("session.end")
        rule, value = next(iter(gm("rules")["rules"].items()))
        e.public("rules", rule=rule, value=not value if isinstance(value, bool) else value + 1)
        assert server.complaints == ""
    assert e.kinds == actions_of(game).keys()
    assert gm("verify")["ok"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    path = new_evening(tmp_path_factory.mktemp("actions")).path
    with Server(path, "--drawn-only", throttled=False) as server:
        yield server
        assert server.complaints == ""


@pytest.mark.parametrize(
    ("action", "status", "field"),
    [
        (act("note", text=3), 400, "text"),
        (act("call", test=act("hyde.roll", who="ada", trait="luck")), 400, "test.trait"),
        (act("dystopie.next"), 400, "type"),
        (act("note", text="é" * 2_001), 400, "text"),
        (act("dice", expression="d6", dice=[6]), 403, "dice"),
        (act("note", text="x", speaker="theo"), 403, ""),
        (act("word", word="x", by="Theo Sutcliffe"), 403, ""),
        (act("note.secret", text="x", to=["theo"]), 403, ""),
        (act("hyde.roll", who="ada", trait="mental", dd=2), 403, ""),
        (act("several", actions=[act("dice", expression="d6")]), 403, ""),
        (act("note.reveal", number=1), 403, ""),
    ],
)
def test_a_seats_refused_action_names_its_field_and_records_nothing(server, action, status, field):
    before = server.gm.state()["entries"]
    refused = server.seats["ada"].act(action)
    assert (refused.status_code, refused.json()["error"]["field"]) == (status, field)
    assert server.gm.state()["entries"] == before


def test_an_action_that_comes_again_counts_once_and_in_the_seats_name(server):
    ada, nonce, note = server.seats["ada"], fresh_nonce(), act("note", text="-")
    first = ada.act(note, nonce).json()
    assert first["command"] == note | {"speaker": "ada"}
    assert ada.act(dict(reversed(note.items())), nonce, late=True).json() == first
    assert refusal(ada.act(note | {"text": "+"}, nonce)) == (409, "nonce_reused")
    assert refusal(ada.act(note, late=True)) == (409, "never_came")
    assert refusal(ada.act(note, seen="stale")) == (409, "changed")
    assert server.gm.state()["entries"] == first["entry"]


def test_the_gm_gets_a_remedy_to_send_and_only_a_typed_line_gets_a_hint(server):
    entry = server.gm("note last")["entry"]
    server.gm("unseat theo")
    error = server.gm.act(act("undo")).json()["error"]
    (remedy,) = error["remedies"]
    assert holds(remedy["action"], act("undo", entry=entry))
    assert remedy["label"] not in ("", "undo")
    assert f"undo {entry}" not in error["message"]
    assert f"undo {entry}" in server.gm.send("undo").json()["error"]["message"]
    assert server.gm.act(remedy["action"]).status_code == 200


@pytest.mark.parametrize("depth", [400, 900, 50_000])
def test_a_deep_action_is_a_bad_request(server, depth):
    nested = b"[" * depth + b"]" * depth
    body = b'{"nonce": "%b", "action": {"x": %b}}' % (fresh_nonce().encode(), nested)
    assert refusal(server.seats["ada"].post("actions", content=body)) == (400, "usage")


def test_a_field_left_blank_is_asked_for_in_plain_words(hyde):
    with Server(hyde.path) as server:
        error = server.gm.act({"type": "note"}).json()["error"]
    assert (error["field"], error["message"]) == ("text", "This must be filled in.")
