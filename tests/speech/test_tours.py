"""The numbers that the tours and the lecture quote are those of their views."""

import pytest

from nlpviz.core.places import ASSETS
from nlpviz.course.lessons import View, read_lesson
from nlpviz.draw.wire import to_json

# (page, the step's number): what its caption quotes, and how the view says it
QUOTED = {
    ("spectrogram", 3): {"= 400": "400 samples, 25 ms"},
    ("spectrogram", 4): {"k = 25": "201 bins, 40.0 Hz apart. The strongest is k = 25"},
    ("spectrogram", 6): {"= 250": "bins 250 Hz apart and 256 ms gives bins 3.906 Hz"},
    ("spectrogram", 9): {"= 946.7": "2,840 × 3 / 9 = 946.7 mel", "921": "921 Hz"},
    ("ctc", 1): {"169": "169 frames collapse to “three one four one five”"},
    ("ctc", 2): {"`hello`": "Collapses to: hello"},
    ("ctc", 3): {"`bok`": "Collapses to: bok"},
    ("ctc", 4): {"10 + 5 = 15": "10 + 5 = 15", "1 + 4 = 5": "state 5: 1 + 4 = 5"},
    ("ctc", 5): {"4 + 1 = 5": "4 + 1 = 5"},
    ("ctc", 6): {"= 0.27": "(0.4 + 0.5) × y(a) = 0.27", "= 0.2$": "y(b) = 0.2, with y(b) = 0.5"},
    ("ctc", 7): {"= 0.165": "(0.2 + 0.08 + 0.27) × y(b) = 0.165", "0.285": "0.165 + 0.12 = 0.285"},
    ("ctc", 8): {"= 0.64": "0.240 + 0.400", "0.36": "0.360 + 0.000", "nothing": "Greedy: nothing"},
    ("ctc", 9): {"2 / 6": "(1 substituted + 1 deleted + 0 inserted) / 6 words"},
    ("trigger_word", 2): {"0.82": "alexa 0.82"},
    ("trigger_word", 4): {"116 to 123": "ends at 4.63 s, so frames 116 to 123"},
    ("trigger_word", 5): {"close to 1": "= 0.99"},
    ("trigger_word", 6): {"0.8 and 0.6": "False alarms: 2", "1 / 5": "1 / 5 = 0.20"},
    ("trigger_word", 7): {"at most one": "False alarms: 1", "2 / 5": "2 / 5 = 0.40"},
    ("trigger_word", 8): {
        "2 of the 10": "added: 2 of 10 missed",
        "all 10": "5 dB above speech: 10 of 10 missed",
    },
}


@pytest.mark.parametrize(("page", "number"), QUOTED)
def test_a_caption_quotes_its_view(open_page, page, number):
    step = read_lesson(ASSETS / f"tours/{page}.json").views[number - 1]
    shown = open_page(page, step.settings)
    captions = [caption for figure in shown.figures.values() for caption in getattr(figure, "captions", ())]
    on_screen = " ".join([*shown.notes, *captions, *map(to_json, shown.figures.values())])
    for quote, seen in QUOTED[page, number].items():
        assert quote in step.caption and seen in on_screen


def test_the_lecture_names_only_figures_that_its_views_have(open_page):
    for item in read_lesson(ASSETS / "lessons/7-speech.json").views:
        if isinstance(item, View) and item.panel:
            assert item.panel in open_page(item.page, item.settings).figures
