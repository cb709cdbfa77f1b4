"""Readable labels for the pieces of a hub model's tokeniser."""

from typing import Any

VISIBLE = str.maketrans({" ": "␣", "\n": "↵", "\r": "↵", "\t": "⇥"})
# Byte-level BPE writes a printable byte as itself, and the others, in order, as the letters from U+0100 on.
PRINTABLE = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
OTHERS = sorted(set(range(256)) - set(PRINTABLE))
BYTE_OF = {chr(byte): byte for byte in PRINTABLE} | {chr(0x100 + n): byte for n, byte in enumerate(OTHERS)}


def visible(text: str) -> str:
    return text.strip() or text.translate(VISIBLE) or "␣"


def piece_label(tokenizer: Any, token: int) -> str:
    """A piece that a model predicts. One that continues a word starts with · or ##; loose bytes are in hex."""
    if token >= len(tokenizer):  # an output layer may have spare rows
        return f"<{token}>"
    name: str = tokenizer.convert_ids_to_tokens(token)
    if name.startswith("##") or name in tokenizer.all_special_tokens:
        return name
    before = tokenizer.encode("a", add_special_tokens=False)  # alone, a piece would lose its space
    start = len(tokenizer.decode(before))
    text = tokenizer.decode([*before, token], clean_up_tokenization_spaces=False)[start:]
    if "\ufffd" not in text:
        return f"·{visible(text)}" if text[:1].isalnum() else visible(text)
    if name.startswith("<0x") or not set(name) <= BYTE_OF.keys():
        return name
    return f"<{bytes(map(BYTE_OF.__getitem__, name)).lstrip().hex(' ').upper()}>"
