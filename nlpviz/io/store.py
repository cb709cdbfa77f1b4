"""The model file: one safetensors file with a kind, a format version, settings and arrays."""

import json
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, Self

import numpy as np
import safetensors
import safetensors.numpy

from nlpviz.core.errors import InputError

FORMAT_VERSION = 1
SETTINGS = "nlpviz.settings"  # the array that holds the settings, as deflated JSON
SETTINGS_BYTES = 200_000_000


@dataclass(frozen=True)
class Stored:
    kind: str  # a key of some topic's KINDS table
    settings: dict[str, Any]  # plain JSON: sizes, switches, vocabularies
    arrays: dict[str, np.ndarray]


class Storable(Protocol):
    def to_stored(self) -> Stored: ...

    @classmethod
    def from_stored(cls, stored: Stored) -> Self: ...


@dataclass(frozen=True)
class Trained:
    """What a recipe returns: the model, and all that its card says."""

    model: Storable
    description: str  # what the model is, in a sentence or two
    data: Sequence[str]  # names in the data catalogue, whose licence and credit the card carries
    settings: Mapping[str, Any]  # of the training
    test: Callable[[Any], Mapping[str, float]]  # given the model as users will load it: measure -> score
    notes: str = ""  # limits, and how the scores are measured


def pack(stored: Stored, *, half: bool = False) -> bytes:
    """The file's bytes. Bundled models are stored in half precision; users' models lose nothing."""
    arrays = {
        name: np.asarray(array, np.float16 if half and array.dtype.kind == "f" else None, order="C")
        for name, array in stored.arrays.items()
    }
    arrays[SETTINGS] = np.frombuffer(zlib.compress(json.dumps(stored.settings).encode(), 9), np.uint8)
    metadata = {"format": "nlpviz", "version": str(FORMAT_VERSION), "kind": stored.kind}
    return safetensors.numpy.save(arrays, metadata)


def unpack(data: bytes, name: str) -> Stored:
    """A file's content, with half precision widened to float32."""
    try:
        header = json.loads(data[8 : 8 + int.from_bytes(data[:8], "little")])  # after its 8-byte length
        metadata = header.get("__metadata__") or {}
        if metadata.get("format") != "nlpviz":
            raise InputError(f"{name} is a safetensors file, but not a model that nlpviz saved.")
        if int(metadata["version"]) > FORMAT_VERSION:
            raise InputError(
                f"{name} has format version {metadata['version']}, from a newer nlpviz: upgrade to open it."
            )
        arrays = safetensors.numpy.load(data)
        settings = json.loads(zlib.decompressobj().decompress(arrays.pop(SETTINGS).tobytes(), SETTINGS_BYTES))
        wide = {key: a.astype(np.float32) if a.dtype == np.float16 else a for key, a in arrays.items()}
        return Stored(metadata["kind"], settings, wide)
    except InputError:
        raise
    except (ValueError, KeyError, AttributeError, zlib.error, safetensors.SafetensorError) as error:
        raise InputError(f"{name} is not an nlpviz model file, or is cut short.") from error
