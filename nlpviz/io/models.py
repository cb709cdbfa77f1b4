"""Loading and saving models, and training the bundled ones with their cards."""

import json
import time
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from nlpviz.core import places, topics
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Report, ignore
from nlpviz.io import catalogue
from nlpviz.io.files import Source, name_of, replacing
from nlpviz.io.reader import Reader
from nlpviz.io.store import Storable, Stored, Trained, pack, unpack

FOLDER = places.ASSETS / "models"
_opened: dict[str, Any] = {}  # the bundled models that have been loaded


def load(name_or_path: Source, *, kind: str | None = None) -> Any:
    """A bundled model by name (one shared object), or a model from a file. `kind` refuses any other kind."""
    model = name_or_path
    if isinstance(model, str) and model in (names := topics.table("RECIPES")):
        return _bundled(model)
    if isinstance(model, str) and not Path(model).exists():
        raise InputError(f"“{model}” is neither a file nor a bundled model ({', '.join(names)}).")
    file = Reader(model)
    if file.start(9)[8:] != b"{" and (found := file.kind()) != "text":  # the header of a safetensors file
        raise InputError(f"{file.name} is not an nlpviz model file. It is {found}.")
    stored = unpack(file.data(), file.name)
    if kind and stored.kind != kind:
        raise InputError(
            f"{name_of(model)} holds a model of the kind “{stored.kind}”, and this needs “{kind}”."
        )
    return _build(stored, name_of(model))


def save(model: Storable, path: str | Path) -> None:
    """Write a model as one safetensors file that `load` opens."""
    with replacing(path) as partial:
        partial.write_bytes(pack(model.to_stored()))


@cache
def _bundled(name: str) -> Any:
    path = FOLDER / f"{name}.safetensors"
    if not path.exists():
        raise InputError(f"The model “{name}” is missing: run “nlpviz train {name}”.")
    _opened[name] = load(path)
    return _opened[name]


def name_of_model(model: Any) -> str:
    """The name or path by which a model was given, or a bundled model's name. Other models have none: ""."""
    if isinstance(model, str | Path):
        return str(model)
    return next((name for name, each in list(_opened.items()) if each is model), "")


def title(model: Any) -> str:
    """A model's name as it stands under a figure. Of a file or folder, only the last part."""
    name = name_of_model(model)
    if name in topics.table("RECIPES"):
        return f"{name} (bundled)"
    return Path(name).name if Path(name).is_absolute() else name


def _build(stored: Stored, name: str) -> Any:
    kinds = topics.table("KINDS")
    if stored.kind not in kinds:
        raise InputError(
            f"{name} holds a model of the kind “{stored.kind}”, which this nlpviz does not know."
        )
    try:
        return resolve_name(kinds[stored.kind]).from_stored(stored)
    except (KeyError, TypeError, ValueError, IndexError, AttributeError, RuntimeError) as error:
        raise InputError(f"{name} is damaged: its arrays do not fit its settings.") from error


@cache
def card(name: str) -> dict[str, Any]:
    """What the recipe recorded about a bundled model."""
    return json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))


def train(name: str, report: Report = ignore) -> dict[str, Any]:
    """Run a recipe, `def recipe(report: Report) -> Trained`, and replace the bundled model and its card."""
    recipes = topics.table("RECIPES")
    if name not in recipes:
        raise InputError(f"There is no recipe “{name}”. The recipes are {', '.join(recipes)}.")
    start = time.process_time()
    trained: Trained = resolve_name(recipes[name])(report)
    seconds = time.process_time() - start
    return publish(name, trained, seconds)


def publish(name: str, trained: Trained, seconds: float) -> dict[str, Any]:
    """Test a trained model in the precision that it is stored in, then write it and its card."""
    data = pack(trained.model.to_stored(), half=True)
    with replacing(checkpoint(name)) as partial:  # a test that fails must not cost the training
        partial.write_bytes(data)
    scores = trained.test(_build(unpack(data, name), name))
    facts = {
        "description": trained.description,
        "data": [catalogue.credit(dataset) for dataset in trained.data],
        "settings": dict(trained.settings),
        "cpu_seconds": round(seconds),
        "megabytes": round(len(data) / 1e6, 2),
        "scores": {measure: round(float(score), 4) for measure, score in scores.items()},
        "notes": trained.notes,
    }
    with replacing(FOLDER / f"{name}.safetensors") as weights, replacing(FOLDER / f"{name}.json") as text:
        weights.write_bytes(data)
        text.write_text(json.dumps(facts, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")
    _bundled.cache_clear()
    card.cache_clear()
    return facts


def checkpoint(name: str) -> Path:
    """Where a recipe saves as it goes. `load` opens the file."""
    return places.cache() / "checkpoints" / f"{name}.safetensors"
