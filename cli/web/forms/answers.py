"""The answer to a call, which the GM's form and the seat's both start from."""

from typing import Any

from msgspec.structs import replace

from greffe.domain.campaign.calls import called_in, open_call
from greffe.domain.character import CharacterId
from greffe.replays.application.view import View


def called_test(view: View, who: CharacterId) -> Any:
    """The test that waits for this character, as it now reads, with its `call` set."""
    entry = open_call(view.table, who)
    return replace(called_in(view.moment(entry).entry), call=entry)
