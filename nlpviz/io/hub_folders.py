"""What the folder of a pretrained model must hold, and the ways in which people write its name."""

import json
import re
from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path
from urllib.request import url2pathname

WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")  # the first kind that a model has
VOCABULARIES = ("tokenizer.json", "vocab*.json", "vocab.txt", "*.model", "*.spm")  # any one will do
SMALL_FILES = ("*.json", "*.txt", "*.model", "*.spm", "*.codes", "*.jinja")  # settings and vocabularies
NO_VOCABULARY = ("ByT5", "Canine", "Perceiver")  # tokenisers that read bytes or characters


def tidy(name: str | Path) -> str:
    """A hub name or a folder, from what may be in quotes, a web address, or one of the model's files."""
    text = str(name).strip().strip("\"'“”‘’").strip()
    if address := re.match(r"(?:https?://)?(?:huggingface|hf)\.co/([^?#]+)", text):
        return re.sub(r"/(tree|blob|resolve)/.*|/$", "", address[1])
    try:
        if text.startswith("file:///"):  # as a file manager copies it
            text = url2pathname(text.removeprefix("file://"))
        path = Path(text).expanduser()
        is_part = matching([path.name], *WEIGHTS, *SMALL_FILES) and path.is_file()
        return str(path.parent) if is_part and path.with_name("config.json").is_file() else text
    except (OSError, ValueError, RuntimeError):  # not a possible path
        return text


def matching(files: Iterable[str], *patterns: str) -> list[str]:
    return [file for file in files if any(fnmatch(file, pattern) for pattern in patterns)]


def weight_files(files: Iterable[str]) -> list[str]:
    names = list(files)
    return next((found for kind in WEIGHTS if (found := matching(names, kind))), [])


def lacking(folder: Path) -> str:
    """What the folder lacks to be a whole model, in words; or an empty string."""
    files = [path.name for path in folder.iterdir() if path.is_file()]
    if "config.json" not in files:
        return "config.json"
    if not (weights := weight_files(files)):
        return "weights (model.safetensors or pytorch_model.bin)"
    if (shard := re.search(r"-of-(\d+)\.", weights[0])) and len(weights) < int(shard[1]):
        return f"some of its {int(shard[1])} files of weights"
    if not matching(files, *VOCABULARIES) and not _tokeniser_class(folder).startswith(NO_VOCABULARY):
        return "its tokeniser's files (tokenizer.save_pretrained writes them)"
    return ""


def version(folder: Path) -> tuple[tuple[str, int, int], ...]:
    """Differs as soon as one of the model's files is replaced."""
    files = matching(sorted(path.name for path in folder.iterdir() if path.is_file()), *WEIGHTS, *SMALL_FILES)
    return tuple((file, (facts := (folder / file).stat()).st_size, facts.st_mtime_ns) for file in files)


def _tokeniser_class(folder: Path) -> str:
    try:
        return str(json.loads((folder / "tokenizer_config.json").read_bytes())["tokenizer_class"])
    except (OSError, ValueError, KeyError, TypeError):
        return ""
