format: 1
title: Low rank, exactly and by a sketch
difficulty: hard
order: 130
prompt: |
  A large table is often close to a sum of a few simple patterns. The singular value decomposition (SVD) finds them. It
  writes $A = \sum_i \sigma_i u_i v_i^\top$, where the $u_i$ are orthonormal, so are the $v_i$, and
  $\sigma_1 \ge \sigma_2 \ge \dots \ge 0$. Keeping the first $k$ terms gives the closest matrix of rank at most $k$:

  $$
  A_k = \sum_{i=1}^{k} \sigma_i u_i v_i^\top
  $$

  Write `truncate(A, k)`, which returns $A_k$, with the shape of `A`. Do not centre the data. You may use `np.linalg.svd`
  and `np.linalg.qr` throughout.

  A full SVD is wasteful when $k$ is small, so also write `sketch(A, k, probes, passes)`. It finds a small space that
  holds most of $A$, and decomposes only what lies in it. With $\Omega$ for the matrix `probes`:

  1. Find a matrix $Q$ whose orthonormal columns span the columns of $(AA^\top)^q A\,\Omega$, where $q$ is `passes`. This is
     power iteration on several vectors at once.
  2. Form the small matrix $B = Q^\top A$, and its best approximation $B_k$ of rank at most $k$.
  3. Return $QB_k$, which has the shape of `A`. It does not depend on which such $Q$ you chose.

  The arguments:

  - `A` is an array of ints or floats, of shape `(m, n)` with $m, n \ge 1$, and $0 \le k \le \min(m, n)$. With $k = 0$ the
    answer is all zeros. No tie between singular values makes an answer ambiguous.
  - `probes` is an array of shape `(n, p)`, with $p \ge \max(k, 1)$. The $p$ columns of $A\,\Omega$ are independent.
  - `passes` is a whole number from 0 to 20, and the singular values that matter may differ by a factor of 1,000. If you
    form the product in step 1 as written, rounding wipes out its weaker directions. Keep the columns orthonormal as you go.
entrypoint: [truncate, sketch]
starter: |
  import numpy as np


  def truncate(A, k):
      """Return the closest matrix to A of rank at most k, shape (m, n)."""
      ...


  def sketch(A, k, probes, passes):
      """Return the approximation of rank at most k that the probes find, shape (m, n).

      probes: array of shape (n, p)
      passes: how many times to multiply by A @ A.T
      """
      ...
solution: |
  import numpy as np


  def truncate(A, k):
      U, sigma, Vt = np.linalg.svd(A)
      return (U[:, :k] * sigma[:k]) @ Vt[:k]


  def sketch(A, k, probes, passes):
      Q, _ = np.linalg.qr(A @ probes)
      for _ in range(passes):
          Z, _ = np.linalg.qr(A.T @ Q)
          Q, _ = np.linalg.qr(A @ Z)
      return Q @ truncate(Q.T @ A, k)
compare:
  atol: 1e-7
hints:
  - In NumPy's SVD the $u_i$ are the columns of the first result, and the $v_i$ are the rows of the third. Your `sketch` can
    call `truncate`.
  - Replacing a matrix by the $Q$ of its QR factors leaves the span of its columns unchanged. So you can do it after every
    multiplication, before the columns all swing towards $u_1$.
  - Start with `Q = np.linalg.qr(A @ probes)[0]`. In each pass, set `Z = np.linalg.qr(A.T @ Q)[0]` and then
    `Q = np.linalg.qr(A @ Z)[0]`. Return `Q @ truncate(Q.T @ A, k)`.
examples:
  - call: truncate(np.array([[3, 1], [1, 3]]), 1)
    expect: [[2.0, 2.0], [2.0, 2.0]]
    explain: The matrix stretches $(1, 1)$ by 4 and $(1, -1)$ by 2. Only the stronger pattern is kept.
  - call: sketch(np.array([[2, 0], [0, 1]]), 1, np.array([[1], [1]]), 0)
    expect: [[1.6, 0.4], [0.8, 0.2]]
    explain: The probe comes out along $(2, 1)$, and both columns of $A$ are projected onto that line. One pass would
      swing the line to $(8, 1)$, much nearer to the best direction, $(1, 0)$.
tests:
  - name: truncating random matrices
    setup: |
      A = rng.normal(size=(n + 1, n)).round(3)
    call: truncate(A, (n + 1) // 2)
    sizes: [1, 4, 15]
  - name: sketching random matrices
    setup: |
      k, p = (n + 2) // 3, min(n, (n + 2) // 3 + 1)
      A = (rng.uniform(-1, 1, size=(n + 2, n)) + 3 * np.eye(n + 2, n)).round(3)
      probes = (rng.uniform(-1, 1, size=(n, p)) + 3 * np.eye(n, p)).round(2)
    call: sketch(A, k, probes, 1)
    sizes: [1, 4, 15]
  - name: rank zero
    setup: |
      A = np.array([[1, 2, 3], [4, 5, 7]])
    call: (truncate(A, 0), sketch(A, 0, np.ones((3, 1)), 1))
  - name: more terms than the matrix needs
    call: truncate(np.outer([1, -2, 3], [2, 0, 1, 5]), 3)
  - name: a wide matrix, spare probes and no passes
    setup: |
      A = np.array([[4, 1, 0, 2], [1, -3, 2, 0], [0, 2, 5, 1]])
    call: sketch(A, 1, np.array([[1, 0], [1, 1], [0, -1], [2, 1]]), 0)
  - name: many passes and weak directions
    setup: |
      left = np.linalg.qr(rng.normal(size=(7, 5)).round(2))[0]
      right = np.linalg.qr(rng.normal(size=(6, 5)).round(2))[0]
      A = (left * [100, 3, 0.2, 0.17, 0.1]) @ right.T
      probes = rng.normal(size=(6, 3)).round(2)
    call: sketch(A, 3, probes, 8)
mistakes:
  - message: After many passes your sketch loses the weaker directions, because all its columns have swung towards the
      strongest. Make them orthonormal again in every pass.
    code: |
      import numpy as np

      def truncate(A, k):
          U, s, Vt = np.linalg.svd(A)
          return U[:, :k] * s[:k] @ Vt[:k]

      def sketch(A, k, probes, passes):
          Y = A @ probes
          for _ in range(passes):
              Y = A @ (A.T @ Y)
          Q = np.linalg.qr(Y)[0]
          return Q @ truncate(Q.T @ A, k)
  - message: Your sketch keeps a direction for every probe, so its rank can be above `k`. Truncate `Q.T @ A` before
      multiplying by `Q`.
    code: |
      import numpy as np

      def truncate(A, k):
          U, s, Vt = np.linalg.svd(A)
          return U[:, :k] * s[:k] @ Vt[:k]

      def sketch(A, k, probes, passes):
          Q = np.linalg.qr(A @ probes)[0]
          for _ in range(passes):
              Q = np.linalg.qr(A @ (A.T @ Q))[0]
          return Q @ Q.T @ A
  - message: You read the right singular vectors from the columns of the third result of `np.linalg.svd`. It is already
      transposed, so take its first `k` rows.
    code: |
      import numpy as np

      def truncate(A, k):
          U, s, V = np.linalg.svd(A)
          return U[:, :k] * s[:k] @ V[:, :k].T

      def sketch(A, k, probes, passes):
          Q = np.linalg.qr(A @ probes)[0]
          for _ in range(passes):
              Q = np.linalg.qr(A @ (A.T @ Q))[0]
          return Q @ truncate(Q.T @ A, k)
  - message: Your sketch uses only the first `k` probes. Keep all the columns of `Q`, and let the small SVD choose the
      best `k` directions among them.
    code: |
      import numpy as np

      def truncate(A, k):
          U, s, Vt = np.linalg.svd(A)
          return U[:, :k] * s[:k] @ Vt[:k]

      def sketch(A, k, probes, passes):
          Q = np.linalg.qr(A @ probes)[0]
          for _ in range(passes):
              Q = np.linalg.qr(A @ (A.T @ Q))[0]
          return Q[:, :k] @ Q[:, :k].T @ A
alternatives:
  - |
    import numpy as np

    def span(Y):
        return np.linalg.svd(Y, full_matrices=False)[0]

    def truncate(A, k):
        U = span(A)[:, :k]
        return U @ (U.T @ A)

    def sketch(A, k, probes, passes):
        Q = span(A @ probes)
        for _ in range(passes):
            Q = span(A @ A.T @ Q)
        return truncate(Q @ Q.T @ A, k)
  - |
    import numpy as np


    def truncate(A, k):
        U, s, Vt = np.linalg.svd(A, full_matrices=False)
        return (U[:, :k] * s[:k]) @ Vt[:k]


    def sketch(A, k, probes, passes):
        Q, _ = np.linalg.qr(A @ probes)
        for _ in range(passes):
            Q, _ = np.linalg.qr(A @ (A.T @ Q))
        return Q @ truncate(Q.T @ A, k)
plots:
  - title: How much is lost
    caption: The error is the root of the sum of squared differences from $A$. No sketch can beat the exact truncation,
      but with two spare probes and one pass it comes close.
    x_label: rank k
    y_label: error
    setup: |
      A = rng.normal(size=(40, 30)) / np.arange(1, 31)
      probes = rng.normal(size=(30, 12))
      ranks = list(range(1, 11))
      rough, better = [[np.linalg.norm(A - sketch(A, k, probes[:, : k + 2], q)) for k in ranks] for q in (0, 1)]
    curves:
      - {name: no passes, x: ranks, y: rough}
      - {name: one pass, x: ranks, y: better}
      - {name: exact, x: ranks, y: '[np.linalg.norm(A - truncate(A, k)) for k in ranks]', dashed: true}
  - title: A ring at rank 3
    caption: Three products of a column and a row already outline a ring of 31 × 31 pixels, though a blocky one.
    setup: |
      radius = np.hypot(*np.mgrid[-15:16, -15:16])
      ring = ((radius > 7) & (radius < 13)).astype(float)
    heat_map:
      values: truncate(ring, 3)
follow_up:
  question: Can you tell how far $A_k$ is from $A$ without forming it, and when does it save space?
  answer: |
    The sum of the squared differences is $\sigma_{k+1}^2 + \sigma_{k+2}^2 + \dots$, so the singular values alone tell you
    which $k$ is enough. Stored as two thin factors, $A_k$ takes $k(m + n)$ numbers in place of $mn$. For a
    $1000 \times 1000$ matrix at rank 20, that is 4%.
related: [latent-semantic-search]
