format: 1
title: Kernel ridge regression
difficulty: medium
order: 120
prompt: |
  Ridge regression can be rewritten so that it sees the samples only through their dot products. Swap the dot product for a
  **kernel** $k(a, b)$, a measure of similarity, and the same algebra fits curves, with no new features to build:

  $$
  (K + \lambda I)\,\alpha = y, \qquad f(q) = \sum_{i=1}^{n} \alpha_i\, k(q, x_i)
  $$

  Here $x_i$ is row $i$ of $X$, $y$ holds the $n$ targets, $K_{ij} = k(x_i, x_j)$, $I$ is the identity matrix and $\lambda$
  is the penalty. There is one coefficient $\alpha_i$ for each sample, and $f(q)$ is the prediction at a point $q$. There is
  no intercept, and nothing is centred. A popular choice is the radial basis function (RBF) kernel with length scale $\ell$:

  $$
  k(a, b) = \exp\left(-\frac{\lVert a - b \rVert^2}{2\ell^2}\right)
  $$

  Write two functions.

  - `rbf_kernel(A, B, length_scale)` takes shapes `(n, d)` and `(m, d)`. It returns the `(n, m)` matrix of kernel values
    between the rows of `A` and the rows of `B`, using Euclidean distance.
  - `kernel_ridge(X, y, X_new, lam, kernel)` takes shapes `(n, d)`, `(n,)` and `(m, d)`, and returns the predictions at the
    rows of `X_new`, of shape `(m,)`. `kernel` is a function, not always the RBF: `kernel(A, B)` gives the whole matrix of
    values between the rows of two arrays.

  All the arrays are NumPy arrays, of ints or floats, with $n, m, d \ge 1$. Rows may repeat. `lam` and `length_scale` are
  positive.
entrypoint: [rbf_kernel, kernel_ridge]
starter: |
  import numpy as np


  def rbf_kernel(A, B, length_scale):
      """Return the (n, m) matrix of RBF similarities between the rows of A and the rows of B."""
      ...


  def kernel_ridge(X, y, X_new, lam, kernel):
      """Return the predictions at the rows of X_new, where kernel(A, B) gives a matrix of similarities."""
      ...
solution: |
  import numpy as np


  def rbf_kernel(A, B, length_scale):
      squared = ((A[:, None] - B) ** 2).sum(axis=2)
      return np.exp(-squared / (2 * length_scale**2))


  def kernel_ridge(X, y, X_new, lam, kernel):
      alpha = np.linalg.solve(kernel(X, X) + lam * np.eye(len(X)), y)
      return kernel(X_new, X) @ alpha
rules:
  vectorised: true
hints:
  - You call the kernel twice, once between the training samples and themselves, and once between the new points and the
    training samples.
  - The array `A[:, None] - B` has shape `(n, m, d)` and holds every difference of two rows. The penalty belongs only in the
    training matrix, on its diagonal.
  - The squared distances are `((A[:, None] - B) ** 2).sum(axis=2)`. Solve `kernel(X, X) + lam * np.eye(len(X))` against
    `y`, and return `kernel(X_new, X) @ alpha`.
examples:
  - call: rbf_kernel(np.array([[0, 0]]), np.array([[0, 0], [3, 4]]), 5)
    expect: [[1.0, 0.60653066]]
    explain: A point has similarity 1 with itself. The other point is one length scale away, which gives $e^{-1/2}$.
  - setup: |
      def dot(A, B):
          return A @ B.T
    call: kernel_ridge(np.array([[1], [2]]), np.array([2, 4]), np.array([[3]]), 5, dot)
    expect: [3.0]
    explain: The coefficients are 0.2 and 0.4, and the new point's similarities are 3 and 6. With the dot product as its
      kernel, this is plain ridge with the weight $10/(5 + 5) = 1$.
tests:
  - name: random kernel matrices
    setup: |
      A, B = rng.normal(size=(n, 2)).round(2), rng.normal(size=(3, 2)).round(2)
    call: rbf_kernel(A, B, 0.7)
    sizes: [1, 3, 40]
  - name: a polynomial kernel
    setup: |
      X, X_new = rng.normal(size=(n, 2)).round(2), rng.normal(size=(3, 2)).round(2)
      y = rng.normal(2, 1, size=n).round(2)

      def quadratic(A, B):
          return (1 + A @ B.T) ** 2
    call: kernel_ridge(X, y, X_new, 0.4, quadratic)
    sizes: [1, 3, 60]
  - name: repeated samples, predicted in place
    setup: |
      X = np.array([[0], [1], [1], [4]])
    call: 'kernel_ridge(X, np.array([1, 2, 5, -1]), X, 0.1, lambda A, B: rbf_kernel(A, B, 1.5))'
  - name: far from every sample
    call: 'kernel_ridge(np.array([[0], [1]]), np.array([8, 9]), np.array([[500]]), 1, lambda A, B: rbf_kernel(A, B, 1))'
  - name: an integer kernel with a fractional penalty
    call: 'kernel_ridge(np.array([[1, 2], [3, 1]]), np.array([4, -1]), np.array([[2, 5]]), 0.5, lambda A, B: A @ B.T)'
mistakes:
  - message: You add the penalty to every entry of the kernel matrix. It belongs on the diagonal alone.
    code: |
      import numpy as np

      def rbf_kernel(A, B, length_scale):
          squared = ((A[:, None] - B) ** 2).sum(axis=2)
          return np.exp(-squared / (2 * length_scale**2))

      def kernel_ridge(X, y, X_new, lam, kernel):
          alpha = np.linalg.solve(kernel(X, X) + lam, y)
          return kernel(X_new, X) @ alpha
  - message: Your kernel fades too quickly. Divide the squared distance by `2 * length_scale**2`, with the 2.
    code: |
      import numpy as np

      def rbf_kernel(A, B, length_scale):
          squared = ((A[:, None] - B) ** 2).sum(axis=2)
          return np.exp(-squared / length_scale**2)

      def kernel_ridge(X, y, X_new, lam, kernel):
          alpha = np.linalg.solve(kernel(X, X) + lam * np.eye(len(X)), y)
          return kernel(X_new, X) @ alpha
  - message: You treat the kernel values as features for ordinary ridge, which penalises something else. Solve
      `K + lam * I` against `y` directly.
    code: |
      import numpy as np

      def rbf_kernel(A, B, length_scale):
          squared = ((A[:, None] - B) ** 2).sum(axis=2)
          return np.exp(-squared / (2 * length_scale**2))

      def kernel_ridge(X, y, X_new, lam, kernel):
          alpha = np.linalg.solve(kernel(X, X) @ kernel(X, X) + lam * np.eye(len(X)), kernel(X, X) @ y)
          return kernel(X_new, X) @ alpha
  - message: Your penalty is `n` times too strong. Add `lam` itself to the diagonal.
    code: |
      import numpy as np

      def rbf_kernel(A, B, length_scale):
          squared = ((A[:, None] - B) ** 2).sum(axis=2)
          return np.exp(-squared / (2 * length_scale**2))

      def kernel_ridge(X, y, X_new, lam, kernel):
          alpha = np.linalg.solve(kernel(X, X) + len(X) * lam * np.eye(len(X)), y)
          return kernel(X_new, X) @ alpha
alternatives:
  - |
    import numpy as np

    def rbf_kernel(A, B, length_scale):
        A, B = A / length_scale, B / length_scale
        return np.exp(A @ B.T - np.add.outer((A * A).sum(1), (B * B).sum(1)) / 2)

    def kernel_ridge(X, y, X_new, lam, kernel):
        K = np.array(kernel(X, X), dtype=float)
        K[np.diag_indices_from(K)] += lam
        return y @ np.linalg.inv(K) @ kernel(X, X_new)
  - |
    import numpy as np


    def rbf_kernel(A, B, length_scale):
        distances = np.linalg.norm(A[:, None] - B, axis=2)
        return np.exp(-0.5 * (distances / length_scale) ** 2)


    def kernel_ridge(X, y, X_new, lam, kernel):
        alpha = np.linalg.solve(kernel(X, X) + lam * np.eye(len(X)), y)
        return kernel(X_new, X) @ alpha
plots:
  - title: A sum of bumps
    caption: With a short length scale, each sample raises a bump of its own. With a longer one, the bumps blend into a
      smooth curve. Both fits sink to 0 once the samples are out of reach.
    x_label: x
    y_label: y
    setup: |
      x, grid = np.arange(7.0), np.linspace(-1, 11, 241)
      y = 2 + np.sin(x)

      def fit(scale):
          return kernel_ridge(x[:, None], y, grid[:, None], 0.02, lambda A, B: rbf_kernel(A, B, scale))
    points:
      - {x: x, y: y}
    curves:
      - {name: ℓ = 0.2, x: grid, y: fit(0.2)}
      - {name: ℓ = 1.2, x: grid, y: fit(1.2)}
follow_up:
  question: With the dot product as the kernel, both forms of ridge give the same predictions. When is the kernel form cheaper?
  answer: |
    When there are fewer samples than features. The kernel form solves an $n \times n$ system and the ordinary form a
    $d \times d$ one. The RBF kernel stands for infinitely many features, so only the kernel form can use it exactly. The
    price is memory that grows as $n^2$ and time that grows as $n^3$.
related: [gaussian-process-regressor]
