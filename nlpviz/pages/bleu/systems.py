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
    ui.show(comparison, "formula", system=system, key="formula")
    ui.show(
        comparison, "scores", baseline=baseline, chrf=ui.background("chrF", comparison.chrf), key="scores"
    )
    ui.note(f"{len(comparison.statistics):,} segments. sacreBLEU signature: {comparison.scores[0].signature}")
