format: 1
title: Stretch, shear and turn
difficulty: easy
order: 40
prompt: |
  A matrix is a way of moving every point at once, which is how training images are tilted and squeezed to make more of
  them. The $2 \times 2$ matrix $M$ sends the point $v$, written as a column, to $Mv$. Its two columns are the places
  where $(1, 0)$ and $(0, 1)$ land.

  Build the one matrix that does these three things, in this order:

  1. **Stretch** by factors $s_x$ and $s_y$: $(x, y) \mapsto (s_x x,\; s_y y)$.
  2. **Shear** sideways by $k$: $(x, y) \mapsto (x + ky,\; y)$.
  3. **Turn** anticlockwise about the origin by $\theta$:
     $(x, y) \mapsto (x\cos\theta - y\sin\theta,\; x\sin\theta + y\cos\theta)$.

  Write `move_points(points, stretch, shear, degrees)`, which returns the tuple `(M, moved)`: that matrix, of shape
  `(2, 2)`, and the new positions of the points, of shape `(n, 2)`.

  - `points` is an array of ints or floats of shape `(n, 2)`, with one point in each row and $n \ge 1$.
  - `stretch` is the tuple $(s_x, s_y)$, `shear` is $k$, and `degrees` is $\theta$ in degrees. Any of these numbers may
    be zero or negative.
entrypoint: move_points
starter: |
  import numpy as np


  def move_points(points, stretch, shear, degrees):
      """Return (M, moved): the matrix that stretches, shears and then turns, and the points after it.

      points: array of shape (n, 2)
      stretch: the tuple (sx, sy)
      shear: how far x moves for each unit of y
      degrees: the anticlockwise turn
      """
      ...
solution: |
  import numpy as np


  def move_points(points, stretch, shear, degrees):
      c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
      M = np.array([[c, -s], [s, c]]) @ np.array([[1, shear], [0, 1]]) @ np.diag(stretch)
      return M, points @ M.T
rules:
  vectorised: true
hints:
  - Write each step as its own matrix, by asking where it sends $(1, 0)$ and $(0, 1)$.
  - In a product $CBAv$, the matrix $A$ acts first. NumPy's sine and cosine take radians.
  - With `turn = np.array([[c, -s], [s, c]])`, the matrix is `turn @ np.array([[1, shear], [0, 1]]) @ np.diag(stretch)`.
    The points are rows, so they move to `points @ M.T`.
examples:
  - call: move_points(np.array([[1, 1]]), (2, 3), 1, 0)
    expect: ([[2.0, 3.0], [0.0, 3.0]], [[5.0, 3.0]])
    explain: The stretch takes $(1, 1)$ to $(2, 3)$, and the shear adds that height of 3 to $x$.
  - call: move_points(np.array([[1, 0], [1, 2]]), (2, 1), 0, 90)
    expect: ([[0.0, -1.0], [2.0, 0.0]], [[0.0, 2.0], [-2.0, 2.0]])
    explain: The point $(1, 0)$ is stretched to $(2, 0)$ and turned to $(0, 2)$, which is the first column of $M$. Float
      noise such as `6e-17` in place of 0 is fine.
tests:
  - name: random maps
    setup: |
      points = rng.normal(0, 2, size=(n, 2)).round(2)
      sx, sy, shear = rng.uniform(-2, 2, size=3).round(2).tolist()
      degrees = int(rng.integers(-180, 180))
    call: move_points(points, (sx, sy), shear, degrees)
    sizes: [1, 2, 100]
  - name: a mirror image
    call: move_points(np.array([[1, 2], [-3, 4], [0, 0]]), (-1, 1), 0, 0)
  - name: flattening the plane
    call: move_points(np.array([[1.0, 2.0], [1.0, -5.0]]), (1.5, 0), 2, 30)
  - name: more than a full turn clockwise
    call: move_points(np.array([[2, 1]]), (1, 1), -0.5, -405.5)
mistakes:
  - message: Your steps happen in the reverse order. The rightmost matrix in a product acts first, so the stretch goes
      on the right.
    code: |
      import numpy as np

      def move_points(points, stretch, shear, degrees):
          c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
          M = np.diag(stretch) @ [[1, shear], [0, 1]] @ [[c, -s], [s, c]]
          return M, points @ M.T
  - message: The angle is being read as radians. Convert it with `np.radians`.
    code: |
      import numpy as np

      def move_points(points, stretch, shear, degrees):
          c, s = np.cos(degrees), np.sin(degrees)
          M = np.array([[c, -s], [s, c]]) @ [[1, shear], [0, 1]] @ np.diag(stretch)
          return M, points @ M.T
  - message: Your matrix is right, but the points are moved by its transpose. They are rows, so use `points @ M.T`.
    code: |
      import numpy as np

      def move_points(points, stretch, shear, degrees):
          c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
          M = np.array([[c, -s], [s, c]]) @ [[1, shear], [0, 1]] @ np.diag(stretch)
          return M, points @ M
  - message: You turn clockwise. In an anticlockwise turn the minus sign is in the top right corner of the matrix.
    code: |
      import numpy as np

      def move_points(points, stretch, shear, degrees):
          c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
          M = np.array([[c, s], [-s, c]]) @ [[1, shear], [0, 1]] @ np.diag(stretch)
          return M, points @ M.T
alternatives:
  - |
    import numpy as np

    def move_points(points, stretch, shear, degrees):
        x, y = (np.vstack([np.eye(2), points]) * stretch).T
        z = (x + shear * y + 1j * y) * np.exp(1j * np.pi * degrees / 180)
        landed = np.column_stack([z.real, z.imag])
        return landed[:2].T, landed[2:]
  - |
    import numpy as np


    def move_points(points, stretch, shear, degrees):
        angle = np.radians(degrees)
        cos, sin = np.cos(angle), np.sin(angle)
        M = np.array([[cos, -sin], [sin, cos]]) @ np.array([[1, shear], [0, 1]]) @ np.diag(stretch)
        return M, points @ M.T
plots:
  - title: A flag, step by step
    caption: The flag is stretched by $(1.5, 0.75)$, sheared by 1 and turned by 120°. Straight edges stay straight, and
      the foot of the pole never leaves the origin.
    equal_axes: true
    setup: |
      flag = np.array([[0, 0], [0, 2], [1, 1.6], [0, 1.2]])
      steps = [(0, 0), (1, 0), (1, 120)]
      a, b, c = [np.transpose(move_points(flag, (1.5, 0.75), k, turn)[1]) for k, turn in steps]
    curves:
      - {name: start, x: 'flag[:, 0]', y: 'flag[:, 1]', dashed: true}
      - {name: stretched, x: 'a[0]', y: 'a[1]'}
      - {name: then sheared, x: 'b[0]', y: 'b[1]'}
      - {name: then turned, x: 'c[0]', y: 'c[1]'}
follow_up:
  question: Which of the three steps change the area of a shape?
  answer: |
    Only the stretch, which multiplies it by $|s_x s_y|$. A turn moves a shape rigidly, and a shear slides its horizontal
    slices without changing their widths. The signed factor $s_x s_y$ is the **determinant** of $M$, and it is negative
    when the shape comes out mirrored.
related: [change-of-basis, log-determinant]
