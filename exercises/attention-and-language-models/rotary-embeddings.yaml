format: 1
title: Rotary embeddings
difficulty: medium
order: 100
prompt: |
  What matters in a sentence is usually how far apart two tokens are, not where they stand. **Rotary embeddings** build
  that into attention. They turn each query and key by an angle that grows with its position, so that in a dot product
  only the difference between the angles is left.

  A vector $x$ of $d$ features is read as $d/2$ points in the plane, made of **neighbouring** features. At position $t$,
  point $i = 0, \dots, d/2 - 1$ is turned anticlockwise by the angle $\theta = t\, b^{-2i/d}$, where $b$ is the base:

  $$
  y_{2i} = x_{2i} \cos\theta - x_{2i+1} \sin\theta \qquad\qquad y_{2i+1} = x_{2i} \sin\theta + x_{2i+1} \cos\theta
  $$

  Write `rotate(x, positions, base=10000.0)`, which returns the turned vectors $y$ in the shape of `x`.

  - `x` is a float array of shape `(..., n, d)`, with an even $d \ge 2$. The `...` stands for any number of batch or head
    axes, or none.
  - `positions` is an array of shape `(n,)` that gives the position of each of the `n` vectors, and is shared by the whole
    batch. Positions need not start at 0 or be in order, and may be negative or fractional.
  - `base` is a float above 1.

  Then write `rotary_scores(Q, K, q_positions, k_positions, base=10000.0)`. For `Q` of shape `(..., n, d)` and `K` of
  shape `(..., m, d)`, it turns each by its own positions, and returns the dot product of every query with every key,
  divided by $\sqrt{d}$, in shape `(..., n, m)`.
entrypoint: [rotate, rotary_scores]
starter: |
  import numpy as np


  def rotate(x, positions, base=10000.0):
      """Return x, of shape (..., n, d), with each pair of neighbouring features turned."""
      ...


  def rotary_scores(Q, K, q_positions, k_positions, base=10000.0):
      """Return the scaled dot products of the turned queries and keys, shape (..., n, m)."""
      ...
solution: |
  import numpy as np


  def rotate(x, positions, base=10000.0):
      d = x.shape[-1]
      angles = np.outer(positions, base ** (-np.arange(0, d, 2) / d))
      cos, sin = np.cos(angles), np.sin(angles)
      even, odd = x[..., ::2], x[..., 1::2]
      return np.stack([even * cos - odd * sin, even * sin + odd * cos], axis=-1).reshape(x.shape)


  def rotary_scores(Q, K, q_positions, k_positions, base=10000.0):
      Q, K = rotate(Q, q_positions, base), rotate(K, k_positions, base)
      return Q @ K.swapaxes(-1, -2) / np.sqrt(Q.shape[-1])
rules:
  vectorised: true
  keep_arguments: true
hints:
  - The angles form a table of shape `(n, d/2)`, which broadcasts against any batch axes.
  - The slices `x[..., 0::2]` and `x[..., 1::2]` are the two coordinates of all the points. They are views, so write the
    results into a new array.
  - With `angles = np.outer(positions, base ** (-np.arange(0, d, 2) / d))`, fill `y[..., 0::2]` with
    `even * cos - odd * sin` and `y[..., 1::2]` with `even * sin + odd * cos`.
examples:
  - call: rotate(np.array([[1.0, 0.0, 0.0, 2.0]]), np.array([1]), base=100.0)
    expect: [[0.54030231, 0.84147098, -0.19966683, 1.99000833]]
    explain: The point (1, 0) turns by 1 radian, and the point (0, 2) by 0.1.
  - setup: |
      Q = K = np.array([[1.0, 1.0], [1.0, 1.0]])
    call: rotary_scores(Q, K, np.array([0, 50]), np.array([0, 50]))
    expect: [[1.41421356, 1.36466804], [1.36466804, 1.41421356]]
    explain: A query and a key at the same position score 2/√2, whether that position is 0 or 50. At a distance of 50
      the score is multiplied by cos 50.
tests:
  - name: random vectors and positions
    setup: |
      x = rng.normal(size=(n, 4)).round(2)
      positions = rng.integers(1, 30, size=n)
    call: rotate(x, positions)
    sizes: [1, 3, 100]
  - name: batch and head axes
    call: rotate(rng.normal(size=(2, 3, 3, 6)).round(2), np.array([7, 8, 9]), 50.0)
  - name: negative and fractional positions
    call: rotate(rng.normal(size=(3, 2)).round(2), np.array([-2.0, 0.0, 0.25]))
  - name: one late query against many keys
    setup: |
      Q, K = rng.normal(size=(1, 8)).round(2), rng.normal(size=(5, 8)).round(2)
    call: rotary_scores(Q, K, np.array([4000]), np.arange(5) * 1000)
  - name: scores of several heads with another base
    setup: |
      Q, K = rng.normal(size=(2, 2, 3, 4)).round(2), rng.normal(size=(2, 2, 5, 4)).round(2)
    call: rotary_scores(Q, K, np.arange(2, 5), np.arange(5), base=30.0)
mistakes:
  - message: You pair feature `i` with feature `i + d/2`. Some models do, but here the pairs are neighbours.
    code: |
      import numpy as np

      def rotate(x, positions, base=10000.0):
          d = x.shape[-1]
          z = (x[..., : d // 2] + 1j * x[..., d // 2 :]) * np.exp(1j * np.outer(positions, base ** (-np.arange(0, d, 2) / d)))
          return np.concatenate([z.real, z.imag], -1)

      def rotary_scores(Q, K, q_positions, k_positions, base=10000.0):
          return rotate(Q, q_positions, base) @ rotate(K, k_positions, base).swapaxes(-1, -2) / Q.shape[-1] ** 0.5
  - message: The odd features are computed from even features that have already been turned. A slice is a view, so write
      into a separate array.
    code: |
      import numpy as np

      def rotate(x, positions, base=10000.0):
          y, d = x.copy(), x.shape[-1]
          a = np.outer(positions, base ** (-np.arange(0, d, 2) / d))
          even, odd = y[..., ::2], y[..., 1::2]
          y[..., ::2] = even * np.cos(a) - odd * np.sin(a)
          y[..., 1::2] = even * np.sin(a) + odd * np.cos(a)
          return y

      def rotary_scores(Q, K, q_positions, k_positions, base=10000.0):
          return rotate(Q, q_positions, base) @ rotate(K, k_positions, base).swapaxes(-1, -2) / Q.shape[-1] ** 0.5
  - message: Your points turn clockwise. The minus sign belongs in the formula for the even feature.
    code: |
      import numpy as np

      def rotate(x, positions, base=10000.0):
          d = x.shape[-1]
          z = (x[..., ::2] + 1j * x[..., 1::2]) * np.exp(-1j * np.outer(positions, base ** (-np.arange(0, d, 2) / d)))
          return np.stack([z.real, z.imag], -1).reshape(x.shape)

      def rotary_scores(Q, K, q_positions, k_positions, base=10000.0):
          return rotate(Q, q_positions, base) @ rotate(K, k_positions, base).swapaxes(-1, -2) / Q.shape[-1] ** 0.5
alternatives:
  - |
    import numpy as np

    def rotate(x, positions, base=10000.0):
        half = x.shape[-1] // 2
        turns = np.exp(1j * positions[:, None] / base ** (np.arange(half) / half))
        return (np.ascontiguousarray(x).view(complex) * turns).view(float)

    def rotary_scores(Q, K, q_positions, k_positions, base=10000.0):
        return np.einsum("...id,...jd", rotate(Q, q_positions, base), rotate(K, k_positions, base)) / K.shape[-1] ** 0.5
  - |
    import numpy as np


    def rotate(x, positions, base=10000.0):
        d = x.shape[-1]
        angles = np.outer(positions, base ** (-np.arange(0, d, 2) / d))
        cos, sin = np.cos(angles), np.sin(angles)
        even, odd = x[..., 0::2], x[..., 1::2]
        return np.stack([even * cos - odd * sin, even * sin + odd * cos], axis=-1).reshape(x.shape)


    def rotary_scores(Q, K, q_positions, k_positions, base=10000.0):
        Q, K = rotate(Q, q_positions, base), rotate(K, k_positions, base)
        return Q @ K.swapaxes(-1, -2) / np.sqrt(Q.shape[-1])
plots:
  - title: Only the distance matters
    caption: The same vector serves as the query and the key at every position. Each diagonal has one colour, because the
      score depends only on how far apart the two are. It is highest where they coincide.
    x_label: position of the key
    y_label: position of the query
    heat_map:
      values: rotary_scores(np.ones((24, 16)), np.ones((24, 16)), np.arange(24), np.arange(24), 100.0)
follow_up:
  question: Why are the queries and keys turned, but not the values?
  answer: |
    In a dot product the two turns cancel, apart from their difference. A value meets no partner that could cancel its
    turn, so the output would depend on absolute positions. With the values left alone, moving the whole text along by any
    amount changes nothing.
related: [sinusoidal-positions, transformer-block-kv-cache]
