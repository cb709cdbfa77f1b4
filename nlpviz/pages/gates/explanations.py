"""What each tab of the gates page shows, and how it works."""

from nlpviz.course.guides import Tab

CELLS = ("textbook/recurrent_cells.py", "textbook/lstm_variants.py", "recurrent/network.py")
READING = (*CELLS, "recurrent/gates.py")
OLAH = "Olah (2015), [“Understanding LSTM Networks”](https://colah.github.io/posts/2015-08-Understanding-LSTMs/)."

TABS = {
    "Gates": Tab(
        label="Gates and states",
        shows="A network reads one character at a time. One [[unit]] is painted on the text, and each row below "
        "is a unit. Look for values that last.",
        idea="""
        A [[recurrent network]] reads a text one step at a time. All that it knows of the earlier steps is a list
        of numbers, its [[hidden state]]. Each number is called a [[unit]]. The bundled networks read characters, and
        were trained only to predict the next one.

        A [[vanilla RNN]] rewrites its whole state at every step, so old facts are soon lost. An [[LSTM]] or a
        [[GRU]] has [[gates]]. A gate is a number from 0 to 1 that multiplies another number: 0 blocks it, and 1
        lets it all through. Each unit has its own gates, and they are worked out again at every character.

        Choose a value in the settings. Blue is positive, and orange is negative. A row that keeps its colour for a
        long time is a unit that remembers something. Its [[forget gate]] stays near 1 for that time.
        """,
        equations=r"""
        Every gate is a small layer that reads the last state and the new character. The sigmoid keeps it between
        0 and 1:
        $$g = \sigma(W_g\,[h_{t-1}, x_t] + b_g)$$
        The next character is predicted from the new state:
        $$\hat{y}_t = \operatorname{softmax}(U h_t + b)$$
        """,
        symbols={
            "g": "Any gate, with one number for each unit",
            "x_t": "The vector of the character at step $t$",
            "h_t": "The hidden state after step $t$",
            "[h, x]": "The two vectors, joined end to end",
            "W_g, U, b_g, b": "Learnt weights and biases, the same at every step",
            r"\sigma": "The sigmoid function",
            r"\hat{y}_t": "The probabilities of the next character",
        },
        source=f"{OLAH} Hochreiter and Schmidhuber (1997), “Long Short-Term Memory”.",
        code=READING,
    ),
    "Cell": Tab(
        label="LSTM and GRU cells",
        shows="One [[unit]] at one step, as a circuit with its numbers. Follow the thick line: it is the memory, "
        "and the [[gates]] decide how it changes.",
        idea="""
        An [[LSTM]] keeps its memory in the [[cell state]]. Each step does three things. The [[forget gate]]
        chooses how much of the old cell to keep. The [[input gate]] chooses how much of a new [[candidate value]]
        to add. The [[output gate]] chooses how much of the cell to show as the [[hidden state]]. With the forget
        gate near 1 and the input gate near 0, the memory is copied almost unchanged.

        A [[GRU]] has no separate cell. Its [[update gate]] both forgets and writes: it is the share of the state
        that the candidate replaces. Its [[reset gate]] can hide the old state from the candidate. PyTorch's GRU
        differs in two ways: it resets after the matrix product, and its $z$ is the share that is kept.

        You can train other cells under “Training a network”. With [[peephole connections]], $f$ and $i$ also see
        their unit's old cell, and $o$ sees the new one. With [[coupled gates]], $i = 1 - f$.
        """,
        equations=r"""
        The LSTM's gates and candidate all read the same two things:
        $$f = \sigma(W_f [h_{t-1}, x_t] + b_f) \qquad i = \sigma(W_i [h_{t-1}, x_t] + b_i)$$
        $$o = \sigma(W_o [h_{t-1}, x_t] + b_o) \qquad \tilde{C} = \tanh(W_C [h_{t-1}, x_t] + b_C)$$
        Keep some of the old cell, add some of the candidate, and show some of the result:
        $$C_t = f \odot C_{t-1} + i \odot \tilde{C} \qquad h_t = o \odot \tanh C_t$$
        The GRU has two gates:
        $$z = \sigma(W_z [h_{t-1}, x_t] + b_z) \qquad r = \sigma(W_r [h_{t-1}, x_t] + b_r)$$
        Its new state lies between the old state and the candidate:
        $$\tilde{h} = \tanh(W [r \odot h_{t-1}, x_t] + b) \qquad h_t = (1 - z) \odot h_{t-1} + z \odot \tilde{h}$$
        """,
        symbols={
            "x_t": "The vector of the character at step $t$",
            "h_t, C_t": "The hidden state and the cell state",
            "f, i, o": "The forget, input and output gates",
            "z, r": "The update and reset gates",
            r"\tilde{C}, \tilde{h}": "The candidates, from −1 to 1",
            "W, b": "Learnt weights and biases; each gate has its own",
            r"\sigma": "The sigmoid function",
            r"\odot": "Multiply unit by unit",
        },
        source=f"{OLAH} Gers, Schmidhuber and Cummins (2000), “Learning to Forget”. Cho and others (2014), "
        "“Learning Phrase Representations using RNN Encoder-Decoder for Statistical Machine Translation”.",
        code=READING,
    ),
    "Find units": Tab(
        label="What units track",
        shows="Units are ranked by their [[correlation]] with a property of the text. Compare the chosen unit's "
        "colour with the green bars under it.",
        idea="""
        Nobody tells a network what to remember. It keeps whatever helps to predict the next character, such as
        whether a quotation is open. To find where it keeps a fact, we write the fact as a number for each
        character, and look for a [[unit]] that rises and falls with it. For a span that you select, that number is 1
        inside the span and 0 outside.

        From 0.8 up we call a match strong, and under 0.5 we call it none. Among many units and little text, some
        match by chance, so the unit is tried again on another text. A match does not prove that the network uses
        the unit: “Clamping units” tests that.

        An LSTM often spreads one fact over many units. The bundled one was trained with a penalty that makes 32
        of its units change slowly, which gathers such facts into single units.
        """,
        equations=r"""
        Units are ranked by the size of Pearson's correlation. Its sign does not matter:
        $$r = \frac{\sum_t (h_t - \bar{h})(y_t - \bar{y})}{\sqrt{\sum_t (h_t - \bar{h})^2 \sum_t (y_t - \bar{y})^2}}$$
        """,
        symbols={
            "h_t": "The unit's value at character $t$",
            "y_t": "The property there, such as 1 inside quotes and 0 outside",
            r"\bar{h}, \bar{y}": "Their means over the text",
            "r": "The correlation, from −1 to 1",
        },
        source="Karpathy, Johnson and Fei-Fei (2015), "
        "[“Visualizing and Understanding Recurrent Networks”](https://arxiv.org/abs/1506.02078).",
        code=("recurrent/units.py", "recurrent/properties.py", *CELLS),
    ),
    "Clamp": Tab(
        label="Clamping units",
        shows="A [[gate]] or state is held at one value. The bluer a character, the worse the prediction after "
        "it has become. Click one to compare.",
        idea="""
        To learn what a part does, break it and see what goes wrong. This is called an [[ablation]]. Here the network
        reads the text twice: once freely, and once with a gate or the [[hidden state]] held, or *clamped*, at one
        value. A hidden state that is clamped at 0 silences its unit.

        The colour shows how many [[bits]] of [[surprise]] the clamp adds. If the damage falls only on one kind of
        character, the clamped units were doing that job. If nothing changes, the network does not need them on
        this text.
        """,
        equations=r"""
        The bits that are lost after character $t$ compare the two probabilities of the true next character:
        $$L_t = \log_2 P_\text{free}(x_{t+1}) - \log_2 P_\text{clamped}(x_{t+1})$$
        For a network that labels characters, the free network's own answer takes the place of $x_{t+1}$.
        """,
        symbols={
            "x_{t+1}": "The character that comes after position $t$",
            "P": "The probability that the network gives it",
            "L_t": "The bits lost; below 0 if the clamp happens to help",
        },
        source="Lakretz and others (2019), “The emergence of number and syntax units in LSTM language models”.",
        code=READING,
    ),
    "Compare": Tab(
        label="LSTM versus GRU",
        shows="Two networks read one text in step. An LSTM keeps a value when its [[forget gate]] is high, and "
        "a GRU when its [[update gate]] is low.",
        idea="""
        The [[LSTM]] and the [[GRU]] solve the same problem in two ways. The LSTM has one gate for keeping and
        another for writing. The GRU uses one gate for both, so it needs about three quarters of the weights.

        The two networks were trained separately, so unit 5 of one has nothing to do with unit 5 of the other.
        They were also trained in different ways, so their [[bits per character]] do not show which cell is better.
        """,
        equations=r"""
        The LSTM keeps the share $f$, and writes the share $i$:
        $$C_t = f \odot C_{t-1} + i \odot \tilde{C}$$
        The GRU writes the share $z$, and keeps the rest:
        $$h_t = (1 - z) \odot h_{t-1} + z \odot \tilde{h}$$
        """,
        symbols={
            "C_t, h_t": "The LSTM's cell state and the GRU's hidden state at step $t$",
            "f, i, z": "The forget, input and update gates",
            r"\tilde{C}, \tilde{h}": "The candidates",
            r"\odot": "Multiply unit by unit",
        },
        source="Chung and others (2014), [“Empirical Evaluation of Gated Recurrent Neural Networks on Sequence "
        "Modeling”](https://arxiv.org/abs/1412.3555).",
        code=READING,
    ),
    "Train": Tab(
        label="Training a network",
        shows="Train a small network on a task that needs memory. Then open it up, and look for the [[unit]] "
        "that does the job.",
        idea="""
        A large network is hard to read. A network of eight [[units]] that has learnt one made-up task is much
        easier. Each task needs one kind of memory: counting, a switch, or a letter that must be kept.

        Training repeats three steps: read a [[batch]] of texts, measure the [[loss]], and move the weights against
        the [[gradient]]. The score is measured on [[held-out data]], beside the score of always giving the
        commonest answer.

        In a [[stacked RNN]], each layer reads the states of the layer below. A [[bidirectional RNN]] adds units that
        read from right to left. They would see the answer if the task were to predict the next character, so only
        the other tasks offer them.
        """,
        equations=r"""
        The vanilla cell, for comparison with the gated ones, is one layer:
        $$h_t = \tanh(W [h_{t-1}, x_t] + b)$$
        Every cell is trained to lower the mean surprise at the right answers:
        $$J = \frac{1}{N} \sum_t -\log_2 P(y_t \mid h_t)$$
        """,
        symbols={
            "x_t, h_t": "The input and the hidden state at step $t$",
            "W, b": "Learnt weights and bias",
            "y_t": "The right answer at step $t$",
            "P": "The probability that the network gives it",
            "N": "The number of characters that are scored",
            "J": "The loss, in bits",
        },
        source="Elman (1990), “Finding Structure in Time”. Weiss, Goldberg and Yahav (2018), “On the Practical "
        "Computational Power of Finite Precision RNNs for Language Recognition”.",
        code=(*CELLS, "recurrent/live.py", "recurrent/training.py", "recurrent/tasks.py"),
    ),
}
