format: 1
title: Watch a polynomial overfit
difficulty: medium
order: 60
prompt: |
  A linear model can draw curves, if you give it the powers of $x$ as features. A polynomial of degree $k$ is

  $$
  p_k(x) = c_0 + c_1 x + \dots + c_k x^k
  $$

  and least squares finds the coefficients $c_j$. Each extra power brings the curve closer to the training points, but
  sooner or later it starts to follow their noise. To see that happen, measure the root mean squared error on points
  that the fit has not seen:

  $$
  \text{RMSE} = \sqrt{\frac{1}{m} \sum_{i=1}^{m} \big(y_i - p_k(x_i)\big)^2}
  $$

  where $(x_i, y_i)$ are the $m$ points being measured.

  Write `polynomial_errors(x_train, y_train, x_test, y_test, max_degree)`. For each degree from 0 to `max_degree`
  inclusive, fit a polynomial by least squares to the training points alone. Return `(train_rmse, test_rmse)`, two arrays
  of shape `(max_degree + 1,)` in order of degree.

  - The training arrays have shape `(n,)`. The test arrays share a length of their own. All are non-empty NumPy arrays,
    of ints or floats, and every $x$ lies between −2 and 2.
  - `max_degree` is from 0 to 9, and is less than the number of distinct values in `x_train`.
  - A loop over the degrees is fine, and so is `np.linalg.lstsq`. Errors are accepted to within $10^{-6}$.
entrypoint: polynomial_errors
starter: |
  import numpy as np


  def polynomial_errors(x_train, y_train, x_test, y_test, max_degree):
      """Return (train_rmse, test_rmse), each with one entry for every degree from 0 to max_degree."""
      ...
solution: |
  import numpy as np


  def polynomial_errors(x_train, y_train, x_test, y_test, max_degree):
      train_rmse, test_rmse = [], []
      for degree in range(max_degree + 1):
          A, B = np.vander(x_train, degree + 1), np.vander(x_test, degree + 1)
          c = np.linalg.lstsq(A, y_train)[0]
          train_rmse.append(np.sqrt(np.mean((A @ c - y_train) ** 2)))
          test_rmse.append(np.sqrt(np.mean((B @ c - y_test) ** 2)))
      return np.array(train_rmse), np.array(test_rmse)
compare:
  atol: 1e-6
rules:
  vectorised: true
  banned: [np.polyfit]
hints:
  - For one degree this is ordinary least squares, on a matrix with a column for each power. The power 0 is the intercept.
  - The call `np.vander(x, degree + 1)` builds that matrix. Make one for each set of points, and fit afresh for every
    degree, because all the coefficients change when a power is added.
  - Inside the loop, take `c = np.linalg.lstsq(A, y_train)[0]`. The training error is
    `np.sqrt(np.mean((A @ c - y_train) ** 2))`, and the test error uses the same `c` with the test matrix.
examples:
  - call: polynomial_errors(np.array([-1, 1]), np.array([0, 4]), np.array([2]), np.array([5]), 1)
    expect: ([2.0, 0.0], [3.0, 1.0])
    explain: Degree 0 predicts the mean, 2, everywhere. Degree 1 is $2 + 2x$, which hits both training points and
      predicts 6 for the test point.
  - call: polynomial_errors(np.array([-1, 0, 1]), np.array([0, 3, 0]), np.array([2]), np.array([2]), 2)
    expect: ([1.41421356, 1.41421356, 0.0], [1.0, 1.0, 11.0])
    explain: The best line is flat, at 1. The parabola $3 - 3x^2$ has no training error at all, and predicts −9 where the
      truth is 2.
tests:
  - name: a noisy wave
    setup: |
      x = (rng.permutation(np.linspace(-1.5, 1.5, n)) + rng.uniform(-0.1, 0.1, size=n)).round(2)
      y = (np.sin(2 * x) + rng.normal(0, 0.3, size=n)).round(2)
      x_test = rng.uniform(-1.5, 1.5, size=n + 1).round(2)
      y_test = (np.sin(2 * x_test) + rng.normal(0, 0.3, size=n + 1)).round(2)
    call: polynomial_errors(x, y, x_test, y_test, min(n - 1, 4))
    sizes: [1, 5, 200]
  - name: degree zero alone
    call: polynomial_errors(np.array([0, 1, 2]), np.array([1, 2, 9]), np.array([-1, 1]), np.array([0, 5]), 0)
  - name: repeated inputs
    call: polynomial_errors(np.array([0, 0, 1, 1, 2]), np.array([1, 2, 4, 7, 3]), np.array([0.5]), np.array([3.0]), 2)
  - name: degree nine
    setup: |
      x, x_test = np.linspace(-1.4, 1.4, 16), np.linspace(-1.3, 1.3, 7)
    call: polynomial_errors(x, np.abs(x - 0.3), x_test, np.abs(x_test - 0.3), 9)
mistakes:
  - message: You return mean squared errors. Take the square root of each.
    code: |
      import numpy as np

      def polynomial_errors(x_train, y_train, x_test, y_test, max_degree):
          train_rmse, test_rmse = [], []
          for degree in range(max_degree + 1):
              A, B = np.vander(x_train, degree + 1), np.vander(x_test, degree + 1)
              c = np.linalg.lstsq(A, y_train)[0]
              train_rmse.append(np.mean((A @ c - y_train) ** 2))
              test_rmse.append(np.mean((B @ c - y_test) ** 2))
          return np.array(train_rmse), np.array(test_rmse)
  - message: You fit a second polynomial to the test points. Measure them against the one that was fitted to the training
      points.
    code: |
      import numpy as np

      def polynomial_errors(x_train, y_train, x_test, y_test, max_degree):
          train_rmse, test_rmse = [], []
          for degree in range(max_degree + 1):
              A, B = np.vander(x_train, degree + 1), np.vander(x_test, degree + 1)
              c = np.linalg.lstsq(A, y_train)[0]
              train_rmse.append(np.sqrt(np.mean((A @ c - y_train) ** 2)))
              test_rmse.append(np.sqrt(np.mean((B @ np.linalg.lstsq(B, y_test)[0] - y_test) ** 2)))
          return np.array(train_rmse), np.array(test_rmse)
  - message: The last degree is missing. The degrees run from 0 to `max_degree` inclusive.
    code: |
      import numpy as np

      def polynomial_errors(x_train, y_train, x_test, y_test, max_degree):
          train_rmse, test_rmse = [], []
          for degree in range(max_degree):
              A, B = np.vander(x_train, degree + 1), np.vander(x_test, degree + 1)
              c = np.linalg.lstsq(A, y_train)[0]
              train_rmse.append(np.sqrt(np.mean((A @ c - y_train) ** 2)))
              test_rmse.append(np.sqrt(np.mean((B @ c - y_test) ** 2)))
          return np.array(train_rmse), np.array(test_rmse)
  - message: You fit the highest degree once and then drop terms. Each degree needs a fit of its own.
    code: |
      import numpy as np

      def polynomial_errors(x_train, y_train, x_test, y_test, max_degree):
          train_rmse, test_rmse = [], []
          for degree in range(max_degree + 1):
              A, B = np.vander(x_train, degree + 1), np.vander(x_test, degree + 1)
              c = np.linalg.lstsq(np.vander(x_train, max_degree + 1), y_train)[0][-degree - 1:]
              train_rmse.append(np.sqrt(np.mean((A @ c - y_train) ** 2)))
              test_rmse.append(np.sqrt(np.mean((B @ c - y_test) ** 2)))
          return np.array(train_rmse), np.array(test_rmse)
alternatives:
  - |
    import numpy as np

    def polynomial_errors(x_train, y_train, x_test, y_test, max_degree):
        A, B = (x[:, None] ** np.arange(max_degree + 1.0) for x in (x_train, x_test))
        C = np.zeros((max_degree + 1, max_degree + 1))
        for k in range(1, max_degree + 2):
            C[:k, k - 1] = np.linalg.solve(A[:, :k].T @ A[:, :k], A[:, :k].T @ y_train)
        return [np.linalg.norm(M @ C - y[:, None], axis=0) / len(y) ** 0.5 for M, y in ((A, y_train), (B, y_test))]
  - |
    import numpy as np


    def rmse(x, y, coefficients):
        return np.sqrt(np.mean((y - np.polyval(coefficients, x)) ** 2))


    def polynomial_errors(x_train, y_train, x_test, y_test, max_degree):
        train, test = [], []
        for degree in range(max_degree + 1):
            coefficients = np.linalg.lstsq(np.vander(x_train, degree + 1), y_train, rcond=None)[0]
            train.append(rmse(x_train, y_train, coefficients))
            test.append(rmse(x_test, y_test, coefficients))
        return np.array(train), np.array(test)
plots:
  - title: Error against degree
    caption: With twelve noisy training points, the training error never rises. The test error falls sharply at degree 3,
      which is enough to draw the wave, and has more than doubled again by degree 9.
    x_label: degree
    y_label: RMSE
    log_y: true
    setup: |
      x, x_test = np.linspace(-1, 1, 12), np.linspace(-1.05, 1.05, 200)
      noise = np.array([0.1, -0.3, 0.3, 0.1, -0.3, -0.1, 0.3, 0.0, -0.2, 0.3, -0.2, 0.1])
      y_test = np.sin(3 * x_test) + rng.normal(0, 0.22, size=200)
      errors = polynomial_errors(x, np.sin(3 * x) + noise, x_test, y_test, 9)
    curves:
      - {name: training, x: np.arange(10), y: 'errors[0]'}
      - {name: test, x: np.arange(10), y: 'errors[1]'}
follow_up:
  question: You choose the degree with the lowest test error. Is that error a fair estimate of how the model will do in use?
  answer: |
    It tends to be too low. The winner was picked partly for its luck on those very points, so they have become part of
    the training. A fair estimate needs a third set, which has played no part in any choice.
related: [ridge-regression-path]
