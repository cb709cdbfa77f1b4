"""What the tabs share: the settings of a score, the test set, and the two systems in question."""

from typing import Any, NamedTuple

import nlpviz
from nlpviz import ui
from nlpviz.pages.bleu.guide import SENT
from nlpviz.scoring.bleu import SMOOTHINGS
from nlpviz.scoring.comparison import Comparison
from nlpviz.scoring.testsets import ParallelTexts
from nlpviz.scoring.tokens import TOKENISERS

TRANSLATORS = {"without attention": "translator-plain", "with attention": "translator"}
SETS = {"simulated": "Simulated", "tatoeba": "Tatoeba", "files": "A file for each", "table": "One table"}
FORMS = "a segment to a line, WMT's <seg> markup, or a column of a table."
TABLE = "A table (CSV, TSV, xlsx, JSON, Parquet) with a column for each system and reference."
COLUMNS = {"reference_columns": "reference-columns", "system_columns": "system-columns"}  # in links


class Scored(NamedTuple):
    texts: ParallelTexts
    comparison: Comparison


def scoring_options() -> dict[str, Any]:
    """Keyword arguments for any scoring function."""
    with ui.settings():
        names = {"auto": "to suit the script"} | {name: name for name in TOKENISERS}
        tokenize = ui.select("Tokeniser", names, key="tokenize")
        return {
            "tokenize": None if tokenize == "auto" else tokenize,
            "order": ui.slider("Longest n-gram", 1, 6, 4, key="order"),
            "smoothing": ui.select("Smoothing", list(SMOOTHINGS), key="smoothing"),
            "lowercase": ui.toggle("Ignore case", key="lowercase"),
        }


def scored_test_set() -> Scored | None:
    """None while files are missing or scoring goes on."""
    options = scoring_options()
    with ui.settings():
        options["resamples"] = ui.scale("Resamples", [100, 300, 1000, 3000, 10_000], 1000, key="resamples")
    with ui.row(vertical_alignment="center"):
        sets = SETS | ({"sent": "From the translator"} if SENT in ui.held() else {})
        source = ui.choice("Test set", sets, key="set", label_visibility="collapsed")
        if source == "files":
            systems = ui.uploads("Systems", key="systems", help=f"A file for each system: {ui.plain(FORMS)}")
            references = ui.uploads(
                "References", key="reference-files", help="A file for each reference, in the same forms."
            )
            if not (systems and references):
                ui.note("Upload both, one segment a line.")
                return None
        elif source == "table":
            if not (table := ui.upload("Table", key="table", help=TABLE)):
                ui.note("Upload a table with columns such as source, reference, system A, system B.")
                return None
        elif source != "tatoeba":
            texts = ui.kept(SENT) if source == "sent" else _simulated()
    if source == "files":
        texts = ui.read(nlpviz.read_test_set, systems, references, key="systems")
    elif source == "table":
        texts = ui.call(ui.read(nlpviz.read_output_table, table, key="table", settings=COLUMNS).test_set)
    elif source == "tatoeba" and not (texts := _tatoeba()):
        return None
    ui.tie("system", "baseline", "find", "segment", to=texts)
    comparison = ui.background("Scoring", nlpviz.compare_systems, texts.systems, texts.references, **options)
    return Scored(texts, comparison) if comparison else None


def chosen_pair(comparison: Comparison) -> tuple[str, str]:
    """The system under study, and the baseline."""
    names = comparison.systems
    with ui.settings():
        system = ui.select("System", names, key="system", default=names[min(1, len(names) - 1)])
        return system, ui.select("Baseline", names, key="baseline") if len(names) > 1 else system


def _tatoeba() -> Any:
    """Two real translators' outputs for sentences that they never saw. None until they are ready."""
    if not ui.need_data(["tatoeba/fra-eng.zip"]):
        return None
    models = {title: ui.model(name) for title, name in TRANSLATORS.items()}
    ui.name_model("the two bundled translators, on Tatoeba's test split")
    return ui.background("Translating", nlpviz.translate_test_set, ui.call(nlpviz.read_tatoeba).test, models)


def _simulated() -> ParallelTexts:
    if ui.setting("set", "") == "sent":
        ui.note("This view was made with the translator's output: send it again from the translation page.")
    else:
        ui.note("Synthetic: made-up news, which three programs spoil in different ways.")
    return ui.call(nlpviz.simulated_test_set)
