format: 1
title: Move the centres, rescue the empty ones
difficulty: easy
order: 20
prompt: |
  Once each sample has been given to a cluster, the centre with the least inertia for that cluster is its mean, or
  **centroid**:

  $$
  c_j = \frac{1}{|S_j|} \sum_{i \in S_j} x_i
  $$

  where $S_j$ is the set of samples $x_i$ with label $j$, and $|S_j|$ is its size. An empty cluster has no mean. Rather
  than waste its centre, move it to where the old centres were doing worst.

  Write `update_centres(X, labels, centres)`, which returns the new centres as an array of shape `(k, d)`.

  1. A cluster with at least one sample gets the mean of its samples.
  2. A sample's **error** is its Euclidean distance from the **old** centre of its own cluster. The lowest-numbered
     empty cluster gets a copy of the sample with the largest error, the next gets the sample with the second largest,
     and so on. Among equal errors, the earlier sample goes first.

  A sample that is copied in this way still counts towards the mean of its own cluster.

  - `X` is a float array of shape `(n, d)`, and `centres` is a float array of shape `(k, d)`, with $n \ge k \ge 1$.
  - `labels` is an int array of shape `(n,)`, with values from 0 to $k - 1$. Use them as given, even where another
    centre is nearer.
entrypoint: update_centres
starter: |
  import numpy as np


  def update_centres(X, labels, centres):
      """Return the new centres, shape (k, d).

      X: samples, shape (n, d)
      labels: each sample's cluster, from 0 to k - 1
      centres: the old centres, shape (k, d)
      """
      ...
solution: |
  import numpy as np


  def update_centres(X, labels, centres):
      errors = np.linalg.norm(X - centres[labels], axis=1)
      worst = iter(np.argsort(-errors, kind="stable"))
      moved = centres.copy()
      for j in range(len(centres)):
          members = X[labels == j]
          moved[j] = members.mean(axis=0) if len(members) else X[next(worst)]
      return moved
rules:
  vectorised: true
  keep_arguments: true
hints:
  - A loop over the clusters is fine. Work out the errors before anything moves.
  - Indexing with `centres[labels]` puts each sample's own centre beside it. A stable sort of the negated errors ranks
    the samples, worst first, and keeps ties in order.
  - Let `worst = iter(np.argsort(-errors, kind="stable"))`. For each `j`, take the mean of `X[labels == j]` along axis 0
    if it has any rows, and `X[next(worst)]` if it has none.
examples:
  - call: update_centres(np.array([[0.0, 0.0], [2.0, 4.0], [9.0, 9.0]]), np.array([0, 0, 1]), np.array([[0.0, 1.0], [7.0, 7.0]]))
    expect: [[1.0, 2.0], [9.0, 9.0]]
    explain: Both clusters have samples, so both centres move to a mean.
  - call: update_centres(np.array([[1.0], [2.0], [9.0]]), np.array([0, 0, 0]), np.array([[3.0], [40.0], [50.0]]))
    expect: [[4.0], [9.0], [1.0]]
    explain: Cluster 0 moves to the mean of all three samples. Their errors from its old centre are 2, 1 and 6, so
      cluster 1 gets the sample at 9 and cluster 2 gets the one at 1.
tests:
  - name: random labels
    setup: |
      k = min(n, 4)
      X = rng.normal(0, 3, size=(n, 2)).round(3)
      centres = rng.normal(0, 3, size=(k, 2)).round(3)
      labels = rng.choice(rng.integers(k, size=3), size=n)
    call: update_centres(X, labels, centres)
    sizes: [1, 4, 9, 300]
  - name: the first cluster is empty
    call: update_centres(np.array([[0.0], [1.0], [5.0], [20.0]]), np.array([1, 1, 1, 2]), np.array([[-30.0], [4.0], [21.0]]))
  - name: equal errors
    call: update_centres(np.array([[0, 1], [0, -2], [2, 0], [-2, 0]], float), np.array([1, 1, 1, 1]), np.array([[9.0, 9.0], [0.0, 0.0], [8.0, 8.0]]))
    exact: true
  - name: a sample is nearer to another centre
    call: update_centres(np.array([[9.0], [2.0], [13.0]]), np.array([0, 0, 1]), np.array([[0.0], [10.0], [50.0]]))
mistakes:
  - message: An empty cluster keeps its old centre in your version. Move it to the sample with the largest error.
    code: |
      import numpy as np

      def update_centres(X, labels, centres):
          moved = centres.copy()
          for j in range(len(centres)):
              members = X[labels == j]
              moved[j] = members.mean(axis=0) if len(members) else centres[j]
          return moved
  - message: Every empty cluster gets the same sample. The second should get the sample with the second largest error,
      and so on.
    code: |
      import numpy as np

      def update_centres(X, labels, centres):
          errors = np.linalg.norm(X - centres[labels], axis=1)
          worst = errors.argmax()
          moved = centres.copy()
          for j in range(len(centres)):
              members = X[labels == j]
              moved[j] = members.mean(axis=0) if len(members) else X[worst]
          return moved
  - message: Empty clusters get the samples with the smallest errors. `np.argsort` sorts upwards, so negate the errors
      first.
    code: |
      import numpy as np

      def update_centres(X, labels, centres):
          errors = np.linalg.norm(X - centres[labels], axis=1)
          worst = iter(np.argsort(errors, kind="stable"))
          moved = centres.copy()
          for j in range(len(centres)):
              members = X[labels == j]
              moved[j] = members.mean(axis=0) if len(members) else X[next(worst)]
          return moved
  - message: Among equal errors you take the later sample first, as reversing an upward sort does. Sort the negated
      errors with `kind="stable"`.
    code: |
      import numpy as np

      def update_centres(X, labels, centres):
          errors = np.linalg.norm(X - centres[labels], axis=1)
          worst = iter(np.argsort(errors, kind="stable")[::-1])
          moved = centres.copy()
          for j in range(len(centres)):
              members = X[labels == j]
              moved[j] = members.mean(axis=0) if len(members) else X[next(worst)]
          return moved
alternatives:
  - |
    import numpy as np

    def update_centres(X, labels, centres):
        member = labels == np.arange(len(centres))[:, None]
        counts = member.sum(axis=1)
        moved = member @ X / np.maximum(counts, 1)[:, None]
        errors = ((X - centres[labels]) ** 2).sum(axis=1)
        for j in np.flatnonzero(counts == 0):
            moved[j] = X[errors.argmax()]
            errors[errors.argmax()] = -1
        return moved
  - |
    import numpy as np


    def update_centres(X, labels, centres):
        errors = np.linalg.norm(X - centres[labels], axis=1)
        worst = iter(np.argsort(-errors, kind="stable"))
        new = np.empty_like(centres)
        for j in range(len(centres)):
            members = X[labels == j]
            new[j] = members.mean(axis=0) if len(members) else X[next(worst)]
        return new
follow_up:
  question: Why is the mean the right place for a centre? Where would it go if inertia used the sum of absolute
    coordinate differences?
  answer: The gradient of $\sum_i \lVert x_i - c \rVert^2$ is $2 \sum_i (c - x_i)$, which is zero only at the mean. With
    absolute differences, each sample pulls with the same force however far away it is, and the pulls balance at the
    median of each coordinate. That gives k-medians, which a single wild sample disturbs far less.
related: [lloyds-k-means]
