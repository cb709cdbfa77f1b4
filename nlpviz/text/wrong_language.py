"""Whether a text is in the language that a bundled translator reads, judged by how its subwords cut it."""

import regex

from nlpviz.io.models import load

JUDGED = 1000  # characters


def french_note(text: str, translator: str) -> str:
    """A sentence for a text that does not look French, or else an empty string.

    Subwords that were learnt from one language cut any other into many small pieces.
    """
    model, words = load(translator), regex.findall(r"[\p{L}\p{M}'’]+", text[:JUDGED])
    words = [word for word in words if not word.istitle()] or words  # names are fragments in any language
    french, english = (len(side.encode([" ".join(words)])[0]) - 1 for side in (model.source, model.target))
    if english <= 0.7 * french and french - english >= 2:
        seen = "this looks like English"
    elif french >= 6 and sum(map(len, words)) < 1.9 * french and french > 1.9 * len(words):
        seen = "this does not look like French"
    else:
        return ""
    return f"This model translates French into English, and {seen}: it reads mostly fragments of words."
