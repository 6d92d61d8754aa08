format: 1
title: The lasso, one weight at a time
difficulty: hard
order: 130
prompt: |
  Ridge makes weights small. The **lasso** makes many of them exactly zero, and so chooses features as it fits. It minimises

  $$
  \frac{1}{2n} \sum_{i=1}^{n} (y_i - x_i \cdot w - b)^2 + \lambda \sum_{j=1}^{d} |w_j|
  $$

  where $x_i$ is row $i$ of $X$, $y_i$ is its target, $w$ holds the weights, $b$ is an unpenalised intercept and $\lambda$
  is the penalty. There is no formula for all the weights at once, but there is one for a single weight while the others
  stand still. It uses **soft thresholding**, which moves a number $z$ towards 0 by $t$ and stops there:

  $$
  S(z, t) = \operatorname{sign}(z) \max(|z| - t,\; 0)
  $$

  **Coordinate descent** goes as follows.

  1. Subtract each column's mean from $X$, and call the centred columns $z_j$. Do not rescale them. Start from $w = 0$.
  2. In one *sweep*, visit the features from first to last. For feature $j$, find the residual without it,
     $r = y - \bar y - \sum_{k \ne j} w_k z_k$, from the newest weights, and set
     $w_j = S(z_j \cdot r / n,\; \lambda) \,/\, (z_j \cdot z_j / n)$. A constant feature keeps a weight of 0.
  3. After the last sweep, set $b = \bar y - \bar x \cdot w$. Here $\bar y$ is the mean target and $\bar x$ holds the means
     of the columns of $X$.

  Write two functions.

  - `soft_threshold(z, t)` takes a number or a NumPy array `z` and a number $t \ge 0$, and returns $S$ in the shape of `z`.
  - `fit_lasso(X, y, lam, sweeps)` returns `(w, b)`, of shape `(d,)` and a float, after exactly `sweeps` sweeps, which may
    be 0. `X` has shape `(n, d)` and `y` has shape `(n,)`, with $n, d \ge 1$. Both are NumPy arrays, of ints or floats, and
    $\lambda \ge 0$.

  Loops over the sweeps and the features are fine.
entrypoint: [soft_threshold, fit_lasso]
starter: |
  import numpy as np


  def soft_threshold(z, t):
      """Return z moved towards 0 by t, and 0 wherever it is within t of 0."""
      ...


  def fit_lasso(X, y, lam, sweeps):
      """Return (w, b) after the given number of sweeps of coordinate descent from w = 0."""
      ...
solution: |
  import numpy as np


  def soft_threshold(z, t):
      return np.sign(z) * np.maximum(np.abs(z) - t, 0)


  def fit_lasso(X, y, lam, sweeps):
      n, d = X.shape
      means = X.mean(axis=0)
      Z, w = X - means, np.zeros(d)
      varying = np.flatnonzero(np.ptp(X, axis=0))
      residual = y - y.mean()
      for _ in range(sweeps):
          for j in varying:
              z = Z[:, j]
              without = residual + w[j] * z
              w[j] = soft_threshold(z @ without / n, lam) / (z @ z / n)
              residual = without - w[j] * z
      return w, float(y.mean() - means @ w)
rules:
  vectorised: true
  keep_arguments: true
hints:
  - Each step is a fit with one feature, to whatever the other features have left unexplained. A constant feature would
    divide by zero, so skip it.
  - Keep the full residual up to date. Add feature $j$'s contribution back, choose its new weight, and take the new
    contribution away again before you go on.
  - With `z = Z[:, j]`, the step is `r += w[j] * z`, then `w[j] = soft_threshold(z @ r / n, lam) / (z @ z / n)`, then
    `r -= w[j] * z`. Start `r` at `y - y.mean()`.
examples:
  - call: soft_threshold(np.array([-3.0, 0.5, 2.0]), 1.0)
    expect: [-2.0, 0.0, 1.0]
    explain: The outer values each move 1 towards zero. The middle one reaches it and stays there.
  - call: fit_lasso(np.array([[0, 0], [0, 2], [2, 0], [2, 2]]), np.array([0, 1, 6, 7]), 1.0, 1)
    expect: ([2.0, 0.0], 1.5)
    explain: The centred columns are perpendicular, with $z_j \cdot z_j / n = 1$. So the least-squares weights 3 and 0.5 are
      simply thresholded by 1, and the intercept is $3.5 - 2$.
  - call: fit_lasso(np.array([[-1, -1], [1, 1]]), np.array([-3, 3]), 0.5, 1)
    expect: ([2.5, 0.0], 0.0)
    explain: The features are copies. The first takes $3 - 0.5$, and what it leaves is too little to get the second past
      the threshold.
snippets:
  correlated: &correlated |
    X = (rng.normal(1, [1, 2, 0.5], size=(n, 3)) + rng.normal(size=(n, 1))).round(2)
    y = (X @ [2, -1, 0] + rng.normal(3, 0.5, size=n)).round(2)
tests:
  - name: two sweeps on correlated features
    setup: *correlated
    call: fit_lasso(X, y, 0.2, 2)
    sizes: [1, 6, 200]
  - name: many sweeps
    setup: *correlated
    call: fit_lasso(X, y, 0.3, 40)
    sizes: [1, 30]
  - name: thresholding a matrix
    call: soft_threshold(rng.normal(size=(n, 2)).round(2), 0.6)
    sizes: [1, 8]
  - name: thresholding single numbers
    call: (soft_threshold(-2.5, 0.5), soft_threshold(2, 2), soft_threshold(0.3, 0))
  - name: a constant feature
    call: fit_lasso(np.array([[5, 1], [5, 2], [5, 4], [5, 9]]), np.array([7, 4, 3, -2]), 0.5, 3)
  - name: no penalty
    call: fit_lasso(np.array([[1, 2], [2, 1], [4, 6]]), np.array([1, 5, 3]), 0, 4)
  - name: a penalty that removes every feature
    call: fit_lasso(np.array([[1, 3], [2, 0], [6, 1]]), np.array([2, 3, 9]), 50, 2)
  - name: no sweeps
    call: fit_lasso(np.array([[1], [3]]), np.array([2, 7]), 0.1, 0)
  - name: more features than samples
    call: fit_lasso(rng.normal(size=(4, 7)).round(2), np.array([3.0, -2.0, 0.5, 6.0]), 0.15, 5)
mistakes:
  - message: This is hard thresholding, which leaves large values as they are. Soft thresholding also moves them towards 0
      by `t`.
    code: |
      import numpy as np

      def soft_threshold(z, t):
          return np.where(np.abs(z) > t, z, 0.0)

      def fit_lasso(X, y, lam, sweeps):
          n, d = X.shape
          means = X.mean(axis=0)
          Z, w = X - means, np.zeros(d)
          varying = np.flatnonzero(np.ptp(X, axis=0))
          residual = y - y.mean()
          for _ in range(sweeps):
              for j in varying:
                  z = Z[:, j]
                  without = residual + w[j] * z
                  w[j] = soft_threshold(z @ without / n, lam) / (z @ z / n)
                  residual = without - w[j] * z
          return w, float(y.mean() - means @ w)
  - message: Your penalty is `n` times too weak. Divide the dot product by `n` before you threshold it.
    code: |
      import numpy as np

      def soft_threshold(z, t):
          return np.sign(z) * np.maximum(np.abs(z) - t, 0)

      def fit_lasso(X, y, lam, sweeps):
          n, d = X.shape
          means = X.mean(axis=0)
          Z, w = X - means, np.zeros(d)
          varying = np.flatnonzero(np.ptp(X, axis=0))
          residual = y - y.mean()
          for _ in range(sweeps):
              for j in varying:
                  z = Z[:, j]
                  without = residual + w[j] * z
                  w[j] = soft_threshold(z @ without, lam) / (z @ z)
                  residual = without - w[j] * z
          return w, float(y.mean() - means @ w)
  - message: You threshold after dividing by the feature's variance. Threshold first, and then divide.
    code: |
      import numpy as np

      def soft_threshold(z, t):
          return np.sign(z) * np.maximum(np.abs(z) - t, 0)

      def fit_lasso(X, y, lam, sweeps):
          n, d = X.shape
          means = X.mean(axis=0)
          Z, w = X - means, np.zeros(d)
          varying = np.flatnonzero(np.ptp(X, axis=0))
          residual = y - y.mean()
          for _ in range(sweeps):
              for j in varying:
                  z = Z[:, j]
                  without = residual + w[j] * z
                  w[j] = soft_threshold(z @ without / (z @ z), lam)
                  residual = without - w[j] * z
          return w, float(y.mean() - means @ w)
  - message: Your residual still has the feature's own contribution taken out, so each sweep undoes the last. Add
      `w[j] * z` back before you choose the new weight.
    code: |
      import numpy as np

      def soft_threshold(z, t):
          return np.sign(z) * np.maximum(np.abs(z) - t, 0)

      def fit_lasso(X, y, lam, sweeps):
          n, d = X.shape
          means = X.mean(axis=0)
          Z, w = X - means, np.zeros(d)
          varying = np.flatnonzero(np.ptp(X, axis=0))
          residual = y - y.mean()
          for _ in range(sweeps):
              for j in varying:
                  z = Z[:, j]
                  without = residual + w[j] * z
                  w[j] = soft_threshold(z @ residual / n, lam) / (z @ z / n)
                  residual = without - w[j] * z
          return w, float(y.mean() - means @ w)
  - message: Your update assumes that every feature has a variance of 1. Divide by `z @ z / n`.
    code: |
      import numpy as np

      def soft_threshold(z, t):
          return np.sign(z) * np.maximum(np.abs(z) - t, 0)

      def fit_lasso(X, y, lam, sweeps):
          n, d = X.shape
          means = X.mean(axis=0)
          Z, w = X - means, np.zeros(d)
          varying = np.flatnonzero(np.ptp(X, axis=0))
          residual = y - y.mean()
          for _ in range(sweeps):
              for j in varying:
                  z = Z[:, j]
                  without = residual + w[j] * z
                  w[j] = soft_threshold(z @ without / n, lam)
                  residual = without - w[j] * z
          return w, float(y.mean() - means @ w)
alternatives:
  - |
    import numpy as np

    def soft_threshold(z, t):
        return z - np.clip(z, -t, t)

    def fit_lasso(X, y, lam, sweeps):
        C = np.cov(np.c_[X, y].T, bias=True)
        w = np.zeros(X.shape[1])
        for _ in range(sweeps):
            for j in range(len(w)):
                if C[j, j] > 0:
                    w[j] = 0
                    w[j] = soft_threshold(C[j, -1] - C[j, :-1] @ w, lam) / C[j, j]
        return w, np.mean(y - X @ w)
  - |
    import numpy as np


    def soft_threshold(z, t):
        return np.sign(z) * np.maximum(np.abs(z) - t, 0)


    def fit_lasso(X, y, lam, sweeps):
        n, d = X.shape
        means = X.mean(axis=0)
        Z = X - means
        varying = np.flatnonzero(np.ptp(X, axis=0) > 0)
        w = np.zeros(d)
        for _ in range(sweeps):
            for j in varying:
                w[j] = 0
                z, r = Z[:, j], y - y.mean() - Z @ w
                w[j] = soft_threshold(z @ r / n, lam) / (z @ z / n)
        return w, y.mean() - means @ w
equivalent:
  - mutant: 'residual = y + y.mean()'
    why: Centred columns add up to zero, so a constant added to the residual changes none of their dot products with it.
  - mutant: 'residual = y - y.sum()'
    why: This too shifts the residual by a constant, which the centred columns cannot see.
plots:
  - title: Features drop out one by one
    caption: The true weights are 3, −2, 1 and 0. As the penalty grows, the useless feature goes first. The others reach
      exactly zero in turn, and stay there.
    x_label: penalty
    y_label: weight
    setup: |
      X = rng.normal(size=(200, 4))
      y = X @ [3, -2, 1, 0] + rng.normal(size=200)
      lams = np.linspace(0, 4, 41)
      W = np.array([fit_lasso(X, y, lam, 8)[0] for lam in lams])
    curves:
      - {name: feature 1, x: lams, y: 'W[:, 0]'}
      - {name: feature 2, x: lams, y: 'W[:, 1]'}
      - {name: feature 3, x: lams, y: 'W[:, 2]'}
      - {name: feature 4, x: lams, y: 'W[:, 3]'}
follow_up:
  question: What is the smallest penalty at which every weight is zero, and why has ridge no such penalty?
  answer: |
    It is $\max_j |z_j \cdot y| / n$: from there upwards, no feature gets past the threshold in the first sweep. The
    absolute value pulls with a force of $\lambda$ however small a weight is, so it can hold one at zero. The pull of a
    square fades as the weight shrinks, so the slightest push from the data moves a ridge weight off zero.
related: [ridge-regression-path, hinge-subgradient]
