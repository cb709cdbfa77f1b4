"""The tabs of the contextual page."""

import streamlit as st

from nlpviz import ui
from nlpviz.contextual import reading
from nlpviz.contextual.bert import NAMES
from nlpviz.contextual.blanks import fill_blank
from nlpviz.contextual.figures import elmo as figures
from nlpviz.contextual.figures.senses import senses_view
from nlpviz.contextual.senses import senses
from nlpviz.contextual.traces import ElmoTrace, Senses, shares
from nlpviz.contextual.uses import found_uses
from nlpviz.core import places
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Report, ignore
from nlpviz.io.files import Upload, read_text
from nlpviz.words.questions import gensim_file

USES = {
    word: (places.ASSETS / "examples" / "contextual" / f"{word}.txt").read_text(encoding="utf-8").strip()
    for word in ("bank", "play", "left", "light")
}
SENTENCES = {
    "History": "The president of the United States signed the treaty in 1919.",
    "One word, two senses": "She left the house with a book in her left hand.",
    "Made-up words": "The glorpish farmers were blicketing near the river.",
}
SPELLINGS = {
    "A slip": "goverment",
    "A made-up verb": "blicketing",
    "A year": "2187",
    "A rare word": "palaeobotanist",
}
BLANKS = {
    "The clue comes before": "He moved to the United ___ and found work.",
    "The clue comes after": "The family lived in ___ Africa for many years.",
    "It takes both sides": "The ___ barked at the postman.",
}
FROM_NEWS = 10
STEP = "Step through the layers. Point at a sentence or a dot to find it everywhere."
GROUP = "Step through the layers. To colour and score the senses, part them by empty lines under “Sentences”."


def _bert(wanted: bool) -> str | None:
    """The chosen masked language model, once it is on this machine."""
    if not wanted:
        return None
    with ui.settings():
        name = ui.select("Masked language model", NAMES, key="hub")
    with ui.explained_errors():  # with no network, the bundled models are still shown
        return name if ui.need_hub(name) else None
    return None


def _senses(word: str, source: str | Upload, bert: str | None, report: Report = ignore) -> Senses:
    running = isinstance(source, Upload)
    text = read_text(source) if isinstance(source, Upload) else source
    return senses(word, text, running=running, bert=bert, report=report)


def _ready_made(word: str) -> str:
    """Sentences for a word: its example's, or else some from gensim's news corpus."""
    if word.strip().lower() in USES:
        return USES[word.strip().lower()]
    try:
        uses, _ = found_uses(word, read_text(gensim_file("lee_background.cor")))
    except InputError:
        return ""
    return "\n".join(list(dict.fromkeys(use.sentence for use in uses))[:FROM_NEWS])


def one_word() -> None:
    with ui.row(vertical_alignment="center"):
        word = ui.text(
            "Word", "bank", key="word", width=130, placeholder="Word", label_visibility="collapsed"
        )
        with st.popover("Sentences", icon=":material/edit:"):
            label = "One sentence a line, and an empty line between senses"
            typed = ui.text(label, ui.cached(_ready_made, word), key="sentences", lines=12, width=520)
        file = ui.upload("Find it in a text", key="text-file", help="A plain text file.")
        for example in USES:
            view = {"word": example, "sentences": None, "text-file": None}
            st.button(example, on_click=ui.remember, kwargs=view, type="tertiary", key=f"example-{example}")
        wanted = ui.toggle("Add BERT", key="bert")
    if word.strip() and not (file or typed.strip()):
        raise InputError(
            f"There are no ready sentences for “{word[:40]}”: write some under “Sentences”, or find it in a text."
        )
    ui.card("vectors")
    bert = _bert(wanted)
    if bert or file:
        result = ui.background("Reading", _senses, word, file or typed, bert)
    else:
        result = ui.cached(_senses, word, typed, None)
    if result:
        ui.show(ui.cached(senses_view, result), key="senses-bert" if bert else "senses")
        ui.note(result.note or (GROUP if result.models["ELMo"].separation is None and not file else STEP))
    source = f"read_text({file.name!r}), running=True" if file else repr(typed)
    ui.python(f"""
        import nlpviz
        from nlpviz.contextual.senses import senses
        from nlpviz.files import read_text

        nlpviz.plot(senses({word!r}, {source}, bert={bert!r}))
    """)


def _read() -> tuple[str, ElmoTrace, str]:
    text = ui.text_source(SENTENCES, key="sentence", label="Sentence")
    trace = ui.cached(reading.elmo, text)
    part = f"The first {figures.SHOWN} of {len(trace.words):,} words are drawn. "
    return text, trace, part * (len(trace.words) > figures.SHOWN)


def directions() -> None:
    text, trace, part = _read()
    ui.show(figures.directions_view(trace), key="directions")
    grey = "Grey words are read by their letters, but can be predicted only as <unk>. " * (
        not all(trace.known)
    )
    ui.note(f"{part}{grey}Neither direction sees the word that it predicts.")
    ui.python(f"""
        import nlpviz
        from nlpviz.contextual.reading import elmo

        nlpviz.plot(elmo({text!r}))
    """)


def mix() -> None:
    with ui.settings():
        names = ("w₀: letters", "w₁: first LSTM", "w₂: second LSTM")
        weights = [
            ui.slider(name, -5.0, 5.0, 0.0, key=f"w{j}", step=0.5, format="%.1f")
            for j, name in enumerate(names)
        ]
        gamma = ui.slider("γ: scale", 0.1, 3.0, 1.0, key="gamma", step=0.1, format="%.1f")
    text, trace, part = _read()
    ui.show(figures.mix_view(trace, weights, gamma), key="mix")
    terms = " + ".join(f"{s:.2f} · layer {j}" for j, s in enumerate(shares(weights)))
    ui.note(f"{part}With s = softmax(w) from the settings, each word's vector is {gamma:.1f} · ({terms}).")
    ui.python(f"""
        from nlpviz.contextual.figures.elmo import mix_view
        from nlpviz.contextual.reading import elmo

        mix_view(elmo({text!r}), weights={weights}, gamma={gamma})
    """)


def letters() -> None:
    word = ui.text_source(SPELLINGS, key="spelling", label="Any word")
    result = ui.cached(reading.spelling, word)
    ui.show(figures.spelling_view(result), key="spelling")
    static = "have a row" if word in ui.model("vectors") else "have nothing"
    ui.note(
        f"The static vectors {static} for “{result.word[:40]}”. ELMo reads its letters; ‹ and › mark its ends."
    )
    ui.python(f"""
        import nlpviz
        from nlpviz.contextual.reading import spelling

        nlpviz.plot(spelling({word!r}))
    """)


def blank() -> None:
    text = ui.text_source(BLANKS, key="blank", label="A sentence with ___")
    bert = _bert(ui.toggle("Add BERT, which reads both sides at once", key="bert"))
    result = ui.cached(fill_blank, text, bert=bert)
    ui.show(figures.blank_view(result), key="blank")
    size = " BERT is also far larger, and has read far more." * bool(bert)
    ui.note(f"ELMo's two directions never meet before they predict. Its <unk> is left out.{size}")
    ui.python(f"""
        import nlpviz
        from nlpviz.contextual.blanks import fill_blank

        nlpviz.plot(fill_blank({text!r}, bert={bert!r}))
    """)
