format: 1
title: A finite-difference check
difficulty: medium
order: 68
prompt: |
  A wrong gradient seldom crashes. It just trains a worse model. You can catch it by nudging each parameter both ways
  and watching the loss, which gives the **central difference**:

  $$
  d_j = \frac{f(w + h e_j) - f(w - h e_j)}{2h}
  $$

  $$
  \text{error} = \max_j \frac{|d_j - g_j|}{\max(1,\; |d_j|,\; |g_j|)}
  $$

  Here $f$ is the loss, $w$ is the parameter vector, $h$ is a small step, and $e_j$ is 1 in position $j$ and 0
  elsewhere. The vector $g$ is the gradient that somebody claims for $f$ at $w$. The denominator makes the error
  relative for large slopes, and absolute for small ones.

  Write `check_gradient(f, w, claimed, h=1e-4)`, which returns `(d, error)`: an array of shape `(k,)` and a float.

  - `f` takes one float array of shape `(k,)` and returns a number.
  - `w` and `claimed`, which is $g$, have shape `(k,)` with $k \ge 1$. Either may be a list or an array, of ints or
    floats.
  - `h` is positive. Use it as given, even when it is large.

  A loop over the $k$ parameters is fine.
entrypoint: check_gradient
starter: |
  import numpy as np


  def check_gradient(f, w, claimed, h=1e-4):
      """Return (central differences of f at w, their worst error against `claimed`)."""
      ...
solution: |
  import numpy as np


  def check_gradient(f, w, claimed, h=1e-4):
      steps = h * np.eye(len(w))
      d = np.array([(f(w + step) - f(w - step)) / (2 * h) for step in steps])
      scale = np.maximum(1, np.maximum(np.abs(d), np.abs(claimed)))
      error = np.max(np.abs(d - claimed) / scale)
      return np.round(d, 4), round(float(error), 4)
compare:
  decimals: 4
hints:
  - Each $d_j$ takes two calls of `f`, with only parameter $j$ moved. Beware of adding a small step to an array of ints.
  - The rows of `h * np.eye(k)` are the steps $h e_j$. Adding one to `w` makes a new float array, so there is nothing to
    undo afterwards.
  - Build `d` from `(f(w + step) - f(w - step)) / (2 * h)`. Divide `np.abs(d - claimed)` by
    `np.maximum(1, np.maximum(np.abs(d), np.abs(claimed)))`, and take the largest entry.
examples:
  - call: 'check_gradient(lambda w: w @ w, [3.0, -1.0], [6.0, -1.0])'
    expect: ([6.0, -2.0], 0.5)
    explain: The true gradient is $2w = (6, -2)$. The second claim is out by 1, and the larger of the two sizes is 2.
  - call: 'check_gradient(lambda w: max(0, 1 - w[0]), [1.0], [0.0])'
    expect: ([-0.5], 0.5)
    explain: This is the hinge at its kink. The difference averages the slopes −1 and 0, so the check complains although
      0 is a valid subgradient.
tests:
  - name: a logistic loss at a random point
    setup: |
      x, w, claimed = rng.normal(0, 1.5, size=(3, n)).round(2)
    call: 'check_gradient(lambda w: np.logaddexp(0, -x @ w), w, claimed)'
    sizes: [1, 3, 6]
  - name: integer parameters
    call: 'check_gradient(lambda w: w[0] ** 2 * w[1], np.array([2, -3]), np.array([-12, 4]))'
  - name: a large step
    call: 'check_gradient(lambda w: w[0] ** 3 + w[0] * w[1], [1.0, 2.0], [5.0, 1.0], h=0.5)'
  - name: the default step beside a kink
    call: 'check_gradient(lambda w: max(0, 1 - w[0]), [0.99996], [-1.0])'
  - name: small slopes
    call: 'check_gradient(lambda w: 0.01 * w.sum(), [0.5, 0.5], [0.03, -0.2])'
  - name: a claim that is far too steep
    call: 'check_gradient(lambda w: 2 * w[0] - w[1], [0.3, 0.7], [2.0, -7.0])'
  - name: a claim that is far too shallow
    call: 'check_gradient(lambda w: w[0] - 9 * w[1], [0.3, 0.7], [1.1, -2.0])'
mistakes:
  - message: You use the one-sided difference `(f(w + h) - f(w)) / h`. Step both ways and divide by `2*h`, which is far
      more accurate.
    code: |
      import numpy as np

      def check_gradient(f, w, claimed, h=1e-4):
          steps = h * np.eye(len(w))
          d = np.array([(f(w + step) - f(w + 0 * step)) / h for step in steps])
          scale = np.maximum(1, np.maximum(np.abs(d), np.abs(claimed)))
          error = np.max(np.abs(d - claimed) / scale)
          return np.round(d, 4), round(float(error), 4)
  - message: Your differences are twice too large. The two points are `2*h` apart.
    code: |
      import numpy as np

      def check_gradient(f, w, claimed, h=1e-4):
          steps = h * np.eye(len(w))
          d = np.array([(f(w + step) - f(w - step)) / h for step in steps])
          scale = np.maximum(1, np.maximum(np.abs(d), np.abs(claimed)))
          error = np.max(np.abs(d - claimed) / scale)
          return np.round(d, 4), round(float(error), 4)
  - message: You move all the parameters at once. Each difference moves one parameter and leaves the others where they
      are.
    code: |
      import numpy as np

      def check_gradient(f, w, claimed, h=1e-4):
          steps = h * np.ones((len(w), len(w)))
          d = np.array([(f(w + step) - f(w - step)) / (2 * h) for step in steps])
          scale = np.maximum(1, np.maximum(np.abs(d), np.abs(claimed)))
          error = np.max(np.abs(d - claimed) / scale)
          return np.round(d, 4), round(float(error), 4)
  - message: Your error is the mean over the parameters, in which one bad entry can hide. Take the largest.
    code: |
      import numpy as np

      def check_gradient(f, w, claimed, h=1e-4):
          steps = h * np.eye(len(w))
          d = np.array([(f(w + step) - f(w - step)) / (2 * h) for step in steps])
          scale = np.maximum(1, np.maximum(np.abs(d), np.abs(claimed)))
          error = np.mean(np.abs(d - claimed) / scale)
          return np.round(d, 4), round(float(error), 4)
  - message: Your error is the plain difference. Divide each entry by the largest of 1, `abs(d)` and `abs(claimed)`.
    code: |
      import numpy as np

      def check_gradient(f, w, claimed, h=1e-4):
          steps = h * np.eye(len(w))
          d = np.array([(f(w + step) - f(w - step)) / (2 * h) for step in steps])
          error = np.max(np.abs(d - claimed))
          return np.round(d, 4), round(float(error), 4)
  - message: The step is lost when `w` holds ints, because an int array cannot store it. Convert `w` to floats first.
    code: |
      import numpy as np

      def check_gradient(f, w, claimed, h=1e-4):
          w = np.asarray(w)
          steps = h * np.eye(len(w))
          d = np.array([(f((w + step).astype(w.dtype)) - f((w - step).astype(w.dtype))) / (2 * h) for step in steps])
          scale = np.maximum(1, np.maximum(np.abs(d), np.abs(claimed)))
          error = np.max(np.abs(d - claimed) / scale)
          return np.round(d, 4), round(float(error), 4)
alternatives:
  - |
    import numpy as np

    def check_gradient(f, w, claimed, h=1e-4):
        slopes, worst = [], 0.0
        for j, g in enumerate(claimed):
            up, down = np.array(w, dtype=float), np.array(w, dtype=float)
            up[j] += h
            down[j] -= h
            slopes.append((f(up) - f(down)) / h / 2)
            worst = max(worst, abs(slopes[-1] - g) / max(1, abs(g), abs(slopes[-1])))
        return np.round(slopes, 4), round(worst, 4)
  - |
    import numpy as np

    def check_gradient(f, w, claimed, h=1e-4):
        w = np.array(w, dtype=float)
        d = np.zeros_like(w)
        for j in range(w.size):
            w[j] += h
            above = f(w)
            w[j] -= 2 * h
            d[j] = (above - f(w)) / (2 * h)
            w[j] += h
        return d.round(4), np.max(abs(d - claimed) / np.abs([d, claimed]).max(axis=0).clip(1)).round(4)
  - |
    import numpy as np


    def check_gradient(f, w, claimed, h=1e-4):
        w = np.asarray(w, dtype=float)
        claimed = np.asarray(claimed, dtype=float)
        d = np.array([(f(w + step) - f(w - step)) / (2 * h) for step in h * np.eye(len(w))])
        scale = np.maximum(1, np.maximum(np.abs(d), np.abs(claimed)))
        error = np.max(np.abs(d - claimed) / scale)
        return np.round(d, 4), round(float(error), 4)
plots:
  - title: Measured slopes, with a large step
    caption: With $h = 0.5$, the hinge's jump is smeared into a ramp that is centred on the kink at 1. The smooth
      logistic slope is hardly affected.
    x_label: margin
    y_label: slope
    setup: |
      margins = np.linspace(-3, 4, 71)
      hinge = [check_gradient(lambda w: max(0, 1 - w[0]), [m], [0], h=0.5)[0][0] for m in margins]
      logistic = [check_gradient(lambda w: np.logaddexp(0, -w[0]), [m], [0], h=0.5)[0][0] for m in margins]
    curves:
      - name: hinge
        x: margins
        y: hinge
      - name: logistic
        x: margins
        y: logistic
follow_up:
  question: A smaller step is closer to the definition of a derivative. Why not use $h = 10^{-15}$?
  answer: |
    Each value of $f$ has a rounding error of about $10^{-16}$ of its size, and you divide that by $h$. On a smooth
    loss, the formula's own error shrinks as $h^2$, so for numbers of ordinary size the total is least near
    $h = 10^{-5}$. Within $h$ of a kink the check can fail on right code, so try another point before you hunt for a
    bug.
related: [sigmoid-cost-curves, logistic-regression-descent]
