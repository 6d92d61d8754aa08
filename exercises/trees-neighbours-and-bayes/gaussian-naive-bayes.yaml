format: 1
title: Gaussian naive Bayes
difficulty: medium
order: 70
prompt: |
  For measurements, naive Bayes fits a separate bell curve to each feature in each class, and treats the features as
  independent within a class. The logarithm of the joint density of a sample $x$ and a class $c$ is

  $$
  s_c(x) = \ln \pi_c - \frac{1}{2} \sum_j \left( \ln(2\pi v_{cj}) + \frac{(x_j - \mu_{cj})^2}{v_{cj}} \right)
  $$

  The prior $\pi_c$ is the class's share of the training samples, and the plain $\pi$ is 3.14159…. The mean and variance
  of feature $j$ in class $c$ are $\mu_{cj}$ and $v_{cj}$. The class with the highest score is the prediction.

  Write two functions.

  - `fit_gaussian_nb(X, y, smoothing=0.001)` returns the tuple `(priors, means, variances)`, of shapes `(C,)`, `(C, d)` and
    `(C, d)`. Each variance divides by the number of samples in the class (not one fewer), and then has the positive number
    `smoothing` **added** to it, so that a constant feature does no harm.
  - `gaussian_nb_scores(priors, means, variances, X)` returns $s_c(x)$ for each row of its `X` and each class, with shape
    `(n, C)`. Use the variances as given, and do not normalise the scores. A sample may be hundreds of standard deviations
    from a mean.

  All inputs but `smoothing` are arrays. `X` has shape `(n, d)`, and holds ints or floats. `y` holds `n` integers, among
  which every class from 0 to $C - 1$ occurs. A class may have a single sample.
entrypoint: [fit_gaussian_nb, gaussian_nb_scores]
starter: |
  import numpy as np


  def fit_gaussian_nb(X, y, smoothing=0.001):
      """Return (priors, means, variances), of shapes (C,), (C, d) and (C, d)."""
      ...


  def gaussian_nb_scores(priors, means, variances, X):
      """Return the log joint density of each row of X with each class, shape (n, C)."""
      ...
solution: |
  import numpy as np


  def fit_gaussian_nb(X, y, smoothing=0.001):
      groups = [X[y == c] for c in np.unique(y)]
      means = np.array([group.mean(axis=0) for group in groups])
      variances = np.array([group.var(axis=0) for group in groups]) + smoothing
      return np.bincount(y) / len(y), means, variances


  def gaussian_nb_scores(priors, means, variances, X):
      terms = np.log(2 * np.pi * variances) + (X[:, None] - means) ** 2 / variances
      return np.log(priors) - terms.sum(axis=2) / 2
rules:
  vectorised: true
hints:
  - '`X[y == c]` holds the rows of one class. A loop over the classes is fine.'
  - Never compute the density itself, which underflows far from the mean. The formula is already its logarithm.
  - '`X[:, None] - means` has shape `(n, C, d)`. Square it, divide by `variances`, add `np.log(2 * np.pi * variances)` and
    sum over the last axis.'
examples:
  - call: fit_gaussian_nb(np.array([[1, 5], [5, 5], [0, 2], [2, 8]]), np.array([0, 0, 1, 1]), smoothing=0.5)
    expect: ([0.5, 0.5], [[3.0, 5.0], [1.0, 5.0]], [[4.5, 0.5], [1.5, 9.5]])
    explain: In class 0 the variances are 4 and 0. Both gain 0.5.
  - call: gaussian_nb_scores(np.array([0.5, 0.5]), np.array([[0.0], [2.0]]), np.array([[1.0], [1.0]]), np.array([[0.0]]))
    expect: [[-1.6120857, -3.6120857]]
    explain: At the first mean the score is $\ln 0.5 - \frac12 \ln 2\pi$. Being two standard deviations from the second
      costs a further $2^2/2$.
tests:
  - name: fit and score random data
    setup: |
      X, y = rng.normal(1, 2, size=(n, 2)).round(2), rng.permutation(np.arange(n) % 3)
    call: gaussian_nb_scores(*fit_gaussian_nb(X, y, 0.1), X)
    sizes: [1, 8, 200]
  - name: the fitted parameters
    setup: |
      X, y = rng.normal(1, 2, size=(n, 3)).round(2), rng.permutation(np.arange(n) % 2)
    call: fit_gaussian_nb(X, y)
    sizes: [1, 9]
  - name: a class of one sample
    call: fit_gaussian_nb(np.array([[1, 4], [2, 4], [9, 0]]), np.array([1, 1, 0]))
  - name: far from every mean
    call: gaussian_nb_scores(np.array([0.2, 0.8]), np.array([[0.0], [3.0]]), np.array([[0.5], [4.0]]), np.array([[600], [1]]))
mistakes:
  - message: Your variances divide by one fewer than the size of the class. Divide by the size itself.
    code: |
      import numpy as np

      def fit_gaussian_nb(X, y, smoothing=0.001):
          groups = [X[y == c] for c in np.unique(y)]
          means = np.array([group.mean(axis=0) for group in groups])
          variances = np.array([group.var(axis=0, ddof=int(len(group) > 1)) for group in groups]) + smoothing
          return np.bincount(y) / len(y), means, variances

      def gaussian_nb_scores(priors, means, variances, X):
          terms = np.log(2 * np.pi * variances) + (X[:, None] - means) ** 2 / variances
          return np.log(priors) - terms.sum(axis=2) / 2
  - message: You return standard deviations where variances are wanted.
    code: |
      import numpy as np

      def fit_gaussian_nb(X, y, smoothing=0.001):
          groups = [X[y == c] for c in np.unique(y)]
          means = np.array([group.mean(axis=0) for group in groups])
          variances = np.array([group.std(axis=0) for group in groups]) + smoothing
          return np.bincount(y) / len(y), means, variances

      def gaussian_nb_scores(priors, means, variances, X):
          terms = np.log(2 * np.pi * variances) + (X[:, None] - means) ** 2 / variances
          return np.log(priors) - terms.sum(axis=2) / 2
  - message: The `log(2 * pi * v)` term is missing. It differs between classes, and is the price of a wide curve.
    code: |
      import numpy as np

      def fit_gaussian_nb(X, y, smoothing=0.001):
          groups = [X[y == c] for c in np.unique(y)]
          means = np.array([group.mean(axis=0) for group in groups])
          variances = np.array([group.var(axis=0) for group in groups]) + smoothing
          return np.bincount(y) / len(y), means, variances

      def gaussian_nb_scores(priors, means, variances, X):
          terms = (X[:, None] - means) ** 2 / variances
          return np.log(priors) - terms.sum(axis=2) / 2
  - message: Far from a mean your density underflows to 0, and its logarithm is `-inf`. Compute the logarithm directly.
    code: |
      import numpy as np

      def fit_gaussian_nb(X, y, smoothing=0.001):
          groups = [X[y == c] for c in np.unique(y)]
          means = np.array([group.mean(axis=0) for group in groups])
          variances = np.array([group.var(axis=0) for group in groups]) + smoothing
          return np.bincount(y) / len(y), means, variances

      def gaussian_nb_scores(priors, means, variances, X):
          terms = np.log(2 * np.pi * variances) + (X[:, None] - means) ** 2 / variances
          return np.log(priors) + np.log(np.exp(-terms / 2)).sum(axis=2)
alternatives:
  - |
    import numpy as np

    def fit_gaussian_nb(X, y, smoothing=0.001):
        member = np.eye(y.max() + 1)[y].T
        average = member / member.sum(1, keepdims=True)
        means = average @ X
        return member.mean(1), means, average @ (X - means[y]) ** 2 + smoothing

    def gaussian_nb_scores(priors, means, variances, X):
        return np.column_stack([
            np.log(p) - 0.5 * np.log(2 * np.pi * v).sum() - (X - m) ** 2 @ (0.5 / v)
            for p, m, v in zip(priors, means, variances)
        ])
  - |
    import numpy as np


    def fit_gaussian_nb(X, y, smoothing=0.001):
        groups = [X[y == c] for c in np.unique(y)]
        means = np.array([group.mean(axis=0) for group in groups])
        variances = np.array([group.var(axis=0) for group in groups])
        return np.bincount(y) / len(y), means, variances + smoothing


    def gaussian_nb_scores(priors, means, variances, X):
        terms = np.log(2 * np.pi * variances) + (X[:, None] - means) ** 2 / variances
        return np.log(priors) - terms.sum(axis=2) / 2
plots:
  - title: A narrow class inside a wide one
    caption: The classes have almost the same mean, so no straight line separates them. Their variances differ, and the
      narrow class wins in a rounded patch.
    equal_axes: true
    setup: |
      y = np.arange(120) % 2
      X = rng.normal(size=(120, 2)) * np.where(y, 0.5, 1.7)[:, None]
      axis = np.linspace(-4, 4, 60)
      grid = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
      winners = np.argmax(gaussian_nb_scores(*fit_gaussian_nb(X, y), grid), axis=1)
    heat_map: {values: 'winners.reshape(60, 60)', x: axis, y: axis}
    points: [{x: 'X[:, 0]', y: 'X[:, 1]', labels: y}]
follow_up:
  question: One class lies along the line $x_2 = x_1$ and the other along $x_2 = -x_1$, both centred on the origin and
    equally spread. Can this model tell them apart?
  answer: |
    No. Each feature has the same mean and variance in both classes, so the scores differ only by the priors. The classes
    differ in their correlation, which is exactly what the naive assumption discards.
related: [linear-discriminant-analysis]
