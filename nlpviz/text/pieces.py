"""Readable labels for the pieces of a hub model's tokeniser."""

from typing import Any

VISIBLE = str.maketrans({" ": "␣", "\n": "↵", "\r": "↵", "\t": "⇥"})


def visible(text: str) -> str:
    return text.strip() or text.translate(VISIBLE) or "␣"


def piece_label(tokenizer: Any, token: int) -> str:
    """A piece that a model predicts. One that continues a word starts with · or ##; loose bytes are in hex."""
    from transformers.convert_slow_tokenizer import bytes_to_unicode

    if token >= len(tokenizer):  # an output layer may have spare rows
        return f"<{token}>"
    name: str = tokenizer.convert_ids_to_tokens(token)
    if name.startswith("##") or name in tokenizer.all_special_tokens:
        return name
    before = tokenizer.encode("a", add_special_tokens=False)  # alone, a piece would lose its space
    start = len(tokenizer.decode(before))
    text = tokenizer.decode([*before, token], clean_up_tokenization_spaces=False)[start:]
    if "\ufffd" not in text:
        return "·" * text[:1].isalnum() + visible(text)
    byte_of = {letter: byte for byte, letter in bytes_to_unicode().items()}
    if name.startswith("<0x") or not set(name) <= byte_of.keys():
        return name
    return f"<{bytes(map(byte_of.__getitem__, name)).lstrip().hex(' ').upper()}>"
