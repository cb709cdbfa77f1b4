"""Choosing a test set, and scoring it once for all the tabs."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from nlpviz import ui
from nlpviz.core.progress import Report
from nlpviz.io.files import Upload
from nlpviz.pages.bleu.handover import SENT
from nlpviz.pages.bleu.sentence import as_arguments
from nlpviz.scoring import testsets
from nlpviz.scoring.comparison import compare_systems
from nlpviz.scoring.testsets import ParallelTexts
from nlpviz.scoring.traces import Comparison

SETS = {"simulated": "Simulated", "files": "A file for each", "table": "One table"}
simulated = cache(testsets.simulated)


@dataclass(frozen=True)
class Scored:
    texts: ParallelTexts
    comparison: Comparison
    options: dict[str, Any]
    code: str  # the Python that makes `texts`

    def python(self, expression: str) -> None:
        ui.python(
            f"import nlpviz\nfrom nlpviz.scoring import comparison, testsets\n\ntexts = {self.code}\n"
            "references = list(texts.references.values())\n"
            f"scores = nlpviz.compare_systems(texts.systems, references, {as_arguments(self.options)}, "
            f"resamples={len(self.comparison.bootstrap.samples)})\nnlpviz.plot({expression})"
        )


def scored_test_set(options: dict[str, Any]) -> Scored | None:
    """None while files are missing or scoring goes on."""
    with ui.settings():
        resamples = ui.scale("Resamples", [100, 300, 1000, 3000, 10_000], 1000, key="resamples")
    with ui.row(vertical_alignment="center"):
        sets = SETS | ({"sent": "From the translator"} if SENT in ui.held() else {})
        source = ui.choice("Test set", sets, key="set", label_visibility="collapsed")
        found = {"simulated": example, "files": files, "table": table, "sent": sent}[source]()
    if found is None:
        return None
    texts, code = found
    comparison = ui.background("Scoring", compare, texts, options, resamples)
    return Scored(texts, comparison, options, code) if comparison else None


def compare(texts: ParallelTexts, options: dict[str, Any], resamples: int, report: Report) -> Comparison:
    references = list(texts.references.values())
    return compare_systems(texts.systems, references, **options, resamples=resamples, report=report)


def example() -> tuple[ParallelTexts, str]:
    if ui.setting("set", "") == "sent":
        ui.note("This view was made with the translator's output: send it again from the translation page.")
    else:
        ui.note("Synthetic: news sentences in which three programs replace words at random.")
    return simulated(), "testsets.simulated()"


def sent() -> tuple[ParallelTexts, str]:
    return ui.held()[SENT], "testsets.from_files(['output.txt'], ['reference.txt'])"


def files() -> tuple[ParallelTexts, str] | None:
    systems = ui.uploads("Systems", key="systems", help="A text file for each system, one segment a line.")
    references = ui.uploads("References", key="reference-files", help="A text file for each reference.")
    if not (systems and references):
        ui.note("Upload both, one segment a line.")
        return None
    code = f"testsets.from_files({[file.name for file in systems]}, {[file.name for file in references]})"
    return ui.cached(testsets.from_files, systems, references), code


def table() -> tuple[ParallelTexts, str] | None:
    file = ui.upload("Table", key="table", help="CSV or TSV, with a column for each system and reference.")
    if file is None:
        ui.note("Upload a CSV or TSV file with columns such as source, reference, system A, system B.")
        return None
    columns = ui.cached(testsets.read_columns, file)
    guessed = testsets.guess_roles(columns)
    roles = {name: role for name, role in guessed.items() if role == "source"}
    with ui.settings():
        for role in ("reference", "system"):
            free = [name for name in columns if roles.get(name) != "reference"]
            default = [name for name in free if guessed[name] == role]
            chosen = ui.choices(f"{role.title()} columns", free, key=f"{role}-columns", default=default)
            roles |= dict.fromkeys(chosen, role)
    code = f"testsets.from_columns(testsets.read_columns({file.name!r}), {roles})"
    return ui.cached(table_texts, file, roles), code


def table_texts(file: Upload, roles: dict[str, str]) -> ParallelTexts:
    """Keyed by the file, since comparing the columns themselves at every click would be slow."""
    return testsets.from_columns(ui.cached(testsets.read_columns, file), roles)
