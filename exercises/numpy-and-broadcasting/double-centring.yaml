format: 1
title: Row and column effects
difficulty: easy
order: 50
prompt: |
  In a table of film ratings, some viewers are generous with everything and some films please everyone. Take both
  effects away, and what remains is taste: who likes which film more than you would expect. This is called **double
  centring**.

  $$
  r_{ij} = x_{ij} - a_i - b_j + g
  $$

  Here $x_{ij}$ is the entry in row $i$ and column $j$ of a table, $a_i$ is the mean of row $i$, $b_j$ is the mean of
  column $j$, and $g$ is the mean of the whole table.

  Write `double_centre(tables)`, which returns the values $r_{ij}$ as a float array of the same shape as `tables`.

  - `tables` is an array of ints or floats with **two axes or more**, none of length 0. The last two are the rows and the
    columns.
  - Any axes before those make a stack of separate tables. For example, the shape `(n, p, q)` means $n$ tables of $p$
    rows and $q$ columns. Each table is centred with its own means.
entrypoint: double_centre
starter: |
  import numpy as np


  def double_centre(tables):
      """Return each table without its row and column effects, in the same shape.

      tables: array of shape (..., rows, columns)
      """
      ...
solution: |
  import numpy as np


  def double_centre(tables):
      row_means = tables.mean(axis=-1, keepdims=True)
      column_means = tables.mean(axis=-2, keepdims=True)
      overall = tables.mean(axis=(-2, -1), keepdims=True)
      return tables - row_means - column_means + overall
rules:
  vectorised: true
  keep_arguments: true
hints:
  - The axis that you give to `mean` is the one that disappears. Negative axes count from the end, so they work however
    many axes come first.
  - With `keepdims=True` the axis stays, with length 1, and the means broadcast back to the entries that they came from.
    `axis` can also be a tuple.
  - Take means with `axis=-1`, `axis=-2` and `axis=(-2, -1)`, all with `keepdims=True`. Subtract the first two from
    `tables`, and add the third.
examples:
  - call: double_centre(np.array([[5, 1], [3, 3]]))
    expect: [[1.0, -1.0], [-1.0, 1.0]]
    explain: The row means are 3 and 3, the column means are 4 and 2, and the overall mean is 3. The first entry becomes
      5 − 3 − 4 + 3.
  - call: double_centre(np.array([[[1, 2, 3], [11, 12, 13]], [[6, 0, 0], [0, 0, 0]]]))
    expect: [[[0, 0, 0], [0, 0, 0]], [[2, -1, -1], [-2, 1, 1]]]
    explain: A stack of two tables. The first is just a row effect plus a column effect, so nothing is left of it.
tests:
  - name: a stack of random tables
    setup: |
      tables = rng.uniform(1, 5, size=(n, 2, 3)).round(2)
    call: double_centre(tables)
    sizes: [1, 3, 50]
  - name: a square table of ints
    call: double_centre(np.array([[1, 5, 2], [4, 4, 5], [1, 2, 1]]))
  - name: a single row
    call: double_centre(np.array([[2.0, 7.0, -1.0]]))
  - name: four axes of the same length
    call: double_centre(rng.normal(size=(3, 3, 3, 3)).round(2))
mistakes:
  - message: The overall mean is inside both the row means and the column means, so you take it away twice. Add it back
      once.
    code: |
      def double_centre(tables):
          return tables - tables.mean(axis=-1, keepdims=True) - tables.mean(axis=-2, keepdims=True)
  - message: You add the mean of the whole stack. Each table needs its own overall mean, over `axis=(-2, -1)`.
    code: |
      def double_centre(tables):
          return tables - tables.mean(axis=-1, keepdims=True) - tables.mean(axis=-2, keepdims=True) + tables.mean()
  - message: You centre along axes 0 and 1, which are the rows and columns only when there is no stack. Count from the
      end, with -2 and -1.
    code: |
      def double_centre(tables):
          centred = tables - tables.mean(axis=1, keepdims=True)
          return centred - centred.mean(axis=0, keepdims=True)
  - message: Your means line up with the wrong axes, as they do without `keepdims=True`. Row means of shape `(p,)`
      broadcast as if they were a row, and you need a column of shape `(p, 1)`.
    code: |
      def double_centre(tables):
          return tables - tables.mean(axis=-1) - tables.mean(axis=-2) + tables.mean(axis=(-2, -1))
alternatives:
  - |
    import numpy as np

    def double_centre(tables):
        p, q = tables.shape[-2:]
        return (np.eye(p) - 1 / p) @ tables @ (np.eye(q) - 1 / q)
  - |
    def double_centre(tables):
        centred = tables - tables.mean(axis=-1, keepdims=True)
        return centred - centred.mean(axis=-2, keepdims=True)
plots:
  - title: What the effects were hiding
    caption: Large random row and column effects were added to a faint pattern, in which the first four viewers prefer
      the first six films and the other four prefer the rest. Double centring leaves only those blocks, at ±0.25.
    x_label: film
    y_label: viewer
    setup: |
      taste = 0.25 * np.outer(np.repeat([1, -1], 4), np.repeat([1, -1], 6))
      ratings = 5 + rng.normal(size=(8, 1)) + rng.normal(size=12) + taste
    heat_map:
      values: double_centre(ratings)
follow_up:
  question: Suppose that you subtract the row means, and then subtract the column means *of that result*. Do you still
    need to add $g$?
  answer: |
    No. After the first step, column $j$ has the mean $b_j - g$, so subtracting it adds $g$ back for you. Those new means
    add up to 0, which is why the second step leaves every row with a mean of 0.
related: [broadcast-shape-rule, three-einsums]
