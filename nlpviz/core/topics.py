"""The topics, and what each one's `__init__.py` says that it stores and trains."""

import importlib
from functools import cache
from typing import Literal

TOPICS = (
    "words",
    "networks",
    "syntax",
    "language",
    "recurrent",
    "sentiment",
    "translation",
    "decoding",
    "scoring",
    "transformer",
    "contextual",
    "speech",
)


@cache
def table(name: Literal["KINDS", "RECIPES"]) -> dict[str, str]:
    """One table over the topics. Each value is a full "module:name" for `pkgutil.resolve_name`."""
    return {
        key: f"nlpviz.{topic}.{target}"
        for topic in TOPICS
        for key, target in getattr(importlib.import_module(f"nlpviz.{topic}"), name).items()
    }
