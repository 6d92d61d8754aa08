format: 1
title: Forwards and backwards
difficulty: easy
order: 50
prompt: |
  Most direct ways of solving linear equations end in the same place: a triangular system, which gives up its unknowns
  one at a time. If $T$ is **lower triangular**, with zeros above its diagonal, the first equation of $Tx = b$ mentions
  only the first unknown. Each later equation brings in one more:

  $$
  x_i = \frac{b_i - \sum_{j < i} T_{ij}\, x_j}{T_{ii}}
  $$

  Here $T_{ij}$ is the entry in row $i$ and column $j$, and an empty sum is 0. This is **forward substitution**. If $T$
  is **upper triangular**, start at the last equation and work upwards, summing over $j > i$. That is **back
  substitution**.

  Write `substitute(T, b, lower)`, which returns $x$ as an array of shape `(n,)`.

  - `T` has shape `(n, n)` and `b` has shape `(n,)`, with $n \ge 1$. Both are arrays, of ints or floats.
  - `lower` is `True` if `T` is lower triangular, and `False` if it is upper triangular.
  - No entry on the diagonal is zero. A loop over the rows is fine.
entrypoint: substitute
starter: |
  import numpy as np


  def substitute(T, b, lower):
      """Return the x of shape (n,) for which T @ x equals b.

      T: triangular array of shape (n, n)
      b: array of shape (n,)
      lower: True if T is lower triangular, False if it is upper triangular
      """
      ...
solution: |
  import numpy as np


  def substitute(T, b, lower):
      x = np.zeros(len(b))
      rows = range(len(b))
      for i in rows if lower else reversed(rows):
          x[i] = (b[i] - T[i] @ x) / T[i, i]
      return x
rules:
  banned: [np.linalg]
  keep_arguments: true
hints:
  - Which row has only one unknown in it? Start there, and move to the row that has one more.
  - Start `x` as float zeros. Then `T[i] @ x` adds up exactly the terms that you already know, in either direction.
  - Visit the rows in order if `lower`, and reversed otherwise, setting `x[i] = (b[i] - T[i] @ x) / T[i, i]`.
examples:
  - call: substitute(np.array([[2, 0], [3, 4]]), np.array([4, 8]), True)
    expect: [2.0, 0.5]
    explain: The first row gives $x_1 = 4/2$. The second then gives $x_2 = (8 - 3 \times 2)/4$.
  - call: substitute(np.array([[1.0, 2.0, -1.0], [0.0, 2.0, 1.0], [0.0, 0.0, 4.0]]), np.array([3.0, 4.0, 8.0]), False)
    expect: [3.0, 1.0, 2.0]
    explain: From the bottom, $x_3 = 8/4$, then $x_2 = (4 - 2)/2$, and last $x_1 = 3 - 2 + 2$.
snippets:
  square: &square |
    full = rng.uniform(-1, 1, size=(n, n)).round(2)
    np.fill_diagonal(full, rng.choice([-3, -2, 2, 4], size=n))
    b = rng.normal(0, 3, size=n).round(2)
tests:
  - name: random lower triangles
    setup: [*square, "T = np.tril(full)"]
    call: substitute(T, b, True)
    sizes: [1, 4, 30]
  - name: random upper triangles
    setup: [*square, "T = np.triu(full)"]
    call: substitute(T, b, False)
    sizes: [1, 5, 30]
  - name: integers with a fractional answer
    call: substitute(np.array([[3, 1, 2], [0, -7, 1], [0, 0, 2]]), np.array([1, 1, 1]), False)
  - name: a diagonal matrix
    call: substitute(np.diag([0.001, -4.0, 250.0]), np.array([1.0, 0.0, -5.0]), True)
mistakes:
  - message: Your unknowns lose their fractions when `b` holds integers. Make `x` an array of floats, with
      `np.zeros(len(b))`.
    code: |
      import numpy as np

      def substitute(T, b, lower):
          x = np.zeros_like(b)
          for i in range(len(b))[:: 1 if lower else -1]:
              x[i] = (b[i] - T[i] @ x) / T[i, i]
          return x
  - message: For an upper triangle you use only the diagonal, as happens when you start at the top, where the other
      unknowns are still 0. Start at the last row.
    code: |
      import numpy as np

      def substitute(T, b, lower):
          x = np.zeros(len(b))
          for i in range(len(b)):
              x[i] = (b[i] - T[i] @ x) / T[i, i]
          return x
  - message: You treat the diagonal as all ones. Divide by `T[i, i]` after subtracting the known terms.
    code: |
      import numpy as np

      def substitute(T, b, lower):
          x = np.zeros(len(b))
          for i in range(len(b))[:: 1 if lower else -1]:
              x[i] = b[i] - T[i] @ x
          return x
alternatives:
  - |
    import numpy as np

    def substitute(T, b, lower):
        if not lower:
            return substitute(T[::-1, ::-1], b[::-1], True)[::-1]
        x = b.astype(float)
        for j in range(len(x)):
            x[j] /= T[j, j]
            x[j + 1:] -= x[j] * T[j + 1:, j]
        return x
  - |
    import numpy as np


    def substitute(T, b, lower):
        n = len(b)
        x = np.zeros(n)
        for i in range(n) if lower else reversed(range(n)):
            x[i] = (b[i] - T[i] @ x) / T[i, i]
        return x
follow_up:
  question: You know that $A = LU$, with $L$ lower and $U$ upper triangular. How do you solve $Ax = b$, and at what cost?
  answer: |
    Solve $Ly = b$ forwards, and then $Ux = y$ backwards. Each pass touches half of a matrix once, so together they take
    about $n^2$ multiplications. Finding $L$ and $U$ takes about $n^3/3$, which is why a solver keeps them when the same
    $A$ comes with many different $b$.
related: [elimination-with-pivoting, cholesky-factor]
