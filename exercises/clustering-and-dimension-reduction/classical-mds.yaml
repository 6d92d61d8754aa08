format: 1
title: A map from distances alone
difficulty: medium
order: 100
prompt: |
  Sometimes you know how far apart $n$ things are, but have no coordinates for them. **Classical multidimensional
  scaling** recovers a map. It first turns the distances into the dot products that centred points would have:

  $$
  B = -\tfrac12 \, H S H, \qquad S_{ij} = D_{ij}^2, \qquad H = I - \tfrac1n \mathbf{1}\mathbf{1}^\top
  $$

  Here $D_{ij}$ is the distance between things $i$ and $j$, $I$ is the identity and $\mathbf{1}\mathbf{1}^\top$ is the
  $n \times n$ matrix of ones. If $\lambda_j$ is the $j$-th largest eigenvalue of $B$ and $v_j$ is its unit eigenvector,
  then column $j$ of the map is

  $$
  \sqrt{\max(\lambda_j, 0)} \; v_j
  $$

  Distances that no set of points could have, such as some journey times, give negative eigenvalues. "Largest" means
  by signed value, so these come last, and their columns are all zero.

  Write `classical_mds(D, k)`, which returns the first `k` columns as an array of shape `(n, k)`.

  - `D` is a symmetric float array of shape `(n, n)`, with zeros on its diagonal and no negative entries.
  - $1 \le k \le n$, and no positive eigenvalue is repeated. You may use `np.linalg`.
entrypoint: classical_mds
starter: |
  import numpy as np


  def classical_mds(D, k):
      """Return k coordinates for each of the n things, shape (n, k).

      D: distances, not squared, shape (n, n)
      """
      ...
solution: |
  import numpy as np


  def classical_mds(D, k):
      H = np.eye(len(D)) - 1 / len(D)
      values, vectors = np.linalg.eigh(-0.5 * H @ D**2 @ H)
      top = np.argsort(-values)[:k]
      return vectors[:, top] * np.sqrt(np.maximum(values[top], 0))
compare:
  up_to: sign
  axis: 1
  atol: 1e-4
hints:
  - If the rows of $Y$ are centred points, then $B = YY^\top$. You are looking for a square root of $B$.
  - Square the entries of `D`, not the matrix. $B$ is symmetric, so use `np.linalg.eigh`, and remember that its
    eigenvalues run upwards.
  - Let `H = np.eye(n) - 1 / n` and decompose `-0.5 * H @ D**2 @ H`. With `top = np.argsort(-values)[:k]`, return
    `vectors[:, top] * np.sqrt(np.maximum(values[top], 0))`.
examples:
  - call: classical_mds(np.array([[0.0, 1.0, 5.0], [1.0, 0.0, 4.0], [5.0, 4.0, 0.0]]), 1)
    expect: [[-2.0], [-1.0], [3.0]]
    explain: Points at 0, 1 and 5 have these distances. The map is those points with their mean subtracted.
  - call: classical_mds(np.array([[0.0, 1.0, 4.0], [1.0, 0.0, 1.0], [4.0, 1.0, 0.0]]), 3)
    expect: [[-2.0, 0.0, 0.0], [0.0, 0.0, 0.0], [2.0, 0.0, 0.0]]
    explain: No triangle has sides 1, 1 and 4. The eigenvalues are 8, 0 and −2, so only the first column is used.
tests:
  - name: distances between random points
    setup: |
      points = rng.normal(size=(n, 3)) * [3, 2, 1]
      D = np.linalg.norm(points[:, None] - points, axis=2).round(3)
    call: classical_mds(D, min(n, 2))
    sizes: [1, 4, 30]
  - name: distances that no points have
    setup: |
      D = np.triu(rng.uniform(0.1, 5, size=(n, n)).round(2), 1)
      D = D + D.T
    call: classical_mds(D, n - 1)
    sizes: [5, 9]
  - name: two things close together
    call: classical_mds(np.array([[0.0, 0.3], [0.3, 0.0]]), 1)
  - name: two things in the same place
    call: classical_mds(np.array([[0.0, 0.0, 6.0], [0.0, 0.0, 6.0], [6.0, 6.0, 0.0]]), 2)
mistakes:
  - message: You centre the distances themselves. Square each one first.
    code: |
      import numpy as np

      def classical_mds(D, k):
          H = np.eye(len(D)) - 1 / len(D)
          values, vectors = np.linalg.eigh(-0.5 * H @ D @ H)
          top = np.argsort(-values)[:k]
          return vectors[:, top] * np.sqrt(np.maximum(values[top], 0))
  - message: You scale each eigenvector by its eigenvalue. Use the square root, since `B` is the map times its own
      transpose.
    code: |
      import numpy as np

      def classical_mds(D, k):
          H = np.eye(len(D)) - 1 / len(D)
          values, vectors = np.linalg.eigh(-0.5 * H @ D**2 @ H)
          top = np.argsort(-values)[:k]
          return vectors[:, top] * np.maximum(values[top], 0)
  - message: You treat a negative eigenvalue as though it were positive, as an SVD does. Sort by signed value, and give
      negative ones a column of zeros.
    code: |
      import numpy as np

      def classical_mds(D, k):
          H = np.eye(len(D)) - 1 / len(D)
          values, vectors = np.linalg.eigh(-0.5 * H @ D**2 @ H)
          values = np.abs(values)
          top = np.argsort(-values)[:k]
          return vectors[:, top] * np.sqrt(np.maximum(values[top], 0))
  - message: The square root of a negative eigenvalue gives NaN. Clip the eigenvalues at 0 first.
    code: |
      import numpy as np

      def classical_mds(D, k):
          H = np.eye(len(D)) - 1 / len(D)
          values, vectors = np.linalg.eigh(-0.5 * H @ D**2 @ H)
          top = np.argsort(-values)[:k]
          return vectors[:, top] * np.sqrt(values[top])
alternatives:
  - |
    import numpy as np

    def classical_mds(D, k):
        S = D * D
        B = (S.mean(axis=0) + S.mean(axis=1)[:, None] - S - S.mean()) / 2
        values, vectors = np.linalg.eigh(B)
        return (vectors @ np.diag(values.clip(0) ** 0.5))[:, ::-1][:, :k]
  - |
    import numpy as np


    def classical_mds(D, k):
        n = len(D)
        H = np.eye(n) - 1 / n
        values, vectors = np.linalg.eigh(-0.5 * H @ D**2 @ H)
        top = np.argsort(-values)[:k]
        return vectors[:, top] * np.sqrt(np.maximum(values[top], 0))
plots:
  - title: A spiral, rebuilt
    caption: Your function saw only the distances. The spiral comes back with its shape and size, but centred, turned
      and perhaps mirrored.
    equal_axes: true
    setup: |
      t = np.linspace(1, 11, 60)
      points = np.c_[t * np.cos(t) + 24, t * np.sin(t)]
      Y = np.array(classical_mds(np.linalg.norm(points[:, None] - points, axis=2), 2))
    curves:
      - name: original
        x: points[:, 0]
        y: points[:, 1]
        dashed: true
      - name: from distances
        x: Y[:, 0]
        y: Y[:, 1]
follow_up:
  question: If `D` holds the Euclidean distances between the rows of a data matrix, how does the map compare with that
    data's principal component scores?
  answer: They are the same, up to the sign of each column. Write the centred data as $U \Sigma V^\top$. Its scores are
    $U\Sigma$, and $B = U \Sigma^2 U^\top$, whose scaled eigenvectors are $U\Sigma$ too. To get something new, supply
    other distances. Shortest paths through a graph of near neighbours give the method called Isomap.
related: [pca-and-whitening, t-sne-affinities]
