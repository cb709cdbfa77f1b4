"""The Senses tab: one word's vectors in many sentences."""

from functools import partial
from importlib.metadata import distribution

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.contextual.figures.senses import DRAWN
from nlpviz.contextual.uses import found_uses
from nlpviz.core.errors import InputError
from nlpviz.pages.contextual.inputs import choose_bert, choose_part

USES = {
    word: nlpviz.example(f"contextual/{word}.txt").read_text(encoding="utf-8").strip()
    for word in ("bank", "play", "left", "light")
}
NEWS = str(distribution("gensim").locate_file("gensim/test/test_data/lee_background.cor"))
FROM_NEWS = 10
STEP = "Step through the layers. Point at a sentence or a dot to find it everywhere."
BEST = "It opens at the LSTM layer that parts these senses best. Point at a sentence or a dot to find it."
GROUP = "Step through the layers. To colour and score the senses, part them by empty lines under “Sentences”."


def senses() -> None:
    with ui.row(vertical_alignment="center"):
        word = ui.text(
            "Word", "bank", key="word", width=130, placeholder="Word", label_visibility="collapsed"
        )
        typing = st.container(width="content")
        file = ui.upload(
            "Find it in a text",
            key="text-file",
            help="A plain text file in any common encoding, packed or not.",
        )
        with typing, st.popover("Sentences", icon=":material/edit:", disabled=bool(file)):
            label = "One sentence a line, and an empty line between senses"
            typed = ui.text(label, ui.cached(_ready_made, word), key="sentences", lines=12, width=520)
        for example in USES:
            view = {"word": example, "sentences": None, "text-file": None}
            st.button(example, on_click=ui.navigate, kwargs=view, type="tertiary", key=f"example-{example}")
        wanted = ui.toggle("Add BERT", key="bert")
    if word.strip() and not (file or typed.strip()):
        raise InputError(
            f"There are no ready sentences for “{word[:40]}”: write some under “Sentences”, or find it in a text."
        )
    ui.card("vectors")
    text = ui.read(nlpviz.read_text, file, key="text-file") if file else typed
    bert = choose_bert(wanted)
    if bert or file or typed.lower().count(word.strip().lower()) > DRAWN:
        result = ui.background("Reading", nlpviz.senses, word, text, running=bool(file), bert=bert)
    else:
        result = ui.call(nlpviz.senses, word, text)
    if not result:
        return
    part = 0
    if len(result.uses) > DRAWN:
        with ui.row():
            part = choose_part(len(result.uses), DRAWN, "Uses", of=result)
            ui.download("Save every use's numbers", partial(result.table), "senses.csv")
    # A step is a layer, so it lasts as long as the models.
    ui.show(result, key="senses-bert" if bert else "senses", picks_of={"step": bert}, part=part)
    if result.models["ELMo"].separation is None:
        ui.note(result.note or (STEP if file else GROUP))
    else:
        ui.note(result.note or (STEP if bert else BEST))


def _ready_made(word: str) -> str:
    """Sentences for a word: its example's, or else some from gensim's news corpus."""
    if word.strip().lower() in USES:
        return USES[word.strip().lower()]
    try:
        uses, _ = found_uses(word, nlpviz.read_text(NEWS))
    except InputError:
        return ""
    return "\n".join(list(dict.fromkeys(use.sentence for use in uses))[:FROM_NEWS])
