"""The tabs that follow one window of the user's text, forward and back."""

from typing import NamedTuple

from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.networks.backward import window_gradients
from nlpviz.networks.conll import to_conll
from nlpviz.networks.figures.entities import marked_entities
from nlpviz.networks.figures.matrices import backward_stepper
from nlpviz.networks.figures.window import tag_working, unit_working, window_network
from nlpviz.networks.traces import Tagged, WindowPass
from nlpviz.networks.window import WindowClassifier
from nlpviz.pages.window_classifier.choices import chosen_model
from nlpviz.pages.window_classifier.guide import EXAMPLES
from nlpviz.text.tokenisers import spacy_sentences


class Reading(NamedTuple):
    text: Tagged
    window: WindowPass
    tag: str  # of the chosen word, after Viterbi's search
    code: str


def tagged(model: WindowClassifier, text: str) -> Tagged:
    sentences = spacy_sentences(text)
    return Tagged(tuple(map(tuple, sentences)), tuple(map(tuple, model.tag(sentences))))


def read() -> Reading:
    """The text with its entities marked, and the window round the word that was clicked."""
    typed = ui.text_source(EXAMPLES)
    model, loading = chosen_model()
    text = ui.cached(tagged, model, typed)
    places = [(s, i) for s, words in enumerate(text.sentences) for i in range(len(words))]
    if not places:
        raise InputError("There are no words yet: type some, or choose an example.")
    first_entity = next((k for k, (s, i) in enumerate(places) if text.tags[s][i] != "O"), 0)
    chosen = ui.setting("word", first_entity)
    chosen = chosen if 0 <= chosen < len(places) else first_entity
    ui.show(
        marked_entities(text, chosen=chosen, radius=model.radius),
        key="text",
        on_pick=lambda pick: ui.remember(word=pick.value, target=None),
    )
    s, i = places[chosen]
    code = f"tagger = {loading}\nwords = {list(text.sentences[s])}\nwindow = tagger.look(words, {i})"
    return Reading(text, model.look(text.sentences[s], i), text.tags[s][i], code)


def forward() -> None:
    reading = read()
    window, best = reading.window, int(reading.window.s.argmax())
    ui.show(window_network(window), on_pick=lambda pick: ui.remember(part=pick.value[0], index=pick.value[1]))
    part, index = ui.setting("part", ""), ui.setting("index", -1)
    if part == "unit" and 0 <= index < len(window.b):
        ui.note(unit_working(window, index))
    elif part == "tag" and 0 <= index < len(window.s):
        ui.note(tag_working(window, index))
    else:
        ui.note("Click a word to move the window, or a hidden unit or a tag for its sum.")
    if window.tags[best] != reading.tag:
        ui.note(
            f"Alone, this word would be {window.tags[best]}. The best legal run of tags makes it {reading.tag}."
        )
    with ui.settings():
        ui.download("Save the tags", lambda: to_conll(reading.text), "entities.iob2")
    ui.python(f"import nlpviz\n\n{reading.code}\nprint(tagger.tag([words]))\nnlpviz.plot(window)")


def backward() -> None:
    reading = read()
    tags = reading.window.tags
    with ui.settings():
        runner_up = tags[reading.window.s.argsort()[-2]]
        why = "It starts as the runner-up, since a tag that is already certain has almost no gradient."
        target = ui.select("Suppose that the right tag is", tags, key="target", default=runner_up, help=why)
    ui.show(backward_stepper(window_gradients(reading.window, target)), key="backward")
    ui.python(
        f"import nlpviz\nfrom nlpviz.networks.backward import window_gradients\n\n{reading.code}\n"
        f"nlpviz.plot(window_gradients(window, {target!r}))"
    )
