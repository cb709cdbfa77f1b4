"""A figure as the JSON that `js/figure.js` draws: {"module", "data", "alt", "table"}."""

import base64
import json
import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import theme
from nlpviz.draw.figures import Drawing, Panels, Portable, Scripted, Stepper


def describe(figure: Any) -> dict[str, Any]:
    match figure:
        case go.Figure():
            plain = figure.to_plotly_json()
            plain["layout"].pop("template", None)  # it travels once, in `to_json`
            return _parts("chart", plain, (figure.layout.meta or {}).get("alt", "A chart"))
        case Drawing():
            data = {"width": figure.width, "height": figure.height, "body": figure.body}
            return _parts("drawing", data, figure.alt, figure.table)
        case Panels():
            panels = [describe(panel) for panel in figure.figures]
            data = {"figures": panels, "widths": list(figure.widths), "stacked": figure.stacked}
            return _parts("panels", data, " ".join(panel["alt"] for panel in panels))
        case Stepper():
            one = isinstance(figure.frames, go.Figure | Portable)
            frames = [describe(frame) for frame in ([figure.frames] if one else figure.frames)]  # type: ignore[union-attr]
            start = int(figure.start) % len(figure.captions)
            data = {
                "frames": frames,
                "captions": list(figure.captions),
                "start": start,
                "seconds": figure.seconds,
            }
            return _parts("stepper", data, frames[0]["alt"], figure.table)
        case Scripted():
            return _parts(figure.module, figure.data, figure.alt, figure.table)
    raise TypeError(f"{type(figure).__name__} is not a figure")


def to_json(figure: Any) -> str:
    look = {"template": theme.TEMPLATE, "font": theme.FONT}
    plain = describe(figure) | {"look": look}
    try:
        return json.dumps(plain, default=_encode, allow_nan=False, separators=(",", ":"))
    except ValueError:  # JSON has no NaN; walking the whole figure to find them is the slow way
        return json.dumps(_finite(plain), separators=(",", ":"))


def _parts(module: str, data: Any, alt: str, table: Any = None) -> dict[str, Any]:
    columns = table and [[str(name), list(values)] for name, values in table.items()]
    return {"module": module, "data": data, "alt": alt, "table": columns or None}


def _encode(value: Any) -> Any:
    """What `json` does not know. A numeric array takes Plotly's form, which `host.array` reads."""
    if isinstance(value, np.ndarray) and value.dtype.kind in "fiu" and value.ndim:
        small = value.dtype.kind in "iu" and value.itemsize <= 4
        array = value if small else value.astype("f4" if value.dtype.kind == "f" else "i4")
        shape = ",".join(map(str, array.shape))
        return {
            "dtype": array.dtype.str[1:],
            "shape": shape,
            "bdata": base64.b64encode(array.tobytes()).decode(),
        }
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return list(value) if isinstance(value, range) else describe(value)


def _finite(value: Any) -> Any:
    match value:
        case float():
            return value if math.isfinite(value) else None
        case str() | int() | None:
            return value
        case Mapping():
            return {key: _finite(item) for key, item in value.items()}
        case list() | tuple():
            return [_finite(item) for item in value]
    return _finite(_encode(value))
