from nlpviz.course.guides import Experiment, Guide

CELLS = ("textbook/recurrent_cells.py", "textbook/lstm_variants.py", "recurrent/network.py")

GUIDE = Guide(
    title="Gates and cells",
    line="Watch what an LSTM or a GRU keeps, drops and writes as it reads your text.",
    how=r"""
    The network reads one character $x_t$ at a time and predicts the next. Each **gate** is a number from 0 to 1
    for each unit, worked out from the last state and the new character.

    **LSTM.** The cell $C$ is a memory that is only scaled and added to.

    $$f = \sigma(W_f[h_{t-1}, x_t] + b_f) \qquad i = \sigma(W_i[h_{t-1}, x_t] + b_i) \qquad
    o = \sigma(W_o[h_{t-1}, x_t] + b_o)$$

    $$\tilde C = \tanh(W_C[h_{t-1}, x_t] + b_C) \qquad C_t = f \odot C_{t-1} + i \odot \tilde C \qquad
    h_t = o \odot \tanh C_t$$

    With **peepholes**, $f$ and $i$ also see their unit's $C_{t-1}$, and $o$ sees its $C_t$. With **coupled** gates,
    $i = 1 - f$. The **vanilla RNN** has no gates: $h_t = \tanh(W[h_{t-1}, x_t] + b)$.

    **GRU.** The update gate $z$ both forgets and writes; the reset gate $r$ hides the past from the candidate.

    $$z = \sigma(W_z[h_{t-1}, x_t] + b_z) \qquad r = \sigma(W_r[h_{t-1}, x_t] + b_r)$$

    $$\tilde h = \tanh(W[r \odot h_{t-1}, x_t] + b) \qquad h_t = (1 - z) \odot h_{t-1} + z \odot \tilde h$$

    PyTorch's GRU differs twice: it resets *after* the matrix product, $r \odot (W_h h_{t-1} + b_h)$, and its $z$
    is the share that is kept.

    **Stacked** layers each read the states of the one below. A **bidirectional** layer adds units that read from
    right to left. That is cheating when the task is to predict the next character, so only the other tasks offer it.

    **Finding units.** Units are ranked by the size of Pearson's $r$ between their value and a property of the
    text, or a signal that is 1 on your span. Among many units and little text, some correlate by chance, so
    the unit is tried again on another text. From 0.8 a match is strong, and under 0.5 it is none. Clamping shows
    whether the network relies on the unit.

    An LSTM often spreads one fact over many units. The bundled one was trained with a penalty that makes 32 of its
    units change slowly, which gathers such facts into single units. No unit was told what to track.
    """,
    experiments=(
        Experiment(
            "Is there a unit for quotes?",
            "Unit 187 of the GRU flips when a quotation opens, and flips back when it closes. Nobody asked for it: "
            "it helps to predict the closing mark.",
            {"view": "Find units", "model": "gru", "track": "inside quotes"},
        ),
        Experiment(
            "What if it never forgets?",
            "With every forget gate held at 1 the cells fill up and saturate, and the surprise more than doubles.",
            {"view": "Clamp", "clamp": "forget", "at": 1.0},
        ),
        Experiment(
            "What does one unit do?",
            "With unit 173 silenced the spelling survives, but a line break costs about four bits more on average.",
            {"view": "Clamp", "clamp": "hidden", "units": "173"},
        ),
        Experiment(
            "Can eight units count?",
            "Press Train. Within seconds it knows when the b's will stop. Then open it up: one cell moves with "
            "each a and back with each b.",
            {"view": "Train", "task": "counting"},
        ),
    ),
    code={
        **dict.fromkeys(("Gates", "Cell", "Clamp", "Compare"), (*CELLS, "recurrent/gates.py")),
        "Find units": ("recurrent/units.py", "recurrent/properties.py", *CELLS),
        "Train": (*CELLS, "recurrent/live.py", "recurrent/training.py", "recurrent/tasks.py"),
    },
    terms={
        "LSTM": {},
        "GRU": {"model": "gru", "view": "Cell"},
        "forget gate": {"value": "forget"},
        "input gate": {"value": "input"},
        "output gate": {"value": "output"},
        "update gate": {"model": "gru", "value": "update"},
        "reset gate": {"model": "gru", "value": "reset"},
        "cell state": {"view": "Cell", "value": "cell"},
        "peephole": {"view": "Train", "cell": "peephole"},
        "coupled gates": {"view": "Train", "cell": "coupled"},
        "vanilla RNN": {"view": "Train", "cell": "rnn"},
        "stacked RNN": {"view": "Train", "layers": 2},
        "bidirectional RNN": {"view": "Train", "task": "lookahead", "both": True},
        "interpretable units": {"view": "Find units"},
        "ablation": {"view": "Clamp", "clamp": "hidden", "units": "173"},
    },
)
