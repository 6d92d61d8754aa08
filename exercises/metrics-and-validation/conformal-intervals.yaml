format: 1
title: Conformal intervals
difficulty: hard
order: 140
prompt: |
  A prediction is more useful with a range around it. **Conformal prediction** builds one for any model from its errors
  on held-out data: a new error is equally likely to take any rank among the old ones.

  First write **`conformal_quantile(values, percent)`**. For $n$ values, let

  $$
  r = \left\lceil \frac{(n + 1) \cdot \text{percent}}{100} \right\rceil
  $$

  where $\lceil \cdot \rceil$ rounds up. Return the $r$-th smallest value as a float, counting from 1, or `np.inf` if
  $r > n$. Call this $Q(\text{values})$. If the values are absolute errors on held-out data, a new error of the same kind
  is at most $Q$ with a chance of at least `percent` in 100.

  - `values` is a list or an array of $n \ge 1$ finite numbers, of any sign. `percent` is an int from 50 to 99.
  - $r$ must be exact. In floats, `25 * 0.56` is slightly more than 14 and would round up to 15.

  Setting data aside is wasteful, so **`cv_plus(fit, x, y, folds, x_new, percent)`** lets every sample take a turn. This
  method is called CV+. Let $g_i$ be the model trained on all the samples **outside the fold of sample $i$**, and let
  $e_i = |y_i - g_i(x_i)|$ be its error on that sample. For a new input $z$, each of the $n$ samples proposes two ends:

  $$
  \text{upper}(z) = Q\big(\{\, g_i(z) + e_i \,\}\big) \qquad \text{lower}(z) = -Q\big(\{\, e_i - g_i(z) \,\}\big)
  $$

  So the upper end is the $r$-th smallest of the $g_i(z) + e_i$, and the lower end is the $r$-th largest of the
  $g_i(z) - e_i$. Return the tuple `(lower, upper)` of two arrays of shape `(m,)`. If $r > n$, they are filled with
  `-np.inf` and `np.inf`.

  - `x` and `y` are float arrays of shape `(n,)`, and `x_new` is a float array of shape `(m,)`, with $m \ge 1$.
  - `folds` is an int array of shape `(n,)` that gives each sample's fold, from 0 to $k - 1$. There are $k \ge 2$ folds,
    none empty, and they may differ in size.
  - `fit(x, y)` trains a model and returns a **function**, which takes a 1-D array of inputs and returns as many
    predictions.
entrypoint: [conformal_quantile, cv_plus]
starter: |
  import numpy as np


  def conformal_quantile(values, percent):
      """Return the r-th smallest value, where r = ceil((n + 1) * percent / 100), or inf if r > n."""
      ...


  def cv_plus(fit, x, y, folds, x_new, percent):
      """Return (lower, upper), the ends of the CV+ interval at each new input.

      fit: fit(x, y) trains a model and returns its prediction function
      x, y, folds: (n,) inputs, targets and fold numbers
      x_new: (m,) new inputs
      """
      ...
solution: |
  import math

  import numpy as np


  def conformal_quantile(values, percent):
      rank = math.ceil((len(values) + 1) * percent / 100)
      return float(np.sort(values)[rank - 1]) if rank <= len(values) else np.inf


  def cv_plus(fit, x, y, folds, x_new, percent):
      errors = np.empty(len(y))
      centres = np.empty((len(y), len(x_new)))
      for fold in np.unique(folds):
          held = folds == fold
          model = fit(x[~held], y[~held])
          errors[held] = np.abs(y[held] - model(x[held]))
          centres[held] = model(x_new)
      lower = [-conformal_quantile(errors - column, percent) for column in centres.T]
      upper = [conformal_quantile(column + errors, percent) for column in centres.T]
      return np.array(lower), np.array(upper)
hints:
  - Samples in one fold share their model, so you need only $k$ fits. From each, keep its errors on its own fold and its
    predictions at the new inputs.
  - Multiply the two ints before dividing by 100, and the rank is exact. For CV+, fill an `(n, m)` table whose row $i$
    holds $g_i$ at every new input. Each column then gives one interval.
  - With `held = folds == fold` and `model = fit(x[~held], y[~held])`, set `errors[held]` to the absolute errors and
    `centres[held] = model(x_new)`. For each column, the ends are `-conformal_quantile(errors - column, percent)` and
    `conformal_quantile(column + errors, percent)`.
snippets:
  flat: &flat |
    def flat(x, y):
        return lambda new: np.full(len(new), y.mean())
  line: &line |
    def line(x, y):
        return np.poly1d(np.polyfit(x, y, 1))
examples:
  - call: conformal_quantile([0.4, 2.0, 0.1, 0.9], 70)
    expect: 2.0
    explain: The rank is $\lceil 5 \times 0.7 \rceil = 4$, so it takes the largest of the four. Above 80%, four values
      would be too few and the result would be infinite.
  - setup:
      - *flat
      - |
        x, y = np.arange(4.0), np.array([1.0, 3.0, 4.0, 8.0])
    call: cv_plus(flat, x, y, np.array([0, 0, 1, 1]), np.array([1.5]), 60)
    expect: ([0.0], [9.0])
    explain: Without fold 0 the model predicts 6, with errors of 5 and 3. Without fold 1 it predicts 2, with errors of 2
      and 6. The rank is 3. The third smallest of 11, 9, 4, 8 is 9, and the third largest of 1, 3, 0, −4 is 0.
tests:
  - name: the quantile of random values
    setup: |
      values = rng.normal(size=n).round(3)
    call: '[conformal_quantile(values, percent) for percent in (50, 75, 90, 99)]'
    sizes: [1, 6, 19, 250]
  - name: a rank that is a whole number
    call: conformal_quantile(list(range(24, 0, -1)), 56)
  - name: repeated values
    call: conformal_quantile([2, 1, 2, 2, 7, 1, 9], 60)
  - name: flat models on two folds
    setup:
      - *flat
      - |
        x, y = rng.normal(size=(2, n)).round(2)
        folds = rng.permutation(np.arange(n) % 2)
    call: cv_plus(flat, x, y, folds, np.array([0.0, 1.0]), 60)
    sizes: [2, 7, 30]
  - name: lines on unequal folds
    setup:
      - *line
      - |
        x = rng.uniform(-2, 2, size=24).round(2)
        y = (2 * x + rng.normal(size=24)).round(2)
        folds = rng.permutation(np.repeat([0, 1, 2, 3], [10, 7, 6, 1]))
    call: cv_plus(line, x, y, folds, np.array([-6.0, 0.3, 9.0]), 80)
  - name: leave one out
    setup:
      - *line
      - |
        x, y = np.arange(5.0), np.array([0.3, 0.8, 2.6, 2.7, 4.9])
    call: cv_plus(line, x, y, np.arange(5), x + 0.5, 65)
  - name: too few samples for the level
    setup: *flat
    call: cv_plus(flat, np.arange(4.0), np.array([1.0, 0.0, 2.0, 5.0]), np.array([0, 1, 0, 1]), np.zeros(2), 90)
mistakes:
  - message: Your rank uses `n` where it needs `n + 1`. The new error takes a rank too, and without it the interval is too
      narrow.
    code: |
      import math

      import numpy as np

      def conformal_quantile(values, percent):
          rank = math.ceil(len(values) * percent / 100)
          return float(np.sort(values)[rank - 1]) if rank <= len(values) else np.inf

      def cv_plus(fit, x, y, folds, x_new, percent):
          errors = np.empty(len(y))
          centres = np.empty((len(y), len(x_new)))
          for fold in np.unique(folds):
              held = folds == fold
              model = fit(x[~held], y[~held])
              errors[held] = np.abs(y[held] - model(x[held]))
              centres[held] = model(x_new)
          lower = [-conformal_quantile(errors - column, percent) for column in centres.T]
          upper = [conformal_quantile(column + errors, percent) for column in centres.T]
          return np.array(lower), np.array(upper)
  - message: With too few values you return the largest. That cannot give the coverage asked for, so return infinity.
    code: |
      import math

      import numpy as np

      def conformal_quantile(values, percent):
          rank = math.ceil((len(values) + 1) * percent / 100)
          return float(np.sort(values)[rank - 1]) if rank <= len(values) else float(np.max(values))

      def cv_plus(fit, x, y, folds, x_new, percent):
          errors = np.empty(len(y))
          centres = np.empty((len(y), len(x_new)))
          for fold in np.unique(folds):
              held = folds == fold
              model = fit(x[~held], y[~held])
              errors[held] = np.abs(y[held] - model(x[held]))
              centres[held] = model(x_new)
          lower = [-conformal_quantile(errors - column, percent) for column in centres.T]
          upper = [conformal_quantile(column + errors, percent) for column in centres.T]
          return np.array(lower), np.array(upper)
  - message: Your rank is one too high where it should be a whole number, as happens when `percent / 100` is rounded as a
      float. Multiply the ints first, then divide.
    code: |
      import math

      import numpy as np

      def conformal_quantile(values, percent):
          rank = math.ceil((len(values) + 1) * (percent / 100))
          return float(np.sort(values)[rank - 1]) if rank <= len(values) else np.inf

      def cv_plus(fit, x, y, folds, x_new, percent):
          errors = np.empty(len(y))
          centres = np.empty((len(y), len(x_new)))
          for fold in np.unique(folds):
              held = folds == fold
              model = fit(x[~held], y[~held])
              errors[held] = np.abs(y[held] - model(x[held]))
              centres[held] = model(x_new)
          lower = [-conformal_quantile(errors - column, percent) for column in centres.T]
          upper = [conformal_quantile(column + errors, percent) for column in centres.T]
          return np.array(lower), np.array(upper)
  - message: Your models are trained on all the samples, so their errors are training errors. Leave each fold out of the
      model that is scored on it.
    code: |
      import math

      import numpy as np

      def conformal_quantile(values, percent):
          rank = math.ceil((len(values) + 1) * percent / 100)
          return float(np.sort(values)[rank - 1]) if rank <= len(values) else np.inf

      def cv_plus(fit, x, y, folds, x_new, percent):
          errors = np.empty(len(y))
          centres = np.empty((len(y), len(x_new)))
          for fold in np.unique(folds):
              held = folds == fold
              model = fit(x, y)
              errors[held] = np.abs(y[held] - model(x[held]))
              centres[held] = model(x_new)
          lower = [-conformal_quantile(errors - column, percent) for column in centres.T]
          upper = [conformal_quantile(column + errors, percent) for column in centres.T]
          return np.array(lower), np.array(upper)
  - message: You centre every proposal on one model trained on all the data. In CV+, each error goes with the prediction
      of the model that made it.
    code: |
      import math

      import numpy as np

      def conformal_quantile(values, percent):
          rank = math.ceil((len(values) + 1) * percent / 100)
          return float(np.sort(values)[rank - 1]) if rank <= len(values) else np.inf

      def cv_plus(fit, x, y, folds, x_new, percent):
          errors = np.empty(len(y))
          centres = np.empty((len(y), len(x_new)))
          for fold in np.unique(folds):
              held = folds == fold
              model = fit(x[~held], y[~held])
              errors[held] = np.abs(y[held] - model(x[held]))
              centres[held] = fit(x, y)(x_new)
          lower = [-conformal_quantile(errors - column, percent) for column in centres.T]
          upper = [conformal_quantile(column + errors, percent) for column in centres.T]
          return np.array(lower), np.array(upper)
alternatives:
  - |
    import numpy as np

    def conformal_quantile(values, percent):
        return (sorted(values) + [np.inf])[((len(values) + 1) * percent - 1) // 100]

    def cv_plus(fit, x, y, folds, x_new, percent):
        models = [fit(x[folds != j], y[folds != j]) for j in range(folds.max() + 1)]
        at_new = np.array([model(x_new) for model in models])[folds]
        e = np.abs(y - np.array([model(x) for model in models])[folds, np.arange(len(y))])[:, None]
        index, edge = ((len(y) + 1) * percent - 1) // 100, np.full(len(x_new), np.inf)
        lower = np.sort(np.vstack([at_new - e, -edge]), axis=0)[::-1][index]
        return lower, np.sort(np.vstack([at_new + e, edge]), axis=0)[index]
  - |
    import numpy as np


    def conformal_quantile(values, percent):
        rank = ((len(values) + 1) * percent + 99) // 100
        return float(np.sort(values)[rank - 1]) if rank <= len(values) else np.inf


    def cv_plus(fit, x, y, folds, x_new, percent):
        errors = np.empty(len(x))
        predictions = np.empty((len(x), len(x_new)))
        for fold in np.unique(folds):
            held = folds == fold
            model = fit(x[~held], y[~held])
            errors[held] = np.abs(y[held] - model(x[held]))
            predictions[held] = model(x_new)
        lower = [-conformal_quantile(errors - g, percent) for g in predictions.T]
        upper = [conformal_quantile(g + errors, percent) for g in predictions.T]
        return np.array(lower), np.array(upper)
equivalent:
  - mutant: 'for fold in folds:'
    why: It repeats the same fits and stores the same values again.
plots:
  - title: A 90% band
    caption: The band around a fitted cubic holds roughly nine points in ten. The noise grows from left to right but the
      band hardly does, so it is too wide on the left and its misses gather on the right.
    x_label: x
    y_label: y
    setup: |
      x = rng.uniform(0, 4, size=200)
      y = 2 * np.sin(x) + rng.normal(size=200) * (0.1 + 0.2 * x)
      grid = np.linspace(0, 4, 41)
      lower, upper = cv_plus(lambda x, y: np.poly1d(np.polyfit(x, y, 3)), x, y, np.arange(200) % 10, grid, 90)
    points:
      - {name: samples, x: x, y: y}
    curves:
      - {name: lower, x: grid, y: lower}
      - {name: upper, x: grid, y: upper}
follow_up:
  question: Does a 90% conformal interval give a 90% chance at every input? And what happens if the model is a poor one?
  answer: |
    No. Coverage is an average over inputs and over data sets, so a noisy region can get much less, as in the plot. It also
    needs the new sample to be exchangeable with the old ones, which drift over time destroys. A poor model keeps its
    coverage and pays with wide intervals.

    The full 90% is proved for one model with its own held-out set. For CV+ the proof gives only about 80%, or twice the
    miss rate, although in practice it usually comes close to 90%.
related: [k-fold-splits, nested-cross-validation]
