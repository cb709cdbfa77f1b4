"""The SVD of co-occurrence counts."""

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import Panels, chart
from nlpviz.draw.plot import draws
from nlpviz.words.figures.maps import vectors_map
from nlpviz.words.traces import Factors


@draws(Factors)
def spectrum(factors: Factors) -> go.Figure:
    k = np.arange(1, len(factors.spectrum) + 1)
    bar = go.Bar(
        x=k,
        y=factors.spectrum,
        name="σ",
        customdata=factors.kept,
        hovertemplate="σ%{x} = %{y:.3g}; %{customdata:.0%} so far<extra></extra>",
    )
    title = f"{len(k)} dimensions hold {factors.kept[-1]:.0%} of ‖M‖²"
    alt = f"The singular values: {title}."
    return chart(bar, alt=alt, x="dimension", y="singular value σ", title=title, height=390)


@draws(Factors, "map")
def spectrum_and_map(factors: Factors, words: str = "") -> Panels:
    return Panels([spectrum(factors), vectors_map(factors.vectors, words, (610, 390))], widths=(1, 2))
