"""All that a page needs from the shell. `docs/architecture.md` shows how a page uses it."""

from nlpviz.ui.address import go, navigate, pick, remember, set_pick, setting, tie
from nlpviz.ui.anatomy import settings
from nlpviz.ui.calls import cached, call, keep, kept
from nlpviz.ui.controls import choice, choices, number, row, scale, select, slider, text, toggle
from nlpviz.ui.fetch import need_data, need_hub
from nlpviz.ui.figures import Pick, show
from nlpviz.ui.file_summary import read
from nlpviz.ui.inputs import text_source
from nlpviz.ui.messages import ask, equation, error, explained_errors, heading, metrics, note, plain
from nlpviz.ui.models import Own, card, model, model_choice, model_files, name_model, own_model, save_model
from nlpviz.ui.saving import download
from nlpviz.ui.slots import recording, upload, uploads
from nlpviz.ui.tab_strip import tabs
from nlpviz.ui.visitors import held, is_guest
from nlpviz.ui.work import background, job, result_of

__all__ = [
    "Own", "Pick", "ask", "background", "cached", "call", "card", "choice", "choices", "download", "equation",
    "error", "explained_errors", "go", "heading", "held", "is_guest", "job", "keep", "kept", "metrics",
    "model", "model_choice", "model_files", "name_model", "navigate", "need_data", "need_hub", "note",
    "number", "own_model", "pick", "plain", "read", "recording", "remember", "result_of", "row", "save_model",
    "scale", "select", "set_pick", "setting", "settings", "show", "slider", "tabs", "text", "text_source",
    "tie", "toggle", "upload", "uploads",
]  # fmt: skip
