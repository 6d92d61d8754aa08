format: 1
title: A stream of mini-batches
difficulty: medium
order: 100
prompt: |
  Stochastic training takes a step for each small **batch** of rows, and reshuffles the rows for every **epoch**, or
  pass over the data. With $n$ rows and batches of $b$, an epoch has $\lfloor n / b \rfloor$ full batches and
  $n \bmod b$ rows left over. Something has to be done with those.

  Write `mini_batches(X, y, orders, batch_size, leftover="keep")`. It gives the batches of all the epochs, one after
  another, each as a tuple `(X_batch, y_batch)`. You may return a list or write a generator.

  Epoch $e$ visits the rows `orders[e][0]`, `orders[e][1]`, and so on, and each batch takes the next $b$ of them.

  | `leftover` | The rows left at the end of an epoch |
  | --- | --- |
  | `"keep"` | form a shorter batch |
  | `"drop"` | are skipped |
  | `"carry"` | go at the front of the next epoch's rows; any left after the last epoch form a shorter batch |

  - `X` is an array of shape `(n, d)` and `y` is an array of shape `(n,)`, with $n, d \ge 1$.
  - `orders` is an int array of shape `(epochs, n)`, with one epoch or more. Each row is a permutation of 0 to $n - 1$.
  - `batch_size` is $b \ge 1$, and may exceed $n$. A carried batch may hold the same row more than once.
  - A batch of $r$ rows has shapes `(r, d)` and `(r,)`. Never give an empty batch, though there may be no batches at
    all.
entrypoint: mini_batches
starter: |
  import numpy as np


  def mini_batches(X, y, orders, batch_size, leftover="keep"):
      """Return or yield a tuple (X_batch, y_batch) for each batch of each epoch.

      X: array of shape (n, d)
      y: array of shape (n,)
      orders: one permutation of the row numbers for each epoch
      leftover: "keep", "drop" or "carry"
      """
      ...
solution: |
  import numpy as np


  def mini_batches(X, y, orders, batch_size, leftover="keep"):
      runs = [np.concatenate(orders)] if leftover == "carry" else orders
      for run in runs:
          for start in range(0, len(run), batch_size):
              rows = run[start : start + batch_size]
              if leftover != "drop" or len(rows) == batch_size:
                  yield X[rows], y[rows]
rules:
  keep_arguments: true
hints:
  - Cut up the row numbers, not the data. Indexing `X` and `y` with the same numbers keeps each row with its label.
  - A slice may run past the end of an array, so `range(0, n, batch_size)` gives the short batch for free. Carrying is
    the same as keeping, on one long epoch.
  - For `"carry"`, replace `orders` by `[np.concatenate(orders)]`. Then take `rows = run[start:start + batch_size]` for
    each start, and yield `X[rows], y[rows]` unless it is short and you are dropping.
snippets:
  table: &table |
    X = rng.normal(size=(n, 2)).round(2)
    y = rng.integers(0, 10, size=n)
    orders = np.array([rng.permutation(n) for _ in range(3)])
examples:
  - setup: |
      X, y = np.array([[10], [11], [12]]), np.array([0, 1, 2])
    call: list(mini_batches(X, y, np.array([[2, 0, 1]]), 2))
    expect: '[([[12], [10]], [2, 0]), ([[11]], [1])]'
    explain: Rows 2 and 0 fill a batch, and row 1 is kept as a shorter one.
  - setup: |
      X, y = np.array([[10], [11], [12]]), np.array([0, 1, 2])
    call: list(mini_batches(X, y, np.array([[2, 0, 1], [0, 1, 2]]), 2, leftover="carry"))
    expect: '[([[12], [10]], [2, 0]), ([[11], [10]], [1, 0]), ([[11], [12]], [1, 2])]'
    explain: Row 1 waits for the second epoch, and shares a batch with that epoch's first row.
tests:
  - name: keeping the leftovers
    setup: *table
    call: list(mini_batches(X, y, orders, 3))
    sizes: [1, 6, 11]
  - name: dropping the leftovers
    setup: *table
    call: list(mini_batches(X, y, orders, 3, leftover="drop"))
    sizes: [1, 6, 11]
  - name: carrying the leftovers
    setup: *table
    call: list(mini_batches(X, y, orders, 4, leftover="carry"))
    sizes: [1, 4, 7]
  - name: a carried batch that spans three epochs
    setup: *table
    call: list(mini_batches(X, y, orders, 5, leftover="carry"))
    sizes: [2]
  - name: batches of one
    setup: *table
    call: list(mini_batches(X, y, orders, 1, leftover="drop"))
    sizes: [3]
mistakes:
  - message: You shuffle `X` but not `y`, so rows are paired with the wrong labels. Index both with the same row numbers.
    code: |
      import numpy as np

      def mini_batches(X, y, orders, batch_size, leftover="keep"):
          runs = [np.concatenate(orders)] if leftover == "carry" else orders
          for run in runs:
              for start in range(0, len(run), batch_size):
                  rows = run[start : start + batch_size]
                  if leftover != "drop" or len(rows) == batch_size:
                      yield X[rows], np.resize(y, len(run))[start : start + batch_size]
  - message: You give an empty batch when the rows divide exactly. Stop as soon as none are left.
    code: |
      import numpy as np

      def mini_batches(X, y, orders, batch_size, leftover="keep"):
          runs = [np.concatenate(orders)] if leftover == "carry" else orders
          for run in runs:
              for start in range(0, len(run) + 1, batch_size):
                  rows = run[start : start + batch_size]
                  if leftover != "drop" or len(rows) == batch_size:
                      yield X[rows], y[rows]
  - message: Every epoch uses the first order. Each has its own row of `orders`.
    code: |
      import numpy as np

      def mini_batches(X, y, orders, batch_size, leftover="keep"):
          orders = [orders[0]] * len(orders)
          runs = [np.concatenate(orders)] if leftover == "carry" else orders
          for run in runs:
              for start in range(0, len(run), batch_size):
                  rows = run[start : start + batch_size]
                  if leftover != "drop" or len(rows) == batch_size:
                      yield X[rows], y[rows]
  - message: When dropping, you skip the last batch even if it is full. Skip it only when it is short.
    code: |
      import numpy as np

      def mini_batches(X, y, orders, batch_size, leftover="keep"):
          runs = [np.concatenate(orders)] if leftover == "carry" else orders
          for run in runs:
              for start in range(0, len(run), batch_size):
                  rows = run[start : start + batch_size]
                  if leftover != "drop" or start + batch_size < len(run):
                      yield X[rows], y[rows]
alternatives:
  - |
    def mini_batches(X, y, orders, batch_size, leftover="keep"):
        batches, waiting = [], []
        for order in orders:
            for row in order:
                waiting.append(row)
                if len(waiting) == batch_size:
                    batches.append(waiting)
                    waiting = []
            if leftover != "carry":
                batches.append(waiting if leftover == "keep" else [])
                waiting = []
        return [(X[rows], y[rows]) for rows in [*batches, waiting] if rows]
  - |
    import numpy as np


    def mini_batches(X, y, orders, batch_size, leftover="keep"):
        passes = [orders.ravel()] if leftover == "carry" else orders
        for order in passes:
            for start in range(0, len(order), batch_size):
                rows = order[start:start + batch_size]
                if len(rows) == batch_size or leftover != "drop":
                    yield X[rows], y[rows]
follow_up:
  question: With 1,025 rows, batches of 32 and a loss that is each batch's mean, what is odd about `"keep"`?
  answer: |
    The last batch of every epoch holds one row. That row gets a whole step to itself, 32 times the influence of any
    other, so each epoch ends on its noisiest update. Dropping avoids this and, because the order changes, skips a
    different row nearly every time. Carrying keeps the batches full and skips nothing.
related: [stratified-split, leak-free-pipeline]
