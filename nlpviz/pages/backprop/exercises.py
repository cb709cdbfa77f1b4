"""Exercises on the chain rule, gradient descent and finite differences."""

from random import Random

from nlpviz.course.exercises import Kind, Problem
from nlpviz.networks.expressions import backpropagate, flow_graph
from nlpviz.networks.notation import gradient_working, number, operand, value_working

# A function as it is typed -> as it is printed.
FUNCTIONS = {
    "(x + y) (x z)": r"(x + y) \cdot x z",
    "(x y + z)^2": "(x y + z)^2",
    "(x - y) (x + z)": "(x - y)(x + z)",
    "x y + max(x, z) z": r"x y + \max(x, z) \cdot z",
    "relu(x y + z) x": r"\operatorname{relu}(x y + z) \cdot x",
    "max(x y, z) (x + z)": r"\max(x y, z) \cdot (x + z)",
}
SMALL = (-4, -3, -2, -1, 1, 2, 3, 4, 5)


def _typed(values: dict[str, float]) -> str:
    return ", ".join(f"{name} = {value:g}" for name, value in values.items())


def _printed(values: dict[str, float]) -> str:
    return ", ".join(f"${name} = {value:g}$" for name, value in values.items())


def chain_rule(random: Random) -> Problem:
    expression = random.choice(list(FUNCTIONS))
    while True:
        x, y, z = random.sample(SMALL, 3)
        values: dict[str, float] = {"x": x, "y": y, "z": z}
        trace = backpropagate(expression, values)
        answer = round(trace.gradients[trace.graph.inputs["x"]])
        if answer and abs(x * y) != abs(z):  # so no max has a tie, and no relu is at its kink
            break
    nodes = trace.graph.nodes
    forward = [value_working(trace, i) for i, node in enumerate(nodes) if node.arguments]
    inner = [i for i, node in enumerate(nodes[:-1]) if node.arguments]
    backward = [gradient_working(trace, i) for i in (*reversed(inner), trace.graph.inputs["x"])]
    relu = r" Here $\operatorname{relu}(a) = \max(a, 0)$." if "relu" in expression else ""
    question = (
        f"Let $f = {FUNCTIONS[expression]}$, with {_printed(values)}.{relu} "
        r"Use [[backpropagation]] to find the [[gradient]] $\partial f / \partial x$."
    )
    forward_list, backward_list = ("\n".join(f"- {line}" for line in lines) for lines in (forward, backward))
    working = (
        f"Forward:\n\n{forward_list}\n\nBackward, with local × upstream on each edge:\n\n{backward_list}"
    )
    return Problem(
        question, answer, working, {"view": "Flow", "expression": expression, "values": _typed(values)}
    )


def descent_step(random: Random) -> Problem:
    expression, name, rate = "y = w x + b; J = (y - t)^2", random.choice("wwb"), random.choice((0.1, 0.03))
    while True:
        w, b, x, t = (random.choice(each) for each in ((-2, -1, 1, 2), (-1, 1, 2), (-2, 2, 3), SMALL))
        run = flow_graph(expression).descend({"w": w, "b": b}, {"x": [x], "t": [t]}, rate=rate, steps=1)
        node = run.passes[0].graph.inputs[name]
        before, after = (float(each.values[node]) for each in run.passes)
        slope, error = float(run.passes[0].gradients[node]), w * x + b - t
        if 0 < abs(error) <= 6 and abs(after) > 0.05:
            break
    values: dict[str, float] = {"w": w, "b": b, "x": x, "t": t}
    question = (
        f"A model predicts $y = w x + b$, and its [[loss]] is $J = (y - t)^2$. Now {_printed(values)}. "
        f"Make one step of [[gradient descent]] with the [[learning rate]] $\\eta = {rate}$. What is the new ${name}$?"
    )
    working = (
        f"- Forward: y = {operand(w)} × {operand(x)} + {operand(b)} = {number(w * x + b)}, "
        f"so y − t = {number(error)}.\n"
        f"- Backward: ∂J/∂y = 2 (y − t) = {number(2 * error)}. The local gradient ∂y/∂{name} is "
        f"{f'x = {number(x)}' if name == 'w' else 1}, so ∂J/∂{name} = {number(slope)}.\n"
        f"- Step against the gradient: {name} ← {number(before)} − {rate} × {operand(slope)} = **{number(after)}**."
    )
    view = {
        "view": "Descent",
        "expression": expression,
        "values": _typed(values),
        "placeholders": '["x", "t"]',
    }
    return Problem(question, after, working, {**view, "rate": rate, "steps": 1, "descent.step": 0})


def finite_difference(random: Random) -> Problem:
    a, b, x = random.randint(2, 6), random.randint(2, 9), random.choice((-2, -1, 1, 2, 3))
    graph = flow_graph(expression := f"{a} x^3 + {b} x")
    check = graph.check_gradients({"x": x})
    answer = float(check.numeric[0, check.column(0.1)])
    above, below = (number(graph.evaluate({"x": x + h}).values[-1], 7) for h in (0.1, -0.1))
    question = (
        f"Let $f(x) = {expression}$. A [[gradient check]] estimates the slope of $f$ from two of its values. "
        f"What estimate does the central [[finite difference]] give at $x = {x}$, with the step $h = 0.1$?"
    )
    working = (
        f"f({number(x + 0.1)}) = {above} and f({number(x - 0.1)}) = {below}. So (f(x + h) − f(x − h)) / (2h) = "
        f"({above} − ({below})) / 0.2 = **{answer:.2f}**. Backpropagation gives the exact slope, "
        f"{number(check.analytic[0])}. The two come closer as h shrinks."
    )
    return Problem(
        question, answer, working, {"view": "Check", "expression": expression, "values": f"x = {x}", "h": -1}
    )


EXERCISES = {
    "chain-rule": Kind("A gradient by the chain rule", chain_rule),
    "descent-step": Kind("One step of gradient descent", descent_step),
    "finite-difference": Kind("A gradient check", finite_difference),
}
