"""Reading home.md, theme.css and the logo."""

import re
from base64 import b64decode
from urllib.parse import quote

import attrs

from throwdown.engine import Problems, Settings, WebFile, WorldFiles, listed
from throwdown.features.help import as_html

_LONGEST = {"home.md": 20_000, "theme.css": 100_000}
# By content, since pictures are often saved under the wrong ending.
_PICTURES = {
    "image/png": rb"\x89PNG",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8",
    "image/webp": rb"RIFF....WEBP",
    "image/svg+xml": rb"(\xef\xbb\xbf)?\s*(?=<).{0,4000}?<svg\b",
}


@attrs.frozen
class Branding:
    home_html: str
    theme: str
    logo: WebFile | None


def load_branding(files: WorldFiles, _: Settings) -> Branding:
    texts = {name: files.get(name, "") for name in _LONGEST}
    if too_long := [
        f"{name}: this has {len(text):,} characters, and the limit is {_LONGEST[name]:,}."
        for name, text in texts.items()
        if len(text) > _LONGEST[name]
    ]:
        raise Problems(*too_long)
    home = texts["home.md"] and as_html(texts["home.md"], lambda topic: f"/help/{quote(topic)}")
    return Branding(home, texts["theme.css"], _logo(files))


def _logo(files: WorldFiles) -> WebFile | None:
    names = [name for name in files if re.fullmatch(r"(?i)logo\.(png|jpe?g|gif|webp|svg)", name)]
    if not names:
        return None
    if names[1:]:
        raise Problems(f"{listed(names)}: a game has one logo. Put _ before the other names.")
    body = b64decode(files[names[0]])
    for media_type, start in _PICTURES.items():
        if re.match(start, body, re.DOTALL):
            return WebFile(body, media_type)
    raise Problems(f"{names[0]}: this is not a PNG, JPEG, GIF, WebP or SVG picture. Save it again as one.")
