format: 1
title: The L-BFGS direction
difficulty: hard
order: 130
prompt: |
  Newton's method multiplies the gradient by the inverse of the matrix of second derivatives, which is far too large to
  store for a big model. **L-BFGS** estimates that inverse from its last few steps. Each step leaves a pair: the change
  $s$ in the parameters, and the change $y$ that it caused in the gradient. From the oldest pair to the newest, each one
  updates the estimate $H$:

  $$
  H \leftarrow (I - \rho\, s y^\top)\, H\, (I - \rho\, y s^\top) + \rho\, s s^\top, \qquad \rho = \frac{1}{s^\top y}
  $$

  $I$ is the identity. The estimate starts as $H = \gamma I$, with $\gamma = s^\top y / y^\top y$ for the **newest** pair.
  The direction of search is $-Hg$, where $g$ is the current gradient.

  The point of the method is that $H$ is never built. Multiply the formula by a vector and work from the right: you need
  only dot products, and the *previous* $H$ times another vector. Unrolled, that is one loop back through the pairs and one
  forward, known as the **two-loop recursion**.

  Write `lbfgs_direction(g, S, Y)`, which returns $-Hg$, of shape `(d,)`.

  - `g` is a float array of shape `(d,)`. `S` and `Y` are float arrays of shape `(m, d)`, with one pair in each row,
    oldest first, and $0 \le m \le 10$.
  - Before anything else, discard every pair with $s^\top y \le 0$. If there are no pairs left, $H = I$.
  - $d$ can be 20,000, so a `(d, d)` matrix will not fit in memory.
entrypoint: lbfgs_direction
starter: |
  import numpy as np


  def lbfgs_direction(g, S, Y):
      """Return -H @ g, shape (d,), without building H.

      g: (d,), the gradient
      S, Y: (m, d), the changes in the parameters and in the gradient, oldest first
      """
      ...
solution: |
  def lbfgs_direction(g, S, Y):
      pairs = [(s, y) for s, y in zip(S, Y) if s @ y > 0]
      q, alphas = -g, []
      for s, y in reversed(pairs):
          alpha = (s @ q) / (s @ y)
          q = q - alpha * y
          alphas.append(alpha)
      if pairs:
          s, y = pairs[-1]
          q = q * (s @ y) / (y @ y)
      for s, y in pairs:
          beta = (y @ q) / (s @ y)
          q = q + (alphas.pop() - beta) * s
      return q
rules:
  keep_arguments: true
hints:
  - Try one pair first. The right-hand bracket times $g$ is $g - \alpha y$, with the number $\alpha = \rho\, s^\top g$.
  - If $r$ is the previous $H$ times $g - \alpha y$, the new $H$ times $g$ is $r + (\alpha - \rho\, y^\top r)\, s$. So go
    from the newest pair to the oldest, saving each $\alpha$, then multiply by $\gamma$, and then come back.
  - Start with `q = g`. Going back, `alpha = s @ q / (s @ y)` and `q = q - alpha * y`. Scale `q` by $\gamma$. Going forward,
    `q = q + (alpha - y @ q / (s @ y)) * s`, with that pair's own `alpha`. Return `-q`.
examples:
  - call: lbfgs_direction(np.array([2.0, 8.0]), np.eye(2), np.array([[2.0, 0.0], [0.0, 4.0]]))
    expect: [-1.0, -2.0]
    explain: The pairs reveal a curvature of 2 along the first axis and 4 along the second. Dividing by those gives exactly
      Newton's step.
  - call: lbfgs_direction(np.array([3.0, -1.0]), np.array([[1.0, 0.0]]), np.array([[-2.0, 1.0]]))
    expect: [-3.0, 1.0]
    explain: The only pair has $s^\top y = -2$ and is discarded, which leaves plain gradient descent.
tests:
  - name: random pairs
    setup: |
      m = min(n, 10)
      S = rng.uniform(0.2, 1, size=(m, 3)).round(2) * rng.choice([-1, 1], size=(m, 3))
      Y = S * rng.integers(1, 6, size=(m, 3))
      g = rng.normal(size=3).round(2)
    call: lbfgs_direction(g, S, Y)
    sizes: [0, 1, 3, 10]
  - name: the newest pair is discarded
    setup: |
      S = np.array([[0.5, 0.1, 0.0], [0.0, 0.3, -0.2], [1.0, 1.0, 0.0]])
      Y = np.array([[1.0, 0.4, 0.3], [0.2, 1.5, -0.1], [-1.0, 0.5, 2.0]])
    call: lbfgs_direction(np.array([1.0, -2.0, 0.5]), S, Y)
  - name: a pair with no curvature
    call: lbfgs_direction(np.array([1.0, 2.0]), np.array([[1.0, 0.0], [1.0, 2.0]]), np.array([[0.0, 3.0], [2.0, 1.0]]))
  - name: twenty thousand parameters
    setup: |
      S = rng.normal(size=(3, 20_000)).round(2)
      Y = S * rng.integers(1, 9, size=20_000)
      g = S.sum(axis=0) + 1
    call: np.asarray(lbfgs_direction(g, S, Y))[::1000]
mistakes:
  - message: Your estimate starts as the identity. Between the two loops, multiply by `s @ y / (y @ y)` for the newest pair.
    code: |
      def lbfgs_direction(g, S, Y):
          def times(q, pairs):
              if not pairs:
                  return q
              s, y = pairs[-1]
              r = times(q - s @ q / (s @ y) * y, pairs[:-1])
              return r + (s @ q - y @ r) / (s @ y) * s
          return times(-g, [(s, y) for s, y in zip(S, Y) if s @ y > 0])
  - message: You take the starting scale from the oldest pair. Take it from the newest one that is kept.
    code: |
      def lbfgs_direction(g, S, Y):
          pairs = [(s, y) for s, y in zip(S, Y) if s @ y > 0]
          def times(q, k):
              s, y = pairs[k]
              r = q - s @ q / (s @ y) * y
              r = times(r, k - 1) if k else r * (s @ y) / (y @ y)
              return r + (s @ q - y @ r) / (s @ y) * s
          return times(-g, len(pairs) - 1) if pairs else -g
  - message: You use pairs whose `s @ y` is not positive, which can turn the direction uphill. Discard them first.
    code: |
      def lbfgs_direction(g, S, Y):
          def times(q, k):
              s, y = S[k], Y[k]
              r = q - s @ q / (s @ y) * y
              r = times(r, k - 1) if k else r * (S[-1] @ Y[-1]) / (Y[-1] @ Y[-1])
              return r + (s @ q - y @ r) / (s @ y) * s
          return times(-g, len(S) - 1) if len(S) else -g
alternatives:
  - |
    import numpy as np

    def lbfgs_direction(g, S, Y):
        keep = (S * Y).sum(axis=1) > 0
        S, Y = S[keep], Y[keep]
        if not len(S):
            return -g
        R = np.triu(S @ Y.T)
        alphas = np.linalg.solve(R, S @ g)
        r = (g - alphas @ Y) * R[-1, -1] / (Y[-1] @ Y[-1])
        return -r - np.linalg.solve(R.T, np.diag(R) * alphas - Y @ r) @ S
  - |
    def lbfgs_direction(g, S, Y):
        pairs = [(s, y) for s, y in zip(S, Y) if s @ y > 0]
        if not pairs:
            return -g
        q = g.copy()
        alphas = []
        for s, y in reversed(pairs):
            alphas.append(s @ q / (s @ y))
            q -= alphas[-1] * y
        s, y = pairs[-1]
        q *= s @ y / (y @ y)
        for s, y in pairs:
            q += (alphas.pop() - y @ q / (s @ y)) * s
        return -q
plots:
  - title: What a little memory buys
    caption: This bowl has 30 dimensions and curvatures from 1 to 100, and both runs take the best step along each direction.
      With no pairs, the method is steepest descent. With five, it ends orders of magnitude lower.
    x_label: step
    y_label: loss
    log_y: true
    setup: |
      curvature = np.geomspace(1, 100, 30)
      def run(memory):
          x, S, losses = np.ones(30), np.zeros((0, 30)), []
          for _ in range(40):
              losses.append(curvature @ x**2 / 2)
              p = np.asarray(lbfgs_direction(curvature * x, S, S * curvature))
              s = -p * (curvature * x @ p) / (curvature @ p**2)
              x, S = x + s, np.vstack([S, s])[max(0, len(S) + 1 - memory):]
          return losses
    curves:
      - {name: no pairs, x: np.arange(40), y: run(0)}
      - {name: five pairs, x: np.arange(40), y: run(5)}
follow_up:
  question: Why does L-BFGS usually do badly when each gradient comes from a different mini-batch?
  answer: |
    It reads $y$ as the effect of the step $s$. If the two gradients come from different batches, much of $y$ is the
    difference between the batches, and that noise does not shrink as the steps do. The estimated curvature is then
    nonsense. The usual repair is to compute both gradients of a pair on the same samples.
related: [backtracking-line-search, levenberg-marquardt]
