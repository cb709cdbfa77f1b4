"""The mix of ELMo's layers: every word's vector, and the working of one of its numbers."""

from collections.abc import Sequence
from typing import Any

from scipy.special import softmax

from nlpviz.contextual.figures.parts import part_of
from nlpviz.contextual.traces import ElmoTrace, cosines
from nlpviz.draw import Canvas, Drawing, Panels, heatmap, theme
from nlpviz.draw.plot import draws

MIXED = 50  # words in a part


@draws(ElmoTrace, "mix")
def mix_view(
    trace: ElmoTrace,
    weights: Sequence[float] = (0, 0, 0),
    gamma: float = 1.0,
    part: int = 0,
    normalise: bool = False,
    entry: tuple[int, int] | None = None,
) -> Panels:
    """Each word's mixed vector, and the cosines between them. A part has up to 50 words.

    `entry` is a (word, dimension) to outline.
    """
    places = part_of(range(len(trace.words)), MIXED, part)
    x, words = trace.mix(weights, gamma, normalise)[places], [trace.words[k] for k in places]
    height = max(330, 110 + 16 * len(words))  # room for every label
    by_word: dict[str, Any] = {"rows": words, "height": height}
    mark = (entry[0] - places[0], entry[1]) if entry and entry[0] in places else None
    halves, similarity = "dimension (forward half, then backward)", cosines(x)
    alt = "The mixed vector of each word."
    vectors = heatmap(x, alt=alt, x=halves, signed=True, limit=1.5, mark=mark, **by_word)
    by_word |= {"columns": words, "value": "cosine", "signed": bool(similarity.min() < 0)}
    alike = heatmap(similarity, alt="Cosines between the words.", limit=1, **by_word)
    return Panels([vectors, alike], stacked=len(words) > 20)


@draws(ElmoTrace, "working")
def mix_working(
    trace: ElmoTrace,
    weights: Sequence[float] = (0, 0, 0),
    gamma: float = 1.0,
    normalise: bool = False,
    entry: tuple[int, int] = (0, 0),
) -> Drawing:
    """One (word, dimension) of the mix, from that number in each layer."""
    k, i = entry
    h, s = (trace.normalised_layers if normalise else trace.layers)[:, k, i], softmax(weights)
    value = trace.mix(weights, gamma, normalise)[k, i]
    shares = f"s = softmax({', '.join(f'{w:g}' for w in weights)}) = ({', '.join(f'{x:.3f}' for x in s)})"
    terms = " + ".join(f"{s_j:.3f} × ({h_j:z.2f})" for s_j, h_j in zip(s, h, strict=True))
    total = f"γ Σ s h = {gamma:g} × [{terms}] = {value:z.2f}"
    lines = [f"The layers' shares: {shares.replace('-', '−')}"]
    lines += [f"“{trace.words[k][:20]}”, dimension {i}: {total.replace('-', '−')}"]
    canvas = Canvas()
    canvas.text(theme.WIDTH / 2, 14, lines[0])
    canvas.text(theme.WIDTH / 2, 42, lines[1], size=18, bold=True)
    table = {"layer": range(len(h)), "w": weights, "s": s, "h": h, "γ s h": gamma * s * h}
    return canvas.drawing(theme.WIDTH, 58, alt=". ".join(lines), table=table)
