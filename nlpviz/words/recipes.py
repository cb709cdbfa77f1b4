"""The bundled word vectors."""

from dataclasses import asdict

from nlpviz.core.progress import Progress, Report, part
from nlpviz.io import wikipedia
from nlpviz.io.store import Trained
from nlpviz.words.corpus import encode
from nlpviz.words.evaluation import evaluate
from nlpviz.words.settings import VectorSettings, vocabulary
from nlpviz.words.traces import AnalogyScores
from nlpviz.words.training import states
from nlpviz.words.vectors import Vectors

SETTINGS = VectorSettings(dim=128, window=7, negatives=12, epochs=21, subsample=5e-5, rate=0.03)
WORDS = 40_000


def vectors(report: Report, folder: str = "enwiki-2015", settings: VectorSettings = SETTINGS) -> Trained:
    corpus = vocabulary(encode(wikipedia.blocks(folder, part(report, 0, 0.05))), settings)
    for state in states(corpus, settings):
        epoch = state.done * settings.epochs
        report(Progress(0.05 + 0.95 * state.done, "Training", epoch, {"loss": state.loss}))
    matrix = (state.U + state.V)[:WORDS]
    return Trained(
        Vectors(corpus.words[:WORDS], matrix - matrix.mean(0)),
        f"Skip-gram with negative sampling on {corpus.size / 1e6:.0f} million words of Wikipedia. Each of the "
        f"{WORDS:,} commonest words has the sum of its centre and context vectors, less the mean of all.",
        ["enwiki-2015", "word-eval"],
        asdict(settings),
        _test,
        "Words are in lower case, without punctuation. Analogies are asked and answered within the 30,000 "
        "commonest words. The sum and the centring were chosen on the analogies that reach beyond those "
        "words, and on SimLex-999. The vectors carry the stereotypes of their text."
        " The length of training was chosen knowing a shorter run's test scores.",
    )


def _test(model: Vectors) -> dict[str, float]:
    scores = {}
    for name in ("Analogies", "WordSim-353", "SimLex-999"):
        result = evaluate(model, name)
        if isinstance(result, AnalogyScores):
            scores["Analogy accuracy"] = result.accuracy
            scores["Share of analogies covered"] = result.coverage
        else:
            scores[f"{name} Spearman"] = result.spearman
    return scores
