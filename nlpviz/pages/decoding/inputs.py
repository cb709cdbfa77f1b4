"""What the tabs share: the model with its input, and the settings of each search."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.decoding.searches import RANGES
from nlpviz.decoding.table import TABLE
from nlpviz.io.hub_chat import has_template, reply_end
from nlpviz.text.wrong_language import french_note
from nlpviz.ui.fetch import hub_choice

T = TypeVar("T")
GPT2, T5 = "openai-community/gpt2", "google-t5/t5-small"
SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"
BUNDLED = {
    "translator": "Translator",
    "translator-plain": "Translator, no attention",
    "transformer": "Transformer translator",
    "lm": "LSTM language model",
}
MODELS = BUNDLED | {
    TABLE: "A table that you type",
    GPT2: "GPT-2",
    SMOL: "SmolLM2 135M Instruct",
    T5: "T5 small",
    "other": "Another hub model",
}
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
TABLES = {
    "Greedy search loses": "<s>: the 0.5, a 0.4, my 0.1 | the: cat 0.4, dog 0.35, fox 0.25 | a: dog 0.9, cat 0.1",
    "Short or long": "<s>: yes 0.4, I 0.6 | I: think 0.7, do 0.3 | think: so 0.8, not 0.2",
    "One draw": "<s>: tea 0.5, milk 0.3, juice 0.15, soup 0.05",
}
TASKS = {
    "English to German": "translate English to German: The house is small.",
    "English to French": "translate English to French: I miss you a lot.",
}
QUESTIONS = {
    "A fact": "What is the capital of France?",
    "An open request": "Suggest a name for a grey cat.",
}
LIMITS = [3, 8, 20, 50, 200, 500]
TOP_K = [0, 1, 2, 3, 5, 10, 20, 50, 100]


class Source(NamedTuple):
    text: str
    model: str


def choose_source() -> Source | None:
    """The model and its input, or None while the model needs a download."""
    with ui.settings():
        model = hub_choice(MODELS, "distilbert/distilgpt2")
    # Each kind of input has its own setting, so that a change of model keeps a sensible text.
    if model in BUNDLED and model != "lm":
        text = ui.text_source(FRENCH, label="French")
        if note := french_note(text, model):
            ui.ask(note)
    elif model == TABLE:
        lines = 1 if len(ui.setting("table", "")) < 130 else 2
        text = ui.text_source(TABLES, key="table", label="token: next 0.6, other 0.4 | …", lines=lines)
    elif model == T5:
        text = ui.text_source(TASKS, key="task", label="A task and its text", lines=2)
    elif model == SMOL:
        text = ui.text_source(QUESTIONS, key="prompt", label="A message", lines=2)
    else:
        text = ui.text_source(
            PROMPTS, key="prompt", label="The start of a text", lines=1 if model == "lm" else 2
        )
    if model in BUNDLED:
        ui.card(model)
    elif model == TABLE:
        ui.name_model("your table, in which a token with no row ends the output")
    elif not model:
        raise InputError("Type the name of a model on the hub, or the path of its folder.")
    elif not ui.need_hub(model):
        return None
    return Source(text, model)


def search_settings(source: Source, *methods: str) -> dict[str, Any]:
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
            chosen["top_k"] = ui.scale("Top-k (0 keeps all)", TOP_K, 0, key="top-k")
            chosen["top_p"] = ui.slider("Top-p", 0.05, 1.0, 1.0, key="top-p", step=0.05)
            chosen["seed"] = ui.number("Seed", 0, 999_999, 0, key="seed")
        if "exhaustive" in methods:
            lstm = source.model in BUNDLED and source.model != "transformer"
            budgets = [30, 100, 300, 1000, 3000] if lstm else [30, 100, 300]  # an LSTM's branches are small
            default = 300 if source.model in BUNDLED else 100
            chosen["budget"] = ui.scale("Budget of model calls", budgets, default, key="budget")
        chosen["max_length"] = _length_limit()
        if source.model not in (*BUNDLED, TABLE) and ui.cached(has_template, source.model):
            usual = ui.cached(reply_end, source.model) is not None
            help = "Send the text as a user's message. Without it, the model continues the text."
            chosen["chat"] = ui.toggle("Chat template", usual, key="chat", help=help)
    return chosen


def _length_limit() -> int:
    """0 suits the limit to the input. A link may hold a limit that is not in the list."""
    linked = min(max(ui.setting("length", 0), 0), RANGES["max_length"][1])
    limits = {str(n): str(n or "To suit the input") for n in sorted({0, linked, *LIMITS})}
    return int(ui.select("Maximum length", limits, key="length"))


def search(function: Callable[..., T], source: Source, **settings: Any) -> T | None:
    """Bundled models answer at once. A hub model takes seconds, so it shows its progress."""
    if source.model in (*BUNDLED, TABLE):
        return ui.call(function, *source, **settings)
    return ui.background("Searching", function, *source, **settings)
