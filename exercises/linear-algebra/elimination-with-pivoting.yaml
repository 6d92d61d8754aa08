format: 1
title: Elimination with pivoting
difficulty: medium
order: 70
prompt: |
  Triangular systems are easy, so `np.linalg.solve` makes every system $Ax = b$ triangular. It subtracts multiples of
  one equation from the others, and takes care which equation it uses: dividing by a tiny number would drown the rest in
  rounding error.

  For each column $k$, from left to right:

  1. Among the rows from $k$ downwards, as they now stand, find the one whose entry in column $k$ has the largest
     absolute value. If several tie, take the highest of them. That entry is the **pivot**.
  2. Swap that row with row $k$, in both $A$ and $b$.
  3. For every row $i$ below $k$, work out the multiplier $m_i = A_{ik} / A_{kk}$. Subtract $m_i$ times row $k$ from row
     $i$, and $m_i b_k$ from $b_i$.

  The matrix is now upper triangular, and back substitution gives $x$.

  Write `solve_by_elimination(A, b)`, which returns the tuple `(x, pivots)` of two arrays of shape `(n,)`: the solution,
  and the $n$ pivots in the order in which they were used, with their signs. The pivots are the diagonal of the final
  triangular matrix.

  `A` is invertible, of shape `(n, n)`, and `b` has shape `(n,)`, with $n \ge 1$. Both are arrays, of ints or floats.
entrypoint: solve_by_elimination
starter: |
  import numpy as np


  def solve_by_elimination(A, b):
      """Return (x, pivots): the solution of A @ x = b and the pivots used, each of shape (n,).

      A: invertible array of shape (n, n)
      b: array of shape (n,)
      """
      ...
solution: |
  import numpy as np


  def solve_by_elimination(A, b):
      n = len(b)
      rows = np.column_stack([A, b]).astype(float)
      for k in range(n):
          best = k + np.argmax(np.abs(rows[k:, k]))
          rows[[k, best]] = rows[[best, k]]
          rows[k + 1 :] -= np.outer(rows[k + 1 :, k] / rows[k, k], rows[k])
      x = np.zeros(n)
      for k in reversed(range(n)):
          x[k] = (rows[k, n] - rows[k, :n] @ x) / rows[k, k]
      return x, np.diag(rows)
rules:
  banned: [np.linalg]
  keep_arguments: true
hints:
  - Make a float copy of `A` with `b` as an extra column. Then every swap and subtraction reaches both.
  - The pivot's row is `k + np.argmax(np.abs(rows[k:, k]))`. Swap with `rows[[k, best]] = rows[[best, k]]`, since the
    usual Python swap goes wrong on views.
  - Clear a column with `rows[k + 1:] -= np.outer(rows[k + 1:, k] / rows[k, k], rows[k])`. Afterwards, from the last row
    up, set `x[k] = (rows[k, n] - rows[k, :n] @ x) / rows[k, k]`, starting with `x` as zeros.
examples:
  - call: solve_by_elimination(np.array([[1, 2], [-4, 2]]), np.array([5, 0]))
    expect: ([1.0, 2.0], [-4.0, 2.5])
    explain: The −4 is larger in size, so the rows swap. The multiplier is −0.25, and the lower equation becomes
      $2.5\,x_2 = 5$.
  - call: solve_by_elimination(np.array([[1e-20, 1.0], [1.0, 1.0]]), np.array([1.0, 2.0]))
    expect: ([1.0, 1.0], [1.0, 1.0])
    explain: Without the swap, the multiplier of $10^{20}$ would wipe out the second equation, and $x_1$ would come out
      as 0.
tests:
  - name: random systems
    setup: |
      A = rng.permutation(rng.uniform(-1, 1, size=(n, n)) + np.diag(rng.choice([-1, 1], size=n) * (n + 1))).round(2)
      b = rng.normal(0, 3, size=n).round(2)
    call: solve_by_elimination(A, b)
    sizes: [1, 3, 6, 25]
  - name: a zero in the corner
    call: solve_by_elimination(np.array([[0, 3], [2, 1]]), np.array([1, 1]))
  - name: a zero that appears on the way
    call: solve_by_elimination(np.array([[4.0, 8.0, 1.0], [2.0, 4.0, 3.0], [1.0, 3.0, 1.0]]), np.array([1.0, 2.0, 3.0]))
  - name: a tie for the pivot
    call: solve_by_elimination(np.array([[1, 1, 0], [-2, 1, 3], [2, 5, 1]]), np.array([3, -1, 2]))
  - name: a larger entry in a row already used
    call: solve_by_elimination(np.array([[5.0, 90.0, 1.0], [1.0, 20.0, 2.0], [2.0, 30.0, 7.0]]), np.array([1.0, 0.0, -2.0]))
  - name: small entries throughout
    call: solve_by_elimination(np.array([[1e-7, 3e-7], [2e-7, -1e-7]]), np.array([4e-7, 2e-7]))
mistakes:
  - message: You choose the largest entry as the pivot, sign and all. Compare absolute values, since -4 is a better
      pivot than 1.
    code: |
      import numpy as np

      def solve_by_elimination(A, b):
          M, x = np.column_stack([A, b]).astype(float), np.zeros(len(b))
          for k in range(len(b)):
              p = k + np.argmax(M[k:, k])
              M[[k, p]] = M[[p, k]]
              M[k + 1:] -= np.outer(M[k + 1:, k] / M[k, k], M[k])
          for k in reversed(range(len(b))):
              x[k] = (M[k, -1] - M[k, :-1] @ x) / M[k, k]
          return x, np.diag(M)
  - message: You swap only when the pivot would be exactly zero. A tiny pivot does harm too, so always take the entry
      of largest size.
    code: |
      import numpy as np

      def solve_by_elimination(A, b):
          M, x = np.column_stack([A, b]).astype(float), np.zeros(len(b))
          for k in range(len(b)):
              p = k + np.argmax(M[k:, k] != 0)
              M[[k, p]] = M[[p, k]]
              M[k + 1:] -= np.outer(M[k + 1:, k] / M[k, k], M[k])
          for k in reversed(range(len(b))):
              x[k] = (M[k, -1] - M[k, :-1] @ x) / M[k, k]
          return x, np.diag(M)
  - message: You swap the rows of `A` but not the entries of `b`, so equations end up with the wrong right-hand sides.
    code: |
      import numpy as np

      def solve_by_elimination(A, b):
          M, x = np.column_stack([A, b]).astype(float), np.zeros(len(b))
          for k in range(len(b)):
              p = k + np.argmax(np.abs(M[k:, k]))
              M[[k, p], :-1] = M[[p, k], :-1]
              M[k + 1:] -= np.outer(M[k + 1:, k] / M[k, k], M[k])
          for k in reversed(range(len(b))):
              x[k] = (M[k, -1] - M[k, :-1] @ x) / M[k, k]
          return x, np.diag(M)
alternatives:
  - |
    import numpy as np

    def solve_by_elimination(A, b):
        rows = [[*map(float, row), float(value)] for row, value in zip(A, b)]
        pivots = []
        for k in range(len(rows)):
            best = max(range(k, len(rows)), key=lambda i: abs(rows[i][k]))
            rows[k], rows[best] = rows[best], rows[k]
            pivots.append(rows[k][k])
            unit = [entry / pivots[-1] for entry in rows[k]]
            rows = [[entry - row[k] * u for entry, u in zip(row, unit)] for row in rows]
            rows[k] = unit
        return [row[-1] for row in rows], pivots
  - |
    import numpy as np


    def solve_by_elimination(A, b):
        n = len(b)
        rows = np.column_stack([A, b]).astype(float)
        for k in range(n):
            best = k + np.argmax(np.abs(rows[k:, k]))
            rows[[k, best]] = rows[[best, k]]
            rows[k + 1 :] -= np.outer(rows[k + 1 :, k] / rows[k, k], rows[k])
        x = np.zeros(n)
        for i in reversed(range(n)):
            x[i] = (rows[i, n] - rows[i, i + 1 : n] @ x[i + 1 :]) / rows[i, i]
        return x, np.diag(rows).copy()
follow_up:
  question: What does choosing the largest pivot guarantee about the multipliers, and why does that help?
  answer: |
    Every multiplier lies between −1 and 1, so one step can at most double the largest entry. With a pivot of $10^{-20}$,
    a row has $10^{20}$ times another row subtracted from it. A float keeps about 16 digits, so the row's own entries
    vanish from the result, and the equation that they described is lost.
related: [log-determinant, condition-number-worst-case]
