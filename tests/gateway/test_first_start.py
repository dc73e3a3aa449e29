import re
import subprocess

from live import THROWDOWN, Client


def test_the_owners_password_is_printed_once_and_never_logged(tmp_path, monkeypatch):
    monkeypatch.delenv("THROWDOWN_WIZARD_PASSWORD", raising=False)
    command = [*THROWDOWN, "serve", "--game", tmp_path / "game", "--port=0", "--web-port=0"]
    passwords = []
    for _ in range(2):
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
            try:
                for line in server.stdout:
                    passwords += re.findall(r"shown once: (\w+)", line)
                    if ready := re.search(r"telnet://\S+:(\d+)", line):
                        break
                owner = Client(int(ready[1]))
                owner.ask(f"connect Wizard {passwords[0]}", "Obvious exits")
                owner.close()
            finally:
                server.terminate()
            assert passwords[0] not in server.stderr.read()
    assert len(passwords) == 1
