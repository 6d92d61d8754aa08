format: 1
title: A whole decision tree
difficulty: hard
order: 150
prompt: |
  Put impurity, the threshold search and the walk together into a working classifier. It grows greedily: find the best
  single question, split the samples by it, and do the same on each side.

  A split sends the $n_L$ samples with $x_j \le t$ left and the other $n_R$ right, for a feature $j$ and threshold $t$. Its
  cost is

  $$
  \frac{n_L G_L + n_R G_R}{n_L + n_R}, \qquad G = 1 - \sum_c p_c^2
  $$

  where $p_c$ is the share of class $c$ on that side. The candidates are, for each feature, the midpoints between
  consecutive distinct values **among the node's own samples** that leave at least `min_leaf` samples on each side.

  - A node is a leaf if its samples are all of one class, if its depth is `max_depth` (the root has depth 0, and `None`
    means no limit), or if it has no candidate. Its label is its most common class, and the smallest of them in a tie.
  - Any other node takes the cheapest candidate, **even if that does not reduce the impurity**. Costs within $10^{-9}$ of
    the lowest count as tied: take the lowest feature, and then the smallest threshold.

  Write the class `DecisionTree(max_depth=None, min_leaf=1)`, with two methods.

  - `fit(X, y)` grows a new tree, stores it as `self.root` and returns `self`. A leaf is the dict `{"label": c}`, and a split
    is `{"feature": j, "threshold": t, "left": node, "right": node}`, with no other keys. Features are numbered from 0.
  - `predict(X)` returns an integer array with the label of the leaf that each row reaches.

  `X` is an array of shape `(n, d)`, of ints or floats, with $1 \le n \le 200$ and $1 \le d \le 5$. `y` is an array of `n`
  non-negative integers, which need not be consecutive.
entrypoint: DecisionTree
starter: |
  import numpy as np


  class DecisionTree:
      """A classification tree grown by Gini impurity."""

      def __init__(self, max_depth=None, min_leaf=1):
          self.max_depth = max_depth
          self.min_leaf = min_leaf

      def fit(self, X, y):
          """Grow the tree, store it as nested dicts in self.root, and return self."""
          ...

      def predict(self, X):
          """Return the label of each row of X, shape (n,)."""
          ...
solution: |
  import numpy as np


  def gini(counts, sizes):
      shares = counts / sizes[:, None]
      return 1 - np.einsum("ic,ic->i", shares, shares)


  def candidates(X, y, min_leaf):
      """Yield (cost, feature, threshold) for each allowed split, in order of feature and then threshold."""
      member = (y[:, None] == np.unique(y)).astype(int)
      for feature, x in enumerate(X.T):
          values = np.unique(x)
          left = (x <= values[:-1, None]) @ member
          right = member.sum(axis=0) - left
          n_left, n_right = left.sum(axis=1), right.sum(axis=1)
          costs = n_left / len(y) * gini(left, n_left) + n_right / len(y) * gini(right, n_right)
          for i in np.flatnonzero(np.minimum(n_left, n_right) >= min_leaf):
              yield costs[i], feature, float(values[i] + values[i + 1]) / 2


  class DecisionTree:
      def __init__(self, max_depth=None, min_leaf=1):
          self.max_depth = max_depth
          self.min_leaf = min_leaf

      def fit(self, X, y):
          self.root = self.grow(X, y, 0)
          return self

      def grow(self, X, y, depth):
          leaf = {"label": int(np.bincount(y).argmax())}
          if depth == self.max_depth or len(np.unique(y)) == 1:
              return leaf
          splits = list(candidates(X, y, self.min_leaf))
          if not splits:
              return leaf
          costs = np.array([cost for cost, _, _ in splits])
          _, feature, threshold = splits[np.argmax(np.isclose(costs, costs.min(), rtol=0, atol=1e-9))]
          above = X[:, feature] > threshold
          left, right = (self.grow(X[side], y[side], depth + 1) for side in (~above, above))
          return {"feature": feature, "threshold": threshold, "left": left, "right": right}

      def predict(self, X):
          labels = []
          for row in X:
              node = self.root
              while "label" not in node:
                  node = node["left"] if row[node["feature"]] <= node["threshold"] else node["right"]
              labels.append(node["label"])
          return np.array(labels)
hints:
  - Write a recursive `grow(X, y, depth)` that returns a node. Deal with the three reasons for a leaf first.
  - List `(cost, feature, threshold)` for every candidate, by feature and then by threshold. The winner is the first whose
    cost is within `1e-9` of the lowest. Beware of `if self.max_depth`, which treats 0 like `None`.
  - With `left = X[:, j] <= t`, the children are `grow(X[left], y[left], depth + 1)` and the same for `~left`. To predict,
    step down from `self.root` until the node has a `"label"`.
snippets:
  data: &data |
    X = rng.normal(size=(n, 3)).round(2)
    y = np.digitize(X[:, 0] * X[:, 1] + X[:, 2] + rng.normal(0, 0.5, size=n), [-0.5, 0.5])
examples:
  - call: DecisionTree().fit(np.array([[5, 1], [5, 2], [5, 6]]), np.array([0, 0, 1])).root
    expect: '{"feature": 1, "threshold": 4.0, "left": {"label": 0}, "right": {"label": 1}}'
    explain: The first feature is constant. On the second, a cut half way between 2 and 6 leaves both sides pure.
  - setup: |
      X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])
    call: DecisionTree().fit(X, y).predict(X), DecisionTree(max_depth=1).fit(X, y).predict(X)
    expect: ([0, 1, 1, 0], [0, 0, 0, 0])
    explain: No first split helps with an exclusive or, but the tree takes one, and the second level solves it. At depth 1
      both leaves are tied, and say 0.
tests:
  - name: a fully grown tree
    setup: *data
    call: DecisionTree().fit(X, y).root
    sizes: [1, 7, 40]
  - name: predictions with both limits
    setup: [*data, 'new = (rng.normal(size=(2 * n, 3)).round(2) + 0.002).round(3)[:150]']
    call: DecisionTree(max_depth=3, min_leaf=4).fit(X, y).predict(new)
    sizes: [1, 12, 100]
  - name: repeated values and tied splits
    setup: |
      X, y = rng.integers(3, size=(n, 2)), rng.choice([2, 5, 11], size=n)
    call: DecisionTree(min_leaf=2).fit(X, y).root
    sizes: [1, 25]
  - name: three classes and a minimum size
    call: DecisionTree(min_leaf=2).fit(np.arange(6)[:, None], np.array([0, 1, 1, 1, 1, 2])).root
  - name: a depth of zero
    call: DecisionTree(max_depth=0).fit(np.array([[1], [2], [3]]), np.array([4, 7, 7])).root
  - name: identical rows with different labels
    call: DecisionTree().fit(np.array([[1, 1], [1, 1]]), np.array([3, 1])).root
  - name: a new point on the threshold
    call: DecisionTree().fit(np.array([[0], [4]]), np.array([1, 0])).predict(np.array([[2], [3]]))
    exact: true
  - name: fitting again
    setup: |
      model, X = DecisionTree(max_depth=1), np.array([[1], [2], [3]])
      model.fit(X, np.array([0, 0, 1]))
    call: model.fit(X, np.array([2, 1, 1])).root
mistakes:
  - message: Your tree is one level too deep. A node at depth `max_depth` is already a leaf.
    code: |
      import numpy as np

      def gini(counts, sizes):
          shares = counts / sizes[:, None]
          return 1 - np.einsum("ic,ic->i", shares, shares)

      def candidates(X, y, min_leaf):
          """Yield (cost, feature, threshold) for each allowed split, in order of feature and then threshold."""
          member = (y[:, None] == np.unique(y)).astype(int)
          for feature, x in enumerate(X.T):
              values = np.unique(x)
              left = (x <= values[:-1, None]) @ member
              right = member.sum(axis=0) - left
              n_left, n_right = left.sum(axis=1), right.sum(axis=1)
              costs = n_left / len(y) * gini(left, n_left) + n_right / len(y) * gini(right, n_right)
              for i in np.flatnonzero(np.minimum(n_left, n_right) >= min_leaf):
                  yield costs[i], feature, float(values[i] + values[i + 1]) / 2

      class DecisionTree:
          def __init__(self, max_depth=None, min_leaf=1):
              self.max_depth = max_depth
              self.min_leaf = min_leaf

          def fit(self, X, y):
              self.root = self.grow(X, y, 0)
              return self

          def grow(self, X, y, depth):
              leaf = {"label": int(np.bincount(y).argmax())}
              if depth - 1 == self.max_depth or len(np.unique(y)) == 1:
                  return leaf
              splits = list(candidates(X, y, self.min_leaf))
              if not splits:
                  return leaf
              costs = np.array([cost for cost, _, _ in splits])
              _, feature, threshold = splits[np.argmax(np.isclose(costs, costs.min(), rtol=0, atol=1e-9))]
              above = X[:, feature] > threshold
              left, right = (self.grow(X[side], y[side], depth + 1) for side in (~above, above))
              return {"feature": feature, "threshold": threshold, "left": left, "right": right}

          def predict(self, X):
              labels = []
              for row in X:
                  node = self.root
                  while "label" not in node:
                      node = node["left"] if row[node["feature"]] <= node["threshold"] else node["right"]
                  labels.append(node["label"])
              return np.array(labels)
  - message: A `max_depth` of 0 is treated as no limit. Test for `None` with `is None`.
    code: |
      import numpy as np

      def gini(counts, sizes):
          shares = counts / sizes[:, None]
          return 1 - np.einsum("ic,ic->i", shares, shares)

      def candidates(X, y, min_leaf):
          """Yield (cost, feature, threshold) for each allowed split, in order of feature and then threshold."""
          member = (y[:, None] == np.unique(y)).astype(int)
          for feature, x in enumerate(X.T):
              values = np.unique(x)
              left = (x <= values[:-1, None]) @ member
              right = member.sum(axis=0) - left
              n_left, n_right = left.sum(axis=1), right.sum(axis=1)
              costs = n_left / len(y) * gini(left, n_left) + n_right / len(y) * gini(right, n_right)
              for i in np.flatnonzero(np.minimum(n_left, n_right) >= min_leaf):
                  yield costs[i], feature, float(values[i] + values[i + 1]) / 2

      class DecisionTree:
          def __init__(self, max_depth=None, min_leaf=1):
              self.max_depth = max_depth
              self.min_leaf = min_leaf

          def fit(self, X, y):
              self.root = self.grow(X, y, 0)
              return self

          def grow(self, X, y, depth):
              leaf = {"label": int(np.bincount(y).argmax())}
              if (self.max_depth and depth == self.max_depth) or len(np.unique(y)) == 1:
                  return leaf
              splits = list(candidates(X, y, self.min_leaf))
              if not splits:
                  return leaf
              costs = np.array([cost for cost, _, _ in splits])
              _, feature, threshold = splits[np.argmax(np.isclose(costs, costs.min(), rtol=0, atol=1e-9))]
              above = X[:, feature] > threshold
              left, right = (self.grow(X[side], y[side], depth + 1) for side in (~above, above))
              return {"feature": feature, "threshold": threshold, "left": left, "right": right}

          def predict(self, X):
              labels = []
              for row in X:
                  node = self.root
                  while "label" not in node:
                      node = node["left"] if row[node["feature"]] <= node["threshold"] else node["right"]
                  labels.append(node["label"])
              return np.array(labels)
  - message: You stop when no split reduces the impurity. Split anyway, since the next level may gain from it.
    code: |
      import numpy as np

      def gini(counts, sizes):
          shares = counts / sizes[:, None]
          return 1 - np.einsum("ic,ic->i", shares, shares)

      def candidates(X, y, min_leaf):
          """Yield (cost, feature, threshold) for each allowed split, in order of feature and then threshold."""
          member = (y[:, None] == np.unique(y)).astype(int)
          for feature, x in enumerate(X.T):
              values = np.unique(x)
              left = (x <= values[:-1, None]) @ member
              right = member.sum(axis=0) - left
              n_left, n_right = left.sum(axis=1), right.sum(axis=1)
              costs = n_left / len(y) * gini(left, n_left) + n_right / len(y) * gini(right, n_right)
              for i in np.flatnonzero(np.minimum(n_left, n_right) >= min_leaf):
                  yield costs[i], feature, float(values[i] + values[i + 1]) / 2

      class DecisionTree:
          def __init__(self, max_depth=None, min_leaf=1):
              self.max_depth = max_depth
              self.min_leaf = min_leaf

          def fit(self, X, y):
              self.root = self.grow(X, y, 0)
              return self

          def grow(self, X, y, depth):
              leaf = {"label": int(np.bincount(y).argmax())}
              if depth == self.max_depth or len(np.unique(y)) == 1:
                  return leaf
              splits = list(candidates(X, y, self.min_leaf))
              if not splits or min(splits)[0] > 1 - ((np.bincount(y) / len(y)) ** 2).sum() - 1e-9:
                  return leaf
              costs = np.array([cost for cost, _, _ in splits])
              _, feature, threshold = splits[np.argmax(np.isclose(costs, costs.min(), rtol=0, atol=1e-9))]
              above = X[:, feature] > threshold
              left, right = (self.grow(X[side], y[side], depth + 1) for side in (~above, above))
              return {"feature": feature, "threshold": threshold, "left": left, "right": right}

          def predict(self, X):
              labels = []
              for row in X:
                  node = self.root
                  while "label" not in node:
                      node = node["left"] if row[node["feature"]] <= node["threshold"] else node["right"]
                  labels.append(node["label"])
              return np.array(labels)
  - message: You go on splitting nodes that hold a single class. Make those leaves.
    code: |
      import numpy as np

      def gini(counts, sizes):
          shares = counts / sizes[:, None]
          return 1 - np.einsum("ic,ic->i", shares, shares)

      def candidates(X, y, min_leaf):
          """Yield (cost, feature, threshold) for each allowed split, in order of feature and then threshold."""
          member = (y[:, None] == np.unique(y)).astype(int)
          for feature, x in enumerate(X.T):
              values = np.unique(x)
              left = (x <= values[:-1, None]) @ member
              right = member.sum(axis=0) - left
              n_left, n_right = left.sum(axis=1), right.sum(axis=1)
              costs = n_left / len(y) * gini(left, n_left) + n_right / len(y) * gini(right, n_right)
              for i in np.flatnonzero(np.minimum(n_left, n_right) >= min_leaf):
                  yield costs[i], feature, float(values[i] + values[i + 1]) / 2

      class DecisionTree:
          def __init__(self, max_depth=None, min_leaf=1):
              self.max_depth = max_depth
              self.min_leaf = min_leaf

          def fit(self, X, y):
              self.root = self.grow(X, y, 0)
              return self

          def grow(self, X, y, depth):
              leaf = {"label": int(np.bincount(y).argmax())}
              if depth == self.max_depth:
                  return leaf
              splits = list(candidates(X, y, self.min_leaf))
              if not splits:
                  return leaf
              costs = np.array([cost for cost, _, _ in splits])
              _, feature, threshold = splits[np.argmax(np.isclose(costs, costs.min(), rtol=0, atol=1e-9))]
              above = X[:, feature] > threshold
              left, right = (self.grow(X[side], y[side], depth + 1) for side in (~above, above))
              return {"feature": feature, "threshold": threshold, "left": left, "right": right}

          def predict(self, X):
              labels = []
              for row in X:
                  node = self.root
                  while "label" not in node:
                      node = node["left"] if row[node["feature"]] <= node["threshold"] else node["right"]
                  labels.append(node["label"])
              return np.array(labels)
  - message: You apply `min_leaf` to the node being split. It is each of the two sides that needs that many samples.
    code: |
      import numpy as np

      def gini(counts, sizes):
          shares = counts / sizes[:, None]
          return 1 - np.einsum("ic,ic->i", shares, shares)

      def candidates(X, y, min_leaf):
          """Yield (cost, feature, threshold) for each allowed split, in order of feature and then threshold."""
          member = (y[:, None] == np.unique(y)).astype(int)
          for feature, x in enumerate(X.T):
              values = np.unique(x)
              left = (x <= values[:-1, None]) @ member
              right = member.sum(axis=0) - left
              n_left, n_right = left.sum(axis=1), right.sum(axis=1)
              costs = n_left / len(y) * gini(left, n_left) + n_right / len(y) * gini(right, n_right)
              for i in np.flatnonzero(n_left + n_right >= min_leaf):
                  yield costs[i], feature, float(values[i] + values[i + 1]) / 2

      class DecisionTree:
          def __init__(self, max_depth=None, min_leaf=1):
              self.max_depth = max_depth
              self.min_leaf = min_leaf

          def fit(self, X, y):
              self.root = self.grow(X, y, 0)
              return self

          def grow(self, X, y, depth):
              leaf = {"label": int(np.bincount(y).argmax())}
              if depth == self.max_depth or len(np.unique(y)) == 1:
                  return leaf
              splits = list(candidates(X, y, self.min_leaf))
              if not splits:
                  return leaf
              costs = np.array([cost for cost, _, _ in splits])
              _, feature, threshold = splits[np.argmax(np.isclose(costs, costs.min(), rtol=0, atol=1e-9))]
              above = X[:, feature] > threshold
              left, right = (self.grow(X[side], y[side], depth + 1) for side in (~above, above))
              return {"feature": feature, "threshold": threshold, "left": left, "right": right}

          def predict(self, X):
              labels = []
              for row in X:
                  node = self.root
                  while "label" not in node:
                      node = node["left"] if row[node["feature"]] <= node["threshold"] else node["right"]
                  labels.append(node["label"])
              return np.array(labels)
alternatives:
  - |
    import numpy as np

    class DecisionTree:
        def __init__(self, max_depth=None, min_leaf=1):
            self.limit, self.least = np.inf if max_depth is None else max_depth, min_leaf

        def fit(self, X, y):
            self.root = {}
            waiting = [(self.root, X, y, 0)]
            while waiting:
                node, A, b, depth = waiting.pop()
                best, lowest = None, np.inf
                for j in range(A.shape[1] if depth < self.limit and b.min() < b.max() else 0):
                    values = np.unique(A[:, j])
                    for t in (values[1:] + values[:-1]) / 2:
                        sides = b[A[:, j] <= t], b[A[:, j] > t]
                        cost = sum(len(s) * (1 - ((np.bincount(s) / len(s)) ** 2).sum()) for s in sides) / len(b)
                        if min(map(len, sides)) >= self.least and cost < lowest - 1e-9:
                            best, lowest = (j, t), cost
                if best is None:
                    node["label"] = np.bincount(b).argmax()
                    continue
                node.update(feature=best[0], threshold=best[1], left={}, right={})
                m = A[:, best[0]] <= best[1]
                waiting += [(node["left"], A[m], b[m], depth + 1), (node["right"], A[~m], b[~m], depth + 1)]
            return self

        def predict(self, X):
            def down(node):
                if "label" in node:
                    return np.full(len(X), node["label"])
                return np.where(X[:, node["feature"]] <= node["threshold"], down(node["left"]), down(node["right"]))
            return down(self.root)
  - |
    import numpy as np


    def weighted_gini(y):
        return len(y) - np.sum(np.bincount(y) ** 2) / len(y)


    class DecisionTree:
        def __init__(self, max_depth=None, min_leaf=1):
            self.max_depth = max_depth
            self.min_leaf = min_leaf

        def candidates(self, X, y):
            for j, column in enumerate(X.T):
                values = np.unique(column)
                for t in (values[:-1] + values[1:]) / 2:
                    left, right = y[column <= t], y[column > t]
                    if min(len(left), len(right)) >= self.min_leaf:
                        yield (weighted_gini(left) + weighted_gini(right)) / len(y), j, t

        def grow(self, X, y, depth):
            finished = depth == self.max_depth or np.all(y == y[0])
            options = [] if finished else list(self.candidates(X, y))
            if not options:
                return {"label": np.bincount(y).argmax()}
            lowest = min(options)[0]
            j, t = next((j, t) for cost, j, t in options if cost <= lowest + 1e-9)
            left = X[:, j] <= t
            return {
                "feature": j,
                "threshold": t,
                "left": self.grow(X[left], y[left], depth + 1),
                "right": self.grow(X[~left], y[~left], depth + 1),
            }

        def fit(self, X, y):
            self.root = self.grow(X, y, 0)
            return self

        def predict(self, X):
            labels = []
            for x in X:
                node = self.root
                while "label" not in node:
                    node = node["left"] if x[node["feature"]] <= node["threshold"] else node["right"]
                labels.append(node["label"])
            return np.array(labels)
equivalent:
  - mutant: return 2 - np.einsum("ic,ic->i", shares, shares)
    why: It adds 1 to every cost, and only the differences between costs are used.
  - mutant: above = X[:, feature] >= threshold
    why: The threshold lies strictly between two of the node's values, so none of them equals it.
plots:
  - title: A staircase for a diagonal
    caption: The true boundary is the diagonal. Each question is about one feature, so the tree has to build it from
      rectangles.
    equal_axes: true
    setup: |
      X = rng.uniform(-1, 1, size=(150, 2))
      y = (X[:, 1] > X[:, 0]).astype(int)
      axis = np.linspace(-1, 1, 50)
      grid = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    heat_map: {values: 'np.reshape(DecisionTree().fit(X, y).predict(grid), (50, 50))', x: axis, y: axis}
    points: [{x: 'X[:, 0]', y: 'X[:, 1]', labels: y}]
follow_up:
  question: A random forest bags these trees, and lets each node look at only a random few of the features. Why hold
    features back?
  answer: |
    Averaging removes only the errors that the trees do not share. If one feature is strong, nearly every bagged tree starts
    with it and they all come out alike. Hiding features makes each tree a little worse but less like the others, and the
    average is often better for it.
related: [cost-complexity-pruning, bagging-out-of-bag]
