format: 1
title: Two costs for one sigmoid
difficulty: medium
order: 72
prompt: |
  Squared error works well for regression, so why not use it on probabilities? The smallest possible model shows why. It
  has one weight $\theta$ and no intercept, and predicts $p_i = 1 / (1 + e^{-\theta x_i})$. Compare two costs, both
  **summed** over the samples:

  $$
  S(\theta) = \sum_{i=1}^{n} (p_i - y_i)^2
  $$

  $$
  E(\theta) = -\sum_{i=1}^{n} \bigl( y_i \ln p_i + (1 - y_i) \ln(1 - p_i) \bigr)
  $$

  Here $n$ is the number of samples, $x_i$ is the single feature of sample $i$, and $y_i$ is its label, 0 or 1. $S$ is
  the squared cost and $E$ is the cross-entropy cost.

  Write `cost_curves(thetas, x, y)`, which returns `(squared, entropy)`: two arrays of shape `(k,)`, with one cost for
  each of the $k$ weights in `thetas`.

  - `thetas` has shape `(k,)`, and `x` and `y` have shape `(n,)`, with $k, n \ge 1$. Each may be a list or an array, of
    ints or floats.
  - The score $\theta x_i$ can be as large as ±1,000. Both costs must be right there too, so do not clip probabilities.
entrypoint: cost_curves
starter: |
  import numpy as np


  def cost_curves(thetas, x, y):
      """Return (summed squared cost, summed cross-entropy cost), each with one entry for each theta.

      x: n feature values
      y: n labels, each 0 or 1
      """
      ...
solution: |
  import numpy as np


  def cost_curves(thetas, x, y):
      margins = np.outer(thetas, x) * (2 * np.asarray(y) - 1)
      errors = np.exp(-np.logaddexp(0, margins))
      squared = (errors**2).sum(axis=1)
      entropy = np.logaddexp(0, -margins).sum(axis=1)
      return np.round(squared, 4), np.round(entropy, 4)
compare:
  decimals: 4
rules:
  vectorised: true
hints:
  - Make a table of scores with a row for each weight and a column for each sample. `np.outer` does that.
  - Multiply by $2y - 1$ to turn the scores into margins $m$. A sample's cross-entropy is then its logistic loss, and
    $|p - y|$ is $1 / (1 + e^{m})$.
  - The cross-entropy is `np.logaddexp(0, -margins).sum(axis=1)`. For the other cost, square
    `np.exp(-np.logaddexp(0, margins))` and sum along the same axis.
examples:
  - call: cost_curves([0.0], [-1, 1], [0, 1])
    expect: ([0.5], [1.3863])
    explain: Both probabilities are one half. Each sample costs $1/4$ in squared error and $\ln 2$ in cross-entropy.
  - call: cost_curves([-6.0, -3.0, 3.0], [-1, 1], [0, 1])
    expect: ([1.9901, 1.8148, 0.0045], [12.005, 6.0972, 0.0972])
    explain: A negative weight gets both samples wrong. From −3 to −6 the cross-entropy nearly doubles, while the
      squared cost creeps towards its ceiling of 2.
tests:
  - name: random data
    setup: |
      thetas = rng.uniform(-3, 3, size=3).round(2)
      x = rng.normal(size=n).round(2)
      y = rng.integers(0, 2, size=n)
    call: cost_curves(thetas, x, y)
    sizes: [1, 3, 200]
  - name: integer arrays
    call: cost_curves(np.array([-1, 2]), np.array([3, 0, -2]), np.array([1, 1, 0]))
  - name: one class only
    call: cost_curves([0.4, -1.3], [0.5, 2.5], [0.0, 0.0])
  - name: huge scores
    call: cost_curves([-500.0, 500.0, 25.0], [2.0, -1.5, 0.1], [0, 1, 1])
mistakes:
  - message: You average over the samples. Both of these costs are sums.
    code: |
      import numpy as np

      def cost_curves(thetas, x, y):
          margins = np.outer(thetas, x) * (2 * np.asarray(y) - 1)
          errors = np.exp(-np.logaddexp(0, margins))
          squared = (errors**2).mean(axis=1)
          entropy = np.logaddexp(0, -margins).mean(axis=1)
          return np.round(squared, 4), np.round(entropy, 4)
  - message: You sum over the weights, which leaves one cost for each sample. Sum over the samples instead.
    code: |
      import numpy as np

      def cost_curves(thetas, x, y):
          margins = np.outer(thetas, x) * (2 * np.asarray(y) - 1)
          errors = np.exp(-np.logaddexp(0, margins))
          squared = (errors**2).sum(axis=0)
          entropy = np.logaddexp(0, -margins).sum(axis=0)
          return np.round(squared, 4), np.round(entropy, 4)
  - message: Your squared cost is half of the one asked for. There is no factor of 1/2 in it.
    code: |
      import numpy as np

      def cost_curves(thetas, x, y):
          margins = np.outer(thetas, x) * (2 * np.asarray(y) - 1)
          errors = np.exp(-np.logaddexp(0, margins))
          squared = (errors**2 / 2).sum(axis=1)
          entropy = np.logaddexp(0, -margins).sum(axis=1)
          return np.round(squared, 4), np.round(entropy, 4)
  - message: Your squared cost compares the raw score with the label. Pass the score through the sigmoid first.
    code: |
      import numpy as np

      def cost_curves(thetas, x, y):
          margins = np.outer(thetas, x) * (2 * np.asarray(y) - 1)
          errors = np.outer(thetas, x) - y
          squared = (errors**2).sum(axis=1)
          entropy = np.logaddexp(0, -margins).sum(axis=1)
          return np.round(squared, 4), np.round(entropy, 4)
  - message: Your cross-entropy breaks on large scores, where a probability is stored as exactly 0 or 1. Compute it from
      the margins with `np.logaddexp`.
    code: |
      import numpy as np

      def cost_curves(thetas, x, y):
          margins = np.outer(thetas, x) * (2 * np.asarray(y) - 1)
          errors = np.exp(-np.logaddexp(0, margins))
          squared = (errors**2).sum(axis=1)
          p, y = 1 / (1 + np.exp(-np.outer(thetas, x))), np.asarray(y)
          entropy = -(y * np.log(p) + (1 - y) * np.log(1 - p)).sum(axis=1)
          return np.round(squared, 4), np.round(entropy, 4)
alternatives:
  - |
    import numpy as np

    def cost_curves(thetas, x, y):
        x, y = np.array(x, dtype=float), np.array(y)
        squared = [np.sum((0.5 + np.tanh(t * x / 2) / 2 - y) ** 2) for t in thetas]
        entropy = [np.sum(np.logaddexp(0, t * x) - y * t * x) for t in thetas]
        return np.round(squared, 4), np.round(entropy, 4)
  - |
    import numpy as np

    def cost_curves(thetas, x, y):
        s, y = np.array(x)[:, None] * np.array(thetas), np.array(y)[:, None]
        entropy = np.where(y == 1, np.logaddexp(0, -s), np.logaddexp(0, s))
        return ((1 / (1 + np.exp(-s)) - y) ** 2).sum(axis=0).round(4), entropy.sum(axis=0).round(4)
  - |
    import numpy as np


    def cost_curves(thetas, x, y):
        signs = 2 * np.asarray(y, dtype=float) - 1
        margins = np.outer(thetas, x) * signs
        wrong = np.exp(-np.logaddexp(0, margins))
        squared = (wrong**2).sum(axis=1)
        entropy = np.logaddexp(0, -margins).sum(axis=1)
        return np.round(squared, 4), np.round(entropy, 4)
equivalent:
  - mutant: 'margins = np.outer(thetas, x) / (2 * np.asarray(y) - 1)'
    why: Labels are -1 or +1, so dividing by one is multiplying by it.
plots:
  - title: Both costs on x = [−1, 1], y = [0, 1]
    caption: Each dashed chord joins a curve's points at −3 and 0. Cross-entropy stays below its chord. The squared cost
      bulges above its own, and flattens out on the left.
    x_label: θ
    y_label: cost
    setup: |
      thetas = np.linspace(-3.2, 3.2, 129)
      squared, entropy = cost_curves(thetas, [-1, 1], [0, 1])
      ends = cost_curves([-3, 0], [-1, 1], [0, 1])
    curves:
      - name: squared
        x: thetas
        y: squared
      - name: cross-entropy
        x: thetas
        y: entropy
      - name: chord of the squared cost
        x: '[-3, 0]'
        y: ends[0]
        dashed: true
      - name: chord of cross-entropy
        x: '[-3, 0]'
        y: ends[1]
        dashed: true
follow_up:
  question: On $x = [-1, 1]$ and $y = [0, 1]$, you start gradient descent at $\theta = -6$. Which cost gets you out
    sooner?
  answer: |
    Cross-entropy, by a long way. Its slope there is about −2, while the squared cost's is about −0.01. The sigmoid is
    flat where the model is confidently wrong, and the squared cost inherits that flatness, so it learns slowest where
    it has most to learn. The logarithm in cross-entropy undoes the flattening.
related: [chord-test, cost-curvature]
