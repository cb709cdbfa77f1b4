"""Public data and hub models, which the app fetches on a click."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from nlpviz.core.errors import InputError
from nlpviz.core.hosting import asked_by_host, hosting, only_the_host
from nlpviz.core.progress import Report
from nlpviz.io import catalogue, hub
from nlpviz.io.hub_folders import tidy, version
from nlpviz.ui.address import remember, setting
from nlpviz.ui.cache import CACHE
from nlpviz.ui.calls import cached
from nlpviz.ui.controls import text
from nlpviz.ui.messages import note
from nlpviz.ui.models import model_choice, name_model
from nlpviz.ui.scheduler import Lane
from nlpviz.ui.session import session
from nlpviz.ui.visitors import is_guest
from nlpviz.ui.work import task


def need_data(paths: Sequence[str]) -> list[Path] | None:
    """These files of the catalogue. If any is missing: None, and a button that fetches them."""
    if not (megabytes := catalogue.missing_megabytes(paths)):
        record = session().run.record
        return [record.add(catalogue.fetch(path), record.call(catalogue.fetch, [path], {})) for path in paths]
    name = paths[0].split("/")[0]
    data = catalogue.DATASETS[name]
    if _only_named(data.title):
        return None
    _refuse_guest(data.title)
    note(f"This view needs a download: {data.title} ({data.licence}; {data.credit}).")
    task(
        f"Download {megabytes:,.1f} MB",
        partial(_download, catalogue.fetch_all, paths),
        key=f"fetch-{name}",
    )
    return None


def hub_choice(options: Mapping[str, str], example: str = "") -> str:
    """One of the listed models or, under the option "other", a typed hub name or folder.

    A link's `model` may be any name: one that is not listed moves to the box.
    """
    if (linked := setting("model", "")) and linked not in options:
        remember(model="other", name=linked)
    if (listed := model_choice("Model", options, many=True)) != "other":
        return listed
    return text("Hub name or folder", example, key="name").strip()


def need_hub(name: str) -> bool:
    """Whether a hub model or folder is here, and so named beside the figure. If not, a button fetches it."""
    if is_guest():
        _check_allowed(name)
    if folder := hub.find(name):
        _forget_if_replaced(name, hub.download(folder))
        name_model(tidy(name))
        session().run.lane = Lane.HUB
        return True
    if _only_named(name):
        return False
    _refuse_guest(name)
    megabytes = cached(hub.megabytes, name)
    note(f"This view needs a download: {name} from huggingface.co. It is kept for next time.")
    label = f"Download {megabytes:,.0f} MB" if megabytes else "Download"
    task(label, partial(_download, hub.download, name), key=f"fetch-{name}")
    return False


def _forget_if_replaced(name: str, folder: Path) -> None:
    """Results are cached under the model's name, which stays the same when its files are replaced."""
    now = version(folder)
    if CACHE.versions.setdefault(name, now) == now:
        return
    CACHE.versions[name], model = now, session().run.record.express(name)
    CACHE.drop(lambda entry: model in entry.expression.walk())


def _only_named(title: str) -> bool:
    """Record a missing download. Returns whether that is all: the static site can offer no button."""
    session().run.lacks.append(f"a download ({title})")
    return hosting().is_export


def _refuse_guest(title: str) -> None:
    if is_guest():
        raise only_the_host(title)


def _check_allowed(name: str) -> None:
    """This comes before any look at the disk, so a guest cannot even learn whether a folder exists."""
    allowed = hosting().models
    if allowed is None and name not in hub.OFFERED:
        raise InputError("Visitors to a shared app can use only the models that the page lists.")
    if allowed is not None and name not in allowed:
        others = f"the bundled models and {', '.join(allowed)}" if allowed else "the bundled models"
        raise InputError(f"On this server, visitors can use only {others}.")


def _download(fetch: Callable[[Any, Report], object], what: object, report: Report) -> object:
    with asked_by_host():
        return fetch(what, report)
