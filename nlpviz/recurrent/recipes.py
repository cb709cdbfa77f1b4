"""The bundled character language models."""

from collections.abc import Callable, Iterable
from functools import partial

import torch
from torch import Tensor

from nlpviz.core.progress import Report
from nlpviz.io import catalogue, models
from nlpviz.io.reader import read_text
from nlpviz.io.store import Trained
from nlpviz.nn.training import fit, seeded
from nlpviz.recurrent.cells import set_forget_bias
from nlpviz.recurrent.gates import read, wrapped
from nlpviz.recurrent.network import PLAIN, RecurrentNetwork
from nlpviz.recurrent.properties import LINE, QUOTES
from nlpviz.recurrent.slow_units import PIECES, SLOW, SlowLoss, passages, start_slow, swap_units
from nlpviz.recurrent.training import Batch, alphabet_of, loss, scores, strips, text_batches
from nlpviz.recurrent.units import rank_units

UNITS, RATE, DECAY = 192, 0.012, 0.1
LINE_UNIT = 173  # links and lessons know the LSTM's line counter by this number
MEASURES = ("bits per character", "next-character accuracy")
KNOWS = "It knows only nineteenth-century prose, mostly in lines of about 70 characters."


def novels() -> tuple[list[str], list[str], list[str]]:
    """Each novel's first 95%, its next 2% to tune on, and its last 3% to test on."""
    train, tune, test = [], [], []
    for path in catalogue.fetch_all(catalogue.paths("books")):
        body = read_text(path).split("*** START OF")[1].split("End of")[0].partition("\n")[2]
        paragraphs = [p.strip() for p in body.translate(PLAIN).replace("_", "").split("\n\n") if p.strip()]
        # The files break lines near column 70. Some paragraphs are rejoined, as typed text has no breaks.
        text = "".join((p if n % 5 else p.replace("\n", " ")) + "\n\n" for n, p in enumerate(paragraphs))
        first, second = (text.index("\n\n", len(text) * share // 100) + 2 for share in (95, 97))
        train.append(text[:first])
        tune.append(text[first:second])
        test.append(text[second:])
    return train, tune, test


def char_gru(report: Report, steps: int = 1300, length: int = 128, batch: int = 56) -> Trained:
    first, second, last = novels()
    train, test = "".join(a + b for a, b in zip(first, second, strict=True)), "".join(last)
    with seeded(0):
        network = RecurrentNetwork(alphabet=alphabet_of(train), cell="gru", units=UNITS)
    set_forget_bias(network.cells[0], torch.linspace(-1, 3, UNITS))  # short and long memories
    ids = network.encode(train)
    line_starts = (ids == network.alphabet.index("\n")).nonzero()[:, 0] + 1
    batches = text_batches(ids, line_starts, length=length, size=batch, seed=0)
    _fit(network, batches, partial(loss, network), steps, report)
    return Trained(
        network,
        f"One GRU layer of {UNITS} units that predicts the next character of English prose.",
        ["books"],
        {"steps": steps, "batch": batch, "length": length, "optimiser": "muon", "learning rate": RATE},
        lambda model: scores(model, strips(model.encode(test), 32), MEASURES),
        f"Tested on the last 3% of each novel ({len(test):,} characters), which it never saw. {KNOWS}",
    )


def char_lstm(report: Report, steps: int = 3000, length: int = 256, batch: int = 16) -> Trained:
    train, tune, test = ("".join(part) for part in novels())
    with seeded(0):
        network = RecurrentNetwork(alphabet=alphabet_of(train), cell="lstm", units=UNITS)
    start_slow(network)
    # A speech of several paragraphs closes only the last. Here each is closed, so that marks come in pairs.
    paired = "\n\n".join(p + '"' if p.count('"') % 2 else p for p in wrapped(train).split("\n\n"))
    ids = network.encode(paired + _single_quotes(paired))
    ends = ids == network.alphabet.index("\n")
    paragraph_starts = (ends[:-1] & ends[1:]).nonzero()[:, 0] + 2
    batches = passages(ids, paragraph_starts, length=length, size=batch)
    _fit(network, batches, SlowLoss(network), steps, report)
    swap_units(network, int(rank_units(read(network, wrapped(tune)), LINE).units[0]), LINE_UNIT)
    settings = {
        "steps": steps,
        "batch": batch,
        "length": length,
        "state carried through": f"{PIECES} batches",
        "optimiser": "muon",
        "learning rate": RATE,
        "slow units": SLOW,
    }
    return Trained(
        network,
        f"One LSTM layer of {UNITS} units that predicts the next character of English prose. A penalty makes "
        f"{SLOW} of them change slowly; none is told what to track.",
        ["books"],
        settings,
        lambda model: scores(model, strips(model.encode(test), 32), MEASURES) | _tracking(model, tune, test),
        f"Tested on the last 3% of each novel ({len(test):,} characters), which it never saw; the units were "
        f"chosen on the 2% before. It read the novels with double and with single quotes. {KNOWS}",
    )


def _single_quotes(text: str) -> str:
    return text.replace('"', "'")


def _tracking(network: RecurrentNetwork, tune: str, test: str) -> dict[str, float]:
    """|r| on the test text, for the units whose hidden states do best on the tuning text."""
    tuned, tested, single = (read(network, wrapped(text)) for text in (tune, test, _single_quotes(test)))
    quotes, line = rank_units(tuned, QUOTES), rank_units(tuned, LINE)
    return {
        f"|r| of unit {quotes.units[0]} with quotes": quotes.check(tested) or 0,
        "the same with single quotes only": quotes.check(single) or 0,
        f"|r| of unit {line.units[0]} with position in the line": line.check(tested) or 0,
    }


def _fit(
    network: RecurrentNetwork,
    batches: Iterable[Batch],
    loss: Callable[[Batch], Tensor],
    steps: int,
    report: Report,
) -> None:
    fit(
        network,
        batches,
        loss,
        steps=steps,
        learning_rate=RATE,
        optimiser="muon",
        weight_decay=DECAY,
        bfloat16=True,
        checkpoint=models.checkpoint(f"char-{network.cell}"),
        report=report,
    )
