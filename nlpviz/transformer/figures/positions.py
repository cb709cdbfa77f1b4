"""Two tiny Transformers, with and without positional encoding, side by side."""

from functools import partial

from nlpviz.draw import Canvas, Panels, lines, theme
from nlpviz.draw.plot import draws
from nlpviz.transformer.figures.one_weight import fitted
from nlpviz.transformer.traces import PositionComparison

SHOWN = 8


@draws(PositionComparison)
def learning_curves(trained: PositionComparison) -> Panels:
    """Accuracy through training, beside each model's answers to pairs that it never saw."""
    curves = lines(
        {each.name: (each.curve[:, 0], each.curve[:, 1]) for each in trained.runs},
        alt="The share of unseen next characters that each model gets right, through training.",
        x="step",
        y="next characters right",
        height=300,
        yaxis={"range": [0, 1.03], "tickformat": ".0%"},
    )
    sources, targets = zip(*trained.held_out, strict=True)
    canvas = Canvas()
    text = partial(canvas.text, anchor="start")
    for column, title in enumerate(["unseen source", *(each.name for each in trained.runs)]):
        text(4 + column * 165, 14, title, size=15, bold=True)
    for row, (source, target) in enumerate(trained.held_out[:SHOWN]):
        y = 46 + 31 * row
        text(4, y, fitted(source, 155))
        for column, each in enumerate(trained.runs, 1):
            sign, colour = ("✓", theme.GREEN) if each.right[row] else ("✗", theme.RED)
            text(4 + column * 165, y, sign, colour=colour, bold=True)
            text(22 + column * 165, y, fitted(each.outputs[row], 140), tip=f"Target: {target}")
    table = {"source": sources, "target": targets} | {each.name: each.outputs for each in trained.runs}
    answers = canvas.drawing(495, 300, alt="Each model's answers.", table=table)
    return Panels([curves, answers], widths=(430, 495))
