"""The tabs of the levels page."""

import streamlit as st

from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.course.guides import Settings
from nlpviz.draw import Panels
from nlpviz.syntax.figures.levels import (
    MOST_SENTENCES,
    entity_grid,
    levels_drawing,
    sentences_drawing,
    topic_heatmap,
)
from nlpviz.syntax.levels import chains, installed_pipelines, read_levels
from nlpviz.syntax.traces import Levels

MOST_TIED = 100  # sentences that the Discourse tab draws


def all_levels(text: str, levels: Levels) -> None:
    count = len(levels.sentences)
    with ui.settings():
        number = ui.slider("Sentence", 1, count, 1, key="sentence")
        pipelines = {"": "None"} | {name: name for name in installed_pipelines()}
        pipeline = ui.select(
            "spaCy beside it", pipelines, key="spacy", help="Lists the installed English pipelines."
        )
    ui.show(levels_drawing(levels, number - 1), on_pick=lambda pick: ui.remember(sentence=pick.value + 1))
    _onward(text, levels, number)
    if count > MOST_SENTENCES:
        ui.note(
            f"The last row shows the {MOST_SENTENCES} sentences nearest to sentence {number}, of {count}."
        )
    if pipeline:
        ui.note(f"The same words by spaCy's {pipeline}, which has its own label sets:")
        other = ui.cached(read_levels, text, pipeline=pipeline)
        ui.show(levels_drawing(other, number - 1, discourse=False), key="spacy")
    ui.python(f"import nlpviz\n\nnlpviz.plot(nlpviz.read_levels({text!r}), sentence={number - 1})")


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


def discourse(text: str, levels: Levels) -> None:
    if len(levels.sentences) < 2:
        raise InputError("Discourse ties sentences together, so it needs at least two.")
    if (count := len(levels.sentences)) > MOST_TIED:
        ui.note(f"These are the first {MOST_TIED} of {count:,} sentences.")
        first = levels.sentences[:MOST_TIED]
        levels = Levels(first, levels.topic[:MOST_TIED, :MOST_TIED], chains(first))
    charts = [topic_heatmap(levels), *([entity_grid(levels)] if levels.chains else [])]
    ui.show(Panels(charts), key="ties")
    if not levels.chains:
        ui.note("No name or noun appears in more than one sentence.")
    ui.show(sentences_drawing(levels), key="sentences")
    ui.python(f"import nlpviz\n\nlevels = nlpviz.read_levels({text!r})\nprint(levels.chains, levels.topic)")
