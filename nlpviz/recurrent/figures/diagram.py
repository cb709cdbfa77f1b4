"""Each cell as a circuit beside its equations, after Olah's essay.

The numbers are left as slots that `gates.js` fills for the chosen unit and step: `{cell}` is a
value, `{cell-}` the same a step before, `{#cell}` its colour, and `_[t]` a subscript.
"""

from nlpviz.draw import Canvas, Drawing, theme
from nlpviz.recurrent.traces import CELL_NAMES

HEIGHT = 250
MEMORY, MIDDLE, GATE, BUS = 30, 92, 160, 222  # the rows
HALF = 25  # of a box's height
READS = "[h_[t−1], x_[t]]"


def cell_diagram(cell: str, activation: str = "tanh") -> Drawing:
    canvas = Canvas()
    match cell:
        case "rnn":
            equations = _rnn(canvas, activation)
        case "gru":
            equations = _gru(canvas)
        case _:
            equations = _lstm(canvas, cell)
    y = 18.0
    for line in equations:
        x, y = (628, y - 9) if line.startswith(" ") else (606, y)  # a continued line sits closer
        canvas.text(x, y, line.strip(), size=15, anchor="start")
        y += 32
    return canvas.drawing(theme.WIDTH, HEIGHT, alt=f"The {CELL_NAMES[cell]} cell", table={})


def _value(canvas: Canvas, x: float, y: float, symbol: str, slot: str) -> None:
    canvas.box(x - 33, y - HALF, 66, 2 * HALF, fill=theme.PAPER)
    canvas.box(x - 33, y - HALF, 66, 2 * HALF, fill=f"{{#{slot}}}", stroke=theme.LINE)
    canvas.text(x, y - 12, symbol)
    canvas.text(x, y + 12, f"{{{slot}}}", size=18, bold=True)


def _operation(canvas: Canvas, x: float, y: float, sign: str) -> None:
    if len(sign) == 1:
        canvas.circle(x, y, 13, sign, size=18)
    else:
        canvas.box(x - 22, y - 13, 44, 26, sign, stroke=theme.LINE, radius=13, size=14)


def _arrow(canvas: Canvas, *points: tuple[float, float], dashed: bool = False) -> None:
    canvas.line(*points, arrow=True, dashed=dashed, colour=theme.PINK if dashed else theme.MUTED)


def _inputs(canvas: Canvas, *xs: float) -> None:
    """The bus that carries all of h_{t-1} and x_t to each layer."""
    canvas.text(4, BUS + 16, "all units' h_[t−1], and x_[t] = “{token}”", size=15, anchor="start")
    canvas.line((4, BUS), (max(xs), BUS))
    for x in xs:
        _arrow(canvas, (x, BUS), (x, GATE + HALF))


def _rnn(canvas: Canvas, activation: str) -> list[str]:
    _inputs(canvas, 290)
    _value(canvas, 40, MIDDLE - 40, "h_[t−1]", "hidden-")
    _arrow(canvas, (40, MIDDLE - 40 + HALF), (40, BUS))
    canvas.box(235, GATE - HALF, 110, 2 * HALF, f"{activation}(W · + b)", stroke=theme.LINE)
    _arrow(canvas, (290, GATE - HALF), (290, MIDDLE - 40), (507, MIDDLE - 40))
    _value(canvas, 540, MIDDLE - 40, "h_[t]", "hidden")
    return [
        f"h_[t] = {activation}(W {READS} + b) = {{hidden}}",
        "No gate: the state is rewritten at every step.",
    ]


def _lstm(canvas: Canvas, cell: str) -> list[str]:
    f, i, new, o, shown, h = 130, 220, 305, 400, 478, 552
    _inputs(canvas, f, new, o, *([] if cell == "coupled" else [i]))
    canvas.line((40, MEMORY), (585, MEMORY), arrow=True, thickness=3)
    _arrow(canvas, (f, GATE), (f, MEMORY + 13))
    _arrow(canvas, (i, GATE), (i, MIDDLE), (new - 13, MIDDLE))
    _arrow(canvas, (new, GATE), (new, MIDDLE + 13))
    _arrow(canvas, (new, MIDDLE), (new, MEMORY + 13))
    _arrow(canvas, (shown, MEMORY), (shown, GATE - 13))
    _arrow(canvas, (o, GATE), (shown - 13, GATE))
    _arrow(canvas, (shown, GATE), (h - 33, GATE))
    if cell == "coupled":
        _arrow(canvas, (f, GATE), (i - 33, GATE))
    if cell == "peephole":
        for x in (f, i):
            _arrow(canvas, (40, MEMORY), (40, 112), (x - 20, 112), (x - 20, GATE - HALF), dashed=True)
        _arrow(canvas, (o, MEMORY), (o, GATE - HALF), dashed=True)
    for x, y, sign in [(f, MEMORY, "×"), (new, MEMORY, "+"), (new, MIDDLE, "×"), (shown, GATE, "×")]:
        _operation(canvas, x, y, sign)
    _operation(canvas, shown, MIDDLE, "tanh")
    _value(canvas, 40, MEMORY, "C_[t−1]", "cell-")
    _value(canvas, o, MEMORY, "C_[t]", "cell")
    for x, symbol, slot in [(f, "forget f", "forget"), (i, "input i", "input"), (o, "output o", "output")]:
        _value(canvas, x, GATE, symbol, slot)
    _value(canvas, new, GATE, "C̃", "candidate")
    _value(canvas, h, GATE, "h_[t]", "hidden")

    def gate(g: str, slot: str, sees: str) -> str:
        peep = f" + p_[{g}] C_[{sees}]" if cell == "peephole" else ""
        return f"{g} = σ(W_[{g}] {READS}{peep} + b_[{g}]) = {{{slot}}}"

    return [
        gate("f", "forget", "t−1"),
        "i = 1 − f = {input}" if cell == "coupled" else gate("i", "input", "t−1"),
        f"C̃ = tanh(W_[C] {READS} + b_[C]) = {{candidate}}",
        "C_[t] = f · C_[t−1] + i · C̃",
        " = {forget} · {cell-} + {input} · {candidate} = {cell}",
        gate("o", "output", "t"),
        "h_[t] = o · tanh(C_[t])",
        " = {output} · tanh({cell}) = {hidden}",
    ]


def _gru(canvas: Canvas) -> list[str]:
    r, reset, new, z, h = 125, 205, 305, 420, 552
    _inputs(canvas, r, z)
    _arrow(canvas, (new, BUS), (new, GATE + HALF))
    canvas.text(new + 22, BUS - 18, "x_[t]", size=15)
    canvas.line((40, MEMORY), (h - 33, MEMORY), arrow=True, thickness=3)
    _arrow(canvas, (r, GATE), (reset - 13, GATE))
    _arrow(canvas, (reset, MEMORY), (reset, GATE - 13))
    _arrow(canvas, (reset, GATE), (new - 33, GATE))
    _arrow(canvas, (z, GATE), (z, MEMORY + 13))
    _arrow(canvas, (new, GATE), (new, 112), (487 - 13, 112))
    _arrow(canvas, (z, GATE), (487, GATE), (487, 112 + 13))
    _arrow(canvas, (487, 112), (487, MEMORY + 13))
    for x, y, sign in [
        (reset, GATE, "×"),
        (z, MEMORY, "×"),
        (z, 78, "1 − z"),
        (487, 112, "×"),
        (487, MEMORY, "+"),
    ]:
        _operation(canvas, x, y, sign)
    _value(canvas, 40, MEMORY, "h_[t−1]", "hidden-")
    _value(canvas, h, MEMORY, "h_[t]", "hidden")
    for x, symbol, slot in [(r, "reset r", "reset"), (new, "h̃", "candidate"), (z, "update z", "update")]:
        _value(canvas, x, GATE, symbol, slot)
    return [
        f"z = σ(W_[z] {READS} + b_[z]) = {{update}}",
        f"r = σ(W_[r] {READS} + b_[r]) = {{reset}}",
        "h̃ = tanh(W [r · h_[t−1], x_[t]] + b) = {candidate}",
        "h_[t] = (1 − z) · h_[t−1] + z · h̃",
        " = (1 − {update}) · {hidden-} + {update} · {candidate} = {hidden}",
    ]
