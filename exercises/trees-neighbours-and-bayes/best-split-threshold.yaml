format: 1
title: The best threshold
difficulty: medium
order: 90
prompt: |
  Growing a tree is mostly a search for where to cut a numeric feature. A threshold $t$ sends the $n_L$ samples with
  $x \le t$ left and the other $n_R$ right, at a cost of

  $$
  \frac{n_L G_L + n_R G_R}{n_L + n_R}
  $$

  where $G = 1 - \sum_c p_c^2$ is the Gini impurity of a side, and $p_c$ is the share of class $c$ on that side. After one
  sort, running totals give the cost of every threshold at once.

  Write `best_threshold(x, y, min_leaf=1)`, which returns the tuple of floats `(threshold, cost)` with the lowest cost.

  - `x` is an array of $n \ge 1$ ints or floats, in any order, perhaps with repeats. `y` is an array of $n$ integer classes
    from 0 to 9.
  - The candidates are the midpoints between consecutive **distinct** values of `x` that leave at least `min_leaf`
    samples on each side, where `min_leaf` is 1 or more.
  - Costs within $10^{-9}$ of the lowest count as tied, and the smallest such threshold wins.
  - Return the best candidate even if it does not reduce the impurity. If there is no candidate, return `None`.
entrypoint: best_threshold
starter: |
  import numpy as np


  def best_threshold(x, y, min_leaf=1):
      """Return (threshold, weighted Gini impurity) of the best cut, or None if no cut is allowed."""
      ...
solution: |
  import numpy as np


  def best_threshold(x, y, min_leaf=1):
      order = np.argsort(x)
      x, y, n = x[order], y[order], len(x)
      sizes = np.flatnonzero(np.diff(x)) + 1
      sizes = sizes[(sizes >= min_leaf) & (n - sizes >= min_leaf)]
      if len(sizes) == 0:
          return None
      running = np.cumsum(y[:, None] == np.unique(y), axis=0)
      left = running[sizes - 1]
      right = running[-1] - left
      costs = (n - (left**2).sum(axis=1) / sizes - (right**2).sum(axis=1) / (n - sizes)) / n
      best = np.argmax(np.isclose(costs, costs.min(), rtol=0, atol=1e-9))
      return float(x[sizes[best] - 1] + x[sizes[best]]) / 2, float(costs[best])
rules:
  vectorised: true
hints:
  - Sort by `x`. Every candidate then puts the first few samples on the left, and a cut is possible only where `x` changes.
  - One-hot encode the sorted labels and take `np.cumsum` down the rows. That gives the class counts on the left of every
    cut, and the last row minus those gives the right.
  - A side with counts `c` and size `m` adds `(m - (c**2).sum() / m) / n` to the cost. Keep only the allowed cuts, and
    choose `np.argmax(costs <= costs.min() + 1e-9)`.
examples:
  - call: best_threshold(np.array([7, 1, 4, 2]), np.array([1, 0, 1, 0]))
    expect: (3.0, 0.0)
    explain: The candidates are 1.5, 3 and 5.5. The middle one leaves both sides pure.
  - call: best_threshold(np.array([1, 2, 3, 4]), np.array([0, 1, 1, 1]), min_leaf=2)
    expect: (2.5, 0.25)
    explain: The perfect cut at 1.5 leaves only one sample on the left. At 2.5, half the samples have impurity 0.5.
tests:
  - name: random values
    setup: |
      x = rng.normal(size=n).round(2)
      y = np.digitize(x + rng.normal(size=n), [-0.5, 0.7])
    call: best_threshold(x, y)
    sizes: [1, 9, 400]
  - name: repeated values and a minimum size
    setup: |
      x, y = rng.integers(6, size=n), rng.choice([0, 4, 9], size=n)
    call: best_threshold(x, y, min_leaf=3)
    sizes: [1, 10, 60]
  - name: a constant feature
    call: best_threshold(np.array([2.5, 2.5, 2.5]), np.array([0, 1, 0]))
  - name: tied costs
    call: best_threshold(np.array([6, 5, 4, 3, 2, 1]), np.array([0, 1, 1, 1, 1, 0]))
  - name: one class
    call: best_threshold(np.array([3, 1, 8]), np.array([2, 2, 2]))
  - name: too few on the right
    call: best_threshold(np.array([1, 2, 3, 4, 5]), np.array([0, 0, 0, 0, 1]), min_leaf=2)
  - name: equal values with different labels
    call: best_threshold(np.array([1, 2, 2, 2, 3]), np.array([0, 0, 1, 1, 1]))
mistakes:
  - message: You allow a cut between two equal values, which no threshold can separate. Cut only where `x` changes.
    code: |
      import numpy as np

      def best_threshold(x, y, min_leaf=1):
          order = np.argsort(x)
          x, y, n = x[order], y[order], len(x)
          sizes = np.arange(1, n)
          sizes = sizes[(sizes >= min_leaf) & (n - sizes >= min_leaf)]
          if len(sizes) == 0:
              return None
          running = np.cumsum(y[:, None] == np.unique(y), axis=0)
          left = running[sizes - 1]
          right = running[-1] - left
          costs = (n - (left**2).sum(axis=1) / sizes - (right**2).sum(axis=1) / (n - sizes)) / n
          best = np.argmax(np.isclose(costs, costs.min(), rtol=0, atol=1e-9))
          return float(x[sizes[best] - 1] + x[sizes[best]]) / 2, float(costs[best])
  - message: Your threshold is the last value on the left. Return the midpoint between it and the next value.
    code: |
      import numpy as np

      def best_threshold(x, y, min_leaf=1):
          order = np.argsort(x)
          x, y, n = x[order], y[order], len(x)
          sizes = np.flatnonzero(np.diff(x)) + 1
          sizes = sizes[(sizes >= min_leaf) & (n - sizes >= min_leaf)]
          if len(sizes) == 0:
              return None
          running = np.cumsum(y[:, None] == np.unique(y), axis=0)
          left = running[sizes - 1]
          right = running[-1] - left
          costs = (n - (left**2).sum(axis=1) / sizes - (right**2).sum(axis=1) / (n - sizes)) / n
          best = np.argmax(np.isclose(costs, costs.min(), rtol=0, atol=1e-9))
          return float(x[sizes[best] - 1]), float(costs[best])
  - message: You average the two impurities equally. Weight each by the size of its side.
    code: |
      import numpy as np

      def best_threshold(x, y, min_leaf=1):
          order = np.argsort(x)
          x, y, n = x[order], y[order], len(x)
          sizes = np.flatnonzero(np.diff(x)) + 1
          sizes = sizes[(sizes >= min_leaf) & (n - sizes >= min_leaf)]
          if len(sizes) == 0:
              return None
          running = np.cumsum(y[:, None] == np.unique(y), axis=0)
          left = running[sizes - 1]
          right = running[-1] - left
          costs = 1 - ((left**2).sum(axis=1) / sizes**2 + (right**2).sum(axis=1) / (n - sizes) ** 2) / 2
          best = np.argmax(np.isclose(costs, costs.min(), rtol=0, atol=1e-9))
          return float(x[sizes[best] - 1] + x[sizes[best]]) / 2, float(costs[best])
  - message: Only the left side has to reach `min_leaf` in your version. Check both sides.
    code: |
      import numpy as np

      def best_threshold(x, y, min_leaf=1):
          order = np.argsort(x)
          x, y, n = x[order], y[order], len(x)
          sizes = np.flatnonzero(np.diff(x)) + 1
          sizes = sizes[sizes >= min_leaf]
          if len(sizes) == 0:
              return None
          running = np.cumsum(y[:, None] == np.unique(y), axis=0)
          left = running[sizes - 1]
          right = running[-1] - left
          costs = (n - (left**2).sum(axis=1) / sizes - (right**2).sum(axis=1) / (n - sizes)) / n
          best = np.argmax(np.isclose(costs, costs.min(), rtol=0, atol=1e-9))
          return float(x[sizes[best] - 1] + x[sizes[best]]) / 2, float(costs[best])
alternatives:
  - |
    import numpy as np

    def best_threshold(x, y, min_leaf=1):
        values, codes = np.unique(x, return_inverse=True)
        table = np.zeros((len(values), 10))
        np.add.at(table, (codes, y), 1)
        cost, allowed = 0, True
        for side in (table.cumsum(0)[:-1], table[::-1].cumsum(0)[::-1][1:]):
            m = side.sum(1)
            cost = cost + m / len(x) * (1 - ((side / m[:, None]) ** 2).sum(1))
            allowed = allowed & (m >= min_leaf)
        if not np.any(allowed):
            return None
        i = np.flatnonzero(allowed & (cost <= cost[allowed].min() + 1e-9))[0]
        return values[i : i + 2].mean(), cost[i]
  - |
    import numpy as np


    def weighted_gini(counts):
        sizes = counts.sum(axis=1)
        return sizes - (counts**2).sum(axis=1) / sizes


    def best_threshold(x, y, min_leaf=1):
        order = np.argsort(x)
        x, n = x[order], len(x)
        running = np.eye(10)[y[order]].cumsum(axis=0)
        cuts = np.arange(min_leaf, n - min_leaf + 1)
        cuts = cuts[x[cuts - 1] < x[cuts]]
        if cuts.size == 0:
            return None
        left = running[cuts - 1]
        costs = (weighted_gini(left) + weighted_gini(running[-1] - left)) / n
        best = np.argmax(costs <= costs.min() + 1e-9)
        return (x[cuts[best] - 1] + x[cuts[best]]) / 2, costs[best]
follow_up:
  question: How does the work grow with $n$ if you count the classes afresh for each threshold, and with running totals?
  answer: |
    Counting afresh takes about $n$ steps for each of up to $n - 1$ thresholds, so it grows as $n^2$. Running totals need
    one sort and one pass, which grows as $n \log n$. For very large data, libraries first put the values into a few
    hundred bins and run the same totals over those.
related: [gradient-boosted-stumps, decision-tree-classifier]
