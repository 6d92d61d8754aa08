format: 1
title: Bayesian linear regression
difficulty: medium
order: 110
prompt: |
  One best line says nothing about how many other lines would have done nearly as well. The Bayesian approach keeps a
  **belief** about the weights $w$: a Gaussian with mean $m$ and covariance matrix $S$.

  Suppose that the targets are $y = Xw$ plus independent Gaussian noise of variance $\sigma^2$. After seeing the features
  $X$ and targets $y$, the belief is Gaussian again, with

  $$
  S' = \left(S^{-1} + \frac{X^\top X}{\sigma^2}\right)^{-1}, \qquad m' = S' \left(S^{-1} m + \frac{X^\top y}{\sigma^2}\right)
  $$

  Under a belief $(m, S)$, a new target at the feature vector $x$ has mean $x \cdot m$ and variance
  $x^\top S x + \sigma^2$. The first term is doubt about the weights, and the second is noise.

  Write two functions.

  - `update_belief(mean, cov, X, y, noise_var)` returns `(new_mean, new_cov)`, of shapes `(d,)` and `(d, d)`. `X` has shape
    `(n, d)` and `y` has shape `(n,)`. $n$ may be 0, which leaves the belief as it was.
  - `predict_targets(mean, cov, X_new, noise_var)` returns `(means, variances)`, each of shape `(k,)`, for `X_new` of shape
    `(k, d)` with $k \ge 1$.

  `mean` has shape `(d,)`, with $d \ge 1$, and `cov` is symmetric and positive definite. All the arrays are NumPy arrays, of
  ints or floats. `noise_var` is $\sigma^2$, a positive number. Add no intercept: a caller who wants one supplies a column
  of ones.
entrypoint: [update_belief, predict_targets]
starter: |
  import numpy as np


  def update_belief(mean, cov, X, y, noise_var):
      """Return the (mean, covariance) of the weights after seeing X and y."""
      ...


  def predict_targets(mean, cov, X_new, noise_var):
      """Return the (means, variances) of new targets, noise included, one for each row of X_new."""
      ...
solution: |
  import numpy as np


  def update_belief(mean, cov, X, y, noise_var):
      precision = np.linalg.inv(cov)
      new_cov = np.linalg.inv(precision + X.T @ X / noise_var)
      return new_cov @ (precision @ mean + X.T @ y / noise_var), new_cov


  def predict_targets(mean, cov, X_new, noise_var):
      return X_new @ mean, (X_new @ cov * X_new).sum(axis=1) + noise_var
rules:
  vectorised: true
  keep_arguments: true
hints:
  - The inverse of a covariance is called a precision. Precisions add, and the new mean is a precision-weighted blend of
    the old mean and the data.
  - Find the new covariance first, with matrix inverses and not `1 / cov`. For predictions you need $x^\top S x$ for each
    row, which is the diagonal of `X_new @ cov @ X_new.T`.
  - With `P = np.linalg.inv(cov)`, take `new_cov = np.linalg.inv(P + X.T @ X / noise_var)` and multiply it into
    `P @ mean + X.T @ y / noise_var`. The variances are `(X_new @ cov * X_new).sum(axis=1) + noise_var`.
examples:
  - call: update_belief(np.array([1.0]), np.array([[1.0]]), np.array([[2.0]]), np.array([6.0]), 4.0)
    expect: ([2.0], [[0.5]])
    explain: The old belief says 1, with a precision (one over the variance) of 1. The sample says $6/2 = 3$, with
      precision $2^2/4 = 1$. They meet halfway, and the variance halves.
  - call: predict_targets(np.array([2.0]), np.array([[0.5]]), np.array([[0.0], [4.0]]), 4.0)
    expect: ([0.0, 8.0], [4.0, 12.0])
    explain: At $x = 0$ the weight does not matter, and only the noise is left. At $x = 4$ the doubt about the weight adds
      $16 \times 0.5$.
snippets:
  belief: &belief |
    mean, cov = np.array([0.5, -1.0]), np.array([[2.0, 0.6], [0.6, 1.0]])
    X, y = rng.normal(size=(n, 2)).round(2), rng.normal(size=n).round(2)
tests:
  - name: random updates
    setup: *belief
    call: update_belief(mean, cov, X, y, 0.3)
    sizes: [0, 1, 2, 9, 300]
  - name: random predictions
    setup: *belief
    call: predict_targets(mean, cov, X, 0.3)
    sizes: [1, 2, 50]
  - name: two batches in turn
    setup: |
      X, y = np.array([[1, 0, 2], [1, 3, -1], [1, 1, 1], [1, -2, 0]]), np.array([4, 1, 3, -2])
      first = update_belief(np.array([0, 0, 0]), np.diag([4, 2, 1]), X[:2], y[:2], 2)
      second = update_belief(np.asarray(first[0]), np.asarray(first[1]), X[2:], y[2:], 2)
    call: predict_targets(np.asarray(second[0]), np.asarray(second[1]), X, 2)
  - name: a weight that the data says nothing about
    call: update_belief(np.array([1, 7]), np.diag([3, 5]), np.array([[1, 0], [2, 0]]), np.array([2, 5]), 0.5)
mistakes:
  - message: Your update forgets the old mean, as if it were 0. Add the old precision times the old mean to the data's term.
    code: |
      import numpy as np

      def update_belief(mean, cov, X, y, noise_var):
          precision = np.linalg.inv(cov)
          new_cov = np.linalg.inv(precision + X.T @ X / noise_var)
          return new_cov @ (X.T @ y / noise_var), new_cov

      def predict_targets(mean, cov, X_new, noise_var):
          return X_new @ mean, (X_new @ cov * X_new).sum(axis=1) + noise_var
  - message: Your predictive variance has only the doubt about the weights. A new target is noisy too, so add `noise_var`.
    code: |
      import numpy as np

      def update_belief(mean, cov, X, y, noise_var):
          precision = np.linalg.inv(cov)
          new_cov = np.linalg.inv(precision + X.T @ X / noise_var)
          return new_cov @ (precision @ mean + X.T @ y / noise_var), new_cov

      def predict_targets(mean, cov, X_new, noise_var):
          return X_new @ mean, (X_new @ cov * X_new).sum(axis=1)
  - message: You square `noise_var` in the update. It is a variance already.
    code: |
      import numpy as np

      def update_belief(mean, cov, X, y, noise_var):
          precision = np.linalg.inv(cov)
          new_cov = np.linalg.inv(precision + X.T @ X / noise_var**2)
          return new_cov @ (precision @ mean + X.T @ y / noise_var**2), new_cov

      def predict_targets(mean, cov, X_new, noise_var):
          return X_new @ mean, (X_new @ cov * X_new).sum(axis=1) + noise_var
  - message: Your predictions use only the diagonal of the covariance. The weights are correlated, so use the whole matrix.
    code: |
      import numpy as np

      def update_belief(mean, cov, X, y, noise_var):
          precision = np.linalg.inv(cov)
          new_cov = np.linalg.inv(precision + X.T @ X / noise_var)
          return new_cov @ (precision @ mean + X.T @ y / noise_var), new_cov

      def predict_targets(mean, cov, X_new, noise_var):
          return X_new @ mean, X_new**2 @ np.diag(cov) + noise_var
alternatives:
  - |
    import numpy as np

    def update_belief(mean, cov, X, y, noise_var):
        new_cov = np.linalg.solve(np.eye(len(mean)) + cov @ X.T @ X / noise_var, cov)
        return mean + new_cov @ X.T @ (y - X @ mean) / noise_var, new_cov

    def predict_targets(mean, cov, X_new, noise_var):
        return X_new.dot(mean), noise_var + np.linalg.norm(X_new @ np.linalg.cholesky(cov), axis=1) ** 2
  - |
    import numpy as np


    def update_belief(mean, cov, X, y, noise_var):
        precision = np.linalg.inv(cov)
        new_cov = np.linalg.inv(precision + X.T @ X / noise_var)
        return new_cov @ (precision @ mean + X.T @ y / noise_var), new_cov


    def predict_targets(mean, cov, X_new, noise_var):
        return X_new @ mean, np.einsum("ij,jk,ik->i", X_new, cov, X_new) + noise_var
plots:
  - title: Doubt grows with distance
    caption: The dashed curves are two standard deviations from the mean. They are closest among the six samples, and fan
      out where a small doubt about the slope becomes a large doubt about the target.
    x_label: x
    y_label: y
    setup: |
      x, y = np.array([-0.8, -0.3, 0.1, 0.4, 0.9, 1.2]), np.array([0.1, 1.1, 0.7, 1.5, 1.3, 2.1])
      grid = np.linspace(-5, 5, 81)
      mean, cov = update_belief(np.zeros(2), 4 * np.eye(2), np.vander(x, 2), y, 0.16)
      centre, variance = np.asarray(predict_targets(mean, cov, np.vander(grid, 2), 0.16))
    points:
      - {x: x, y: y}
    curves:
      - {name: mean, x: grid, y: centre}
      - {name: upper, x: grid, y: centre + 2 * np.sqrt(variance), dashed: true}
      - {name: lower, x: grid, y: centre - 2 * np.sqrt(variance), dashed: true}
follow_up:
  question: Start from $m = 0$ and $S = vI$ for some number $v$. Where have you seen the new mean before?
  answer: |
    It is $(X^\top X + \lambda I)^{-1} X^\top y$ with $\lambda = \sigma^2 / v$, which is ridge regression with every
    weight penalised. So a ridge penalty is a belief that the weights are small, and it should be stronger when the data
    is noisier.
related: [ridge-regression-path, gaussian-process-regressor]
