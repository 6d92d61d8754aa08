format: 1
title: The normal equations
difficulty: easy
order: 40
prompt: |
  Set the gradient of the squared error to zero, and what remains is a system of linear equations. One solve then gives
  the best weights for any number of features, with no learning rate to choose:

  $$
  A^\top A\, \theta = A^\top y
  $$

  Here $y$ holds the $n$ targets, and $A$ is the feature matrix $X$ with a column of ones added. The unknown $\theta$
  holds the $d$ weights $w$ and the intercept $b$, which is the weight of the ones. The model predicts $Xw + b$.

  Write `fit_least_squares(X, y)`, which returns `(w, b)`, of shape `(d,)` and a float.

  - `X` has shape `(n, d)` and `y` has shape `(n,)`, with $n > d \ge 1$. Both are NumPy arrays, of ints or floats.
  - `X` does not come with the column of ones.
  - The columns of $A$ are linearly independent, so there is exactly one answer. You may use `np.linalg.solve`.
entrypoint: fit_least_squares
starter: |
  import numpy as np


  def fit_least_squares(X, y):
      """Return (w, b) with the least squared error, of shape (d,) and a float.

      X: (n, d) features, without a column of ones
      y: (n,) targets
      """
      ...
solution: |
  import numpy as np


  def fit_least_squares(X, y):
      A = np.column_stack([X, np.ones(len(X))])
      theta = np.linalg.solve(A.T @ A, A.T @ y)
      return theta[:-1], float(theta[-1])
rules:
  vectorised: true
  banned: [np.linalg.lstsq, np.linalg.pinv]
hints:
  - An intercept is the weight of a feature that is 1 for every sample.
  - Build $A$ with `np.column_stack`. Then `np.linalg.solve(M, v)` finds the vector that $M$ maps to $v$, without an
    inverse.
  - With the ones as the last column, `theta = np.linalg.solve(A.T @ A, A.T @ y)` holds the weights in `theta[:-1]` and
    the intercept in `theta[-1]`.
examples:
  - call: fit_least_squares(np.array([[0, 0], [1, 0], [0, 1]]), np.array([5, 7, 2]))
    expect: ([2.0, -3.0], 5.0)
    explain: Three points fix a plane. It has height 5 at the origin, rises by 2 along the first feature and falls by 3
      along the second.
  - call: fit_least_squares(np.array([[0, 0], [1, 0], [0, 1], [1, 1]]), np.array([0, 1, 2, 7]))
    expect: ([3.0, 4.0], -1.0)
    explain: No plane passes through all four points. The best predicts −1, 2, 3 and 6, and misses each by 1.
tests:
  - name: random data
    setup: |
      d = min(n - 1, 3)
      X = (rng.uniform(-1, 1, size=(n, d)) + 5 * np.eye(n, d)).round(2)
      y = (X @ rng.normal(size=d) + rng.normal(2, 1, size=n)).round(2)
    call: fit_least_squares(X, y)
    sizes: [2, 4, 10, 400]
  - name: one feature
    call: fit_least_squares(np.array([[2], [5], [6], [9]]), np.array([1.5, 0.2, 0.9, -2.4]))
  - name: features that rise together
    call: fit_least_squares(np.array([[1, 1.2], [2, 1.9], [3, 3.3], [4, 3.8], [5, 5.1]]), np.array([1, 4, 2, 7, 6]))
  - name: features on different scales
    call: fit_least_squares(np.array([[120, 0.02], [340, 0.05], [210, 0.01], [90, 0.04]]), np.array([3, 8, 4, 5]))
mistakes:
  - message: Your model has no intercept, so it must pass through the origin. Add a column of ones before you solve.
    code: |
      import numpy as np

      def fit_least_squares(X, y):
          return np.linalg.solve(X.T @ X, X.T @ y), 0.0
  - message: The numbers are right but in the wrong places. If the column of ones comes first, so does the intercept.
    code: |
      import numpy as np

      def fit_least_squares(X, y):
          A = np.column_stack([np.ones(len(X)), X])
          theta = np.linalg.solve(A.T @ A, A.T @ y)
          return theta[:-1], float(theta[-1])
  - message: You return the mean target as the intercept. That is right only for centred features, so subtract
      `X.mean(axis=0) @ w` from it.
    code: |
      import numpy as np

      def fit_least_squares(X, y):
          A = np.column_stack([X, np.ones(len(X))])
          theta = np.linalg.solve(A.T @ A, A.T @ y)
          return theta[:-1], y.mean()
  - message: You fit each feature on its own. Features that rise together then claim the same effect twice, so solve for
      all the weights at once.
    code: |
      import numpy as np

      def fit_least_squares(X, y):
          Z = X - X.mean(axis=0)
          w = Z.T @ y / (Z**2).sum(axis=0)
          return w, y.mean() - X.mean(axis=0) @ w
alternatives:
  - |
    import numpy as np

    def fit_least_squares(X, y):
        Q, R = np.linalg.qr(X - X.mean(axis=0))
        w = np.linalg.inv(R) @ Q.T @ y
        return w, np.mean(y - X @ w)
  - |
    import numpy as np


    def fit_least_squares(X, y):
        A = np.column_stack([np.ones(len(X)), X])
        theta = np.linalg.solve(A.T @ A, A.T @ y)
        return theta[1:], theta[0]
follow_up:
  question: What happens if one feature is a length in metres and another is the same length in feet?
  answer: |
    The columns are dependent, so $A^\top A$ is singular. Weight can move from one to the other without changing any
    prediction, and infinitely many answers tie. Nearly dependent columns are troublesome too: the condition number of
    $A^\top A$ is the square of that of $A$, which is why libraries use a QR factorisation or an SVD of $A$ instead.
related: [ridge-regression-path, leverage-and-influence]
