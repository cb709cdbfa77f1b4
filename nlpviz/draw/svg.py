"""Drawing by hand: boxes, arrows and text, in pixels from the top left. All text is escaped here."""

import html
import json
import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache, lru_cache
from typing import Any, TypedDict, Unpack

from PIL import ImageFont

from nlpviz.draw.figures import Drawing
from nlpviz.draw.theme import INK, LINE, MONO, MUTED, PANEL, shade
from nlpviz.io.tables import Columns

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SANS = ImageFont.load_default(100)  # a little wider than the page's font, so boxes fit in exports too


class Mark(TypedDict, total=False):
    """What any mark, or group of marks, can do in the browser."""

    pick: Any  # JSON that a click or Enter reports to the page as `Pick.value`
    tip: str  # shown on hovering
    link: str  # names, split by spaces: hovering a mark lights all marks that share one
    steps: int | tuple[int, int | None]  # in a Stepper: only this step, or from a step to before another
    opacity: float
    hint: bool  # a hint or a control, which a saved picture leaves out


def escape(text: object) -> str:
    return html.escape(NOT_XML.sub("�", str(text)))


def text_width(text: str, size: float = 16, *, mono: bool = False) -> float:
    return size * sum(_advance(character, mono) for character in text)


@cache
def _advance(character: str, mono: bool) -> float:
    if unicodedata.combining(character):
        return 0.0
    if unicodedata.east_asian_width(character) in "WF":
        return 1.25 if ord(character) > 0x1F000 else 1.0
    return _SANS.getlength(character) / 100 if character.isascii() and not mono else 0.6


class Canvas:
    """Collects marks, later ones on top. Colours come from `theme`."""

    def __init__(self) -> None:
        self._parts: list[str] = []

    def drawing(self, width: float, height: float, *, alt: str, table: Columns) -> Drawing:
        """The finished figure. It shrinks a little to fit a narrow page, and past that it scrolls."""
        return Drawing(width, height, "".join(self._parts), alt, table)

    def group(self, x: float = 0, y: float = 0, **mark: Unpack[Mark]) -> AbstractContextManager[None]:
        """Marks drawn inside are moved by (x, y), and show, light and click as one."""
        return self._group(x, y, mark) if x or y or mark else nullcontext()

    @contextmanager
    def _group(self, x: float, y: float, mark: Mark) -> Iterator[None]:
        steps = mark.get("steps", (None, None))
        first, stop = steps if isinstance(steps, tuple) else (steps, steps + 1)
        pick = mark.get("pick")
        attributes = {
            "transform": f"translate({x:.1f} {y:.1f})" if x or y else None,
            "opacity": mark.get("opacity"),
            "data-pick": None if pick is None else json.dumps(pick, default=lambda number: number.item()),
            "data-link": mark.get("link"),
            "data-hint": "" if mark.get("hint") else None,
            "data-from": first,
            "data-until": stop,
        }
        tip = f"<title>{escape(mark['tip'])}</title>" if mark.get("tip") else ""
        self._parts.append(f"<g{_attributes(attributes)}>{tip}")
        yield
        self._parts.append("</g>")

    def element(self, tag: str, attributes: dict[str, Any], text: str = "", **mark: Unpack[Mark]) -> None:
        """Any SVG element. The methods below cover the usual ones."""
        with self.group(**mark):
            self._parts.append(f"<{tag}{_attributes(attributes)}>{text and escape(text)}</{tag}>")

    def text(
        self,
        x: float,
        y: float,
        text: str,
        *,
        size: float = 16,
        colour: str = INK,
        anchor: str = "middle",
        bold: bool = False,
        mono: bool = False,
        rotate: float = 0,
        sub: str = "",
        **mark: Unpack[Mark],
    ) -> None:
        """One line, centred on y. `anchor` is "start", "middle" or "end"; `sub` is a subscript after it."""
        attributes = {
            "x": x,
            "y": y + 0.33 * size,
            "font-size": size,
            "fill": None if colour == INK else colour,
            "text-anchor": None if anchor == "middle" else anchor,
            "font-weight": 600 if bold else None,
            "font-family": MONO if mono else None,
            "transform": f"rotate({rotate} {x:.1f} {y:.1f})" if rotate else None,
        }
        below = f'<tspan dy="0.3em" font-size="70%">{escape(sub)}</tspan>' if sub else ""
        with self.group(**mark):
            self._parts.append(f"<text{_attributes(attributes)}>{escape(text)}{below}</text>")

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        label: str = "",
        *,
        fill: str = PANEL,
        stroke: str | None = None,
        thickness: float = 1.5,
        dashed: bool = False,
        radius: float = 6,
        size: float = 16,
        bold: bool = False,
        **mark: Unpack[Mark],
    ) -> None:
        """A rectangle from its top left corner, with a label in the middle."""
        shape = {"x": x, "y": y, "width": width, "height": height, "rx": radius or None, "fill": fill}
        with self.group(**mark):
            self.element("rect", shape | _stroke(stroke, thickness, dashed))
            if label:
                self.text(x + width / 2, y + height / 2, label, size=size, bold=bold)

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        label: str = "",
        *,
        fill: str = PANEL,
        stroke: str | None = LINE,
        thickness: float = 1.5,
        size: float = 16,
        **mark: Unpack[Mark],
    ) -> None:
        with self.group(**mark):
            self.element("circle", {"cx": x, "cy": y, "r": radius, "fill": fill} | _stroke(stroke, thickness))
            if label:
                self.text(x, y, label, size=size)

    def line(
        self,
        *points: tuple[float, float],
        curve: bool = False,
        arrow: bool = False,
        colour: str = MUTED,
        thickness: float = 1.5,
        dashed: bool = False,
        **mark: Unpack[Mark],
    ) -> None:
        """A line through the points; with `curve`, a Bézier curve of three or four. `arrow` ends it in a head."""
        (x0, y0), (x, y) = points[-2:]
        angle, head = math.atan2(y - y0, x - x0), 6 + 1.5 * thickness
        end = (x - 0.7 * head * math.cos(angle), y - 0.7 * head * math.sin(angle)) if arrow else (x, y)
        command = {3: "Q", 4: "C"}[len(points)] if curve else "L"
        path = f"M{_points(points[:1])}{command}{_points([*points[1:-1], end])}"
        with self.group(**mark):
            self.element("path", {"d": path, "fill": "none"} | _stroke(colour, thickness, dashed))
            if arrow:
                barbs = [
                    (x - head * math.cos(angle + a), y - head * math.sin(angle + a)) for a in (0.42, -0.42)
                ]
                self.element("path", {"d": f"M{_points([(x, y), *barbs])}Z", "fill": colour})

    def vector(
        self,
        x: float,
        y: float,
        values: Any,
        *,
        cell: tuple[float, float] = (14, 14),
        limit: float = 1.0,
        down: bool = False,
        numbers: str = "",
        **mark: Unpack[Mark],
    ) -> None:
        """A strip of (width, height) cells, rightwards or `down`, shaded by value. `numbers` is a format."""
        width, height = cell
        with self.group(x, y, **mark):
            size = _attributes({"width": width, "height": height})
            axis, step = ("y", height) if down else ("x", width)
            for i, value in enumerate(map(float, values)):  # a figure may hold thousands of cells
                self._parts.append(f'<rect {axis}="{i * step:.5g}"{size} fill="{shade(value, limit)}"/>')
                if numbers:
                    left, top = (0, i * height) if down else (i * width, 0)
                    self.text(left + width / 2, top + height / 2, format(value, numbers), size=13)
            across, along = (width, height * len(values)) if down else (width * len(values), height)
            self.box(0, 0, across, along, fill="none", stroke=LINE, thickness=1, radius=0)


def _stroke(colour: str | None, thickness: float, dashed: bool = False) -> dict[str, Any]:
    dashes = "5 4" if dashed else None
    return {"stroke": colour, "stroke-width": thickness, "stroke-dasharray": dashes} if colour else {}


def _points(points: Sequence[tuple[float, float]]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _attributes(attributes: dict[str, Any]) -> str:
    return "".join([_attribute(name, value) for name, value in attributes.items() if value is not None])


@lru_cache(4096)  # most marks repeat their neighbours' sizes and colours
def _attribute(name: str, value: str | float) -> str:
    return f' {name}="{escape(value)}"' if isinstance(value, str) else f' {name}="{round(float(value), 2):g}"'
