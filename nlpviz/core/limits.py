"""The largest inputs that nlpviz takes. Past these it refuses at once."""

from nlpviz.core.errors import InputError

TEXT_CHARACTERS = 10_000
FILE_BYTES = 500_000_000  # a compressed file counts at its unpacked size
VISITOR_FILE_BYTES = 25_000_000  # for visitors to a shared app
VISITOR_FILES_BYTES = 100_000_000  # all that one of them has uploaded; past it, their other files are let go
GUEST_SECONDS = 300  # that one job of theirs may run, without its time in the queue
# Uploads of some kinds grow many times over in memory. These limits keep each under 3 GB.
TEXT_FILE_BYTES = 250_000_000  # for text that is held whole, where one emoji makes every character four bytes
JSON_BYTES = 100_000_000  # for one JSON value; JSON Lines is read a line at a time
ROWS = 5_000_000  # of a table, or lines of parallel text
TEST_SET_BYTES, TEST_SET_SEGMENTS, SEGMENT_CHARACTERS = 100_000_000, 2_000_000, 50_000  # of all its texts
CELLS = 100_000_000
WORKBOOK_CELLS = 10_000_000
CORPUS_TOKENS, CORPUS_WORDS = (
    5_000_000,
    250_000,
)  # n-grams count an upload up to either; the words are distinct
LABELLED_WORDS, SENTENCES = 10_000_000, 1_000_000  # of a treebank, or of text with entity tags
SENTENCE_WORDS = 10_000  # in one sentence of such a file
AUDIO_SECONDS = 2 * 60 * 60
FIGURE_BYTES, FIGURE_PIXELS, FIGURE_SIDE = 20_000_000, 30_000_000, 200_000  # of an SVG that becomes a PDF
GUEST_PDF_SECONDS = 20
EXPRESSION_OPERATIONS = 200
STUDENTS = 2_000  # on a class list
LESSON_BYTES, LESSON_SLIDES = 20_000_000, 1_000
PICTURE_BYTES, PICTURE_PIXELS = (
    2_000_000,
    4_096,
)  # of a text slide's picture; the pixels are of its longer side


def check_text(text: str) -> str:
    """The text itself, if there is some and it is within the limit."""
    if not text.strip():
        raise InputError("There is no text yet: type some, or choose an example.")
    return check_length(text)


def check_length(text: str) -> str:
    if len(text) > TEXT_CHARACTERS:
        raise InputError(f"The text has {len(text):,} characters, and the limit is {TEXT_CHARACTERS:,}.")
    return text
