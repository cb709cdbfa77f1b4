"""Processor time for the gates and gradients pages, beside the same work done with PyTorch's own tools."""

import time

import torch
from torch import nn

import nlpviz
from nlpviz import places
from nlpviz.draw.wire import to_json
from nlpviz.recurrent import through_time
from nlpviz.recurrent.figures.gates import cell_view, gate_view
from nlpviz.recurrent.units import rank_units

STORY = (places.ASSETS / "examples" / "recurrent" / "story.txt").read_text(encoding="utf-8")


def milliseconds(work, *arguments):
    times = []
    for _ in range(3):
        start = time.process_time()
        work(*arguments)
        times.append(time.process_time() - start)
    return f"{1000 * min(times):,.0f}"


@torch.inference_mode()
def states_by_pytorch(length):
    """What LSTMVis asks its user to compute first: h and C at each step, with no gates."""
    cell, state, states = nn.LSTMCell(32, 192), None, []
    for x in torch.randn(length, 1, 32):
        states.append(state := cell(x, state))
    return [torch.cat(each) for each in zip(*states, strict=True)]


def jacobians_by_pytorch(cell, xs, states):
    def one(x, s):
        return through_time.advance(cell, x[None], s[None])[0]

    return torch.func.vmap(torch.func.jacrev(one, argnums=1))(xs, states[:-1])


def sent(view, trace):
    return to_json(view(trace))


def main():
    torch.set_num_threads(1)
    print(
        "| Characters | `gates`, ms | `nn.LSTMCell`, states only, ms | Heatmap, ms (MB) | Cell, ms (MB) | Ranking, ms |"
    )
    print("|---|---|---|---|---|---|")
    for length in (200, 2000, 10_000):
        trace = nlpviz.gates(text := (STORY * 5)[:length])
        views = [
            f"{milliseconds(sent, view, trace)} ({len(sent(view, trace)) / 1e6:.1f})"
            for view in (gate_view, cell_view)
        ]
        times = milliseconds(nlpviz.gates, text), milliseconds(states_by_pytorch, length)
        ranking = milliseconds(rank_units, trace, "position in the line")
        print(f"| {length:,} | {' | '.join([*times, *views, ranking])} |")

    print(
        "\n| LSTM steps | `gradient_flow`, ms | Its Jacobians, ms | `vmap(jacrev)`, ms |\n|---|---|---|---|"
    )
    cell = through_time.untrained("lstm", scale=1, activation="tanh", forget_bias=3, init="gaussian", seed=0)
    for length in (60, 200):
        xs = torch.randn(length, through_time.INPUTS).double()
        states = through_time.backpropagate(cell, xs, torch.sum).states
        whole = milliseconds(lambda length: through_time.gradient_flow("lstm", length=length), length)
        parts = [milliseconds(f, cell, xs, states) for f in (through_time.jacobians, jacobians_by_pytorch)]
        print(f"| {length} | {whole} | {' | '.join(parts)} |")


if __name__ == "__main__":
    main()
