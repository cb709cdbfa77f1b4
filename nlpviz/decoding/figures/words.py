"""How the figures of searches write their names and numbers."""

import math

NAMES = {"greedy": "Greedy", "sampling": "Sampling", "beam": "Beam", "exhaustive": "Exhaustive"}
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def signed(number: float) -> str:
    return f"{number:.2f}".replace("-", "−")


def huge(count: int) -> str:
    """A count that may be far past the range of a float."""
    power, rest = divmod(math.log10(count), 1)
    return f"{count:,}" if power < 9 else f"{10**rest:.1f} × 10{str(int(power)).translate(RAISED)}"


def output(text: str) -> str:
    return text.strip().replace("\n", "↵") or "(nothing)"
