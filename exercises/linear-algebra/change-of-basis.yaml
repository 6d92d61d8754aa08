format: 1
title: A change of basis
difficulty: medium
order: 60
prompt: |
  Coordinates are a recipe: so much of the first basis vector, so much of the second. Choose the basis well and a
  tangled map becomes a plain stretch, which is the idea behind most ways of compressing data.

  Put $d$ independent vectors in the **columns** of a matrix $B$. The coordinates $c$ in that basis describe the vector

  $$
  v = Bc
  $$

  A linear map has a matrix in each basis too. To say that $M$ is its matrix in the basis $B$ means that it sends the
  vector with coordinates $c$ to the vector with coordinates $Mc$, both in that basis.

  Write two functions that translate from the basis `old` to the basis `new`:

  - `convert_points(coords, old, new)` takes coordinates in `old`, one vector in each **row** of an array of shape
    `(n, d)`. It returns the coordinates of the same vectors in `new`, also of shape `(n, d)`.
  - `convert_map(M, old, new)` takes the matrix of a map in `old`, of shape `(d, d)`, and returns the matrix of the same
    map in `new`, of shape `(d, d)`.

  `old` and `new` have shape `(d, d)` and are invertible. Their columns need not have length 1 or be at right angles. All
  arguments are arrays of ints or floats, with $n, d \ge 1$. You may use `np.linalg.solve`.
entrypoint: [convert_points, convert_map]
starter: |
  import numpy as np


  def convert_points(coords, old, new):
      """Return the coordinates in the basis new, shape (n, d).

      coords: coordinates in the basis old, one vector in each row
      old, new: arrays of shape (d, d) whose columns are the basis vectors
      """
      ...


  def convert_map(M, old, new):
      """Return the matrix in the basis new of the map whose matrix in the basis old is M."""
      ...
solution: |
  import numpy as np


  def convert_points(coords, old, new):
      return np.linalg.solve(new, old @ coords.T).T


  def convert_map(M, old, new):
      to_old = np.linalg.solve(old, new)
      return np.linalg.solve(to_old, M @ to_old)
rules:
  vectorised: true
hints:
  - The vector itself does not change. So `old @ c_old` and `new @ c_new` are equal.
  - Let $P$ be the matrix that turns old coordinates into new ones. A map in the new basis has to translate its input
    back, apply $M$, and translate the result forwards.
  - With `P = np.linalg.solve(new, old)`, the points are `coords @ P.T` and the map is `P @ M @ np.linalg.inv(P)`.
examples:
  - call: convert_points(np.array([[3, 1]]), np.eye(2), np.array([[1, 1], [0, 2]]))
    expect: [[2.5, 0.5]]
    explain: The new basis vectors are $(1, 0)$ and $(1, 2)$, and $2.5\,(1, 0) + 0.5\,(1, 2) = (3, 1)$.
  - call: convert_map(np.array([[2, 1], [0, 4]]), np.eye(2), np.array([[1, 1], [0, 2]]))
    expect: [[2.0, 0.0], [0.0, 4.0]]
    explain: The map sends $(1, 0)$ to $(2, 0)$ and $(1, 2)$ to $(4, 8)$. In the new basis it only stretches, by 2 and 4.
tests:
  - name: random points
    setup: |
      old, new = (rng.uniform(-1, 1, size=(2, 2, 2)) + 2.5 * np.eye(2)).round(2)
      coords = rng.normal(size=(n, 2)).round(2)
    call: convert_points(coords, old, new)
    sizes: [1, 2, 100]
  - name: random maps
    setup: |
      d = min(n, 6)
      old, new = (rng.uniform(-1, 1, size=(2, d, d)) + (d + 0.5) * np.eye(d)).round(2)
      M = rng.normal(size=(d, d)).round(2)
    call: convert_map(M, old, new)
    sizes: [1, 2, 5]
  - name: back to the standard basis
    call: convert_points(np.array([[1, 2, 3], [0, -1, 4]]), np.array([[1, 2, 0], [0, 1, 3], [1, 0, 1]]), np.eye(3))
  - name: the same basis vectors in another order
    call: convert_map(np.arange(9).reshape(3, 3), np.eye(3), np.eye(3)[:, [1, 2, 0]])
  - name: points in one dimension
    call: convert_points(np.array([[3], [-1]]), np.array([[2]]), np.array([[-8]]))
  - name: a map between two slanted bases
    call: convert_map(np.array([[0, -1], [1, 0]]), np.array([[2, 1], [1, 3]]), np.array([[0, 1], [2, -1]]))
mistakes:
  - message: You translate in the wrong direction, from `new` to `old`. Multiply by `old` to get the vector itself, and
      then solve with `new`.
    code: |
      import numpy as np

      def convert_points(coords, old, new):
          return coords @ np.linalg.solve(old, new).T

      def convert_map(M, old, new):
          P = np.linalg.solve(old, new)
          return P @ M @ np.linalg.inv(P)
  - message: You take dot products with the new basis vectors. That gives coordinates only if they have length 1 and
      are at right angles. Use the inverse of `new` in place of its transpose.
    code: |
      import numpy as np

      def convert_points(coords, old, new):
          return coords @ old.T @ new

      def convert_map(M, old, new):
          return new.T @ old @ M @ np.linalg.inv(old) @ new
  - message: Your map translates its output but not its input. It has to take new coordinates too, so it needs a
      factor on each side of `M`.
    code: |
      import numpy as np

      def convert_points(coords, old, new):
          return coords @ np.linalg.solve(new, old).T

      def convert_map(M, old, new):
          return np.linalg.solve(new, old) @ M
  - message: You read the basis vectors from the rows of `old` and `new`. They are the columns.
    code: |
      import numpy as np

      def convert_points(coords, old, new):
          return coords @ old @ np.linalg.inv(new)

      def convert_map(M, old, new):
          P = np.linalg.solve(new.T, old.T)
          return P @ M @ np.linalg.inv(P)
alternatives:
  - |
    import numpy as np

    def convert_points(coords, old, new):
        return coords @ (np.linalg.inv(new) @ old).T

    def convert_map(M, old, new):
        basis_in_old = convert_points(np.eye(len(M)), new, old)
        return convert_points(basis_in_old @ M.T, old, new).T
  - |
    import numpy as np


    def convert_points(coords, old, new):
        return coords @ np.linalg.solve(new, old).T


    def convert_map(M, old, new):
        return np.linalg.solve(new, old) @ M @ np.linalg.solve(old, new)
plots:
  - title: One curve, two descriptions
    caption: In standard coordinates this is a slanted ellipse. In the basis $(2, 1)$, $(1, 1.5)$ the same points
      have coordinates that lie on a circle of radius 1.
    equal_axes: true
    setup: |
      t = np.linspace(0, 2 * np.pi, 81)
      curve = np.column_stack([2 * np.cos(t) + np.sin(t), np.cos(t) + 1.5 * np.sin(t)])
      seen = np.asarray(convert_points(curve, np.eye(2), np.array([[2, 1], [1, 1.5]])))
    curves:
      - {name: standard coordinates, x: 'curve[:, 0]', y: 'curve[:, 1]', dashed: true}
      - {name: new coordinates, x: 'seen[:, 0]', y: 'seen[:, 1]'}
follow_up:
  question: Every entry of a map's matrix can change with the basis. What stays the same?
  answer: |
    Whatever belongs to the map itself. If $Mc = \lambda c$, then $(PMP^{-1})(Pc) = \lambda\,Pc$ for any invertible $P$,
    so the stretch factors $\lambda$, called **eigenvalues**, do not change. Nor do their sum, the trace, or their product,
    the determinant. In the second example both matrices have trace 6 and determinant 8.
related: [power-iteration-eigenpair]
