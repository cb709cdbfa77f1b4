import numpy as np
import pytest

from nlpviz.core.errors import InputError
from nlpviz.translation.channel import toy_pairs, train_channel


@pytest.fixture(scope="module")
def channel():
    return train_channel(toy_pairs())


def test_em_raises_the_likelihood_and_sharpens_the_alignment(channel):
    found = channel.align("Le chat noir", "the black cat")
    assert (np.diff(found.log_likelihood) > 0).all()
    np.testing.assert_allclose(found.posterior[0], 1 / 4)
    assert [found.english[i] for i in found.posterior[-1, 1:].argmax(1)] == ["cat", "black"]
    assert found.posterior[-1, 1:].max(1).min() > 0.95


def test_the_channel_picks_the_words_and_the_language_model_their_order(channel):
    ranking = channel.rank("elle voit une voiture rouge", ["the cat sleeps"])
    by_text = {" ".join(c.words): c for c in ranking.candidates}
    best, gloss = by_text["she sees a red car"], by_text["she sees a car red"]
    fluent = by_text["the cat sleeps"]
    assert ranking.candidates[0] == best
    assert sum(best.channel) == pytest.approx(sum(gloss.channel))
    assert sum(fluent.language) > sum(best.language)
    assert 10 ** (-sum(best.language) / 6) == pytest.approx(channel.ngrams.perplexity("she sees a red car"))


@pytest.mark.parametrize("text", ["x", "le le le", "🙂 你好 مرحبا", "x < y <b> <unk> </s> NULL"])
def test_odd_words_give_finite_scores(channel, text):
    assert all(np.isfinite(c.total) for c in channel.rank(text, [text]).candidates)
    trace = channel.align(f"le {text}", text)
    np.testing.assert_allclose(
        trace.posterior[-1].sum(-1), [f in channel.model1.french for f in trace.french], rtol=1e-5
    )


def test_long_sentences_are_left_out_or_refused(channel):
    assert "1 sentence pairs of the 2" in train_channel([("a", "b"), ("a " * 61, "b")]).note
    with pytest.raises(InputError, match="limit here is 60"):
        channel.rank("le " * 61)
