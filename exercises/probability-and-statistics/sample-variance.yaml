format: 1
title: Sample variance and standard error
difficulty: easy
order: 10
prompt: |
  Train a model five times and you get five scores. Their mean says little until you know two more things: how much
  the scores vary, and how far off the mean itself is likely to be. The first is the **sample variance** $s^2$, and the
  second is the **standard error** of the mean.

  $$
  s^2 = \frac{1}{n - 1} \sum_{i=1}^{n} (x_i - \bar x)^2 \qquad \text{SE} = \sqrt{\frac{s^2}{n}}
  $$

  Here $x_1, \dots, x_n$ are the values and $\bar x$ is their mean.

  Write `variance_and_error(x)`, which returns the tuple of floats $(s^2, \text{SE})$.

  - `x` has shape `(n,)`, with $n \ge 2$. It may be a list or an array, of ints or floats.
  - The values may be as large as $10^8$ while differing from each other by only a few units, as timestamps do. Your
    answer must stay accurate for them.
entrypoint: variance_and_error
starter: |
  import numpy as np


  def variance_and_error(x):
      """Return (sample variance, standard error of the mean).

      x: n values, with n >= 2
      """
      ...
solution: |
  import numpy as np


  def variance_and_error(x):
      x = np.asarray(x, dtype=float)
      n = len(x)
      variance = ((x - x.mean()) ** 2).sum() / (n - 1)
      return float(variance), float(np.sqrt(variance / n))
rules:
  vectorised: true
  banned: [np.var, np.std, np.nanvar, np.nanstd, np.cov, statistics.variance, statistics.stdev]
hints:
  - Find the mean first, and then how far each value lies from it.
  - Subtract the mean before you square. Squaring first gives huge numbers, and their difference loses the digits that
    you need.
  - With `x` as an array, the variance is `((x - x.mean()) ** 2).sum() / (n - 1)`. Divide that by `n` and take the
    square root for the standard error.
examples:
  - call: variance_and_error([2, 4, 4, 10])
    expect: (12.0, 1.7320508)
    explain: The mean is 5, so the squared deviations are 9, 1, 1 and 25. Their sum, 36, is divided by 3. The standard
      error is $\sqrt{12 / 4}$.
  - call: variance_and_error([0.5, 0.5, 0.5])
    expect: (0.0, 0.0)
    explain: Values that never vary have no spread.
tests:
  - name: random values
    setup: |
      x = rng.normal(3, 2, size=n).round(2)
    call: variance_and_error(x)
    sizes: [2, 9, 1000]
  - name: two integers
    call: variance_and_error(np.array([1, 4]))
  - name: negative values in a list
    call: variance_and_error([-1.5, -7.25, 0.0, -3.0, 2.0])
  - name: large values close together
    call: variance_and_error([99_999_981.3, 99_999_987.9, 99_999_990.2, 99_999_984.6, 99_999_995.1])
mistakes:
  - message: You divide the sum of squares by `n`. The sample variance divides by `n - 1`.
    code: |
      import numpy as np

      def variance_and_error(x):
          x = np.asarray(x, dtype=float)
          n = len(x)
          variance = ((x - x.mean()) ** 2).sum() / n
          return float(variance), float(np.sqrt(variance / n))
  - message: Your second value is the standard deviation, the spread of single values. Divide the variance by `n` before
      taking the root to get the error of their mean.
    code: |
      import numpy as np

      def variance_and_error(x):
          x = np.asarray(x, dtype=float)
          n = len(x)
          variance = ((x - x.mean()) ** 2).sum() / (n - 1)
          return float(variance), float(np.sqrt(variance))
  - message: You divide the standard deviation by `n`. The standard error divides it by the square root of `n`.
    code: |
      import numpy as np

      def variance_and_error(x):
          x = np.asarray(x, dtype=float)
          n = len(x)
          variance = ((x - x.mean()) ** 2).sum() / (n - 1)
          return float(variance), float(np.sqrt(variance) / n)
  - message: Your variance loses its digits on large values, as happens when the squared mean is subtracted from the
      mean square. Subtract the mean first, and square afterwards.
    code: |
      import numpy as np

      def variance_and_error(x):
          x = np.asarray(x, dtype=float)
          n = len(x)
          variance = ((x**2).sum() - n * x.mean() ** 2) / (n - 1)
          return float(variance), float(np.sqrt(variance / n))
alternatives:
  - |
    import numpy as np

    def variance_and_error(x):
        shifted = np.array(x, dtype=float) - x[0]
        n = shifted.size
        squares = shifted @ shifted - shifted.sum() ** 2 / n
        return squares / (n - 1), (squares / (n * (n - 1))) ** 0.5
  - |
    import numpy as np


    def variance_and_error(x):
        x = np.asarray(x, dtype=float)
        variance = np.sum((x - x.mean()) ** 2) / (len(x) - 1)
        return float(variance), float(np.sqrt(variance / len(x)))
plots:
  - title: More data shrinks the error, not the spread
    caption: The values are drawn with a standard deviation of 2. As more of them are used, the estimated spread settles
      near 2, while the standard error of their mean keeps falling.
    x_label: number of values
    y_label: estimate
    setup: |
      x = rng.normal(0, 2, size=400)
      counts = np.arange(4, 401, 4)
      results = np.array([variance_and_error(x[:count]) for count in counts])
    curves:
      - name: root of the variance
        x: counts
        y: np.sqrt(results[:, 0])
      - name: standard error
        x: counts
        y: results[:, 1]
follow_up:
  question: Why divide by $n - 1$, when there are $n$ terms?
  answer: The deviations are measured from $\bar x$, which is the point that makes their squares as small as possible.
    So they come out smaller than deviations from the true mean would. For independent values with variance $\sigma^2$,
    their sum of squares averages $(n - 1)\sigma^2$, and dividing by $n - 1$ removes the bias exactly. The root $s$ is
    still a little too small on average.
related: [merging-running-moments, bootstrap-interval]
