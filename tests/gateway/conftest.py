import sys
from pathlib import Path

import pytest


@pytest.fixture
def puppet_command():
    return [sys.executable, str(Path(__file__).with_name("puppet.py"))]


@pytest.fixture
def make_puppet(make_server, puppet_command):
    """As `make_server`, with puppet.py for the host."""
    return lambda *settings, **options: make_server(*settings, program=puppet_command, **options)


@pytest.fixture
def puppet(make_puppet):
    return make_puppet().start()
