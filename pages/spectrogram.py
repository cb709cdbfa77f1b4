"""Sound as a picture: frames, windows, the Fourier transform and the mel scale."""

from nlpviz import ui
from nlpviz.pages.clip_input import clip_source
from nlpviz.pages.spectrogram import tabs as spectrogram

VIEWS = {
    "Picture": spectrogram.picture,
    "One frame": spectrogram.frame,
    "Time or frequency": spectrogram.trade_off,
    "Mel": spectrogram.mel,
    "MFCC and pitch": spectrogram.features,
    "Region": spectrogram.region,
}

with ui.row():
    read_clip = clip_source("sentence", make=True)
VIEWS[ui.tabs(list(VIEWS))](read_clip())
