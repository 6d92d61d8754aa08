format: 1
title: How long is a vector?
difficulty: easy
order: 10
prompt: |
  Errors, distances and penalties on weights all come down to the length of a vector, and there is more than one way to
  measure it. The **$p$-norm** of a vector $x$ with entries $x_1, \dots, x_d$ is

  $$
  \|x\|_p = \Big( \sum_{j=1}^{d} |x_j|^p \Big)^{1/p}
  $$

  With $p = 1$ it adds up the sizes of the entries, and with $p = 2$ it is the length that a ruler would give. As $p$
  grows, the largest entry takes over, so $\|x\|_\infty$ is defined as $\max_j |x_j|$.

  Write `p_norms(X, p)`, which returns an array of shape `(n,)` with the $p$-norm of each row of `X`.

  - `X` is an array of ints or floats, of shape `(n, d)` with $n, d \ge 1$. A row of zeros has a norm of 0.
  - `p` is a number from 1 to 200, not always a whole one, or `np.inf`.
  - Entries other than 0 range in size from $10^{-6}$ to $10^6$, so $|x_j|^p$ may be too large or too small for a float.
    The way round is that $\|x\|_p = m\,\|x / m\|_p$ for any number $m > 0$.
entrypoint: p_norms
starter: |
  import numpy as np


  def p_norms(X, p):
      """Return the p-norm of each row of X, shape (n,).

      X: array of shape (n, d)
      p: a number from 1 to 200, or np.inf
      """
      ...
solution: |
  import numpy as np


  def p_norms(X, p):
      sizes = np.abs(X)
      largest = sizes.max(axis=1)
      if p == np.inf:
          return largest.astype(float)
      ratios = sizes / np.where(largest == 0, 1, largest)[:, None]
      return largest * (ratios**p).sum(axis=1) ** (1 / p)
rules:
  vectorised: true
  banned: [np.linalg.norm, np.linalg.vector_norm]
hints:
  - Take absolute values first. Which $m$ would make every $|x_j| / m$ at most 1, and one of them exactly 1?
  - Let $m$ be each row's largest absolute value. It is also the answer when `p` is infinite. For a row of zeros, divide
    by 1 instead.
  - With `m = np.abs(X).max(axis=1)` and `ratios = np.abs(X) / np.where(m == 0, 1, m)[:, None]`, the norms are
    `m * (ratios**p).sum(axis=1) ** (1 / p)`.
examples:
  - call: p_norms(np.array([[3, -4], [0, 2]]), 2)
    expect: [5.0, 2.0]
    explain: The first row has length $\sqrt{9 + 16} = 5$.
  - call: p_norms(np.array([[3, -4], [0, 0]]), 1)
    expect: [7.0, 0.0]
    explain: Signs do not cancel, so the first row gives 3 + 4.
  - call: p_norms(np.array([[3, -4, 1]]), np.inf)
    expect: [4.0]
    explain: The entry furthest from zero is −4.
tests:
  - name: random rows
    setup: |
      X = rng.normal(0, 2, size=(n, 3)).round(2)
      p = float(rng.choice([1.5, 2.5, 3]))
    call: p_norms(X, p)
    sizes: [1, 6, 300]
  - name: one column
    call: p_norms(np.array([[-2.5], [0.0], [1.0]]), 3)
  - name: infinite p with a row of zeros
    call: p_norms(np.array([[0.0, 0.0], [-7.5, -7.5], [0.5, 0.25]]), np.inf)
  - name: powers too large for a float
    call: p_norms(np.array([[1e6, -1e6, 1e-6], [1.0, 0.99, 0.5]]), 200)
  - name: powers too small for a float
    call: p_norms(np.array([[0.001, -0.001], [0.0002, 0.0]]), 150)
  - name: large integers
    call: p_norms(np.array([[900_000, -800_000], [5, 6]]), 4)
mistakes:
  - message: Negative entries are reducing your norm, or turning it into NaN. Take absolute values before the power.
    code: |
      import numpy as np

      def p_norms(X, p):
          m = np.abs(X).max(axis=1)
          if p == np.inf:
              return m
          return m * ((X / np.where(m == 0, 1, m)[:, None]) ** p).sum(axis=1) ** (1 / p)
  - message: Your formula is right, but the powers overflow or vanish when `p` is large. Divide each row by its largest
      absolute value first, and multiply the norm by it afterwards.
    code: |
      import numpy as np

      def p_norms(X, p):
          sizes = np.abs(X).astype(float)
          return sizes.max(axis=1) if p == np.inf else (sizes**p).sum(axis=1) ** (1 / p)
  - message: A row of zeros gives NaN, as `0 / 0` does. Its norm is 0.
    code: |
      import numpy as np

      def p_norms(X, p):
          m = np.abs(X).max(axis=1)
          return m if p == np.inf else m * ((np.abs(X) / m[:, None]) ** p).sum(axis=1) ** (1 / p)
  - message: You return the sum of the powers. Raise it to the power `1 / p` to get back to a length.
    code: |
      import numpy as np

      def p_norms(X, p):
          sizes = np.abs(X).astype(float)
          return sizes.max(axis=1) if p == np.inf else (sizes**p).sum(axis=1)
alternatives:
  - |
    import numpy as np

    def p_norms(X, p):
        if np.isinf(p):
            return np.maximum(X.max(axis=1), -X.min(axis=1))
        with np.errstate(divide="ignore"):
            return np.exp(np.logaddexp.reduce(p * np.log(np.abs(X)), axis=1) / p)
  - |
    import numpy as np


    def p_norms(X, p):
        sizes = np.abs(X).astype(float)
        largest = sizes.max(axis=1)
        if p == np.inf:
            return largest
        scaled = sizes / np.where(largest > 0, largest, 1)[:, None]
        return largest * (scaled**p).sum(axis=1) ** (1 / p)
equivalent:
  - mutant: ratios = sizes / np.where(largest == 0, 2, largest)[:, None]
    why: That divisor is used only for a row of zeros, which stays zero whatever it is divided by.
plots:
  - title: The vectors of length 1
    caption: Each curve joins the points whose norm is 1. A diamond for $p = 1$ swells through the circle to a square.
    equal_axes: true
    setup: |
      angles = np.linspace(0, 2 * np.pi, 121)
      rays = np.column_stack([np.cos(angles), np.sin(angles)])
      one, two, four, top = [rays.T / p_norms(rays, p) for p in (1, 2, 4, np.inf)]
    curves:
      - {name: p = 1, x: 'one[0]', y: 'one[1]'}
      - {name: p = 2, x: 'two[0]', y: 'two[1]'}
      - {name: p = 4, x: 'four[0]', y: 'four[1]'}
      - {name: p = ∞, x: 'top[0]', y: 'top[1]'}
follow_up:
  question: The formula can be worked out for $p = 1/2$ too. Why is the result not called a norm?
  answer: |
    A norm must obey the triangle inequality, $\|x + y\| \le \|x\| + \|y\|$: a detour is never shorter. With $p = 1/2$,
    the vectors $(1, 0)$ and $(0, 1)$ each measure 1, but their sum measures $(1 + 1)^2 = 4$.
related: [cosine-between-rows]
