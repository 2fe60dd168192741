from contextlib import ExitStack, closing

import pytest

from support.browsers import Room, Server


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda gm: stack.enter_context(closing(Server(gm and gm.path)))


@pytest.fixture
def gather(browser, serve):
    """Serves a campaign to a room, where no page may err, breach its policy or call elsewhere."""
    rooms = []

    def room_for(gm, language="en"):
        rooms.append(Room(browser, serve(gm), language))
        return rooms[-1]

    yield room_for
    for room in rooms:
        room.close()
    assert [fault for room in rooms for fault in room.faults] == []
