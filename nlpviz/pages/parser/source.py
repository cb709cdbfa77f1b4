"""What the parser page works on: typed text or a treebank, one sentence of it, and a parser."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from nlpviz import ui
from nlpviz.core import limits, places
from nlpviz.core.errors import InputError
from nlpviz.io.files import Source, Upload, name_of
from nlpviz.pages.parser.guide import EXAMPLES
from nlpviz.syntax.treebank import read_treebank
from nlpviz.syntax.trees import Tree
from nlpviz.text.tokenisers import spacy_sentences

TOY = places.ASSETS / "examples" / "syntax" / "examples.conllu"
SOURCES = {
    "text": "Typed text",
    "toy": "Toy treebank",
    "english": "English EWT",
    "french": "French GSD",
    "hebrew": "Hebrew IAHLT",
    "latin": "Latin CIRCSE",
    "chinese": "Chinese GSD",
}
PUBLIC = {
    "english": "ud-english-ewt/en_ewt-ud-dev.conllu.gz",
    "french": "ud-other/fr_gsd-ud-test.conllu.gz",
    "hebrew": "ud-other/he_iahltwiki-ud-test.conllu.gz",
    "latin": "ud-other/la_circse-ud-test.conllu.gz",
    "chinese": "ud-other/zh_gsdsimp-ud-test.conllu.gz",
}
PARSERS = {
    "parser": "BiLSTM",
    "parser-feedforward": "Feed-forward",
    "parser-linear": "Linear",
    "own": "Your own",
}
COMMON = {"the", "of", "and", "to", "is", "that", "it", "was", "for", "with", "you", "this", "have", "not"}
OWN = "own parser"  # its name among what the visitor holds


@dataclass(frozen=True)
class Sentence:
    words: list[str]
    gold: Tree | None
    code: str  # Python that sets `words`, and `gold` if there is one
    where: str = ""

    @property
    def name(self) -> str:
        """What the address keeps beside moves, so that they are not made on another sentence."""
        return " ".join(self.words)[:80]


@dataclass(frozen=True)
class Input:
    text: str = ""
    treebank: Source | None = None

    @property
    def trees(self) -> list[Tree]:
        return ui.cached(read_treebank, self.treebank) if self.treebank else []

    @property
    def path_code(self) -> str:
        """Python for the treebank's path."""
        if self.treebank == TOY:
            return 'places.ASSETS / "examples/syntax/examples.conllu"'
        name = name_of(self.treebank or "")
        public = [
            path for path in PUBLIC.values() if path.endswith(name) and not isinstance(self.treebank, Upload)
        ]
        return f"catalogue.fetch({public[0]!r})" if public else repr(name)

    def program(self, *lines: str) -> None:
        """Show these lines as the view's Python, under the imports that they need."""
        code = "\n".join(lines)
        modules = [name for name in ("catalogue", "places") if f"({name}." in code]
        ui.python(
            "import nlpviz\n" + "".join(f"from nlpviz import {name}\n" for name in modules) + f"\n{code}"
        )

    def sentence(self) -> Sentence:
        """The chosen sentence, with the settings that choose it."""
        if self.treebank is None:
            sentences = spacy_sentences(limits.check_text(self.text))
            with ui.settings():
                number = ui.slider("Sentence", 1, len(sentences), 1, key="sentence")
            words = sentences[number - 1]
            where = f"Sentence {number} of {len(sentences)}. " if len(sentences) > 1 else ""
            known = [i for i, tree in enumerate(_toy()) if tree.words == words]
            if known:
                return replace(Input(treebank=TOY)._tree(_toy(), known[0]), where=where)
            return Sentence(words, None, f"words = {words!r}", where)
        with ui.settings():
            crossing = ui.toggle("Only crossing arcs", key="crossing")
        found = ui.cached(_matching, self.treebank, ui.setting("find", "").strip().lower(), crossing)
        if not found:
            raise InputError("No sentence of the treebank matches: change the search, or allow all arcs.")
        return self._tree(
            self.trees, found[min(max(ui.setting("sentence", 1), 1), len(found)) - 1], len(found)
        )

    def _tree(self, trees: list[Tree], i: int, matches: int = 0) -> Sentence:
        code = f"gold = nlpviz.read_treebank({self.path_code})[{i}]\nwords = gold.words"
        among = f", one of {matches:,} that match" if matches < len(trees) else ""
        return Sentence(trees[i].words, trees[i], code, f"Tree {i + 1:,} of {len(trees):,}{among}. ")

    def spaced(self, trees: list[Tree]) -> list[Tree]:
        """The parses of the typed text, knowing which words no space followed."""
        found, end = [], 0
        for tree in trees:
            joined = set()
            for i, word in enumerate(tree.words, 1):
                end = self.text.index(word, end) + len(word)
                if self.text[end : end + 1].strip():
                    joined.add(i)
            found.append(replace(tree, joined=frozenset(joined)))
        return found


def input_row() -> tuple[str, Upload | None, str]:
    """The source's name, any upload, and any typed text."""
    uploaded = bool(ui.setting("treebank", ""))
    with ui.row(vertical_alignment="top"):
        hidden: dict[str, Any] = {"label_visibility": "collapsed"}
        source = "" if uploaded else ui.select("Source", SOURCES, key="source", width=150, **hidden)
        text = ""
        if source == "text":
            with ui.explained_errors():  # the rest of the row must be drawn even if the box is empty
                text = ui.text_source(EXAMPLES)
        else:
            ui.number("Sentence", 1, 10**7, 1, key="sentence", width=160, icon=":material/tag:", **hidden)
            ui.text("Find", key="find", placeholder="Only sentences with these words, or this ID", **hidden)
        file = ui.upload("Treebank", key="treebank", help="A CoNLL-U or CoNLL-X file, plain or gzipped.")
    return source, file, text


def resolve(source: str, file: Upload | None, text: str) -> Input | None:
    """None while there is nothing to work on: the page then says what is missing."""
    if file or source == "toy":
        return Input(treebank=file or TOY)
    if source in PUBLIC:
        paths = ui.need_data([PUBLIC[source]])
        return Input(treebank=paths[0]) if paths else None
    return Input(text) if text else None


def choose_parser(given: Input) -> tuple[Any, str]:
    """The chosen parser, and Python that loads it."""
    with ui.settings():
        name = ui.select("Parser", PARSERS, key="model")
    if name != "own":
        if not ui.cached(_is_english, given.treebank):
            ui.note("This parser knows only English. For the language of these trees, make one under Train.")
        return ui.model(name), f"parser = nlpviz.load({name!r})"
    if OWN not in ui.held():
        raise InputError("There is no parser of your own yet: train one, or open a saved one, under Train.")
    return ui.held()[OWN], 'parser = nlpviz.load("bilstm-parser.safetensors")'


def reference(sentence: Sentence) -> tuple[Tree, str, str]:
    """The gold tree, or else the default parser's; a note that says which; and Python that sets `tree`."""
    if sentence.gold:
        return sentence.gold, sentence.where, f"{sentence.code}\ntree = gold"
    [tree] = ui.cached(ui.model("parser").parse, [sentence.words])
    note = f"{sentence.where}This text has no gold tree, so the parser's own stands in. "
    return tree, note, f'{sentence.code}\n[tree] = nlpviz.load("parser").parse([words])'


@cache
def _toy() -> list[Tree]:
    return read_treebank(TOY)


def _is_english(treebank: Source | None) -> bool:
    """Whether English's commonest words are at least a twentieth of the text."""
    words = [word.lower() for tree in Input(treebank=treebank).trees[:200] for word in tree.words]
    return len(words) < 100 or 20 * sum(word in COMMON for word in words) >= len(words)


def _matching(treebank: Source, find: str, crossing: bool) -> list[int]:
    return [
        i
        for i, tree in enumerate(ui.cached(read_treebank, treebank))
        if not find
        or find == tree.name.lower()
        or find in tree.text.lower()
        or find in " ".join(tree.words).lower()
        if not (crossing and tree.is_projective)
    ]
