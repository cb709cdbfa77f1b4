"""Pretrained models from the Hugging Face hub or from a folder. No code of theirs is ever run."""

import gc
import threading
from fnmatch import fnmatch
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore

# The models that pages offer by name: the chapters that use each, and its download in megabytes.
OFFERED = {
    "google-bert/bert-base-uncased": (("Transformers",), 441),
    "distilbert/distilbert-base-uncased": (("Transformers",), 269),
    "FacebookAI/roberta-base": (("Transformers",), 501),
    "google-bert/bert-base-multilingual-cased": (("Transformers",), 717),
    "openai-community/gpt2": (("Words", "Translation", "Transformers"), 551),
    "distilbert/distilgpt2": (("Translation",), 356),
    "google-t5/t5-small": (("Translation", "Transformers"), 244),
    "facebook/wav2vec2-base-960h": (("Speech",), 378),
    "openai/whisper-base": (("Speech",), 295),
}
SMALL_FILES = ("*.json", "*.txt", "*.model")  # settings and vocabularies
WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")  # the first kind that a model has
_loading = threading.Lock()


class HubModel(NamedTuple):
    model: Any  # in evaluation mode; shared by all visitors, so never changed
    tokenizer: Any


def find(name: str | Path) -> Path | None:
    """The model's folder, if all of it is on this machine. Asks nothing of the network."""
    from huggingface_hub import try_to_load_from_cache

    try:
        if str(name).strip() and Path(name).expanduser().is_dir():
            return Path(name).expanduser()
        config = try_to_load_from_cache(str(name), "config.json")
    except (OSError, ValueError, RuntimeError):  # not a possible name
        return None
    folder = Path(config).parent if isinstance(config, str) else None
    return folder if folder and any(any(folder.glob(pattern)) for pattern in WEIGHTS) else None


def megabytes(name: str) -> float:
    """The size of the download. For a model that is not in OFFERED, this asks the hub."""
    return OFFERED[name][1] if name in OFFERED else sum(_files(name).values()) / 1e6


def download(name: str | Path, report: Report = ignore) -> Path:
    """The model's folder, fetched if need be."""
    if folder := find(name):
        return folder
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    files = _files(str(name))
    total, done = sum(files.values()) or megabytes(str(name)) * 1e6, 0  # a mirror may give no sizes

    class Reporting(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(disable=True)

        def update(self, n: float | None = 1) -> None:
            nonlocal done
            done += int(n or 0)
            report(Progress(min(done / total, 1) if total else 0, f"{done / 1e6:,.0f} MB so far"))

    try:
        paths = [hf_hub_download(str(name), file, tqdm_class=Reporting) for file in files]
    except _hub_errors() as error:
        raise _explained(str(name), error, f"The download of “{name}” broke off: try again.") from error
    return Path(paths[-1]).parent


def load(name: str | Path, auto_class: str = "AutoModel", **options: Any) -> HubModel:
    """A model as `transformers.<auto_class>` builds it, with its tokenizer. The last two stay in memory."""
    folder = download(name)
    with _loading:
        return _load(folder, str(name), auto_class, **options)


def config(name: str | Path) -> Any:
    """The model's `transformers` configuration, without its weights."""
    import transformers

    try:
        return transformers.AutoConfig.from_pretrained(download(name), trust_remote_code=False)
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(
            f"“{name}” is not a model that transformers can open without remote code."
        ) from error


@lru_cache(maxsize=2)
def _load(folder: Path, name: str, auto_class: str, **options: Any) -> HubModel:
    import torch
    import transformers

    from nlpviz.io.onednn import accelerate

    gc.collect()  # a model that has left the cache refers to itself, so only this frees it
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        build = getattr(transformers, auto_class).from_pretrained
        model = build(folder, trust_remote_code=False, **{"dtype": torch.float32, **options})
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    except Exception as error:  # each architecture and file format raises its own
        cause = str(error).strip().split("\n")[0][:160]
        raise InputError(f"“{name}” does not open as a text or speech model of this kind: {cause}") from error
    accelerate(model)
    return HubModel(model.eval(), tokenizer)


def _files(name: str) -> dict[str, int]:
    """The files to fetch with their sizes. `find` takes config.json as the sign of a whole model, so it is last."""
    from huggingface_hub import model_info

    try:
        siblings = model_info(name, files_metadata=True, timeout=10).siblings or []
    except _hub_errors() as error:
        offline = f"“{name}” needs a download, and the hub cannot be reached: check the network."
        raise _explained(name, error, offline) from error
    sizes = {file.rfilename: file.size or 0 for file in siblings if "/" not in file.rfilename}
    weights = next((found for kind in WEIGHTS if (found := [f for f in sizes if fnmatch(f, kind)])), [])
    if not weights or "config.json" not in sizes:
        raise InputError(f"“{name}” is on the hub, but is not a PyTorch model for transformers.")
    small = [file for file in sizes if any(fnmatch(file, kind) for kind in SMALL_FILES)]
    return {file: sizes[file] for file in sorted(small + weights, key=lambda file: file == "config.json")}


def _hub_errors() -> tuple[type[Exception], ...]:
    from huggingface_hub.utils import httpx  # type: ignore[attr-defined]

    return OSError, ValueError, httpx.HTTPError


def _explained(name: str, error: Exception, otherwise: str) -> InputError:
    from huggingface_hub import errors

    status = getattr(getattr(error, "response", None), "status_code", None)
    if isinstance(error, errors.GatedRepoError):
        return InputError(f"“{name}” is gated: accept its terms on huggingface.co, then run “hf auth login”.")
    if isinstance(error, errors.HFValidationError | errors.RepositoryNotFoundError) or status in (
        401,
        403,
        404,
    ):
        return InputError(
            f"“{name}” is neither a folder nor a model that the hub serves: check the spelling."
        )
    return InputError(otherwise)
