import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.processes import GREFFE, assert_refused, greffe


def test_the_file_is_the_option_then_the_variable_then_the_only_one_here(hyde):
    assert greffe("status").returncode == 0
    assert greffe("new autre --game dystopie").returncode == 0
    assert_refused(greffe("status"), "autre.greffe, hyde.greffe")
    variable = {"GREFFE_FILE": "autre.greffe"}
    assert "Dystopie" in greffe("status", env=variable).stdout
    assert "Hyde" in greffe("status -f hyde.greffe", env=variable).stdout


def test_without_a_campaign_there_is_help_but_nothing_else():
    assert_refused(greffe("roll ada mental"), "no campaign here")
    assert greffe("roll --help").stdout.count("Example:") == 2
    assert "Looking back" in greffe("").stdout
    assert greffe("--version").stdout.startswith("greffe 2.")


def test_exit_statuses_and_json_errors(hyde):
    assert_refused(greffe("roll ada"), status=2)
    assert_refused(greffe("--lang de status"), "en, fr", status=2)
    assert_refused(done := greffe("joker ada --json"))
    assert json.loads(done.stdout)["error"]["code"] == "no_test_yet"
    assert_refused(greffe(f"verify --fingerprint {'0' * 64}"), "does NOT verify")


def test_a_secret_comes_from_standard_input_and_nothing_prompts_off_a_terminal(hyde):
    hyde("up ada 6 --why x")
    assert_refused(greffe("hide ada"), "TEXT is missing", status=2)
    assert_refused(greffe("play"), "needs a terminal", status=2)
    done = greffe("hide ada -", input="CANARI été\r\nsuite\r\n")
    assert "CANARI" not in done.stdout + done.stderr
    assert hyde("reveal ada")["events"][1]["text"] == "CANARI été\nsuite"


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_a_console_that_is_not_utf8_gets_the_nearest_characters(hyde, encoding):
    options = {"env": {"PYTHONIOENCODING": encoding}, "encoding": encoding}
    assert "Haine 2 -> 3  ###....." in greffe("up ada --why 🎲été", **options).stdout
    assert (
        json.loads(greffe("log --json", **options).stdout)["entries"][2]["command"]["why"]
        == "🎲été"
    )


@pytest.mark.parametrize("form", ["md", "html", "discord"])
def test_a_redirected_document_is_the_file_that_would_be_written(hyde, form):
    hyde("note Łucja🎲")
    hyde(f"recap --format {form} -o written")
    done = greffe(f"recap --format {form}", env={"PYTHONIOENCODING": "cp1252"}, encoding=None)
    assert done.stdout == Path("written").read_bytes()


def test_a_pipe_gets_utf8_whatever_the_locale(hyde):
    hyde("note Łucja🎲")
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "Łucja🎲" in greffe("log", env=ascii_locale).stdout


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/stdout")
@pytest.mark.parametrize(
    "command", ["recap --format md", "recap --format md --json", "export --format log"]
)
def test_a_document_on_standard_output_has_it_to_itself(hyde, command):
    assert "written" in greffe(f"{command} -o written").stdout
    done = greffe(f"{command} -o /dev/stdout")
    assert done.stdout == Path("written").read_text("utf-8")
    assert "/dev/stdout" in done.stderr


def test_a_narrow_terminal_gets_wrapped_lines(demo):
    demo("hyde")
    lines = greffe("replay 1", env={"COLUMNS": "40"}).stdout.splitlines()
    assert all(len(line) <= 40 or len(line.split()) == 1 for line in lines)


def test_a_closed_pipe_is_no_error_and_loses_no_entry(hyde):
    with subprocess.Popen(
        [*GREFFE, "ada", "m"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
    assert hyde("status")["entries"] == 3


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX processes")
def test_closed_streams_are_no_error(hyde):
    done = greffe("run -", preexec_fn=lambda: os.closerange(0, 2))
    assert (done.returncode, done.stderr) == (0, "")


def test_a_roll_imports_none_of_the_slow_libraries(hyde):
    probe = (
        "import sys; from greffe.cli.terminal.main import main;"
        " main(['ada', 'm']); print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", probe], capture_output=True, text=True
    ).stdout.split()
    assert "greffe.cli.terminal.hyde.rolls" in loaded
    slow = {
        "rich",
        "jinja2",
        "sqlite_utils",
        "prompt_toolkit",
        "pydantic",
        "typst",
        "greffe.domain.dystopie",
    }
    assert not slow & set(loaded)


@pytest.mark.skipif(not shutil.which("bash"), reason="bash is not on the PATH")
def test_bash_completes_names_and_runs_none_of_them(hyde, tmp_path):
    hyde(["edit", "theo", "--name", "Theo $(touch ran)"])
    Path("completion.sh").write_text(greffe("completion bash").stdout)
    executable = Path(sys.executable).with_name("greffe")
    script = f"""source completion.sh; COMP_WORDS=(greffe -f hyde.greffe roll ''); COMP_CWORD=4
        _greffe_completion {executable}; echo "${{COMPREPLY[@]}}" """
    assert subprocess.check_output(["bash", "-c", script], text=True) == "Ada Theo Mei Crispin\n"


def test_the_demo_writes_verified_campaigns_and_never_over_them(demo, demo_folder):
    assert all(demo(game)("verify")["ok"] for game in ("hyde", "dystopie"))
    assert "Ada Quinn becomes Hyde" in (demo_folder / "hyde.html").read_text("utf-8")
    assert_refused(greffe(["demo", str(demo_folder)]), "already exists")
