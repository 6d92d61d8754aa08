format: 1
title: Huber and pinball losses
difficulty: easy
order: 50
prompt: |
  The loss decides what a model aims at. Squared error aims at the mean, and one wild target can drag that anywhere. Here
  are two other choices, both written in terms of the residual $r = y - \hat y$, the true value minus the prediction.

  The **Huber loss** is a parabola up to a threshold $\delta$, and a straight line beyond it, so outliers pull less:

  $$
  H(r) = \begin{cases} \tfrac12 r^2 & \text{if } |r| \le \delta \\ \delta\,(|r| - \tfrac12 \delta) & \text{otherwise} \end{cases}
  $$

  The **pinball loss** has one price for predicting too low and another for predicting too high. It aims at the quantile
  $\tau$, such as the level of demand that is exceeded on only one day in ten when $\tau = 0.9$:

  $$
  P(r) = \begin{cases} \tau\, r & \text{if } r \ge 0 \\ (\tau - 1)\, r & \text{otherwise} \end{cases}
  $$

  Write `huber_loss(y_true, y_pred, delta=1.0)` and `pinball_loss(y_true, y_pred, tau=0.5)`. Each returns the mean of its
  loss over the samples, as a float.

  - `y_true` and `y_pred` have shape `(n,)`, with $n \ge 1$, and may be lists or arrays, of ints or floats.
  - $\delta > 0$, and $0 \le \tau \le 1$.
entrypoint: [huber_loss, pinball_loss]
starter: |
  import numpy as np


  def huber_loss(y_true, y_pred, delta=1.0):
      """Return the mean Huber loss, which turns from a parabola into a line at a residual of size delta."""
      ...


  def pinball_loss(y_true, y_pred, tau=0.5):
      """Return the mean pinball loss for the quantile tau."""
      ...
solution: |
  import numpy as np


  def huber_loss(y_true, y_pred, delta=1.0):
      size = np.abs(np.subtract(y_true, y_pred))
      capped = np.minimum(size, delta)
      return float(np.mean(capped * (size - capped / 2)))


  def pinball_loss(y_true, y_pred, tau=0.5):
      r = np.subtract(y_true, y_pred)
      return float(np.maximum(tau * r, (tau - 1) * r).mean())
rules:
  vectorised: true
hints:
  - Find all the residuals first. Their sign does not matter to the Huber loss, but it does to the pinball loss.
  - Work out both branches for every sample, and let `np.where` choose between them. Average last.
  - The Huber losses are `np.where(abs(r) <= delta, r**2 / 2, delta * (abs(r) - delta / 2))`, and the pinball losses are
    `np.where(r >= 0, tau * r, (tau - 1) * r)`.
examples:
  - call: huber_loss([1, 10], [2, 4], delta=2)
    expect: 5.25
    explain: The residual −1 is on the parabola and costs 0.5. The residual 6 is on the line and costs $2(6 - 1) = 10$.
  - call: pinball_loss([10, 10], [6, 12], tau=0.75)
    expect: 1.75
    explain: Being 4 too low costs $0.75 \times 4 = 3$. Being 2 too high costs only $0.25 \times 2 = 0.5$.
tests:
  - name: Huber on random data
    setup: |
      y, predicted = rng.normal(0, 2, size=(2, n)).round(2)
    call: huber_loss(y, predicted, 1.35)
    sizes: [1, 7, 500]
  - name: pinball on random data
    setup: |
      y, predicted = rng.normal(0, 2, size=(2, n)).round(2)
    call: pinball_loss(y, predicted, 0.2)
    sizes: [1, 7, 500]
  - name: residuals on the threshold
    call: huber_loss([0.5, 0, 3], [0, 0.5, 3], delta=0.5)
  - name: the default threshold, with outliers of both signs
    call: huber_loss([-900, 0.4, 70], [0, 0, 1])
  - name: the default quantile
    call: pinball_loss([3, 1, 4], [1, 1, 9])
  - name: the extreme quantiles
    call: (pinball_loss([2, 8], [5, 1], tau=0), pinball_loss([2, 8], [5, 1], tau=1))
mistakes:
  - message: Your pinball prices are the wrong way round. The residual is `y_true - y_pred`, so `tau` is the price of
      predicting too low.
    code: |
      import numpy as np

      def huber_loss(y_true, y_pred, delta=1.0):
          size = np.abs(np.subtract(y_true, y_pred))
          capped = np.minimum(size, delta)
          return float(np.mean(capped * (size - capped / 2)))

      def pinball_loss(y_true, y_pred, tau=0.5):
          r = np.subtract(y_pred, y_true)
          return float(np.maximum(tau * r, (tau - 1) * r).mean())
  - message: The straight part of your Huber loss has a slope of 1. It needs a slope of `delta` to meet the parabola.
    code: |
      import numpy as np

      def huber_loss(y_true, y_pred, delta=1.0):
          size = np.abs(np.subtract(y_true, y_pred))
          capped = np.minimum(size, delta)
          return float(np.mean(np.where(size <= delta, size**2 / 2, size - delta / 2)))

      def pinball_loss(y_true, y_pred, tau=0.5):
          r = np.subtract(y_true, y_pred)
          return float(np.maximum(tau * r, (tau - 1) * r).mean())
  - message: Your Huber loss jumps at the threshold. Subtract `delta / 2` from the size of the residual, so that the line
      starts where the parabola ends.
    code: |
      import numpy as np

      def huber_loss(y_true, y_pred, delta=1.0):
          size = np.abs(np.subtract(y_true, y_pred))
          capped = np.minimum(size, delta)
          return float(np.mean(np.where(size <= delta, size**2 / 2, delta * size)))

      def pinball_loss(y_true, y_pred, tau=0.5):
          r = np.subtract(y_true, y_pred)
          return float(np.maximum(tau * r, (tau - 1) * r).mean())
  - message: Large negative residuals stay on the parabola in your Huber loss. Compare `abs(r)` with `delta`.
    code: |
      import numpy as np

      def huber_loss(y_true, y_pred, delta=1.0):
          size = np.subtract(y_true, y_pred)
          capped = np.minimum(size, delta)
          return float(np.mean(capped * (size - capped / 2)))

      def pinball_loss(y_true, y_pred, tau=0.5):
          r = np.subtract(y_true, y_pred)
          return float(np.maximum(tau * r, (tau - 1) * r).mean())
alternatives:
  - |
    import numpy as np

    def huber_loss(y_true, y_pred, delta=1.0):
        r = abs(np.array(y_true) - np.array(y_pred))
        return np.where(r < delta, r**2 / 2, delta * r - delta**2 / 2).mean()

    def pinball_loss(y_true, y_pred, tau=0.5):
        r = np.array(y_true) - np.array(y_pred)
        return r @ (tau - (r < 0)) / len(r)
  - |
    import numpy as np


    def huber_loss(y_true, y_pred, delta=1.0):
        size = np.abs(np.subtract(y_true, y_pred))
        return np.where(size <= delta, size**2 / 2, delta * (size - delta / 2)).mean()


    def pinball_loss(y_true, y_pred, tau=0.5):
        r = np.subtract(y_true, y_pred)
        return np.maximum(tau * r, (tau - 1) * r).mean()
plots:
  - title: Loss against residual
    caption: The Huber loss follows the dashed parabola from −1 to 1, and then goes straight on. The pinball loss is
      four times as steep on the right, where the prediction is too low.
    x_label: true value minus prediction
    y_label: loss
    setup: |
      r = np.linspace(-3, 3, 61)
    curves:
      - {name: Huber with δ = 1, x: r, y: '[huber_loss([each], [0.0], 1.0) for each in r]'}
      - {name: pinball with τ = 0.8, x: r, y: '[pinball_loss([each], [0.0], 0.8) for each in r]'}
      - {name: half the square, x: r, y: r**2 / 2, dashed: true}
follow_up:
  question: Why is the best constant prediction under the pinball loss a quantile?
  answer: |
    Suppose that a share $q$ of the targets lies below the prediction, and raise it slightly. Each of those costs
    $1 - \tau$ more per unit, and each of the others costs $\tau$ less. The slope is
    $q(1 - \tau) - (1 - q)\tau = q - \tau$, which changes sign where $q = \tau$. Only the count on each side matters,
    and not how far away the targets are.
related: [least-squares-line, hinge-loss]
