format: 1
title: K-fold splits
difficulty: easy
order: 50
prompt: |
  A model must be scored on samples that it was not trained on, but a single test set wastes data and may be a lucky
  one. **K-fold cross-validation** cuts the data into $k$ folds and lets each take a turn as the test set, while the
  others train the model.

  Write `k_fold(order, k)`. The shuffling has been done for you: `order` is a list or an array that holds the sample
  indices 0 to $n - 1$, each once. Cut it into $k$ consecutive pieces. With

  $$
  n = qk + r, \qquad 0 \le r < k
  $$

  where $q$ is the quotient and $r$ the remainder of $n$ divided by $k$, the **first** $r$ pieces have $q + 1$ indices
  and the rest have $q$.

  Return a list of $k$ tuples `(train, test)`, one for each piece in turn. `test` is the piece, and `train` is all the
  other indices. Both are 1-D arrays of ints, and both keep the sequence that the indices have in `order`.

  You can rely on $2 \le k \le n$.
entrypoint: k_fold
starter: |
  import numpy as np


  def k_fold(order, k):
      """Return a list of k tuples (train, test) of index arrays.

      order: the indices 0 to n - 1, already shuffled
      k: the number of folds
      """
      ...
solution: |
  import numpy as np


  def k_fold(order, k):
      order = np.asarray(order)
      size, extra = divmod(len(order), k)
      splits, start = [], 0
      for fold in range(k):
          stop = start + size + (fold < extra)
          train = np.concatenate([order[:start], order[stop:]])
          splits.append((train, order[start:stop]))
          start = stop
      return splits
hints:
  - Work out where each piece starts and stops in `order`. Each one starts where the last one stopped.
  - The call `divmod(n, k)` gives $q$ and $r$. Fold number `j`, counting from 0, gets one more index when `j < r`.
  - For each fold, `test` is `order[start:stop]` and `train` is `np.concatenate([order[:start], order[stop:]])`.
examples:
  - call: k_fold([0, 1, 2, 3, 4], 3)
    expect: '[([2, 3, 4], [0, 1]), ([0, 1, 4], [2, 3]), ([0, 1, 2, 3], [4])]'
    explain: Since $5 = 1 \times 3 + 2$, the first two folds have two samples and the last has one.
  - call: k_fold([3, 0, 2, 1], 2)
    expect: '[([2, 1], [3, 0]), ([3, 0], [2, 1])]'
    explain: The pieces are cut from the shuffled indices, and nothing is sorted.
tests:
  - name: two folds of shuffled data
    setup: |
      order = rng.permutation(n)
    call: k_fold(order, 2)
    sizes: [2, 7, 40]
  - name: five folds of shuffled data
    setup: |
      order = rng.permutation(n)
    call: k_fold(order, 5)
    sizes: [5, 9, 103]
  - name: leave one out
    call: k_fold([2, 0, 3, 1], 4)
  - name: one sample left over
    call: k_fold([6, 5, 4, 3, 2, 1, 0], 3)
mistakes:
  - message: When `k` does not divide `n`, the last few samples are never tested. Give one more to each of the first
      `n % k` folds.
    code: |
      import numpy as np

      def k_fold(order, k):
          order = np.asarray(order)
          size, extra = divmod(len(order), k)
          splits, start = [], 0
          for fold in range(k):
              stop = start + size
              train = np.concatenate([order[:start], order[stop:]])
              splits.append((train, order[start:stop]))
              start = stop
          return splits
  - message: Your last fold takes all the spare samples. Share them out, one each, among the first folds.
    code: |
      import numpy as np

      def k_fold(order, k):
          order = np.asarray(order)
          size, extra = divmod(len(order), k)
          splits, start = [], 0
          for fold in range(k):
              stop = start + size + extra * (fold == k - 1)
              train = np.concatenate([order[:start], order[stop:]])
              splits.append((train, order[start:stop]))
              start = stop
          return splits
  - message: Your training indices come out sorted, as they do from `np.setdiff1d`. Keep the sequence that they have in
      `order`.
    code: |
      import numpy as np

      def k_fold(order, k):
          order = np.asarray(order)
          size, extra = divmod(len(order), k)
          splits, start = [], 0
          for fold in range(k):
              stop = start + size + (fold < extra)
              train = np.setdiff1d(order, order[start:stop])
              splits.append((train, order[start:stop]))
              start = stop
          return splits
  - message: You return positions within `order`, so the shuffle is lost. Return the indices found at those positions.
    code: |
      import numpy as np

      def k_fold(order, k):
          order = np.arange(len(order))
          size, extra = divmod(len(order), k)
          splits, start = [], 0
          for fold in range(k):
              stop = start + size + (fold < extra)
              train = np.concatenate([order[:start], order[stop:]])
              splits.append((train, order[start:stop]))
              start = stop
          return splits
alternatives:
  - |
    import numpy as np

    def k_fold(order, k):
        order = np.array(order)
        return [(order[~np.isin(order, piece)], piece) for piece in np.array_split(order, k)]
  - |
    import numpy as np


    def k_fold(order, k):
        pieces = np.array_split(order, k)
        return [(np.concatenate(pieces[:i] + pieces[i + 1:]), test) for i, test in enumerate(pieces)]
plots:
  - title: Who is tested when
    caption: 23 shuffled samples in 5 folds, with a 1 where a sample is in the test set. Every column has exactly one.
      The first three rows have five, and the last two have four.
    x_label: sample
    y_label: split
    setup: |
      splits = k_fold(rng.permutation(23), 5)
    heat_map:
      values: np.array([np.isin(np.arange(23), test) for _, test in splits]).astype(int)
follow_up:
  question: Half of 20 labels are 1, and your model predicts whichever class is commoner in its training set. What
    accuracy does it get with $k = 20$?
  answer: |
    Zero. Taking out a 1 leaves nine ones and ten zeros, so the model predicts 0, and the other way round. On new data it
    would be right half the time. Whatever a test fold has too much of, its training set has too little of. *Stratified*
    folds, which each keep the overall class shares, remove this effect when the folds are large enough to allow it.
related: [grouped-and-time-splits, nested-cross-validation]
