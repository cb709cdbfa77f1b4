"""Every recipe runs for two steps on a little of its data, through its test and on to its card.

They run in a process of their own, so that no other test meets the short data in a cache.
"""

import gzip
import math
import multiprocessing
import os
import re
import shutil
import string
import sys
import tarfile
import zipfile
from concurrent.futures import ProcessPoolExecutor
from itertools import groupby, islice
from pathlib import Path
from types import ModuleType

import pytest

from nlpviz.core import places, topics
from nlpviz.io import catalogue, hub, models

BUNDLED = places.ASSETS / "models"
KEPT = {  # bytes of each text, by the start of its path
    "wikitext-2/train": 800_000,  # the word models need 10,000 distinct words
    "ud-english-ewt/en_ewt-ud-train": 700_000,  # and the linear parser 70,000 features
    "uner-english-ewt": 100_000,  # enough to hold every kind of entity
    "enwiki-2015": 1000,  # of each of 200 files
    "word-eval": 10**6,
    "books": 10**6,
    "": 30_000,
}


def cut_text(path: str, source: Path, target: Path) -> None:
    """The first lines. In a file of sentences with a word on each line, the last sentence is whole."""
    size = next(size for start, size in KEPT.items() if path.startswith(start))
    opener = gzip.open if path.endswith(".gz") else open
    with opener(source, "rb") as whole, opener(target, "wb") as part:
        part.write(whole.read(size) + whole.readline())
        if ".conllu" in path or ".iob2" in path:
            part.writelines(iter(whole.readline, b"\n"))


def cut_zip(source: Path, target: Path) -> None:
    """One line in 150, since Tatoeba is sorted by length."""
    with zipfile.ZipFile(source) as whole, zipfile.ZipFile(target, "w") as part:
        for name in whole.namelist():
            part.writestr(name, b"".join(whole.read(name).splitlines(keepends=True)[::150]))


def cut_tar(source: Path, target: Path) -> None:
    """The first clip of each digit by each speaker, or of each word: at most 60."""
    with tarfile.open(source) as whole, tarfile.open(target, "w") as part:
        for _, (member, *_) in islice(groupby(whole, lambda member: member.name.rsplit("_", 1)[0]), 60):
            part.addfile(member, whole.extractfile(member))


@pytest.fixture(scope="module")
def short_data(tmp_path_factory):
    root = tmp_path_factory.mktemp("data")
    sources = {path: source for path in catalogue.pinned() if (source := catalogue.find(path))}
    audio = catalogue.find("audio")
    for folder, _, names in os.walk(audio) if audio else ():
        for name in sorted(name for name in names if name.endswith((".flac", ".opus", ".tar")))[:4]:
            sources[f"audio/{Path(folder, name).relative_to(audio).as_posix()}"] = Path(folder, name)
    for path, source in sources.items():
        (target := root / path).parent.mkdir(parents=True, exist_ok=True)
        if path.endswith(".zip"):
            cut_zip(source, target)
        elif path.endswith(".tar"):
            cut_tar(source, target)
        elif path.startswith("audio/"):
            shutil.copy(source, target)
        else:
            cut_text(path, source, target)
    return root


def small_teacher(name, auto_class):
    """Stands in for the 430 MB tagger that labels Wikipedia."""
    from transformers import BertConfig, BertForTokenClassification, BertTokenizer

    assert auto_class == "AutoModelForTokenClassification", f"{name} needs a stand-in of its own"
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *string.ascii_lowercase]
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    config = BertConfig(vocab_size=len(pieces), id2label={0: "O", 1: "B-PER", 2: "I-PER"}, **sizes)
    tokenizer = BertTokenizer(vocab={piece: i for i, piece in enumerate(pieces)})
    return hub.HubModel(BertForTokenClassification(config).eval(), tokenizer)


def shorten(data: Path, cache: Path) -> None:
    """Set up the recipes' process. No topic is loaded yet, so each will import this `fit`."""
    from nlpviz.nn import training

    os.environ.update(NLPVIZ_DATA=str(data), NLPVIZ_CACHE=str(cache))
    fit = training.fit

    def two_steps(*arguments, **options):
        history = fit(*arguments, **options | {"steps": 2, "evaluations": 1})
        assert not history.diverged
        assert len(history.curves["loss"]) == 2
        return history

    training.fit, hub.load = two_steps, small_teacher


def train(name: str, folder: Path) -> dict:
    """Train into `folder`, which gets the other bundled models since some recipes start from them."""
    shutil.copytree(BUNDLED, folder, ignore=shutil.ignore_patterns(f"{name}.*"))
    models.FOLDER = folder
    try:
        card = models.train(name)
        assert models.card(name)["scores"] == card["scores"]
        assert type(models.load(name)) is type(models.load(BUNDLED / f"{name}.safetensors"))
        return card
    finally:
        models._bundled.cache_clear()  # the next recipe starts from the real models
        shutil.rmtree(folder)


@pytest.fixture(scope="module")
def process(short_data, tmp_path_factory):
    folders = short_data, tmp_path_factory.mktemp("cache")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), shorten, folders) as pool:
        with pytest.MonkeyPatch.context() as patch:
            # A new process runs `__main__` again, and Streamlit's tests leave a page there.
            patch.setitem(sys.modules, "__main__", ModuleType("__main__"))
            pool.submit(int).result()
        yield pool


def measures(card):
    """The names of its scores. Which unit is the best differs from run to run."""
    return {re.sub(r"unit \d+", "unit", name) for name in card["scores"]}


@pytest.mark.parametrize("name", topics.table("RECIPES"))
def test_a_recipe_runs_through_to_its_card(name, process, data, tmp_path):
    bundled = models.card(name)
    for dataset in catalogue.DATASETS:
        if catalogue.credit(dataset) in bundled["data"]:
            for path in catalogue.paths(dataset) or [dataset]:
                data(path)

    card = process.submit(train, name, tmp_path / "models").result()
    assert measures(card) == measures(bundled)
    assert card["scores"]
    assert all(map(math.isfinite, card["scores"].values()))
    assert card["data"] == bundled["data"]
    assert card["data"]
    assert all(source["title"] and source["licence"] and source["credit"] for source in card["data"])
    assert card["description"]
    assert card["settings"]
