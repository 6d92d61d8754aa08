format: 1
title: Fit a curve with Levenberg-Marquardt
difficulty: hard
order: 140
prompt: |
  To fit a curve, you minimise the cost $C(x) = \tfrac12 \sum_i r_i(x)^2$, where $x$ holds the $d$ parameters and $r_i$ is
  the residual at sample $i$. **Gauss-Newton** pretends that the residuals are linear in $x$, and jumps to the minimum of
  that model. Close to a good fit it is very fast, but from far away it can jump anywhere. **Levenberg-Marquardt** reins it
  in with a damping $\lambda$, which it tunes as it goes. Each trial solves

  $$
  (J^\top J + \lambda I)\, \delta = -J^\top r
  $$

  for the step $\delta$. Here $r$ is the vector of residuals at the current $x$, $J$ is their Jacobian there, with
  $J_{ij} = \partial r_i / \partial x_j$, and $I$ is the identity.

  - If $C(x + \delta)$ is strictly below $C(x)$, move to $x + \delta$ and divide $\lambda$ by 3.
  - Otherwise, stay at $x$ and multiply $\lambda$ by 4. That includes a cost of NaN or infinity.

  Write `levenberg_marquardt(residuals, jacobian, x0, damping, trials)`. It runs exactly `trials` trials, counting the
  rejected ones, and returns a tuple `(x, costs)`: the last point, of shape `(d,)`, and an array of shape `(trials + 1,)`
  with the cost at `x0` and then at the current point after each trial.

  - `residuals(x)` returns an array of shape `(n,)`, and `jacobian(x)` one of shape `(n, d)`. $n$ may be less than $d$.
  - `x0` is a float array of shape `(d,)`, at which the cost is finite.
  - `damping` is the first $\lambda$, above 0, and `trials` is 0 or more.
entrypoint: levenberg_marquardt
starter: |
  import numpy as np


  def levenberg_marquardt(residuals, jacobian, x0, damping, trials):
      """Return (x, costs): the last point, and the cost at the start and after each trial.

      residuals: a function from (d,) to (n,)
      jacobian: a function from (d,) to (n, d)
      """
      ...
solution: |
  import numpy as np


  def levenberg_marquardt(residuals, jacobian, x0, damping, trials):
      x, r = x0, residuals(x0)
      costs = [r @ r / 2]
      for _ in range(trials):
          J = jacobian(x)
          step = np.linalg.solve(J.T @ J + damping * np.eye(len(x)), -J.T @ r)
          trial = residuals(x + step)
          if trial @ trial < r @ r:
              x, r = x + step, trial
              damping /= 3
          else:
              damping *= 4
          costs.append(r @ r / 2)
      return x, np.array(costs)
rules:
  keep_arguments: true
hints:
  - Keep the current point and its residuals apart from the trial's, so that a rejection leaves them untouched.
  - Use `np.linalg.solve` for the step. Every comparison with NaN is false, so ask whether the new cost is lower, and reject
    in the `else`.
  - The step is `np.linalg.solve(J.T @ J + damping * np.eye(len(x)), -J.T @ r)`. Whichever way the trial goes, change the
    damping and append the cost of the point that you now hold.
examples:
  - call: 'levenberg_marquardt(lambda x: x - 8, lambda x: np.eye(1), np.array([0.0]), 3.0, 2)'
    expect: ([5.0], [32.0, 18.0, 4.5])
    explain: Gauss-Newton would jump straight to 8. A damping of 3 allows a quarter of that step. It succeeds, so the
      damping falls to 1, which allows half of what is left.
  - call: 'levenberg_marquardt(lambda x: x**2 - 4, lambda x: np.diag(2 * x), np.array([0.5]), 0.5, 2)'
    expect: ([1.75], [7.03125, 7.03125, 0.439453125])
    explain: The first trial overshoots to 3, where the cost is 12.5, and is rejected. With a damping of 2, the step is half
      as long.
tests:
  - name: noisy decay curves
    setup: |
      t = np.linspace(0, 4, n + 1)[1:]
      y = (3 * np.exp(-0.7 * t) + rng.normal(0, 0.05, size=n)).round(3)
      def residuals(x):
          return x[0] * np.exp(-x[1] * t) - y
      def jacobian(x):
          return np.column_stack([np.exp(-x[1] * t), -x[0] * t * np.exp(-x[1] * t)])
    call: levenberg_marquardt(residuals, jacobian, np.array([1.0, 0.3]), 2.0, 4)
    sizes: [1, 5, 60]
  - name: a curved valley, with rejections
    setup: |
      def residuals(x):
          return np.array([10 * (x[1] - x[0] ** 2), 1 - x[0]])
      def jacobian(x):
          return np.array([[-20 * x[0], 10], [-1, 0]])
    call: levenberg_marquardt(residuals, jacobian, np.array([-1.2, 1.0]), 0.01, 12)
  - name: a trial outside the domain
    setup: |
      def residuals(x):
          return np.log(np.where(x > 0, x, np.nan))
    call: 'levenberg_marquardt(residuals, lambda x: np.diag(1 / x), np.array([6.0]), 0.002, 5)'
  - name: a trial that is no better
    setup: |
      def residuals(x):
          return 5 + np.minimum(np.abs(x), 1)
      def jacobian(x):
          return np.diag(np.sign(x) * (np.abs(x) <= 1))
    call: levenberg_marquardt(residuals, jacobian, np.array([1.0]), 1.0, 2)
  - name: no trials
    call: 'levenberg_marquardt(np.sin, lambda x: np.diag(np.cos(x)), np.array([1.0, 2.0]), 1.0, 0)'
mistakes:
  - message: You move even when the trial is no better. A rejected trial leaves `x` where it was, and only raises the damping.
    code: |
      import numpy as np

      def levenberg_marquardt(residuals, jacobian, x, lam, trials):
          costs = [np.sum(residuals(x) ** 2) / 2]
          for _ in range(trials):
              J = jacobian(x)
              x = x - np.linalg.solve(J.T @ J + lam * np.eye(len(x)), J.T @ residuals(x))
              costs.append(np.sum(residuals(x) ** 2) / 2)
              lam = lam / 3 if costs[-1] < costs[-2] else lam * 4
          return x, costs
  - message: You add the damping to every entry of `J.T @ J`. It belongs on the diagonal only, so multiply it by `np.eye(d)`.
    code: |
      import numpy as np

      def levenberg_marquardt(residuals, jacobian, x, lam, trials):
          costs = [np.sum(residuals(x) ** 2) / 2]
          for _ in range(trials):
              J = jacobian(x)
              new = x - np.linalg.solve(J.T @ J + lam, J.T @ residuals(x))
              cost = np.sum(residuals(new) ** 2) / 2
              x, lam, cost = (new, lam / 3, cost) if cost < costs[-1] else (x, lam * 4, costs[-1])
              costs.append(cost)
          return x, costs
  - message: You record the cost of a rejected trial. Record the cost of the point that you stay at, so the costs never rise.
    code: |
      import numpy as np

      def levenberg_marquardt(residuals, jacobian, x, lam, trials):
          costs = [np.sum(residuals(x) ** 2) / 2]
          for _ in range(trials):
              J, r = jacobian(x), residuals(x)
              new = x - np.linalg.solve(J.T @ J + lam * np.eye(len(x)), J.T @ r)
              costs.append(np.sum(residuals(new) ** 2) / 2)
              x, lam = (new, lam / 3) if costs[-1] < r @ r / 2 else (x, lam * 4)
          return x, costs
alternatives:
  - |
    import numpy as np

    def levenberg_marquardt(residuals, jacobian, x0, damping, trials):
        def cost(x):
            return 0.5 * np.sum(np.square(residuals(x)))

        path = [x0]
        for _ in range(trials):
            x = path[-1]
            U, s, Vt = np.linalg.svd(jacobian(x), full_matrices=False)
            new = x - (s / (s**2 + damping) * (residuals(x) @ U)) @ Vt
            better = cost(new) < cost(x)
            path.append(new if better else x)
            damping *= 1 / 3 if better else 4
        return path[-1], [cost(x) for x in path]
  - |
    import numpy as np


    def levenberg_marquardt(residuals, jacobian, x0, damping, trials):
        def cost(point):
            return 0.5 * np.sum(residuals(point) ** 2)

        x = x0.copy()
        costs = [cost(x)]
        for _ in range(trials):
            J = jacobian(x)
            step = np.linalg.solve(J.T @ J + damping * np.eye(len(x)), -J.T @ residuals(x))
            if cost(x + step) < costs[-1]:
                x = x + step
                damping /= 3
            else:
                damping *= 4
            costs.append(cost(x))
        return x, np.array(costs)
plots:
  - title: Finding a peak
    caption: The first guess has the wrong height, place and width. After 15 trials, the curve runs through the data.
    x_label: t
    y_label: height
    setup: |
      t = np.linspace(0, 6, 40)
      def peak(x):
          return x[0] * np.exp(-(((t - x[1]) / x[2]) ** 2))
      y = peak([3.0, 3.8, 0.8]) + rng.normal(0, 0.1, size=40)
      def jacobian(x):
          return np.column_stack([(peak(x + h) - peak(x - h)) / 2e-6 for h in 1e-6 * np.eye(3)])
      def after(trials):
          return peak(levenberg_marquardt(lambda x: peak(x) - y, jacobian, np.array([1.0, 2.5, 1.5]), 1.0, trials)[0])
    curves:
      - {name: first guess, x: t, y: after(0), dashed: true}
      - {name: 2 trials, x: t, y: after(2)}
      - {name: 15 trials, x: t, y: after(15)}
    points:
      - {name: data, x: t, y: y}
follow_up:
  question: What does the step turn into when $\lambda$ is very large, and why does that end a run of rejections?
  answer: |
    $\lambda I$ swamps $J^\top J$, so $\delta \approx -J^\top r / \lambda$. Since $J^\top r$ is the gradient of the cost,
    that is gradient descent with a rate of $1/\lambda$. On a smooth cost, a short enough step of that kind always goes
    down, unless the gradient is already zero.
related: [lbfgs-two-loop, gradient-descent-step-size]
