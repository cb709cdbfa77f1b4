"""What each tab of the backpropagation page shows, and how it works."""

from nlpviz.course.guides import Tab

CODE = ("textbook/backpropagation.py", "networks/graph.py")

TABS = {
    "Flow": Tab(
        label="Chain rule",
        shows="Blue values go forward, then orange [[gradients]] come back. Step with ← and →, or click a node "
        "to see its [[chain rule]].",
        idea="""
        To train a network, we must know how its [[loss]] changes when each [[weight]] changes a little. These
        slopes are the [[gradient]]. A network is too large to differentiate as one formula, so we cut it into
        small operations. They form a [[computation graph]]: each node computes one value from earlier nodes.

        The **forward pass** computes every value. The **backward pass** then starts at the output, and goes
        through the same edges in reverse. Each node receives an [[upstream gradient]]: how much the output
        depends on it. It multiplies that by its own [[local gradient]], and passes the product back. A node that
        is used twice receives two products, and adds them. One backward pass gives the gradient of every input.

        **Typing your own.** Use `+ - * / ^ **`, brackets, and `exp log sqrt sin cos tanh sigmoid σ relu abs max
        min`. A space multiplies: `w x` is a product, and `wx` is one name. Name a part with `h = …;`. The last part
        is the output. `f(x, y) = …` works too. `e` and `pi` are constants, unless you give them a value.
        """,
        equations=r"""
        The backward pass starts at the output:
        $$\frac{\partial f}{\partial f} = 1$$
        Every other node adds up what its edges bring back:
        $$\frac{\partial f}{\partial x} = \sum_{v \text{ uses } x}
        \underbrace{\frac{\partial v}{\partial x}}_{\text{local}} \;
        \underbrace{\frac{\partial f}{\partial v}}_{\text{upstream}}$$
        A sum copies the upstream gradient. A product multiplies it by the other argument:
        $$\frac{\partial (x + y)}{\partial x} = 1 \qquad \frac{\partial (x y)}{\partial x} = y$$
        A maximum passes all of it to the larger argument, and 0 to the smaller one.
        """,
        symbols={
            "f": "the output of the graph",
            "x, y": "any nodes, such as inputs",
            "v": "a node that takes $x$ as an argument; the figure numbers them v1, v2, …",
            r"\partial f / \partial x": "how fast $f$ changes with $x$, while the other inputs stay fixed",
        },
        source="Rumelhart, Hinton and Williams (1986), *Learning representations by back-propagating errors*.",
        code=CODE,
    ),
    "Descent": Tab(
        label="Gradient descent",
        shows="At each step, every variable (a solid box) moves against its [[gradient]]. Press play, and watch "
        "how the output changes.",
        idea="""
        A gradient says in which direction the [[loss]] grows. To make the loss smaller, move each [[weight]] a
        little in the opposite direction. Then compute the gradients again, and repeat. This is
        [[gradient descent]].

        The [[learning rate]] sets the size of each step. If it is too small, learning is slow. If it is too
        large, a step jumps past the lowest point, and the loss can grow. An output with no lowest point, such as a
        plain product, falls without end.

        Only the **variables** move. The [[placeholders]] (dashed boxes) hold the data. Write `x = [1, 2, 3]` to
        feed a new value at each step. Learning from one example at a time like this is called *stochastic* gradient
        descent, and its loss goes up and down on the way.
        """,
        equations=r"""
        All variables are updated together, from the gradients of one backward pass:
        $$\theta \leftarrow \theta - \eta \, \frac{\partial J}{\partial \theta}$$
        """,
        symbols={
            r"\theta": "any one variable, such as a weight",
            "J": "the output of the graph, which is to become small",
            r"\eta": "the learning rate",
            r"\leftarrow": "“is replaced by”",
        },
        source="Robbins and Monro (1951), *A stochastic approximation method*.",
        code=CODE,
    ),
    "Check": Tab(
        label="Gradient check",
        shows="Each gradient is found twice: by [[backpropagation]], and by a [[finite difference]]. The gap "
        "between the two should be tiny.",
        idea="""
        A mistake in a backward pass gives no error message. The network only learns badly. A [[gradient check]]
        finds such mistakes, because it measures each slope with the forward pass alone.

        Move one input up by a small step, then down by the same step. Divide the change in the output by the whole
        distance. This needs two forward passes for each input, so it is too slow for training.

        The step must be chosen with care. A large step also measures how the function curves. With a very small
        step, the two outputs are almost equal, and the computer's rounding errors take over. At a corner, such as
        that of [[ReLU]] at 0, there is no derivative, and the two methods may disagree.
        """,
        equations=r"""
        The central difference estimates the slope:
        $$n = \frac{f(x + h) - f(x - h)}{2h}$$
        The gap is relative where the gradient is larger than 1:
        $$\text{gap} = \frac{\lvert n - g \rvert}{\max(1, \lvert g \rvert)}$$
        """,
        symbols={
            "f": "the output, as a function of one input",
            "x": "that input",
            "h": "the step",
            "n": "the finite difference",
            "g": "the gradient from backpropagation",
        },
        source="Goodfellow, Bengio and Courville (2016), *Deep Learning*, section 11.5.",
        code=CODE,
    ),
    "Build and feed": Tab(
        label="Lazy evaluation",
        shows="A [[computation graph]] is a plan, which exists before its values. Click a node to compute only "
        "what that node needs.",
        idea="""
        Some libraries, such as the first TensorFlow, keep two jobs apart: describing a computation, and running it.
        First you **build** the graph. Nothing is computed yet.

        The graph has two kinds of input. A **variable** is a weight: it is set once, and keeps its value from run
        to run. A [[placeholder]] is a slot for data, which you **feed** on each run.

        To **run** the graph, you ask for one node. Only the nodes that it depends on are computed. This is
        [[lazy evaluation]]. For example, a prediction does not need the nodes of the loss.
        """,
        equations=r"""
        A node needs itself, and all that its arguments need:
        $$N(v) = \{v\} \cup \bigcup_{x \text{ is an argument of } v} N(x)$$
        """,
        symbols={
            "v": "the node that you ask for",
            "x": "a node that $v$ is computed from",
            "N(v)": "the set of nodes that must have a value",
            r"\cup": "the union of sets",
        },
        source="Abadi and others (2016), *TensorFlow: a system for large-scale machine learning*.",
        code=CODE,
    ),
}
