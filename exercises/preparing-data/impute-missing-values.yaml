format: 1
title: Fill the gaps
difficulty: medium
order: 60
prompt: |
  A single NaN turns a whole weighted sum into NaN, and dropping every row with a gap can throw away most of a table.
  **Imputing** fills each gap with a typical value. The fact that a value was missing can be a clue too, so it is kept
  in a column of its own.

  Write `impute(X_train, X_new, categorical)`. Each column's fill comes from its **observed training** values, those
  that are not NaN:

  | Column | Fill |
  | --- | --- |
  | a measurement | the median; for an even count, the mean of the middle two |
  | category codes | the most frequent value; the smallest of them if several tie |
  | either kind, with nothing observed | 0 |

  Return one array of shape `(m, d + g)`. Its first $d$ columns are `X_new` with the gaps filled. Then comes an
  **indicator** for each of the $g$ columns that had a gap **in the training data**, in their original order. It is 1
  where the value in `X_new` was missing and 0 elsewhere.

  - `X_train` has shape `(n, d)` and `X_new` has shape `(m, d)`. Both are float arrays, with NaN for a gap, and
    $n, m, d \ge 1$.
  - `categorical` is a list of $d$ booleans, true for the columns that hold codes. Codes may be negative.
  - A column that was complete in training still has its new gaps filled, but gets no indicator.

  A loop over the columns is fine.
entrypoint: impute
starter: |
  import numpy as np


  def impute(X_train, X_new, categorical):
      """Return X_new with its gaps filled, followed by an indicator for each column with gaps in training.

      X_train: float array of shape (n, d), NaN where missing
      X_new: float array of shape (m, d), NaN where missing
      categorical: list of d booleans
      """
      ...
solution: |
  import numpy as np


  def impute(X_train, X_new, categorical):
      fills = np.zeros(len(categorical))
      for j, column in enumerate(X_train.T):
          seen = column[~np.isnan(column)]
          if seen.size:
              values, counts = np.unique(seen, return_counts=True)
              fills[j] = values[counts.argmax()] if categorical[j] else np.median(seen)
      gaps = np.isnan(X_new)
      had_gaps = np.isnan(X_train).any(axis=0)
      return np.hstack([np.where(gaps, fills, X_new), gaps[:, had_gaps]])
rules:
  vectorised: true
  keep_arguments: true
hints:
  - NaN is not equal to anything, even itself, so find the gaps with `np.isnan`. Work out one fill for each column
    before you look at `X_new`.
  - '`np.unique(seen, return_counts=True)` sorts the values, and `argmax` takes the first of equal counts. Together they
    settle ties for the most frequent value.'
  - With `gaps = np.isnan(X_new)`, join `np.where(gaps, fills, X_new)` to `gaps[:, np.isnan(X_train).any(axis=0)]` with
    `np.hstack`.
examples:
  - setup: |
      X_train = np.array([[1, 4], [2, 7], [np.nan, 7], [90, 5]])
      X_new = np.array([[np.nan, 4], [3, np.nan]])
    call: impute(X_train, X_new, [False, True])
    expect: [[2.0, 4.0, 1.0], [3.0, 7.0, 0.0]]
    explain: The median of 1, 2 and 90 is 2, and the commonest code is 7. Only the first column had a gap in training,
      so there is one indicator.
  - call: impute(np.array([[np.nan], [np.nan]]), np.array([[5.0], [np.nan]]), [False])
    expect: [[5.0, 0.0], [0.0, 1.0]]
    explain: Nothing was observed, so the fill is 0.
tests:
  - name: random gaps
    setup: |
      X = np.column_stack([rng.exponential(5, size=2 * n).round(2), rng.integers(-1, 4, size=2 * n)])
      X[rng.random(X.shape) < 0.3] = np.nan
    call: impute(X[:n], X[n:], [False, True])
    sizes: [1, 6, 300]
  - name: a tie between codes
    call: impute(np.array([[8.0], [3.0], [8.0], [3.0], [-2.0]]), np.array([[np.nan]]), [True])
  - name: an even number of measurements
    call: impute(np.array([[10.0], [np.nan], [1.0], [2.0], [5.0]]), np.array([[np.nan], [0.0]]), [False])
  - name: gaps outnumber every code
    call: impute(np.array([[np.nan], [np.nan], [np.nan], [6.0], [6.0], [2.0]]), np.array([[np.nan]]), [True])
  - name: gaps in training only
    call: impute(np.array([[np.nan, 1, 2], [3, 4, np.nan]]), np.array([[7.0, 8, 9]]), [False, False, True])
  - name: empty columns of both kinds
    call: impute(np.array([[np.nan, 4, np.nan]]), np.array([[np.nan, np.nan, 2], [1, 3, np.nan]]), [True, False, False])
mistakes:
  - message: You fill measurements with the mean, which one extreme value can drag away. Use the median.
    code: |
      import numpy as np

      def impute(X_train, X_new, categorical):
          fills = np.zeros(len(categorical))
          for j, column in enumerate(X_train.T):
              seen = column[~np.isnan(column)]
              if seen.size:
                  values, counts = np.unique(seen, return_counts=True)
                  fills[j] = values[counts.argmax()] if categorical[j] else np.mean(seen)
          gaps = np.isnan(X_new)
          had_gaps = np.isnan(X_train).any(axis=0)
          return np.hstack([np.where(gaps, fills, X_new), gaps[:, had_gaps]])
  - message: You take the median of category codes. Their order means nothing, so use the most frequent one.
    code: |
      import numpy as np

      def impute(X_train, X_new, categorical):
          fills = np.zeros(len(categorical))
          for j, column in enumerate(X_train.T):
              seen = column[~np.isnan(column)]
              if seen.size:
                  fills[j] = np.median(seen)
          gaps = np.isnan(X_new)
          had_gaps = np.isnan(X_train).any(axis=0)
          return np.hstack([np.where(gaps, fills, X_new), gaps[:, had_gaps]])
  - message: The gaps in `X_new` decide which indicators you add, so the number of columns changes from call to call.
      Let the gaps in `X_train` decide.
    code: |
      import numpy as np

      def impute(X_train, X_new, categorical):
          fills = np.zeros(len(categorical))
          for j, column in enumerate(X_train.T):
              seen = column[~np.isnan(column)]
              if seen.size:
                  values, counts = np.unique(seen, return_counts=True)
                  fills[j] = values[counts.argmax()] if categorical[j] else np.median(seen)
          gaps = np.isnan(X_new)
          had_gaps = gaps.any(axis=0)
          return np.hstack([np.where(gaps, fills, X_new), gaps[:, had_gaps]])
  - message: Your fills come from the new rows. Learn them from `X_train`.
    code: |
      import numpy as np

      def impute(X_train, X_new, categorical):
          fills = np.zeros(len(categorical))
          for j, column in enumerate(X_new.T):
              seen = column[~np.isnan(column)]
              if seen.size:
                  values, counts = np.unique(seen, return_counts=True)
                  fills[j] = values[counts.argmax()] if categorical[j] else np.median(seen)
          gaps = np.isnan(X_new)
          had_gaps = np.isnan(X_train).any(axis=0)
          return np.hstack([np.where(gaps, fills, X_new), gaps[:, had_gaps]])
alternatives:
  - |
    import statistics

    import numpy as np

    def impute(X_train, X_new, categorical):
        filled, indicators = [], []
        for old, new, is_code in zip(X_train.T, X_new.T, categorical):
            seen = old[old == old].tolist() or [0]
            fill = min(statistics.multimode(seen)) if is_code else statistics.median(seen)
            filled.append(np.nan_to_num(new, nan=fill))
            if np.isnan(old).any():
                indicators.append(new != new)
        return np.column_stack(filled + indicators)
  - |
    import numpy as np


    def fill_value(column, is_code):
        seen = column[~np.isnan(column)]
        if seen.size == 0:
            return 0.0
        if is_code:
            codes, counts = np.unique(seen, return_counts=True)
            return codes[counts.argmax()]
        return np.median(seen)


    def impute(X_train, X_new, categorical):
        fills = [fill_value(column, is_code) for column, is_code in zip(X_train.T, categorical)]
        missing = np.isnan(X_new)
        had_gap = np.isnan(X_train).any(axis=0)
        return np.hstack([np.where(missing, fills, X_new), missing[:, had_gap]])
plots:
  - title: What filling does to a trend
    caption: The two columns rise together, but the ringed rows had no second value. They all get the same fill, and
      form a flat line across the trend.
    x_label: first column
    y_label: second column, filled
    setup: |
      x = rng.uniform(0, 10, size=70)
      X = np.column_stack([x, 2 * x + rng.normal(size=70)])
      X[::4, 1] = np.nan
      filled = np.asarray(impute(X, X, [False, False]))
    points:
      - name: rows
        x: filled[:, 0]
        y: filled[:, 1]
        ringed: np.isnan(X[:, 1])
follow_up:
  question: An unpenalised linear model is fitted to a filled column and its indicator. How much does the choice of fill
    matter?
  answer: |
    Not at all, for its predictions. A row with a gap gets $w f + v$, where $f$ is the fill, $w$ is the column's weight
    and $v$ is the indicator's. Whatever $f$ is, $v$ can make up the difference, so the model in effect learns its own
    fill. Without the indicator, it has to treat those rows as if they really had the value $f$.
related: [leak-free-pipeline]
