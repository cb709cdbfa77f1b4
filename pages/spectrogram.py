"""Sound as a picture: frames, windows, the Fourier transform and the mel scale."""

from nlpviz import ui
from nlpviz.pages.clip_input import clip_source
from nlpviz.pages.spectrogram import mel, mfcc, one_frame, picture, region, resolution

VIEWS = {
    "Picture": picture.tab,
    "One frame": one_frame.tab,
    "Time or frequency": resolution.tab,
    "Mel": mel.tab,
    "MFCC and pitch": mfcc.tab,
    "Region": region.tab,
}

with ui.row():
    read_clip = clip_source("sentence", make=True)
VIEWS[ui.tabs()](read_clip())
