"""greffe in real shells: what it prints for them, and what it leaves in their files."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from greffe.cli.terminal.output import pasting
from support.processes import greffe

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX home and PATH")

# Interactive, since only then does zsh refuse a comment, or bash expand "!".
SHELLS = {
    "bash": ["bash", "--norc", "-i"],
    "zsh": ["zsh", "-f", "-i"],
    "pwsh": ["pwsh", "-NoProfile", "-NonInteractive", "-Command", "-"],
}


@pytest.fixture(autouse=True)
def home(monkeypatch, tmp_path):
    (home := tmp_path / "chez l'aîné").mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("POWERSHELL_TELEMETRY_OPTOUT", "1")
    monkeypatch.setenv("POWERSHELL_UPDATECHECK", "Off")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    return home


def pasted(shell, *lines):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not on the PATH")
    options = {"capture_output": True, "encoding": "utf-8", "errors": "replace", "timeout": 120}
    text = "\n".join(lines) + "\n\n"
    return subprocess.run(SHELLS[shell], input=text, start_new_session=True, **options)


@pytest.fixture(scope="module")
def hints(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hints") / "l'été (2) & co"
    printed = greffe(["--lang", "en", "demo", str(folder)], env={"COLUMNS": "40"}).stdout
    return [line for line in printed.splitlines() if "greffe -f" in line]


@pytest.mark.parametrize("shell", SHELLS)
def test_the_demos_commands_can_be_pasted_even_from_a_narrow_terminal(shell, hints):
    _serve, *reports, play = hints
    done = pasted(shell, *(f"{line} > {n}.txt" for n, line in enumerate(reports)), play)
    assert [bool(Path(f"{n}.txt").read_bytes()) for n in range(4)] == [True] * 4, done.stderr
    assert "play needs a terminal" in done.stdout + done.stderr


def test_the_demos_first_hint_serves_it(hints):
    words = [*shlex.split(hints[0]), "--port", "0", "--json", "--no-browser"]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as server:
        try:
            link = json.loads(server.stdout.readline())["gm"]
            assert "Ada Quinn" in httpx.get(link, trust_env=False, timeout=60).text
        finally:
            server.terminate()


@pytest.mark.parametrize("shell", SHELLS)
def test_a_quoted_path_reaches_the_program_as_it_is(shell):
    names = ["a/b.c", "a b", "l'a", "l’a", "$a", "a!b", "a`b", "“a”", "-a.b", "~", "@a", "a,b;#*"]
    words = " ".join(pasting.quoted(Path(name)) for name in names)
    pasted(shell, f"printf '%s\\n' {words} > words.txt")
    assert Path("words.txt").read_text("utf-8").splitlines() == names


def test_a_program_that_is_not_on_the_path_is_named_as_it_was_run(monkeypatch):
    monkeypatch.setattr(sys, "argv", [".venv/bin/greffe"])
    assert pasting.program() == "greffe"
    monkeypatch.setenv("PATH", "nowhere")
    assert pasting.program() == ".venv/bin/greffe"


@pytest.mark.parametrize("shell", SHELLS)
def test_physical_dice_can_be_typed_in_any_shell(shell, dystopie):
    pasted(shell, "greffe kade agi -x=-2 -d 4 > one.txt", "greffe kade agi tir 2 1,6,7 > three.txt")
    assert "(4) ≤ 1" in Path("one.txt").read_text("utf-8")
    assert "[1] [6] (7)" in Path("three.txt").read_text("utf-8")


@pytest.mark.parametrize("shell", ["bash", "zsh"])
def test_completion_is_added_once_to_a_start_up_file_in_any_encoding(shell, home):
    (start_up := home / f".{shell}rc").write_bytes(mine := "# réglages\r\n".encode("cp1252"))
    assert greffe(f"completion {shell} --install").returncode == 0
    once = start_up.read_bytes()
    assert greffe(f"completion {shell} --install").returncode == 0
    assert once.startswith(mine) and start_up.read_bytes() == once
    ask = {"bash": "complete -p greffe", "zsh": "echo $_comps[greffe]"}[shell]
    assert "_greffe" in pasted(shell, f"source ~/.{shell}rc", ask).stdout


@pytest.mark.parametrize("name", ["powershell", "pwsh"])
def test_completion_for_powershell_is_printed_and_changes_no_setting(name, home):
    done = greffe(f"completion {name} --install")
    assert "$PROFILE" in done.stdout and "Register-ArgumentCompleter" in done.stdout
    assert "Set-" not in done.stdout
    assert not list(home.iterdir())


def test_powershell_completes_a_name_without_its_accents(hyde):
    hyde("edit theo --name Théo")
    script = json.loads(greffe("completion pwsh --json").stdout)["script"]
    Path("completion.ps1").write_text(script)
    ask = "(TabExpansion2 'greffe roll th' 14).CompletionMatches.CompletionText > found.txt"
    pasted("pwsh", ". ./completion.ps1", ask)
    assert Path("found.txt").read_text() == "theo\n"
