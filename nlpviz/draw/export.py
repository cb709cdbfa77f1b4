"""Figures as one HTML file that needs no network and no Python."""

import base64
import gzip
import html
import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from nlpviz.draw.wire import to_json
from nlpviz.io.files import replacing

SCRIPTS = Path(__file__).parent / "js"
SHEETS = ("figure.css", "slides.css", "prose.css", "text_slide.css")
TABLE_ROWS = 200
POLICY = "default-src data: blob: 'unsafe-inline' 'unsafe-eval'"


class Slide(NamedTuple):
    title: str
    caption: str  # HTML that is safe already, as is `text`
    figures: Mapping[str, str]  # key -> the figure as `to_json` gives it
    settings: Mapping[str, str] = {}  # such as "main.step"
    tables: Sequence[Mapping[str, Sequence[Any]]] = ()
    notes: Sequence[str] = ()
    equations: Sequence[str] = ()  # LaTeX
    cues: Mapping[str, Mapping[str, Any]] = {}  # key -> the steps and the panel to show
    answers: Mapping[str, Mapping[str, str]] = {}  # key -> a click's value as JSON -> its working, a drawing
    text: str = ""  # of a text slide


def document(title: str, slides: Sequence[Slide]) -> str:
    figures = "".join(figure for slide in slides for figure in slide.figures.values())
    modules = {"figure", "save", "csv", "drawing", *re.findall(r'"module":"(\w+)"', figures)}
    if len(slides) > 1 or slides[0].title or slides[0].text:
        modules |= {"stage", "legible"}
    content = {
        "slides": [*map(_for_the_browser, slides)],
        "modules": {path.stem: _read(path) for path in SCRIPTS.glob("*.js") if path.stem in modules},
        "plotly": _packed_plotly() if "chart" in modules else None,
    }
    data = json.dumps(content).replace("<", "\\u003c")  # so that no text can end the script element
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{html.escape(title)}</title>
<style>{"".join(_read(SCRIPTS / sheet) for sheet in SHEETS)}</style>
<main></main>
<script type="application/json" id="content">{data}</script>
<script type="module">{_read(SCRIPTS / "slides.js")}</script>
</html>
"""


def write_html(figure: Any, path: str | Path) -> None:
    with replacing(path) as partial:
        partial.write_text(_alone(figure), encoding="utf-8")


def notebook_html(figure: Any) -> str:
    """A frame keeps the figure's styles and keys apart from the notebook's. It sets its own height."""
    page = html.escape(_alone(figure))
    return f'<iframe title="nlpviz figure" srcdoc="{page}" style="width:100%;height:540px;border:0"></iframe>'


def _alone(figure: Any) -> str:
    return document("nlpviz", [Slide("", "", {"main": to_json(figure)})])


def _for_the_browser(slide: Slide) -> dict[str, Any]:
    from latex2mathml.converter import convert

    equations = [convert(tex, display="block") for tex in slide.equations]
    answers = {
        key: {"clicks": list(each), "packed": _packed(json.dumps(each).encode())}
        for key, each in slide.answers.items()
    }
    return slide._asdict() | {
        "tables": [*map(_rows, slide.tables)],
        "equations": equations,
        "answers": answers,
    }


def _rows(columns: Mapping[str, Sequence[Any]]) -> list[list[str]]:
    rows = list(zip(*columns.values(), strict=True))
    cells = [
        [f"{cell:.5g}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows[:TABLE_ROWS]
    ]
    return [
        list(columns),
        *cells,
        *([[f"and {len(rows) - TABLE_ROWS:,} more rows"]] * (len(rows) > TABLE_ROWS)),
    ]


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


@cache
def plotly_script() -> bytes:
    from plotly.offline import get_plotlyjs

    return get_plotlyjs().encode()


@cache
def _packed_plotly() -> str:
    return _packed(plotly_script())


def _packed(data: bytes) -> str:
    return base64.b64encode(gzip.compress(data, 6)).decode()
