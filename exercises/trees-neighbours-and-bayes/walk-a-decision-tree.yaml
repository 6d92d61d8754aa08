format: 1
title: Walk a tree to predict
difficulty: easy
order: 50
prompt: |
  A trained decision tree is a set of nested questions. To predict, you start at the root and answer them until you reach
  a leaf. The number of questions asked is the cost of the prediction, and the length of its explanation.

  Here a node is a dict of one of two kinds:

  - A leaf is `{"label": c}`, where `c` is an integer.
  - A split is `{"feature": j, "threshold": t, "left": node, "right": node}`. A sample $x$ goes left if $x_j \le t$, and
    right otherwise. Features are numbered from 0.

  Write `walk_tree(tree, X)`, which returns the tuple `(labels, depths)` of two integer arrays of shape `(n,)`: the label
  of the leaf that each row of `X` reaches, and the number of splits that it passes on the way.

  - `X` is an array of shape `(n, d)`, with $n \ge 1$ and no missing values.
  - The root may itself be a leaf. No tree is more than 50 splits deep.
entrypoint: walk_tree
starter: |
  import numpy as np


  def walk_tree(tree, X):
      """Return (labels, depths): for each row of X, its leaf's label and the number of splits above that leaf."""
      ...
solution: |
  import numpy as np


  def walk_tree(tree, X):
      labels, depths = [], []
      for row in X:
          node, depth = tree, 0
          while "label" not in node:
              node = node["left"] if row[node["feature"]] <= node["threshold"] else node["right"]
              depth += 1
          labels.append(node["label"])
          depths.append(depth)
      return np.array(labels), np.array(depths)
hints:
  - Follow one row at a time, and start each at the root.
  - Recognise a leaf by whether it has the key `"label"`. Do not test whether the label is true, since it may be 0.
  - While `"label" not in node`, compare `row[node["feature"]]` with `node["threshold"]`, step to that child and add 1 to
    a counter.
examples:
  - setup: |
      inner = {"feature": 1, "threshold": 5, "left": {"label": 1}, "right": {"label": 2}}
      tree = {"feature": 0, "threshold": 2, "left": {"label": 0}, "right": inner}
    call: walk_tree(tree, np.array([[2, 9], [3, 4], [3, 6]]))
    expect: ([0, 1, 2], [1, 2, 2])
    explain: The first row is exactly on the root's threshold, so it goes left. The others face a second question.
  - call: 'walk_tree({"label": 4}, np.array([[1.5], [-2.0]]))'
    expect: ([4, 4], [0, 0])
    explain: A lone leaf asks no questions.
tests:
  - name: random trees
    setup: |
      def grow(depth):
          if depth == 0 or (depth < 3 and rng.random() < 0.4):
              return {"label": int(rng.integers(-1, 4))}
          j, t = int(rng.integers(3)), int(rng.integers(-2, 3)) / 2
          return {"feature": j, "threshold": t, "left": grow(depth - 1), "right": grow(depth - 1)}
      tree, X = grow(min(n, 5)), rng.normal(size=(n, 3)).round(2)
    call: walk_tree(tree, X)
    sizes: [1, 6, 100]
  - name: a long chain, with rows on its thresholds
    setup: |
      tree = {"label": 0}
      for t in range(40):
          tree = {"feature": 0, "threshold": t, "left": tree, "right": {"label": t + 1}}
    call: walk_tree(tree, np.array([[0.0], [17.0], [39.0], [39.5]]))
  - name: a lone leaf with label 0
    call: 'walk_tree({"label": 0}, np.array([[3, 1]]))'
mistakes:
  - message: A value equal to the threshold goes right in your version. Use `<=` to send it left.
    code: |
      import numpy as np

      def walk_tree(tree, X):
          labels, depths = [], []
          for row in X:
              node, depth = tree, 0
              while "label" not in node:
                  node = node["left"] if row[node["feature"]] < node["threshold"] else node["right"]
                  depth += 1
              labels.append(node["label"])
              depths.append(depth)
          return np.array(labels), np.array(depths)
  - message: Your branches are swapped. Values up to the threshold go left.
    code: |
      import numpy as np

      def walk_tree(tree, X):
          labels, depths = [], []
          for row in X:
              node, depth = tree, 0
              while "label" not in node:
                  node = node["left"] if row[node["feature"]] > node["threshold"] else node["right"]
                  depth += 1
              labels.append(node["label"])
              depths.append(depth)
          return np.array(labels), np.array(depths)
  - message: Your depths are one too large. Count the splits, and not the leaf.
    code: |
      import numpy as np

      def walk_tree(tree, X):
          labels, depths = [], []
          for row in X:
              node, depth = tree, 1
              while "label" not in node:
                  node = node["left"] if row[node["feature"]] <= node["threshold"] else node["right"]
                  depth += 1
              labels.append(node["label"])
              depths.append(depth)
          return np.array(labels), np.array(depths)
  - message: Later rows start from where the first one finished. Go back to the root for every row.
    code: |
      import numpy as np

      def walk_tree(tree, X):
          labels, depths = [], []
          node, depth = tree, 0
          for row in X:
              while "label" not in node:
                  node = node["left"] if row[node["feature"]] <= node["threshold"] else node["right"]
                  depth += 1
              labels.append(node["label"])
              depths.append(depth)
          return np.array(labels), np.array(depths)
alternatives:
  - |
    import numpy as np

    def walk_tree(tree, X):
        if "label" in tree:
            return np.full(len(X), tree["label"]), np.zeros(len(X), dtype=int)
        left = X[:, tree["feature"]] <= tree["threshold"]
        found = np.empty((2, len(X)), dtype=int)
        found[:, left], found[:, ~left] = walk_tree(tree["left"], X[left]), walk_tree(tree["right"], X[~left])
        return found[0], found[1] + 1
  - |
    import numpy as np


    def walk_tree(tree, X):
        labels, depths = [], []
        for x in X:
            node, depth = tree, 0
            while "label" not in node:
                node = node["left"] if x[node["feature"]] <= node["threshold"] else node["right"]
                depth += 1
            labels.append(node["label"])
            depths.append(depth)
        return np.array(labels), np.array(depths)
follow_up:
  question: You replace a positive feature by its logarithm, and do the same to every threshold on it. Which predictions
    change?
  answer: |
    None. A split asks only which of two numbers is larger, and an increasing function keeps that order. This is why trees
    need no feature scaling, while nearest neighbours depend on it.
related: [decision-tree-classifier, cost-complexity-pruning]
