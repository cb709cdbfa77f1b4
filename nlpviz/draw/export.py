"""Figures as one HTML file that needs no network and no Python."""

import base64
import gzip
import html
import json
import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from nlpviz.draw.wire import to_json
from nlpviz.io.files import replacing

SCRIPTS = Path(__file__).parent / "js"
SHEETS = ("figure.css", "slides.css", "prose.css", "text_slide.css")
FOR_FILES = ("slides", "saved", "site", "marking")  # the modules that the app has no use for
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
    live: str = ""  # the address of this view in a running app
    models: str = ""  # the line that names the model in a saved picture


def document(title: str, slides: Sequence[Slide]) -> str:
    figures = "".join(figure for slide in slides for figure in slide.figures.values())
    modules = {
        "slides",
        "saved",
        "figure",
        "save",
        "paper",
        "csv",
        "drawing",
        *re.findall(r'"module":"(\w+)"', figures),
    }
    is_staged = len(slides) > 1 or bool(slides[0].title or slides[0].text)
    if is_staged:
        modules |= {"stage", "legible"}
    content = {
        "slides": [*map(for_the_browser, slides)],
        "staged": is_staged,
        "plotly": _packed_plotly() if "chart" in modules else None,
    }
    policy = f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
    head = f"{policy}<style>{style(SHEETS)}</style>"
    return html_page(title, head, "<main></main>", content, f'{loader(modules)}loadModule("slides");')


def html_page(title: str, head: str, body: str, content: Mapping[str, Any], script: str) -> str:
    """`script` runs when the page has loaded, and finds `content` as JSON in the element of that id."""
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{html.escape(title)}</title>
{head}
{body}
<script type="application/json" id="content">{_in_a_script(content)}</script>
<script type="module">{script}</script>
</html>
"""


def loader(modules: Collection[str]) -> str:
    """A script that holds these modules, and defines `loadModule(name)`. Under file://, no file can be imported."""
    sources = {path.stem: _read(path) for path in sorted(SCRIPTS.glob("*.js")) if path.stem in modules}
    return f"""{{
  const sources = {_in_a_script(sources)}, loaded = {{}};
  const address = (name) => URL.createObjectURL(new Blob([sources[name]], {{ type: "text/javascript" }}));
  window.loadModule = (name) => (loaded[name] ??= import(address(name)));
}}
"""


def style(sheets: Sequence[str]) -> str:
    return "".join(_read(SCRIPTS / sheet) for sheet in sheets)


def _in_a_script(value: Any) -> str:
    return json.dumps(value).replace("<", "\\u003c")  # so that no text can end the script element


def write_html(figure: Any, path: str | Path, models: str = "") -> None:
    with replacing(path) as partial:
        partial.write_text(alone(figure, models), encoding="utf-8")


def notebook_html(figure: Any, models: str = "") -> str:
    """A frame keeps the figure's styles and keys apart from the notebook's. It sets its own height."""
    page = html.escape(alone(figure, models))
    return f'<iframe title="nlpviz figure" srcdoc="{page}" style="width:100%;height:540px;border:0"></iframe>'


def alone(figure: Any, models: str = "") -> str:
    """A document that holds only this figure."""
    return document("nlpviz", [Slide("", "", {"main": to_json(figure)}, models=models)])


def for_the_browser(slide: Slide) -> dict[str, Any]:
    from latex2mathml.converter import convert

    equations = [convert(tex, display="block") for tex in slide.equations]
    answers = {
        key: {"clicks": list(each), "packed": packed(json.dumps(each).encode())}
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
    return packed(plotly_script())


def packed(data: bytes) -> str:
    return base64.b64encode(gzip.compress(data, 6, mtime=0)).decode()
