format: 1
title: R squared
difficulty: easy
order: 20
prompt: |
  Is a squared error of 40 good? That depends on the units, and on how much the targets vary in the first place.
  $R^2$ removes both doubts by comparing a model with the laziest rival, which always predicts the mean:

  $$
  R^2 = 1 - \frac{\sum_i (y_i - \hat y_i)^2}{\sum_i (y_i - \bar y)^2}
  $$

  Here $y_i$ is the true target of sample $i$, $\hat y_i$ is its prediction, and $\bar y$ is the mean of the true
  targets. A perfect model scores 1 and the rival scores 0. Despite the name, a model that is worse than the rival has
  a negative score.

  Write `r_squared(y_true, y_pred)`, which returns $R^2$ as a float.

  - Both inputs have shape `(n,)`, with $n \ge 1$, and may be lists or arrays, of ints or floats.
  - If the true targets are all exactly equal, the fraction is undefined. Return 1.0 if every prediction is exactly
    right, and 0.0 otherwise. Equal targets are whole numbers or halves here, so their mean is computed exactly.
  - The units must not matter: targets can be as small as $10^{-6}$.
entrypoint: r_squared
starter: |
  import numpy as np


  def r_squared(y_true, y_pred):
      """Return the coefficient of determination as a float.

      y_true: n true targets
      y_pred: n predictions
      """
      ...
solution: |
  import numpy as np


  def r_squared(y_true, y_pred):
      y = np.asarray(y_true, dtype=float)
      if y.min() == y.max():
          return float(np.all(y == y_pred))
      return float(1 - np.sum((y - y_pred) ** 2) / np.sum((y - y.mean()) ** 2))
rules:
  vectorised: true
hints:
  - You need two sums of squared errors, one for the model and one for a model that always answers with the mean.
  - Deal with equal targets first. Adding a tiny number to the denominator is no substitute, since it spoils the score
    of tiny targets.
  - If `y.min() == y.max()`, return `float(np.all(y == y_pred))`. Otherwise return
    `1 - np.sum((y - y_pred) ** 2) / np.sum((y - y.mean()) ** 2)`.
examples:
  - call: r_squared([1, 3, 5], [2, 3, 4])
    expect: 0.75
    explain: The model's squared errors add up to 2. Always predicting 3 would cost 8, and $1 - 2/8 = 0.75$.
  - call: r_squared([1, 2, 3], [3, 4, 5])
    expect: -5.0
    explain: The predictions have the right trend but are all 2 too high. They cost 12, where the mean costs only 2.
tests:
  - name: random predictions
    setup: |
      y = rng.normal(3, 2, size=n).round(2)
      predicted = (y + rng.normal(0.3, 1, size=n)).round(2)
    call: r_squared(y, predicted)
    sizes: [1, 6, 500]
  - name: perfect predictions
    call: r_squared(np.array([4, -2, 7]), np.array([4, -2, 7]))
  - name: predicting the mean
    call: r_squared([2, 4, 9], [5.0, 5.0, 5.0])
  - name: equal targets, all predicted
    call: r_squared([2.5, 2.5], [2.5, 2.5])
  - name: equal targets, one missed
    call: r_squared([3, 3, 3], [3, 4, 3])
  - name: tiny targets
    call: r_squared([1e-6, 4e-6, 2e-6], [2e-6, 3.5e-6, 2e-6])
  - name: tiny targets that are close together
    call: r_squared([1e-6, 1.01e-6, 1.05e-6], [1.01e-6, 1.02e-6, 1.04e-6])
mistakes:
  - message: You return the squared correlation, which forgives predictions that are shifted or stretched. Compare the
      squared errors themselves.
    code: |
      import numpy as np

      def r_squared(y_true, y_pred):
          y = np.asarray(y_true, dtype=float)
          if y.min() == y.max():
              return float(np.all(y == y_pred))
          return float(np.corrcoef(y, y_pred)[0, 1] ** 2)
  - message: Your score never goes below 0. A model that is worse than the mean should get a negative score.
    code: |
      import numpy as np

      def r_squared(y_true, y_pred):
          y = np.asarray(y_true, dtype=float)
          if y.min() == y.max():
              return float(np.all(y == y_pred))
          return max(0.0, 1 - np.sum((y - y_pred) ** 2) / np.sum((y - y.mean()) ** 2))
  - message: You use the variance of the errors, which hides a constant offset. Square the errors without centring them.
    code: |
      import numpy as np

      def r_squared(y_true, y_pred):
          y = np.asarray(y_true, dtype=float)
          if y.min() == y.max():
              return float(np.all(y == y_pred))
          return float(1 - np.var(y - y_pred) / np.var(y))
  - message: Your denominator measures the spread of the predictions. It should measure that of the true targets.
    code: |
      import numpy as np

      def r_squared(y_true, y_pred):
          y = np.asarray(y_true, dtype=float)
          if y.min() == y.max():
              return float(np.all(y == y_pred))
          return float(1 - np.sum((y - y_pred) ** 2) / np.sum((y_pred - np.mean(y_pred)) ** 2))
alternatives:
  - |
    import numpy as np

    def r_squared(y_true, y_pred):
        error = np.mean(np.square(np.subtract(y_pred, y_true)))
        if len(np.unique(y_true)) == 1:
            return 0.0 if error else 1.0
        return (np.var(y_true) - error) / np.var(y_true)
  - |
    import numpy as np


    def r_squared(y_true, y_pred):
        y_true, y_pred = np.asarray(y_true, dtype=float), np.asarray(y_pred, dtype=float)
        if np.ptp(y_true) == 0:
            return float(np.array_equal(y_true, y_pred))
        return 1 - np.mean((y_true - y_pred) ** 2) / y_true.var()
follow_up:
  question: You add a feature of pure noise to a least-squares model and fit it again. Can $R^2$ on the training data fall?
  answer: |
    No. The new model could give that feature a weight of 0 and match the old one, so its best fit is at least as good.
    In practice it uses the noise to gain a little. A rising training score is therefore no evidence that a feature
    helps: measure on data that the fit has not seen.
related: [polynomial-overfitting]
