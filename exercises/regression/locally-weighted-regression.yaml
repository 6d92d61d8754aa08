format: 1
title: Weighted, then local
difficulty: medium
order: 80
prompt: |
  Some samples deserve more attention than others. **Weighted least squares** gives sample $i$ an importance $a_i$, and
  finds the coefficients $w$ and intercept $b$ that minimise

  $$
  \sum_{i=1}^{n} a_i\, (y_i - x_i \cdot w - b)^2
  $$

  where $x_i$ is row $i$ of $X$ and $y_i$ is its target. This also lets straight lines follow a curve. To predict at a
  query point $q$, **locally weighted regression** makes a fresh weighted fit with

  $$
  a_i = \exp\left(-\frac{\lVert x_i - q \rVert^2}{2h^2}\right)
  $$

  and answers $q \cdot w + b$. The distance is Euclidean, and the bandwidth $h$ sets how far a sample's voice carries.

  Write two functions.

  - `weighted_fit(X, y, importance)` returns `(w, b)`, of shape `(d,)` and a float. `importance` has shape `(n,)`. Its
    entries are 0 or more, and need not add up to 1.
  - `local_predict(X, y, queries, bandwidth)` returns an array of shape `(m,)`, for `queries` of shape `(m, d)` and a
    positive `bandwidth`. A loop over the queries is fine.

  `X` has shape `(n, d)` and `y` has shape `(n,)`, with $n > d \ge 1$ and $m \ge 1$. All are NumPy arrays, of ints or floats.
  Enough samples always carry weight for each fit to have one clear answer, so add no penalty.
entrypoint: [weighted_fit, local_predict]
starter: |
  import numpy as np


  def weighted_fit(X, y, importance):
      """Return (w, b) that minimise the importance-weighted sum of squared errors."""
      ...


  def local_predict(X, y, queries, bandwidth):
      """Return one prediction for each row of queries, each from its own weighted fit."""
      ...
solution: |
  import numpy as np


  def weighted_fit(X, y, importance):
      A = np.column_stack([X, np.ones(len(X))])
      weighted = A.T * importance
      theta = np.linalg.solve(weighted @ A, weighted @ y)
      return theta[:-1], float(theta[-1])


  def local_predict(X, y, queries, bandwidth):
      predictions = []
      for q in queries:
          importance = np.exp(-((X - q) ** 2).sum(axis=1) / (2 * bandwidth**2))
          w, b = weighted_fit(X, y, importance)
          predictions.append(q @ w + b)
      return np.array(predictions)
rules:
  vectorised: true
hints:
  - An importance of 3 acts like three copies of a sample. What would three copies do to the sums in the normal equations?
  - With $A$ for $X$ plus a column of ones, and the importances on the diagonal of $D$, solve
    $A^\top D A\,\theta = A^\top D y$. Broadcasting gives $A^\top D$ without building $D$.
  - Set `weighted = A.T * importance` and solve `weighted @ A` against `weighted @ y`. For each query, call that fit with
    `np.exp(-((X - q) ** 2).sum(axis=1) / (2 * bandwidth**2))`, and keep `q @ w + b`.
examples:
  - call: weighted_fit(np.array([[0], [1], [1]]), np.array([1, 2, 6]), np.array([1, 3, 1]))
    expect: ([2.0], 1.0)
    explain: At $x = 1$ the target 2 counts three times and 6 counts once, which averages 3. The line joins $(0, 1)$ to
      $(1, 3)$.
  - call: local_predict(np.array([[-1], [0], [1]]), np.array([1, 0, 1]), np.array([[0]]), 1.0)
    expect: [0.54813724]
    explain: The importances are about 0.607, 1 and 0.607. By symmetry the local line is flat, at the weighted mean
      $1.213 / 2.213$.
tests:
  - name: random importances
    setup: |
      d = min(n - 1, 2)
      X = (rng.uniform(-1, 1, size=(n, d)) + 4 * np.eye(n, d)).round(2)
      y, importance = rng.normal(size=n).round(2), rng.uniform(0.2, 4, size=n).round(2)
    call: weighted_fit(X, y, importance)
    sizes: [2, 7, 300]
  - name: a curve in one dimension
    setup: |
      X = np.linspace(0, 3, n).round(3)[:, None]
      y = (np.sin(2 * X[:, 0]) + rng.normal(0, 0.2, size=n)).round(2)
    call: local_predict(X, y, np.array([[2.2], [0.4], [1.3]]), 0.8)
    sizes: [2, 8, 200]
  - name: an outlier with no importance
    call: weighted_fit(np.array([[0], [1], [2], [4]]), np.array([1, 500, 4, 6]), np.array([2, 0, 1, 1]))
  - name: a surface in two dimensions
    setup: |
      X = rng.uniform(-2, 2, size=(25, 2)).round(2)
    call: local_predict(X, X[:, 0] * X[:, 1], np.array([[1, -1], [0, 1], [-1, -1]]), 1.5)
  - name: a query beyond the data
    call: local_predict(np.array([[0], [1], [2], [3]]), np.array([0, 1, 4, 9]), np.array([[4]]), 3)
mistakes:
  - message: Your fit squares the importances. If you scale the rows and targets before a plain fit, scale them by the
      square root of the importance.
    code: |
      import numpy as np

      def weighted_fit(X, y, importance):
          A = np.column_stack([X, np.ones(len(X))])
          weighted = A.T * importance**2
          theta = np.linalg.solve(weighted @ A, weighted @ y)
          return theta[:-1], float(theta[-1])

      def local_predict(X, y, queries, bandwidth):
          predictions = []
          for q in queries:
              importance = np.exp(-((X - q) ** 2).sum(axis=1) / (2 * bandwidth**2))
              w, b = weighted_fit(X, y, importance)
              predictions.append(q @ w + b)
          return np.array(predictions)
  - message: You predict a weighted mean of the targets, which flattens slopes near the edges. Fit a weighted line for each
      query, and evaluate it there.
    code: |
      import numpy as np

      def weighted_fit(X, y, importance):
          A = np.column_stack([X, np.ones(len(X))])
          weighted = A.T * importance
          theta = np.linalg.solve(weighted @ A, weighted @ y)
          return theta[:-1], float(theta[-1])

      def local_predict(X, y, queries, bandwidth):
          predictions = []
          for q in queries:
              importance = np.exp(-((X - q) ** 2).sum(axis=1) / (2 * bandwidth**2))
              w, b = weighted_fit(X, y, importance)
              predictions.append(np.average(y, weights=importance))
          return np.array(predictions)
  - message: Your importances fade too quickly. The squared distance is divided by `2 * bandwidth**2`, with the 2.
    code: |
      import numpy as np

      def weighted_fit(X, y, importance):
          A = np.column_stack([X, np.ones(len(X))])
          weighted = A.T * importance
          theta = np.linalg.solve(weighted @ A, weighted @ y)
          return theta[:-1], float(theta[-1])

      def local_predict(X, y, queries, bandwidth):
          predictions = []
          for q in queries:
              importance = np.exp(-((X - q) ** 2).sum(axis=1) / bandwidth**2)
              w, b = weighted_fit(X, y, importance)
              predictions.append(q @ w + b)
          return np.array(predictions)
  - message: You put the plain distance in the exponent. It should be the squared distance.
    code: |
      import numpy as np

      def weighted_fit(X, y, importance):
          A = np.column_stack([X, np.ones(len(X))])
          weighted = A.T * importance
          theta = np.linalg.solve(weighted @ A, weighted @ y)
          return theta[:-1], float(theta[-1])

      def local_predict(X, y, queries, bandwidth):
          predictions = []
          for q in queries:
              importance = np.exp(-np.linalg.norm(X - q, axis=1) / (2 * bandwidth**2))
              w, b = weighted_fit(X, y, importance)
              predictions.append(q @ w + b)
          return np.array(predictions)
alternatives:
  - |
    import numpy as np

    def weighted_fit(X, y, importance):
        root = np.sqrt(importance)
        theta = np.linalg.lstsq(np.c_[root, X * root[:, None]], y * root)[0]
        return theta[1:], theta[0]

    def local_predict(X, y, queries, bandwidth):
        return [weighted_fit(X - q, y, np.exp(-0.5 * (np.linalg.norm(X - q, axis=1) / bandwidth) ** 2))[1] for q in queries]
  - |
    import numpy as np


    def weighted_fit(X, y, importance):
        A = np.column_stack([X, np.ones(len(X))])
        weighted = A.T * importance
        theta = np.linalg.solve(weighted @ A, weighted @ y)
        return theta[:-1], theta[-1]


    def local_predict(X, y, queries, bandwidth):
        predictions = []
        for q in queries:
            importance = np.exp(-((X - q) ** 2).sum(axis=1) / (2 * bandwidth**2))
            w, b = weighted_fit(X, y, importance)
            predictions.append(q @ w + b)
        return np.array(predictions)
plots:
  - title: Three bandwidths
    caption: The narrowest bandwidth chases the noise, and the middle one finds the wave. The widest hears all the samples
      almost equally, and comes close to one straight line.
    x_label: x
    y_label: y
    setup: |
      x, grid = np.linspace(0, 6, 40), np.linspace(0, 6, 120)
      y = np.sin(1.5 * x) + 0.3 * x + rng.normal(0, 0.25, size=40)
    points:
      - {x: x, y: y}
    curves:
      - {name: h = 0.08, x: grid, y: 'local_predict(x[:, None], y, grid[:, None], 0.08)'}
      - {name: h = 0.35, x: grid, y: 'local_predict(x[:, None], y, grid[:, None], 0.35)'}
      - {name: h = 5, x: grid, y: 'local_predict(x[:, None], y, grid[:, None], 5.0)'}
follow_up:
  question: Why fit a local line, when a weighted mean of the nearby targets would be simpler?
  answer: |
    At the edge of the data all the neighbours lie on one side. If the curve is sloping there, they are all too high or
    all too low, and so is their mean. A local line measures the slope and corrects for it. On data that is exactly
    straight, it makes no error at any bandwidth.
related: [kernel-ridge-regression, poisson-regression]
