format: 1
title: Cost-complexity pruning
difficulty: hard
order: 140
prompt: |
  A fully grown tree fits noise. Pruning charges a price $\alpha$ for each leaf, and looks for the smallest subtree that
  minimises $R + \alpha L$, where $L$ is its number of leaves and $R$ is the share of **all** the training samples that it
  misclassifies. As $\alpha$ rises, branches collapse into leaves, the weakest first.

  A leaf predicts its most common class. Collapsing a split $t$ makes one leaf of all the samples below it, which pays once
  $\alpha$ reaches

  $$
  g(t) = \frac{E_{\text{leaf}}(t) - E_{\text{branch}}(t)}{N \, (L(t) - 1)}
  $$

  Here $E_{\text{leaf}}(t)$ is the number of errors that the single leaf would make, $E_{\text{branch}}(t)$ is the number
  made by the $L(t)$ leaves now below $t$, and $N$ is the number of samples in the whole tree.

  Write `pruning_path(tree)`, which returns a list of tuples `(alpha, leaves, error)`, holding $\alpha$, $L$ and $R$.

  1. First collapse every split with $g = 0$, if there are any, and record the result with $\alpha = 0$.
  2. While a split remains, work out $g$ afresh for every split, and let $\alpha$ be the smallest. Collapse **all** the
     splits that have this value, and record one tuple.

  A leaf is `{"counts": [...]}`, with an integer for each class, not all 0. A split is `{"left": node, "right": node}`. The
  root may be a leaf. There are at most 100 leaves and 5,000 samples, so values of $g$ that differ by less than $10^{-12}$
  are truly equal.
entrypoint: pruning_path
starter: |
  import numpy as np


  def pruning_path(tree):
      """Return a list of (alpha, leaves, error), from alpha = 0 until only the root is left."""
      ...
solution: |
  from fractions import Fraction

  import numpy as np


  def prune(node, price, strengths):
      """Return (counts, errors, leaves) of the best subtree at a price in errors per leaf, and its splits' strengths."""
      if "counts" in node:
          counts = np.array(node["counts"])
          return counts, int(counts.sum() - counts.max()), 1
      below = []
      left, right = prune(node["left"], price, below), prune(node["right"], price, below)
      counts, errors, leaves = (a + b for a, b in zip(left, right))
      alone = int(counts.sum() - counts.max())
      strength = Fraction(alone - errors, leaves - 1)
      if strength <= price:
          return counts, alone, 1
      strengths.extend([strength, *below])
      return counts, errors, leaves


  def pruning_path(tree):
      path, price = [], 0
      while True:
          strengths = []
          counts, errors, leaves = prune(tree, price, strengths)
          total = int(counts.sum())
          path.append((float(price / total), leaves, errors / total))
          if not strengths:
              return path
          price = min(strengths)
rules:
  keep_arguments: true
hints:
  - One recursive function can return a branch's class counts, errors and number of leaves, from those of its two children.
  - Ties must be found reliably. Leave $N$ out until the end and use `fractions.Fraction`, or compare within `1e-12`.
  - You need not edit the tree. For a given $\alpha$, work upwards, and report a split as one leaf when its $g$, from its
    already pruned children, is at most $\alpha$. The smallest $g$ among the splits that survive is the next $\alpha$.
examples:
  - setup: |
      tree = {"left": {"counts": [5, 0]}, "right": {"left": {"counts": [0, 4]}, "right": {"counts": [1, 0]}}}
    call: pruning_path(tree)
    expect: '[(0.0, 3, 0.0), (0.1, 2, 0.1), (0.3, 1, 0.4)]'
    explain: The lower split has $g = 1/10$ and the root has $4/20$. Once the lower split has gone, the root's value becomes
      $(4 - 1)/10$.
  - setup: |
      tree = {"left": {"counts": [5, 0]}, "right": {"counts": [3, 2]}}
    call: pruning_path(tree)
    expect: '[(0.0, 1, 0.2)]'
    explain: Both leaves predict class 0, so the split saves no errors and goes at once.
tests:
  - name: random trees
    setup: |
      def grow(leaves):
          if leaves == 1:
              counts = rng.integers(3, size=3)
              counts[rng.integers(3)] += rng.integers(1, 12)
              return {"counts": counts.tolist()}
          k = int(rng.integers(1, leaves))
          return {"left": grow(k), "right": grow(leaves - k)}
      tree = grow(n)
    call: pruning_path(tree)
    sizes: [1, 5, 12, 40]
  - name: two equally weak branches
    setup: |
      tree = {
          "left": {"left": {"counts": [9, 0]}, "right": {"counts": [0, 1]}},
          "right": {"left": {"counts": [2, 1]}, "right": {"counts": [0, 8]}},
      }
    call: pruning_path(tree)
  - name: the root is the weakest link
    setup: |
      tree = {
          "left": {"left": {"counts": [4, 0]}, "right": {"counts": [0, 4]}},
          "right": {"left": {"counts": [0, 4]}, "right": {"counts": [4, 0]}},
      }
    call: pruning_path(tree)
  - name: a split tied with its parent
    setup: |
      tree = {"left": {"counts": [0, 2]}, "right": {"left": {"counts": [7, 0]}, "right": {"counts": [0, 2]}}}
    call: pruning_path(tree)
mistakes:
  - message: Your values of `alpha` are in errors for each leaf. Divide by the number of samples in the whole tree.
    code: |
      from fractions import Fraction

      import numpy as np

      def prune(node, price, strengths):
          """Return (counts, errors, leaves) of the best subtree at a price in errors per leaf, and its splits' strengths."""
          if "counts" in node:
              counts = np.array(node["counts"])
              return counts, int(counts.sum() - counts.max()), 1
          below = []
          left, right = prune(node["left"], price, below), prune(node["right"], price, below)
          counts, errors, leaves = (a + b for a, b in zip(left, right))
          alone = int(counts.sum() - counts.max())
          strength = Fraction(alone - errors, leaves - 1)
          if strength <= price:
              return counts, alone, 1
          strengths.extend([strength, *below])
          return counts, errors, leaves

      def pruning_path(tree):
          path, price = [], 0
          while True:
              strengths = []
              counts, errors, leaves = prune(tree, price, strengths)
              total = int(counts.sum())
              path.append((float(price), leaves, errors / total))
              if not strengths:
                  return path
              price = min(strengths)
  - message: You divide by the number of leaves in the branch. One leaf remains after a collapse, so only `L - 1` are saved.
    code: |
      from fractions import Fraction

      import numpy as np

      def prune(node, price, strengths):
          """Return (counts, errors, leaves) of the best subtree at a price in errors per leaf, and its splits' strengths."""
          if "counts" in node:
              counts = np.array(node["counts"])
              return counts, int(counts.sum() - counts.max()), 1
          below = []
          left, right = prune(node["left"], price, below), prune(node["right"], price, below)
          counts, errors, leaves = (a + b for a, b in zip(left, right))
          alone = int(counts.sum() - counts.max())
          strength = Fraction(alone - errors, leaves)
          if strength <= price:
              return counts, alone, 1
          strengths.extend([strength, *below])
          return counts, errors, leaves

      def pruning_path(tree):
          path, price = [], 0
          while True:
              strengths = []
              counts, errors, leaves = prune(tree, price, strengths)
              total = int(counts.sum())
              path.append((float(price / total), leaves, errors / total))
              if not strengths:
                  return path
              price = min(strengths)
  - message: You compare only the errors that a branch saves. Divide them by the number of extra leaves that it needs.
    code: |
      from fractions import Fraction

      import numpy as np

      def prune(node, price, strengths):
          """Return (counts, errors, leaves) of the best subtree at a price in errors per leaf, and its splits' strengths."""
          if "counts" in node:
              counts = np.array(node["counts"])
              return counts, int(counts.sum() - counts.max()), 1
          below = []
          left, right = prune(node["left"], price, below), prune(node["right"], price, below)
          counts, errors, leaves = (a + b for a, b in zip(left, right))
          alone = int(counts.sum() - counts.max())
          strength = Fraction(alone - errors)
          if strength <= price:
              return counts, alone, 1
          strengths.extend([strength, *below])
          return counts, errors, leaves

      def pruning_path(tree):
          path, price = [], 0
          while True:
              strengths = []
              counts, errors, leaves = prune(tree, price, strengths)
              total = int(counts.sum())
              path.append((float(price / total), leaves, errors / total))
              if not strengths:
                  return path
              price = min(strengths)
  - message: Your first tuple still includes splits that save no errors. Collapse those before you record `alpha = 0`.
    code: |
      from fractions import Fraction

      import numpy as np

      def prune(node, price, strengths):
          """Return (counts, errors, leaves) of the best subtree at a price in errors per leaf, and its splits' strengths."""
          if "counts" in node:
              counts = np.array(node["counts"])
              return counts, int(counts.sum() - counts.max()), 1
          below = []
          left, right = prune(node["left"], price, below), prune(node["right"], price, below)
          counts, errors, leaves = (a + b for a, b in zip(left, right))
          alone = int(counts.sum() - counts.max())
          strength = Fraction(alone - errors, leaves - 1)
          if strength <= price:
              return counts, alone, 1
          strengths.extend([strength, *below])
          return counts, errors, leaves

      def pruning_path(tree):
          path, price = [], -1
          while True:
              strengths = []
              counts, errors, leaves = prune(tree, price, strengths)
              total = int(counts.sum())
              path.append((float(max(price, 0) / total), leaves, errors / total))
              if not strengths:
                  return path
              price = min(strengths)
alternatives:
  - |
    import copy

    def leaves_of(node):
        return [node["counts"]] if "counts" in node else leaves_of(node["left"]) + leaves_of(node["right"])

    def splits_of(node):
        return [] if "counts" in node else [node] + splits_of(node["left"]) + splits_of(node["right"])

    def wrong(leaves):
        return sum(sum(c) - max(c) for c in leaves)

    def pruning_path(tree):
        tree, path, alpha = copy.deepcopy(tree), [], 0.0
        N = sum(map(sum, leaves_of(tree)))
        while not path or "counts" not in tree:
            links = []
            for node in splits_of(tree):
                below = leaves_of(node)
                merged = [sum(column) for column in zip(*below)]
                links.append(((wrong([merged]) - wrong(below)) / N / (len(below) - 1), node, merged))
            if path:
                alpha = min(link[0] for link in links)
            for g, node, merged in links:
                if g < alpha + 1e-12:
                    node["counts"] = merged
            path.append((alpha, len(leaves_of(tree)), wrong(leaves_of(tree)) / N))
        return path
  - |
    import numpy as np


    def summarise(node):
        """Return the class counts, errors and number of leaves of a branch."""
        if "counts" in node:
            counts = np.array(node["counts"])
            return counts, counts.sum() - counts.max(), 1
        return tuple(a + b for a, b in zip(summarise(node["left"]), summarise(node["right"])))


    def strength(node, n):
        counts, errors, leaves = summarise(node)
        return (counts.sum() - counts.max() - errors) / (n * (leaves - 1))


    def weakest(node, n):
        if "counts" in node:
            return np.inf
        return min(strength(node, n), weakest(node["left"], n), weakest(node["right"], n))


    def prune(node, alpha, n):
        if "counts" in node or strength(node, n) < alpha + 1e-12:
            return {"counts": summarise(node)[0]}
        return {side: prune(node[side], alpha, n) for side in ("left", "right")}


    def pruning_path(tree):
        n = summarise(tree)[0].sum()
        path, alpha = [], 0.0
        while alpha < np.inf:
            tree = prune(tree, alpha, n)
            _, errors, leaves = summarise(tree)
            path.append((alpha, leaves, errors / n))
            alpha = weakest(tree, n)
        return path
plots:
  - title: What each leaf buys
    caption: The first extra leaves remove the most errors, and later ones fewer and fewer. Each segment's slope is minus
      the price at which that step of pruning happens.
    x_label: leaves
    y_label: training error
    setup: |
      def chain(counts):
          leaf = {"counts": counts[0]}
          return {"left": leaf, "right": chain(counts[1:])} if counts[1:] else leaf
      tree = {"left": chain([[40, 1], [0, 9], [5, 0], [0, 1]]), "right": chain([[2, 35], [6, 0], [0, 2], [1, 0]])}
      path = np.array(pruning_path(tree))
    curves: [{x: 'path[:, 1]', y: 'path[:, 2]'}]
    points: [{x: 'path[:, 1]', y: 'path[:, 2]'}]
follow_up:
  question: Why grow a large tree and prune it, when you could stop growing as soon as a split saves too little?
  answer: |
    A split that saves nothing can open the way to splits that save a great deal, as with an exclusive or. Pruning judges a
    whole branch by its saving for each leaf, so it sees that. It also leaves a short list of nested trees, from which
    cross-validation can choose.
related: [decision-tree-classifier]
