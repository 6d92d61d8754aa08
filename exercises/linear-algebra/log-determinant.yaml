format: 1
title: A determinant that fits in a float
difficulty: medium
order: 80
prompt: |
  The **determinant** of a square matrix is the factor by which it scales volumes, with a minus sign if it mirrors them.
  Gaussian densities need it, but it soon leaves the range of a float: shrinking each of 60 axes by $10^{-6}$ gives
  $10^{-360}$, which is stored as 0. So we keep its sign $s$ and the natural logarithm $\ell$ of its size apart:

  $$
  \det A = s\, e^{\ell}
  $$

  Three facts are enough to find them:

  - Subtracting a multiple of one row from another leaves the determinant unchanged.
  - Swapping two different rows changes its sign.
  - The determinant of a triangular matrix is the product of its diagonal.

  Write `log_determinant(A)`, which returns the tuple `(sign, log_size)` of two numbers. The sign is 1 or −1. If the
  determinant is zero, return `(0, -np.inf)`.

  - `A` is an array of ints or floats, of shape `(n, n)` with $1 \le n \le 60$. The determinant may be far too large or
    too small for a float.
  - There may be zeros or tiny numbers on the diagonal, so choose your pivots with care.
  - The only singular matrices here have a whole row or column of zeros, so elimination meets a pivot of exactly 0. A
    pivot that is merely small, such as $10^{-30}$, does not make a matrix singular.
entrypoint: log_determinant
starter: |
  import numpy as np


  def log_determinant(A):
      """Return (sign, log_size), where the determinant of A is sign * exp(log_size).

      A: array of shape (n, n)
      """
      ...
solution: |
  import numpy as np


  def log_determinant(A):
      rest = A.astype(float)
      sign, log_size = 1, 0.0
      while rest.size:
          best = np.argmax(np.abs(rest[:, 0]))
          pivot = rest[best, 0]
          if pivot == 0:
              return 0, -np.inf
          if best != 0:
              rest[[0, best]] = rest[[best, 0]]
              sign = -sign
          if np.signbit(pivot):
              sign = -sign
          log_size += np.log(abs(pivot))
          rest = rest[1:, 1:] - np.outer(rest[1:, 0] / pivot, rest[0, 1:])
      return sign, float(log_size)
rules:
  banned: [np.linalg]
  keep_arguments: true
hints:
  - Make the matrix triangular by elimination, with the entry of largest size in each column as the pivot.
  - The logarithm of a product is the sum of the logarithms, so never form the product. Two things change the sign, a
    real swap and a negative pivot.
  - For each column, return `(0, -np.inf)` if the best pivot is 0. Otherwise flip `sign` if you swapped, flip it again if
    `pivot < 0`, add `np.log(abs(pivot))` to the total, and clear the entries below the pivot.
examples:
  - call: log_determinant(np.array([[1, 2], [4, 2]]))
    expect: (-1, 1.7917595)
    explain: After one swap the pivots are 4 and 1.5. The determinant is −6, and $\ln 6 \approx 1.79$.
  - call: log_determinant(1e-6 * np.eye(60))
    expect: (1, -828.9306335)
    explain: The logarithm is $60 \ln 10^{-6}$, an ordinary number, though the determinant itself would be stored as 0.
  - call: log_determinant(np.array([[3, 1], [0, 0]]))
    expect: (0, -inf)
    explain: This matrix flattens the plane onto a line, which has no area.
tests:
  - name: random matrices
    setup: |
      A = rng.permutation(rng.uniform(-1, 1, size=(n, n)) + np.diag(rng.choice([-1, 1], size=n) * (n + 2))).round(2)
    call: log_determinant(A)
    sizes: [1, 2, 3, 4, 12]
  - name: too large for a float
    setup: |
      A = 1e8 * rng.normal(size=(50, 50)).round(2)
    call: log_determinant(A)
  - name: two swaps
    call: log_determinant(np.array([[0, 2, 0], [0, 0, 3], [5, 0, 0]]))
  - name: a negative pivot and no swap
    call: log_determinant(np.array([[-5, 1], [2, 3]]))
  - name: a zero above a negative entry
    call: log_determinant(np.array([[0, 2], [-3, 1]]))
  - name: a tiny number in the corner
    call: log_determinant(np.array([[1e-20, 1.0, 1.0], [1.0, 1.0, 3.0], [2.0, 5.0, 1.0]]))
  - name: tiny but not singular
    call: log_determinant(1e-30 * np.array([[2.0, 1.0], [1.0, 3.0]]))
  - name: a column of zeros
    call: log_determinant(np.array([[1.0, 0.0, 2.0], [3.0, 0.0, 1.0], [-4.0, 0.0, 5.0]]))
mistakes:
  - message: Your sign ignores the row swaps. Each swap of two different rows flips it.
    code: |
      import numpy as np

      def log_determinant(A):
          U = A.astype(float)
          for k in range(len(U)):
              p = k + np.argmax(np.abs(U[k:, k]))
              U[[k, p]] = U[[p, k]]
              if U[k, k] == 0:
                  return 0, -np.inf
              U[k + 1:] -= np.outer(U[k + 1:, k] / U[k, k], U[k])
          return np.sign(np.diag(U)).prod(), np.log(np.abs(np.diag(U))).sum()
  - message: Your sign counts the swaps but not the negative pivots. Each of those flips it too.
    code: |
      import numpy as np

      def log_determinant(A):
          U, sign = A.astype(float), 1
          for k in range(len(U)):
              p = k + np.argmax(np.abs(U[k:, k]))
              U[[k, p]] = U[[p, k]]
              sign *= 1 if p == k else -1
              if U[k, k] == 0:
                  return 0, -np.inf
              U[k + 1:] -= np.outer(U[k + 1:, k] / U[k, k], U[k])
          return sign, np.log(np.abs(np.diag(U))).sum()
  - message: The determinant overflows or vanishes before you take its logarithm. Add up the logarithms of the pivots'
      sizes in place of multiplying the pivots.
    code: |
      import numpy as np

      def log_determinant(A):
          U, det = A.astype(float), 1.0
          for k in range(len(U)):
              p = k + np.argmax(np.abs(U[k:, k]))
              U[[k, p]] = U[[p, k]]
              if U[k, k] == 0:
                  return 0, -np.inf
              det *= U[k, k] if p == k else -U[k, k]
              U[k + 1:] -= np.outer(U[k + 1:, k] / U[k, k], U[k])
          return np.sign(det), np.log(abs(det))
alternatives:
  - |
    import numpy as np

    def log_determinant(A):
        A = np.array(A, dtype=float)
        if A.size == 0:
            return 1.0, 0.0
        i, j = np.unravel_index(np.abs(A).argmax(), A.shape)
        if A[i, j] == 0:
            return 0.0, -np.inf
        cleared = A - np.outer(A[:, j] / A[i, j], A[i])
        sign, log_size = log_determinant(np.delete(np.delete(cleared, i, 0), j, 1))
        return sign * np.sign(A[i, j]) * (-1) ** (i + j), log_size + np.log(abs(A[i, j]))
  - |
    import numpy as np


    def log_determinant(A):
        U = A.astype(float)
        sign, log_size = 1, 0.0
        for k in range(len(U)):
            best = k + np.argmax(np.abs(U[k:, k]))
            pivot = U[best, k]
            if pivot == 0:
                return 0, -np.inf
            if best != k:
                U[[k, best]] = U[[best, k]]
                sign = -sign
            if pivot < 0:
                sign = -sign
            log_size += np.log(abs(pivot))
            U[k + 1 :] -= np.outer(U[k + 1 :, k] / pivot, U[k])
        return sign, float(log_size)
plots:
  - title: Out of range
    caption: Random matrices with entries of about a million. The logarithm climbs steadily, and before the size reaches
      50 it passes 709.8, beyond which the determinant itself would be stored as infinity.
    x_label: size of the matrix
    y_label: log of the determinant's size
    setup: |
      big = 1e6 * rng.normal(size=(60, 60))
      sizes = np.arange(5, 61, 5)
    curves:
      - {name: log_size, x: sizes, y: '[log_determinant(big[:m, :m].copy())[1] for m in sizes]'}
      - {name: the largest float, x: '[5, 60]', y: '[709.8, 709.8]', dashed: true}
follow_up:
  question: Does a tiny determinant mean that a system of equations is hard to solve accurately?
  answer: |
    No. The matrix of the second example has a determinant of $10^{-360}$, and you solve its system by multiplying by a
    million. A diagonal matrix with entries $10^8$ and $10^{-8}$ has a determinant of 1, yet it magnifies some relative
    errors by $10^{16}$. What matters is how *unevenly* a matrix stretches, which the condition number measures.
related: [condition-number-worst-case, cholesky-factor]
