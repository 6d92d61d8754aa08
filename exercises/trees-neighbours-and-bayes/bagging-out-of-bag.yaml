format: 1
title: Bagging and the out-of-bag error
difficulty: medium
order: 100
prompt: |
  **Bagging** steadies a jumpy model by averaging many copies, each trained on rows drawn with replacement. Every copy
  misses some rows, which are **out of bag** for it and can test it for free:

  $$
  \hat y_i = \frac{1}{|M_i|} \sum_{b \in M_i} f_b(x_i)
  $$

  Here $f_b$ is the model trained on draw $b$, and $M_i$ is the set of draws that do not contain row $i$.

  Write `bagging(fit, X, y, draws, X_new)`, which returns the tuple `(predictions, oob_error)`.

  - `X`, `y` and `X_new` are float arrays of shapes `(n, d)`, `(n,)` and `(m, d)`.
  - `draws` is an integer array of shape `(B, n)`, with $B \ge 1$. Each row lists the training rows of one model, repeats
    included.
  - `fit(X_part, y_part)` trains a model and returns a function. Give that function an array of shape `(r, d)`, even with
    $r = 0$, and it returns `r` predictions.
  - `predictions` has shape `(m,)`, and is the mean of all $B$ models' predictions for `X_new`.
  - `oob_error` is the mean of $(\hat y_i - y_i)^2$ over the rows that are out of bag at least once. If there is no such
    row, it is `None`.
entrypoint: bagging
starter: |
  import numpy as np


  def bagging(fit, X, y, draws, X_new):
      """Return (the ensemble's predictions for X_new, its out-of-bag mean squared error or None).

      fit: fit(X_part, y_part) returns a function that predicts
      draws: (B, n) row numbers, with one row for each model
      """
      ...
solution: |
  import numpy as np


  def bagging(fit, X, y, draws, X_new):
      models = [fit(X[rows], y[rows]) for rows in draws]
      predictions = np.mean([model(X_new) for model in models], axis=0)
      out = np.array([~np.isin(np.arange(len(y)), rows) for rows in draws])
      tested = out.any(axis=0)
      if not tested.any():
          return predictions, None
      guesses = np.array([model(X) for model in models])
      oob = (guesses * out).sum(axis=0)[tested] / out.sum(axis=0)[tested]
      return predictions, float(np.mean((oob - y[tested]) ** 2))
hints:
  - For each row of `draws`, train on `X[rows]` and `y[rows]`, and work out which training rows were left out.
  - Keep two running totals for each training row, the sum of its out-of-bag predictions and their number. Average the
    predictions before you square any error.
  - With `out = ~np.isin(np.arange(n), rows)`, do `total[out] += model(X[out])` and `count[out] += 1`. At the end, compare
    `total / count` with `y` where `count > 0`.
snippets:
  nearest: &nearest |
    def fit(X_part, y_part):
        return lambda Q: y_part[np.abs(Q[:, :1] - X_part[:, 0]).argmin(axis=1)]
  average: &average |
    def fit(X_part, y_part):
        return lambda Q: np.full(len(Q), y_part.mean())
    X, y = np.array([[0.0], [1.0], [2.0]]), np.array([0.0, 3.0, 9.0])
examples:
  - setup: *average
    call: bagging(fit, X, y, np.array([[0, 0, 1], [0, 1, 1]]), np.array([[5.0]]))
    expect: ([1.5], 56.25)
    explain: The two models predict 1 and 2 everywhere. Only the last row is ever left out, and its error is $(1.5 - 9)^2$.
  - setup: *average
    call: bagging(fit, X, y, np.array([[2, 0, 1]]), np.array([[5.0]]))
    expect: ([4.0], None)
    explain: The only draw holds every row, so nothing is left to test on.
tests:
  - name: random draws
    setup: |
      def fit(X_part, y_part):
          w = X_part.T @ y_part / (1 + (X_part**2).sum())
          return lambda Q: Q @ w + y_part.mean()
      X, y = rng.normal(size=(n, 2)).round(2), rng.normal(size=n).round(2)
      draws, X_new = rng.integers(n, size=(4, n)), rng.normal(size=(3, 2)).round(2)
    call: bagging(fit, X, y, draws, X_new)
    sizes: [1, 5, 60]
  - name: a model that memorises its rows
    setup:
      - *nearest
      - |
        X, y, draws = np.arange(12.0)[:, None] ** 2, rng.normal(size=12).round(2), rng.integers(12, size=(15, 12))
    call: bagging(fit, X, y, draws, X[:4] + 0.25)
  - name: a prediction of zero, and a draw that misses nothing
    setup: *average
    call: bagging(fit, X, y, np.array([[0, 0, 0], [1, 2, 0]]), X)
mistakes:
  - message: Your error uses models that were trained on the row being tested. Use only those whose draw missed it.
    code: |
      import numpy as np

      def bagging(fit, X, y, draws, X_new):
          models = [fit(X[rows], y[rows]) for rows in draws]
          predictions = np.mean([model(X_new) for model in models], axis=0)
          out = np.array([~np.isin(np.arange(len(y)), rows) for rows in draws])
          tested = out.any(axis=0)
          if not tested.any():
              return predictions, None
          guesses = np.array([model(X) for model in models])
          oob = guesses.mean(axis=0)[tested]
          return predictions, float(np.mean((oob - y[tested]) ** 2))
  - message: You divide each row's out-of-bag total by the number of models. Divide by the number that missed that row.
    code: |
      import numpy as np

      def bagging(fit, X, y, draws, X_new):
          models = [fit(X[rows], y[rows]) for rows in draws]
          predictions = np.mean([model(X_new) for model in models], axis=0)
          out = np.array([~np.isin(np.arange(len(y)), rows) for rows in draws])
          tested = out.any(axis=0)
          if not tested.any():
              return predictions, None
          guesses = np.array([model(X) for model in models])
          oob = (guesses * out).sum(axis=0)[tested] / len(draws)
          return predictions, float(np.mean((oob - y[tested]) ** 2))
  - message: You average the errors of single models. Average each row's predictions first, so that you test the ensemble.
    code: |
      import numpy as np

      def bagging(fit, X, y, draws, X_new):
          models = [fit(X[rows], y[rows]) for rows in draws]
          predictions = np.mean([model(X_new) for model in models], axis=0)
          out = np.array([~np.isin(np.arange(len(y)), rows) for rows in draws])
          tested = out.any(axis=0)
          if not tested.any():
              return predictions, None
          guesses = np.array([model(X) for model in models])
          oob = (guesses * out).sum(axis=0)[tested] / out.sum(axis=0)[tested]
          return predictions, float(np.mean(((guesses - y) ** 2)[out]))
  - message: You train on each drawn row only once. Keep the repeats.
    code: |
      import numpy as np

      def bagging(fit, X, y, draws, X_new):
          models = [fit(X[rows], y[rows]) for rows in map(np.unique, draws)]
          predictions = np.mean([model(X_new) for model in models], axis=0)
          out = np.array([~np.isin(np.arange(len(y)), rows) for rows in draws])
          tested = out.any(axis=0)
          if not tested.any():
              return predictions, None
          guesses = np.array([model(X) for model in models])
          oob = (guesses * out).sum(axis=0)[tested] / out.sum(axis=0)[tested]
          return predictions, float(np.mean((oob - y[tested]) ** 2))
alternatives:
  - |
    import numpy as np

    def bagging(fit, X, y, draws, X_new):
        total, heard = 0, {}
        for rows in draws:
            model = fit(X[rows], y[rows])
            total = total + model(X_new)
            for i in set(range(len(y))) - set(rows.tolist()):
                heard.setdefault(i, []).append(model(X[[i]])[0])
        errors = [(np.mean(values) - y[i]) ** 2 for i, values in heard.items()]
        return total / len(draws), np.mean(errors) if errors else None
  - |
    import numpy as np


    def bagging(fit, X, y, draws, X_new):
        models = [fit(X[rows], y[rows]) for rows in draws]
        predictions = np.mean([model(X_new) for model in models], axis=0)
        totals, votes = np.zeros(len(y)), np.zeros(len(y))
        for model, rows in zip(models, draws):
            out = np.setdiff1d(np.arange(len(y)), rows)
            totals[out] += model(X[out])
            votes[out] += 1
        tested = votes > 0
        if not tested.any():
            return predictions, None
        return predictions, np.mean((totals[tested] / votes[tested] - y[tested]) ** 2)
plots:
  - title: One model and fifty
    caption: Each model copies the target of its nearest training row. The average of fifty moves in smaller steps.
    x_label: x
    y_label: prediction
    setup:
      - *nearest
      - |
        X, grid = rng.uniform(0, 6, size=(40, 1)), np.linspace(0, 6, 200)[:, None]
        y, draws = np.sin(X[:, 0]) + rng.normal(0, 0.35, size=40), rng.integers(40, size=(50, 40))
    curves:
      - {name: one model, x: 'grid[:, 0]', y: 'bagging(fit, X, y, draws[:1], grid)[0]', dashed: true}
      - {name: fifty models, x: 'grid[:, 0]', y: 'bagging(fit, X, y, draws, grid)[0]'}
    points: [{x: 'X[:, 0]', y: y}]
follow_up:
  question: What share of the models is a given row out of bag for, when $n$ is large?
  answer: |
    Each of the $n$ picks misses it with chance $1 - 1/n$, and $(1 - 1/n)^n$ tends to $1/e$, about 37%. So the
    out-of-bag error tests an ensemble of about a third of the full size, and tends to be pessimistic when there are few
    models.
related: [adaboost-rounds, decision-tree-classifier]
