"""What stands under every view: experiments, how it works, its code, its models' cards, and where to go next."""

import html

import streamlit as st

from nlpviz.core.places import PACKAGE
from nlpviz.course.guides import Experiment, Guide, page_after
from nlpviz.course.prose import TERM, term_html
from nlpviz.io import models
from nlpviz.ui.links import link_to
from nlpviz.ui.messages import explained_errors, metrics, note
from nlpviz.ui.session import session

SECTIONS = {
    "how": "How it works",
    "code": "The code",
    "cards": "About the model",
    "python": "Show the Python",
}
# Streamlit's own copy button goes with its table export, which config.toml turns off.
COPY = '<div class="nlpviz-tools nlpviz-copy"><button data-action="copy">Copy</button></div>'


def show(guide: Guide) -> None:
    """Its buttons are plain HTML, handled by `lecture.act`: as widgets they would slow every click by a tenth."""
    state = session()
    offered = {
        "how": state.run.tab,
        "code": state.run.tab,
        "cards": state.run.cards,
        "python": state.run.shown,
    }
    sections = "".join(
        f'<button data-action="section" data-value="{key}" aria-expanded="{str(key == state.section).lower()}">'
        f"{title}</button>"
        for key, title in SECTIONS.items()
        if offered[key]
    )
    st.html(f'<div class="nlpviz-footer nlpviz-sections">{sections}</div>')
    with st.container():
        if offered.get(state.section):
            with st.container(key=f"section-{state.section}", border=True), explained_errors():
                _section(state.section, guide)
    st.html(onward(guide, state.page))


def onward(guide: Guide, page: str) -> str:
    """The experiments to try, and the links to other pages."""
    experiments = "".join(_experiment(number, each) for number, each in enumerate(guide.experiments, 1))
    return (
        f'<footer class="nlpviz-footer"><h2>Try this</h2><div class="nlpviz-experiments">{experiments}</div>'
        f"{_path(guide, page)}</footer>"
    )


def _experiment(number: int, experiment: Experiment) -> str:
    """A question that opens to its predictions. Any of them leads to the view with the answer."""
    choices = [*enumerate(experiment.predictions, 1), (0, "I have no idea")]
    buttons = "".join(
        f'<button data-action="try" data-value="{number} {guess}">{html.escape(words)}</button>'
        for guess, words in choices
    )
    return (
        f'<details name="experiment"><summary>{html.escape(experiment.question)}</summary>'
        f"<div><small>Predict first</small>{buttons}</div></details>"
    )


def _path(guide: Guide, page: str) -> str:
    steps = {
        "Builds on": ", ".join(map(link_to, guide.builds_on)),
        "Practise": link_to("exercises", {"page": page}, "Exercises"),
        "Next": link_to(after) if (after := page_after(page)) else "",
    }
    items = "".join(f"<p><small>{name}</small>{links}</p>" for name, links in steps.items() if links)
    return f'<nav class="nlpviz-path" aria-label="The course">{items}</nav>'


def _section(key: str, guide: Guide) -> None:
    run = session().run
    if key == "how":  # Streamlit typesets with KaTeX, which needs no maths font on the visitor's machine
        st.markdown(TERM.sub(term_html, guide.tabs[run.tab].how), unsafe_allow_html=True)
    elif key == "python":
        st.html(COPY)
        st.code(run.python, wrap_lines=True)
    elif key == "code":
        files = guide.tabs[run.tab].code
        name = st.segmented_control(
            "File", files, default=files[0], required=True, label_visibility="collapsed"
        )
        st.html(COPY)
        st.code((PACKAGE / name).read_text(encoding="utf-8"), line_numbers=True)
    else:
        for name in run.cards:
            _card(name)


def _card(name: str) -> None:
    facts = models.card(name)
    st.markdown(f"**`{name}`** · {facts['description']}")
    metrics({measure: f"{score:,.4g}" for measure, score in facts["scores"].items()})
    for data in facts["data"]:
        note(f"Data: {data['title']} ({data['licence']}). {data['credit']}.")
    recipe = ", ".join(f"{key} {value}" for key, value in facts["settings"].items())
    st.caption(
        f"{facts['notes']}\n\n{facts['megabytes']} MB, trained in {facts['cpu_seconds']:,} CPU seconds: {recipe}."
    )
