"""A program that turns an uploaded file, on its standard input, into new pictures with none of its metadata.

It writes an `EncodedPicture` as MessagePack, or else a text that says why not.
"""

import sys
from contextlib import suppress
from io import BytesIO
from math import ceil

import msgspec
from PIL import Image, ImageCms, ImageOps

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_LONGEST_SIDE, _THUMBNAIL_SIDE = 1200, 320
_MOST_BYTES = 300_000
# A JPEG is decoded at a fraction of its size, so it takes far less memory.
_MOST_JPEG_MEGAPIXELS, _MOST_OTHER_MEGAPIXELS = 65, 25


def reencode(file: bytes) -> dict[str, object] | str:
    Image.MAX_IMAGE_PIXELS = _MOST_JPEG_MEGAPIXELS * 10**6  # Pillow's own check of each part of a file
    try:
        image = Image.open(BytesIO(file), formats=_FORMATS)  # which reads only the header
        most = _MOST_JPEG_MEGAPIXELS if image.format in ("JPEG", "MPO") else _MOST_OTHER_MEGAPIXELS
        if image.width * image.height > most * 10**6:
            raise Image.DecompressionBombError
        picture = _upright_and_small(image)
    except Image.DecompressionBombError:
        return (
            f"That picture is too large. The limit is {_MOST_JPEG_MEGAPIXELS} megapixels for a JPEG,"
            f" and {_MOST_OTHER_MEGAPIXELS} for any other."
        )
    except OSError:
        return "That is not a whole JPEG, PNG, WebP or GIF picture. Save it again as one of those."
    while len(large := _webp(picture)) > _MOST_BYTES:
        picture = ImageOps.scale(picture, 0.75)
    # A face is usually above the middle.
    thumbnail = ImageOps.fit(picture, (_THUMBNAIL_SIDE, _THUMBNAIL_SIDE), centering=(0.5, 0.25))
    return {"large": large, "thumbnail": _webp(thumbnail), "width": picture.width, "height": picture.height}


def _upright_and_small(image: Image.Image) -> Image.Image:
    image.draft("RGB", (_LONGEST_SIDE, _LONGEST_SIDE))
    ImageOps.exif_transpose(image, in_place=True)
    profile = image.info.get("icc_profile")
    if image.mode == "I;16":  # converting would clip its greys to white
        image = image.point(lambda grey: grey / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    scale = min(_LONGEST_SIDE / max(image.size), 1)  # `thumbnail` can round a very thin picture to nothing
    image = image.resize((ceil(image.width * scale), ceil(image.height * scale)), reducing_gap=2)
    if profile:  # without its profile, a phone's photograph would look washed out
        with suppress(ImageCms.PyCMSError):
            ImageCms.profileToProfile(image, BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
    return image


def _webp(image: Image.Image) -> bytes:
    """Pillow gives a WebP only the metadata that is passed to `save`."""
    image.save(file := BytesIO(), "WEBP", quality=82)
    return file.getvalue()


if __name__ == "__main__":
    sys.stdout.buffer.write(msgspec.msgpack.encode(reencode(sys.stdin.buffer.read())))
