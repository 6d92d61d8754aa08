format: 1
title: Covariance and correlation
difficulty: medium
order: 60
prompt: |
  Variance describes one feature. **Covariance** says whether two features rise and fall together, but its size depends
  on their units. **Correlation** divides the units out, and always lies from −1 to 1.

  $$
  C_{jk} = \frac{1}{n - 1} \sum_{i=1}^{n} (X_{ij} - \bar x_j)(X_{ik} - \bar x_k) \qquad
  R_{jk} = \frac{C_{jk}}{\sqrt{C_{jj}\, C_{kk}}}
  $$

  Here $X_{ij}$ is feature $j$ of sample $i$, there are $n$ samples, and $\bar x_j$ is the mean of feature $j$.

  Write `covariance_and_correlation(X)`, which returns the tuple `(C, R)`. Both have shape `(d, d)`, even when $d = 1$.

  - `X` has shape `(n, d)`, with $n \ge 2$ and $d \ge 1$. It may be a nested list or an array, of ints or floats.
  - A feature is **constant** if all its values are exactly equal. Its covariances are 0 and its correlations are
    undefined, so its whole row and column of `R`, with the diagonal entry, must be NaN.
  - Take care over how you detect that. The computed mean of three copies of 0.1 is not exactly 0.1, and a feature that
    varies by only $10^{-9}$ is not constant.
entrypoint: covariance_and_correlation
starter: |
  import numpy as np


  def covariance_and_correlation(X):
      """Return (C, R): the sample covariance and correlation matrices, each of shape (d, d).

      X: shape (n, d), one sample in each row
      """
      ...
solution: |
  import numpy as np


  def covariance_and_correlation(X):
      X = np.asarray(X, dtype=float)
      centred = X - X.mean(axis=0)
      C = centred.T @ centred / (len(X) - 1)
      constant = X.max(axis=0) == X.min(axis=0)
      spread = np.where(constant, np.nan, np.sqrt(np.diag(C)))
      return C, C / np.outer(spread, spread)
rules:
  vectorised: true
  keep_arguments: true
  banned: [np.cov, np.corrcoef]
hints:
  - Subtract each column's mean. One matrix product then gives the sums for every pair of features.
  - The standard deviations are the roots of the diagonal of $C$. Find constant features from `X` itself, by comparing
    each column's largest and smallest values.
  - With `C = centred.T @ centred / (n - 1)`, set `spread = np.sqrt(np.diag(C))`, put NaN in it for the constant
    features, and divide `C` by `np.outer(spread, spread)`.
examples:
  - call: covariance_and_correlation([[1, 10], [2, 30], [3, 20]])
    expect: ([[1.0, 5.0], [5.0, 100.0]], [[1.0, 0.5], [0.5, 1.0]])
    explain: The centred columns are (−1, 0, 1) and (−10, 10, 0). Their products sum to 10, so the covariance is 5.
      Dividing by the standard deviations, 1 and 10, gives 0.5.
  - call: covariance_and_correlation([[0, 7], [2, 7]])
    expect: ([[2.0, 0.0], [0.0, 0.0]], [[1.0, nan], [nan, nan]])
    explain: The second feature is constant, so no correlation that involves it is defined.
tests:
  - name: random features
    setup: |
      X = (rng.normal(size=(n, 3)) @ rng.normal(size=(3, 3)) + [1, -4, 10]).round(2)
    call: covariance_and_correlation(X)
    sizes: [2, 3, 8, 400]
  - name: one feature
    call: covariance_and_correlation([[1.5], [4.0], [-2.0]])
  - name: a perfect negative correlation, in integers
    call: covariance_and_correlation(np.array([[1, 9], [2, 6], [4, 0], [7, -9]]))
  - name: a constant that is not exact in binary
    call: covariance_and_correlation([[1.0, 0.1, 3.0], [2.0, 0.1, -1.0], [6.0, 0.1, 0.5]])
  - name: a large constant
    call: covariance_and_correlation([[1.0, 98765432.1], [2.0, 98765432.1], [6.0, 98765432.1]])
  - name: a feature on a tiny scale
    call: covariance_and_correlation([[1e-9, 2.0], [4e-9, 3.0], [2e-9, 7.0]])
mistakes:
  - message: You divide by `n`. The sample covariance divides by `n - 1`.
    code: |
      import numpy as np

      def covariance_and_correlation(X):
          X = np.asarray(X, dtype=float)
          centred = X - X.mean(axis=0)
          C = centred.T @ centred / len(X)
          constant = X.max(axis=0) == X.min(axis=0)
          spread = np.where(constant, np.nan, np.sqrt(np.diag(C)))
          return C, C / np.outer(spread, spread)
  - message: You subtract one mean of the whole matrix. Each feature has its own, so use `axis=0`.
    code: |
      import numpy as np

      def covariance_and_correlation(X):
          X = np.asarray(X, dtype=float)
          centred = X - X.mean()
          C = centred.T @ centred / (len(X) - 1)
          constant = X.max(axis=0) == X.min(axis=0)
          spread = np.where(constant, np.nan, np.sqrt(np.diag(C)))
          return C, C / np.outer(spread, spread)
  - message: Your covariance divides by `n - 1` and your standard deviations by `n`, so the diagonal of `R` is above 1.
      Take the standard deviations from the diagonal of `C`.
    code: |
      import numpy as np

      def covariance_and_correlation(X):
          X = np.asarray(X, dtype=float)
          centred = X - X.mean(axis=0)
          C = centred.T @ centred / (len(X) - 1)
          constant = X.max(axis=0) == X.min(axis=0)
          spread = np.where(constant, np.nan, X.std(axis=0))
          return C, C / np.outer(spread, spread)
  - message: You miss a constant feature when rounding leaves its computed variance just above 0. Compare the values in
      the column instead.
    code: |
      import numpy as np

      def covariance_and_correlation(X):
          X = np.asarray(X, dtype=float)
          centred = X - X.mean(axis=0)
          C = centred.T @ centred / (len(X) - 1)
          constant = np.diag(C) == 0
          spread = np.where(constant, np.nan, np.sqrt(np.diag(C)))
          return C, C / np.outer(spread, spread)
alternatives:
  - |
    import numpy as np

    def covariance_and_correlation(X):
        shifted = np.array(X, dtype=float) - np.array(X)[0]
        shifted -= shifted.mean(axis=0)
        with np.errstate(invalid="ignore"):
            unit = shifted / np.linalg.norm(shifted, axis=0)
        return np.einsum("ij,ik->jk", shifted, shifted) / (len(X) - 1), unit.T @ unit
  - |
    import numpy as np


    def covariance_and_correlation(X):
        X = np.asarray(X, dtype=float)
        constant = np.all(X == X[0], axis=0)
        centred = np.where(constant, 0, X - X.mean(axis=0))
        C = centred.T @ centred / (len(X) - 1)
        spread = np.where(constant, np.nan, np.sqrt(np.diag(C)))
        return C, C / np.outer(spread, spread)
plots:
  - title: What correlation sees
    caption: The four features are $x$, a noisy copy of $x$, $-100x$ and $x^2$, with $x$ spread evenly around 0. The
      third has a correlation of −1 with the first, whatever its scale. The fourth is fixed by the first, yet their
      correlation is 0.
    x_label: feature
    y_label: feature
    setup: |
      x = np.linspace(-2, 2, 201)
      X = np.column_stack([x, x + rng.normal(size=201), -100 * x, x**2])
    heat_map:
      values: covariance_and_correlation(X)[1]
follow_up:
  question: With 10 samples of 50 features, can the covariance matrix be inverted?
  answer: No. The 10 centred rows sum to zero, so they span at most 9 directions, and the 50 by 50 matrix has rank 9 or
    less. It claims that the data has no variance at all in the other 41 or more. Methods that need its inverse usually
    add a small positive number to the diagonal first.
related: [multivariate-gaussian-conditioning]
