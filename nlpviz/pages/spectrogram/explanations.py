"""What each tab of the spectrogram page shows, and how it works."""

from nlpviz.course.guides import Tab

STFT = r"$$X_t[k] = \sum_{n=0}^{N-1} w[n]\, x[tH + n - N/2]\, e^{-2\pi i k n / N}$$"
STFT_SYMBOLS = {
    "x": "the signal: the list of all samples",
    "t": "the number of the frame, from 0",
    "N, n": "the number of samples in a frame, and a position in the frame",
    "H": "the hop: the number of samples from one frame to the next",
    "w[n]": "the window function",
    "k": "the number of the bin, from 0 to $N/2$",
    r"e^{-2\pi i k n / N}": "a wave that turns $k$ times in the frame; $i$ is the imaginary unit",
    "X_t[k]": "a complex number: its size is the strength of that wave, and its angle is the phase",
    "f_s": "the sample rate, in hertz",
}

TABS = {
    "Picture": Tab(
        label="Spectrogram",
        shows="Under the [[waveform]] is its [[spectrogram]]: brighter is louder. In speech, vowels are stripes and "
        "“s” is a cloud high up.",
        idea="""
        A microphone measures air pressure thousands of times a second. Each measurement is a [[sample|audio sample]],
        and their curve is the [[waveform]]. It is hard to read, because two recordings of one word have very
        different waveforms. What they share is which [[frequencies|frequency]] are strong at each moment.

        So we cut the sound into short, overlapping [[frames]]. The [[Fourier transform]] measures how much of each
        frequency a frame holds. That gives one column of the picture, with low frequencies at the bottom. Most speech
        models read such columns, as a text model reads tokens.

        Samples can hold only frequencies up to half of the [[sample rate]]. A higher tone gives the same samples as
        a lower one, and is drawn there. This is [[aliasing]].
        """,
        equations=rf"""
        Each frame is faded by a window, and compared with one wave for each row: {STFT}
        The colour is the level in decibels. The divisor makes the loudest possible sine wave 0 dB:
        $$L_t[k] = 20 \log_{{10}} \frac{{2\, \lvert X_t[k] \rvert}}{{\sum_n w[n]}}$$
        A tone between $f_s / 2$ and $f_s$ folds back: $$f_{{\mathrm{{seen}}}} = f_s - f$$
        """,
        symbols=STFT_SYMBOLS | {"L_t[k]": "the level, in dB", "f": "the true frequency of a tone"},
        source="Allen (1977), *Short term spectral analysis, synthesis, and modification by discrete Fourier "
        "transform*.",
        code=("textbook/fourier.py", "speech/fft.py"),
    ),
    "One frame": Tab(
        label="Fourier transform",
        shows="One [[frame]] is cut out, faded at its ends and turned into a [[spectrum]]. Step through to see it "
        "become one column.",
        idea="""
        Any list of samples is a sum of sine waves. The [[Fourier transform]] finds how strong each wave is. It
        multiplies the [[frame]] by a test wave, sample by sample, and adds the products. If the frame holds that wave,
        the products agree and the sum is large. If it does not, they cancel.

        Test wave $k$ turns exactly $k$ times in the frame, and its result is called [[bin|frequency bin]] $k$. The
        levels of all the bins are the frame's [[spectrum]]. A pure tone is strongest in the bin nearest to it.

        Cutting out a frame makes two sharp edges, and an edge holds every frequency. This false haze is
        [[spectral leakage]]. A [[window function]] reduces it, by fading the frame in and out.
        """,
        equations=rf"""
        The Hann window rises from 0 to 1, and falls again: $$w[n] = 0.5 - 0.5 \cos(2\pi n / N)$$
        The faded frame is multiplied by each test wave, and summed: {STFT}
        A frame lasts $N / f_s$ seconds, so $k$ turns in it are this many hertz: $$f_k = k\, f_s / N$$
        """,
        symbols=STFT_SYMBOLS | {"f_k": "the frequency of bin $k$"},
        source="Harris (1978), *On the use of windows for harmonic analysis with the discrete Fourier transform*.",
        code=("textbook/fourier.py",),
    ),
    "Time or frequency": Tab(
        label="Time or frequency",
        shows="One sound through two [[windows|window function]]. The shorter is sharper in time, and the longer is "
        "sharper in frequency.",
        idea="""
        To tell two close tones apart, you must listen until one has made about one more turn than the other. For tones
        that are 10 Hz apart, that takes a tenth of a second. So a long [[frame]] has close
        [[bins|frequency bin]]. But it mixes all that happens during that time.

        In speech, a 4 ms window shows each pulse of the vocal folds as an upright line. A 64 ms window blurs the
        pulses, and shows the [[harmonics]] as level stripes. Speech recognisers usually take about 25 ms, which lies
        between the two.
        """,
        equations=r"""
        A frame's length in seconds, and the distance between its bins in hertz, are
        $$\Delta t = N / f_s, \qquad \Delta f = f_s / N$$
        Their product is fixed. Halving one doubles the other: $$\Delta t \, \Delta f = 1$$
        """,
        symbols={
            "N": "the number of samples in a frame",
            "f_s": "the sample rate, in hertz",
            r"\Delta t": "the length of the window, in seconds",
            r"\Delta f": "the distance from one bin to the next, in hertz",
        },
        source="Gabor (1946), *Theory of communication*.",
        code=("textbook/fourier.py", "speech/fft.py"),
    ),
    "Mel": Tab(
        label="Mel scale",
        shows="The [[bins|frequency bin]] are added up into a few [[mel bands]]. Low frequencies keep more detail than "
        "high ones.",
        idea="""
        The step from 200 to 300 Hz is easy to hear. The step from 7,200 to 7,300 Hz is not. The [[mel scale]] follows
        the ear: equal steps of mel sound about equally large.

        A [[mel band]] adds up the power of the [[bins|frequency bin]] under a triangle. The triangles' peaks are at
        equal steps of mel, so they are narrow at low frequencies and wide at high ones. A few dozen bands keep most of
        what tells words apart. The bundled speech models read 40.

        The bands have lost fine detail, and all of the [[phase]]. To get sound back, the [[Griffin-Lim]] method has to
        guess the phase. Play both rebuilt sounds to hear what each loss costs.
        """,
        equations=r"""
        From hertz to mel, and back:
        $$m = 2595 \log_{10}(1 + f / 700), \qquad f = 700\,(10^{m / 2595} - 1)$$
        The two ends of the range are not peaks, so $B$ bands cut it into $B + 1$ equal steps:
        $$m_b = \frac{b}{B + 1}\, m_{\mathrm{top}}$$
        A band's level is its weighted sum of power, in decibels: $$S_t[b] = 10 \log_{10} \sum_k M[b, k]\, P_t[k]$$
        """,
        symbols={
            "f, m": "a frequency in hertz, and in mel",
            "B, b": "the number of bands, and one band, from 1",
            "m_b": "the peak of band $b$, in mel",
            r"m_{\mathrm{top}}": "half of the sample rate, in mel",
            "P_t[k]": "the power of bin $k$ in frame $t$: its amplitude squared",
            "M[b, k]": "the height of triangle $b$ at bin $k$, from 0 to 1",
            "S_t[b]": "the level of band $b$ in frame $t$",
        },
        source="Stevens, Volkmann and Newman (1937), *A scale for the measurement of the psychological magnitude "
        "pitch*. Griffin and Lim (1984), *Signal estimation from modified short-time Fourier transform*.",
        code=("textbook/mel.py", "speech/spectrograms.py"),
    ),
    "MFCC and pitch": Tab(
        label="MFCC and pitch",
        shows="[[MFCCs]] keep the outline of each column, which tells vowels apart. [[Pitch]] is the spacing of its "
        "stripes.",
        idea="""
        A voice has two parts. The vocal folds buzz at some [[pitch]], which makes evenly spaced [[harmonics]]. The
        mouth then makes some frequencies stronger than others. These [[formants]] decide which vowel you hear.

        [[MFCCs]] describe a column of [[mel bands]] as a sum of cosines. The first dozen cosines change slowly, so
        they keep the outline and drop most of the pitch. Coefficient 0 is the loudness, and is not drawn.

        Pitch comes from the waveform, by the YIN method. It slides the [[frame]] along itself, and takes the shortest
        shift at which the two nearly match. Sounds such as “s” never repeat, so they have no pitch.
        """,
        equations=r"""
        The MFCCs are the cosine transform of a column of mel levels:
        $$c_t[j] = \sqrt{2 / B} \sum_{b=0}^{B-1} S_t[b] \cos\big(\pi j (b + 0.5) / B\big)$$
        YIN measures how much the frame differs from itself, a little later:
        $$d(\tau) = \sum_n (x[n] - x[n + \tau])^2$$
        The first shift at which $d$ dips far below its running mean gives the pitch: $$f_0 = f_s / \tau$$
        """,
        symbols={
            "S_t[b]": "the level of mel band $b$ in frame $t$, in dB; here bands count from 0",
            "B": "the number of bands",
            "c_t[j]": "coefficient $j$ of frame $t$",
            r"\pi": "half a turn, in radians",
            "x[n]": "sample $n$ of the frame",
            r"\tau, d(\tau)": "the shift in samples, and the difference at that shift",
            "f_s, f_0": "the sample rate and the pitch, in hertz",
        },
        source="Davis and Mermelstein (1980), *Comparison of parametric representations for monosyllabic word "
        "recognition in continuously spoken sentences*. De Cheveigné and Kawahara (2002), *YIN, a fundamental "
        "frequency estimator for speech and music*.",
        code=("textbook/mel.py", "speech/pitch.py"),
    ),
    "Region": Tab(
        label="Band-pass filter",
        shows="Drag a box on the [[spectrogram]], then press “Only the region” to hear that part alone.",
        idea="""
        The [[Fourier transform]] loses nothing, if its [[phase]] is kept. So we can change the frames' spectra, and
        turn them back into sound. Setting every [[bin|frequency bin]] outside a range to zero is a
        [[band-pass filter]].

        The box starts at 300 to 3,400 Hz, the range of an old telephone line. Vowels pass through it well. Most of an
        “s” lies higher, and is lost.
        """,
        equations=r"""
        Keep only the bins inside the box: $$Y_t[k] = g[k]\, X_t[k]$$
        Transform each frame back, fade it again, and add the frames where they overlap:
        $$y[n] = \frac{\sum_t w_t[n]\, y_t[n]}{\sum_t w_t[n]^2}$$
        """,
        symbols={
            "X_t[k], Y_t[k]": "bin $k$ of frame $t$, before and after the filter",
            "g[k]": "1 for a bin inside the box, and 0 for any other",
            "y_t[n]": "the inverse Fourier transform of $Y_t$, at sample $n$ of the clip",
            "w_t[n]": "the window, moved to the place of frame $t$",
            "y[n]": "the sound that you hear",
        },
        source="Allen and Rabiner (1977), *A unified approach to short-time Fourier analysis and synthesis*.",
        code=("textbook/fourier.py", "speech/fft.py", "speech/spectrograms.py"),
    ),
}
