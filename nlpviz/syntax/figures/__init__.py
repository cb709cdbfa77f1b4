"""Trees, derivations and counts as figures."""
