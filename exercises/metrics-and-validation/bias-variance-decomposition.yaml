format: 1
title: Bias and variance
difficulty: medium
order: 120
prompt: |
  A method can miss because it is wrong on average, or because it changes too much from one training set to the next.
  The cures are opposite, so it pays to tell them apart. With made-up data you can: train on many sets, and compare the
  fitted models with the truth and with each other.

  Let $g_s(x)$ be the prediction of the model trained on set $s$, out of $S$ sets, and let $\bar g(x)$ be the mean of
  these $S$ predictions. At $m$ test inputs $x_j$, whose true values without noise are $f_j$,

  $$
  \text{bias}^2 = \frac{1}{m} \sum_{j} \big(\bar g(x_j) - f_j\big)^2 \qquad
  \text{variance} = \frac{1}{m} \sum_{j} \frac{1}{S} \sum_{s} \big(g_s(x_j) - \bar g(x_j)\big)^2
  $$

  A fresh measurement also carries noise with standard deviation $\sigma$, so the expected squared error is
  $\text{bias}^2 + \text{variance} + \sigma^2$.

  Write `bias_variance(fit, x_sets, y_sets, x_test, f_test, sigma)`, which returns the tuple of floats
  `(squared_bias, variance, expected_error)`.

  - `x_sets` and `y_sets` are float arrays of shape `(S, n)`. Each row is one training set of $n$ samples.
  - `fit(x, y)` takes one row of each and returns a **function**. That function takes an array of inputs of shape `(m,)`
    and returns predictions of the same shape.
  - `x_test` and `f_test` are float arrays of shape `(m,)`, and `sigma` is $\sigma \ge 0$.
  - $S$, $n$ and $m$ are each at least 1. The variance divides by $S$, so it is 0 for a single set.
entrypoint: bias_variance
starter: |
  import numpy as np


  def bias_variance(fit, x_sets, y_sets, x_test, f_test, sigma):
      """Return (squared bias, variance, expected squared error), each averaged over the test inputs.

      fit: fit(x, y) trains a model and returns its prediction function
      x_sets, y_sets: (S, n), one training set in each row
      x_test, f_test: (m,) test inputs and their true values
      sigma: the standard deviation of the noise
      """
      ...
solution: |
  import numpy as np


  def bias_variance(fit, x_sets, y_sets, x_test, f_test, sigma):
      predictions = np.array([fit(x, y)(x_test) for x, y in zip(x_sets, y_sets)])
      squared_bias = np.mean((predictions.mean(axis=0) - f_test) ** 2)
      variance = predictions.var(axis=0).mean()
      return float(squared_bias), float(variance), float(squared_bias + variance + sigma**2)
hints:
  - Collect a table of predictions first, with a row for each training set and a column for each test input.
  - Both quantities are worked out down the columns, one test input at a time. Average over the inputs only at the end,
    after squaring.
  - The table is `np.array([fit(x, y)(x_test) for x, y in zip(x_sets, y_sets)])`. Compare its `mean(axis=0)` with
    `f_test` for the bias, and average its `var(axis=0)` for the variance.
snippets:
  flat: &flat |
    def flat(x, y):
        return lambda new: np.full(len(new), y.mean())
  line: &line |
    def line(x, y):
        return np.poly1d(np.polyfit(x, y, 1))
examples:
  - setup:
      - *flat
      - |
        x_sets = np.array([[0.0, 1.0], [0.0, 1.0]])
        y_sets = np.array([[0.0, 2.0], [2.0, 4.0]])
    call: bias_variance(flat, x_sets, y_sets, np.array([0.0, 1.0]), np.array([0.0, 4.0]), 0.5)
    expect: (4.0, 1.0, 5.25)
    explain: The two models predict 1 and 3 everywhere. Their mean of 2 is too high by 2 at one input and too low by 2 at
      the other. Each model is 1 from that mean, and the noise adds 0.25.
  - setup:
      - *line
      - |
        x_sets = np.array([[0.0, 1.0], [0.0, 1.0]])
        y_sets = np.array([[0.0, 2.0], [0.0, 0.0]])
    call: bias_variance(line, x_sets, y_sets, np.array([1.0, 3.0]), np.array([1.0, 3.0]), 0.0)
    expect: (0.0, 5.0, 5.0)
    explain: The slopes are 2 and 0, so the mean line is exactly right. The variance is 1 at the first input and 9 at the
      second.
tests:
  - name: lines through a curve
    setup:
      - *line
      - |
        x_sets = (np.arange(4) + rng.uniform(-0.3, 0.3, size=(n, 4))).round(2)
        y_sets = (x_sets**2 + rng.normal(0, 0.7, size=(n, 4))).round(2)
        x_test = np.array([0.5, 1.5, 4.0])
    call: bias_variance(line, x_sets, y_sets, x_test, x_test**2, 0.7)
    sizes: [1, 3, 30]
  - name: nearest neighbours
    setup: |
      def nearest(x, y):
          return lambda new: y[np.abs(new[:, None] - x).argmin(axis=1)]

      x_sets = rng.uniform(0, 3, size=(6, 5)).round(2)
      y_sets = (2 * x_sets + rng.normal(0, 1.5, size=(6, 5))).round(2)
      x_test = np.arange(6) / 2 + 0.123
    call: bias_variance(nearest, x_sets, y_sets, x_test, 2 * x_test, 1.5)
  - name: one sample in each set and one test input
    setup: *flat
    call: bias_variance(flat, np.zeros((3, 1)), np.array([[1.0], [2.0], [6.0]]), np.array([0.0]), np.array([2.5]), 3.0)
  - name: identical training sets
    setup: *flat
    call: bias_variance(flat, np.ones((4, 2)), np.full((4, 2), 2.0), np.array([0.0, 2.0]), np.array([1.0, 5.0]), 0.0)
mistakes:
  - message: Your bias squares each model's own error, so it includes the variance. Average the models first, then
      compare with the truth.
    code: |
      import numpy as np

      def bias_variance(fit, x_sets, y_sets, x_test, f_test, sigma):
          predictions = np.array([fit(x, y)(x_test) for x, y in zip(x_sets, y_sets)])
          squared_bias = np.mean((predictions - f_test) ** 2)
          variance = predictions.var(axis=0).mean()
          return float(squared_bias), float(variance), float(squared_bias + variance + sigma**2)
  - message: You average the bias over the test inputs before squaring, so errors of opposite sign cancel. Square first.
    code: |
      import numpy as np

      def bias_variance(fit, x_sets, y_sets, x_test, f_test, sigma):
          predictions = np.array([fit(x, y)(x_test) for x, y in zip(x_sets, y_sets)])
          squared_bias = np.mean(predictions.mean(axis=0) - f_test) ** 2
          variance = predictions.var(axis=0).mean()
          return float(squared_bias), float(variance), float(squared_bias + variance + sigma**2)
  - message: Your variance pools all the predictions, so it includes how they change along `x`. Take the variance across
      the models at each test input, then average.
    code: |
      import numpy as np

      def bias_variance(fit, x_sets, y_sets, x_test, f_test, sigma):
          predictions = np.array([fit(x, y)(x_test) for x, y in zip(x_sets, y_sets)])
          squared_bias = np.mean((predictions.mean(axis=0) - f_test) ** 2)
          variance = predictions.var()
          return float(squared_bias), float(variance), float(squared_bias + variance + sigma**2)
  - message: You add the standard deviation of the noise. The error is in squared units, so add `sigma**2`.
    code: |
      import numpy as np

      def bias_variance(fit, x_sets, y_sets, x_test, f_test, sigma):
          predictions = np.array([fit(x, y)(x_test) for x, y in zip(x_sets, y_sets)])
          squared_bias = np.mean((predictions.mean(axis=0) - f_test) ** 2)
          variance = predictions.var(axis=0).mean()
          return float(squared_bias), float(variance), float(squared_bias + variance + sigma)
alternatives:
  - |
    import numpy as np

    def bias_variance(fit, x_sets, y_sets, x_test, f_test, sigma):
        errors = [fit(x_sets[s], y_sets[s])(x_test) - f_test for s in range(len(x_sets))]
        total, bias = np.mean(np.square(errors)), sum(errors) / len(errors)
        return bias @ bias / len(bias), total - bias @ bias / len(bias), total + sigma * sigma
  - |
    import numpy as np


    def bias_variance(fit, x_sets, y_sets, x_test, f_test, sigma):
        predictions = np.array([fit(x, y)(x_test) for x, y in zip(x_sets, y_sets)])
        squared_bias = np.mean((predictions.mean(axis=0) - f_test) ** 2)
        variance = predictions.var(axis=0).mean()
        return squared_bias, variance, squared_bias + variance + sigma**2
plots:
  - title: The trade-off
    caption: Polynomials fitted to 15 noisy points of a sine wave. Bias dominates at low degrees and variance at high
      ones, so the expected error is lowest in between. It can never go below the noise, which is 0.09.
    x_label: degree of the polynomial
    y_label: squared error
    log_y: true
    setup: |
      x_sets = np.tile(np.linspace(-1, 1, 15), (60, 1))
      y_sets = np.sin(3 * x_sets) + rng.normal(0, 0.3, size=x_sets.shape)
      x_test, degrees = np.linspace(-1, 1, 41), np.arange(12)
      table = np.array([
          bias_variance(lambda x, y: np.poly1d(np.polyfit(x, y, d)), x_sets, y_sets, x_test, np.sin(3 * x_test), 0.3)
          for d in degrees
      ])
    curves:
      - {name: squared bias, x: degrees, y: 'table[:, 0]'}
      - {name: variance, x: degrees, y: 'table[:, 1]'}
      - {name: expected error, x: degrees, y: 'table[:, 2]'}
follow_up:
  question: You train ten models on ten independent training sets and average their predictions. What happens to each of
    the three terms?
  answer: |
    The variance falls to a tenth, while the bias and the noise stay as they were. So averaging helps a flexible,
    unstable method and does little for a rigid one. Bagging imitates this with resamples of a single training set. Its
    models are correlated, so it gains less.
related: [nested-cross-validation, logistic-l2-penalty]
