format: 1
title: Average precision
difficulty: medium
order: 80
prompt: |
  When positives are rare, a tiny false positive rate can still mean that most alarms are false. **Average precision**
  judges a ranking by how clean the list is each time it turns up another positive.

  Let $t_1 > t_2 > \dots > t_m$ be the distinct scores. At the threshold $t_j$, every sample with a score of at least
  $t_j$ is flagged, so tied samples are flagged together. The precision $P_j$ is the share of the flagged samples that
  are positive, and the recall $R_j$ is the share of all positives that are flagged. With $R_0 = 0$,

  $$
  \text{AP} = \sum_{j=1}^{m} (R_j - R_{j-1})\, P_j
  $$

  Work on object detection often uses an **interpolated** version, which replaces each $P_j$ by the best precision at
  that threshold or any lower one, $\max(P_j, P_{j+1}, \dots, P_m)$.

  Write `average_precision(y_true, scores, interpolate=False)`, which returns AP as a float, or the interpolated version
  when `interpolate` is true.

  - `y_true` holds the ints 0 and 1 (positive), and `scores` holds finite ints or floats.
  - Both have shape `(n,)`, with $n \ge 1$, and may be lists or arrays.
  - If there are no positives, return 0.0.
entrypoint: average_precision
starter: |
  import numpy as np


  def average_precision(y_true, scores, interpolate=False):
      """Return the average precision as a float.

      y_true: n labels, each 0 or 1
      scores: n scores, higher for samples that look more positive
      interpolate: whether to use the best precision at each threshold or any lower one
      """
      ...
solution: |
  import numpy as np


  def average_precision(y_true, scores, interpolate=False):
      _, level = np.unique(np.negative(scores), return_inverse=True)
      found = np.bincount(level, weights=y_true)
      if not found.any():
          return 0.0
      precision = found.cumsum() / np.bincount(level).cumsum()
      if interpolate:
          precision = np.maximum.accumulate(precision[::-1])[::-1]
      return float(found @ precision / found.sum())
rules:
  vectorised: true
hints:
  - Recall moves only at a threshold that brings in new positives. So AP is a mean of precisions, weighted by the number
    of positives at each distinct score.
  - Count the positives and the samples at each distinct score, highest first. The ratio of their running totals is the
    precision. Interpolation is a running maximum that starts from the far end.
  - With `level` from `np.unique(-scores, return_inverse=True)`, use `found = np.bincount(level, weights=y_true)` and
    `precision = found.cumsum() / np.bincount(level).cumsum()`. The running maximum is
    `np.maximum.accumulate(precision[::-1])[::-1]`.
examples:
  - call: average_precision([0, 1, 1, 0], [0.9, 0.8, 0.6, 0.2])
    expect: 0.58333333
    explain: The positives turn up in second and third place, at precisions of $1/2$ and $2/3$. Each adds half the recall.
  - call: average_precision([0, 1, 1, 0], [0.9, 0.8, 0.6, 0.2], interpolate=True)
    expect: 0.66666667
    explain: A lower threshold improves on the precision of $1/2$, so both positives count at $2/3$.
  - call: average_precision([1, 0, 0, 0], [5, 5, 5, 5])
    expect: 0.25
    explain: There is one threshold, and it flags everything. Coming first in the input earns the positive nothing.
tests:
  - name: random scores
    setup: |
      y = (rng.random(n) < 0.4).astype(int)
      scores = (rng.normal(size=n) + y).round(2)
    call: average_precision(y, scores)
    sizes: [1, 10, 500]
  - name: random grades, interpolated
    setup: |
      y = rng.integers(0, 2, size=n)
      scores = rng.integers(-6, 7, size=n)
    call: average_precision(y, scores, interpolate=True)
    sizes: [1, 12, 80]
  - name: no positives
    call: average_precision([0, 0, 0], [0.2, 0.9, 0.4])
  - name: only positives
    call: average_precision([1, 1], [-2.0, 0.5])
  - name: ties across the classes
    call: average_precision([1, 0, 0, 1, 1, 0], [3, 3, 2, 2, 1, 0])
  - name: precision that dips and recovers
    call: average_precision([1, 0, 0, 1, 1, 1, 0, 0, 1], [9, 8, 7, 6, 5, 4, 3, 2, 1], interpolate=True)
mistakes:
  - message: You flag tied samples one at a time, so the result depends on their places in the input. Measure the
      precision only once the whole tie has been flagged.
    code: |
      import numpy as np

      def average_precision(y_true, scores, interpolate=False):
          level = np.argsort(np.argsort(np.negative(scores), kind="stable"))
          found = np.bincount(level, weights=y_true)
          if not found.any():
              return 0.0
          precision = found.cumsum() / np.bincount(level).cumsum()
          if interpolate:
              precision = np.maximum.accumulate(precision[::-1])[::-1]
          return float(found @ precision / found.sum())
  - message: You average the precision over all thresholds. Weight each by the recall that it adds, which is 0 where no
      new positive turns up.
    code: |
      import numpy as np

      def average_precision(y_true, scores, interpolate=False):
          _, level = np.unique(np.negative(scores), return_inverse=True)
          found = np.bincount(level, weights=y_true)
          if not found.any():
              return 0.0
          precision = found.cumsum() / np.bincount(level).cumsum()
          if interpolate:
              precision = np.maximum.accumulate(precision[::-1])[::-1]
          return float(precision.mean())
  - message: You join the precisions with straight lines, as for the ROC curve. AP uses steps, with each gain in recall
      multiplied by the precision at its own threshold.
    code: |
      import numpy as np

      def average_precision(y_true, scores, interpolate=False):
          _, level = np.unique(np.negative(scores), return_inverse=True)
          found = np.bincount(level, weights=y_true)
          if not found.any():
              return 0.0
          precision = found.cumsum() / np.bincount(level).cumsum()
          if interpolate:
              precision = np.maximum.accumulate(precision[::-1])[::-1]
          return float(found @ (precision + np.append(1, precision[:-1])) / 2 / found.sum())
  - message: Your interpolation takes the best precision at higher thresholds. Run the maximum from the lowest threshold
      upwards.
    code: |
      import numpy as np

      def average_precision(y_true, scores, interpolate=False):
          _, level = np.unique(np.negative(scores), return_inverse=True)
          found = np.bincount(level, weights=y_true)
          if not found.any():
              return 0.0
          precision = found.cumsum() / np.bincount(level).cumsum()
          if interpolate:
              precision = np.maximum.accumulate(precision)
          return float(found @ precision / found.sum())
alternatives:
  - |
    import numpy as np

    def average_precision(y_true, scores, interpolate=False):
        s = np.sort(scores)
        pos = np.sort(np.array(scores)[np.array(y_true) == 1])
        each = (len(pos) - np.searchsorted(pos, pos)) / (len(s) - np.searchsorted(s, pos))
        if interpolate:
            each = np.maximum.accumulate(each)
        return each.mean() if len(pos) else 0.0
  - |
    import numpy as np


    def average_precision(y_true, scores, interpolate=False):
        _, rank = np.unique(-np.asarray(scores), return_inverse=True)
        found = np.bincount(rank, weights=y_true)
        if found.sum() == 0:
            return 0.0
        precision = found.cumsum() / np.bincount(rank).cumsum()
        if interpolate:
            precision = np.maximum.accumulate(precision[::-1])[::-1]
        return found @ precision / found.sum()
plots:
  - title: The same model among more negatives
    caption: The 200 positives stay the same, and the negatives always come from one distribution, so the ROC curve
      hardly changes. Average precision falls as the negatives multiply, though it stays far above that of a constant score.
    x_label: negatives for each positive
    y_label: average precision
    setup: |
      scores = np.append(rng.normal(2, 1, size=200), rng.normal(size=10_000))
      y = (np.arange(scores.size) < 200).astype(int)
      ratios = [1, 2, 5, 10, 20, 35, 50]
      stops = [200 * (ratio + 1) for ratio in ratios]
    curves:
      - name: the model
        x: ratios
        y: '[average_precision(y[:stop], scores[:stop]) for stop in stops]'
      - name: a constant score
        x: ratios
        y: '[average_precision(y[:stop], np.zeros(stop)) for stop in stops]'
        dashed: true
follow_up:
  question: One model has an AP of 0.3 on data with 1% positives. Another has 0.6 on data with 50% positives. Is the
    second one better?
  answer: |
    The numbers do not show that. A constant score gets an AP equal to the share of positives, so the first model is at
    thirty times its baseline while the second is barely above its own. The AUC of guessing is always 0.5, but the AP of
    guessing moves with the data. Compare AP only on the same test set, and report the share of positives beside it.
related: [roc-curve-and-auc, ndcg-at-k]
