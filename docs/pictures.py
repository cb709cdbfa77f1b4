"""Makes the gallery's pictures and the README's screenshot: `python -m docs.pictures [PAGE ...]`."""

import io
import sys

from PIL import Image

from nlpviz.core.places import ASSETS
from nlpviz.course.guides import PAGES
from tests.browser.driver import ROOT, Tab, chromium, serve


def main(pages: list[str]) -> None:
    with serve() as server, chromium() as browser:
        for theme in ("light", "dark"):
            tab = Tab(browser, server.url, dark=theme == "dark")
            for page in pages:
                figures = tab.open(page).page.locator(".nlpviz-figure").all()
                figure = max(figures[:2], key=lambda figure: figure.bounding_box()["height"])
                if page == "attention" and theme == "light":
                    tab.page.screenshot(path=ROOT / "docs/screenshot.png")
                tab.page.add_style_tag(content=".nlpviz-steps { display: none }")
                picture = Image.open(io.BytesIO(figure.screenshot()))
                picture.thumbnail((560, 280), Image.Resampling.LANCZOS)
                picture.save(ASSETS / f"gallery/{page}-{theme}.webp", quality=80)
            tab.context.close()


if __name__ == "__main__":
    main(sys.argv[1:] or list(PAGES))
