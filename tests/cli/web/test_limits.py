"""What a bad phone, or too many, can cost the rest of the table."""

import asyncio
import socket
from contextlib import ExitStack

from greffe.cli.web import limits
from greffe.cli.web.live.streams import EventStream
from support.server import PATIENCE, Server, refusal


def deaf_reader(server):
    """A stream that is opened and never read."""
    reader = socket.socket()
    reader.settimeout(PATIENCE)
    reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1_024)
    reader.connect(("127.0.0.1", server.port))
    reader.sendall(f"GET /{server.table.key}/events HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    assert reader.recv(12) == b"HTTP/1.1 200"
    return reader


def test_a_reader_that_never_reads_holds_up_neither_the_table_nor_ctrl_c(hyde):
    with Server(hyde.path) as server, deaf_reader(server), server.seats["ada"].events() as events:
        for _ in range(45):  # More than the system's buffers hold.
            assert len(events.until(id=server.gm(["note", "<" * 19_000])["entry"])) == 1
        assert server.interrupt() == 0
        assert list(events) == []
        assert server.complaints == ""


def test_a_link_has_only_so_many_streams_and_no_other_link_suffers(hyde):
    with Server(hyde.path) as server, ExitStack() as open_streams:
        for _ in range(limits.STREAMS_PER_LINK):
            open_streams.enter_context(deaf_reader(server))
        assert refusal(server.table.get("events")) == (429, "too_many")
        with server.seats["ada"].events() as events:
            assert events.until(id=server.gm("d6")["entry"])


def test_a_seat_that_floods_is_slowed_and_no_other(hyde):
    with Server(hyde.path) as server:
        flood = (server.seats["ada"].post("commands", content=b"") for _ in range(1_000))
        count, refused = next((n, r) for n, r in enumerate(flood) if r.status_code != 400)
        assert count >= limits.BURST
        assert refusal(refused) == (429, "too_many")
        assert server.seats["theo"]("d6")["entry"] == 3


def test_connections_that_say_nothing_give_way_and_leave_the_file_within_reach(hyde):
    with Server(hyde.path, open_files=(128, 128)) as server, ExitStack() as held:
        events = held.enter_context(server.table.events())
        for _ in range(30):
            for _ in range(5):  # Within the backlog, so that none has to knock again.
                held.enter_context(socket.create_connection(("127.0.0.1", server.port), PATIENCE))
            assert server.table.state()["entries"] == 2
        assert events.until(id=server.seats["ada"]("d6")["entry"])
        assert server.complaints == ""


def test_past_the_limit_on_connections_a_request_is_refused_and_no_stream_is_cut(hyde):
    with Server(hyde.path, open_files=(128, 128)) as server, ExitStack() as held:
        events = held.enter_context(server.table.events())
        with ExitStack() as crowd:
            for _ in range(62):
                crowd.enter_context(deaf_reader(server))
            assert server.gm.send("d6").status_code == 503
            assert events.until(id=hyde("d6")["entry"])
        assert events.until(id=hyde("d6")["entry"])
        assert server.gm("d6")["entry"] == 5


def test_the_server_asks_the_system_for_the_files_that_its_connections_need(hyde):
    with Server(hyde.path, open_files=(64, 512)) as server, ExitStack() as held:
        for _ in range(100):
            held.enter_context(deaf_reader(server))
        assert server.gm("d6")["entry"] == 3


def test_a_stream_ends_once_its_reader_is_too_far_behind():
    async def taken(stream):
        return [chunk async for chunk in stream.chunks(lambda chunk: False)]

    stream = EventStream("key")
    for _ in range(limits.UNSENT_MESSAGES - 1):  # Its opening is the first.
        stream.put(b"message")
    assert not stream.is_closed
    stream.put(b"one too many")
    assert stream.is_closed
    assert asyncio.run(taken(stream)) == []


def test_a_message_is_pushed_only_while_nothing_waits_before_it():
    async def sent():
        wire, stream = [], EventStream("key")

        def push(chunk):
            return chunk != b"refused" and not wire.append(chunk)

        await stream.take(push)  # Its opening.
        taking = asyncio.create_task(stream.take(push))
        await asyncio.sleep(0)
        for chunk in (b"pushed", b"refused", b", then this"):
            stream.put(chunk)
        return [*wire, await taking]

    assert asyncio.run(sent()) == [b"pushed", b"refused, then this"]


def test_a_proxy_that_speaks_http_1_0_gets_its_stream_without_chunks(hyde):
    with Server(hyde.path) as server, socket.create_connection(("127.0.0.1", server.port)) as proxy:
        proxy.settimeout(PATIENCE)
        proxy.sendall(f"GET /{server.table.key}/events HTTP/1.0\r\n\r\n".encode())
        with proxy.makefile("rb") as lines:
            assert b"event: sync\n" in lines
            entry = server.gm("d6")["entry"]
            framed = (line for line in lines if b"\r" in line or line.startswith(b"id: "))
            assert next(framed) == b"id: %d\n" % entry
