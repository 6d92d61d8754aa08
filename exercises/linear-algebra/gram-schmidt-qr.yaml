format: 1
title: Gram–Schmidt and QR
difficulty: medium
order: 90
prompt: |
  The easiest basis to work in is **orthonormal**: its vectors have length 1 and are at right angles, so coordinates are
  plain dot products. The Gram–Schmidt process makes one from the columns $a_1, \dots, a_d$ of a matrix $A$. It takes them
  in order, removes from each its shadows on the directions found so far, and scales what is left:

  $$
  v_j = a_j - \sum_{i < j} R_{ij}\, q_i, \qquad R_{ij} = q_i \cdot a_j, \qquad R_{jj} = \|v_j\|, \qquad q_j = v_j / R_{jj}
  $$

  Here $\|v\|$ is the ordinary length. The $q_j$ are the columns of $Q$. The numbers $R_{ij}$ fill an upper triangular
  matrix $R$ with a positive diagonal and zeros below it, and $A = QR$.

  Write `gram_schmidt(A)`, which returns the tuple `(Q, R)`, of shapes `(m, d)` and `(d, d)`.

  - `A` is an array of ints or floats, of shape `(m, d)` with $m \ge d \ge 1$. Its columns are independent.
  - Columns may be nearly parallel, differing by only one part in $10^7$. Even then, every entry of $Q^\top Q$ must be
    within $10^{-6}$ of the identity matrix, and every entry of $QR$ within $10^{-9}$ of $A$.

  The formula as written fails that last demand, because rounding errors build up. One cure is to remove the shadows one
  at a time, measuring each $R_{ij}$ on **what is left** of $a_j$ so far. On paper that changes nothing.
entrypoint: gram_schmidt
starter: |
  import numpy as np


  def gram_schmidt(A):
      """Return (Q, R): Q has orthonormal columns, R is upper triangular with a positive diagonal, and Q @ R is A.

      A: array of shape (m, d) with independent columns
      """
      ...
solution: |
  import numpy as np


  def gram_schmidt(A):
      Q = A.astype(float)
      d = Q.shape[1]
      R = np.zeros((d, d))
      for j in range(d):
          for i in range(j):
              R[i, j] = Q[:, i] @ Q[:, j]
              Q[:, j] -= R[i, j] * Q[:, i]
          R[j, j] = np.linalg.norm(Q[:, j])
          Q[:, j] /= R[j, j]
      return Q, R
rules:
  banned: [np.linalg.qr]
  keep_arguments: true
hints:
  - The first column only needs scaling. Each later one is a projection exercise, once for every earlier direction.
  - Keep a float copy `v` of column `j`. Each `Q[:, i]` has length 1, so the shadow of `v` on it is
    `(Q[:, i] @ v) * Q[:, i]`.
  - For each `i < j`, set `R[i, j] = Q[:, i] @ v` and then `v -= R[i, j] * Q[:, i]`. Finish with
    `R[j, j] = np.linalg.norm(v)` and `Q[:, j] = v / R[j, j]`.
examples:
  - call: gram_schmidt(np.array([[3, -1], [4, 7]]))
    expect: ([[0.6, -0.8], [0.8, 0.6]], [[5.0, 5.0], [0.0, 5.0]])
    explain: The first column has length 5. The second casts a shadow of 5 on $q_1$, which leaves $(-4, 3)$.
  - call: gram_schmidt(np.array([[-2.0, 1.0], [0.0, 0.0], [0.0, 3.0]]))
    expect: ([[-1.0, 0.0], [0.0, 0.0], [0.0, 1.0]], [[2.0, -1.0], [0.0, 3.0]])
    explain: A tall matrix gives a tall $Q$ and a square $R$. Only the diagonal of $R$ has to be positive.
tests:
  - name: random matrices
    setup: |
      A = (rng.uniform(-1, 1, size=(n + 1, n)) + (n + 1) * np.eye(n + 1, n)).round(2)
    call: gram_schmidt(A)
    sizes: [1, 3, 12]
  - name: a square matrix of integers
    call: gram_schmidt(np.array([[1, 2, 0], [-1, 1, 4], [2, 0, 1]]))
  - name: columns already at right angles
    call: gram_schmidt(np.array([[0.0, 0.5], [-3.0, 0.0], [0.0, 0.5]]))
  - name: a single negative number
    call: gram_schmidt(np.array([[-4]]))
  - name: nearly parallel columns
    setup: |
      A = np.array([[0.7], [-0.4], [0.9], [0.3], [-0.6]]) + 2e-7 * np.eye(5, 4)
    call: gram_schmidt(A)
    check: |
      assert isinstance(result, tuple) and len(result) == 2, "Return the tuple (Q, R)."
      Q, R = result
      assert np.shape(Q) == (5, 4) and np.shape(R) == (4, 4), "Q has the shape of A, and R is square."
      assert np.abs(np.tril(R, -1)).max() <= 1e-6, "R must be upper triangular."
      assert np.all(np.diag(R) > 0), "The diagonal of R must be positive."
      assert np.abs(Q @ R - A).max() <= 1e-9, "Q @ R must give A back."
      assert np.abs(Q.T @ Q - np.eye(4)).max() <= 1e-6, "The columns of Q are not orthonormal."
mistakes:
  - message: Your columns drift away from right angles when those of `A` are nearly parallel. Measure each shadow on
      what is left of the column, not on the original column.
    code: |
      import numpy as np

      def gram_schmidt(A):
          Q, R = np.zeros(A.shape), np.zeros((A.shape[1],) * 2)
          for j, a in enumerate(A.T):
              R[:, j] = Q.T @ a
              v = a - Q @ R[:, j]
              R[j, j] = np.linalg.norm(v)
              Q[:, j] = v / R[j, j]
          return Q, R
  - message: You remove only the shadow on the previous direction. A column has to lose its shadow on every earlier one.
    code: |
      import numpy as np

      def gram_schmidt(A):
          Q, R = A.astype(float), np.zeros((A.shape[1],) * 2)
          for j in range(len(R)):
              if j:
                  R[j - 1, j] = Q[:, j - 1] @ Q[:, j]
                  Q[:, j] -= R[j - 1, j] * Q[:, j - 1]
              R[j, j] = np.linalg.norm(Q[:, j])
              Q[:, j] /= R[j, j]
          return Q, R
  - message: Your `R` is transposed. The shadow of column `j` on direction `i` belongs in `R[i, j]`, above the diagonal.
    code: |
      import numpy as np

      def gram_schmidt(A):
          Q, R = A.astype(float), np.zeros((A.shape[1],) * 2)
          for j in range(len(R)):
              for i in range(j):
                  R[j, i] = Q[:, i] @ Q[:, j]
                  Q[:, j] -= R[j, i] * Q[:, i]
              R[j, j] = np.linalg.norm(Q[:, j])
              Q[:, j] /= R[j, j]
          return Q, R
alternatives:
  - |
    import numpy as np

    def gram_schmidt(A):
        Q = np.empty((len(A), 0))
        for v in A.T:
            for _ in range(2):
                v = v - Q @ (Q.T @ v)
            Q = np.column_stack([Q, v / np.sqrt(v @ v)])
        return Q, np.triu(Q.T @ A)
plots:
  - title: Straightening out the powers
    caption: The columns of $A$ are $1$, $t$, $t^2$ and $t^3$ at 41 points. Those of $Q$ span the same curves but are at
      right angles, and each crosses zero once more than the one before.
    x_label: t
    setup: |
      t = np.linspace(-1, 1, 41)
      Q = np.asarray(gram_schmidt(np.vander(t, 4, increasing=True))[0])
    curves:
      - {name: from 1, x: t, y: 'Q[:, 0]'}
      - {name: from t, x: t, y: 'Q[:, 1]'}
      - {name: from t², x: t, y: 'Q[:, 2]'}
      - {name: from t³, x: t, y: 'Q[:, 3]'}
follow_up:
  question: What does $R_{jj}$ measure, and what would it be if column $j$ were the sum of two earlier columns?
  answer: |
    It is the distance from $a_j$ to the space that the earlier columns span, so it says how much of that column is new.
    For a sum of earlier columns it is 0 on paper and rounding noise in practice, and dividing by it gives a meaningless
    direction. A diagonal entry that is tiny beside the length of its column points to a redundant feature.
related: [low-rank-by-svd]
