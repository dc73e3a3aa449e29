"""From a stored text back to the markup that makes it."""

import re

from throwdown.engine import SpanType, outside_links, plain, spans

_CODE = re.compile(r"/?#\w{6}|\w")
_FUNCTION = re.compile(r"\[(?=(?:ansi|space)\()", re.IGNORECASE)
_LIVE_PERCENT = re.compile(r"%(?=[rtbxcRTBXC%\s]|$)(?! \S)")
_EDGE_SPACE = re.compile(r"\A\s|\s\Z")
_ESCAPES = {"\n": "%r", "\t": "%t", " ": "%b"}


def _written(code: str) -> str:
    return f"%x{code}" if len(code) == 1 else f"%X<{code[1:]}>" if code[0] == "/" else f"%x<{code}>"


def markup_of(text: str) -> str:
    """What `parse_markup` turns into this text, and what survives the trimming of an owner's file."""
    pieces = []
    for span in spans(text):
        codes = _CODE.findall(span.argument) if span.form is SpanType.COLOUR else []
        colours = "".join(map(_written, codes))
        # Markup cannot escape a bracket, so a colour code that changes nothing separates it from the word.
        words = _LIVE_PERCENT.sub("%%", outside_links(plain(span.content), "%", "\0")).replace("\0", "%")
        words = _FUNCTION.sub(f"[{colours or '%xn'}", words).replace("\\,", "\\\\,")
        pieces.append(f"{colours}{words}%xn" if colours else words)
    return _EDGE_SPACE.sub(lambda edge: _ESCAPES.get(edge[0], "%b"), "".join(pieces))


def typed_form(text: str) -> str:
    """A text's markup on one line, to paste after `@desc here=`."""
    return markup_of(text).replace("\n", "%r").replace("\t", "%t")
