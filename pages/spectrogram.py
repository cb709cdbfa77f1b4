"""Sound as a picture: frames, windows, the Fourier transform and the mel scale."""

from nlpviz import ui
from nlpviz.ui.views import spectrogram
from nlpviz.ui.views.clip import clip_source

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
