"""How a translation is scored, and whether one system really beats another."""

from nlpviz import ui
from nlpviz.pages.bleu import systems
from nlpviz.pages.bleu.sentence import scoring_options, typed_sentence
from nlpviz.pages.bleu.testset import scored_test_set

TEST_SET_VIEWS = {
    "Systems": systems.overview,
    "Lengths": systems.lengths,
    "Words": systems.words,
    "N-grams": systems.ngrams,
    "Segments": systems.segments,
}

view = ui.tabs(["Sentence", *TEST_SET_VIEWS])
options = scoring_options()
if view == "Sentence":
    typed_sentence(options)
elif scored := scored_test_set(options):
    TEST_SET_VIEWS[view](scored)
