format: 1
title: k-means from start to finish
difficulty: medium
order: 60
prompt: |
  The best labels for fixed centres are easy to find, and so are the best centres for fixed labels. **k-means**
  alternates between the two. Neither move can raise the inertia

  $$
  J = \sum_{i=1}^{n} \min_j \lVert x_i - c_j \rVert^2
  $$

  which is the sum of the squared Euclidean distances from each sample $x_i$ to its nearest centre $c_j$.

  Write `kmeans(X, centres, max_rounds)`. Begin by labelling each sample with the index of its nearest centre, and
  recording $J$. Then do at most `max_rounds` rounds of this:

  1. Move each centre to the mean of its samples. Here a centre with no samples **stays where it is**.
  2. Label the samples again with the moved centres, and record $J$.
  3. If no label changed in step 2, stop.

  Whenever two centres are equally near, the lower index wins.

  Return `(centres, labels, history)`: the last centres, of shape `(k, d)` and in their original order, the last labels,
  as ints of shape `(n,)`, and the list of recorded inertias, which has one more entry than there were rounds.

  `X` has shape `(n, d)` and `centres` has shape `(k, d)`. Both are float arrays, with $n, k \ge 1$. `max_rounds` is an
  int, and may be 0.
entrypoint: kmeans
starter: |
  import numpy as np


  def kmeans(X, centres, max_rounds):
      """Return (centres, labels, history of the inertia).

      X: samples, shape (n, d)
      centres: the starting centres, shape (k, d)
      max_rounds: the most times that the centres may move
      """
      ...
solution: |
  import numpy as np


  def assign(X, centres):
      squared = ((X[:, None] - centres) ** 2).sum(axis=2)
      return squared.argmin(axis=1), float(squared.min(axis=1).sum())


  def kmeans(X, centres, max_rounds):
      centres = centres.copy()
      labels, inertia = assign(X, centres)
      history = [inertia]
      for _ in range(max_rounds):
          for j in range(len(centres)):
              if j in labels:
                  centres[j] = X[labels == j].mean(axis=0)
          previous = labels
          labels, inertia = assign(X, centres)
          history.append(inertia)
          if np.array_equal(labels, previous):
              break
      return centres, labels, history
rules:
  vectorised: true
  keep_arguments: true
hints:
  - You label the samples in two places, so write one function that returns both the labels and the inertia.
  - Copy the centres first. If you move only those in `np.unique(labels)`, empty clusters look after themselves.
  - In each round, set `centres[j] = X[labels == j].mean(axis=0)`, keep the old labels, assign again, append the
    inertia, and only then `break` if `np.array_equal(labels, previous)`.
examples:
  - call: kmeans(np.array([[0.0], [2.0], [8.0], [11.0]]), np.array([[0.0], [2.0]]), 10)
    expect: ([[1.0], [9.5]], [0, 0, 1, 1], [117.0, 21.0, 6.5])
    explain: The first round moves the centres to 0 and 7, and the sample at 2 changes sides. The second moves them to 1
      and 9.5, and no label changes.
  - call: kmeans(np.array([[0.0], [2.0], [8.0], [11.0]]), np.array([[0.0], [2.0]]), 1)
    expect: ([[0.0], [7.0]], [0, 0, 1, 1], [117.0, 21.0])
    explain: The same start, cut short after one round. The labels belong to the centres that are returned.
tests:
  - name: three groups
    setup: |
      groups = rng.normal(0, 4, size=(3, 2))
      X = (groups[rng.integers(3, size=n)] + rng.normal(size=(n, 2))).round(3)
      centres = rng.normal(0, 2, size=(3, 2)).round(3)
    call: kmeans(X, centres, 8)
    sizes: [1, 10, 200]
  - name: no rounds
    call: kmeans(np.array([[1.0, 2.0], [4.0, 0.0]]), np.array([[5.0, 0.0], [0.0, 0.0]]), 0)
  - name: a centre with no samples
    call: kmeans(np.array([[1.0], [2.0], [7.0]]), np.array([[90.0], [0.0], [6.0]]), 5)
  - name: a sample midway between two centres
    call: kmeans(np.array([[0.0], [2.0], [4.0]]), np.array([[4.0], [0.0]]), 5)
    exact: true
  - name: the start is already the best
    call: kmeans(np.array([[0.0, 1.0], [2.0, 5.0]]), np.array([[1.0, 3.0]]), 5)
  - name: many rounds
    call: kmeans((np.arange(40.0) ** 1.1).round(3)[:, None], np.array([[0.1], [1.3], [2.6]]), 50)
mistakes:
  - message: A centre with no samples becomes NaN, the mean of nothing. Leave it where it is.
    code: |
      import numpy as np

      def assign(X, centres):
          squared = ((X[:, None] - centres) ** 2).sum(axis=2)
          return squared.argmin(axis=1), float(squared.min(axis=1).sum())

      def kmeans(X, centres, max_rounds):
          centres = centres.copy()
          labels, inertia = assign(X, centres)
          history = [inertia]
          for _ in range(max_rounds):
              for j in range(len(centres)):
                  centres[j] = X[labels == j].mean(axis=0)
              previous = labels
              labels, inertia = assign(X, centres)
              history.append(inertia)
              if np.array_equal(labels, previous):
                  break
          return centres, labels, history
  - message: Your history lacks the inertia of the starting centres. Record it before the first round.
    code: |
      import numpy as np

      def assign(X, centres):
          squared = ((X[:, None] - centres) ** 2).sum(axis=2)
          return squared.argmin(axis=1), float(squared.min(axis=1).sum())

      def kmeans(X, centres, max_rounds):
          centres = centres.copy()
          labels, inertia = assign(X, centres)
          history = []
          for _ in range(max_rounds):
              for j in range(len(centres)):
                  if j in labels:
                      centres[j] = X[labels == j].mean(axis=0)
              previous = labels
              labels, inertia = assign(X, centres)
              history.append(inertia)
              if np.array_equal(labels, previous):
                  break
          return centres, labels, history
  - message: You always run all the rounds. Stop after the first round in which no label changes.
    code: |
      import numpy as np

      def assign(X, centres):
          squared = ((X[:, None] - centres) ** 2).sum(axis=2)
          return squared.argmin(axis=1), float(squared.min(axis=1).sum())

      def kmeans(X, centres, max_rounds):
          centres = centres.copy()
          labels, inertia = assign(X, centres)
          history = [inertia]
          for _ in range(max_rounds):
              for j in range(len(centres)):
                  if j in labels:
                      centres[j] = X[labels == j].mean(axis=0)
              previous = labels
              labels, inertia = assign(X, centres)
              history.append(inertia)
          return centres, labels, history
  - message: You stop before recording the inertia of the last round. Append it first, and then test the labels.
    code: |
      import numpy as np

      def assign(X, centres):
          squared = ((X[:, None] - centres) ** 2).sum(axis=2)
          return squared.argmin(axis=1), float(squared.min(axis=1).sum())

      def kmeans(X, centres, max_rounds):
          centres = centres.copy()
          labels, inertia = assign(X, centres)
          history = [inertia]
          for _ in range(max_rounds):
              for j in range(len(centres)):
                  if j in labels:
                      centres[j] = X[labels == j].mean(axis=0)
              previous = labels
              labels, inertia = assign(X, centres)
              if np.array_equal(labels, previous):
                  break
              history.append(inertia)
          return centres, labels, history
alternatives:
  - |
    import numpy as np

    def kmeans(X, centres, max_rounds):
        history, old = [], None
        while True:
            labels = np.argmin([np.linalg.norm(X - c, axis=1) for c in centres], axis=0)
            history.append(np.sum((X - centres[labels]) ** 2))
            if len(history) > max_rounds or (old is not None and (old == labels).all()):
                return centres, labels, history
            old = labels
            centres = np.array([X[old == j].mean(axis=0) if (old == j).any() else c for j, c in enumerate(centres)])
  - |
    import numpy as np


    def assign(X, centres):
        squared = ((X[:, None] - centres) ** 2).sum(axis=2)
        return squared.argmin(axis=1), float(squared.min(axis=1).sum())


    def kmeans(X, centres, max_rounds):
        centres = centres.copy()
        labels, cost = assign(X, centres)
        history = [cost]
        for _ in range(max_rounds):
            for j in np.unique(labels):
                centres[j] = X[labels == j].mean(axis=0)
            previous = labels
            labels, cost = assign(X, centres)
            history.append(cost)
            if np.array_equal(labels, previous):
                break
        return centres, labels, history
plots:
  - title: A poor start stays poor
    caption: Two centres began in the left group and one began between the other two groups. The run has converged with
      one group split and two joined.
    equal_axes: true
    setup: |
      X = np.repeat([[0, 0], [10, 3], [10, -3]], 40, axis=0) + rng.normal(0, 0.7, (120, 2))
      centres, labels, history = kmeans(X, np.array([[-0.5, 0.0], [0.5, 0.0], [8.0, 0.0]]), 30)
    points:
      - x: X[:, 0]
        y: X[:, 1]
        labels: labels
      - name: centres
        x: np.array(centres)[:, 0]
        y: np.array(centres)[:, 1]
        ringed: '[0, 1, 2]'
follow_up:
  question: Must k-means stop even with no limit on the rounds? Has it then found the lowest inertia?
  answer: It must stop. Any round that moves a centre lowers the inertia, so no labelling can come back, and there are
    only finitely many. It stops wherever neither move helps, which can be far from the best. In practice you run it
    from several k-means++ seeds and keep the lowest inertia.
related: [k-means-plus-plus-seeding, gaussian-mixture-em]
