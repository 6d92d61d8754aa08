format: 1
title: A Gaussian mixture fitted by EM
difficulty: hard
order: 150
prompt: |
  k-means gives each sample wholly to one round cluster. A **Gaussian mixture** lets clusters have their own sizes and
  shapes, and shares each sample between them. It is a full model of the data's density:

  $$
  p(x) = \sum_{j=1}^{k} \pi_j \, \mathcal{N}_j(x), \qquad
  \ln \mathcal{N}_j(x) = -\tfrac12 \left[ d \ln 2\pi + \ln \det \Sigma_j + (x - \mu_j)^\top \Sigma_j^{-1} (x - \mu_j) \right]
  $$

  There are $d$ features and $k$ components. Component $j$ has a weight $\pi_j$, a mean $\mu_j$ and a covariance
  $\Sigma_j$. The $\pi$ in $\ln 2\pi$ is the usual constant. One step of **expectation–maximisation** (EM) on $n$ samples
  $x_i$ has two halves.

  **E.** Work out each component's *responsibility* for each sample, $r_{ij} = \pi_j \mathcal{N}_j(x_i) / p(x_i)$.

  **M.** With $N_j = \sum_i r_{ij}$, set

  $$
  \pi_j = \frac{N_j}{n}, \qquad \mu_j = \frac{1}{N_j} \sum_i r_{ij} x_i, \qquad
  \Sigma_j = \frac{1}{N_j} \sum_i r_{ij} (x_i - \mu_j)(x_i - \mu_j)^\top + \rho I
  $$

  The covariance uses the **new** mean. $I$ is the identity, and $\rho > 0$ keeps $\Sigma_j$ invertible.

  Write a class `GaussianMixture`:

  - `GaussianMixture(means, reg)` takes the starting means, a float array of shape `(k, d)`, and $\rho$. The weights start
    at $1/k$ and each covariance at exactly $I$. The attributes `weights`, `means` and `covariances` always hold the
    current parameters, as arrays of shapes `(k,)`, `(k, d)` and `(k, d, d)`, in the order of the starting means.
  - `fit(X, steps)` takes exactly `steps` EM steps from the current parameters, and returns `self`. `steps` may be 0.
  - `responsibilities(X)` returns $r_{ij}$ under the current parameters, with shape `(n, k)`.
  - `log_density(X)` returns $\ln p(x_i)$ under the current parameters, with shape `(n,)`.

  Each `X` is a float array of shape `(n, d)`, and $n$, $k$ and $d$ are at least 1. Every method works on a new model. A
  sample may be so far away that all its densities underflow to 0, and the results must still be right. No $N_j$ ever
  becomes 0.
entrypoint: GaussianMixture
starter: |
  import numpy as np


  class GaussianMixture:
      """A mixture of Gaussians with full covariances, fitted by EM."""

      def __init__(self, means, reg):
          """Set weights (k,), means (k, d) and covariances (k, d, d) to their starting values."""
          ...

      def log_density(self, X):
          """Return the log of the mixture's density at each sample, shape (n,)."""
          ...

      def responsibilities(self, X):
          """Return each component's share of each sample, shape (n, k)."""
          ...

      def fit(self, X, steps):
          """Take the given number of EM steps, and return self."""
          ...
solution: |
  import numpy as np


  class GaussianMixture:
      def __init__(self, means, reg):
          k, d = means.shape
          self.reg = reg
          self.weights = np.full(k, 1 / k)
          self.means = means.copy()
          self.covariances = np.array([np.eye(d)] * k)

      def _log_joint(self, X):
          columns = []
          for weight, mean, cov in zip(self.weights, self.means, self.covariances):
              offsets = (X - mean).T
              squared = (offsets * np.linalg.solve(cov, offsets)).sum(axis=0)
              log_det = np.linalg.slogdet(2 * np.pi * cov)[1]
              columns.append(np.log(weight) - (log_det + squared) / 2)
          return np.column_stack(columns)

      def log_density(self, X):
          return np.logaddexp.reduce(self._log_joint(X), axis=1)

      def responsibilities(self, X):
          return np.exp(self._log_joint(X) - self.log_density(X)[:, None])

      def fit(self, X, steps):
          n, d = X.shape
          for _ in range(steps):
              r = self.responsibilities(X)
              totals = r.sum(axis=0)
              self.weights = totals / n
              means = r.T @ X / totals[:, None]
              for j, total in enumerate(totals):
                  offsets = X - means[j]
                  self.covariances[j] = (r[:, j] * offsets.T) @ offsets / total + self.reg * np.eye(d)
              self.means = means
          return self
compare:
  atol: 1e-7
rules:
  vectorised: true
  keep_arguments: true
hints:
  - All three methods rest on one `(n, k)` table, $\ln \pi_j + \ln \mathcal{N}_j(x_i)$. Write that first, with a loop
    over the components.
  - Stay in logarithms. The log density is `np.logaddexp.reduce(table, axis=1)`, and the responsibilities are the
    exponential of the table minus that. Use `np.linalg.slogdet` and `np.linalg.solve` for the Gaussian.
  - In each step, let `r = self.responsibilities(X)` and `totals = r.sum(axis=0)`. The means are `r.T @ X / totals[:,
    None]`. With `offsets = X - means[j]`, covariance `j` is `(r[:, j] * offsets.T) @ offsets / totals[j] + reg *
    np.eye(d)`.
examples:
  - setup: |
      X = np.array([[-1.0], [1.0], [18.0], [20.0], [22.0], [20.0], [20.0]])
      model = GaussianMixture(np.array([[0.5], [19.0]]), 0.1).fit(X, 1)
    call: (model.weights * 7, model.means, model.covariances)
    expect: ([2.0, 5.0], [[0.0], [20.0]], [[[1.1]], [[1.7]]])
    explain: The groups are so far apart that each responsibility is all but 0 or 1. The components take 2 and 5 of the
      7 samples, whose variances are 1 and 1.6 before $\rho$ is added.
  - call: GaussianMixture(np.array([[-1.0, 0.0], [1.0, 0.0]]), 0.1).responsibilities(np.array([[0.0, 3.0], [100.0, 0.0]]))
    expect: [[0.5, 0.5], [0.0, 1.0]]
    explain: The first sample is equally far from both means. Both densities underflow at the second, but their
      logarithms differ by 200, which settles the matter.
snippets:
  groups: &groups |
    start = np.array([[-1.0, 0.0], [1.5, 1.0], [0.0, -1.5]])
    X = (1.5 * start[rng.integers(3, size=n)] + rng.normal(size=(n, 2)) @ [[1, 0.6], [0, 0.5]]).round(2)
tests:
  - name: parameters after a few steps
    setup: [*groups, "model = GaussianMixture(start, 0.05).fit(X, 3)"]
    call: (model.weights, model.means, model.covariances)
    sizes: [1, 8, 150]
  - name: new samples after fitting
    setup: [*groups, "model = GaussianMixture(start, 0.05).fit(X, 5)", "new = rng.normal(size=(4, 2)).round(2)"]
    call: (model.log_density(new), model.responsibilities(new))
    sizes: [1, 40]
  - name: a second fit carries on
    setup: *groups
    call: GaussianMixture(start, 0.1).fit(X, 1).fit(X, 2).means
    sizes: [20]
  - name: no steps
    setup: |
      X = np.array([[0.5, 1.0, -1.0]])
      model = GaussianMixture(np.array([[0.0, 1.0, 2.0], [1.0, 0.0, 0.0]]), 0.3).fit(X, 0)
    call: (model.weights, model.means, model.covariances, model.log_density(X))
  - name: one component and a constant feature
    setup: |
      X = np.array([[1.0, 4.0], [2.0, 4.0], [6.0, 4.0]])
      model = GaussianMixture(np.array([[0.0, 0.0]]), 0.001).fit(X, 1)
    call: (model.covariances, model.log_density(X))
  - name: a distant sample
    setup: |
      X = np.array([[-1.2], [0.3], [2.5], [3.4], [90.0]])
      model = GaussianMixture(np.array([[0.0], [3.0]]), 0.01).fit(X, 2)
    call: (model.means, model.log_density(np.array([[-4000.0], [1.0]])))
mistakes:
  - message: Your covariances are measured about the old means. Update each mean first, and use the new one.
    code: |
      import numpy as np

      class GaussianMixture:
          def __init__(self, means, reg):
              k, d = means.shape
              self.reg = reg
              self.weights = np.full(k, 1 / k)
              self.means = means.copy()
              self.covariances = np.array([np.eye(d)] * k)

          def _log_joint(self, X):
              columns = []
              for weight, mean, cov in zip(self.weights, self.means, self.covariances):
                  offsets = (X - mean).T
                  squared = (offsets * np.linalg.solve(cov, offsets)).sum(axis=0)
                  log_det = np.linalg.slogdet(2 * np.pi * cov)[1]
                  columns.append(np.log(weight) - (log_det + squared) / 2)
              return np.column_stack(columns)

          def log_density(self, X):
              return np.logaddexp.reduce(self._log_joint(X), axis=1)

          def responsibilities(self, X):
              return np.exp(self._log_joint(X) - self.log_density(X)[:, None])

          def fit(self, X, steps):
              n, d = X.shape
              for _ in range(steps):
                  r = self.responsibilities(X)
                  totals = r.sum(axis=0)
                  self.weights = totals / n
                  means = r.T @ X / totals[:, None]
                  for j, total in enumerate(totals):
                      offsets = X - self.means[j]
                      self.covariances[j] = (r[:, j] * offsets.T) @ offsets / total + self.reg * np.eye(d)
                  self.means = means
              return self
  - message: You leave the weights out of the mixture. Add `log(weight)` to each component's log density.
    code: |
      import numpy as np

      class GaussianMixture:
          def __init__(self, means, reg):
              k, d = means.shape
              self.reg = reg
              self.weights = np.full(k, 1 / k)
              self.means = means.copy()
              self.covariances = np.array([np.eye(d)] * k)

          def _log_joint(self, X):
              columns = []
              for weight, mean, cov in zip(self.weights, self.means, self.covariances):
                  offsets = (X - mean).T
                  squared = (offsets * np.linalg.solve(cov, offsets)).sum(axis=0)
                  log_det = np.linalg.slogdet(2 * np.pi * cov)[1]
                  columns.append(-(log_det + squared) / 2)
              return np.column_stack(columns)

          def log_density(self, X):
              return np.logaddexp.reduce(self._log_joint(X), axis=1)

          def responsibilities(self, X):
              return np.exp(self._log_joint(X) - self.log_density(X)[:, None])

          def fit(self, X, steps):
              n, d = X.shape
              for _ in range(steps):
                  r = self.responsibilities(X)
                  totals = r.sum(axis=0)
                  self.weights = totals / n
                  means = r.T @ X / totals[:, None]
                  for j, total in enumerate(totals):
                      offsets = X - means[j]
                      self.covariances[j] = (r[:, j] * offsets.T) @ offsets / total + self.reg * np.eye(d)
                  self.means = means
              return self
  - message: You divide each covariance by the number of samples. Divide by the component's total responsibility.
    code: |
      import numpy as np

      class GaussianMixture:
          def __init__(self, means, reg):
              k, d = means.shape
              self.reg = reg
              self.weights = np.full(k, 1 / k)
              self.means = means.copy()
              self.covariances = np.array([np.eye(d)] * k)

          def _log_joint(self, X):
              columns = []
              for weight, mean, cov in zip(self.weights, self.means, self.covariances):
                  offsets = (X - mean).T
                  squared = (offsets * np.linalg.solve(cov, offsets)).sum(axis=0)
                  log_det = np.linalg.slogdet(2 * np.pi * cov)[1]
                  columns.append(np.log(weight) - (log_det + squared) / 2)
              return np.column_stack(columns)

          def log_density(self, X):
              return np.logaddexp.reduce(self._log_joint(X), axis=1)

          def responsibilities(self, X):
              return np.exp(self._log_joint(X) - self.log_density(X)[:, None])

          def fit(self, X, steps):
              n, d = X.shape
              for _ in range(steps):
                  r = self.responsibilities(X)
                  totals = r.sum(axis=0)
                  self.weights = totals / n
                  means = r.T @ X / totals[:, None]
                  for j, total in enumerate(totals):
                      offsets = X - means[j]
                      self.covariances[j] = (r[:, j] * offsets.T) @ offsets / n + self.reg * np.eye(d)
                  self.means = means
              return self
  - message: You add `reg` to every entry of the covariance. It belongs on the diagonal only.
    code: |
      import numpy as np

      class GaussianMixture:
          def __init__(self, means, reg):
              k, d = means.shape
              self.reg = reg
              self.weights = np.full(k, 1 / k)
              self.means = means.copy()
              self.covariances = np.array([np.eye(d)] * k)

          def _log_joint(self, X):
              columns = []
              for weight, mean, cov in zip(self.weights, self.means, self.covariances):
                  offsets = (X - mean).T
                  squared = (offsets * np.linalg.solve(cov, offsets)).sum(axis=0)
                  log_det = np.linalg.slogdet(2 * np.pi * cov)[1]
                  columns.append(np.log(weight) - (log_det + squared) / 2)
              return np.column_stack(columns)

          def log_density(self, X):
              return np.logaddexp.reduce(self._log_joint(X), axis=1)

          def responsibilities(self, X):
              return np.exp(self._log_joint(X) - self.log_density(X)[:, None])

          def fit(self, X, steps):
              n, d = X.shape
              for _ in range(steps):
                  r = self.responsibilities(X)
                  totals = r.sum(axis=0)
                  self.weights = totals / n
                  means = r.T @ X / totals[:, None]
                  for j, total in enumerate(totals):
                      offsets = X - means[j]
                      self.covariances[j] = (r[:, j] * offsets.T) @ offsets / total + self.reg
                  self.means = means
              return self
  - message: The densities of a distant sample underflow to 0 before you add them. Combine their logarithms with
      `np.logaddexp`, or subtract the largest before exponentiating.
    code: |
      import numpy as np

      class GaussianMixture:
          def __init__(self, means, reg):
              k, d = means.shape
              self.reg = reg
              self.weights = np.full(k, 1 / k)
              self.means = means.copy()
              self.covariances = np.array([np.eye(d)] * k)

          def _log_joint(self, X):
              columns = []
              for weight, mean, cov in zip(self.weights, self.means, self.covariances):
                  offsets = (X - mean).T
                  squared = (offsets * np.linalg.solve(cov, offsets)).sum(axis=0)
                  log_det = np.linalg.slogdet(2 * np.pi * cov)[1]
                  columns.append(np.log(weight) - (log_det + squared) / 2)
              return np.column_stack(columns)

          def log_density(self, X):
              return np.log(np.exp(self._log_joint(X)).sum(axis=1))

          def responsibilities(self, X):
              return np.exp(self._log_joint(X) - self.log_density(X)[:, None])

          def fit(self, X, steps):
              n, d = X.shape
              for _ in range(steps):
                  r = self.responsibilities(X)
                  totals = r.sum(axis=0)
                  self.weights = totals / n
                  means = r.T @ X / totals[:, None]
                  for j, total in enumerate(totals):
                      offsets = X - means[j]
                      self.covariances[j] = (r[:, j] * offsets.T) @ offsets / total + self.reg * np.eye(d)
                  self.means = means
              return self
alternatives:
  - |
    import numpy as np

    class GaussianMixture:
        def __init__(self, means, reg):
            k, d = means.shape
            self.weights, self.means, self.ridge = np.ones(k) / k, np.array(means), reg * np.eye(d)
            self.covariances = np.tile(np.eye(d), (k, 1, 1))

        def expect(self, X):
            values, vectors = np.linalg.eigh(self.covariances)
            white = np.einsum("nkd,kde->nke", X[:, None] - self.means, vectors) / np.sqrt(values)
            logs = np.log(self.weights) - 0.5 * (white**2 + np.log(2 * np.pi * values)).sum(axis=2)
            top = logs.max(axis=1)
            shares = np.exp(logs - top[:, None])
            return shares / shares.sum(axis=1, keepdims=True), top + np.log(shares.sum(axis=1))

        def responsibilities(self, X):
            return self.expect(X)[0]

        def log_density(self, X):
            return self.expect(X)[1]

        def fit(self, X, steps):
            for _ in range(steps):
                r = self.responsibilities(X)
                self.weights = r.mean(axis=0)
                r = r / r.sum(axis=0)
                self.means = r.T @ X
                offsets = X[:, None] - self.means
                self.covariances = np.einsum("nk,nkd,nke->kde", r, offsets, offsets) + self.ridge
            return self
  - |
    import numpy as np


    class GaussianMixture:
        def __init__(self, means, reg):
            k, d = means.shape
            self.weights = np.full(k, 1 / k)
            self.means = means.copy()
            self.covariances = np.tile(np.eye(d), (k, 1, 1))
            self.reg = reg

        def log_joint(self, X):
            offsets = X[:, None] - self.means
            squared = np.einsum("nka,kab,nkb->nk", offsets, np.linalg.inv(self.covariances), offsets)
            log_det = np.linalg.slogdet(self.covariances)[1]
            return np.log(self.weights) - 0.5 * (X.shape[1] * np.log(2 * np.pi) + log_det + squared)

        def log_density(self, X):
            return np.logaddexp.reduce(self.log_joint(X), axis=1)

        def responsibilities(self, X):
            return np.exp(self.log_joint(X) - self.log_density(X)[:, None])

        def fit(self, X, steps):
            n, d = X.shape
            for _ in range(steps):
                r = self.responsibilities(X)
                counts = r.sum(axis=0)
                self.weights = counts / n
                self.means = r.T @ X / counts[:, None]
                offsets = X[:, None] - self.means
                scatter = np.einsum("nk,nka,nkb->kab", r, offsets, offsets)
                self.covariances = scatter / counts[:, None, None] + self.reg * np.eye(d)
            return self
plots:
  - title: Two crossing streaks
    caption: The groups share a centre and differ only in shape, so no nearest-centre rule could part them. The
      background is the square root of the fitted density, and each sample is marked by its most responsible component.
    equal_axes: true
    setup: |
      X = np.r_[rng.normal(size=(80, 2)) @ [[1.6, 1.2], [-0.15, 0.2]], rng.normal(size=(80, 2)) @ [[1.6, -1.2], [0.15, 0.2]]]
      model = GaussianMixture(np.array([[1.0, 1.0], [1.0, -1.0]]), 0.001).fit(X, 60)
      ticks = np.linspace(-5, 5, 41)
      grid = np.stack(np.meshgrid(ticks, ticks), axis=2).reshape(-1, 2)
    heat_map:
      values: np.exp(np.reshape(model.log_density(grid), (41, 41)) / 2)
      x: ticks
      y: ticks
    points:
      - x: X[:, 0]
        y: X[:, 1]
        labels: np.argmax(model.responsibilities(X), axis=1)
  - title: The fit, step by step
    caption: On the same kind of data, the mean log density climbs and then levels off, with no learning rate to tune.
    x_label: EM steps
    y_label: mean log density
    setup: |
      X = np.r_[rng.normal(size=(80, 2)) @ [[1.6, 1.2], [-0.15, 0.2]], rng.normal(size=(80, 2)) @ [[1.6, -1.2], [0.15, 0.2]]]
      model = GaussianMixture(np.array([[1.0, 1.0], [1.0, -1.0]]), 0.001)
    curves:
      - x: np.arange(1, 31)
        y: '[np.mean(model.fit(X, 1).log_density(X)) for _ in range(30)]'
follow_up:
  question: What can go wrong with $\rho = 0$? And what does EM become if the weights are held equal and every
    covariance is held at $\sigma^2 I$, with $\sigma$ tiny?
  answer: A component can settle on one sample and shrink its covariance towards 0, which sends the likelihood to
    infinity while describing nothing. With equal, tiny, round covariances, the nearest mean takes all the
    responsibility for each sample. The E half is then the labelling step of k-means, and the M half is its centroid
    update.
related: [lloyds-k-means, k-means-plus-plus-seeding]
