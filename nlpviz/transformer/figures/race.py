"""Two tiny Transformers, with and without positional encoding, side by side."""

from nlpviz.draw import Canvas, Panels, lines, theme
from nlpviz.draw.plot import draws
from nlpviz.transformer.figures.working import fitted
from nlpviz.transformer.traces import PositionRace

SHOWN = 8


@draws(PositionRace)
def learning_curves(race: PositionRace) -> Panels:
    """Accuracy through training, beside each model's answers to pairs that it never saw."""
    curves = lines(
        {each.name: (each.curve[:, 0], each.curve[:, 1]) for each in race.contenders},
        alt="The share of unseen next characters that each model gets right, through training.",
        x="step",
        y="next characters right",
        height=300,
        yaxis={"range": [0, 1.03], "tickformat": ".0%"},
    )
    sources, targets = zip(*race.held_out, strict=True)
    canvas = Canvas()
    for column, title in enumerate(["unseen source", *(each.name for each in race.contenders)]):
        canvas.text(4 + column * 165, 14, title, anchor="start", size=15, bold=True)
    for row, (source, target) in enumerate(race.held_out[:SHOWN]):
        y = 46 + 31 * row
        canvas.text(4, y, fitted(source, 155), anchor="start")
        for column, each in enumerate(race.contenders, 1):
            sign, colour = ("✓", theme.GREEN) if each.outputs[row] == target else ("✗", theme.RED)
            canvas.text(4 + column * 165, y, sign, anchor="start", colour=colour, bold=True)
            canvas.text(
                22 + column * 165, y, fitted(each.outputs[row], 140), anchor="start", tip=f"Target: {target}"
            )
    table = {"source": sources, "target": targets} | {each.name: each.outputs for each in race.contenders}
    return Panels(
        [curves, canvas.drawing(495, 300, alt="Each model's answers.", table=table)], widths=(430, 495)
    )
