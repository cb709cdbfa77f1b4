import gzip
import io

import numpy as np
import pandas as pd
import pytest
import torch
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA
from sklearn.metrics import silhouette_score
from sklearn.neighbors import NearestNeighbors

from nlpviz import InputError, plot
from nlpviz.contextual.bert import pieces_round, word_layers
from nlpviz.contextual.blanks import fill_blank
from nlpviz.contextual.senses import nearest_agrees, place, senses
from nlpviz.contextual.traces import Senses, Use
from nlpviz.contextual.uses import BLOCK, MOST, found_uses, typed_uses
from nlpviz.course.guides import guide
from nlpviz.io import catalogue, hub
from nlpviz.io.files import Upload
from nlpviz.pages.contextual.blank import BLANKS
from nlpviz.pages.contextual.senses import USES
from nlpviz.words.corpora import NEWS_FILE
from tests.pages.test_one_call import Programs, assert_program_draws_the_view

BERT = "google-bert/bert-base-uncased"
PROSE = "It rained. The Bank\nwas shut. A banker sat on the bank, reading.\n\nBanks rose"


def test_typed_uses_keep_their_groups_and_repeats():
    uses, note = typed_uses("bank", "The bank by the Bank\r\nno such word\r\n \r\nA bank.")
    assert [(use.sentence[use.start : use.end], use.group) for use in uses] == [
        ("bank", 0),
        ("Bank", 0),
        ("bank", 1),
    ]
    assert "left out: 1" in note


def test_uses_in_prose_are_whole_words_in_whole_sentences():
    uses, _ = found_uses("bank", PROSE)
    assert [use.sentence for use in uses] == ["The Bank was shut.", "A banker sat on the bank, reading."]
    assert [use.start for use in uses] == [4, 20]
    uses, note = found_uses("bank", PROSE * MOST)
    assert len(uses) == MOST
    assert f"first {MOST}" in note


@pytest.mark.parametrize("find", [typed_uses, found_uses])
@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("银行", "我去银行取钱。\n这家银行很大。"),
        ("किताब", "यह किताब नई है\nकिताबें और किताब"),
        ("。”", "他说“好。”\n她说“不。”"),
        ("don't", "I don’t.\nDon't go."),
        ("BERT", "我用BERT分类。\nAlbert likes bert."),
    ],
)
def test_words_are_found_in_any_script(find, word, text):
    found = [use.sentence[use.start : use.end] for use in find(word, text)[0]]
    assert [each.lower().replace("’", "'") for each in found] == [word.lower()] * 2


def test_a_word_of_the_sense_sets_has_ready_sentences(open_page):
    table = open_page("contextual", {"word": "Bat"}).figures["senses"].frames.table
    assert table["use"] == ["A1", "A2", "A3", "A4", "B1", "B2", "B3", "B4"]


def test_any_other_word_takes_sentences_from_the_news_once_it_is_here(open_page, monkeypatch, tmp_path):
    monkeypatch.setattr(catalogue, "find", lambda path: file if (file := tmp_path / path).exists() else None)
    run = open_page("contextual", {"word": "Storm"})
    assert not run.figures and "write some" in run.notes[0] and "needs a download" in run.notes[1]
    (stand_in := tmp_path / NEWS_FILE).parent.mkdir()
    stand_in.write_text("A storm hit the coast. Nobody was hurt.\nThe storm has passed.")
    sentences = run.change().figures["senses"].frames.table["sentence"]
    assert sentences == ["A storm hit the coast.", "The storm has passed."]
    assert "write some" in run.change({"word": "qzx"}).errors[0]


@pytest.mark.parametrize(
    ("word", "cause"),
    [
        ("", "one word"),
        ("a b", "one word"),
        ("rained", "once"),
        ("(", "nowhere"),
        ("a" * 10_000, "limit is 100"),
    ],
    ids=lambda text: text[:12],
)
def test_refusals(word, cause):
    with pytest.raises(InputError, match=cause):
        senses(word, PROSE, running=True)


def test_maps_are_pca_and_separation_is_the_silhouette():
    h, groups = np.random.default_rng(0).normal(size=(3, 8, 5)), np.arange(8) % 2
    placed = place(h, groups)
    for j, x in enumerate(h):
        points = PCA(2).fit_transform(x / np.linalg.norm(x, axis=1, keepdims=True))
        np.testing.assert_allclose(pdist(placed.points[j]), pdist(points), atol=1e-9)
        assert placed.separation[j] == pytest.approx(silhouette_score(x, groups, metric="cosine"), abs=1e-5)


def test_agreement_is_the_nearest_neighbours_and_ties_score_as_chance():
    h, groups = np.random.default_rng(0).normal(size=(3, 8, 5)), np.arange(8) // 4
    for x, share in zip(h, place(h, groups).agreement, strict=True):
        nearest = NearestNeighbors(n_neighbors=1, metric="cosine").fit(x).kneighbors()[1][:, 0]
        assert share == pytest.approx(np.mean(groups[nearest] == groups))
    assert nearest_agrees(np.ones((1, 8, 8)), groups) == pytest.approx(3 / 7)


@pytest.mark.parametrize(("noise", "words"), [(0.05, ""), (0.55, " (weak)"), (50, " (mixed)")])
def test_senses_that_hardly_part_are_called_so(noise, words):
    groups = np.arange(20) // 10
    placed = place(np.eye(10)[groups] + noise * np.random.default_rng(0).normal(size=(1, 20, 10)), groups)
    result = Senses("a", tuple(Use("a", 0, 1, g) for g in groups), {"ELMo": placed})
    assert f"{abs(placed.separation[0]):.2f}{words}<" in plot(result).frames.body


def test_the_figure_opens_at_the_layer_that_parts_the_senses():
    groups = np.arange(8) // 4
    h = np.random.default_rng(0).normal(size=(3, 8, 5))
    h[1] += 10 * np.eye(5)[groups]
    figure = plot(Senses("a", tuple(Use("a", 0, 1, g) for g in groups), {"ELMo": place(h, groups)}))
    assert figure.captions[figure.start] == "ELMo layer 1: 100% of uses are nearest to their own sense"
    h[0], h[1:, 4:] = 1, h[1:, :4]  # layer 0 now scores 0, and the others less
    assert plot(Senses("a", tuple(Use("a", 0, 1, g) for g in groups), {"ELMo": place(h, groups)})).start > 0


@pytest.mark.parametrize("shift", range(-6, 2))
def test_a_word_on_the_edge_of_a_block_is_found_once(shift):
    for edge, found in (("bank", 1), ("embank", 0), ("banks", 0)):
        uses, _ = found_uses("bank", f"{'bank':<{BLOCK + shift}}{edge} and bank")
        assert len(uses) == 2 + found


def test_many_uses_are_all_compared_reached_and_saved(open_page):
    first, second = [f"Bank {n} lends." for n in range(26)], [f"Reeds hide bank {n}." for n in range(4)]
    shown = open_page("contextual", {"sentences": "\n".join([*first, "", *second])})
    assert shown.figures["senses"].frames.table["sentence"] == first[:20] + second
    rest = shown.change({"part-of-24": 1}).figures["senses"].frames.table
    assert (rest["use"][0], rest["sentence"]) == ("A21", first[20:])
    saved = pd.read_csv(io.BytesIO(shown.saved["senses.csv"][1]())).to_dict("list")
    assert saved["sentence"] == first + second
    assert saved["ELMo layer 2: cosine with A21"][20:26] == pytest.approx(
        rest["ELMo layer 2: cosine with A21"]
    )


def test_past_the_limit_every_sense_keeps_its_uses():
    uses, note = typed_uses("a", "a\n" * 300 + "\na b\na c")
    assert [use.group for use in uses] == [0] * (MOST - 2) + [1, 1]
    assert "302 uses" in note


def test_a_long_sentence_is_read_whole():
    sentence = "Several hundred thousand anxious customers " * 8 + "besieged the bank."
    for find in (typed_uses, found_uses):
        assert find("bank", f"{sentence}\nThe bank shut.")[0][0].sentence == sentence


def test_another_language_is_named_as_such():
    french = "Mon avocat plaide demain devant les juges.\nCet avocat bien mûr était délicieux."
    assert "only English" in senses("avocat", french).note
    assert senses("bank", USES["bank"]).note == ""


def test_a_word_that_the_static_vectors_lack():
    result = senses("湖边", "<b> 湖边 &\n去 湖边")
    assert list(result.models) == ["ELMo"]
    assert "static vectors have no" in result.note
    assert "&lt;b&gt;" in plot(result).frames.body


def test_berts_vector_is_the_mean_of_the_words_pieces(hub_model):
    uses, _ = typed_uses(
        "goverment", "The goverment fell.\nA much longer sentence about the goverment, for padding."
    )
    model, tokenizer = hub.load(hub_model(BERT), "AutoModelForMaskedLM")
    with torch.no_grad():
        h = model(**tokenizer(uses[0].sentence, return_tensors="pt"), output_hidden_states=True).hidden_states
    pieces = len(tokenizer.tokenize("goverment"))
    assert pieces > 1
    np.testing.assert_allclose(
        word_layers(uses, BERT)[:, 0], torch.cat(h)[:, 2 : 2 + pieces].mean(1), atol=1e-4
    )


def test_bert_keeps_the_word_when_its_context_is_too_long(hub_model):
    far = "," * 400
    uses, _ = typed_uses("bank", f"{far} bank {far}\n{far} river {far} bank")
    tokenizer = hub.load(hub_model(BERT), "AutoModelForMaskedLM").tokenizer
    for use in uses:
        ids, places = pieces_round(use, tokenizer, 512)
        assert 300 < len(ids) <= 512
        assert tokenizer.decode([ids[i] for i in places]) == "bank"


def test_berts_blank_equals_the_pipelines(hub_model):
    from transformers import pipeline

    model, tokenizer = hub.load(hub_model(BERT), "AutoModelForMaskedLM")
    expected = pipeline("fill-mask", model=model, tokenizer=tokenizer)("The [MASK] barked at the postman.")
    guesses = fill_blank("The ___ barked at the postman.", bert=BERT, k=5).guesses["BERT, from both sides"]
    assert dict(guesses) == pytest.approx({each["token_str"]: each["score"] for each in expected}, abs=1e-5)
    with pytest.raises(InputError, match="at most 512"):
        fill_blank("a " * 600 + "___", bert=BERT)


@pytest.mark.parametrize(
    "file",
    [
        Upload("a.txt", PROSE.replace("\n", "\r\n").encode("utf-16")),
        Upload("a.txt.gz", gzip.compress(PROSE.encode())),
    ],
)
def test_the_page_finds_uses_in_a_file(open_page, file, monkeypatch, tmp_path):
    run = open_page("contextual", files={"text-file": [file]})
    monkeypatch.chdir(tmp_path)
    (tmp_path / file.name).write_bytes(file.data)
    assert f"read_text({file.name!r})" in run.python
    assert_program_draws_the_view(run, "contextual", Programs(monkeypatch), file.name)
    table = run.figures["senses"].frames.table
    assert table["sentence"] == ["The Bank was shut.", "A banker sat on the bank, reading."]


def experiment(open_page, number):
    shown = open_page("contextual", guide("contextual").experiments[number].settings)
    assert shown.errors == []
    return shown


def test_noun_and_verb_part_in_the_first_lstm_layer(open_page):
    assert "“play”" in experiment(open_page, 0).figures["senses"].frames.alt
    placed = senses("play", USES["play"]).models["ELMo"]
    assert placed.similarity[0].min() == pytest.approx(1)
    assert placed.separation[0] == 0
    assert placed.separation[1] > 0.15


def test_bert_parts_the_banks_better(open_page, hub_model):
    hub_model(BERT)
    assert len(experiment(open_page, 1).figures["senses-bert"].captions) == 13
    placed = senses("bank", USES["bank"], bert=BERT).models
    assert placed["BERT"].separation[7:].min() > placed["ELMo"].separation.max()


def test_a_misspelling(open_page):
    shown = experiment(open_page, 2)
    assert shown.figures["spelling"].figures[0].layout.yaxis.ticktext[0] == "knowledge"
    assert "have nothing" in shown.notes[0]


def test_the_clue_on_the_left(open_page):
    left, right = experiment(open_page, 3).figures["blank"].figures
    assert left.layout.yaxis.ticktext[0] == "states"
    assert left.data[0].x[0] > 0.5 > 0.3 > right.data[0].x[0]
    assert "states" not in right.layout.yaxis.ticktext


def test_the_clue_on_the_right():
    left, right = fill_blank(BLANKS["The clue comes after"]).guesses.values()
    assert right[0][0] == "los" != left[0][0]


def test_a_snippet_without_spaces_keeps_both_sides_of_its_word():
    assert Use("一二三四五六七八九十", 4, 6).snippet(8) == "…三四五六七八…"
