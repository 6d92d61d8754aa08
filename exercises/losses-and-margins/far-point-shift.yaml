format: 1
title: One far point
difficulty: medium
order: 140
prompt: |
  How much can one extra sample move a boundary? Try it on the simplest classifier, which has one feature and scores a
  sample as $x - t$. Its boundary is the threshold $t$. Each loss has its own total cost:

  $$
  H(t) = \sum_i \max\bigl(0,\; 1 - y_i (x_i - t)\bigr) \qquad\qquad L(t) = \sum_i \ln\left(1 + e^{-y_i (x_i - t)}\right)
  $$

  Here $x_i$ is the feature of sample $i$ and $y_i$ is its label, −1 or +1. To fit $t$, try every value in `grid`. The
  hinge often has a flat bottom, so take the **mean of all the grid values** whose cost is within $10^{-9}$ of the
  lowest. Use that rule for both losses.

  Write `threshold_shifts(x, y, extra_x, extra_y, grid)`. Fit each threshold without the extra sample, and again with
  it. Return `(hinge_shift, logistic_shift)` as floats, each the new threshold minus the old.

  - `x` and `y` have shape `(n,)` and `grid` has shape `(k,)`, with $n, k \ge 1$. Each may be a list or an array, of
    ints or floats.
  - `extra_x` is one number, as large as ±1,000, and `extra_y` is its label.
entrypoint: threshold_shifts
starter: |
  import numpy as np


  def threshold_shifts(x, y, extra_x, extra_y, grid):
      """Return how far one extra sample moves (the hinge threshold, the logistic threshold).

      x, y: n features and their labels, each -1 or +1
      grid: the thresholds to try
      """
      ...
solution: |
  import numpy as np


  def best_thresholds(x, y, grid):
      margins = (x - grid[:, None]) * y
      hinge = np.maximum(0, 1 - margins).sum(axis=1)
      logistic = np.logaddexp(0, -margins).sum(axis=1)
      return np.array([grid[cost - cost.min() <= 1e-9].mean() for cost in (hinge, logistic)])


  def threshold_shifts(x, y, extra_x, extra_y, grid):
      grid = np.asarray(grid)
      before = best_thresholds(x, y, grid)
      after = best_thresholds(np.append(x, extra_x), np.append(y, extra_y), grid)
      hinge_shift, logistic_shift = np.round(after - before, 4)
      return float(hinge_shift), float(logistic_shift)
compare:
  decimals: 4
rules:
  vectorised: true
hints:
  - Write a helper that fits both thresholds on one data set, and call it twice.
  - '`(x - grid[:, None]) * y` is a table of margins with a row for each threshold. Sum each loss along the rows, and
    remember that $e^{1000}$ overflows.'
  - For an array of costs, the fit is `grid[cost - cost.min() <= 1e-9].mean()`. Add the extra sample with `np.append`,
    and subtract the old fits from the new.
examples:
  - call: threshold_shifts([-2, -1, 1, 2], [-1, -1, 1, 1], 3, 1, np.linspace(-4, 4, 801))
    expect: (0.0, -0.07)
    explain: The extra sample is beyond the margin on its own side, so the hinge ignores it. The logistic boundary backs
      away from it a little.
  - call: threshold_shifts([-2, -1, 1, 2], [-1, -1, 1, 1], 50, -1, np.linspace(-4, 4, 801))
    expect: (0.5, 1.69)
    explain: Now it is far out on the wrong side, and it drags both boundaries towards itself.
tests:
  - name: random data
    setup: |
      y = rng.choice([-1, 1], size=n)
      x = rng.normal(y, 1).round(2)
      extra_x, extra_y = round(rng.uniform(-4, 4), 2), int(rng.choice([-1, 1]))
    call: threshold_shifts(x, y, extra_x, extra_y, np.linspace(-3, 3, 61))
    sizes: [1, 8, 40]
  - name: very far on its own side
    call: threshold_shifts([-1.3, 0.2, 1.1], [-1, 1, 1], -1000.0, -1, np.linspace(-2, 2, 81))
  - name: very far on the wrong side
    call: threshold_shifts([-1.3, -0.4, -0.9, 1.1], [-1, -1, -1, 1], -1000, 1, np.linspace(-2, 2, 81))
  - name: inside the margin
    call: threshold_shifts([-2.5, 3.1], [-1.0, 1.0], 0.35, -1.0, np.linspace(-3, 3, 121))
  - name: an uneven grid of integers
    call: threshold_shifts(np.array([-6, 7]), np.array([-1, 1]), 2.5, 1, [-5, -4, 0, 1, 5, 9])
  - name: nearly tied is not tied
    call: threshold_shifts([-15.0, 15.0], [-1, 1], 14.0, 1, np.linspace(-3, 3, 25))
  - name: a grid that needs rounding
    call: threshold_shifts([-0.8, 0.3, 1.4], [-1, 1, 1], 2.2, -1, np.linspace(-2, 3, 38))
  - name: one threshold
    call: threshold_shifts([0.5], [1], 3.0, -1, [0.25])
mistakes:
  - message: Where several thresholds tie, you take the first. Take the mean of all those within `1e-9` of the lowest
      cost.
    code: |
      import numpy as np

      def best_thresholds(x, y, grid):
          margins = (x - grid[:, None]) * y
          hinge = np.maximum(0, 1 - margins).sum(axis=1)
          logistic = np.logaddexp(0, -margins).sum(axis=1)
          return np.array([grid[cost.argmin()] for cost in (hinge, logistic)])

      def threshold_shifts(x, y, extra_x, extra_y, grid):
          grid = np.asarray(grid)
          before = best_thresholds(x, y, grid)
          after = best_thresholds(np.append(x, extra_x), np.append(y, extra_y), grid)
          hinge_shift, logistic_shift = np.round(after - before, 4)
          return float(hinge_shift), float(logistic_shift)
  - message: Your shifts have the wrong sign. Each is the new threshold minus the old one.
    code: |
      import numpy as np

      def best_thresholds(x, y, grid):
          margins = (x - grid[:, None]) * y
          hinge = np.maximum(0, 1 - margins).sum(axis=1)
          logistic = np.logaddexp(0, -margins).sum(axis=1)
          return np.array([grid[cost - cost.min() <= 1e-9].mean() for cost in (hinge, logistic)])

      def threshold_shifts(x, y, extra_x, extra_y, grid):
          grid = np.asarray(grid)
          before = best_thresholds(x, y, grid)
          after = best_thresholds(np.append(x, extra_x), np.append(y, extra_y), grid)
          hinge_shift, logistic_shift = np.round(before - after, 4)
          return float(hinge_shift), float(logistic_shift)
  - message: You return the new thresholds. Subtract the ones that you fit without the extra sample.
    code: |
      import numpy as np

      def best_thresholds(x, y, grid):
          margins = (x - grid[:, None]) * y
          hinge = np.maximum(0, 1 - margins).sum(axis=1)
          logistic = np.logaddexp(0, -margins).sum(axis=1)
          return np.array([grid[cost - cost.min() <= 1e-9].mean() for cost in (hinge, logistic)])

      def threshold_shifts(x, y, extra_x, extra_y, grid):
          grid = np.asarray(grid)
          after = best_thresholds(np.append(x, extra_x), np.append(y, extra_y), grid)
          hinge_shift, logistic_shift = np.round(after, 4)
          return float(hinge_shift), float(logistic_shift)
  - message: You score a sample as `t - x`. The score is `x - t`, so that positives lie above the threshold.
    code: |
      import numpy as np

      def best_thresholds(x, y, grid):
          margins = (grid[:, None] - x) * y
          hinge = np.maximum(0, 1 - margins).sum(axis=1)
          logistic = np.logaddexp(0, -margins).sum(axis=1)
          return np.array([grid[cost - cost.min() <= 1e-9].mean() for cost in (hinge, logistic)])

      def threshold_shifts(x, y, extra_x, extra_y, grid):
          grid = np.asarray(grid)
          before = best_thresholds(x, y, grid)
          after = best_thresholds(np.append(x, extra_x), np.append(y, extra_y), grid)
          hinge_shift, logistic_shift = np.round(after - before, 4)
          return float(hinge_shift), float(logistic_shift)
  - message: You return the logistic shift first. The hinge shift comes first.
    code: |
      import numpy as np

      def best_thresholds(x, y, grid):
          margins = (x - grid[:, None]) * y
          hinge = np.maximum(0, 1 - margins).sum(axis=1)
          logistic = np.logaddexp(0, -margins).sum(axis=1)
          return np.array([grid[cost - cost.min() <= 1e-9].mean() for cost in (logistic, hinge)])

      def threshold_shifts(x, y, extra_x, extra_y, grid):
          grid = np.asarray(grid)
          before = best_thresholds(x, y, grid)
          after = best_thresholds(np.append(x, extra_x), np.append(y, extra_y), grid)
          hinge_shift, logistic_shift = np.round(after - before, 4)
          return float(hinge_shift), float(logistic_shift)
alternatives:
  - |
    import numpy as np

    def threshold_shifts(x, y, extra_x, extra_y, grid):
        t = np.array(grid, dtype=float)

        def middle(cost):
            return np.average(t, weights=cost <= np.min(cost) + 1e-9)

        def shift(loss):
            cost = loss(np.subtract.outer(x, t) * np.array(y)[:, None]).sum(axis=0)
            return round(middle(cost + loss(extra_y * (extra_x - t))) - middle(cost), 4)

        return shift(lambda m: np.clip(1 - m, 0, None)), shift(lambda m: np.logaddexp(0, -m))
  - |
    import numpy as np

    def threshold_shifts(x, y, extra_x, extra_y, grid):
        def fit(x, y, loss):
            costs = np.array([loss(y * (x - t)).sum() for t in grid])
            return np.mean(np.array(grid)[np.isclose(costs, costs.min(), rtol=0, atol=1e-9)])

        old, new = (np.array(x), np.array(y)), (np.r_[x, extra_x], np.r_[y, extra_y])
        losses = (lambda m: np.maximum(0, 1 - m), lambda m: np.maximum(0, -m) + np.log1p(np.exp(-abs(m))))
        return [round(fit(*new, loss) - fit(*old, loss), 4) for loss in losses]
  - |
    import numpy as np


    def fit_thresholds(x, y, grid):
        margins = y * (x - grid[:, None])
        hinge = np.maximum(0, 1 - margins).sum(axis=1)
        logistic = np.logaddexp(0, -margins).sum(axis=1)
        return np.array([grid[cost <= cost.min() + 1e-9].mean() for cost in (hinge, logistic)])


    def threshold_shifts(x, y, extra_x, extra_y, grid):
        x, y, grid = (np.asarray(a, dtype=float) for a in (x, y, grid))
        before = fit_thresholds(x, y, grid)
        after = fit_thresholds(np.append(x, extra_x), np.append(y, extra_y), grid)
        hinge, logistic = after - before
        return round(float(hinge), 4), round(float(logistic), 4)
equivalent:
  - mutant: 'margins = (x - grid[:, None]) / y'
    why: Labels are -1 or +1, so dividing by one is multiplying by it.
  - mutant: 'hinge = np.maximum(0, 1 - margins).mean(axis=1)'
    why: Dividing a cost by n does not move its minimum.
  - mutant: 'logistic = np.logaddexp(0, -margins).mean(axis=1)'
    why: Dividing a cost by n does not move its minimum.
  - mutant: 'return np.array([grid[cost - cost.min() < 1e-09].mean() for cost in (hinge, logistic)])'
    why: Only a value exactly at the allowance tells them apart, and float noise would decide that.
plots:
  - title: Where one extra positive sample lies
    caption: The made-up classes meet at 0. On the right, the hinge shift is exactly 0 and the logistic shift fades
      away. On the left, neither returns to 0.
    x_label: position of the extra sample
    y_label: shift of the threshold
    setup: |
      x = np.r_[np.linspace(-2.6, 0.4, 11), np.linspace(-0.4, 2.6, 11)]
      y = np.repeat([-1, 1], 11)
      places, grid = np.linspace(-8, 8, 65), np.linspace(-0.6, 0.6, 601)
      shifts = np.array([threshold_shifts(x, y, place, 1, grid) for place in places])
    curves:
      - name: hinge
        x: places
        y: shifts[:, 0]
      - name: logistic
        x: places
        y: shifts[:, 1]
follow_up:
  question: A mislabelled sample moves from 50 units on the wrong side to 500. Does either boundary move further? Does
    either ignore it?
  answer: |
    Neither ignores it, and here neither moves further. Both losses grow in a straight line on a badly misclassified
    sample, so its pull on the threshold levels off at the same strength for both. The hinge ignores only samples beyond
    the margin on their *own* side.

    This model has its weight fixed at 1. When the weight is learnt too, a sample's pull on it is multiplied by $x$, so
    one far outlier can flatten or even reverse either classifier.
related: [reliability-diagram, support-vectors]
