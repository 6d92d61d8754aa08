format: 1
title: A dense layer
difficulty: easy
order: 10
prompt: |
  Most of a neural network is one operation, repeated. A **dense layer** has several units, and each unit takes its own
  weighted sum of all the inputs and adds a bias:

  $$
  z_k = \sum_{j=1}^{d} x_j W_{jk} + b_k
  $$

  Here $x$ is one sample with $d$ features, $W_{jk}$ is the weight from feature $j$ to unit $k$, $b_k$ is that unit's
  bias, and $z_k$ is its output. There are $m$ units.

  Write `dense_forward(X, W, b)`, which applies the layer to every sample in `X` and returns an array.

  - `W` has shape `(d, m)` and `b` has shape `(m,)`.
  - The last axis of `X` holds the $d$ features. `X` may be one sample `(d,)`, a batch `(n, d)`, or a batch of
    sequences `(n, t, d)`.
  - The result has the shape of `X`, with the last axis now of length $m$.

  Also write `count_parameters(widths)`, which returns, as an int, how many weights and biases there are in a stack of
  dense layers. `widths` is a list: the number of input features, then the number of units in each layer. A list of
  length 1 describes no layers, and so has 0 parameters.

  `X`, `W` and `b` are float arrays, and no axis is empty. Apply no activation function.
entrypoint: [dense_forward, count_parameters]
starter: |
  import numpy as np


  def dense_forward(X, W, b):
      """Return the layer's outputs, shape (..., m), for X (..., d), W (d, m) and b (m,)."""
      ...


  def count_parameters(widths):
      """Return the number of weights and biases in a stack of dense layers with these widths."""
      ...
solution: |
  import numpy as np


  def dense_forward(X, W, b):
      return X @ W + b


  def count_parameters(widths):
      return sum(d * m + m for d, m in zip(widths, widths[1:]))
rules:
  vectorised: true
hints:
  - A sum over $j$ of $x_j W_{jk}$ is a matrix product. Which order makes the two axes of length $d$ meet?
  - The `@` operator works on the last axis of its left operand, whatever axes come before. For the count, look at each
    pair of neighbouring widths.
  - The layer is `X @ W + b`. Each pair `d, m` from `zip(widths, widths[1:])` adds `d * m` weights and `m` biases.
examples:
  - setup: |
      X = np.array([[1.0, 2.0], [0.0, -1.0]])
      W = np.array([[1.0, 3.0], [2.0, -1.0]])
    call: dense_forward(X, W, np.array([0.5, -2.0]))
    expect: [[5.5, -1.0], [-1.5, -1.0]]
    explain: The first unit's weights are the first column of `W`, so the first sample gives 1 × 1 + 2 × 2 + 0.5.
  - call: count_parameters([4, 3, 2])
    expect: 23
    explain: The first layer has 12 weights and 3 biases, and the second has 6 weights and 2 biases.
tests:
  - name: random batches
    setup: |
      X, W, b = (rng.normal(size=shape).round(2) for shape in [(n, 3), (3, 2), 2])
    call: dense_forward(X, W, b)
    sizes: [1, 2, 200]
  - name: one sample without a batch axis
    call: dense_forward(np.array([2.0, -3.0]), np.array([[0.5, 1.0, 0.0], [1.0, 0.25, -2.0]]), np.arange(3.0))
  - name: a batch of sequences
    setup: |
      X, W, b = (rng.normal(size=shape).round(2) for shape in [(2, 4, 3), (3, 3), 3])
    call: dense_forward(X, W, b)
  - name: a single unit keeps its axis
    call: dense_forward(np.array([[1.0], [-4.0]]), np.array([[1.5]]), np.array([0.25]))
  - name: no layers
    call: count_parameters([7])
  - name: random stacks
    setup: |
      widths = rng.integers(1, 30, size=5).tolist()
    call: count_parameters(widths), count_parameters(widths[:2])
mistakes:
  - message: The bias is missing from your outputs. Add `b` after the product.
    code: |
      import numpy as np

      def dense_forward(X, W, b):
          return X @ W

      def count_parameters(widths):
          return sum(d * m + m for d, m in zip(widths, widths[1:]))
  - message: You read the rows of `W` as units. Here `W` has shape `(d, m)`, so each column is a unit and no transpose
      is needed.
    code: |
      import numpy as np

      def dense_forward(X, W, b):
          return X @ W.T + b

      def count_parameters(widths):
          return sum(d * m + m for d, m in zip(widths, widths[1:]))
  - message: Your negative outputs become 0. The activation is a separate step, so return the weighted sums as they are.
    code: |
      import numpy as np

      def dense_forward(X, W, b):
          return np.maximum(X @ W + b, 0)

      def count_parameters(widths):
          return sum(d * m + m for d, m in zip(widths, widths[1:]))
  - message: You count only the weights. Each unit also has a bias.
    code: |
      import numpy as np

      def dense_forward(X, W, b):
          return X @ W + b

      def count_parameters(widths):
          return sum(d * m for d, m in zip(widths, widths[1:]))
  - message: You count a bias for each input of a layer. There is one for each of its units.
    code: |
      import numpy as np

      def dense_forward(X, W, b):
          return X @ W + b

      def count_parameters(widths):
          return sum(d * m + d for d, m in zip(widths, widths[1:]))
alternatives:
  - |
    import numpy as np

    def dense_forward(X, W, b):
        return np.einsum("...j,jk->...k", X, W) + b

    def count_parameters(widths):
        widths = np.array(widths)
        return int((widths[:-1] + 1) @ widths[1:])
  - |
    import numpy as np


    def dense_forward(X, W, b):
        return np.dot(X, W) + b


    def count_parameters(widths):
        total = 0
        for i in range(1, len(widths)):
            total += widths[i - 1] * widths[i] + widths[i]
        return total
plots:
  - title: Two layers, with and without a bend between them
    caption: Both curves use the same weights. Two dense layers in a row still draw a straight line, here a flat one.
      Set the negative outputs of the first layer to 0, and they draw a tent.
    x_label: input
    y_label: output
    setup: |
      x = np.linspace(-3, 3, 61)
      hidden = dense_forward(x[:, None], np.ones((1, 3)), np.array([1.0, 0.0, -1.0]))
      W, b = np.array([[1.0], [-2.0], [1.0]]), np.array([0.5])
    curves:
      - name: nothing between
        x: x
        y: np.ravel(dense_forward(hidden, W, b))
        dashed: true
      - name: negatives set to 0
        x: x
        y: np.ravel(dense_forward(np.maximum(hidden, 0), W, b))
follow_up:
  question: Two dense layers are applied one after the other, with nothing between. Which single layer does the same?
  answer: |
    $(xW_1 + b_1)W_2 + b_2 = x(W_1 W_2) + (b_1 W_2 + b_2)$, which is one layer with weights $W_1 W_2$ and bias
    $b_1 W_2 + b_2$. The extra parameters buy no new functions. Depth helps only with something non-linear in between.
related: [activations-and-slopes, dense-layer-backward]
