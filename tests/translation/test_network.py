from itertools import product

import numpy as np
import pytest
import torch

from nlpviz.core.errors import InputError
from nlpviz.io import models
from nlpviz.nn.pairs import batch_of, batches
from nlpviz.nn.seq2seq import log_probabilities
from nlpviz.text.subwords import END
from nlpviz.textbook.beam_search import beam_search
from nlpviz.translation.network import Architecture
from nlpviz.translation.steps import trace_translation
from nlpviz.translation.tasks import task_pairs
from nlpviz.translation.teacher_forcing import loss, numbered, subwords_of, untrained
from nlpviz.translation.training import train_translator

PAIRS = task_pairs("reverse", 40)
CHARACTERS = subwords_of(PAIRS, (0, 0))
SWITCHES = list(product([False, True], [False, True], [False, True], [1, 2], [False, True]))


@pytest.mark.parametrize("attention", ["none", "dot", "additive"])
def test_every_combination_ignores_padding_trains_all_weights_and_steps_as_it_trains(attention):
    for switches in SWITCHES:
        model = untrained(Architecture(*switches, attention=attention, units=8), *CHARACTERS)
        sources, targets = numbered(model, [("abc", "cba"), ("abcdefg", "gfedcba")])
        both, alone = batch_of(sources, targets), batch_of(sources[:1], targets[:1])
        logits = model.network(alone.source, alone.previous).logits[0]
        torch.testing.assert_close(model.network(both.source, both.previous).logits[0, :4], logits)

        next_token = model.next_token(sources[0])
        stepwise = np.concatenate([next_token([tuple(targets[0][:t])]) for t in range(4)])
        np.testing.assert_allclose(stepwise, log_probabilities(logits).detach(), atol=1e-4)

        loss(model, both).backward()
        idle = {name.split(".")[1] for name, p in model.named_parameters() if p.grad is None}
        assert idle == ({"source_norm", "query_norm"} if attention == "none" else set())


def test_reversing_reads_the_source_backwards():
    plain, reverse = (untrained(Architecture(reverse=on), *CHARACTERS).network for on in (False, True))
    ours, theirs = (
        reverse.encode(torch.tensor([[5, 6, 7, END]])),
        plain.encode(torch.tensor([[7, 6, 5, END]])),
    )
    torch.testing.assert_close(ours.summary, theirs.summary)
    torch.testing.assert_close(ours.states, theirs.states[:, [2, 1, 0, 3]])


def test_an_epoch_of_batches_holds_every_pair_once():
    sources = [[10 + i] * (1 + i % 7) + [END] for i in range(200)]
    stream, seen = batches(sources, sources, tokens=50, random=np.random.default_rng(0)), []
    while len(seen) < 200:
        seen += next(stream).source[:, 0].tolist()
    assert sorted(seen) == list(range(10, 210))


def test_live_training_learns_dates_and_the_model_loads_again(tmp_path):
    reports = []
    practice = train_translator(
        "dates", steps=150, attention="additive", bidirectional=True, report=reports.append
    )
    assert practice.accuracy > 0.9
    first, *_, last = (report.snapshot for report in reports if report.snapshot)
    assert last.weights.max(1).mean() > first.weights.max(1).mean()
    models.save(practice.model, tmp_path / "dates.safetensors")
    loaded = models.load(tmp_path / "dates.safetensors")
    assert loaded.translate(["3 May 1987"]) == ["1987-05-03"]
    source = loaded.source.encode(["3 May 1987"])[0]
    found = beam_search(loaded.next_token(source), end=END, max_length=20, width=1).best
    assert np.log(trace_translation("3 May 1987", loaded).p).sum() == pytest.approx(found.log_p, abs=1e-4)


@pytest.mark.parametrize("pairs", [[], [("a", "b")] * 50, "sums"])
def test_too_little_to_train_on_is_named(pairs):
    with pytest.raises(InputError):
        train_translator(pairs)
