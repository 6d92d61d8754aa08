format: 1
title: Curvature settles convexity
difficulty: medium
order: 80
prompt: |
  A chord can show that a cost is not convex, but no number of chords can show that it is. The second derivative can: a
  smooth function of one variable is convex exactly when its second derivative is nowhere negative.

  Take the model $p_i = 1 / (1 + e^{-\theta x_i})$, with one weight $\theta$. Sample $i$ of $n$ has the feature $x_i$
  and the label $y_i$, 0 or 1. The summed squared cost $S = \sum_i (p_i - y_i)^2$ and the summed cross-entropy $E$ have
  these first derivatives with respect to $\theta$:

  $$
  S'(\theta) = \sum_{i=1}^{n} 2\, x_i (p_i - y_i)\, p_i (1 - p_i)
  $$

  $$
  E'(\theta) = \sum_{i=1}^{n} x_i (p_i - y_i)
  $$

  Differentiate each once more. You will need the derivative of $p_i$, which is $x_i\, p_i (1 - p_i)$.

  Write `curvatures(thetas, x, y)`, which returns `(squared, entropy)`: two arrays of shape `(k,)` that hold $S''$ and
  $E''$ at each weight in `thetas`.

  - `thetas` has shape `(k,)`, and `x` and `y` have shape `(n,)`, with $k, n \ge 1$. Each may be a list or an array, of
    ints or floats.
  - Features can be as large as ±1,000, but the scores $\theta x_i$ stay within ±100.
entrypoint: curvatures
starter: |
  import numpy as np


  def curvatures(thetas, x, y):
      """Return the second derivatives of (squared cost, cross-entropy cost) at each theta.

      x: n feature values
      y: n labels, each 0 or 1
      """
      ...
solution: |
  import numpy as np


  def curvatures(thetas, x, y):
      p = 1 / (1 + np.exp(-np.outer(thetas, x)))
      v = p * (1 - p)
      squared = 2 * v * (v + (p - y) * (1 - 2 * p)) @ np.square(x)
      entropy = v @ np.square(x)
      return np.round(squared, 4), np.round(entropy, 4)
compare:
  decimals: 4
rules:
  vectorised: true
hints:
  - Start with $E'$. Only $p_i$ depends on $\theta$, so the label drops out.
  - Write $v = p(1 - p)$. The derivative of $p$ is $xv$, and that of $v$ is $xv(1 - 2p)$. Now use the product rule on
    $(p - y)\,v$.
  - Each sample adds $x^2 v$ to $E''$, and $2 x^2 v \,(v + (p - y)(1 - 2p))$ to $S''$. Get a `(k, n)` table of $p$ from
    `np.outer(thetas, x)`, and sum over the samples.
examples:
  - call: curvatures([0.0], [-1, 1], [0, 1])
    expect: ([0.25], [0.5])
    explain: Both probabilities are one half, so $p(1 - p) = 1/4$. Each sample adds $1/8$ to $S''$ and $1/4$ to $E''$.
  - call: curvatures([-2.0, -np.log(2), 1.0], [-1, 1], [0, 1])
    expect: ([-0.2376, 0.0, 0.2524], [0.21, 0.4444, 0.3932])
    explain: The squared cost's curvature changes sign at $-\ln 2$. That of cross-entropy is positive at all three
      weights.
tests:
  - name: random data
    setup: |
      thetas = rng.uniform(-2, 2, size=3).round(2)
      x = rng.uniform(-3, 3, size=n).round(2)
      y = rng.integers(0, 2, size=n)
    call: curvatures(thetas, x, y)
    sizes: [1, 3, 200]
  - name: integers, and a feature of zero
    call: curvatures(np.array([1, -1]), np.array([2, 0, -3]), np.array([0, 1, 1]))
  - name: large features
    call: curvatures([0.002, -0.001], [900.0, -450.0], [1.0, 1.0])
  - name: far out on the flat
    call: curvatures([-50.0, 50.0, 3.0], [2.0, -1.0], [1, 0])
mistakes:
  - message: You have only one factor of `x`. Each differentiation brings one out, so a second derivative has `x**2`.
    code: |
      import numpy as np

      def curvatures(thetas, x, y):
          p = 1 / (1 + np.exp(-np.outer(thetas, x)))
          v = p * (1 - p)
          squared = 2 * v * (v + (p - y) * (1 - 2 * p)) @ np.asarray(x)
          entropy = v @ np.asarray(x)
          return np.round(squared, 4), np.round(entropy, 4)
  - message: Your squared cost's curvature is missing a term, and so can never be negative. `p*(1 - p)` depends on theta
      too, so use the product rule.
    code: |
      import numpy as np

      def curvatures(thetas, x, y):
          p = 1 / (1 + np.exp(-np.outer(thetas, x)))
          v = p * (1 - p)
          squared = 2 * v * v @ np.square(x)
          entropy = v @ np.square(x)
          return np.round(squared, 4), np.round(entropy, 4)
  - message: Your squared cost's curvature is half of what it should be. Keep the 2 from the first derivative.
    code: |
      import numpy as np

      def curvatures(thetas, x, y):
          p = 1 / (1 + np.exp(-np.outer(thetas, x)))
          v = p * (1 - p)
          squared = v * (v + (p - y) * (1 - 2 * p)) @ np.square(x)
          entropy = v @ np.square(x)
          return np.round(squared, 4), np.round(entropy, 4)
  - message: The second term of the product rule has the wrong sign. It is `(p - y) * (1 - 2*p)`.
    code: |
      import numpy as np

      def curvatures(thetas, x, y):
          p = 1 / (1 + np.exp(-np.outer(thetas, x)))
          v = p * (1 - p)
          squared = 2 * v * (v - (p - y) * (1 - 2 * p)) @ np.square(x)
          entropy = v @ np.square(x)
          return np.round(squared, 4), np.round(entropy, 4)
  - message: You average over the samples. The costs are sums, and so are their derivatives.
    code: |
      import numpy as np

      def curvatures(thetas, x, y):
          p = 1 / (1 + np.exp(-np.outer(thetas, x)))
          v = p * (1 - p)
          squared = 2 * v * (v + (p - y) * (1 - 2 * p)) @ np.square(x) / len(x)
          entropy = v @ np.square(x) / len(x)
          return np.round(squared, 4), np.round(entropy, 4)
alternatives:
  - |
    import numpy as np

    def curvatures(thetas, x, y):
        signed = np.array(x) * (2 * np.array(y) - 1)
        q = 1 / (1 + np.exp(np.array(thetas)[:, None] * signed))
        squared = np.sum(2 * signed**2 * q**2 * (1 - q) * (2 - 3 * q), axis=1)
        return squared.round(4), np.sum(signed**2 * q * (1 - q), axis=1).round(4)
  - |
    import numpy as np

    def curvatures(thetas, x, y):
        x, y = np.array(x), np.array(y)
        squared, entropy = [], []
        for theta in thetas:
            p = 1 / (1 + np.exp(-theta * x))
            first = x * p * (1 - p)
            second = x * first * (1 - 2 * p)
            squared.append(round(2 * np.sum(first**2 + (p - y) * second), 4))
            entropy.append(round(x @ first, 4))
        return squared, entropy
  - |
    import numpy as np


    def curvatures(thetas, x, y):
        x = np.asarray(x, dtype=float)
        y = np.asarray(y, dtype=float)
        p = 1 / (1 + np.exp(-np.outer(thetas, x)))
        spread = p * (1 - p)
        squared = 2 * spread * (spread + (p - y) * (1 - 2 * p))
        return np.round(squared @ x**2, 4), np.round(spread @ x**2, 4)
plots:
  - title: Curvature on x = [−1, 1], y = [0, 1]
    caption: Cross-entropy stays above zero. The squared cost crosses zero at the marked point, $\theta = -\ln 2$, and
      is concave to the left of it.
    x_label: θ
    y_label: second derivative
    setup: |
      thetas = np.linspace(-3.2, 3.2, 129)
      squared, entropy = curvatures(thetas, [-1, 1], [0, 1])
    curves:
      - name: squared
        x: thetas
        y: squared
      - name: cross-entropy
        x: thetas
        y: entropy
      - name: zero
        x: '[-3.2, 3.2]'
        y: '[0, 0]'
        dashed: true
    points:
      - name: −ln 2
        x: '[-np.log(2)]'
        y: '[0]'
follow_up:
  question: On $x = [-1, 1]$ and $y = [0, 1]$, exactly where is the squared cost concave? And why is cross-entropy
    convex on any data?
  answer: |
    Both samples give the wrong label the probability $q = 1 / (1 + e^{\theta})$, and $S'' = 4 q^2 (1 - q)(2 - 3q)$.
    That is negative when $q > 2/3$, which means $\theta < -\ln 2$.

    For cross-entropy, $E'' = \sum_i x_i^2\, p_i (1 - p_i)$, which is positive as long as some $x_i$ is not 0. That is
    the whole reason. Arguments from the terms of a series do not work: the series of $\ln(1 + e^{-\theta})$ contains
    $-\theta^4 / 192$, which is concave.
related: [logistic-regression-descent, newton-logistic]
