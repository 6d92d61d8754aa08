format: 1
title: The mean so far, group by group
difficulty: hard
order: 140
prompt: |
  Is this payment unusual for this customer? To tell, compare it with the mean of the same customer's **earlier** payments.
  The mean of all their payments will not do, because it uses the future, which a deployed model never has.

  A log lists events in time order, with all the groups mixed together. For event $i$, let

  $$
  E_i = \{\, j : j < i \text{ and } z_j = z_i \,\}, \qquad m_i = \frac{1}{|E_i|} \sum_{j \in E_i} v_j
  $$

  where $v_j$ is the value of event $j$ and $z_j$ is its group. So $E_i$ is the set of earlier events in the same group,
  $|E_i|$ is their number, and event $i$ itself is not among them.

  Write `earlier_means(values, groups, default=0.0)`, which returns every $m_i$ as a float array of shape `(n,)`, in the
  order of the log. The first event of each group has nothing before it, and gets the finite number `default`.

  - `values` is an array of ints or floats of shape `(n,)`, with $n \ge 1$ and values between −1,000 and 1,000.
  - `groups` is an integer array of shape `(n,)`. The ids can be negative or huge, and need not be consecutive.
  - There can be 20,000 events in thousands of groups. Do not loop over the groups, and do not build a table of events
    against events or against groups, which would not fit in memory.
entrypoint: earlier_means
starter: |
  import numpy as np


  def earlier_means(values, groups, default=0.0):
      """Return, for each event, the mean of the earlier values in its group, shape (n,).

      values: n numbers, in time order
      groups: n integer ids
      default: the result for the first event of a group
      """
      ...
solution: |
  import numpy as np


  def earlier_means(values, groups, default=0.0):
      order = np.argsort(groups, kind="stable")
      ids, ordered = groups[order], values[order]
      first = np.searchsorted(ids, ids)  # Where each event's group begins.
      before = np.cumsum(ordered) - ordered
      counts = np.arange(len(ids)) - first
      later = counts > 0
      means = np.full(len(ids), default, dtype=float)
      means[order[later]] = (before - before[first])[later] / counts[later]
      return means
compare:
  atol: 1e-7
rules:
  vectorised: true
  keep_arguments: true
hints:
  - If each group's events stood together, still in time order, every $E_i$ would be a range. You can rearrange them, solve
    that easier problem, and put the answers back.
  - Use a stable `argsort` of the ids. One cumulative sum then serves all the groups, if you subtract what it had reached
    when each group began. On sorted ids, `np.searchsorted(ids, ids)` finds those beginnings.
  - In sorted order, let `before = np.cumsum(v) - v` and `first = np.searchsorted(ids, ids)`. The totals are
    `before - before[first]` and the counts are `np.arange(n) - first`. Divide where the count is positive, and undo the
    sort with `result[order] = means`.
examples:
  - call: earlier_means(np.array([10, 100, 20, 300, 60]), np.array([7, 3, 7, 3, 7]))
    expect: [0.0, 0.0, 10.0, 100.0, 15.0]
    explain: The first two events open their groups. The last is in group 7, whose earlier values are 10 and 20.
  - call: earlier_means(np.array([1.0, 2.0, 6.0, 5.0]), np.array([4, 4, 4, -2]), default=2.5)
    expect: [2.5, 1.0, 1.5, 2.5]
    explain: The third event sees 1 and 2, but not its own 6. The fourth is the first of a new group.
tests:
  - name: many small groups
    setup: |
      values = rng.uniform(-20, 50, size=n).round(2)
      groups = 3 * rng.integers(n // 2 + 1, size=n) - 4
    call: earlier_means(values, groups, default=1.5)
    sizes: [1, 7, 200]
  - name: two long groups, interleaved
    setup: |
      values, groups = rng.integers(0, 20, size=n), rng.integers(2, size=n)
    call: earlier_means(values, groups)
    sizes: [6, 120]
  - name: one group of ints, with an int default
    call: earlier_means(np.array([1, 2, 4, -7, 3]), np.array([5, 5, 5, 5, 5]), default=-1)
  - name: every event in a group of its own
    call: earlier_means(np.array([3.0, 1.0, 2.0]), np.array([2, 0, 1]), default=0.25)
  - name: huge ids
    call: earlier_means(np.array([8.0, 2.0, 0.0, 5.0, 1.0]), np.array([10**15 + 1, 10**15, -(10**15), 10**15 + 1, -(10**15)]), 9.0)
  - name: a long log (some of its events are compared)
    setup: |
      values, groups = rng.integers(0, 100, size=20_000), rng.integers(5_000, size=20_000)
    call: earlier_means(values, groups)[::250]
mistakes:
  - message: Each mean includes the event's own value, which leaks the very thing that it will be compared with. Use only
      the events before it.
    code: |
      import numpy as np

      def earlier_means(values, groups, default=0.0):
          order = np.argsort(groups, kind="stable")
          v, first = values[order], np.searchsorted(groups[order], groups[order])
          totals = np.cumsum(v)
          return ((totals - (totals - v)[first]) / (np.arange(len(v)) - first + 1))[np.argsort(order)]
  - message: Your means are still sorted by group. Put them back in the order of the log with `result[order] = means`.
    code: |
      import numpy as np

      def earlier_means(values, groups, default=0.0):
          order = np.argsort(groups, kind="stable")
          v, first = values[order], np.searchsorted(groups[order], groups[order])
          before, counts = np.cumsum(v) - v, np.arange(len(v)) - first
          return np.where(counts > 0, (before - before[first]) / np.maximum(counts, 1), default)
  - message: You apply the sorting permutation a second time, and `means[order]` does not undo it. Assign through it
      instead, with `result[order] = means`.
    code: |
      import numpy as np

      def earlier_means(values, groups, default=0.0):
          order = np.argsort(groups, kind="stable")
          v, first = values[order], np.searchsorted(groups[order], groups[order])
          before, counts = np.cumsum(v) - v, np.arange(len(v)) - first
          return np.where(counts > 0, (before - before[first]) / np.maximum(counts, 1), default)[order]
  - message: The running total carries over from one group into the next. Subtract what it had reached when the group
      began.
    code: |
      import numpy as np

      def earlier_means(values, groups, default=0.0):
          order = np.argsort(groups, kind="stable")
          v, first = values[order], np.searchsorted(groups[order], groups[order])
          counts = np.arange(len(v)) - first
          return np.where(counts > 0, (np.cumsum(v) - v) / np.maximum(counts, 1), default)[np.argsort(order)]
alternatives:
  - |
    import numpy as np

    def earlier_means(values, groups, default=0.0):
        _, which, sizes = np.unique(groups, return_inverse=True, return_counts=True)
        order = np.lexsort((np.arange(len(groups)), which))
        place, start = np.argsort(order), (np.cumsum(sizes) - sizes)[which]
        totals = np.append(0.0, np.cumsum(values[order]))
        return np.where(place == start, default, (totals[place] - totals[start]) / np.maximum(place - start, 1))
  - |
    import numpy as np


    def earlier_means(values, groups, default=0.0):
        order = np.argsort(groups, kind="stable")
        ids, ordered = groups[order], values[order].astype(float)
        first = np.searchsorted(ids, ids)
        before = np.cumsum(ordered) - ordered
        counts = np.arange(len(ids)) - first
        means = np.empty(len(ids))
        means[order] = np.where(counts > 0, (before - before[first]) / np.maximum(counts, 1), default)
        return means
plots:
  - title: Two customers in one log
    caption: One customer pays about 20 and the other about 50. Each curve starts at the default of 35, jumps to that
      customer's first payment, and steadies as their history grows.
    x_label: event
    y_label: payment
    setup: |
      groups = rng.integers(2, size=80)
      values = 20 + 30 * groups + rng.normal(0, 5, size=80)
      means = np.asarray(earlier_means(values, groups, default=35.0))
    points:
      - name: payments
        x: np.arange(80)
        y: values
        labels: groups
    curves:
      - name: first customer
        x: np.flatnonzero(groups == 0)
        y: means[groups == 0]
      - name: second customer
        x: np.flatnonzero(groups == 1)
        y: means[groups == 1]
follow_up:
  question: What goes wrong if the sort is not stable, and why might you fail to notice?
  answer: |
    The events of a group can be shuffled, so some of the "earlier" values come from the future. The results still look
    like plausible means, and a model that uses them can score better in testing than it will in use. An unstable sort is
    also free to keep ties in order, and on tiny arrays it often does, so a test worked by hand can pass.
related: [range-sums-from-prefixes, group-means-by-scatter]
