from nlpviz.course.guides import Experiment, Guide

BACK = (
    "textbook/backpropagation_through_time.py",
    "textbook/recurrent_cells.py",
    "textbook/lstm_variants.py",
    "recurrent/through_time.py",
)

GUIDE = Guide(
    title="Gradients through time",
    line="Why a gradient vanishes or explodes on its way back through a sequence, and three remedies.",
    how=r"""
    Let $s_t$ be all that a cell remembers: $h_t$, and in an LSTM $C_t$ too. A loss $J$ at the last step $T$ reaches
    the state $k$ steps earlier through $k$ Jacobians:

    $$\frac{\partial J}{\partial s_{T-k}} = \frac{\partial J}{\partial s_T} \prod_{t=T}^{T-k+1}
    \frac{\partial s_t}{\partial s_{t-1}} \qquad
    \left\|\frac{\partial J}{\partial s_{T-k}}\right\| \le \left\|\frac{\partial J}{\partial s_T}\right\|
    \prod_t \left\|\frac{\partial s_t}{\partial s_{t-1}}\right\|$$

    In a vanilla RNN each Jacobian is $\operatorname{diag}(f')\,W$. If $\|W\| \max|f'| < 1$ the gradient must
    **vanish**; $\max|f'|$ is 1 for tanh and ReLU, and ¼ for the sigmoid. The **spectral radius** $\rho$, the size of
    $W$'s largest eigenvalue, is the long-run factor with no activation at all. Saturated units shrink it, so an
    **explosion** usually needs $\rho$ well above 1. The weight scale is $\rho$: exactly for an orthogonal or
    identity $W$, and roughly for a Gaussian one. For gated cells the $W$ shown is the candidate's.
    The cells are untrained, read random inputs, and $J$ is the sum of $h_T$,
    scaled so that its gradient starts with norm 1.

    **Clipping** cures explosions: if $\|g\| > c$, use $c\,g / \|g\|$. The network with the cliff has one unit,
    $h_t = \sigma(w h_{t-1} + b)$ with $h_0 = 0.5$ and $J = (h_{50} - 0.7)^2$, after Pascanu, Mikolov and Bengio.

    **Identity with ReLU** starts at $W = I$, so a unit that is on passes its gradient back unchanged.

    **Gating** gives a path with no matrix on it: along the cell, $\partial C_t / \partial C_{t-1} = f$, which
    starts near $\sigma(\text{forget bias})$. The GRU's path has $1 - z$ on it, so there $b_z$ starts at minus
    the forget bias.
    """,
    experiments=(
        Experiment(
            "What do large weights do?",
            "At three times the scale, the vanilla RNN's gradient grows more than a thousandfold in 60 steps.",
            {"view": "Through time", "scale": 3.0},
        ),
        Experiment(
            "Do gates alone save the gradient?",
            "No. With a forget bias of 0 they keep half their memory at each step, and their gradients fall "
            "below a millionth.",
            {"view": "Through time", "bias": 0.0},
        ),
        Experiment(
            "Can a vanilla RNN keep its gradient?",
            "Started at the identity with ReLU, it still has over a tenth of it after 60 steps.",
            {"view": "Through time", "activation": "relu", "init": "identity"},
        ),
        Experiment(
            "Who can learn across a gap of 50?",
            "Start the race. The LSTM learns the task, while the vanilla RNN never does much better than guessing.",
            {"view": "Race"},
        ),
    ),
    code={
        "Unrolled": ("textbook/unrolled_network.py", "recurrent/unrolled.py"),
        **dict.fromkeys(("Through time", "Jacobians", "Trained models"), BACK),
        "Clipping": ("recurrent/clipping.py",),
        "Race": ("recurrent/race.py", "recurrent/training.py", *BACK),
    },
    terms={
        "vanishing gradient": {"view": "Through time"},
        "exploding gradient": {"view": "Through time", "scale": 3.0},
        "backpropagation through time": {},
        "truncated backpropagation": {"cut": 2},
        "Jacobian": {"view": "Jacobians"},
        "spectral radius": {"view": "Jacobians"},
        "gradient clipping": {"view": "Clipping"},
        "identity initialisation (IRNN)": {"view": "Through time", "activation": "relu", "init": "identity"},
        "forget bias": {"view": "Through time", "bias": 0.0},
        "long-range dependency": {"view": "Race"},
    },
)
