"""The whole site. Views are made until none is left that a page links to, so no link can be broken."""

import json
from collections.abc import Sequence
from urllib.parse import parse_qsl

from nlpviz.core.progress import Progress, Report, part
from nlpviz.course import library, search
from nlpviz.course.exercises import exercise, exercise_kinds
from nlpviz.course.guides import CHAPTERS, guide
from nlpviz.draw.export import packed
from nlpviz.pages.contents import glossary_html, home_html
from nlpviz.publish import exercises, layout, lectures
from nlpviz.publish.addresses import SEEDS, Addresses
from nlpviz.publish.folder import INDEX, INSIDE
from nlpviz.publish.store import Store
from nlpviz.publish.views import view_page
from nlpviz.ui import calls, footer
from nlpviz.ui.scheduler import SCHEDULER

LINE = "Every figure comes from a real model. Step through it, and point at any number."


def build(chapters: Sequence[str], app: str, report: Report) -> dict[str, bytes]:
    """The site's files, by their paths in its folder."""
    site, store = Addresses([page for chapter in chapters for page in CHAPTERS[chapter]], app), Store()
    try:
        home = _home(site, store)
        _glossary_and_search(site, store)
        _exercises(site, store, part(report, 0, 0.05))
        _views(site, store, part(report, 0.05, 0.9))
        _lectures(site, store, chapters, part(report, 0.9, 1))
    finally:
        SCHEDULER.close()
    return {f"{INSIDE}/{name}": data for name, data in store.files.items()} | {INDEX: home.encode()}


def _home(site: Addresses, store: Store) -> str:
    for page in site.pages:
        store.copy(f"gallery/{page}-light.webp")
        store.copy(f"gallery/{page}-dark.webp")
    to_app = f" {layout.anchor(site.app, 'Open the app')}" if site.app else ""
    side = f'<p class="nlpviz-note">This is a saved copy of the course. Your own text needs the nlpviz app.{to_app}</p>'
    main = site.relink(home_html(site.pages, LINE, pictures="gallery"))
    return layout.document(site, "Home", main, page="home", side=side)


def _glossary_and_search(site: Addresses, store: Store) -> None:
    store.put(site.of("glossary"), layout.document(site, "Glossary", site.relink(glossary_html())))
    entries = [
        entry | {"file": site.of(entry["page"], dict(parse_qsl(entry["query"], keep_blank_values=True)))}
        for entry in search.entries()
        if entry["page"] in site.pages
    ]
    store.put_packed(packed(json.dumps(entries).encode()), "search.js")


def _exercises(site: Addresses, store: Store, report: Report) -> None:
    store.put(site.of("exercises"), exercises.list_page(site))
    for done, kind in enumerate(kinds := exercise_kinds(site.pages)):
        report(Progress(done / len(kinds), "Exercises"))
        for seed in range(1, SEEDS + 1):
            file = site.of("exercises", {"kind": kind, "seed": seed})
            store.put(file, exercises.problem_page(site, exercise(kind, seed)))


def _views(site: Addresses, store: Store, report: Report) -> None:
    """Page by page, so that each finds its results in the cache."""
    for page in site.pages:  # ask for most views now, so that the progress is of a known total
        site.relink(footer.onward(guide(page), page), page)
        for step in range(len(library.tour(page))):
            site.of(page, {"tour": step + 1})
    while left := [file for file in site.views if file not in store.files]:
        file = min(left, key=lambda file: site.pages.index(site.views[file][0]))
        page, link = site.views[file]
        report(Progress(1 - len(left) / len(site.views), guide(page).title))
        store.put(file, view_page(site, store, page, link))
        calls.end_view()


def _lectures(site: Addresses, store: Store, chapters: Sequence[str], report: Report) -> None:
    chosen = lectures.lectures_of(chapters)
    store.put(site.of("lectures"), lectures.list_page(site, chosen))
    for done, (name, lesson) in enumerate(chosen.items()):
        report(Progress(done / len(chosen), f"Lecture: {lesson.title}"))
        slides = [*map(store.slide, lectures.slides(site, name, lesson))]
        content = {"slides": slides, "staged": True, "home": site.of("lectures")}
        store.put(lectures.file_of(name), layout.lecture(lesson.title, content))
        calls.end_view()
