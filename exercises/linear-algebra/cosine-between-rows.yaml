format: 1
title: Cosine similarity
difficulty: easy
order: 20
prompt: |
  A long article and its short summary use the same words in much the same proportions. As vectors of word counts they
  are far apart, yet they point the same way. **Cosine similarity** ignores length and measures only the angle $\theta$
  between two vectors $a$ and $b$:

  $$
  \cos\theta = \frac{a \cdot b}{\|a\|\,\|b\|}
  $$

  Here $a \cdot b = \sum_j a_j b_j$ is the dot product and $\|a\| = \sqrt{a \cdot a}$ is the length. The cosine is 1 for
  the same direction, 0 at a right angle and −1 for opposite directions.

  Write `cosine_table(A, B)`, which returns an array of shape `(n, m)`. Its entry `[i, j]` is the cosine similarity of
  row `i` of `A` and row `j` of `B`.

  - `A` has shape `(n, d)` and `B` has shape `(m, d)`, with $n, m, d \ge 1$. Both are arrays, of ints or floats.
  - A row of zeros has no direction. Give it a similarity of 0 with everything, itself included.
  - Any other row has a direction, even if its length is as small as $10^{-12}$.
entrypoint: cosine_table
starter: |
  import numpy as np


  def cosine_table(A, B):
      """Return the cosine similarity of every row of A with every row of B, shape (n, m).

      A: array of shape (n, d)
      B: array of shape (m, d)
      """
      ...
solution: |
  import numpy as np


  def cosine_table(A, B):
      lengths = np.outer(np.linalg.norm(A, axis=1), np.linalg.norm(B, axis=1))
      return np.divide(A @ B.T, lengths, out=np.zeros(lengths.shape), where=lengths > 0)
rules:
  vectorised: true
  keep_arguments: true
hints:
  - One matrix product holds the dot product of every row of `A` with every row of `B`.
  - Entry `[i, j]` of `A @ B.T` has to be divided by two lengths. `np.outer` makes the table of their products.
  - With `lengths = np.outer(np.linalg.norm(A, axis=1), np.linalg.norm(B, axis=1))`, divide `A @ B.T` by
    `np.where(lengths > 0, lengths, 1)`.
examples:
  - call: cosine_table(np.array([[3, 4]]), np.array([[6, 8], [-4, 3], [-1, 0]]))
    expect: [[1.0, 0.0, -0.6]]
    explain: The first row of `B` is twice $(3, 4)$, the second is at a right angle to it, and the third gives
      $-3 / (5 \times 1)$.
  - call: cosine_table(np.array([[0.0, 0.0], [0.0, 2.0]]), np.array([[4.0, 3.0]]))
    expect: [[0.0], [0.6]]
    explain: The row of zeros scores 0. The other gives $6 / (2 \times 5)$.
tests:
  - name: random rows
    setup: |
      A = rng.normal(size=(n, 3)).round(2)
      B = rng.normal(size=(n // 4 + 2, 3)).round(2)
    call: cosine_table(A, B)
    sizes: [1, 3, 40]
  - name: rows of zeros on both sides
    call: cosine_table(np.array([[0, 0], [1, 2]]), np.array([[2, -5], [0, 0]]))
  - name: very short rows
    call: cosine_table(np.array([[3e-12, 4e-12], [1.0, 0.0]]), np.array([[1e-12, 1e-12], [5.0, -2.0]]))
  - name: one dimension
    call: cosine_table(np.array([[2.0], [-0.5]]), np.array([[-7.0], [0.1], [3.0]]))
  - name: a matrix against itself
    setup: |
      A = np.array([[1.0, 2.0, 0.0], [0.0, 1.0, 3.0], [2.0, 2.0, -1.0]])
    call: cosine_table(A, A)
mistakes:
  - message: You divide by the norm of each whole matrix. Every row needs its own length, so pass `axis=1`.
    code: |
      import numpy as np

      def cosine_table(A, B):
          return A @ B.T / (np.linalg.norm(A) * np.linalg.norm(B))
  - message: A row of zeros gives NaN. Its similarity with everything should be 0.
    code: |
      import numpy as np

      def cosine_table(A, B):
          return A @ B.T / np.outer(np.linalg.norm(A, axis=1), np.linalg.norm(B, axis=1))
  - message: Very short rows get a similarity that is too small, as happens when a small constant guards the division.
      Treat only a length of exactly 0 specially.
    code: |
      import numpy as np

      def cosine_table(A, B):
          return A @ B.T / (np.outer(np.linalg.norm(A, axis=1), np.linalg.norm(B, axis=1)) + 1e-12)
  - message: You divide by the squared lengths. Take the square root of each row's sum of squares.
    code: |
      import numpy as np

      def cosine_table(A, B):
          squares = np.outer((A**2).sum(axis=1), (B**2).sum(axis=1))
          return A @ B.T / np.where(squares > 0, squares, 1)
alternatives:
  - |
    import numpy as np

    def directions(M):
        length = np.sqrt((M * M).sum(axis=1, keepdims=True))
        return M / (length + (length == 0))

    def cosine_table(A, B):
        return np.einsum("id,jd->ij", directions(A), directions(B))
  - |
    import numpy as np


    def unit_rows(X):
        lengths = np.linalg.norm(X, axis=1, keepdims=True)
        return X / np.where(lengths > 0, lengths, 1)


    def cosine_table(A, B):
        return unit_rows(A) @ unit_rows(B).T
plots:
  - title: Only the angle counts
    caption: A vector turns through a full circle while it grows to ten times its length. Its similarity to each fixed
      vector is still a plain cosine wave, which peaks where the two line up.
    x_label: direction in degrees
    y_label: similarity
    setup: |
      degrees = np.linspace(0, 360, 73)
      spiral = np.column_stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]) * (1 + degrees[:, None] / 40)
      table = np.asarray(cosine_table(spiral, np.array([[1.0, 0.0], [0.0, 5.0]])))
    curves:
      - {name: 'to (1, 0)', x: degrees, y: 'table[:, 0]'}
      - {name: 'to (0, 5)', x: degrees, y: 'table[:, 1]'}
follow_up:
  question: If every vector has length 1, can the most similar vector differ from the nearest one?
  answer: |
    No. For such vectors $\|a - b\|^2 = \|a\|^2 - 2\,a \cdot b + \|b\|^2 = 2 - 2\cos\theta$, so the distance falls exactly
    when the cosine rises. That is why search engines often scale their vectors once and then use plain dot products.
related: [projection-onto-a-line, latent-semantic-search]
