"""The site's files, as they are made. Scripts, styles and each different figure are stored once."""

import hashlib
from typing import Any

from nlpviz.core.places import ASSETS
from nlpviz.draw import export
from nlpviz.ui.shell import SHEETS
from nlpviz.ui.streamlit_internals import text_fonts

FONT_NOTICE = """/* Source Sans is copyright Adobe, with the reserved font name "Source", and is licensed under the
   SIL Open Font License 1.1: https://openfontlicense.org */
"""
THEME = """document.documentElement.dataset.theme =
  matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
"""


class Store:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {"plotly.js": export.plotly_script()}
        self.put("scripts.js", export.loader([path.stem for path in export.SCRIPTS.glob("*.js")]) + THEME)
        fonts = FONT_NOTICE
        for style, path in text_fonts().items():
            self.files[f"source-sans-{style}.woff2"] = path.read_bytes()
            fonts += f"""@font-face {{ font-family: "Source Sans"; font-style: {style}; font-weight: 200 900;
  src: url(source-sans-{style}.woff2); }}\n"""
        self.put("site.css", fonts + export.style([*SHEETS, "figure.css", "site.css"]))
        self.put("slides.css", fonts + export.style(export.SHEETS))
        self.copy("icon.svg")
        self.copy("logo.svg")

    def put(self, name: str, text: str) -> None:
        self.files[name] = text.encode()

    def copy(self, asset: str) -> None:
        self.files[asset] = (ASSETS / asset).read_bytes()

    def put_packed(self, packed: str, name: str = "") -> str:
        """Store what `export.packed` gave, for `read` in `js/saved.js`. Returns the file's name."""
        name = name or f"figures/{hashlib.sha256(packed.encode()).hexdigest()[:16]}.js"
        self.put(name, f'(window.stored ??= {{}})["{name}"] = "{packed}";\n')
        return name

    def slide(self, slide: export.Slide) -> dict[str, Any]:
        """A slide for the browser, with a file's name in place of each figure, and of each figure's workings."""
        sent = export.for_the_browser(slide)
        figures = {key: self.put_packed(export.packed(each.encode())) for key, each in slide.figures.items()}
        for answers in sent["answers"].values():
            answers["packed"] = self.put_packed(answers["packed"])
        return sent | {"figures": figures}
