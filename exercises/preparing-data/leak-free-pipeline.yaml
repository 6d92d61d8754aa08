format: 1
title: A leak-free pipeline
difficulty: hard
order: 150
prompt: |
  Real tables have gaps, wild values, clashing units, words and a rare class, all at once. A **pipeline** holds every
  preparation step and the classifier in one object, with one rule: `fit` learns, and nothing else does.

  Write the class `Pipeline(k=1.5, lr=0.5, epochs=100)`, with four methods.

  | Method | Returns |
  | --- | --- |
  | `fit(numbers, categories, y)` | `self`, having learnt everything afresh from these rows |
  | `transform(numbers, categories)` | the features, of shape `(m, 2d + c)` |
  | `predict_proba(numbers, categories)` | each row's probability of class 1, of shape `(m,)` |
  | `predict(numbers, categories)` | an int array of shape `(m,)`: 1 where that probability exceeds 0.5, otherwise 0 |

  **The features.** Every statistic belongs to one column, and comes from the rows given to `fit`.

  1. Fill each gap with the median of the observed training values.
  2. Clip to the fences $Q_1 - k(Q_3 - Q_1)$ and $Q_3 + k(Q_3 - Q_1)$. Here $Q_1$ and $Q_3$ are the 0.25 and 0.75
     quantiles of the **observed** training values, before any filling, with NumPy's default linear interpolation.
  3. Subtract the mean and divide by the standard deviation (divisor $n$) of the **filled and clipped** training column.
     If that column is constant, the feature is 0 for every row. Such a column holds a whole number here, so its
     computed deviation is exactly 0.
  4. After those $d$ columns, put $d$ indicators, one for **every** numeric column: 1 for a gap and 0 otherwise.
  5. Finish with a one-hot column for each of the $c$ distinct training categories, in sorted order. An unseen category
     gets zeros. Indicators and one-hot columns are not scaled.

  **The classifier** is logistic regression with balanced class weights. Start from $w = 0$ and $b = 0$, and take
  exactly `epochs` steps, each of which updates both from the same $p$:

  $$
  p_i = \frac{1}{1 + e^{-(z_i \cdot w + b)}}, \qquad r_i = \frac{p_i - y_i}{2\, n_{y_i}}, \qquad
  w \leftarrow w - \eta \sum_i r_i z_i, \qquad b \leftarrow b - \eta \sum_i r_i
  $$

  Here $z_i$ holds the features of training row $i$, $y_i$ is its label, $n_{y_i}$ is the number of training rows with
  that label, and $\eta$ is `lr`. The first formula also gives `predict_proba`.

  - `numbers` is a float array of shape `(n, d)` in `fit` and `(m, d)` elsewhere, with NaN for a gap and $m, d \ge 1$.
    Every column has at least one observed training value.
  - `categories` is an array with one lower-case string for each row.
  - `y` is an int array of shape `(n,)`. Its labels are 0 and 1, and both occur.
  - `k` and `epochs` may be 0. `fit` is always called first, and may be called again on other data. Two pipelines share
    nothing.
entrypoint: Pipeline
starter: |
  import numpy as np


  class Pipeline:
      """Fills, clips, scales and encodes a table, then classifies its rows."""

      def __init__(self, k=1.5, lr=0.5, epochs=100):
          self.k, self.lr, self.epochs = k, lr, epochs

      def fit(self, numbers, categories, y):
          """Learn the preparation and the classifier from these rows, and return self."""
          ...

      def transform(self, numbers, categories):
          """Return the scaled numbers, the gap indicators and the one-hot columns, shape (m, 2d + c)."""
          ...

      def predict_proba(self, numbers, categories):
          """Return each row's probability of class 1, shape (m,)."""
          ...

      def predict(self, numbers, categories):
          """Return each row's label, 0 or 1, shape (m,)."""
          ...
solution: |
  import numpy as np


  class Pipeline:
      def __init__(self, k=1.5, lr=0.5, epochs=100):
          self.k, self.lr, self.epochs = k, lr, epochs

      def fit(self, numbers, categories, y):
          q1, self.median, q3 = np.nanquantile(numbers, [0.25, 0.5, 0.75], axis=0)
          self.low, self.high = q1 - self.k * (q3 - q1), q3 + self.k * (q3 - q1)
          clean = self._clean(numbers)
          self.mean = clean.mean(axis=0)
          self.scale = np.where(np.ptp(clean, axis=0) > 0, clean.std(axis=0), np.inf)
          self.known = np.unique(categories)

          Z = self.transform(numbers, categories)
          self.w, self.b = np.zeros(Z.shape[1]), 0.0
          shares = 2 * np.bincount(y)[y]
          for _ in range(self.epochs):
              r = (self._probabilities(Z) - y) / shares
              self.w -= self.lr * (r @ Z)
              self.b -= self.lr * r.sum()
          return self

      def transform(self, numbers, categories):
          scaled = (self._clean(numbers) - self.mean) / self.scale
          return np.hstack([scaled, np.isnan(numbers), categories[:, None] == self.known])

      def predict_proba(self, numbers, categories):
          return self._probabilities(self.transform(numbers, categories))

      def predict(self, numbers, categories):
          return (self.predict_proba(numbers, categories) > 0.5).astype(int)

      def _clean(self, numbers):
          return np.clip(np.where(np.isnan(numbers), self.median, numbers), self.low, self.high)

      def _probabilities(self, Z):
          return 1 / (1 + np.exp(-(Z @ self.w + self.b)))
rules:
  vectorised: true
  keep_arguments: true
hints:
  - List what `fit` must remember, namely medians, fences, means, deviations, categories, `w` and `b`. The other methods
    only read those.
  - '`np.nanquantile` skips the gaps. Write one method that fills and clips, use it in `fit` before you measure the mean
    and deviation, and use it again in `transform`.'
  - Once the statistics are stored, `fit` can call `Z = self.transform(numbers, categories)`. Each step is then
    `r = (p - y) / (2 * np.bincount(y)[y])`, `w -= lr * (r @ Z)` and `b -= lr * r.sum()`.
snippets:
  table: &table |
    def table(rows):
        y = (np.arange(rows) % 4 == 1).astype(int)
        numbers = (4 * (rng.standard_t(2, size=(rows, 2)) + y[:, None]) * [1, 30]).round() / 4 + [5, 200]
        numbers[1:][rng.random((rows - 1, 2)) < 0.2] = np.nan
        return numbers, np.where(rng.random(rows) < 0.2 + 0.5 * y, "web", rng.choice(["shop", "post"], size=rows)), y

    train, new = table(n), table(n // 2 + 2)[:2]
    new[1][-1] = "fax"
examples:
  - setup: |
      model = Pipeline().fit(np.array([[0.0], [4.0]]), np.array(["web", "shop"]), np.array([0, 1]))
    call: model.transform(np.array([[3.0], [np.nan], [99.0]]), np.array(["shop", "web", "post"]))
    expect: [[0.5, 0.0, 1.0, 0.0], [0.0, 1.0, 0.0, 1.0], [2.0, 0.0, 0.0, 0.0]]
    explain: The median, mean and deviation are all 2, and the fences are −2 and 6. The gap becomes 2 and is flagged, 99
      is clipped to 6, and `post` is unseen.
  - setup: |
      numbers, categories = np.array([[0.0], [4.0]]), np.array(["web", "web"])
      model = Pipeline(lr=2, epochs=1).fit(numbers, categories, np.array([0, 1]))
    call: (model.predict_proba(numbers, categories), model.predict(numbers, categories))
    expect: ([0.26894142, 0.73105858], [0, 1])
    explain: The scaled values are −1 and 1, and $r$ is (0.25, −0.25). One step gives that column a weight of 1 and leaves
      everything else at 0, so the scores are −1 and 1.
tests:
  - name: probabilities on a messy table
    setup: *table
    call: Pipeline(epochs=15).fit(*train).predict_proba(*new)
    sizes: [2, 9, 120]
  - name: features of new rows
    setup: *table
    call: Pipeline(k=0.5, epochs=0).fit(*train).transform(*new)
    sizes: [2, 30]
  - name: the default settings
    setup: [*table, "model = Pipeline().fit(*train)"]
    call: (model.predict_proba(*new), model.predict(*new))
    sizes: [41]
  - name: using the model does not change it
    setup:
      - *table
      - |
        model = Pipeline(lr=0.3, epochs=5).fit(*train)
        model.transform(*new)
        model.predict(*new)
    call: model.predict_proba(new[0][:1], new[1][:1])
    sizes: [14]
  - name: fitting again starts afresh
    setup: [*table, "model = Pipeline(epochs=5).fit(*table(10))"]
    call: model.fit(*train).predict_proba(*new)
    sizes: [17]
  - name: two pipelines share nothing
    setup:
      - *table
      - |
        first = Pipeline(k=0, epochs=4).fit(*train)
        second = Pipeline(k=3, lr=1, epochs=2).fit(*table(7))
    call: (first.predict_proba(*new), second.predict_proba(*new))
    sizes: [13]
  - name: a column that clipping makes constant
    setup: |
      numbers = np.array([[4, 0.25], [4, 0.5], [4, 0.5], [4, 0.75], [60, 1]])
      model = Pipeline(epochs=1).fit(numbers, np.array(["b", "a", "b", "a", "c"]), np.array([0, 0, 1, 0, 1]))
    call: model.transform(np.array([[9, np.nan], [np.nan, -7]]), np.array(["c", "ab"]))
  - name: a probability of exactly a half
    setup: [*table, "model = Pipeline(epochs=0).fit(*train)"]
    call: (model.predict_proba(*new), model.predict(*new))
    sizes: [5]
    exact: true
mistakes:
  - message: You scale each table by its own mean and deviation, so a row's features depend on the rows beside it. Store
      both in `fit`.
    code: |
      import numpy as np

      class Pipeline:
          def __init__(self, k=1.5, lr=0.5, epochs=100):
              self.k, self.lr, self.epochs = k, lr, epochs

          def fit(self, numbers, categories, y):
              q1, self.median, q3 = np.nanquantile(numbers, [0.25, 0.5, 0.75], axis=0)
              self.low, self.high = q1 - self.k * (q3 - q1), q3 + self.k * (q3 - q1)
              clean = self._clean(numbers)
              self.mean = clean.mean(axis=0)
              self.scale = np.where(np.ptp(clean, axis=0) > 0, clean.std(axis=0), np.inf)
              self.known = np.unique(categories)

              Z = self.transform(numbers, categories)
              self.w, self.b = np.zeros(Z.shape[1]), 0.0
              shares = 2 * np.bincount(y)[y]
              for _ in range(self.epochs):
                  r = (self._probabilities(Z) - y) / shares
                  self.w -= self.lr * (r @ Z)
                  self.b -= self.lr * r.sum()
              return self

          def transform(self, numbers, categories):
              clean = self._clean(numbers)
              scaled = (clean - clean.mean(axis=0)) / np.where(np.ptp(clean, axis=0) > 0, clean.std(axis=0), np.inf)
              return np.hstack([scaled, np.isnan(numbers), categories[:, None] == self.known])

          def predict_proba(self, numbers, categories):
              return self._probabilities(self.transform(numbers, categories))

          def predict(self, numbers, categories):
              return (self.predict_proba(numbers, categories) > 0.5).astype(int)

          def _clean(self, numbers):
              return np.clip(np.where(np.isnan(numbers), self.median, numbers), self.low, self.high)

          def _probabilities(self, Z):
              return 1 / (1 + np.exp(-(Z @ self.w + self.b)))
  - message: You measure the mean and deviation before clipping, so outliers still set the scale. Measure them on the
      filled and clipped columns.
    code: |
      import numpy as np

      class Pipeline:
          def __init__(self, k=1.5, lr=0.5, epochs=100):
              self.k, self.lr, self.epochs = k, lr, epochs

          def fit(self, numbers, categories, y):
              q1, self.median, q3 = np.nanquantile(numbers, [0.25, 0.5, 0.75], axis=0)
              self.low, self.high = q1 - self.k * (q3 - q1), q3 + self.k * (q3 - q1)
              clean = np.where(np.isnan(numbers), self.median, numbers)
              self.mean = clean.mean(axis=0)
              self.scale = np.where(np.ptp(clean, axis=0) > 0, clean.std(axis=0), np.inf)
              self.known = np.unique(categories)

              Z = self.transform(numbers, categories)
              self.w, self.b = np.zeros(Z.shape[1]), 0.0
              shares = 2 * np.bincount(y)[y]
              for _ in range(self.epochs):
                  r = (self._probabilities(Z) - y) / shares
                  self.w -= self.lr * (r @ Z)
                  self.b -= self.lr * r.sum()
              return self

          def transform(self, numbers, categories):
              scaled = (self._clean(numbers) - self.mean) / self.scale
              return np.hstack([scaled, np.isnan(numbers), categories[:, None] == self.known])

          def predict_proba(self, numbers, categories):
              return self._probabilities(self.transform(numbers, categories))

          def predict(self, numbers, categories):
              return (self.predict_proba(numbers, categories) > 0.5).astype(int)

          def _clean(self, numbers):
              return np.clip(np.where(np.isnan(numbers), self.median, numbers), self.low, self.high)

          def _probabilities(self, Z):
              return 1 / (1 + np.exp(-(Z @ self.w + self.b)))
  - message: You take the quartiles after filling the gaps, which draws the fences in. Use only the observed values.
    code: |
      import numpy as np

      class Pipeline:
          def __init__(self, k=1.5, lr=0.5, epochs=100):
              self.k, self.lr, self.epochs = k, lr, epochs

          def fit(self, numbers, categories, y):
              self.median = np.nanmedian(numbers, axis=0)
              q1, q3 = np.quantile(np.where(np.isnan(numbers), self.median, numbers), [0.25, 0.75], axis=0)
              self.low, self.high = q1 - self.k * (q3 - q1), q3 + self.k * (q3 - q1)
              clean = self._clean(numbers)
              self.mean = clean.mean(axis=0)
              self.scale = np.where(np.ptp(clean, axis=0) > 0, clean.std(axis=0), np.inf)
              self.known = np.unique(categories)

              Z = self.transform(numbers, categories)
              self.w, self.b = np.zeros(Z.shape[1]), 0.0
              shares = 2 * np.bincount(y)[y]
              for _ in range(self.epochs):
                  r = (self._probabilities(Z) - y) / shares
                  self.w -= self.lr * (r @ Z)
                  self.b -= self.lr * r.sum()
              return self

          def transform(self, numbers, categories):
              scaled = (self._clean(numbers) - self.mean) / self.scale
              return np.hstack([scaled, np.isnan(numbers), categories[:, None] == self.known])

          def predict_proba(self, numbers, categories):
              return self._probabilities(self.transform(numbers, categories))

          def predict(self, numbers, categories):
              return (self.predict_proba(numbers, categories) > 0.5).astype(int)

          def _clean(self, numbers):
              return np.clip(np.where(np.isnan(numbers), self.median, numbers), self.low, self.high)

          def _probabilities(self, Z):
              return 1 / (1 + np.exp(-(Z @ self.w + self.b)))
  - message: Every row has the same weight in your gradient, so the common class dominates. Divide each error by twice
      the size of its class.
    code: |
      import numpy as np

      class Pipeline:
          def __init__(self, k=1.5, lr=0.5, epochs=100):
              self.k, self.lr, self.epochs = k, lr, epochs

          def fit(self, numbers, categories, y):
              q1, self.median, q3 = np.nanquantile(numbers, [0.25, 0.5, 0.75], axis=0)
              self.low, self.high = q1 - self.k * (q3 - q1), q3 + self.k * (q3 - q1)
              clean = self._clean(numbers)
              self.mean = clean.mean(axis=0)
              self.scale = np.where(np.ptp(clean, axis=0) > 0, clean.std(axis=0), np.inf)
              self.known = np.unique(categories)

              Z = self.transform(numbers, categories)
              self.w, self.b = np.zeros(Z.shape[1]), 0.0
              shares = len(y)
              for _ in range(self.epochs):
                  r = (self._probabilities(Z) - y) / shares
                  self.w -= self.lr * (r @ Z)
                  self.b -= self.lr * r.sum()
              return self

          def transform(self, numbers, categories):
              scaled = (self._clean(numbers) - self.mean) / self.scale
              return np.hstack([scaled, np.isnan(numbers), categories[:, None] == self.known])

          def predict_proba(self, numbers, categories):
              return self._probabilities(self.transform(numbers, categories))

          def predict(self, numbers, categories):
              return (self.predict_proba(numbers, categories) > 0.5).astype(int)

          def _clean(self, numbers):
              return np.clip(np.where(np.isnan(numbers), self.median, numbers), self.low, self.high)

          def _probabilities(self, Z):
              return 1 / (1 + np.exp(-(Z @ self.w + self.b)))
  - message: Your indicators are always 0, as they are when you look for gaps after filling them. Look first.
    code: |
      import numpy as np

      class Pipeline:
          def __init__(self, k=1.5, lr=0.5, epochs=100):
              self.k, self.lr, self.epochs = k, lr, epochs

          def fit(self, numbers, categories, y):
              q1, self.median, q3 = np.nanquantile(numbers, [0.25, 0.5, 0.75], axis=0)
              self.low, self.high = q1 - self.k * (q3 - q1), q3 + self.k * (q3 - q1)
              clean = self._clean(numbers)
              self.mean = clean.mean(axis=0)
              self.scale = np.where(np.ptp(clean, axis=0) > 0, clean.std(axis=0), np.inf)
              self.known = np.unique(categories)

              Z = self.transform(numbers, categories)
              self.w, self.b = np.zeros(Z.shape[1]), 0.0
              shares = 2 * np.bincount(y)[y]
              for _ in range(self.epochs):
                  r = (self._probabilities(Z) - y) / shares
                  self.w -= self.lr * (r @ Z)
                  self.b -= self.lr * r.sum()
              return self

          def transform(self, numbers, categories):
              scaled = (self._clean(numbers) - self.mean) / self.scale
              return np.hstack([scaled, np.isnan(scaled), categories[:, None] == self.known])

          def predict_proba(self, numbers, categories):
              return self._probabilities(self.transform(numbers, categories))

          def predict(self, numbers, categories):
              return (self.predict_proba(numbers, categories) > 0.5).astype(int)

          def _clean(self, numbers):
              return np.clip(np.where(np.isnan(numbers), self.median, numbers), self.low, self.high)

          def _probabilities(self, Z):
              return 1 / (1 + np.exp(-(Z @ self.w + self.b)))
alternatives:
  - |
    import numpy as np

    class Pipeline:
        def __init__(self, k=1.5, lr=0.5, epochs=100):
            self.settings = k, lr, epochs

        def fit(self, numbers, categories, y):
            k, lr, epochs = self.settings
            self.columns, self.words = [], sorted(set(categories))
            for column in numbers.T:
                seen = column[~np.isnan(column)]
                a, b = np.percentile(seen, [25, 75])
                fill, fences = np.median(seen), (a - k * (b - a), b + k * (b - a))
                clean = np.nan_to_num(column, nan=fill).clip(*fences)
                self.columns.append((fill, fences, clean.mean(), clean.std() or 1))
            A = np.c_[self.transform(numbers, categories), np.ones(len(y))]
            self.theta = np.zeros(A.shape[1])
            for _ in range(epochs):
                pulls = A * (0.5 + np.tanh(A @ self.theta / 2) / 2 - y)[:, None]
                self.theta -= lr * (pulls[y == 0].mean(axis=0) + pulls[y == 1].mean(axis=0)) / 2
            return self

        def transform(self, numbers, categories):
            parts = [
                (np.nan_to_num(column, nan=fill).clip(*fences) - mean) / spread
                for column, (fill, fences, mean, spread) in zip(numbers.T, self.columns)
            ]
            return np.column_stack([*parts, np.isnan(numbers), *(categories == word for word in self.words)])

        def predict_proba(self, numbers, categories):
            return 0.5 + np.tanh((self.transform(numbers, categories) @ self.theta[:-1] + self.theta[-1]) / 2) / 2

        def predict(self, numbers, categories):
            return np.where(self.predict_proba(numbers, categories) > 0.5, 1, 0)
  - |
    import numpy as np


    class Pipeline:
        def __init__(self, k=1.5, lr=0.5, epochs=100):
            self.k, self.lr, self.epochs = k, lr, epochs

        def clean(self, numbers):
            return np.clip(np.where(np.isnan(numbers), self.median, numbers), self.low, self.high)

        def probability(self, Z):
            return 1 / (1 + np.exp(-(Z @ self.w + self.b)))

        def fit(self, numbers, categories, y):
            q1, self.median, q3 = np.nanquantile(numbers, [0.25, 0.5, 0.75], axis=0)
            self.low, self.high = q1 - self.k * (q3 - q1), q3 + self.k * (q3 - q1)
            cleaned = self.clean(numbers)
            self.mean = cleaned.mean(axis=0)
            self.std = np.where(np.ptp(cleaned, axis=0) == 0, np.inf, cleaned.std(axis=0))
            self.names = np.unique(categories)

            Z = self.transform(numbers, categories)
            weights = 1 / (2 * np.bincount(y)[y])
            self.w, self.b = np.zeros(Z.shape[1]), 0.0
            for _ in range(self.epochs):
                r = weights * (self.probability(Z) - y)
                self.w -= self.lr * (r @ Z)
                self.b -= self.lr * r.sum()
            return self

        def transform(self, numbers, categories):
            scaled = (self.clean(numbers) - self.mean) / self.std
            return np.hstack([scaled, np.isnan(numbers), categories[:, None] == self.names])

        def predict_proba(self, numbers, categories):
            return self.probability(self.transform(numbers, categories))

        def predict(self, numbers, categories):
            return (self.predict_proba(numbers, categories) > 0.5).astype(int)
plots:
  - title: The fitted model, in the table's own units
    caption: The colour is the probability of class 1, for a model trained on a table with gaps and one absurd income. It
      changes between the two clouds, although one is four times the size of the other.
    x_label: age
    y_label: income in thousands
    setup: |
      y = (np.arange(100) % 5 == 0).astype(int)
      clean = rng.normal([38, 30], [6, 6], size=(100, 2)) + y[:, None] * [15, 12]
      numbers = clean.copy()
      numbers[3::11, 0], numbers[1, 1] = np.nan, 30_000
      model = Pipeline().fit(numbers, np.full(100, "web"), y)
      ages, incomes = np.linspace(15, 75, 40), np.linspace(5, 65, 40)
      grid = np.stack(np.meshgrid(ages, incomes), axis=-1).reshape(-1, 2)
    heat_map:
      values: np.reshape(model.predict_proba(grid, np.full(len(grid), "web")), (40, 40))
      x: ages
      y: incomes
    points:
      - name: rows before the damage
        x: clean[:, 0]
        y: clean[:, 1]
        labels: y
follow_up:
  question: How could you test that somebody else's fitted pipeline learns nothing from the rows it predicts, without
    reading its code?
  answer: |
    Predict one row alone, then in a batch with very different rows, then alone again. All three answers must agree. A
    difference in the second shows statistics taken from the batch, and one in the third shows state that changed. This
    cannot reveal test rows that were handed to `fit`. Only splitting first prevents that.
related: [standardise-from-training, impute-missing-values, outlier-fences, one-hot-unseen-categories, balanced-class-weights]
