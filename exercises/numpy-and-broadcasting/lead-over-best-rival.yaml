format: 1
title: One entry from each row
difficulty: easy
order: 40
prompt: |
  A classifier with several classes gives a row of scores for each sample. To judge it, you need the score of the true
  class, which is in a different column in every row. Indexing with arrays of integers, or **fancy indexing**, can read
  or write all those entries at once.

  Use it to find each sample's **lead**, which is how far its true class is ahead of the best of the others:

  $$
  m_i = s_{i, y_i} - \max_{j \ne y_i} s_{ij}
  $$

  Here $s_{ij}$ is the score of class $j$ for sample $i$, and $y_i$ is that sample's true class.

  Write `leads(scores, labels)`, which returns the leads as an array of shape `(n,)`.

  - `scores` is an array of finite floats, of any sign and size. Its shape is `(n, k)`, with $n \ge 1$ and $k \ge 2$.
  - `labels` is an integer array of shape `(n,)`, with values from 0 to $k - 1$.
  - The lead is negative if another class wins, and 0 if the true class shares first place.
entrypoint: leads
starter: |
  import numpy as np


  def leads(scores, labels):
      """Return each row's true-class score minus its best other score, shape (n,).

      scores: float array of shape (n, k)
      labels: n true classes, from 0 to k - 1
      """
      ...
solution: |
  import numpy as np


  def leads(scores, labels):
      rows = np.arange(len(scores))
      rivals = scores.copy()
      rivals[rows, labels] = -np.inf
      return scores[rows, labels] - rivals.max(axis=1)
rules:
  vectorised: true
  keep_arguments: true
hints:
  - Two index arrays are read in pairs, so `scores[[0, 1], [2, 0]]` holds `scores[0, 2]` and `scores[1, 0]`.
  - The same indexing works on the left of an assignment. In a copy of the scores, overwrite each true class with a value
    that can never be the maximum.
  - With `rows = np.arange(len(scores))`, set `rivals[rows, labels] = -np.inf` in the copy. Subtract `rivals.max(axis=1)`
    from `scores[rows, labels]`.
examples:
  - call: leads(np.array([[2.0, 5.0, 1.0], [4.0, 0.5, 3.0]]), np.array([1, 2]))
    expect: [3.0, -1.0]
    explain: In the first row the true class has 5 and its best rival has 2. In the second it has 3, and loses to 4.
  - call: leads(np.array([[-1.0, -4.0, -3.0]]), np.array([0]))
    expect: [2.0]
    explain: Scores can all be negative. The best rival has −3.
tests:
  - name: random scores
    setup: |
      scores = rng.normal(0, 2, size=(n, 4)).round(2)
      labels = rng.integers(4, size=n)
    call: leads(scores, labels)
    sizes: [1, 4, 300]
  - name: a shared first place
    call: leads(np.array([[3.0, 3.0, 1.0], [2.0, 2.0, 2.0]]), np.array([1, 0]))
  - name: two classes
    call: leads(np.array([[0.25, 1.0], [0.25, 1.0], [7.0, -7.0]]), np.array([0, 1, 0]))
  - name: hugely negative scores
    call: leads(np.array([[-2e30, -5e30, -9e30]]), np.array([0]))
mistakes:
  - message: The true class competes with itself, so no lead is ever positive. Leave it out of the maximum.
    code: |
      import numpy as np

      def leads(scores, labels):
          return scores[np.arange(len(scores)), labels] - scores.max(axis=1)
  - message: You hide the true class behind a 0, which wins whenever all its rivals are negative. Use `-np.inf`.
    code: |
      import numpy as np

      def leads(scores, labels):
          rows, rivals = np.arange(len(scores)), scores.copy()
          rivals[rows, labels] = 0
          return scores[rows, labels] - rivals.max(axis=1)
  - message: You subtract the second highest score of the row. That is the best rival only when the true class comes
      first.
    code: |
      import numpy as np

      def leads(scores, labels):
          return scores[np.arange(len(scores)), labels] - np.sort(scores, axis=1)[:, -2]
  - message: You read a whole column for every label, as `scores[:, labels]` does. Pair each label with its own row by
      using `np.arange(n)` in place of the colon.
    code: |
      import numpy as np

      def leads(scores, labels):
          rivals = scores.copy()
          rivals[np.arange(len(scores)), labels] = -np.inf
          return scores[:, labels] - rivals.max(axis=1)
alternatives:
  - |
    import numpy as np

    def leads(scores, labels):
        own = np.take_along_axis(scores, labels[:, None], axis=1)[:, 0]
        second, first = np.sort(scores, axis=1)[:, -2:].T
        return own - np.where(own == first, second, first)
follow_up:
  question: Why does `scores[rows, labels] = 0` change `scores`, while `picked = scores[rows, labels]` followed by
    `picked[:] = 0` does not?
  answer: |
    Reading with index arrays builds a new array, because the chosen entries need not be evenly spaced in memory. So
    `picked` is a copy. An assignment with the indices on its left is a different operation: nothing is read, and NumPy
    writes straight to the chosen places.
related: [top-k-per-row, hinge-loss]
