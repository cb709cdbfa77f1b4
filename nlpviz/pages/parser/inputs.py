"""What the parser page works on: typed text or a treebank, one sentence of it, and a parser."""

from typing import Any, NamedTuple

import nlpviz
from nlpviz import InputError, ui
from nlpviz.io.files import Upload, name_of
from nlpviz.pages.parser.guide import EXAMPLES
from nlpviz.syntax.trees import Sentence, Tree

TOY = "syntax/examples.conllu"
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
OWN = ui.Own("bilstm-parser", part="", chosen_by="model")


class Input(NamedTuple):
    """Typed text, or else a treebank and the name of its file."""

    text: str
    trees: list[Tree]
    name: str


class Chosen(NamedTuple):
    sentence: Sentence
    gold: Tree | None
    place: int  # in the text or the treebank, counted from 0
    where: str  # the same, for a note


def input_row() -> tuple[str, Upload | None, str]:
    """The source's name, any upload, and any typed text."""
    hidden: dict[str, Any] = {"label_visibility": "collapsed"}
    with ui.row(vertical_alignment="top"):
        uploaded = bool(ui.setting("treebank", ""))
        source = "" if uploaded else ui.select("Source", SOURCES, key="source", width=150, **hidden)
        middle = ui.row(vertical_alignment="top")  # filled last, since it depends on the file
        file = ui.upload("Treebank", key="treebank", help="A CoNLL-U or CoNLL-X file, plain or gzipped.")
    with middle:
        if source == "text":
            text = ui.text_source(EXAMPLES)
            ui.tie("sentence", to=text)
            return source, file, text
        ui.tie("sentence", to=(source, file, ui.setting("find", ""), ui.setting("crossing", False)))
        ui.number("Sentence", 1, 10**7, 1, key="sentence", width=160, icon=":material/tag:", **hidden)
        ui.text("Find", key="find", placeholder="Only sentences with these words, or this ID", **hidden)
    return source, file, ""


def read(source: str, file: Upload | None = None, text: str = "") -> Input | None:
    """None while there is nothing to work on: the page then says what is missing."""
    path = ui.call(nlpviz.example, TOY) if source == "toy" else file
    if source in PUBLIC and (paths := ui.need_data([PUBLIC[source]])):
        path = paths[0]
    if path:
        return Input("", ui.call(nlpviz.read_treebank, path), name_of(path))
    return Input(text, [], "") if text else None


def choose_sentence(given: Input) -> Chosen:
    chosen = _from_text(given.text) if given.text else _from_treebank(given.trees)
    ui.tie("force", "force_on", "moves", "moves_on", to=chosen.sentence.words)
    return chosen


def moves_setting(key: str, sentence: Sentence) -> str:
    """The moves that the address holds. Older links name their sentence too, which may be another one."""
    name = " ".join(sentence.words)[:80]
    return ui.setting(key, "") if ui.setting(f"{key}_on", name) == name else ""


def _from_text(text: str) -> Chosen:
    """A typed sentence has a gold tree if it is in the toy treebank."""
    sentences = ui.call(nlpviz.split_sentences, text)
    with ui.settings():
        place = ui.slider("Sentence", 1, len(sentences), 1, key="sentence") - 1
    toy = ui.call(nlpviz.read_treebank, ui.call(nlpviz.example, TOY))
    gold = next((tree for tree in toy if tree.words == sentences[place].words), None)
    where = f"Sentence {place + 1} of {len(sentences)}. " if len(sentences) > 1 else ""
    return Chosen(sentences[place], gold, place, where)


def _from_treebank(trees: list[Tree]) -> Chosen:
    with ui.settings():
        crossing = ui.toggle("Only crossing arcs", key="crossing")
    if not (found := ui.cached(_matching, trees, ui.setting("find", "").strip().lower(), crossing)):
        raise InputError("No sentence of the treebank matches: change the search, or allow all arcs.")
    place = found[min(max(ui.setting("sentence", 1), 1), len(found)) - 1]
    matches = "the only match" if len(found) == 1 else f"one of {len(found):,} that match"
    among = f", {matches}" if len(found) < len(trees) else ""
    return Chosen(trees[place], trees[place], place, f"Tree {place + 1:,} of {len(trees):,}{among}. ")


def _matching(trees: list[Tree], find: str, crossing: bool) -> list[int]:
    def has_words(tree: Tree) -> bool:
        return find == tree.name.lower() or find in tree.text.lower() or find in " ".join(tree.words).lower()

    found = (i for i, tree in enumerate(trees) if not find or has_words(tree))
    return [i for i in found if not (crossing and trees[i].is_projective)]


def choose_parser(given: Input) -> Any:
    with ui.settings():
        if (name := ui.model_choice("Parser", PARSERS, many=True)) == "own":
            ui.model_files(OWN)
    if name == "own":
        if not OWN.exists:
            raise InputError("There is no parser of your own yet: make one under Train, or open a saved one.")
        return ui.own_model(OWN)
    if not _is_english(given.trees):
        ui.note("This parser knows only English. For the language of these trees, make one under Train.")
    parser = ui.model(name)
    ui.card("parser")  # it tags the words for the other two
    return parser


def _is_english(trees: list[Tree]) -> bool:
    """Whether English's commonest words are at least a twentieth of the text."""
    words = [word.lower() for tree in trees[:200] for word in tree.words]
    return len(words) < 100 or 20 * sum(word in COMMON for word in words) >= len(words)


def target_tree(given: Input, chosen: Chosen) -> tuple[Tree, str]:
    """The gold tree, or else the chosen parser's; and a note that says which."""
    if chosen.gold:
        return chosen.gold, chosen.where
    tree = ui.call(choose_parser(given).decide, chosen.sentence).tree
    return tree, f"{chosen.where}This text has no gold tree, so the parser's own stands in. "
