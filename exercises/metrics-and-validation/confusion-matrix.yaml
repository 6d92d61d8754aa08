format: 1
title: The confusion matrix
difficulty: easy
order: 10
prompt: |
  Accuracy tells you how often a classifier is wrong. The **confusion matrix** tells you how: which class it mistakes
  for which. With $k$ classes, numbered 0 to $k - 1$, it is the $k \times k$ table

  $$
  C_{ab} = \text{the number of samples of true class } a \text{ that were predicted as class } b
  $$

  So each **row** is a true class, each **column** is a predicted class, and the right answers lie on the diagonal.

  Write `confusion_matrix(y_true, y_pred, k, normalise=False)`, which returns an array of shape `(k, k)`.

  - `y_true` and `y_pred` are lists or arrays of ints from 0 to $k - 1$, of shape `(n,)`, with $n \ge 1$ and $k \ge 1$.
  - A class that never occurs still has its row and its column.
  - By default, return the counts. With `normalise=True`, divide each row by its sum, so that it shows what became of
    that class. A row with no samples stays all zeros.
entrypoint: confusion_matrix
starter: |
  import numpy as np


  def confusion_matrix(y_true, y_pred, k, normalise=False):
      """Return the (k, k) table with a row for each true class and a column for each predicted class.

      y_true, y_pred: n ints from 0 to k - 1
      normalise: whether to divide each row by its sum
      """
      ...
solution: |
  import numpy as np


  def confusion_matrix(y_true, y_pred, k, normalise=False):
      counts = np.zeros((k, k), dtype=int)
      np.add.at(counts, (y_true, y_pred), 1)
      if normalise:
          return counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
      return counts
rules:
  vectorised: true
hints:
  - Each sample adds 1 to one cell. Its true class picks the row, and its prediction picks the column.
  - Beware of `counts[y_true, y_pred] += 1`, which adds only once to a cell that is named twice. `np.add.at` adds every
    time.
  - Start from zeros and call `np.add.at(counts, (y_true, y_pred), 1)`. To normalise, divide by
    `np.maximum(counts.sum(axis=1, keepdims=True), 1)`.
examples:
  - call: confusion_matrix([0, 0, 0, 1, 2], [0, 0, 1, 1, 1], 3)
    expect: [[2, 1, 0], [0, 1, 0], [0, 1, 0]]
    explain: Class 0 is recognised twice and taken for class 1 once. Nothing is predicted as class 2, so the last column
      is empty.
  - call: confusion_matrix([0, 0, 0, 0, 1], [0, 0, 0, 2, 0], 3, normalise=True)
    expect: [[0.75, 0.0, 0.25], [1.0, 0.0, 0.0], [0.0, 0.0, 0.0]]
    explain: Three of the four samples of class 0 are recognised. No sample belongs to class 2, so its row stays at zero.
tests:
  - name: random labels
    setup: |
      y, guesses = rng.integers(0, 3, size=(2, n))
    call: confusion_matrix(y, guesses, 3)
    sizes: [1, 9, 500]
  - name: random labels, normalised
    setup: |
      y, guesses = rng.integers(0, 4, size=(2, n))
    call: confusion_matrix(y, guesses, 4, normalise=True)
    sizes: [1, 9, 200]
  - name: the highest classes never occur
    call: confusion_matrix([1, 0, 1], [0, 0, 1], 4)
  - name: one cell many times
    call: confusion_matrix([1] * 300, [0] * 300, 2)
  - name: a single class
    call: confusion_matrix([0, 0], [0, 0], 1, normalise=True)
mistakes:
  - message: Your table is transposed. The true class picks the row, and the prediction picks the column.
    code: |
      import numpy as np

      def confusion_matrix(y_true, y_pred, k, normalise=False):
          counts = np.zeros((k, k), dtype=int)
          np.add.at(counts, (y_pred, y_true), 1)
          if normalise:
              return counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
          return counts
  - message: No cell counts more than one sample. That is what `counts[rows, cols] += 1` does with repeated indices, so
      use `np.add.at` or `np.bincount`.
    code: |
      import numpy as np

      def confusion_matrix(y_true, y_pred, k, normalise=False):
          counts = np.zeros((k, k), dtype=int)
          counts[y_true, y_pred] += 1
          if normalise:
              return counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
          return counts
  - message: You divide each column by the sum of the matching row. Keep the sums as a column, with `keepdims=True`.
    code: |
      import numpy as np

      def confusion_matrix(y_true, y_pred, k, normalise=False):
          counts = np.zeros((k, k), dtype=int)
          np.add.at(counts, (y_true, y_pred), 1)
          if normalise:
              return counts / np.maximum(counts.sum(axis=1), 1)
          return counts
  - message: A class with no samples gives 0/0. Its row should stay all zeros.
    code: |
      import numpy as np

      def confusion_matrix(y_true, y_pred, k, normalise=False):
          counts = np.zeros((k, k), dtype=int)
          np.add.at(counts, (y_true, y_pred), 1)
          if normalise:
              return counts / counts.sum(axis=1, keepdims=True)
          return counts
  - message: Your columns sum to 1. Normalise the rows, which are the true classes.
    code: |
      import numpy as np

      def confusion_matrix(y_true, y_pred, k, normalise=False):
          counts = np.zeros((k, k), dtype=int)
          np.add.at(counts, (y_true, y_pred), 1)
          if normalise:
              return counts / np.maximum(counts.sum(axis=0, keepdims=True), 1)
          return counts
alternatives:
  - |
    import numpy as np

    def confusion_matrix(y_true, y_pred, k, normalise=False):
        truth, guess = np.eye(k)[y_true], np.eye(k)[y_pred]
        if normalise:
            truth = truth / truth.sum(axis=0).clip(1)
        return truth.T @ guess
  - |
    import numpy as np


    def confusion_matrix(y_true, y_pred, k, normalise=False):
        counts = np.zeros((k, k), dtype=int)
        np.add.at(counts, (y_true, y_pred), 1)
        if normalise:
            return counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
        return counts
plots:
  - title: Where the errors go
    caption: Five made-up classes, with each row normalised. Most of each row lies on the diagonal, except that class 3
      is taken for class 1 about half the time. Class 1 is hardly ever taken for class 3.
    x_label: predicted class
    y_label: true class
    setup: |
      y = rng.integers(0, 5, size=2000)
      guesses = np.where(rng.random(2000) < 0.1, rng.integers(0, 5, size=2000), y)
      guesses[(y == 3) & (rng.random(2000) < 0.5)] = 1
    heat_map:
      values: confusion_matrix(y, guesses, 5, normalise=True)
follow_up:
  question: Class 0 becomes ten times as common, while the classifier treats each class just as before. Which stays the
    same, the table with normalised rows or the one with normalised columns?
  answer: |
    The one with normalised rows. Row 0 is multiplied by ten, and so is its sum. Each column, however, now holds ten
    times as many samples of class 0 beside the same number of the others. Rows say how the classifier treats a class.
    Columns say how far you can trust a prediction, and that also depends on how common each class is.
related: [precision-recall-f1, cohens-kappa]
