"""Tatoeba's French-English pairs, split so that no English sentence is in two parts."""

import zipfile
import zlib
from typing import NamedTuple

from nlpviz.io.catalogue import fetch

Pair = tuple[str, str]  # source, target


class Split(NamedTuple):
    train: list[Pair]
    dev: list[Pair]
    test: list[Pair]


def read_tatoeba() -> Split:
    """(French, English) pairs. In dev and test each French sentence stands once."""
    with zipfile.ZipFile(fetch("tatoeba/fra-eng.zip")) as archive:
        lines = archive.read("fra.txt").decode().rstrip("\n").split("\n")
    train: list[Pair] = []
    held_out: tuple[dict[str, str], dict[str, str]] = ({}, {})  # test, dev
    for line in lines:
        english, french = line.rstrip("\r").split("\t")
        n = zlib.crc32(english.encode()) % 100
        if n < 2:
            held_out[n].setdefault(french, english)
        else:
            train.append((french, english))
    return Split(train, dev=list(held_out[1].items()), test=list(held_out[0].items()))
