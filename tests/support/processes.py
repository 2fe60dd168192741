"""greffe as a real process."""

import ctypes
import os
import shlex
import subprocess
import sys

GREFFE = [sys.executable, "-c", "from greffe.cli.launcher import launch; launch()"]


def greffe(command, *, env=None, **options):
    arguments = shlex.split(command) if isinstance(command, str) else command
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 120} | options
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    return subprocess.run([*GREFFE, *arguments], env=os.environ | (env or {}), **options)


def assert_refused(done, *fragments, status=1):
    assert done.returncode == status, done.stdout + done.stderr
    assert 1 <= len(done.stderr.splitlines()) <= 2, done.stderr
    for fragment in fragments:
        assert fragment in done.stderr


def without_privilege():
    """Root writes anywhere, until it gives up CAP_DAC_OVERRIDE."""
    if os.geteuid() == 0:
        assert ctypes.CDLL(None).prctl(24, 1, 0, 0, 0) == 0  # PR_CAPBSET_DROP
