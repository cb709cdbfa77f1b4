"""A figure as the JSON that `js/figure.js` draws: {"module", "data", "alt", "table"}."""

import base64
import json
import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import theme
from nlpviz.io.tables import Columns


def describe(figure: Any) -> dict[str, Any]:
    if not isinstance(figure, go.Figure):
        return figure.described()
    plain = figure.to_plotly_json()
    plain["layout"].pop("template", None)  # it travels once, in `to_json`
    meta = plain["layout"].get("meta", {})
    return parts("chart", plain, meta.get("alt", "A chart"), meta.pop("table", None))


def to_json(figure: Any) -> str:
    look = {"template": theme.TEMPLATE, "font": theme.FONT}
    plain = describe(figure) | {"look": look}
    try:
        return json.dumps(plain, default=_encode, allow_nan=False, separators=(",", ":"))
    except ValueError:  # JSON has no NaN; walking the whole figure to find them is the slow way
        return json.dumps(_finite(plain), separators=(",", ":"))


def parts(module: str, data: Any, alt: str, table: Columns | None = None) -> dict[str, Any]:
    return {"module": module, "data": data, "alt": alt, "table": as_pairs(table) if table else None}


def as_pairs(table: Columns) -> list[list[Any]]:
    return [[str(name), list(values)] for name, values in table.items()]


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
