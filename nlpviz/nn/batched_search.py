"""Beam search on many inputs in step, so that they share each call of the network."""

from collections.abc import Callable, Sequence

from nlpviz.textbook.beam_search import beam_step
from nlpviz.textbook.search import Hypothesis, LogProbabilities, Prefix

# A next-token function for several inputs at once: it is told which input each prefix answers.
NextTokenOfMany = Callable[[Sequence[int], Sequence[Prefix]], LogProbabilities]


def beam_search_many(
    next_token: NextTokenOfMany, *, end: int, max_lengths: Sequence[int], width: int, length_penalty: float
) -> list[Hypothesis]:
    """The best output of each search. There is one search for each of `max_lengths`."""
    finished: list[list[Hypothesis]] = [[] for _ in max_lengths]
    beams: dict[int, Sequence[Hypothesis]] = {i: [Hypothesis()] for i in range(len(max_lengths))}
    while beams:
        inputs = [i for i, beam in beams.items() for _ in beam]
        log_p = next_token(inputs, [y.tokens for beam in beams.values() for y in beam])
        for i, beam in beams.items():
            own, log_p = log_p[: len(beam)], log_p[len(beam) :]
            beams[i], ended, _ = beam_step(beam, finished[i], own, end, max_lengths[i], width, length_penalty)
            finished[i] += ended
        beams = {i: beam for i, beam in beams.items() if beam}
    return [max(outputs, key=lambda y: y.score(length_penalty)) for outputs in finished]
