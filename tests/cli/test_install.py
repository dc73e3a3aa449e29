"""Throwdown runs outside its checkout, installed from a git URL and from a wheel."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from urllib.request import urlopen
from zipfile import ZipFile

import attrs
import pytest

from owners import throwdown

ROOT = Path(__file__).parents[2]
PACKAGES = {"throwdown": "world/throwdown", "throwdown_server": "server/throwdown_server"}


def run(*command, cwd=None):
    ran = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def pip(*arguments):
    run(sys.executable, "-m", "pip", "--disable-pip-version-check", *arguments)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the sources as they now stand, committed or not."""
    source = tmp_path_factory.mktemp("source")
    for name in ("setup.cfg", "pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, source)
    for path in PACKAGES.values():
        shutil.copytree(ROOT / path, source / path, ignore=shutil.ignore_patterns("__pycache__"))
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", "-c", "user.name=Test", "-c", "user.email=test@localhost", "commit", "-m", "Test", cwd=source)
    return source


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    """pip installs a git URL by building this wheel from it, so one build tries both ways."""
    wheels = tmp_path_factory.mktemp("wheels")
    pip("wheel", "--no-deps", "--wheel-dir", wheels, f"git+{source.as_uri()}")
    return next(wheels.iterdir())


def test_the_wheel_holds_every_file_of_both_packages(source, wheel):
    wanted = {
        f"{package}/{file.relative_to(source / path)}"
        for package, path in PACKAGES.items()
        for file in (source / path).rglob("*")
        if file.is_file()
    }
    with ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == wanted


def test_an_installed_throwdown_runs_a_game(wheel, tmp_path, make_server, monkeypatch):
    venv.create(home := tmp_path / "venv", symlinks=True)
    pip("--python", home / "bin" / "python", "install", "--no-deps", "--no-index", "--no-compile", wheel)
    # The libraries are borrowed. A folder named in a .pth file has its own .pth files ignored.
    site = Path(sysconfig.get_path("purelib", "venv", {"base": str(home)}))
    (site / "libraries.pth").write_text(str(Path(attrs.__file__).parents[1]))
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    assert run(home / "bin" / "python", "-c", "import throwdown; print(throwdown)").count(str(site)) == 1
    program = [home / "bin" / "throwdown"]
    throwdown("init", tmp_path / "game", program=program)
    server = make_server(program=program).start()
    server.wizard().ask("@backup", "Backed up and verified")
    with urlopen(f"http://127.0.0.1:{server.ports['http']}/") as page:
        assert b"Throwdown" in page.read()
