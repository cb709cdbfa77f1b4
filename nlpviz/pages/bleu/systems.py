"""Each system's BLEU, and whether it really beats a baseline."""

from nlpviz import ui
from nlpviz.pages.bleu.inputs import Scored, chosen_pair


def systems(scored: Scored) -> None:
    comparison = scored.comparison
    system, baseline = chosen_pair(comparison)

    def choose(pick: ui.Pick) -> None:
        if pick.panel == 0:
            ui.remember(system=comparison.systems[pick.row])

    ui.show(comparison, "bootstrap", system=system, baseline=baseline, key="systems", on_pick=choose)
    if 0 in (score := comparison.scores[comparison.place(system)]).totals and score.score == 0:
        ui.note(
            f"{system} scores 0 because none of its segments is long enough for a {score.totals.index(0) + 1}-gram. "
            "For such short texts, lower “Longest n-gram” in the settings, or read chrF."
        )
    ui.show(comparison, "formula", system=system, key="formula")
    ui.show(
        comparison, "scores", baseline=baseline, chrf=ui.background("chrF", comparison.chrf), key="scores"
    )
    ui.note(f"{len(comparison.statistics):,} segments. sacreBLEU signature: {comparison.scores[0].signature}")
