"""What the parser page works on: typed text or a treebank, one sentence of it, and a parser."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import nlpviz
from nlpviz import InputError, ui
from nlpviz.io.files import Upload, name_of
from nlpviz.pages.parser.guide import EXAMPLES
from nlpviz.syntax.english import looks_english
from nlpviz.syntax.trees import Sentence, Tree, check_length
from nlpviz.ui.messages import Pending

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
FORMATS = (
    "A CoNLL-U or CoNLL-X file, which may be compressed. With _ for every head, it gives sentences to parse."
)
TYPED_TREE = (
    "For each word, the number of its head, and if you like a label. Words count from 1, and ROOT is 0."
)
EARLIER = "This saved parser does not hold how its treebank cuts words, so English rules do. Train it again."
OWN = ui.Own("bilstm-parser", part="", chosen_by="model")


class Input(NamedTuple):
    """Typed text, a treebank with the name of its file, or both. The tabs for one sentence prefer the text."""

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
        file = ui.upload("Treebank", key="treebank", help=FORMATS)
    with middle:
        if source == "text":
            text = ui.text_source(EXAMPLES)
            ui.tie("sentence", to=text)
            return source, file, text
        typed = ui.setting("own-text", "").strip()
        ui.tie("own-text", to=(source, file))
        ui.tie("sentence", to=(source, file, typed, ui.setting("find", ""), ui.setting("crossing", False)))
        if not typed:
            ui.number("Sentence", 1, 10**7, 1, key="sentence", width=150, icon=":material/tag:", **hidden)
            ui.text("Find", key="find", placeholder="Find words or an ID", width=170, **hidden)
        text = ui.text("Your text", key="own-text", placeholder="Or type a sentence of your own", **hidden)
    return source, file, text if text.strip() else ""


def read(source: str, file: Upload | None = None, text: str = "") -> Input | None:
    """None while there is nothing to work on: the page then says what is missing."""
    if file:
        return Input(text, ui.read(nlpviz.read_treebank, file, key="treebank"), file.name)
    path = ui.call(nlpviz.example, TOY) if source == "toy" else None
    if source in PUBLIC and (paths := ui.need_data([PUBLIC[source]])):
        path = paths[0]
    if path:
        return Input(text, ui.call(nlpviz.read_treebank, path), name_of(path))
    return Input(text, [], "") if source == "text" else None


def choose_sentence(given: Input) -> Chosen:
    chosen = _from_text(given.text) if given.text else _from_treebank(given.trees)
    ui.tie("force", "force_on", "moves", "moves_on", to=chosen.sentence.words)
    return chosen


def moves_setting(key: str, sentence: Sentence) -> str:
    """The moves that the address holds. Older links name their sentence too, which may be another one."""
    name = " ".join(sentence.words)[:80]
    return ui.setting(key, "") if ui.setting(f"{key}_on", name) == name else ""


def typed_sentences(text: str) -> list[Sentence]:
    """The user's own parser cuts words as its treebank does."""
    own = ui.own_model(OWN) if ui.setting("model", "") == "own" else None
    return ui.call(own.split, text) if own else ui.call(nlpviz.split_sentences, text)


def _from_text(text: str) -> Chosen:
    """A typed sentence has a gold tree if the user types one, or if it is in the toy treebank."""
    sentences = typed_sentences(text)
    with ui.settings():
        place = ui.slider("Sentence", 1, len(sentences), 1, key="sentence") - 1
        sentence = sentences[place]
        check_length(len(sentence))
        ui.tie("words", to=sentence.words)
        hint = "A space stands between each two words. Change them where the text was cut wrongly."
        words = ui.text("Words", " ".join(sentence.words), key="words", help=hint)
    if words.strip() and words.split() != sentence.words:
        sentence = ui.call(sentence.recut, words)
    toy = ui.call(nlpviz.read_treebank, ui.call(nlpviz.example, TOY))
    gold = next((tree for tree in toy if tree.words == sentence.words), None)
    ui.tie("gold", to=sentence.words)
    with ui.settings():
        arcs = ui.text("Gold tree", key="gold", placeholder="2:nsubj 0:root 2:obj", help=TYPED_TREE)
    if arcs.strip():
        gold = ui.call(sentence.with_arcs, arcs)
    where = f"Sentence {place + 1} of {len(sentences)}. " if len(sentences) > 1 else ""
    return Chosen(sentence, gold, place, where)


def _from_treebank(trees: list[Tree]) -> Chosen:
    with ui.settings():
        crossing = ui.toggle("Only crossing arcs", key="crossing")
    found: Sequence[int] | None = range(len(trees))
    if (find := ui.setting("find", "").strip()) or crossing:
        found = ui.background("Searching", nlpviz.find_trees, trees, find, crossing=crossing)
    if found is None:
        raise Pending
    if not found:
        raise InputError("No sentence of the treebank matches: change the search, or allow all arcs.")
    place = found[min(max(ui.setting("sentence", 1), 1), len(found)) - 1]
    matches = "the only match" if len(found) == 1 else f"one of {len(found):,} that match"
    among, tree = f", {matches}" if len(found) < len(trees) else "", trees[place]
    unit = "Tree" if tree.heads else "Sentence"
    return Chosen(
        tree, tree if tree.heads else None, place, f"{unit} {place + 1:,} of {len(trees):,}{among}. "
    )


def choose_parser(given: Input) -> Any:
    with ui.settings():
        if (name := ui.model_choice("Parser", PARSERS, many=True)) == "own":
            ui.model_files(OWN)
    if name == "own":
        if not OWN.exists:
            raise InputError(
                "There is no parser of your own yet: make one under “Train a parser”, or open a saved one."
            )
        parser = ui.own_model(OWN)
        if given.text and "splitter" not in parser.settings:
            ui.note(EARLIER)
        return parser
    sample = given.text or " ".join(word for tree in given.trees[:100] for word in tree.words[:50])
    if not looks_english(sample):
        ui.note("This parser knows only English. For another language, make one under “Train a parser”.")
    parser = ui.model(name)
    ui.card("parser")  # it tags the words for the other two
    return parser


def target_tree(given: Input, chosen: Chosen) -> tuple[Tree, str]:
    """The gold tree, or else the chosen parser's; and a note that says which."""
    if chosen.gold:
        return chosen.gold, chosen.where
    tree = ui.call(choose_parser(given).decide, chosen.sentence).tree
    return tree, f"{chosen.where}This text has no gold tree, so the parser's own stands in. "
