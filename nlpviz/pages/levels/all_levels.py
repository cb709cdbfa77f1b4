"""One sentence at every level."""

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.course.guides import Settings
from nlpviz.syntax.figures.levels import MOST_SENTENCES
from nlpviz.syntax.levels import installed_pipelines
from nlpviz.syntax.traces import Levels

WORDS_IN_SIGHT = 20


def show(text: str, levels: Levels) -> None:
    count = len(levels.sentences)
    pipelines = {"": "None"} | {name: name for name in installed_pipelines()}
    hint = "Lists the installed English pipelines."
    with ui.settings():
        number = ui.slider("Sentence", 1, count, 1, key="sentence")
        pipeline = ui.model_choice("spaCy beside it", pipelines, key="spacy", many=True, help=hint)
    if pipeline:
        ui.name_model(f"{pipeline} (spaCy)")
    ui.show(levels, sentence=number - 1, on_pick=lambda pick: ui.remember(sentence=pick.value + 1))
    _onward(text, levels, number)
    if len(levels.sentences[number - 1].tree) > WORDS_IN_SIGHT:
        ui.note("Scroll the figure sideways for the rest of the sentence.")
    if count > MOST_SENTENCES:
        ui.note(f"The last row shows the {MOST_SENTENCES} sentences nearest to number {number}, of {count}.")
    if pipeline:
        ui.note(f"The same words by spaCy's {pipeline}, which has its own label sets:")
        other = ui.call(nlpviz.read_levels, text, pipeline=pipeline)
        ui.show(other, sentence=number - 1, discourse=False, key="spacy")


def _onward(text: str, levels: Levels, number: int) -> None:
    """From each level to the page that opens it up, with the text carried over."""
    sentence = levels.sentences[number - 1]
    content = [
        word.lower() for word, near in zip(sentence.tree.words, sentence.neighbours, strict=True) if near
    ]
    longest = max(sentence.tree.words, key=len)
    lines = "\n".join(each.tree.text for each in levels.sentences)
    links: dict[str, tuple[str, Settings]] = {
        "Sounds: spotting": ("trigger_word", {"phrases": ", ".join(content[:3])} if content else {}),
        "Morphology: spelling": ("contextual", {"view": "Spelling", "spelling": longest}),
        "Syntax: parser": ("parser", {"text": text, "sentence": number}),
        "Meaning: entities": ("window_classifier", {"text": text}),
        "Neighbours": ("word_vectors", {"word": content[0]} if content else {}),
        "Discourse: TF-IDF": ("word_counts", {"view": "TF-IDF", "source": "typed", "documents": lines}),
    }
    with ui.row(gap="medium"):
        for label, view in links.items():
            st.button(f"{label} →", key=f"levels-to-{view[0]}", on_click=ui.go, args=view, type="tertiary")
