"""How much of a text a model that learnt English cannot read.

Counting the words outside its vocabulary is not enough. English reviews quote titles and phrases, so the
vocabulary has "un", "ce" and "est", and a short French review can be made wholly of words that it holds.
"""

from collections.abc import Sequence

from nlpviz.text.vocabulary import Vocabulary

MOSTLY_UNKNOWN = 0.3  # of a text's words; English has far fewer outside the vocabulary
# Common words of French, Spanish, Italian, Portuguese and German that the vocabulary has and English lacks.
BORROWED = frozenset(
    """je tu il le la les un ce ces des du au à en et ou si ne se te sa mon sur sans est es ai eu vu l j c n
    tout quelle bon magnifique merci el los las del al su por muy lo di molto um der das den und mit dass
    """.split()  # noqa: SIM905
)
# No bundled model has these. One that does has been trained further, on one of those languages.
LEARNT = frozenset({"une", "pas", "una", "che", "não", "ist", "nicht"})


def unknown_share(tokens: Sequence[str], vocabulary: Vocabulary) -> float:
    """The share of the words, not counting marks and numbers, that the model has not learnt to read."""
    words = [token for token in tokens if token.isalpha()]
    borrowed = frozenset() if any(word in vocabulary.index for word in LEARNT) else BORROWED
    return sum(word not in vocabulary.index or word in borrowed for word in words) / max(len(words), 1)
