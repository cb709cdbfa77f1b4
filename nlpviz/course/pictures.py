"""A text slide's picture. The lesson holds it whole, so opening a lesson fetches nothing."""

import base64
import io
import re

from PIL import Image

from nlpviz.core import limits
from nlpviz.core.errors import InputError

# Not SVG, which can hold scripts and addresses.
EMBEDDED = re.compile(r"data:image/(png|jpeg|webp);base64,([A-Za-z0-9+/]+={0,2})")


def check_picture(picture: object) -> str:
    """The picture itself, if it is none at all or an embedded one within the limits."""
    if picture == "":
        return ""
    if not isinstance(picture, str) or not (parts := EMBEDDED.fullmatch(picture)):
        raise InputError("A picture must be a PNG, JPEG or WebP inside the lesson, and not an address.")
    kind, encoded = parts.groups()
    if len(encoded.rstrip("=")) * 3 // 4 > limits.PICTURE_BYTES:
        raise InputError(f"A picture's limit is {limits.PICTURE_BYTES // 10**6} MB.")
    try:
        with Image.open(io.BytesIO(base64.b64decode(encoded)), formats=[kind.upper()]) as image:
            longest = max(image.size)
            image.verify()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise InputError(f"The picture is not a whole {kind.upper()} file.") from error
    if longest > limits.PICTURE_PIXELS:
        raise InputError(f"A picture's limit is {limits.PICTURE_PIXELS:,} pixels a side.")
    return picture
