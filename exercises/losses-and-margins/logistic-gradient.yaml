format: 1
title: The logistic gradient
difficulty: easy
order: 64
prompt: |
  The logistic loss of one sample, $\ell(s) = \ln(1 + e^{-ys})$, has no kink. Its derivative with respect to the score
  exists everywhere:

  $$
  \ell'(s) = \frac{-y}{1 + e^{ys}}
  $$

  Here $y$ is the label, −1 or +1, $s$ is the raw score, and $ys$ is the margin. The size of this slope is the
  probability that the model gives to the *wrong* label. It gets very small, but it is never zero, and your code has to
  show that.

  Write `logistic_gradient(y_true, scores)`, which returns the derivative for each sample, as an array of shape `(n,)`.
  Do not average, and do not round.

  - Both inputs have shape `(n,)`, with $n \ge 1$, and may be lists or arrays, of ints or floats.
  - Scores can be as large as ±10,000. An overflow warning does no harm if the result is right.
  - For margins up to 600, each slope must be right to six significant figures. Beyond that it may come out as 0.
entrypoint: logistic_gradient
starter: |
  import numpy as np


  def logistic_gradient(y_true, scores):
      """Return the derivative of each sample's logistic loss with respect to its score, shape (n,).

      y_true: n labels, each -1 or +1
      scores: n raw scores
      """
      ...
solution: |
  import numpy as np


  def logistic_gradient(y_true, scores):
      y = np.asarray(y_true)
      wrong = np.exp(-np.logaddexp(0, y * scores))
      return -y * wrong
compare:
  rtol: 1e-6
  atol: 1e-280
rules:
  vectorised: true
hints:
  - Work out the size of the slope from the margin, and then give it its sign.
  - The size is the sigmoid of minus the margin. Computing it as 1 minus a sigmoid gives exactly 0 once the margin
    passes about 37.
  - The size is `np.exp(-np.logaddexp(0, y * scores))`, which neither overflows nor cancels. Multiply it by `-y`.
examples:
  - call: logistic_gradient([1, -1], [0.0, 0.0])
    expect: [-0.5, 0.5]
    explain: On the boundary the wrong label has probability one half. The two labels pull in opposite directions.
  - call: logistic_gradient([1, 1, 1], [-3.0, 3.0, 50.0])
    expect: [-0.95257413, -0.047425873, -1.9287498e-22]
    explain: The misclassified sample pulls with nearly full strength. The hinge would give the other two a slope of
      exactly 0.
tests:
  - name: random scores
    setup: |
      y = rng.choice([-1, 1], size=n)
      scores = rng.normal(0, 2, size=n).round(2)
    call: logistic_gradient(y, scores)
    sizes: [1, 8, 500]
  - name: integer arrays
    call: logistic_gradient(np.array([-1, 1, -1]), np.array([2, 1, -4]))
  - name: tiny slopes are not zero
    call: logistic_gradient([1, -1, 1, -1], [40.0, -40.0, 590.0, -300.0])
  - name: confident and wrong
    call: logistic_gradient([1.0, -1.0], [-10_000.0, 800.0])
  - name: confident and right
    call: logistic_gradient([1, -1, 1], [10_000.0, -900.0, 0.3])
mistakes:
  - message: Your slopes have the wrong sign. Raising the score of a positive sample lowers its loss, so that slope is
      negative.
    code: |
      import numpy as np

      def logistic_gradient(y_true, scores):
          y = np.asarray(y_true)
          wrong = np.exp(-np.logaddexp(0, y * scores))
          return y * wrong
  - message: You use the probability of the right label. The slope's size is that of the wrong one,
      `1 / (1 + exp(y*s))`.
    code: |
      import numpy as np

      def logistic_gradient(y_true, scores):
          y = np.asarray(y_true)
          wrong = np.exp(-np.logaddexp(0, -y * scores))
          return -y * wrong
  - message: This is the derivative with respect to the margin. The chain rule adds a factor of `y`.
    code: |
      import numpy as np

      def logistic_gradient(y_true, scores):
          y = np.asarray(y_true)
          wrong = np.exp(-np.logaddexp(0, y * scores))
          return -wrong
  - message: Tiny slopes come out as 0, as they do when a probability near 1 is subtracted from 1. Compute
      `1 / (1 + exp(y*s))` directly.
    code: |
      import numpy as np

      def logistic_gradient(y_true, scores):
          y = np.asarray(y_true)
          wrong = 1 - 1 / (1 + np.exp(-y * scores))
          return -y * wrong
  - message: Very negative margins give NaN, as `exp(-m) / (1 + exp(-m))` does when it becomes infinity over infinity.
      Use `1 / (1 + exp(m))`.
    code: |
      import numpy as np

      def logistic_gradient(y_true, scores):
          y = np.asarray(y_true)
          wrong = np.exp(-y * scores) / (1 + np.exp(-y * scores))
          return -y * wrong
  - message: You divide by the number of samples. Each entry is the derivative of one sample's own loss.
    code: |
      import numpy as np

      def logistic_gradient(y_true, scores):
          y = np.asarray(y_true)
          wrong = np.exp(-np.logaddexp(0, y * scores))
          return -y * wrong / len(y)
alternatives:
  - |
    import numpy as np

    def logistic_gradient(y_true, scores):
        return -np.array(y_true) / (1 + np.exp(np.multiply(y_true, scores)))
  - |
    import numpy as np

    def logistic_gradient(y_true, scores):
        m = np.multiply(y_true, scores)
        small = np.exp(-np.abs(m))
        return np.negative(y_true) * np.where(m > 0, small, 1) / (1 + small)
  - |
    import numpy as np


    def logistic_gradient(y_true, scores):
        y = np.asarray(y_true, dtype=float)
        margins = y * np.asarray(scores, dtype=float)
        return -y * np.exp(-np.logaddexp(0, margins))
plots:
  - title: Slope against margin
    caption: The logistic slope is a softened copy of the hinge's step. Both level off at full strength on the left, and
      only the hinge reaches zero on the right.
    x_label: margin
    y_label: slope with respect to the score
    setup: |
      margins = np.linspace(-6, 6, 240)
    curves:
      - name: label +1
        x: margins
        y: logistic_gradient(np.ones(240), margins)
      - name: label −1
        x: margins
        y: logistic_gradient(-np.ones(240), -margins)
      - name: hinge, label +1
        x: margins
        y: np.where(margins < 1, -1, 0)
        dashed: true
follow_up:
  question: A line separates your two classes perfectly, and there is no penalty on the weights. When does gradient
    descent on the logistic loss reach its minimum?
  answer: |
    Never, because there is none. Scaling up the weights of a separating line raises every margin and lowers every loss,
    and no slope ever reaches zero. The weights grow without limit, ever more slowly. The hinge is content as soon as
    every margin is 1.
related: [finite-difference-check, logistic-regression-descent]
