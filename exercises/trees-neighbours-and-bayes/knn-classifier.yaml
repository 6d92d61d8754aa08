format: 1
title: Let the neighbours vote
difficulty: easy
order: 10
prompt: |
  The $k$-nearest-neighbour classifier has no training step. It keeps the data, and labels a new point by a vote among
  the $k$ training samples closest to it. Closeness is the Euclidean distance

  $$
  d(q, x) = \sqrt{\sum_j (q_j - x_j)^2}
  $$

  between the query $q$ and a training sample $x$, where $j$ runs over the features.

  Write `knn_classify(X, y, queries, k)`, which returns an integer array of shape `(m,)`: the most common label among
  each query's $k$ nearest samples.

  - `X` is an array of shape `(n, d)` and `queries` one of shape `(m, d)`, of ints or floats, with $m \ge 1$ and
    $1 \le k \le n$.
  - `y` is an array of `n` non-negative integers. They need not be consecutive.
  - Of two samples at the same distance, the **earlier row** of `X` counts as nearer.
  - A tied vote goes to the **smallest label**.
entrypoint: knn_classify
starter: |
  import numpy as np


  def knn_classify(X, y, queries, k):
      """Return the winning label among each query's k nearest samples, shape (m,).

      X: (n, d) training samples; y: their n labels; queries: (m, d)
      """
      ...
solution: |
  import numpy as np


  def knn_classify(X, y, queries, k):
      squared = ((queries[:, None] - X) ** 2).sum(axis=2)
      nearest = np.argsort(squared, axis=1, kind="stable")[:, :k]
      return np.array([np.bincount(votes).argmax() for votes in y[nearest]])
hints:
  - Start with a table of distances, with a row for each query. Squared distances give the same order.
  - '`np.argsort` keeps tied items in their original order only if you pass `kind="stable"`.'
  - Take the first `k` columns of the sorted indices and look up their labels. For one row of labels,
    `np.bincount(row).argmax()` is the winner, and it prefers the smallest label.
examples:
  - call: knn_classify(np.array([[0], [2], [3], [9]]), np.array([0, 1, 1, 0]), np.array([[0.5]]), 3)
    expect: [1]
    explain: The nearest sample has label 0, but the next two have label 1 and outvote it.
  - call: knn_classify(np.array([[0, 0], [4, 0], [9, 9]]), np.array([7, 2, 5]), np.array([[1, 0], [8, 9]]), 2)
    expect: [2, 2]
    explain: The first query's neighbours vote 7 and 2, and the second's vote 5 and 2. Both ties go to the smaller label.
tests:
  - name: random points
    setup: |
      X, y, queries = rng.normal(size=(n, 3)).round(3), rng.integers(3, size=n), rng.normal(size=(6, 3)).round(3)
    call: knn_classify(X, y, queries, min(n, 5))
    sizes: [1, 8, 200]
  - name: many samples at the same distance
    setup: |
      X, y, queries = rng.integers(3, size=(n, 2)), rng.integers(9, size=n), rng.integers(3, size=(8, 2))
    call: knn_classify(X, y, queries, 1)
    sizes: [1, 100]
  - name: a diagonal neighbour
    call: knn_classify(np.array([[0, 3], [2, 2]]), np.array([0, 1]), np.array([[0, 0]]), 1)
  - name: every sample votes
    call: knn_classify(np.array([[0], [1], [5], [6], [7]]), np.array([3, 10, 40, 40, 8]), np.array([[0], [7]]), 5)
mistakes:
  - message: The furthest samples are voting. Sort the distances from small to large and take the first `k`.
    code: |
      import numpy as np

      def knn_classify(X, y, queries, k):
          squared = ((queries[:, None] - X) ** 2).sum(axis=2)
          nearest = np.argsort(-squared, axis=1, kind="stable")[:, :k]
          return np.array([np.bincount(votes).argmax() for votes in y[nearest]])
  - message: You add up absolute differences, which is the Manhattan distance. Square the differences.
    code: |
      import numpy as np

      def knn_classify(X, y, queries, k):
          squared = np.abs(queries[:, None] - X).sum(axis=2)
          nearest = np.argsort(squared, axis=1, kind="stable")[:, :k]
          return np.array([np.bincount(votes).argmax() for votes in y[nearest]])
  - message: A tied vote goes to the nearer neighbour in your version. It should go to the smallest label.
    code: |
      import numpy as np

      def knn_classify(X, y, queries, k):
          squared = ((queries[:, None] - X) ** 2).sum(axis=2)
          nearest = np.argsort(squared, axis=1, kind="stable")[:, :k]
          return np.array([max(votes, key=list(votes).count) for votes in y[nearest]])
  - message: You average the neighbours' labels. Labels are names and not amounts, so count the votes for each.
    code: |
      import numpy as np

      def knn_classify(X, y, queries, k):
          squared = ((queries[:, None] - X) ** 2).sum(axis=2)
          nearest = np.argsort(squared, axis=1, kind="stable")[:, :k]
          return np.array([round(votes.mean()) for votes in y[nearest]])
alternatives:
  - |
    def knn_classify(X, y, queries, k):
        answers = []
        for q in queries:
            rows = sorted(range(len(X)), key=lambda i: (X[i] - q) @ (X[i] - q))
            votes = sorted(y[rows[:k]].tolist())
            answers.append(max(votes, key=votes.count))
        return answers
  - |
    import numpy as np


    def knn_classify(X, y, queries, k):
        distances = np.linalg.norm(queries[:, None] - X, axis=2)
        nearest = np.argsort(distances, axis=1, kind="stable")[:, :k]
        return np.array([np.bincount(votes).argmax() for votes in y[nearest]])
equivalent:
  - mutant: squared = ((queries[:, None] - X) ** 2).mean(axis=2)
    why: It scales every distance alike, and only their order is used.
plots:
  - title: One neighbour
    caption: The classes overlap. With one neighbour every training sample owns a patch, however unusual it is.
    setup: &scene |
      y = np.arange(80) % 2
      X = rng.normal(0, 0.9, size=(80, 2)) + (y[:, None] - 0.5) * 1.3
      axis = np.linspace(-3, 3, 40)
      grid = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    heat_map: {values: 'np.reshape(knn_classify(X, y, grid, 1), (40, 40))', x: axis, y: axis}
    points: [{x: 'X[:, 0]', y: 'X[:, 1]', labels: y}]
  - title: Fifteen neighbours
    caption: With fifteen neighbours the strays are outvoted, and the boundary is smoother.
    setup: *scene
    heat_map: {values: 'np.reshape(knn_classify(X, y, grid, 15), (40, 40))', x: axis, y: axis}
    points: [{x: 'X[:, 0]', y: 'X[:, 1]', labels: y}]
follow_up:
  question: Why is the error on the training data useless for choosing $k$?
  answer: |
    Each training sample is its own nearest neighbour, so $k = 1$ makes no errors at all, unless identical rows have
    different labels. That says nothing about new points. Choose $k$ on held-out data.
related: [distance-weighted-regression, kd-tree-search]
