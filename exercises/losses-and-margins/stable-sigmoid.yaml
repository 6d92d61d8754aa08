format: 1
title: A stable sigmoid
difficulty: easy
order: 44
prompt: |
  The sigmoid turns a score, which can be any number, into a probability between 0 and 1:

  $$
  \sigma(s) = \frac{1}{1 + e^{-s}} = \frac{e^{s}}{1 + e^{s}}
  $$

  Here $s$ is the score and $\sigma(s)$ is the probability that the label is +1. The two forms are equal on paper. In
  floats, each overflows on one side, because $e^{710}$ is already too large to store.

  Write `sigmoid(scores)`, which returns an array of the same shape with $\sigma$ applied to each element.

  - `scores` is a list or an array with one or two dimensions, of ints or floats, as large as ±10,000.
  - Nothing may overflow, even in a value that you then throw away. Some tests run your function under
    `np.errstate(over="raise")`, which turns an overflow into an error. Underflow to 0 is fine.
  - Small probabilities must be right to six significant figures, down to $10^{-290}$. So $\sigma(-50)$ is about
    $1.9 \times 10^{-22}$, and not 0. Do not round.
entrypoint: sigmoid
starter: |
  import numpy as np


  def sigmoid(scores):
      """Return the sigmoid of each score, as an array of the same shape, without overflow."""
      ...
solution: |
  import numpy as np


  def sigmoid(scores):
      scores = np.asarray(scores)
      small = np.exp(-np.abs(scores))
      return np.where(scores > 0, 1.0, small) / (1.0 + small)
compare:
  rtol: 1e-6
  atol: 1e-295
rules:
  vectorised: true
hints:
  - For a positive score, which of the two forms has a negative exponent? And for a negative score?
  - '`np.where` computes both of its branches for every element, so it does not protect you from overflow. But both safe
    forms need only one exponential, $e^{-|s|}$.'
  - With `small = np.exp(-np.abs(scores))`, the answer is `1 / (1 + small)` where the score is positive, and
    `small / (1 + small)` elsewhere.
examples:
  - call: sigmoid([0.0, 2.0, -2.0])
    expect: [0.5, 0.88079708, 0.11920292]
    explain: A score of 0 is an even chance. Opposite scores give probabilities that add up to 1.
  - call: np.errstate(over="raise")(sigmoid)([-1000.0, -50.0, 1000.0])
    expect: [0.0, 1.9287498e-22, 1.0]
    explain: This calls `sigmoid` with overflow turned into an error. The outer two are as near to 0 and 1 as a float
      can get, and the middle one keeps its digits.
tests:
  - name: random scores
    setup: |
      scores = rng.normal(0, 3, size=n).round(2)
    call: sigmoid(scores)
    sizes: [1, 8, 500]
  - name: integers
    call: sigmoid([-3, 0, 1, 5])
  - name: a matrix
    call: sigmoid(np.array([[0.5, -0.25, 4.0], [-6.0, 0.01, -1.5]]))
  - name: tiny probabilities
    call: sigmoid([-30.0, -100.0, -650.0])
  - name: huge positive scores without overflow
    call: np.errstate(over="raise")(sigmoid)([720.0, 10_000.0, 0.5])
  - name: huge negative scores without overflow
    call: np.errstate(over="raise")(sigmoid)([-720.0, -10_000.0, 0.5])
mistakes:
  - message: Your code overflows on very negative scores, as `exp(-s)` does. For those, use the form
      `exp(s) / (1 + exp(s))`.
    code: |
      import numpy as np

      def sigmoid(scores):
          scores = np.asarray(scores)
          return 1 / (1 + np.exp(-scores))
  - message: Your code overflows on very large positive scores, as `exp(s)` does. For those, use the form
      `1 / (1 + exp(-s))`.
    code: |
      import numpy as np

      def sigmoid(scores):
          scores = np.asarray(scores)
          odds = np.exp(scores)
          return odds / (1.0 + odds)
  - message: Your code overflows on huge scores of both signs. If you choose with `np.where`, it still computes both
      branches for every element. Exponentiate only `-abs(s)`.
    code: |
      import numpy as np

      def sigmoid(scores):
          scores = np.asarray(scores)
          return np.where(scores > 0, 1 / (1 + np.exp(-scores)), np.exp(scores) / (1 + np.exp(scores)))
  - message: Negative scores get the probability of their absolute value. For them the numerator is `exp(-abs(s))`, not
      1.
    code: |
      import numpy as np

      def sigmoid(scores):
          scores = np.asarray(scores)
          small = np.exp(-np.abs(scores))
          return 1.0 / (1.0 + small)
  - message: Your curve runs backwards. A large positive score should give a probability near 1.
    code: |
      import numpy as np

      def sigmoid(scores):
          scores = np.asarray(scores)
          small = np.exp(-np.abs(scores))
          return np.where(scores < 0, 1.0, small) / (1.0 + small)
  - message: Tiny probabilities lose their digits, as happens when you subtract two nearly equal numbers (`1 - p`, or
      `1 + tanh`). Compute them directly as `exp(s) / (1 + exp(s))`.
    code: |
      import numpy as np

      def sigmoid(scores):
          scores = np.asarray(scores)
          return (1 + np.tanh(scores / 2)) / 2
alternatives:
  - |
    import numpy as np

    def sigmoid(scores):
        return np.exp(-np.logaddexp(0, -np.array(scores, dtype=float)))
  - |
    import numpy as np

    def sigmoid(scores):
        s = np.array(scores, dtype=float)
        out, up = np.empty_like(s), s >= 0
        out[up] = 1 / (1 + np.exp(-s[up]))
        out[~up] = np.exp(s[~up]) / (1 + np.exp(s[~up]))
        return out
  - |
    import numpy as np


    def sigmoid(scores):
        scores = np.asarray(scores, dtype=float)
        small = np.exp(-np.abs(scores))
        return np.where(scores >= 0, 1, small) / (1 + small)
equivalent:
  - mutant: 'return np.where(scores >= 0, 1.0, small) / (1.0 + small)'
    why: At a score of 0, both branches give one half.
plots:
  - title: Probability against score
    caption: An S that rises from 0 to 1, through one half at a score of 0.
    x_label: score
    y_label: probability
    setup: |
      scores = np.linspace(-8, 8, 161)
    curves:
      - x: scores
        y: sigmoid(scores)
  - title: The far left, on a logarithmic scale
    caption: This should be a straight line. A bend or a gap means that small probabilities have been clipped or lost.
    x_label: score
    y_label: log10 of the probability
    setup: |
      scores = np.linspace(-100, -5, 96)
    curves:
      - x: scores
        y: np.log10(sigmoid(scores))
follow_up:
  question: You need the probability of the label −1 for a score of 50. Why is `sigmoid([-50])` better than
    `1 - sigmoid([50])`?
  answer: |
    They are equal on paper, since $1 - \sigma(s) = \sigma(-s)$. But floats just below 1 are about $10^{-16}$ apart, so
    $\sigma(50)$ is stored as exactly 1 and the subtraction gives 0. Floats near 0 are packed far more closely, and
    $\sigma(-50)$ keeps all its digits. That matters as soon as you take a logarithm.
related: [log-odds, logistic-gradient]
