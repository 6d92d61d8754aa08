format: 1
title: The cheapest threshold
difficulty: medium
order: 90
prompt: |
  In the end a score has to become a decision, and the two ways of being wrong seldom cost the same. A needless
  inspection takes minutes, while a missed crack can ruin a machine. So choose the threshold by what it costs on
  validation data:

  $$
  \text{cost}(t) = c_{FP} \cdot FP(t) + c_{FN} \cdot FN(t)
  $$

  A sample is flagged when its score is **at least** $t$. $FP(t)$ counts the negatives that are flagged, and $FN(t)$
  counts the positives that are not. $c_{FP}$ and $c_{FN}$ are the prices of one error of each kind.

  Write `cheapest_threshold(y_true, scores, cost_fp, cost_fn)`, which returns the tuple `(threshold, cost)`: the best
  threshold and its total cost.

  - The candidates are every value in `scores`, and `np.inf`, which flags nothing.
  - If several candidates share the lowest cost, return the **highest** of them.
  - `y_true` holds the ints 0 and 1 (positive), and may have only one class. `scores` holds finite ints or floats. Both
    have shape `(n,)`, with $n \ge 1$, and may be lists or arrays.
  - `cost_fp` and `cost_fn` are positive ints.
entrypoint: cheapest_threshold
starter: |
  import numpy as np


  def cheapest_threshold(y_true, scores, cost_fp, cost_fn):
      """Return (threshold, total cost) for the cheapest rule of the form score >= threshold.

      y_true: n labels, each 0 or 1
      scores: n scores
      cost_fp, cost_fn: the price of one false positive and of one false negative
      """
      ...
solution: |
  import numpy as np


  def cheapest_threshold(y_true, scores, cost_fp, cost_fn):
      y, scores = np.asarray(y_true), np.asarray(scores)
      positives, negatives = np.sort(scores[y == 1]), np.sort(scores[y == 0])
      candidates = np.append(np.unique(scores), np.inf)[::-1]
      missed = np.searchsorted(positives, candidates)
      false_alarms = len(negatives) - np.searchsorted(negatives, candidates)
      costs = cost_fp * false_alarms + cost_fn * missed
      best = np.argmin(costs)
      return float(candidates[best]), int(costs[best])
rules:
  vectorised: true
hints:
  - Work out the cost of every candidate at once, then pick one. Remember the candidate that flags nothing.
  - In a sorted array, `np.searchsorted(values, t)` is the number of values below `t`. Among the positives, those are
    the ones missed.
  - Sort each class's scores. The false alarms are `len(negatives) - np.searchsorted(negatives, candidates)`. List the
    candidates from `np.inf` downwards, so that `np.argmin`, which takes the first minimum, finds the highest.
examples:
  - call: cheapest_threshold([0, 1, 0, 0, 1], [0.1, 0.3, 0.5, 0.6, 0.9], 1, 5)
    expect: (0.3, 2)
    explain: A threshold of 0.3 finds both positives and pays for two false alarms. At 0.9 there is only one error, but it
      costs 5.
  - call: cheapest_threshold([1, 0], [0.2, 0.8], 3, 3)
    expect: (inf, 3)
    explain: Flagging both samples costs 3, and so does flagging neither. The higher threshold wins the tie.
tests:
  - name: misses cost more
    setup: |
      y = (rng.random(n) < 0.35).astype(int)
      scores = (rng.normal(size=n) + y).round(2)
    call: cheapest_threshold(y, scores, 2, 7)
    sizes: [1, 10, 400]
  - name: false alarms cost more, with tied scores
    setup: |
      y = rng.integers(0, 2, size=n)
      scores = rng.integers(0, 4, size=n) + y
    call: cheapest_threshold(y, scores, 3, 2)
    sizes: [1, 9, 100]
  - name: only negatives
    call: cheapest_threshold([0, 0], [0.4, 0.7], 1, 9)
  - name: only positives
    call: cheapest_threshold([1, 1, 1], [0.4, -1.5, 0.7], 9, 1)
  - name: equally cheap thresholds
    call: cheapest_threshold([0, 1, 0, 1, 0, 1], [1, 2, 3, 4, 5, 6], 4, 4)
  - name: equally cheap thresholds, out of order
    call: cheapest_threshold([1, 1, 0, 0, 1, 0], [2, 6, 1, 5, 4, 3], 4, 4)
  - name: a tie cannot be split
    call: cheapest_threshold([1, 0, 0, 1, 0], [0.5, 0.5, 0.5, 0.8, 0.1], 2, 5)
mistakes:
  - message: You never consider flagging nothing. Add `np.inf` to the candidates.
    code: |
      import numpy as np

      def cheapest_threshold(y_true, scores, cost_fp, cost_fn):
          y, scores = np.asarray(y_true), np.asarray(scores)
          positives, negatives = np.sort(scores[y == 1]), np.sort(scores[y == 0])
          candidates = np.unique(scores)[::-1]
          missed = np.searchsorted(positives, candidates)
          false_alarms = len(negatives) - np.searchsorted(negatives, candidates)
          costs = cost_fp * false_alarms + cost_fn * missed
          best = np.argmin(costs)
          return float(candidates[best]), int(costs[best])
  - message: Among equally cheap thresholds you return the lowest. Return the highest.
    code: |
      import numpy as np

      def cheapest_threshold(y_true, scores, cost_fp, cost_fn):
          y, scores = np.asarray(y_true), np.asarray(scores)
          positives, negatives = np.sort(scores[y == 1]), np.sort(scores[y == 0])
          candidates = np.append(np.unique(scores), np.inf)
          missed = np.searchsorted(positives, candidates)
          false_alarms = len(negatives) - np.searchsorted(negatives, candidates)
          costs = cost_fp * false_alarms + cost_fn * missed
          best = np.argmin(costs)
          return float(candidates[best]), int(costs[best])
  - message: The two prices have changed places. `cost_fp` is for a flagged negative, and `cost_fn` is for a missed
      positive.
    code: |
      import numpy as np

      def cheapest_threshold(y_true, scores, cost_fp, cost_fn):
          y, scores = np.asarray(y_true), np.asarray(scores)
          positives, negatives = np.sort(scores[y == 1]), np.sort(scores[y == 0])
          candidates = np.append(np.unique(scores), np.inf)[::-1]
          missed = np.searchsorted(positives, candidates)
          false_alarms = len(negatives) - np.searchsorted(negatives, candidates)
          costs = cost_fn * false_alarms + cost_fp * missed
          best = np.argmin(costs)
          return float(candidates[best]), int(costs[best])
  - message: You flag only scores above the threshold. A score equal to it is flagged too.
    code: |
      import numpy as np

      def cheapest_threshold(y_true, scores, cost_fp, cost_fn):
          y, scores = np.asarray(y_true), np.asarray(scores)
          positives, negatives = np.sort(scores[y == 1]), np.sort(scores[y == 0])
          candidates = np.append(np.unique(scores), np.inf)[::-1]
          missed = np.searchsorted(positives, candidates, side="right")
          false_alarms = len(negatives) - np.searchsorted(negatives, candidates, side="right")
          costs = cost_fp * false_alarms + cost_fn * missed
          best = np.argmin(costs)
          return float(candidates[best]), int(costs[best])
alternatives:
  - |
    import numpy as np

    def cheapest_threshold(y_true, scores, cost_fp, cost_fn):
        y, cuts = np.array(y_true), np.append(scores, np.inf)
        flagged = np.array(scores) >= cuts[:, None]
        costs = flagged @ (1 - y) * cost_fp + ~flagged @ y * cost_fn
        return cuts[costs == costs.min()].max(), costs.min()
  - |
    import numpy as np


    def cheapest_threshold(y_true, scores, cost_fp, cost_fn):
        y_true, scores = np.asarray(y_true), np.asarray(scores)
        candidates = np.append(np.unique(scores), np.inf)[::-1]
        positives, negatives = np.sort(scores[y_true == 1]), np.sort(scores[y_true == 0])
        fn = np.searchsorted(positives, candidates)
        fp = len(negatives) - np.searchsorted(negatives, candidates)
        costs = cost_fp * fp + cost_fn * fn
        return candidates[costs.argmin()], costs.min()
plots:
  - title: Dearer misses lower the threshold
    caption: These made-up scores are true probabilities, and a false alarm costs 1. The cheapest threshold on 5,000
      samples stays near the dashed curve, which is the best one in theory.
    x_label: price of a miss
    y_label: threshold
    setup: |
      probs = rng.random(5000).round(3)
      y = (rng.random(5000) < probs).astype(int)
      prices = np.arange(1, 16)
    curves:
      - name: cheapest on this data
        x: prices
        y: '[cheapest_threshold(y, probs, 1, int(price))[0] for price in prices]'
      - {name: theory, x: prices, y: 1 / (1 + prices), dashed: true}
follow_up:
  question: If each score were the true probability $p$ that its sample is positive, which threshold could you choose
    without looking at any labels?
  answer: |
    Flagging costs $(1 - p)\,c_{FP}$ on average and not flagging costs $p\,c_{FN}$. So flag when
    $p \ge c_{FP} / (c_{FP} + c_{FN})$. The customary 0.5 is right only for equal prices. Searching is useful when the
    scores are not calibrated, but the cost that it finds is optimistic, because the threshold was fitted to those samples.
related: [roc-curve-and-auc, reliability-diagram]
