"""The gradients page's title, experiments and search terms."""

from nlpviz.course.guides import Experiment, Guide
from nlpviz.pages.gradients.explanations import TABS

GUIDE = Guide(
    title="Gradients through time",
    line="How a recurrent network learns, and why its gradient vanishes or explodes.",
    tabs=TABS,
    merged={"Gradient flow": ("Through time", "Jacobians", "Trained models")},
    builds_on=("backprop", "gates"),
    experiments=(
        Experiment(
            "With weights three times as large, what does a gradient do?",
            "In the vanilla RNN it explodes: it grows more than a thousandfold in 60 steps back.",
            {"view": "Through time", "scale": 3.0},
            ("It still vanishes", "It grows about threefold", "It grows over a thousandfold"),
            right=2,
        ),
        Experiment(
            "With a forget bias of 0, how much gradient do gated cells keep?",
            "Almost none. Their gates start near 0.5, so they lose much at every step, and after 60 steps "
            "under a millionth is left.",
            {"view": "Through time", "bias": 0.0},
            (
                "Under a millionth, after 60 steps",
                "About half, after 60 steps",
                "Nearly all, because they have gates",
            ),
            right=0,
        ),
        Experiment(
            "Can a vanilla RNN keep its gradient for 60 steps?",
            "Yes, if it starts at the identity matrix with ReLU. It still has over a tenth of its gradient "
            "after 60 steps.",
            {"view": "Through time", "activation": "relu", "init": "identity"},
            ("No, only gates can do that", "Yes, with the right starting weights"),
            right=1,
        ),
        Experiment(
            "Which learns to carry a letter across 50 others?",
            "Start the race. The LSTM learns the task, while the vanilla RNN never does much better than "
            "guessing.",
            {"view": "Race"},
            ("The vanilla RNN, but not the LSTM", "The LSTM, but not the vanilla RNN", "Both", "Neither"),
            right=1,
        ),
    ),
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
