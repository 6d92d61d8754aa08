format: 1
title: A subgradient of the hinge
difficulty: easy
order: 60
prompt: |
  To train a model, you need to know how the loss changes with each score. The hinge loss of one sample is

  $$
  \ell(s) = \max(0,\; 1 - y s)
  $$

  where $y$ is the label, −1 or +1, and $s$ is the raw score. It is two straight pieces that meet in a kink where the
  margin $ys$ is 1. At the kink there is no derivative, but there are **subgradients**. A number $g$ is a subgradient at
  $s$ if the line through that point with slope $g$ never rises above the loss:

  $$
  \ell(t) \ge \ell(s) + g\,(t - s) \quad \text{for every } t
  $$

  Write `hinge_subgradient(y_true, scores)`, which returns an array of shape `(n,)`: for each sample, a subgradient of
  its own loss with respect to its **score**. Do not average.

  - Both inputs have shape `(n,)`, with $n \ge 1$, and may be lists or arrays, of ints or floats.
  - Away from the kink, the only subgradient is the ordinary slope.
  - Where the margin is exactly 1, any valid subgradient is accepted.
entrypoint: hinge_subgradient
starter: |
  import numpy as np


  def hinge_subgradient(y_true, scores):
      """Return a subgradient of each sample's hinge loss with respect to its score, shape (n,).

      y_true: n labels, each -1 or +1
      scores: n raw scores
      """
      ...
solution: |
  import numpy as np


  def hinge_subgradient(y_true, scores):
      y = np.asarray(y_true)
      return np.where(y * scores < 1, -y, 0.0)
rules:
  vectorised: true
hints:
  - Treat the two pieces separately. On one the loss is $1 - ys$, and on the other it is 0.
  - The derivative of $1 - ys$ with respect to $s$ is $-y$. At the kink, either piece's slope will do, and so will
    anything between them.
  - Convert `y_true` to an array `y`, and use `np.where` to choose `-y` where `y * scores < 1` and 0 elsewhere.
examples:
  - call: hinge_subgradient([1, -1, 1], [0.5, 2.0, 3.0])
    expect: [-1.0, 1.0, 0.0]
    explain: Raising the first score lowers its loss, and raising the second adds to its loss. The third sample is
      beyond the margin, where the loss is flat.
  - setup: |
      y, scores = [1, -1], [1.0, -1.0]
    call: hinge_subgradient(y, scores)
    check: |
      assert np.shape(result) == np.shape(y), "Return one number for each sample."
      g, labels = np.asarray(result), np.asarray(y)
      assert g.dtype.kind in "iuf", "Return numbers."
      kink = labels * scores == 1
      assert np.allclose(g[~kink], np.asarray(expected)[~kink]), "Away from the kink, give the ordinary slope."
      share = -(labels * g)[kink]
      assert np.all((share >= 0) & (share <= 1)), "At the kink, a subgradient lies between 0 and -y."
    explain: Both samples are on the kink. Anything from −1 to 0 is right for the first, and anything from 0 to 1 for
      the second.
tests:
  - name: random scores
    setup: |
      y = rng.choice([-1, 1], size=n)
      scores = rng.normal(0, 1.5, size=n).round(2)
      scores[np.abs(scores) == 1] = 0.5
    call: hinge_subgradient(y, scores)
    sizes: [1, 8, 500]
  - name: either side of the kink
    call: hinge_subgradient([1, 1, -1, -1], [0.999999, 1.000001, -0.999999, -1.000001])
  - name: scores of zero
    call: hinge_subgradient([1, -1], [0, 0])
  - name: far from the boundary
    call: hinge_subgradient([1.0, -1.0, 1.0], [-5000.0, -5000.0, 5000.0])
  - name: on the kink, among others
    setup: |
      y, scores = np.array([-1, 1, 1, -1, -1]), np.array([-1, 1, -1, 1, -2])
    call: hinge_subgradient(y, scores)
    check: |
      assert np.shape(result) == np.shape(y), "Return one number for each sample."
      g, labels = np.asarray(result), np.asarray(y)
      assert g.dtype.kind in "iuf", "Return numbers."
      kink = labels * scores == 1
      assert np.allclose(g[~kink], np.asarray(expected)[~kink]), "Away from the kink, give the ordinary slope."
      share = -(labels * g)[kink]
      assert np.all((share >= 0) & (share <= 1)), "At the kink, a subgradient lies between 0 and -y."
mistakes:
  - message: Your slopes have the wrong sign. The derivative of `1 - y*s` with respect to `s` is `-y`.
    code: |
      import numpy as np

      def hinge_subgradient(y_true, scores):
          y = np.asarray(y_true)
          return np.where(y * scores < 1, y, 0.0)
  - message: You differentiate with respect to the margin. With respect to the score, the slope is `-y`, which is +1 for
      a negative sample.
    code: |
      import numpy as np

      def hinge_subgradient(y_true, scores):
          y = np.asarray(y_true)
          return np.where(y * scores < 1, -1.0, 0.0)
  - message: Right but unconfident samples get no slope from you. The hinge slopes for every margin below 1, not only up
      to 0.
    code: |
      import numpy as np

      def hinge_subgradient(y_true, scores):
          y = np.asarray(y_true)
          return np.where(y * scores <= 0, -y, 0.0)
  - message: You divide by the number of samples. Return the slope of each sample's own loss.
    code: |
      import numpy as np

      def hinge_subgradient(y_true, scores):
          y = np.asarray(y_true)
          return np.where(y * scores < 1, -y / len(y), 0.0)
  - message: You compare the score with 1. It is the margin, `y*s`, that decides which piece a sample is on.
    code: |
      import numpy as np

      def hinge_subgradient(y_true, scores):
          y = np.asarray(y_true)
          return np.where(np.asarray(scores) < 1, -y, 0.0)
alternatives:
  - |
    import numpy as np

    def hinge_subgradient(y_true, scores):
        y = np.array(y_true)
        return -y * np.heaviside(1 - y * np.array(scores), 0.5)
  - |
    import numpy as np

    def hinge_subgradient(y_true, scores):
        return np.negative(y_true) * (np.multiply(y_true, scores) <= 1)
  - |
    import numpy as np


    def hinge_subgradient(y_true, scores):
        y = np.asarray(y_true, dtype=float)
        return np.where(y * np.asarray(scores) < 1, -y, 0.0)
equivalent:
  - mutant: 'return np.where(y * scores <= 1, -y, 0.0)'
    why: At the kink, any slope from -1 to 0 is a subgradient.
plots:
  - title: Slope against margin
    caption: Each label pulls with full strength, in its own direction, until the margin reaches 1. Then the pull stops
      dead.
    x_label: margin
    y_label: slope with respect to the score
    setup: |
      margins = np.linspace(-2, 3, 200)
    curves:
      - name: label +1
        x: margins
        y: hinge_subgradient(np.ones(200), margins)
      - name: label −1
        x: margins
        y: hinge_subgradient(-np.ones(200), -margins)
parts:
  - title: Which loss is smooth?
    points: 0
    prompt: Which of these losses of the margin $m$ have an ordinary slope at *every* $m$, and so need no subgradient?
    variable: smooth_losses
    options:
      - text: The 0-1 loss, which is 1 for $m \le 0$ and otherwise 0
        why: It jumps at $m = 0$, and a jump has no slope. Everywhere else it is flat, which is no help either.
      - text: The hinge loss, $\max(0, 1 - m)$
        why: Come up to $m = 1$ from each side. The slope is −1 on the left and 0 on the right, so they do not meet.
      - text: The squared hinge loss, $\max(0, 1 - m)^2$
        right: true
      - text: The logistic loss, $\ln(1 + e^{-m})$
        right: true
    explain: |
      The squared hinge's slope, $-2 \max(0, 1 - m)$, reaches 0 just as the loss goes flat, so there is no kink. Its
      *curvature* still jumps at $m = 1$. Only the logistic loss is smooth in the full sense, with derivatives of every
      order.
follow_up:
  question: A margin of exactly 1 sounds like a freak event. Does the kink matter in practice?
  answer: |
    It matters at the optimum. The penalty on the weights shrinks the margins and the hinge pushes back up to 1 and no
    further, so the best model usually has some samples exactly on the kink. The forces balance only because those
    samples can take a subgradient *between* the two slopes. A method that waits for the gradient to vanish may wait for
    ever.
related: [logistic-gradient, svm-subgradient]
