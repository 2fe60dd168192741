"""One `app` for each user and folder. A second start asks the first for its screen."""

import os
from contextlib import ExitStack, closing, suppress
from hashlib import sha256
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from time import monotonic, sleep

import msgspec
import platformdirs
from filelock import FileLock, Timeout
from msgspec import Struct

from greffe.cli.web.addresses import LOOPBACK
from greffe.projections.text.language import _, spoken
from greffe.replays.errors import GreffeError, using

# A large backup is checked and copied before the first start answers.
_PATIENCE_SECONDS = 120
_PAUSE_SECONDS = 0.05


class SecondStart(Struct, frozen=True):
    """`file` is a path as bytes, since it need not be valid Unicode."""

    start_key: str
    file: bytes = b""


class Running(Struct, frozen=True):
    """`page` is the one to open, under the GM's link."""

    links: dict[str, object]
    page: str


class _Whereabouts(Struct, frozen=True):
    port: int
    gm_key: str
    start_key: str


def campaigns_folder() -> Path:
    named = os.environ.get("GREFFE_HOME")
    folder = Path(named).expanduser() if named else platformdirs.user_documents_path() / "greffe"
    with using(folder):
        if folder.is_file():
            message = _("{path} is a file, and greffe needs a folder of that name.", path=folder)
            raise GreffeError("file", message)
        folder.mkdir(parents=True, exist_ok=True)
        # Only a write tells: Windows can guard a folder whose permissions allow it.
        (trial := folder / f".greffe-{os.getpid()}.tmp").touch()
        trial.unlink()
        return folder.resolve()


class Instance(ExitStack):
    """The system holds the lock, so it ends with the process, however that ends.

    The GM's key is kept on this computer, since the campaigns' folder may be synced or shared.
    """

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        state = platformdirs.user_state_path("greffe", appauthor=False)
        self._home = state / sha256(os.fsencode(os.path.normcase(folder))).hexdigest()[:16]
        self._whereabouts = self._home / "running.json"

    def join(self, file: Path | None) -> Running | None:
        """Hand the file to the greffe that runs. If there is none, become it."""
        with using(self._home):
            self._home.mkdir(0o700, parents=True, exist_ok=True)
        deadline = monotonic() + _PATIENCE_SECONDS
        while not self._claim():
            # The other may be starting, or stopping.
            with suppress(OSError, HTTPException, msgspec.DecodeError):
                if running := self._ask(file):
                    return running
            if monotonic() > deadline:
                message = _(
                    "greffe is already running, but does not answer. End it, or restart the"
                    " computer, and try again."
                )
                raise GreffeError("locked", message)
            sleep(_PAUSE_SECONDS)
        return None

    def publish(self, port: int, gm_key: str, start_key: str) -> None:
        with using(self._whereabouts):
            self._whereabouts.touch(0o600)
            self._whereabouts.write_bytes(
                msgspec.json.encode(_Whereabouts(port, gm_key, start_key))
            )

    def _claim(self) -> bool:
        with using(self._home):
            try:
                self.enter_context(FileLock(self._home / "lock", blocking=False))
            except Timeout:
                return False
        self._withdraw()
        self.callback(self._withdraw)
        return True

    def _withdraw(self) -> None:
        with suppress(OSError):  # Windows refuses while another start is reading it.
            self._whereabouts.unlink()

    def _ask(self, file: Path | None) -> Running | None:
        other = msgspec.json.decode(self._whereabouts.read_bytes(), type=_Whereabouts)
        body = msgspec.json.encode(SecondStart(other.start_key, os.fsencode(file or "")))
        with closing(HTTPConnection(LOOPBACK, other.port, _PATIENCE_SECONDS)) as connection:
            connection.request("POST", f"/{other.gm_key}/start?lang={spoken()}", body)
            response = connection.getresponse()
            answer = response.read()
        if response.status == HTTPStatus.OK:
            return msgspec.json.decode(answer, type=Running)
        error = msgspec.json.decode(answer)["error"]
        if error["code"] == "not_found":
            return None
        raise GreffeError(error["code"], error["message"])
