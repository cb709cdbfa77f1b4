"""Cases for both markers, Python's and the static site's: (answer, what is typed, verdict).

A float is asked for to two places. The verdict None means "that is not a number".
"""

AS_PEOPLE_TYPE = [
    "0.25",
    " .25 ",
    "0,25",
    "1/4",
    "25 %",
    "2.5e-1",
    "2.5E-1",
    "+0.26",
    "0.24",
    "０.２５",
    "٠.٢٥",
]
NO_NUMBERS = ["one", "1/0", "0/0", "nan", "Infinity", "0x10", "1e999999999", "1.2.3", "1/4%", "1_0", ""]
MARKS = [
    *((0.25, typed, True) for typed in AS_PEOPLE_TYPE),
    *((0.25, typed, None) for typed in NO_NUMBERS),
    (0.25, "0.264", True),
    (0.25, "0.266", False),
    (0.25, "0.27", False),
    (0.25, "-0.25", False),
    (-0.25, "−0.25", True),
    (-0.25, "1/−4", True),
    (0.0, "-0", True),
    (1287, "1,287", True),
    (1.287, "1,287", True),
    (1287, "1 287", True),
    (1287, "1\u202f287", True),
    (1287, "12,87", False),
    (1234567, "1,234,567.", True),
    (7, "7.0", True),
    (7, "7.", True),
    (7, "14/2", True),
    (7, "7.01", False),
    ("LEFT-ARC", " left-arc", True),
    ("hello", "“hello”", True),
    ("hello", "helo", False),
    ("the cat", "' The  cat '", True),
    ("the cat", "thecat", False),
    ("Straße", "STRASSE", True),
    ("7", "7.0", False),
]
