format: 1
title: Power iteration
difficulty: medium
order: 110
prompt: |
  An **eigenvector** of a matrix $A$ is a direction that it only stretches: $Av = \lambda v$, where the number $\lambda$ is
  the **eigenvalue**. Multiply almost any vector by $A$ again and again, and the eigenvector whose eigenvalue is largest in
  size outgrows the others. That is how web pages were ranked, and how a network's layers are kept from stretching too much.

  Begin with $v$ equal to `start` scaled to length 1, and repeat this exactly `steps` times:

  $$
  v \leftarrow \frac{Av}{\|Av\|}
  $$

  where $\|\cdot\|$ is the ordinary length. Then, from the final $v$, estimate the eigenvalue and measure how far you are
  from a true eigenvector:

  $$
  \lambda = v \cdot Av, \qquad r = \|Av - \lambda v\|
  $$

  Write `power_iteration(A, start, steps)`, which returns the tuple `(value, vector, residual)`: the float $\lambda$, the
  array $v$ of shape `(n,)`, and the float $r$.

  - `A` is symmetric, of shape `(n, n)` with $n \ge 1$. `start` has shape `(n,)` and is not all zeros. Both are arrays, of
    ints or floats.
  - `steps` is a whole number from 0 to 500. Eigenvalues may be negative, and as large as 1,000 in size.
  - If $Av$ is ever exactly zero, then $v$ is an eigenvector with eigenvalue 0. Stop there and keep that $v$.
entrypoint: power_iteration
starter: |
  import numpy as np


  def power_iteration(A, start, steps):
      """Return (value, vector, residual) after the given number of steps.

      A: symmetric array of shape (n, n)
      start: non-zero array of shape (n,)
      steps: how many times to multiply and rescale
      """
      ...
solution: |
  import numpy as np


  def power_iteration(A, start, steps):
      v = start / np.linalg.norm(start)
      for _ in range(steps):
          image = A @ v
          if not image.any():
              break
          v = image / np.linalg.norm(image)
      value = float(v @ A @ v)
      return value, v, float(np.linalg.norm(A @ v - value * v))
compare:
  up_to: sign
rules:
  banned: [np.linalg.eig, np.linalg.eigh, np.linalg.eigvals, np.linalg.eigvalsh]
  keep_arguments: true
hints:
  - Scale `start` before the loop, so that zero steps also give a vector of length 1.
  - Rescale at every step, or the numbers overflow. The length of $Av$ cannot serve as the eigenvalue, as it has no sign.
  - In the loop, take `w = A @ v`, break if `not w.any()`, and set `v = w / np.linalg.norm(w)`. After it,
    `value = v @ A @ v` and the residual is `np.linalg.norm(A @ v - value * v)`.
examples:
  - call: power_iteration(np.array([[4, 0], [0, 3]]), np.array([1, 1]), 1)
    expect: (3.64, [0.8, 0.6], 0.48)
    explain: One step points $v$ along $(4, 3)$. Then $Av = (3.2, 1.8)$, so $\lambda = 3.64$, on its way to 4.
  - call: power_iteration(np.array([[-5.0, 0.0], [0.0, 1.0]]), np.array([3.0, 4.0]), 40)
    expect: (-5.0, [1.0, 0.0], 0.0)
    explain: The eigenvalue of largest size is negative. The vector flips at every step, but its line settles down.
tests:
  - name: a few steps on random matrices
    setup: |
      G = rng.normal(size=(n, n))
      A = (G + G.T).round(2)
      start = rng.uniform(0.5, 2, size=n).round(2)
    call: power_iteration(A, start, 3)
    sizes: [1, 2, 5, 30]
  - name: no steps
    call: power_iteration(np.array([[2, 1], [1, -3]]), np.array([3, -4]), 0)
  - name: many steps with a large eigenvalue
    call: power_iteration(np.array([[900.0, 5.0], [5.0, 895.0]]), np.array([1.0, 0.0]), 500)
  - name: a start that is sent to zero
    call: power_iteration(np.array([[2, 0], [0, 0]]), np.array([0, 4]), 5)
  - name: a start with none of the strongest direction
    call: power_iteration(np.diag([9.0, 2.0, 1.0]), np.array([0.0, 1.0, 1.0]), 6)
  - name: two eigenvalues of equal size
    call: power_iteration(np.array([[0, 2], [2, 0]]), np.array([1, 3]), 7)
mistakes:
  - message: You report the length of `A @ v` as the eigenvalue, which is never negative. Use the dot product
      `v @ A @ v`.
    code: |
      import numpy as np

      def power_iteration(A, start, steps):
          v = start / np.linalg.norm(start)
          for _ in range(steps):
              if (A @ v).any():
                  v = A @ v / np.linalg.norm(A @ v)
          value = np.linalg.norm(A @ v)
          return value, v, np.linalg.norm(A @ v - value * v)
  - message: With zero steps your vector does not have length 1. Scale `start` before the loop.
    code: |
      import numpy as np

      def power_iteration(A, start, steps):
          v = start
          for _ in range(steps):
              w = A @ v if (A @ v).any() else v
              v = w / np.linalg.norm(w)
          return v @ A @ v, v, np.linalg.norm(A @ v - (v @ A @ v) * v)
  - message: The vector overflows on a long run. Rescale it at every step, and not only at the end.
    code: |
      import numpy as np

      def power_iteration(A, start, steps):
          v = start.astype(float)
          for _ in range(steps):
              if (A @ v).any():
                  v = A @ v
          v = v / np.linalg.norm(v)
          return v @ A @ v, v, np.linalg.norm(A @ v - (v @ A @ v) * v)
  - message: You get NaN when `A @ v` is zero. Stop before dividing, and keep the vector that you have.
    code: |
      import numpy as np

      def power_iteration(A, start, steps):
          v = start / np.linalg.norm(start)
          for _ in range(steps):
              v = A @ v / np.linalg.norm(A @ v)
          return v @ A @ v, v, np.linalg.norm(A @ v - (v @ A @ v) * v)
alternatives:
  - |
    import numpy as np

    def power_iteration(A, start, steps):
        v = np.array(start, dtype=float)
        while steps and np.any(w := A.dot(v)):
            v, steps = w / w[np.abs(w).argmax()], steps - 1
        v /= np.sqrt(v.dot(v))
        value = A.dot(v).dot(v)
        return value, v, np.sqrt(np.sum((A.dot(v) - value * v) ** 2))
plots:
  - title: The gap sets the pace
    caption: The largest eigenvalue is 1. In the long run each step multiplies the residual by the size of the second
      eigenvalue, so a close rival makes the method slow.
    x_label: steps
    y_label: residual
    log_y: true
    setup: |
      steps = list(range(0, 31, 2))
      runs = [[power_iteration(np.diag([1.0, s]), np.ones(2), k)[2] for k in steps] for s in (0.5, 0.8, 0.95)]
    curves:
      - {name: second eigenvalue 0.5, x: steps, y: 'runs[0]'}
      - {name: second eigenvalue 0.8, x: steps, y: 'runs[1]'}
      - {name: second eigenvalue 0.95, x: steps, y: 'runs[2]'}
follow_up:
  question: Does a residual of zero prove that you have found the eigenvalue of largest size?
  answer: |
    No, only that you have found *an* eigenvalue. If `start` is at a right angle to the strongest eigenvector, there is
    none of that direction to grow, and the method settles on another. A random start makes that all but impossible.
related: [low-rank-by-svd]
