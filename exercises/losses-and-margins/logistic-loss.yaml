format: 1
title: Logistic loss
difficulty: easy
order: 40
prompt: |
  Logistic regression reads a score $s$ as the probability $1 / (1 + e^{-s})$ that the label is +1. The logistic loss
  is how surprised that model is by the true labels, on average:

  $$
  L = \frac{1}{n} \sum_{i=1}^{n} \ln\left(1 + e^{-y_i s_i}\right)
  $$

  Here $n$ is the number of samples, $y_i$ is the label of sample $i$, $s_i$ is its raw score, and $\ln$ is the
  natural logarithm. The product $y_i s_i$ is the sample's **margin**.

  Write `logistic_loss(y_true, scores)`, which returns $L$ as a float.

  - `y_true` has shape `(n,)`, and each label is −1 or +1.
  - `scores` has shape `(n,)`. Scores are not probabilities, and can be as large as ±10,000.
  - Either may be a list or an array, of ints or floats, with $n \ge 1$. Compute in double precision.

  The result must be right for large scores too. A margin of −10,000 has a loss of about 10,000, although
  $e^{10000}$ is far too large for a float.
entrypoint: logistic_loss
starter: |
  import numpy as np


  def logistic_loss(y_true, scores):
      """Return the mean logistic loss as a float.

      y_true: n labels, each -1 or +1
      scores: n raw scores
      """
      ...
solution: |
  import numpy as np


  def logistic_loss(y_true, scores):
      margins = np.asarray(y_true, dtype=float) * np.asarray(scores, dtype=float)
      return round(float(np.logaddexp(0.0, -margins).mean()), 4)
compare:
  decimals: 4
rules:
  vectorised: true
hints:
  - Compute the margins $m = y s$ first. Then ask what `np.exp(-m)` gives when $m = -1000$.
  - 'Take the large part out of the logarithm: $\ln(1 + e^{z}) = \max(0, z) + \ln(1 + e^{-|z|})$. The exponent on the
    right is never positive, so it cannot overflow.'
  - '`np.logaddexp(a, b)` computes $\ln(e^a + e^b)$ in that way, and $1 = e^0$. So the losses are
    `np.logaddexp(0, -margins)`. Take their mean, and round that.'
examples:
  - call: logistic_loss([1, -1], [0.0, 0.0])
    expect: 0.6931
    explain: A score of 0 means a probability of one half, and each sample costs $\ln 2$.
  - call: logistic_loss([1, -1, 1], [2.0, -1.0, -0.5])
    expect: 0.4714
    explain: The margins are 2, 1 and −0.5, and the losses 0.1269, 0.3133 and 0.9741. Even the confident sample costs
      a little.
tests:
  - name: one sample
    call: logistic_loss([-1], [0.37])
  - name: integer scores
    call: logistic_loss(np.array([1, -1, 1]), np.array([-2, 0, 3]))
  - name: float labels and a list of scores
    call: logistic_loss(np.array([-1.0, 1.0, -1.0]), [0.31417, 0.27183, -1.41421])
  - name: confident and right
    call: logistic_loss([1, -1, 1], [10_000.0, -850.0, 6.5])
  - name: confident and wrong
    call: logistic_loss([1, -1, 1], [-10_000.0, 725.5, 0.3])
  - name: fairly confident and wrong
    call: logistic_loss([1, -1, -1, 1], [-45.0, 18.5, 6.0, -8.25])
  - name: random scores
    setup: |
      y = rng.choice([-1, 1], size=n)
      scores = rng.normal(0, 2, size=n).round(3)
    call: logistic_loss(y, scores)
    sizes: [1, 7, 1000]
  - name: very large scores
    setup: |
      y = rng.choice([-1, 1], size=n)
      scores = rng.uniform(-10_000, 10_000, size=n).round(4)
    call: logistic_loss(y, scores)
    sizes: [1, 9]
  - name: double precision
    call: logistic_loss([1, -1], [-9876.5437, 8765.4325])
  - name: rounding only at the end
    call: logistic_loss([1, -1, 1], [-20.00004, 21.00004, -22.00011])
mistakes:
  - message: The formula is right, but the loss comes out infinite when a margin is below about -709, where `exp`
      overflows or a probability shrinks to 0. Stay in logarithms throughout; `np.logaddexp` does that.
    code: |
      import numpy as np

      def logistic_loss(y_true, scores):
          return round(float(np.log(1 + np.exp(-np.multiply(y_true, scores))).mean()), 4)
  - message: You summed the losses. The logistic loss is their mean, so divide by the number of samples.
    code: |
      import numpy as np

      def logistic_loss(y_true, scores):
          return round(float(np.logaddexp(0, -np.multiply(y_true, scores)).sum()), 4)
  - message: The exponent has the wrong sign, so confident right answers cost the most. It is `exp(-y*s)`.
    code: |
      import numpy as np

      def logistic_loss(y_true, scores):
          return round(float(np.logaddexp(0, np.multiply(y_true, scores)).mean()), 4)
  - message: You use the base-2 logarithm. This loss uses the natural one.
    code: |
      import numpy as np

      def logistic_loss(y_true, scores):
          return round(float(np.logaddexp(0, -np.multiply(y_true, scores)).mean() / np.log(2)), 4)
  - message: You use the formula for labels of 0 and 1, but these labels are -1 and +1. Work with the margin `y*s`, or
      convert the labels first.
    code: |
      import numpy as np

      def logistic_loss(y_true, scores):
          y, s = np.asarray(y_true), np.asarray(scores)
          return round(float((np.logaddexp(0, s) - y * s).mean()), 4)
  - message: The labels play no part in your result. Multiply each score by its label to get the margin.
    code: |
      import numpy as np

      def logistic_loss(y_true, scores):
          return round(float(np.logaddexp(0, -np.asarray(scores)).mean()), 4)
  - message: You compute `log(e + exp(-y*s))`. `np.logaddexp(a, b)` exponentiates both arguments, and 1 is `exp(0)`, so
      the first argument is 0.
    code: |
      import numpy as np

      def logistic_loss(y_true, scores):
          return round(float(np.logaddexp(1, -np.multiply(y_true, scores)).mean()), 4)
  - message: You have `log(1 + exp(-|m|))`, but not the part that was taken out of it. Add `max(0, -m)` back for each
      margin `m`.
    code: |
      import numpy as np

      def logistic_loss(y_true, scores):
          return round(float(np.log1p(np.exp(-np.abs(np.multiply(y_true, scores)))).mean()), 4)
  - message: You add the 1 twice, which gives `log(2 + exp(-y*s))`. `np.log1p(x)` is already `log(1 + x)`.
    code: |
      import numpy as np

      def logistic_loss(y_true, scores):
          margins = np.multiply(y_true, scores)
          return round(float(np.logaddexp(np.log(2), -margins).mean()), 4)
  - message: You take the loss of the mean margin. Work out each sample's loss first, and average those.
    code: |
      import numpy as np

      def logistic_loss(y_true, scores):
          margins = np.multiply(y_true, scores)
          return round(float(np.logaddexp(0, -margins.mean())), 4)
  - message: You turn the label -1 into 0, so a negative sample costs `log(2)` whatever its score. Keep the labels as -1
      and +1.
    code: |
      import numpy as np

      def logistic_loss(y_true, scores):
          margins = np.equal(y_true, 1) * np.asarray(scores)
          return round(float(np.logaddexp(0, -margins).mean()), 4)
alternatives:
  - |
    import numpy as np

    def logistic_loss(y_true, scores):
        z = -np.array(y_true) * np.array(scores)
        return np.round(np.mean(np.maximum(z, 0) + np.log1p(np.exp(-np.abs(z)))), 4)
  - |
    import numpy as np


    def logistic_loss(y_true, scores):
        margins = np.asarray(y_true, dtype=float) * np.asarray(scores, dtype=float)
        return round(float(np.logaddexp(0, -margins).mean()), 4)
plots:
  - title: Loss against margin
    caption: The logistic loss is a smooth curve. On the left it runs parallel to the hinge; on the right it nears zero
      and never gets there.
    x_label: margin
    y_label: loss
    setup: |
      margins = np.linspace(-4, 4, 81)
    curves:
      - name: logistic
        x: margins
        y: '[logistic_loss(np.array([-1, 1]), np.array([-m, m])) for m in margins]'
      - name: hinge
        x: margins
        y: np.maximum(0, 1 - margins)
        dashed: true
follow_up:
  question: How fast does the logistic loss grow on a badly misclassified sample, and is the hinge loss any more
    forgiving of such an outlier?
  answer: |
    For a very negative margin $m$, $\ln(1 + e^{-m}) \approx -m$: a straight line with slope −1. The hinge,
    $1 - m$, has the same slope there. Neither loss ignores the outlier, and it pulls on both models about equally.
    They differ on the other side, where the hinge ignores samples beyond the margin and the logistic loss never
    quite does.
related: [hinge-loss, svm-subgradient]
