"""The Word senses tab: one word's vectors in many sentences."""

from functools import partial

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.contextual.figures.senses import DRAWN
from nlpviz.contextual.sense_scores import labelled_sentences
from nlpviz.contextual.uses import found_uses
from nlpviz.core.errors import InputError
from nlpviz.io import catalogue
from nlpviz.pages.contextual.inputs import choose_bert, choose_part
from nlpviz.words.corpora import NEWS_FILE

USES = {
    word: nlpviz.example(f"contextual/{word}.txt").read_text(encoding="utf-8").strip()
    for word in ("bank", "play", "left", "light")
}
FROM_NEWS = 10
STEP = "Step through the layers. Point at a sentence or a dot to find it everywhere."
APART = "“Senses apart” is near 0 if the groups mix, and near 1 if they are tight and far apart."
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
    if word.strip() and not (file or typed.strip()) and not (typed := _from_the_news(word)):
        return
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
        ui.note(result.note or APART)


def _ready_made(word: str) -> str:
    """Sentences for a word that has an example, or is in the sets that test ELMo."""
    word = word.strip().lower()
    return USES.get(word) or (labelled_sentences("tuning") | labelled_sentences("test")).get(word, "")


def _from_the_news(word: str) -> str:
    """A few sentences with the word; or none, while the news has yet to be downloaded."""
    advice = "write some under “Sentences”, or find it in a text."
    if catalogue.missing_megabytes([NEWS_FILE]):
        ui.note(f"There are no ready sentences for “{word[:40]}”. Look for it in the news, or {advice}")
    if not ui.need_data([NEWS_FILE]):
        return ""
    if not (found := ui.cached(_news_sentences, word)):
        raise InputError(f"There are no ready sentences for “{word[:40]}”: {advice}")
    return found


def _news_sentences(word: str) -> str:
    try:
        uses, _ = found_uses(word, nlpviz.news_stories())
    except InputError:
        return ""
    return "\n".join(list(dict.fromkeys(use.sentence for use in uses))[:FROM_NEWS])
