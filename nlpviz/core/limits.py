"""The largest inputs that nlpviz takes. Past these it refuses at once."""

from nlpviz.core.errors import InputError

TEXT_CHARACTERS = 10_000
FILE_BYTES = 500_000_000  # a compressed file counts at its unpacked size
VISITOR_FILE_BYTES = 25_000_000  # for visitors to a shared app
AUDIO_SECONDS = 2 * 60 * 60
EXPRESSION_OPERATIONS = 200


def check_text(text: str) -> str:
    """The text itself, if there is some and it is within the limit."""
    if not text.strip():
        raise InputError("There is no text yet: type some, or choose an example.")
    return check_length(text)


def check_length(text: str) -> str:
    if len(text) > TEXT_CHARACTERS:
        raise InputError(f"The text has {len(text):,} characters, and the limit is {TEXT_CHARACTERS:,}.")
    return text
