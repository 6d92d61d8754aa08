format: 1
title: Cross-entropy from probabilities
difficulty: easy
order: 52
prompt: |
  Many models hand you probabilities and keep their scores to themselves. Cross-entropy, also called log loss, judges
  them by the probability that they gave to what really happened:

  $$
  L = -\frac{1}{n} \sum_{i=1}^{n} \bigl( y_i \ln p_i + (1 - y_i) \ln(1 - p_i) \bigr)
  $$

  Here $n$ is the number of samples, $y_i$ is the label of sample $i$, **now 0 or 1**, and $p_i$ is the predicted
  probability that this label is 1. Only one of the two terms is switched on for each sample.

  Write `cross_entropy(y_true, probs, eps=1e-7)`, which returns $L$ as a float.

  - `y_true` and `probs` have shape `(n,)`, with $n \ge 1$. Either may be a list or an array, of ints or floats.
  - A probability may be exactly 0 or 1, and $\ln 0$ is infinite. So first clip every probability to the range from
    `eps` to `1 - eps`, where `eps` is between $10^{-9}$ and 0.4.
entrypoint: cross_entropy
starter: |
  import numpy as np


  def cross_entropy(y_true, probs, eps=1e-7):
      """Return the mean binary cross-entropy as a float.

      y_true: n labels, each 0 or 1
      probs: n probabilities that the label is 1
      """
      ...
solution: |
  import numpy as np


  def cross_entropy(y_true, probs, eps=1e-7):
      y = np.asarray(y_true)
      p = np.clip(probs, eps, 1 - eps)
      losses = -y * np.log(p) - (1 - y) * np.log(1 - p)
      return round(float(losses.mean()), 4)
compare:
  decimals: 4
rules:
  vectorised: true
hints:
  - For each sample, ask what probability the model gave to the true label. It is $p_i$ for one label and $1 - p_i$ for
    the other.
  - Clip before you take any logarithm, and at both ends. Even a switched-off term does harm otherwise, as `0 * -inf` is
    NaN.
  - After `p = np.clip(probs, eps, 1 - eps)`, take the mean of `-y * np.log(p) - (1 - y) * np.log(1 - p)`.
examples:
  - call: cross_entropy([1, 0], [0.8, 0.4])
    expect: 0.367
    explain: The true labels were given 0.8 and 0.6, which cost 0.2231 and 0.5108.
  - call: cross_entropy([1, 0], [0.0, 0.0], eps=0.01)
    expect: 2.3076
    explain: Both probabilities are clipped to 0.01. The first sample costs $-\ln 0.01 = 4.6052$, and the second
      $-\ln 0.99 = 0.0101$.
tests:
  - name: certain and right
    call: cross_entropy([1, 0, 1], [1, 0, 1])
  - name: certain of 0 and wrong
    call: cross_entropy([1, 0], [0.0, 0.3])
  - name: certain of 1 and wrong
    call: cross_entropy([0.0, 1.0], [1.0, 0.3])
  - name: small but above the clip
    call: cross_entropy([1, 0], [3e-7, 0.99999])
  - name: a wide clip
    call: cross_entropy([1, 0, 1, 0], [0.05, 0.9, 0.5, 0.1], eps=0.2)
  - name: random probabilities
    setup: |
      y = rng.integers(0, 2, size=n)
      probs = rng.uniform(0.01, 0.99, size=n).round(2)
    call: cross_entropy(y, probs)
    sizes: [1, 7, 800]
mistakes:
  - message: Samples with the label 0 cost nothing in your version. They cost `-log(1 - p)`.
    code: |
      import numpy as np

      def cross_entropy(y_true, probs, eps=1e-7):
          y = np.asarray(y_true)
          p = np.clip(probs, eps, 1 - eps)
          losses = -y * np.log(p)
          return round(float(losses.mean()), 4)
  - message: Your result has the wrong sign. Logarithms of probabilities are negative, so the formula starts with a
      minus.
    code: |
      import numpy as np

      def cross_entropy(y_true, probs, eps=1e-7):
          y = np.asarray(y_true)
          p = np.clip(probs, eps, 1 - eps)
          losses = -y * np.log(p) - (1 - y) * np.log(1 - p)
          return round(float(-losses.mean()), 4)
  - message: You do not clip, so a probability of exactly 0 or 1 gives infinity or NaN. Clip to `[eps, 1 - eps]` first.
    code: |
      import numpy as np

      def cross_entropy(y_true, probs, eps=1e-7):
          y = np.asarray(y_true)
          p = np.asarray(probs)
          losses = -y * np.log(p) - (1 - y) * np.log(1 - p)
          return round(float(losses.mean()), 4)
  - message: You clip only from below. A probability of 1 breaks `log(1 - p)`, so clip at `1 - eps` too.
    code: |
      import numpy as np

      def cross_entropy(y_true, probs, eps=1e-7):
          y = np.asarray(y_true)
          p = np.maximum(probs, eps)
          losses = -y * np.log(p) - (1 - y) * np.log(1 - p)
          return round(float(losses.mean()), 4)
  - message: You add `eps` inside the logarithms, which shifts every probability. Clip instead, so that only the extreme
      ones change.
    code: |
      import numpy as np

      def cross_entropy(y_true, probs, eps=1e-7):
          y = np.asarray(y_true)
          p = np.asarray(probs)
          losses = -y * np.log(p + eps) - (1 - y) * np.log(1 - p + eps)
          return round(float(losses.mean()), 4)
  - message: You return the total. Cross-entropy here is the mean over the samples.
    code: |
      import numpy as np

      def cross_entropy(y_true, probs, eps=1e-7):
          y = np.asarray(y_true)
          p = np.clip(probs, eps, 1 - eps)
          losses = -y * np.log(p) - (1 - y) * np.log(1 - p)
          return round(float(losses.sum()), 4)
alternatives:
  - |
    import numpy as np

    def cross_entropy(y_true, probs, eps=1e-7):
        given = np.where(np.array(y_true) == 1, probs, 1 - np.array(probs))
        return round(-np.log(np.minimum(np.maximum(given, eps), 1 - eps)).mean(), 4)
  - |
    import numpy as np

    def cross_entropy(y_true, probs, eps=1e-7):
        p, ones = np.array(probs, dtype=float).clip(eps, 1 - eps), np.equal(y_true, 1)
        return round(-(np.log(p[ones]).sum() + np.log1p(-p[~ones]).sum()) / p.size, 4)
  - |
    import numpy as np


    def cross_entropy(y_true, probs, eps=1e-7):
        p = np.clip(np.asarray(probs, dtype=float), eps, 1 - eps)
        given = np.where(np.asarray(y_true) == 1, p, 1 - p)
        return round(float(-np.log(given).mean()), 4)
plots:
  - title: Loss against margin
    caption: Each probability here is the sigmoid of a score. Drawn against the margin, the curves for both labels lie
      on the dashed logistic loss.
    x_label: margin
    y_label: loss
    setup: |
      margins = np.linspace(-4, 4, 81)
      probs = 1 / (1 + np.exp(-margins))
    curves:
      - name: label 1
        x: margins
        y: '[cross_entropy([1], [p]) for p in probs]'
      - name: label 0
        x: margins
        y: '[cross_entropy([0], [1 - p]) for p in probs]'
      - name: logistic loss
        x: margins
        y: np.logaddexp(0, -margins)
        dashed: true
follow_up:
  question: Put $p = \sigma(s) = 1 / (1 + e^{-s})$ into the formula. What do you get, and why do libraries prefer to be
    given $s$?
  answer: |
    For the label 1 you get $-\ln \sigma(s) = \ln(1 + e^{-s})$, and for the label 0 you get
    $-\ln \sigma(-s) = \ln(1 + e^{s})$. Rename the label 0 as −1, and both are $\ln(1 + e^{-ys})$: cross-entropy *is*
    the logistic loss. Working from the score needs no clipping. With the default clip, no error can cost more than
    about 16.1, so margins of −20 and −2,000 look the same.
related: [likelihood-of-labels, logistic-loss]
