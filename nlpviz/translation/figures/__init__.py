"""Figures of translations, neural and statistical."""
