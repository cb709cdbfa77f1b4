"""The topics, and what each one's `__init__.py` says that it stores, trains and plots."""

import importlib
import importlib.util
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


def table(name: Literal["KINDS", "RECIPES", "PLOTS"]) -> dict[str, str]:
    """One table over all topics. Each value is a full "module:name" for `pkgutil.resolve_name`."""
    return {
        key: f"nlpviz.{topic}.{target}"
        for topic in TOPICS
        if importlib.util.find_spec(f"nlpviz.{topic}")
        for key, target in getattr(importlib.import_module(f"nlpviz.{topic}"), name, {}).items()
    }
