format: 1
title: An LSTM cell
difficulty: medium
order: 120
prompt: |
  A recurrent network reads a sequence one step at a time, and carries a state from each step to the next. The **long
  short-term memory** (LSTM) carries two: an output $h$, and a memory $c$ that changes only as far as its gates allow.

  One step begins with a dense layer over the input $x$ and the previous output:

  $$
  z = x W_x + h W_h + b
  $$

  For $m$ units, $z$ has $4m$ columns. Cut it into four consecutive blocks of $m$, in the order $z_i, z_f, z_g, z_o$:
  input gate, forget gate, candidate and output gate. The new states are

  $$
  c' = \sigma(z_f) \odot c + \sigma(z_i) \odot \tanh(z_g), \qquad h' = \sigma(z_o) \odot \tanh(c')
  $$

  where $\sigma(z) = 1 / (1 + e^{-z})$, and $\odot$ multiplies element by element.

  Write `lstm_forward(xs, Wx, Wh, b, state=None)`, which runs the cell along a batch of sequences. It returns the tuple
  `(hs, c)`: the output after every step, of shape `(T, n, m)`, and the last memory, of shape `(n, m)`.

  - `xs` has shape `(T, n, d)`: **time first**, then $n$ sequences, then $d$ features. No axis is empty.
  - `Wx` has shape `(d, 4m)`, `Wh` has shape `(m, 4m)` and `b` has shape `(4m,)`. All are float arrays.
  - `state` is the starting pair `(h, c)`, each of shape `(n, m)`. `None` means that both are zeros.
  - Entries of $z$ can be as large as ±1,000. A loop over time is fine.
entrypoint: lstm_forward
starter: |
  import numpy as np


  def lstm_forward(xs, Wx, Wh, b, state=None):
      """Return (hs, c): every output (T, n, m) and the last memory (n, m), for xs of shape (T, n, d)."""
      ...
solution: |
  import numpy as np


  def sigmoid(z):
      return (1 + np.tanh(z / 2)) / 2


  def lstm_forward(xs, Wx, Wh, b, state=None):
      h, c = np.zeros((2, xs.shape[1], len(Wh))) if state is None else state
      hs = []
      for x in xs:
          i, f, g, o = np.split(x @ Wx + h @ Wh + b, 4, axis=1)
          c = sigmoid(f) * c + sigmoid(i) * np.tanh(g)
          h = sigmoid(o) * np.tanh(c)
          hs.append(h)
      return np.stack(hs), c
rules:
  vectorised: true
  keep_arguments: true
hints:
  - Get one step right for the whole batch, then repeat it with `for x in xs`. The number of units is `len(Wh)`.
  - The call `np.split(z, 4, axis=1)` gives the four blocks. Three go through a sigmoid, and the candidate goes through
    tanh.
  - In the loop, set `c = sigmoid(f) * c + sigmoid(i) * np.tanh(g)` and then `h = sigmoid(o) * np.tanh(c)`. Collect each
    `h`, and stack them at the end.
examples:
  - setup: |
      xs, weights = np.zeros((2, 1, 1)), np.zeros((1, 4))
      state = (np.array([[0.0]]), np.array([[2.0]]))
    call: lstm_forward(xs, weights, weights, np.zeros(4), state)
    expect: ([[[0.38079708]], [[0.23105858]]], [[0.5]])
    explain: Every gate is half open and the candidate is 0, so the memory halves from 2 to 1 to 0.5. Each output is
      half the tanh of the new memory.
  - setup: |
      xs = np.array([50.0, 50.0, -50.0]).reshape(3, 1, 1)
      Wx, b = np.array([[0.0, 0.0, 1.0, 0.0]]), np.array([50.0, 50.0, 0.0, 50.0])
    call: lstm_forward(xs, Wx, np.zeros((1, 4)), b)
    expect: ([[[0.76159416]], [[0.96402758]], [[0.76159416]]], [[1.0]])
    explain: Large biases hold all three gates open, and the candidates are 1, 1 and −1. The memory is a counter that
      reads 1, 2 and 1.
tests:
  - name: random sequences from a zero state
    setup: |
      xs, Wx, Wh, b = (rng.normal(size=shape).round(2) for shape in [(2, n, 3), (3, 8), (2, 8), 8])
    call: lstm_forward(xs, Wx, Wh, b)
    sizes: [1, 5]
  - name: carrying on from a given state
    setup: |
      xs, Wx, Wh, b = (rng.normal(size=shape).round(2) for shape in [(n, 2, 4), (4, 12), (3, 12), 12])
      state = tuple(rng.uniform(-1, 1, size=(2, 2, 3)).round(2))
    call: lstm_forward(xs, Wx, Wh, b, state)
    sizes: [1, 12]
  - name: saturated gates
    setup: |
      xs, state = np.ones((3, 1, 1)), (np.array([[0.5]]), np.array([[-1.5]]))
    call: lstm_forward(xs, np.ones((1, 4)), np.ones((1, 4)), np.array([-990.0, 990.0, 990.0, 0.0]), state)
mistakes:
  - message: You cut the blocks in another order. Here it is input gate, forget gate, candidate, output gate.
    code: |
      import numpy as np

      def sigmoid(z):
          return (1 + np.tanh(z / 2)) / 2

      def lstm_forward(xs, Wx, Wh, b, state=None):
          h, c = np.zeros((2, xs.shape[1], len(Wh))) if state is None else state
          hs = []
          for x in xs:
              i, f, o, g = np.split(x @ Wx + h @ Wh + b, 4, axis=1)
              c = sigmoid(f) * c + sigmoid(i) * np.tanh(g)
              h = sigmoid(o) * np.tanh(c)
              hs.append(h)
          return np.stack(hs), c
  - message: Your output uses the memory from before the step. Update `c` first, and take the tanh of the new one.
    code: |
      import numpy as np

      def sigmoid(z):
          return (1 + np.tanh(z / 2)) / 2

      def lstm_forward(xs, Wx, Wh, b, state=None):
          h, c = np.zeros((2, xs.shape[1], len(Wh))) if state is None else state
          hs = []
          for x in xs:
              i, f, g, o = np.split(x @ Wx + h @ Wh + b, 4, axis=1)
              old, c = c, sigmoid(f) * c + sigmoid(i) * np.tanh(g)
              h = sigmoid(o) * np.tanh(old)
              hs.append(h)
          return np.stack(hs), c
  - message: Your candidate goes through a sigmoid, so it can never be negative. It takes a tanh.
    code: |
      import numpy as np

      def sigmoid(z):
          return (1 + np.tanh(z / 2)) / 2

      def lstm_forward(xs, Wx, Wh, b, state=None):
          h, c = np.zeros((2, xs.shape[1], len(Wh))) if state is None else state
          hs = []
          for x in xs:
              i, f, g, o = np.split(x @ Wx + h @ Wh + b, 4, axis=1)
              c = sigmoid(f) * c + sigmoid(i) * sigmoid(g)
              h = sigmoid(o) * np.tanh(c)
              hs.append(h)
          return np.stack(hs), c
  - message: You keep `1 - sigmoid(f)` of the memory. Despite its name, the forget gate is the share that is kept.
    code: |
      import numpy as np

      def sigmoid(z):
          return (1 + np.tanh(z / 2)) / 2

      def lstm_forward(xs, Wx, Wh, b, state=None):
          h, c = np.zeros((2, xs.shape[1], len(Wh))) if state is None else state
          hs = []
          for x in xs:
              i, f, g, o = np.split(x @ Wx + h @ Wh + b, 4, axis=1)
              c = (1 - sigmoid(f)) * c + sigmoid(i) * np.tanh(g)
              h = sigmoid(o) * np.tanh(c)
              hs.append(h)
          return np.stack(hs), c
alternatives:
  - |
    import numpy as np

    def lstm_forward(xs, Wx, Wh, b, state=None):
        (T, n, _), m = xs.shape, Wh.shape[0]
        h, c = state or (np.zeros((n, m)), np.zeros((n, m)))
        W, hs = np.vstack([Wx, Wh]), np.empty((T, n, m))
        for t in range(T):
            z = (np.hstack([xs[t], h]) @ W + b).reshape(n, 4, m)
            gates = 1 / (1 + np.exp(-z))
            c = gates[:, 1] * c + gates[:, 0] * np.tanh(z[:, 2])
            h = hs[t] = gates[:, 3] * np.tanh(c)
        return hs, c
  - |
    import numpy as np


    def sigmoid(z):
        return 1 / (1 + np.exp(-np.clip(z, -500, 500)))


    def lstm_forward(xs, Wx, Wh, b, state=None):
        h, c = np.zeros((2, xs.shape[1], len(Wh))) if state is None else state
        hs = []
        for x in xs:
            i, f, g, o = np.split(x @ Wx + h @ Wh + b, 4, axis=1)
            c = sigmoid(f) * c + sigmoid(i) * np.tanh(g)
            h = sigmoid(o) * np.tanh(c)
            hs.append(h)
        return np.stack(hs), c
plots:
  - title: How long a memory lasts
    caption: The cell starts with a memory of 1 and reads only zeros. With a forget bias of 0 the memory is gone within
      ten steps. With a bias of 5, about three quarters of it is left after 40.
    x_label: step
    y_label: output
    setup: |
      def outputs(forget_bias):
          b, zeros = np.array([0.0, forget_bias, 0.0, 20.0]), np.zeros((1, 4))
          return np.ravel(lstm_forward(np.zeros((40, 1, 1)), zeros, zeros, b, (np.zeros((1, 1)), np.ones((1, 1))))[0])
    curves:
      - name: forget bias 0
        x: np.arange(1, 41)
        y: outputs(0.0)
      - name: forget bias 2
        x: np.arange(1, 41)
        y: outputs(2.0)
      - name: forget bias 5
        x: np.arange(1, 41)
        y: outputs(5.0)
follow_up:
  question: Why is the forget gate's bias often started at 1 or more, when other biases start at 0?
  answer: |
    Along the memory's own path, the derivative of $c'$ with respect to $c$ is just the forget gate. At a bias of 0 that
    is about 0.5, so the gradient halves at each step back, and the network cannot discover that something long ago
    mattered. A gate that starts nearly open lets the gradient through, and can learn to close later.
related: [backpropagation-through-time]
