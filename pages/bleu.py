"""How a translation is scored, and whether one system really beats another."""

from nlpviz import ui
from nlpviz.pages.bleu import analysis, inputs, segments, sentence, systems

TEST_SET_VIEWS = {
    "Systems": systems.systems,
    "Lengths": analysis.lengths,
    "Words": analysis.words,
    "N-grams": analysis.ngrams,
    "Segments": segments.segments,
}

view = ui.tabs()
if view == "Sentence":
    sentence.sentence()
elif scored := inputs.scored_test_set():
    TEST_SET_VIEWS[view](scored)
