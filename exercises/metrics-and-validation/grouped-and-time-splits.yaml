format: 1
title: Splits that do not leak
difficulty: hard
order: 130
prompt: |
  Shuffled folds assume that the samples are independent. If one patient has scans on both sides of a split, the model
  can score well by recognising the patient. If it trains on Friday and is tested on Thursday, it has seen the future.
  Write a splitter for each danger. Both return a list of tuples `(train, test)`, which are 1-D arrays of sample indices
  in **ascending** order.

  **`group_splits(groups, k)`** keeps each group whole, while aiming for folds of similar size. `groups` gives each
  sample's group as an int, and there are at least $k \ge 2$ different groups.

  1. Take the groups from the largest to the smallest. Among groups of equal size, take the lower id first.
  2. Put each group into the fold that has the fewest **samples** so far. On a tie, take the lowest-numbered fold.
  3. Return one split for each fold, starting from fold 0, with that fold as `test` and all other samples as `train`.

  **`time_splits(days, k, width, gap=0)`** tests on the last $k$ windows of `width` days each, and trains only on the
  past. `days` gives each sample's day as an int. The days may be in any order, may repeat, and may skip dates. With $T$
  the latest day, window $j = 0, \dots, k - 1$ starts on the day

  $$
  s_j = T + 1 - (k - j) \cdot \text{width}
  $$

  1. `test` holds the samples with $s_j \le \text{day} < s_j + \text{width}$.
  2. `train` holds the samples with $\text{day} < s_j - \text{gap}$. The gap allows for labels that take time to arrive.
  3. Return the splits from the earliest window to the latest, leaving out any whose `train` or `test` is empty. The list
     may end up empty.

  Here `k` and `width` are ints of at least 1, and `gap` is an int of at least 0. `groups` and `days` are lists or arrays
  of shape `(n,)`, with $n \ge 1$, and their values may be negative.
entrypoint: [group_splits, time_splits]
starter: |
  import numpy as np


  def group_splits(groups, k):
      """Return k tuples (train, test) of ascending indices, with no group on both sides."""
      ...


  def time_splits(days, k, width, gap=0):
      """Return up to k tuples (train, test) of ascending indices, each training only on the past."""
      ...
solution: |
  import numpy as np


  def group_splits(groups, k):
      ids, sizes = np.unique(groups, return_counts=True)
      members = [[] for _ in range(k)]
      loads = [0] * k
      for group in np.argsort(-sizes, kind="stable"):
          fold = np.argmin(loads)
          members[fold].append(ids[group])
          loads[fold] += sizes[group]
      masks = [np.isin(groups, chosen) for chosen in members]
      return [(np.flatnonzero(~mask), np.flatnonzero(mask)) for mask in masks]


  def time_splits(days, k, width, gap=0):
      days = np.asarray(days)
      splits = []
      for j in range(k):
          start = days.max() + 1 - (k - j) * width
          train = np.flatnonzero(days < start - gap)
          test = np.flatnonzero((days >= start) & (days < start + width))
          if train.size and test.size:
              splits.append((train, test))
      return splits
hints:
  - In both functions, describe each side as a mask over the samples. `np.flatnonzero` turns a mask into ascending
    indices, so the data never needs sorting.
  - Calling `np.unique(groups, return_counts=True)` gives the ids in ascending order, with their sizes. A stable sort of
    the negated sizes keeps that order among ties. Keep a running count of the samples in each fold.
  - For each group in `np.argsort(-sizes, kind="stable")`, choose the fold `np.argmin(loads)` and add the group's size to
    its load. For each window, use the masks `days < start - gap` and `(days >= start) & (days < start + width)`, and
    check that neither is all false.
examples:
  - call: group_splits([7, 3, 7, 5, 7, 3], 2)
    expect: '[([1, 3, 5], [0, 2, 4]), ([0, 2, 4], [1, 3, 5])]'
    explain: Group 7 has three samples and goes into fold 0. Group 3 goes into fold 1, which is then still the smaller, so
      it takes group 5 as well.
  - call: time_splits([6, 1, 3, 2, 5, 3, 4], 2, 2, gap=1)
    expect: '[([1], [2, 5, 6]), ([1, 2, 3, 5], [0, 4])]'
    explain: The windows are days 3 to 4 and days 5 to 6. With a gap of one day, the first trains on day 1 and the second
      on days 1 to 3.
  - call: time_splits([1, 2, 4], 4, 1)
    expect: '[([0], [1]), ([0, 1], [2])]'
    explain: Day 1 has no past to train on and day 3 has nothing to test, so only two of the four windows remain.
tests:
  - name: random groups
    setup: |
      groups = rng.permutation(np.append([0, 1], rng.integers(0, 7, size=n - 2)))
    call: group_splits(groups, 2)
    sizes: [2, 9, 60]
  - name: many groups of equal size
    setup: |
      groups = rng.permutation(np.repeat(np.arange(40) * 3 - 20, rng.integers(1, 4, size=40)))
    call: group_splits(groups, 4)
  - name: one group larger than all the rest
    call: group_splits([4, 9, 9, -2, 9, 9, 100, 9, 0, 9], 3)
  - name: as many folds as groups
    call: group_splits([30, 10, 20, 20, 10, 30], 3)
  - name: random days
    setup: |
      days = rng.integers(0, 14, size=n)
    call: time_splits(days, 3, 3, gap=2)
    sizes: [1, 10, 80]
  - name: no gap, and negative days
    call: time_splits([-1, -7, -3, -4, -2, -5, -6, -1], 2, 2)
  - name: an empty window in the middle
    call: time_splits([0, 10, 11, 30, 29], 3, 7)
  - name: only the first sample is tested
    call: time_splits([9, 2, 5], 1, 3, gap=1)
  - name: the gap leaves nothing to train on
    call: time_splits([1, 2, 3, 4], 2, 1, gap=5)
mistakes:
  - message: You deal the groups out in turn, which balances the number of groups. Put each into the fold with the fewest
      samples.
    code: |
      import numpy as np

      def group_splits(groups, k):
          ids, sizes = np.unique(groups, return_counts=True)
          members = [[] for _ in range(k)]
          loads = [0] * k
          for group in np.argsort(-sizes, kind="stable"):
              fold = np.argmin(loads)
              members[fold].append(ids[group])
              loads[fold] += 1
          masks = [np.isin(groups, chosen) for chosen in members]
          return [(np.flatnonzero(~mask), np.flatnonzero(mask)) for mask in masks]

      def time_splits(days, k, width, gap=0):
          days = np.asarray(days)
          splits = []
          for j in range(k):
              start = days.max() + 1 - (k - j) * width
              train = np.flatnonzero(days < start - gap)
              test = np.flatnonzero((days >= start) & (days < start + width))
              if train.size and test.size:
                  splits.append((train, test))
          return splits
  - message: You place the groups in order of id. Place the largest first, so that the small ones can even out the folds.
    code: |
      import numpy as np

      def group_splits(groups, k):
          ids, sizes = np.unique(groups, return_counts=True)
          members = [[] for _ in range(k)]
          loads = [0] * k
          for group in range(len(ids)):
              fold = np.argmin(loads)
              members[fold].append(ids[group])
              loads[fold] += sizes[group]
          masks = [np.isin(groups, chosen) for chosen in members]
          return [(np.flatnonzero(~mask), np.flatnonzero(mask)) for mask in masks]

      def time_splits(days, k, width, gap=0):
          days = np.asarray(days)
          splits = []
          for j in range(k):
              start = days.max() + 1 - (k - j) * width
              train = np.flatnonzero(days < start - gap)
              test = np.flatnonzero((days >= start) & (days < start + width))
              if train.size and test.size:
                  splits.append((train, test))
          return splits
  - message: Among groups of equal size you take the higher id first, as happens when an upward sort is reversed. Take the
      lower id first.
    code: |
      import numpy as np

      def group_splits(groups, k):
          ids, sizes = np.unique(groups, return_counts=True)
          members = [[] for _ in range(k)]
          loads = [0] * k
          for group in np.argsort(sizes, kind="stable")[::-1]:
              fold = np.argmin(loads)
              members[fold].append(ids[group])
              loads[fold] += sizes[group]
          masks = [np.isin(groups, chosen) for chosen in members]
          return [(np.flatnonzero(~mask), np.flatnonzero(mask)) for mask in masks]

      def time_splits(days, k, width, gap=0):
          days = np.asarray(days)
          splits = []
          for j in range(k):
              start = days.max() + 1 - (k - j) * width
              train = np.flatnonzero(days < start - gap)
              test = np.flatnonzero((days >= start) & (days < start + width))
              if train.size and test.size:
                  splits.append((train, test))
          return splits
  - message: Your training sets run one day too far. They need `day < start - gap`, strictly.
    code: |
      import numpy as np

      def group_splits(groups, k):
          ids, sizes = np.unique(groups, return_counts=True)
          members = [[] for _ in range(k)]
          loads = [0] * k
          for group in np.argsort(-sizes, kind="stable"):
              fold = np.argmin(loads)
              members[fold].append(ids[group])
              loads[fold] += sizes[group]
          masks = [np.isin(groups, chosen) for chosen in members]
          return [(np.flatnonzero(~mask), np.flatnonzero(mask)) for mask in masks]

      def time_splits(days, k, width, gap=0):
          days = np.asarray(days)
          splits = []
          for j in range(k):
              start = days.max() + 1 - (k - j) * width
              train = np.flatnonzero(days <= start - gap)
              test = np.flatnonzero((days >= start) & (days < start + width))
              if train.size and test.size:
                  splits.append((train, test))
          return splits
  - message: Your indices refer to the days after sorting. They must refer to the samples as they were given.
    code: |
      import numpy as np

      def group_splits(groups, k):
          ids, sizes = np.unique(groups, return_counts=True)
          members = [[] for _ in range(k)]
          loads = [0] * k
          for group in np.argsort(-sizes, kind="stable"):
              fold = np.argmin(loads)
              members[fold].append(ids[group])
              loads[fold] += sizes[group]
          masks = [np.isin(groups, chosen) for chosen in members]
          return [(np.flatnonzero(~mask), np.flatnonzero(mask)) for mask in masks]

      def time_splits(days, k, width, gap=0):
          days = np.sort(days)
          splits = []
          for j in range(k):
              start = days.max() + 1 - (k - j) * width
              train = np.flatnonzero(days < start - gap)
              test = np.flatnonzero((days >= start) & (days < start + width))
              if train.size and test.size:
                  splits.append((train, test))
          return splits
  - message: You keep splits that have nothing to train on or nothing to test. Leave those out.
    code: |
      import numpy as np

      def group_splits(groups, k):
          ids, sizes = np.unique(groups, return_counts=True)
          members = [[] for _ in range(k)]
          loads = [0] * k
          for group in np.argsort(-sizes, kind="stable"):
              fold = np.argmin(loads)
              members[fold].append(ids[group])
              loads[fold] += sizes[group]
          masks = [np.isin(groups, chosen) for chosen in members]
          return [(np.flatnonzero(~mask), np.flatnonzero(mask)) for mask in masks]

      def time_splits(days, k, width, gap=0):
          days = np.asarray(days)
          splits = []
          for j in range(k):
              start = days.max() + 1 - (k - j) * width
              train = np.flatnonzero(days < start - gap)
              test = np.flatnonzero((days >= start) & (days < start + width))
              if True:
                  splits.append((train, test))
          return splits
alternatives:
  - |
    from collections import Counter

    def group_splits(groups, k):
        sizes, folds = Counter(groups), [[] for _ in range(k)]
        for group in sorted(sizes, key=lambda g: (-sizes[g], g)):
            min(folds, key=len).extend(i for i, g in enumerate(groups) if g == group)
        return [(sorted(set(range(len(groups))) - set(fold)), sorted(fold)) for fold in folds]

    def time_splits(days, k, width, gap=0):
        ages, splits = [max(days) - day for day in days], []
        for back in reversed(range(k)):
            test = [i for i, age in enumerate(ages) if age // width == back]
            train = [i for i, age in enumerate(ages) if age >= (back + 1) * width + gap]
            splits.append((train, test))
        return [split for split in splits if all(split)]
  - |
    import numpy as np


    def group_splits(groups, k):
        _, group, sizes = np.unique(groups, return_inverse=True, return_counts=True)
        loads = np.zeros(k, dtype=int)
        fold = np.empty(len(group), dtype=int)
        for g in np.argsort(-sizes, kind="stable"):
            lightest = loads.argmin()
            fold[group == g] = lightest
            loads[lightest] += sizes[g]
        return [(np.flatnonzero(fold != f), np.flatnonzero(fold == f)) for f in range(k)]


    def time_splits(days, k, width, gap=0):
        days = np.asarray(days)
        splits = []
        for j in range(k):
            start = days.max() + 1 - (k - j) * width
            train = np.flatnonzero(days < start - gap)
            test = np.flatnonzero((days >= start) & (days < start + width))
            if train.size and test.size:
                splits.append((train, test))
        return splits
equivalent:
  - mutant: 'loads = [1] * k'
    why: Adding 1 to every load does not change which is the smallest.
plots:
  - title: Walking forward in time
    caption: One sample a day, with training days at −1, test days at +1 and unused days at 0. The training set grows from
      row to row, and always stops two days short of its test window.
    x_label: day
    y_label: split
    setup: |
      days = np.arange(30)
      splits = time_splits(days, 4, 5, gap=2)
    heat_map:
      values: np.array([np.isin(days, test).astype(int) - np.isin(days, train) for train, test in splits])
  - title: Whole groups
    caption: Seven groups of 7, 5, 4, 3, 3, 1 and 1 samples lie side by side, with a 1 where a sample is tested. No group
      is cut, and each of the three folds ends up with eight samples.
    x_label: sample
    y_label: split
    setup: |
      splits = group_splits(np.repeat(np.arange(7), [7, 5, 4, 3, 3, 1, 1]), 3)
    heat_map:
      values: np.array([np.isin(np.arange(24), test) for _, test in splits]).astype(int)
follow_up:
  question: Your data holds many dated visits by each patient. Which splitter should you use?
  answer: |
    The one that imitates how the model will be used. To predict the next visit of a known patient, split by time: their
    earlier visits will really be available, so using them is no leak. To assess new patients, split by group. For new
    patients in the future, do both, by splitting on time and dropping from `train` everyone who appears in `test`.
related: [k-fold-splits, conformal-intervals]
