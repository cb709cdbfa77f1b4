"""The tabs of the decoding page."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.decoding.figures.results import sampling_steps, side_by_side
from nlpviz.decoding.figures.tree import search_tree
from nlpviz.decoding.figures.words import NAMES, huge
from nlpviz.decoding.searching import compare_decoders, decode, decode_each, draw_samples
from nlpviz.textbook.search import Prefix

T = TypeVar("T")
GPT2, T5 = "openai-community/gpt2", "google-t5/t5-small"
BUNDLED = {
    "translator": "Translator",
    "translator-plain": "Translator, no attention",
    "transformer": "Transformer translator",
    "lm": "LSTM language model",
}
MODELS = BUNDLED | {GPT2: "GPT-2", T5: "T5 small", "other": "Another hub model"}
FRENCH = {
    "Greedy search loses": "Cet homme a eu de la chance.",
    "An easy sentence": "Il pleut.",
    "Many good answers": "J'ai mal à la tête.",
    "A longer sentence": "Je ne sais pas pourquoi elle est partie si tôt.",
}
PROMPTS = {
    "A film": "The film received",
    "A song": "The song was",
    "A war": "After the war, the ship",
    "A town": "The city is known for",
}
TASKS = {
    "English to German": "translate English to German: The house is small.",
    "English to French": "translate English to French: I miss you a lot.",
}


class Source(NamedTuple):
    text: str
    model: str


def choose_source() -> Source | None:
    """The model and its input, or None while the model needs a download."""
    with ui.settings():
        model = ui.select("Model", MODELS, key="model")
        if model == "other":
            model = ui.text("Hub name or folder", "distilbert/distilgpt2", key="name").strip()
    # Each kind of input has its own setting, so that a change of model keeps a sensible text.
    if model in BUNDLED and model != "lm":
        text = ui.text_source(FRENCH, label="French")
    elif model == T5:
        text = ui.text_source(TASKS, key="task", label="A task and its text")
    else:
        text = ui.text_source(PROMPTS, key="prompt", label="The start of a sentence")
    if model in BUNDLED:
        ui.model(model)
    elif not model:
        raise InputError("Type the name of a model on the hub, or the path of its folder.")
    elif not ui.need_hub(model):
        return None
    return Source(text, model)


def _settings(source: Source, *methods: str) -> dict[str, Any]:
    chosen: dict[str, Any] = {}
    with ui.settings():
        if "beam" in methods:
            chosen["width"] = ui.slider("Beam width", 1, 20, 3, key="width")
            help = "Finished outputs are ranked by log p / length^α."
            chosen["length_penalty"] = ui.slider(
                "Length penalty α", 0.0, 2.0, 0.0, key="penalty", step=0.1, help=help
            )
        if "sampling" in methods:
            chosen["temperature"] = ui.slider("Temperature", 0.0, 2.0, 1.0, key="temperature", step=0.1)
            chosen["top_k"] = ui.scale(
                "Top-k (0 keeps all)", [0, 1, 2, 3, 5, 10, 20, 50, 100], 0, key="top-k"
            )
            chosen["top_p"] = ui.slider("Top-p", 0.05, 1.0, 1.0, key="top-p", step=0.05)
            chosen["seed"] = ui.number("Seed", 0, 999_999, 0, key="seed")
        if "exhaustive" in methods:
            lstm = (
                source.model in BUNDLED and source.model != "transformer"
            )  # whose branches take little memory
            budgets = [30, 100, 300, 1000, 3000] if lstm else [30, 100, 300]
            default = 300 if source.model in BUNDLED else 100
            chosen["budget"] = ui.scale("Budget of model calls", budgets, default, key="budget")
        help = "0 suits the limit to the input."
        chosen["max_length"] = ui.slider("Most tokens", 0, 40, 0, key="length", help=help)
    return chosen


def _run(function: Callable[..., T], source: Source, settings: dict[str, Any]) -> T | None:
    """Bundled models answer at once. A hub model takes seconds, so it shows its progress."""
    if source.model in BUNDLED:
        return ui.cached(function, *source, **settings)
    return ui.background("Searching", function, *source, **settings)


def _python(function: Callable[..., Any], source: Source, settings: dict[str, Any]) -> None:
    arguments = ", ".join([*map(repr, source), *(f"{key}={value!r}" for key, value in settings.items())])
    ui.python(f"import nlpviz\n\nnlpviz.plot(nlpviz.{function.__name__}({arguments}))")


def tree(source: Source) -> None:
    with ui.settings():
        method = ui.select("Search", NAMES, key="search", default="beam")
    settings = _settings(source, method)
    _python(decode, source, {"method": method, **settings})
    beside_greedy = list(dict.fromkeys([method, "greedy"]))
    if not (both := _run(decode_each, source, {"methods": beside_greedy, **settings})):
        return
    found = both[0]
    ui.show(
        ui.cached(search_tree, *both), on_pick=lambda pick: ui.remember(branch="-".join(map(str, pick.value)))
    )
    space = f"There are {huge(found.space)} possible outputs. " if method == "exhaustive" else ""
    ui.note(
        f"{space}Each box gives the log p of its whole branch: nearer 0 is likelier. "
        f"Click one for the sum. {found.note}"
    )
    log_p = {h.tokens: h.log_p for step in found.search.steps for group in step for h in group}
    names = {"-".join(map(str, y)): y for y in log_p}
    if branch := names.get(ui.setting("branch", "")):
        ui.note(" ".join(found.labels[token] for token in branch))
        ui.equation(_branch_equation(branch, {(): 0.0} | log_p))


def _branch_equation(branch: Prefix, log_p: dict[Prefix, float]) -> str:
    terms = " ".join(f"{log_p[branch[: t + 1]] - log_p[branch[:t]]:+.2f}" for t in range(len(branch)))
    return rf"\log p(y \mid x) = \sum_t \log p(y_t \mid y_{{<t}}, x) = {terms} = {log_p[branch]:.2f}"


def four_results(source: Source) -> None:
    settings = _settings(source, *NAMES)
    _python(compare_decoders, source, settings)
    if four := _run(compare_decoders, source, settings):
        ui.show(side_by_side(four), key="four")
        ui.note(
            "Shorter bars are better: a likelier output, or less work. "
            f"A model call is one next-token distribution for one prefix. {four.greedy.note}"
        )


def sampling(source: Source) -> None:
    settings = _settings(source, "sampling")
    _python(draw_samples, source, settings)
    if samples := _run(draw_samples, source, settings):
        ui.show(sampling_steps(samples), key="samples")
        if samples.note:
            ui.note(samples.note)
