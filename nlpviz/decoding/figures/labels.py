"""How the figures of searches write their names and numbers."""

import textwrap
from decimal import Decimal

from nlpviz.draw import Canvas, text_width

NAMES = {"greedy": "Greedy", "sampling": "Sampling", "beam": "Beam", "exhaustive": "Exhaustive"}
CUT = " … (cut)"  # after an output that the length limit stopped
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def signed(number: float) -> str:
    return f"{number:z.2f}".replace("-", "−")


def huge(count: int) -> str:
    """A count that may be far past the range of a float."""
    digits, power = f"{Decimal(count):.1e}".split("e+")
    return f"{count:,}" if count < 10**9 else f"{digits} × 10{power.translate(RAISED)}"


def output(text: str) -> str:
    return text.strip().replace("\n", "↵") or "(nothing)"


def paragraph(
    canvas: Canvas, text: str, x: float, y: float, width: float, *, size: float, bold: bool = False
) -> float:
    """Write wrapped lines down from (x, y), and return the y below them."""
    text = output(text)
    for line in textwrap.wrap(text, max(int(len(text) * width / max(text_width(text, size), 1)), 1)):
        canvas.text(x, y + 13, line, size=size, anchor="start", bold=bold)
        y += 1.3 * size
    return y
