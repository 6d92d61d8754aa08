format: 1
title: How many components are enough?
difficulty: easy
order: 40
prompt: |
  Each eigenvalue of a covariance matrix is the variance of the data along one principal direction, and together they
  add up to the total variance. If a few of them hold nearly all of it, you can drop the other directions and lose
  little. With the $d$ eigenvalues sorted so that $\lambda_1 \ge \dots \ge \lambda_d$, direction $j$ has the
  **explained variance ratio**

  $$
  r_j = \frac{\lambda_j}{\lambda_1 + \dots + \lambda_d}
  $$

  Write `explained_variance(cov, target)`, which returns a tuple `(ratios, k)`:

  - `ratios` is an array of shape `(d,)` with every $r_j$, largest first;
  - `k` is the smallest int for which $r_1 + \dots + r_k$ is **at least** `target`.

  `cov` is a float array of shape `(d, d)`, with $d \ge 1$. It is already a covariance matrix: symmetric, not all zero,
  and with no negative eigenvalues, though some may be 0. `target` lies strictly between 0 and 1. You may use
  `np.linalg`.
entrypoint: explained_variance
starter: |
  import numpy as np


  def explained_variance(cov, target):
      """Return (ratios, k): each direction's share of the variance, and how many reach the target.

      cov: a covariance matrix, shape (d, d)
      target: the share of the variance to keep
      """
      ...
solution: |
  import numpy as np


  def explained_variance(cov, target):
      variances = np.linalg.eigvalsh(cov)[::-1]
      ratios = variances / variances.sum()
      return ratios, int((np.cumsum(ratios) < target).sum()) + 1
hints:
  - The diagonal holds the variances of the original features. You need the eigenvalues, which differ when features are
    correlated.
  - For a symmetric matrix, `np.linalg.eigvalsh` gives the eigenvalues from smallest to largest. Reverse them and divide
    by their sum.
  - Count the entries of `np.cumsum(ratios)` that fall short of the target, and add 1.
examples:
  - call: explained_variance(np.array([[5.0, 4.0], [4.0, 5.0]]), 0.8)
    expect: ([0.9, 0.1], 1)
    explain: The features have equal variances but move together. The eigenvalues are 9 and 1, so one direction holds
      90%.
  - call: explained_variance(np.diag([1.0, 4.0, 1.0, 2.0]), 0.75)
    expect: ([0.5, 0.25, 0.125, 0.125], 2)
    exact: true
    explain: The eigenvalues of a diagonal matrix are its diagonal. The two largest hold exactly 75%, which is enough.
tests:
  - name: random covariances
    setup: |
      A = rng.normal(size=(n, n + 2))
      cov = (A @ A.T + 0.1 * np.eye(n)).round(3)
    call: explained_variance(cov, 0.873)
    sizes: [1, 3, 12]
  - name: one feature is a multiple of another
    call: explained_variance(np.array([[1.0, 2.0, 0.0], [2.0, 4.0, 0.0], [0.0, 0.0, 3.0]]), 0.99)
  - name: the same variance in every direction
    call: explained_variance(3 * np.eye(5), 0.95)
  - name: a tiny target
    call: explained_variance(np.array([[0.02, -0.01], [-0.01, 0.05]]), 0.001)
mistakes:
  - message: Your ratios run from smallest to largest, which is the order that `np.linalg.eigvalsh` gives. Reverse them.
    code: |
      import numpy as np

      def explained_variance(cov, target):
          variances = np.linalg.eigvalsh(cov)
          ratios = variances / variances.sum()
          return ratios, int((np.cumsum(ratios) < target).sum()) + 1
  - message: You use the variances of the original features. The principal directions have the eigenvalues as their
      variances.
    code: |
      import numpy as np

      def explained_variance(cov, target):
          variances = np.sort(np.diag(cov))[::-1]
          ratios = variances / variances.sum()
          return ratios, int((np.cumsum(ratios) < target).sum()) + 1
  - message: Your `k` is one too small. It is a count of components, not the index of the last one.
    code: |
      import numpy as np

      def explained_variance(cov, target):
          variances = np.linalg.eigvalsh(cov)[::-1]
          ratios = variances / variances.sum()
          return ratios, int((np.cumsum(ratios) < target).sum())
  - message: You square the eigenvalues. That is right for the singular values of the data, but the eigenvalues of a
      covariance matrix are variances already.
    code: |
      import numpy as np

      def explained_variance(cov, target):
          variances = np.linalg.eigvalsh(cov)[::-1] ** 2
          ratios = variances / variances.sum()
          return ratios, int((np.cumsum(ratios) < target).sum()) + 1
  - message: You take one more component when the target is met exactly. Reaching it is enough.
    code: |
      import numpy as np

      def explained_variance(cov, target):
          variances = np.linalg.eigvalsh(cov)[::-1]
          ratios = variances / variances.sum()
          return ratios, int((np.cumsum(ratios) <= target).sum()) + 1
alternatives:
  - |
    import numpy as np

    def explained_variance(cov, target):
        ratios = np.linalg.svd(cov, compute_uv=False) / np.trace(cov)
        return ratios, next(k for k in range(1, len(cov) + 1) if ratios[:k].sum() >= target)
  - |
    import numpy as np


    def explained_variance(cov, target):
        values = np.linalg.eigvalsh(cov)[::-1]
        ratios = values / values.sum()
        return ratios, int(np.argmax(np.cumsum(ratios) >= target)) + 1
plots:
  - title: Variance kept by the first components
    caption: Twelve features are made from three hidden causes and a little noise. The curve passes 95% at three
      components and then flattens. With twelve independent features there is no such short cut.
    x_label: components
    y_label: share of the variance
    setup: |
      loadings = np.cos(np.outer([1, 2, 3], np.arange(12) + 0.5) * np.pi / 12) * [[3], [2], [1.5]]
      cov = loadings.T @ loadings + 0.2 * np.eye(12)
    curves:
      - name: three hidden causes
        x: np.arange(1, 13)
        y: np.cumsum(explained_variance(cov, 0.95)[0])
      - name: independent features
        x: np.arange(1, 13)
        y: np.cumsum(explained_variance(np.eye(12), 0.95)[0])
      - name: 95%
        x: '[1, 12]'
        y: '[0.95, 0.95]'
        dashed: true
follow_up:
  question: One feature is a length. What happens to the ratios if you record it in millimetres and not in metres?
  answer: Its variance grows a million times, so the first direction points almost along that feature and claims nearly
    everything. No information has changed. Explained variance depends on units, so standardise features that are not on
    a common scale.
related: [pca-and-whitening]
