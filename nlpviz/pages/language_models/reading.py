"""Tabs for any model: its surprise at a text, its own writing, and its choice between wordings."""

from streamlit.delta_generator import DeltaGenerator

from nlpviz import ui
from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.draw import Panels
from nlpviz.io.tables import to_csv
from nlpviz.language.figures import surprise as figures
from nlpviz.language.reading import LanguageModel
from nlpviz.language.traces import Surprise
from nlpviz.pages.language_models.inputs import TEXTS, any_model, move, position

WORDINGS = {
    "Word order": "The house is small. | Small the is house. | The is small house.",
    "Word choice": "He walked home after school. | He walked house after school.",
    "Agreement": "The songs were written in London. | The songs was written in London.",
    "Words that sound alike": "They lost their first two games. | They lost there first too games.",
}
MOST_WORDINGS, DRAWS = 8, 3


def scored(model: LanguageModel, text: str) -> Surprise | None:
    """A text's surprise. A long file is read in the background, and gives None until it is done."""
    if len(text) <= limits.TEXT_CHARACTERS:
        return ui.cached(model.surprise, text)
    return ui.background("Reading", model.surprise, text)


def whole_table(trace: Surprise) -> None:
    if len(trace.tokens) > figures.MOST_ROWS:
        ui.download(
            "Save every token's surprise",
            lambda: to_csv(figures.surprise_table(trace)).encode("utf-8-sig"),
            "surprise.csv",
        )


def working(trace: Surprise) -> None:
    """Perplexity with its numbers."""
    N, J = len(trace.tokens), trace.cross_entropy
    shown = {
        "Cross-entropy J = Σ bits / N": f"{trace.total_bits:,.1f} / {N:,} = {J:.2f} bits",
        "Perplexity = 2^J": f"2^{J:.2f} = {trace.perplexity:,.1f}",
    }
    if trace.unknown.any():
        shown["Scored as <unk>"] = f"{trace.unknown.sum():,} of {N:,} tokens"
    ui.metrics({label: value.replace("inf", "∞") for label, value in shown.items()})


def _expected(model: LanguageModel, trace: Surprise, t: int) -> Panels:
    """The text, beside the words that the model expected in place of token t."""
    words = model.next_words(trace.tokens[max(t - 5000, 0) : t])
    title = f"After “{' '.join(trace.tokens[max(t - 3, 0) : t])[-26:]}”" if t else "At the start"
    text = figures.surprise_text(trace, chosen=t, width=570, most=60)
    return Panels([text, figures.next_word_bars(words, actual=trace.tokens[t], title=title)], widths=(57, 35))


def surprise(above: DeltaGenerator) -> None:
    with above:
        text = ui.text_source(TEXTS, files=True)
    if not (chosen := any_model()) or not (trace := scored(chosen.model, text)):
        return
    working(trace)
    ui.show(ui.cached(_expected, chosen.model, trace, position(trace.tokens)), key="surprise", on_pick=move)
    ui.note("Click a token to see what the model expected in its place.")
    whole_table(trace)
    call = f"model.surprise({text[: limits.TEXT_CHARACTERS]!r})"
    ui.python(f"{chosen.code}\ntrace = {call}\nprint(trace.perplexity)\nnlpviz.plot(trace)")


def generate(above: DeltaGenerator) -> None:
    with above, ui.row():
        prefix = ui.text(
            "Start",
            "The album was",
            key="prefix",
            placeholder="The first words, if any",
            label_visibility="collapsed",
        )
    with ui.settings():
        temperature = ui.slider("Temperature τ", 0.0, 2.0, 0.8, key="temperature", step=0.1)
        length = ui.slider("Most words", 5, 100, 15, key="length")
        seed = ui.number("Seed", 0, 9999, 0, key="seed")
    if not (chosen := any_model()):
        return
    model, seeds = chosen.model, range(DRAWS * seed, DRAWS * seed + (DRAWS if temperature else 1))
    drawn = [model.generate(prefix, length=length, temperature=temperature, seed=each) for each in seeds]
    titles = [f"{prefix.strip()[-30:]} … (perplexity {trace.perplexity:,.0f})" for trace in drawn]
    first = {f"τ = {t:g}": model.next_words(prefix, temperature=t) for t in (1.0, temperature)}
    rows = figures.surprise_rows(drawn, titles, alt="Text that the model wrote.", width=600)
    ui.show(Panels([rows, figures.temperature_bars(first)], widths=(60, 32)), key="generate")
    ui.note("Under each word, its surprise in bits. The bars are for the first word; <unk> is never drawn.")
    call = f"model.generate({prefix!r}, length={length}, temperature={temperature}, seed={seeds[0]})"
    ui.python(f"{chosen.code}\nnlpviz.plot({call})")


def compare(above: DeltaGenerator) -> None:
    with above:
        text = ui.text_source(WORDINGS, key="wordings", label="Wordings, with | between them")
    if not (chosen := any_model()):
        return
    wordings = [wording.strip() for wording in text.split("|") if wording.strip()]
    if not 2 <= len(wordings) <= MOST_WORDINGS:
        raise InputError(f"Give from 2 to {MOST_WORDINGS} wordings, with | between them.")
    traces = [chosen.model.surprise(wording) for wording in wordings]
    ui.show(figures.preference(traces), key="compare")
    cautions = [
        "Put | between wordings. Each token's surprise is in bits, and one bit more is half as likely."
    ]
    if len({len(trace.tokens) for trace in traces}) > 1:
        cautions.append("These differ in length, and every further token costs bits.")
    if any(trace.unknown.any() for trace in traces):
        cautions.append(
            "A word marked “unk” gets the probability of all unknown words together, which flatters it."
        )
    ui.note(" ".join(cautions))
    ui.python(
        f"{chosen.code}\nfor wording in {wordings!r}:\n    print(model.surprise(wording).total_bits, wording)"
    )
