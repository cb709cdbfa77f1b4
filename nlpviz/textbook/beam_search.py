"""Beam search: keep the B likeliest prefixes at every length."""

from collections.abc import Callable, Sequence

import numpy as np

from nlpviz.textbook.search import (
    RUNNERS_UP,
    Hypothesis,
    LogProbabilities,
    NextToken,
    Prefix,
    Search,
    Step,
    likeliest,
)

# A next-token function for several inputs at once: it is told which input each prefix answers.
NextTokenOfMany = Callable[[Sequence[int], Sequence[Prefix]], LogProbabilities]


def beam_step(
    beam: Sequence[Hypothesis], log_p: LogProbabilities, *, width: int, end: int, last: bool
) -> Step:
    """Extend each hypothesis by every token, and keep the `width` best of them all."""
    totals = log_p + np.array([[h.log_p] for h in beam], log_p.dtype)  # (beam, vocabulary)
    rows, tokens = np.divmod(likeliest(totals.ravel(), width + RUNNERS_UP), totals.shape[1])
    ranked = [beam[b].extended(y, log_p[b, y]) for b, y in zip(rows, tokens, strict=True)]
    return Step(
        kept=tuple(h for h in ranked[:width] if h.tokens[-1] != end and not last),
        finished=tuple(h for h in ranked[:width] if h.tokens[-1] == end or last),
        pruned=tuple(ranked[width:]),
    )


def beam_search_many(
    next_token: NextTokenOfMany,
    *,
    end: int,
    max_lengths: Sequence[int],
    width: int = 5,
    length_penalty: float = 0.0,
) -> list[Search]:
    """One search for each of `max_lengths`, in step, so that they share each call of the model.

    A hypothesis that finishes takes its place in the beam with it, so the beam narrows.
    A search stops when no branch is left that could win.
    """
    steps: list[list[Step]] = [[] for _ in max_lengths]
    finished: list[list[Hypothesis]] = [[] for _ in max_lengths]
    beams: dict[int, tuple[Hypothesis, ...]] = dict.fromkeys(range(len(steps)), (Hypothesis(),))
    while beams:
        inputs = [i for i, beam in beams.items() for _ in beam]
        log_p = next_token(inputs, [h.tokens for beam in beams.values() for h in beam])
        for i, beam in beams.items():
            own, log_p = log_p[: len(beam)], log_p[len(beam) :]
            last = len(steps[i]) + 1 >= max_lengths[i]
            step = beam_step(beam, own, width=width - len(finished[i]), end=end, last=last)
            finished[i] += step.finished
            if step.kept and finished[i]:
                # log p can only fall, so no branch can end with a higher score than this.
                hope = step.kept[0].log_p / max_lengths[i] ** length_penalty
                if hope < max(h.score(length_penalty) for h in finished[i]):
                    step = Step(finished=step.finished, pruned=step.kept + step.pruned)
            steps[i].append(step)
        beams = {i: steps[i][-1].kept for i in beams if steps[i][-1].kept}
    return [
        Search(
            best=max(outputs, key=lambda h: h.score(length_penalty)),
            steps=tuple(rounds),
            calls=1 + sum(len(step.kept) for step in rounds),
        )
        for rounds, outputs in zip(steps, finished, strict=True)
    ]


def beam_search(
    next_token: NextToken, *, end: int, max_length: int, width: int = 5, length_penalty: float = 0.0
) -> Search:
    """The finished hypothesis with the best log p / T_y^α, where α is the length penalty."""
    return beam_search_many(
        lambda _, prefixes: next_token(prefixes),
        end=end,
        max_lengths=[max_length],
        width=width,
        length_penalty=length_penalty,
    )[0]
