"""Self-attention, the block, positional encoding and rollout: against references, and behind the views."""

import inspect
import math
import operator
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from torch import nn

from nlpviz.nn.training import seeded
from nlpviz.textbook import positional_encoding, rollout, self_attention, transformer_block
from nlpviz.textbook.positional_encoding import sinusoids
from nlpviz.textbook.rollout import roll_out
from nlpviz.textbook.self_attention import attend, causal_mask
from nlpviz.textbook.transformer_block import Block, Options


def copy_attention(ours, theirs):
    parts = [ours.query, ours.key, ours.value]
    theirs.in_proj_weight.data = torch.cat([part.weight for part in parts])
    theirs.in_proj_bias.data = torch.cat([part.bias for part in parts])
    theirs.out_proj = ours.output


def torch_layer(block):
    kind = nn.TransformerDecoderLayer if block.cross else nn.TransformerEncoderLayer
    layer = kind(16, 4, 24, dropout=0, batch_first=True, norm_first=True)
    copy_attention(block.attention.attention, layer.self_attn)
    layer.linear1, layer.linear2 = block.expand, block.contract
    layer.norm1, layer.norm2 = block.attention.norm, block.norm
    if block.cross:
        copy_attention(block.cross.attention, layer.multihead_attn)
        layer.norm2, layer.norm3 = block.cross.norm, block.norm
    return layer


def test_attention_equals_pytorchs():
    with seeded(0):
        (q, k, v), bias = torch.randn(3, 2, 4, 5, 8), torch.randn(4, 5, 5)
    expected = nn.functional.scaled_dot_product_attention(q, k, v, bias + causal_mask(5))
    torch.testing.assert_close(attend(q, k, v, 8**-0.5, bias, causal_mask(5)).context, expected)


@pytest.mark.parametrize("cross", [False, True])
def test_a_block_and_its_weights_equal_pytorchs(cross):
    with seeded(0):
        block, x, memory = Block(16, 4, 24, cross=cross), torch.randn(2, 5, 16), torch.randn(2, 3, 16)
        for parameter in block.parameters():  # so that the layer norms are not alike
            parameter.data += 0.1 * torch.randn_like(parameter)
    layer, mask = torch_layer(block), nn.Transformer.generate_square_subsequent_mask(5)
    step = block(x, Options(causal_mask(5)), memory)
    torch.testing.assert_close(step.feed_forward.output, layer(x, memory, mask) if cross else layer(x, mask))
    normed = step.attention.sublayer.normed
    _, expected = layer.self_attn(normed, normed, normed, attn_mask=mask, average_attn_weights=False)
    torch.testing.assert_close(step.attention.heads.weights, expected)


def test_sinusoids_follow_the_paper():
    angle = 3 / 10000 ** (4 / 16)
    assert sinusoids(5, 16)[3, 4:6].tolist() == pytest.approx([math.sin(angle), math.cos(angle)], abs=1e-6)


def test_rollout_sums_every_path_through_the_layers():
    alpha = np.random.default_rng(0).dirichlet([1] * 4, (3, 2, 4)).astype(np.float32)
    A = 0.5 * alpha.mean(1) + 0.5 * np.eye(4)
    np.testing.assert_allclose(roll_out(alpha)[2], np.einsum("ab,bc,cd->ad", A[2], A[1], A[0]), atol=1e-6)


@pytest.mark.parametrize(
    ("module", "function", "right", "wrong", "settings", "figure"),
    [
        (self_attention, "scores", "(q * scale)", "q", {}, "main"),
        (self_attention, "attend", ".softmax(-1)", ".sigmoid()", {"cell": "2-2"}, "working"),
        (self_attention, "joined", "c * keep", "c + keep", {"view": "Silence"}, "silence"),
        (transformer_block, "Block.forward", ".relu()", "", {"view": "One block"}, "block"),
        (positional_encoding, "sinusoids", "10_000", "100", {"view": "One block"}, "block"),
        (rollout, "roll_out", " + identity", "", {"rollout": True}, "main"),
    ],
)
def test_an_edit_changes_the_view(open_page, monkeypatch, module, function, right, wrong, settings, figure):
    before, source, edited = open_page("attention", settings).drawn[figure], inspect.getsource(module), {}
    assert right in source
    exec(source.replace(right, wrong), edited)
    find = operator.attrgetter(function)
    monkeypatch.setattr(find(module), "__code__", find(SimpleNamespace(**edited)).__code__)
    differs = open_page("attention", settings).drawn[figure] != before
    assert differs
