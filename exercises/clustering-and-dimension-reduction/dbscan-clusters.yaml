format: 1
title: Clusters by density
difficulty: medium
order: 80
prompt: |
  k-means has to be told how many clusters there are, and gives even a stray sample to one of them. **DBSCAN** follows
  crowded regions wherever they lead, and calls the rest noise. The neighbourhood of sample $x_i$ is

  $$
  N_i = \{\, j : \lVert x_i - x_j \rVert \le \varepsilon \,\}
  $$

  the samples within a Euclidean distance $\varepsilon$ of it. This includes the sample itself, and any at exactly
  $\varepsilon$.

  - A sample is a **core** sample if its neighbourhood has at least `min_samples` members.
  - Two core samples are in the same cluster if a chain of core samples joins them, each a neighbour of the next. Number
    the clusters 0, 1, 2, … in the order of their first **core** sample in `X`.
  - Any other sample with a core neighbour is a **border** sample, and joins that neighbour's cluster. If it could join
    several, it takes the lowest-numbered.
  - What is left is **noise**, with the label −1.

  Write `dbscan(X, eps, min_samples)`, which returns the labels as an int array of shape `(n,)`.

  `X` is a float array of shape `(n, d)`, with $1 \le n \le 500$, and its rows may repeat. `eps` is
  $\varepsilon > 0$, and `min_samples` is an int of at least 1.
entrypoint: dbscan
starter: |
  import numpy as np


  def dbscan(X, eps, min_samples):
      """Return each sample's cluster, or -1 for noise, shape (n,).

      X: samples, shape (n, d)
      eps: the radius of a neighbourhood
      min_samples: the fewest members in the neighbourhood of a core sample
      """
      ...
solution: |
  import numpy as np


  def dbscan(X, eps, min_samples):
      near = np.linalg.norm(X[:, None] - X, axis=2) <= eps
      core = near.sum(axis=1) >= min_samples
      labels = np.full(len(X), -1)
      cluster = 0
      for start in np.flatnonzero(core):
          if labels[start] != -1:
              continue
          stack = [start]
          while stack:
              found = near[stack.pop()] & (labels == -1)
              labels[found] = cluster
              stack.extend(np.flatnonzero(found & core))
          cluster += 1
      return labels
hints:
  - Find all the neighbourhoods and core samples first. What remains is a search through a graph.
  - Start with every label at −1. Go through the core samples in order, and grow a whole cluster from each that has no
    label yet. If you never overwrite a label, contested border samples come out right.
  - Keep a stack. Pop a sample `i`, give the current label to `found = near[i] & (labels == -1)`, and push only
    `np.flatnonzero(found & core)`.
examples:
  - call: dbscan(np.array([[0.0], [1.0], [2.0], [3.0], [9.0]]), 1.5, 3)
    expect: [0, 0, 0, 0, -1]
    explain: The samples at 1 and 2 are core, those at 0 and 3 are on their border, and the one at 9 is noise.
  - call: dbscan(np.array([[0.0], [10.0], [11.0], [12.0], [1.0], [2.0]]), 1.0, 3)
    expect: [1, 0, 0, 0, 1, 1]
    exact: true
    explain: A distance of exactly 1 counts. The core samples are at 11 and 1, and the one at 11 comes first in `X`, so
      its cluster is number 0.
tests:
  - name: random samples
    setup: |
      X = rng.uniform(0, 0.6 * n**0.5, size=(n, 2)).round(2)
    call: dbscan(X, 0.555, 4)
    sizes: [1, 12, 60, 150]
  - name: a border sample between two clusters
    call: dbscan(np.array([[0.0], [0.9], [1.3], [1.6], [-0.7], [-1.2], [-1.5]]), 1.0, 4)
  - name: nothing but noise
    call: dbscan(np.array([[0.0, 0.0], [0.1, 0.0], [5.0, 5.0]]), 0.5, 3)
  - name: every sample is core
    call: dbscan(np.array([[0.0], [7.0], [0.4], [3.0]]), 0.5, 1)
  - name: repeated samples
    call: dbscan(np.array([[1.0, 1.0], [4.0, 4.0], [1.0, 1.0], [1.0, 1.0]]), 0.1, 3)
  - name: a long shuffled chain
    call: dbscan(rng.permutation(60)[:, None] * 1.0, 1.2, 3)
mistakes:
  - message: You need one neighbour too many for a core sample. The sample itself counts, and exactly `min_samples` is
      enough.
    code: |
      import numpy as np

      def dbscan(X, eps, min_samples):
          near = np.linalg.norm(X[:, None] - X, axis=2) <= eps
          core = near.sum(axis=1) > min_samples
          labels = np.full(len(X), -1)
          cluster = 0
          for start in np.flatnonzero(core):
              if labels[start] != -1:
                  continue
              stack = [start]
              while stack:
                  found = near[stack.pop()] & (labels == -1)
                  labels[found] = cluster
                  stack.extend(np.flatnonzero(found & core))
              cluster += 1
          return labels
  - message: Your clusters grow onwards from border samples. A border sample joins a cluster, but only core samples
      extend it.
    code: |
      import numpy as np

      def dbscan(X, eps, min_samples):
          near = np.linalg.norm(X[:, None] - X, axis=2) <= eps
          core = near.sum(axis=1) >= min_samples
          labels = np.full(len(X), -1)
          cluster = 0
          for start in np.flatnonzero(core):
              if labels[start] != -1:
                  continue
              stack = [start]
              while stack:
                  found = near[stack.pop()] & (labels == -1)
                  labels[found] = cluster
                  stack.extend(np.flatnonzero(found))
              cluster += 1
          return labels
  - message: You leave out neighbours at a distance of exactly `eps`. Compare with `<=`.
    code: |
      import numpy as np

      def dbscan(X, eps, min_samples):
          near = np.linalg.norm(X[:, None] - X, axis=2) < eps
          core = near.sum(axis=1) >= min_samples
          labels = np.full(len(X), -1)
          cluster = 0
          for start in np.flatnonzero(core):
              if labels[start] != -1:
                  continue
              stack = [start]
              while stack:
                  found = near[stack.pop()] & (labels == -1)
                  labels[found] = cluster
                  stack.extend(np.flatnonzero(found & core))
              cluster += 1
          return labels
  - message: Your border samples are left as noise. A sample with a core neighbour joins that neighbour's cluster.
    code: |
      import numpy as np

      def dbscan(X, eps, min_samples):
          near = np.linalg.norm(X[:, None] - X, axis=2) <= eps
          core = near.sum(axis=1) >= min_samples
          labels = np.full(len(X), -1)
          cluster = 0
          for start in np.flatnonzero(core):
              if labels[start] != -1:
                  continue
              stack = [start]
              while stack:
                  found = near[stack.pop()] & (labels == -1)
                  labels[found & core] = cluster
                  stack.extend(np.flatnonzero(found & core))
              cluster += 1
          return labels
  - message: A later cluster takes over a border sample that already has a label. It belongs to the lowest-numbered
      cluster that reaches it.
    code: |
      import numpy as np

      def dbscan(X, eps, min_samples):
          near = np.linalg.norm(X[:, None] - X, axis=2) <= eps
          core = near.sum(axis=1) >= min_samples
          labels = np.full(len(X), -1)
          cluster = 0
          for start in np.flatnonzero(core):
              if labels[start] != -1:
                  continue
              stack = [start]
              while stack:
                  found = near[stack.pop()] & (labels != cluster)
                  labels[found] = cluster
                  stack.extend(np.flatnonzero(found & core))
              cluster += 1
          return labels
alternatives:
  - |
    import numpy as np

    def dbscan(X, eps, min_samples):
        n = len(X)
        near = ((X[:, None] - X) ** 2).sum(axis=2) <= eps**2
        reaches = near & (near.sum(axis=0) >= min_samples)
        root, old = np.arange(n), None
        while not np.array_equal(root, old):
            root, old = np.where(reaches, root, n).min(axis=1), root
        return np.where(root == n, -1, np.searchsorted(np.unique(root), root))
  - |
    import numpy as np


    def dbscan(X, eps, min_samples):
        near = np.linalg.norm(X[:, None] - X, axis=2) <= eps
        core = near.sum(axis=1) >= min_samples
        labels = np.full(len(X), -1)
        cluster = 0
        for start in np.flatnonzero(core):
            if labels[start] != -1:
                continue
            labels[start] = cluster
            stack = [start]
            while stack:
                found = np.flatnonzero(near[stack.pop()] & (labels == -1))
                labels[found] = cluster
                stack.extend(found[core[found]])
            cluster += 1
        return labels
plots:
  - title: Two crescents and some strays
    caption: Each crescent is one cluster, although no straight line separates them. The ringed samples are noise.
    equal_axes: true
    setup: |
      t = np.linspace(0, np.pi, 70)
      arc = np.c_[np.cos(t), np.sin(t)]
      X = np.r_[arc, [1, 0.4] - arc] + rng.normal(0, 0.04, (140, 2))
      X = np.r_[X, [[-0.9, -0.6], [1.8, 1.0], [-1.1, 1.1], [2.3, -0.6]]]
      labels = np.array(dbscan(X, 0.22, 4))
    points:
      - x: X[:, 0]
        y: X[:, 1]
        labels: labels
        ringed: labels == -1
follow_up:
  question: If you shuffle the rows of `X`, what can change apart from the numbering of the clusters?
  answer: Only the cluster of a border sample that is within reach of two. Which samples are core, which core samples
    belong together and which samples are noise all depend on distances alone.
equivalent:
  - mutant: 'core = near.sum(axis=0) >= min_samples'
    why: Being neighbours is mutual, so the matrix is symmetric.
related: [spectral-bisection, agglomerative-linkage]
