format: 1
title: Features that go round
difficulty: easy
order: 30
prompt: |
  23:00 and midnight are an hour apart, yet as the numbers 23 and 0 they are as far apart as two hours can be. Weekdays,
  months and wind directions have the same false seam. Placing each value on a circle removes it.

  $$
  x \;\mapsto\; \left( \sin \frac{2 \pi x}{P},\; \cos \frac{2 \pi x}{P} \right)
  $$

  Here $x$ is a value and $P$ is its column's **period**, the amount after which it repeats: 24 for hours, 7 for
  weekdays and 360 for degrees.

  Write `cyclical_features(X, periods)`, which returns an array of shape `(n, 2d)`. Its columns are the sine of column
  0, the cosine of column 0, the sine of column 1, the cosine of column 1, and so on.

  - `X` is an array of shape `(n, d)`, of ints or floats, with $n, d \ge 1$. Values may be negative or exceed the
    period.
  - `periods` is a list of $d$ positive numbers, not always whole.
entrypoint: cyclical_features
starter: |
  import numpy as np


  def cyclical_features(X, periods):
      """Return a sine and a cosine for each column, side by side, shape (n, 2d).

      X: array of shape (n, d)
      periods: list of d positive numbers
      """
      ...
solution: |
  import numpy as np


  def cyclical_features(X, periods):
      angles = 2 * np.pi * X / np.asarray(periods)
      return np.dstack([np.sin(angles), np.cos(angles)]).reshape(len(X), -1)
rules:
  vectorised: true
hints:
  - Turn the values into angles first. One full period is $2\pi$ radians.
  - Dividing an `(n, d)` array by `d` periods broadcasts across the rows. The sines then belong in the even columns of
    the result, and the cosines in the odd ones.
  - Make `out = np.empty((n, 2 * d))`, then fill `out[:, 0::2]` with `np.sin(angles)` and `out[:, 1::2]` with
    `np.cos(angles)`.
examples:
  - call: cyclical_features(np.array([[0], [6], [24]]), [24])
    expect: [[0.0, 1.0], [1.0, 0.0], [0.0, 1.0]]
    explain: Six hours is a quarter of a turn, and hour 24 lands on hour 0. A tiny number such as 2e-16 counts as 0.
  - call: cyclical_features(np.array([[12, 270]]), [24, 360])
    expect: [[0.0, -1.0, -1.0, 0.0]]
    explain: Noon is half a turn, giving (0, −1). A bearing of 270 degrees is three quarters, giving (−1, 0).
tests:
  - name: hours and weekdays
    setup: |
      X = np.column_stack([rng.uniform(0, 24, size=n).round(2), rng.integers(0, 7, size=n)])
    call: cyclical_features(X, [24, 7])
    sizes: [1, 5, 300]
  - name: values outside one period
    call: cyclical_features(np.array([[-1], [23], [47], [1000]]), [24])
  - name: a period that is not whole
    call: cyclical_features(np.array([[1], [100], [365]]), [365.25])
  - name: three columns and three rows
    call: cyclical_features(np.array([[1, 2, 30], [5, 3, 200], [11, 6, 359]]), [12, 7, 360])
mistakes:
  - message: All your sines come before all your cosines. Keep each column's sine and cosine side by side.
    code: |
      import numpy as np

      def cyclical_features(X, periods):
          angles = 2 * np.pi * X / np.asarray(periods)
          return np.hstack([np.sin(angles), np.cos(angles)]).reshape(len(X), -1)
  - message: One period takes you only halfway round the circle. A full turn is `2 * np.pi`.
    code: |
      import numpy as np

      def cyclical_features(X, periods):
          angles = np.pi * X / np.asarray(periods)
          return np.dstack([np.sin(angles), np.cos(angles)]).reshape(len(X), -1)
  - message: You divide by the largest value in the column, which puts that value on top of 0. Divide by the period.
    code: |
      import numpy as np

      def cyclical_features(X, periods):
          angles = 2 * np.pi * X / X.max(axis=0)
          return np.dstack([np.sin(angles), np.cos(angles)]).reshape(len(X), -1)
  - message: The cosine comes first in your pairs. Put the sine first.
    code: |
      import numpy as np

      def cyclical_features(X, periods):
          angles = 2 * np.pi * X / np.asarray(periods)
          return np.dstack([np.cos(angles), np.sin(angles)]).reshape(len(X), -1)
alternatives:
  - |
    import numpy as np

    def cyclical_features(X, periods):
        columns = []
        for values, period in zip(X.T, periods):
            point = np.exp(2j * np.pi * (values % period) / period)
            columns += [point.imag, point.real]
        return np.column_stack(columns)
  - |
    import numpy as np


    def cyclical_features(X, periods):
        angles = 2 * np.pi * X / np.array(periods)
        features = np.empty((len(X), 2 * len(periods)))
        features[:, 0::2] = np.sin(angles)
        features[:, 1::2] = np.cos(angles)
        return features
plots:
  - title: The hours of a day
    caption: The 24 hours are evenly spaced on a circle. The ringed ones, 23 and 0, are neighbours like any others.
    x_label: sine
    y_label: cosine
    equal_axes: true
    setup: |
      clock = np.asarray(cyclical_features(np.arange(24)[:, None], [24]))
    points:
      - name: hours
        x: clock[:, 0]
        y: clock[:, 1]
        ringed: '[0, 23]'
follow_up:
  question: Why is the sine not enough on its own?
  answer: |
    It gives different times the same value: 03:00 and 09:00 both have a sine of 0.71. The cosine tells them apart. With
    both, a linear model can also put its daily peak at any hour, since $a \sin\theta + b \cos\theta$ is a wave whose
    phase is set by the weights $a$ and $b$.
related: [polynomial-features, lag-features]
