"""Pictures of sound, and of what the speech models make of it."""

from nlpviz.speech.figures import alignments, lattice, spectra, triggers
