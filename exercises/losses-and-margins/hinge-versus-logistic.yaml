format: 1
title: Hinge versus logistic
difficulty: hard
order: 170
prompt: |
  Build both classifiers, and give them a fair contest: the same data, the same penalty, and test samples that neither
  has seen. Each scores a sample as $w \cdot x + b$, and they differ only in the loss $\ell$ of a margin $m$:

  $$
  J(w, b) = \frac{\lambda}{2} \lVert w \rVert^2 + \frac{1}{n} \sum_{i=1}^{n} \ell\bigl(y_i (w \cdot x_i + b)\bigr)
  $$

  Here $w$ holds the weights, $b$ is the intercept, $x_i$ is row $i$ of the $n$ training samples, $y_i$ is its label,
  and $\lambda > 0$ is `lam`. Write three functions. The first two return `(w, b)`, an array of shape `(d,)` and a
  float.

  **`fit_logistic(X, y, lam)`** returns the $w$ and $b$ that minimise $J$ for $\ell(m) = \ln(1 + e^{-m})$. Use any
  method that gets each number right to within $10^{-5}$. Fifteen Newton steps from zero are enough.

  **`fit_svm(X, y, lam, epochs)`** uses $\ell(m) = \max(0, 1 - m)$. Start from zero and take `epochs` full-batch
  subgradient steps, one or more, moving $w$ and $b$ together. A sample counts when its margin is strictly below 1. Step
  $t = 1, 2, \ldots$ has size $0.5 / \sqrt{t}$. The steps hop around the minimum, so return the **mean** of the values
  that $w$ and $b$ have after each step.

  **`compare_classifiers(X_train, y_train, X_test, y_test, lam, epochs)`** runs the contest. First standardise both sets
  with the mean and standard deviation of each *training* column. Divide by $n$ in the variance, and use 1 in place of a
  standard deviation of 0; a constant column holds a whole number here, so rounding does not hide that 0.
  Then fit both models on the training set, and return a dict with these keys:

  - `"logistic_accuracy"` and `"svm_accuracy"`: the share of test samples that each gets right. A model predicts +1 for
    a score above 0, and −1 otherwise.
  - `"agreement"`: the share of test samples on which the two predict the same.
  - `"support"`: the number of training samples whose SVM margin is at most 1.01, as an int.
  - `"log_loss"`: the logistic model's mean logistic loss on the test set.

  Data has shape `(n, d)` and labels are −1 or +1, as lists or arrays of ints or floats. Training labels include both
  classes, and there is at least one test sample. Do not round anything. Loops over steps are fine.
entrypoint: [fit_logistic, fit_svm, compare_classifiers]
starter: |
  import numpy as np


  def fit_logistic(X, y, lam):
      """Return the (w, b) that minimise the penalised logistic loss."""
      ...


  def fit_svm(X, y, lam, epochs):
      """Return the mean (w, b) over `epochs` shrinking subgradient steps."""
      ...


  def compare_classifiers(X_train, y_train, X_test, y_test, lam, epochs):
      """Return a dict of logistic_accuracy, svm_accuracy, agreement, support and log_loss."""
      ...
solution: |
  import numpy as np


  def signed_rows(X, y):
      """Rows whose product with (w, b) is each sample's margin."""
      return np.column_stack([X, np.ones(len(X))]) * np.asarray(y)[:, None]


  def fit_logistic(X, y, lam):
      Z, (n, d) = signed_rows(X, y), np.shape(X)
      penalty = np.diag([lam] * d + [0.0])
      theta = np.zeros(d + 1)
      for _ in range(15):
          q = np.exp(-np.logaddexp(0, Z @ theta))
          hessian = penalty + (Z.T * (q * (1 - q))) @ Z / n
          theta = theta - np.linalg.solve(hessian, penalty @ theta - q @ Z / n)
      return theta[:d], float(theta[d])


  def fit_svm(X, y, lam, epochs):
      Z, (n, d) = signed_rows(X, y), np.shape(X)
      ridge = np.array([lam] * d + [0.0])
      theta, path = np.zeros(d + 1), []
      for t in range(1, epochs + 1):
          subgradient = ridge * theta - (Z @ theta < 1) @ Z / n
          theta = theta - 0.5 / np.sqrt(t) * subgradient
          path.append(theta)
      theta = np.mean(path, axis=0)
      return theta[:d], float(theta[d])


  def compare_classifiers(X_train, y_train, X_test, y_test, lam, epochs):
      centre, spread = np.mean(X_train, axis=0), np.std(X_train, axis=0)
      spread[spread == 0] = 1
      train, test = (X_train - centre) / spread, (X_test - centre) / spread
      w, b = fit_logistic(train, y_train, lam)
      svm_w, svm_b = fit_svm(train, y_train, lam, epochs)
      scores = test @ w + b
      logistic, svm = np.where(scores > 0, 1, -1), np.where(test @ svm_w + svm_b > 0, 1, -1)
      return {
          "logistic_accuracy": float(np.mean(logistic == y_test)),
          "svm_accuracy": float(np.mean(svm == y_test)),
          "agreement": float(np.mean(logistic == svm)),
          "support": int(np.sum((train @ svm_w + svm_b) * y_train <= 1.01)),
          "log_loss": float(np.logaddexp(0, -scores * y_test).mean()),
      }
compare:
  rtol: 1e-4
  atol: 1e-4
rules:
  vectorised: true
hints:
  - Both trainers are close to ones that you have already written. Get each to pass its own example before you start on
    the contest.
  - For the SVM, keep a running total of $w$ and $b$ after each step, and go on stepping from the latest values, not
    from the mean. In the contest, the test set plays no part in the scaling or the fitting.
  - Let `Z` be the data with a column of ones, and each row multiplied by its label, so that `Z @ theta` is the margins.
    The mean hinge has the subgradient `-((Z @ theta < 1) @ Z) / n`. For the logistic loss, put
    `q = 1 / (1 + np.exp(Z @ theta))` in place of the comparison; its Hessian is `(Z.T * (q * (1 - q))) @ Z / n`. Add
    the penalty to each, for the weights only.
examples:
  - call: fit_svm([[1.0], [-1.0]], [1, -1], lam=0.2, epochs=2)
    expect: ([0.65909903], 0.0)
    explain: The first step gives $w = 0.5$. The second adds $0.9 \times 0.5 / \sqrt{2}$ to reach 0.8182, and the result
      is the mean of the two.
  - call: fit_logistic([[1.0], [-1.0]], [1, -1], lam=0.2)
    expect: ([1.1775053], 0.0)
    explain: At this weight the penalty's slope, $0.2\,w$, just balances the samples' pull of $1 / (1 + e^{w})$.
  - call: compare_classifiers([[1], [2], [4], [9]], [-1, -1, 1, 1], [[0], [3], [8]], [-1, 1, 1], 0.1, 50)
    expect: |
      {'logistic_accuracy': 0.66666667, 'svm_accuracy': 0.66666667, 'agreement': 1.0, 'support': 2,
       'log_loss': 0.38773844}
    explain: Logistic regression puts its boundary at 3.7, and the SVM puts its own at 4.5. No test sample lies between
      them, so they agree on all three, and both miss the one at 3.
tests:
  - name: logistic regression on random data
    setup: |
      y = np.r_[1, -1, rng.choice([-1, 1], size=n - 2)]
      X = (rng.normal(size=(n, 2)) + 0.7 * y[:, None] + 0.4).round(2)
    call: fit_logistic(X, y, lam=0.05)
    sizes: [2, 15, 200]
  - name: an SVM on random data
    setup: |
      y = np.r_[1, -1, rng.choice([-1, 1], size=n - 2)]
      X = (rng.normal(size=(n, 2)) + 0.9 * y[:, None] + 0.4).round(3)
    call: fit_svm(X, y, lam=0.13, epochs=12)
    sizes: [2, 15, 200]
  - name: a contest on random data
    setup: |
      y = np.r_[1, -1, rng.choice([-1, 1], size=2 * n - 2, p=[0.35, 0.65])]
      X = ((rng.normal(size=(2 * n, 2)) + 0.6 * y[:, None]) * [1, 20] + [3, -10]).round(3)
    call: compare_classifiers(X[:n], y[:n], X[n:], y[n:], lam=0.07, epochs=15)
    sizes: [3, 14, 120]
  - name: a weak penalty on separable data
    call: fit_logistic([[2, 1, 0], [3, 0, 1], [-1, 1, 1]], [1, 1, -1], lam=0.001)
  - name: a margin of exactly 1
    call: fit_svm([[2.0, 0.0], [0.0, 2.0], [-2.0, 0.0], [0.0, -1.0]], [1, 1, -1, -1], 0.5, 2)
  - name: one epoch on integers
    call: fit_svm(np.array([[3], [1], [-2]]), np.array([1, 1, -1]), lam=1, epochs=1)
  - name: a constant column
    setup: |
      X = [[4, 0], [4, 3], [4, 2], [4, 5], [4, 9]]
    call: compare_classifiers(X, [-1, -1, 1, 1, 1], [[4, 2], [7, 6], [0, -3]], [1, 1, -1], 0.2, 20)
  - name: scores of exactly zero
    call: compare_classifiers([[2], [2]], [1, -1], [[2], [5], [0]], [-1, -1, 1], 0.5, 3)
  - name: margins just above 1
    setup: |
      X = np.linspace(-3, 5, 400)[:, None]
      y = np.where(X[:, 0] > 0.3, 1, -1)
    call: compare_classifiers(X, y, X[::9], y[::9], lam=0.02, epochs=25)
  - name: a wild test sample
    call: compare_classifiers([[0.1], [0.5], [1.2]], [-1, 1, 1], [[9000.0]], [-1], 0.1, 10)
mistakes:
  - message: '`fit_svm` returns the values after the last step. Return the mean of the values after every step.'
    code: |
      import numpy as np

      def signed_rows(X, y):
          """Rows whose product with (w, b) is each sample's margin."""
          return np.column_stack([X, np.ones(len(X))]) * np.asarray(y)[:, None]

      def fit_logistic(X, y, lam):
          Z, (n, d) = signed_rows(X, y), np.shape(X)
          penalty = np.diag([lam] * d + [0.0])
          theta = np.zeros(d + 1)
          for _ in range(15):
              q = np.exp(-np.logaddexp(0, Z @ theta))
              hessian = penalty + (Z.T * (q * (1 - q))) @ Z / n
              theta = theta - np.linalg.solve(hessian, penalty @ theta - q @ Z / n)
          return theta[:d], float(theta[d])

      def fit_svm(X, y, lam, epochs):
          Z, (n, d) = signed_rows(X, y), np.shape(X)
          ridge = np.array([lam] * d + [0.0])
          theta, path = np.zeros(d + 1), []
          for t in range(1, epochs + 1):
              subgradient = ridge * theta - (Z @ theta < 1) @ Z / n
              theta = theta - 0.5 / np.sqrt(t) * subgradient
              path.append(theta)
          return theta[:d], float(theta[d])

      def compare_classifiers(X_train, y_train, X_test, y_test, lam, epochs):
          centre, spread = np.mean(X_train, axis=0), np.std(X_train, axis=0)
          spread[spread == 0] = 1
          train, test = (X_train - centre) / spread, (X_test - centre) / spread
          w, b = fit_logistic(train, y_train, lam)
          svm_w, svm_b = fit_svm(train, y_train, lam, epochs)
          scores = test @ w + b
          logistic, svm = np.where(scores > 0, 1, -1), np.where(test @ svm_w + svm_b > 0, 1, -1)
          return {
              "logistic_accuracy": float(np.mean(logistic == y_test)),
              "svm_accuracy": float(np.mean(svm == y_test)),
              "agreement": float(np.mean(logistic == svm)),
              "support": int(np.sum((train @ svm_w + svm_b) * y_train <= 1.01)),
              "log_loss": float(np.logaddexp(0, -scores * y_test).mean()),
          }
  - message: Your SVM's mean includes the starting zeros. Average only the values after each step.
    code: |
      import numpy as np

      def signed_rows(X, y):
          """Rows whose product with (w, b) is each sample's margin."""
          return np.column_stack([X, np.ones(len(X))]) * np.asarray(y)[:, None]

      def fit_logistic(X, y, lam):
          Z, (n, d) = signed_rows(X, y), np.shape(X)
          penalty = np.diag([lam] * d + [0.0])
          theta = np.zeros(d + 1)
          for _ in range(15):
              q = np.exp(-np.logaddexp(0, Z @ theta))
              hessian = penalty + (Z.T * (q * (1 - q))) @ Z / n
              theta = theta - np.linalg.solve(hessian, penalty @ theta - q @ Z / n)
          return theta[:d], float(theta[d])

      def fit_svm(X, y, lam, epochs):
          Z, (n, d) = signed_rows(X, y), np.shape(X)
          ridge = np.array([lam] * d + [0.0])
          theta, path = np.zeros(d + 1), [np.zeros(d + 1)]
          for t in range(1, epochs + 1):
              subgradient = ridge * theta - (Z @ theta < 1) @ Z / n
              theta = theta - 0.5 / np.sqrt(t) * subgradient
              path.append(theta)
          theta = np.mean(path, axis=0)
          return theta[:d], float(theta[d])

      def compare_classifiers(X_train, y_train, X_test, y_test, lam, epochs):
          centre, spread = np.mean(X_train, axis=0), np.std(X_train, axis=0)
          spread[spread == 0] = 1
          train, test = (X_train - centre) / spread, (X_test - centre) / spread
          w, b = fit_logistic(train, y_train, lam)
          svm_w, svm_b = fit_svm(train, y_train, lam, epochs)
          scores = test @ w + b
          logistic, svm = np.where(scores > 0, 1, -1), np.where(test @ svm_w + svm_b > 0, 1, -1)
          return {
              "logistic_accuracy": float(np.mean(logistic == y_test)),
              "svm_accuracy": float(np.mean(svm == y_test)),
              "agreement": float(np.mean(logistic == svm)),
              "support": int(np.sum((train @ svm_w + svm_b) * y_train <= 1.01)),
              "log_loss": float(np.logaddexp(0, -scores * y_test).mean()),
          }
  - message: Your SVM's steps all have size 0.5. Step `t` has size `0.5 / sqrt(t)`.
    code: |
      import numpy as np

      def signed_rows(X, y):
          """Rows whose product with (w, b) is each sample's margin."""
          return np.column_stack([X, np.ones(len(X))]) * np.asarray(y)[:, None]

      def fit_logistic(X, y, lam):
          Z, (n, d) = signed_rows(X, y), np.shape(X)
          penalty = np.diag([lam] * d + [0.0])
          theta = np.zeros(d + 1)
          for _ in range(15):
              q = np.exp(-np.logaddexp(0, Z @ theta))
              hessian = penalty + (Z.T * (q * (1 - q))) @ Z / n
              theta = theta - np.linalg.solve(hessian, penalty @ theta - q @ Z / n)
          return theta[:d], float(theta[d])

      def fit_svm(X, y, lam, epochs):
          Z, (n, d) = signed_rows(X, y), np.shape(X)
          ridge = np.array([lam] * d + [0.0])
          theta, path = np.zeros(d + 1), []
          for t in range(1, epochs + 1):
              subgradient = ridge * theta - (Z @ theta < 1) @ Z / n
              theta = theta - 0.5 * subgradient
              path.append(theta)
          theta = np.mean(path, axis=0)
          return theta[:d], float(theta[d])

      def compare_classifiers(X_train, y_train, X_test, y_test, lam, epochs):
          centre, spread = np.mean(X_train, axis=0), np.std(X_train, axis=0)
          spread[spread == 0] = 1
          train, test = (X_train - centre) / spread, (X_test - centre) / spread
          w, b = fit_logistic(train, y_train, lam)
          svm_w, svm_b = fit_svm(train, y_train, lam, epochs)
          scores = test @ w + b
          logistic, svm = np.where(scores > 0, 1, -1), np.where(test @ svm_w + svm_b > 0, 1, -1)
          return {
              "logistic_accuracy": float(np.mean(logistic == y_test)),
              "svm_accuracy": float(np.mean(svm == y_test)),
              "agreement": float(np.mean(logistic == svm)),
              "support": int(np.sum((train @ svm_w + svm_b) * y_train <= 1.01)),
              "log_loss": float(np.logaddexp(0, -scores * y_test).mean()),
          }
  - message: You standardise the test set with its own mean and spread. Use those of the training set for both.
    code: |
      import numpy as np

      def signed_rows(X, y):
          """Rows whose product with (w, b) is each sample's margin."""
          return np.column_stack([X, np.ones(len(X))]) * np.asarray(y)[:, None]

      def fit_logistic(X, y, lam):
          Z, (n, d) = signed_rows(X, y), np.shape(X)
          penalty = np.diag([lam] * d + [0.0])
          theta = np.zeros(d + 1)
          for _ in range(15):
              q = np.exp(-np.logaddexp(0, Z @ theta))
              hessian = penalty + (Z.T * (q * (1 - q))) @ Z / n
              theta = theta - np.linalg.solve(hessian, penalty @ theta - q @ Z / n)
          return theta[:d], float(theta[d])

      def fit_svm(X, y, lam, epochs):
          Z, (n, d) = signed_rows(X, y), np.shape(X)
          ridge = np.array([lam] * d + [0.0])
          theta, path = np.zeros(d + 1), []
          for t in range(1, epochs + 1):
              subgradient = ridge * theta - (Z @ theta < 1) @ Z / n
              theta = theta - 0.5 / np.sqrt(t) * subgradient
              path.append(theta)
          theta = np.mean(path, axis=0)
          return theta[:d], float(theta[d])

      def compare_classifiers(X_train, y_train, X_test, y_test, lam, epochs):
          centre, spread = np.mean(X_train, axis=0), np.std(X_train, axis=0)
          spread[spread == 0] = 1
          train = (X_train - centre) / spread
          test = (X_test - np.mean(X_test, axis=0)) / np.where(np.std(X_test, axis=0) == 0, 1, np.std(X_test, axis=0))
          w, b = fit_logistic(train, y_train, lam)
          svm_w, svm_b = fit_svm(train, y_train, lam, epochs)
          scores = test @ w + b
          logistic, svm = np.where(scores > 0, 1, -1), np.where(test @ svm_w + svm_b > 0, 1, -1)
          return {
              "logistic_accuracy": float(np.mean(logistic == y_test)),
              "svm_accuracy": float(np.mean(svm == y_test)),
              "agreement": float(np.mean(logistic == svm)),
              "support": int(np.sum((train @ svm_w + svm_b) * y_train <= 1.01)),
              "log_loss": float(np.logaddexp(0, -scores * y_test).mean()),
          }
  - message: Your standard deviation divides by `n - 1`. Divide by `n`, as `np.std` does by default.
    code: |
      import numpy as np

      def signed_rows(X, y):
          """Rows whose product with (w, b) is each sample's margin."""
          return np.column_stack([X, np.ones(len(X))]) * np.asarray(y)[:, None]

      def fit_logistic(X, y, lam):
          Z, (n, d) = signed_rows(X, y), np.shape(X)
          penalty = np.diag([lam] * d + [0.0])
          theta = np.zeros(d + 1)
          for _ in range(15):
              q = np.exp(-np.logaddexp(0, Z @ theta))
              hessian = penalty + (Z.T * (q * (1 - q))) @ Z / n
              theta = theta - np.linalg.solve(hessian, penalty @ theta - q @ Z / n)
          return theta[:d], float(theta[d])

      def fit_svm(X, y, lam, epochs):
          Z, (n, d) = signed_rows(X, y), np.shape(X)
          ridge = np.array([lam] * d + [0.0])
          theta, path = np.zeros(d + 1), []
          for t in range(1, epochs + 1):
              subgradient = ridge * theta - (Z @ theta < 1) @ Z / n
              theta = theta - 0.5 / np.sqrt(t) * subgradient
              path.append(theta)
          theta = np.mean(path, axis=0)
          return theta[:d], float(theta[d])

      def compare_classifiers(X_train, y_train, X_test, y_test, lam, epochs):
          centre, spread = np.mean(X_train, axis=0), np.std(X_train, axis=0, ddof=1)
          spread[spread == 0] = 1
          train, test = (X_train - centre) / spread, (X_test - centre) / spread
          w, b = fit_logistic(train, y_train, lam)
          svm_w, svm_b = fit_svm(train, y_train, lam, epochs)
          scores = test @ w + b
          logistic, svm = np.where(scores > 0, 1, -1), np.where(test @ svm_w + svm_b > 0, 1, -1)
          return {
              "logistic_accuracy": float(np.mean(logistic == y_test)),
              "svm_accuracy": float(np.mean(svm == y_test)),
              "agreement": float(np.mean(logistic == svm)),
              "support": int(np.sum((train @ svm_w + svm_b) * y_train <= 1.01)),
              "log_loss": float(np.logaddexp(0, -scores * y_test).mean()),
          }
  - message: Both of your models penalise the intercept. The penalty is on `w` alone.
    code: |
      import numpy as np

      def signed_rows(X, y):
          """Rows whose product with (w, b) is each sample's margin."""
          return np.column_stack([X, np.ones(len(X))]) * np.asarray(y)[:, None]

      def fit_logistic(X, y, lam):
          Z, (n, d) = signed_rows(X, y), np.shape(X)
          penalty = np.diag([lam] * (d + 1))
          theta = np.zeros(d + 1)
          for _ in range(15):
              q = np.exp(-np.logaddexp(0, Z @ theta))
              hessian = penalty + (Z.T * (q * (1 - q))) @ Z / n
              theta = theta - np.linalg.solve(hessian, penalty @ theta - q @ Z / n)
          return theta[:d], float(theta[d])

      def fit_svm(X, y, lam, epochs):
          Z, (n, d) = signed_rows(X, y), np.shape(X)
          ridge = np.array([lam] * (d + 1))
          theta, path = np.zeros(d + 1), []
          for t in range(1, epochs + 1):
              subgradient = ridge * theta - (Z @ theta < 1) @ Z / n
              theta = theta - 0.5 / np.sqrt(t) * subgradient
              path.append(theta)
          theta = np.mean(path, axis=0)
          return theta[:d], float(theta[d])

      def compare_classifiers(X_train, y_train, X_test, y_test, lam, epochs):
          centre, spread = np.mean(X_train, axis=0), np.std(X_train, axis=0)
          spread[spread == 0] = 1
          train, test = (X_train - centre) / spread, (X_test - centre) / spread
          w, b = fit_logistic(train, y_train, lam)
          svm_w, svm_b = fit_svm(train, y_train, lam, epochs)
          scores = test @ w + b
          logistic, svm = np.where(scores > 0, 1, -1), np.where(test @ svm_w + svm_b > 0, 1, -1)
          return {
              "logistic_accuracy": float(np.mean(logistic == y_test)),
              "svm_accuracy": float(np.mean(svm == y_test)),
              "agreement": float(np.mean(logistic == svm)),
              "support": int(np.sum((train @ svm_w + svm_b) * y_train <= 1.01)),
              "log_loss": float(np.logaddexp(0, -scores * y_test).mean()),
          }
alternatives:
  - |
    import numpy as np

    def fit_logistic(X, y, lam):
        A, target = np.c_[X, np.ones(len(X))], np.array(y) > 0
        ridge = np.append(np.full(A.shape[1] - 1, lam * len(A)), 0)
        theta, step = np.zeros(A.shape[1]), np.inf
        while np.max(np.abs(step)) > 1e-8:
            p = 1 / (1 + np.exp(-A @ theta))
            H = A.T @ (A * (p - p * p)[:, None]) + np.diag(ridge)
            step = np.linalg.solve(H, A.T @ (p - target) + ridge * theta)
            theta -= step
        return theta[:-1], theta[-1]

    def fit_svm(X, y, lam, epochs):
        X, y = np.array(X, dtype=float), np.array(y)
        w = mean_w = np.zeros(X.shape[1])
        b = mean_b = 0.0
        for t in range(1, epochs + 1):
            short, lr = y * (X @ w + b) < 1, 0.5 * t**-0.5
            w, b = (1 - lr * lam) * w + lr * y[short] @ X[short] / len(y), b + lr * y[short].sum() / len(y)
            mean_w, mean_b = mean_w + (w - mean_w) / t, mean_b + (b - mean_b) / t
        return mean_w, mean_b

    def compare_classifiers(X_train, y_train, X_test, y_test, lam, epochs):
        X, y, truth = np.array(X_train), np.array(y_train), np.array(y_test)
        scale = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)
        train, test = ((np.array(part) - X.mean(axis=0)) / scale for part in (X, X_test))
        (w, b), (v, c) = fit_logistic(train, y, lam), fit_svm(train, y, lam, epochs)
        first, second = test @ w + b > 0, test @ v + c > 0
        return dict(
            support=np.count_nonzero(y * (train @ v + c) <= 1.01),
            log_loss=np.mean(np.logaddexp(0, -truth * (test @ w + b))),
            agreement=1 - np.mean(first ^ second),
            logistic_accuracy=np.mean(first == (truth > 0)),
            svm_accuracy=np.mean(second == (truth > 0)),
        )
  - |
    import numpy as np


    def with_intercept(X, lam):
        A = np.column_stack([X, np.ones(len(X))])
        penalty = np.full(A.shape[1], float(lam))
        penalty[-1] = 0
        return A, penalty


    def fit_logistic(X, y, lam):
        A, penalty = with_intercept(X, lam)
        y = np.asarray(y, dtype=float)
        theta = np.zeros(A.shape[1])
        for _ in range(15):
            q = np.exp(-np.logaddexp(0, y * (A @ theta)))
            gradient = penalty * theta - A.T @ (y * q) / len(y)
            hessian = np.diag(penalty) + (A.T * (q * (1 - q))) @ A / len(y)
            theta -= np.linalg.solve(hessian, gradient)
        return theta[:-1], float(theta[-1])


    def fit_svm(X, y, lam, epochs):
        A, penalty = with_intercept(X, lam)
        y = np.asarray(y, dtype=float)
        theta = np.zeros(A.shape[1])
        total = np.zeros_like(theta)
        for t in range(1, epochs + 1):
            pull = y * (y * (A @ theta) < 1)
            theta -= 0.5 / np.sqrt(t) * (penalty * theta - A.T @ pull / len(y))
            total += theta
        return total[:-1] / epochs, float(total[-1] / epochs)


    def compare_classifiers(X_train, y_train, X_test, y_test, lam, epochs):
        X_train, y_train, X_test, y_test = (np.asarray(a, dtype=float) for a in (X_train, y_train, X_test, y_test))
        mean, std = X_train.mean(axis=0), X_train.std(axis=0)
        std[std == 0] = 1
        train, test = (X_train - mean) / std, (X_test - mean) / std
        w, b = fit_logistic(train, y_train, lam)
        svm_w, svm_b = fit_svm(train, y_train, lam, epochs)
        scores = test @ w + b
        logistic = np.where(scores > 0, 1, -1)
        svm = np.where(test @ svm_w + svm_b > 0, 1, -1)
        return {
            "logistic_accuracy": float(np.mean(logistic == y_test)),
            "svm_accuracy": float(np.mean(svm == y_test)),
            "agreement": float(np.mean(logistic == svm)),
            "support": int(np.sum(y_train * (train @ svm_w + svm_b) <= 1.01)),
            "log_loss": float(np.logaddexp(0, -y_test * scores).mean()),
        }
equivalent:
  - mutant: 'return np.column_stack([X, np.ones(len(X))]) / np.asarray(y)[:, None]'
    why: Labels are -1 or +1, so dividing by one is multiplying by it.
  - mutant: 'theta = np.ones(d + 1)'
    why: The minimum is unique, and Newton's method reaches it from here too.
  - mutant: 'for _ in range(16):'
    why: Newton's method has converged by then.
  - mutant: 'spread[spread == 0] = 2'
    why: A constant column is all zeros once centred, so its weight stays 0.
  - mutant: '"support": int(np.sum((train @ svm_w + svm_b) / y_train <= 1.01)),'
    why: Labels are -1 or +1, so dividing by one is multiplying by it.
  - mutant: '"support": int(np.sum((train @ svm_w + svm_b) * y_train < 1.01)),'
    why: Only a value exactly at the allowance tells them apart, and float noise would decide that.
  - mutant: '"log_loss": float(np.logaddexp(0, -scores / y_test).mean()),'
    why: Labels are -1 or +1, so dividing by one is multiplying by it.
plots:
  - title: Both boundaries
    caption: On this made-up data the two boundaries lie close together. The SVM's rests on the ringed samples alone,
      while every sample has a say in the other.
    x_label: first feature
    y_label: second feature
    setup: |
      y = np.repeat([1, -1], 30)
      X = rng.normal(size=(60, 2)) * 0.85 + y[:, None] * [1.0, 0.7] + [0.4, 0.2]
      w, b = fit_logistic(X, y, 0.05)
      svm_w, svm_b = fit_svm(X, y, 0.05, 500)
    points:
      - x: X[:, 0]
        y: X[:, 1]
        labels: y
        ringed: y * (X @ svm_w + svm_b) <= 1.01
    boundaries:
      - name: logistic regression
        w: w
        b: b
      - name: SVM
        w: svm_w
        b: svm_b
        margins: true
  - title: The contest as the penalty grows
    caption: The accuracies stay close until a strong penalty makes both models underfit. Meanwhile the street widens,
      and takes in more of the made-up training set.
    x_label: log10 of lam
    y_label: share
    setup: |
      y = rng.choice([1, -1], size=400, p=[0.65, 0.35])
      X = (rng.normal(size=(400, 2)) + y[:, None] * [1.0, 0.7]) * [1, 30] + [5, 100]
      powers = np.linspace(-2.5, 0.5, 13)
      runs = [compare_classifiers(X[:100], y[:100], X[100:], y[100:], 10**power, 150) for power in powers]
    curves:
      - name: logistic accuracy
        x: powers
        y: '[run["logistic_accuracy"] for run in runs]'
      - name: SVM accuracy
        x: powers
        y: '[run["svm_accuracy"] for run in runs]'
      - name: support vectors
        x: powers
        y: '[run["support"] / 100 for run in runs]'
        dashed: true
follow_up:
  question: The two accuracies are usually close. How would you choose between the models?
  answer: |
    By what else you need. Logistic regression gives probabilities, weights that read as log-odds, and a smooth
    objective that Newton's method finishes in a few steps. The SVM depends on its support vectors alone, which pays off
    with kernels, where each prediction compares the new sample with each of them. Neither is safe from a badly
    mislabelled outlier. Tune the penalty for each model separately, on data other than the test set: it often matters
    more than the choice of loss.
related: [binary-features, reliability-diagram]
