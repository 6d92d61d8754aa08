format: 1
title: The chord test
difficulty: medium
order: 76
prompt: |
  A function is **convex** if its curve never rises above a *chord*, the straight line between two of its points. A
  convex cost has no false valleys: every local minimum is a global one. To test one chord, measure how far the curve is
  above it:

  $$
  \text{gap}(t) = f(t) - \left( f(a) + \frac{t - a}{b - a} \bigl( f(b) - f(a) \bigr) \right)
  $$

  Here $f$ is the function, $a$ and $b$ are the ends of the chord, and $t$ lies between them.

  Write `chord_test(f, a, b, points=7)`, which returns `(gaps, passes)`.

  - `gaps` has shape `(points,)`. It holds the gap at `points` evenly spaced values of $t$, in order from $a$ to $b$,
    both ends included.
  - `passes` is a bool, true when no gap is above $10^{-9}$. That allowance is for float noise, so that a straight line
    passes. Decide it from the unrounded gaps.
  - `f` takes a number or an array, and works element by element. You are given $a < b$, and `points` is 2 or more.
entrypoint: chord_test
starter: |
  import numpy as np


  def chord_test(f, a, b, points=7):
      """Return (height of f above its chord at each of `points` places, whether f stays on or below it)."""
      ...
solution: |
  import numpy as np


  def chord_test(f, a, b, points=7):
      curve = f(np.linspace(a, b, points))
      chord = np.linspace(f(a), f(b), points)
      gaps = curve - chord
      return np.round(gaps, 4), bool(np.all(gaps <= 1e-9))
compare:
  decimals: 4
hints:
  - 'You need two arrays of the same length: the heights of the curve, and the heights of the chord.'
  - '`np.linspace` includes both ends. Since the chord is straight, its heights are evenly spaced too, from $f(a)$ to
    $f(b)$.'
  - The gaps are `f(np.linspace(a, b, points)) - np.linspace(f(a), f(b), points)`. Test `np.all(gaps <= 1e-9)` before
    you round them.
examples:
  - call: 'chord_test(lambda t: t**2, 0, 2, points=3)'
    expect: ([0.0, -1.0, 0.0], True)
    explain: At $t = 1$ the parabola has height 1 and the chord has height 2.
  - call: 'chord_test(lambda t: 2 / (1 + np.exp(t)) ** 2, -3, 0)'
    expect: ([0.0, 0.1124, 0.1751, 0.1795, 0.1306, 0.0558, 0.0], False)
    explain: This is the summed squared cost of a sigmoid model on $x = [-1, 1]$, $y = [0, 1]$. It rises above the
      chord, so it is not convex.
tests:
  - name: random waves
    setup: |
      speed, length = rng.uniform(0.5, 3, size=2).round(2)
      a = round(rng.uniform(-3, 1), 2)
      b = round(a + length, 2)
    call: 'chord_test(lambda t: np.sin(speed * t), a, b, points=n)'
    sizes: [2, 5, 40]
  - name: a straight line
    call: 'chord_test(lambda t: 1234.7 * t / 3 + 0.1, -0.7, 2.3, points=30)'
  - name: the hinge
    call: 'chord_test(lambda t: np.maximum(0, 1 - t), -2, 3)'
  - name: above in one place and below in another
    call: 'chord_test(lambda t: t**3, -1, 2, points=13)'
  - name: a bulge too small to survive rounding
    call: 'chord_test(lambda t: -1.5e-9 * t**2, -1, 1, points=5)'
  - name: a chord that misses the bend
    call: 'chord_test(lambda t: 2 / (1 + np.exp(t)) ** 2, -1, 3, points=9)'
mistakes:
  - message: Your gaps are the chord minus the curve. It is the other way round, so that a convex function has gaps of 0
      or less.
    code: |
      import numpy as np

      def chord_test(f, a, b, points=7):
          curve = f(np.linspace(a, b, points))
          chord = np.linspace(f(a), f(b), points)
          gaps = chord - curve
          return np.round(gaps, 4), bool(np.all(gaps <= 1e-9))
  - message: You leave no allowance for float noise, so a straight line can fail. Let gaps of up to `1e-9` pass.
    code: |
      import numpy as np

      def chord_test(f, a, b, points=7):
          curve = f(np.linspace(a, b, points))
          chord = np.linspace(f(a), f(b), points)
          gaps = curve - chord
          return np.round(gaps, 4), bool(np.all(gaps <= 0))
  - message: A very small bulge passes your test, as it does if you look at the rounded gaps. Compare the unrounded ones
      with `1e-9`.
    code: |
      import numpy as np

      def chord_test(f, a, b, points=7):
          curve = f(np.linspace(a, b, points))
          chord = np.linspace(f(a), f(b), points)
          gaps = curve - chord
          return np.round(gaps, 4), bool(np.all(np.round(gaps, 4) <= 1e-9))
  - message: 'Your test passes every time. The gaps at the ends are always 0, so one low gap proves nothing: all of them
      must be low enough.'
    code: |
      import numpy as np

      def chord_test(f, a, b, points=7):
          curve = f(np.linspace(a, b, points))
          chord = np.linspace(f(a), f(b), points)
          gaps = curve - chord
          return np.round(gaps, 4), bool(np.any(gaps <= 1e-9))
  - message: Your values of `t` stop short of `b`. Include both ends, as `np.linspace` does.
    code: |
      import numpy as np

      def chord_test(f, a, b, points=7):
          curve = f(np.linspace(a, b, points, endpoint=False))
          chord = np.linspace(f(a), f(b), points, endpoint=False)
          gaps = curve - chord
          return np.round(gaps, 4), bool(np.all(gaps <= 1e-9))
alternatives:
  - |
    import numpy as np

    def chord_test(f, a, b, points=7):
        shares = [i / (points - 1) for i in range(points)]
        gaps = [f((1 - u) * a + u * b) - (1 - u) * f(a) - u * f(b) for u in shares]
        return [round(gap, 4) for gap in gaps], not max(gaps) > 1e-9
  - |
    import numpy as np

    def chord_test(f, a, b, points=7):
        t = np.linspace(a, b, points)
        gaps = f(t) - (f(a) + (t - a) / (b - a) * (f(b) - f(a)))
        return gaps.round(4), gaps.max() <= 1e-9
  - |
    import numpy as np


    def chord_test(f, a, b, points=7):
        t = np.linspace(a, b, points)
        chord = f(a) + (t - a) / (b - a) * (f(b) - f(a))
        gaps = f(t) - chord
        return np.round(gaps, 4), bool(np.all(gaps <= 1e-9))
equivalent:
  - mutant: 'return np.round(gaps, 4), bool(np.all(gaps < 1e-09))'
    why: Only a value exactly at the allowance tells them apart, and float noise would decide that.
plots:
  - title: Two chords of the squared cost
    caption: Each chord is drawn as the curve minus your gaps, so it should be straight and end on the curve. The curve
      rises 0.185 above the chord from −3 to 0, and stays below the chord from −1 to 3.
    x_label: θ
    y_label: cost
    setup: |
      cost = lambda t: 2 / (1 + np.exp(t)) ** 2
      thetas, left, right = np.linspace(-3.2, 3.2, 129), np.linspace(-3, 0, 31), np.linspace(-1, 3, 31)
    curves:
      - name: squared cost
        x: thetas
        y: cost(thetas)
      - name: chord from −3 to 0
        x: left
        y: cost(left) - chord_test(cost, -3, 0, points=31)[0]
        dashed: true
      - name: chord from −1 to 3
        x: right
        y: cost(right) - chord_test(cost, -1, 3, points=31)[0]
        dashed: true
follow_up:
  question: The squared cost passes the test from −1 to 3, and fails it from −3 to 0. What does each result prove?
  answer: |
    The failure proves that the cost is not convex: one chord is enough, and the curve rises 0.185 above this one. The
    pass proves nothing about the function, because convexity is a claim about *every* chord. The chord from −1 to 3 is
    often drawn to show that this cost is not convex, but the curve never rises above it. To prove that a cost is convex
    you need an argument, such as the sign of its second derivative.
related: [cost-curvature, sigmoid-cost-curves]
