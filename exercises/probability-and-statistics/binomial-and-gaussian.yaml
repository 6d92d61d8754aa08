format: 1
title: From the binomial to the bell curve
difficulty: easy
order: 40
prompt: |
  A classifier that is right with probability $p$ is tried on $n$ independent samples. The number $k$ that it gets right
  follows the **binomial** distribution. For large $n$ that looks like a **Gaussian**, which is why error bars on an
  accuracy are usually drawn from one.

  $$
  P(k) = \binom{n}{k}\, p^k (1 - p)^{n - k} \qquad
  f(x) = \frac{1}{\sqrt{2 \pi v}} \exp\left(-\frac{(x - \mu)^2}{2v}\right)
  $$

  Here $\binom{n}{k} = \frac{n!}{k!\,(n - k)!}$ counts the ways to choose $k$ of the $n$ trials. The Gaussian density
  $f$ has mean $\mu$ and **variance** $v$.

  Write two functions.

  - `binomial_pmf(trials, p)` returns $P(0), \dots, P(n)$ as an array of shape `(n + 1,)`. `trials` is $n$, a Python int
    from 0 to 500. `p` is a float from 0 to 1 inclusive, and $0^0$ counts as 1.
  - `gaussian_pdf(x, mean, variance)` returns $f$ at each point, as an array of shape `(m,)`. `x` is a list or an array
    of $m \ge 1$ ints or floats. `mean` is a number, and `variance` is a positive number.
entrypoint: [binomial_pmf, gaussian_pdf]
starter: |
  import math

  import numpy as np


  def binomial_pmf(trials, p):
      """Return the probabilities of 0, 1, ..., trials successes, shape (trials + 1,)."""
      ...


  def gaussian_pdf(x, mean, variance):
      """Return the Gaussian density at each of the m points in x, shape (m,)."""
      ...
solution: |
  import math

  import numpy as np


  def binomial_pmf(trials, p):
      return np.array([math.comb(trials, k) * p**k * (1 - p) ** (trials - k) for k in range(trials + 1)])


  def gaussian_pdf(x, mean, variance):
      squares = (np.asarray(x) - mean) ** 2
      return np.exp(-squares / (2 * variance)) / np.sqrt(2 * np.pi * variance)
hints:
  - There are $n + 1$ possible counts, because 0 is one of them. A loop over them is fine.
  - The factorial of 500 is too large for a float, but `math.comb(n, k)` works in exact integers, and its result fits.
    In the Gaussian, $v$ is already the square of the standard deviation.
  - Collect `math.comb(trials, k) * p**k * (1 - p) ** (trials - k)` for `k in range(trials + 1)`. For the density,
    divide `np.exp(-(x - mean) ** 2 / (2 * variance))` by `np.sqrt(2 * np.pi * variance)`.
examples:
  - call: binomial_pmf(2, 0.9)
    expect: [0.01, 0.18, 0.81]
    explain: One success can come first or second, so its probability is $2 \times 0.9 \times 0.1$.
  - call: gaussian_pdf([1, 3], 1, 4)
    expect: [0.19947114, 0.12098536]
    explain: The peak is $1 / \sqrt{8\pi}$. The standard deviation is 2, and that far from the mean the density is lower
      by a factor of $e^{-1/2}$.
tests:
  - name: random binomials
    setup: |
      p = round(float(rng.uniform(0.05, 0.95)), 2)
    call: binomial_pmf(n, p)
    sizes: [0, 1, 6, 40]
  - name: random Gaussians
    setup: |
      x = rng.normal(0, 2, size=n).round(2)
      mean, variance = rng.uniform(0.3, 3, size=2).round(2).tolist()
    call: gaussian_pdf(x, mean, variance)
    sizes: [1, 50]
  - name: certain failure and certain success
    call: (binomial_pmf(3, 0.0), binomial_pmf(3, 1.0))
  - name: 500 trials
    call: binomial_pmf(500, 0.37)
  - name: a narrow Gaussian, and a point far away
    call: gaussian_pdf([-2.0, -1.99, 50.0], -2.0, 0.0004)
mistakes:
  - message: You give the probability of one particular sequence of successes and failures. Multiply by the number of
      such sequences, `math.comb(trials, k)`.
    code: |
      import math

      import numpy as np

      def binomial_pmf(trials, p):
          return np.array([1.0 * p**k * (1 - p) ** (trials - k) for k in range(trials + 1)])

      def gaussian_pdf(x, mean, variance):
          squares = (np.asarray(x) - mean) ** 2
          return np.exp(-squares / (2 * variance)) / np.sqrt(2 * np.pi * variance)
  - message: Your counts stop one short. They run from 0 to `trials` inclusive.
    code: |
      import math

      import numpy as np

      def binomial_pmf(trials, p):
          return np.array([math.comb(trials, k) * p**k * (1 - p) ** (trials - k) for k in range(trials)])

      def gaussian_pdf(x, mean, variance):
          squares = (np.asarray(x) - mean) ** 2
          return np.exp(-squares / (2 * variance)) / np.sqrt(2 * np.pi * variance)
  - message: You treat `variance` as a standard deviation. It is already squared.
    code: |
      import math

      import numpy as np

      def binomial_pmf(trials, p):
          return np.array([math.comb(trials, k) * p**k * (1 - p) ** (trials - k) for k in range(trials + 1)])

      def gaussian_pdf(x, mean, variance):
          squares = (np.asarray(x) - mean) ** 2
          return np.exp(-squares / (2 * variance**2)) / np.sqrt(2 * np.pi * variance**2)
  - message: The variance is outside the square root in your constant. Divide by `sqrt(2 * pi * variance)`.
    code: |
      import math

      import numpy as np

      def binomial_pmf(trials, p):
          return np.array([math.comb(trials, k) * p**k * (1 - p) ** (trials - k) for k in range(trials + 1)])

      def gaussian_pdf(x, mean, variance):
          squares = (np.asarray(x) - mean) ** 2
          return np.exp(-squares / (2 * variance)) / (np.sqrt(2 * np.pi) * variance)
alternatives:
  - |
    from statistics import NormalDist

    import numpy as np

    def binomial_pmf(trials, p):
        pmf = np.ones(1)
        for _ in range(trials):
            pmf = np.convolve(pmf, [1 - p, p])
        return pmf

    def gaussian_pdf(x, mean, variance):
        return [NormalDist(mean, variance**0.5).pdf(float(point)) for point in x]
  - |
    import math

    import numpy as np


    def binomial_pmf(trials, p):
        return np.array([math.comb(trials, k) * p**k * (1 - p) ** (trials - k) for k in range(trials + 1)])


    def gaussian_pdf(x, mean, variance):
        gaps = np.asarray(x, dtype=float) - mean
        return np.exp(-(gaps**2) / (2 * variance)) / math.sqrt(2 * math.pi * variance)
plots:
  - title: When the bell curve fits
    caption: Each binomial has 40 trials, and each Gaussian has the matching mean $np$ and variance $np(1 - p)$. The fit
      is close for $p = 0.5$. For $p = 0.97$ the binomial is lopsided, and the Gaussian spills past 40 successes, which
      cannot happen.
    x_label: successes
    y_label: probability or density
    setup: |
      grid = np.linspace(8, 44, 289)
    points:
      - name: binomial, p = 0.5
        x: np.arange(8, 41)
        y: binomial_pmf(40, 0.5)[8:]
      - name: binomial, p = 0.97
        x: np.arange(30, 41)
        y: binomial_pmf(40, 0.97)[30:]
    curves:
      - name: Gaussian, p = 0.5
        x: grid
        y: gaussian_pdf(grid, 20.0, 10.0)
      - name: Gaussian, p = 0.97
        x: grid
        y: gaussian_pdf(grid, 38.8, 1.164)
follow_up:
  question: With a variance of 0.01, the Gaussian density at the mean is about 3.99. How can it be above 1?
  answer: A density is probability per unit of $x$, and only its area has to be 1. The chance of landing in a strip of
    width 0.01 around that mean is about $3.99 \times 0.01$, or 4%. Binomial values are true probabilities. The two can
    share a plot only because the counts are exactly one unit apart.
related: [beta-binomial-updating, multivariate-gaussian-conditioning]
