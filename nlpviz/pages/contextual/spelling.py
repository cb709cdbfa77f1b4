"""The Vectors from letters tab: the vector that ELMo gives any string."""

import nlpviz
from nlpviz import ui
from nlpviz.contextual.characters import LETTERS

SPELLINGS = {
    "A slip": "knowlege",
    "A harder slip": "goverment",
    "A made-up verb": "blicketing",
    "A year": "2187",
    "A rare word": "palaeobotanist",
}


def spelling() -> None:
    word = ui.text_source(SPELLINGS, key="spelling", label="Any word")
    result = ui.call(nlpviz.spelling, word)
    static = "have a row" if result.word in ui.model("vectors") else "have nothing"
    is_cut = len(result.word.encode(errors="replace")) > LETTERS - 2
    read = f"its first and last {LETTERS // 2 - 1} bytes" if is_cut else "its letters"
    ui.show(result, key="spelling")
    ui.note(
        f"The static vectors {static} for “{result.word[:40]}”. ELMo reads {read}; ‹ and › mark its ends."
        + ("" if result.word.isascii() else " It has read only English.")
    )
