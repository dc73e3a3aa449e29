"""Faults come from outside the server: its limits, its files, signals, and what is in `injected`."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

INJECTED = Path(__file__).with_name("injected")


@pytest.fixture
def faults(tmp_path):
    """The folder whose files switch faults on."""
    (tmp_path / "faults").mkdir()
    return tmp_path / "faults"


@pytest.fixture
def injectable(make_server, faults):
    """A server, not yet started, whose processes first run any `startup.py` in `faults`."""
    path = os.pathsep.join(filter(None, [str(INJECTED), os.environ.get("PYTHONPATH")]))
    return make_server(env={"FAULTS": str(faults), "PYTHONPATH": path})


@pytest.fixture
def on_bad_disk(serve, faults):
    if not shutil.which("cc"):
        pytest.skip("this machine has no C compiler")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", faults / "disk.so", INJECTED / "disk.c"], check=True)
    return serve(env={"FAULTS": str(faults), "LD_PRELOAD": str(faults / "disk.so")})
