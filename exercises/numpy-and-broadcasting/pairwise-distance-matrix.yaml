format: 1
title: Every distance at once
difficulty: medium
order: 100
prompt: |
  Clustering, retrieval and kernel methods all begin with the distance from every point in one set to every point in
  another:

  $$
  D_{ij} = \lVert a_i - b_j \rVert = \sqrt{\sum_{t=1}^{d} (a_{it} - b_{jt})^2}
  $$

  Here $a_i$ is row $i$ of `A`, $b_j$ is row $j$ of `B`, and $t$ runs over their $d$ coordinates. Broadcasting can form
  all the differences in one go, but that takes $n \times m \times d$ floats for an answer of only $n \times m$.
  Multiplying out the square, with $\cdot$ for the dot product, shows a way round:

  $$
  \lVert a - b \rVert^2 = \lVert a \rVert^2 + \lVert b \rVert^2 - 2\, a \cdot b
  $$

  Write `distance_matrix(A, B)`, which returns $D$ as an array of shape `(n, m)`.

  - `A` and `B` are float arrays of shapes `(n, d)` and `(m, d)`, with $n, m, d \ge 1$ and coordinates between −10 and 10.
  - An array of shape `(n, m, d)` may not fit in memory: one test has $n = 200$, $m = 250$ and $d = 400$.
  - The same point can be in both sets. Its distance must not be NaN, whatever rounding does to the formula.
  - Each distance is accepted if it is within 0.0001 of the true one.
entrypoint: distance_matrix
starter: |
  import numpy as np


  def distance_matrix(A, B):
      """Return the Euclidean distance from each row of A to each row of B, shape (n, m).

      A: float array of shape (n, d)
      B: float array of shape (m, d)
      """
      ...
solution: |
  import numpy as np


  def distance_matrix(A, B):
      squared = (A**2).sum(axis=1)[:, None] + (B**2).sum(axis=1) - 2 * A @ B.T
      return np.sqrt(np.maximum(squared, 0))
compare:
  atol: 0.00011
rules:
  vectorised: true
limits:
  memory_mb: 128
hints:
  - Of the three terms, one depends only on $i$, one only on $j$, and one on both. Which product of matrices holds every
    dot product?
  - Add a column of shape `(n, 1)` to a row of shape `(m,)`, and subtract `2 * A @ B.T`. Where the true result is 0,
    rounding can leave it just below 0.
  - Form `(A**2).sum(axis=1)[:, None] + (B**2).sum(axis=1) - 2 * A @ B.T`, raise anything negative to 0 with
    `np.maximum`, and take the square root.
examples:
  - call: distance_matrix(np.array([[0.0, 0.0], [3.0, 0.0]]), np.array([[3.0, 4.0], [3.0, 0.0], [-1.0, 0.0]]))
    expect: [[5.0, 3.0, 1.0], [4.0, 0.0, 4.0]]
    explain: There is a row for each point of `A`. The second of them is also in `B`, at a distance of 0.
  - call: distance_matrix(np.array([[1.0, 2.0, 2.0]]), np.array([[2.0, 4.0, 4.0]]))
    expect: [[3.0]]
    explain: The squared lengths are 9 and 36 and the dot product is 18, so the squared distance is 9 + 36 − 36.
tests:
  - name: random points
    setup: |
      A = rng.uniform(-5, 5, size=(n, 3)).round(2)
      B = rng.uniform(-5, 5, size=(min(n, 20) + 1, 3)).round(2)
    call: distance_matrix(A, B)
    sizes: [1, 4, 60]
  - name: a set against itself
    setup: |
      A = rng.uniform(-10, 10, size=(n, 7)).round(3)
    call: distance_matrix(A, A)
    sizes: [1, 5, 50]
  - name: close points on a line
    call: distance_matrix(np.array([[9.5], [-0.25]]), np.array([[9.502], [-0.5]]))
  - name: many coordinates (some of the distances are compared)
    setup: |
      A, B = rng.integers(-8, 9, size=(200, 400)) / 4, rng.integers(-8, 9, size=(250, 400)) / 4
    call: np.asarray(distance_matrix(A, B))[::20, ::25]
mistakes:
  - message: These are the squared distances. Take the square root at the end.
    code: |
      import numpy as np

      def distance_matrix(A, B):
          return (A**2).sum(axis=1)[:, None] + (B**2).sum(axis=1) - 2 * A @ B.T
  - message: The distance from a point to itself is sometimes NaN. Rounding can leave its square just below 0, so use
      `np.maximum(squared, 0)` before the root.
    code: |
      import numpy as np

      def distance_matrix(A, B):
          return np.sqrt((A**2).sum(axis=1)[:, None] + (B**2).sum(axis=1) - 2 * A @ B.T)
  - message: The dot product is subtracted only once. Multiplying out the square gives `2 * A @ B.T`.
    code: |
      import numpy as np

      def distance_matrix(A, B):
          return np.sqrt(np.maximum((A**2).sum(axis=1)[:, None] + (B**2).sum(axis=1) - A @ B.T, 0))
  - message: Your matrix has a row for each point of `B`. The rows belong to `A`, and the columns to `B`.
    code: |
      import numpy as np

      def distance_matrix(A, B):
          return np.sqrt(np.maximum((B**2).sum(axis=1)[:, None] + (A**2).sum(axis=1) - 2 * B @ A.T, 0))
alternatives:
  - |
    import numpy as np

    def distance_matrix(A, B):
        squared = np.zeros((len(A), len(B)))
        for a, b in zip(A.T, B.T):
            squared += np.subtract.outer(a, b) ** 2
        return squared**0.5
plots:
  - title: Three clusters as distances
    caption: Thirty points, listed cluster by cluster, are compared with themselves. Small distances make three blocks on
      the diagonal. The first two clusters are nearer to each other than either is to the third.
    x_label: point
    y_label: point
    equal_axes: true
    setup: |
      points = np.repeat([[0.0, 0.0], [3.0, 0.0], [2.0, 7.0]], 10, axis=0) + rng.normal(0, 0.4, size=(30, 2))
    heat_map:
      values: distance_matrix(points, points)
follow_up:
  question: What does the multiplied-out formula give for the one-dimensional points 1,000,000,000 and 1,000,000,001? How
    could you rescue it?
  answer: |
    It gives 0 instead of 1. The squares are near $10^{18}$, where neighbouring floats are 128 apart, so a difference of 1
    is lost. Distances do not change when both sets move together, so subtract the same central point, such as the mean of
    `A`, from both sets first.
related: [top-k-per-row, nearest-centroid-classifier]
