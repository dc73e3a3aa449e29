"""The greeting, home page, theme and logo in the world folder."""

import pytest

from throwdown.testing import Stage
from throwdown_server import wire
from throwdown_server.http import with_usual_headers

SVG = b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'


@pytest.fixture
def stage(tmp_path):
    with Stage(tmp_path) as stage:
        stage.join("Wizard")
        yield stage


def reload_with(stage, files):
    for name, body in files.items():
        (stage.folder.world / name).write_bytes(body)
    return " ".join(stage.ask("Wizard", "@reload").split())


def get(stage, path):
    stage.deliver(wire.Fetch(999, path))
    return stage.responses.pop()


def test_a_greeting_keeps_its_drawing_and_loses_its_control_codes(stage):
    drawing = "\ufeff\r\n  \\\\ 50%r [x] %%\r\n\t%xrRed%xn \x1b[31mHaven\x1b[0m\x01\r\n"
    reload_with(stage, {"greeting.txt": drawing.encode()})
    stage.open("New")
    seen = stage.take("New")
    assert seen[:2] == ["  \\\\ 50%r [x] %%", "        Red Haven"]
    assert "create <name> <password>" in seen[2]


def test_reload_takes_the_web_files(stage):
    assert b'class="hands"' in get(stage, "/").body
    files = {"home.md": b"**Hi** <script>", "theme.css": b":root { --accent: red }", "Logo.SVG": SVG}
    assert "are reloaded" in reload_with(stage, files)
    assert b"<strong>Hi</strong> &lt;script&gt;" in get(stage, "/").body
    for page in (get(stage, "/").body, get(stage, "/play").body):
        assert b'class="hands"' not in page
        assert b"icon.svg" not in page
        assert page.index(b"base.css") < page.index(b"/theme.css")
    assert get(stage, "/theme.css").body == files["theme.css"]
    logo = get(stage, "/logo")
    policy = dict(with_usual_headers(logo.headers))["Content-Security-Policy"]
    assert (logo.body, "script" in policy, "sandbox" in policy) == (SVG, False, True)


@pytest.mark.parametrize(
    ("files", "problem"),
    [
        ({"logo.png": b"<html>"}, "logo.png: this is not a PNG"),
        ({"logo.png": b"\x89PNG" * 200_000}, "500 KB at most"),
        ({"logo.png": b"\x89PNG", "logo.svg": SVG}, "a game has one logo"),
        ({"greeting.txt": b"x" * 8001}, "the limit is 8,000"),
        ({"home.md": b"x" * 20_001}, "the limit is 20,000"),
        ({"greeting.txt.txt": b"Hello"}, "Did you mean greeting.txt?"),
        ({"theme.css.txt": b""}, "Did you mean theme.css?"),
    ],
)
def test_a_mistake_is_named(stage, files, problem):
    assert problem in reload_with(stage, files)
