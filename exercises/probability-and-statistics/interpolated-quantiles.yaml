format: 1
title: Quantiles by interpolation
difficulty: easy
order: 20
prompt: |
  One very slow request can ruin a mean response time. **Quantiles** describe data by rank instead: the 0.5 quantile
  is the median, and about 95% of the values lie below the 0.95 quantile.

  Sort the $n$ values into $v_0 \le v_1 \le \dots \le v_{n-1}$. The quantile at level $q$ sits at position
  $h = q\,(n - 1)$. If $h$ is a whole number, the quantile is $v_h$. Otherwise it lies on the straight line between the
  two neighbours:

  $$
  Q(q) = v_j + (h - j)\,(v_{j+1} - v_j), \qquad j = \lfloor h \rfloor
  $$

  Write `quantiles(x, levels)`, which returns an array of shape `(m,)` with $Q(q)$ for each level, in the order given.

  - `x` has shape `(n,)`, with $n \ge 1$. It is in no particular order, and values may repeat.
  - `levels` has shape `(m,)`, with $m \ge 1$. Each is from 0 to 1 inclusive.
  - Either may be a list or an array, of ints or floats.
entrypoint: quantiles
starter: |
  import numpy as np


  def quantiles(x, levels):
      """Return the linearly interpolated quantile of x at each level, shape (m,).

      x: n values, unsorted
      levels: m numbers from 0 to 1
      """
      ...
solution: |
  import numpy as np


  def quantiles(x, levels):
      values = np.sort(x)
      position = np.asarray(levels) * (len(values) - 1)
      below = position.astype(int)
      above = np.minimum(below + 1, len(values) - 1)
      return values[below] + (position - below) * (values[above] - values[below])
rules:
  vectorised: true
  keep_arguments: true
  banned: [np.quantile, np.percentile, np.nanquantile, np.nanpercentile]
hints:
  - Sort a copy of the values, then turn every level into a position in that copy.
  - A position such as 2.25 means a quarter of the way from index 2 to index 3. At level 1 there is no next index, so
    take care not to read past the end.
  - Let `below` be the positions rounded down and `above` be `np.minimum(below + 1, n - 1)`, both as integers. Return
    `values[below] + (position - below) * (values[above] - values[below])`.
examples:
  - call: quantiles([40, 10, 30, 20], [0.5, 0.25])
    expect: [25.0, 17.5]
    explain: The sorted values are 10, 20, 30 and 40. Level 0.5 is at position 1.5, halfway from 20 to 30. Level 0.25 is
      at position 0.75, three quarters of the way from 10 to 20.
  - call: quantiles([3, 1, 900], [0, 0.5, 1])
    expect: [1.0, 3.0, 900.0]
    explain: Levels 0 and 1 give the extremes. The median is 3, however large the largest value grows.
tests:
  - name: random values
    setup: |
      x = rng.normal(0, 5, size=n).round(2)
      levels = rng.random(3).round(2)
    call: quantiles(x, levels)
    sizes: [1, 2, 10, 501]
  - name: one value
    call: quantiles([7.5], [0.0, 0.3, 1.0])
  - name: repeated values
    call: quantiles([2, 9, 2, 2, 5, 9], [0.1, 0.5, 0.7, 0.9])
  - name: integer arrays and the two ends
    call: quantiles(np.array([4, -6, 11, 0]), np.array([1, 0]))
  - name: one level
    call: quantiles(np.array([5, 1, 2]), [0.8])
mistakes:
  - message: You read positions from the values as they were given. Sort them first.
    code: |
      import numpy as np

      def quantiles(x, levels):
          values = np.asarray(x)
          position = np.asarray(levels) * (len(values) - 1)
          below = position.astype(int)
          above = np.minimum(below + 1, len(values) - 1)
          return values[below] + (position - below) * (values[above] - values[below])
  - message: You return the value just below each position. Add the fraction of the way to the next value.
    code: |
      import numpy as np

      def quantiles(x, levels):
          values = np.sort(x)
          position = np.asarray(levels) * (len(values) - 1)
          below = position.astype(int)
          above = np.minimum(below + 1, len(values) - 1)
          return values[below]
  - message: Your position is `q * n`. The indices run from 0 to `n - 1`, so it is `q * (n - 1)`.
    code: |
      import numpy as np

      def quantiles(x, levels):
          values = np.sort(x)
          position = np.minimum(np.asarray(levels) * len(values), len(values) - 1)
          below = position.astype(int)
          above = np.minimum(below + 1, len(values) - 1)
          return values[below] + (position - below) * (values[above] - values[below])
  - message: You drop repeated values. Every copy takes up a position, so sort the values without removing any.
    code: |
      import numpy as np

      def quantiles(x, levels):
          values = np.unique(x)
          position = np.asarray(levels) * (len(values) - 1)
          below = position.astype(int)
          above = np.minimum(below + 1, len(values) - 1)
          return values[below] + (position - below) * (values[above] - values[below])
alternatives:
  - |
    import numpy as np

    def quantiles(x, levels):
        return np.interp(levels, np.linspace(0, 1, len(x)), np.sort(x))
  - |
    import numpy as np


    def quantiles(x, levels):
        ordered = np.sort(np.asarray(x, dtype=float))
        position = np.asarray(levels, dtype=float) * (len(ordered) - 1)
        below, above = np.floor(position).astype(int), np.ceil(position).astype(int)
        return ordered[below] + (position - below) * (ordered[above] - ordered[below])
plots:
  - title: The quantile function
    caption: The curve joins the nine sorted values with straight lines. The outlier at 40 affects only the last eighth
      of it, yet it lifts the mean above seven of the nine values.
    x_label: level
    y_label: quantile
    setup: |
      x = np.array([5, 2, 40, 7, 3, 11, 4, 8, 6])
      levels = np.linspace(0, 1, 81)
    curves:
      - name: quantiles
        x: levels
        y: quantiles(x, levels)
      - name: mean
        x: '[0, 1]'
        y: '[x.mean(), x.mean()]'
        dashed: true
follow_up:
  question: Of 101 values, how many must be corrupted to make the mean as large as you like? How many for the median?
  answer: One is enough for the mean. The median is the 51st value in order, so it stays within the range of the honest
    values until 51 are corrupted. The 0.95 quantile is at position 95 and gives way after only 6, so quantiles near the
    ends are much less robust than the median.
related: [bootstrap-interval, inverse-cdf-sampling]
