import re
from random import Random

import numpy as np
import pytest

from nlpviz import InputError, gates, load, save
from nlpviz.recurrent.live import train_recurrent
from nlpviz.recurrent.tasks import TASKS
from nlpviz.recurrent.traces import SKIP


def last(learnt, curve):
    return learnt.history.curves[curve][-1][1]


@pytest.mark.parametrize(
    ("task", "answer"),
    [
        (
            "counting",
            lambda text, t: (
                "b" if text[: t + 1].count("a") > text[: t + 1].count("b") else " a"[text[t] == " "]
            ),
        ),
        ("brackets", lambda text, t: str(text[: t + 1].count("(") - text[: t + 1].count(")"))),
        ("quotes", lambda text, t: "01"[len(text[: t + 1].split('"')) % 2 == 0]),
        ("memory", lambda text, t: re.findall("[A-D]", text[:t])[-1]),
        ("lookahead", lambda text, t: re.search("[!?]", text[t:])[0]),
    ],
)
def test_tasks_label_rightly(task, answer):
    for seed in range(20):
        text, labels = TASKS[task].write(Random(seed), 48)
        scored = [t for t, label in enumerate(labels) if label != SKIP]
        assert len(text) == len(labels) == 48
        assert scored
        assert [labels[t] for t in scored] == [answer(text, t) for t in scored]


def test_only_a_backward_reader_looks_ahead():
    one, both = (train_recurrent("lookahead", cell="gru", bidirectional=b, steps=50) for b in (False, True))
    assert last(both, "held-out accuracy") > 0.95 > 0.65 > last(one, "held-out accuracy")


def test_any_script_trains_and_survives_a_file(tmp_path):
    learnt = train_recurrent(text="我们去湖边🙂 مرحبا " * 20, cell="coupled", layers=2, steps=60)
    assert last(learnt, "held-out loss") < learnt.history.curves["loss"][0][1] / 2
    save(learnt.network, tmp_path / "mine.safetensors")
    again = gates("我们去", load(tmp_path / "mine.safetensors"), layer=1)
    np.testing.assert_array_equal(
        again.values["cell"], gates("我们去", learnt.network, layer=1).values["cell"]
    )


def test_divergence_has_a_reason():
    assert (
        "learning rate"
        in train_recurrent("brackets", cell="rnn", learning_rate=100, steps=10).history.diverged
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"bidirectional": True}, "see the answer"),
        ({"text": "short"}, "needs 200"),
        ({"task": "x"}, "no task"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(InputError, match=cause):
        train_recurrent(**options)
