"""The model that a view uses: choosing it, naming it beside the figure, and keeping a visitor's own."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from nlpviz.io import models
from nlpviz.ui import unsaved
from nlpviz.ui.calls import Kept, call
from nlpviz.ui.controls import Options, choice, row, select
from nlpviz.ui.saving import save_button
from nlpviz.ui.session import session
from nlpviz.ui.slots import upload
from nlpviz.ui.visitors import held

OWN = "own"  # the option of a `model_choice` that stands for the visitor's own model
FILE = "model-file"  # the setting that names an opened model file


@dataclass(frozen=True)
class Own:
    """A visitor's own model of one kind: the last that they trained, unless they have opened a file since."""

    kind: str  # as its file states it
    part: str = "model"  # the attribute of a job's result that is the model; "" for the result itself
    chosen_by: str = ""  # the key of the page's `model_choice`, which turns to each new model

    @property
    def trained(self) -> Kept | None:
        return held().get(f"trained {self.kind}")

    @property
    def opened(self) -> Kept | None:
        return held().get(f"opened {self.kind}")

    @property
    def exists(self) -> bool:
        return bool(self.opened or self.trained)

    def take(self, page: str, *, trained: Kept | None = None, opened: Kept | None = None) -> None:
        """Make a new model the visitor's own."""
        view = session().views.setdefault(page, {})
        held().update({f"trained {self.kind}": trained or self.trained, f"opened {self.kind}": opened})
        if trained:
            view.pop(FILE, None)
            unsaved.watch(trained.value, page=page, slot=self.kind)
        if self.chosen_by and (trained or opened):
            view[self.chosen_by] = OWN
        elif not self.exists and view.get(self.chosen_by) == OWN:
            del view[self.chosen_by]


def name_model(title: str) -> None:
    """Name a model beside the view's first figure. Call it before that is shown."""
    session().run.models[title] = None


def card(name: str) -> None:
    """Name a bundled model beside the figure, and show its card under the page."""
    session().run.cards[name] = None
    name_model(f"{name} (bundled)")


def model(name: str) -> Any:
    """A bundled model, named beside the figure and with its card under the page."""
    card(name)
    return call(models.load, name)


def own_model(own: Own) -> Any:
    """The visitor's own model, named beside the figure; or None."""
    if not (kept := own.opened or own.trained):
        return None
    name_model(f"yours, from {kept.need}" if own.opened else "yours, trained here")
    return kept.use()


def model_choice(label: str, options: Options, *, key: str = "model", many: bool = False, **more: Any) -> str:
    """A `choice` of model, or with `many` a `select`. Links and lessons record it even when it is the default."""
    name = (select if many else choice)(label, options, key=key, **more)
    session().run.implied[key] = name
    return name


def save_model(trained: Any, *, kind: str) -> None:
    """A button that saves a model as the file that `model_files` and `nlpviz.load` open."""
    name, state = f"{kind}.safetensors", session()
    # What a job made without an `Own` is lost as easily. The browser has had this run's news, so run again.
    job = next((need for need in state.run.needs if need.startswith("the result of")), "")
    if job and unsaved.watch(trained, page=state.page, slot=f"{kind}, {job}"):
        st.rerun()
    program = state.run.record.call(models.save, (trained, name), {})
    save_button("Save the model", unsaved.file_of(trained), name, program=program)


def model_files(own: Own, *, shared: str = "") -> None:
    """Buttons that save the model trained here, and open a saved one in its place."""
    with row():
        if own.trained:
            model = session().run.record.add(own.trained.value, own.trained.expression)
            save_model(model, kind=own.kind)
        file = upload(
            "Open a saved model", key=FILE, shared=shared, help="A .safetensors file that nlpviz saved."
        )
    opened = None
    if file:
        model = call(models.load, file, kind=own.kind)
        opened = Kept(model, session().run.record.express(model), f"the file {file.name}")
    if (opened and opened.expression) != (own.opened and own.opened.expression):
        own.take(session().page, opened=opened)
        st.rerun()  # what stands above these buttons was drawn for the model before
