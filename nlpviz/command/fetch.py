"""`nlpviz fetch`: everything that a lecture needs, done while there is a network and time."""

from collections.abc import Callable, Sequence
from typing import Any

import nlpviz
from nlpviz.core.errors import InputError
from nlpviz.core.hosting import hosting
from nlpviz.core.progress import Report
from nlpviz.course.guides import CHAPTERS, chapters_named
from nlpviz.io import catalogue, hub

# The public data that each chapter's pages offer. hub.OFFERED says the same of models.
DATA = {
    "Words": ("enwiki-2015/AA", "books", "lee-news", "word-eval"),
    "Networks": ("uner-english-ewt",),
    "Syntax": ("ud-english-ewt", "ud-other"),
    "Sequences": ("wikitext-2", "tinyshakespeare", "lee-news", "sst"),
    "Translation": ("tatoeba",),
}


def fetch_chapters(names: Sequence[str], *, only_list: bool, report: Report) -> None:
    """Fetch what the chapters (or, with none named, all) need, and print a line for each thing."""
    chapters = set(chapters_named(names))
    failures = []
    for name in dict.fromkeys(
        name for chapter in CHAPTERS if chapter in chapters for name in DATA.get(chapter, ())
    ):
        paths = catalogue.paths(name)
        if not only_list:
            failures += _attempt(catalogue.fetch_all, paths, report)
        size = sum(catalogue.pinned()[path].kilobytes for path in paths) / 1000
        _line(name, size, present=not catalogue.missing_megabytes(paths))
    for name, megabytes in _models(chapters).items():
        if not only_list:
            failures += _attempt(hub.download, name, report)
        _line(name, megabytes, present=hub.find(name) is not None)
    if not only_list:
        print("Compiling. The first time, this takes a few minutes.", flush=True)
        _compile(chapters)
    if failures:
        raise InputError("\n".join(failures))


def _models(chapters: set[str]) -> dict[str, float | None]:
    """The chapters' hub models with their megabytes. Where NLPVIZ_MODELS is set, only the ones that it names."""
    offered = {name: size for name, (users, size) in hub.OFFERED.items() if chapters & set(users)}
    if (named := hosting().models) is None:
        return dict(offered)
    return {name: offered.get(name) for name in named if name in offered or name not in hub.OFFERED}


def _attempt(fetch: Callable[[Any, Report], object], what: object, report: Report) -> list[str]:
    """One failure should not stop the other downloads."""
    try:
        fetch(what, report)
    except InputError as error:
        return [str(error)]
    return []


def _line(name: str, megabytes: float | None, *, present: bool) -> None:
    size = "?" if megabytes is None else f"{megabytes:,.1f}"
    print(f"{'present' if present else 'missing'}  {size:>7} MB  {name}", flush=True)


def _compile(chapters: set[str]) -> None:
    """Run each numba kernel once, so that its machine code is in the cache."""
    if "Words" in chapters:
        nlpviz.load("vectors").project(range(50), "UMAP")
        for method in ("skipgram", "cbow", "glove"):
            nlpviz.train_vectors(nlpviz.named_corpus("Toy sentences"), method, epochs=1)
    if "Speech" in chapters:
        import numpy as np

        from nlpviz.speech import pitch, sounds

        pitch.pitch(sounds.tones([200]), np.array([1.0]))
