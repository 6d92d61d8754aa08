format: 1
title: Silhouettes
difficulty: medium
order: 70
prompt: |
  Inertia rewards tight clusters, but says nothing about the gaps between them. The **silhouette** asks of each sample
  whether it is nearer to its own cluster than to the next best:

  $$
  s_i = \frac{b_i - a_i}{\max(a_i, b_i)}
  $$

  - $a_i$ is the mean distance from sample $i$ to the **other** samples of its own cluster.
  - For $b_i$, take the mean distance from sample $i$ to the samples of each other cluster, and keep the smallest of
    those means.

  Distances are Euclidean and not squared. A value near 1 means well placed, and a negative one means that another
  cluster would suit the sample better.

  Write `silhouettes(X, labels)`, which returns every $s_i$ as an array of shape `(n,)`.

  - `X` is a float array of shape `(n, d)`, with $2 \le n \le 1024$. Rows may repeat.
  - `labels` is an int array of shape `(n,)` with at least two different values. They can be any ints, and −1 is a
    cluster like any other.
  - A sample that is alone in its cluster has $s_i = 0$. So does one with $a_i = b_i = 0$.
entrypoint: silhouettes
starter: |
  import numpy as np


  def silhouettes(X, labels):
      """Return each sample's silhouette, shape (n,).

      X: samples, shape (n, d)
      labels: each sample's cluster
      """
      ...
solution: |
  import numpy as np


  def silhouettes(X, labels):
      distances = np.linalg.norm(X[:, None] - X, axis=2)
      member = labels[:, None] == np.unique(labels)
      totals = distances @ member
      sizes = member.sum(axis=0)
      companions = member @ sizes - 1
      with np.errstate(invalid="ignore"):
          a = totals[member] / companions
          b = np.where(member, np.inf, totals / sizes).min(axis=1)
          scores = (b - a) / np.maximum(a, b)
      # Both special cases come out as 0 / 0.
      return np.where(np.isnan(scores), 0.0, scores)
compare:
  atol: 1e-6
hints:
  - Both $a_i$ and $b_i$ come from one table, the total distance from each sample to each cluster.
  - With the boolean matrix `member = labels[:, None] == np.unique(labels)`, that table is `distances @ member`. A
    sample's distance from itself is 0, so only the divisor needs correcting.
  - Divide `totals[member]` by the size of each sample's cluster less 1 to get `a`. Then `b = np.where(member, np.inf,
    totals / sizes).min(axis=1)`. Deal with the two zero cases last.
examples:
  - call: silhouettes(np.array([[0.0], [2.0], [10.0]]), np.array([0, 0, 1]))
    expect: [0.8, 0.75, 0.0]
    explain: The first two samples have $a = 2$, with $b = 10$ and $b = 8$. The third is alone.
  - call: silhouettes(np.array([[0.0], [4.0], [5.0]]), np.array([7, 7, 2]))
    expect: [0.2, -0.75, 0.0]
    explain: The sample at 4 has $a = 4$ and $b = 1$, so it is in the wrong cluster.
tests:
  - name: random clusters
    setup: |
      labels = rng.permutation(np.r_[0, 1, rng.integers(4, size=n - 2)])
      X = (rng.normal(size=(n, 2)) + labels[:, None]).round(2)
    call: silhouettes(X, labels)
    sizes: [2, 9, 80]
  - name: negative and scattered labels
    call: silhouettes(np.array([[0.0], [1.0], [5.0], [7.0], [20.0], [2.5]]), np.array([-1, -1, 30, 30, 4, -1]))
  - name: all samples in one place
    call: silhouettes(np.zeros((4, 2)), np.array([0, 1, 0, 1]))
  - name: clusters of repeated samples
    call: silhouettes(np.array([[0.0, 0.0], [0.0, 0.0], [3.0, 4.0], [3.0, 4.0]]), np.array([1, 1, 0, 0]))
mistakes:
  - message: Your `a` counts the sample's zero distance from itself. Divide by the size of its cluster less 1.
    code: |
      import numpy as np

      def silhouettes(X, labels):
          distances = np.linalg.norm(X[:, None] - X, axis=2)
          member = labels[:, None] == np.unique(labels)
          totals = distances @ member
          sizes = member.sum(axis=0)
          companions = member @ sizes - 1
          with np.errstate(invalid="ignore"):
              a = np.where(companions > 0, totals[member] / (companions + 1), np.nan)
              b = np.where(member, np.inf, totals / sizes).min(axis=1)
              scores = (b - a) / np.maximum(a, b)
          # Both special cases come out as 0 / 0.
          return np.where(np.isnan(scores), 0.0, scores)
  - message: Your `b` averages over all the samples outside the cluster. Take a mean for each other cluster, and keep
      the smallest.
    code: |
      import numpy as np

      def silhouettes(X, labels):
          distances = np.linalg.norm(X[:, None] - X, axis=2)
          member = labels[:, None] == np.unique(labels)
          totals = distances @ member
          sizes = member.sum(axis=0)
          companions = member @ sizes - 1
          with np.errstate(invalid="ignore"):
              a = totals[member] / companions
              b = (totals * ~member).sum(axis=1) / (~member @ sizes)
              scores = (b - a) / np.maximum(a, b)
          # Both special cases come out as 0 / 0.
          return np.where(np.isnan(scores), 0.0, scores)
  - message: A sample that is alone in its cluster scores 1 in your version. It should score 0.
    code: |
      import numpy as np

      def silhouettes(X, labels):
          distances = np.linalg.norm(X[:, None] - X, axis=2)
          member = labels[:, None] == np.unique(labels)
          totals = distances @ member
          sizes = member.sum(axis=0)
          companions = member @ sizes - 1
          with np.errstate(invalid="ignore"):
              a = totals[member] / np.maximum(companions, 1)
              b = np.where(member, np.inf, totals / sizes).min(axis=1)
              scores = (b - a) / np.maximum(a, b)
          # Both special cases come out as 0 / 0.
          return np.where(np.isnan(scores), 0.0, scores)
  - message: You use squared distances. The silhouette uses plain ones.
    code: |
      import numpy as np

      def silhouettes(X, labels):
          distances = np.linalg.norm(X[:, None] - X, axis=2) ** 2
          member = labels[:, None] == np.unique(labels)
          totals = distances @ member
          sizes = member.sum(axis=0)
          companions = member @ sizes - 1
          with np.errstate(invalid="ignore"):
              a = totals[member] / companions
              b = np.where(member, np.inf, totals / sizes).min(axis=1)
              scores = (b - a) / np.maximum(a, b)
          # Both special cases come out as 0 / 0.
          return np.where(np.isnan(scores), 0.0, scores)
alternatives:
  - |
    import numpy as np

    def silhouettes(X, labels):
        result = np.zeros(len(X))
        for i, own in enumerate(labels):
            d = np.sqrt(((X - X[i]) ** 2).sum(axis=1))
            mates = d[labels == own]
            if len(mates) > 1:
                a = mates.sum() / (len(mates) - 1)
                b = min(d[labels == other].mean() for other in set(labels) - {own})
                result[i] = (b - a) / max(a, b) if a or b else 0
        return result
  - |
    import numpy as np


    def silhouettes(X, labels):
        distances = np.linalg.norm(X[:, None] - X, axis=2)
        member = labels[:, None] == np.unique(labels)
        sizes = member.sum(axis=0)
        totals = distances @ member
        others = member @ sizes - 1
        a = totals[member] / np.maximum(others, 1)
        b = np.where(member, np.inf, totals / sizes).min(axis=1)
        larger = np.maximum(a, b)
        return np.divide(b - a, larger, out=np.zeros(len(X)), where=(others > 0) & (larger > 0))
plots:
  - title: Silhouettes, from worst to best
    caption: The data has three groups. Cutting one of them in half gives a third of the samples a poor silhouette,
      because their next best cluster is now right beside them.
    x_label: rank of the sample
    y_label: silhouette
    setup: |
      groups = np.repeat([0, 1, 2], 30)
      X = np.array([[0, 0], [8, 0], [4, 7]])[groups] + rng.normal(0, 0.7, (90, 2))
      split = np.where((groups == 0) & (X[:, 0] > 0), 3, groups)
    curves:
      - name: three clusters
        x: np.arange(90)
        y: np.sort(silhouettes(X, groups))
      - name: four clusters
        x: np.arange(90)
        y: np.sort(silhouettes(X, split))
follow_up:
  question: The data is two rings, one inside the other. Does labelling each ring as a cluster earn a high mean
    silhouette?
  answer: No. A sample on the outer ring is on average farther from the rest of its own ring than from the inner one, so
    its silhouette is negative. The score assumes compact, roundish clusters, and is a poor judge of methods that exist
    to find other shapes.
related: [dbscan-clusters, adjusted-rand-index]
