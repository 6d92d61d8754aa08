format: 1
title: Outlier fences
difficulty: easy
order: 50
prompt: |
  One slipped decimal point can drag a column's mean and deviation far from the rest of its values. Quartiles barely
  notice it, so they are a good place from which to say how far is too far.

  $$
  \text{low} = Q_1 - k\,(Q_3 - Q_1), \qquad \text{high} = Q_3 + k\,(Q_3 - Q_1)
  $$

  Here $Q_1$ and $Q_3$ are the 0.25 and 0.75 quantiles of a **training** column, and $k \ge 0$ sets how far out the two
  **fences** stand. The $q$ quantile of $n$ sorted values lies at position $q(n - 1)$, counting from 0, with a straight
  line between neighbours. That is NumPy's default.

  Write `fence_outliers(X_train, X_new, k=1.5)`, which returns the tuple `(clipped, flagged)`.

  - `X_train` has shape `(n, d)` and `X_new` has shape `(m, d)`. Both are arrays, of ints or floats, and
    $n, m, d \ge 1$.
  - `clipped` has shape `(m, d)`. It is `X_new` with every value beyond a fence of its column moved on to that fence.
  - `flagged` is a boolean array of shape `(m,)`, true for each row in which some value was moved.
  - A value exactly on a fence is not an outlier. The two fences may coincide.
entrypoint: fence_outliers
starter: |
  import numpy as np


  def fence_outliers(X_train, X_new, k=1.5):
      """Return (X_new clipped to the training fences, a boolean for each row that had an outlier).

      X_train: array of shape (n, d)
      X_new: array of shape (m, d)
      """
      ...
solution: |
  import numpy as np


  def fence_outliers(X_train, X_new, k=1.5):
      q1, q3 = np.quantile(X_train, [0.25, 0.75], axis=0)
      low, high = q1 - k * (q3 - q1), q3 + k * (q3 - q1)
      outside = (X_new < low) | (X_new > high)
      return np.clip(X_new, low, high), outside.any(axis=1)
rules:
  vectorised: true
  keep_arguments: true
hints:
  - Each column has its own pair of fences, so `low` and `high` have shape `(d,)`.
  - '`np.quantile(X_train, [0.25, 0.75], axis=0)` gives both quartiles of every column, and `np.clip` accepts arrays as
    its limits.'
  - Return `np.clip(X_new, low, high)` and `((X_new < low) | (X_new > high)).any(axis=1)`.
examples:
  - call: fence_outliers(np.array([[1], [2], [3], [4], [500]]), np.array([[7], [9], [-6]]))
    expect: ([[7.0], [7.0], [-1.0]], [False, True, True])
    explain: The quartiles are 2 and 4, whatever the size of the 500. The fences are −1 and 7, and 7 itself is allowed.
  - call: fence_outliers(np.array([[0, 10], [4, 30]]), np.array([[2, 40], [0, 20]]), k=0.5)
    expect: ([[2.0, 30.0], [0.0, 20.0]], [True, False])
    explain: The quartiles are 1 and 3, and 15 and 25. So the fences are 0 and 4, and 10 and 30. One outlier is enough
      to flag a row.
tests:
  - name: heavy tails
    setup: |
      X_train = (rng.standard_t(2, size=(n, 2)) * [4, 20]).round() / 4
      X_new = (rng.standard_t(2, size=(n + 1, 2)) * [6, 30]).round() / 4
    call: fence_outliers(X_train, X_new)
    sizes: [1, 6, 300]
  - name: exactly on both fences
    call: fence_outliers(np.array([[8], [2], [4], [6], [0]]), np.array([[-4], [12], [-5], [13]]))
  - name: integers and fractional fences
    call: fence_outliers(np.array([[1], [2], [4], [9]]), np.array([[50], [3], [-50]]), k=3)
  - name: fences that coincide
    call: fence_outliers(np.array([[5.0], [5.0], [5.0], [5.0], [9.0]]), np.array([[5.0], [5.5]]))
  - name: a k of zero
    call: fence_outliers(np.array([[0, 8, 1], [4, 0, 5], [2, 2, 9]]), np.array([[2, 6, 4]]), k=0)
mistakes:
  - message: Your fences come from the new rows. Learn them from `X_train`.
    code: |
      import numpy as np

      def fence_outliers(X_train, X_new, k=1.5):
          q1, q3 = np.quantile(X_new, [0.25, 0.75], axis=0)
          low, high = q1 - k * (q3 - q1), q3 + k * (q3 - q1)
          outside = (X_new < low) | (X_new > high)
          return np.clip(X_new, low, high), outside.any(axis=1)
  - message: You flag values that lie exactly on a fence. Only those strictly beyond it are outliers.
    code: |
      import numpy as np

      def fence_outliers(X_train, X_new, k=1.5):
          q1, q3 = np.quantile(X_train, [0.25, 0.75], axis=0)
          low, high = q1 - k * (q3 - q1), q3 + k * (q3 - q1)
          outside = (X_new <= low) | (X_new >= high)
          return np.clip(X_new, low, high), outside.any(axis=1)
  - message: You use the 0.25th and 0.75th percentiles. `np.percentile` wants 25 and 75, and `np.quantile` wants 0.25 and
      0.75.
    code: |
      import numpy as np

      def fence_outliers(X_train, X_new, k=1.5):
          q1, q3 = np.percentile(X_train, [0.25, 0.75], axis=0)
          low, high = q1 - k * (q3 - q1), q3 + k * (q3 - q1)
          outside = (X_new < low) | (X_new > high)
          return np.clip(X_new, low, high), outside.any(axis=1)
  - message: All your columns share one pair of fences. Take the quartiles along `axis=0`.
    code: |
      import numpy as np

      def fence_outliers(X_train, X_new, k=1.5):
          q1, q3 = np.quantile(X_train, [0.25, 0.75])
          low, high = q1 - k * (q3 - q1), q3 + k * (q3 - q1)
          outside = (X_new < low) | (X_new > high)
          return np.clip(X_new, low, high), outside.any(axis=1)
alternatives:
  - |
    import numpy as np

    def fence_outliers(X_train, X_new, k=1.5):
        q1, q3 = np.percentile(X_train, 25, axis=0), np.percentile(X_train, 75, axis=0)
        middle, reach = (q1 + q3) / 2, (k + 0.5) * (q3 - q1)
        clipped = np.minimum(np.maximum(X_new, middle - reach), middle + reach)
        return clipped, (clipped != X_new).sum(axis=1) > 0
  - |
    import numpy as np


    def fence_outliers(X_train, X_new, k=1.5):
        q1, q3 = np.percentile(X_train, [25, 75], axis=0)
        reach = k * (q3 - q1)
        clipped = np.clip(X_new, q1 - reach, q3 + reach)
        return clipped, (clipped != X_new).any(axis=1)
plots:
  - title: Before and after clipping
    caption: The ringed rows had an outlier. Clipping moves them on to the edge of a box, and leaves all the other rows
      where they were.
    x_label: first column
    y_label: second column
    setup: |
      X = np.vstack([rng.normal(size=(60, 2)), [[7, 0.5], [-6, 5], [0.5, -7], [6, 6]]])
      clipped, flagged = (np.asarray(part) for part in fence_outliers(X, X))
    points:
      - name: before
        x: X[:, 0]
        y: X[:, 1]
        ringed: flagged
      - name: after
        x: clipped[:, 0]
        y: clipped[:, 1]
follow_up:
  question: Why not simply flag values more than three standard deviations from the mean?
  answer: |
    An outlier inflates the deviation that is meant to expose it. Among $n$ values, none can be more than $\sqrt{n - 1}$
    deviations from their mean (with the divisor $n$), so with ten values or fewer that rule never flags any of them,
    however wild. Quartiles hold until about a quarter of the values are bad.
related: [quantile-transform-and-bins, impute-missing-values]
