format: 1
title: Nested cross-validation
difficulty: hard
order: 150
prompt: |
  Try enough settings and one will do well in cross-validation by luck, so the winner's score tends to flatter it.
  **Nested cross-validation** treats the choosing as part of training, and scores the whole procedure on data that had no
  say in it. Build that procedure for ridge regression.

  **The model.** To train with a penalty $\lambda$ on some rows, standardise each feature by its mean and standard
  deviation **on those rows** (dividing by the number of rows, as `np.std` does). Where the standard deviation is 0, use
  1 instead; a constant feature holds a whole number here, so rounding does not hide that 0.
  With $Z$ the standardised rows, $\bar y$ the mean of their targets $y$ and $I$ the identity matrix,

  $$
  w = (Z^\top Z + \lambda I)^{-1} Z^\top (y - \bar y)
  $$

  To predict for a row, standardise it with the same means and deviations to get $z$, and give $z \cdot w + \bar y$.

  **Folds.** To make $k$ folds of some rows, keep them in order and cut them into consecutive pieces as `np.array_split`
  does, so that any spare rows go one each to the first pieces. A fold's error is the mean squared error on it of a model
  trained on the other rows.

  **Selecting.** To select on some rows, make `inner` folds of them. Give each $\lambda$ in `lams` the plain mean of its
  fold errors, and take the one with the lowest. On a tie, take the one that comes first in `lams`.

  Write `nested_cv(X, y, lams, X_new, outer, inner)`.

  1. Make `outer` folds of all the rows. For each fold, select on the other rows, kept in their original order. Train on
     all those other rows with the selected $\lambda$, and measure the error on the fold.
  2. For the final model, select on all the rows, again with `inner` folds, and train on all the rows.

  Return a dict:

  | Key | Value |
  | --- | --- |
  | `"fold_lams"` | the $\lambda$ selected for each outer fold, shape `(outer,)` |
  | `"fold_errors"` | the error on each outer fold, shape `(outer,)` |
  | `"score"` | the plain mean of those errors, a float |
  | `"lam"` | the $\lambda$ of the final model |
  | `"predictions"` | the final model's predictions for `X_new`, shape `(m,)` |

  `X`, `y` and `X_new` are float arrays of shapes `(n, d)`, `(n,)` and `(m, d)`, with $d \ge 1$ and $m \ge 1$. `lams` is a
  list of one or more positive floats, in any order. `outer` and `inner` are at least 2, and $n$ is large enough that no
  fold is empty and every model trains on two rows or more.
entrypoint: nested_cv
starter: |
  import numpy as np


  def nested_cv(X, y, lams, X_new, outer, inner):
      """Select, score and refit a ridge regression.

      X, y: (n, d) features and (n,) targets
      lams: the penalties to choose from
      X_new: (m, d) rows for the final model to predict
      outer, inner: the numbers of folds for scoring and for selecting

      Return a dict with the keys fold_lams, fold_errors, score, lam and predictions.
      """
      ...
solution: |
  import numpy as np


  def ridge(X, y, lam, X_new):
      centre, scale = X.mean(axis=0), X.std(axis=0)
      scale[scale == 0] = 1
      Z = (X - centre) / scale
      w = np.linalg.solve(Z.T @ Z + lam * np.eye(X.shape[1]), Z.T @ (y - y.mean()))
      return (X_new - centre) / scale @ w + y.mean()


  def splits(n, k):
      rows = np.arange(n)
      return [(np.delete(rows, test), test) for test in np.array_split(rows, k)]


  def fold_error(X, y, lam, train, test):
      return np.mean((ridge(X[train], y[train], lam, X[test]) - y[test]) ** 2)


  def select(X, y, lams, k):
      folds = splits(len(y), k)
      return min(lams, key=lambda lam: np.mean([fold_error(X, y, lam, train, test) for train, test in folds]))


  def nested_cv(X, y, lams, X_new, outer, inner):
      fold_lams, fold_errors = [], []
      for train, test in splits(len(y), outer):
          chosen = select(X[train], y[train], lams, inner)
          fold_lams.append(chosen)
          fold_errors.append(fold_error(X, y, chosen, train, test))
      lam = select(X, y, lams, inner)
      return {
          "fold_lams": np.array(fold_lams),
          "fold_errors": np.array(fold_errors),
          "score": float(np.mean(fold_errors)),
          "lam": lam,
          "predictions": ridge(X, y, lam, X_new),
      }
hints:
  - Write small helpers. One trains and predicts, one makes the splits, and one selects a penalty from whatever rows it is
    given.
  - Standardise inside the helper that trains, and no held-out row can affect the scaling. Hand the selecting helper
    `X[train]` and `y[train]`, so that it never sees the outer fold.
  - For each outer `(train, test)`, use `chosen = select(X[train], y[train], lams, inner)` and score
    `ridge(X[train], y[train], chosen, X[test])` against `y[test]`. Finish with `lam = select(X, y, lams, inner)` and
    `ridge(X, y, lam, X_new)`.
examples:
  - setup: |
      X = np.array([[-1.0], [1.0]] * 4)
      y = 3 * X[:, 0]
    call: nested_cv(X, y, [100.0, 2.0], np.array([[1.0]]), outer=2, inner=2)
    expect: {fold_lams: [2.0, 2.0], fold_errors: [1.0, 1.0], score: 1.0, lam: 2.0, predictions: [2.4]}
    explain: There is no noise, so the weaker penalty always wins. On four rows $w = 12/(4 + 2) = 2$, which misses every
      target by 1. The final model has all eight rows, and $w = 24/(8 + 2)$.
  - setup: |
      X = np.ones((6, 1))
      y = np.array([0.0, 0.0, 3.0, 3.0, 6.0, 6.0])
    call: nested_cv(X, y, [5.0, 1.0, 9.0], np.array([[4.0]]), outer=3, inner=2)
    expect: {fold_lams: [5.0, 5.0, 5.0], fold_errors: [20.25, 0.0, 20.25], score: 13.5, lam: 5.0, predictions: [3.0]}
    explain: The feature is constant, so every model predicts its training mean, and the first penalty wins each tie. The
      three outer models predict 4.5, 3 and 1.5.
tests:
  - name: random data
    setup: |
      X = (rng.normal(size=(n, 2)) * [1, 20] + [0, 50]).round(2)
      y = (X @ [0.8, 0.02] + rng.normal(size=n)).round(2)
    call: nested_cv(X, y, [0.3, 3.0, 30.0], np.array([[0.5, 40.0], [-1.0, 75.0]]), outer=3, inner=2)
    sizes: [6, 17]
  - name: a close contest on unequal folds
    setup: |
      X = rng.normal(size=(23, 4)).round(2)
      y = (X @ [1.0, -0.6, 0.0, 0.3] + rng.normal(size=23) + 5).round(2)
    call: nested_cv(X, y, [8.0, 0.5, 2.0, 16.0, 4.0], X[:3] + 1, outer=4, inner=3)
  - name: more features than rows
    setup: |
      X = rng.normal(size=(13, 16)).round(2)
      y = (2 * X[:, 0] + rng.normal(size=13)).round(2)
    call: nested_cv(X, y, [0.1, 20.0, 200.0], X[:2] / 2, outer=2, inner=4)
  - name: a feature that is constant in some training sets
    setup: |
      X = np.column_stack([rng.normal(size=9).round(2), [0, 0, 0, 0, 0, 0, 0, 2, 5]])
      y = (X @ [1.5, 1.0] + rng.normal(0, 0.3, size=9)).round(2)
    call: nested_cv(X, y, [0.2, 6.0], np.array([[0.0, 3.0]]), outer=3, inner=2)
  - name: a single penalty, leaving one out
    setup: |
      X = np.array([[0.0], [1.0], [3.0], [4.0], [7.0]])
    call: nested_cv(X, np.array([1.0, 2.5, 2.0, 5.5, 8.0]), [1.5], X[:1], outer=5, inner=2)
  - name: penalties that tie
    call: nested_cv(np.zeros((8, 2)), np.arange(8.0), [2.0, 7.0, 0.5], np.ones((1, 2)), outer=2, inner=2)
mistakes:
  - message: You score every outer fold with the penalty selected on all the rows, so each fold has helped to choose its
      own model. Select afresh on each outer training set.
    code: |
      import numpy as np

      def ridge(X, y, lam, X_new):
          centre, scale = X.mean(axis=0), X.std(axis=0)
          scale[scale == 0] = 1
          Z = (X - centre) / scale
          w = np.linalg.solve(Z.T @ Z + lam * np.eye(X.shape[1]), Z.T @ (y - y.mean()))
          return (X_new - centre) / scale @ w + y.mean()

      def splits(n, k):
          rows = np.arange(n)
          return [(np.delete(rows, test), test) for test in np.array_split(rows, k)]

      def fold_error(X, y, lam, train, test):
          return np.mean((ridge(X[train], y[train], lam, X[test]) - y[test]) ** 2)

      def select(X, y, lams, k):
          folds = splits(len(y), k)
          return min(lams, key=lambda lam: np.mean([fold_error(X, y, lam, train, test) for train, test in folds]))

      def nested_cv(X, y, lams, X_new, outer, inner):
          fold_lams, fold_errors = [], []
          for train, test in splits(len(y), outer):
              chosen = select(X, y, lams, inner)
              fold_lams.append(chosen)
              fold_errors.append(fold_error(X, y, chosen, train, test))
          lam = select(X, y, lams, inner)
          return {
              "fold_lams": np.array(fold_lams),
              "fold_errors": np.array(fold_errors),
              "score": float(np.mean(fold_errors)),
              "lam": lam,
              "predictions": ridge(X, y, lam, X_new),
          }
  - message: You select the penalty that does best on the outer fold itself. That fold is only for scoring, so select by
      inner folds of the other rows.
    code: |
      import numpy as np

      def ridge(X, y, lam, X_new):
          centre, scale = X.mean(axis=0), X.std(axis=0)
          scale[scale == 0] = 1
          Z = (X - centre) / scale
          w = np.linalg.solve(Z.T @ Z + lam * np.eye(X.shape[1]), Z.T @ (y - y.mean()))
          return (X_new - centre) / scale @ w + y.mean()

      def splits(n, k):
          rows = np.arange(n)
          return [(np.delete(rows, test), test) for test in np.array_split(rows, k)]

      def fold_error(X, y, lam, train, test):
          return np.mean((ridge(X[train], y[train], lam, X[test]) - y[test]) ** 2)

      def select(X, y, lams, k):
          folds = splits(len(y), k)
          return min(lams, key=lambda lam: np.mean([fold_error(X, y, lam, train, test) for train, test in folds]))

      def nested_cv(X, y, lams, X_new, outer, inner):
          fold_lams, fold_errors = [], []
          for train, test in splits(len(y), outer):
              chosen = min(lams, key=lambda lam: fold_error(X, y, lam, train, test))
              fold_lams.append(chosen)
              fold_errors.append(fold_error(X, y, chosen, train, test))
          lam = select(X, y, lams, inner)
          return {
              "fold_lams": np.array(fold_lams),
              "fold_errors": np.array(fold_errors),
              "score": float(np.mean(fold_errors)),
              "lam": lam,
              "predictions": ridge(X, y, lam, X_new),
          }
  - message: Your final penalty is that of the outer fold with the lowest error, which may just be the easiest fold. Run
      the selection once more, on all the rows.
    code: |
      import numpy as np

      def ridge(X, y, lam, X_new):
          centre, scale = X.mean(axis=0), X.std(axis=0)
          scale[scale == 0] = 1
          Z = (X - centre) / scale
          w = np.linalg.solve(Z.T @ Z + lam * np.eye(X.shape[1]), Z.T @ (y - y.mean()))
          return (X_new - centre) / scale @ w + y.mean()

      def splits(n, k):
          rows = np.arange(n)
          return [(np.delete(rows, test), test) for test in np.array_split(rows, k)]

      def fold_error(X, y, lam, train, test):
          return np.mean((ridge(X[train], y[train], lam, X[test]) - y[test]) ** 2)

      def select(X, y, lams, k):
          folds = splits(len(y), k)
          return min(lams, key=lambda lam: np.mean([fold_error(X, y, lam, train, test) for train, test in folds]))

      def nested_cv(X, y, lams, X_new, outer, inner):
          fold_lams, fold_errors = [], []
          for train, test in splits(len(y), outer):
              chosen = select(X[train], y[train], lams, inner)
              fold_lams.append(chosen)
              fold_errors.append(fold_error(X, y, chosen, train, test))
          lam = fold_lams[np.argmin(fold_errors)]
          return {
              "fold_lams": np.array(fold_lams),
              "fold_errors": np.array(fold_errors),
              "score": float(np.mean(fold_errors)),
              "lam": lam,
              "predictions": ridge(X, y, lam, X_new),
          }
  - message: You standardise once, using all the rows, so held-out rows affect the training. Take the means and deviations
      from each training set alone.
    code: |
      import numpy as np

      def ridge(X, y, lam, X_new):
          centre, scale = X.mean(axis=0), np.ones(X.shape[1])
          scale[scale == 0] = 1
          Z = (X - centre) / scale
          w = np.linalg.solve(Z.T @ Z + lam * np.eye(X.shape[1]), Z.T @ (y - y.mean()))
          return (X_new - centre) / scale @ w + y.mean()

      def splits(n, k):
          rows = np.arange(n)
          return [(np.delete(rows, test), test) for test in np.array_split(rows, k)]

      def fold_error(X, y, lam, train, test):
          return np.mean((ridge(X[train], y[train], lam, X[test]) - y[test]) ** 2)

      def select(X, y, lams, k):
          folds = splits(len(y), k)
          return min(lams, key=lambda lam: np.mean([fold_error(X, y, lam, train, test) for train, test in folds]))

      def nested_cv(X, y, lams, X_new, outer, inner):
          scale = np.where(X.std(axis=0) == 0, 1, X.std(axis=0))
          X, X_new = X / scale, X_new / scale
          fold_lams, fold_errors = [], []
          for train, test in splits(len(y), outer):
              chosen = select(X[train], y[train], lams, inner)
              fold_lams.append(chosen)
              fold_errors.append(fold_error(X, y, chosen, train, test))
          lam = select(X, y, lams, inner)
          return {
              "fold_lams": np.array(fold_lams),
              "fold_errors": np.array(fold_errors),
              "score": float(np.mean(fold_errors)),
              "lam": lam,
              "predictions": ridge(X, y, lam, X_new),
          }
  - message: Your standard deviation divides by one less than the number of rows, which changes the strength of the
      penalty. Use `ddof=0`.
    code: |
      import numpy as np

      def ridge(X, y, lam, X_new):
          centre, scale = X.mean(axis=0), X.std(axis=0, ddof=1)
          scale[scale == 0] = 1
          Z = (X - centre) / scale
          w = np.linalg.solve(Z.T @ Z + lam * np.eye(X.shape[1]), Z.T @ (y - y.mean()))
          return (X_new - centre) / scale @ w + y.mean()

      def splits(n, k):
          rows = np.arange(n)
          return [(np.delete(rows, test), test) for test in np.array_split(rows, k)]

      def fold_error(X, y, lam, train, test):
          return np.mean((ridge(X[train], y[train], lam, X[test]) - y[test]) ** 2)

      def select(X, y, lams, k):
          folds = splits(len(y), k)
          return min(lams, key=lambda lam: np.mean([fold_error(X, y, lam, train, test) for train, test in folds]))

      def nested_cv(X, y, lams, X_new, outer, inner):
          fold_lams, fold_errors = [], []
          for train, test in splits(len(y), outer):
              chosen = select(X[train], y[train], lams, inner)
              fold_lams.append(chosen)
              fold_errors.append(fold_error(X, y, chosen, train, test))
          lam = select(X, y, lams, inner)
          return {
              "fold_lams": np.array(fold_lams),
              "fold_errors": np.array(fold_errors),
              "score": float(np.mean(fold_errors)),
              "lam": lam,
              "predictions": ridge(X, y, lam, X_new),
          }
alternatives:
  - |
    import numpy as np

    def nested_cv(X, y, lams, X_new, outer, inner):
        def path(rows, new):
            mean, sd = X[rows].mean(0), X[rows].std(0)
            sd = np.where(sd > 1e-12, sd, 1)
            U, s, Vt = np.linalg.svd((X[rows] - mean) / sd, full_matrices=False)
            shrunk = s / (s**2 + np.array(lams)[:, None]) * ((y[rows] - y[rows].mean()) @ U)
            return shrunk @ Vt @ ((new - mean) / sd).T + y[rows].mean()

        def errors(rest, held):
            return ((path(rest, X[held]) - y[held]) ** 2).mean(1)

        def best(rows):
            return np.argmin(sum(errors(np.setdiff1d(rows, held), held) for held in np.array_split(rows, inner)))

        rows, chosen, found = np.arange(len(y)), [], []
        for held in np.array_split(rows, outer):
            rest = np.setdiff1d(rows, held)
            chosen.append(lams[best(rest)])
            found.append(errors(rest, held)[best(rest)])
        final = best(rows)
        guesses = path(rows, X_new)[final]
        return dict(fold_lams=chosen, fold_errors=found, score=np.mean(found), lam=lams[final], predictions=guesses)
  - |
    import numpy as np


    def ridge_predict(X, y, lam, X_new):
        mean, std = X.mean(axis=0), X.std(axis=0)
        std[std == 0] = 1
        Z = (X - mean) / std
        w = np.linalg.solve(Z.T @ Z + lam * np.eye(X.shape[1]), Z.T @ (y - y.mean()))
        return (X_new - mean) / std @ w + y.mean()


    def splits(n, k):
        rows = np.arange(n)
        return [(np.delete(rows, test), test) for test in np.array_split(rows, k)]


    def fold_error(X, y, lam, train, test):
        return np.mean((ridge_predict(X[train], y[train], lam, X[test]) - y[test]) ** 2)


    def select(X, y, lams, k):
        folds = splits(len(y), k)
        return min(lams, key=lambda lam: np.mean([fold_error(X, y, lam, *fold) for fold in folds]))


    def nested_cv(X, y, lams, X_new, outer, inner):
        chosen, errors = [], []
        for train, test in splits(len(y), outer):
            chosen.append(select(X[train], y[train], lams, inner))
            errors.append(fold_error(X, y, chosen[-1], train, test))
        lam = select(X, y, lams, inner)
        return {
            "fold_lams": np.array(chosen),
            "fold_errors": np.array(errors),
            "score": np.mean(errors),
            "lam": lam,
            "predictions": ridge_predict(X, y, lam, X_new),
        }
equivalent:
  - mutant: 'scale[scale == 0] = 2'
    why: A constant feature is all zeros once centred, so its weight is 0 whatever its scale.
  - mutant: 'w = np.linalg.solve(Z.T @ Z + lam * np.eye(X.shape[1]), Z.T @ (y + y.mean()))'
    why: Each column of Z sums to 0, so a constant added to y has no effect on w.
  - mutant: 'w = np.linalg.solve(Z.T @ Z + lam * np.eye(X.shape[1]), Z.T @ (y - y.sum()))'
    why: Each column of Z sums to 0, so a constant taken from y has no effect on w.
  - mutant: 'return min(lams, key=lambda lam: np.sum([fold_error(X, y, lam, train, test) for train, test in folds]))'
    why: Every penalty has the same number of folds, so sums and means rank them alike.
plots:
  - title: The winner flatters itself
    caption: Each point is a made-up data set with 20 rows and a weak signal. Across is the best plain cross-validation
      error among five penalties, and up is the nested score on the same outer folds. Most points lie above the diagonal,
      where the best plain score is the more optimistic of the two.
    x_label: best plain error
    y_label: nested score
    equal_axes: true
    setup: |
      lams, plain, nested = [0.1, 1.0, 5.0, 25.0, 125.0], [], []
      for _ in range(10):
          X = rng.normal(size=(20, 4))
          y = 0.7 * X[:, 0] + rng.normal(size=20)
          plain.append(min(nested_cv(X, y, [lam], X[:1], 3, 2)["score"] for lam in lams))
          nested.append(nested_cv(X, y, lams, X[:1], 3, 2)["score"])
    points:
      - {name: data sets, x: plain, y: nested}
    curves:
      - {name: no optimism, x: '[min(plain), max(plain)]', y: '[min(plain), max(plain)]', dashed: true}
follow_up:
  question: The outer folds may each select a different penalty, and the final model is none of their models. So what is
    `"score"` the score of?
  answer: |
    Of the procedure: standardise, select by inner folds, and refit. The final model is one more run of that procedure, so
    the score estimates its error too. It tends to be a little pessimistic, because each outer run had fewer rows to learn
    from. If you now try several procedures and keep the one with the best nested score, you are selecting again, and that
    score is no longer honest either.
related: [k-fold-splits, bias-variance-decomposition, hinge-versus-logistic]
