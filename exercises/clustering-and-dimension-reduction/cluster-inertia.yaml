format: 1
title: Inertia of a set of centres
difficulty: easy
order: 10
prompt: |
  Clustering has no right answers to be marked against, so it needs some other measure of success. The simplest asks
  how much you would lose by replacing each sample with the nearest of a few **centres**. That loss is the **inertia**:

  $$
  J = \sum_{i=1}^{n} \min_{j} \lVert x_i - c_j \rVert^2
  $$

  Here $x_i$ is one of the $n$ samples, $c_j$ is one of the $k$ centres, and $\lVert \cdot \rVert^2$ is the squared
  Euclidean length, the sum of the squared coordinates.

  Write `inertia(X, centres)`, which returns $J$ as a float.

  - `X` has shape `(n, d)` and `centres` has shape `(k, d)`. Both are float arrays, and $n$, $k$ and $d$ are at least 1.
  - A sample that is equally near to two centres is still charged only once.
  - A centre that is nearest to no sample adds nothing. There may be more centres than samples.
entrypoint: inertia
starter: |
  import numpy as np


  def inertia(X, centres):
      """Return the sum of squared distances from each sample to its nearest centre.

      X: samples, shape (n, d)
      centres: shape (k, d)
      """
      ...
solution: |
  import numpy as np


  def inertia(X, centres):
      squared = ((X[:, None] - centres) ** 2).sum(axis=2)
      return float(squared.min(axis=1).sum())
rules:
  vectorised: true
hints:
  - Picture a table with a row for each sample and a column for each centre. What do you need from each row?
  - Broadcasting `X[:, None] - centres` gives every difference, with shape `(n, k, d)`. You never need a square root.
  - The table is `((X[:, None] - centres) ** 2).sum(axis=2)`. Take its minimum along axis 1, and add those up.
examples:
  - call: inertia(np.array([[0.0], [3.0], [10.0]]), np.array([[1.0], [9.0]]))
    expect: 6.0
    explain: The samples are 1, 2 and 1 away from their nearest centres, and $1 + 4 + 1 = 6$.
  - call: inertia(np.array([[3.0, 4.0], [0.0, 0.0]]), np.array([[0.0, 0.0], [50.0, 50.0]]))
    expect: 25.0
    explain: Both samples use the first centre, at a cost of $3^2 + 4^2$ and 0. The far centre plays no part.
tests:
  - name: random samples and centres
    setup: |
      X = rng.normal(size=(n, 2)).round(2)
      centres = rng.normal(size=(3, 2)).round(2)
    call: inertia(X, centres)
    sizes: [1, 8, 400]
  - name: one centre
    call: inertia(np.array([[1.0, 2.0, -1.0], [0.5, -3.0, 4.0]]), np.array([[1.0, 0.0, 1.0]]))
  - name: a sample midway between two centres
    call: inertia(np.array([[2.0], [5.0]]), np.array([[0.0], [4.0]]))
  - name: a centre on every sample
    call: inertia(np.array([[1.0, 2.0], [-3.0, 0.5]]), np.array([[-3.0, 0.5], [1.0, 2.0]]))
mistakes:
  - message: You add up plain distances. Inertia adds up squared distances, so leave out the square root.
    code: |
      import numpy as np

      def inertia(X, centres):
          squared = ((X[:, None] - centres) ** 2).sum(axis=2)
          return float(np.sqrt(squared.min(axis=1)).sum())
  - message: You return the mean cost of a sample. Inertia is the sum.
    code: |
      import numpy as np

      def inertia(X, centres):
          squared = ((X[:, None] - centres) ** 2).sum(axis=2)
          return float(squared.min(axis=1).mean())
  - message: You find the nearest sample to each centre. It is the other way round, so take the minimum over the
      centres.
    code: |
      import numpy as np

      def inertia(X, centres):
          squared = ((X[:, None] - centres) ** 2).sum(axis=2)
          return float(squared.min(axis=0).sum())
  - message: You charge each sample for every centre. It pays only for the nearest one.
    code: |
      import numpy as np

      def inertia(X, centres):
          squared = ((X[:, None] - centres) ** 2).sum(axis=2)
          return float(squared.sum())
alternatives:
  - |
    import numpy as np

    def inertia(X, centres):
        best = np.full(len(X), np.inf)
        for centre in centres:
            best = np.minimum(best, np.linalg.norm(X - centre, axis=1))
        return best @ best
  - |
    import numpy as np


    def inertia(X, centres):
        squared = ((X[:, None] - centres) ** 2).sum(axis=2)
        return float(squared.min(axis=1).sum())
plots:
  - title: Inertia as one centre slides
    caption: Three groups lie on a line, at −6, 0 and 8. One centre is fixed at 0 while the other moves. The curve has
      two valleys, and a search that starts in the shallower one cannot reach the deeper one by going downhill.
    x_label: position of the moving centre
    y_label: inertia
    setup: |
      X = (np.array([-6, 0, 8])[:, None] + np.linspace(-1, 1, 5)).reshape(-1, 1)
      places = np.linspace(-13, 15, 113)
    curves:
      - x: places
        y: '[inertia(X, np.array([[0.0], [place]])) for place in places]'
follow_up:
  question: Why can you not choose the number of centres by looking for the lowest inertia?
  answer: An extra centre can only bring a sample's nearest centre closer, so the best possible inertia never rises with
    $k$. It reaches 0 when every sample has a centre of its own, which tells you nothing. People look instead for an
    elbow, where the gains become small, or use a score that also rewards separation, such as the silhouette.
related: [centroid-update-step, silhouette-values]
