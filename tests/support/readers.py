"""Every way of reading a campaign, taken from the register so that no new verb escapes."""

import io
import json
from base64 import b64encode
from itertools import product
from pathlib import Path

from pypdf import PdfReader

from greffe.cli.terminal.dispatch import register
from greffe.cli.terminal.parsing.verb import Effect
from greffe.replays.errors import GreffeError

# These hold a terminal, or make a campaign file, and show nothing of one.
NOT_VIEWS = {"app", "serve", "demo", "new", "backup", "play", "run", "completion"}


def views(gm, pc, searched):
    """Each verb that reads, as the lines that try it. Unknown arguments fail the test."""
    status = gm("status")
    values = {
        "WHO": [pc],
        "K": range(1, status["session"] + 1),
        "N": range(1, min(status["entries"], 30) + 1),
        "TEXT": [searched],
        "COMMAND": ["dice 2d6"],
    }
    for game in (None, status["game"]):
        for _module, verb in register.all_verbs(game):
            if verb.name == "rules":
                yield verb, verb.name
            elif verb.effect not in (Effect.RECORDS, Effect.IMPORTS) and verb.name not in NOT_VIEWS:
                yield from ((verb, line) for line in _lines(verb, values))


def _lines(verb, values):
    arguments = [[*values[a.metavar], *[""] * (not a.required)] for a in verb.arguments]
    formats = [""]
    if form := verb.options.get("--format"):
        formats = [f"--format {name} -o out" for name in form.metavar.split("|")]
    for words in product(*arguments, formats):
        yield " ".join([verb.name, *map(str, words)])


def everything(gm, line):
    """All that a line prints or writes, as words and as JSON; or its refusal."""
    Path("out").unlink(missing_ok=True)
    try:
        seen = json.dumps(gm(line), ensure_ascii=False)
        return seen + (written(Path("out")) if Path("out").exists() else gm.text(line))
    except GreffeError as error:
        return error.message


def written(path):
    data = path.read_bytes()
    if data.startswith(b"%PDF"):
        reader = PdfReader(io.BytesIO(data))
        words = "\f".join(page.extract_text() for page in reader.pages) + str(reader.metadata)
        jpegs = (b64encode(image.data).decode() for page in reader.pages for image in page.images)
        return words + "".join(f" data:image/jpeg;base64,{jpeg} " for jpeg in jpegs)
    return data.decode(errors="replace")
