import numpy as np
import pytest
import torch
from torch import nn

from nlpviz.core.errors import InputError
from nlpviz.io.models import card, load, save
from nlpviz.nn.seq2seq import log_probabilities
from nlpviz.textbook.positional_encoding import sinusoids
from nlpviz.transformer.attention import attention
from nlpviz.transformer.block_walk import walk_block
from nlpviz.transformer.positions import compare_positions
from tests.textbook.test_transformer import torch_layer

SOURCE = torch.tensor([[4, 5, 6, 7, 2], [8, 9, 2, 0, 0]])
PREVIOUS = torch.tensor([[1, 7, 6, 5], [1, 9, 8, 4]])


def test_equals_pytorchs_layers(network):
    x = network.source_embedding(SOURCE) * 4 + sinusoids(5, 16)
    for block in network.encoder:
        x = torch_layer(block)(x, src_key_padding_mask=SOURCE == 0)
    y, causal = (
        network.target_embedding(PREVIOUS) * 4 + sinusoids(4, 16),
        nn.Transformer.generate_square_subsequent_mask(4),
    )
    for block in network.decoder:
        y = torch_layer(block)(
            y, network.encoder_norm(x), tgt_mask=causal, memory_key_padding_mask=SOURCE == 0
        )
    torch.testing.assert_close(
        network(SOURCE, PREVIOUS), network.decoder_norm(y) @ network.target_embedding.weight.T
    )


@pytest.mark.parametrize("positions", [True, False])
def test_only_positions_tell_the_source_order(network, positions):
    network.positions = positions
    forwards, backwards = (network(source, PREVIOUS[:1]) for source in (SOURCE[:1], SOURCE[:1].flip(1)))
    assert torch.allclose(forwards, backwards, atol=1e-5) != positions


def test_batched_translation_equals_one_at_a_time(network):
    texts = ["abcdefg", "a", "hg fe"]
    assert network.translate(texts, 3) == [network.translate([text], 3)[0] for text in texts]


@torch.no_grad()
def test_going_on_from_past_keys_and_values_equals_a_whole_pass(network):
    sources = [[4, 5, 6, 7, 2], [8, 9, 2]]
    next_token = network.next_token_of_many(sources)
    for inputs, prefixes in (
        ([0, 1], [(), ()]),
        ([1, 0, 0], [(5,), (6,), (7,)]),
        ([0, 1], [(7, 4), (5, 9)]),
        ([0], [(6, 6, 6)]),  # its parent was never asked about
    ):
        whole = network(SOURCE[inputs], torch.tensor([(1, *y) for y in prefixes]))[:, -1]
        np.testing.assert_allclose(next_token(inputs, prefixes), log_probabilities(whole), atol=1e-5)


def test_a_target_far_longer_than_its_source_can_be_written():
    pairs = [(str(n), "abcdefghijklmnopqrst") for n in range(30)]
    assert compare_positions(pairs, steps=40).runs[0].exact == 1


def test_a_typeset_target_counts_as_right_and_a_small_test_is_called_weak():
    trained = compare_positions([(str(n), "l’a  b… ") for n in range(30)], steps=40)
    assert trained.runs[0].outputs == ("l'a b...",) * 3 and trained.runs[0].exact == 1
    assert "Only 3 pairs" in trained.notes[-1]


def test_a_saved_model_reads_the_same(network, tmp_path):
    save(network, tmp_path / "mine.safetensors")
    np.testing.assert_array_equal(
        attention("abc", tmp_path / "mine.safetensors").weights, attention("abc", network).weights
    )


@pytest.mark.parametrize("decoder", [False, True])
def test_each_stage_of_the_walk_follows_from_the_last(network, decoder):
    stages = walk_block("abc d", network, pair="cab", decoder=decoder).stages
    at = {(stage.part, stage.name): stage.values for stage in stages}
    x = at["input", "Block input"]
    np.testing.assert_allclose(x, stages[0].values + stages[1].values, atol=1e-6)
    for part in ["attention", "cross"][: 1 + decoder]:
        x = x + at[part, "Heads mixed"]
        np.testing.assert_allclose(at[f"{part} sum", "Residual"], x, atol=1e-6)
        alpha, v = at[part, "Weights"], at[part, "Values"]
        np.testing.assert_allclose(at[part, "Contexts"][:, :4], alpha[:, : len(v)] @ v[:, :4], atol=1e-6)
    np.testing.assert_allclose(stages[-1].values, x + stages[-2].values, atol=1e-6)


@pytest.mark.parametrize(
    ("pairs", "cause"),
    [
        ([("a", "b")] * 50, "different sources"),
        ([(f"{n}" * 101, "b") for n in range(30)], "over 100 characters: 30"),
    ],
)
def test_unusable_pairs_are_refused(pairs, cause):
    with pytest.raises(InputError, match=cause):
        compare_positions(pairs)


def test_the_bundled_model_translates():
    texts = ["Le chat dort sur la table.", " ", "Il pleut. " * 30]
    cat, nothing, rain = load("transformer").translate(texts)
    assert (cat, nothing, rain.count("raining")) == ("The cat is sleeping on the table.", "", 30)
    assert card("transformer")["scores"]["Test BLEU, beam of 5"] >= 42
