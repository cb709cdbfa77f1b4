from nlpviz.course.guides import Experiment, Guide

GUIDE = Guide(
    title="Trigger words",
    line="Type any English word and find where it is said, or look inside a detector that was trained for it.",
    how=r"""
    **The classic detector** is bundled, and knows “alexa”, “computer”, “jarvis” and “smart mirror”. Convolutions
    and a GRU read the mel spectrogram, and every 40 ms give the probability that a phrase has just ended:

    $$h_t = (1 - z_t) \odot h_{t-1} + z_t \odot \tilde h_t, \qquad \hat y_t = \sigma(w \cdot h_t + b)$$

    The update gate $z$ says how much of the state is renewed, and the reset gate $r$ how much of the old state
    the candidate $\tilde h$ sees. Its training clips are made by laying words over noise, with the label $y = 1$
    for a moment after each trigger. It fires when the mean of $\hat y$ over 0.36 s passes the threshold. It cannot
    tell when a word began, so its boxes have one length.

    **Any other phrase** needs no training. wav2vec2 gives letter probabilities $y_t(k)$, as on the CTC page. The
    search finds the best path $\pi$ through the phrase's $U$ letters, with a word boundary on each side, and
    compares it with the best path of all:

    $$\frac{1}{U} \sum_t \Big(\ln y_t(\pi_t) - \max_k \ln y_t(k)\Big)$$

    A letter may stand in for one that sounds like it, at a cost. An unsure model gives any phrase a fair ratio,
    so the ratio is lowered where the model hardly hears letters at all. Call the result $m$.

    The best matches get a second opinion: the probability $p$ that Whisper, hearing just those words, writes the
    phrase. A rare name is unlikely whatever is said, so $p$ is set against $p_0$, the same for silence, and joined
    by $p_h$, the same after a hint of the spelling:

    $$\text{score} = \ln \sigma\big(\tfrac{1}{4} m + \ln p - 0.6 \ln p_0 + \tfrac{1}{2} \ln p_h + 8e - 4\big)$$

    Here $e$ is 1 if wav2vec2 spelt the phrase exactly, and otherwise 0. If it wrote another real word, such as
    “computed” for “computer”, the score falls further unless Whisper likes the phrase better than that word.

    **Your own word**, in any language, is matched by example. Dynamic time warping stretches each of your
    recordings over the clip, comparing frames by the cosine of wav2vec2's sixth layer.

    A lower **threshold** misses less and fires falsely more often. Noise makes that trade worse.
    """,
    experiments=(
        Experiment(
            "Does “Alexander” wake Alexa?",
            "It wakes the classic detector, which fires as soon as it has heard the sounds. Choose "
            "“Always wav2vec2”, which looks for the word's end, and it does not.",
            {"phrases": "alexa", "example": "commands"},
        ),
        Experiment(
            "What does a low threshold let through?",
            "At −13, “computed” counts as “computer” too; at the usual −6 it does not. This needs a download once.",
            {"phrases": "computer", "detector": "wav2vec2", "score": -13, "example": "commands"},
        ),
        Experiment(
            "Can it find words that it was never trained for?",
            "Yes: wav2vec2 spells what it hears, and the search finds “the lights” and “music” in "
            "its letters. This needs a download once.",
            {"phrases": "the lights, music", "example": "commands"},
        ),
        Experiment(
            "What does noise cost?",
            "With noise 10 dB louder than the speech, the same threshold misses more of the same clips.",
            {"view": "Errors", "phrases": "computer", "noise": -10},
        ),
    ),
    code={
        "Detect": (
            "speech/detector.py",
            "speech/spotting.py",
            "speech/phrase_search.py",
            "speech/whisper.py",
        ),
        "Training clips": ("speech/training_clips.py",),
        "Gates": ("speech/detector.py",),
        "Your own word": ("speech/enrolment.py", "speech/time_warping.py"),
        "Errors": ("speech/error_curves.py",),
    },
    terms={
        "wake word, hotword, keyword spotting": {},
        "data synthesis, augmentation": {"view": "Training clips"},
        "dynamic time warping, DTW, query by example": {"view": "Your own word"},
        "false alarms, miss rate, DET curve, ROC": {"view": "Errors"},
    },
)
