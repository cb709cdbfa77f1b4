from nlpviz.course.guides import Experiment, Guide

GUIDE = Guide(
    title="Spectrograms",
    line="Cut sound into short frames, find the frequencies in each, and stand them side by side.",
    how=r"""
    Frame $t$ is $N$ samples of the signal $x$, one hop $H$ after the last. It is multiplied by a window $w$ that
    fades in and out, and the Fourier transform measures how much of each frequency it holds:

    $$X_t[k] = \sum_{n=0}^{N-1} w[n]\, x[tH + n - N/2]\, e^{-2\pi i k n / N}$$

    Bin $k$ lies at $k f_s / N$ hertz, for a sample rate $f_s$. The colour is $20 \log_{10} (2\,|X_t[k]| / \sum w)$
    decibels, so a full-scale sine is 0 dB. A frame lasts $N / f_s$ seconds and its bins are $f_s / N$ apart: no
    window is sharp in both time and frequency.

    The ear tells low frequencies apart better than high ones. The **mel** scale, $m = 2595 \log_{10}(1 + f / 700)$,
    follows it, and each mel band adds up the power under a triangle. **MFCCs** are the cosine transform of a
    column of mel decibels. The first dozen keep its outline, which the mouth shapes; $c_0$, the loudness, is not
    drawn. To get sound back from mel bands, the Griffin-Lim method has to guess the phase.

    **Pitch** is $f_s / \tau$ for the shortest lag $\tau$ at which the frame nearly repeats, that is, at which
    $d(\tau) = \sum_n (x[n] - x[n + \tau])^2$ dips far below its running mean (the YIN method).
    """,
    experiments=(
        Experiment(
            "One tone, or two?",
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
        ),
        Experiment(
            "Why fade each frame in and out?",
            "This is one pure tone, cut with no fade. The sharp edges leak it into every frequency. "
            "Choose the Hann window, and the haze goes.",
            {"example": "tones", "tones": "1010", "shape": "rectangular"},
        ),
        Experiment(
            "What happens above half the sample rate?",
            "The chirp rises to 12,000 Hz, but 16,000 samples a second can hold only 8,000. There it "
            "folds back, and ends at 4,000 Hz: aliasing.",
            {"example": "chirp", "high": 12000},
        ),
        Experiment(
            "How much speech fits in 13 numbers a frame?",
            "With 13 mel bands the harmonics, the fine stripes above, are gone below. Play the "
            "rebuilt sound to hear what is left.",
            {"example": "sentence", "view": "Mel", "bands": 13},
        ),
    ),
    code={
        "Picture": ("textbook/fourier.py", "speech/fft.py"),
        "One frame": ("textbook/fourier.py",),
        "Time or frequency": ("textbook/fourier.py", "speech/fft.py"),
        "Mel": ("textbook/mel.py", "speech/spectrograms.py"),
        "MFCC and pitch": ("textbook/mel.py", "speech/pitch.py"),
        "Region": ("textbook/fourier.py", "speech/fft.py", "speech/spectrograms.py"),
    },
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
