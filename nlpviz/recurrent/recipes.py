"""The bundled character language models."""

from functools import partial

import torch

from nlpviz.core.progress import Report
from nlpviz.io import catalogue, models
from nlpviz.io.reader import read_text
from nlpviz.io.store import Trained
from nlpviz.nn.training import fit, seeded
from nlpviz.recurrent.cells import set_forget_bias
from nlpviz.recurrent.network import PLAIN, RecurrentNetwork
from nlpviz.recurrent.traces import CELL_NAMES
from nlpviz.recurrent.training import alphabet_of, loss, scores, strips, text_batches

UNITS, STEPS, LENGTH, BATCH, RATE = 192, 1300, 128, 56, 0.012
MEASURES = ("bits per character", "next-character accuracy")


def novels() -> tuple[str, str]:
    """Text to train on, and the last 3% of each novel to test on."""
    train, test = "", ""
    for path in catalogue.fetch_all(catalogue.paths("books")):
        body = read_text(path).split("*** START OF")[1].split("End of")[0].partition("\n")[2]
        paragraphs = [p.strip() for p in body.translate(PLAIN).replace("_", "").split("\n\n") if p.strip()]
        # The files break lines near column 70. Some paragraphs are rejoined, as typed text has no breaks.
        text = "".join((p if n % 5 else p.replace("\n", " ")) + "\n\n" for n, p in enumerate(paragraphs))
        cut = text.index("\n\n", len(text) * 97 // 100) + 2
        train, test = train + text[:cut], test + text[cut:]
    return train, test


def character_model(cell: str, report: Report, steps: int = STEPS) -> Trained:
    train, test = novels()
    with seeded(0):
        network = RecurrentNetwork(alphabet=alphabet_of(train), cell=cell, units=UNITS)
    set_forget_bias(network.cells[0], torch.linspace(-1, 3, UNITS))  # short and long memories
    ids = network.encode(train)
    line_starts = (ids == network.alphabet.index("\n")).nonzero()[:, 0] + 1
    fit(
        network,
        text_batches(ids, line_starts, length=LENGTH, size=BATCH, seed=0),
        partial(loss, network),
        steps=steps,
        learning_rate=RATE,
        optimiser="muon",
        weight_decay=0.1,
        bfloat16=True,
        checkpoint=models.checkpoint(f"char-{cell}"),
        report=report,
    )
    return Trained(
        network,
        f"One {CELL_NAMES[cell]} layer of {UNITS} units that predicts the next character of English prose.",
        ["books"],
        {"steps": steps, "batch": BATCH, "length": LENGTH, "optimiser": "muon", "learning rate": RATE},
        lambda model: scores(model, strips(model.encode(test), 32), MEASURES),
        f"Tested on the last 3% of each novel ({len(test):,} characters), which it never saw. It knows "
        "only nineteenth-century prose, mostly in lines of about 70 characters.",
    )


char_lstm, char_gru = partial(character_model, "lstm"), partial(character_model, "gru")
