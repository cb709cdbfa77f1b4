"""GloVe's fit and its two sets of vectors; and counting against predicting."""

from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Report, part
from nlpviz.draw import Figure, lines
from nlpviz.pages.corpus_input import Chosen, choose_corpus, first_word
from nlpviz.pages.word2vec.runs import choose_settings, keep, outcome, run, show_python
from nlpviz.words.comparing import MEASURES, Curves, quality, race
from nlpviz.words.figures import maps, scores
from nlpviz.words.figures.glove import glove_fit
from nlpviz.words.settings import Settings
from nlpviz.words.traces import GloveFit, History, Run
from nlpviz.words.vectors import Vectors

AGREEMENT = "Agreement is Spearman's, with the bundled vectors' cosines among 300 common words. "


def glove() -> None:
    bar = ui.row()
    corpus = choose_corpus(bar)
    with bar:
        shown = ui.choice("Show", {"fit": "Weights and fit", "sets": "U, V and U + V"}, key="show")
    settings = choose_settings(corpus, "glove")
    if not corpus.ready():
        return
    result, above, beside = outcome("Train GloVe", _glove, corpus, settings, picture=_loss)
    if result is None:
        return
    trained, fit = result
    with beside:
        keep(trained.vectors)
    with above, ui.explained_errors():
        if shown == "fit":
            _fit(fit)
        else:
            with bar:
                word = ui.text("Word", first_word(corpus, trained.vectors), key="word", width=150)
            _sets(trained, word)
    show_python(corpus, settings, "fit(run)", uses="glove import fit")


def _glove(corpus: Chosen, settings: Settings, report: Report) -> tuple[Run, GloveFit]:
    from nlpviz.words.glove import fit  # imports numba, which the page's other views can do without

    trained = run(corpus, settings, report)
    return trained, fit(trained)


def _loss(history: History) -> Figure:
    return lines(
        {"loss": (history.epochs, history.losses)}, alt="The loss so far.", x="epochs", y="loss J", log=True
    )


def _fit(fit: GloveFit) -> None:
    i = ui.setting("pair", int(fit.counts.argmax())) % len(fit.counts)
    ui.show(glove_fit(fit, i), key="fit", on_pick=lambda pick: ui.remember(pair=pick.value))
    X, terms = f"{fit.counts[i]:.4g}", f"{fit.dots[i]:.2f} + {fit.biases[i]:.2f}".replace("+ -", "− ")
    ui.note(
        f"Click a pair. “{fit.centres[i]}”, “{fit.contexts[i]}”: J = ½ · f(X) · (v·u + (b + b̃) − log X)² = "
        f"½ · {fit.weights[i]:.3f} · ({terms} − log {X})² = {fit.losses[i]:.4f}"
    )


def _three(trained: Run) -> dict[str, tuple[Vectors, str]]:
    words, (_, _, U, V, _) = trained.corpus.words, trained.state
    sets = {"V": Vectors(words, V), "U": Vectors(words, U), "U + V": trained.vectors}
    try:
        return {
            name: (one, f"{name}: agreement {quality(one, 'Bundled vectors'):.3f}")
            for name, one in sets.items()
        }
    except InputError:  # a corpus that is not English
        return {name: (one, name) for name, one in sets.items()}


def _sets(trained: Run, word: str) -> None:
    rankings = {title: one.neighbours(word) for one, title in ui.cached(_three, trained).values()}
    ui.show(maps.neighbours(rankings), key="sets", on_pick=lambda pick: ui.remember(word=pick.value))
    ui.note(f"The word's neighbours in each set; those that V lacks are bold. {AGREEMENT}")


def four_methods() -> None:
    bar = ui.row()
    corpus = choose_corpus(bar)
    with bar:
        measure = ui.select("Judge by", list(MEASURES), key="measure", width=190)
    settings = choose_settings(corpus, "all")
    if not corpus.ready():
        return
    result, above, _ = outcome(
        "Race live",
        _race,
        corpus,
        settings,
        measure,
        picture=lambda curves: scores.race(curves, MEASURES[measure]),
    )
    if result is not None:
        with above:
            ui.show(scores.race(result[0], MEASURES[result[1]]), key="race")
        ui.note(
            "SVD (of PPMI) and GloVe count first; skip-gram and CBOW predict as they read. "
            + AGREEMENT * (result[1] == "Bundled vectors")
            + corpus.about
        )
    ui.python(
        f"from nlpviz.words.comparing import race\nfrom nlpviz.words.settings import Settings\n{corpus.python}\n"
        f"print(race(corpus, {settings!r}, {measure!r}))"
    )


def _race(corpus: Chosen, settings: Settings, measure: str, report: Report) -> tuple[Curves, str]:
    return race(corpus.read(part(report, 0, 0.1)), settings, measure, part(report, 0.1, 1)), measure
