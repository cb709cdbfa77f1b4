"""What GloVe fits, and how much each pair counts."""

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import Panels, chart, literal, theme
from nlpviz.draw.plot import draws
from nlpviz.words.traces import GloveFit

HEIGHT = 370
RING = {"size": 16, "symbol": "circle-open", "color": theme.RED, "line": {"width": 3}}


@draws(GloveFit)
def glove_fit(fit: GloveFit, chosen: int | None = None) -> Panels:
    """The weight of each count, and the model's prediction against the logarithm of the count."""
    return Panels([_weights(fit, chosen), _predictions(fit, chosen)], widths=(2, 3))


def _weights(fit: GloveFit, chosen: int | None) -> go.Figure:
    (counts, weights), end = fit.curve, float(fit.curve[0][-1])
    traces = [go.Scatter(x=counts, y=weights, name="f", mode="lines")]
    if chosen is not None:
        x, f = float(fit.counts[chosen]), float(fit.weights[chosen])
        arrow = {"size": 14, "symbol": "triangle-right", "color": theme.RED}  # for a count past the axis' end
        traces.append(
            go.Scatter(
                x=[min(x, end)],
                y=[f],
                name="chosen",
                mode="markers+text",
                marker=RING if x <= end else arrow,
                text=[f"f({x:.4g}) = {f:.2f}"],
                textposition="bottom left" if x > 0.6 * end else "bottom right",
                cliponaxis=False,
                hoverinfo="skip",
            )
        )
    return chart(
        *traces,
        alt="GloVe's weight rises with the count, until it reaches 1.",
        x="count X<sub>ij</sub>",
        y="weight f(X<sub>ij</sub>)",
        title="How much a pair matters",
        height=HEIGHT,
        xaxis={"range": (0, end)},
        table={"count X": counts, "weight f(X)": weights},
        showlegend=False,
    )


def _predictions(fit: GloveFit, chosen: int | None) -> go.Figure:
    target, predicted = np.log(fit.counts), fit.dots + fit.biases
    ends = [float(target.min()), float(target.max())]
    pairs = {"word i": fit.centres, "word j": fit.contexts, "count X": fit.counts, "weight f(X)": fit.weights}
    marked = [] if chosen is None else [chosen]
    return chart(
        go.Scatter(
            x=target,
            y=predicted,
            name="pairs",
            mode="markers",
            marker={"size": 3 + 5 * fit.weights, "opacity": 0.6, "line": {"width": 0}},
            hovertext=[literal(f"{a}, {b}") for a, b in zip(fit.centres, fit.contexts, strict=True)],
            hovertemplate="%{hovertext}<extra></extra>",
            customdata=list(range(len(target))),
        ),
        go.Scatter(x=ends, y=ends, name="exact fit", mode="lines", line={"dash": "dash"}, hoverinfo="skip"),
        go.Scatter(x=target[marked], y=predicted[marked], name="chosen", marker=RING, hoverinfo="skip"),
        alt="Predictions against log counts. An exact fit would lie on the diagonal.",
        x="log X<sub>ij</sub>",
        y="v<sub>i</sub>·u<sub>j</sub> + b<sub>i</sub> + b̃<sub>j</sub>",
        title=f"The fit for {len(target):,} of {fit.total:,} pairs; heavier ones are larger",
        height=HEIGHT,
        table=pairs | {"log X": target, "v·u + b + b̃": predicted},
        showlegend=False,
    )
