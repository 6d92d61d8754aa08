format: 1
title: The top k of each row
difficulty: medium
order: 110
prompt: |
  A recommender scores every item for every user, and shows each user only the best few. It needs to know *which* items
  they are as well as what they scored, and it should break ties in the same way every time.

  For row $i$, put the columns in an order $j_1, j_2, \dots$ such that

  $$
  s_{i j_1} \ge s_{i j_2} \ge \dots
  $$

  where $s_{ij}$ is the score in row $i$ and column $j$. Among equal scores, **the lower column comes first**. The top
  $k$ are the first $k$ columns in that order.

  Write `top_k(scores, k)`, which returns the tuple `(values, columns)`. Both have shape `(n, k)`: `columns` holds the top
  $k$ column numbers of each row, counted from 0 and best first, and `values` holds their scores in the same order.

  - `scores` is a float array of shape `(n, m)`, with $n \ge 1$ and $1 \le k \le m$.
  - There is no NaN. A score can be `-np.inf`, which is ranked like any other low score.
  - The rule for ties also decides which columns get in when a tie straddles place $k$.
entrypoint: top_k
starter: |
  import numpy as np


  def top_k(scores, k):
      """Return (values, columns) of each row's k highest scores, best first; both have shape (n, k).

      scores: float array of shape (n, m); ties go to the lower column
      """
      ...
solution: |
  import numpy as np


  def top_k(scores, k):
      columns = np.argsort(-scores, axis=1, kind="stable")[:, :k]
      return np.take_along_axis(scores, columns, axis=1), columns
rules:
  vectorised: true
  keep_arguments: true
hints:
  - Sort the positions, not the values. Once you have the columns, you can look the values up.
  - A stable sort leaves equal items in their original order, and NumPy's default sort is not stable. Reversing a sorted
    row reverses its ties too, so find another way to put the highest first.
  - Keep the first `k` columns of `np.argsort(-scores, axis=1, kind="stable")`, and fetch their values with
    `np.take_along_axis`.
examples:
  - call: top_k(np.array([[0.1, 0.7, 0.4, 0.2], [3.0, -1.0, 0.0, 5.0]]), 2)
    expect: ([[0.7, 0.4], [5.0, 3.0]], [[1, 2], [3, 0]])
    explain: Each row is ranked on its own, with its highest score first.
  - call: top_k(np.array([[2.0, 9.0, 2.0, 9.0]]), 3)
    expect: ([[9.0, 9.0, 2.0]], [[1, 3, 0]])
    explain: Column 1 comes before column 3. Columns 0 and 2 tie for the last place, and column 0 gets it.
tests:
  - name: random scores
    setup: |
      scores = rng.normal(size=(n, 5)).round(2)
    call: top_k(scores, 3)
    sizes: [1, 4, 100]
  - name: rows full of ties
    setup: |
      scores = rng.integers(1, 4, size=(2, n)).astype(float)
    call: top_k(scores, n // 2 + 1)
    sizes: [1, 8, 80]
  - name: only the winner
    call: top_k(np.array([[-3.0, -1.0, -1.0], [0.0, 0.0, 0.0]]), 1)
  - name: every column, with minus infinity
    call: top_k(np.array([[-np.inf, 2.0, -np.inf, -7.5]]), 4)
  - name: scores that are nearly equal
    call: top_k(np.array([[1.0, 1.000000000001, 1.000000000002]]), 2)
mistakes:
  - message: Ties go to the higher column, as they do when you sort upwards and then reverse. Sort `-scores` with
      `kind="stable"` instead.
    code: |
      import numpy as np

      def top_k(scores, k):
          columns = np.argsort(scores, axis=1, kind="stable")[:, ::-1][:, :k]
          return np.take_along_axis(scores, columns, axis=1), columns
  - message: You return the lowest scores. `np.argsort` sorts upwards, so negate the scores first.
    code: |
      import numpy as np

      def top_k(scores, k):
          columns = np.argsort(scores, axis=1, kind="stable")[:, :k]
          return np.take_along_axis(scores, columns, axis=1), columns
  - message: You take the last `k` of an upward sort, which leaves the best at the end. The best should come first.
    code: |
      import numpy as np

      def top_k(scores, k):
          columns = np.argsort(scores, axis=1, kind="stable")[:, -k:]
          return np.take_along_axis(scores, columns, axis=1), columns
  - message: The columns are right, but the values are negated. Look them up in the original scores.
    code: |
      import numpy as np

      def top_k(scores, k):
          return np.sort(-scores, axis=1)[:, :k], np.argsort(-scores, axis=1, kind="stable")[:, :k]
alternatives:
  - |
    import numpy as np

    def top_k(scores, k):
        n, m = scores.shape
        columns = np.lexsort((np.tile(np.arange(m), (n, 1)), -scores))[:, :k]
        return scores[np.arange(n)[:, None], columns], columns
follow_up:
  question: With a million columns and $k = 10$, sorting whole rows is wasteful. What does `np.argpartition` save, and what
    does it give up?
  answer: |
    It finds a set of $k$ best columns in time proportional to $m$, where a sort takes $m \log m$. Those columns come in
    no particular order, so you then sort just the $k$. It also makes no promise about which side of the cut a tied column
    lands on. To keep the rule for ties, take every score above the $k$-th value, and fill the remaining places with the
    lowest columns that equal it.
related: [lead-over-best-rival, nearest-centroid-classifier]
