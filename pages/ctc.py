"""How a network learns to spell speech when nobody says which frame holds which letter."""

from nlpviz import ui
from nlpviz.pages.clip_input import clip_source
from nlpviz.pages.ctc import blank, decoding, lattice, letters, word_timings

with ui.row():
    read_clip = clip_source("digits")

match ui.tabs():
    case "Letters":
        letters.tab(read_clip())
    case "The blank":
        blank.tab()
    case "Decoding":
        decoding.tab(read_clip)
    case "Lattice":
        lattice.tab(read_clip)
    case "Word timings":
        word_timings.tab(read_clip())
