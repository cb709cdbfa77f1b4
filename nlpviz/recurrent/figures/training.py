"""A made-up task, and what a network has learnt of it."""

import numpy as np

from nlpviz.draw import Drawing, Mark, Panels, Span, lines, marked_text, theme
from nlpviz.draw.plot import draws
from nlpviz.io.tables import Columns
from nlpviz.recurrent.figures.gates import visible
from nlpviz.recurrent.traces import SKIP, GateTrace, Learnt, TaskExample


@draws(TaskExample)
def task_text(example: TaskExample) -> Drawing:
    """A made-up text, with the right answer under each character that is scored."""
    spans = [
        Span(character) if label == SKIP else Span(character, theme.shade(0.3), visible(label))
        for character, label in zip(visible(example.text), example.labels, strict=True)
    ]
    return marked_text(spans, alt="An example of the task, with the right answers.", size=21, characters=True)


def answer_text(trace: GateTrace) -> Drawing:
    """The network's likeliest answer, written under each character; bluer is surer."""
    sure = np.exp(trace.log_probabilities.max(1))
    spans = [
        Span(visible(token), theme.shade(0.6 * p), visible(answer), mark=Mark(tip=f"probability {p:.2f}"))
        for token, answer, p in zip(trace.tokens, trace.answers, sure, strict=True)
    ]
    table: Columns = {"character": trace.tokens, "answer": trace.answers, "probability": sure}
    alt = "Each character with the network's answer under it."
    return marked_text(spans, alt=alt, table=table, width=460, size=20, characters=True)


@draws(Learnt)
def learning_view(learnt: Learnt) -> Panels:
    """The losses, beside the trained network's answers on a fresh text."""
    losses = {name: tuple(np.array(xy).T) for name, xy in learnt.history.curves.items() if "loss" in name}
    chart = lines(losses, alt="The loss as training went on.", x="step", y="bits a character", height=230)
    return Panels([chart, answer_text(learnt.trace)])
