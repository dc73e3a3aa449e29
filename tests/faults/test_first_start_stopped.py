"""A first start that is killed, or interrupted, before it is through."""

import re
import sys

import pytest

KILLED_AT_THE_PRINT = """
import builtins, os
builtins.print = lambda text, real=print, **how: os._exit(9) if "A new game" in text else real(text, **how)
"""
CTRL_C_ON_IMPORT = """
import os, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(
    lambda event, given: event == "import" and given[0] == {module!r} and os.killpg(0, signal.SIGINT)
)
"""


def test_the_next_start_shows_a_password_and_the_one_after_does_not(injectable, faults):
    injectable.env["THROWDOWN_WIZARD_PASSWORD"] = ""
    (faults / "startup.py").write_text(KILLED_AT_THE_PRINT)
    assert injectable.launch().wait() == 9
    (faults / "startup.py").unlink()
    (password,) = re.findall(r"shown once: (\w+)", injectable.start().log)
    injectable.connect().ask(f"connect Wizard {password}", "Obvious exits")
    injectable.kill()
    assert "shown once" not in injectable.start().log
    injectable.connect().ask(f"connect Wizard {password}", "Obvious exits")


@pytest.mark.parametrize(
    "module", ["click", "throwdown_server.gateway.service", "throwdown_server.host.pipe"]
)
def test_ctrl_c_in_the_first_moment_is_a_clean_exit(make_server, injectable, faults, module):
    (faults / "startup.py").write_text(CTRL_C_ON_IMPORT.format(module=module))
    server = make_server(program=[sys.executable, "-m", "throwdown_server"], env=injectable.env)
    assert server.launch().wait() in (0, 130)
    assert "Traceback" not in server.log
