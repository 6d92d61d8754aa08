format: 1
title: The multivariate Gaussian
difficulty: hard
order: 130
prompt: |
  A mean vector $\mu$ and a covariance matrix $\Sigma$ define a Gaussian over $d$ features at once. It can score how
  unusual a whole sample is, and it can predict missing features from those that you have. Its log density at $x$ is

  $$
  \ln f(x) = -\tfrac{1}{2} \left[ (x - \mu)^\top \Sigma^{-1} (x - \mu) + \ln \det \Sigma + d \ln 2\pi \right]
  $$

  Now suppose that the features in a set $o$ are observed to have the values $v$. The remaining features $r$ are still
  Gaussian, with the **conditional** mean and covariance

  $$
  \mu' = \mu_r + \Sigma_{ro} \Sigma_{oo}^{-1} (v - \mu_o) \qquad
  \Sigma' = \Sigma_{rr} - \Sigma_{ro} \Sigma_{oo}^{-1} \Sigma_{or}
  $$

  Here $\mu_r$ holds the entries of $\mu$ in $r$, and $\Sigma_{ro}$ is the block of $\Sigma$ with rows $r$ and columns
  $o$, and likewise for the others.

  Write two functions. In both, `mean` is a float array of shape `(d,)`, and `cov` is a symmetric, positive definite
  float array of shape `(d, d)`.

  - `gaussian_log_density(X, mean, cov)` returns $\ln f$ for each row of the float array `X`, of shape `(n, d)`, as an
    array of shape `(n,)`. Here $n \ge 1$ and $1 \le d \le 100$. The density, and $\det \Sigma$ itself, may be too small
    for a float.
  - `condition_gaussian(mean, cov, observed, values)` returns the tuple $(\mu', \Sigma')$, of shapes `(d - k,)` and
    `(d - k, d - k)`, with the remaining features in increasing order of index. `observed` is a list of $k$ different
    indices from 0 to $d - 1$, in any order, with $1 \le k < d$. `values` is a list of their values, in the same order.
entrypoint: [gaussian_log_density, condition_gaussian]
starter: |
  import numpy as np


  def gaussian_log_density(X, mean, cov):
      """Return the natural log of the density at each row of X, shape (n,)."""
      ...


  def condition_gaussian(mean, cov, observed, values):
      """Return (mean, covariance) of the other features, given that feature observed[i] equals values[i]."""
      ...
solution: |
  import numpy as np


  def gaussian_log_density(X, mean, cov):
      centred = X - mean
      distances = (centred * np.linalg.solve(cov, centred.T).T).sum(axis=1)
      log_det = np.linalg.slogdet(cov)[1]
      return -(distances + log_det + len(mean) * np.log(2 * np.pi)) / 2


  def condition_gaussian(mean, cov, observed, values):
      rest = np.setdiff1d(np.arange(len(mean)), observed)
      cross = cov[np.ix_(observed, rest)]
      gain = np.linalg.solve(cov[np.ix_(observed, observed)], cross).T
      return mean[rest] + gain @ (values - mean[observed]), cov[np.ix_(rest, rest)] - gain @ cross
rules:
  vectorised: true
  keep_arguments: true
hints:
  - Wherever you see an inverse times something, solve a linear system. `np.linalg.solve` takes many right-hand sides at
    once, as columns.
  - Use `np.linalg.slogdet` for the log determinant. To cut out a block, use `cov[np.ix_(rows, columns)]`, since
    `cov[rows, columns]` picks single entries.
  - The quadratic terms are `(centred * np.linalg.solve(cov, centred.T).T).sum(axis=1)`. For conditioning, let `gain =
    np.linalg.solve(cov_oo, cov_or).T`. The results are `mean[rest] + gain @ (values - mean[observed])` and `cov_rr -
    gain @ cov_or`.
snippets:
  model: &model |
    mixing = rng.integers(-2, 3, size=(d, d))
    cov = (mixing @ mixing.T + np.eye(d)) / 4
    mean = rng.normal(size=d).round(2)
examples:
  - setup: |
      cov = np.array([[1.0, 0.8], [0.8, 1.0]])
    call: gaussian_log_density(np.array([[1.0, 1.0], [1.0, -1.0]]), np.zeros(2), cov)
    expect: [-1.88260700, -6.32705144]
    explain: Both points are equally far from the mean, but the second goes against the correlation. Their quadratic
      terms are 10/9 and 10, and the determinant is 0.36.
  - setup: |
      cov = np.array([[4.0, 3.0], [3.0, 9.0]])
    call: condition_gaussian(np.array([10.0, 20.0]), cov, [1], [26.0])
    expect: ([12.0], [[3.0]])
    explain: Feature 1 is 6 above its mean, which lifts the mean of feature 0 by $6 \times 3/9$. Its variance falls from
      4 to $4 - 3^2/9$.
tests:
  - name: densities of random points
    setup: ["d = 3", *model, "X = rng.normal(0, 2, size=(n, d)).round(2)"]
    call: gaussian_log_density(X, mean, cov)
    sizes: [1, 3, 200]
  - name: conditioning on random features
    setup:
      - d = min(n, 8)
      - *model
      - observed = rng.permutation(d)[:d // 2].tolist()
      - values = rng.normal(size=d // 2).round(2).tolist()
    call: condition_gaussian(mean, cov, observed, values)
    sizes: [2, 4, 7]
  - name: one feature, and a point far away
    call: gaussian_log_density(np.array([[2.5], [-400.0]]), np.array([2.0]), np.array([[0.25]]))
  - name: a determinant too small for a float
    setup: |
      cov = 1e-5 * (np.eye(100) + 0.5)
      X = rng.normal(0, 0.004, size=(2, 100)).round(3)
    call: gaussian_log_density(X, np.zeros(100), cov)
  - name: observed features out of order
    setup: ["d = 5", *model]
    call: condition_gaussian(mean, cov, [4, 0, 2], [1.5, -2.0, 0.25])
  - name: independent features
    call: condition_gaussian(np.array([1.0, 2.0, 3.0]), np.diag([4.0, 5.0, 6.0]), [1], [50.0])
mistakes:
  - message: Your determinant underflows to 0 before you take its logarithm. Get the logarithm directly, with
      `np.linalg.slogdet`.
    code: |
      import numpy as np

      def gaussian_log_density(X, mean, cov):
          centred = X - mean
          distances = (centred * np.linalg.solve(cov, centred.T).T).sum(axis=1)
          log_det = np.log(np.linalg.det(cov))
          return -(distances + log_det + len(mean) * np.log(2 * np.pi)) / 2

      def condition_gaussian(mean, cov, observed, values):
          rest = np.setdiff1d(np.arange(len(mean)), observed)
          cross = cov[np.ix_(observed, rest)]
          gain = np.linalg.solve(cov[np.ix_(observed, observed)], cross).T
          return mean[rest] + gain @ (values - mean[observed]), cov[np.ix_(rest, rest)] - gain @ cross
  - message: You multiply by the covariance in the quadratic term. It needs the inverse, so that a step in a direction
      of large variance counts for less.
    code: |
      import numpy as np

      def gaussian_log_density(X, mean, cov):
          centred = X - mean
          distances = (centred * (centred @ cov)).sum(axis=1)
          log_det = np.linalg.slogdet(cov)[1]
          return -(distances + log_det + len(mean) * np.log(2 * np.pi)) / 2

      def condition_gaussian(mean, cov, observed, values):
          rest = np.setdiff1d(np.arange(len(mean)), observed)
          cross = cov[np.ix_(observed, rest)]
          gain = np.linalg.solve(cov[np.ix_(observed, observed)], cross).T
          return mean[rest] + gain @ (values - mean[observed]), cov[np.ix_(rest, rest)] - gain @ cross
  - message: You count `log(2 * pi)` once. It comes once for each of the `d` features.
    code: |
      import numpy as np

      def gaussian_log_density(X, mean, cov):
          centred = X - mean
          distances = (centred * np.linalg.solve(cov, centred.T).T).sum(axis=1)
          log_det = np.linalg.slogdet(cov)[1]
          return -(distances + log_det + np.log(2 * np.pi)) / 2

      def condition_gaussian(mean, cov, observed, values):
          rest = np.setdiff1d(np.arange(len(mean)), observed)
          cross = cov[np.ix_(observed, rest)]
          gain = np.linalg.solve(cov[np.ix_(observed, observed)], cross).T
          return mean[rest] + gain @ (values - mean[observed]), cov[np.ix_(rest, rest)] - gain @ cross
  - message: Your conditional covariance is just the original block. Observing related features removes some of the
      uncertainty, so subtract the second term.
    code: |
      import numpy as np

      def gaussian_log_density(X, mean, cov):
          centred = X - mean
          distances = (centred * np.linalg.solve(cov, centred.T).T).sum(axis=1)
          log_det = np.linalg.slogdet(cov)[1]
          return -(distances + log_det + len(mean) * np.log(2 * np.pi)) / 2

      def condition_gaussian(mean, cov, observed, values):
          rest = np.setdiff1d(np.arange(len(mean)), observed)
          cross = cov[np.ix_(observed, rest)]
          gain = np.linalg.solve(cov[np.ix_(observed, observed)], cross).T
          return mean[rest] + gain @ (values - mean[observed]), cov[np.ix_(rest, rest)]
  - message: You take the observed features in sorted order but their values in the order given. Keep the two in step.
    code: |
      import numpy as np

      def gaussian_log_density(X, mean, cov):
          centred = X - mean
          distances = (centred * np.linalg.solve(cov, centred.T).T).sum(axis=1)
          log_det = np.linalg.slogdet(cov)[1]
          return -(distances + log_det + len(mean) * np.log(2 * np.pi)) / 2

      def condition_gaussian(mean, cov, observed, values):
          observed = sorted(observed)
          rest = np.setdiff1d(np.arange(len(mean)), observed)
          cross = cov[np.ix_(observed, rest)]
          gain = np.linalg.solve(cov[np.ix_(observed, observed)], cross).T
          return mean[rest] + gain @ (values - mean[observed]), cov[np.ix_(rest, rest)] - gain @ cross
alternatives:
  - |
    import numpy as np

    def gaussian_log_density(X, mean, cov):
        variances, axes = np.linalg.eigh(cov)
        return -0.5 * (((X - mean) @ axes) ** 2 / variances + np.log(2 * np.pi * variances)).sum(axis=1)

    def condition_gaussian(mean, cov, observed, values):
        for i, value in zip(observed, values):
            slope = cov[i] / cov[i, i]
            mean, cov = mean + slope * (value - mean[i]), cov - np.outer(slope, cov[i])
        rest = [i for i in range(len(mean)) if i not in observed]
        return mean[rest], cov[rest][:, rest]
  - |
    import numpy as np


    def gaussian_log_density(X, mean, cov):
        centred = X - mean
        quadratic = np.sum(centred * np.linalg.solve(cov, centred.T).T, axis=1)
        _, log_det = np.linalg.slogdet(cov)
        return -0.5 * (quadratic + log_det + len(mean) * np.log(2 * np.pi))


    def condition_gaussian(mean, cov, observed, values):
        rest = np.setdiff1d(np.arange(len(mean)), observed)
        cross = cov[np.ix_(observed, rest)]
        gain = np.linalg.solve(cov[np.ix_(observed, observed)], cross).T
        return mean[rest] + gain @ (values - mean[observed]), cov[np.ix_(rest, rest)] - gain @ cross
plots:
  - title: The density and its conditional mean
    caption: The two features have variance 1 and correlation 0.6. The conditional mean of the second passes through the
      peak of each vertical slice. Its slope is 0.6, flatter than the dashed long axis of the density.
    x_label: feature 0
    y_label: feature 1
    equal_axes: true
    setup: |
      mean, cov = np.zeros(2), np.array([[1.0, 0.6], [0.6, 1.0]])
      grid = np.linspace(-3, 3, 41)
      X = np.column_stack([np.tile(grid, 41), np.repeat(grid, 41)])
    heat_map:
      values: np.exp(gaussian_log_density(X, mean, cov)).reshape(41, 41)
      x: grid
      y: grid
    curves:
      - name: conditional mean
        x: grid
        y: '[condition_gaussian(mean, cov, [0], [float(v)])[0][0] for v in grid]'
      - name: long axis
        x: '[-3, 3]'
        y: '[-3, 3]'
        dashed: true
follow_up:
  question: The observed values appear nowhere in the conditional covariance. What does that let you do, and when does
    it mislead?
  answer: You can work out how much a measurement will reduce your uncertainty before you take it, and so choose the
    most useful features to measure. It misleads when the data is not Gaussian. If the noise grows with the signal, for
    example, the model still reports the same error bars after an extreme reading as after an ordinary one.
related: [covariance-and-correlation, random-walk-metropolis]
