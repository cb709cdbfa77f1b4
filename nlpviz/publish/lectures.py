"""The chapters' lectures, which fill the screen as an exported lesson does."""

from collections.abc import Iterator, Mapping, Sequence

from nlpviz.course import library
from nlpviz.course.lessons import Lesson, TextSlide
from nlpviz.draw.export import Slide
from nlpviz.publish import layout
from nlpviz.publish.addresses import Addresses
from nlpviz.publish.views import what_is_lacking
from nlpviz.ui import exporting
from nlpviz.ui.rehearsal import rehearse


def lectures_of(chapters: Sequence[str]) -> dict[str, Lesson]:
    """By their names in the app, such as "ready-1-words"."""
    return {
        name: offer.lesson
        for name, offer in library.offered().items()
        if name.startswith("ready-") and name.rpartition("-")[2].capitalize() in chapters
    }


def file_of(name: str) -> str:
    return f"lecture-{name.removeprefix('ready-')}.html"


def list_page(site: Addresses, lectures: Mapping[str, Lesson]) -> str:
    items = "".join(
        f"<li>{layout.anchor(file_of(name), lesson.title)}, {len(lesson.views)} slides</li>"
        for name, lesson in lectures.items()
    )
    header = layout.header(
        "Lectures", "One for each chapter. The arrow keys step a figure, and then turn the page."
    )
    return layout.document(site, "Lectures", f'{header}<ul class="nlpviz-list">{items}</ul>')


def slides(site: Addresses, name: str, lesson: Lesson) -> Iterator[Slide]:
    for number, item in enumerate(lesson.views, 1):
        if isinstance(item, TextSlide):
            yield Slide(item.title, "", {}, text=exporting.text_slide_html(item))
            continue
        lack = what_is_lacking(rehearse(item.page, {**item.settings, "lesson": name, "slide": str(number)}))
        slide = exporting.on_screen()
        yield slide._replace(
            notes=[*filter(None, [lack]), *slide.notes], live=site.live(item.page, item.settings)
        )
