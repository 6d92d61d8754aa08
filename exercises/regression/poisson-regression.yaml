format: 1
title: Poisson regression
difficulty: hard
order: 140
prompt: |
  Counts, such as faults on a machine, are never negative, and large counts are noisier than small ones. A straight line
  respects neither fact. **Poisson regression** models the expected count of sample $i$ as

  $$
  \mu_i = t_i \exp(x_i \cdot w + b)
  $$

  where $x_i$ is row $i$ of $X$, $w$ holds the weights and $b$ is the intercept. The **exposure** $t_i$ is how long the
  sample was watched: twice the time, twice the count. The most likely $w$ and $b$ minimise the mean **deviance** from the
  observed counts $y_i$,

  $$
  D = \frac{2}{n} \sum_{i=1}^{n} \left( y_i \ln \frac{y_i}{\mu_i} - y_i + \mu_i \right)
  $$

  in which $y_i \ln(y_i / \mu_i)$ is taken as 0 when $y_i = 0$.

  One way to the minimum is a series of weighted least-squares fits. Start from the guess $\mu_i = y_i + 0.5$, and repeat:

  1. Form the working targets $z_i = \ln(\mu_i / t_i) + (y_i - \mu_i)/\mu_i$.
  2. Find the $w$ and $b$ that minimise $\sum_i \mu_i (z_i - x_i \cdot w - b)^2$.
  3. Work out every $\mu_i$ afresh from the model.

  Write two functions.

  - `poisson_deviance(counts, mu)` returns $D$ as a float. Both inputs have shape `(n,)`, with $n \ge 1$, and `mu` is
    positive.
  - `fit_poisson(X, counts, exposure)` returns the minimising `(w, b)`, of shape `(d,)` and a float. `X` has shape
    `(n, d)`, with $n > d \ge 1$, and `exposure` is positive, with shape `(n,)`.

  All the inputs are NumPy arrays, of ints or floats. Counts are whole numbers from 0 to 100,000. There is always exactly
  one minimum, and 25 rounds of the method above reach it. Any method that gets within $10^{-6}$ of each parameter passes.
entrypoint: [poisson_deviance, fit_poisson]
starter: |
  import numpy as np


  def poisson_deviance(counts, mu):
      """Return the mean Poisson deviance of the counts from the expected counts mu."""
      ...


  def fit_poisson(X, counts, exposure):
      """Return the most likely (w, b), where the expected counts are exposure * exp(X @ w + b)."""
      ...
solution: |
  import numpy as np


  def poisson_deviance(counts, mu):
      ratio = np.where(counts == 0, mu, counts) / mu
      return float(2 * np.mean(counts * np.log(ratio) - counts + mu))


  def fit_poisson(X, counts, exposure):
      A = np.column_stack([X, np.ones(len(X))])
      mu = counts + 0.5
      for _ in range(25):
          z = np.log(mu / exposure) + (counts - mu) / mu
          weighted = A.T * mu
          theta = np.linalg.solve(weighted @ A, weighted @ z)
          mu = exposure * np.exp(A @ theta)
      return theta[:-1], float(theta[-1])
compare:
  atol: 1e-6
rules:
  vectorised: true
hints:
  - In floating point, 0 times the logarithm of 0 is NaN, so keep zero counts away from the logarithm. Such a sample still
    contributes its $\mu_i$ to the deviance.
  - Add a column of ones to get $A$. Each round solves $A^\top M A\,\theta = A^\top M z$, with the current $\mu$ on the
    diagonal of $M$. Starting from zero weights instead can overflow when the counts are large.
  - In the loop, set `z = np.log(mu / exposure) + (counts - mu) / mu`, then
    `theta = np.linalg.solve((A.T * mu) @ A, (A.T * mu) @ z)`, then `mu = exposure * np.exp(A @ theta)`.
examples:
  - call: poisson_deviance(np.array([0, 4]), np.array([1.5, 4.0]))
    expect: 1.5
    explain: The zero count contributes $\mu = 1.5$ to the sum, and the exact prediction contributes nothing. The factor
      $2/n$ is 1.
  - call: fit_poisson(np.array([[0], [0], [1]]), np.array([0, 6, 4]), np.array([1, 2, 0.5]))
    expect: ([1.38629436], 0.69314718)
    explain: At $x = 0$ there are 6 events in 3 units of time, a rate of 2, so $b = \ln 2$. At $x = 1$ the rate is 8, four
      times as high, so $w = \ln 4$.
tests:
  - name: random counts
    setup: |
      d = min(n - 1, 2)
      X = rng.uniform(-0.5, 0.5, size=(n, d)).round(2) + 2 * np.eye(n, d)
      exposure = rng.uniform(0.5, 3, size=n).round(2)
      counts = rng.poisson(exposure * np.exp(X @ [0.8, -0.5][:d] + 0.3))
      counts[: d + 1] += 1
    call: fit_poisson(X, counts, exposure)
    sizes: [2, 10, 300]
  - name: random deviances
    setup: |
      mu = rng.uniform(0.2, 5, size=n).round(2)
      counts = rng.poisson(mu)
    call: poisson_deviance(counts, mu)
    sizes: [1, 8, 300]
  - name: the deviance of zero counts
    call: poisson_deviance(np.array([0, 0, 0]), np.array([1, 2, 7]))
  - name: mostly zeros
    call: fit_poisson(np.arange(8)[:, None], np.array([0, 0, 0, 1, 0, 0, 2, 0]), np.ones(8))
  - name: very large counts
    call: fit_poisson(np.array([[0], [1], [2], [3]]), np.array([4100, 13500, 29000, 98000]), np.ones(4))
  - name: very different exposures
    call: fit_poisson(np.array([[-1.0], [0.0], [0.5], [2.0]]), np.array([310, 1, 22, 0]), np.array([200, 0.1, 30, 2]))
mistakes:
  - message: Your fit ignores the exposure, so a sample that was watched for longer seems to have a higher rate. Divide by
      it in the working targets, and multiply by it in `mu`.
    code: |
      import numpy as np

      def poisson_deviance(counts, mu):
          ratio = np.where(counts == 0, mu, counts) / mu
          return float(2 * np.mean(counts * np.log(ratio) - counts + mu))

      def fit_poisson(X, counts, exposure):
          A = np.column_stack([X, np.ones(len(X))])
          mu = counts + 0.5
          for _ in range(25):
              z = np.log(mu) + (counts - mu) / mu
              weighted = A.T * mu
              theta = np.linalg.solve(weighted @ A, weighted @ z)
              mu = np.exp(A @ theta)
          return theta[:-1], float(theta[-1])
  - message: A zero count makes your deviance NaN. Its logarithmic term should be 0, which leaves just `mu`.
    code: |
      import numpy as np

      def poisson_deviance(counts, mu):
          ratio = counts / mu
          return float(2 * np.mean(counts * np.log(ratio) - counts + mu))

      def fit_poisson(X, counts, exposure):
          A = np.column_stack([X, np.ones(len(X))])
          mu = counts + 0.5
          for _ in range(25):
              z = np.log(mu / exposure) + (counts - mu) / mu
              weighted = A.T * mu
              theta = np.linalg.solve(weighted @ A, weighted @ z)
              mu = exposure * np.exp(A @ theta)
          return theta[:-1], float(theta[-1])
  - message: Your fits treat all the samples alike, so they settle in the wrong place. Weight each by its current `mu`.
    code: |
      import numpy as np

      def poisson_deviance(counts, mu):
          ratio = np.where(counts == 0, mu, counts) / mu
          return float(2 * np.mean(counts * np.log(ratio) - counts + mu))

      def fit_poisson(X, counts, exposure):
          A = np.column_stack([X, np.ones(len(X))])
          mu = counts + 0.5
          for _ in range(25):
              z = np.log(mu / exposure) + (counts - mu) / mu
              weighted = A.T
              theta = np.linalg.solve(weighted @ A, weighted @ z)
              mu = exposure * np.exp(A @ theta)
          return theta[:-1], float(theta[-1])
  - message: You stop after one weighted fit. The weights and working targets depend on `mu`, so update it and repeat.
    code: |
      import numpy as np

      def poisson_deviance(counts, mu):
          ratio = np.where(counts == 0, mu, counts) / mu
          return float(2 * np.mean(counts * np.log(ratio) - counts + mu))

      def fit_poisson(X, counts, exposure):
          A = np.column_stack([X, np.ones(len(X))])
          mu = counts + 0.5
          for _ in range(1):
              z = np.log(mu / exposure) + (counts - mu) / mu
              weighted = A.T * mu
              theta = np.linalg.solve(weighted @ A, weighted @ z)
              mu = exposure * np.exp(A @ theta)
          return theta[:-1], float(theta[-1])
  - message: Your deviance is half what it should be. The mean is multiplied by 2.
    code: |
      import numpy as np

      def poisson_deviance(counts, mu):
          ratio = np.where(counts == 0, mu, counts) / mu
          return float(np.mean(counts * np.log(ratio) - counts + mu))

      def fit_poisson(X, counts, exposure):
          A = np.column_stack([X, np.ones(len(X))])
          mu = counts + 0.5
          for _ in range(25):
              z = np.log(mu / exposure) + (counts - mu) / mu
              weighted = A.T * mu
              theta = np.linalg.solve(weighted @ A, weighted @ z)
              mu = exposure * np.exp(A @ theta)
          return theta[:-1], float(theta[-1])
alternatives:
  - |
    import numpy as np

    def poisson_deviance(counts, mu):
        seen = counts > 0
        return 2 * (counts[seen] @ np.log(counts[seen] / mu[seen]) + mu.sum() - counts.sum()) / len(mu)

    def fit_poisson(X, counts, exposure):
        A = np.c_[np.ones(len(X)), X]
        theta = np.zeros(A.shape[1])
        theta[0] = np.log(counts.sum() / exposure.sum())
        for _ in range(100):
            mu = exposure * np.exp(A @ theta)
            step = np.linalg.solve(A.T @ (mu[:, None] * A), A.T @ (counts - mu))
            theta += step / max(1, abs(step).max())
            if abs(step).max() < 1e-10:
                break
        return theta[1:], theta[0]
  - |
    import numpy as np


    def poisson_deviance(counts, mu):
        ratio = np.where(counts > 0, counts / mu, 1)
        return 2 * np.mean(counts * np.log(ratio) - counts + mu)


    def fit_poisson(X, counts, exposure):
        A = np.column_stack([X, np.ones(len(X))])
        mu = counts + 0.5
        for _ in range(25):
            z = np.log(mu / exposure) + (counts - mu) / mu
            weighted = A.T * mu
            theta = np.linalg.solve(weighted @ A, weighted @ z)
            mu = exposure * np.exp(A @ theta)
        return theta[:-1], theta[-1]
equivalent:
  - mutant: 'mu = counts + 1.5'
    why: The minimum is unique, and the rounds reach it from this guess too.
  - mutant: 'for _ in range(26):'
    why: The fit has converged by then.
plots:
  - title: A curve that stays positive
    caption: The dashed least-squares line predicts negative counts on the left. The Poisson fit stays above zero there, and
      bends upwards with the data on the right.
    x_label: age of the machine
    y_label: faults in a year
    setup: |
      x = np.linspace(0, 10, 50)
      counts = rng.poisson(np.exp(0.4 * x - 1))
      w, b = fit_poisson(x[:, None], counts, np.ones(50))
    points:
      - {x: x, y: counts}
    curves:
      - {name: Poisson fit, x: x, y: 'np.exp(w[0] * x + b)'}
      - {name: straight line, x: x, y: 'np.polyval(np.polyfit(x, counts, 1), x)', dashed: true}
follow_up:
  question: Why not take the logarithm of the counts and fit that by ordinary least squares?
  answer: |
    A count of zero has no logarithm, and whatever constant you add to avoid that changes the answer. Also, the mean of a
    logarithm is below the logarithm of the mean, so the predictions tend to come out too low. At the Poisson minimum, the
    derivative for the intercept gives $\sum_i \mu_i = \sum_i y_i$: the model predicts exactly the total that was seen.
related: [locally-weighted-regression, newton-logistic]
