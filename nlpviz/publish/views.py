"""One view of the app as a page of the site: what the page showed when it ran, in the same order."""

from collections.abc import Iterator, Mapping
from html import escape
from itertools import groupby

from nlpviz.course.guides import guide
from nlpviz.course.prose import inline_html, maths_html, to_html
from nlpviz.draw.figures import Table
from nlpviz.io import models
from nlpviz.publish import layout
from nlpviz.publish.addresses import Addresses
from nlpviz.publish.store import Store
from nlpviz.ui import exporting, footer
from nlpviz.ui.figures import first_rows, models_line, plain_table
from nlpviz.ui.rehearsal import rehearse
from nlpviz.ui.session import Run

SAVED = "This is a saved view. Typing, settings and clicks that ask the model work only in the app."


def view_page(site: Addresses, store: Store, page: str, link: Mapping[str, str]) -> str:
    run, words = rehearse(page, link), guide(page)
    view = store.slide(exporting.on_screen()._replace(caption="", tables=(), notes=(), equations=()))
    live = site.live(page, link)
    to_app = f" {layout.anchor(live, 'Open this view in the app')}" if live else ""
    lack = what_is_lacking(run)
    parts = [
        *_parts(run),
        f'<p class="nlpviz-ask">{escape(lack)}{to_app}</p>'
        if lack
        else f'<p class="nlpviz-note">{SAVED}{to_app}</p>',
        _section("how", to_html(words.tabs[run.tab].how), is_open=bool(lack)) if run.tab else "",
        _section("cards", "<hr>".join(map(_credit, run.cards))) if run.cards else "",
        footer.onward(words, page),
    ]
    main = site.relink("\n".join(parts), page, tab=run.tab, step=int(link.get("tour", 0)))
    title = (
        f"{words.tabs[run.tab].label} · {words.title}" if run.title == words.title and run.tab else run.title
    )
    return layout.document(site, title, main, page=page, side=_settings(run), content={"view": view})


def what_is_lacking(run: Run) -> str:
    """Why the site has no figure for this view, or only some; or "" if it has them all."""
    needs = " and ".join(dict.fromkeys(run.lacks))
    if run.shown:
        return needs and f"The rest of this view needs {needs}, so it is only in the app."
    return f"This view needs {needs or 'a file or a recording of your own'}, so it is only in the app."


def _parts(run: Run) -> Iterator[str]:
    alone = [key for key, cue in run.cues.items() if cue.get("alone")]
    named = f'<p class="nlpviz-models">{escape(models_line())}</p>' if run.models else ""
    in_column = [(kind, content) for kind, content in run.parts if kind != "setting"]
    for kind, parts in groupby(in_column, key=lambda part: part[0]):
        contents = [content for _, content in parts]
        if kind == "html":
            yield from contents
        elif kind == "heading":
            yield from (f"<h2>{escape(text)}</h2>" for text in contents)
        elif kind == "equation":
            yield from (
                f'<div class="nlpviz-prose">{maths_html(tex, displayed=True)}</div>' for tex in contents
            )
        elif kind == "text" and (typed := "".join(_typed(label, text) for label, text in contents if text)):
            yield f'<div class="nlpviz-typed">{typed}</div>'
        elif kind == "figure":
            for key, figure in contents:
                if not alone or key in (*alone, "working"):
                    yield (
                        _table(figure)
                        if isinstance(figure, Table)
                        else f'<div data-key="{escape(key)}"></div>'
                    )
                    yield named
                    named = ""


def _table(table: Table) -> str:
    return plain_table(first_rows(table))


def _typed(label: str, text: str) -> str:
    return f'<p dir="auto"><small>{inline_html(label)}</small>{escape(text)}</p>'


def _settings(run: Run) -> str:
    """What the controls were set to."""
    rows = (
        f"<dt>{inline_html(label)}</dt><dd>{escape(f'{value:,g}' if isinstance(value, float) else str(value))}</dd>"
        for label, value in (content for kind, content in run.parts if kind == "setting")
        if value != ""
    )
    return f'<dl aria-label="Settings">{"".join(rows)}</dl>'


def _section(name: str, markup: str, *, is_open: bool = False) -> str:
    return f"""<details class="nlpviz-section"{" open" if is_open else ""}><summary>{footer.SECTIONS[name]}</summary>
        <div class="nlpviz-prose">{markup}</div></details>"""


def _credit(name: str) -> str:
    card = models.card(name)
    scores = "; ".join(f"{measure}: {score:,.4g}" for measure, score in card["scores"].items())
    lines = [
        scores,
        *(f"Data: {data['title']} ({data['licence']}). {data['credit']}." for data in card["data"]),
    ]
    notes = "".join(f'<p class="nlpviz-note">{escape(line)}</p>' for line in lines)
    return to_html(f"**`{name}`** · {card['description']}\n\n{card['notes']}") + notes
