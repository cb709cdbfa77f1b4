"""What each tab of the trigger word page shows, and how it works."""

from nlpviz.course.guides import Tab

ARIK = (
    "Arık and others (2017), [*Convolutional recurrent neural networks for small-footprint keyword "
    "spotting*](https://arxiv.org/abs/1703.05390)."
)

TABS = {
    "Detect": Tab(
        label="Detection",
        shows="Each trigger word has a score over time. Where it reaches the [[threshold|detection threshold]], "
        "the detector fires, and a box marks the word.",
        idea="""
        A voice assistant listens all day for one [[trigger word]]. It does not need to write down everything. It needs
        one score in each [[frame]], and a [[threshold|detection threshold]] at which to fire.

        **The bundled detector** was trained for “alexa”, “computer”, “jarvis” and “smart mirror”. Convolutions and a
        [[recurrent network]] read the [[mel bands]]. Every 40 ms they give the probability that a phrase has ended a
        moment ago. It cannot tell when the word began, so its boxes all have one length.

        **Any other phrase** needs no training. [[wav2vec2]] gives letter probabilities, as on the CTC page. A search
        finds the [[paths|CTC path]] that spell the phrase, with a word boundary on each side. A second recogniser,
        [[Whisper]], then checks the best matches.
        """,
        equations=r"""
        The bundled detector's score is its mean output over nine frames, or 0.36 s. A real trigger keeps the output
        high for that long: $$\text{score}_t = \frac{1}{9} \sum_{j=-4}^{4} \hat y_{t+j}$$
        For any other phrase, the best path through its letters is compared with the best path of all:
        $$\frac{1}{U} \sum_t \Big(\ln y_t(\pi_t) - \max_k \ln y_t(k)\Big)$$
        A letter may stand in for one that sounds like it, at a cost. An unsure model gives any phrase a fair result,
        so the result is lowered where the model hardly hears letters. Call it $m$.

        Whisper finds a rare name unlikely, whatever is said. So its probability is compared with that for silence,
        and it is asked again with a hint of the spelling:
        $$\text{score} = \ln \sigma\big(0.25\, m + \ln p - 0.6 \ln p_0 + 0.5 \ln p_h + 8e - 4\big)$$
        If wav2vec2 wrote another real word, such as “computed” for “computer”, the score falls further, unless Whisper
        prefers the phrase to that word.
        """,
        symbols={
            "t, j": "a frame, and a distance from it",
            r"\hat y_t": "the bundled detector's output in frame $t$",
            "y_t(k)": "wav2vec2's probability of symbol $k$ in frame $t$",
            r"\pi, U": "the best path through the phrase, and the phrase's number of letters",
            "m": "how well wav2vec2's letters match the phrase",
            "p": "the probability that Whisper writes the phrase, when it hears only those words",
            "p_0, p_h": "the same for silence, and after a hint of the spelling",
            "e": "1 if wav2vec2 spelt the phrase exactly, and otherwise 0",
            r"\sigma": "the sigmoid function",
        },
        source=f"{ARIK} Radford and others (2022), [*Robust speech recognition via large-scale weak "
        "supervision*](https://arxiv.org/abs/2212.04356).",
        code=("speech/detector.py", "speech/spotting.py", "speech/phrase_search.py", "speech/whisper.py"),
    ),
    "Training clips": Tab(
        label="Training data",
        shows="Words are laid over noise, so their times are known. The label y is 1 right after each "
        "[[trigger word]]; ŷ should follow it.",
        idea="""
        The detector needs a label for every [[frame]], and marking recordings by hand is slow. So its training clips
        are made by a program. It takes some background noise, and adds recorded words at random times. Some are the
        [[trigger word]] and some are not. This is a kind of [[data augmentation]].

        The label turns to 1 when the trigger word ends, because only then has all of it been heard. It stays 1 for
        0.3 s. With a single frame of 1, a network that always says 0 would be almost always right. Other words keep the
        label 0, which teaches the detector to ignore them.
        """,
        equations=r"""
        Frames count from 0, and are 0.04 s apart. A frame has the label 1 if, for some trigger word,
        $$E \le 0.04\, t < E + 0.3$$
        Training lowers the [[cross-entropy]] between the labels and the outputs. It leaves out the frames beside a run
        of 1s, because a word's end is not exact:
        $$-\frac{1}{T} \sum_t \big(y_t \ln \hat y_t + (1 - y_t) \ln(1 - \hat y_t)\big)$$
        The slider sets the [[signal-to-noise ratio]], in decibels:
        $$10 \log_{10} \big(P_{\mathrm{words}} / P_{\mathrm{noise}}\big)$$
        """,
        symbols={
            "t, T": "a frame, and the number of frames",
            "E": "the time at which a trigger word ends, in seconds",
            r"y_t, \hat y_t": "the label of frame $t$, and the detector's output",
            "P": "power: the mean of the squared samples",
        },
        source="Ng (2018), *Sequence Models*, week 3: trigger word detection. Hannun and others (2014), "
        "[*Deep Speech*](https://arxiv.org/abs/1412.5567), on adding noise.",
        code=("speech/training_clips.py",),
    ),
    "Errors": Tab(
        label="Misses and false alarms",
        shows="A higher [[threshold|detection threshold]] trades [[false alarms]] for [[misses]]. On the right, a "
        "curve nearer to the lower left corner is better.",
        idea="""
        A detector can be wrong in two ways. A [[miss]] is a trigger word that does not fire it. A [[false alarm]] is a
        firing when the word was not said. [[Accuracy]] hides both, because nearly all sound holds no trigger.

        The [[threshold|detection threshold]] trades one error for the other. The [[DET curve]] on the right shows every
        possible trade. A product usually fixes how many false alarms it can accept. It then takes the lowest threshold
        that keeps to that number, because that one misses least.

        Noise usually makes the trade worse. A short test also says little about rare events: no false alarm in one
        minute does not mean none in an hour.
        """,
        equations=r"""
        A clip with the phrase is missed if its highest score stays under the threshold:
        $$\text{miss rate} = \frac{\text{clips with the phrase and } s < \theta}{\text{clips with the phrase}}$$
        In the other clips, each peak with $s \ge \theta$ is a false alarm. If there is none, the true number an hour
        is, with 95% confidence, under $$3 / H$$
        """,
        symbols={
            "s": "the detector's score",
            r"\theta": "the threshold",
            "H": "the hours of sound without the phrase",
        },
        source="Martin, Doddington, Kamm, Ordowski and Przybocki (1997), *The DET curve in assessment of detection "
        "task performance*.",
        code=("speech/error_curves.py",),
    ),
    "Your own word": Tab(
        label="Teach by example",
        shows="A few recordings of a word, in any language, are matched against the clip. The curve peaks where they "
        "fit best.",
        idea="""
        A name or a foreign word may have no spelling that an English model knows. It can still be found by example,
        with no training. Each [[frame]] of your recordings is turned into a vector by the sixth layer of [[wav2vec2]].
        That layer says much about the speech sound, and little about the speaker.

        Nobody says a word twice at the same speed. [[Dynamic time warping]] stretches each recording over the clip,
        from half to twice its speed, and finds the best fit that ends in each frame. The score is the mean
        [[cosine similarity]] along that fit, averaged over your recordings.
        """,
        equations=r"""
        Compare every frame of the recording with every frame of the clip: $$s(i, t) = \cos(u_i, v_t)$$
        The best fit comes from one of three steps: at the same speed, slower or faster.
        $$D(i, t) = s(i, t) + \max\big(D(i-1, t-1),\; D(i-1, t-2),\; D(i-2, t-1) + s(i-1, t)\big)$$
        A fit may start anywhere, and must cover all of the recording: $$\text{similarity}_t = D(I, t) / I$$
        """,
        symbols={
            "i, I": "a frame of your recording, and its number of frames",
            "t": "a frame of the clip",
            "u_i, v_t": "wav2vec2's vectors for those two frames",
            "s(i, t)": "the cosine of the angle between them",
            "D(i, t)": "the total of the best fit that ends by pairing $i$ with $t$",
        },
        source="Sakoe and Chiba (1978), *Dynamic programming algorithm optimization for spoken word recognition*.",
        code=("speech/enrolment.py", "speech/time_warping.py"),
    ),
    "Gates": Tab(
        label="Recurrent state",
        shows="The bundled detector's gates and [[hidden state]] round one word, a row for each [[unit]]. See what "
        "changes as ŷ rises.",
        idea="""
        One [[frame]] is too short to hold a word, so the detector needs a memory. It uses a [[GRU]], a
        recurrent network with two gates. Its [[hidden state]] sums up the sound so far.

        The update gate $z$ says how much of the state is renewed in this frame. A [[unit]] with $z$ near 0 keeps its
        value. The reset gate $r$ says how much of the old state is used to make the new value. The output is a weighted
        sum of the state, passed through a [[sigmoid]].
        """,
        equations=r"""
        The new state is a mix of the old state and a candidate:
        $$h_t = (1 - z_t) \odot h_{t-1} + z_t \odot \tilde h_t$$
        The candidate is made from the sound and the old state (its biases are left out here):
        $$\tilde h_t = \tanh\big(W x_t + r_t \odot (U h_{t-1})\big)$$
        The output is the probability that the phrase has ended a moment ago: $$\hat y_t = \sigma(w \cdot h_t + b)$$
        """,
        symbols={
            "x_t": "what the convolutions make of the sound round frame $t$",
            r"h_t, \tilde h_t": "the state, and the candidate for it",
            "z_t, r_t": "the update gate and the reset gate: a number from 0 to 1 for each unit",
            "W, U": "learnt matrices",
            "w, b": "the learnt weights and bias of this phrase's output",
            r"\hat y_t": "the output",
            r"\sigma, \odot": "the sigmoid function, and multiplication unit by unit",
        },
        source="Cho and others (2014), [*Learning phrase representations using RNN encoder-decoder for statistical "
        f"machine translation*](https://arxiv.org/abs/1406.1078). {ARIK}",
        code=("speech/detector.py",),
    ),
}
