format: 1
title: A bootstrap interval
difficulty: medium
order: 90
prompt: |
  The mean has a simple formula for its standard error. A median or a ratio does not. The **bootstrap** gets one anyway,
  by treating your sample as if it were the population: draw new samples from it with replacement, and see how much the
  statistic moves.

  Compute the statistic on each of $B$ resamples, to get the replicates $t_1, \dots, t_B$, with mean $\bar t$. Then

  $$
  \text{SE} = \sqrt{\frac{1}{B - 1} \sum_{b=1}^{B} (t_b - \bar t)^2}
  $$

  The **percentile interval** at level $c$ runs from the $(1 - c)/2$ quantile of the replicates to their $(1 + c)/2$
  quantile. Interpolate linearly between sorted replicates, as `np.quantile` does by default. You may call it.

  Write `bootstrap(x, statistic, indices, level=0.95)`, which returns the tuple of floats `(se, low, high)`.

  - `x` is an array of shape `(n,)`, with $n \ge 1$, of ints or floats.
  - `statistic` is a function that takes one array of shape `(n,)` and returns a number. It takes no `axis` argument.
  - `indices` is an integer array of shape `(B, n)`, with $B \ge 2$. Row $b$ lists the positions in `x` that make up
    resample $b$, repeats included. Draw no random numbers of your own.
  - `level` is $c$, strictly between 0 and 1.
entrypoint: bootstrap
starter: |
  import numpy as np


  def bootstrap(x, statistic, indices, level=0.95):
      """Return (standard error, low, high) from the bootstrap replicates of statistic.

      x: n values
      statistic: a function from one array of n values to a number
      indices: shape (B, n), the positions in x of each resample
      """
      ...
solution: |
  import numpy as np


  def bootstrap(x, statistic, indices, level=0.95):
      replicates = np.array([statistic(x[row]) for row in indices], dtype=float)
      low, high = np.quantile(replicates, [(1 - level) / 2, (1 + level) / 2])
      return float(replicates.std(ddof=1)), float(low), float(high)
hints:
  - Each row of `indices` gives one resample, and each resample gives one number. Everything else is computed from those
    $B$ numbers.
  - The standard error is the standard deviation of the replicates, with no further division. A 95% interval leaves out
    2.5% at each end.
  - With `replicates = np.array([statistic(x[row]) for row in indices])`, you need `replicates.std(ddof=1)` and
    `np.quantile(replicates, [(1 - level) / 2, (1 + level) / 2])`.
examples:
  - setup: |
      x = np.array([1, 4, 7])
      indices = np.array([[0, 0, 1], [0, 1, 2], [1, 2, 2]])
    call: bootstrap(x, np.mean, indices, level=0.5)
    expect: (2.0, 3.0, 5.0)
    explain: The resamples have means 2, 4 and 6, whose standard deviation is 2. Their 0.25 and 0.75 quantiles are 3 and
      5.
  - setup: |
      x = np.array([5.0, 5.0, 90.0])
      indices = np.array([[0, 1, 2], [2, 0, 0], [1, 1, 0]])
    call: bootstrap(x, np.median, indices)
    expect: (0.0, 5.0, 5.0)
    explain: Every resample here has a median of 5, so the interval has no width. That shows too few values and
      resamples, not certainty.
tests:
  - name: the mean of random data
    setup: |
      x = rng.exponential(3, size=n).round(2)
      indices = rng.integers(n, size=(6, n))
    call: bootstrap(x, np.mean, indices, level=0.8)
    sizes: [1, 3, 40]
  - name: the median, at the default level
    setup: |
      x = rng.normal(size=15).round(2)
      indices = rng.integers(15, size=(30, 15))
    call: bootstrap(x, np.median, indices)
  - name: a statistic with no axis argument
    setup: |
      x = rng.uniform(1, 9, size=12).round(2)
      indices = rng.integers(12, size=(100, 12))
    call: 'bootstrap(x, lambda v: v.max() / v.mean(), indices, level=0.9)'
  - name: two resamples of integers
    call: bootstrap(np.array([0, 1, 1, 5]), np.mean, np.array([[0, 0, 1, 3], [3, 3, 2, 0]]))
mistakes:
  - message: You divide the spread of the replicates by the square root of their number. Their standard deviation
      already is the standard error.
    code: |
      import numpy as np

      def bootstrap(x, statistic, indices, level=0.95):
          replicates = np.array([statistic(x[row]) for row in indices], dtype=float)
          low, high = np.quantile(replicates, [(1 - level) / 2, (1 + level) / 2])
          return float(replicates.std(ddof=1) / np.sqrt(len(replicates))), float(low), float(high)
  - message: Your standard error divides by `B`. Use `B - 1`, as with `ddof=1`.
    code: |
      import numpy as np

      def bootstrap(x, statistic, indices, level=0.95):
          replicates = np.array([statistic(x[row]) for row in indices], dtype=float)
          low, high = np.quantile(replicates, [(1 - level) / 2, (1 + level) / 2])
          return float(replicates.std()), float(low), float(high)
  - message: You leave out `1 - level` at each end. That is the total for both ends, so halve it.
    code: |
      import numpy as np

      def bootstrap(x, statistic, indices, level=0.95):
          replicates = np.array([statistic(x[row]) for row in indices], dtype=float)
          low, high = np.quantile(replicates, [1 - level, level])
          return float(replicates.std(ddof=1)), float(low), float(high)
  - message: Your quantiles are a hundred times too close to the bottom. `np.percentile` expects numbers from 0 to 100,
      and `np.quantile` from 0 to 1.
    code: |
      import numpy as np

      def bootstrap(x, statistic, indices, level=0.95):
          replicates = np.array([statistic(x[row]) for row in indices], dtype=float)
          low, high = np.percentile(replicates, [(1 - level) / 2, (1 + level) / 2])
          return float(replicates.std(ddof=1)), float(low), float(high)
alternatives:
  - |
    import statistics

    import numpy as np

    def bootstrap(x, statistic, indices, level=0.95):
        t = np.sort(np.apply_along_axis(statistic, 1, x[indices])).astype(float)
        low, high = np.interp([-level, level], np.linspace(-1, 1, len(t)), t)
        return statistics.stdev(t.tolist()), low, high
  - |
    import numpy as np


    def bootstrap(x, statistic, indices, level=0.95):
        replicates = np.array([statistic(resample) for resample in x[indices]], dtype=float)
        low, high = np.quantile(replicates, [(1 - level) / 2, (1 + level) / 2])
        return float(replicates.std(ddof=1)), float(low), float(high)
plots:
  - title: The price of confidence
    caption: These are intervals for the mean of 12 made-up waiting times, one of them very long. They widen as the
      level rises, and at high levels they reach further above the sample mean than below it.
    x_label: level
    y_label: mean waiting time
    setup: |
      x = np.array([1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 9, 34])
      indices = rng.integers(12, size=(600, 12))
      levels = np.array([0.2, 0.4, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99])
      results = np.array([bootstrap(x, lambda v: v.sum() / 12, indices, level) for level in levels])
    curves:
      - name: high
        x: levels
        y: results[:, 2]
      - name: low
        x: levels
        y: results[:, 1]
      - name: sample mean
        x: '[0.2, 0.99]'
        y: '[6, 6]'
        dashed: true
follow_up:
  question: Would you trust a bootstrap interval for the largest value in a population?
  answer: No. A resample holds only values that you have already seen, so the interval can never reach above the
    sample's maximum, while the true maximum is at least that large. For large $n$, about 63% of the resamples, $1 - (1
    - 1/n)^n$, contain that same value. More resamples do not help. The bootstrap suits statistics that depend smoothly
    on the bulk of the data.
related: [permutation-test-of-means, interpolated-quantiles]
