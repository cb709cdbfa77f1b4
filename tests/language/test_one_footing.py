import math
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

import nlpviz
from nlpviz.io.files import Upload
from nlpviz.language.spelling import letter_bits, spelling_bits
from nlpviz.pages.language_models import inputs

FIVE_LINES = "the cat sat\nthe dog sat\nthe cat ran\na dog ran home\nthe cat sat down"
ENGLISH, GIBBERISH = "The cat sat on the mat in the house.", "Xqz vbnk wrtp lkjh zzxc qwrt."


def test_spelling_is_kneser_ney_on_letters():
    words = ["cat", "cart", "act", "été"]
    pairs = Counter(pair for word in words for pair in pairwise(f" {word} ".encode()))

    def p(a, b):
        lower = max(sum(y == b for _, y in pairs) - 0.75, 0) + 0.75 * len({y for _, y in pairs}) / 256
        after = [n for (x, _), n in pairs.items() if x == a]
        lower /= len(pairs)
        return (max(pairs[a, b] - 0.75, 0) + 0.75 * len(after) * lower) / sum(after) if after else lower

    new, letters = ["tact", "湖", "a"], letter_bits(words)
    expected = [-sum(math.log2(p(*pair)) for pair in pairwise(f" {word} ".encode())) for word in new]
    assert spelling_bits(new, letters) == pytest.approx(expected)
    assert (2**-letters).sum(1) == pytest.approx(np.ones(256))


def test_a_small_vocabulary_wins_on_perplexity_and_loses_on_bits_a_character():
    models = {"bigrams": nlpviz.count_ngrams(FIVE_LINES, 2), "LSTM": nlpviz.load("lm")}
    texts = nlpviz.compare_language_models(ENGLISH, models).texts
    assert list(texts) == ["LSTM", "bigrams"]
    assert texts["bigrams"].perplexity < texts["LSTM"].perplexity
    for text in texts.values():
        assert text.bits_per_character == pytest.approx((text.bits + text.spelling).sum() / len(ENGLISH))
        assert ((text.spelling > 0) == text.unknown).all()


def test_gibberish_is_no_longer_likely():
    model = nlpviz.load("lm")
    assert model.surprise(GIBBERISH).bits_per_character > 2 * model.surprise(ENGLISH).bits_per_character
    assert model.rank(["He ate the zzxqk.", "He ate the bread."]).ranked[0].tokens[3] == "bread"


def test_the_page_shows_every_model_and_turns_its_pages(open_page):
    view = {"view": "Models", "corpus": "typed", "typed": FIVE_LINES, "order": 2, "text": ENGLISH * 3}
    run = open_page("language_models", view)
    totals, tokens = run.figures["models"].figures
    assert totals.layout.yaxis.ticktext[-1] == "2-grams" and len(totals.data[0].x) == 4
    lstm = nlpviz.load("lm").surprise(ENGLISH * 3)
    assert f"{lstm.bits_per_character:.2f}" in totals.data[1].text
    assert tokens.table["LSTM"] == pytest.approx(lstm.bits + lstm.spelling)
    assert "← 24 more" in run.change({"shown": 24}).figures["models"].figures[1].body


def test_a_perplexity_that_flatters_is_called_so(open_page):
    assert "flatters" in " ".join(open_page("language_models", {"text": GIBBERISH}).notes)
    assert "flatters" not in " ".join(open_page("language_models").notes)


def test_a_very_long_file_is_scored_in_a_stated_part(open_page, monkeypatch):
    monkeypatch.setattr(inputs, "LONGEST_SCORED", 10_000)
    run = open_page("language_models", files={"text-file": [Upload("a.txt", b"the dog.\n\n" * 1100)]})
    assert run.notes[0] == "Only the first 10,000 of 11,000 characters are scored."
    assert "/ 4,000 =" in run.notes[1]


def test_a_near_tie_has_no_clear_winner():
    model = nlpviz.count_ngrams("a b\na b\na b\na c\na c\na d", 2, "mle")
    assert "but not clearly" in nlpviz.plot(model.rank(["a b", "a c"])).body
    assert "but not clearly" not in nlpviz.plot(model.rank(["a b", "a d"])).body


def test_the_pointer_shows_a_word_that_it_copies_from_far_back():
    text = "Captain Walker left. " + "It was a very long time. " * 30 + "They missed Captain"
    trace = nlpviz.mixture(nlpviz.load("lm-pointer"), text)
    assert trace.attention[2] > 0.01 and ">walker<" in nlpviz.plot(trace).figures[0].body
