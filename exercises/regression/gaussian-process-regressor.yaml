format: 1
title: A Gaussian process regressor
difficulty: hard
order: 150
prompt: |
  Kernel ridge draws a curve, and Bayesian regression says how sure it is. A **Gaussian process** does both, and can judge
  its own settings as well. It holds a belief about the whole function, in which the values at two points $a$ and $b$ have
  covariance

  $$
  k(a, b) = v \exp\left(-\frac{\lVert a - b \rVert^2}{2\ell^2}\right)
  $$

  Here $v$ is the signal variance, $\ell$ is the length scale, and the distance is Euclidean. Each target is the function's
  value plus independent noise of variance $\sigma^2$.

  For $n$ training rows $x_i$, let $\bar y$ be the mean target and $r = y - \bar y$ the centred targets, which are not
  rescaled. Let $C$ be the matrix of all $k(x_i, x_j)$, with $\sigma^2$ added to its diagonal. At a new point $q$, with
  $k_q$ for the vector of all $k(q, x_i)$, the function has

  $$
  \text{mean} = \bar y + k_q^\top C^{-1} r, \qquad \text{variance} = v - k_q^\top C^{-1} k_q
  $$

  The **log evidence** says how probable the targets were under these settings:

  $$
  -\tfrac12\, r^\top C^{-1} r - \tfrac12 \ln \det C - \tfrac{n}{2} \ln 2\pi
  $$

  Write the class `GaussianProcess(length_scale, signal_var, noise_var)`, whose arguments are $\ell$, $v$ and $\sigma^2$.

  - `fit(X, y)` takes shapes `(n, d)` and `(n,)`, forgets any earlier data and returns `self`. It is always called before
    the other methods.
  - `predict(X_new, noisy=False)` takes shape `(m, d)` and returns `(mean, std)`, each of shape `(m,)`. `std` is the
    function's **standard deviation**. With `noisy=True` it is that of a new target, whose variance is larger by $\sigma^2$.
  - `log_evidence()` returns a float. With a few hundred samples, $\det C$ itself can be too small for a float.

  Then write `choose_length_scale(X, y, candidates, signal_var, noise_var)`, which returns the number in the non-empty list
  `candidates` that gives the highest log evidence. There are no ties for the highest.

  `X`, `y` and `X_new` are NumPy arrays, of ints or floats, with $n, m, d \ge 1$, and rows may repeat. $\ell$ and $v$ are
  positive, and $\sigma^2 \ge 10^{-4}$, so add nothing else to the diagonal.
entrypoint: [GaussianProcess, choose_length_scale]
starter: |
  import numpy as np


  class GaussianProcess:
      """Regression with uncertainty, from an RBF kernel and Gaussian noise."""

      def __init__(self, length_scale, signal_var, noise_var):
          ...

      def fit(self, X, y):
          """Learn from X of shape (n, d) and y of shape (n,), and return self."""
          ...

      def predict(self, X_new, noisy=False):
          """Return (mean, std) at each row of X_new. With noisy, std includes the noise."""
          ...

      def log_evidence(self):
          """Return the log density of the centred training targets."""
          ...


  def choose_length_scale(X, y, candidates, signal_var, noise_var):
      """Return the candidate length scale with the highest log evidence."""
      ...
solution: |
  import numpy as np


  class GaussianProcess:
      def __init__(self, length_scale, signal_var, noise_var):
          self.length_scale, self.signal_var, self.noise_var = length_scale, signal_var, noise_var

      def kernel(self, A, B):
          squared = ((A[:, None] - B) ** 2).sum(axis=2)
          return self.signal_var * np.exp(-squared / (2 * self.length_scale**2))

      def fit(self, X, y):
          self.X, self.level = X, y.mean()
          self.L = np.linalg.cholesky(self.kernel(X, X) + self.noise_var * np.eye(len(X)))
          self.u = np.linalg.solve(self.L, y - self.level)
          return self

      def predict(self, X_new, noisy=False):
          V = np.linalg.solve(self.L, self.kernel(self.X, X_new))
          variance = self.signal_var - (V**2).sum(axis=0)
          return self.level + self.u @ V, np.sqrt(variance + self.noise_var * noisy)

      def log_evidence(self):
          log_det = 2 * np.log(np.diag(self.L)).sum()
          return float(-(self.u @ self.u + log_det + len(self.u) * np.log(2 * np.pi)) / 2)


  def choose_length_scale(X, y, candidates, signal_var, noise_var):
      evidence = [GaussianProcess(each, signal_var, noise_var).fit(X, y).log_evidence() for each in candidates]
      return candidates[np.argmax(evidence)]
rules:
  keep_arguments: true
hints:
  - The mean is kernel ridge on the centred targets, with the noise variance as its penalty. Store the training rows, the
    mean target and what you need of $C$ in `fit`.
  - Factorise $C = LL^\top$ with `np.linalg.cholesky`. Then $a^\top C^{-1} b$ is the dot product of $L^{-1}a$ and $L^{-1}b$,
    and $\ln \det C$ is twice the sum of the logarithms on the diagonal of $L$.
  - Keep `u = np.linalg.solve(L, y - y.mean())`. With `V = np.linalg.solve(L, kernel(X, X_new))`, the mean is
    `y.mean() + u @ V` and the variance is `signal_var - (V**2).sum(axis=0)`. The first term of the log evidence is
    `-u @ u / 2`.
examples:
  - setup: |
      model = GaussianProcess(1.0, 4.0, 4.0).fit(np.array([[0], [100]]), np.array([1, 9]))
    call: model.predict(np.array([[0], [50]]))
    expect: ([3.0, 5.0], [1.41421356, 2.0])
    explain: The samples are too far apart to affect each other. At 0, signal and noise are equally strong, so the mean goes
      halfway from $\bar y = 5$ to the target 1, and the variance halves. At 50 nothing has been learnt.
  - call: GaussianProcess(1.0, 0.75, 0.25).fit(np.array([[0], [100]]), np.array([2, 4])).log_evidence()
    expect: -2.83787707
    explain: Here $C$ is the identity and $r = (-1, 1)$, which gives $-1 - 0 - \ln 2\pi$.
  - call: choose_length_scale(np.arange(5)[:, None], np.array([0, 1, 2, 3, 4]), [0.1, 3.0, 100.0], 4.0, 0.1)
    expect: 3.0
    explain: At 0.1 the steady rise would be a coincidence. At 100 the function is nearly flat, and the rise is too large
      to be noise.
snippets:
  surface: &surface |
    X, X_new = rng.uniform(-2, 2, size=(n, 2)).round(2), rng.uniform(-3, 3, size=(3, 2)).round(2)
    y = (3 + np.sin(X[:, 0]) * X[:, 1] + rng.normal(0, 0.3, size=n)).round(2)
    model = GaussianProcess(1.3, 1.7, 0.2).fit(X, y)
tests:
  - name: predicting the function
    setup: *surface
    call: model.predict(X_new)
    sizes: [1, 3, 40]
  - name: predicting noisy targets
    setup: *surface
    call: model.predict(X_new, noisy=True)
    sizes: [1, 12]
  - name: the log evidence
    setup: *surface
    call: model.log_evidence()
    sizes: [1, 4, 40]
  - name: repeated rows with little noise
    setup: |
      X = np.array([[0], [1], [1], [3]])
    call: GaussianProcess(0.8, 1, 1e-4).fit(X, np.array([2, 5, 6, 1])).predict(X)
  - name: a determinant too small for a float
    setup: |
      x = np.linspace(0, 6, 130)
    call: GaussianProcess(1.5, 1.0, 1e-3).fit(x[:, None], np.sin(x)).log_evidence()
  - name: fitting again, and predicting twice
    setup: |
      model = GaussianProcess(2, 3, 0.5).fit(np.array([[0], [1], [2]]), np.array([50, 60, 40]))
      model.fit(np.array([[1], [4]]), np.array([-1, 2]))
      q = np.array([[2], [90]])
    call: (model.predict(q, noisy=True), model.predict(q), model.log_evidence())
  - name: choosing for slow and fast waves
    setup: |
      x = np.linspace(0, 6, 25)
    call: '[choose_length_scale(x[:, None], 5 + np.sin(f * x), [1.5, 0.1, 4.0, 0.5], 1.0, 0.02) for f in (0.4, 1.2, 4)]'
  - name: a single candidate
    call: choose_length_scale(np.array([[0], [1]]), np.array([1, 3]), [0.7], 2.0, 0.1)
mistakes:
  - message: You return variances. Take the square root to get standard deviations.
    code: |
      import numpy as np

      class GaussianProcess:
          def __init__(self, length_scale, signal_var, noise_var):
              self.length_scale, self.signal_var, self.noise_var = length_scale, signal_var, noise_var

          def kernel(self, A, B):
              squared = ((A[:, None] - B) ** 2).sum(axis=2)
              return self.signal_var * np.exp(-squared / (2 * self.length_scale**2))

          def fit(self, X, y):
              self.X, self.level = X, y.mean()
              self.L = np.linalg.cholesky(self.kernel(X, X) + self.noise_var * np.eye(len(X)))
              self.u = np.linalg.solve(self.L, y - self.level)
              return self

          def predict(self, X_new, noisy=False):
              V = np.linalg.solve(self.L, self.kernel(self.X, X_new))
              variance = self.signal_var - (V**2).sum(axis=0)
              return self.level + self.u @ V, variance + self.noise_var * noisy

          def log_evidence(self):
              log_det = 2 * np.log(np.diag(self.L)).sum()
              return float(-(self.u @ self.u + log_det + len(self.u) * np.log(2 * np.pi)) / 2)

      def choose_length_scale(X, y, candidates, signal_var, noise_var):
          evidence = [GaussianProcess(each, signal_var, noise_var).fit(X, y).log_evidence() for each in candidates]
          return candidates[np.argmax(evidence)]
  - message: Your model falls back to 0 away from the data. Subtract the mean target in `fit`, and add it back in `predict`.
    code: |
      import numpy as np

      class GaussianProcess:
          def __init__(self, length_scale, signal_var, noise_var):
              self.length_scale, self.signal_var, self.noise_var = length_scale, signal_var, noise_var

          def kernel(self, A, B):
              squared = ((A[:, None] - B) ** 2).sum(axis=2)
              return self.signal_var * np.exp(-squared / (2 * self.length_scale**2))

          def fit(self, X, y):
              self.X, self.level = X, 0.0
              self.L = np.linalg.cholesky(self.kernel(X, X) + self.noise_var * np.eye(len(X)))
              self.u = np.linalg.solve(self.L, y - self.level)
              return self

          def predict(self, X_new, noisy=False):
              V = np.linalg.solve(self.L, self.kernel(self.X, X_new))
              variance = self.signal_var - (V**2).sum(axis=0)
              return self.level + self.u @ V, np.sqrt(variance + self.noise_var * noisy)

          def log_evidence(self):
              log_det = 2 * np.log(np.diag(self.L)).sum()
              return float(-(self.u @ self.u + log_det + len(self.u) * np.log(2 * np.pi)) / 2)

      def choose_length_scale(X, y, candidates, signal_var, noise_var):
          evidence = [GaussianProcess(each, signal_var, noise_var).fit(X, y).log_evidence() for each in candidates]
          return candidates[np.argmax(evidence)]
  - message: You add the noise to the standard deviation. Variances add, so include `noise_var` before the square root.
    code: |
      import numpy as np

      class GaussianProcess:
          def __init__(self, length_scale, signal_var, noise_var):
              self.length_scale, self.signal_var, self.noise_var = length_scale, signal_var, noise_var

          def kernel(self, A, B):
              squared = ((A[:, None] - B) ** 2).sum(axis=2)
              return self.signal_var * np.exp(-squared / (2 * self.length_scale**2))

          def fit(self, X, y):
              self.X, self.level = X, y.mean()
              self.L = np.linalg.cholesky(self.kernel(X, X) + self.noise_var * np.eye(len(X)))
              self.u = np.linalg.solve(self.L, y - self.level)
              return self

          def predict(self, X_new, noisy=False):
              V = np.linalg.solve(self.L, self.kernel(self.X, X_new))
              variance = self.signal_var - (V**2).sum(axis=0)
              return self.level + self.u @ V, np.sqrt(variance) + np.sqrt(self.noise_var) * noisy

          def log_evidence(self):
              log_det = 2 * np.log(np.diag(self.L)).sum()
              return float(-(self.u @ self.u + log_det + len(self.u) * np.log(2 * np.pi)) / 2)

      def choose_length_scale(X, y, candidates, signal_var, noise_var):
          evidence = [GaussianProcess(each, signal_var, noise_var).fit(X, y).log_evidence() for each in candidates]
          return candidates[np.argmax(evidence)]
  - message: The determinant underflows to 0 before you take its logarithm. Use `np.linalg.slogdet`, or add up logarithms
      along the diagonal of the Cholesky factor.
    code: |
      import numpy as np

      class GaussianProcess:
          def __init__(self, length_scale, signal_var, noise_var):
              self.length_scale, self.signal_var, self.noise_var = length_scale, signal_var, noise_var

          def kernel(self, A, B):
              squared = ((A[:, None] - B) ** 2).sum(axis=2)
              return self.signal_var * np.exp(-squared / (2 * self.length_scale**2))

          def fit(self, X, y):
              self.X, self.level = X, y.mean()
              self.L = np.linalg.cholesky(self.kernel(X, X) + self.noise_var * np.eye(len(X)))
              self.u = np.linalg.solve(self.L, y - self.level)
              return self

          def predict(self, X_new, noisy=False):
              V = np.linalg.solve(self.L, self.kernel(self.X, X_new))
              variance = self.signal_var - (V**2).sum(axis=0)
              return self.level + self.u @ V, np.sqrt(variance + self.noise_var * noisy)

          def log_evidence(self):
              log_det = np.log(np.linalg.det(self.L @ self.L.T))
              return float(-(self.u @ self.u + log_det + len(self.u) * np.log(2 * np.pi)) / 2)

      def choose_length_scale(X, y, candidates, signal_var, noise_var):
          evidence = [GaussianProcess(each, signal_var, noise_var).fit(X, y).log_evidence() for each in candidates]
          return candidates[np.argmax(evidence)]
  - message: Your log determinant is half what it should be. The determinant of `C` is the square of that of its Cholesky
      factor.
    code: |
      import numpy as np

      class GaussianProcess:
          def __init__(self, length_scale, signal_var, noise_var):
              self.length_scale, self.signal_var, self.noise_var = length_scale, signal_var, noise_var

          def kernel(self, A, B):
              squared = ((A[:, None] - B) ** 2).sum(axis=2)
              return self.signal_var * np.exp(-squared / (2 * self.length_scale**2))

          def fit(self, X, y):
              self.X, self.level = X, y.mean()
              self.L = np.linalg.cholesky(self.kernel(X, X) + self.noise_var * np.eye(len(X)))
              self.u = np.linalg.solve(self.L, y - self.level)
              return self

          def predict(self, X_new, noisy=False):
              V = np.linalg.solve(self.L, self.kernel(self.X, X_new))
              variance = self.signal_var - (V**2).sum(axis=0)
              return self.level + self.u @ V, np.sqrt(variance + self.noise_var * noisy)

          def log_evidence(self):
              log_det = np.log(np.diag(self.L)).sum()
              return float(-(self.u @ self.u + log_det + len(self.u) * np.log(2 * np.pi)) / 2)

      def choose_length_scale(X, y, candidates, signal_var, noise_var):
          evidence = [GaussianProcess(each, signal_var, noise_var).fit(X, y).log_evidence() for each in candidates]
          return candidates[np.argmax(evidence)]
  - message: You choose the length scale with the lowest log evidence. It is not a loss, so higher is better.
    code: |
      import numpy as np

      class GaussianProcess:
          def __init__(self, length_scale, signal_var, noise_var):
              self.length_scale, self.signal_var, self.noise_var = length_scale, signal_var, noise_var

          def kernel(self, A, B):
              squared = ((A[:, None] - B) ** 2).sum(axis=2)
              return self.signal_var * np.exp(-squared / (2 * self.length_scale**2))

          def fit(self, X, y):
              self.X, self.level = X, y.mean()
              self.L = np.linalg.cholesky(self.kernel(X, X) + self.noise_var * np.eye(len(X)))
              self.u = np.linalg.solve(self.L, y - self.level)
              return self

          def predict(self, X_new, noisy=False):
              V = np.linalg.solve(self.L, self.kernel(self.X, X_new))
              variance = self.signal_var - (V**2).sum(axis=0)
              return self.level + self.u @ V, np.sqrt(variance + self.noise_var * noisy)

          def log_evidence(self):
              log_det = 2 * np.log(np.diag(self.L)).sum()
              return float(-(self.u @ self.u + log_det + len(self.u) * np.log(2 * np.pi)) / 2)

      def choose_length_scale(X, y, candidates, signal_var, noise_var):
          evidence = [GaussianProcess(each, signal_var, noise_var).fit(X, y).log_evidence() for each in candidates]
          return candidates[np.argmin(evidence)]
alternatives:
  - |
    import numpy as np

    class GaussianProcess:
        def __init__(self, length_scale, signal_var, noise_var):
            self.scale, self.v, self.noise = length_scale, signal_var, noise_var

        def against_training(self, A):
            return self.v * np.exp(-0.5 * (np.linalg.norm(A[:, None] - self.X, axis=-1) / self.scale) ** 2)

        def fit(self, X, y):
            self.X, self.mean, self.r = X.copy(), y.mean(), y - y.mean()
            self.inverse = np.linalg.inv(self.against_training(X) + self.noise * np.eye(len(y)))
            return self

        def predict(self, X_new, noisy=False):
            K = self.against_training(X_new)
            variance = self.v - np.diag(K @ self.inverse @ K.T) + (self.noise if noisy else 0)
            return self.mean + K @ self.inverse @ self.r, np.maximum(variance, 0) ** 0.5

        def log_evidence(self):
            return (np.linalg.slogdet(self.inverse / (2 * np.pi))[1] - self.r @ self.inverse @ self.r) / 2

    def choose_length_scale(X, y, candidates, signal_var, noise_var):
        return max(candidates, key=lambda each: GaussianProcess(each, signal_var, noise_var).fit(X, y).log_evidence())
  - |
    import numpy as np


    class GaussianProcess:
        def __init__(self, length_scale, signal_var, noise_var):
            self.length_scale, self.signal_var, self.noise_var = length_scale, signal_var, noise_var

        def kernel(self, A, B):
            squared = ((A[:, None] - B) ** 2).sum(axis=2)
            return self.signal_var * np.exp(-squared / (2 * self.length_scale**2))

        def fit(self, X, y):
            self.X, self.offset, self.r = X, y.mean(), y - y.mean()
            self.C = self.kernel(X, X) + self.noise_var * np.eye(len(X))
            self.alpha = np.linalg.solve(self.C, self.r)
            return self

        def predict(self, X_new, noisy=False):
            K = self.kernel(self.X, X_new)
            variance = self.signal_var - (K * np.linalg.solve(self.C, K)).sum(axis=0)
            if noisy:
                variance += self.noise_var
            return self.offset + self.alpha @ K, np.sqrt(variance)

        def log_evidence(self):
            _, log_det = np.linalg.slogdet(self.C)
            return -0.5 * (self.r @ self.alpha + log_det + len(self.r) * np.log(2 * np.pi))


    def choose_length_scale(X, y, candidates, signal_var, noise_var):
        def evidence(scale):
            return GaussianProcess(scale, signal_var, noise_var).fit(X, y).log_evidence()

        return max(candidates, key=evidence)
plots:
  - title: A model that knows where it has not looked
    caption: The dashed curves are two standard deviations from the mean. They pinch in at the samples, swell in the gap,
      and level out on the right, where the mean returns to that of the targets.
    x_label: x
    y_label: y
    setup: &gapped |
      x = np.array([0.0, 0.5, 1.1, 1.6, 2.2, 2.7, 6.0, 6.6, 7.1, 7.7])
      y = 2 + np.sin(1.3 * x) + np.array([0.1, -0.1, 0.0, 0.1, -0.1, 0.1, -0.1, 0.1, 0.0, -0.1])
      grid = np.linspace(-1, 13, 141)
      scale = choose_length_scale(x[:, None], y, [0.1, 0.4, 1.2, 4.0], 1.0, 0.01)
      mean, std = np.asarray(GaussianProcess(scale, 1.0, 0.01).fit(x[:, None], y).predict(grid[:, None]))
    points:
      - {x: x, y: y}
    curves:
      - {name: mean, x: grid, y: mean}
      - {name: upper, x: grid, y: mean + 2 * std, dashed: true}
      - {name: lower, x: grid, y: mean - 2 * std, dashed: true}
  - title: Evidence against length scale
    caption: For the same samples, the evidence peaks at a length scale between 1 and 2. A shorter one fits the points but
      could have fitted anything, and a longer one is too stiff to follow them.
    x_label: length scale
    y_label: log evidence
    setup:
      - *gapped
      - scales = np.linspace(0.1, 2.6, 51)
    curves:
      - {x: scales, y: '[GaussianProcess(each, 1.0, 0.01).fit(x[:, None], y).log_evidence() for each in scales]'}
follow_up:
  question: The formula for the variance never mentions the targets. What does that make possible, and what is the danger?
  answer: |
    With the settings fixed, you can plan where to measure next before you have any results, by going where the variance
    is largest. The danger is that surprising targets do not widen the band. If the length scale or the noise is wrong, the
    model is confidently wrong. The targets affect the uncertainty only through the choice of settings, which is why the
    evidence matters.
related: [kernel-ridge-regression, bayesian-linear-regression]
