format: 1
title: Nearer neighbours count for more
difficulty: easy
order: 20
prompt: |
  Neighbours can predict a number too, by averaging their targets. A plain average gives a distant neighbour as much
  say as a close one, so it is common to weight each by the inverse of its distance:

  $$
  \hat y = \frac{\sum_{i \in N} y_i / d_i}{\sum_{i \in N} 1 / d_i}
  $$

  Here $N$ holds the $k$ training samples nearest to the query, $y_i$ is the target of sample $i$, and $d_i$ is its
  Euclidean distance from the query (not the square of it).

  Write `knn_regress(X, y, queries, k)`, which returns an array of shape `(m,)`, with $\hat y$ for each query.

  - `X`, `y` and `queries` are arrays of shapes `(n, d)`, `(n,)` and `(m, d)`, of ints or floats, with $m \ge 1$ and
    $1 \le k \le n$.
  - If any of the $k$ neighbours is at distance exactly 0, predict the plain mean of the targets of those at distance 0.
  - No tie in distance affects which $k$ samples are nearest.
entrypoint: knn_regress
starter: |
  import numpy as np


  def knn_regress(X, y, queries, k):
      """Return the inverse-distance average of each query's k nearest targets, shape (m,).

      X: (n, d) training samples; y: their n targets; queries: (m, d)
      """
      ...
solution: |
  import numpy as np


  def knn_regress(X, y, queries, k):
      predictions = []
      for query in queries:
          distances = np.sqrt(((X - query) ** 2).sum(axis=1))
          nearest = np.argsort(distances)[:k]
          d = distances[nearest]
          weights = d == 0 if (d == 0).any() else 1 / d
          predictions.append(np.average(y[nearest], weights=weights))
      return np.array(predictions)
hints:
  - Deal with one query at a time. You need both the distances and the targets of its `k` nearest samples.
  - Look for a distance of 0 before you divide. In that case the weights are 1 for the exact matches and 0 for the rest.
  - With `nearest = np.argsort(distances)[:k]`, the usual case is `np.average(y[nearest], weights=1 / distances[nearest])`.
examples:
  - call: knn_regress(np.array([[0], [4], [20]]), np.array([10, 30, 99]), np.array([[1]]), 2)
    expect: [15.0]
    explain: The distances are 1 and 3, so the prediction is $(10 + 30/3) / (1 + 1/3)$.
  - call: knn_regress(np.array([[1, 1], [1, 1], [2, 1]]), np.array([4, 7, 50]), np.array([[1, 1]]), 3)
    expect: [5.5]
    explain: Two samples match the query exactly, so only their targets count.
tests:
  - name: random points
    setup: |
      X, y, queries = rng.normal(size=(n, 3)).round(3), rng.normal(size=n).round(2), rng.normal(size=(3, 3)).round(3)
    call: knn_regress(X, y, queries, min(n, 4))
    sizes: [1, 7, 200]
  - name: an exact match for one query only
    call: knn_regress(np.array([[0, 0], [3, 4], [9, 1]]), np.array([0, 800, -5]), np.array([[0, 0], [3, 3]]), 2)
  - name: close but not equal
    call: knn_regress(np.array([[0.0], [0.000004]]), np.array([1.0, 9.0]), np.array([[0.000001]]), 2)
  - name: one neighbour
    call: knn_regress(np.array([[0], [5]]), np.array([2.5, -1.0]), np.array([[1], [40]]), 1)
mistakes:
  - message: Your weights are one over the squared distance. Take the square root first.
    code: |
      import numpy as np

      def knn_regress(X, y, queries, k):
          predictions = []
          for query in queries:
              distances = np.sqrt(((X - query) ** 2).sum(axis=1))
              nearest = np.argsort(distances)[:k]
              d = distances[nearest]
              weights = d == 0 if (d == 0).any() else 1 / d**2
              predictions.append(np.average(y[nearest], weights=weights))
          return np.array(predictions)
  - message: You weight by the distance, so the furthest neighbour has the most say. Use `1 / d`.
    code: |
      import numpy as np

      def knn_regress(X, y, queries, k):
          predictions = []
          for query in queries:
              distances = np.sqrt(((X - query) ** 2).sum(axis=1))
              nearest = np.argsort(distances)[:k]
              d = distances[nearest]
              weights = d == 0 if (d == 0).any() else d
              predictions.append(np.average(y[nearest], weights=weights))
          return np.array(predictions)
  - message: An exact match makes you divide by zero. Average the targets of the exact matches in that case.
    code: |
      import numpy as np

      def knn_regress(X, y, queries, k):
          predictions = []
          for query in queries:
              distances = np.sqrt(((X - query) ** 2).sum(axis=1))
              nearest = np.argsort(distances)[:k]
              d = distances[nearest]
              weights = 1 / d
              predictions.append(np.average(y[nearest], weights=weights))
          return np.array(predictions)
  - message: You use only one exact match. Where there are several, average their targets.
    code: |
      import numpy as np

      def knn_regress(X, y, queries, k):
          predictions = []
          for query in queries:
              distances = np.sqrt(((X - query) ** 2).sum(axis=1))
              nearest = np.argsort(distances)[:k]
              d = distances[nearest]
              weights = np.arange(k) == 0 if (d == 0).any() else 1 / d
              predictions.append(np.average(y[nearest], weights=weights))
          return np.array(predictions)
alternatives:
  - |
    import numpy as np

    def knn_regress(X, y, queries, k):
        D = np.linalg.norm(queries[:, None] - X, axis=2)
        inside = D <= np.sort(D, axis=1)[:, [k - 1]]
        W = np.where(D.min(axis=1, keepdims=True) == 0, D == 0, inside / np.where(D == 0, 1, D))
        return W @ y / W.sum(axis=1)
  - |
    import numpy as np


    def knn_regress(X, y, queries, k):
        predictions = []
        for query in queries:
            distances = np.linalg.norm(X - query, axis=1)
            nearest = np.argsort(distances)[:k]
            exact = distances[nearest] == 0
            weights = exact if exact.any() else 1 / distances[nearest]
            predictions.append(np.average(y[nearest], weights=weights))
        return np.array(predictions)
equivalent:
  - mutant: distances = np.sqrt(((X - query) ** 2).mean(axis=1))
    why: It scales every distance alike, which keeps their order and cancels in the weighted average.
  - mutant: weights = d == 0 if (d == 0).any() else 2 / d
    why: A factor common to all the weights cancels in the weighted average.
plots:
  - title: Through every sample
    caption: The curve passes through each sample, because a weight grows without limit as its distance shrinks. It jumps
      where one neighbour gives way to another.
    x_label: x
    y_label: prediction
    setup: |
      x, y = np.array([0.5, 1.5, 2.0, 3.5, 4.5, 6.0, 7.0]), np.array([0.4, 1.2, 0.8, -0.3, -1.1, -0.2, 0.7])
      grid = np.linspace(0, 8, 321) + 0.001
    curves: [{name: three neighbours, x: grid, y: 'knn_regress(x[:, None], y, grid[:, None], 3)'}]
    points: [{x: x, y: y}]
follow_up:
  question: The targets follow $y = 2x$ for $x$ from 0 to 10. What does this model predict at $x = 100$?
  answer: |
    At most 20. The prediction is an average with positive weights, so it never leaves the range of the training
    targets. Neighbours cannot extend a trend, and nor can a regression tree.
related: [kd-tree-search, gradient-boosted-stumps]
