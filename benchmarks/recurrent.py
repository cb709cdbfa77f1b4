"""Processor time for the gates and gradients pages, beside the same work done with PyTorch's own tools."""

import time
from functools import partial

import torch
from torch import nn

import nlpviz
from benchmarks.timing import seconds, timed
from nlpviz.draw.wire import to_json
from nlpviz.recurrent import through_time
from nlpviz.textbook.backpropagation_through_time import jacobians
from nlpviz.textbook.recurrent_cells import LSTMStep, stacked, unroll

STORY = nlpviz.read_text(nlpviz.example("recurrent/story.txt"))


def milliseconds(work, *arguments, **options):
    return f"{1000 * seconds(partial(work, *arguments, **options), repeats=7):,.1f}"


@torch.inference_mode()
def states_by_pytorch(length):
    """What LSTMVis asks its user to compute first: h and C at each step, with no gates."""
    cell, state, states = nn.LSTMCell(32, 192), None, []
    for x in torch.randn(length, 1, 32):
        states.append(state := cell(x, state))
    return [torch.cat(each) for each in zip(*states, strict=True)]


def jacobians_by_pytorch(cell, xs, states):
    def advance(x, s):
        h, C = s.chunk(2)
        step = cell(x, LSTMStep(None, None, None, None, C, h))
        return torch.cat([step.hidden, step.cell])

    return torch.func.vmap(torch.func.jacrev(advance, argnums=1))(xs, states)


def sent(figure, trace):
    return to_json(nlpviz.plot(trace, figure))


def reading():
    print("| Characters | `gates`, ms | `nn.LSTMCell`, states only, ms | GRU, ms | Heatmap, ms | Cell, ms |")
    print("|---|---|---|---|---|---|")
    for length in (240, 2000, 10_000):
        trace = nlpviz.gates(text := (STORY * 5)[:length])
        times = [
            milliseconds(nlpviz.gates, text),
            milliseconds(states_by_pytorch, length),
            milliseconds(nlpviz.gates, text, "gru"),
            *(milliseconds(sent, figure, trace) for figure in ("", "cell")),
        ]
        print(f"| {length:,} | {' | '.join(times)} |")


def gradients():
    print("\n| LSTM steps | `gradient_flow`, ms | Its Jacobians, ms | `vmap(jacrev)`, ms |")
    print("|---|---|---|---|")
    cell = through_time.untrained("lstm", scale=1, activation="tanh", forget_bias=3, init="gaussian", seed=0)
    for length in (60, 200):
        xs = torch.randn(length, through_time.INPUTS).double()
        steps = unroll(cell, xs[:, None])
        last = stacked(steps[:-1])
        times = [
            milliseconds(through_time.gradient_flow, "lstm", length=length),
            milliseconds(jacobians, cell, steps),
            milliseconds(jacobians_by_pytorch, cell, xs, torch.cat([last.hidden, last.cell], -1)[:, 0]),
        ]
        print(f"| {length} | {' | '.join(times)} |")


def live(name, train):
    """A table row: how long a training takes, and its held-out accuracy at the first look and within 3 s."""
    start, early = time.process_time(), []

    def watch(progress):
        if "held-out accuracy" in progress.curves and time.process_time() - start <= 3:
            early.append(progress.curves["held-out accuracy"])

    _, taken = timed(partial(train, report=watch))
    return f"| {name} | {taken:.1f} | {f'{early[0]:.0%} to {early[-1]:.0%}' if early else ''} |"


def training():
    nlpviz.train_recurrent(steps=1)  # the optimiser's imports
    print("\n| Default training | Seconds | Held-out accuracy in the first 3 s |\n|---|---|---|")
    print(live("Counting", nlpviz.train_recurrent))
    print(
        live(
            "A short story",
            partial(nlpviz.train_recurrent, text=STORY, units=64, steps=1000, learning_rate=0.01),
        )
    )
    print(live("The race", nlpviz.race_cells))


def main():
    torch.set_num_threads(1)
    reading()
    gradients()
    training()


if __name__ == "__main__":
    main()
