"""One step of one unit of the bundled networks, from its gates rounded as the figure shows them."""

import math
from functools import cache
from random import Random
from typing import Any

import nlpviz
from nlpviz.course.exercises import Kind, Problem
from nlpviz.course.guides import Settings

TEXT = 'She said, "The boat is late," and sat down.'


@cache
def _values(model: str) -> Any:
    return nlpviz.gates(TEXT, model).values


@cache
def _cell(model: str) -> Any:
    """A textbook cell of one unit whose candidate is tanh of its input."""
    import torch

    from nlpviz.nn.training import seeded
    from nlpviz.recurrent.cells import new_cell

    with seeded(0):
        cell = new_cell(model, 1, 1).double().requires_grad_(False)
    cell.affine.bias.zero_()
    cell.affine.weight.copy_(torch.tensor([0, 1]))
    return cell


def _step(model: str, given: dict[str, float]) -> Any:
    """The textbook's step, with its gates held at the given numbers."""
    import torch

    cell, tensors = _cell(model), {name: torch.tensor([x], dtype=torch.double) for name, x in given.items()}
    last = cell.Step(*[tensors["old"]] * len(cell.Step._fields))
    return cell(tensors["candidate"].atanh(), last, tensors.get)


def _choose(random: Random, model: str, gates: tuple[str, ...]) -> tuple[dict[str, float], Any, Settings]:
    """A unit and a step at which every number matters, and rounding does not change the answer."""
    values = _values(model)
    memory = values["cell" if model == "lstm" else "hidden"]
    while True:
        t, unit = random.randrange(1, len(TEXT)), random.randrange(memory.shape[1])
        given = {name: round(float(values[name][t, unit]), 2) for name in (*gates, "candidate")}
        given["old"] = round(float(memory[t - 1, unit]), 2)
        if all(0.15 <= abs(x) <= 0.95 for x in given.values()) and abs(given[gates[0]] - 0.5) > 0.05:
            step, shown = _step(model, given), round(float(values["hidden"][t, unit]), 2)
            if round(step.hidden.item(), 2) == shown and abs(shown) >= 0.1:
                view = {"view": "Cell", "model": model, "text": TEXT}
                return given, step, {**view, "main.unit": unit, "main.step": t}


def _table(numbers: dict[str, float]) -> str:
    cells = " | ".join(f"${x:.2f}$" for x in numbers.values())
    return f"| {' | '.join(numbers)} |\n|{'---|' * len(numbers)}\n| {cells} |"


def lstm_step(random: Random) -> Problem:
    given, step, view = _choose(random, "lstm", ("forget", "input", "output"))
    (f, i, o, new, old), C, h = given.values(), step.cell.item(), step.hidden.item()
    names = ("Forget gate", "Input gate", "Output gate", "Candidate", "Old cell state")
    return Problem(
        "One [[unit]] of an [[LSTM]] reads a character. The [[gates]] have been through their sigmoid, and the "
        f"[[candidate|candidate value]] through its tanh.\n\n{_table(dict(zip(names, given.values(), strict=True)))}"
        "\n\nWhat is the unit's new [[hidden state]] $h_t$?",
        h,
        "Keep part of the old cell, and add part of the candidate:\n\n"
        rf"$$C_t = f\,C_{{t-1}} + i\,\tilde{{C}} = {f} \times ({old}) + {i} \times ({new}) = {C:.3f}$$"
        "\n\nThen show part of the new cell:\n\n"
        rf"$$h_t = o \tanh C_t = {o} \times ({math.tanh(C):.3f}) = {h:.2f}$$",
        view,
    )


def gru_step(random: Random) -> Problem:
    given, step, view = _choose(random, "gru", ("update",))
    (z, new, old), h = given.values(), step.hidden.item()
    table = _table({"Update gate": z, "Candidate": new, "Old hidden state": old})
    return Problem(
        "One [[unit]] of a [[GRU]] reads a character. An [[update gate]] of 0 would leave its state unchanged. The "
        f"[[candidate|candidate value]] already includes the reset gate and the tanh.\n\n{table}\n\n"
        "What is the unit's new [[hidden state]] $h_t$?",
        h,
        "The update gate $z$ is the share of the state that the candidate replaces:\n\n"
        rf"$$h_t = (1 - z)\,h_{{t-1}} + z\,\tilde{{h}} = {1 - z:.2f} \times ({old}) + {z} \times ({new}) = {h:.2f}$$",
        view,
    )


EXERCISES = {"lstm-step": Kind("One LSTM step", lstm_step), "gru-step": Kind("One GRU step", gru_step)}
