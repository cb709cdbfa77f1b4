"""Pretrained models from the Hugging Face hub or from a folder. No code of theirs is ever run."""

import gc
import re
import threading
import warnings
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from nlpviz.core.errors import InputError
from nlpviz.core.hosting import check_download, hosting
from nlpviz.core.places import CANNOT_WRITE
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.io.hub_folders import SMALL_FILES, lacking, matching, tidy, version, weight_files

# The models that pages offer by name: the chapters that use each, and its download in megabytes.
OFFERED = {
    "google-bert/bert-base-uncased": (("Transformers",), 441),
    "distilbert/distilbert-base-uncased": (("Transformers",), 269),
    "FacebookAI/roberta-base": (("Transformers",), 501),
    "google-bert/bert-base-multilingual-cased": (("Transformers",), 717),
    "answerdotai/ModernBERT-base": (("Transformers",), 601),
    "openai-community/gpt2": (("Words", "Translation", "Transformers"), 551),
    "distilbert/distilgpt2": (("Translation",), 356),
    "HuggingFaceTB/SmolLM2-135M-Instruct": (("Translation", "Transformers"), 272),
    "google-t5/t5-small": (("Translation", "Transformers"), 244),
    "facebook/wav2vec2-base-960h": (("Speech",), 378),
    "openai/whisper-base": (("Speech",), 295),
}
UNUSED = ("pooler", "masked_spec_embed")  # weights that many checkpoints lack, and that no view depends on
_loading, _switching = threading.Lock(), threading.Lock()
_alive: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
_xet_before: list[bool] = []  # an item for each download under way


class HubModel(NamedTuple):
    model: Any  # in evaluation mode; shared by all visitors, so never changed
    tokenizer: Any


def find(name: str | Path) -> Path | None:
    """The model's folder: the one named, or the cache's if it is whole. Asks nothing of the network."""
    if hosting().is_export:
        return None
    from huggingface_hub import try_to_load_from_cache

    name = tidy(name)
    try:
        if name and Path(name).expanduser().is_dir():
            return Path(name).expanduser()
        config = try_to_load_from_cache(name, "config.json")
    except (OSError, ValueError, RuntimeError):  # not a possible name
        return None
    return Path(config).parent if isinstance(config, str) and not lacking(Path(config).parent) else None


def megabytes(name: str) -> float:
    """The size of the download. For a model that is not in OFFERED, this asks the hub."""
    name = tidy(name)
    return OFFERED[name][1] if name in OFFERED else sum(_files(name).values()) / 1e6


def download(name: str | Path, report: Report = ignore) -> Path:
    """The folder of a whole model, with any missing files fetched."""
    name = tidy(name)
    folder = find(name) or _fetch(name, report)
    try:
        missing = lacking(folder)
    except OSError as error:
        raise InputError(f"The folder “{name}” cannot be read: {error.strerror}.") from error
    if missing:
        raise InputError(f"“{name}” is not a whole model for transformers: it lacks {missing}.")
    return folder


def load(name: str | Path, auto_class: str = "AutoModel", **options: Any) -> HubModel:
    """A model as `transformers.<auto_class>` builds it, with its tokenizer. The last two stay in memory.

    A part whose weights the checkpoint lacks raises InputError when it is run.
    """
    folder, pieces = download(name), tokenizer(name)
    return HubModel(_model(folder, version(folder), tidy(name), auto_class, **options), pieces)


def config(name: str | Path) -> Any:
    """The model's `transformers` configuration, without its weights."""
    import transformers

    folder = download(name)
    try:
        return transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
    except Exception as error:  # each architecture checks its settings in its own way
        raise InputError(
            f"“{name}” is not a model that transformers can open without remote code: {first_line(error)}"
        ) from error


def generation_config(name: str | Path) -> Any:
    """The tokens with which the model starts and stops writing, among other settings."""
    from transformers import GenerationConfig

    try:
        return GenerationConfig.from_pretrained(download(name))
    except OSError:  # older models keep these settings in config.json
        return GenerationConfig.from_model_config(config(name))


def tokenizer(name: str | Path) -> Any:
    folder = download(name)
    return _tokenizer(folder, version(folder), tidy(name))


def first_line(error: Exception) -> str:
    return str(error).strip().split("\n")[0][:160] or type(error).__name__


@lru_cache(maxsize=4)
def _tokenizer(folder: Path, files: Hashable, name: str) -> Any:
    import transformers

    transformers.logging.set_verbosity_error()
    warnings.filterwarnings("ignore", "Recommended: pip install sacremoses")  # Marian's never calls it
    try:
        found = transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    except Exception as error:  # each kind of tokeniser raises its own
        raise InputError(f"The tokeniser of “{name}” does not open: {first_line(error)}") from error
    if len(found) <= len(found.all_special_tokens) + 1:  # what transformers makes from the wrong files
        raise InputError(f"The tokeniser of “{name}” has no vocabulary: some of its files are missing.")
    return found


@lru_cache(maxsize=2)
def _model(folder: Path, files: Hashable, name: str, auto_class: str, **options: Any) -> Any:
    """transformers can build only one model at a time. Those that are in memory wait for none."""
    key = folder, files, name, auto_class, *options.items()
    with _loading:
        if (model := _alive.get(key)) is None:  # another thread may have built it meanwhile
            model = _alive[key] = _build(folder, name, auto_class, **options)
        return model


def _build(folder: Path, name: str, auto_class: str, **options: Any) -> Any:
    import psutil
    import torch
    import transformers

    from nlpviz.io.onednn import accelerate

    options = {"dtype": torch.float32, **options}
    stored = sum((folder / file).stat().st_size for file in weight_files(p.name for p in folder.iterdir()))
    needed = stored * options["dtype"].itemsize / getattr(config(folder).dtype, "itemsize", 4)
    if needed > (memory := psutil.virtual_memory().total):
        raise InputError(
            f"“{name}” needs {needed / 1e9:,.1f} GB of memory, and there are {memory / 1e9:,.1f}."
        )
    if needed > 10_000_000:  # a model that has left the cache refers to itself, so only this frees it
        gc.collect()
    transformers.logging.disable_progress_bar()
    try:
        build = getattr(transformers, auto_class).from_pretrained
        model, loading = build(folder, trust_remote_code=False, output_loading_info=True, **options)
    except Exception as error:  # each architecture and file format raises its own
        cause = first_line(error)
        raise InputError(f"“{name}” does not open as a text or speech model of this kind: {cause}") from error
    _guard_missing(model, name, loading["missing_keys"])
    accelerate(model)
    return model.eval()


def _guard_missing(model: Any, name: str, missing: Iterable[str]) -> None:
    """transformers fills missing weights at random. The parts that hold them must never run."""
    names = {key for key, _ in model.named_parameters(remove_duplicate=False)}
    absent = sorted(key for key in names.intersection(missing) if not any(part in key for part in UNUSED))
    if len(absent) > 0.9 * len(names):
        raise InputError(
            f"The weights in “{name}” are not those of the model that its config.json describes."
        )

    def refuse(part: str, *call: Any) -> None:
        raise InputError(f"“{name}” was saved without the weights of {part}, which this needs.")

    for key in absent:
        part = key.rpartition(".")[0]
        model.get_submodule(part).register_forward_pre_hook(partial(refuse, part or key))


def _fetch(name: str, report: Report) -> Path:
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    check_download(name)
    files = _files(name)
    total, done = sum(files.values()) or megabytes(name) * 1e6, 0  # a mirror may give no sizes

    class Reporting(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(disable=True)

        def update(self, n: float | None = 1) -> None:
            nonlocal done
            done += int(n or 0)
            report(Progress(min(done / total, 1) if total else 0, f"{done / 1e6:,.0f} MB so far"))

    try:
        with _without_xet():
            paths = [hf_hub_download(name, file, tqdm_class=Reporting) for file in files]
    except _hub_errors() as error:
        raise _explained(name, error, f"The download of “{name}” broke off: try again.") from error
    return Path(paths[-1]).parent


@contextmanager
def _without_xet() -> Iterator[None]:
    """Xet, the hub's usual protocol, downloads on threads of its own, which a report cannot stop.

    The hub serves the same files over plain HTTP. The setting is put back when the last download ends.
    """
    from huggingface_hub import constants

    with _switching:
        _xet_before.append(constants.HF_HUB_DISABLE_XET)
        constants.HF_HUB_DISABLE_XET = True
    try:
        yield
    finally:
        with _switching:
            constants.HF_HUB_DISABLE_XET = _xet_before.pop()


def _files(name: str) -> dict[str, int]:
    """The files to fetch with their sizes. `find` takes config.json as the sign of a whole model, so it is last."""
    from huggingface_hub import model_info

    if re.match(r"[/~.\\]|[A-Za-z]:", name):
        raise InputError(f"There is no model's folder at “{name}”: give the one that holds config.json.")
    try:
        siblings = model_info(name, files_metadata=True, timeout=10).siblings or []
    except _hub_errors() as error:
        offline = f"“{name}” needs a download, and the hub cannot be reached: check the network."
        raise _explained(name, error, offline) from error
    sizes = {file.rfilename: file.size or 0 for file in siblings if "/" not in file.rfilename}
    weights = weight_files(sizes)
    if not weights or "config.json" not in sizes:
        raise InputError(f"“{name}” is on the hub, but is not a PyTorch model for transformers.")
    small = matching(sizes, *SMALL_FILES)
    if not matching(small, "tokenizer*", "vocab*", "*.model"):
        raise InputError(f"“{name}” has no tokeniser, so it reads and writes no text.")
    return {file: sizes[file] for file in sorted(small + weights, key=lambda file: file == "config.json")}


def _hub_errors() -> tuple[type[Exception], ...]:
    from huggingface_hub.utils import httpx  # type: ignore[attr-defined]

    return OSError, ValueError, httpx.HTTPError


def _explained(name: str, error: Exception, otherwise: str) -> InputError:
    from huggingface_hub import constants, errors

    status = getattr(getattr(error, "response", None), "status_code", None)
    if isinstance(error, OSError) and error.errno in CANNOT_WRITE:
        place = constants.HF_HUB_CACHE
        return InputError(
            f"“{name}” cannot be saved in {place} ({error.strerror}): "
            "make room there, or set HF_HOME to another folder."
        )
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
