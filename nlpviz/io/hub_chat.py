"""Chat models, which expect a question inside their own template and close their reply with their own token."""

from pathlib import Path
from typing import Any

from nlpviz.core.errors import InputError
from nlpviz.core.limits import check_text
from nlpviz.io import hub


def chat_prompt(text: str, model: str | Path) -> str:
    """The text as a user's message in a hub model's chat template, up to where its reply starts."""
    return in_template(hub.tokenizer(model), check_text(text))


def in_template(tokenizer: Any, text: str, reply: str = "") -> str:
    if not tokenizer.chat_template:
        raise InputError("This model has no chat template.")
    turns = [{"role": "user", "content": text}]
    if reply:
        turns.append({"role": "assistant", "content": reply})
    try:
        return tokenizer.apply_chat_template(
            turns, tokenize=False, add_generation_prompt=not reply, enable_thinking=False
        )
    except Exception as error:  # a template raises whatever its author chose
        raise InputError(f"This model's chat template fails: {hub.first_line(error)}") from error


def end_tokens(name: str | Path) -> list[int]:
    """Every token at which the model stops writing."""
    ends = hub.generation_config(name).eos_token_id
    listed = [*(ends if isinstance(ends, list) else [ends]), hub.tokenizer(name).eos_token_id]
    return [token for token in dict.fromkeys(listed) if token is not None]


def has_template(name: str | Path) -> bool:
    return bool(hub.tokenizer(name).chat_template)


def reply_end(name: str | Path) -> int | None:
    """The end token with which the template closes a reply, or None if this is no chat model.

    Some base models, such as Qwen's, come with a template too, but they do not stop where it closes a reply.
    """
    tokenizer, ends = hub.tokenizer(name), end_tokens(name)
    try:
        closing = in_template(tokenizer, "Hello", reply="Goodbye").rpartition("Goodbye")[2]
    except InputError:
        return None
    return next((t for t in tokenizer.encode(closing, add_special_tokens=False) if t in ends), None)
