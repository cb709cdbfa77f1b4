import numpy as np
import pytest

from nlpviz.core.errors import InputError
from nlpviz.transformer.behaviours import score_heads
from nlpviz.transformer.figures.head_grid import head_ranking
from nlpviz.transformer.maps import hide_special, rollout
from nlpviz.transformer.traces import AttentionMap, Token

WORDS = ["[CLS]", "The", "dog", "saw", "the", "cat", ".", "[SEP]"]
TOKENS = tuple(Token(word, word, special=word.startswith("[")) for word in WORDS)
LOOKS_AT = {  # a head for each behaviour: the key that each query picks
    "previous token": [0, 0, 1, 2, 3, 4, 5, 6],
    "next token": [1, 2, 3, 4, 5, 6, 7, 7],
    "separator": [7] * 8,
    "first token": [0] * 8,
    "same word": [0, 4, 2, 3, 1, 5, 6, 7],
    "dependency head": [0, 2, 3, 3, 5, 3, 3, 7],
    "dependant": [0, 1, 1, 2, 4, 4, 6, 7],
}
HEADS = np.stack([*(np.eye(8)[keys] for keys in LOOKS_AT.values()), np.full((8, 8), 1 / 8)]).astype(
    np.float32
)
MAP = AttentionMap("encoder", TOKENS, TOKENS, HEADS[None])


@pytest.mark.parametrize(("head", "behaviour"), list(enumerate(LOOKS_AT)))
def test_a_planted_head_is_found(head, behaviour):
    found = score_heads(MAP, behaviour)
    assert found.scores[found.ranked()[0]] == pytest.approx(1)
    assert found.scores[0, head] == pytest.approx(1)
    assert found.scores[0, -1] == pytest.approx(found.chance)


def test_the_rankings_axis_has_no_cut_title():
    grid, bars = head_ranking(score_heads(MAP, "previous token")).figures
    assert bars.layout.xaxis.title.text == "score" and "mean weight on the previous token" in grid.body


def test_entropy_is_in_bits():
    assert score_heads(MAP, "high entropy").ranked()[0] == (0, 7)
    assert score_heads(MAP, "low entropy").scores[0].tolist() == pytest.approx([0] * 7 + [3])


def test_a_causal_model_has_no_next_token_to_look_at():
    with pytest.raises(InputError, match="No token here has a next token"):
        score_heads(AttentionMap("decoder", TOKENS, TOKENS, HEADS[None]), "next token")


def test_rollout_multiplies_later_layers_on_the_left():
    first, second = [[0, 1], [1, 0]], [[1, 0], [1, 0]]
    weights = np.array([[[[1, 0], [0.5, 0.5]]], [first], [second]], np.float32)
    result = rollout(AttentionMap("encoder", TOKENS[:2], TOKENS[:2], weights)).weights[:, 0]
    np.testing.assert_allclose(result[0], [[1, 0], [0.25, 0.75]])
    np.testing.assert_allclose(result[1], [[0.625, 0.375], [0.625, 0.375]])


def test_hiding_special_tokens_keeps_the_other_weights():
    hidden = hide_special(MAP)
    assert [token.label for token in hidden.keys] == WORDS[1:-1]
    np.testing.assert_array_equal(hidden.weights, MAP.weights[:, :, 1:-1, 1:-1])
