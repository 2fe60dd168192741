"""The recap as one self-contained page."""

import re
from base64 import b64encode
from collections.abc import Iterator
from functools import cache, partial
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from msgspec import Struct

from greffe.projections.describe.cards import card_of
from greffe.projections.describe.entries import consequences, tell
from greffe.projections.describe.rolls import roll_of
from greffe.projections.episodes import provenance
from greffe.projections.episodes.episode import Episode
from greffe.projections.models.moments import Moment
from greffe.projections.models.rolls import Die, RollView
from greffe.projections.recap.charts import charts
from greffe.projections.recap.frames import frames
from greffe.projections.recap.model import Recap
from greffe.projections.text.language import _, labelled, quoted, spoken
from greffe.projections.text.lines import Line, Tone, dotted, harmless, reworded
from greffe.projections.views.audit import Audit

# Each amendment has a row that goes on from there. Listing them all under each is quadratic.
_SEQUEL_DEPTH = 5
_MODULE_SYNTAX = re.compile(r"^(export |import .*\n)", re.MULTILINE)


class Row(Struct, frozen=True):
    """An entry of the page's record. A roll unfolds into `facts` and its `proof`."""

    number: int
    lines: list[Line]
    voided: bool = False
    roll: RollView | None = None
    facts: list[tuple[str, str]] = []
    proof: provenance.Proof | None = None
    claims: list[str] = []


def render(recap: Recap) -> str:
    script = _script()
    return (
        _templates()
        .get_template("page.html")
        .render(
            recap=recap,
            language=spoken(),
            words=_words(),
            style=Markup(_style(recap.game)),
            script=Markup(script),
            script_hash=b64encode(sha256(script.encode()).digest()).decode(),
            sessions=(_session(story.episode) | {"story": story} for story in recap.stories),
        )
    )


def _script() -> str:
    """The page is one file, so its modules are joined into one script."""
    proofs = (files("greffe.projections.markup") / "static" / "proofs.js").read_text("utf-8")
    return _MODULE_SYNTAX.sub(
        "", _asset("recap", "replay.js") + proofs + _asset("recap", "check.js")
    )


def _style(game: str) -> str:
    night = f"@media screen and (prefers-color-scheme: dark) {{\n{_asset(game, 'night.css')}}}\n"
    return _asset("recap", "page.css") + _asset(game, "theme.css") + night


def _session(episode: Episode) -> dict[str, object]:
    origins = provenance.Origins(episode)
    rows = list(_rows(episode, origins))
    words = episode.moments[-1].ledger.words if episode.table.session else ()
    return {
        "rows": rows,
        "charts": charts(episode),
        "claims": dict.fromkeys(claim for row in rows for claim in row.claims),
        "data": reworded(frames(episode), harmless) | {"words": words},
        "drawn_at": partial(_checkable, episode, origins),
    }


def _checkable(episode: Episode, origins: provenance.Origins, die: Die) -> tuple[int, int] | None:
    """A Joker in a resumed scene shows dice of the last session, whose links are on its page."""
    return origins.drawn_at(die) if die.entry in episode.span else None


def _in_brief(moment: Moment) -> str:
    """Without any dice, since the page checks only those that it draws as dice."""
    roll = roll_of(moment)
    return dotted(roll.heading, roll.verdict) if roll else tell(moment)[0].text


def _rows(episode: Episode, origins: provenance.Origins) -> Iterator[Row]:
    for moment in episode.moments:
        number, voided = moment.number, moment.number in episode.voided
        if episode.withdrawn(moment):
            yield Row(number, [Line(_("An entry that was taken back."), Tone.QUIET)])
        elif roll := episode.rolls.get(number):
            audit = Audit(episode, number, origins, _SEQUEL_DEPTH)
            proof = provenance.proof_of(episode, number)
            facts = _facts(audit)
            yield Row(number, consequences(moment), voided, roll, facts, proof, audit.claims())
        else:
            yield Row(number, tell(moment), voided)


def _facts(audit: Audit) -> list[tuple[str, str]]:
    before = audit.moment.before
    cards = (card_of(before, character) for character in audit.party)
    return [
        *((_("Standing"), note) for note in audit.standing()),
        *((_("As it now counts"), _in_brief(now)) for now in [audit.corrected] if now),
        *audit.facts(),
        *((_("Just before"), dotted(card.name, card.standing or card.role)) for card in cards),
        *((_("Entry {entry}", entry=later.number), _in_brief(later)) for later in audit.sequels),
    ]


def _words() -> dict[str, str]:
    """The page's own words. Its scripts fill in the $-fields."""
    return {
        "contents": _("Contents"),
        "charts": _("Through the session"),
        "replay": _("Replay"),
        "play": _("Play"),
        "pause": _("Pause"),
        "back": _("Previous entry"),
        "forward": _("Next entry"),
        "position": _("Entry"),
        "keys": _("Keyboard: ← and → step, Space plays or pauses, Home and End jump."),
        "sheet": _("Full sheet"),
        "record": _("The record, entry by entry"),
        "unfold": _("Each roll unfolds into its audit."),
        "void": _("void"),
        "link": _("Link"),
        "mixed_in": _("Words mixed in"),
        "nonce": _("Nonce mixed in"),
        "proofs": _("The dice, checked"),
        "compare": _("Compare the anchor and the fingerprint with those given at the table."),
        "no_script": _("With JavaScript, this page checks its own dice and replays the session."),
        "none_drawn": _("No dice were drawn in this session, so there is nothing to check."),
        "holds": _("Draws checked by your browser: $count. Every face follows from the anchor."),
        "fails": _("DICE CHECK FAILED. These entries do not follow from the anchor: $entries"),
        "made": _("Recorded with greffe"),
    }


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: harmless(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"quoted": quoted, "labelled": labelled}
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def _asset(package: str, name: str) -> str:
    return (files(f"greffe.projections.{package}") / "templates" / name).read_text("utf-8")
