format: 1
title: A stratified split
difficulty: medium
order: 110
prompt: |
  A test set drawn at random can miss a rare class completely. A **stratified** split gives each class its fair share of
  the places. Fair shares are seldom whole numbers, though, and rounding each one can give the wrong total.

  $$
  q_c = \frac{T \, n_c}{n}
  $$

  Here $q_c$ is the quota of class $c$, $n_c$ is the number of its samples, $n$ is the number of all samples and $T$ is
  the size of the test set.

  1. Give each class $\lfloor q_c \rfloor$ places, its quota rounded down.
  2. Give the places that remain, one each, to the classes whose quotas have the largest fractional parts. On a tie the
     smaller label comes first. Ties are exact, and floats can spoil them: compare the integers $T n_c \bmod n$.
  3. Fill each class's places with those of its samples that come earliest in the list `order[0]`, `order[1]`, and so
     on.

  Write `stratified_split(y, test_size, order)`, which returns the tuple `(train, test)`. These are two int arrays of
  sample indices, each in **increasing** order, and every index is in exactly one of them.

  - `y` is an array of $n \ge 1$ int labels, which need not be consecutive or positive.
  - `test_size` is the int $T$, from 0 to $n$, so either part may be empty.
  - `order` is an array that holds the sample indices 0 to $n - 1$, already shuffled.

  A loop over the classes is fine.
entrypoint: stratified_split
starter: |
  import numpy as np


  def stratified_split(y, test_size, order):
      """Return (training indices, test indices), each sorted.

      y: array of n integer labels
      test_size: how many samples to hold out
      order: the indices 0 to n - 1, shuffled
      """
      ...
solution: |
  import numpy as np


  def stratified_split(y, test_size, order):
      labels, counts = np.unique(y, return_counts=True)
      places, remainders = np.divmod(test_size * counts, len(y))
      places[np.argsort(-remainders, kind="stable")[: test_size - places.sum()]] += 1
      held_out = np.zeros(len(y), dtype=bool)
      for label, count in zip(labels, places):
          held_out[order[y[order] == label][:count]] = True
      return np.flatnonzero(~held_out), np.flatnonzero(held_out)
rules:
  vectorised: true
  keep_arguments: true
hints:
  - Decide how many places each class gets before you choose any samples. `np.divmod` gives whole parts and remainders
    together.
  - A stable sort of the negated remainders puts the largest first and leaves ties in label order. The members of a
    class, in shuffled order, are `order[y[order] == label]`.
  - Add 1 to `places` at the first `test_size - places.sum()` entries of `np.argsort(-remainders, kind="stable")`. Mark
    each class's first members in a boolean mask, and return `np.flatnonzero` of its opposite and of the mask.
examples:
  - call: stratified_split(np.array([0, 0, 0, 0, 1, 1]), 3, np.array([3, 1, 0, 5, 2, 4]))
    expect: ([0, 2, 4], [1, 3, 5])
    explain: The quotas are exactly 2 and 1. Samples 3 and 1 are the earliest of class 0, and sample 5 of class 1.
  - call: stratified_split(np.array([9, 9, 5, 5, 7, 7]), 2, np.array([1, 0, 5, 4, 2, 3]))
    expect: ([0, 1, 3, 4], [2, 5])
    explain: Each quota is 2/3, and rounding them would hold out three samples. The two places go to the smaller labels,
      5 and 7.
tests:
  - name: random labels
    setup: |
      y = rng.choice([-1, 2, 6], size=n, p=[0.15, 0.55, 0.3])
      order = rng.permutation(n)
    call: stratified_split(y, (n + 2) // 3, order)
    sizes: [1, 8, 23, 400]
  - name: the spare place goes to a small class
    call: stratified_split(np.array([0, 0, 0, 0, 0, 1, 1]), 2, np.array([4, 6, 2, 0, 1, 5, 3]))
  - name: a tie that floats would spoil
    call: stratified_split(np.array([0, 0, 0, 0, 1, 2]), 2, np.array([5, 2, 4, 0, 3, 1]))
  - name: many tied classes
    setup: |
      y = np.repeat(np.arange(30), np.tile([1, 2, 2], 10))
      order = rng.permutation(50)
    call: stratified_split(y, 9, order)
  - name: an empty test set
    call: stratified_split(np.array([1, 0, 1]), 0, np.array([2, 0, 1]))
  - name: everything held out
    call: stratified_split(np.array([4, 4, 3]), 3, np.array([1, 2, 0]))
mistakes:
  - message: You round each quota separately, so the test set can have the wrong size. Round down, then hand out the
      places that remain.
    code: |
      import numpy as np

      def stratified_split(y, test_size, order):
          labels, counts = np.unique(y, return_counts=True)
          places = np.round(test_size * counts / len(y)).astype(int)
          held_out = np.zeros(len(y), dtype=bool)
          for label, count in zip(labels, places):
              held_out[order[y[order] == label][:count]] = True
          return np.flatnonzero(~held_out), np.flatnonzero(held_out)
  - message: Your spare places go to the largest classes. They belong to the largest fractional parts.
    code: |
      import numpy as np

      def stratified_split(y, test_size, order):
          labels, counts = np.unique(y, return_counts=True)
          places, remainders = np.divmod(test_size * counts, len(y))
          places[np.argsort(-counts, kind="stable")[: test_size - places.sum()]] += 1
          held_out = np.zeros(len(y), dtype=bool)
          for label, count in zip(labels, places):
              held_out[order[y[order] == label][:count]] = True
          return np.flatnonzero(~held_out), np.flatnonzero(held_out)
  - message: You hold out the first samples of each class in `y`, and ignore the shuffle. Take those that come first in
      `order`.
    code: |
      import numpy as np

      def stratified_split(y, test_size, order):
          labels, counts = np.unique(y, return_counts=True)
          places, remainders = np.divmod(test_size * counts, len(y))
          places[np.argsort(-remainders, kind="stable")[: test_size - places.sum()]] += 1
          held_out = np.zeros(len(y), dtype=bool)
          for label, count in zip(labels, places):
              held_out[np.flatnonzero(y == label)[:count]] = True
          return np.flatnonzero(~held_out), np.flatnonzero(held_out)
  - message: Rounding errors in the fractional parts are settling your ties. Compare the integers `test_size * n_c % n`.
    code: |
      import numpy as np

      def stratified_split(y, test_size, order):
          labels, counts = np.unique(y, return_counts=True)
          places, remainders = np.divmod(test_size * counts, len(y))
          places[np.argsort(places - test_size * counts / len(y), kind="stable")[: test_size - places.sum()]] += 1
          held_out = np.zeros(len(y), dtype=bool)
          for label, count in zip(labels, places):
              held_out[order[y[order] == label][:count]] = True
          return np.flatnonzero(~held_out), np.flatnonzero(held_out)
alternatives:
  - |
    import numpy as np

    def stratified_split(y, test_size, order):
        n = len(y)
        members = {c: order[y[order] == c] for c in set(y.tolist())}
        places = {c: test_size * len(rows) // n for c, rows in members.items()}
        queue = sorted(members, key=lambda c: (-(test_size * len(members[c]) % n), c))
        for c in queue[: test_size - sum(places.values())]:
            places[c] += 1
        test = np.sort(np.concatenate([members[c][: places[c]] for c in members]))
        return np.setdiff1d(np.arange(n), test), test
  - |
    import numpy as np


    def stratified_split(y, test_size, order):
        labels, counts = np.unique(y, return_counts=True)
        places, remainders = np.divmod(test_size * counts, len(y))
        spare = test_size - places.sum()
        places[np.argsort(-remainders, kind="stable")[:spare]] += 1
        held_out = np.zeros(len(y), dtype=bool)
        for label, size in zip(labels, places):
            held_out[order[y[order] == label][:size]] = True
        return np.flatnonzero(~held_out), np.flatnonzero(held_out)
plots:
  - title: Rare samples in the test set
    caption: Ten samples in 100 are rare, and 20 are held out. Taking the first 20 of each shuffle catches a varying
      number of rare ones. The stratified split always holds out two.
    x_label: shuffle
    y_label: rare samples held out
    setup: |
      y = np.repeat([0, 1], [90, 10])
      orders = [rng.permutation(100) for _ in range(30)]
    curves:
      - name: stratified
        x: np.arange(30)
        y: '[y[stratified_split(y, 20, order)[1]].sum() for order in orders]'
      - name: first 20 of the shuffle
        x: np.arange(30)
        y: '[y[order[:20]].sum() for order in orders]'
        dashed: true
follow_up:
  question: Each patient contributes ten scans to a table. Does stratifying the scans by diagnosis give a fair test?
  answer: |
    No. Most patients will have scans on both sides, so a model can score well by recognising the patient. Stratifying
    balances the labels, and does nothing about rows that depend on each other. Split the patients, stratified if you
    like, and let every scan follow its patient.
related: [smote-oversampling, mini-batch-stream]
