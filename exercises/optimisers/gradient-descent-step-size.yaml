format: 1
title: How large a step is safe?
difficulty: easy
order: 10
prompt: |
  Gradient descent crawls if its step is too small and blows up if it is too large. Near a minimum, a smooth loss looks
  like a quadratic bowl, and on a bowl you can say exactly where the danger begins:

  $$
  f(x) = \tfrac12 x^\top A x - b^\top x, \qquad x \leftarrow x - \eta\,(Ax - b)
  $$

  Here $x$ holds the $d$ parameters, $Ax - b$ is the gradient of $f$, and $\eta$ is the learning rate. Descent converges
  from every start exactly when $0 < \eta < 2 / \lambda_{\max}$, where $\lambda_{\max}$ is the largest eigenvalue of $A$.

  Write `descend_bowl(A, b, x0, lr, steps)`, which returns a tuple `(x, limit)`: the point after exactly `steps` updates
  from `x0`, of shape `(d,)`, and the float $2 / \lambda_{\max}$.

  - `A` is a symmetric, positive definite array of shape `(d, d)`, with $d \ge 1$.
  - `b` and `x0` are arrays of shape `(d,)`. All three may hold ints or floats.
  - `lr` is $\eta > 0$. Use it as given, even when it is above the limit.
  - `steps` is 0 or more. With 0, the point is `x0`.
entrypoint: descend_bowl
starter: |
  import numpy as np


  def descend_bowl(A, b, x0, lr, steps):
      """Return (x, limit): the point after `steps` updates, and the stability limit of the learning rate.

      A: (d, d), symmetric and positive definite
      b, x0: (d,)
      """
      ...
solution: |
  import numpy as np


  def descend_bowl(A, b, x0, lr, steps):
      x = np.array(x0, dtype=float)
      for _ in range(steps):
          x -= lr * (A @ x - b)
      return x, float(2 / np.linalg.eigvalsh(A).max())
rules:
  keep_arguments: true
hints:
  - The two results are independent. One needs a loop, and the other needs only `A`.
  - Work out the gradient afresh at each new point. `np.linalg.eigvalsh` gives the eigenvalues of a symmetric matrix.
  - Repeat `x = x - lr * (A @ x - b)`, starting from `x0`. The limit is `2 / np.linalg.eigvalsh(A).max()`.
examples:
  - call: descend_bowl(np.array([[1, 0], [0, 4]]), np.array([0, 0]), np.array([8, 8]), 0.125, 2)
    expect: ([6.125, 2.0], 0.5)
    explain: Each step multiplies the first coordinate by $1 - 0.125$ and the second by $1 - 0.5$. The limit is $2/4$.
  - call: descend_bowl(np.array([[2.0]]), np.array([2.0]), np.array([0.0]), 1.5, 3)
    expect: ([9.0], 1.0)
    explain: The rate is above the limit, so the point jumps over the minimum at 1, further each time, to 3, −3 and 9.
tests:
  - name: random bowls
    setup: |
      M = rng.integers(-2, 3, size=(n, n))
      A = M @ M.T + np.eye(n)
      b, x0 = rng.normal(size=(2, n)).round(2)
    call: descend_bowl(A, b, x0, 0.02, 6)
    sizes: [1, 3, 8]
  - name: no steps
    call: descend_bowl(np.array([[3, 1], [1, 2]]), np.array([1, 1]), np.array([4, -5]), 0.1, 0)
  - name: exactly at the limit
    call: descend_bowl(np.array([[3, 1], [1, 3]]), np.array([0, 0]), np.array([2, 1]), 0.5, 21)
  - name: above the limit
    call: descend_bowl(np.array([[2.0, -1.0], [-1.0, 5.0]]), np.array([1.0, 0.5]), np.zeros(2), 0.6, 9)
mistakes:
  - message: Your limit is half of the true one. Descent is stable up to 2 divided by the largest eigenvalue.
    code: |
      import numpy as np

      def descend_bowl(A, b, x, lr, steps):
          for _ in range(steps):
              x = x - lr * (A @ x - b)
          return x, 1 / np.linalg.eigvalsh(A)[-1]
  - message: Your limit uses the smallest eigenvalue, which `eigvalsh` lists first. The largest one sets the limit.
    code: |
      import numpy as np

      def descend_bowl(A, b, x, lr, steps):
          for _ in range(steps):
              x = x - lr * (A @ x - b)
          return x, 2 / np.linalg.eigvalsh(A)[0]
  - message: Every step uses the gradient at the start. Compute it again inside the loop, at the current point.
    code: |
      import numpy as np

      def descend_bowl(A, b, x, lr, steps):
          return x - steps * lr * (A @ x - b), 2 / np.linalg.eigvalsh(A)[-1]
alternatives:
  - |
    import numpy as np

    def descend_bowl(A, b, x0, lr, steps):
        best = np.linalg.solve(A, b)
        shrink = np.linalg.matrix_power(np.eye(len(b)) - lr * A, steps)
        return best + shrink @ (x0 - best), 2 / np.linalg.norm(A, 2)
  - |
    import numpy as np


    def descend_bowl(A, b, x0, lr, steps):
        x = x0.astype(float)
        for _ in range(steps):
            x -= lr * (A @ x - b)
        return x, float(2 / np.linalg.norm(A, 2))
plots:
  - title: Either side of the limit
    caption: The limit of this bowl is 0.2. A rate of 0.18 closes in much faster than 0.05, but 0.21 ends by running away.
    x_label: step
    y_label: distance from the minimum
    log_y: true
    setup: |
      A = np.diag([1.0, 10.0])
      def distances(lr):
          return [np.linalg.norm(descend_bowl(A, np.zeros(2), np.array([3.0, 0.5]), lr, k)[0]) for k in range(41)]
    curves:
      - {name: rate 0.05, x: np.arange(41), y: distances(0.05)}
      - {name: rate 0.18, x: np.arange(41), y: distances(0.18)}
      - {name: rate 0.21, x: np.arange(41), y: distances(0.21)}
follow_up:
  question: The eigenvalues of $A$ are 1 and 1,000. Why is descent slow, whichever rate you choose?
  answer: |
    Along an eigenvector with eigenvalue $\lambda$, each step multiplies the error by $1 - \eta\lambda$. The steep
    direction forces $\eta < 0.002$, so the flat one keeps more than 99.8% of its error at every step, and needs over
    1,100 steps to shrink tenfold. The ratio of the two eigenvalues, the *condition number*, sets the pace.
related: [momentum-and-nesterov, backtracking-line-search]
