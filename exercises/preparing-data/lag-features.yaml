format: 1
title: Lag features
difficulty: medium
order: 90
prompt: |
  An ordinary regression model can forecast once a series is laid out as a table, with the past as features and the
  future as the target. Slip by one step, though, and the target ends up among its own features.

  Let the series be $s_0, \dots, s_{n-1}$. A forecast made at time $t$ knows only the values **before** $s_t$. Its row
  and its target are

  $$
  \left( s_{t - l_1},\; \dots,\; s_{t - l_k},\; \frac{s_{t-w} + \dots + s_{t-1}}{w} \right)
  \qquad \text{and} \qquad s_{t + h - 1}
  $$

  Here $l_1, \dots, l_k$ are the **lags**, $w$ is the **window** of the rolling mean, and $h$ is the **horizon**. So
  $h = 1$ asks for the very next value.

  Write `lag_features(series, lags, window, horizon=1)`, which returns the tuple `(X, y)`, of shapes `(r, k + 1)` and
  `(r,)`.

  - There is a row for every $t$ at which all these indices lie from 0 to $n - 1$, in increasing order of $t$. If there
    is no such $t$, return arrays of shapes `(0, k + 1)` and `(0,)`.
  - `series` is an array of $n \ge 1$ ints or floats.
  - `lags` is a list of $k \ge 1$ positive ints. Keep the columns in its order, which need not be sorted.
  - `window` and `horizon` are positive ints.

  A loop over the lags, or over the steps of the window, is fine.
entrypoint: lag_features
starter: |
  import numpy as np


  def lag_features(series, lags, window, horizon=1):
      """Return (X, y): the lagged values and rolling mean at each time, and the value to forecast.

      series: array of shape (n,), oldest first
      lags: list of k positive ints
      """
      ...
solution: |
  import numpy as np


  def lag_features(series, lags, window, horizon=1):
      t = np.arange(max(max(lags), window), len(series) - horizon + 1)
      lagged = series[t[:, None] - lags]
      recent = series[t[:, None] - np.arange(1, window + 1)]
      return np.column_stack([lagged, recent.mean(axis=1)]), series[t + horizon - 1]
rules:
  vectorised: true
hints:
  - Find the first and last usable $t$. The longest look back, by a lag or by the window, sets the first. The horizon sets
    the last.
  - Put all the usable times in an array `t`. Then `series[t - 2]` is the whole column for a lag of 2, and it is simply
    empty when `t` is.
  - With `t = np.arange(max(max(lags), window), n - horizon + 1)`, the lags are `series[t[:, None] - lags]`. Index with
    `np.arange(1, window + 1)` in the same way and average each row.
examples:
  - call: lag_features(np.array([10, 20, 40, 80, 160]), [1, 3], window=2)
    expect: ([[40.0, 10.0, 30.0], [80.0, 20.0, 60.0]], [80.0, 160.0])
    explain: A lag of 3 first exists at $t = 3$. That row has 40, 10 and the mean of 20 and 40, and its target is 80.
  - call: lag_features(np.array([1, 2, 6, 7, 9, 4]), [1], window=3, horizon=2)
    expect: ([[6.0, 3.0], [7.0, 5.0]], [9.0, 4.0])
    explain: Here the window sets the start. Knowing 1, 2 and 6, the first row skips the 7 and aims at the 9.
tests:
  - name: a random walk
    setup: |
      series = rng.normal(size=n).cumsum().round(2)
    call: lag_features(series, [1, 2], window=2)
    sizes: [1, 6, 400]
  - name: unsorted lags and a long horizon
    setup: |
      series = rng.integers(0, 50, size=n)
    call: lag_features(series, [2, 4, 1], window=3, horizon=3)
    sizes: [1, 15]
  - name: exactly one row
    call: lag_features(np.array([3.5, 1.0, 4.0, 2.5]), [3], window=1)
  - name: one value too few
    call: lag_features(np.array([3.0, 1.0, 4.0, 2.0]), [1, 2], window=3, horizon=2)
  - name: a window longer than every lag
    call: lag_features(np.array([5, 2, 8, 1, 9, 4, 7]), [2], window=4)
mistakes:
  - message: Your rolling mean includes `s[t]`, which is not known yet and, at a horizon of 1, is the target itself. End
      the window at `s[t - 1]`.
    code: |
      import numpy as np

      def lag_features(series, lags, window, horizon=1):
          t = np.arange(max(max(lags), window), len(series) - horizon + 1)
          lagged = series[t[:, None] - lags]
          recent = series[t[:, None] - np.arange(window)]
          return np.column_stack([lagged, recent.mean(axis=1)]), series[t + horizon - 1]
  - message: Your first rows reach back before the start of the series, and negative indices wrap round to its end. Start
      late enough for the window as well as the lags.
    code: |
      import numpy as np

      def lag_features(series, lags, window, horizon=1):
          t = np.arange(max(lags), len(series) - horizon + 1)
          lagged = series[t[:, None] - lags]
          recent = series[t[:, None] - np.arange(1, window + 1)]
          return np.column_stack([lagged, recent.mean(axis=1)]), series[t + horizon - 1]
  - message: Your targets are one step too late. With a horizon of 1 the target is `s[t]`, straight after the lag of 1.
    code: |
      import numpy as np

      def lag_features(series, lags, window, horizon=1):
          t = np.arange(max(max(lags), window), len(series) - horizon)
          lagged = series[t[:, None] - lags]
          recent = series[t[:, None] - np.arange(1, window + 1)]
          return np.column_stack([lagged, recent.mean(axis=1)]), series[t + horizon]
  - message: You sort the lags. Keep their columns in the order given.
    code: |
      import numpy as np

      def lag_features(series, lags, window, horizon=1):
          t = np.arange(max(max(lags), window), len(series) - horizon + 1)
          lagged = series[t[:, None] - sorted(lags)]
          recent = series[t[:, None] - np.arange(1, window + 1)]
          return np.column_stack([lagged, recent.mean(axis=1)]), series[t + horizon - 1]
alternatives:
  - |
    import numpy as np

    def lag_features(series, lags, window, horizon=1):
        start = max([window, *lags])
        rows = len(series) - start - horizon + 1
        if rows <= 0:
            return np.empty((0, len(lags) + 1)), np.empty(0)
        means = np.convolve(series, np.ones(window) / window, mode="valid")[start - window :]
        columns = [series[start - lag :][:rows] for lag in lags] + [means[:rows]]
        return np.stack(columns, axis=1), series[-rows:]
  - |
    import numpy as np


    def lag_features(series, lags, window, horizon=1):
        times = np.arange(max(*lags, window), len(series) - horizon + 1)
        lagged = series[times[:, None] - np.array(lags)]
        rolling = series[times[:, None] - np.arange(1, window + 1)].mean(axis=1)
        return np.column_stack([lagged, rolling]), series[times + horizon - 1]
plots:
  - title: Features arrive late
    caption: The series jumps from 0 to 10. The lag of 1 follows a row later, and the rolling mean takes five rows to
      catch up. A feature that moved in the same row as the target would be a leak.
    x_label: row
    y_label: value
    setup: |
      X, y = (np.asarray(part) for part in lag_features(np.repeat([0.0, 10.0], 12), [1], window=5))
    curves:
      - name: target
        x: np.arange(len(y))
        y: y
      - name: lag of 1
        x: np.arange(len(X))
        y: X[:, 0]
      - name: mean of the last 5
        x: np.arange(len(X))
        y: X[:, 1]
follow_up:
  question: No row contains its own target. Is it therefore safe to shuffle the rows and hold out a random fifth?
  answer: |
    Not if you want to know how well you can forecast. Each held-out target reappears as a feature of the rows after it,
    and the model is trained on both sides of every held-out moment, which it never will be in use. Train on the early
    rows and test on the late ones. With a horizon of $h$, leave out $h - 1$ rows between the two, so that every
    training target is known when the first test forecast is made.
related: [cyclical-features, stratified-split]
