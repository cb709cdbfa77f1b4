"""Public data and hub models, which the app fetches on a click."""

from collections.abc import Sequence
from pathlib import Path

from nlpviz.core.errors import InputError
from nlpviz.io import catalogue, hub
from nlpviz.ui.calls import cached
from nlpviz.ui.messages import note
from nlpviz.ui.models import name_model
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
    _refuse_guest(data.title)
    note(f"This view needs a download: {data.title} ({data.licence}; {data.credit}).")
    task(
        f"Download {megabytes:,.1f} MB",
        lambda report: catalogue.fetch_all(paths, report),
        key=f"fetch-{name}",
    )
    return None


def need_hub(name: str) -> bool:
    """Whether a hub model or folder is here, and so named beside the figure. If not, a button fetches it."""
    if is_guest() and name not in hub.OFFERED:
        raise InputError("Visitors to a shared app can use only the models that the page lists.")
    if hub.find(name):
        name_model(name)
        return True
    _refuse_guest(name)
    megabytes = cached(hub.megabytes, name)
    note(f"This view needs a download: {name} from huggingface.co. It is kept for next time.")
    label = f"Download {megabytes:,.0f} MB" if megabytes else "Download"
    task(label, lambda report: hub.download(name, report), key=f"fetch-{name}")
    return False


def _refuse_guest(title: str) -> None:
    if is_guest():
        raise InputError(f"This view needs a download ({title}), which only the host of the app can start.")
