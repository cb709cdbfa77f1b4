from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import numpy as np
import pytest
import torch
import transformers
from tokenizers.pre_tokenizers import ByteLevel

from nlpviz.core.errors import InputError
from nlpviz.text.pieces import BYTE_OF, piece_label
from nlpviz.transformer.attention import attention, explain_weight, open_reader
from nlpviz.transformer.hub_survey import saved_task
from nlpviz.transformer.labels import hub_tokens
from nlpviz.transformer.maps import merge_pieces
from nlpviz.transformer.predictions import predict_by_layer, silence


def assert_equals_transformers(result, expected):
    for kind, found in result.maps.items():
        layers = expected[f"{kind}_attentions" if len(result.maps) > 1 else "attentions"]
        np.testing.assert_allclose(found.weights, torch.cat(layers), atol=1e-5)
        for layer, head in np.ndindex(*found.weights.shape[:2]):
            query = (layer + head) % len(found.queries)
            rebuilt = explain_weight(found, layer, head, query, 0).weights
            assert np.abs(rebuilt - layers[layer][0, head, query].numpy()).max() < 1e-5


@pytest.mark.parametrize(
    ("name", "head"),
    [
        ("google-bert/bert-base-uncased", ""),
        ("openai-community/gpt2", ""),
        ("google-t5/t5-small", "ForSeq2SeqLM"),
        ("answerdotai/ModernBERT-base", ""),
        ("HuggingFaceTB/SmolLM2-135M-Instruct", ""),
    ],
)
@torch.no_grad()
def test_real_models_equal_transformers(hub_model, name, head):
    folder, text = hub_model(name), "translate English to German: The house is old."
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    reference = getattr(transformers, f"AutoModel{head}").from_pretrained(
        folder, attn_implementation="eager", dtype=torch.float32
    )
    result, inputs = attention(text, name), tokenizer(text, return_tensors="pt")
    if head:
        assert result.output == "Das Haus ist alt."
        inputs["labels"] = tokenizer(result.output, return_tensors="pt").input_ids
    assert_equals_transformers(result, reference(**inputs, output_attentions=True))


def test_an_unknown_architecture_shows_weights_alone(tiny_hub):
    folder, reference = tiny_hub("mpnet")
    result = attention("the dog", folder)
    expected = reference(torch.tensor([[1, 5, 6, 2]]), output_attentions=True).attentions
    np.testing.assert_allclose(result.weights, torch.cat(expected), atol=1e-5)
    assert not result.first.working
    assert "mpnet" in result.notes[0]
    assert predict_by_layer("the [MASK]", folder).layers == (2,)
    with pytest.raises(InputError, match="does not know this architecture"):
        silence("the [MASK]", [], folder)


def test_a_model_without_attention_is_named(tiny_hub):
    with pytest.raises(InputError, match=r"mamba.*no attention"):
        attention("the dog", tiny_hub("mamba")[0])


def test_a_classifier_shows_attention_but_predicts_no_tokens(tiny_hub):
    folder, _ = tiny_hub("bert", "SequenceClassification")
    assert attention("the dog", folder).weights.shape == (2, 4, 4, 4)
    with pytest.raises(InputError, match="without an output layer"):
        predict_by_layer("the [MASK]", folder)


@pytest.mark.parametrize(
    ("architecture", "saved", "task"),
    [
        ("bert", "BertForMaskedLM", "masked"),
        ("xlm-roberta", "RobertaForMaskedLM", "masked"),
        ("bert", "BertLMHeadModel", "next"),
        ("bert", "BertForQuestionAnswering", None),
        ("bert", "SomeonesOwnRetriever", None),
        ("gpt2", "GPT2LMHeadModel", "next"),
        ("gpt2", "GPT2ForSequenceClassification", None),
        ("t5", "T5WithLMHeadModel", "translate"),
        ("t5", "T5EncoderModel", None),
        ("marian", "MarianMTModel", "translate"),
        ("bart", "BartForSequenceClassification", None),
        ("bart", None, None),
    ],
)
def test_the_task_is_that_of_the_saved_output_layer(architecture, saved, task):
    assert (
        saved_task(transformers.AutoConfig.for_model(architecture, architectures=saved and [saved])) == task
    )


def test_long_text_says_what_was_left_out(hub_model):
    name = "google-bert/bert-base-uncased"
    hub_model(name)
    prepared = open_reader(name).prepare("dog " * 510 + "cat " * 88)
    assert prepared.inputs["input_ids"].shape == (1, 512)
    assert prepared.axes["encoder"][0][-1].label == "[SEP]"
    assert "512 of the text's 600 tokens" in prepared.notes[0]
    assert "“cat cat" in prepared.notes[0]


def test_a_long_pair_is_cut_in_its_longer_text(tiny_hub):
    tokens = attention("dog " * 100, tiny_hub("bert")[0], pair="the cat").first.keys
    assert len(tokens) == 64
    assert [token.label for token in tokens if token.sentence] == ["the", "cat", "[SEP]"]


def test_the_bundled_reader_cuts_long_text_and_names_unknown_characters(network):
    result = attention("🙂" + "abc" * 100, network, pair="a")
    assert len(result.tokens) == 128
    assert "128 of the text's 302" in result.notes[0]
    assert "never seen" in result.notes[1]


def test_only_a_piece_inside_a_word_is_marked_as_continuing():
    result = attention("Xavier (peux-tu) ?", pair="9 men")
    source, output = (result.maps["cross"].keys, result.maps["cross"].queries)
    assert [t.label for t in source[:2]] == ["␣", "X"] and "tu" in [t.label for t in source]
    assert any(t.continues for t in source)
    assert all(t.label.startswith("·") == t.continues for t in (*source, *output))


def test_byte_level_pieces_are_readable(hub_model):
    tokenizer = transformers.AutoTokenizer.from_pretrained(hub_model("openai-community/gpt2"))
    text = "café 🙂\n我 <b>"
    tokens = hub_tokens(tokenizer, tokenizer(text).encodings[0], [text])
    assert [t.label for t in tokens] == ["c", "·af", "·é", "🙂", "↵", "我 1/2", "我 2/2", "<", "b", ">"]
    assert [t.word for t in tokens if not t.continues] == ["café", "🙂", "↵", "我", "<", "b", ">"]
    after_a_space = hub_tokens(tokenizer, tokenizer("a 我").encodings[0], ["a 我"])
    assert [t.label for t in after_a_space] == ["a", "我 1/3", "我 2/3", "我 3/3"]
    unspaced = hub_tokens(tokenizer, tokenizer("我们去").encodings[0], ["我们去"])
    assert [t.word for t in unspaced if not t.continues] == ["我", "们", "去"]


def test_loose_bytes_are_labelled_in_hex(hub_model):
    tokenizer = transformers.AutoTokenizer.from_pretrained(hub_model("openai-community/gpt2"))
    assert [piece_label(tokenizer, token) for token in tokenizer.encode("我")] == ["<E6 88>", "<91>"]
    assert set(BYTE_OF) == set(ByteLevel.alphabet())


def test_merged_words_keep_rows_that_sum_to_one(tiny_hub):
    pieces = attention("the cats saw", tiny_hub("bert")[0]).first
    words = merge_pieces(pieces)
    assert [token.label for token in words.keys] == ["[CLS]", "the", "cats", "saw", "[SEP]"]
    np.testing.assert_allclose(words.weights.sum(-1), 1, atol=1e-6)
    np.testing.assert_allclose(
        words.weights[..., 2, 2], pieces.weights[..., 2:4, 2:4].sum((-1, -2)) / 2, atol=1e-6
    )


def test_silencing_equals_cutting_the_head_out_of_w_o(tiny_hub):
    folder, reference = tiny_hub("bert")
    result = silence("the [MASK] saw", [("encoder", 0, 1)], folder)
    reference = deepcopy(reference)
    reference.bert.encoder.layer[0].attention.output.dense.weight[:, 4:8] = 0
    expected = reference(torch.tensor([[1, 5, 4, 7, 2]])).logits[0, 2].softmax(-1)
    np.testing.assert_allclose(np.sort(result.after)[::-1][:4], expected.topk(4).values, atol=1e-5)
    assert not np.allclose(result.before, result.after, atol=1e-3)


def test_silencing_all_cross_attention_hides_the_source(network):
    heads = [("cross", layer, head) for layer in range(2) for head in range(4)]
    one, other = (silence(text, heads, network) for text in ("abc", "hgf"))
    assert one.after.max() == pytest.approx(other.after.max())
    assert one.output_after == other.output_after


@torch.no_grad()
def test_effects_are_slopes_of_the_log_odds(network):
    reader, keep = open_reader(network), {kind: torch.ones(2, 4) for kind in ("encoder", "decoder", "cross")}
    prepared = reader.prepare("abc")
    before = reader.run(prepared, 0, keep).logits[-1].softmax(-1)
    keep["cross"][1, 2] = 0.99
    after = reader.run(prepared, 0, keep).logits[-1].softmax(-1)
    slope = (after[before.argmax()].logit() - before.max().logit()) / 0.01
    assert silence("abc", [], network).effects["cross"][1, 2] == pytest.approx(slope.item(), abs=2e-3)


def test_each_layers_prediction_is_that_of_the_model_cut_there(tiny_hub):
    folder, reference = tiny_hub("gpt2")
    reference = deepcopy(reference)
    del reference.transformer.h[1]
    expected = (
        reference(torch.tensor([[1, 5, 6, 2]]), use_cache=False).logits[0, -1].softmax(-1).topk(5).values
    )
    np.testing.assert_allclose(predict_by_layer("the dog", folder).probabilities[0], expected, atol=1e-5)


def test_visitors_share_a_model_without_mixing_their_weights(tiny_hub):
    folder, _ = tiny_hub("bert")
    texts = ["dog " * n for n in range(1, 17)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda text: attention(text, folder).weights, texts))
    for text, weights in zip(texts, together, strict=True):
        np.testing.assert_allclose(weights, attention(text, folder).weights, atol=1e-6)


@pytest.mark.parametrize(("text", "cause"), [("", "no text"), (" \n", "no text"), ("a" * 10_001, "limit")])
def test_unusable_text_is_refused(network, text, cause):
    with pytest.raises(InputError, match=cause):
        attention(text, network)
