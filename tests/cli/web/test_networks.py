"""Networks and platforms, each on a stand-in, and what must not hold the table up."""

import asyncio
import errno
import io
import re
import socket
import sys
from threading import Event

import httpx
import pytest
import segno

from greffe.cli.terminal.output.qr_code import print_code
from greffe.cli.web import addresses
from greffe.cli.web.addresses import Address
from greffe.cli.web.live import polls
from greffe.cli.web.live.room import Room
from greffe.cli.web.live.streams import EventStream
from greffe.cli.web.pages.server_status import ServerStatus
from greffe.replays.errors import GreffeError
from greffe.replays.recording.world import World
from support.server import Server, fresh_nonce, refusal

# The default loop closes its listener when `accept` fails, as on Windows, and the first one fails.
WINDOWS_LOOP = """
import asyncio, socket
class Loop(asyncio.SelectorEventLoop):
    def _accept_connection(self, factory, listener, *rest):
        try:
            super()._accept_connection(factory, listener, *rest)
        except OSError:
            self._stop_serving(listener)
asyncio.DefaultEventLoopPolicy._loop_factory = Loop
def reset(listener):
    socket.socket.accept = accept
    accept(listener)[0].close()
    raise ConnectionResetError
accept, socket.socket.accept = socket.socket.accept, reset
"""

# The links name these adapters, but the server stays on loopback.
ADAPTERS = """
from greffe.cli.web import addresses
addresses.EVERYWHERE = addresses.LOOPBACK
addresses.lan_addresses = lambda: addresses.ranked(addresses.Address(*one) for one in {})
"""

FAULTY_DISPLAY = """
from greffe.cli.web.pages import display
parts = display.parts
display.parts = lambda table, *rest: 1 / 0 if table.scene.title == "Fault" else parts(table, *rest)
"""


def test_it_goes_on_listening_after_a_client_resets(hyde):
    with Server(hyde.path, prelude=WINDOWS_LOOP) as server:
        with pytest.raises(httpx.TransportError):
            server.table.state()
        assert server.table.state()["role"] == "table"


@pytest.mark.parametrize("hosts", [("0.0.0.0", "127.0.0.1"), ("127.0.0.1", "0.0.0.0")])
def test_a_port_is_in_use_where_the_system_would_share_it(monkeypatch, hosts):
    first, second = hosts

    class Socket(socket.socket):
        """As on macOS and Windows, only the very same address is refused. It binds nothing."""

        def bind(self, address):
            if address == (first, 1888):
                raise OSError(errno.EADDRINUSE, "in use")
            self.port = address[1]

        def listen(self):
            pass

    monkeypatch.setattr(socket, "socket", Socket)
    with addresses.listen(second, None) as listener:
        assert listener.port == 1889
    with pytest.raises(GreffeError, match="1888 is taken"):
        addresses.listen(second, 1888)


def test_the_address_that_phones_can_reach_comes_first():
    found = [("lo", "127.0.0.1"), ("bridge100", "192.168.64.1"), ("eth1", "169.254.3.4")]
    found += [("wg0", "10.8.0.2"), ("docker0", "172.17.0.1"), ("en0", "172.20.10.2")]
    ranked = addresses.ranked(Address(*one) for one in found)
    assert [one.adapter for one in ranked] == ["en0", "bridge100", "wg0", "docker0"]


def test_the_gm_picks_another_address_than_an_unplugged_adapters(hyde):
    found = [("Ethernet", "192.168.0.9"), ("Wi-Fi", "172.20.10.2")]
    with Server(hyde.path, "--lan", prelude=ADAPTERS.format(found)) as server:
        assert "//192.168.0.9:" in server.printed["table"]
        assert "172.20.10.2" in server.gm.get().text
        server.gm.post("screen/address", json={"ip": "172.20.10.2"})
        assert f'href="http://172.20.10.2:{server.port}/{server.table.key}/join"' in (
            server.gm.get().text
        )


def test_the_display_shows_the_code_to_join_only_while_phones_are_let_in(hyde):
    with Server(hyde.path) as server:
        assert 'class="qr"' not in server.table.get().text
    with Server(hyde.path, "--lan", prelude=ADAPTERS.format([("Wi-Fi", "192.168.0.9")])) as server:
        link = f"http://192.168.0.9:{server.port}/{server.table.key}/join"
        assert (
            segno.make_qr(link, error="l").svg_inline(
                omitsize=True, border=3, light="#fff", svgclass="qr"
            )
            in server.table.get().text
        )


def test_with_only_a_containers_address_the_gm_is_told(hyde):
    with Server(hyde.path, "--lan", prelude=ADAPTERS.format([("docker0", "172.17.0.1")])) as server:
        assert "seems to be on no Wi-Fi" in server.gm.get().text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_terminals_code_is_dark_on_light_with_its_whole_margin(monkeypatch, encoding):
    terminal = io.TextIOWrapper(io.BytesIO(), encoding)
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stdout", terminal)
    print_code(link := "http://table.test/key/join")
    seen = []
    for line in terminal.buffer.getvalue().decode().splitlines():
        if encoding == "cp1252":
            seen.append([int(colour == "16") for colour in re.findall(r"48;5;(16|231)m ", line)])
        else:
            (cells,) = re.findall("38;5;231m\x1b\\[48;5;16m([^\x1b]+)", line)
            seen += ([int(cell not in light) for cell in cells] for light in ("█▀", "█▄"))
    code = [list(row) for row in segno.make_qr(link, error="l").matrix_iter(border=4)]
    assert seen[: len(code)] == code


def test_a_fault_is_called_one_and_stops_only_the_page_that_meets_it(hyde):
    with Server(hyde.path, prelude=FAULTY_DISPLAY) as server:
        with server.table.events() as events:
            server.gm("scene Fault")
            list(events)
        assert refusal(answer := server.table.get("events")) == (500, "fault")
        assert "content-security-policy" in answer.headers
        assert "ZeroDivisionError" in server.complaints
        with server.seats["ada"].events() as events:
            hyde("note Still followed")
            assert "Still followed" in str(events.until(id=4))


@pytest.mark.parametrize(("since", "flashes"), [("d6", 1), ("revert ada", 0)])
def test_a_missed_flash_is_sent_only_while_it_holds(hyde, since, flashes):
    hyde.play(f"up ada 9 fear\n{since}")
    with Server(hyde.path) as server, server.seats["ada"].events(last_seen=2) as events:
        assert len(events.welcome[0]["data"].get("flashes", [])) == flashes


def test_a_poll_gets_what_came_since_the_last_and_only_through_its_own_link(hyde):
    with Server(hyde.path) as server:
        ada, query = server.seats["ada"], {"poll": "mine"}
        assert "event: sync" in ada.get("events", params=query).text
        server.gm("note ZEBRA --to ada")
        assert "ZEBRA" not in server.seats["theo"].get("events", params=query).text
        assert "ZEBRA" in (news := ada.get("events", params=query).text)
        assert "event: sync" not in news


def test_a_page_that_stops_polling_is_let_go(monkeypatch):
    monkeypatch.setattr(polls, "_RETURN_SECONDS", 0)

    async def poll_once():
        stream, gone = EventStream("key"), asyncio.Queue()
        await polls.Polls().take("name", lambda: asyncio.sleep(0, stream), gone.put_nowait)
        assert await asyncio.wait_for(gone.get(), 30) is stream

    asyncio.run(poll_once())


def test_a_phones_ticket_holds_one_request(hyde):
    with Server(hyde.path) as server:
        ticket = fresh_nonce()

        def ask(who):
            return server.table.post("requests", json={"who": who, "ticket": ticket}).json()

        assert ask("ada") == ask("ada")
        code = ask("mei")["code"]
        assert server.gm.state()["requests"] == [{"code": code, "who": "mei"}]
        server.table.post("withdrawals", json={"ticket": ticket})
        assert server.gm.state()["requests"] == []


def in_a_room(gm, play):
    async def main():
        room = Room(gm.path, World(), ServerStatus("http://table", "gm"), print, print)
        await room.open(1888)
        try:
            return await play(room)
        finally:
            await room.close()

    return asyncio.run(main())


def test_a_long_command_does_not_lock_the_servers_own_readings_out(hyde, monkeypatch):
    monkeypatch.setattr("greffe.replays.storage.handles.lock_timeout", lambda: 0)
    has_begun, may_end = Event(), Event()

    def amend(engine):
        with engine.application.writing():
            has_begun.set()
            may_end.wait()

    async def play(room):
        amending = asyncio.create_task(room.run(amend))
        await asyncio.to_thread(has_begun.wait)
        reading = asyncio.create_task(room.read(lambda application: application.entries))
        await asyncio.wait([reading], timeout=0.2)
        may_end.set()
        await amending
        return await reading

    assert in_a_room(hyde, play) == 2


def test_a_whole_campaign_is_read_in_another_process(hyde):
    prelude = "from greffe.replays.application.view import View; View.export = View.verify = None"
    with Server(hyde.path, prelude=prelude) as server:
        assert server.gm("verify")["ok"]
        assert server.gm.get("download?format=log").content == server.table.get("log").content
        assert refusal(server.gm.send("sheet nobody"))[0] in (400, 409)
        assert (server.interrupt(), server.complaints) == (0, "")
