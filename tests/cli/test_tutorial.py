"""docs/tutorial.md, carried out from its own text. Installing is covered by test_install.py."""

import re
import shlex
import subprocess
from pathlib import Path
from urllib.request import urlopen

from live import PATIENCE, THROWDOWN, Server

PAGE = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text("utf-8")
BLOCKS = re.findall(r"(?s)(.*?)```(\w+)\n(.*?)```", PAGE)


def steps(block):
    """Each typed line, with what the page shows under it."""
    return [(line, shown.strip()) for line, shown in re.findall(r"(?m)^[$>] (.*)\n((?:[^$>].*\n)*)", block)]


def follow(home, server):
    wizard = None
    for prose, language, block in BLOCKS:
        if language == "console":
            for line, shown in steps(block):
                if line == "throwdown serve":
                    wizard = server.start().wizard()
                    continue
                command = [*THROWDOWN, *shlex.split(line)[1:]]
                ran = subprocess.run(command, cwd=home, capture_output=True, text=True, timeout=PATIENCE)
                assert (ran.returncode, ran.stderr) == (0, "")
                assert shown in ran.stdout
        elif block.startswith(">"):
            for line, shown in steps(block):
                wizard.send(line)
                if shown:
                    wizard.expect(shown)
                if line == "@shutdown":
                    server.wait()
        elif language != "sh":
            file = home / re.findall(r"`(game/\S+)`", prose)[-1]
            with file.open("a" if "to the end of" in prose else "w") as opened:
                opened.write(block)


def test_the_tutorial_leads_to_a_game_with_its_own_rules_rooms_and_face(tmp_path):
    server = Server(tmp_path / "game", tmp_path / "log")
    try:
        follow(tmp_path, server)
        server.settings.append("network.listen=127.0.0.1")  # a test opens no port to the world
        server.start()
        server.connect().expect("   /\\    HOLLOW GULCH")
        player = server.create("Ada")
        player.ask("+roll Prospect", "Prospect")
        player.ask("Mine", "Someone is still digging")
        with urlopen(f"http://127.0.0.1:{server.ports['http']}/") as response:
            front = response.read().decode()
        for own in (
            "Hollow Gulch",
            "<strong>The miners stayed.",
            'href="/help/newbie"',
            '"/logo"',
            "/theme.css",
        ):
            assert own in front
        assert not re.search(r'class="hands"|Throwdown|fingers', front)
    finally:
        server.close()
