format: 1
title: A tree of clusters
difficulty: hard
order: 130
prompt: |
  **Agglomerative clustering** gives you every number of clusters at once. It starts with each sample on its own, and
  merges the two closest clusters again and again until one is left. What "closest" means is the **linkage**. For
  clusters $A$ and $B$, with Euclidean distances between samples:

  | `method` | Distance between $A$ and $B$ |
  | --- | --- |
  | `"single"` | the smallest distance from a sample of $A$ to a sample of $B$ |
  | `"complete"` | the largest such distance |
  | `"average"` | the mean of all $n_A n_B$ such distances |
  | `"ward"` | $\sqrt{\dfrac{2 n_A n_B}{n_A + n_B}} \; \lVert \mu_A - \mu_B \rVert$ |

  Here $n_A$ and $n_B$ are the sizes of the clusters, and $\mu_A$ and $\mu_B$ are their means.

  Write `linkage(X, method)`, which returns a float array of shape `(n - 1, 4)` with one row for each merge, in order.
  The samples are clusters 0 to $n - 1$, and the merge in row $t$, counting from 0, makes cluster $n + t$. A row is
  `[a, b, height, size]`:

  - `a` and `b` are the numbers of the two merged clusters, with `a < b`;
  - `height` is the linkage distance between them;
  - `size` is the number of samples in the new cluster.

  `X` is a float array of shape `(n, d)`, with $2 \le n \le 40$. Two samples may coincide, but there is never a tie for
  the closest pair of clusters.
entrypoint: linkage
starter: |
  import numpy as np


  def linkage(X, method):
      """Return the merges as rows [a, b, height, size], shape (n - 1, 4).

      X: samples, shape (n, d)
      method: "single", "complete", "average" or "ward"
      """
      ...
solution: |
  from itertools import combinations

  import numpy as np


  def between(A, B, method):
      if method == "ward":
          factor = 2 * len(A) * len(B) / (len(A) + len(B))
          return np.sqrt(factor) * np.linalg.norm(A.mean(axis=0) - B.mean(axis=0))
      distances = np.linalg.norm(A[:, None] - B, axis=2)
      return {"single": np.min, "complete": np.max, "average": np.mean}[method](distances)


  def linkage(X, method):
      n = len(X)
      clusters = {i: X[[i]] for i in range(n)}
      gaps = {(a, b): between(X[[a]], X[[b]], method) for a, b in combinations(range(n), 2)}
      merges = []
      for new in range(n, 2 * n - 1):
          a, b = min(gaps, key=gaps.get)
          merged = np.vstack([clusters.pop(a), clusters.pop(b)])
          merges.append([a, b, gaps[a, b], len(merged)])
          gaps = {pair: gap for pair, gap in gaps.items() if a not in pair and b not in pair}
          for other, samples in clusters.items():
              gaps[other, new] = between(samples, merged, method)
          clusters[new] = merged
      return np.array(merges)
compare:
  atol: 1e-6
hints:
  - Separate two jobs, measuring the distance between two sets of samples, and keeping track of which clusters are
    alive.
  - Keep one dict from a cluster's number to its samples, and another from a pair of numbers to their distance. A merge
    changes only the distances that involve the merged clusters.
  - For `new` in `range(n, 2 * n - 1)`, take `a, b = min(gaps, key=gaps.get)`, stack their samples and record the row.
    Drop every pair that holds `a` or `b`, and add `gaps[other, new]` for each cluster that is left.
examples:
  - call: linkage(np.array([[0.0], [1.0], [4.0], [9.0]]), "single")
    expect: [[0, 1, 1.0, 2], [2, 4, 3.0, 3], [3, 5, 5.0, 4]]
    explain: Samples 0 and 1 merge into cluster 4. Sample 2 is 3 away from the nearer of them, and joins to make cluster
      5. Sample 3 comes last.
  - call: linkage(np.array([[0.0], [2.0], [5.0], [9.0]]), "complete")
    expect: [[0, 1, 2.0, 2], [2, 3, 4.0, 2], [4, 5, 9.0, 4]]
    explain: Sample 2 is 5 away from the far end of cluster 4, and only 4 away from sample 3, so those two samples pair
      up.
snippets:
  cloud: &cloud |
    X = rng.normal(0, 5, size=(n, 3)).round(3)
tests:
  - name: single linkage
    setup: *cloud
    call: linkage(X, "single")
    sizes: [2, 12]
  - name: complete linkage
    setup: *cloud
    call: linkage(X, "complete")
    sizes: [2, 12]
  - name: average linkage
    setup: *cloud
    call: linkage(X, "average")
    sizes: [2, 5, 16]
  - name: Ward linkage
    setup: *cloud
    call: linkage(X, "ward")
    sizes: [2, 5, 16]
  - name: two samples in the same place
    call: linkage(np.array([[3.0, 1.0], [0.0, 0.0], [3.0, 1.0], [9.0, 9.0]]), "average")
mistakes:
  - message: Your average linkage is the distance between the two means. It should be the mean of the distances between
      the samples.
    code: |
      from itertools import combinations

      import numpy as np

      def between(A, B, method):
          if method == "ward":
              factor = 2 * len(A) * len(B) / (len(A) + len(B))
              return np.sqrt(factor) * np.linalg.norm(A.mean(axis=0) - B.mean(axis=0))
          if method == "average":
              return np.linalg.norm(A.mean(axis=0) - B.mean(axis=0))
          distances = np.linalg.norm(A[:, None] - B, axis=2)
          return {"single": np.min, "complete": np.max, "average": np.mean}[method](distances)

      def linkage(X, method):
          n = len(X)
          clusters = {i: X[[i]] for i in range(n)}
          gaps = {(a, b): between(X[[a]], X[[b]], method) for a, b in combinations(range(n), 2)}
          merges = []
          for new in range(n, 2 * n - 1):
              a, b = min(gaps, key=gaps.get)
              merged = np.vstack([clusters.pop(a), clusters.pop(b)])
              merges.append([a, b, gaps[a, b], len(merged)])
              gaps = {pair: gap for pair, gap in gaps.items() if a not in pair and b not in pair}
              for other, samples in clusters.items():
                  gaps[other, new] = between(samples, merged, method)
              clusters[new] = merged
          return np.array(merges)
  - message: Your Ward heights are too small by a factor of the square root of 2. With the 2 in the formula, two lone
      samples merge at their plain distance.
    code: |
      from itertools import combinations

      import numpy as np

      def between(A, B, method):
          if method == "ward":
              factor = len(A) * len(B) / (len(A) + len(B))
              return np.sqrt(factor) * np.linalg.norm(A.mean(axis=0) - B.mean(axis=0))
          distances = np.linalg.norm(A[:, None] - B, axis=2)
          return {"single": np.min, "complete": np.max, "average": np.mean}[method](distances)

      def linkage(X, method):
          n = len(X)
          clusters = {i: X[[i]] for i in range(n)}
          gaps = {(a, b): between(X[[a]], X[[b]], method) for a, b in combinations(range(n), 2)}
          merges = []
          for new in range(n, 2 * n - 1):
              a, b = min(gaps, key=gaps.get)
              merged = np.vstack([clusters.pop(a), clusters.pop(b)])
              merges.append([a, b, gaps[a, b], len(merged)])
              gaps = {pair: gap for pair, gap in gaps.items() if a not in pair and b not in pair}
              for other, samples in clusters.items():
                  gaps[other, new] = between(samples, merged, method)
              clusters[new] = merged
          return np.array(merges)
  - message: Your Ward distance ignores the sizes of the clusters. Multiply the distance between the means by the square
      root in the table.
    code: |
      from itertools import combinations

      import numpy as np

      def between(A, B, method):
          if method == "ward":
              return np.linalg.norm(A.mean(axis=0) - B.mean(axis=0))
          distances = np.linalg.norm(A[:, None] - B, axis=2)
          return {"single": np.min, "complete": np.max, "average": np.mean}[method](distances)

      def linkage(X, method):
          n = len(X)
          clusters = {i: X[[i]] for i in range(n)}
          gaps = {(a, b): between(X[[a]], X[[b]], method) for a, b in combinations(range(n), 2)}
          merges = []
          for new in range(n, 2 * n - 1):
              a, b = min(gaps, key=gaps.get)
              merged = np.vstack([clusters.pop(a), clusters.pop(b)])
              merges.append([a, b, gaps[a, b], len(merged)])
              gaps = {pair: gap for pair, gap in gaps.items() if a not in pair and b not in pair}
              for other, samples in clusters.items():
                  gaps[other, new] = between(samples, merged, method)
              clusters[new] = merged
          return np.array(merges)
  - message: For average linkage you give the two merged clusters an equal say in the new distances. Weight them by
      their sizes, so that every sample counts equally.
    code: |
      from itertools import combinations

      import numpy as np

      def between(A, B, method):
          if method == "ward":
              factor = 2 * len(A) * len(B) / (len(A) + len(B))
              return np.sqrt(factor) * np.linalg.norm(A.mean(axis=0) - B.mean(axis=0))
          distances = np.linalg.norm(A[:, None] - B, axis=2)
          return {"single": np.min, "complete": np.max, "average": np.mean}[method](distances)

      def linkage(X, method):
          n = len(X)
          clusters = {i: X[[i]] for i in range(n)}
          gaps = {(a, b): between(X[[a]], X[[b]], method) for a, b in combinations(range(n), 2)}
          merges = []
          for new in range(n, 2 * n - 1):
              a, b = min(gaps, key=gaps.get)
              merged = np.vstack([clusters.pop(a), clusters.pop(b)])
              merges.append([a, b, gaps[a, b], len(merged)])
              old = gaps
              gaps = {pair: gap for pair, gap in gaps.items() if a not in pair and b not in pair}
              for other, samples in clusters.items():
                  gaps[other, new] = between(samples, merged, method)
                  if method == "average":
                      gaps[other, new] = sum(old[min(other, c), max(other, c)] for c in (a, b)) / 2
              clusters[new] = merged
          return np.array(merges)
alternatives:
  - |
    import numpy as np

    def linkage(X, method):
        n = len(X)
        D = np.sqrt(((X[:, None] - X) ** 2).sum(axis=2))
        np.fill_diagonal(D, np.inf)
        names, size, rows = list(range(n)), np.ones(n), []
        for t in range(n - 1):
            i, j = divmod(D.argmin(), n)
            p, q, height = size[i], size[j], D[i, j]
            rows.append([*sorted([names[i], names[j]]), height, p + q])
            if method == "single":
                d = np.minimum(D[i], D[j])
            elif method == "complete":
                d = np.maximum(D[i], D[j])
            elif method == "average":
                d = (p * D[i] + q * D[j]) / (p + q)
            else:
                d = np.sqrt(((p + size) * D[i] ** 2 + (q + size) * D[j] ** 2 - size * height**2) / (p + q + size))
            D[i] = D[:, i] = d
            D[j] = D[:, j] = D[i, i] = np.inf
            names[i], size[i] = n + t, p + q
        return np.array(rows)
  - |
    from itertools import combinations

    import numpy as np


    def linkage(X, method):
        n = len(X)
        distances = np.linalg.norm(X[:, None] - X, axis=2)
        clusters = {i: [i] for i in range(n)}

        def gap(A, B):
            if method == "ward":
                scale = np.sqrt(2 * len(A) * len(B) / (len(A) + len(B)))
                return scale * np.linalg.norm(X[A].mean(axis=0) - X[B].mean(axis=0))
            summary = {"single": np.min, "complete": np.max, "average": np.mean}[method]
            return summary(distances[np.ix_(A, B)])

        rows = []
        for t in range(n - 1):
            height, a, b = min((gap(clusters[a], clusters[b]), a, b) for a, b in combinations(clusters, 2))
            clusters[n + t] = clusters.pop(a) + clusters.pop(b)
            rows.append([a, b, height, len(clusters[n + t])])
        return np.array(rows)
plots:
  - title: The height of each merge
    caption: The 24 samples form three groups. With each linkage the heights creep up until the last two merges, which
      have to join whole groups. Cut the tree just before the jump.
    x_label: merge
    y_label: height
    setup: |
      X = np.repeat([[0, 0], [7, 0], [3, 8]], 8, axis=0) + rng.normal(0, 0.6, (24, 2))
    curves:
      - name: single
        x: np.arange(23)
        y: np.array(linkage(X, "single"))[:, 2]
      - name: complete
        x: np.arange(23)
        y: np.array(linkage(X, "complete"))[:, 2]
      - name: Ward
        x: np.arange(23)
        y: np.array(linkage(X, "ward"))[:, 2]
follow_up:
  question: Which linkage is a close relative of k-means, and which of DBSCAN?
  answer: Half the square of a Ward height is exactly the inertia that the merge adds, so Ward linkage greedily pursues
    the aim of k-means. Single linkage cut at a height $\varepsilon$ gives the clusters of DBSCAN with `min_samples=1`.
    It can follow any shape, but one thin chain of strays is enough to join two groups.
related: [dbscan-clusters, cluster-inertia]
