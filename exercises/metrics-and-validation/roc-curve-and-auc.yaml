format: 1
title: The ROC curve and its area
difficulty: medium
order: 70
prompt: |
  A model that gives scores is a whole family of classifiers, one for each threshold $t$: predict 1 when the score is
  **at least** $t$. The **ROC curve** shows them all, by plotting the true positive rate against the false positive rate.

  $$
  \text{TPR}(t) = \frac{\text{positives with a score} \ge t}{\text{all positives}} \qquad
  \text{FPR}(t) = \frac{\text{negatives with a score} \ge t}{\text{all negatives}}
  $$

  The curve starts at $(0, 0)$, and then has one point for each **distinct** score, taken as the threshold from the
  highest to the lowest. Samples with equal scores therefore enter together. Keep every point, even those in the middle
  of a straight stretch. The **AUC** is the area under the straight lines that join the points.

  Write `roc(y_true, scores)`, which returns the tuple `(fpr, tpr, auc)`. With $m$ distinct scores, `fpr` and `tpr` are
  arrays of shape `(m + 1,)`, and `auc` is a float.

  - `y_true` holds the ints 0 (negative) and 1 (positive), at least one of each. `scores` holds finite ints or floats.
  - Both have shape `(n,)`, and may be lists or arrays.
  - $n$ can reach 50,000, which is too many to compare every sample with every threshold.
entrypoint: roc
starter: |
  import numpy as np


  def roc(y_true, scores):
      """Return (fpr, tpr, auc): the points of the ROC curve from (0, 0) to (1, 1), and the area under it.

      y_true: n labels, each 0 or 1
      scores: n scores, higher for samples that look more positive
      """
      ...
solution: |
  import numpy as np


  def roc(y_true, scores):
      _, level = np.unique(np.negative(scores), return_inverse=True)
      positives = np.bincount(level, weights=y_true)
      negatives = np.bincount(level) - positives
      tpr = np.append(0, positives.cumsum()) / positives.sum()
      fpr = np.append(0, negatives.cumsum()) / negatives.sum()
      auc = np.diff(fpr) @ (tpr[1:] + tpr[:-1]) / 2
      return fpr, tpr, float(auc)
rules:
  vectorised: true
hints:
  - Lowering the threshold only ever adds samples, so the counts are running totals down the sorted scores.
  - Count the positives and the negatives at each distinct score, and accumulate those. Each strip under the curve is a
    trapezium, whose area is its width times the mean of its two heights.
  - Calling `np.unique` on the negated scores with `return_inverse=True` gives each sample's level, highest first. Then
    `np.bincount(level, weights=y_true).cumsum()` counts the true positives. Put a 0 in front, and divide by the total.
examples:
  - call: roc([1, 0, 1, 0], [0.9, 0.7, 0.4, 0.1])
    expect: ([0.0, 0.0, 0.5, 0.5, 1.0], [0.0, 0.5, 0.5, 1.0, 1.0], 0.75)
    explain: Each positive is a step up and each negative is a step to the right. Three quarters of the square lie under
      the staircase.
  - call: roc([0, 1, 0, 1], [1, 2, 2, 3])
    expect: ([0.0, 0.0, 0.5, 1.0], [0.0, 0.5, 1.0, 1.0], 0.875)
    explain: A positive and a negative share the score 2, so the curve moves diagonally from $(0, 0.5)$ to $(0.5, 1)$.
tests:
  - name: random scores
    setup: |
      y = rng.permutation(np.append([0, 1], rng.choice([0, 0, 1], size=n - 2)))
      scores = (rng.normal(size=n) + y).round(2)
    call: roc(y, scores)
    sizes: [2, 9, 300]
  - name: many ties
    setup: |
      y = rng.permutation(np.append([0, 1], rng.integers(0, 2, size=n - 2)))
      scores = rng.integers(0, 3, size=n) + y
    call: roc(y, scores)
    sizes: [2, 8, 200]
  - name: all scores equal
    call: roc([1, 0, 0, 1, 0], [0.3] * 5)
  - name: a ranking that is upside down
    call: roc([1, 1, 0, 0, 0], [-5.0, -4.0, -1.0, 0.0, 2.5])
  - name: close scores are not ties
    call: roc([0, 1, 0], [0.5, 0.5000001, 0.4999999])
  - name: fifty thousand samples
    setup: |
      y = rng.integers(0, 2, size=50_000)
      scores = (rng.normal(0, 20, size=50_000) + 15 * y).round(3)
    call: roc(y, scores)[2]
mistakes:
  - message: You add a point for every sample, so ties are split in an arbitrary way. Samples with equal scores must
      enter together, as one point.
    code: |
      import numpy as np

      def roc(y_true, scores):
          level = np.argsort(np.argsort(np.negative(scores), kind="stable"))
          positives = np.bincount(level, weights=y_true)
          negatives = np.bincount(level) - positives
          tpr = np.append(0, positives.cumsum()) / positives.sum()
          fpr = np.append(0, negatives.cumsum()) / negatives.sum()
          auc = np.diff(fpr) @ (tpr[1:] + tpr[:-1]) / 2
          return fpr, tpr, float(auc)
  - message: Your curve lacks its first point, (0, 0), where the threshold is above every score.
    code: |
      import numpy as np

      def roc(y_true, scores):
          _, level = np.unique(np.negative(scores), return_inverse=True)
          positives = np.bincount(level, weights=y_true)
          negatives = np.bincount(level) - positives
          tpr = np.append(0, positives.cumsum()) / positives.sum()
          fpr = np.append(0, negatives.cumsum()) / negatives.sum()
          auc = np.diff(fpr) @ (tpr[1:] + tpr[:-1]) / 2
          return fpr[1:], tpr[1:], float(auc)
  - message: Your area gives full credit where a positive ties with a negative. The curve runs diagonally there, so use
      the mean of the two heights.
    code: |
      import numpy as np

      def roc(y_true, scores):
          _, level = np.unique(np.negative(scores), return_inverse=True)
          positives = np.bincount(level, weights=y_true)
          negatives = np.bincount(level) - positives
          tpr = np.append(0, positives.cumsum()) / positives.sum()
          fpr = np.append(0, negatives.cumsum()) / negatives.sum()
          auc = np.diff(fpr) @ tpr[1:]
          return fpr, tpr, float(auc)
  - message: You go through the scores from the lowest to the highest. Start with the highest.
    code: |
      import numpy as np

      def roc(y_true, scores):
          _, level = np.unique(scores, return_inverse=True)
          positives = np.bincount(level, weights=y_true)
          negatives = np.bincount(level) - positives
          tpr = np.append(0, positives.cumsum()) / positives.sum()
          fpr = np.append(0, negatives.cumsum()) / negatives.sum()
          auc = np.diff(fpr) @ (tpr[1:] + tpr[:-1]) / 2
          return fpr, tpr, float(auc)
alternatives:
  - |
    import numpy as np

    def roc(y_true, scores):
        y, s = np.array(y_true), np.array(scores, dtype=float)
        pos, neg = np.sort(s[y == 1]), np.sort(s[y == 0])
        cuts = np.append(np.inf, np.unique(s)[::-1])
        beaten = np.searchsorted(neg, pos, "left") + np.searchsorted(neg, pos, "right")
        fpr, tpr = 1 - np.searchsorted(neg, cuts) / len(neg), 1 - np.searchsorted(pos, cuts) / len(pos)
        return fpr, tpr, beaten.mean() / (2 * len(neg))
  - |
    import numpy as np


    def roc(y_true, scores):
        y_true = np.asarray(y_true)
        _, rank = np.unique(-np.asarray(scores), return_inverse=True)
        tp = np.append(0, np.bincount(rank, weights=y_true).cumsum())
        fp = np.append(0, np.bincount(rank, weights=1 - y_true).cumsum())
        fpr, tpr = fp / fp[-1], tp / tp[-1]
        return fpr, tpr, np.sum(np.diff(fpr) * (tpr[1:] + tpr[:-1]) / 2)
plots:
  - title: Fine scores and coarse scores
    caption: The same model twice, with its raw scores and with those scores cut into three grades. Grading keeps a few
      points of the curve and joins them with straight lines, which loses area.
    x_label: false positive rate
    y_label: true positive rate
    equal_axes: true
    setup: |
      y = np.arange(600) % 2
      scores = (rng.normal(size=600) + 1.5 * y).round(2)
      fine, coarse = roc(y, scores), roc(y, np.digitize(scores, [0, 1.5]))
    curves:
      - {name: raw scores, x: 'fine[0]', y: 'fine[1]'}
      - {name: three grades, x: 'coarse[0]', y: 'coarse[1]'}
      - {name: guessing, x: '[0, 1]', y: '[0, 1]', dashed: true}
follow_up:
  question: In the second example, list the four pairs of one positive and one negative. How often does the positive
    have the higher score, and how does that give 0.875?
  answer: |
    It wins three pairs and ties one. Count a tie as half and you have $3.5 / 4$. This always holds: the AUC is the chance
    that a random positive outscores a random negative, with ties settled by a coin. So it depends only on the order of
    the scores, and says nothing about whether they are good probabilities.
related: [average-precision, cost-based-threshold]
