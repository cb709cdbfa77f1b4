from nlpviz.course.guides import Experiment, Guide
from nlpviz.pages.ctc.explanations import TABS

GUIDE = Guide(
    title="CTC",
    line="How a network learns to spell speech without being told when each letter is said.",
    tabs=TABS,
    merged={"Alignments": ("Lattice", "Word timings")},
    builds_on=("spectrogram",),
    experiments=(
        Experiment(
            "What text does the path “hheellloo” give?",
            "However many frames say l, they merge into one, and this path gives “helo”. Click "
            "the middle l to put a blank between them.",
            {"view": "The blank", "path": "hheellloo"},
            ("hello", "helo", "helllo"),
            right=1,
        ),
        Experiment(
            "How many paths of three frames give “aa”?",
            "Only one: a, blank, a. With two equally likely symbols a frame it has probability 1/8, "
            "so the loss is ln 8 = 2.079.",
            {"view": "Lattice", "target": "aa", "length": 3},
            ("One", "Three", "Five", "Eight"),
            right=0,
        ),
        Experiment(
            "About how many paths of 40 frames give “hello”?",
            "Five letters in 40 frames, under a second of speech, have over two billion alignments. "
            "The lattice adds them all in 440 cells.",
            {"view": "Lattice", "target": "hello", "length": 40},
            ("Two hundred", "Twenty thousand", "Two million", "Two billion"),
            right=3,
        ),
        Experiment(
            "What does a digit model make of a sentence?",
            "It has heard only ten words and knows only their letters, so it gets every word wrong. "
            "Choose wav2vec2 under Model to compare.",
            {"view": "Decoding", "example": "sentence"},
            ("It spells most words by ear", "It gets about half right", "It gets every word wrong"),
            right=2,
        ),
    ),
    terms={
        "connectionist temporal classification, speech recognition": {},
        "blank, collapse": {"view": "The blank"},
        "prefix beam search, greedy decoding": {"view": "Decoding"},
        "word error rate, WER, edit distance": {"view": "Decoding"},
        "forward algorithm, lattice, CTC loss": {"view": "Lattice"},
        "forced alignment, Viterbi, word timings": {"view": "Word timings"},
        "wav2vec2": {"model": "wav2vec2", "example": "sentence"},
    },
)
