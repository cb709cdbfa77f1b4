"""The Spelling tab: the vector that ELMo gives any string."""

import nlpviz
from nlpviz import ui

SPELLINGS = {
    "A slip": "goverment",
    "A made-up verb": "blicketing",
    "A year": "2187",
    "A rare word": "palaeobotanist",
}


def spelling() -> None:
    word = ui.text_source(SPELLINGS, key="spelling", label="Any word")
    static = "have a row" if word in ui.model("vectors") else "have nothing"
    result = ui.call(nlpviz.spelling, word)
    ui.show(result, key="spelling")
    ui.note(
        f"The static vectors {static} for “{result.word[:40]}”. ELMo reads its letters; ‹ and › mark its ends."
    )
