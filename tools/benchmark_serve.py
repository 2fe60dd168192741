"""Measure `greffe serve` against its goals: python tools/benchmark_serve.py"""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from time import sleep
from typing import Annotated, NamedTuple

import typer
from benchmark_client import Screen, first_load, play
from benchmark_kit import GREFFE, Result, build, ratio, report
from msgspec.structs import replace

from greffe.cli.web import limits
from greffe.domain.campaign.characters import Add
from greffe.replays.application.roles import GM
from greffe.replays.application.service import Application
from simulation import SESSION_LENGTH, USUAL_SESSIONS

FLOOR = str(Path(__file__).with_name("benchmark_floor.py"))
ROLLS = {"hyde": ["mental"], "dystopie": ["agilite", "tir"]}
SEATS, TURNS = 6, 120
ENTRIES, RECONNECTIONS = 5_000, 500


class Server(NamedTuple):
    pid: int
    gm: str
    table: str
    seats: dict[str, str]

    def links(self, count: int) -> list[str]:
        """The GM's, the display's, and the seats' in turn."""
        return [self.gm, self.table, *islice(cycle(self.seats.values()), count - 2)]

    def seat(self, turn: int) -> tuple[str, str]:
        return list(self.seats.items())[turn % len(self.seats)]


# For a server and a turn: the link to send through, and the command.
Move = Callable[[Server, int], tuple[str, list[str]]]


def main(
    folder: Annotated[Path | None, typer.Option(help="Build here, or reuse what is here.")] = None,
) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        paths = build(folder or Path(scratch), (1, 10 * USUAL_SESSIONS))
        report(measure({game: (one, tenfold) for game, (one, tenfold) in paths.items()}))


def measure(campaigns: Mapping[str, tuple[Path, Path]]) -> list[list[Result]]:
    """A column for each game, from its one-session campaign and its tenfold one."""
    timed = [list(_speeds(game, *paths)) for game, paths in campaigns.items()]
    with ThreadPoolExecutor() as pool:  # Nothing is timed here, so the games run side by side.
        weighed = pool.map(lambda game: list(_sizes(game, campaigns[game][0])), campaigns)
        return [speeds + sizes for speeds, sizes in zip(timed, weighed, strict=True)]


def _sizes(game: str, one_session: Path) -> Iterator[Result]:
    with _served(one_session) as server:
        size = first_load(server.seat(0)[1]) / 1000
        yield Result(f"A seat's first load, {SESSION_LENGTH} entries in", size, 150, "kB")
        name = f"Memory after {ENTRIES:,} entries and {RECONNECTIONS} reconnections"
        yield Result(name, _megabytes_after_a_long_night(server, _roll(game)), 100, "MB")


def _speeds(game: str, one_session: Path, tenfold: Path) -> Iterator[Result]:
    with _floor() as floor, _served(one_session) as small, _served(tenfold) as large:
        for name, move in (("A seat's roll", _roll(game)), ("A change of sheet", _count)):
            for count in (8, 100):
                bare, short, long = times = _times([floor, small, large], count, move)
                label = f"{name} to {count} screens"
                spent = ", ".join(f"{median(each) * 1000:.1f}" for each in times)
                print(f"{game}: {label}: floor, one session, tenfold: {spent} ms", file=sys.stderr)
                yield Result(f"{label} ÷ the floor", ratio(short, bare), 2)
                yield Result(
                    f"{label} at 10 times the usual size ÷ in one session", ratio(long, short), 1.2
                )


def _roll(game: str) -> Move:
    def move(server: Server, turn: int) -> tuple[str, list[str]]:
        who, link = server.seat(turn)
        return link, ["roll", who, *ROLLS[game]]

    return move


def _count(server: Server, turn: int) -> tuple[str, list[str]]:
    """Each time a card that was never drawn before, and that every screen shows."""
    return server.gm, ["counter", server.seat(turn)[0], "Tally", "+1"]


def _times(servers: Sequence[Server], count: int, move: Move) -> list[list[float]]:
    """The times of each, taken in turns."""
    times: list[list[float]] = [[] for _server in servers]
    with ExitStack() as stack:
        rooms = [
            [stack.enter_context(closing(Screen(link))) for link in server.links(count)]
            for server in servers
        ]
        for turn in range(TURNS):
            for server, screens, taken in zip(servers, rooms, times, strict=True):
                # Each starts from rest, and no seat goes over its limit.
                sleep(1 / (limits.COMMANDS_PER_SECOND * SEATS * len(servers)))
                taken.append(play(*move(server, turn), screens)[1])
    return times


def _megabytes_after_a_long_night(server: Server, roll: Move) -> float:
    links = server.links(2 + SEATS)
    screens = list(map(Screen, links))
    for turn in range(ENTRIES):
        _seat, command = (roll if turn % 2 else _count)(server, turn // 2)
        entry, _seconds = play(server.gm, command, screens)  # The GM's link has no limit.
        reconnection, rest = divmod(turn, ENTRIES // RECONNECTIONS)
        if not rest:
            place = reconnection % len(links)
            screens[place].close()
            screens[place] = Screen(links[place], last_seen=entry - 5)
    kibibytes = int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.pid)]))
    for screen in screens:
        screen.close()
    return kibibytes * 1024 / 1e6


@contextmanager
def _served(campaign: Path) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(shutil.copy(campaign, folder))
        with Application(path) as application:
            players = application.table.players
            for player in players[: SEATS - len(players)]:
                application.record(GM, Add(replace(player.sheet, name=f"Second {player.name}")))
            names = {player.id: player.name for player in application.table.players}
        serve = [GREFFE, "-f", str(path), "--json", "serve", "--port", "0", "--no-browser"]
        with _running(serve) as (pid, said):
            links = json.loads(said)
            seats = {names[who]: link for who, link in links["seats"].items()}
            yield Server(pid, links["gm"], links["table"], seats)


@contextmanager
def _floor() -> Iterator[Server]:
    with (
        tempfile.TemporaryDirectory() as folder,
        _running([sys.executable, FLOOR, f"{folder}/floor.db"]) as (pid, link),
    ):
        yield Server(pid, link, link, {"anyone": link})


@contextmanager
def _running(command: Sequence[str]) -> Iterator[tuple[int, str]]:
    """A server's process id, and the first line that it prints."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.pid, next(iter(process.stdout or ())).strip()
        finally:
            process.kill()


if __name__ == "__main__":
    typer.run(main)
