format: 1
title: The shadow on a line
difficulty: easy
order: 30
prompt: |
  To keep one direction in your data, or to remove one, you split each vector into two parts: its shadow on a line, and
  what is left. The **projection** of $x$ onto the line through the origin in the direction $u$ is

  $$
  x_\parallel = \frac{x \cdot u}{u \cdot u}\, u
  $$

  where $\cdot$ is the dot product. It is the point on the line that is closest to $x$. The remainder,
  $x_\perp = x - x_\parallel$, is at a right angle to $u$.

  Write `split_along(X, u)`, which returns the tuple `(along, across)`. Both are arrays of shape `(n, d)`, and their
  rows are $x_\parallel$ and $x_\perp$ for each row $x$ of `X`.

  - `X` has shape `(n, d)` and `u` has shape `(d,)`, with $n, d \ge 1$. Both are arrays, of ints or floats.
  - `u` need not have length 1.
  - If `u` is all zeros, the line shrinks to the origin: `along` is all zeros and `across` equals `X`.
entrypoint: split_along
starter: |
  import numpy as np


  def split_along(X, u):
      """Return (along, across): the parts of each row parallel and perpendicular to u.

      X: array of shape (n, d)
      u: array of shape (d,)
      """
      ...
solution: |
  import numpy as np


  def split_along(X, u):
      along = np.outer(X @ u / (u @ u), u) if u.any() else np.zeros(X.shape)
      return along, X - along
rules:
  vectorised: true
  keep_arguments: true
hints:
  - Each shadow is some multiple of `u`. Find the $n$ multiples first.
  - The multiples are `X @ u / (u @ u)`, of shape `(n,)`. Turn them into a column, so that each one scales a copy of `u`.
  - Deal with `not u.any()` first. Otherwise `along = (X @ u / (u @ u))[:, None] * u` and `across = X - along`.
examples:
  - call: split_along(np.array([[3, 1], [-1, 1]]), np.array([1, 1]))
    expect: ([[2.0, 2.0], [0.0, 0.0]], [[1.0, -1.0], [-1.0, 1.0]])
    explain: The first shadow is $4/2$ times $u$. The second row is at a right angle to the line, so it casts none.
  - call: split_along(np.array([[2.0, -3.0, 5.0]]), np.array([0.0, 10.0, 0.0]))
    expect: ([[0.0, -3.0, 0.0]], [[2.0, 0.0, 5.0]])
    explain: The line is the second axis. It runs both ways from the origin, and the length of `u` makes no difference.
tests:
  - name: random vectors
    setup: |
      X = rng.normal(0, 2, size=(n, 3)).round(2)
      u = rng.normal(size=3).round(2)
    call: split_along(X, u)
    sizes: [1, 3, 200]
  - name: a direction of zeros
    call: split_along(np.array([[1.5, -2.0], [0.0, 4.0], [3.0, 3.0]]), np.zeros(2))
  - name: integers with fractional shadows
    call: split_along(np.array([[1, 0], [2, 5]]), np.array([2, -2]))
  - name: rows already on the line
    call: split_along(np.array([[-2.0, -4.0], [0.0, 0.0]]), np.array([0.25, 0.5]))
  - name: one dimension
    call: split_along(np.array([[4.0], [-1.5]]), np.array([-3.0]))
mistakes:
  - message: Your shadows are right only when `u` has length 1. Divide by `u @ u`.
    code: |
      import numpy as np

      def split_along(X, u):
          along = np.outer(X @ u, u)
          return along, X - along
  - message: You divide by the length of `u` once, but `u` appears twice on top. Divide by the squared length, `u @ u`.
    code: |
      import numpy as np

      def split_along(X, u):
          along = np.outer(X @ u, u) / (np.linalg.norm(u) or 1)
          return along, X - along
  - message: A direction of zeros gives NaN. In that case nothing lies along `u`, and all of `X` lies across it.
    code: |
      import numpy as np

      def split_along(X, u):
          along = np.outer(X @ u, u) / (u @ u)
          return along, X - along
  - message: Your remainder points the wrong way. It is `X - along`, so that the two parts add up to `X`.
    code: |
      import numpy as np

      def split_along(X, u):
          along = np.outer(X @ u, u) / (u @ u or 1)
          return along, along - X
alternatives:
  - |
    import numpy as np

    def split_along(X, u):
        P = u[:, None] @ np.linalg.pinv(u[:, None])
        return X @ P, X @ (np.eye(len(u)) - P)
plots:
  - title: One cloud, two parts
    caption: The shadows fall on the dashed line through $(2, 1)$. The remainders form a second line, at a right angle
      to it.
    equal_axes: true
    setup: |
      X = rng.normal(0, 1.5, size=(20, 2))
      along, across = map(np.asarray, split_along(X, np.array([2.0, 1.0])))
    curves:
      - {name: the line, x: '[-4, 4]', y: '[-2, 2]', dashed: true}
    points:
      - {name: vectors, x: 'X[:, 0]', y: 'X[:, 1]'}
      - {name: along, x: 'along[:, 0]', y: 'along[:, 1]'}
      - {name: across, x: 'across[:, 0]', y: 'across[:, 1]'}
follow_up:
  question: What share of the squared length of $x$ does its shadow keep?
  answer: |
    $\|x_\parallel\|^2 / \|x\|^2 = (x \cdot u)^2 / (\|x\|^2 \|u\|^2) = \cos^2\theta$, the square of the cosine similarity
    of $x$ and $u$. By Pythagoras, the remainder holds the other $\sin^2\theta$.
related: [gram-schmidt-qr]
