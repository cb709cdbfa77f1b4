"""How another page sends its translations here."""

from collections.abc import Mapping, Sequence

import streamlit as st

from nlpviz import ui

SENT = "translations to score"


def send_to_bleu(
    systems: Mapping[str, Sequence[str]],
    references: Sequence[Sequence[str]] = (),
    sources: Sequence[str] | None = None,
) -> None:
    """Switch to the BLEU page. One segment opens as a sentence, and more as a test set."""
    from nlpviz.scoring.testsets import ParallelTexts

    first = next(iter(systems.values()))
    if len(first) == 1:
        ui.go("bleu", {"hypothesis": first[0], "references": "\n".join(text[0] for text in references)})
    else:
        named = {f"reference {k}": text for k, text in enumerate(references, 1)}
        ui.held()[SENT] = ParallelTexts(systems, named, sources)
        ui.go("bleu", {"view": "Systems", "set": "sent"})
    st.rerun()
