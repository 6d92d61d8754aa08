format: 1
title: Linear discriminant analysis
difficulty: medium
order: 80
prompt: |
  Linear discriminant analysis (LDA) models each class as a Gaussian, lets the features be correlated, and makes all the
  classes share one covariance matrix. The quadratic terms then cancel, and class $c$ has the linear score
  $w_c \cdot x + b_c$, where

  $$
  w_c = \Sigma^{-1} \mu_c, \qquad b_c = \ln \pi_c - \tfrac12\, \mu_c \cdot w_c
  $$

  Here $\mu_c$ is the mean of the class and $\pi_c$ is its share of the $n$ samples. The pooled covariance measures each
  sample $x_i$ from the mean of its own class $y_i$:

  $$
  \Sigma = \frac{1}{n - C} \sum_{i=1}^{n} (x_i - \mu_{y_i})(x_i - \mu_{y_i})^\top
  $$

  Write `fit_lda(X, y)`, which returns the tuple `(W, b)`, of shapes `(C, d)` and `(C,)`. Row $c$ of `W` is $w_c$.

  - `X` is an array of shape `(n, d)`, of ints or floats, with $d \ge 1$.
  - `y` is an array of `n` integers, among which every class from 0 to $C - 1$ occurs, with $C \ge 2$. Return a row for
    each class, even when there are only two.
  - A class may have a single sample, but $\Sigma$ is always invertible.
entrypoint: fit_lda
starter: |
  import numpy as np


  def fit_lda(X, y):
      """Return (W, b), of shapes (C, d) and (C,), so that X @ W.T + b holds the scores of the classes."""
      ...
solution: |
  import numpy as np


  def fit_lda(X, y):
      means = np.array([X[y == c].mean(axis=0) for c in np.unique(y)])
      centred = X - means[y]
      covariance = centred.T @ centred / (len(X) - len(means))
      W = np.linalg.solve(covariance, means.T).T
      b = np.log(np.bincount(y) / len(y)) - (means * W).sum(axis=1) / 2
      return W, b
rules:
  vectorised: true
hints:
  - Put the class means in a `(C, d)` array. Then `means[y]` gives each sample the mean of its own class.
  - The sum of outer products is one matrix product, `centred.T @ centred`.
  - '`np.linalg.solve(covariance, means.T).T` is `W`, and `(means * W).sum(axis=1)` holds every $\mu_c \cdot w_c$.'
examples:
  - call: fit_lda(np.array([[-1], [1], [3], [5]]), np.array([0, 0, 1, 1]))
    expect: ([[0.0], [2.0]], [-0.6931472, -4.6931472])
    explain: The means are 0 and 4, and the pooled variance is $4/(4 - 2) = 2$. The scores are equal at $x = 2$, half way
      between the means.
  - call: fit_lda(np.array([[1, 1], [-1, -1], [3, 0], [1, 0]]), np.array([0, 0, 1, 1]))
    expect: ([[0.0, 0.0], [2.0, -2.0]], [-0.6931472, -2.6931472])
    explain: $\Sigma$ has rows (2, 1) and (1, 1). The second feature has the same mean in both classes and still gets a
      weight, because it helps to cancel the noise in the first.
tests:
  - name: correlated features
    setup: |
      y = rng.permutation(np.arange(n + 4) % 3)
      X = (rng.normal(size=(n + 4, 2)) @ [[1, 0.7], [0, 0.8]] + y[:, None] * [1, -0.5]).round(2)
    call: fit_lda(X, y)
    sizes: [1, 6, 200]
  - name: a class of one sample
    call: fit_lda(np.array([[1, 2], [4, 1], [2, 6], [3, 3], [9, 9]]), np.array([1, 1, 1, 1, 0]))
  - name: classes of unequal size and spread
    setup: |
      y = np.repeat([2, 0, 1], [20, 5, 9])
      X = (rng.normal(size=(34, 3)) * (1 + y[:, None]) + y[:, None]).round(2)
    call: fit_lda(X, y)
mistakes:
  - message: You centre on the mean of all the data, so the gaps between classes inflate the covariance. Subtract each
      sample's own class mean.
    code: |
      import numpy as np

      def fit_lda(X, y):
          means = np.array([X[y == c].mean(axis=0) for c in np.unique(y)])
          centred = X - X.mean(axis=0)
          covariance = centred.T @ centred / (len(X) - len(means))
          W = np.linalg.solve(covariance, means.T).T
          b = np.log(np.bincount(y) / len(y)) - (means * W).sum(axis=1) / 2
          return W, b
  - message: You divide the scatter by `n`. One mean was estimated for each class, so divide by `n - C`.
    code: |
      import numpy as np

      def fit_lda(X, y):
          means = np.array([X[y == c].mean(axis=0) for c in np.unique(y)])
          centred = X - means[y]
          covariance = centred.T @ centred / len(X)
          W = np.linalg.solve(covariance, means.T).T
          b = np.log(np.bincount(y) / len(y)) - (means * W).sum(axis=1) / 2
          return W, b
  - message: Your intercepts leave out the logarithm of the priors.
    code: |
      import numpy as np

      def fit_lda(X, y):
          means = np.array([X[y == c].mean(axis=0) for c in np.unique(y)])
          centred = X - means[y]
          covariance = centred.T @ centred / (len(X) - len(means))
          W = np.linalg.solve(covariance, means.T).T
          b = -(means * W).sum(axis=1) / 2
          return W, b
  - message: You use only the variances and ignore the correlations. Solve with the whole covariance matrix.
    code: |
      import numpy as np

      def fit_lda(X, y):
          means = np.array([X[y == c].mean(axis=0) for c in np.unique(y)])
          centred = X - means[y]
          covariance = centred.T @ centred / (len(X) - len(means))
          W = means / np.diag(covariance)
          b = np.log(np.bincount(y) / len(y)) - (means * W).sum(axis=1) / 2
          return W, b
alternatives:
  - |
    import numpy as np

    def fit_lda(X, y):
        groups = [X[y == c] for c in range(y.max() + 1)]
        scatter = sum(len(g) * np.atleast_2d(np.cov(g, rowvar=False, bias=True)) for g in groups if len(g) > 1)
        precision = np.linalg.inv(scatter) * (len(y) - len(groups))
        W = np.array([precision @ g.mean(0) for g in groups])
        return W, np.array([np.log(len(g) / len(y)) - w @ g.mean(0) / 2 for g, w in zip(groups, W)])
  - |
    import numpy as np


    def fit_lda(X, y):
        means = np.array([X[y == c].mean(axis=0) for c in np.unique(y)])
        centred = X - means[y]
        pooled = centred.T @ centred / (len(X) - len(means))
        W = means @ np.linalg.inv(pooled)
        return W, np.log(np.bincount(y) / len(y)) - (means * W).sum(axis=1) / 2
plots:
  - title: The boundary follows the clouds
    caption: The means differ from left to right, but the boundary is not upright. It leans with the correlation that both
      classes share.
    equal_axes: true
    setup: |
      y = np.arange(120) % 2
      X = rng.normal(size=(120, 2)) @ [[1, 1], [0.4, -0.4]] + y[:, None] * [2.5, 0]
      W, b = map(np.asarray, fit_lda(X, y))
    points: [{x: 'X[:, 0]', y: 'X[:, 1]', labels: y}]
    boundaries: [{name: equal scores, w: 'W[1] - W[0]', b: 'b[1] - b[0]'}]
follow_up:
  question: With two classes, what is $P(y = 1 \mid x)$ under this model, and where have you seen it before?
  answer: |
    It is the sigmoid of $(w_1 - w_0) \cdot x + b_1 - b_0$, the same form as logistic regression. The two fit it
    differently. LDA uses means and a covariance, which makes good use of little data if the classes really are Gaussian.
    Logistic regression fits the labels directly and assumes nothing about how $x$ is spread.
related: [gaussian-naive-bayes, logistic-regression-descent]
