format: 1
title: Inverted dropout
difficulty: easy
order: 50
prompt: |
  **Dropout** silences a random share of a layer's outputs at every training step, so that no unit can lean on any one
  other. The *inverted* form also enlarges the survivors, which keeps each output's expected value unchanged. The
  finished network can then be used with no dropout and no correction.

  $$
  y = g\,x, \qquad g = \begin{cases} 0 & \text{if } u < p \\ \dfrac{1}{1 - p} & \text{if } u \ge p \end{cases}
  $$

  Here $x$ is one output of the layer, $p$ is the probability of **dropping** it, $u$ is its own random draw, and $g$ is
  its gate. Since $g = dy/dx$, the backward pass needs the very same gates.

  Write `dropout(x, u, p, training=True)`, which returns the tuple `(y, gate)`: two float arrays with the shape of `x`.

  - `x` and `u` are float arrays of one shape, with one axis or more. Every draw has $0 \le u < 1$.
  - `p` is a float with $0 \le p \le 1$. In training, $p = 1$ drops everything: all gates and outputs are 0.
  - When `training` is false, every gate is 1 whatever `p` is, so `y` equals `x`.
entrypoint: dropout
starter: |
  import numpy as np


  def dropout(x, u, p, training=True):
      """Return (y, gate), each with the shape of x. In training, an entry is dropped where u < p."""
      ...
solution: |
  import numpy as np


  def dropout(x, u, p, training=True):
      gate = np.ones_like(x)
      if training:
          gate[u < p] = 0.0
          if p < 1:
              gate /= 1 - p
      return gate * x, gate
rules:
  vectorised: true
  keep_arguments: true
hints:
  - Build the gates first. The output is then a single product.
  - The comparison `u >= p` marks the survivors. Two cases need care, which are evaluation and a `p` of 1.
  - Use `np.ones_like(x)` as the gates when not training, `np.zeros_like(x)` when `p == 1`, and `(u >= p) / (1 - p)`
    otherwise.
examples:
  - call: dropout(np.array([3.0, -6.0, 1.5]), np.array([0.1, 0.7, 0.2]), 0.2)
    expect: ([0.0, -7.5, 1.875], [0.0, 1.25, 1.25])
    explain: Only the first draw is below 0.2. The survivors are divided by 0.8.
  - call: dropout(np.array([3.0, -6.0]), np.array([0.1, 0.7]), 0.5, training=False)
    expect: ([3.0, -6.0], [1.0, 1.0])
    explain: Outside training, nothing is dropped and nothing is scaled.
tests:
  - name: random outputs
    setup: |
      x, u = rng.normal(size=(n, 3)).round(2), rng.integers(100, size=(n, 3)) / 100
    call: dropout(x, u, 0.375)
    sizes: [1, 60]
  - name: a draw equal to p
    call: dropout(np.array([1.0, 2.0, 3.0]), np.array([0.75, 0.74, 0.76]), 0.75)
  - name: nothing is dropped
    call: dropout(np.array([4.0, -1.0]), np.array([0.0, 0.9]), 0.0)
  - name: everything is dropped
    call: dropout(np.array([[4.0, -1.0]]), np.array([[0.0, 0.99]]), 1.0)
  - name: a surviving zero still has its gate
    call: dropout(np.array([0.0, 2.0]), np.array([0.8, 0.1]), 0.5)
  - name: evaluation with a p of 1
    call: dropout(np.array([[2.0], [-5.0]]), np.array([[0.3], [0.6]]), 1.0, training=False)
mistakes:
  - message: Your survivors keep their size, so the expected output shrinks. Divide their gates by `1 - p`.
    code: |
      import numpy as np

      def dropout(x, u, p, training=True):
          gate = np.ones_like(x)
          if training:
              gate[u < p] = 0.0
          return gate * x, gate
  - message: You treat `p` as the probability of keeping an entry. It is the probability of dropping one.
    code: |
      import numpy as np

      def dropout(x, u, p, training=True):
          gate = np.ones_like(x)
          if training:
              gate[u >= p] = 0.0
              if p > 0:
                  gate /= p
          return gate * x, gate
  - message: You drop entries outside training too. When `training` is false, every gate is 1.
    code: |
      import numpy as np

      def dropout(x, u, p, training=True):
          gate = np.ones_like(x)
          if p > 0:
              gate[u < p] = 0.0
              if p < 1:
                  gate /= 1 - p
          return gate * x, gate
  - message: A `p` of 1 gives you 0 / 0. Handle it apart, with gates of 0.
    code: |
      import numpy as np

      def dropout(x, u, p, training=True):
          gate = np.ones_like(x)
          if training:
              gate[u < p] = 0.0
              gate /= 1 - p
          return gate * x, gate
alternatives:
  - |
    import numpy as np

    def dropout(x, u, p, training=True):
        if not training:
            return x.copy(), np.ones(x.shape)
        gate = np.where(u >= p, 0.0 if p == 1 else 1 / (1 - p), 0.0)
        return x * gate, gate
  - |
    import numpy as np


    def dropout(x, u, p, training=True):
        if not training:
            gate = np.ones_like(x)
        elif p == 1:
            gate = np.zeros_like(x)
        else:
            gate = np.where(u < p, 0.0, 1 / (1 - p))
        return gate * x, gate
plots:
  - title: The mean stays, the noise grows
    caption: The inputs are 20,000 ones. Their mean after dropout stays near 1 at every rate, while their standard
      deviation reaches about 1 at a rate of 0.5 and 3 at a rate of 0.9.
    x_label: p
    y_label: output
    setup: |
      rates, u = np.linspace(0, 0.9, 19), rng.random(20_000)
      outputs = [dropout(np.ones(20_000), u, float(p))[0] for p in rates]
    curves:
      - name: mean
        x: rates
        y: np.mean(outputs, axis=1)
      - name: standard deviation
        x: rates
        y: np.std(outputs, axis=1)
follow_up:
  question: Each output keeps its expected value. Is the whole network's prediction without dropout therefore the mean
    of its predictions with dropout?
  answer: |
    Not in general, because a mean does not pass through a non-linear function. Take $x = 1$ and $p = 0.5$, followed by
    $\max(0, y - 1)$. With dropout, $y$ is 0 or 2 and the mean result is 0.5. Without it, the result is 0. Switching
    dropout off is a cheap approximation to that average, and usually a good one.
related: [dense-layer-backward, batch-normalisation]
