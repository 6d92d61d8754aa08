format: 1
title: A fit that only rises
difficulty: medium
order: 100
prompt: |
  Sometimes all you know is a direction: a larger dose does not have a smaller effect, or a higher score does not mean a
  lower probability. **Isotonic regression** assumes that and nothing else. It finds the fitted values $f_i$ that minimise

  $$
  \sum_{i=1}^{n} (y_i - f_i)^2 \quad \text{subject to} \quad f_i \le f_j \text{ whenever } x_i \le x_j
  $$

  where $x_i$ is the input of sample $i$ and $y_i$ is its target. It follows that equal inputs get equal fitted values.

  The method of **pooling adjacent violators** solves this exactly. Start with one block for each distinct input, in
  increasing order. A block's value is the mean target of all the samples in it. Whenever a block's value is above that of
  the next block, merge the two. When no such pair is left, each sample takes the value of its block.

  Write `isotonic_fit(x, y)`, which returns the fitted values as an array of shape `(n,)`, in the order of the samples as
  they were given.

  - `x` and `y` have shape `(n,)`, with $1 \le n \le 300$, and may be lists or arrays, of ints or floats.
  - `x` need not be sorted, and may have repeats.
  - Loops are fine here.
entrypoint: isotonic_fit
starter: |
  import numpy as np


  def isotonic_fit(x, y):
      """Return the least-squares fit to y that never falls as x rises, in the samples' own order.

      x: n inputs, in any order, perhaps with repeats
      y: n targets
      """
      ...
solution: |
  import numpy as np


  def isotonic_fit(x, y):
      _, group = np.unique(x, return_inverse=True)
      blocks = []
      for total, count in zip(np.bincount(group, weights=y), np.bincount(group)):
          width = 1
          while blocks and blocks[-1][0] / blocks[-1][1] > total / count:
              last_total, last_count, last_width = blocks.pop()
              total += last_total
              count += last_count
              width += last_width
          blocks.append((total, count, width))
      totals, counts, widths = zip(*blocks)
      return np.repeat(np.divide(totals, counts), widths)[group]
rules:
  keep_arguments: true
hints:
  - Go from left to right with a stack of blocks. A merge lowers the earlier block, which may then be below the one
    before it.
  - Keep three numbers for a block, namely its total target, its count of samples and how many distinct inputs it spans.
    With `return_inverse=True`, `np.unique` tells you each sample's place among the distinct inputs.
  - Get the first totals and counts from `np.bincount(group, weights=y)` and `np.bincount(group)`. Before you push a
    block, pop and absorb the top one `while` its mean is higher. End with `np.repeat(means, widths)[group]`.
examples:
  - call: isotonic_fit([1, 2, 3, 4], [4, 5, 0, 7])
    expect: [3.0, 3.0, 3.0, 7.0]
    explain: The targets 5 and 0 merge at 2.5. That is below the 4 before them, so all three merge at $9/3$.
  - call: isotonic_fit([2, 1, 2], [3, 1, 6])
    expect: [4.5, 1.0, 4.5]
    explain: The two samples at $x = 2$ share their mean. The fit already rises, and goes back into the original order.
tests:
  - name: a noisy rise
    setup: |
      x = rng.integers(0, n + 1, size=n)
      y = (3 * x / n + rng.normal(size=n)).round(2)
    call: isotonic_fit(x, y)
    sizes: [1, 6, 25, 300]
  - name: already rising
    call: isotonic_fit([-1.5, 0.2, 0.7, 3.0], [-2, 1, 1, 8])
  - name: falling all the way
    call: isotonic_fit([1, 2, 3, 4, 5], [9, 7, 4, 2, -1])
  - name: a late drop that reaches far back
    call: isotonic_fit([0, 1, 2, 3, 4, 5], [-6, 3, 4, 5, 6, -9])
  - name: equal inputs throughout
    call: isotonic_fit([0.5, 0.5, 0.5], [1, 2, 7])
  - name: repeated inputs weigh more
    call: isotonic_fit([1, 2, 1, 1, 3], [4, 0, 5, 9, 7])
mistakes:
  - message: You merge only once and move on. The merged block can be below the one before it, so keep looking back.
    code: |
      import numpy as np

      def isotonic_fit(x, y):
          _, group = np.unique(x, return_inverse=True)
          blocks = []
          for total, count in zip(np.bincount(group, weights=y), np.bincount(group)):
              width = 1
              if blocks and blocks[-1][0] / blocks[-1][1] > total / count:
                  last_total, last_count, last_width = blocks.pop()
                  total += last_total
                  count += last_count
                  width += last_width
              blocks.append((total, count, width))
          totals, counts, widths = zip(*blocks)
          return np.repeat(np.divide(totals, counts), widths)[group]
  - message: Your values are in sorted order. Put each one back in the position of its own sample.
    code: |
      import numpy as np

      def isotonic_fit(x, y):
          _, group = np.unique(x, return_inverse=True)
          blocks = []
          for total, count in zip(np.bincount(group, weights=y), np.bincount(group)):
              width = 1
              while blocks and blocks[-1][0] / blocks[-1][1] > total / count:
                  last_total, last_count, last_width = blocks.pop()
                  total += last_total
                  count += last_count
                  width += last_width
              blocks.append((total, count, width))
          totals, counts, widths = zip(*blocks)
          return np.repeat(np.divide(totals, counts), widths)[np.sort(group)]
  - message: Samples with equal inputs get different values. Pool them into one block before you look for violations.
    code: |
      import numpy as np

      def isotonic_fit(x, y):
          group = np.argsort(np.argsort(x, kind="stable"))
          blocks = []
          for total, count in zip(np.bincount(group, weights=y), np.bincount(group)):
              width = 1
              while blocks and blocks[-1][0] / blocks[-1][1] > total / count:
                  last_total, last_count, last_width = blocks.pop()
                  total += last_total
                  count += last_count
                  width += last_width
              blocks.append((total, count, width))
          totals, counts, widths = zip(*blocks)
          return np.repeat(np.divide(totals, counts), widths)[group]
  - message: A repeated input counts as one sample in your merges. A block's value is the mean over all of its samples.
    code: |
      import numpy as np

      def isotonic_fit(x, y):
          _, group = np.unique(x, return_inverse=True)
          blocks = []
          for total, count in zip(np.bincount(group, weights=y) / np.bincount(group), np.ones(len(x))):
              width = 1
              while blocks and blocks[-1][0] / blocks[-1][1] > total / count:
                  last_total, last_count, last_width = blocks.pop()
                  total += last_total
                  count += last_count
                  width += last_width
              blocks.append((total, count, width))
          totals, counts, widths = zip(*blocks)
          return np.repeat(np.divide(totals, counts), widths)[group]
  - message: You carry the highest value so far forwards. That never falls, but it is too high. Replace values that are
      out of order by their mean.
    code: |
      import numpy as np

      def isotonic_fit(x, y):
          _, group = np.unique(x, return_inverse=True)
          return np.maximum.accumulate(np.bincount(group, weights=y) / np.bincount(group))[group]
alternatives:
  - |
    import numpy as np

    def isotonic_fit(x, y):
        x, y = np.array(x), np.array(y)
        fitted, left = np.empty(len(x)), np.ones(len(x), dtype=bool)
        while left.any():
            ends = np.unique(x[left])
            prefixes = left & (x <= ends[:, None])
            means = prefixes @ y / prefixes.sum(axis=1)
            lowest = prefixes[means.argmin()]
            fitted[lowest] = means.min()
            left &= ~lowest
        return fitted
  - |
    import numpy as np


    def isotonic_fit(x, y):
        x, y = np.asarray(x), np.asarray(y, dtype=float)
        blocks = []
        for value in np.unique(x):
            block = np.flatnonzero(x == value)
            while blocks and y[blocks[-1]].mean() > y[block].mean():
                block = np.concatenate([blocks.pop(), block])
            blocks.append(block)
        fitted = np.empty(len(y))
        for block in blocks:
            fitted[block] = y[block].mean()
        return fitted
equivalent:
  - mutant: 'while blocks and blocks[-1][0] / blocks[-1][1] >= total / count:'
    why: Merging two blocks that have the same mean leaves that mean unchanged.
plots:
  - title: A staircase through the noise
    caption: Each flat step is one block, at the mean of its points. The fit follows the dashed curve that made the data,
      though it knows only that the curve rises.
    x_label: dose
    y_label: effect
    setup: |
      x = np.linspace(0, 10, 60)
      truth = 4 / (1 + np.exp(5 - x))
      y = truth + rng.normal(0, 0.5, size=60)
    points:
      - {x: x, y: y}
    curves:
      - {name: isotonic fit, x: x, y: 'isotonic_fit(x, y)'}
      - {name: truth, x: x, y: truth, dashed: true}
follow_up:
  question: Let `x` be a classifier's scores and `y` the true labels, 0 or 1. What do the fitted values mean?
  answer: |
    Each is the share of positives in a block of neighbouring scores, so it is an estimate of a probability. This is
    isotonic calibration: a reliability diagram that chooses its own bins. It never reverses the order of two scores,
    though it can tie them. With few samples it overfits, often promising exactly 0 or 1 at the ends.
related: [reliability-diagram]
