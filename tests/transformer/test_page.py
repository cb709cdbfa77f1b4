import numpy as np
import pytest

import nlpviz
from nlpviz.draw.wire import to_json
from nlpviz.pages.attention.guide import FRENCH, GUIDE
from nlpviz.transformer.figures.heads import attention_view
from nlpviz.transformer.traces import AttentionMap, Token

CROSSING, MASK, NO_CROSS, NO_POSITIONS = (experiment.settings for experiment in GUIDE.experiments)


def facts(run):
    return dict(note.split(": ", 1) for note in run.notes if ": " in note)


def test_the_adjective_and_the_noun_cross(open_page):
    data = open_page("attention", CROSSING).figures["main"].data
    read = {
        query: data["keys"][row.argmax()]
        for query, row in zip(data["queries"], data["codes"][data["head"]], strict=True)
    }
    assert (read["red"], read["car"]) == ("rouge", "voiture")


def test_the_mask_makes_every_head_a_triangle(open_page):
    figures = open_page("attention", MASK).figures
    assert not np.triu(figures["main"].data["codes"], 1).any()
    working = figures["working"].table
    assert (working["mask"][5], working["α = softmax"][5]) == (-np.inf, 0)


def test_without_cross_attention_the_output_ignores_the_source(open_page):
    one, other = (
        facts(open_page("attention", {**NO_CROSS, "text": text})) for text in list(FRENCH.values())[:2]
    )
    assert one["Whole output, all heads"] == "My sister bought a red car yesterday."
    assert one["With 18 silenced"] == other["With 18 silenced"] != one["Whole output, all heads"]


def test_reversal_needs_positions(open_page):
    scores = facts(open_page("attention", NO_POSITIONS, press="train"))
    assert int(scores["Unseen pairs wholly right, with positions"][:-1]) >= 90
    assert int(scores["Unseen pairs wholly right, without positions"][:-1]) <= 10


@pytest.mark.parametrize("view", ["Heads", "Find heads", "Predict", "Silence"])
def test_stale_settings_fall_back(open_page, view):
    stale = {"head": "99-1", "cell": "1-x", "position": "400", "silenced": "cross 9-9", "text": "a"}
    run = open_page("attention", {"view": view, **stale})
    assert run.figures
    assert not run.errors


def test_the_page_labels_every_token_and_says_what_it_leaves_out(open_page, hub_model, tiny_hub):
    def opened(name, text):
        return open_page("attention", {"model": "other", "name": name, "text": text})

    keys = (
        opened(hub_model("distilbert/distilgpt2"), "the dog saw the dog café 🙂 <b>")
        .figures["main"]
        .data["keys"]
    )
    assert keys == ["the", "dog", "saw", "the", "dog", "café", "🙂", "<", "b", ">"]
    assert "first 64 of the text's 602 tokens" in opened(str(tiny_hub("bert")[0]), "dog " * 600).notes[0]


def test_repeated_tokens_keep_their_own_columns():
    tokens = tuple(Token(word, word) for word in ["the", "dog", "saw", "the", "dog"])
    weights = np.random.default_rng(0).dirichlet([0.3] * 5, (2, 3, 5)).astype(np.float32)
    data = attention_view(AttentionMap("encoder", tokens, tokens, weights)).data
    assert data["keys"] == ["the", "dog", "saw", "the", "dog"]
    error = np.abs(np.array(data["levels"])[data["codes"]] - weights)
    assert (error <= np.where(weights < 0.1, 0.000501, 0.00501)).all()


def test_a_page_gets_one_layer_of_a_long_text_and_a_file_gets_all():
    tokens = (Token("a", "a"),) * 128
    shown = AttentionMap("encoder", tokens, tokens, np.full((12, 12, 128, 128), 1 / 128, np.float32))
    assert len(to_json(attention_view(shown, live=True))) < 400_000
    assert nlpviz.plot(shown).data["codes"].shape == shown.weights.shape
