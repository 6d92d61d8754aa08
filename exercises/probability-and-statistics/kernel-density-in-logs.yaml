format: 1
title: Kernel density with log-sum-exp
difficulty: medium
order: 120
prompt: |
  When no named distribution fits, put a small Gaussian bump on every sample and average the bumps. This is a **kernel
  density estimate**. With samples $x_1, \dots, x_n$ and a **bandwidth** $h$, the standard deviation of each bump, it is

  $$
  \hat f(t) = \frac{1}{n h \sqrt{2\pi}} \sum_{i=1}^{n} \exp\left(-\frac{(t - x_i)^2}{2h^2}\right)
  $$

  at a point $t$. Its logarithm makes a good score for spotting outliers. But far from the data every term underflows
  to 0, and all outliers get the same score of $-\infty$. The cure is **log-sum-exp**. For numbers $v_i$ and any finite
  shift $c$,

  $$
  \ln \sum_i e^{v_i} = c + \ln \sum_i e^{v_i - c}
  $$

  Write two functions. Their array inputs may be lists or arrays, of ints or floats, and are never empty.

  - `log_sum_exp(V)` takes a matrix of shape `(m, n)`, and returns $\ln \sum_i e^{v_i}$ for each row, with shape `(m,)`.
    Entries may be as large as ±1,000,000, or `-inf`, which stands for a probability of 0. A row that is all `-inf`
    gives `-inf`.
  - `kde_log_density(x, points, bandwidth)` takes the samples, of shape `(n,)`, the points, of
    shape `(m,)`, and $h > 0$.
    It returns $\ln \hat f(t)$ at each point, with shape `(m,)`, and must stay accurate thousands of bandwidths from the
    data.
entrypoint: [log_sum_exp, kde_log_density]
starter: |
  import numpy as np


  def log_sum_exp(V):
      """Return log(sum(exp(row))) for each row of the (m, n) matrix V, shape (m,)."""
      ...


  def kde_log_density(x, points, bandwidth):
      """Return the natural log of the Gaussian kernel density of the samples x at each point, shape (m,)."""
      ...
solution: |
  import numpy as np


  def log_sum_exp(V):
      V = np.asarray(V, dtype=float)
      shift = np.nan_to_num(V.max(axis=1))
      with np.errstate(divide="ignore"):
          return shift + np.log(np.exp(V - shift[:, None]).sum(axis=1))


  def kde_log_density(x, points, bandwidth):
      z = (np.asarray(points)[:, None] - np.asarray(x)) / bandwidth
      return log_sum_exp(-(z**2) / 2) - np.log(len(x) * bandwidth * np.sqrt(2 * np.pi))
rules:
  vectorised: true
  banned: [np.logaddexp, np.logaddexp2]
hints:
  - Choose the shift so that the largest term in each row is exactly 1. Then nothing overflows, and the sum cannot be 0.
  - Subtracting `-inf` from `-inf` gives NaN, so a row with no finite entry needs some finite shift instead. For the
    density, put the exponents in an `(m, n)` matrix, and never exponentiate it yourself.
  - With `z = (points[:, None] - x) / bandwidth`, the log density is `log_sum_exp(-z**2 / 2) - np.log(n * bandwidth *
    np.sqrt(2 * np.pi))`.
examples:
  - call: log_sum_exp([[0, 0], [1000, 1000]])
    expect: [0.69314718, 1000.69314718]
    explain: Two equal terms add $\ln 2$ to either one of them, even though $e^{1000}$ is too large for a float.
  - call: kde_log_density([-1, 1], [0, 101], 1.0)
    expect: [-1.41893853, -5001.61208571]
    explain: At 0, both bumps have the height $e^{-1/2} / \sqrt{2\pi}$. At 101, only the nearer bump matters, which
      gives $-100^2 / 2 - \ln(2\sqrt{2\pi})$.
tests:
  - name: random samples
    setup: |
      x, points = rng.normal(0, 2, size=n).round(2), rng.normal(0, 3, size=3).round(2)
      bandwidth = round(float(rng.uniform(0.3, 0.9)), 2)
    call: kde_log_density(x, points, bandwidth)
    sizes: [1, 3, 400]
  - name: random rows
    setup: |
      V = rng.normal(0, 3, size=(2, n)).round(2)
    call: log_sum_exp(V)
    sizes: [1, 2, 50]
  - name: rows on very different scales
    call: log_sum_exp([[-900, -901, -902], [1_000_000, 0, -1_000_000], [800, 799, 801]])
  - name: probabilities of zero
    call: log_sum_exp([[-np.inf, -2.0, -3.0], [-np.inf, -np.inf, -np.inf]])
  - name: points near and far
    call: kde_log_density([0.0, 0.1, 0.1, 0.4], [0.12, 3.0, -150.0], 0.05)
  - name: one point, and integers
    call: kde_log_density(np.array([1, 4, 9]), np.array([5]), 3)
mistakes:
  - message: Your exponentials overflow or underflow. Subtract each row's largest entry first, and add it back after the
      logarithm.
    code: |
      import numpy as np

      def log_sum_exp(V):
          V = np.asarray(V, dtype=float)
          shift = np.zeros(len(V))
          with np.errstate(divide="ignore"):
              return shift + np.log(np.exp(V - shift[:, None]).sum(axis=1))

      def kde_log_density(x, points, bandwidth):
          z = (np.asarray(points)[:, None] - np.asarray(x)) / bandwidth
          return log_sum_exp(-(z**2) / 2) - np.log(len(x) * bandwidth * np.sqrt(2 * np.pi))
  - message: You shift every row by the largest entry of the whole matrix, so a much lower row underflows. Give each row
      its own shift.
    code: |
      import numpy as np

      def log_sum_exp(V):
          V = np.asarray(V, dtype=float)
          shift = np.nan_to_num(np.full(len(V), V.max()))
          with np.errstate(divide="ignore"):
              return shift + np.log(np.exp(V - shift[:, None]).sum(axis=1))

      def kde_log_density(x, points, bandwidth):
          z = (np.asarray(points)[:, None] - np.asarray(x)) / bandwidth
          return log_sum_exp(-(z**2) / 2) - np.log(len(x) * bandwidth * np.sqrt(2 * np.pi))
  - message: A row that is all `-inf` gives NaN in your version, because `-inf` minus `-inf` is undefined. Use a finite
      shift for such a row.
    code: |
      import numpy as np

      def log_sum_exp(V):
          V = np.asarray(V, dtype=float)
          shift = V.max(axis=1)
          with np.errstate(divide="ignore"):
              return shift + np.log(np.exp(V - shift[:, None]).sum(axis=1))

      def kde_log_density(x, points, bandwidth):
          z = (np.asarray(points)[:, None] - np.asarray(x)) / bandwidth
          return log_sum_exp(-(z**2) / 2) - np.log(len(x) * bandwidth * np.sqrt(2 * np.pi))
  - message: Your density is not divided by the bandwidth. A wider bump has to be lower, so that its area stays 1.
    code: |
      import numpy as np

      def log_sum_exp(V):
          V = np.asarray(V, dtype=float)
          shift = np.nan_to_num(V.max(axis=1))
          with np.errstate(divide="ignore"):
              return shift + np.log(np.exp(V - shift[:, None]).sum(axis=1))

      def kde_log_density(x, points, bandwidth):
          z = (np.asarray(points)[:, None] - np.asarray(x)) / bandwidth
          return log_sum_exp(-(z**2) / 2) - np.log(len(x) * np.sqrt(2 * np.pi))
  - message: You add the bumps up without averaging them. Subtract `log(n)` from the log density.
    code: |
      import numpy as np

      def log_sum_exp(V):
          V = np.asarray(V, dtype=float)
          shift = np.nan_to_num(V.max(axis=1))
          with np.errstate(divide="ignore"):
              return shift + np.log(np.exp(V - shift[:, None]).sum(axis=1))

      def kde_log_density(x, points, bandwidth):
          z = (np.asarray(points)[:, None] - np.asarray(x)) / bandwidth
          return log_sum_exp(-(z**2) / 2) - np.log(bandwidth * np.sqrt(2 * np.pi))
alternatives:
  - |
    import numpy as np

    def log_sum_exp(V):
        ordered = np.sort(np.array(V, dtype=float))
        result, live = ordered[:, -1].copy(), np.isfinite(ordered[:, -1])
        result[live] += np.log1p(np.exp(ordered[live, :-1] - ordered[live, -1:]).sum(axis=1))
        return result

    def kde_log_density(x, points, bandwidth):
        variance = bandwidth**2
        bumps = -0.5 * (np.subtract.outer(points, x) ** 2 / variance + np.log(2 * np.pi * variance))
        return log_sum_exp(bumps - np.log(len(x)))
  - |
    import numpy as np


    def log_sum_exp(V):
        V = np.asarray(V, dtype=float)
        shift = V.max(axis=1)
        shift[np.isinf(shift)] = 0
        with np.errstate(divide="ignore"):
            return shift + np.log(np.exp(V - shift[:, None]).sum(axis=1))


    def kde_log_density(x, points, bandwidth):
        z = np.subtract.outer(points, x) / bandwidth
        return log_sum_exp(-0.5 * z**2) - np.log(len(x) * bandwidth * np.sqrt(2 * np.pi))
plots:
  - title: Three bandwidths
    caption: The samples lie in two clumps. The smallest bandwidth gives a spike for every sample, the middle one shows
      the two clumps, and the largest blurs them into one hill.
    x_label: value
    y_label: density
    setup: |
      x = np.array([-2.9, -2.3, -2.0, -1.7, -1.1, 1.0, 1.5, 1.8, 2.1, 2.4, 3.0])
      grid = np.linspace(-5, 5, 401)
    curves:
      - name: bandwidth 0.08
        x: grid
        y: np.exp(kde_log_density(x, grid, 0.08))
      - name: bandwidth 0.5
        x: grid
        y: np.exp(kde_log_density(x, grid, 0.5))
      - name: bandwidth 2.5
        x: grid
        y: np.exp(kde_log_density(x, grid, 2.5))
    points:
      - name: samples
        x: x
        y: np.zeros(len(x))
follow_up:
  question: Could you choose the bandwidth by maximising the log density of the samples themselves?
  answer: No. Each sample sits on top of its own bump, whose height grows like $1/h$, so the score rises without limit
    as $h$ shrinks to 0. That is overfitting in its purest form. Score points that were held out, or score each sample
    with its own bump left out.
related: [binomial-and-gaussian, hidden-markov-model]
