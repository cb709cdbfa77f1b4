"""How the figures of searches write their names and numbers."""

from decimal import Decimal

NAMES = {"greedy": "Greedy", "sampling": "Sampling", "beam": "Beam", "exhaustive": "Exhaustive"}
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def signed(number: float) -> str:
    return f"{number:z.2f}".replace("-", "−")


def huge(count: int) -> str:
    """A count that may be far past the range of a float."""
    digits, power = f"{Decimal(count):.1e}".split("e+")
    return f"{count:,}" if count < 10**9 else f"{digits} × 10{power.translate(RAISED)}"


def output(text: str) -> str:
    return text.strip().replace("\n", "↵") or "(nothing)"
