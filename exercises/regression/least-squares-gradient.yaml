format: 1
title: The least-squares gradient
difficulty: easy
order: 30
prompt: |
  With several features, a linear model predicts $\hat y_i = x_i \cdot w + b$. Here $x_i$ is row $i$ of the matrix $X$,
  $w$ holds one weight for each feature, and $b$ is the intercept. Over $n$ samples with targets $y_i$, its loss is

  $$
  L(w, b) = \frac{1}{n} \sum_{i=1}^{n} (x_i \cdot w + b - y_i)^2
  $$

  The gradient says how fast $L$ rises with each parameter. Iterative training steps against it, and the exact solutions
  later in this track come from setting it to zero.

  Write `least_squares_gradient(X, y, w, b)`, which returns `(grad_w, grad_b)`: the derivatives of $L$ with respect to
  the weights, of shape `(d,)`, and with respect to the intercept, a float. Derive them with the chain rule, noting that
  this loss has no factor of $\tfrac12$.

  - `X` has shape `(n, d)`, `y` has shape `(n,)` and `w` has shape `(d,)`, with $n, d \ge 1$. All are NumPy arrays, of
    ints or floats.
  - `b` is a number.
entrypoint: least_squares_gradient
starter: |
  import numpy as np


  def least_squares_gradient(X, y, w, b):
      """Return (grad_w, grad_b) of the mean squared error, of shape (d,) and a float.

      X: (n, d) features
      y: (n,) targets
      w: (d,) weights
      b: the intercept
      """
      ...
solution: |
  import numpy as np


  def least_squares_gradient(X, y, w, b):
      errors = X @ w + b - y
      return 2 * X.T @ errors / len(y), float(2 * errors.mean())
rules:
  vectorised: true
hints:
  - Call one sample's error $e_i = x_i \cdot w + b - y_i$. How does $e_i^2$ change with $e_i$, and how does $e_i$ change
    with each parameter?
  - Sample $i$ contributes $2 e_i x_{ij}$ to the derivative for weight $j$, and $2 e_i$ to that for the intercept.
    Average over the samples.
  - With `errors = X @ w + b - y`, the two parts are `2 * X.T @ errors / len(y)` and `2 * errors.mean()`.
examples:
  - call: least_squares_gradient(np.array([[1, 0], [2, 1]]), np.array([2, 5]), np.array([1, 1]), 0)
    expect: ([-5.0, -2.0], -3.0)
    explain: The predictions 1 and 3 have errors −1 and −2. The first weight gets $\frac22(-1 \cdot 1 - 2 \cdot 2) = -5$.
      Every part is negative, so raising any parameter a little would help.
  - call: least_squares_gradient(np.array([[0], [1], [2]]), np.array([1, 2, 6]), np.array([2.5]), 0.5)
    expect: ([0.0], 0.0)
    explain: The errors are −0.5, 1 and −0.5. The fit is not perfect, but it is the best one, so the gradient vanishes.
tests:
  - name: random data
    setup: |
      X, y = rng.normal(size=(n, 3)).round(2), rng.normal(size=n).round(2)
      w = rng.normal(size=3).round(2)
    call: least_squares_gradient(X, y, w, 0.4)
    sizes: [1, 3, 8, 500]
  - name: one feature
    call: least_squares_gradient(np.array([[1.5], [-2.0], [0.3]]), np.array([1.0, 0.2, -3.0]), np.array([0.7]), -1.2)
  - name: integer arrays with a fractional intercept
    call: least_squares_gradient(np.array([[1, 4], [0, -2], [3, 3]]), np.array([2, 0, 1]), np.array([1, -1]), 0.25)
  - name: a feature that is always zero
    call: least_squares_gradient(np.array([[0.0, 2.0], [0.0, -1.0]]), np.array([3.0, 1.0]), np.array([9.0, 0.5]), 2)
mistakes:
  - message: Your gradient is half what it should be. The square brings down a factor of 2, and this loss has no half to
      cancel it.
    code: |
      import numpy as np

      def least_squares_gradient(X, y, w, b):
          errors = X @ w + b - y
          return X.T @ errors / len(y), float(errors.mean())
  - message: Your result points downhill. The gradient points uphill, so the error is the prediction minus the target.
    code: |
      import numpy as np

      def least_squares_gradient(X, y, w, b):
          errors = y - X @ w - b
          return 2 * X.T @ errors / len(y), float(2 * errors.mean())
  - message: You add up the samples' gradients. The loss is a mean, so divide both parts by `n`.
    code: |
      import numpy as np

      def least_squares_gradient(X, y, w, b):
          errors = X @ w + b - y
          return 2 * X.T @ errors, float(2 * errors.sum())
  - message: Your predictions leave out the intercept. It changes every error, and so both parts of the gradient.
    code: |
      import numpy as np

      def least_squares_gradient(X, y, w, b):
          errors = X @ w - y
          return 2 * X.T @ errors / len(y), float(2 * errors.mean())
alternatives:
  - |
    import numpy as np

    def least_squares_gradient(X, y, w, b):
        A = np.c_[X, np.ones(len(X))]
        gradient = 2 / len(X) * (A.T @ A @ np.append(w, b) - A.T @ y)
        return gradient[:-1], gradient[-1]
  - |
    import numpy as np


    def least_squares_gradient(X, y, w, b):
        errors = X @ w + b - y
        return 2 * errors @ X / len(y), 2 * errors.mean()
plots:
  - title: The gradient is a straight line
    caption: For the points of the second example, with the intercept held at 0.5, both derivatives are linear in the
      weight and cross zero at 2.5. That is why the minimum can be found by solving linear equations.
    x_label: weight
    y_label: derivative
    setup: |
      X, y = np.array([[0.0], [1.0], [2.0]]), np.array([1.0, 2.0, 6.0])
      weights = np.linspace(0, 5, 21)
      gradients = [least_squares_gradient(X, y, np.array([w]), 0.5) for w in weights]
    curves:
      - {name: for the weight, x: weights, y: '[g[0][0] for g in gradients]'}
      - {name: for the intercept, x: weights, y: '[g[1] for g in gradients]'}
      - {name: zero, x: '[0, 5]', y: '[0, 0]', dashed: true}
follow_up:
  question: What does a gradient of zero tell you about the errors?
  answer: |
    From the intercept, that they add up to zero. From each weight, that their dot product with that feature is zero.
    So the errors of the best fit are perpendicular, or *normal*, to every column of $X$: whatever is left over has no
    linear trend in any feature.
related: [normal-equations-fit]
