"""How a network learns to spell speech when nobody says which frame holds which letter."""

from nlpviz import ui
from nlpviz.pages.clip_input import clip_source
from nlpviz.pages.ctc import tabs as ctc

with ui.row():
    read_clip = clip_source("digits")

match ui.tabs(["Letters", "The blank", "Decoding", "Lattice", "Word timings"]):
    case "Letters":
        ctc.letters(read_clip())
    case "The blank":
        ctc.blank()
    case "Decoding":
        ctc.decoding(read_clip())
    case "Lattice":
        ctc.lattice(read_clip())
    case "Word timings":
        ctc.timings(read_clip())
