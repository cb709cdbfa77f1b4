from nlpviz.course.guides import Experiment, Guide
from nlpviz.pages.spectrogram.explanations import TABS

GUIDE = Guide(
    title="Spectrograms",
    line="Cut sound into short frames, find the frequencies in each, and stand them side by side.",
    tabs=TABS,
    merged={"Frames": ("One frame", "Time or frequency"), "Speech features": ("Mel", "MFCC and pitch")},
    experiments=(
        Experiment(
            "Tones of 240 and 300 Hz: which window shows two lines?",
            "These two tones are 60 Hz apart. The 4 ms window sees one band that beats 60 times a "
            "second; the long window sees two steady lines.",
            {
                "example": "tones",
                "tones": "240, 300",
                "view": "Time or frequency",
                "long": 256,
                "scale": "log",
                "start": 0.5,
                "end": 0.8,
            },
            ("The 4 ms window", "The 256 ms window", "Both", "Neither"),
            right=1,
        ),
        Experiment(
            "How does a pure tone look if its frames are not faded?",
            "This is one pure tone, cut with no fade. The sharp edges leak it into every frequency. "
            "Choose the Hann window, and the haze goes.",
            {"example": "tones", "tones": "1010", "shape": "rectangular"},
            ("One clean line", "Two lines", "One line, with haze at all frequencies"),
            right=2,
        ),
        Experiment(
            "A tone rises to 12 kHz, sampled at 16 kHz. What is drawn?",
            "The chirp rises to 12,000 Hz, but 16,000 samples a second can hold only 8,000. There it "
            "folds back, and ends at 4,000 Hz: aliasing.",
            {"example": "chirp", "high": 12000},
            (
                "It turns back down at 8 kHz",
                "It vanishes at 8 kHz",
                "It stays at 8 kHz",
                "It starts again from 0 Hz",
            ),
            right=0,
        ),
        Experiment(
            "What is lost when speech is cut down to 13 mel bands?",
            "With 13 mel bands the harmonics, the fine stripes above, are gone below. Play the "
            "rebuilt sound to hear what is left.",
            {"example": "sentence", "view": "Mel", "bands": 13},
            ("The timing of the syllables", "The fine stripes of the voice", "All above 1,000 Hz"),
            right=1,
        ),
    ),
    terms={
        "Fourier transform, FFT, STFT": {"view": "One frame"},
        "window, Hann, Hamming, spectral leakage": {"view": "One frame"},
        "time-frequency resolution, wideband, narrowband": {"view": "Time or frequency"},
        "mel scale, filter bank, Griffin-Lim": {"view": "Mel"},
        "MFCC, cepstrum": {"view": "MFCC and pitch"},
        "pitch, fundamental frequency, YIN": {"view": "MFCC and pitch"},
        "band-pass filter": {"view": "Region"},
        "aliasing, Nyquist frequency": {"example": "chirp", "high": 12000},
    },
)
