format: 1
title: Sliding windows
difficulty: medium
order: 80
prompt: |
  A wristband can tell walking from resting by how much its signal swings within a short window of time. The **swing** is
  the largest value minus the smallest. Running totals cannot give you that, so you need the windows themselves, as one
  more axis of an array.

  $$
  R_{tj} = \max_{0 \le u < w} X_{ts + u,\, j} \;-\; \min_{0 \le u < w} X_{ts + u,\, j}
  $$

  Here $X_{ij}$ is channel $j$ at time $i$, $w$ is the `width` of a window, and $s$ is the `step` from the start of one
  window to the start of the next. Window $t$, counted from 0, starts at time $ts$, and $u$ is the place within it.

  Write `window_swings(X, width, step=1)`, which returns $R$ as an array of shape `(m, c)`.

  - `X` is an array of finite floats of shape `(n, c)`, with $n, c \ge 1$.
  - `width` and `step` are integers of 1 or more. The step can be larger than the width.
  - Only complete windows count, so there are $m = \lfloor (n - w) / s \rfloor + 1$ of them.
  - If `width` is greater than $n$ there are none: return an empty array of shape `(0, c)`.
entrypoint: window_swings
starter: |
  import numpy as np


  def window_swings(X, width, step=1):
      """Return the maximum minus the minimum of each channel in each complete window, shape (m, c).

      X: float array of shape (n, c), with time along the first axis
      """
      ...
solution: |
  import numpy as np


  def window_swings(X, width, step=1):
      starts = np.arange(0, len(X) - width + 1, step)
      windows = X[starts[:, None] + np.arange(width)]
      return windows.max(axis=1) - windows.min(axis=1)
rules:
  vectorised: true
hints:
  - Write down the times in each window as a table, with one row for each window. Every entry is a start plus an offset.
  - A column of starts plus a row of offsets broadcasts to that table. Indexing `X` with it gives an array of shape
    `(m, width, c)`.
  - With `starts = np.arange(0, len(X) - width + 1, step)`, take `X[starts[:, None] + np.arange(width)]`, and subtract
    its minimum from its maximum along axis 1.
examples:
  - call: window_swings(np.array([[1.0], [4.0], [2.0], [2.0], [9.0]]), 3)
    expect: [[3.0], [2.0], [7.0]]
    explain: The windows are (1, 4, 2), (4, 2, 2) and (2, 2, 9).
  - call: window_swings(np.array([[0.0, 5.0], [1.0, 3.0], [4.0, 3.0], [9.0, 3.0], [16.0, 0.0]]), 2, step=2)
    expect: [[1.0, 2.0], [5.0, 0.0]]
    explain: Windows start at times 0 and 2. One starting at time 4 would be incomplete, so the last row is not used.
tests:
  - name: random signals
    setup: |
      X = rng.normal(size=(n, 2)).round(2)
    call: window_swings(X, min(n, 4), step=2)
    sizes: [1, 6, 9, 200]
  - name: the default step
    call: window_swings(rng.normal(size=(7, 3)).round(2), 3)
  - name: one window that covers everything
    call: window_swings(np.array([[-3.0, 1.0], [-8.0, 1.0], [-4.5, 1.0]]), 3, step=5)
  - name: gaps between the windows
    call: window_swings(np.arange(12.0)[:, None] ** 2, 2, step=5)
  - name: a window longer than the signal
    call: (np.shape(window_swings(np.ones((3, 2)), 4)), np.shape(window_swings(np.ones((2, 3)), 9, step=2)))
mistakes:
  - message: You miss the window that ends on the last row. The last possible start is `n - width`, so the range of starts
      must stop at `n - width + 1`.
    code: |
      import numpy as np

      def window_swings(X, width, step=1):
          return np.ptp(X[np.arange(0, len(X) - width, step)[:, None] + np.arange(width)], axis=1)
  - message: You start a window at every time. The starts should be `step` apart.
    code: |
      import numpy as np

      def window_swings(X, width, step=1):
          return np.ptp(X[np.arange(len(X) - width + 1)[:, None] + np.arange(width)], axis=1)
  - message: You measure the swing across the channels instead of along the window. Check which axis has length `width`;
      `sliding_window_view` puts it last, and an index table puts it second.
    code: |
      import numpy as np

      def window_swings(X, width, step=1):
          return np.ptp(X[np.arange(0, len(X) - width + 1, step)[:, None] + np.arange(width)], axis=2)
  - message: You keep the incomplete windows at the end. A window counts only if all `width` rows exist.
    code: |
      import numpy as np

      def window_swings(X, width, step=1):
          times = np.arange(0, len(X), step)[:, None] + np.arange(width)
          return np.ptp(X[np.minimum(times, len(X) - 1)], axis=1)
alternatives:
  - |
    import numpy as np
    from numpy.lib.stride_tricks import sliding_window_view

    def window_swings(X, width, step=1):
        if width > len(X):
            return np.empty((0, X.shape[1]))
        return np.ptp(sliding_window_view(X, width, axis=0)[::step], axis=-1)
plots:
  - title: Rest, walk, rest
    caption: The signal has a mean near 0 throughout, but its swing climbs to about 2 during the walk. Each swing is drawn
      at the middle of its window, so the raised stretch is a little wider than the walk.
    x_label: time
    y_label: signal and swing
    setup: |
      time = np.arange(200)
      signal = np.sin(time * 0.7) * ((time >= 70) & (time < 130)) + rng.normal(0, 0.03, size=200)
      swings = np.ravel(window_swings(signal[:, None], 15, step=2))
    curves:
      - name: signal
        x: time
        y: signal
      - name: swing
        x: 7 + 2 * np.arange(len(swings))
        y: swings
follow_up:
  question: A signal has a million values, and you take windows of 1,000 with a step of 1. How much memory do the windows
    need with an index table, and with `np.lib.stride_tricks.sliding_window_view`?
  answer: |
    Indexing copies, so it stores about a thousand million floats, or 8 GB, and the table of indices is as large again.
    `sliding_window_view` stores no new values: both of its axes step through the original memory one element at a time.
    It is read-only by default, because each value appears in up to 1,000 windows and one write would change them all.
related: [range-sums-from-prefixes, pad-ragged-batch]
