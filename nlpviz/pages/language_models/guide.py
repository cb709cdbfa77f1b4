"""The language_models page's title, experiments and search terms."""

from nlpviz.course.guides import Experiment, Guide
from nlpviz.pages.language_models.explanations import TABS

GUIDE = Guide(
    title="Language models",
    line="A language model gives each possible next word a probability, by counts or by a network.",
    tabs=TABS,
    merged={"Scoring text": ("Surprise", "Compare")},
    builds_on=("word_counts", "backprop"),
    experiments=(
        Experiment(
            "With no smoothing, what does one unseen trigram do to the perplexity?",
            "A trigram that the corpus lacks has probability zero, so the perplexity of the whole sentence "
            "is infinite. Set the smoothing to Kneser-Ney and it becomes finite.",
            {"view": "N-grams", "smoothing": "mle"},
            ("It rises a little", "It doubles", "It becomes infinite"),
            right=2,
        ),
        Experiment(
            "How many of a new text's five-grams are in a 54,000-word corpus?",
            "Fewer than one in ten. The table keeps growing with n, yet nearly all the long n-grams of a new"
            " text were never seen.",
            {"view": "N-grams", "part": "growth"},
            ("Under a tenth", "About half", "Nearly all"),
            right=0,
        ),
        Experiment(
            "Does the network prefer “the songs were” or “the songs was”?",
            "Nobody told it a rule of grammar, yet it finds the sentence with “were” over ten times as "
            "likely.",
            {
                "view": "Compare",
                "wordings": "The songs were written in London. | The songs was written in London.",
            },
            ("“Was”, which is the commoner word", "“Were”, by far", "It cannot tell them apart"),
            right=1,
        ),
        Experiment(
            "A rare name comes back. Where does its probability come from?",
            "The vocabulary gives “walker” little. The pointer finds it earlier in the text and supplies "
            "most of its probability.",
            {"view": "Pointer"},
            ("Mostly from the vocabulary", "About half from each", "Mostly from copying"),
            right=2,
        ),
    ),
    terms={
        "perplexity": {},
        "cross-entropy": {},
        "bits a character": {"view": "Models"},
        "next word": {},
        "RNN language model": {"model": "lm-rnn"},
        "temperature": {"view": "Generate"},
        "word order": {"view": "Compare"},
        "n-gram": {"view": "N-grams"},
        "Kneser-Ney smoothing": {"view": "N-grams"},
        "back-off": {"view": "N-grams"},
        "add-k (Laplace) smoothing": {"view": "N-grams", "smoothing": "add-k"},
        "maximum likelihood": {"view": "N-grams", "smoothing": "mle"},
        "sparsity": {"view": "N-grams", "part": "growth"},
        "class-based softmax": {"view": "Classes"},
        "pointer sentinel": {"view": "Pointer"},
    },
)
