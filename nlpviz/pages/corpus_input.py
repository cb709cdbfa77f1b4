"""The choice of a corpus, and of words in it, which the three pages on words share."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import regex
import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.core import limits
from nlpviz.io.files import Upload
from nlpviz.words import corpora
from nlpviz.words.corpus import Corpus
from nlpviz.words.questions import SAMPLE_PAIRS
from nlpviz.words.vectors import Vectors

TRAINED = "word vectors"  # what the word2vec page keeps for the word_vectors page
FORMATS = (
    "Plain text files, or a table with a column of texts (CSV, Excel, JSON, Parquet). They may be compressed."
)
# Each corpus by its name in the list and the address. A link to "News" needs no download: it opens the first.
CORPORA = {"Real news" if name == corpora.NEWS else name: name for name in corpora.ABOUT}
# Words to watch in each corpus, by group.
WIKIPEDIA = (
    "france germany italy spain, king queen prince emperor, two three four five, "
    "january april july october, physics chemistry biology mathematics, red blue green yellow"
)
WATCHED = {
    "Synthetic news": "fire blaze smoke flames, cricket wicket innings bowler, tea coffee milk wine, "
    "paris rome tokyo cairo, piano violin guitar flute, judge jury trial",
    "News": "fire firefighters winds weather, cricket test wicket match, union workers qantas, "
    "economy rates growth, court charged trial",
    "Toy sentences": "king prince boy father, queen princess girl mother, dog cat horse rabbit, "
    "bread cheese rice soup, tea milk water wine, paris rome cairo tokyo",
    "Novels": "alice hatter gryphon queen, holmes watson lestrade, darcy elizabeth bingley jane, "
    "morning evening night, eyes face hand, mother father sister",
    "Wikipedia 3M": WIKIPEDIA,
    "Wikipedia 16M": WIKIPEDIA,
}


class Chosen(NamedTuple):
    name: str  # of a corpus, or "" for the files
    files: list[Upload]

    @property
    def small(self) -> bool:
        """Whether it is so quick to use that no button need be pressed."""
        return self.name in (corpora.SYNTHETIC, corpora.TOY, corpora.NEWS)

    @property
    def tiny(self) -> bool:
        """Whether it is a few pages of the user's, which can spare no rare or common word."""
        return bool(self.files) and sum(len(file.data) for file in self.files) < 20_000

    @property
    def about(self) -> str:
        return corpora.ABOUT.get(self.name, "Your text, in lower case; windows stop at the end of each line.")

    @property
    def measure(self) -> str:
        """What judges its vectors best. A grammar's common words are not used as Wikipedia uses them."""
        return SAMPLE_PAIRS if self.name == corpora.SYNTHETIC else "Bundled vectors"

    def read(self) -> Corpus | None:
        """None while it is downloaded or read."""
        if self.files:
            return ui.read(nlpviz.read_corpus, self.files, key="corpus-files")
        if (paths := corpora.downloads(self.name)) and not ui.need_data(paths):
            return None
        if self.small:
            return ui.call(nlpviz.named_corpus, self.name)
        return ui.background("Reading", nlpviz.named_corpus, self.name)

    def first_word(self, vectors: Vectors) -> str:
        """A word worth looking at first."""
        known = (word for word in WATCHED.get(self.name, "").replace(",", " ").split() if word in vectors)
        return next(known, vectors.words[min(100, len(vectors) // 4)])


def choose_corpus(bar: Any) -> Chosen:
    labels = {key: key for key in CORPORA}
    with bar:
        key, files = name_or_files("Corpus", labels, "corpus", "corpus-files", FORMATS, shared="corpus")
    return Chosen(CORPORA.get(key, ""), files)


def name_or_files(
    label: str, names: Mapping[str, str], key: str, files_key: str, formats: str, shared: str = ""
) -> tuple[str, list[Upload]]:
    """A list and an upload button. The list names the files that are in use, and its other options put them aside."""
    place, files = st.container(width=170), ui.uploads("Upload", key=files_key, help=formats, shared=shared)
    with place:
        if not files:
            return ui.select(label, names, key=key), []
        own = ui.setting(files_key, "")
        name = ui.select(label, {own: own, **names}, key=f"{key}-in-use")
    if name != own:
        ui.remember(**{key: name, files_key: None, f"{key}-in-use": None})
        st.rerun()
    return "", files


def split(text: str, vectors: Vectors) -> list[str]:
    """The words of a list or a sentence. A phrase or a mark stays as it is typed, if the vectors have it."""
    words: list[str] = []
    for piece in map(str.strip, regex.split("[,;，、\n]", limits.check_text(text))):
        for part in [piece] if piece in vectors else piece.split():
            words += [part] if part in vectors else regex.findall(r"\w+", part)
    return list(filter(None, words))


def known_words(vectors: Vectors, text: str) -> list[str]:
    """The typed words that the vectors have. The first unknown one gets its near spellings."""
    words = split(text, vectors)
    unknown = [word for word in dict.fromkeys(words) if word not in vectors]
    with ui.explained_errors():
        for word in unknown:
            vectors.row(word)
    if unknown[1:]:
        ui.note(f"Also unknown, so left out: {', '.join(unknown[1:])}.")
    return [word for word in words if word in vectors]
