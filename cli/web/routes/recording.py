"""The route that records an action, and what it shares with a typed command."""

from typing import TypeVar

from starlette.responses import Response

from greffe.cli.reply import Reply
from greffe.cli.web.live.submissions import SentAction, Submission
from greffe.cli.web.pages import rendering
from greffe.cli.web.refusals import too_many
from greffe.cli.web.routes.register import Routes, Visit, json
from greffe.replays.application.roles import GM, Seat
from greffe.replays.errors import GreffeError
from greffe.replays.recording.results import Recorded

S = TypeVar("S", bound=Submission)

routes = Routes()

# Each try waits a second for the lock, during which no other command is taken.
_TRIES_WHILE_LOCKED = 5


@routes.add("POST", "actions", "gm", "seat")
async def actions(visit: Visit) -> Response:
    return await record(visit, await sent(visit, SentAction))


async def sent(visit: Visit, shape: type[S]) -> S:
    if isinstance(visit.reader, Seat) and not visit.site.buckets[visit.reader].take():
        raise too_many()
    return await visit.body(shape)


async def record(visit: Visit, submission: Submission) -> Response:
    """The answer is worded here, once the screens have their messages."""
    actor = visit.reader if isinstance(visit.reader, Seat) else GM
    with_lines, tries_left = visit.flag("lines"), _TRIES_WHILE_LOCKED
    while True:
        try:
            result = await visit.room.run(
                lambda engine: engine.record(visit.key, actor, submission)
            )
            break
        except GreffeError as error:
            if error.code != "locked" or not (tries_left := tries_left - 1):
                raise
    if not isinstance(result, Recorded):
        return answer(Reply(result), with_lines=with_lines)
    return answer(Reply(result.keys(), result.lines() if with_lines else ()), with_lines=with_lines)


def answer(reply: Reply, *, with_lines: bool) -> Response:
    """A command's JSON or, for the page's command line, its words."""
    if not with_lines:
        return json(reply.keys)
    return json({"html": rendering.draw("said", reply.lines, reply.document, reply.failure)})
