"""The choice of a test of word vectors, which word2vec and word_vectors share."""

from nlpviz import ui
from nlpviz.words.questions import SAMPLE_ANALOGIES, SAMPLE_PAIRS, SAMPLES, STANDARD


def available(test: str) -> str:
    """The test itself; or, until a standard test is downloaded, its button and the sample of the same kind."""
    if test not in STANDARD:
        return test
    with ui.explained_errors():  # a guest may not download
        if ui.need_data([STANDARD[test]]):
            return test
    sample = SAMPLE_ANALOGIES if test == "Analogies" else SAMPLE_PAIRS
    ui.note(f"Until then, the scores here are on “{sample}”.")
    return sample


def about(test: str) -> str:
    return f"“{test}” is a small, model-labelled test." if test in SAMPLES else ""
