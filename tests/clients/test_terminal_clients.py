"""A whole duel through each real client, against a player on a plain socket."""

import asyncio
import os
import re
import shutil
import subprocess

import pytest
import telnetlib3

from live import wait_for

pytestmark = pytest.mark.client

POSE = "says “it’s late” — in Łódź."
LOGIN = "create Ada correct-horse"
CHALLENGE = "+challenge Bo=Blaster/I shoot the datapad out of his hand"
LAST_WORD = "Well thrown."


def program(name, package):
    path = shutil.which(name, path=f"{os.environ['PATH']}:/usr/games")
    return path or pytest.skip(f"{name} is not installed. On Debian: apt-get install {package}")


@pytest.fixture
def server(serve):
    return serve("rules.beat_seconds=0.05")


@pytest.fixture
def bo(server):
    return server.create("Bo")


@pytest.fixture
def launch(tmp_path):
    """Starts a client on pipes. What it shows goes to the file `screen`."""
    processes = []

    def start(*command):
        environment = os.environ | {"HOME": str(tmp_path), "LANG": "C.UTF-8", "TERM": "xterm"}
        with (tmp_path / "screen").open("wb") as screen:
            pipes = {"stdin": subprocess.PIPE, "stdout": screen, "stderr": screen}
            processes.append(subprocess.Popen(command, bufsize=0, cwd=tmp_path, env=environment, **pipes))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.communicate()


def defend(bo):
    """Bo's side of the duel. Ada, whom the real client plays, challenges and throws 5."""
    bo.expect("Ada is ready")
    bo.ask("+throw 2", "Ada shows 5")
    wait_for(lambda: '"resolved"' in bo.ask("+conflict/json", '"state"'), "the verdict")
    bo.send(f":{POSE}", f"say {LAST_WORD}")


def shown(file):
    def whole():
        text = (
            re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", "", file.read_text(errors="replace")) if file.exists() else ""
        )
        return LAST_WORD in text and text

    return wait_for(whole, "the client to show the duel")


def check(screen, pose):
    words = " ".join(screen.split())  # a client may wrap lines
    assert "<Rules #1> Ada challenges Bo: I shoot the datapad out of his hand" in words
    assert re.search(r"<Rules #1> (Ada shows|You show) 5\. Bo shows 2\.", words)
    assert f"Bo {pose}" in words


def test_telnet(server, bo, launch, tmp_path):
    client = launch(program("telnet", "inetutils-telnet"), "-E", "127.0.0.1", str(server.port))
    client.stdin.write(f"{LOGIN}\n{CHALLENGE}\n+throw 5\n".encode())
    defend(bo)
    check(shown(tmp_path / "screen"), POSE)


def test_tinyfugue_which_is_seven_bit(server, bo, launch, tmp_path):
    client = launch(program("tf5", "tf5"), "-v", "-n")
    client.stdin.write(f"/connect 127.0.0.1 {server.port}\n".encode())
    wait_for(lambda: b"<password>" in (tmp_path / "screen").read_bytes(), "the greeting")
    client.stdin.write(f"{LOGIN}\n{CHALLENGE}\n+throw 5\n".encode())
    defend(bo)
    check(shown(tmp_path / "screen"), 'says "it\'s late" - in Lodz.')


def test_tintin_which_compresses(server, bo, launch, tmp_path):
    (tmp_path / "duel.tin").write_text(
        f"#config log plain\n#session duel 127.0.0.1 {server.port}\n#log overwrite duel.log\n"
        f"#action {{New here?}} {{{LOGIN};{CHALLENGE};+throw 5}}\n"
        f"#action {{{LAST_WORD}}} {{#info mccp}}\n"
    )
    launch(program("tt++", "tintin++"), "-G", "-H", "duel.tin")
    defend(bo)
    check(shown(tmp_path / "duel.log"), POSE)
    assert re.search(r"MCCP2: TOTAL IN: +[1-9]", shown(tmp_path / "duel.log"))


def test_telnetlib3(server, bo):
    async def duel():
        reader, writer = await telnetlib3.open_connection("127.0.0.1", server.port, connect_minwait=0.1)
        writer.write(f"{LOGIN}\r{CHALLENGE}\r+throw 5\r")
        await asyncio.to_thread(defend, bo)
        screen = ""
        while LAST_WORD not in screen:
            screen += await reader.read(4096) or pytest.fail(f"Closed after {screen}")
        writer.close()
        return screen

    check(re.sub(r"\x1b\[[0-9;]*m", "", asyncio.run(duel())), POSE)
