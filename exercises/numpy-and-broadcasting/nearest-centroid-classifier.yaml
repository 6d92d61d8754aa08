format: 1
title: A nearest-centroid classifier
difficulty: hard
order: 150
prompt: |
  Here is a whole classifier with no loop in it. Training sums up each class by its mean, or **centroid**, and a new point
  goes to the class whose centroid is nearest. With good features it is a useful baseline, even when each class has only a
  few samples.

  $$
  \mu_c = \frac{1}{n_c} \sum_{i \,:\, y_i = c} x_i, \qquad \hat y(x) = \arg\min_c \lVert x - \mu_c \rVert
  $$

  Here $x_i$ is training sample $i$, $y_i$ is its label, $n_c$ is the number of samples with the label $c$, and
  $\lVert \cdot \rVert$ is the Euclidean length.

  Write the class `NearestCentroid`, which is created with no arguments and has four methods.

  - `fit(X, y)` learns from `X`, of shape `(n, d)`, and `y`, of shape `(n,)`, and returns `self`. It sets `classes_` to the
    $k$ distinct labels in increasing order, and `centroids_` to a float array of shape `(k, d)` in the same order. Fitting
    again forgets the earlier data.
  - `distances(X)` takes points of shape `(m, d)` and returns their distances, not squared, to each centroid, with shape
    `(m, k)`. Each is accepted within 0.0001, and must not be NaN for a point that lies on a centroid.
  - `shortlist(X, top)` returns the **labels** of the `top` nearest classes for each point, nearest first, with shape
    `(m, top)`. Here `top` is from 1 to $k$.
  - `predict(X)` returns the label of the nearest class for each point, with shape `(m,)`.

  Among classes at exactly the same distance, the smaller label comes first.

  Every `X` is an array of ints or floats between −100 and 100, and $n, m, d, k \ge 1$. `y` is an integer array whose
  labels can be negative or huge, and need not be consecutive. There can be nearly as many classes as samples, so do not
  loop over the classes. An array of shape `(m, k, d)` will fit in memory.
entrypoint: NearestCentroid
starter: |
  import numpy as np


  class NearestCentroid:
      """Gives each point the class whose mean is nearest."""

      def fit(self, X, y):
          """Set classes_, shape (k,), and centroids_, shape (k, d). Return self."""
          ...

      def distances(self, X):
          """Return the Euclidean distance from each point to each centroid, shape (m, k)."""
          ...

      def shortlist(self, X, top):
          """Return the labels of each point's nearest classes, nearest first, shape (m, top)."""
          ...

      def predict(self, X):
          """Return the label of each point's nearest class, shape (m,)."""
          ...
solution: |
  import numpy as np


  class NearestCentroid:
      def fit(self, X, y):
          self.classes_, which, counts = np.unique(y, return_inverse=True, return_counts=True)
          totals = np.zeros((len(counts), X.shape[1]))
          np.add.at(totals, which, X)
          self.centroids_ = totals / counts[:, None]
          return self

      def distances(self, X):
          return np.sqrt(((X[:, None] - self.centroids_) ** 2).sum(axis=2))

      def shortlist(self, X, top):
          return self.classes_[np.argsort(self.distances(X), axis=1, kind="stable")[:, :top]]

      def predict(self, X):
          return self.classes_[self.distances(X).argmin(axis=1)]
rules:
  vectorised: true
  keep_arguments: true
hints:
  - The parts are group means, a matrix of distances and the top few of each row. What is new is that a label is not a row
    number, so you need to translate in both directions.
  - With `return_inverse=True`, `np.unique` gives the sorted labels and each sample's position among them. Work with
    positions throughout, and index `classes_` with them at the very end.
  - In `fit`, use `np.add.at(totals, positions, X)` and divide by the counts as a column. The distances are the lengths of
    `X[:, None] - self.centroids_` along the last axis. Index `self.classes_` with their stable `argsort`, or with their
    `argmin`, along axis 1.
examples:
  - setup: |
      model = NearestCentroid().fit(np.array([[4, 3], [0, 1], [4, 5], [2, -1]]), np.array([9, 5, 9, 5]))
    call: (model.classes_, model.centroids_, model.distances(np.array([[4, 0]])))
    expect: ([5, 9], [[1.0, 0.0], [4.0, 4.0]], [[3.0, 4.0]])
    compare: &loose
      atol: 0.00011
    explain: Class 5 comes first, although 9 was seen first. The point (4, 0) is 3 from one centroid and 4 from the other.
  - setup: |
      model = NearestCentroid().fit(np.array([[0.0], [1.0], [5.0], [10.0]]), np.array([30, 30, 10, 20]))
      points = np.array([[2.0], [8.0]])
    call: (model.predict(points), model.shortlist(points, 2))
    expect: ([30, 20], [[30, 10], [20, 10]])
    explain: The centroids are at 5, 10 and 0.5, for the labels 10, 20 and 30. Class 10 is the runner-up for both points.
snippets:
  data: &data |
    X, points = rng.normal(0, 3, size=(2, n, 3)).round(3)
    y = 5 * rng.integers(n // 2 + 1, size=n) - 3
    model = NearestCentroid().fit(X, y)
tests:
  - name: predictions and shortlists with many classes
    setup: *data
    call: (model.predict(points), model.shortlist(points, min(3, len(np.unique(y)))))
    sizes: [1, 6, 80]
  - name: classes and centroids
    setup: *data
    call: (model.classes_, model.centroids_)
    sizes: [1, 6, 80]
  - name: distances, also from the centroids themselves
    setup: *data
    call: (model.distances(points), model.distances(np.array(model.centroids_)))
    compare: *loose
    sizes: [1, 6, 40]
  - name: integer samples and huge labels
    setup: |
      model = NearestCentroid().fit(np.array([[1, 0], [2, 1], [9, 9], [2, 1]]), np.array([10**12, 10**12, -7, 10**12]))
    call: (model.centroids_, model.predict(np.array([[8, 7], [0, 0], [3, 3]])))
  - name: fitting again
    setup: |
      model = NearestCentroid()
      model.fit(np.array([[0.0, 1.0], [4.0, 2.0], [7.0, 7.0]]), np.array([0, 1, 2]))
      model.fit(np.array([[1.0], [2.0]]), np.array([1, 1]))
    call: (model.classes_, model.centroids_, model.predict(np.array([[-50.0]])))
  - name: many classes at the same distance
    setup: |
      y = rng.permutation(64)
      X = np.array([[-1.0], [3.0], [1.0], [-3.0]])[y % 4]
      model = NearestCentroid().fit(X, y)
    call: (model.predict(np.array([[0.0], [2.0]])), model.shortlist(np.array([[0.0], [2.0]]), 64))
    exact: true
mistakes:
  - message: You return positions in `classes_`, not labels. Index `self.classes_` with them.
    code: |
      import numpy as np

      class NearestCentroid:
          def fit(self, X, y):
              self.classes_ = np.unique(y)
              members = self.classes_[:, None] == y
              self.centroids_ = members @ X / members.sum(axis=1, keepdims=True)
              return self

          def distances(self, X):
              return np.linalg.norm(X[:, None] - self.centroids_, axis=2)

          def shortlist(self, X, top):
              return np.argsort(self.distances(X), kind="stable")[:, :top]

          def predict(self, X):
              return self.shortlist(X, 1)[:, 0]
  - message: Only one sample of each class reaches its total, as happens with `totals[positions] += X`. Use `np.add.at`.
    code: |
      import numpy as np

      class NearestCentroid:
          def fit(self, X, y):
              self.classes_, which = np.unique(y, return_inverse=True)
              totals = np.zeros((len(self.classes_), X.shape[1]))
              totals[which] += X
              self.centroids_ = totals / np.bincount(which)[:, None]
              return self

          def distances(self, X):
              return np.linalg.norm(X[:, None] - self.centroids_, axis=2)

          def shortlist(self, X, top):
              return self.classes_[np.argsort(self.distances(X), kind="stable")[:, :top]]

          def predict(self, X):
              return self.shortlist(X, 1)[:, 0]
  - message: Your distances are squared. They rank the classes correctly, but `distances` has to return their square roots.
    code: |
      import numpy as np

      class NearestCentroid:
          def fit(self, X, y):
              self.classes_ = np.unique(y)
              members = self.classes_[:, None] == y
              self.centroids_ = members @ X / members.sum(axis=1, keepdims=True)
              return self

          def distances(self, X):
              return ((X[:, None] - self.centroids_) ** 2).sum(axis=2)

          def shortlist(self, X, top):
              return self.classes_[np.argsort(self.distances(X), kind="stable")[:, :top]]

          def predict(self, X):
              return self.shortlist(X, 1)[:, 0]
  - message: You choose the furthest classes. A small distance is good, so sort upwards and use `argmin`.
    code: |
      import numpy as np

      class NearestCentroid:
          def fit(self, X, y):
              self.classes_ = np.unique(y)
              members = self.classes_[:, None] == y
              self.centroids_ = members @ X / members.sum(axis=1, keepdims=True)
              return self

          def distances(self, X):
              return np.linalg.norm(X[:, None] - self.centroids_, axis=2)

          def shortlist(self, X, top):
              return self.classes_[np.argsort(-self.distances(X), kind="stable")[:, :top]]

          def predict(self, X):
              return self.shortlist(X, 1)[:, 0]
alternatives:
  - |
    import numpy as np

    class NearestCentroid:
        def fit(self, X, y):
            order = np.argsort(y)
            self.classes_, starts, sizes = np.unique(y[order], return_index=True, return_counts=True)
            self.centroids_ = np.add.reduceat(X[order], starts) / sizes.reshape(-1, 1)
            return self

        def distances(self, X):
            C = self.centroids_
            return np.sqrt((np.einsum("id,id->i", X, X)[:, None] + (C * C).sum(1) - 2 * X @ C.T).clip(min=0))

        def shortlist(self, X, top):
            return self.classes_.take(self.distances(X).argsort(kind="stable")[:, :top])

        def predict(self, X):
            return self.shortlist(X, 1).ravel()
  - |
    import numpy as np


    class NearestCentroid:
        def fit(self, X, y):
            self.classes_, which, counts = np.unique(y, return_inverse=True, return_counts=True)
            totals = np.zeros((len(counts), X.shape[1]))
            np.add.at(totals, which, X)
            self.centroids_ = totals / counts[:, None]
            return self

        def distances(self, X):
            return np.linalg.norm(X[:, None] - self.centroids_, axis=2)

        def shortlist(self, X, top):
            order = np.argsort(self.distances(X), axis=1, kind="stable")
            return self.classes_[order[:, :top]]

        def predict(self, X):
            return self.shortlist(X, 1)[:, 0]
plots:
  - title: Three classes divide the plane
    caption: The background is the predicted class, and the ringed points are the centroids. Each border is a straight
      line, halfway between two centroids and at right angles to the line that joins them.
    equal_axes: true
    setup: |
      y = np.repeat([0, 1, 2], 25)
      X = np.array([[-2.0, -1.5], [2.0, -1.0], [0.0, 2.0]])[y] + rng.normal(0, 0.7, size=(75, 2))
      model = NearestCentroid().fit(X, y)
      centres = np.asarray(model.centroids_)
      ticks = np.linspace(-4.5, 4.5, 61)
      grid = np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2)
    heat_map:
      values: np.reshape(model.predict(grid), (61, 61))
      x: ticks
      y: ticks
    points:
      - name: samples
        x: X[:, 0]
        y: X[:, 1]
        labels: y
      - name: centroids
        x: centres[:, 0]
        y: centres[:, 1]
        ringed: np.arange(3)
follow_up:
  question: Why are the borders straight? Can you think of two classes that are easy to tell apart, but not for this model?
  answer: |
    In $\lVert x - \mu_c \rVert^2 = \lVert x \rVert^2 - 2\, \mu_c \cdot x + \lVert \mu_c \rVert^2$, the first term is the
    same for every class. So the winner has the highest score $\mu_c \cdot x - \lVert \mu_c \rVert^2 / 2$, which is linear
    in $x$. This is a linear classifier whose weights come from averaging, with no training steps.

    It fails on one class that forms a ring round another. Their centroids are almost in the same place, and the model
    knows nothing else about them.
related: [group-means-by-scatter, pairwise-distance-matrix, svm-subgradient]
