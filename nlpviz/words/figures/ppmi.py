"""A typed text's counts beside their PPMI."""

from nlpviz.draw import Panels, heatmap
from nlpviz.draw.labels import short
from nlpviz.draw.plot import draws
from nlpviz.words.figures.window import last_words
from nlpviz.words.traces import WindowCounts

NUMBERED = 12  # words, in a matrix whose cells have room for their numbers


@draws(WindowCounts, "ppmi")
def counts_and_ppmi(trace: WindowCounts, word: str = "", mark: tuple[int, int] | None = None) -> Panels:
    """Of a large matrix it draws the commonest words, or `word` and its neighbours. The sums are of all."""
    cells = trace.cells()
    shown, _ = last_words(trace, cells, word)
    words, panels = [short(trace.words[w], 10) for w in shown], []
    for name, matrix, numbers in (("Count X", cells, ".3~g"), ("PPMI", trace.ppmi(), ".2~f")):
        whole = {
            "centre word": [trace.words[i] for i, _ in matrix],
            "near": [trace.words[j] for _, j in matrix],
            name: list(matrix.values()),
        }
        panels.append(
            heatmap(
                [[matrix.get((i, j), 0) for j in shown] for i in shown],
                rows=words,
                columns=words,
                alt=f"{name} for each two words.",
                value=name,
                numbers=numbers if len(shown) <= NUMBERED else None,
                mark=mark,
                height=max(290, 90 + 15 * len(shown)),
                table=whole,
            )
        )
    return Panels(panels)
