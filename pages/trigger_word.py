"""Finding a word in sound: any typed phrase, the classic detector, or a word taught by example."""

from nlpviz import ui
from nlpviz.pages.clip_input import clip_source
from nlpviz.pages.trigger_word import detect, errors, gates, own_word, training_clips
from nlpviz.speech.spotting import split_phrases

with ui.row():
    hint = "Any English words or phrases, with commas between"
    typed = ui.text(hint, "computer, jarvis", key="phrases", placeholder=hint, label_visibility="collapsed")
    read_clip = clip_source("commands")

match ui.tabs():
    case "Detect":
        detect.tab(read_clip(), split_phrases(typed))
    case "Training clips":
        training_clips.tab()
    case "Gates":
        gates.tab(read_clip())
    case "Your own word":
        own_word.tab(read_clip())
    case "Errors":
        errors.tab(split_phrases(typed))
