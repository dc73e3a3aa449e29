"""A new host that is started by the gateway of 0.1.0, which is still running after an upgrade."""

import shutil
import subprocess
from pathlib import Path

import msgspec

from throwdown_server.gateway.child import COMMAND


def test_it_declines_in_words_that_gateway_can_read_and_changes_nothing(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "saved" / "format-1.zip", tmp_path)

    def files():
        return {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()}

    before = files()
    launch = msgspec.msgpack.encode([["Launch", str(tmp_path), [], 1.0, {"[network] port": "4201"}]])
    host = subprocess.run(COMMAND, input=len(launch).to_bytes(4) + launch, capture_output=True, check=True)
    tag, reason = msgspec.msgpack.decode(host.stdout[4:])
    assert tag == "Failed"
    assert reason.startswith("This release needs a full restart")
    assert files() == before
