"""The recap as one self-contained page."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterable
from functools import cache, partial
from hashlib import sha256
from importlib.resources import files
from itertools import pairwise

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from greffe.domain.dice.ledger import ChainAnchored, DiceThrown
from greffe.projections.pictures import Gallery
from greffe.projections.recap.formats import book
from greffe.projections.recap.formats.charts import charts
from greffe.projections.recap.formats.frames import frames, stops
from greffe.projections.recap.formats.replay_lines import retold
from greffe.projections.recap.formats.rows import rows
from greffe.projections.recap.model import Recap, SessionRecap
from greffe.projections.sessions.episode import Episode
from greffe.projections.sessions.provenance import Origins
from greffe.projections.text.language import _, labelled, quoted, spoken
from greffe.projections.text.lines import harmless, reworded
from greffe.projections.wording.dice import Die

_MARKUP = "greffe.projections.wording"
_OWN = "recap.formats"
# The syntax of modules, and what only a programmer reads: indents and lines of comment.
_MODULE_SYNTAX = re.compile(r"^(export |import .*\n| *(// .*|/\*.*\*/)\n| +)", re.MULTILINE)


def render(recap: Recap, back: str = "") -> str:
    """`back` is the address of the page that opened it, which a file has not."""
    script, style, gallery = _script(), _style(recap.game), Gallery(recap.album)
    session = _story if recap.story_only else _session
    sessions = (session(story) | {"gallery": gallery} for story in recap.stories)
    page, contents = "page.html", dict[str, object](sessions=sessions)
    if recap.book and not recap.story_only:
        article = vars(_templates().get_template("session.html").module)["article"]
        articles = (article(recap, one, place) for place, one in enumerate(sessions))
        page, contents = "book.html", book.context(recap.book(), articles)
        script += _MODULE_SYNTAX.sub("", _shared("sift.js") + _asset(_OWN, "book.js"))
        style += _asset(_OWN, "book.css")
    return (
        _templates()
        .get_template(page)
        .render(
            contents,
            recap=recap,
            back=back,
            gallery=gallery,
            language=spoken(),
            style=Markup(style),
            script=Markup(script),
            script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        )
    )


def _script() -> str:
    """The page is one file, so its modules are joined into one script."""
    modules = _asset(_OWN, "replay.js") + _shared("proofs.js") + _asset(_OWN, "check.js")
    return _MODULE_SYNTAX.sub("", modules)


def _style(game: str) -> str:
    own = _asset(_OWN, "record.css") + _asset(_OWN, "page.css") + _asset(_OWN, "story.css")
    night = f"@media screen and (prefers-color-scheme: dark) {{\n{_asset(game, 'night.css')}}}\n"
    return _shared("pieces.css") + own + _asset(game, "theme.css") + night


def _story(story: SessionRecap) -> dict[str, object]:
    return {"story": story, "origin": None, "has_stop": lambda _beat: False, "ids": _ids()}


def _ids() -> Callable[[Iterable[int]], list[str]]:
    """Gives each entry's id once, to the first element that tells it."""
    given: set[int] = set()

    def ids(entries: Iterable[int]) -> list[str]:
        new = [entry for entry in dict.fromkeys(entries) if entry not in given]
        given.update(new)
        return [f"t{entry}" for entry in new]

    return ids


def _session(story: SessionRecap) -> dict[str, object]:
    episode = story.episode
    origins, replay = Origins(episode), frames(episode)
    record = list(rows(episode, origins))
    return {
        "story": story,
        "ids": _ids(),
        "origin": partial(_origin, episode, origins),
        "has_stop": lambda beat: beat.key and beat.entry in episode.span,
        "rows": record,
        "retold": lambda row: retold(episode.at(row.number), row.lines),
        "charts": charts(episode),
        "claims": dict.fromkeys(claim for row in record for claim in row.claims),
        "stops": stops(episode),
        "pieces": replay.pieces,
        "data": reworded(replay.data, harmless) | {"chains": _chains(episode)},
    }


def _chains(episode: Episode) -> list[dict[str, object]]:
    """For each anchor in turn, its entry and the words of its last draw, which hold the others'."""
    anchored = [moment for moment in episode.moments if moment.entry.find(ChainAnchored)]
    spans = pairwise([*anchored, episode.moments[-1]])
    return [{"entry": start.number, "words": end.ledger.words} for start, end in spans]


def _origin(episode: Episode, origins: Origins, die: Die) -> dict[str, str]:
    """The draw that gave a die or, since check.js takes no die on trust, why there is none."""
    drawn = origins.drawn_at(die)
    # A Joker in a resumed scene shows dice of the last session, whose links are on its page.
    if drawn and die.entry in episode.span:
        return {"data-draw": f"{drawn[0]}:{drawn[1]}"}
    physical = not drawn and episode.at(die.entry).entry.find(DiceThrown)
    return {"data-unchecked": "physical" if physical else "elsewhere"}


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(__package__), PackageLoader(_MARKUP)]),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: harmless(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["_"] = _
    environment.filters |= {"quoted": quoted, "labelled": labelled}
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def _shared(name: str) -> str:
    return (files(_MARKUP) / "static" / name).read_text("utf-8")


def _asset(package: str, name: str) -> str:
    return (files(f"greffe.projections.{package}") / "templates" / name).read_text("utf-8")
