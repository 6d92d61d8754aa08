format: 1
title: Golden-section search
difficulty: medium
order: 110
prompt: |
  Sometimes there is one number to tune, no gradient, and every evaluation means training a model. If the function falls
  and then rises on an interval $[a, b]$, two probes inside it tell you which end you can discard. **Golden-section
  search** places them at

  $$
  c = b - r\,(b - a), \qquad d = a + r\,(b - a), \qquad r = \frac{\sqrt5 - 1}{2} \approx 0.618
  $$

  One step keeps $[a, d]$ if $f(c) \le f(d)$, and otherwise $[c, b]$. The ratio $r$ is chosen so that the probe left inside
  the new interval is already one of that interval's two probes, and need not be evaluated again.

  Write `golden_section(f, a, b, steps)`, which returns the interval after exactly `steps` steps, as a tuple of two floats
  with the lower end first.

  - `f` takes one number and returns one number. `a` and `b` are numbers with $a < b$.
  - `steps` is an int from 0 to 25.
  - **Call `f` at most `steps + 2` times.** The tests count the calls.
  - The minimum may be at an end of the interval, and `f` may have flat stretches. Follow the rule all the same.
entrypoint: golden_section
starter: |
  import numpy as np


  def golden_section(f, a, b, steps):
      """Return (a, b) after `steps` steps, calling f at most steps + 2 times."""
      ...
solution: |
  import numpy as np


  def golden_section(f, a, b, steps):
      r = (np.sqrt(5) - 1) / 2
      c, d = b - r * (b - a), a + r * (b - a)
      fc, fd = f(c), f(d)
      for _ in range(steps):
          if fc <= fd:
              b, d, fd = d, c, fc
              c = b - r * (b - a)
              fc = f(c)
          else:
              a, c, fc = c, d, fd
              d = a + r * (b - a)
              fd = f(d)
      return float(a), float(b)
hints:
  - Evaluate both probes before the loop, and keep their values as well as their positions.
  - When you keep $[a, d]$, the old $c$ becomes the new $d$. When you keep $[c, b]$, the old $d$ becomes the new $c$.
  - If `fc <= fd`, set `b, d, fd = d, c, fc`, then `c = b - r * (b - a)` and `fc = f(c)`. The other case is its mirror image.
examples:
  - call: 'golden_section(lambda x: (x - 3) ** 2, 0, 10, 1)'
    expect: (0.0, 6.1803398875)
    explain: The probes are at 3.82 and 6.18. The function is lower at the first, so the minimum cannot lie beyond the second.
  - setup: |
      calls = []
      def f(x):
          calls.append(x)
          return abs(x - 5.2)
    call: golden_section(f, 0, 10, 3), len(calls) <= 5
    expect: ((3.8196601125, 6.1803398875), True)
    explain: The interval shrinks to $[3.82, 10]$, $[3.82, 7.64]$ and $[3.82, 6.18]$. The `True` says that `f` was called
      no more than five times.
tests:
  - name: lopsided valleys, counting the calls
    setup: |
      centre, calls = round(rng.uniform(-1, 3), 2), []
      def f(x):
          calls.append(x)
          return np.exp(x - centre) - x
      steps = min(n, 20)
    call: golden_section(f, -2, 4, steps), len(calls) <= steps + 2
    sizes: [0, 2, 7, 20]
  - name: a minimum at the lower end
    call: golden_section(np.exp, 1.0, 2.0, 12)
  - name: a minimum at the upper end
    call: golden_section(np.cos, 0.5, 3.0, 25)
  - name: a flat floor
    call: 'golden_section(lambda x: max(abs(x), 3.0), -4.0, 5.0, 6)'
mistakes:
  - message: Your intervals are right, but you evaluate both probes at every step. Keep the value of the one that survives.
    code: |
      def golden_section(f, a, b, steps):
          r = (5**0.5 - 1) / 2
          for _ in range(steps):
              c, d = b - r * (b - a), a + r * (b - a)
              a, b = (a, d) if f(c) <= f(d) else (c, b)
          return a, b
  - message: You keep the side with the higher probe, which looks for a maximum. Keep `[a, d]` when `f(c)` is the lower.
    code: |
      def golden_section(f, a, b, steps):
          r = (5**0.5 - 1) / 2
          c, d = b - r * (b - a), a + r * (b - a)
          fc, fd = f(c), f(d)
          for _ in range(steps):
              if fc > fd:
                  b, d, fd, c = d, c, fc, d - r * (d - a)
                  fc = f(c)
              else:
                  a, c, fc, d = c, d, fd, c + r * (b - c)
                  fd = f(d)
          return a, b
  - message: You use 0.618 for the ratio, which is only its first three digits. Compute it as `(5**0.5 - 1) / 2`.
    code: |
      def golden_section(f, a, b, steps):
          r = 0.618
          c, d = b - r * (b - a), a + r * (b - a)
          fc, fd = f(c), f(d)
          for _ in range(steps):
              if fc <= fd:
                  b, d, fd, c = d, c, fc, d - r * (d - a)
                  fc = f(c)
              else:
                  a, c, fc, d = c, d, fd, c + r * (b - c)
                  fd = f(d)
          return a, b
alternatives:
  - |
    def golden_section(f, a, b, steps):
        phi, width = (1 + 5**0.5) / 2, b - a
        left = right = None
        for _ in range(steps):
            width /= phi
            left = f(a + width / phi) if left is None else left
            right = f(a + width) if right is None else right
            if left > right:
                a, left, right = a + width / phi, right, None
            else:
                left, right = None, left
        return a, a + width
  - |
    import numpy as np


    def golden_section(f, a, b, steps):
        r = (np.sqrt(5) - 1) / 2
        left, right = b - r * (b - a), a + r * (b - a)
        f_left, f_right = f(left), f(right)
        for _ in range(steps):
            if f_left <= f_right:
                b, right, f_right = right, left, f_left
                left = b - r * (b - a)
                f_left = f(left)
            else:
                a, left, f_left = left, right, f_right
                right = a + r * (b - a)
                f_right = f(right)
        return float(a), float(b)
plots:
  - title: The interval closes in
    caption: Each step moves just one end, and leaves 61.8% of the width. The minimum, at 3.3, always stays between the ends.
    x_label: step
    y_label: position
    setup: |
      ends = np.array([golden_section(lambda x: (x - 3.3) ** 2, 0, 10, k) for k in range(11)])
    curves:
      - {name: lower end, x: np.arange(11), y: 'ends[:, 0]'}
      - {name: upper end, x: np.arange(11), y: 'ends[:, 1]'}
      - {name: minimum, x: '[0, 10]', y: '[3.3, 3.3]', dashed: true}
follow_up:
  question: Why this ratio, and not probes at one third and two thirds?
  answer: |
    After you keep $[a, d]$, the old $c$ lies a share $(1 - r)/r$ of the way along it. To serve as the new $d$ it must lie
    at $r$, so $r^2 = 1 - r$, whose positive root is 0.618. Thirds need two fresh evaluations to leave 67% of the
    interval. With two, the golden ratio leaves 38%.
related: [backtracking-line-search]
