"""A form that carries a file. All of this runs off the game's thread."""

import subprocess
import sys
from pathlib import Path

import attrs
import msgspec
from werkzeug.datastructures import ImmutableMultiDict
from werkzeug.exceptions import ClientDisconnected

from throwdown.engine import Refused
from throwdown.engine.caller import EncodedPicture
from throwdown_server.web.visit import request_of
from throwdown_server.wire import Fetch

_REENCODE = ("nice", sys.executable, "-P", str(Path(__file__).with_name("reencode.py")))
_MOST_SECONDS = 30


@attrs.frozen
class Upload:
    fields: "ImmutableMultiDict[str, str]"
    file: bytes


def read_upload(fetch: Fetch) -> Upload:
    try:
        data = Path(fetch.data_file).read_bytes() if fetch.data_file else fetch.data
    except FileNotFoundError:
        raise ClientDisconnected from None
    with request_of(msgspec.structs.replace(fetch, data=data)) as request:
        return Upload(request.form, next((file.read() for file in request.files.values()), b""))


def reencoded(file: bytes) -> EncodedPicture:
    """In a process of its own, so that a decoder's crash, its memory and its time are not the game's."""
    try:  # Linux shares the processor out by session first, so `nice` alone would still slow the game
        done = subprocess.run(
            _REENCODE,
            input=file,
            capture_output=True,
            timeout=_MOST_SECONDS,
            check=True,
            start_new_session=True,
        )
    except subprocess.SubprocessError:
        raise Refused("That picture could not be read. Save it again, smaller, and try that.") from None
    answer = msgspec.msgpack.decode(done.stdout, type=EncodedPicture | str)
    if isinstance(answer, str):
        raise Refused(answer)
    picture: EncodedPicture = answer
    return picture
