"""Tiny random models of the most used architectures give transformers' own numbers, or say why they cannot."""

import json

import numpy as np
import pytest
import sentencepiece
import torch
import transformers

import nlpviz
from nlpviz.core.errors import InputError
from nlpviz.nn.training import seeded
from nlpviz.transformer.architectures import KNOWN
from nlpviz.transformer.attention import open_reader
from tests.transformer.conftest import TINY

TEXT = "the dog saw the cats ."
BOTH_WAYS = ("xlnet", "gemma3_text, both ways")  # saved as writers, though each token sees the later ones
WRITERS = [name for name, (head, _) in TINY.items() if head != "MaskedLM" and name not in BOTH_WAYS]


def numbered(folder):
    return transformers.AutoTokenizer.from_pretrained(folder)(TEXT).input_ids


@pytest.mark.parametrize("architecture", [name for name in TINY if name != "mamba"])
def test_attention_and_predictions_equal_transformers(tiny_hub, architecture):
    (folder, reference), head = tiny_hub(architecture), TINY[architecture][0]
    pair, inputs = "", {"input_ids": torch.tensor([numbered(folder)])}
    kinds = {"decoder" if head == "CausalLM" and architecture not in BOTH_WAYS else "encoder": "attentions"}
    if head == "Seq2SeqLM":
        pair, inputs["decoder_input_ids"] = "the cat", torch.tensor([[0, 1, 5, 8]])
        kinds = {kind: f"{kind}_attentions" for kind in ("encoder", "decoder", "cross")}
    expected, result = reference(**inputs, output_attentions=True), nlpviz.attention(TEXT, folder, pair=pair)
    assert list(result.maps) == list(kinds)
    for kind, found in result.maps.items():
        theirs = torch.cat([layer for layer in expected[kinds[kind]] if layer is not None])
        np.testing.assert_allclose(found.weights, theirs, atol=2e-5)
        assert bool(found.working) == (reference.config.model_type in KNOWN)
        for layer, h in np.ndindex(len(found.working), theirs.shape[1]):
            rebuilt = nlpviz.explain_weight(found, layer, h, 2, 0).weights
            np.testing.assert_allclose(rebuilt, theirs[layer, h, 2], atol=2e-5)

    if architecture in BOTH_WAYS:
        with pytest.raises(InputError, match="next one from those before it"):
            nlpviz.predict_by_layer(TEXT, folder)
        with pytest.raises(InputError, match="does not write from left to right"):
            nlpviz.decode(TEXT, folder)
    else:
        reader = open_reader(folder)
        logits = reader.run(reader.prepare(TEXT, pair), 2).logits[-1]
        torch.testing.assert_close(logits, expected.logits[0, 2], atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("architecture", WRITERS)
def test_every_branch_of_a_search_scores_as_in_transformers(tiny_hub, architecture):
    """Exhaustive search goes back to branches that greedy search left, so it tests the cached keys and values."""
    folder, reference = tiny_hub(architecture)
    four = nlpviz.compare_decoders(TEXT, folder, width=3, budget=12, max_length=4, length_penalty=2)
    ids, branches = numbered(folder), four.beam.branches | four.exhaustive.branches
    pad = reference.config.pad_token_id  # which takes no position in some models
    for y, log_p in [each for each in branches.items() if pad not in each[0]][1::2]:
        inputs = {"input_ids": torch.tensor([[*ids, *y[:-1]]])}
        if reference.config.is_encoder_decoder:
            inputs = {"input_ids": torch.tensor([ids]), "decoder_input_ids": torch.tensor([[0, *y[:-1]]])}
        theirs = reference(**inputs, use_cache=False).logits[0, -len(y) :].log_softmax(-1)
        assert log_p == pytest.approx(theirs[range(len(y)), y].sum().item(), abs=1e-3)


def test_a_hybrids_layers_keep_their_numbers(tiny_hub):
    folder, _ = tiny_hub("qwen3_5_text")
    result = nlpviz.attention(TEXT, folder)
    assert list(nlpviz.plot(result).data["numbers"]) == [2, 4] and "2 of this model's 4" in result.notes[0]
    grid = nlpviz.plot(nlpviz.score_heads(result.first, "previous token")).figures[0]
    assert set(grid.table["layer"]) == {2, 4}
    assert nlpviz.predict_by_layer(TEXT, folder).layers == (4,)
    with pytest.raises(InputError, match="every layer"):
        nlpviz.rollout(result.first)


def test_an_encoder_saved_without_its_decoder_shows_its_attention(tiny_hub):
    folder, reference = tiny_hub("t5", "TextEncoding")
    theirs = reference(torch.tensor([numbered(folder)]), output_attentions=True).attentions
    np.testing.assert_allclose(nlpviz.attention(TEXT, folder).weights, torch.cat(theirs), atol=2e-5)


def test_shared_keys_are_drawn_once(tiny_hub):
    folder, _ = tiny_hub("llama")
    stages = {stage.name: stage for stage in nlpviz.walk_block(TEXT, folder).stages}
    assert [stages[name].values.shape[1] for name in ("Queries", "Keys", "Values")] == [16, 8, 8]
    assert nlpviz.explain_weight(nlpviz.attention(TEXT, folder).first, 0, 3, 1, 0).sharing == range(2, 4)


def test_a_prompt_that_is_cut_keeps_its_start_mark(tiny_hub):
    folder, reference = tiny_hub("gemma3_text")
    found = nlpviz.decode("cat " * 30 + "dog " * 60, folder, method="greedy", max_length=1)
    log_p = reference(torch.tensor([[1, 8, *[6] * 60, 2]])).logits[0, -1].log_softmax(-1)
    assert found.log_p == pytest.approx(log_p.max().item(), abs=1e-4)
    assert "last 62 of the text's 91" in found.note


@pytest.mark.filterwarnings("ignore:Recommended")
def test_marian_opens_with_its_own_tokeniser(tmp_path):
    """As opus-mt comes: a SentencePiece model for each language, and one vocabulary for both."""
    texts, pieces = {"source": "le chat a dormi", "target": "the black cat sleeps"}, ["</s>", "<unk>"]
    for side, text in texts.items():
        with (tmp_path / f"{side}.spm").open("wb") as file:
            options = {"vocab_size": 50, "hard_vocab_limit": False, "model_type": "bpe", "minloglevel": 2}
            sentencepiece.SentencePieceTrainer.train(
                sentence_iterator=iter([text]), model_writer=file, **options
            )
        pieces += sentencepiece.SentencePieceProcessor(str(tmp_path / f"{side}.spm")).encode(
            text, out_type=str
        )
    vocabulary = {piece: n for n, piece in enumerate(dict.fromkeys([*pieces, "<pad>"]))}
    (tmp_path / "vocab.json").write_text(json.dumps(vocabulary))
    tokenizer = transformers.MarianTokenizer(
        *(str(tmp_path / f) for f in ("source.spm", "target.spm", "vocab.json"))
    )
    tokenizer.save_pretrained(tmp_path)
    pad = vocabulary["<pad>"]
    config = transformers.MarianConfig(
        vocab_size=len(vocabulary), d_model=16, encoder_layers=1, decoder_layers=2, encoder_attention_heads=2,
        decoder_attention_heads=4, encoder_ffn_dim=8, decoder_ffn_dim=8, pad_token_id=pad,
        decoder_start_token_id=pad, forced_eos_token_id=None, init_std=0.5, attn_implementation="eager",
    )  # fmt: skip
    with seeded(0):
        model = transformers.MarianMTModel(config).eval().requires_grad_(False)
    model.generation_config.bad_words_ids = [[pad]]
    model.save_pretrained(tmp_path)

    inputs = tokenizer(texts["source"], text_target=texts["target"], return_tensors="pt")
    cross = nlpviz.attention(texts["source"], tmp_path, pair=texts["target"]).maps["cross"]
    np.testing.assert_allclose(
        cross.weights, torch.cat(model(**inputs, output_attentions=True).cross_attentions), atol=1e-5
    )
    words = nlpviz.hide_special(nlpviz.merge_pieces(cross))
    assert [" ".join(token.label for token in side) for side in (words.keys, words.queries)] == [
        *texts.values()
    ]
    theirs = model.generate(inputs.input_ids, max_new_tokens=6)[0, 1:].tolist()
    assert (
        list(nlpviz.decode(texts["source"], tmp_path, method="greedy", max_length=6).search.best.tokens)
        == theirs
    )
