format: 1
title: Any range in one subtraction
difficulty: medium
order: 70
prompt: |
  Features for a time series are often totals over a stretch of it, such as the sales since the last delivery. Adding up
  each stretch afresh does the same work over and over. With running totals prepared once, every stretch costs the same
  small amount, however long it is.

  Write `range_sums(X, starts, stops)`, which returns an array $S$ of shape `(m, d)`:

  $$
  S_{qj} = \sum_{i = a_q}^{b_q - 1} X_{ij}
  $$

  Here $X_{ij}$ is quantity $j$ on day $i$, and range $q$ runs from $a_q$ = `starts[q]` up to, but not including,
  $b_q$ = `stops[q]`. So row $q$ is the total of the rows in the slice `X[starts[q]:stops[q]]`.

  - `X` is an array of finite ints or floats of shape `(n, d)`, with $n, d \ge 1$.
  - `starts` and `stops` are integer arrays of shape `(m,)`, with $m \ge 1$ and $0 \le a_q \le b_q \le n$.
  - Ranges can overlap and come in any order. An empty range, with $a_q = b_q$, gives zeros.
  - Both $n$ and $m$ can reach 20,000. Do not loop over the ranges, and do not build an array of shape `(m, n)`, which
    would not fit in memory.
entrypoint: range_sums
starter: |
  import numpy as np


  def range_sums(X, starts, stops):
      """Return the column totals of X[start:stop] for each range, shape (m, d).

      X: array of shape (n, d)
      starts, stops: m integers each, from 0 to n
      """
      ...
solution: |
  import numpy as np


  def range_sums(X, starts, stops):
      before = np.zeros((len(X) + 1, X.shape[1]))
      before[1:] = np.cumsum(X, axis=0)
      return before[stops] - before[starts]
rules:
  vectorised: true
hints:
  - If you knew the total of everything before day 3 and of everything before day 10, what would days 3 to 9 add up to?
  - Row `i` of `np.cumsum(X, axis=0)` includes day `i` itself. You want the total *before* each day, from day 0 to day
    `n`, which makes `n + 1` rows.
  - Put a row of zeros on top of the cumulative sums and call that `before`. The answer is
    `before[stops] - before[starts]`.
examples:
  - call: range_sums(np.array([[3], [1], [4], [1], [5]]), np.array([1, 0]), np.array([4, 5]))
    expect: [[6], [14]]
    explain: The totals before each day are 0, 3, 4, 8, 9 and 14. The first range is 9 − 3, and the second is 14 − 0.
  - call: range_sums(np.array([[1, 10], [2, 20], [3, 30]]), np.array([2, 1]), np.array([2, 3]))
    expect: [[0, 0], [5, 50]]
    explain: The first range is empty. The second covers the last two days, with a total for each column.
tests:
  - name: random ranges
    setup: |
      X = rng.normal(size=(n, 2)).round(2)
      starts, stops = np.sort(rng.integers(n + 1, size=(2, n)), axis=0)
    call: range_sums(X, starts, stops)
    sizes: [1, 6, 200]
  - name: empty ranges at both ends
    call: range_sums(np.array([[2.5], [4.0]]), np.array([0, 2, 0]), np.array([0, 2, 2]))
  - name: single days, backwards
    call: range_sums(np.array([[1, -2, 3], [4, 5, -6], [7, 8, 9]]), np.array([2, 1, 0]), np.array([3, 2, 1]))
  - name: a long series (some of its ranges are compared)
    setup: |
      X = rng.integers(0, 10, size=(20_000, 1))
      starts, stops = np.sort(rng.integers(20_001, size=(2, 20_000)), axis=0)
    call: range_sums(X, starts, stops)[::400]
mistakes:
  - message: Your ranges are one day late. `np.cumsum` includes the day itself, so put a row of zeros in front to get the
      total before each day.
    code: |
      import numpy as np

      def range_sums(X, starts, stops):
          totals = np.cumsum(X, axis=0)
          return totals[np.minimum(stops, len(X) - 1)] - totals[np.minimum(starts, len(X) - 1)]
  - message: Ranges that start at 0 go wrong, because the index `0 - 1` wraps round to the last row. A leading row of
      zeros removes the special case.
    code: |
      import numpy as np

      def range_sums(X, starts, stops):
          totals = np.cumsum(X, axis=0)
          return totals[stops - 1] - totals[starts - 1]
  - message: You include the day at `stop`. As in a slice, a range ends just before it.
    code: |
      import numpy as np

      def range_sums(X, starts, stops):
          before = np.pad(np.cumsum(X, axis=0), ((1, 0), (0, 0)))
          return before[np.minimum(stops + 1, len(X))] - before[starts]
alternatives:
  - |
    import numpy as np

    def range_sums(X, starts, stops):
        remaining = np.vstack([X, np.zeros_like(X[:1])])[::-1].cumsum(axis=0)[::-1]
        return remaining[starts] - remaining[stops]
  - |
    import numpy as np


    def range_sums(X, starts, stops):
        before = np.vstack([np.zeros(X.shape[1]), np.cumsum(X, axis=0)])
        return before[stops] - before[starts]
plots:
  - title: A weekly total hides the weekly cycle
    caption: Sales rise slowly and jump at every weekend. Each range of seven days holds exactly one weekend, so its total,
      divided by 7, shows the rise alone.
    x_label: day
    y_label: sales
    setup: |
      days = np.arange(56)
      sales = 20 + 0.25 * days + 12 * (days % 7 >= 5)
      starts = np.arange(50)
    curves:
      - name: daily
        x: days
        y: sales
        dashed: true
      - name: mean of the week around each day
        x: starts + 3
        y: np.ravel(range_sums(sales[:, None], starts, starts + 7)) / 7
follow_up:
  question: Would the same trick find the *maximum* of each range? And what happens if the first value is 1e17 and all the
    others are 1?
  answer: |
    It needs an operation that can be undone. Subtraction undoes a sum, but nothing undoes a maximum: once a large value
    has gone by, the running maximum says nothing about the smaller ones after it.

    Rounding can do the same to a sum. In double precision `1e17 + 1` equals `1e17`, so all the running totals after the
    first value are equal, and every later range comes out as 0.
related: [sliding-window-ranges, running-group-means]
