format: 1
title: Momentum and Nesterov
difficulty: medium
order: 60
prompt: |
  In a narrow valley, gradient descent bounces between the walls and creeps along the floor. **Momentum** keeps a
  velocity, in which the bounces cancel and the steady pull along the floor builds up. Each step is

  $$
  v \leftarrow \beta v - \eta\, \nabla f(z), \qquad x \leftarrow x + v
  $$

  where $x$ is the position, $v$ is the velocity, which starts at zero, $\eta$ is the learning rate, and $\beta$ is the
  share of the velocity that survives a step. The two versions differ in the point $z$ at which the gradient is taken.
  Classical momentum uses $z = x$. **Nesterov's** version looks ahead to $z = x + \beta v$, with $v$ from before the update.

  Write `momentum_path(grad, x0, lr, beta, steps, nesterov=False)`, which returns an array of shape `(steps + 1, d)`. Row
  $t$ is the position $x$ (not $z$) after $t$ steps, so row 0 is `x0`.

  - `grad` is a function from a float array of shape `(d,)` to the gradient there, of the same shape.
  - `x0` is a float array of shape `(d,)`, with $d \ge 1$.
  - `lr` is $\eta > 0$, `beta` is $\beta$, with $0 \le \beta < 1$, and `steps` is 0 or more.
entrypoint: momentum_path
starter: |
  import numpy as np


  def momentum_path(grad, x0, lr, beta, steps, nesterov=False):
      """Return every position, from x0 to the last, as an array of shape (steps + 1, d)."""
      ...
solution: |
  import numpy as np


  def momentum_path(grad, x0, lr, beta, steps, nesterov=False):
      x, v = x0, np.zeros_like(x0)
      path = [x]
      for _ in range(steps):
          v = beta * v - lr * grad(x + beta * v if nesterov else x)
          x = x + v
          path.append(x)
      return np.array(path)
rules:
  keep_arguments: true
hints:
  - Carry two arrays from step to step, the position and the velocity, and collect the positions in a list.
  - Choose $z$ before you change $v$. Beware of `x += v`, which also changes every entry of the list that is that same array.
  - Each step is `z = x + beta * v if nesterov else x`, then `v = beta * v - lr * grad(z)`, then `x = x + v`.
examples:
  - call: 'momentum_path(lambda x: x, np.array([8.0]), 0.5, 0.5, 3)'
    expect: [[8.0], [4.0], [0.0], [-2.0]]
    explain: On $f(x) = x^2/2$, the velocities are −4, −4 and −2. The point reaches the minimum and coasts past it.
  - call: 'momentum_path(lambda x: x, np.array([8.0]), 0.5, 0.5, 3, nesterov=True)'
    expect: [[8.0], [4.0], [1.0], [-0.25]]
    explain: The second gradient is taken at $4 - 2 = 2$, and the third at −0.5, where it already acts as a brake.
snippets:
  well: &well |
    centre, x0 = rng.normal(size=(2, n)).round(2)
    def grad(x):
        return np.tanh(x - centre) + 0.3 * x
tests:
  - name: classical momentum
    setup: *well
    call: momentum_path(grad, x0, 0.3, 0.8, n + 2)
    sizes: [1, 3, 10]
  - name: Nesterov momentum
    setup: *well
    call: momentum_path(grad, x0, 0.3, 0.8, n + 2, nesterov=True)
    sizes: [1, 3, 10]
  - name: no steps
    call: momentum_path(np.sin, np.array([1.0, 2.0]), 0.1, 0.9, 0)
  - name: no momentum
    call: momentum_path(np.sin, np.array([1.0, -2.0]), 0.4, 0.0, 4, True)
mistakes:
  - message: Every row is the final position. An update in place changes the array that you stored, so store a copy.
    code: |
      import numpy as np

      def momentum_path(grad, x0, lr, beta, steps, nesterov=False):
          x, v = x0.copy(), 0
          path = [x]
          for _ in range(steps):
              v = beta * v - lr * grad(x + nesterov * beta * v)
              x += v
              path.append(x)
          return np.array(path)
  - message: You scale the gradient by `1 - beta`, as in a moving average. Here it is scaled by `lr` alone.
    code: |
      import numpy as np

      def momentum_path(grad, x0, lr, beta, steps, nesterov=False):
          path, v = [x0], 0
          for _ in range(steps):
              v = beta * v - (1 - beta) * lr * grad(path[-1] + nesterov * beta * v)
              path.append(path[-1] + v)
          return np.array(path)
  - message: Your look-ahead goes too far. Only `beta * v` of the velocity survives, so take the gradient at `x + beta * v`.
    code: |
      import numpy as np

      def momentum_path(grad, x0, lr, beta, steps, nesterov=False):
          path, v = [x0], 0
          for _ in range(steps):
              v = beta * v - lr * grad(path[-1] + nesterov * v)
              path.append(path[-1] + v)
          return np.array(path)
alternatives:
  - |
    import numpy as np

    def momentum_path(grad, x0, lr, beta, steps, nesterov=False):
        path = np.tile(x0, (steps + 2, 1))
        for t in range(1, steps + 1):
            coast = path[t] + beta * (path[t] - path[t - 1])
            path[t + 1] = coast - lr * grad(coast if nesterov else path[t])
        return path[1:]
  - |
    import numpy as np


    def momentum_path(grad, x0, lr, beta, steps, nesterov=False):
        path = np.empty((steps + 1, len(x0)))
        path[0] = x0
        velocity = np.zeros(len(x0))
        for t in range(steps):
            probe = path[t] + beta * velocity if nesterov else path[t]
            velocity = beta * velocity - lr * grad(probe)
            path[t + 1] = path[t] + velocity
        return path
plots:
  - title: Thirty steps down a narrow valley
    caption: The minimum is at the origin, and all three use one rate. Plain descent gets less than 80% of the way. Both
      kinds of momentum arrive, and Nesterov's swings far less between the walls.
    x_label: along the valley
    y_label: across the valley
    setup: |
      def run(beta, nesterov):
          return np.array(momentum_path(lambda x: x * [1, 16], np.array([-10.0, 1.0]), 0.05, beta, 30, nesterov))
      plain, heavy, ahead = run(0.0, False), run(0.7, False), run(0.7, True)
    curves:
      - {name: no momentum, x: 'plain[:, 0]', y: 'plain[:, 1]'}
      - {name: classical, x: 'heavy[:, 0]', y: 'heavy[:, 1]'}
      - {name: Nesterov, x: 'ahead[:, 0]', y: 'ahead[:, 1]'}
follow_up:
  question: On a long, straight slope, how much faster than plain descent does $\beta = 0.9$ end up moving?
  answer: |
    Ten times. With a constant gradient $g$, the velocity settles where $v = \beta v - \eta g$, at $-\eta g / (1 - \beta)$.
    So raising $\beta$ from 0.9 to 0.99 multiplies the effective rate by another ten, and usually calls for a smaller $\eta$.
related: [adagrad-and-rmsprop, adamw-optimiser]
