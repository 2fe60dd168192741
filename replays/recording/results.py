"""What a recorded command answers: its entry as the players may see it, and any warnings."""

from collections.abc import Iterable

from msgspec import Struct

from greffe.domain.basics.notices import Notice, ScreenWhy
from greffe.domain.dice.ledger import DiceThrown
from greffe.projections.moments import Moment
from greffe.projections.text.language import _
from greffe.projections.text.lines import Line, Tone, indented
from greffe.projections.wording.dice import RollView
from greffe.projections.wording.entries import entry_keys, tell
from greffe.projections.wording.rolls import roll_keys


class BackupReport(Struct, frozen=True):
    """Where an automatic backup was left, or else a warning. It is empty if none was due."""

    path: str = ""
    warnings: list[Notice] = []

    def lines(self) -> list[Line]:
        told = [Line(_("Backup: {path}", path=self.path), Tone.QUIET)] if self.path else []
        return [*indented(told, ""), *warning_lines(self.warnings)]


class Recorded(Struct, frozen=True):
    """`moment` is the public entry, if the command left one.

    `undone_roll` is the roll that it undid, and `secret_roll` the one that the GM asked to see.
    `note_id` is the S number of the secret note that it wrote or changed, and `outcome` says what
    became of that note. `backup` is for the GM alone.
    """

    moment: Moment | None
    warnings: list[Notice] = []
    undone_roll: RollView | None = None
    secret_roll: RollView | None = None
    undid_a_secret: bool = False
    results: "tuple[Recorded, ...]" = ()
    note_id: str = ""
    outcome: ScreenWhy = ScreenWhy.RECORDED
    backup: BackupReport = BackupReport()

    @property
    def has_drawn(self) -> bool:
        thrown = self.moment.entry.find(DiceThrown) if self.moment else None
        drawn = bool(self.secret_roll or (thrown and thrown.draw))
        return drawn or any(result.has_drawn for result in self.results)

    def keys(self) -> dict[str, object]:
        if self.results:
            warnings = [notice for result in self.results for notice in result.warnings]
            results = [result.keys() for result in self.results]
            return {"results": results} | warning_keys(warnings + self.backup.warnings)
        keys = entry_keys(self.moment) if self.moment else {"entry": None, "events": []}
        if self.secret_roll:
            keys["roll"] = roll_keys(self.secret_roll, "sealed")
        if self.note_id:
            keys["id"] = self.note_id
        return keys | warning_keys(self.warnings + self.backup.warnings)

    def lines(self) -> list[Line]:
        return self._own_lines() + self.backup.lines()

    def _own_lines(self) -> list[Line]:
        if self.results:
            # A reminder that holds for several of them is given once.
            lines = [line for result in self.results for line in result.lines()]
            return [
                line
                for n, line in enumerate(lines)
                if line.margin != "!" or line not in lines[n + 1 :]
            ]
        margin = self.moment.number if self.moment else self.note_id
        return [*indented(self._told(), margin), *warning_lines(self.warnings)]

    def _told(self) -> list[Line]:
        if self.undid_a_secret:
            return [Line(_("The last command behind the screen is undone."), Tone.QUIET)]
        if self.moment is None:
            return [Line(_worded(Notice(self.outcome, id=self.note_id)), Tone.QUIET)]
        lines = tell(self.moment)
        if self.undone_roll:
            lines.append(Line(_("It was: {roll}", roll=self.undone_roll.line), Tone.QUIET))
        if self.secret_roll:
            lines.append(Line(str(self.secret_roll.line), Tone.SECRET))
        return lines


def warning_keys(warnings: Iterable[Notice]) -> dict[str, object]:
    return {"warnings": [{"code": notice.code, "message": _worded(notice)} for notice in warnings]}


def warning_lines(warnings: Iterable[Notice]) -> list[Line]:
    return [Line(_worded(notice), Tone.WARNING, margin="!") for notice in warnings]


def _worded(notice: Notice) -> str:
    from greffe.projections.wording.refusals import word

    return word(notice)
