format: 1
title: Information gain and the gain ratio
difficulty: easy
order: 40
prompt: |
  How much does a categorical feature tell you about the label? Split the samples into one group for each value of the
  feature, and see how much uncertainty has gone:

  $$
  \text{gain} = H(y) - \sum_v \frac{n_v}{n} H(y_v), \qquad \text{ratio} = \frac{\text{gain}}{H(x)}
  $$

  Here $x$ is the feature, $y$ holds all $n$ labels, and $y_v$ holds the $n_v$ labels of the samples whose feature is $v$.
  The entropy of a sequence is $H = -\sum_c p_c \log_2 p_c$, in bits, where $p_c$ is the share of each distinct item in it.
  The ratio discounts features that gain a lot merely by having many values.

  Write `information_gain(feature, labels)`, which returns the tuple of floats `(gain, ratio)`.

  - Both inputs have length $n \ge 1$. Each is a list or array, of integers (of any sign) or of strings.
  - If the feature has only one value, return `(0.0, 0.0)`.
entrypoint: information_gain
starter: |
  import numpy as np


  def information_gain(feature, labels):
      """Return (gain in bits, gain ratio) for a split into one group for each value of the feature."""
      ...
solution: |
  import numpy as np


  def entropy(items):
      shares = np.unique(items, return_counts=True)[1] / len(items)
      return float(-(shares * np.log2(shares)).sum())


  def information_gain(feature, labels):
      x, y = np.asarray(feature), np.asarray(labels)
      values = np.unique(x)
      if len(values) == 1:
          return 0.0, 0.0
      remaining = sum(np.mean(x == v) * entropy(y[x == v]) for v in values)
      gain = entropy(y) - remaining
      return gain, gain / entropy(x)
hints:
  - Write a function for the entropy of any sequence. You will use it on the labels, on each group and on the feature.
  - The counts from `np.unique(items, return_counts=True)` are never 0, so their logarithms are safe.
  - With arrays `x` and `y`, each value `v` leaves `np.mean(x == v) * entropy(y[x == v])`. Subtract the sum from `entropy(y)`.
examples:
  - call: information_gain(["wet", "wet", "dry", "dry"], [1, 1, 0, 0])
    expect: (1.0, 1.0)
    explain: The labels hold one bit of uncertainty, and both groups are pure.
  - call: information_gain([101, 102, 103, 104], [1, 1, 0, 0])
    expect: (1.0, 0.5)
    explain: A serial number also gives pure groups. It has two bits of entropy itself, so its ratio is halved.
tests:
  - name: random categories
    setup: |
      feature, labels = rng.choice(4, size=n, p=[0.5, 0.3, 0.1, 0.1]), rng.integers(3, size=n)
    call: information_gain(feature, labels)
    sizes: [1, 9, 300]
  - name: a constant feature
    call: information_gain([3, 3, 3], ["a", "b", "a"])
  - name: a feature that says nothing
    call: information_gain([0, 0, 1, 1], [-1, 1, -1, 1])
  - name: groups of different sizes
    call: information_gain([-1, 5, 5, 5, 5], ["a", "b", "b", "b", "a"])
  - name: one class
    call: information_gain([1, 2, 2], [7, 7, 7])
mistakes:
  - message: Every group counts equally in your average. Weight each group's entropy by its share of the samples.
    code: |
      import numpy as np

      def entropy(items):
          shares = np.unique(items, return_counts=True)[1] / len(items)
          return float(-(shares * np.log2(shares)).sum())

      def information_gain(feature, labels):
          x, y = np.asarray(feature), np.asarray(labels)
          values = np.unique(x)
          if len(values) == 1:
              return 0.0, 0.0
          remaining = sum(entropy(y[x == v]) / len(values) for v in values)
          gain = entropy(y) - remaining
          return gain, gain / entropy(x)
  - message: Your gain is in nats. Use `np.log2` to get bits.
    code: |
      import numpy as np

      def entropy(items):
          shares = np.unique(items, return_counts=True)[1] / len(items)
          return float(-(shares * np.log(shares)).sum())

      def information_gain(feature, labels):
          x, y = np.asarray(feature), np.asarray(labels)
          values = np.unique(x)
          if len(values) == 1:
              return 0.0, 0.0
          remaining = sum(np.mean(x == v) * entropy(y[x == v]) for v in values)
          gain = entropy(y) - remaining
          return gain, gain / entropy(x)
  - message: You divide the gain by the entropy of the labels. The ratio divides by the entropy of the feature.
    code: |
      import numpy as np

      def entropy(items):
          shares = np.unique(items, return_counts=True)[1] / len(items)
          return float(-(shares * np.log2(shares)).sum())

      def information_gain(feature, labels):
          x, y = np.asarray(feature), np.asarray(labels)
          values = np.unique(x)
          if len(values) == 1:
              return 0.0, 0.0
          remaining = sum(np.mean(x == v) * entropy(y[x == v]) for v in values)
          gain = entropy(y) - remaining
          return gain, gain / (entropy(y) or 1)
alternatives:
  - |
    from collections import Counter
    from math import log2

    def information_gain(feature, labels):
        n, xs, ys = len(labels), Counter(feature), Counter(labels)
        gain = sum(c / n * log2(c * n / (xs[v] * ys[label])) for (v, label), c in Counter(zip(feature, labels)).items())
        spread = sum(c / n * log2(n / c) for c in xs.values())
        return gain, gain / spread if spread else 0.0
  - |
    import numpy as np


    def entropy(items):
        shares = np.unique(items, return_counts=True)[1] / len(items)
        return -np.sum(shares * np.log2(shares))


    def information_gain(feature, labels):
        feature, labels = np.asarray(feature), np.asarray(labels)
        groups = [labels[feature == value] for value in np.unique(feature)]
        if len(groups) == 1:
            return 0.0, 0.0
        gain = entropy(labels) - sum(len(group) * entropy(group) for group in groups) / len(labels)
        return gain, gain / entropy(feature)
plots:
  - title: The gain of pure noise
    caption: None of these features has anything to do with the 128 labels, yet the gain climbs with the number of values.
      The ratio climbs far less.
    x_label: values of the feature
    y_label: score
    setup: |
      labels, sizes = rng.integers(2, size=128), [2, 4, 8, 16, 32, 64, 128]
      scores = np.array([information_gain(np.arange(128) % size, labels) for size in sizes])
    curves:
      - {name: gain, x: sizes, y: 'scores[:, 0]'}
      - {name: ratio, x: sizes, y: 'scores[:, 1]'}
follow_up:
  question: The label is the exclusive or of two fair, independent bits. What is the gain of each bit?
  answer: |
    Zero, although the two together settle the label. Gain looks at one feature at a time, so a tree that stops as soon
    as no split helps can miss a pattern that lies one step further on.
related: [best-split-threshold, decision-tree-classifier]
