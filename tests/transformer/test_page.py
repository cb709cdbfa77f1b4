from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import nlpviz
from nlpviz.draw.wire import to_json
from nlpviz.io.files import Upload
from nlpviz.pages.attention.guide import BERT, FRENCH, GPT2, GUIDE, T5
from nlpviz.transformer.figures.heads import attention_view
from nlpviz.transformer.traces import AttentionMap, Token
from tests.pages.test_one_call import Programs, assert_program_draws_the_view

TABS = ["Heads", "One block", "Find heads", "Predict", "Silence"]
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
    figure = attention_view(shown, one_layer=True)
    assert figure.data["exact"].shape == (128, 128)  # one head, for the CSV
    assert len(to_json(replace(figure, data={**figure.data, "exact": None}))) < 400_000
    assert nlpviz.plot(shown).data["codes"].shape == shown.weights.shape


@pytest.fixture
def agrees(monkeypatch, tmp_path):
    """agrees(run, *uploads) runs the view's program beside those files, and compares the figures."""
    monkeypatch.chdir(tmp_path)

    def check(run, *uploads):
        for upload in uploads:
            Path(upload.name).write_bytes(upload.data)
        assert run.shown and not run.errors and len(run.python) < 1000
        assert_program_draws_the_view(run, "attention", Programs(monkeypatch), run.tab)

    return check


@pytest.mark.parametrize(("picked", "head"), [("3-5", (2, 4)), ("99-0", (2, 0)), ("x", (1, 5))])
def test_the_program_opens_on_the_head_that_the_browser_shows(open_page, monkeypatch, picked, head):
    run = open_page("attention", {"head": "2-6", "main.head": picked})
    assert Programs(monkeypatch).figures(run.python)[0].data["head"] == head


def test_a_head_lasts_as_long_as_its_model_and_a_cell_as_its_text(open_page, tiny_hub):
    run = open_page("attention", {"kind": "encoder", "head": "1-2", "main.head": "1-2", "cell": "2-3"})
    assert "working" in run.figures
    run = run.change({"text": "Le chien dort."})
    assert "working" not in run.figures and run.view["head"] == run.view["main.head"] == "1-2"
    run = run.change({"model": "other", "name": tiny_hub("bert")[0]})
    assert not {"head", "main.head"} & set(run.view)


def test_picks_on_predict_and_silence_go_with_their_input(open_page, tiny_hub):
    picks = {"position": "2", "pair": "A cat.", "silenced": "encoder 1-1"}
    run = open_page("attention", {"view": "Silence", **picks})
    assert "With 1 silenced" in facts(run)
    assert run.change({"view": "Predict"}).view.items() >= picks.items()
    run = run.change({"text": "Le chien dort sur le lit."})
    assert set(picks) & set(run.view) == {"silenced"}
    run.change({"pair": "A dog.", "view": "Silence"})
    run = run.change({"model": "other", "name": tiny_hub("bert")[0]})
    assert not set(picks) & set(run.view)
    run.change({"pair": "the cat"})
    assert run.change({"text": "the dog"}).view["pair"] == "the cat"  # a second sentence is not a pick


def test_a_found_head_lasts_as_long_as_its_scores(open_page):
    link = {"view": "Find heads", "found": "1-1", "found-by": "previous token"}
    best = (
        open_page("attention", {"view": "Find heads", "behaviour": "separator"}).figures["found"].data["head"]
    )
    assert best != (0, 0)
    assert open_page("attention", link | {"behaviour": "separator"}).figures["found"].data["head"] == best
    for change in ({"behaviour": "separator"}, {"text": "Le chien dort."}):
        run = open_page("attention", link)
        assert run.figures["found"].data["head"] == (0, 0)
        assert "found" not in run.change(change).view


def test_training_is_marked_stale_and_its_model_serves_the_other_tabs(open_page, agrees):
    pairs = Upload("pairs.tsv", "".join(f"{n}\t{n + 1}\n" for n in range(100, 300)).encode())
    run = open_page("attention", {"view": "Train", "steps": 25}, press="train")
    assert not run.stale and run.change({"task": "dates"}).stale
    assert not run.change({"task": None}).stale and run.change(files={"pairs": [pairs]}).stale
    run = run.change(press="train")
    assert not run.stale
    run = run.change({"view": "One block"})
    assert list(run.models) == ["yours, trained here"]
    assert run.figures["block"].captions[1].startswith("Positional encoding")
    run = run.change({"positions": "without"})
    assert "Nothing marks the positions" in run.figures["block"].captions[1]
    agrees(run, pairs)
    saved = Upload("mine.safetensors", run.saved["transformer.safetensors"][1]())
    assert not nlpviz.load(saved).positions

    run = run.change({"view": "Train"}, files={"model-file": [saved]})
    assert run.stale and "Output without positions" in facts(run)
    for view in TABS:
        agrees(run.change({"view": view}), saved)


@pytest.mark.parametrize("name", [BERT, GPT2, T5])
def test_a_hub_models_programs_run(open_page, hub_model, agrees, name):
    heads = "encoder 1-1,decoder 1-1"
    run = open_page("attention", {"model": hub_model(name), "cell": "2-1", "silenced": heads})
    for view in TABS:
        run = run.change({"view": view})
        assert list(run.models) == [name]
        agrees(run)


def test_a_long_upload_is_named_in_the_program(open_page, agrees):
    file = Upload("long.txt", b"Le chat dort. " * 1000)
    run = open_page("attention", {"kind": "encoder", "pair": "The cat."}, files={"text-file": [file]})
    assert "first 9,992 of the text's 14,000" in run.notes[0]
    agrees(run, file)


def test_heads_are_ranked_by_the_weight_from_one_word_on_another(open_page, agrees):
    shown = nlpviz.attention(FRENCH["Adjectives change places"]).maps["cross"]
    q, k = (
        [token.label for token in side].index(word)
        for side, word in ((shown.queries, "red"), (shown.keys, "rouge"))
    )
    link = {
        "view": "Find heads",
        "kind": "cross",
        "behaviour": "one word to another",
        "looks": q + 1,
        "at": k + 1,
    }
    run = open_page("attention", link)
    scores = run.figures["ranking"].figures[0].table["weight from “red” on “rouge”"]
    np.testing.assert_allclose(scores, shown.weights[:, :, q, k].ravel())
    assert run.figures["found"].data["cell"] == (q, k) and run.notes[0].startswith("The strongest is")
    agrees(run)
    assert run.change({"at": 1}).notes[0].startswith("No head does this strongly")
    assert not {"looks", "at"} & set(run.change({"text": "Le chien dort."}).view)


def test_a_word_pair_adds_the_keys_pieces_and_averages_the_querys(tiny_hub):
    shown = nlpviz.attention("the cats saw the dogs", tiny_hub("llama")[0]).first
    expected = shown.weights[:, :, 6:8, 2:4].sum((2, 3)) / 2
    np.testing.assert_allclose(nlpviz.score_word_pair(shown, "dogs", "Cats").scores, expected, atol=1e-6)
    for words, cause in ((("cats", "dogs"), "comes after"), (("dogs", "the"), r"one of \[1, 5\]")):
        with pytest.raises(nlpviz.InputError, match=cause):
            nlpviz.score_word_pair(shown, *words)


def test_uploaded_pairs_that_cannot_be_used_are_left_out_and_counted(open_page):
    rows = "".join(f"{n}\t{n + 1}\n" for n in range(100, 200))
    file = Upload("pairs.tsv", f"source\ttarget\n{rows}7\t\n{'8' * 101}\t9\n".encode())
    run = open_page("attention", {"view": "Train", "steps": 25}, files={"pairs": [file]}, press="train")
    assert run.summaries["pairs"][0].left_out_count == 1
    assert "Pairs left out for a text of over 100 characters: 1." in run.notes
