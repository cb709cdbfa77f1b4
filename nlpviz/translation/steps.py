"""Translate a piece at a time, keeping the working, and letting the user interfere."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch

from nlpviz.core.errors import InputError
from nlpviz.core.limits import check_text
from nlpviz.io import models
from nlpviz.io.files import Source
from nlpviz.nn.pairs import padded
from nlpviz.nn.seq2seq import log_probabilities
from nlpviz.text.subwords import END, START, UNKNOWN, choices_after, in_a_row
from nlpviz.textbook.greedy_search import greedy_search
from nlpviz.textbook.search import LogProbabilities, Prefix, likeliest
from nlpviz.translation.network import Decoded
from nlpviz.translation.traces import Translation
from nlpviz.translation.translator import Translator

CANDIDATES = 5


@torch.inference_mode()
def trace_translation(
    text: str,
    model: Source | Translator = "translator",
    *,
    sentence: int = 0,
    force: Mapping[int, str | int] | None = None,
    look_at: Mapping[int, int] | None = None,
    stop: bool = False,
) -> Translation:
    """The greedy translation of `text`, with every step's attention and next-piece probabilities.

    `force` maps an output step to words to write there, or to the rank of a piece among the
    model's own choices. `look_at` maps a step to the source piece that gets all the attention.
    A long text is read a `sentence` at a time. Everything counts from 0.
    With `stop`, the output ends after the forced words.
    """
    translator = models.load(model) if isinstance(model, Source) else model
    if not isinstance(translator, Translator):
        raise InputError("This needs an LSTM translator, such as “translator” or “translator-plain”.")
    network, force, look_at = translator.network, force or {}, look_at or {}
    sentences = translator.source.sentences(translator.source.encode([check_text(text)])[0]) or [(END,)]
    if not 0 <= sentence < len(sentences):
        raise InputError(
            f"The text is read in {len(sentences)} parts, so sentence must be from 0 to {len(sentences) - 1}."
        )
    source = sentences[sentence]
    if look_at and not network.score:
        raise InputError("This model has no attention to move.")
    if not all(0 <= piece < len(source) for piece in look_at.values()):
        raise InputError(f"The attention can move only to one of the source's {len(source)} pieces.")
    moved = {t: torch.eye(len(source))[piece].view(1, 1, -1) for t, piece in look_at.items()}
    encoded, steps = network.encode(padded([source])), list[Decoded]()
    forced: dict[int, int] = {}  # step -> piece

    def next_token(prefixes: Sequence[Prefix]) -> LogProbabilities:
        t, previous = len(steps), torch.tensor([prefixes[0][-1:] or (START,)])
        memory = steps[-1].memory if steps else network.first_memory(encoded)
        steps.append(network.decode(previous, memory, encoded, moved.get(t)))
        log_p = log_probabilities(steps[-1].logits[:, 0]).numpy()
        if isinstance(given := force.get(t), str):
            *pieces, end = translator.target.encode([check_text(given)])[0]
            forced.update(enumerate([*pieces, end] if stop else pieces, t))
        elif given is not None:
            forced[t] = likeliest(log_p[0], given + 1)[-1]
        if forced.get(t) == UNKNOWN:
            raise InputError("The forced words hold a character that this model cannot write.")
        return np.where(np.arange(log_p.size) == forced[t], log_p, -np.inf) if t in forced else log_p

    written = greedy_search(next_token, end=END, max_length=translator.output_limit(source)).best.tokens
    T_y = len(written)
    p = log_probabilities(torch.cat([each.logits[0] for each in steps])).exp().numpy()  # (T_y, vocabulary)
    top = np.array([likeliest(row, CANDIDATES) for row in p])
    e, α, c = None, None, encoded.summary.expand(T_y, -1).numpy()
    if attended := [each.attended for each in steps if each.attended]:
        e, α, c = (torch.cat(part, 1)[0].numpy() for part in zip(*attended, strict=True))
    notes = ["Characters that the model never saw in training go in as <unk>."] if UNKNOWN in source else []
    if len(sentences) > 1:
        which = f"sentence {sentence + 1}" if sentence else "the first"
        notes.append(f"Only {which} of the text's {len(sentences)} sentences is drawn.")
    if written[-1] != END:
        notes.append(f"The decoder did not stop by itself, and was cut off after {T_y} pieces.")
    target, candidates = list(in_a_row(translator.target.labels(written))), []
    for t, pieces in enumerate(top.tolist()):
        candidates.append(choices_after(target[t - 1] if t else "", translator.target.labels(pieces)))
        if written[t] in pieces:
            target[t] = candidates[t][pieces.index(written[t])]
    return Translation(
        source=in_a_row(translator.source.labels(source)),
        target=tuple(target),
        text=translator.target.decode(written),
        states=encoded.states[0].numpy(),
        scores=e,
        weights=α,
        context=c,
        candidates=tuple(candidates),
        candidate_p=np.take_along_axis(p, top, 1),
        p=p[np.arange(T_y), written],
        forced=tuple(t for t in forced if t < T_y),
        moved=tuple(t for t in moved if t < T_y),
        note=" ".join(notes),
        sentences=tuple(map(translator.source.decode, sentences)),
        sentence=sentence,
        scoring=translator.architecture.attention,
    )
