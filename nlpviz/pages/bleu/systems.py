"""The tabs that compare systems on a whole test set."""

import numpy as np
import streamlit as st

from nlpviz import draw, ui
from nlpviz.core.progress import Progress, Report
from nlpviz.pages.bleu.sentence import show_breakdown
from nlpviz.pages.bleu.testset import Scored
from nlpviz.scoring.chrf import chrf
from nlpviz.scoring.comparison import bleu_by_length, contrast_ngrams, word_accuracy
from nlpviz.scoring.figures import systems as figures
from nlpviz.scoring.figures.formula import corpus_formula
from nlpviz.scoring.testsets import ParallelTexts

ROWS = 500
ORDERS = {
    "file": "as in the file",
    "worst": "worst first",
    "best": "best first",
    "ahead": "biggest wins first",
    "behind": "biggest losses first",
}


def chosen_pair(scored: Scored) -> tuple[int, int]:
    """The system under study, and the baseline."""
    names = scored.comparison.systems
    with ui.settings():
        system = ui.select("System", names, key="system", default=names[min(1, len(names) - 1)])
        baseline = ui.select("Baseline", names, key="baseline") if len(names) > 1 else system
    return names.index(system), names.index(baseline)


def overview(scored: Scored) -> None:
    comparison, (system, baseline) = scored.comparison, chosen_pair(scored)
    test, names, scores = comparison.bootstrap, comparison.systems, comparison.scores
    charts = (
        figures.score_intervals(comparison),
        figures.resampled_scores(test, baseline=baseline, system=system),
    )
    ui.show(
        draw.Panels(charts),
        key="systems",
        on_pick=lambda pick: ui.remember(system=names[pick.row]) if pick.panel == 0 else None,
    )
    ui.show(corpus_formula(scores[system], names[system]), key="formula")
    chrfs = ui.background("chrF", all_chrf, scored.texts, scored.options["lowercase"])
    columns = {
        "system": names,
        "BLEU": test.scores.round(4),
        "95%: from": test.low.round(2),
        "to": test.high.round(2),
        "p-value": [
            "baseline" if k == baseline else f"{p:.4f}" for k, p in enumerate(test.p_values[baseline])
        ],
        **({"chrF": np.round(chrfs, 4)} if chrfs else {}),
        **{
            f"p{n + 1} (%)": [round(s.precisions[n], 1) for s in scores]
            for n in range(scored.options["order"])
        },
        "BP": [round(score.brevity_penalty, 3) for score in scores],
    }
    places = {name: 1 for name in columns if name.endswith("(%)")} | {"BP": 3}
    places |= dict.fromkeys(["BLEU", "95%: from", "to", "chrF"], 2)
    formats = {name: st.column_config.NumberColumn(format=f"%.{n}f") for name, n in places.items()}
    ui.table(columns, key="scores", column_config=formats)
    ui.note(f"{len(comparison.statistics):,} segments. sacreBLEU signature: {scores[0].signature}")
    scored.python("scores")


def all_chrf(texts: ParallelTexts, lowercase: bool, report: Report) -> list[float]:
    scores = []
    for k, (name, output) in enumerate(texts.systems.items()):
        report(Progress(k / len(texts.systems), name))
        scores.append(chrf(output, list(texts.references.values()), lowercase=lowercase).score)
    return scores


def lengths(scored: Scored) -> None:
    ui.show(figures.length_curves(ui.cached(bleu_by_length, scored.comparison)), key="lengths")
    ui.note("Each range is scored as a corpus of its own. A range with few segments is noisy.")
    scored.python("comparison.bleu_by_length(scores)")


def words(scored: Scored) -> None:
    with ui.settings():
        measure = ui.choice("Measure", {"f1": "F1", "precision": "P", "recall": "R"}, key="measure")
    ui.show(
        figures.frequency_curves(ui.cached(word_accuracy, scored.comparison), measure=measure), key="words"
    )
    ui.note("A word counts as right when the same segment of the first reference has it too.")
    scored.python(f"comparison.word_accuracy(scores), measure={measure!r}")


def ngrams(scored: Scored) -> None:
    places = chosen_pair(scored)
    system, baseline = (scored.comparison.systems[k] for k in places)
    with ui.settings():
        n = ui.slider("Words in an n-gram", 1, 4, 2, key="n")
    if system == baseline:
        ui.note(
            "This view contrasts two systems: choose a baseline other than the system, or upload another."
        )
        return
    contrast = ui.cached(contrast_ngrams, scored.comparison, system, baseline, n=n, top=8)
    ui.show(
        figures.contrast_bars(contrast, places),
        key="ngrams",
        on_pick=lambda pick: ui.remember(view="Segments", find=contrast.ngrams[pick.row], segment=None),
    )
    ui.note("Click an n-gram to see its segments." if contrast.ngrams else "Both match the same n-grams.")
    scored.python(f"comparison.contrast_ngrams(scores, {system!r}, {baseline!r}, n={n})")


def segments(scored: Scored) -> None:
    texts, names, scores = scored.texts, scored.comparison.systems, scored.comparison.sentence_scores
    system, baseline = chosen_pair(scored)
    with ui.settings():
        order = ui.select("Segments", ORDERS, key="sort", default="ahead")
        wanted = ui.text("Whose reference has", key="find")
    own, gap = scores[:, system], scores[:, system] - scores[:, baseline]
    keys = {"file": 0 * own, "worst": own, "best": -own, "ahead": -gap, "behind": gap}
    ranked = np.argsort(keys[order], kind="stable")
    ranked = ranked[ui.cached(containing, texts, wanted)[ranked]] if wanted.strip() else ranked
    if not ranked.size:
        ui.note(f"No reference has “{wanted}”.")
        return
    rows, output = ranked[:ROWS].tolist(), texts.systems[names[system]]
    bleus = {f"BLEU: {name}": scores[rows, k].round(1) for k, name in enumerate(names)}
    compared = {title: bleus[title] for title in (f"BLEU: {names[k]}" for k in (system, baseline))}
    columns = {"segment": [i + 1 for i in rows], **compared, "hypothesis": [output[i] for i in rows], **bleus}
    ui.table(
        columns,
        key="segments",
        on_pick=lambda row: ui.remember(segment=rows[row] + 1, ngram=None),
        height=178,
    )
    i = ui.setting("segment", 0) - 1
    i = i if 0 <= i < len(output) else rows[0]
    part = f"The table has the first {ROWS} of {ranked.size:,}. " * (ranked.size > ROWS)
    source = f", from “{texts.sources[i]}”" if texts.sources else ""
    ui.note(f"{part}Tick a row to open it. Segment {i + 1:,} by {names[system]}{source}:")
    options = scored.options | {"tokenize": scored.comparison.scores[0].settings.tokenize}
    show_breakdown(output[i], [text[i] for text in texts.references.values()], options, key="segment")


def containing(texts: ParallelTexts, phrase: str) -> np.ndarray:
    """Spaces and case are ignored, so that a tokenised n-gram finds its sentences."""
    wanted = "".join(phrase.lower().split())
    lines = zip(*texts.references.values(), strict=True)
    return np.array([any(wanted in "".join(line.lower().split()) for line in each) for each in lines])
