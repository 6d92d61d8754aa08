format: 1
title: Cut a graph with an eigenvector
difficulty: medium
order: 110
prompt: |
  Treat the samples as the nodes of a graph, with a weight $W_{ij}$ that is large when $i$ and $j$ are alike. A good
  split into two groups cuts only light edges. You cannot try every split, but you can ask for a number $f_i$ on each
  node that changes little across heavy edges, by making this small:

  $$
  \tfrac12 \sum_{i,j} W_{ij} (f_i - f_j)^2 = f^\top L f, \qquad L = G - W
  $$

  $G$ is the diagonal matrix of the row sums of $W$, and $L$ is the unnormalised **Laplacian**. Its smallest eigenvalue
  is 0, for a constant $f$, which splits nothing. The eigenvector of the **second smallest** eigenvalue is the *Fiedler
  vector*, and its signs give the split.

  Write `spectral_bisection(W)`, which returns `(labels, connectivity, cut)`:

  - `labels` is an int array of shape `(n,)`. It is 0 where the Fiedler vector has the same sign as at node 0, and 1
    elsewhere.
  - `connectivity` is the second smallest eigenvalue of $L$, as a float.
  - `cut` is the total weight of the edges between the two groups, as a float, with each edge counted once.

  `W` is a symmetric float array of shape `(n, n)`, with $n \ge 2$ and no negative entries. Its diagonal need not be
  zero. The graph is connected, the second smallest eigenvalue is not repeated, and no entry of the Fiedler vector is 0.
  You may use `np.linalg`.
entrypoint: spectral_bisection
starter: |
  import numpy as np


  def spectral_bisection(W):
      """Return (labels, connectivity, cut), with node 0 in group 0.

      W: symmetric edge weights, shape (n, n)
      """
      ...
solution: |
  import numpy as np


  def spectral_bisection(W):
      values, vectors = np.linalg.eigh(np.diag(W.sum(axis=1)) - W)
      signs = np.sign(vectors[:, 1])
      other = signs != signs[0]
      cut = W[other][:, ~other].sum()
      return other.astype(int), float(values[1]), float(cut)
rules:
  keep_arguments: true
hints:
  - Build $L$ first, and check that each of its rows sums to 0.
  - With `np.linalg.eigh` the eigenvalues run upwards, so you want column 1. Its overall sign is arbitrary, which is why
    you compare with node 0.
  - With `signs = np.sign(vectors[:, 1])`, the second group is `other = signs != signs[0]`. The cut is `W[other][:,
    ~other].sum()`.
examples:
  - call: spectral_bisection(np.array([[0.0, 3.0], [3.0, 0.0]]))
    expect: ([0, 1], 6.0, 3.0)
    explain: The Laplacian has eigenvalues 0 and 6, and the Fiedler vector is a multiple of $(1, -1)$. The only edge is
      cut.
  - setup: |
      W = np.array([[0, 4, 1, 0], [4, 0, 0, 1], [1, 0, 0, 4], [0, 1, 4, 0]], dtype=float)
    call: spectral_bisection(W)
    expect: ([0, 0, 1, 1], 2.0, 2.0)
    explain: Two tight pairs are joined by two edges of weight 1. The vector $(1, 1, -1, -1)$ has eigenvalue 2, and cuts
      just those.
tests:
  - name: random weights
    setup: |
      W = np.triu(rng.choice(np.arange(1, 1000), size=(n, n), replace=False) / 100, 1)
      W = W + W.T
    call: spectral_bisection(W)
    sizes: [2, 5, 8, 24]
  - name: groups of unequal size, with weights on the diagonal
    setup: |
      x = np.array([3.1, 0.0, 0.4, 3.6, 0.9, -0.3, 0.2])
      W = np.exp(-np.abs(x[:, None] - x)).round(3)
    call: spectral_bisection(W)
  - name: a shuffled path
    setup: |
      place = np.array([2, 5, 0, 3, 1, 4])
      W = (np.abs(place[:, None] - place) == 1) * 1.0
    call: spectral_bisection(W)
mistakes:
  - message: You count each cut edge twice, once from each end. Sum the weights from one group to the other only.
    code: |
      import numpy as np

      def spectral_bisection(W):
          values, vectors = np.linalg.eigh(np.diag(W.sum(axis=1)) - W)
          signs = np.sign(vectors[:, 1])
          other = signs != signs[0]
          cut = W[other[:, None] != other].sum()
          return other.astype(int), float(values[1]), float(cut)
  - message: Your groups are the right ones but sometimes swapped. An eigenvector's sign is arbitrary, so label each
      node by whether it agrees with node 0.
    code: |
      import numpy as np

      def spectral_bisection(W):
          values, vectors = np.linalg.eigh(np.diag(W.sum(axis=1)) - W)
          signs = np.sign(vectors[:, 1])
          other = signs > 0
          cut = W[other][:, ~other].sum()
          return other.astype(int), float(values[1]), float(cut)
  - message: You take a row of the eigenvector matrix. The eigenvectors are its columns.
    code: |
      import numpy as np

      def spectral_bisection(W):
          values, vectors = np.linalg.eigh(np.diag(W.sum(axis=1)) - W)
          signs = np.sign(vectors[1])
          other = signs != signs[0]
          cut = W[other][:, ~other].sum()
          return other.astype(int), float(values[1]), float(cut)
  - message: You split at the median, which forces groups of nearly equal size. Split by sign.
    code: |
      import numpy as np

      def spectral_bisection(W):
          values, vectors = np.linalg.eigh(np.diag(W.sum(axis=1)) - W)
          signs = vectors[:, 1] > np.median(vectors[:, 1])
          other = signs != signs[0]
          cut = W[other][:, ~other].sum()
          return other.astype(int), float(values[1]), float(cut)
alternatives:
  - |
    import numpy as np

    def spectral_bisection(W):
        L = np.eye(len(W)) * W.sum(axis=0) - W
        f = np.linalg.svd(L)[2][-2]
        labels = np.where(f * f[0] > 0, 0, 1)
        return labels, f @ L @ f, labels @ L @ labels
  - |
    import numpy as np


    def spectral_bisection(W):
        values, vectors = np.linalg.eigh(np.diag(W.sum(axis=1)) - W)
        fiedler = vectors[:, 1]
        other = np.sign(fiedler) != np.sign(fiedler[0])
        return other.astype(int), float(values[1]), float(W[other][:, ~other].sum())
plots:
  - title: One ring inside another
    caption: Weights fall quickly with distance, so each ring is held together by a chain of heavy edges, and only light
      ones cross the gap. Two k-means centres could only cut this picture with a straight line.
    equal_axes: true
    setup: |
      t = np.linspace(0, 2 * np.pi, 50, endpoint=False)
      ring = np.c_[np.cos(t), np.sin(t)]
      X = np.r_[ring, 3 * ring] + rng.normal(0, 0.07, (100, 2))
      W = np.exp(-3 * ((X[:, None] - X) ** 2).sum(axis=2))
    points:
      - x: X[:, 0]
        y: X[:, 1]
        labels: spectral_bisection(W)[0]
follow_up:
  question: What happens to the eigenvalues of $L$ if the graph falls into three separate pieces?
  answer: Three of them are 0, because any $f$ that is constant on each piece costs nothing. If light edges join the
    pieces, two of those rise only a little. So a jump after the $k$-th smallest eigenvalue suggests $k$ clusters, and
    running k-means on the rows of the first $k$ eigenvectors finds them.
equivalent:
  - mutant: 'values, vectors = np.linalg.eigh(np.diag(W.sum(axis=0)) - W)'
    why: The weights are symmetric, so row sums and column sums agree.
related: [dbscan-clusters]
