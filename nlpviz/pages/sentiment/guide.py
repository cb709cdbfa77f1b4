"""The sentiment page's title, experiments and search terms."""

from nlpviz.course.guides import Experiment, Guide
from nlpviz.pages.sentiment.explanations import TABS

GUIDE = Guide(
    title="Sentiment",
    line="A network reads a review in both directions, gives a verdict, and shows its reasons.",
    tabs=TABS,
    builds_on=("word_vectors", "gates"),
    experiments=(
        Experiment(
            "What does “not” do to the verdict on “The film is good”?",
            "“Good” is in both texts. After “not”, the verdict falls from positive to negative.",
            {"view": "Edit"},
            ("Nothing: “good” is still there", "It stays positive, but weaker", "It turns negative"),
            right=2,
        ),
        Experiment(
            "Before training on reviews, how close are “good” and “bad”?",
            "“Bad” is among the nearest words to “good”, because they appear in the same sentences. Training"
            " on reviews moves them apart.",
            {"view": "Word vectors"},
            ("They are near neighbours", "They are unrelated", "They point in opposite directions"),
            right=0,
        ),
        Experiment(
            "How does it judge “A perfect film, if you enjoy watching paint dry”?",
            "It misses the sarcasm. “Perfect” and “enjoy” count as praise, and it calls this review "
            "positive.",
            {"view": "Verdict", "text": "A perfect film, if you enjoy watching paint dry."},
            ("Negative", "Positive", "No opinion"),
            right=1,
        ),
        Experiment(
            "It learnt from film reviews. How well does it judge our gadgets?",
            "It gets about half of these made-up reviews wrong: “predictable” is bad for a film, but good "
            "for a kettle. Choose Train to teach it.",
            {"view": "Your file"},
            ("As well as films", "A little worse", "No better than guessing"),
            right=2,
        ),
    ),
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
