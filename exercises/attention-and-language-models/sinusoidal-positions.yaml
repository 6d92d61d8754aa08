format: 1
title: Sinusoidal positions
difficulty: easy
order: 40
prompt: |
  A token has the same embedding wherever it stands, yet "dog bites man" is not "man bites dog". One remedy adds a
  vector to each embedding that encodes its position, like the hands of many clocks that turn at different speeds:

  $$
  P_{t,\,2i} = \sin(t\,\omega_i) \qquad P_{t,\,2i+1} = \cos(t\,\omega_i) \qquad \omega_i = b^{-2i/d}
  $$

  Here $t$ is the position, $d$ is the length of each vector, $i = 0, 1, \dots$ numbers the pairs of columns, $\omega_i$
  is the speed of pair $i$ in radians for each position, and $b$ is the base.

  Write `sinusoidal_positions(length, d, base=10000.0)`, which returns $P$ as an array of shape `(length, d)`.

  - Positions and columns both count from 0. Sines and cosines alternate, beginning with a sine.
  - `length` and `d` are integers of at least 1, and `base` is a float above 1.
  - If `d` is odd, the last column is a sine with no cosine after it. The exponent still divides by that odd `d`.
entrypoint: sinusoidal_positions
starter: |
  import numpy as np


  def sinusoidal_positions(length, d, base=10000.0):
      """Return a (length, d) array with sines in the even columns and cosines in the odd ones."""
      ...
solution: |
  import numpy as np


  def sinusoidal_positions(length, d, base=10000.0):
      pair, is_cosine = np.divmod(np.arange(d), 2)
      angles = np.outer(np.arange(length), base ** (-2 * pair / d))
      return np.where(is_cosine, np.cos(angles), np.sin(angles))
rules:
  vectorised: true
hints:
  - Columns 0 and 1 share one speed, columns 2 and 3 share the next, and so on.
  - Column `j` belongs to pair `j // 2`. The angles are the outer product of the positions and the columns' speeds.
  - With `j = np.arange(d)`, the speeds are `base ** (-2 * (j // 2) / d)`. Use `np.where(j % 2 == 0, ...)` to choose
    between the sine and the cosine of the angles.
examples:
  - call: sinusoidal_positions(1, 4)
    expect: [[0.0, 1.0, 0.0, 1.0]]
    explain: At position 0 every angle is 0.
  - call: sinusoidal_positions(2, 4, base=100.0)
    expect: [[0.0, 1.0, 0.0, 1.0], [0.84147098, 0.54030231, 0.09983342, 0.99500417]]
    explain: The speeds are 1 and 0.1, so position 1 holds sin 1, cos 1, sin 0.1 and cos 0.1.
tests:
  - name: random widths and bases
    setup: |
      d, base = 2 * int(rng.integers(2, 5)), float(rng.integers(10, 500))
    call: sinusoidal_positions(n, d, base)
    sizes: [1, 3, 100]
  - name: the default base
    call: sinusoidal_positions(50, 16)
  - name: an odd width
    call: sinusoidal_positions(4, 5, base=20.0)
  - name: a single column
    call: sinusoidal_positions(3, 1)
mistakes:
  - message: All your sines come first and the cosines after them. Here they alternate.
    code: |
      import numpy as np

      def sinusoidal_positions(length, d, base=10000.0):
          angles = np.outer(np.arange(length), base ** (-np.arange(0, d, 2) / d))
          return np.hstack([np.sin(angles), np.cos(angles)])[:, :d]
  - message: Each column has a speed of its own. A sine and the cosine after it share one, so use `2 * (j // 2)` for
      column `j`.
    code: |
      import numpy as np

      def sinusoidal_positions(length, d, base=10000.0):
          j = np.arange(d)
          angles = np.outer(np.arange(length), base ** (-j / d))
          return np.where(j % 2, np.cos(angles), np.sin(angles))
  - message: Your exponent is twice as large as it should be. In `2i/d`, the `i` numbers the pairs, so `2i` is already
      the index of the even column.
    code: |
      import numpy as np

      def sinusoidal_positions(length, d, base=10000.0):
          j = np.arange(d)
          angles = np.outer(np.arange(length), base ** (-4 * (j // 2) / d))
          return np.where(j % 2, np.cos(angles), np.sin(angles))
alternatives:
  - |
    import numpy as np

    def sinusoidal_positions(length, d, base=10000.0):
        angles = np.arange(length)[:, None] * np.exp(-np.log(base) * np.arange(0, d, 2) / d)
        table = np.empty((length, d))
        table[:, 0::2] = np.sin(angles)
        table[:, 1::2] = np.cos(angles[:, : d // 2])
        return table
  - |
    import numpy as np


    def sinusoidal_positions(length, d, base=10000.0):
        columns = np.arange(d)
        angles = np.outer(np.arange(length), base ** (-2 * (columns // 2) / d))
        return np.where(columns % 2 == 0, np.sin(angles), np.cos(angles))
plots:
  - title: Fast and slow clocks
    caption: Each row is a position. The columns on the left tell neighbours apart, and the slow ones on the right tell
      the start of the text from its end.
    x_label: column
    y_label: position
    heat_map:
      values: sinusoidal_positions(48, 32, 100.0)
follow_up:
  question: For an even $d$, what does the dot product of the vectors at positions $s$ and $t$ depend on?
  answer: |
    Only on the distance between them. Pair $i$ contributes
    $\sin s\omega_i \sin t\omega_i + \cos s\omega_i \cos t\omega_i = \cos((s - t)\,\omega_i)$. That neat property is lost
    once the vectors are added to embeddings and multiplied by weights. Rotary embeddings are a way to keep it.
related: [rotary-embeddings]
