format: 1
title: A softmax that cannot overflow
difficulty: easy
order: 30
prompt: |
  A network that chooses among $k$ classes ends with $k$ raw scores, called **logits**. The softmax turns them into
  probabilities that add up to 1:

  $$
  p_j = \frac{e^{z_j}}{\sum_{c=1}^{k} e^{z_c}}
  $$

  Here $z_j$ is the logit of class $j$ and $p_j$ is its probability. Typed as it stands, the formula fails: in double
  precision $e^{710}$ is infinite and $e^{-746}$ is 0. Yet adding one number to all $k$ logits changes no $p_j$, and you
  may choose that number.

  Write `stable_softmax(logits, axis=-1)`, which returns an array with the shape of `logits`.

  - `logits` is a float array with one axis or more, none of them empty. The classes lie along `axis`, which may be
    negative. Each slice along that axis is normalised by itself.
  - Logits can be as large as ±10,000, and different slices can be on very different scales.
  - A logit of `-inf` rules its class out, with a probability of 0. Every slice has at least one finite logit.
entrypoint: stable_softmax
starter: |
  import numpy as np


  def stable_softmax(logits, axis=-1):
      """Return probabilities that add up to 1 along axis, with the shape of logits."""
      ...
solution: |
  import numpy as np


  def stable_softmax(logits, axis=-1):
      weights = np.exp(logits - logits.max(axis=axis, keepdims=True))
      return weights / weights.sum(axis=axis, keepdims=True)
rules:
  vectorised: true
  keep_arguments: true
hints:
  - Which shift makes every exponent 0 or less, and at least one of them exactly 0?
  - Subtract each slice's own maximum. With `keepdims=True`, a reduction keeps its axis at length 1 and lines up with
    the array again.
  - Let `e = np.exp(logits - logits.max(axis=axis, keepdims=True))`, then divide by the sum of `e`, taken in the same
    way.
examples:
  - call: stable_softmax(np.log([[1.0, 3.0], [4.0, 1.0]]))
    expect: [[0.25, 0.75], [0.8, 0.2]]
    explain: The exponential undoes the logarithm, so each row is just divided by its total.
  - call: stable_softmax(np.array([1000.0, -np.inf, 1000.0]))
    expect: [0.5, 0.0, 0.5]
    explain: The middle class is ruled out. The other two are equal, and their size makes no difference.
tests:
  - name: random logits
    setup: |
      logits = rng.normal(0, 2, size=(n, 3)).round(2)
    call: stable_softmax(logits)
    sizes: [1, 3, 100]
  - name: rows on different scales
    setup: |
      logits = (rng.normal(size=(2 * n, 2)) + np.tile([[9000], [-9000]], (n, 1))).round(2)
    call: stable_softmax(logits)
    sizes: [1, 3]
  - name: a wide range within one row
    call: stable_softmax(np.array([[-10000.0, 9999.0, 10000.0]]))
  - name: every axis of a block
    setup: |
      logits = rng.normal(size=(2, 3, 4)).round(2)
    call: '[stable_softmax(logits)] + [stable_softmax(logits, axis=axis) for axis in (0, 1, -2)]'
  - name: one class
    call: stable_softmax(np.array([[-3.0], [800.0]]))
  - name: ruled-out classes down the columns
    call: stable_softmax(np.array([[-np.inf, 1.0], [-900.0, 2.0]]), axis=0)
mistakes:
  - message: Large logits overflow and give NaN. Subtract each slice's maximum before the exponential.
    code: |
      import numpy as np

      def stable_softmax(logits, axis=-1):
          weights = np.exp(logits)
          return weights / weights.sum(axis=axis, keepdims=True)
  - message: You shift by the maximum of the whole array, so a slice far below it becomes 0 / 0. Each slice needs its
      own maximum.
    code: |
      import numpy as np

      def stable_softmax(logits, axis=-1):
          weights = np.exp(logits - logits.max())
          return weights / weights.sum(axis=axis, keepdims=True)
  - message: Your whole array adds up to 1. Each slice should, so sum along `axis` only.
    code: |
      import numpy as np

      def stable_softmax(logits, axis=-1):
          weights = np.exp(logits - logits.max(axis=axis, keepdims=True))
          return weights / weights.sum()
  - message: You always normalise along the last axis. Pass `axis` to both the maximum and the sum.
    code: |
      import numpy as np

      def stable_softmax(logits, axis=-1):
          weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
          return weights / weights.sum(axis=-1, keepdims=True)
alternatives:
  - |
    import numpy as np

    def stable_softmax(logits, axis=-1):
        return np.exp(logits - np.expand_dims(np.logaddexp.reduce(logits, axis=axis), axis))
  - |
    import numpy as np


    def stable_softmax(logits, axis=-1):
        weights = np.exp(logits - np.max(logits, axis=axis, keepdims=True))
        weights /= np.sum(weights, axis=axis, keepdims=True)
        return weights
plots:
  - title: Scaling the logits 2, 1 and 0
    caption: A shift changes nothing, but a scale does. At 0 each class has a third, and as the scale grows the largest
      logit takes nearly everything.
    x_label: scale
    y_label: probability
    setup: |
      scale = np.linspace(0, 5, 51)
      p = np.asarray(stable_softmax(scale[:, None] * np.array([2.0, 1.0, 0.0])))
    curves:
      - name: logit 2
        x: scale
        y: p[:, 0]
      - name: logit 1
        x: scale
        y: p[:, 1]
      - name: logit 0
        x: scale
        y: p[:, 2]
follow_up:
  question: What does the softmax become when there are only two classes?
  answer: |
    Divide above and below by $e^{z_1}$, and $p_1 = 1 / (1 + e^{-(z_1 - z_2)})$: the sigmoid of the difference. Only
    differences between logits matter, which is why logistic regression needs just one score for two classes.
related: [softmax-cross-entropy, stable-sigmoid]
