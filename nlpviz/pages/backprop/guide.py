"""The words of the backpropagation page."""

from nlpviz.course.guides import Experiment, Guide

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
    how=r"""
    **Forward.** Each node computes its value from the nodes before it.

    **Backward.** The output starts with $\partial f / \partial f = 1$. Each edge from $x$ to $v$ passes back its
    *local* gradient times the *upstream* gradient of $v$, and a node that is used more than once adds up its edges:

    $$\frac{\partial f}{\partial x} = \sum_{v \text{ uses } x}
    \underbrace{\frac{\partial v}{\partial x}}_{\text{local}} \;
    \underbrace{\frac{\partial f}{\partial v}}_{\text{upstream}}$$

    So $+$ copies a gradient, $\times$ scales it by the other argument, and $\max$ routes it to the larger one.
    One pass gives every gradient. The check $\big(f(x + h) - f(x - h)\big) / 2h$ needs two passes for each input.

    **Variables and placeholders.** The graph exists before any value does. Placeholders are fed with data on
    each run, and only the nodes that the wanted one depends on are computed. Variables persist, and an optimiser
    moves each one against its gradient: $\theta \leftarrow \theta - \eta \, \partial J / \partial \theta$.

    **Typing.** Use `+ - * / ^ **`, brackets, and `exp log sqrt sin cos tanh sigmoid σ relu abs max min`. A space
    multiplies: `w x` is a product and `wx` is one name. Name parts with `h = …;` before the last, which is the
    output. `f(x, y) = …` works too. `e` and `pi` are constants, unless you give them a value.
    `x = [1, 2, 3]` feeds a placeholder a new value at each step of descent.
    """,
    experiments=(
        Experiment(
            "What happens to a weight that is used twice?",
            "Each use sends back a gradient, and w gets their sum. This is how a recurrent network learns.",
            EXAMPLES["A weight shared by two steps"],
        ),
        Experiment(
            "What is learnt once the margin is met?",
            "Nothing. With u = 4, s beats the corrupt score sc by more than 1, so max sends the gradient to the "
            "constant 0 and every weight gets 0.",
            EXAMPLES["A two-layer scorer, max-margin loss"]
            | {"values": "u = 4, w = 0.5, b = 0, x = 2, xc = -1"},
        ),
        Experiment(
            "Where does an infinite loss come from?",
            "relu turns −2 into 0, and the log of 0 has no finite value. The pass stops at that node.",
            EXAMPLES["A log of zero"],
        ),
        Experiment(
            "What does an optimiser do?",
            "Each step feeds a new x and t and moves w and b against their gradients, until y = 2x + 1 fits.",
            EXAMPLES["Fitting a line"] | {"view": "Descent"},
        ),
    ),
    code=dict.fromkeys(
        ("Flow", "Check", "Build and feed", "Descent"), ("textbook/backpropagation.py", "networks/graph.py")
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
