"""The gates page's title, experiments and search terms."""

from nlpviz.course.guides import Experiment, Guide
from nlpviz.pages.gates.explanations import TABS

GUIDE = Guide(
    title="Gates and cells",
    line="Watch what an LSTM or a GRU keeps, drops and writes as it reads your text.",
    tabs=TABS,
    merged={"Cells": ("Cell", "Compare"), "Single units": ("Find units", "Clamp")},
    builds_on=("backprop", "language_models"),
    experiments=(
        Experiment(
            "How does a GRU of 192 units remember that a quotation is open?",
            "Unit 187 flips when a quotation opens, and flips back after it closes. Nobody asked for it: it "
            "helps to predict the closing mark.",
            {"view": "Find units", "model": "gru", "track": "inside quotes"},
            ("No unit follows it", "One unit follows it closely", "All units follow it equally"),
            right=1,
        ),
        Experiment(
            "What happens if an LSTM's forget gates are all held at 1?",
            "The cells are never emptied, so they fill up with old facts, and the surprise more than "
            "doubles.",
            {"view": "Clamp", "clamp": "forget", "at": 1.0},
            ("It predicts better, with more memory", "Little changes", "It predicts much worse"),
            right=2,
        ),
        Experiment(
            "Unit 173 tracks the position in the line. What if it is silenced?",
            "The spelling survives, but a line break costs about four bits more on average.",
            {"view": "Clamp", "clamp": "hidden", "units": "173"},
            (
                "Mainly line breaks get harder",
                "Every character gets much harder",
                "Nothing: other units take over",
            ),
            right=0,
        ),
        Experiment(
            "Can an LSTM of eight units learn to write as many b's as a's?",
            "Yes. Press Train: within seconds it knows when the b's will stop. Then open it up: one cell "
            "moves with each a, and back with each b.",
            {"view": "Train", "task": "counting"},
            ("No, it has too few units", "Yes, by using a cell as a counter", "Only up to three a's"),
            right=1,
        ),
    ),
    terms={
        "LSTM": {},
        "GRU": {"model": "gru", "view": "Cell"},
        "forget gate": {"value": "forget"},
        "input gate": {"value": "input"},
        "output gate": {"value": "output"},
        "update gate": {"model": "gru", "value": "update"},
        "reset gate": {"model": "gru", "value": "reset"},
        "cell state": {"view": "Cell", "value": "cell"},
        "peephole": {"view": "Train", "cell": "peephole"},
        "coupled gates": {"view": "Train", "cell": "coupled"},
        "vanilla RNN": {"view": "Train", "cell": "rnn"},
        "stacked RNN": {"view": "Train", "layers": 2},
        "bidirectional RNN": {"view": "Train", "task": "lookahead", "both": True},
        "interpretable units": {"view": "Find units"},
        "ablation": {"view": "Clamp", "clamp": "hidden", "units": "173"},
    },
)
