format: 1
title: Group means by scatter-add
difficulty: medium
order: 90
prompt: |
  The mean basket of each customer, the centre of each cluster and the mean word vector of each document are all the same
  computation. Every row is added to the total of its own group, which is called a **scatter-add**, and each total is
  divided by the size of the group:

  $$
  \mu_g = \frac{1}{n_g} \sum_{i \,:\, z_i = g} x_i
  $$

  Here $x_i$ is row $i$ of `X`, $z_i$ is its group, and $n_g$ is the number of rows in group $g$.

  Write `group_means(X, groups, k)`, which returns the tuple `(means, counts)`. `means` is a float array of shape
  `(k, d)` whose row $g$ is $\mu_g$, and `counts` has shape `(k,)` and holds each $n_g$.

  - `X` is an array of finite ints or floats of shape `(n, d)`, with $n, d \ge 1$.
  - `groups` is an integer array of shape `(n,)`, with values from 0 to $k - 1$ in any order.
  - A group with no rows has a count of 0, and its mean is a row of **zeros**.
  - There can be as many groups as rows, or more, so do not loop over the groups. A loop over the columns is fine.
entrypoint: group_means
starter: |
  import numpy as np


  def group_means(X, groups, k):
      """Return (means of shape (k, d), counts of shape (k,)). An empty group has a mean of zeros.

      X: array of shape (n, d)
      groups: n integers from 0 to k - 1
      """
      ...
solution: |
  import numpy as np


  def group_means(X, groups, k):
      totals = np.zeros((k, X.shape[1]))
      np.add.at(totals, groups, X)
      counts = np.bincount(groups, minlength=k)
      return totals / np.maximum(counts, 1)[:, None], counts
rules:
  vectorised: true
hints:
  - You need a total and a count for each group. Try `totals[groups] += X` on a tiny case in which a group appears twice,
    and look closely at the result.
  - The call `np.add.at(totals, groups, X)` adds every row, repeats included. `np.bincount` counts, and its `minlength`
    makes room for empty groups at the end.
  - Scatter into `np.zeros((k, d))`, and take `counts = np.bincount(groups, minlength=k)`. Dividing by
    `np.maximum(counts, 1)[:, None]` leaves the empty groups at zero.
examples:
  - call: group_means(np.array([[1, 10], [5, 0], [2, 20]]), np.array([1, 0, 1]), 2)
    expect: ([[5.0, 0.0], [1.5, 15.0]], [1, 2])
    explain: Group 0 has only the middle row. Group 1 has the other two, which add up to (3, 30).
  - call: group_means(np.array([[4.0], [8.0]]), np.array([1, 1]), 3)
    expect: ([[0.0], [6.0], [0.0]], [0, 2, 0])
    explain: Groups 0 and 2 are empty, and still have their places in both results.
tests:
  - name: many small groups
    setup: |
      k = n // 2 + 1
      X = rng.normal(size=(n, 2)).round(2)
      groups = rng.integers(k, size=n)
    call: group_means(X, groups, k)
    sizes: [1, 6, 200]
  - name: one group
    call: group_means(np.array([[1, 2, 4], [2, 2, -9]]), np.array([0, 0]), 1)
  - name: as many groups as columns
    call: group_means(rng.integers(-9, 10, size=(6, 3)), np.array([2, 0, 2, 1, 2, 1]), 3)
  - name: more groups than rows
    call: group_means(np.array([[1.5, -2.0], [3.0, 0.25]]), np.array([3, 0]), 6)
mistakes:
  - message: Only the last row of each group reaches its total, as happens with `totals[groups] += X`. Use `np.add.at`,
      which adds once for every repeat of an index.
    code: |
      import numpy as np

      def group_means(X, groups, k):
          totals, counts = np.zeros((k, X.shape[1])), np.bincount(groups, minlength=k)
          totals[groups] += X
          return totals / np.maximum(counts, 1)[:, None], counts
  - message: Empty groups come out as NaN, from 0 divided by 0. Their means should be zeros, so divide by at least 1.
    code: |
      import numpy as np

      def group_means(X, groups, k):
          totals, counts = np.zeros((k, X.shape[1])), np.bincount(groups, minlength=k)
          np.add.at(totals, groups, X)
          return totals / counts[:, None], counts
  - message: Empty groups after the last one in use are missing. Size both results by `k`, and give `np.bincount` a
      `minlength`.
    code: |
      import numpy as np

      def group_means(X, groups, k):
          counts = np.bincount(groups)
          totals = np.zeros((len(counts), X.shape[1]))
          np.add.at(totals, groups, X)
          return totals / np.maximum(counts, 1)[:, None], counts
  - message: The counts are lined up with the columns instead of the groups. Turn them into a column with `[:, None]`
      before you divide.
    code: |
      import numpy as np

      def group_means(X, groups, k):
          totals, counts = np.zeros((k, X.shape[1])), np.bincount(groups, minlength=k)
          np.add.at(totals, groups, X)
          return totals / np.maximum(counts, 1), counts
alternatives:
  - |
    import numpy as np

    def group_means(X, groups, k):
        counts = np.bincount(groups, minlength=k)
        shares = X / counts[groups, None]
        return np.column_stack([np.bincount(groups, column, k) for column in shares.T]), counts
plots:
  - title: Three groups and their means
    caption: Each ringed point is the mean of one group, and sits in the middle of its cloud. Rings huddled near the origin
      would mean that most rows never reached their totals.
    equal_axes: true
    setup: |
      groups = rng.integers(3, size=90)
      X = np.array([[2.0, 2.0], [6.0, 3.0], [3.0, 6.0]])[groups] + rng.normal(0, 0.6, size=(90, 2))
      means = np.asarray(group_means(X, groups, 3)[0])
    points:
      - name: rows
        x: X[:, 0]
        y: X[:, 1]
        labels: groups
      - name: means
        x: means[:, 0]
        y: means[:, 1]
        ringed: np.arange(3)
follow_up:
  question: Why does `totals[groups] += X` lose rows, when the same statement in a loop, one row at a time, does not?
  answer: |
    It runs as three whole-array steps: copy out `totals[groups]`, add `X` to the copy, and write the copy back. Rows of
    the same group all start from the same old total and are written to the same place, so only one write survives. The
    loop, like `np.add.at`, reads the total again after each addition.
related: [running-group-means, nearest-centroid-classifier]
