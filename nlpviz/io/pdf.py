"""A figure's SVG as a PDF of its own size, with vector lines and real text.

The SVG may come from a stranger's browser. So only shapes, text and pictures that it holds itself are accepted.
"""

import base64
import io
import re
import tempfile
import time
from typing import Any
from xml.etree import ElementTree

from PIL import Image

from nlpviz.core import limits
from nlpviz.core.errors import InputError

DRAWN = {
    "svg",
    "g",
    "rect",
    "circle",
    "ellipse",
    "line",
    "path",
    "polyline",
    "polygon",
    "text",
    "tspan",
    "image",
}
DEFINITIONS = {"clipPath", "pattern", "linearGradient", "radialGradient"}
TAGS = {f"{{http://www.w3.org/2000/svg}}{tag}": tag for tag in DRAWN | DEFINITIONS | {"defs", "stop", "desc"}}
PNG = "data:image/png;base64,"
NO_FONT = re.compile(r'the text `"(.*?)"` could not be displayed')
POINTS = 0.75  # to a pixel
PAGE = b"""
#set page(width: auto, height: auto, margin: 0pt)
#image(bytes(sys.inputs.svg), format: "svg", width: float(sys.inputs.width) * 1pt)
"""


def svg_to_pdf(svg: bytes) -> bytes:
    """Text is set in this machine's fonts, which the PDF then holds."""
    import typst

    inputs = {"svg": (text := _decoded(svg)), "width": str(POINTS * _checked_width(text))}
    with tempfile.TemporaryDirectory() as empty:  # Typst opens no file outside its root
        options: dict[str, Any] = {"root": empty, "sys_inputs": inputs, "timestamp": int(time.time())}
        # Only for an archival PDF does Typst refuse a character that no font has. Otherwise it draws a box.
        try:
            return typst.compile(PAGE, output=None, pdf_standards=["a-2b"], **options)
        except typst.TypstError as error:
            if lacking := NO_FONT.search(str(error)):
                raise InputError(f"The machine that runs nlpviz has no font for “{lacking[1]}”.") from error
        try:
            # The archival standard also limits such things as the page's size.
            return typst.compile(PAGE, output=None, **options)
        except typst.TypstError as error:
            raise InputError(f"The figure cannot be made into a PDF: {error}.") from error


def _decoded(svg: bytes) -> str:
    if len(svg) > limits.FIGURE_BYTES:
        raise InputError(f"A figure of over {limits.FIGURE_BYTES // 10**6} MB is too large for a PDF.")
    return svg.decode(errors="replace")


def _checked_width(svg: str) -> float:
    """The figure's width in pixels, if it is all that a figure may be."""
    try:
        if "<!" in svg or "<?" in svg:  # entities and style sheets can name files
            raise ValueError("it has a declaration")
        root = ElementTree.fromstring(svg)
        if sum(map(_checked_pixels, root.iter())) > limits.FIGURE_PIXELS:
            raise ValueError("its pictures are too large")
        width, height = float(root.attrib["width"]), float(root.attrib["height"])
        if not (1 <= width <= limits.FIGURE_SIDE and 1 <= height <= limits.FIGURE_SIDE):
            raise ValueError("its size is out of range")
    except (ValueError, KeyError, OSError, ElementTree.ParseError, Image.DecompressionBombError) as error:
        raise InputError(f"This is not a figure that nlpviz can make into a PDF: {error}.") from error
    return width


def _checked_pixels(node: ElementTree.Element) -> int:
    """The size of the picture that an element holds, or 0. Raises ValueError if it refers to anything outside."""
    if node.tag not in TAGS:
        raise ValueError("it has an element that figures do not use")
    values = " ".join(node.attrib.values())
    if re.search(r"url\((?!['\"]?#)", values, re.IGNORECASE):
        raise ValueError("it refers to another file")
    # Definitions that use each other could be multiplied without end.
    if TAGS[node.tag] in DEFINITIONS and any(
        "url(" in " ".join(each.attrib.values()) for each in node.iter()
    ):
        raise ValueError("its definitions are nested")
    pixels = 0
    for address in (value for name, value in node.attrib.items() if name.endswith("href")):
        if not address.startswith(PNG):
            raise ValueError("it refers to another file")
        with Image.open(io.BytesIO(base64.b64decode(address.removeprefix(PNG))), formats=["PNG"]) as picture:
            pixels += picture.width * picture.height
    return pixels
