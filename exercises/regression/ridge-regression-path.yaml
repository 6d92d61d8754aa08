format: 1
title: The ridge path
difficulty: medium
order: 70
prompt: |
  An overfitted model often has huge weights that nearly cancel. **Ridge regression** charges for their size. It minimises

  $$
  \sum_{i=1}^{n} (y_i - x_i \cdot w - b)^2 + \lambda \sum_{j=1}^{d} w_j^2
  $$

  where $x_i$ is row $i$ of $X$, $y_i$ is its target, $w$ holds the weights and $\lambda$ is the penalty. The intercept
  $b$ is **not** penalised. Let $Z$ be $X$ with each column's mean subtracted, $\bar x$ those means, $\bar y$ the mean
  target and $I$ the identity matrix. Then

  $$
  (Z^\top Z + \lambda I)\, w = Z^\top y, \qquad b = \bar y - \bar x \cdot w
  $$

  How flexible is the result? Its **effective degrees of freedom** count the weights in fractions, leaving out the
  intercept. With $s_j$ for the singular values of $Z$,

  $$
  \text{df} = \sum_j \frac{s_j^2}{s_j^2 + \lambda}
  $$

  Write `ridge_path(X, y, lams)`, which returns `(W, b, df)` with shapes `(k, d)`, `(k,)` and `(k,)`: a row or entry for
  each of the $k$ penalties, in the order given.

  - `X` has shape `(n, d)`, `y` has shape `(n,)` and `lams` has shape `(k,)`, with $n, d, k \ge 1$. All are NumPy arrays,
    of ints or floats, and every penalty is positive.
  - Features may be constant, be copies of each other or outnumber the samples. Do not rescale them.
  - A loop over the penalties is fine.
entrypoint: ridge_path
starter: |
  import numpy as np


  def ridge_path(X, y, lams):
      """Return (weights (k, d), intercepts (k,), effective degrees of freedom (k,)).

      X: (n, d) features
      y: (n,) targets
      lams: (k,) positive penalties
      """
      ...
solution: |
  import numpy as np


  def ridge_path(X, y, lams):
      means = X.mean(axis=0)
      Z = X - means
      W = np.array([np.linalg.solve(Z.T @ Z + lam * np.eye(len(means)), Z.T @ y) for lam in lams])
      squares = np.linalg.svd(Z, compute_uv=False) ** 2
      return W, y.mean() - W @ means, (squares / (squares + lams[:, None])).sum(axis=1)
rules:
  vectorised: true
  keep_arguments: true
hints:
  - Centring the features takes the intercept out of the problem, so the penalty cannot touch it. Recover it at the end.
  - The penalty goes on the diagonal only. The singular values are the same for every penalty, so find them once with
    `np.linalg.svd(Z, compute_uv=False)`.
  - For each `lam`, take `w = np.linalg.solve(Z.T @ Z + lam * np.eye(d), Z.T @ y)`, then `y.mean() - X.mean(axis=0) @ w`
    and `np.sum(s**2 / (s**2 + lam))`.
examples:
  - call: ridge_path(np.array([[0], [2]]), np.array([1, 5]), np.array([2, 6]))
    expect: ([[1.0], [0.5]], [2.0, 2.5], [0.5, 0.25])
    explain: Here $Z^\top Z = 2$ and $Z^\top y = 4$, so the weight is $4/(2 + \lambda)$. As it shrinks, the intercept moves
      towards the mean target, 3.
  - call: ridge_path(np.array([[-1, -1], [1, 1]]), np.array([0, 5]), np.array([1]))
    expect: ([[1.0, 1.0]], [2.5], [0.8])
    explain: The features are copies, and ridge shares the weight equally. The singular values are 2 and 0, so together
      they count as $4/5$ of one feature.
tests:
  - name: random data
    setup: |
      X = rng.normal(1, [1, 3], size=(n, 2)).round(2)
      y = (X @ [1.5, -0.5] + rng.normal(4, 1, size=n)).round(2)
    call: ridge_path(X, y, np.array([3.0, 0.1, 50.0]))
    sizes: [1, 6, 300]
  - name: more features than samples
    call: ridge_path(rng.normal(size=(3, 6)).round(2), np.array([2.0, -1.0, 4.5]), np.array([0.05, 2.0]))
  - name: a constant feature
    call: ridge_path(np.array([[7, 1], [7, 4], [7, 6]]), np.array([3, 2, 9]), np.array([0.5, 4.0]))
  - name: a huge penalty
    call: ridge_path(np.array([[1.0], [2.0], [4.0]]), np.array([101.0, 103.0, 108.0]), np.array([1e6]))
mistakes:
  - message: You penalise the intercept too, which pulls every prediction towards 0. Centre the features, and recover the
      intercept afterwards.
    code: |
      import numpy as np

      def ridge_path(X, y, lams):
          A = np.c_[X, np.ones(len(X))]
          T = np.array([np.linalg.solve(A.T @ A + lam * np.eye(A.shape[1]), A.T @ y) for lam in lams])
          s = np.linalg.svd(X - X.mean(axis=0), compute_uv=False)
          return T[:, :-1], T[:, -1], [np.sum(s**2 / (s**2 + lam)) for lam in lams]
  - message: Your weights are shrunk as if the penalty were `n * lam`. This objective adds up the squared errors and does
      not average them.
    code: |
      import numpy as np

      def ridge_path(X, y, lams):
          means = X.mean(axis=0)
          Z = X - means
          W = np.array([np.linalg.solve(Z.T @ Z + len(y) * lam * np.eye(len(means)), Z.T @ y) for lam in lams])
          squares = np.linalg.svd(Z, compute_uv=False) ** 2
          return W, y.mean() - W @ means, (squares / (squares + lams[:, None])).sum(axis=1)
  - message: Your degrees of freedom come from the uncentred features. Take the singular values after subtracting the means.
    code: |
      import numpy as np

      def ridge_path(X, y, lams):
          means = X.mean(axis=0)
          Z = X - means
          W = np.array([np.linalg.solve(Z.T @ Z + lam * np.eye(len(means)), Z.T @ y) for lam in lams])
          squares = np.linalg.svd(X, compute_uv=False) ** 2
          return W, y.mean() - W @ means, (squares / (squares + lams[:, None])).sum(axis=1)
  - message: You use the singular values themselves in the degrees of freedom. Square them first.
    code: |
      import numpy as np

      def ridge_path(X, y, lams):
          means = X.mean(axis=0)
          Z = X - means
          W = np.array([np.linalg.solve(Z.T @ Z + lam * np.eye(len(means)), Z.T @ y) for lam in lams])
          squares = np.linalg.svd(Z, compute_uv=False)
          return W, y.mean() - W @ means, (squares / (squares + lams[:, None])).sum(axis=1)
alternatives:
  - |
    import numpy as np

    def ridge_path(X, y, lams):
        U, s, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
        shrink = s / np.add.outer(lams, s**2)
        W = (shrink * (U.T @ (y - y.mean()))) @ Vt
        return W, (y - W @ X.T).mean(axis=1), shrink @ s
  - |
    import numpy as np


    def ridge_path(X, y, lams):
        means = X.mean(axis=0)
        Z = X - means
        identity = np.eye(X.shape[1])
        W = np.array([np.linalg.solve(Z.T @ Z + lam * identity, Z.T @ y) for lam in lams])
        squares = np.linalg.svd(Z, compute_uv=False) ** 2
        df = (squares / (squares + lams[:, None])).sum(axis=1)
        return W, y.mean() - W @ means, df
plots:
  - title: Weights against penalty
    caption: The first two features are near copies. With little penalty their weights are large and opposite. Ridge
      brings them together first, while the third weight hardly moves, and only later shrinks all three to 0.
    x_label: log₁₀ of the penalty
    y_label: weight
    setup: |
      t = np.linspace(0, 2 * np.pi, 30, endpoint=False)
      X = np.column_stack([np.sin(t), np.sin(t) + 0.05 * np.cos(7 * t), np.cos(2 * t)])
      y = 2 * np.sin(t) - np.cos(2 * t) + 0.2 * np.cos(7 * t)
      powers = np.linspace(-4, 3, 57)
      W = np.asarray(ridge_path(X, y, 10**powers)[0])
    curves:
      - {name: feature 1, x: powers, y: 'W[:, 0]'}
      - {name: feature 2, x: powers, y: 'W[:, 1]'}
      - {name: feature 3, x: powers, y: 'W[:, 2]'}
follow_up:
  question: You change one feature from metres to millimetres. Do the predictions change?
  answer: |
    For plain least squares, no: the weight becomes a thousand times smaller. For ridge, yes. That smaller weight costs
    a million times less, so the feature all but escapes the penalty. This is why features are usually standardised
    before a penalised fit.
related: [lasso-coordinate-descent, bayesian-linear-regression]
