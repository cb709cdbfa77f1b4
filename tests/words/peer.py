import pytest


def gensim():
    """gensim's models, as an independent reference."""
    return pytest.importorskip("gensim.models", reason="gensim is missing: it has no wheel for Python 3.14")
