format: 1
title: Backtracking line search
difficulty: medium
order: 100
prompt: |
  If you can evaluate the loss exactly, you need not guess a learning rate. Try a bold step, and shorten it until it
  delivers a fair share of the fall that the slope promised. That test is the **Armijo condition**:

  $$
  f(x + t p) \le f(x) + c\, t\, g^\top p
  $$

  Here $f$ is the loss, $x$ is the current point, $g$ is the gradient there, $p$ is the direction of search, $t$ is the
  step size, and $c$ is the share demanded.

  Write `backtrack(f, x, g, p, c=0.1, shrink=0.5, tries=10)`. It considers the step sizes 1, `shrink`, `shrink**2` and so
  on, at most `tries` of them, and returns the first that meets the condition, as a float.

  - `f` takes an array of shape `(d,)` and returns a number. `x`, `g` and `p` are float arrays of that shape.
  - `c` and `shrink` lie strictly between 0 and 1, and `tries` is 1 or more.
  - If $g^\top p \ge 0$, the direction does not lead downhill: return 0.0. Also return 0.0 if no step size passes.
  - $f(x)$ is finite, but a step that leaves the domain of `f` may give NaN or $+\infty$. Such a step does not pass.
entrypoint: backtrack
starter: |
  import numpy as np


  def backtrack(f, x, g, p, c=0.1, shrink=0.5, tries=10):
      """Return the first of 1, shrink, shrink**2, ... that meets the Armijo condition, or 0.0."""
      ...
solution: |
  def backtrack(f, x, g, p, c=0.1, shrink=0.5, tries=10):
      slope = g @ p
      if slope >= 0:
          return 0.0
      here, t = f(x), 1.0
      for _ in range(tries):
          if f(x + t * p) <= here + c * t * slope:
              return t
          t *= shrink
      return 0.0
hints:
  - Neither $f(x)$ nor the slope $g^\top p$ changes during the search. Compute them once, and check the slope's sign.
  - Every comparison with NaN is false. So ask whether a step passes, and not whether it fails.
  - Loop `tries` times. Return `t` if `f(x + t * p) <= here + c * t * slope`, and otherwise multiply `t` by `shrink`.
examples:
  - call: 'backtrack(lambda x: 2 * x @ x, np.array([1.0]), np.array([4.0]), np.array([-4.0]))'
    expect: 0.25
    explain: The loss starts at 2. A step of 1 raises it to 18, and 0.5 leaves it at 2, where 1.2 was demanded. A step of
      0.25 reaches 0.
  - call: 'backtrack(lambda x: x @ x, np.array([1.0]), np.array([2.0]), np.array([1.0]))'
    expect: 0.0
    explain: The slope in this direction is +2, so it leads uphill.
snippets:
  square: &square |
    def f(x):
        return x @ x
    x, g = np.array([1.0]), np.array([2.0])
tests:
  - name: random bowls
    setup: |
      scales = rng.integers(1, 30, size=n)
      x = rng.uniform(0.5, 2, size=n).round(2)
      def f(x):
          return scales @ x**2
      g = 2 * scales * x
    call: backtrack(f, x, g, -g, 0.37, 0.7, 25)
    sizes: [1, 2, 5, 20]
  - name: the full step passes
    setup: *square
    call: backtrack(f, x, g, np.array([-0.1]))
  - name: a fall, but too small a one
    setup: *square
    call: backtrack(f, x, g, np.array([-1.85]))
  - name: exactly the fall demanded
    setup: *square
    call: backtrack(f, x, g, np.array([-2.0]), c=0.5)
    exact: true
  - name: the last try, and one too many
    setup: *square
    call: backtrack(f, x, g, np.array([-600.0])), backtrack(f, x, g, np.array([-1200.0]))
  - name: a level direction
    call: 'backtrack(lambda x: np.cos(x[0]), np.array([0.0]), np.array([0.0]), np.array([1.0]))'
  - name: uphill, with lower ground beyond
    call: 'backtrack(lambda x: np.sin(x[0]), np.array([0.0]), np.array([1.0]), np.array([4.5]))'
  - name: outside the domain
    setup: |
      def f(x):
          return x[0] - np.log(x[0]) if x[0] > 0 else np.nan
    call: backtrack(f, np.array([2.0]), np.array([0.5]), np.array([-10.0]))
mistakes:
  - message: You accept any step that lowers the loss. It has to fall by at least `c * t` times the size of the slope.
    code: |
      def backtrack(f, x, g, p, c=0.1, shrink=0.5, tries=10):
          for k in range(tries if g @ p < 0 else 0):
              if f(x + shrink**k * p) < f(x):
                  return shrink**k
          return 0.0
  - message: You accept a step whose loss is NaN. `NaN > bound` is false, so test for `<= bound` instead.
    code: |
      def backtrack(f, x, g, p, c=0.1, shrink=0.5, tries=10):
          for k in range(tries if g @ p < 0 else 0):
              if not f(x + shrink**k * p) > f(x) + c * shrink**k * (g @ p):
                  return shrink**k
          return 0.0
  - message: The fall that you demand does not shrink with the step. Multiply the slope by `t` as well as by `c`.
    code: |
      def backtrack(f, x, g, p, c=0.1, shrink=0.5, tries=10):
          for k in range(tries if g @ p < 0 else 0):
              if f(x + shrink**k * p) <= f(x) + c * (g @ p):
                  return shrink**k
          return 0.0
alternatives:
  - |
    import numpy as np

    def backtrack(f, x, g, p, c=0.1, shrink=0.5, tries=10):
        promised = -np.sum(g * p)
        passing = [t for t in shrink ** np.arange(tries) if f(x) - f(x + t * p) >= c * t * promised]
        return max(passing) if passing and promised > 0 else 0.0
  - |
    def backtrack(f, x, g, p, c=0.1, shrink=0.5, tries=10):
        slope = g @ p
        if slope >= 0:
            return 0.0
        start = f(x)
        sizes = (shrink**k for k in range(tries))
        return next((t for t in sizes if f(x + t * p) <= start + c * t * slope), 0.0)
plots:
  - title: The first step under the line
    caption: With $c = 0.3$, steps of 1 and 0.5 land above the dashed line. The search stops at 0.25, the first one below it.
    x_label: step size
    y_label: loss
    setup: |
      def f(x):
          return x @ x
      x, p, ts = np.array([1.0]), np.array([-3.2]), np.linspace(0, 1, 60)
      t = backtrack(f, x, 2 * x, p, c=0.3)
    curves:
      - {name: loss, x: ts, y: (1 - 3.2 * ts) ** 2}
      - {name: demanded, x: ts, y: 1 - 1.92 * ts, dashed: true}
    points:
      - {name: chosen, x: '[t]', y: '[f(x + t * p)]'}
follow_up:
  question: Why is it not enough to ask that the loss falls?
  answer: |
    The falls could dwindle so fast that they never add up to the distance left. On $x^2$, the points 2, −1.5, 1.25, −1.125
    and so on each lower the loss, which never gets below 1. The Armijo condition ties the fall to the slope, and so turns
    down a long step that gains almost nothing.
related: [golden-section-search, lbfgs-two-loop]
