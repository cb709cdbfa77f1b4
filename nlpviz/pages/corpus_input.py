"""The choice of a corpus, which the pages on counting and on word2vec share."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from nlpviz import ui
from nlpviz.core.progress import Report, ignore
from nlpviz.draw import Figure
from nlpviz.io.files import Upload
from nlpviz.words import corpora
from nlpviz.words.corpus import BREAK, Corpus, encode, read_corpus
from nlpviz.words.examples import WATCHED
from nlpviz.words.figures.maps import word_map
from nlpviz.words.projection import project
from nlpviz.words.vectors import Vectors


@dataclass(frozen=True)
class Chosen:
    name: str
    files: tuple[Upload, ...] = ()

    @property
    def small(self) -> bool:
        """Whether it is so quick to use that no button need be pressed."""
        return self.name in (corpora.NEWS, corpora.TOY)

    @property
    def about(self) -> str:
        return corpora.ABOUT.get(self.name, "Your text, in lower case; windows stop at the end of each line.")

    @property
    def python(self) -> str:
        """Lines of a program that end with `corpus`."""
        if self.files:
            names = [file.name for file in self.files]
            return f"from nlpviz.words.corpus import read_corpus\n\ncorpus = read_corpus({names!r})"
        return f"from nlpviz.words import corpora\n\ncorpus = corpora.named({self.name!r})"

    def read(self, report: Report = ignore) -> Corpus:
        return read_corpus(self.files, report) if self.files else corpora.named(self.name, report)

    def ready(self) -> bool:
        """If the corpus needs a download, offers it."""
        return not (paths := corpora.downloads(self.name)) or ui.need_data(paths) is not None


def choose_corpus(bar: Any) -> Chosen:
    with bar:
        name = ui.select("Corpus", list(corpora.ABOUT), key="corpus", width=160)
        files = ui.uploads(
            "Upload", key="corpus-files", help="Plain text files, which may be gzipped.", shared="corpus"
        )
    return Chosen("Upload", tuple(files)) if files else Chosen(name)


def grouped(typed: str, most: int) -> dict[str, int]:
    """Each typed word with the number of its group. Commas set the groups apart."""
    lines = encode([" ".join(typed.split()).replace(",", "\n")])
    numbers = np.cumsum(lines.ids == BREAK).tolist()
    return dict([(lines.words[w], g) for w, g in zip(lines.ids, numbers, strict=True) if w != BREAK][:most])


def grouped_map(vectors: Vectors, groups: dict[str, int], size: tuple[int, int]) -> Figure:
    """PCA of the known words, each group named after its first. A click reports a row of the vectors."""
    words = [word for word in groups if word in vectors]
    names = {groups[word]: f"{word}, …" for word in reversed(words)}
    rows = [vectors.row(word) for word in words]
    colours = [names[groups[word]] for word in words] if 1 < len(names) < len(words) else None
    return word_map(project(words, vectors.matrix[rows]), groups=colours, ids=rows, size=size)


def first_word(corpus: Chosen, vectors: Vectors) -> str:
    """A word worth looking at first."""
    words = [word for word in WATCHED.get(corpus.name, "").replace(",", " ").split() if word in vectors]
    return words[0] if words else vectors.words[min(100, len(vectors) // 4)]
