format: 1
title: Fit a line
difficulty: easy
order: 10
prompt: |
  The simplest model that predicts a number is a straight line, $\hat y = ax + b$. Of all the lines through a cloud of
  points, **least squares** picks the one with the smallest sum of squared vertical gaps. No search is needed:

  $$
  a = \frac{\sum_i (x_i - \bar x)(y_i - \bar y)}{\sum_i (x_i - \bar x)^2}, \qquad b = \bar y - a \bar x
  $$

  Here $(x_i, y_i)$ is point $i$, $\bar x$ and $\bar y$ are the means of the two coordinates, $a$ is the slope and $b$
  is the intercept.

  Write `fit_line(x, y)`, which returns `(slope, intercept)` as two floats.

  - `x` and `y` have shape `(n,)`, with $n \ge 1$, and may be lists or arrays, of ints or floats.
  - If all the values of `x` are equal, no slope is better than another. Return a slope of 0 and the intercept
    $\bar y$. Decide that from the values themselves: a computed mean can differ from equal values in its last digit,
    and a real spread can be tiny.
  - The values of `x` or of `y` can be as large as $10^8$ and yet close together, like the readings of a clock. Centre
    both before you multiply, as the formula does, or the digits that matter are lost.
entrypoint: fit_line
starter: |
  import numpy as np


  def fit_line(x, y):
      """Return (slope, intercept) of the least-squares line.

      x: n inputs
      y: n targets
      """
      ...
solution: |
  import numpy as np


  def fit_line(x, y):
      x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
      if x.min() == x.max():
          return 0.0, float(y.mean())
      dx = x - x.mean()
      slope = dx @ (y - y.mean()) / (dx @ dx)
      return float(slope), float(y.mean() - slope * x.mean())
rules:
  vectorised: true
  banned: [np.polyfit, np.linalg.lstsq]
hints:
  - The best line always passes through the point of means. Move the origin there, and only the slope is left to find.
  - Both sums are dot products of centred arrays. To spot equal inputs, compare the smallest `x` with the largest.
  - After that special case, set `dx = x - x.mean()`. The slope is `dx @ (y - y.mean()) / (dx @ dx)`, and the intercept
    is `y.mean() - slope * x.mean()`.
examples:
  - call: fit_line([0, 1, 2], [1, 2, 6])
    expect: (2.5, 0.5)
    explain: The means are 1 and 3. The upper sum is $2 + 0 + 3 = 5$ and the lower is 2, so the slope is 2.5 and the
      intercept is $3 - 2.5$.
  - call: fit_line([4, 4], [1, 6])
    expect: (0.0, 3.5)
    explain: One point is directly above the other, so the answer is the flat line through their mean.
tests:
  - name: random points
    setup: |
      x = rng.uniform(-3, 5, size=n).round(2)
      y = (1 - 0.7 * x + rng.normal(size=n)).round(2)
    call: fit_line(x, y)
    sizes: [1, 2, 9, 500]
  - name: unsorted integers with repeats
    call: fit_line(np.array([3, -1, 8, 3]), np.array([2, 7, -4, 5]))
  - name: equal inputs that are not whole numbers
    call: fit_line([0.1, 0.1, 0.1], [0.3, 1.9, 4.1])
  - name: equal inputs that are large
    call: fit_line([98765432.1] * 3, [0.3, 1.9, 4.1])
  - name: inputs on a tiny scale
    call: fit_line([1e-9, 2e-9, 6e-9], [0.3, 1.9, 4.1])
  - name: equal targets
    call: fit_line([1, 2, 5], [7, 7, 7])
  - name: large inputs that are close together
    call: fit_line(99_999_000.0 + np.array([0, 7, 19, 30, 45]), [2.1, 3.4, 5.2, 8.9, 11.3])
  - name: large inputs and large targets
    setup: |
      x = 99_999_000 + np.array([0.1, 7.3, 19.2, 30.9, 45.4, 52.7, 66.7])
      y = 98_000_000 + np.array([91.0, 70.5, 58.1, 20.4, 11.9, -25.3, -40.2])
    call: fit_line(x, y)
mistakes:
  - message: Your line is forced through the origin. Subtract the means before you take the sums, and then work out the
      intercept.
    code: |
      import numpy as np

      def fit_line(x, y):
          if min(x) == max(x):
              return 0.0, np.mean(y)
          return np.dot(x, y) / np.dot(x, x), 0.0
  - message: Your slope is too steep by a factor of `n / (n - 1)`. That happens when a covariance divides by `n - 1`, as
      `np.cov` does, and a variance by `n`, as `np.var` does.
    code: |
      import numpy as np

      def fit_line(x, y):
          x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
          if x.min() == x.max():
              return 0.0, float(y.mean())
          dx = x - x.mean()
          slope = np.cov(x, y)[0, 1] / np.var(x)
          return float(slope), float(y.mean() - slope * x.mean())
  - message: You return the intercept first. The order is `(slope, intercept)`.
    code: |
      import numpy as np

      def fit_line(x, y):
          x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
          if x.min() == x.max():
              return float(y.mean()), 0.0
          dx = x - x.mean()
          slope = dx @ (y - y.mean()) / (dx @ dx)
          return y.mean() - slope * x.mean(), slope
  - message: Equal inputs such as 0.1 get a slope that is not 0. Rounding can leave their spread just above 0, so compare
      the values of `x` with each other instead.
    code: |
      import numpy as np

      def fit_line(x, y):
          x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
          if x.var() == 0:
              return 0.0, float(y.mean())
          dx = x - x.mean()
          slope = dx @ (y - y.mean()) / (dx @ dx)
          return float(slope), float(y.mean() - slope * x.mean())
alternatives:
  - |
    import numpy as np

    def fit_line(x, y):
        slope = np.cov(x, y)[0, 1] / np.var(x, ddof=1) if np.ptp(x) else 0
        return slope, np.mean(y) - slope * np.mean(x)
  - |
    import numpy as np


    def fit_line(x, y):
        x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
        if np.all(x == x[0]):
            return 0.0, y.mean()
        dx, dy = x - x.mean(), y - y.mean()
        slope = np.sum(dx * dy) / np.sum(dx**2)
        return slope, y.mean() - slope * x.mean()
plots:
  - title: One wild point
    caption: Eleven points lie near a rising line. One more, low on the right, is enough to tilt the whole fit, because a
      gap that is ten times as large costs a hundred times as much.
    x_label: x
    y_label: y
    setup: |
      x = np.linspace(0, 10, 11)
      y = 1 + 0.8 * x + 0.4 * np.sin(2.3 * x)
      x_all, y_all = np.append(x, 9.5), np.append(y, -3)
      ends = np.array([0, 10])
    points:
      - {x: x_all, y: y_all, ringed: '[11]'}
    curves:
      - {name: without the ringed point, x: ends, y: 'np.polyval(fit_line(x, y), ends)'}
      - {name: with it, x: ends, y: 'np.polyval(fit_line(x_all, y_all), ends)'}
follow_up:
  question: If you swap the roles of $x$ and $y$, is the new slope $1/a$?
  answer: |
    Only when the points lie exactly on a sloping line. The two slopes share a numerator, and their product is $r^2$,
    the squared correlation, which noise pulls below 1. One fit minimises vertical gaps and the other horizontal gaps,
    so they are different lines.
related: [r-squared-of-a-fit, normal-equations-fit]
