"""The shared BiLSTM, dropout and batcher, and the files that release 0.2.0 saved from models with LSTMs."""

from itertools import islice
from pathlib import Path

import numpy as np
import pytest
import torch
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

import nlpviz
from nlpviz.io.store import unpack
from nlpviz.nn.batches import by_length, shuffled_by_length
from nlpviz.nn.lstm import BiLSTM, reverse_within, variational_dropout

SAVED = Path(__file__).with_name("fixtures") / "lstms-v1"
TEXTS = ["a good film", "not a very good film at all", "bad"]


def parses(model):
    return model.decide(TEXTS[1].split()).probabilities


def verdicts(model):
    return model.predict(TEXTS)


def first_pieces(model):
    return np.exp(model.next_token_of_many(model.source.encode(TEXTS))([0, 1, 2], [()] * 3))


OUTPUTS = {
    "parser": parses,
    "classifier": verdicts,
    "translator-one-way": first_pieces,
    "translator-two-way": first_pieces,
    "translator-shared": first_pieces,
}


@pytest.mark.parametrize("name", OUTPUTS)
def test_a_released_file_gives_its_old_outputs_and_is_saved_under_its_old_names(name):
    path = SAVED / f"{name}.safetensors"
    model = nlpviz.load(path)
    with np.load(SAVED / "outputs.npz") as expected:
        np.testing.assert_allclose(OUTPUTS[name](model), expected[name], atol=1e-5)
    np.testing.assert_equal(model.to_stored().arrays, unpack(path.read_bytes(), name).arrays)


@pytest.mark.parametrize("lengths", [[3, 3], [3, 2]])
def test_the_bilstm_equals_pytorchs_on_packed_sentences(lengths):
    ours, theirs = BiLSTM(nn.LSTM(3, 4), nn.LSTM(3, 4)), nn.LSTM(3, 4, bidirectional=True)
    backwards = {f"{name}_reverse": value for name, value in ours.backwards.state_dict().items()}
    theirs.load_state_dict(ours.forwards.state_dict() | backwards)
    x = torch.randn(3, 2, 3)
    expected, _ = pad_packed_sequence(theirs(pack_padded_sequence(x, lengths))[0])
    found = ours(x) if lengths == [3, 3] else ours(x, reverse_within(torch.tensor(lengths), 3))
    real = torch.arange(3)[:, None] < torch.tensor(lengths)
    torch.testing.assert_close(found[real], expected[real])


def test_dropout_keeps_one_mask_for_every_step_and_only_acts_in_training():
    x = torch.ones(5, 40, 50)
    y = variational_dropout(x, 0.25, torch.Generator().manual_seed(0))
    assert (y == y[0]).all()
    assert (y == 0).float().mean() == pytest.approx(0.25, abs=0.03)
    assert y.mean() == pytest.approx(1, abs=0.04)
    assert variational_dropout(x, 0.25, None) is x


@pytest.mark.parametrize(
    ("limits", "expected"),
    [
        ({}, [[2, 5, 4, 0, 3]]),
        ({"tokens": 6}, [[2, 5, 4], [0], [3]]),
        ({"rows": 2}, [[2, 5], [4, 0], [3]]),
        ({"padding": False}, [[2, 5], [4], [0], [3]]),
        ({"tokens": 6, "order": [3, 0, 1, 2, 4, 5]}, [[3], [0, 2], [4, 5]]),
    ],
)
def test_batches_keep_their_limits_and_leave_out_empty_rows(limits, expected):
    assert by_length([3, 0, 1, 9, 2, 1], **limits) == expected


def test_each_epoch_holds_every_row_once_in_new_batches():
    stream = shuffled_by_length([2, 3] * 12, tokens=6, random=np.random.default_rng(0), padding=False)
    first, second = list(islice(stream, 10)), list(islice(stream, 10))
    for epoch in (first, second):
        assert sorted(row for batch in epoch for row in batch) == list(range(24))
    assert sorted(map(sorted, first)) != sorted(map(sorted, second))
