format: 1
title: The square root of a covariance
difficulty: medium
order: 100
prompt: |
  A symmetric matrix $A$ is **positive definite** if $x^\top A x > 0$ for every vector $x$ other than zero, as a
  covariance matrix usually is. Such a matrix has a kind of square root, its **Cholesky factor**: the one lower
  triangular $L$ with a positive diagonal for which $A = LL^\top$. Multiplying independent noise of variance 1 by $L$ gives
  it the covariance $A$.

  Comparing the entries of $A$ and $LL^\top$ gives $L$ one column at a time. For column $j$, and each row $i$ below $j$:

  $$
  p_j = A_{jj} - \sum_{k < j} L_{jk}^2, \qquad L_{jj} = \sqrt{p_j}, \qquad
  L_{ij} = \frac{A_{ij} - \sum_{k < j} L_{ik} L_{jk}}{L_{jj}}
  $$

  An empty sum is 0. The process is also a test, since $A$ is positive definite exactly when every pivot $p_j$ is
  positive.

  Write `cholesky_factor(A)`, which returns $L$ as an array of shape `(n, n)` with zeros above the diagonal, or `None` if
  some $p_j$ is zero or negative.

  - `A` is a symmetric array of ints or floats, of shape `(n, n)` with $n \ge 1$.
  - Compare $p_j$ with 0 itself, with no tolerance: a variance of $10^{-14}$ is still positive. No test depends on
    rounding error.
entrypoint: cholesky_factor
starter: |
  import numpy as np


  def cholesky_factor(A):
      """Return the lower triangular L with L @ L.T equal to A, or None if A is not positive definite.

      A: symmetric array of shape (n, n)
      """
      ...
solution: |
  import numpy as np


  def cholesky_factor(A):
      L = np.zeros(A.shape)
      for j in range(len(A)):
          column = A[j:, j] - L[j:, :j] @ L[j, :j]
          if column[0] <= 0:
              return None
          L[j:, j] = column / np.sqrt(column[0])
      return L
rules:
  banned: [np.linalg.cholesky]
  keep_arguments: true
hints:
  - Start from float zeros and fill in the columns from left to right. Each uses only the columns before it.
  - Both sums are dot products of the finished parts of two rows, such as `L[i, :j] @ L[j, :j]`. Look at the pivot before
    you take its square root.
  - With `column = A[j:, j] - L[j:, :j] @ L[j, :j]`, the pivot is `column[0]`. If it is positive, set
    `L[j:, j] = column / np.sqrt(column[0])`.
examples:
  - call: cholesky_factor(np.array([[4, 2], [2, 10]]))
    expect: [[2.0, 0.0], [1.0, 3.0]]
    explain: The first column is $\sqrt 4 = 2$ above $2/2 = 1$. The second pivot is $10 - 1^2 = 9$.
  - call: cholesky_factor(np.array([[1, 2], [2, 1]])) is None
    expect: true
    explain: Every entry is positive, but the second pivot is $1 - 2^2 = -3$. As a covariance, this would claim a
      correlation of 2.
tests:
  - name: random covariances
    setup: |
      G = rng.normal(size=(n, n))
      A = ((G @ G.T + G.T @ G) / 2 + np.eye(n)).round(2)
    call: cholesky_factor(A)
    sizes: [1, 3, 5, 20]
  - name: integers with an irrational factor
    call: cholesky_factor(np.array([[2, -1, 1], [-1, 3, 1], [1, 1, 5]]))
  - name: a pivot of exactly zero
    call: cholesky_factor(np.array([[4.0, 2.0], [2.0, 1.0]])) is None
  - name: a negative variance
    call: cholesky_factor(np.array([[-1.0]])) is None
  - name: correlations that cannot hold together
    call: cholesky_factor(np.array([[1.0, 0.9, -0.9], [0.9, 1.0, 0.9], [-0.9, 0.9, 1.0]])) is None
  - name: tiny variances
    call: cholesky_factor(1e-14 * np.array([[4.0, 1.0], [1.0, 3.0]]))
mistakes:
  - message: You accept a pivot of exactly 0. That matrix is not positive definite, so return `None` when the pivot is
      `<= 0`.
    code: |
      import numpy as np

      def cholesky_factor(A):
          L = np.zeros(A.shape)
          for j in range(len(A)):
              pivot = A[j, j] - L[j] @ L[j]
              if pivot < 0:
                  return None
              L[j, j] = np.sqrt(pivot)
              L[j + 1:, j] = (A[j + 1:, j] - L[j + 1:] @ L[j]) / L[j, j]
          return L
  - message: Your factor loses its fractions when `A` holds integers. Start from `np.zeros(A.shape)`, which holds floats.
    code: |
      import numpy as np

      def cholesky_factor(A):
          L = np.zeros_like(A)
          for j in range(len(A)):
              column = A[j:, j] - L[j:] @ L[j]
              if column[0] <= 0:
                  return None
              L[j:, j] = column / np.sqrt(column[0])
          return L
  - message: Below the diagonal you leave out what the earlier columns already account for. Subtract
      `L[i, :j] @ L[j, :j]` from `A[i, j]` before dividing.
    code: |
      import numpy as np

      def cholesky_factor(A):
          L = np.zeros(A.shape)
          for j in range(len(A)):
              pivot = A[j, j] - L[j] @ L[j]
              if pivot <= 0:
                  return None
              L[j, j] = np.sqrt(pivot)
              L[j + 1:, j] = A[j + 1:, j] / L[j, j]
          return L
  - message: A positive diagonal does not make a matrix positive definite. Test each pivot, after the subtraction.
    code: |
      import numpy as np

      def cholesky_factor(A):
          if np.any(np.diag(A) <= 0):
              return None
          L = np.zeros(A.shape)
          for j in range(len(A)):
              column = A[j:, j] - L[j:] @ L[j]
              L[j:, j] = column / np.sqrt(column[0])
          return L
alternatives:
  - |
    import numpy as np

    def cholesky_factor(A):
        rest, columns = np.array(A, dtype=float), []
        for j in range(len(rest)):
            if not rest[j, j] > 0:
                return None
            columns.append(rest[j] / rest[j, j] ** 0.5)
            rest -= np.outer(columns[-1], columns[-1])
        return np.tril(np.column_stack(columns))
plots:
  - title: Shaping noise
    caption: The factor of a covariance with variances 4 and 1 and a correlation of 0.9 turns a round cloud into a long,
      slanted one.
    equal_axes: true
    setup: |
      noise = rng.normal(size=(2, 120))
      shaped = cholesky_factor(np.array([[4.0, 1.8], [1.8, 1.0]])) @ noise
    points:
      - {name: independent noise, x: 'noise[0]', y: 'noise[1]'}
      - {name: multiplied by L, x: 'shaped[0]', y: 'shaped[1]'}
follow_up:
  question: A Gaussian density needs both $\ln \det A$ and $x^\top A^{-1} x$. How does $L$ give them without an inverse?
  answer: |
    Since $\det A = (\det L)^2$ and $L$ is triangular, $\ln \det A = 2 \sum_j \ln L_{jj}$. For the other, solve $Lz = x$ by
    forward substitution. Then $x^\top A^{-1} x = z \cdot z$.
related: [triangular-solves, conjugate-gradient-solver]
