"""A game master who types commands, within this process, with a fixed clock and seeded chance."""

import json
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import pytest

from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.dispatch.runner import perform, refusals_hinted
from greffe.cli.terminal.output import terminal
from greffe.cli.terminal.parsing import words
from greffe.projections.text.language import speaking
from greffe.replays.errors import GreffeError
from greffe.replays.recording.world import World

NOW = datetime(2026, 1, 31, 12, tzinfo=UTC)


class Gm:
    def __init__(self, path, language="en"):
        self.path = Path(path)
        self.language = language
        self.world = World(lambda: NOW, Random(1888).randbytes)

    @classmethod
    def new(cls, path, game):
        gm = cls(path)
        gm(f"new essai --game {game}")
        return gm

    def __call__(self, command):
        """The JSON of a command."""
        return self._perform(command, True, lambda reply: json.loads(reply.json()))

    def text(self, command):
        def printed(reply):
            lines = (terminal.formatted(line, None, False) for line in reply.lines)
            return reply.document or "\n".join(lines)

        return self._perform(command, False, printed)

    def play(self, script):
        for line in filter(str.strip, script.split("\n")):
            self(line)
        return self

    def refused(self, command):
        """The error of a command, which must have left the file as it was."""
        before = self.path.read_bytes()
        with pytest.raises(GreffeError) as caught:
            self(command)
        assert self.path.read_bytes() == before
        return caught.value

    def warnings(self, command):
        return [warning["code"] for warning in self(command)["warnings"]]

    def sheet(self, who):
        return self(f"sheet {who}")

    def gauges(self):
        return [sheet["gauge"] for sheet in self("sheet")["sheets"] if not sheet["npc"]]

    def players_log(self, name="table.jsonl"):
        """Export the log, and open it as a player would."""
        path = self.path.with_name(name)
        self(["export", "--format", "log", "-o", str(path)])
        return Gm(path, self.language)

    def _perform(self, command, as_json, read):
        with (
            speaking(self.language),
            refusals_hinted(),
            Context(self.path, self.world, as_json=as_json) as context,
        ):
            return read(
                perform(context, words.split(command) if isinstance(command, str) else command)
            )
