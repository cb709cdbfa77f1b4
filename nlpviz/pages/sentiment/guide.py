"""The words of the sentiment page."""

from nlpviz.course.guides import Experiment, Guide

VERDICT = ("textbook/word_importance.py", "sentiment/classifier.py", "sentiment/reasons.py")

GUIDE = Guide(
    title="Sentiment",
    line="A deep bidirectional network reads a review both ways, gives a verdict, and shows its reasons.",
    how=r"""
    **The network.** One LSTM reads the word vectors $x_t$ forwards and another backwards. A second layer reads
    both of their states, again both ways. Each unit's largest value over the text feeds one score $z$:

    $$h_t = [\overrightarrow{h_t};\ \overleftarrow{h_t}], \qquad z = U^\top \max_t h_t + b, \qquad
    \hat{y} = P(\text{positive}) = \sigma(z)$$

    It learned from every phrase of the Stanford Sentiment Treebank, so it has met “good” and “not good” each
    with its own rating. A text of over 60 tokens is cut at sentence ends, and $z$ is the mean over the passages.

    **Word by word.** The backward LSTM needs an end to start from, so each point of the curve is a fresh
    reading of the text up to that word.

    **Importance.** Occlusion replaces word $t$ with `<unk>` and reads the text again. The gradient estimates the
    same change from one backward pass:

    $$z - z_{\text{without } t} \;\approx\; \frac{\partial z}{\partial x_t} \cdot (x_t - x_\text{unk})$$

    **Word vectors.** Skip-gram places words by their company, and “good” keeps the same company as “bad”.
    Backpropagating the verdict's error into $x_t$ moves them apart. The horizontal axis is the direction in
    which positive words moved, on average, away from negative ones.

    **Opinions.** A tagger gives each word one of five tags: outside, or the beginning or inside of a positive or
    a negative span, by $\hat{y}_t = \text{softmax}(U h_t + b)$, with $h_t$ summed over its layers.
    Its spans are the treebank's short phrases that
    are not neutral. With one direction, a tagger must open a span before it has seen what follows.
    Precision is the share of the marked spans that is right, recall the share of the true spans that is
    marked, and $F_1 = 2PR / (P + R)$.
    """,
    experiments=(
        Experiment(
            "Can one word turn the verdict?",
            "“Good” is in both texts. After “not”, the verdict falls from positive to negative.",
            {"view": "Edit"},
        ),
        Experiment(
            "Are “good” and “bad” neighbours?",
            "By their company they are: “bad” is among the nearest words to “good”. Training on reviews moves "
            "them apart.",
            {"view": "Word vectors"},
        ),
        Experiment(
            "Does it understand sarcasm?",
            "No. It adds up “perfect” and “enjoy”, and calls this review positive.",
            {"text": "A perfect film, if you enjoy watching paint dry."},
        ),
        Experiment(
            "Does a film critic know gadgets?",
            "It gets over a quarter of these wrong: “predictable” damns a film but praises a kettle. Choose "
            "Train to teach it.",
            {"view": "Your file"},
        ),
    ),
    code={
        **dict.fromkeys(("Verdict", "Edit"), VERDICT),
        "Inside": (*VERDICT, "sentiment/layers.py"),
        "Word vectors": ("sentiment/drift.py", "textbook/cosine.py"),
        "Opinions": ("sentiment/tagger.py", "sentiment/layers.py", "sentiment/spans.py"),
        "Your file": ("sentiment/classifier.py", "sentiment/adapting.py"),
    },
    terms={
        "sentiment analysis": {},
        "occlusion": {"view": "Inside", "part": "importance"},
        "saliency (gradient)": {"view": "Inside", "part": "importance"},
        "deep bidirectional RNN": {"view": "Inside"},
        "negation": {"view": "Edit"},
        "antonyms": {"view": "Word vectors"},
        "opinion mining": {"view": "Opinions"},
        "precision, recall and F1": {"view": "Opinions"},
        "confusion matrix": {"view": "Your file"},
        "fine-tuning": {"view": "Your file", "do": "train"},
    },
)
