"""The words of the backpropagation page."""

from nlpviz.course.guides import Experiment, Guide
from nlpviz.pages.backprop.explanations import TABS

EXAMPLES = {
    title: {"expression": expression, "values": values, "placeholders": placeholders}
    for title, expression, values, placeholders in (
        ("A sum and a product", "(x + y) z", "x = -2, y = 5, z = -4", '["z"]'),
        ("A sigmoid neuron", "1 / (1 + exp(-(w x + b)))", "w = 2, x = -1, b = 3", '["x"]'),
        (
            "A weight shared by two steps",
            "h1 = tanh(w h0 + x1); h2 = tanh(w h1 + x2)",
            "w = 0.8, h0 = 0.5, x1 = 0.3, x2 = -0.2",
            '["h0", "x1", "x2"]',
        ),
        (
            "A two-layer scorer, max-margin loss",
            "s = u σ(w x + b); sc = u σ(w xc + b); J = max(0, 1 - (s - sc))",
            "u = 1.5, w = 0.5, b = 0, x = 2, xc = -1",
            '["x", "xc"]',
        ),
        (
            "Fitting a line",
            "y = w x + b; J = (y - t)^2",
            "w = 0, b = 0, x = [1, -1, 2, 0], t = [3, -1, 5, 1]",
            '["x", "t"]',
        ),
        ("A log of zero", "p = relu(w x); J = -log(p)", "w = -1, x = 2", '["x"]'),
    )
}

GUIDE = Guide(
    title="Backpropagation",
    line="Values flow forward through a graph, and gradients flow back along the same edges.",
    tabs=TABS,
    experiments=(
        Experiment(
            "A weight is used twice. What gradient does it get?",
            "Each use sends back a gradient, and w gets their sum. This is how a recurrent network learns.",
            EXAMPLES["A weight shared by two steps"],
            predictions=(
                "The gradient of its last use",
                "The sum of the two gradients",
                "The mean of the two gradients",
                "The product of the two gradients",
            ),
            right=1,
        ),
        Experiment(
            "A loss is max(0, m), and m is negative. What gradients come back?",
            "All are 0. The right score s beats the wrong score sc by more than 1, so max sends the gradient to the "
            "constant 0 and every weight gets 0.",
            EXAMPLES["A two-layer scorer, max-margin loss"]
            | {"values": "u = 4, w = 0.5, b = 0, x = 2, xc = -1"},
            predictions=("All are 0", "Small ones, which still help", "Negative ones"),
            right=0,
        ),
        Experiment(
            "What is the loss −log(relu(w x)) when w x is negative?",
            "relu turns −2 into 0, and the log of 0 has no finite value. The pass stops at that node.",
            EXAMPLES["A log of zero"],
            predictions=("Zero", "A negative number", "It has no finite value"),
            right=2,
        ),
        Experiment(
            "What line does descent fit to (1, 3), (−1, −1), (2, 5) and (0, 1)?",
            "Each step feeds a new x and t and moves w and b against their gradients, until y = 2x + 1 fits.",
            EXAMPLES["Fitting a line"] | {"view": "Descent"},
            predictions=("y = x + 2", "y = 2x + 1", "y = 3x", "None: one example a step is too few"),
            right=1,
        ),
    ),
    terms={
        "chain rule": {},
        "computation graph": {},
        "automatic differentiation": {},
        "sigmoid neuron": EXAMPLES["A sigmoid neuron"],
        "shared weights": EXAMPLES["A weight shared by two steps"],
        "max-margin loss": EXAMPLES["A two-layer scorer, max-margin loss"],
        "gradient check": {"view": "Check"},
        "finite differences": {"view": "Check"},
        "placeholder": EXAMPLES["Fitting a line"] | {"view": "Build and feed"},
        "lazy evaluation": EXAMPLES["Fitting a line"] | {"view": "Build and feed"},
        "gradient descent": EXAMPLES["Fitting a line"] | {"view": "Descent"},
        "learning rate": EXAMPLES["Fitting a line"] | {"view": "Descent"},
    },
)
