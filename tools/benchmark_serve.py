"""Measure `greffe serve` against its goals: python tools/benchmark_serve.py"""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from threading import Event
from time import sleep, time
from typing import Annotated, NamedTuple

import typer
from benchmark_client import Screen, fetch, first_load, play, sending
from benchmark_kit import GREFFE, Result, build, column, ratio, report
from benchmark_pages import LAPTOP, PHONE, TELEVISION, LivePage, chromium
from msgspec.structs import replace
from playwright.sync_api import Browser

from greffe.domain.campaign.characters import Add
from greffe.replays.application.roles import GM
from greffe.replays.application.service import Application
from simulation import SESSION_LENGTH, USUAL_SESSIONS

FLOOR = str(Path(__file__).with_name("benchmark_floor.py"))
ROLLS = {"hyde": {"trait": "mental"}, "dystopie": {"characteristic": "Agilité", "skill": "Tir"}}
SEATS, STREAMS = 6, 100
TURNS, QUICK_TURNS = 60, 5
LONG_SESSION, AMENDED_EVERY = 1_500, 30
# Each turn starts from rest, and no seat goes over its limit. Pages go on working after an entry.
REST_SECONDS, PAGES_REST_SECONDS = 0.02, 0.3
WARM_UP_SECONDS = 2


class Server(NamedTuple):
    gm: str
    table: str
    seats: dict[str, str]
    hero: str = ""  # A name, for a typed command.

    def links(self, count: int) -> list[str]:
        """The GM's, the display's, and the seats' in turn."""
        return [self.gm, self.table, *islice(cycle(self.seats.values()), count - 2)]

    def seat(self, turn: int) -> tuple[str, str]:
        return list(self.seats.items())[turn % len(self.seats)]

    def roll(self, game: str, turn: int) -> tuple[str, dict[str, str]]:
        """The link to send it through, and the action that a phone would post."""
        who, link = self.seat(turn)
        return link, {"type": f"{game}.roll", "who": who, **ROLLS[game]}


# Plays the turn of that number, and gives the seconds that it took.
Turn = Callable[[int], float]


def main(
    folder: Annotated[Path | None, typer.Option(help="Build here, or reuse what is here.")] = None,
    quick: Annotated[bool, typer.Option(help="Take few turns, on a smaller campaign.")] = False,
) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        paths = build(folder or Path(scratch), (1, (1 if quick else 10) * USUAL_SESSIONS))
        campaigns = {game: (one, large) for game, (one, large) in paths.items()}
        report(measure(campaigns, QUICK_TURNS if quick else TURNS))


def measure(campaigns: Mapping[str, tuple[Path, Path]], turns: int = TURNS) -> list[list[Result]]:
    """A column for each game, from its one-session campaign and its large one."""
    return [column(game, _results(game, *paths, turns)) for game, paths in campaigns.items()]


def _results(game: str, one_session: Path, large: Path, turns: int) -> Iterator[Result]:
    def compared(name: str, goal: float, these: list[float], those: list[float]) -> Result:
        spent = f"{median(these) * 1000:.1f} ÷ {median(those) * 1000:.1f} ms"
        print(f"{game}: {name}: {spent}", file=sys.stderr)
        return Result(name, ratio(these, those), goal)

    with served(one_session) as server, _floor() as floor:
        size = first_load(server.seat(0)[1]) / 1000
        with chromium() as browser, ExitStack() as stack:
            pages = _pages(browser, server, "latest-", stack)
            bare = _pages(browser, floor, "e", stack)
            panels = pages[0].panels()
            plays = [_on_pages(game, server, pages), _on_pages(game, floor, bare)]
            times = in_turns(plays, turns, PAGES_REST_SECONDS)
        yield compared("A roll, laid out on three pages ÷ the floor", 4, *times)
        with ExitStack() as stack:
            times = in_turns([_to_streams(game, one, stack) for one in (server, floor)], turns)
        yield compared(f"A roll, to the last of {STREAMS} streams ÷ the floor", 2, *times)

    with served(one_session) as long, served(one_session) as short, ExitStack() as stack:
        _play_a_session(game, long, LONG_SESSION)
        _play_a_session(game, short, SESSION_LENGTH)
        times = in_turns([_gms_screen(game, one, panels, stack) for one in (long, short)], turns)
    name = f"The GM's screen, in a session of {LONG_SESSION:,} entries ÷ of {SESSION_LENGTH}"
    yield compared(name, 1.5, *times)

    for name, busy, at_rest in _beside_long_work(game, large, panels, turns):
        yield compared(name, 2, busy, at_rest)
    yield Result(f"A seat's first load, {SESSION_LENGTH} entries in", size, 150, "kB")


def in_turns(plays: Sequence[Turn], turns: int, rest: float = REST_SECONDS) -> list[list[float]]:
    times: list[list[float]] = [[] for _play in plays]
    for turn in range(turns):
        for one, taken in zip(plays, times, strict=True):
            sleep(rest)
            taken.append(one(turn))
    return times


def _pages(browser: Browser, server: Server, on_display: str, stack: ExitStack) -> list[LivePage]:
    pages = [
        LivePage(browser, server.gm, LAPTOP),
        LivePage(browser, server.table, TELEVISION, on_display),
        LivePage(browser, server.seat(0)[1], PHONE),
    ]
    return [stack.enter_context(closing(page)) for page in pages]


def _on_pages(game: str, server: Server, pages: Sequence[LivePage]) -> Turn:
    sleep(WARM_UP_SECONDS)  # A seat first gives its word, which is an entry.
    head, _seconds = play(*server.roll(game, 0), [])

    def turn(number: int) -> float:
        for page in pages:
            page.watch_for(head + 1 + number)
        start = time()
        # Not the open seat's own: it would report a draw that it had not sent.
        play(*server.roll(game, 1 + number % (SEATS - 1)), [])
        sleep(PAGES_REST_SECONDS)  # Asking a page would take a core from it.
        return max(page.laid_out_at() for page in pages) - start

    return turn


def _to_streams(game: str, server: Server, stack: ExitStack) -> Turn:
    screens = [stack.enter_context(closing(Screen(link))) for link in server.links(STREAMS)]
    return lambda number: play(*server.roll(game, number), screens)[1]


def _gms_screen(game: str, server: Server, panels: Sequence[str], stack: ExitStack) -> Turn:
    screen = stack.enter_context(closing(Screen(server.gm)))

    def turn(number: int) -> float:
        _entry, seconds = play(*server.roll(game, number), [screen])
        return seconds + _fetch_panels(server, panels)

    return turn


def _fetch_panels(server: Server, panels: Sequence[str]) -> float:
    return sum(fetch(server.gm, f"screen/panel?name={name}") for name in panels)


def _play_a_session(game: str, server: Server, length: int) -> None:
    """Rolls and counters in turn. Each amendment goes halfway back."""
    play(server.gm, ["session", "end"], [])
    play(server.gm, ["session", "start"], [])
    count = ["counter", server.hero, "Tally"]
    counted: list[int] = []
    for number in range(1, length):
        if not number % AMENDED_EVERY:
            play(server.gm, ["amend", str(counted.pop(len(counted) // 2)), *count, "+2"], [])
        elif number % 2:
            counted.append(play(server.gm, [*count, "+1"], [])[0])
        else:
            play(server.gm, server.roll(game, number // 2)[1], [])  # The GM's link has no limit.


def _beside_long_work(
    game: str, campaign: Path, panels: Sequence[str], turns: int
) -> Iterator[tuple[str, list[float], list[float]]]:
    """Each measure's name, its times while the campaign is read whole, and those at rest."""
    with served(campaign) as server, closing(Screen(server.gm)) as screen:
        head, _seconds = play(*server.roll(game, 0), [screen])

        def tap(number: int) -> float:
            nonlocal head
            head, seconds = play(*server.roll(game, number), [screen])
            return seconds

        measures: dict[str, Turn] = {
            "A tap": tap,
            "A phone's log": lambda number: fetch(server.seat(number)[1], f"log?after={head - 1}"),
            "The GM's panels": lambda _number: _fetch_panels(server, panels),
        }
        works = {
            "an export": partial(fetch, server.gm, "download?format=csv"),
            "`verify`": partial(fetch, server.gm, "commands", sending(["verify"])),
        }
        for what, work in works.items():
            at_rest = in_turns([*measures.values()], turns)
            with _again_and_again(work):
                busy = in_turns([*measures.values()], turns)
            for name, these, those in zip(measures, busy, at_rest, strict=True):
                yield f"{name}, during {what} ÷ at rest", these, those


@contextmanager
def _again_and_again(work: Callable[[], object]) -> Iterator[None]:
    is_over = Event()

    def repeat() -> None:
        while not is_over.is_set():
            work()

    with ThreadPoolExecutor(1) as thread:
        repeating = thread.submit(repeat)
        try:
            sleep(WARM_UP_SECONDS)
            yield
        finally:
            is_over.set()
        repeating.result()


@contextmanager
def served(campaign: Path) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(shutil.copy(campaign, folder))
        with Application(path) as application:
            players = application.table.players
            for player in players[: SEATS - len(players)]:
                application.record(GM, Add(replace(player.sheet, name=f"Second {player.name}")))
        serve = [GREFFE, "-f", str(path), "--json", "serve", "--port", "0", "--no-browser"]
        with _running(serve) as said:
            links = json.loads(said)
            yield Server(links["gm"], links["table"], links["seats"], players[0].name)


@contextmanager
def _floor() -> Iterator[Server]:
    with (
        tempfile.TemporaryDirectory() as folder,
        _running([sys.executable, FLOOR, f"{folder}/floor.db"]) as link,
    ):
        yield Server(link, link, {"anyone": link})


@contextmanager
def _running(command: Sequence[str]) -> Iterator[str]:
    """The first line that a server prints."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield next(iter(process.stdout or ())).strip()
        finally:
            process.kill()


if __name__ == "__main__":
    typer.run(main)
