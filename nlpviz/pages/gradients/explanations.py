"""What each tab of the gradients page shows, and how it works."""

from nlpviz.course.guides import Tab

BACK = (
    "textbook/backpropagation_through_time.py",
    "textbook/recurrent_cells.py",
    "textbook/lstm_variants.py",
    "recurrent/through_time.py",
)
PASCANU = (
    "Pascanu, Mikolov and Bengio (2013), "
    "[“On the difficulty of training Recurrent Neural Networks”](https://arxiv.org/abs/1211.5063)."
)

TABS = {
    "Unrolled": Tab(
        label="Backprop through time",
        shows="Press play: the state h goes forward, the error δ comes back, and each step adds a term to the "
        "[[gradient]]. Click a number in a term to follow it.",
        idea="""
        A [[recurrent network]] uses the same weights $W$ at every step. To train it, we draw one copy of the
        network for each step of the text. This is called [[unrolling]]. The result is an ordinary deep network, and
        [[backpropagation]] through it is called [[backpropagation through time]].

        On the way forward, each step reads a token, updates the [[hidden state]], and pays a [[loss]] for its
        prediction of the next token. On the way back, each state gets gradient from two places: its own loss, and
        the next step, which also used it. Each copy of $W$ then gets a gradient, its *term*. The copies are really
        one matrix, so their terms are added.

        A long text needs too much memory for this. [[Truncated backpropagation]] cuts it every $k$ steps. The state
        still crosses a cut, but the gradient does not, so the network is never told how a word affected a
        prediction beyond the cut. The chart shows how far this moves the gradient. On a short text it matters
        where the cuts fall, so a larger $k$ is not always closer.
        """,
        equations=r"""
        Forward, from $h_0 = 0$:
        $$z_t = W h_{t-1} + x_t \qquad h_t = \tanh z_t \qquad \hat{y}_t = \operatorname{softmax}(U h_t)$$
        $$J_t = -\ln P(\text{the true next token}) \qquad J = \sum_t J_t$$
        Back, from the last step. The second part in the brackets is zero at the last step, and at a cut:
        $$\delta_t = \left( U^\top (\hat{y}_t - y_t) + W^\top \delta_{t+1} \right) \odot (1 - h_t^2)$$
        Each step's term is its error times the state that $W$ multiplied:
        $$\frac{\partial J}{\partial W[i, j]} = \sum_t \delta_t[i]\; h_{t-1}[j]$$
        """,
        symbols={
            "x_t": "The vector of the token that step $t$ reads",
            "z_t, h_t": "The state before and after tanh",
            "W[i, j]": "The weight from unit $j$ of one state to unit $i$ of the next",
            "U": "The weights from the state to a score for each token",
            r"\hat{y}_t, y_t": "The predicted probabilities, and a vector that is 1 at the true token",
            "P": r"The true token's entry of $\hat{y}_t$",
            "J_t, J": "One step's loss, and the total",
            r"\delta_t": r"The error $\partial J / \partial z_t$",
            r"\odot": "Multiply unit by unit; $1 - h^2$ is the slope of tanh",
        },
        source="Werbos (1990), “Backpropagation Through Time: What It Does and How to Do It”. Williams and Peng "
        "(1990), “An Efficient Gradient-Based Algorithm for On-Line Training of Recurrent Network Trajectories”.",
        code=("textbook/unrolled_network.py", "recurrent/unrolled.py"),
    ),
    "Through time": Tab(
        label="Vanishing gradients",
        shows="The size of a [[gradient]] as it travels back, on a logarithmic scale. A falling line means that "
        "it vanishes, and a rising one that it explodes.",
        idea="""
        At each step back, the gradient is multiplied by a matrix. Many factors below 1 give almost zero: 0.9 to the
        power 60 is 0.002. This is a [[vanishing gradient]], and the network cannot learn from what lies far back.
        Many factors above 1 give an [[exploding gradient]], and one update can ruin the weights.

        [[Gates]] help, because they give a path with no matrix on it. Along an [[LSTM]]'s cell, the only factor is
        the [[forget gate]]. A high [[forget bias]] makes that gate start near 1. A [[GRU]] has $1 - z$ on this path,
        so its update gate starts with minus that bias. A [[vanilla RNN]] can be helped too: with ReLU and
        [[identity initialisation]], a unit that is on passes its gradient back unchanged.

        These cells are untrained, and read random inputs. $J$ is the sum of the last state's units, scaled so that
        the gradient starts with [[norm]] 1.
        """,
        equations=r"""
        The chain rule gives one factor for each step back:
        $$\frac{\partial J}{\partial s_{T-k}} = \frac{\partial J}{\partial s_T}
        \prod_{t=T}^{T-k+1} \frac{\partial s_t}{\partial s_{t-1}}$$
        In a vanilla RNN with tanh, every factor holds the same matrix:
        $$\frac{\partial h_t}{\partial h_{t-1}} = \operatorname{diag}(1 - h_t^2)\, W$$
        Along the direct path of an LSTM's cell, it is only the forget gate:
        $$\frac{\partial C_t}{\partial C_{t-1}} = f \approx \sigma(\text{forget bias})$$
        """,
        symbols={
            "J, T": "The loss, and the last step, at which it is measured",
            "k": "The number of steps back",
            "s_t": "All that the cell remembers at step $t$: $h_t$, and in an LSTM $C_t$ too",
            "h_t, C_t": "The hidden state and the cell state",
            "W": "The weights from one state to the next",
            r"f, \sigma": "The forget gate, and the sigmoid function",
        },
        source="Bengio, Simard and Frasconi (1994), “Learning Long-Term Dependencies with Gradient Descent is "
        f"Difficult”. {PASCANU}",
        code=BACK,
    ),
    "Clipping": Tab(
        label="Gradient clipping",
        shows="Two runs of [[gradient descent]] start near a cliff in the [[loss]]. Look for the long jump that "
        "[[gradient clipping]] prevents.",
        idea="""
        An [[exploding gradient]] shows in the loss as a cliff: a narrow place where the slope is very steep. A step
        of [[gradient descent]] is as long as the slope is steep. So a step that starts on the cliff throws the weights
        far away, and what was learnt is lost.

        [[Gradient clipping]] sets a limit. If the gradient's [[norm]] is above the limit, the whole gradient is
        scaled down to that length. Its direction stays the same. Clipping cures explosions, but it does nothing for
        a gradient that vanishes.

        This network has one unit, with one weight and one bias, so its whole loss can be drawn. Whether one run lands
        on the cliff is luck, so the note also counts many runs from nearby starts.
        """,
        equations=r"""
        The unit runs for 50 steps from $h_0 = 0.5$, and should end at 0.7:
        $$h_t = \sigma(w\,h_{t-1} + b) \qquad J = (h_{50} - 0.7)^2$$
        The gradient has two parts, and its norm is its length:
        $$g = \left(\frac{\partial J}{\partial w}, \frac{\partial J}{\partial b}\right) \qquad
        \lVert g \rVert = \sqrt{g_1^2 + g_2^2}$$
        A step goes against the gradient, after shortening it if it is too long:
        $$(w, b) \leftarrow (w, b) - \eta\, g \times \min\left(1, \frac{c}{\lVert g \rVert}\right)$$
        """,
        symbols={
            "h_t": "The unit's state at step $t$",
            "w, b": "Its weight and bias",
            r"\sigma": "The sigmoid function",
            "J, g": "The loss and its gradient",
            "c": "The limit on the gradient's norm",
            r"\eta": "The learning rate",
        },
        source=PASCANU,
        code=("recurrent/clipping.py",),
    ),
    "Race": Tab(
        label="Long-range learning",
        shows="Several cells learn to carry one letter across a gap. See whether those whose [[gradient]] gets "
        "back to the letter learn first.",
        idea="""
        Language has [[long-range dependencies|long-range dependency]]: in “the keys to the old cabinet are”, the
        verb depends on a word five steps back. This task keeps only that difficulty. The network reads a capital
        letter, then many letters that do not matter, and must then name the capital.

        The only [[loss]] is at the last step. To learn to store the capital, the network needs a gradient that gets
        back across the whole gap. The first chart shows how much does, before any training.

        All cells have 24 [[units]], learn from the same [[batches]], and are tested on sequences that they have not
        seen. “Identity + ReLU” is a vanilla RNN with [[identity initialisation]].
        """,
        equations=r"""
        The loss is the surprise at the right letter, after the last step:
        $$J = -\log_2 P(x_1 \mid h_T)$$
        If each step back multiplies the gradient by about $a$, then across the gap:
        $$\left\lVert \frac{\partial J}{\partial h_1} \right\rVert \approx a^{T-1}
        \left\lVert \frac{\partial J}{\partial h_T} \right\rVert$$
        """,
        symbols={
            "x_1": "The capital letter, which is read first",
            "h_1, h_T": "The states after the first step and the last step $T$",
            "P": "The probability that the network gives",
            "J": "The loss",
            "a": "The usual factor of one step back",
        },
        source="Hochreiter and Schmidhuber (1997), “Long Short-Term Memory”. Le, Jaitly and Hinton (2015), [“A Simple "
        "Way to Initialize Recurrent Networks of Rectified Linear Units”](https://arxiv.org/abs/1504.00941).",
        code=("recurrent/race.py", "recurrent/training.py", *BACK),
    ),
    "Jacobians": Tab(
        label="Jacobians",
        shows="Each step multiplies the gradient by a [[Jacobian]]. Compare the most that it could stretch with "
        "what it did, and both with 1.",
        idea="""
        One step back multiplies the gradient by a matrix, the step's [[Jacobian]]. The norm of a matrix is the most
        that it can stretch any vector. If every Jacobian's norm is below 1, the gradient must vanish.

        In a [[vanilla RNN]] the Jacobian is $W$ times the slopes of the [[activation function]]. The steepest slope
        is 1 for tanh and ReLU, and 1/4 for the sigmoid. With no activation, the factor in the long run would be the
        [[spectral radius]] of $W$. Units near their limits have small slopes, so an explosion usually needs a radius
        well above 1.

        The weight scale sets that radius: exactly for an orthogonal or identity matrix, and roughly for a Gaussian
        one. For a gated cell, the matrix that is shown is the candidate's.
        """,
        equations=r"""
        The gradient can grow by no more than the product of the norms:
        $$\left\lVert \frac{\partial J}{\partial s_{T-k}} \right\rVert \le
        \left\lVert \frac{\partial J}{\partial s_T} \right\rVert
        \prod_{t=T-k+1}^{T} \left\lVert \frac{\partial s_t}{\partial s_{t-1}} \right\rVert$$
        The spectral radius is the distance of the farthest eigenvalue from zero:
        $$\rho = \max_i \lvert \lambda_i \rvert$$
        """,
        symbols={
            "J, T": "The loss, and the last step, at which it is measured",
            "s_t": "All that the cell remembers at step $t$",
            "k": "The number of steps back",
            r"\lambda_i": "Eigenvalue $i$ of the recurrent matrix",
            r"\rho": "The spectral radius",
        },
        source=PASCANU,
        code=BACK,
    ),
    "Trained models": Tab(
        label="Trained networks",
        shows="Trained networks predict the last character. The bluer an earlier character, the more "
        "[[gradient]] gets back to it.",
        idea="""
        After training, the [[gates]] decide how far back a gradient goes. It passes through units that are keeping
        something, and it stops where a gate has erased them.

        Here the [[LSTM]] and the [[GRU]] of the gates page read your text up to its last character. The [[loss]] is
        their [[surprise]] at that character. A large gradient at an earlier character means that a small change to
        that character's vector would change the prediction much. Each model's colours are shares of its own largest
        value.
        """,
        equations=r"""
        The loss is at the end only:
        $$J = -\ln P(x_{T+1} \mid h_T)$$
        The text is painted by the first of these norms, and the chart draws the second:
        $$\left\lVert \frac{\partial J}{\partial x_{T-k}} \right\rVert \qquad
        \left\lVert \frac{\partial J}{\partial s_{T-k}} \right\rVert$$
        """,
        symbols={
            "x_t": "The character at step $t$, or its vector",
            "T, k": "The last step that is read, and the number of steps back",
            "h_t, s_t": "The hidden state, and all that the cell remembers",
            "P": "The probability that the network gives",
            "J": "The loss",
        },
        source="Madsen (2019), [“Visualizing memorization in RNNs”](https://distill.pub/2019/memorization-in-rnns/).",
        code=BACK,
    ),
}
