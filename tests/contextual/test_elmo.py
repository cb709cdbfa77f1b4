import io

import numpy as np
import pandas as pd
import pytest
import torch

from nlpviz import InputError, load, plot
from nlpviz.contextual.blanks import fill_blank
from nlpviz.contextual.characters import WIDTHS, spell
from nlpviz.contextual.figures.mix import MIXED
from nlpviz.contextual.figures.sentence import STEPPED
from nlpviz.contextual.probe import elmo_features, train_probe
from nlpviz.contextual.reading import elmo, spelling
from nlpviz.contextual.recipes import perplexities
from nlpviz.contextual.sense_scores import sense_scores
from nlpviz.contextual.traces import Blank, Spelling
from nlpviz.io import models
from nlpviz.text.tokenisers import elmo_sentences, elmo_words

WORDS = ["The", "king", "of", "France", "died", "in", "Paris", "."]


@pytest.mark.parametrize("k", range(len(WORDS)))
def test_neither_direction_sees_the_word_that_it_predicts(k):
    model = load("elmo")
    changed = [*WORDS[:k], "zebra", *WORDS[k + 1 :]]
    log_p = model.log_probabilities(model.contexts(*model.read([WORDS, changed])))
    differs = (log_p[:, :, 0] - log_p[:, :, 1]).abs().amax(-1) > 1e-4
    assert differs[0].tolist() == [i > k for i in range(len(WORDS))]
    assert differs[1].tolist() == [i < k for i in range(len(WORDS))]
    torch.testing.assert_close(log_p.exp().sum(-1), torch.ones(2, len(WORDS), 2), atol=1e-4, rtol=0)


def test_the_filters_are_convolutions():
    encoder, letters = load("elmo").characters, spell(["river", "a"])
    e = encoder.embedding(letters.long()).transpose(1, 2)
    for width, f, response in zip(WIDTHS, encoder.filters, encoder.responses(letters), strict=True):
        kernel = f.weight.unflatten(1, (width, -1)).transpose(1, 2)
        torch.testing.assert_close(
            response, torch.conv1d(e, kernel, f.bias).transpose(1, 2), atol=1e-4, rtol=0
        )


def test_a_long_word_keeps_both_ends():
    assert bytes(spell(["internationalisations"])[0].tolist()) == b"\1internasations\2"


def test_the_trace_agrees_with_the_cards_measure_and_the_blank():
    trace = elmo(" ".join(WORDS))
    assert 2 ** -trace.log_p.mean(1) == pytest.approx(
        list(perplexities(load("elmo"), [WORDS]).values()), rel=1e-3
    )
    blank = fill_blank("The king of ___ died in Paris.", k=5)
    for side, guesses in zip(trace.guesses, blank.guesses.values(), strict=True):
        assert dict(guesses) == pytest.approx(dict(side[3]), rel=1e-3)


def test_the_mix():
    trace = elmo("the dog saw the dog")
    h = trace.layers
    np.testing.assert_allclose(
        trace.mix(np.log([1, 2, 5]), gamma=4), (h[0] + 2 * h[1] + 5 * h[2]) / 2, atol=1e-5
    )
    np.testing.assert_array_equal(h[0, 1], h[0, 4])
    assert not np.allclose(h[1, 1], h[1, 4], atol=0.05)


@pytest.mark.parametrize(
    ("word", "sensible"),
    [("knowlege", "knowledge".__eq__), ("blicketing", lambda w: w.endswith("ing")), ("2187", str.isdigit)],
)
def test_an_unseen_word_gets_a_sensible_vector(word, sensible):
    result = spelling(word)
    assert not result.known
    assert sensible(result.neighbours[0][0])


@pytest.mark.parametrize(
    "text", ["x", "我们明天 🙂 مرحبا", "tea is $2 and x < y <b> <unk> *a*", "word " * 2000]
)
def test_any_text_is_read_and_drawn(text):
    trace = elmo(text)
    assert np.isfinite(trace.log_p).all()
    assert len(plot(trace).captions) == min(len(trace.words), STEPPED)


def test_every_word_of_a_long_text_is_reached_and_saved(open_page):
    words = [f"w{k}" for k in range(STEPPED + 20)]
    trace, settings = elmo(" ".join(words)), {"sentence": " ".join(words)}
    shown = open_page("contextual", settings | {"view": "Two directions", f"part-of-{STEPPED}": 1})
    captions = shown.figures["directions"].captions
    assert [caption.split("”")[0][1:] for caption in captions] == words[STEPPED:]
    assert f"p = {2.0 ** trace.log_p[0, -1]:.2g} from the left" in captions[-1]
    assert list(shown.figures["directions"].frames.table["word"]) == words

    shown = open_page("contextual", settings | {"view": "Mix of layers", f"part-of-{MIXED}": 1})
    vectors = shown.figures["mix"].figures[0]
    assert list(vectors.layout.yaxis.ticktext) == words[MIXED : 2 * MIXED]
    mixed = torch.layer_norm(torch.tensor(trace.layers), trace.layers.shape[-1:], eps=0).mean(0).numpy()
    np.testing.assert_allclose(vectors.data[0].z, mixed[MIXED : 2 * MIXED], atol=1e-5)
    saved = pd.read_csv(io.BytesIO(shown.saved["elmo.csv"][1]()), index_col="word")
    assert list(saved.index) == words
    np.testing.assert_allclose(saved, mixed, atol=1e-4)


def test_a_weak_best_guess_is_called_weak():
    blank = Blank("", "", {"sure": (("a", 0.6), ("b", 0.1)), "unsure": (("a", 0.04), ("b", 0.03))})
    assert [each.layout.title.text for each in plot(blank).figures] == ["sure", "unsure (weak)"]
    for cosine, is_weak in ((0.4, True), (0.9, False)):
        title = plot(Spelling("x", False, (("a", cosine),), (("x", 1),))).figures[0].layout.title.text
        assert ("weak" in title) == is_weak


@pytest.mark.parametrize("word", ["银行", "éléphant", "किताब"])
def test_filters_are_shown_on_whole_characters(word):
    assert all(set(piece) <= set(f"‹{word}›") for piece, _ in spelling(word).pieces)


@pytest.mark.parametrize("text", ["no blank", "___ and ___", " "])
def test_a_blank_is_needed(text):
    with pytest.raises(InputError):
        fill_blank(text)


def test_splitting():
    assert elmo_words("Ann’s dog doesn't cost 3.50!") == [
        "Ann",
        "'s",
        "dog",
        "does",
        "n't",
        "cost",
        "3.50",
        "!",
    ]
    assert elmo_sentences("Mr. J. Hare left. He ran.") == ["Mr. J. Hare left.", "He ran."]


def test_features_keep_their_order():
    sentences = [["a", "b"], ["c"], ["d", "e"]]
    alone = np.concatenate([elmo(" ".join(words)).layers for words in sentences], 1)
    np.testing.assert_allclose(elmo_features(load("elmo"), sentences).transpose(0, 1), alone, atol=1e-4)


def test_a_probe_finds_the_layer_that_holds_the_answer():
    h = torch.randn(2000, 3, 4, generator=torch.Generator().manual_seed(0))
    assert train_probe(h, h[:, 1].argmax(-1), steps=200).mix.softmax(0)[1] > 0.8


def test_the_card_shows_context_beating_static_vectors():
    scores = models.card("elmo")["scores"]
    assert max(scores["forward perplexity"], scores["backward perplexity"]) < 150
    static = scores["part-of-speech accuracy, static vectors"]
    for name in ("layer 1", "learnt mix"):
        assert scores[f"part-of-speech accuracy, {name}"] > static + 0.1


def test_the_second_layer_tells_senses_apart_as_the_card_says():
    score = sense_scores(load("elmo"))["same sense, layer 2"]
    assert score == pytest.approx(models.card("elmo")["scores"]["same sense, layer 2"], abs=0.01)
    assert score > 0.65  # chance is 0.43
