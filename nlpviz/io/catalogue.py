"""Public data: where each file comes from, its licence and credit, and fetching it.

`assets/catalogue.tsv` pins each file's address and SHA-256. A path that ends in `.gz` is kept
gzipped here; its source serves, and its hash describes, the unpacked bytes.
"""

import csv
import gzip
import os
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from nlpviz.core import places
from nlpviz.core.errors import InputError
from nlpviz.core.hosting import check_download, hosting
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.io.files import replacing


class Dataset(NamedTuple):
    title: str
    licence: str
    credit: str


LIBRISPEECH = ("CC BY 4.0", "Panayotov, Chen, Povey and Khudanpur; LibriVox readers")
DATASETS = {
    "enwiki-2015": Dataset(
        "English Wikipedia, 2015", "CC BY-SA 3.0", "Wikipedia contributors; extracted by Jason Feng"
    ),
    "word-eval": Dataset(
        "Analogy questions, WordSim-353 and SimLex-999",
        "Not stated in the files",
        "Mikolov, Chen, Corrado and Dean 2013; Finkelstein et al. 2002; Hill, Reichart and Korhonen 2015",
    ),
    "lee-news": Dataset(
        "300 Australian news stories",
        "Not stated in the file; gensim's repository is LGPL-2.1",
        "Lee, Pincombe and Welsh 2005; Australian Broadcasting Corporation",
    ),
    "wikitext-2": Dataset(
        "WikiText-2", "CC BY-SA", "Merity, Xiong, Bradbury and Socher 2016; Wikipedia contributors"
    ),
    "tinyshakespeare": Dataset("Tiny Shakespeare", "Public domain", "Compiled by Andrej Karpathy"),
    "books": Dataset(
        "Three novels",
        "Public domain in the USA",
        "Lewis Carroll, Jane Austen and Arthur Conan Doyle; Project Gutenberg",
    ),
    "sst": Dataset(
        "Stanford Sentiment Treebank", "None stated", "Socher et al. 2013; Pang and Lee 2005; Kim 2014"
    ),
    "ud-english-ewt": Dataset(
        "UD English EWT 2.16", "CC BY-SA 4.0", "Silveira et al. 2014; Stanford University and UD contributors"
    ),
    "ud-other": Dataset(
        "UD French GSD, Hebrew IAHLTwiki, Latin CIRCSE and Chinese GSDSimp",
        "CC BY-SA 4.0",
        "Guillaume, de Marneffe and Perrier 2019, McDonald et al. 2013; Zeldes, Algom, Ordan, Ben Moshe and "
        "Wigderson; Iurescia, Gamba, Cecchini, Mambrini, Moretti, Passarotti and Ruffolo; Qi and Yasuoka",
    ),
    "uner-english-ewt": Dataset(
        "Universal NER English EWT (the training part is an early draft)",
        "CC BY-SA 4.0",
        "Mayhew et al. 2024",
    ),
    "tatoeba": Dataset("Tatoeba English-French", "CC BY 2.0", "tatoeba.org contributors; manythings.org"),
    "wmt22": Dataset(
        "WMT22 general translation task", "Research only", "The WMT22 organisers and participants"
    ),
    "audio/wakewords": Dataset(
        "Wake word benchmark", "Apache-2.0", "Picovoice Inc. and crowd-sourced speakers"
    ),
    "audio/librispeech_train_clean": Dataset("LibriSpeech, part of train-clean", *LIBRISPEECH),
    "audio/librispeech_test_other": Dataset("LibriSpeech, part of test-other", *LIBRISPEECH),
    "audio/librispeech_near_words": Dataset("LibriSpeech, words that sound like triggers", *LIBRISPEECH),
    "audio/formats": Dataset("A LibriSpeech sentence in twelve formats", *LIBRISPEECH),
    "audio/fsdd": Dataset("Free Spoken Digit Dataset", "CC BY-SA 4.0", "Zohar Jackson and contributors"),
    "audio/speech_commands": Dataset("Speech Commands v0.02, a sample", "CC BY 4.0", "Pete Warden, Google"),
    "audio/noise_esc10": Dataset("ESC-10", "CC BY 3.0", "Karol J. Piczak; Freesound authors"),
}


class Pinned(NamedTuple):
    sha256: str
    kilobytes: int
    address: str


@cache
def pinned() -> dict[str, Pinned]:
    with (places.ASSETS / "catalogue.tsv").open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return {row["path"]: Pinned(row["sha256"], int(row["kilobytes"]), row["address"]) for row in rows}


def credit(dataset: str) -> dict[str, str]:
    return DATASETS[dataset]._asdict()


def paths(folder: str) -> list[str]:
    """The catalogue's files under a folder, such as "enwiki-2015/AA"."""
    return [path for path in pinned() if path.startswith(f"{folder}/")]


def find(path: str) -> Path | None:
    """A file or folder that is here already: under NLPVIZ_DATA, or else in the cache."""
    if hosting().is_export:
        return None
    roots = (os.environ.get("NLPVIZ_DATA"), places.cache() / "data")
    return next((Path(root, path) for root in roots if root and Path(root, path).exists()), None)


def missing_megabytes(wanted: Sequence[str]) -> float:
    return sum(pinned()[path].kilobytes for path in wanted if not find(path)) / 1000


def fetch(path: str) -> Path:
    """One file, such as "wikitext-2/train.txt.gz", downloaded if need be; or a folder of audio."""
    if found := find(path):
        return found
    if path not in pinned():
        raise InputError(f"{path} has no download: put it in the folder that NLPVIZ_DATA names.")
    check_download(path)
    import pooch

    source, target = pinned()[path], places.cache() / "data" / path
    try:
        # The download goes beside its target, so a disk that cannot take it says so, and before any wait.
        with replacing(target) as partial, tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            data = Path(pooch.retrieve(source.address, source.sha256, "download", scratch)).read_bytes()
            partial.write_bytes(gzip.compress(data, 1) if path.endswith(".gz") else data)
    except OSError as error:
        if error.errno in places.CANNOT_WRITE:
            raise InputError(
                f"{path} cannot be saved in {places.cache()} ({error.strerror}): "
                "make room there, or set NLPVIZ_CACHE to another folder."
            ) from error
        raise InputError(f"{path} could not be downloaded: check the network and try again.") from error
    except ValueError as error:
        raise InputError(f"The download of {path} does not match its checksum: try again.") from error
    return target


def fetch_all(wanted: Sequence[str], report: Report = ignore) -> list[Path]:
    found = []
    for i, path in enumerate(wanted):
        report(Progress(i / len(wanted), f"Fetching {path}"))
        found.append(fetch(path))
    return found
