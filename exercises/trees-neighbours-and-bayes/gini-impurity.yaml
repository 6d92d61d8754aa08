format: 1
title: Gini impurity
difficulty: easy
order: 30
prompt: |
  A decision tree tries to sort samples into groups that each hold one class. To do so it needs a measure of how mixed a
  group is. The **Gini impurity** is the chance that two samples, drawn from the group with replacement, have different
  labels:

  $$
  G = 1 - \sum_c p_c^2
  $$

  Here $p_c$ is the share of class $c$: the total weight of its samples divided by the total weight of all the samples.

  Write `gini(labels, weights=None)`, which returns $G$ as a float.

  - `labels` is a list or array of $n \ge 0$ labels, either all integers (of any sign) or all strings.
  - `weights` is a list or array of $n$ positive numbers. `None` means that every sample has weight 1.
  - An empty group has impurity 0.
entrypoint: gini
starter: |
  import numpy as np


  def gini(labels, weights=None):
      """Return the Gini impurity of a group as a float.

      labels: n integers or strings; weights: n positive numbers, or None for equal weights
      """
      ...
solution: |
  import numpy as np


  def gini(labels, weights=None):
      if len(labels) == 0:
          return 0.0
      _, codes = np.unique(labels, return_inverse=True)
      totals = np.bincount(codes, weights=weights)
      shares = totals / totals.sum()
      return float(1 - (shares**2).sum())
rules:
  vectorised: true
hints:
  - Deal with the empty group first. Then find the total weight of each class.
  - '`np.unique(labels, return_inverse=True)` also gives a code from 0 upwards for each sample, whatever the labels are.'
  - '`np.bincount(codes, weights=weights)` gives the totals, and accepts `None`. Divide by their sum, square, add up and
    subtract from 1.'
examples:
  - call: gini(["oak", "ash", "oak", "oak"])
    expect: 0.375
    explain: The shares are 3/4 and 1/4, and $1 - 9/16 - 1/16 = 0.375$.
  - call: gini([0, 0, 1], weights=[1, 2, 3])
    expect: 0.5
    explain: Each class has a total weight of 3, which is as mixed as two classes can be.
tests:
  - name: random labels
    setup: |
      labels = rng.integers(-1, 3, size=n)
    call: gini(labels)
    sizes: [0, 1, 9, 500]
  - name: random weights
    setup: |
      labels, weights = rng.integers(3, size=n), rng.uniform(0.1, 2, size=n).round(2)
    call: gini(labels, weights)
    sizes: [1, 12]
  - name: an empty list
    call: gini([])
  - name: one class
    call: gini([4, 4, 4])
  - name: every label different
    call: gini(np.array(["a", "b", "c", "d", "e"]))
mistakes:
  - message: You return the chance that two samples agree. The impurity is 1 minus that.
    code: |
      import numpy as np

      def gini(labels, weights=None):
          if len(labels) == 0:
              return 0.0
          _, codes = np.unique(labels, return_inverse=True)
          totals = np.bincount(codes, weights=weights)
          shares = totals / totals.sum()
          return float((shares**2).sum())
  - message: The weights play no part in your result. A class's share is its part of the total weight.
    code: |
      import numpy as np

      def gini(labels, weights=None):
          if len(labels) == 0:
              return 0.0
          _, codes = np.unique(labels, return_inverse=True)
          totals = np.bincount(codes)
          shares = totals / totals.sum()
          return float(1 - (shares**2).sum())
  - message: You divide each class's weight by the number of samples. Divide by the total weight.
    code: |
      import numpy as np

      def gini(labels, weights=None):
          if len(labels) == 0:
              return 0.0
          _, codes = np.unique(labels, return_inverse=True)
          totals = np.bincount(codes, weights=weights)
          shares = totals / len(labels)
          return float(1 - (shares**2).sum())
  - message: An empty group gets impurity 1, because the sum has no terms. Return 0 for it.
    code: |
      import numpy as np

      def gini(labels, weights=None):
          if len(labels) == 0:
              return 1.0
          _, codes = np.unique(labels, return_inverse=True)
          totals = np.bincount(codes, weights=weights)
          shares = totals / totals.sum()
          return float(1 - (shares**2).sum())
alternatives:
  - |
    import numpy as np

    def gini(labels, weights=None):
        labels = np.asarray(labels)
        shares = [np.average(labels == c, weights=weights) for c in np.unique(labels)]
        return sum(p * (1 - p) for p in shares)
  - |
    import numpy as np


    def gini(labels, weights=None):
        if len(labels) == 0:
            return 0.0
        _, classes = np.unique(labels, return_inverse=True)
        totals = np.bincount(classes, weights=weights)
        return 1 - np.sum((totals / totals.sum()) ** 2)
plots:
  - title: Impurity of two classes
    caption: The impurity peaks at 0.5 for an even mix. It is curved everywhere, while the error rate is two straight lines.
    x_label: share of the first class
    y_label: impurity
    setup: |
      p = np.linspace(0.01, 0.99, 99)
    curves:
      - {name: Gini, x: p, y: '[gini([0, 1], [s, 1 - s]) for s in p]'}
      - {name: error of the majority vote, x: p, y: 'np.minimum(p, 1 - p)', dashed: true}
follow_up:
  question: A group with class counts (8, 2) is split into (5, 0) and (3, 2). Does the error rate improve? Does the Gini
    impurity, averaged over the two halves?
  answer: |
    The majority vote makes two errors both before and after. The impurity falls from 0.32 to $(0 + 0.48)/2 = 0.24$. It
    rewards the pure half, which the error rate cannot see, and that is why trees are grown by impurity.
related: [information-gain, best-split-threshold]
