format: 1
title: Three sums with einsum
difficulty: medium
order: 120
prompt: |
  Papers write their formulas with indices, and `np.einsum` lets you type them almost as they stand. Give each axis a
  letter, and list the letters of the result after an arrow. The inputs are multiplied together, and every letter that is
  missing from the result is summed over. So the matrix product $C_{ik} = \sum_j A_{ij} B_{jk}$ is
  `np.einsum("ij,jk->ik", A, B)`.

  Write these three functions. Every argument is a float array, every length is 1 or more, and $i$ runs over the $n$
  samples. Any method is accepted, with or without `einsum`.

  **`pair_scores(X, W, Y)`** says how well row $i$ of `X` matches row $i$ of `Y` under the weights `W`. The shapes are
  `(n, p)`, `(p, q)` and `(n, q)`, and the result $s$ has shape `(n,)`. `W` need not be symmetric.

  $$
  s_i = \sum_{a} \sum_{b} X_{ia} W_{ab} Y_{ib}
  $$

  **`weighted_outers(X, R)`** adds up the outer product of each row with itself, once for each column $g$ of the weights
  `R`. The shapes are `(n, d)` and `(n, k)`, and the result $S$ has shape `(k, d, d)`. Nothing is centred or averaged.

  $$
  S_{gab} = \sum_{i} R_{ig} X_{ia} X_{ib}
  $$

  **`product_traces(A, B)`** gives the trace, or sum of the diagonal, of each matrix product `A[i] @ B[i]`. The shapes are
  `(n, p, q)` and `(n, q, p)`, and the result $t$ has shape `(n,)`.

  $$
  t_i = \sum_{a} \sum_{b} A_{iab} B_{iba}
  $$
entrypoint: [pair_scores, weighted_outers, product_traces]
starter: |
  import numpy as np


  def pair_scores(X, W, Y):
      """Return X[i] @ W @ Y[i] for each i, shape (n,). X is (n, p), W is (p, q) and Y is (n, q)."""
      ...


  def weighted_outers(X, R):
      """Return the weighted sums of outer products, shape (k, d, d). X is (n, d) and R is (n, k)."""
      ...


  def product_traces(A, B):
      """Return the trace of A[i] @ B[i] for each i, shape (n,). A is (n, p, q) and B is (n, q, p)."""
      ...
solution: |
  import numpy as np


  def pair_scores(X, W, Y):
      return np.einsum("ia,ab,ib->i", X, W, Y)


  def weighted_outers(X, R):
      return np.einsum("ig,ia,ib->gab", R, X, X)


  def product_traces(A, B):
      return np.einsum("iab,iba->i", A, B)
rules:
  vectorised: true
hints:
  - Copy the subscripts from the right-hand side of each formula, one group for each factor. The subscripts of the
    left-hand side go after the arrow.
  - A letter that is in two inputs and also in the result is matched up, but not summed. An array that appears twice in a
    formula is passed twice, each time with its own letters.
  - The first is `np.einsum("ia,ab,ib->i", X, W, Y)`. The second passes `R, X, X` and ends in `->gab`. In the third, the
    last two letters change places between `A` and `B`.
examples:
  - call: pair_scores(np.array([[1.0, 0.0], [1.0, 2.0]]), np.array([[1.0, 2.0], [3.0, 4.0]]), np.array([[0.0, 1.0], [1.0, 0.0]]))
    expect: [2.0, 7.0]
    explain: The first pair picks out $W_{01} = 2$. The second gives 1 × 1 + 2 × 3.
  - call: weighted_outers(np.array([[1.0, 2.0], [0.0, 1.0]]), np.array([[2.0], [3.0]]))
    expect: [[[2.0, 4.0], [4.0, 11.0]]]
    explain: With one column of weights there is one matrix, 2 × [[1, 2], [2, 4]] + 3 × [[0, 0], [0, 1]].
  - call: product_traces(np.array([[[1.0, 2.0], [3.0, 4.0]]]), np.array([[[0.0, 1.0], [0.0, 1.0]]]))
    expect: [7.0]
    explain: The product is [[0, 3], [0, 7]], and its diagonal adds up to 7.
tests:
  - name: pair scores of random rows
    setup: |
      X, W, Y = (rng.normal(size=shape).round(2) for shape in [(n, 2), (2, 3), (n, 3)])
    call: pair_scores(X, W, Y)
    sizes: [1, 4, 100]
  - name: outer products with random weights
    setup: |
      X, R = rng.normal(size=(n, 2)).round(2), rng.normal(size=(n, 3)).round(2)
    call: weighted_outers(X, R)
    sizes: [1, 4, 100]
  - name: traces of random products
    setup: |
      A, B = rng.normal(size=(n, 2, 3)).round(2), rng.normal(size=(n, 3, 2)).round(2)
    call: product_traces(A, B)
    sizes: [1, 4, 100]
  - name: every axis has the same length
    setup: |
      A, B = rng.normal(size=(2, 3, 3, 3)).round(2)
    call: (pair_scores(A[0], A[1], A[2]), weighted_outers(B[0], B[1]), product_traces(A, B))
  - name: every axis has length 1
    setup: |
      u, v = np.array([[3.0]]), np.array([[-0.5]])
    call: (pair_scores(u, v, u), weighted_outers(u, v), product_traces(u[None], v[None]))
mistakes:
  - message: In `pair_scores` you score every row of `X` against every row of `Y`. Only matching rows are wanted, so both
      take the same letter `i`.
    code: |
      import numpy as np

      def pair_scores(X, W, Y):
          return X @ W @ Y.T

      def weighted_outers(X, R):
          return np.einsum("ig,ia,ib->gab", R, X, X)

      def product_traces(A, B):
          return np.einsum("iab,iba->i", A, B)
  - message: In `weighted_outers` each weight is squared, as it is when you weight the rows and then multiply them by
      themselves. Weight only one of the two factors.
    code: |
      import numpy as np

      def pair_scores(X, W, Y):
          return np.einsum("ia,ab,ib->i", X, W, Y)

      def weighted_outers(X, R):
          weighted = R.T[:, :, None] * X
          return weighted.swapaxes(1, 2) @ weighted

      def product_traces(A, B):
          return np.einsum("iab,iba->i", A, B)
  - message: In `product_traces` you multiply entries in the same position. The trace pairs `A[i, a, b]` with
      `B[i, b, a]`, so the letters change places.
    code: |
      import numpy as np

      def pair_scores(X, W, Y):
          return np.einsum("ia,ab,ib->i", X, W, Y)

      def weighted_outers(X, R):
          return np.einsum("ig,ia,ib->gab", R, X, X)

      def product_traces(A, B):
          return np.einsum("iab,iab->i", A, B)
  - message: In `weighted_outers` the axis for the columns of `R` comes last, as it does when `einsum` is given no arrow
      and sorts the letters. End the subscripts with `->gab`.
    code: |
      import numpy as np

      def pair_scores(X, W, Y):
          return np.einsum("ia,ab,ib->i", X, W, Y)

      def weighted_outers(X, R):
          return np.einsum("ig,ia,ib", R, X, X)

      def product_traces(A, B):
          return np.einsum("iab,iba->i", A, B)
alternatives:
  - |
    import numpy as np

    def pair_scores(X, W, Y):
        return (X @ W * Y).sum(axis=1)

    def weighted_outers(X, R):
        return (R.T[:, None, :] * X.T) @ X

    def product_traces(A, B):
        return np.trace(A @ B, axis1=1, axis2=2)
plots:
  - title: Each point scored against itself
    caption: With `Y` equal to `X`, the pair score is a quadratic form, here $x^2 - 1.2xy + y^2$. It is a bowl that is
      lowest at the origin, and the weights off the diagonal stretch it along the line $y = x$.
    x_label: x
    y_label: y
    equal_axes: true
    setup: |
      ticks = np.linspace(-2, 2, 31)
      grid = np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2)
    heat_map:
      values: np.reshape(pair_scores(grid, np.array([[1.0, -0.6], [-0.6, 1.0]]), grid), (31, 31))
      x: ticks
      y: ticks
equivalent:
  - mutant: "return np.einsum('ig,ia,ib->gba', R, X, X)"
    why: The outer product of a row with itself is symmetric, so swapping its two axes changes nothing.
follow_up:
  question: Both `np.diag(X @ W @ Y.T)` and the `einsum` give the pair scores. How do they compare on 100,000 samples?
  answer: |
    The first builds all $n^2$ scores, which is 80 GB, and keeps only $n$ of them. The `einsum` works out only those $n$.
    It is not always the quickest way, though: `(X @ W * Y).sum(axis=1)` hands most of the work to a tuned matrix
    product. With `optimize=True`, `einsum` looks for such an order itself.
related: [pairwise-distance-matrix]
