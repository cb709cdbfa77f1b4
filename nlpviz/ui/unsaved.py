"""Trained models that exist only in the server's memory. The page says so until each is saved."""

import uuid
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from nlpviz.course.guides import guide
from nlpviz.io.store import pack
from nlpviz.ui import visitors
from nlpviz.ui.messages import note
from nlpviz.ui.saving import save_button
from nlpviz.ui.session import session
from nlpviz.ui.visitors import held, is_guest

KEPT = 2  # models of each slot: the newest, and the last unsaved one that it replaced


@dataclass
class Trained:
    model: Any
    page: str
    slot: str  # a model replaces the one before it in the same slot
    name: str = field(default_factory=lambda: uuid.uuid4().hex)
    is_saved: bool = False


def _all() -> list[Trained]:
    return held().get("trained models", [])


def watch(model: Any, *, page: str, slot: str) -> bool:
    """Take note of a trained model. Returns whether it is new."""
    if any(each.model is model for each in _all()):
        return False
    for each in [each for each in _all() if each.slot == slot and each.is_saved]:
        each.model = None  # its name stays, so that no browser takes it for lost
    unsaved = [each for each in _all() if each.slot == slot and not each.is_saved]
    dropped = [each.name for each in unsaved[: 1 - KEPT]]
    held()["trained models"] = [each for each in _all() if each.name not in dropped]
    held()["trained models"].append(Trained(model, page, slot))
    return True


def file_of(model: Any) -> partial[bytes]:
    """What makes a model's file when its button is clicked."""
    return partial(_save, model, [each for each in _all() if each.model is model])


def _save(model: Any, watched: list[Trained]) -> bytes:
    data = pack(model.to_stored())
    for each in watched:
        each.is_saved = True
    return data


def warn() -> None:
    """In the settings of the page that trained them: which models would be lost, and when."""
    seconds = visitors.GUEST_GRACE if is_guest() else visitors.OWNER_GRACE
    grace = f"{seconds / 3600:g} hours" if seconds > 3600 else f"{seconds / 60:g} minutes"
    newest = {each.slot: each for each in _all()}
    for each in reversed(_all()):
        if each.is_saved or each.page != session().page:
            continue
        with session().run.settings:
            if each is newest[each.slot]:
                note(
                    "Your trained model is not saved. Training again replaces it, and it is lost when the app "
                    f"stops, or {grace} after your last tab closes."
                )
            else:
                note("The model that you trained before is not saved. The next training may drop it.")
            label = "Save it" if each is newest[each.slot] else "Save the earlier one"
            save_button(label, file_of(each.model), f"{each.page}-{each.name[:6]}.safetensors")


def for_browser() -> list[dict[str, Any]]:
    """The browser asks before a tab closes on an unsaved model, and says so when one has gone."""
    return [{"name": each.name, "page": guide(each.page).title, "saved": each.is_saved} for each in _all()]
