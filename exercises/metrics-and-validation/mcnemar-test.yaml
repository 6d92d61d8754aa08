format: 1
title: McNemar's test
difficulty: medium
order: 110
prompt: |
  Model A beats model B by two points of accuracy. Is it better, or was the test set kind to it? Both saw the same
  samples, so those that both got right, or both got wrong, tell you nothing about the difference. **McNemar's test**
  looks only at the rest.

  Let $a$ count the samples that only A got right, and $b$ those that only B got right. If the models were equally good,
  each of these $m = a + b$ samples would fall to either like the toss of a fair coin. The exact two-sided p-value is the
  chance of a split at least as uneven as the one seen:

  $$
  p = \min\left(1,\; \frac{2}{2^{m}} \sum_{j=0}^{\min(a,\, b)} \binom{m}{j}\right)
  $$

  where $\binom{m}{j}$ is the number of ways to choose $j$ things from $m$.

  Write `mcnemar(y_true, pred_a, pred_b)`, which returns the tuple `(a, b, p)` of two ints and a float.

  - All three inputs are lists or arrays of int labels, of shape `(n,)`, with $n \ge 1$. There may be more than two
    classes.
  - When $m = 0$, the p-value is 1.0.
  - $m$ can reach 1,200, and $2^{1200}$ is too large for a float.
entrypoint: mcnemar
starter: |
  import numpy as np


  def mcnemar(y_true, pred_a, pred_b):
      """Return (samples only A got right, samples only B got right, exact two-sided p-value).

      y_true: n class labels
      pred_a, pred_b: the two models' predictions for the same n samples
      """
      ...
solution: |
  import math

  import numpy as np


  def mcnemar(y_true, pred_a, pred_b):
      right_a, right_b = np.equal(pred_a, y_true), np.equal(pred_b, y_true)
      a, b = int(np.sum(right_a & ~right_b)), int(np.sum(right_b & ~right_a))
      tail = sum(math.comb(a + b, j) for j in range(min(a, b) + 1))
      return a, b, min(1.0, 2 * tail / 2 ** (a + b))
hints:
  - Compare each model with the truth first. Two models can disagree with each other and both be wrong.
  - Python's own ints never overflow, and dividing one huge int by another gives an accurate float. NumPy's ints do
    overflow, so convert the counts with `int`.
  - The tail is `sum(math.comb(m, j) for j in range(min(a, b) + 1))`, and the p-value is `min(1.0, 2 * tail / 2**m)`.
examples:
  - call: mcnemar([1, 1, 0, 0, 1, 0], [1, 1, 0, 0, 0, 0], [0, 0, 1, 1, 1, 0])
    expect: (4, 1, 0.375)
    explain: A wins four samples and B wins one, so $p = 2\,(1 + 5)/32$. Equally good models would split at least this
      unevenly three times in eight.
  - call: mcnemar([0, 1, 2], [0, 2, 1], [1, 1, 0])
    expect: (1, 1, 1.0)
    explain: Each model wins once. They disagree on the last sample too, but both are wrong there. The doubled tail is 1.5,
      which is capped at 1.
tests:
  - name: random models with three classes
    setup: |
      y = rng.integers(0, 3, size=n)
      first = np.where(rng.random(n) < 0.6, y, rng.integers(0, 3, size=n))
      second = np.where(rng.random(n) < 0.45, y, rng.integers(0, 3, size=n))
    call: mcnemar(y, first, second)
    sizes: [1, 14, 150]
  - name: identical predictions
    call: mcnemar([0, 1, 1], [0, 0, 1], [0, 0, 1])
  - name: B wins every time
    call: mcnemar([1] * 8, [0] * 6 + [1, 1], [1] * 8)
  - name: an even split
    call: mcnemar([0] * 6, [0, 0, 0, 1, 1, 1], [1, 1, 1, 0, 0, 0])
  - name: more than a thousand disagreements
    setup: |
      first = np.repeat([1, 0], [515, 585])
    call: mcnemar(np.ones(1100, dtype=int), first, 1 - first)
mistakes:
  - message: Your p-value is one-sided. Either model could have come out ahead, so double the tail.
    code: |
      import math

      import numpy as np

      def mcnemar(y_true, pred_a, pred_b):
          right_a, right_b = np.equal(pred_a, y_true), np.equal(pred_b, y_true)
          a, b = int(np.sum(right_a & ~right_b)), int(np.sum(right_b & ~right_a))
          tail = sum(math.comb(a + b, j) for j in range(min(a, b) + 1))
          return a, b, min(1.0, tail / 2 ** (a + b))
  - message: Your tail leaves out the split that was seen. The sum runs up to and including `min(a, b)`.
    code: |
      import math

      import numpy as np

      def mcnemar(y_true, pred_a, pred_b):
          right_a, right_b = np.equal(pred_a, y_true), np.equal(pred_b, y_true)
          a, b = int(np.sum(right_a & ~right_b)), int(np.sum(right_b & ~right_a))
          tail = sum(math.comb(a + b, j) for j in range(min(a, b)))
          return a, b, min(1.0, 2 * tail / 2 ** (a + b))
  - message: Your p-value exceeds 1 on an even split, where the two tails share their middle term. Cap it at 1.
    code: |
      import math

      import numpy as np

      def mcnemar(y_true, pred_a, pred_b):
          right_a, right_b = np.equal(pred_a, y_true), np.equal(pred_b, y_true)
          a, b = int(np.sum(right_a & ~right_b)), int(np.sum(right_b & ~right_a))
          tail = sum(math.comb(a + b, j) for j in range(min(a, b) + 1))
          return a, b, 2 * tail / 2 ** (a + b)
  - message: You credit B with every disagreement that A loses. With more than two classes both can be wrong, and such a
      sample counts for neither.
    code: |
      import math

      import numpy as np

      def mcnemar(y_true, pred_a, pred_b):
          right_a, right_b = np.equal(pred_a, y_true), np.equal(pred_b, y_true)
          a, b = int(np.sum(right_a & ~right_b)), int(np.sum(np.not_equal(pred_a, pred_b) & ~right_a))
          tail = sum(math.comb(a + b, j) for j in range(min(a, b) + 1))
          return a, b, min(1.0, 2 * tail / 2 ** (a + b))
alternatives:
  - |
    import numpy as np

    def mcnemar(y_true, pred_a, pred_b):
        lead = np.equal(pred_a, y_true).astype(int) - np.equal(pred_b, y_true)
        a, b = np.sum(lead > 0), np.sum(lead < 0)
        chances = np.ones(1)
        for _ in range(a + b):
            chances = np.convolve(chances, [0.5, 0.5])
        return a, b, chances[np.abs(2 * np.arange(a + b + 1) - a - b) >= abs(a - b)].sum()
  - |
    from math import comb

    import numpy as np


    def mcnemar(y_true, pred_a, pred_b):
        right_a, right_b = np.equal(y_true, pred_a), np.equal(y_true, pred_b)
        a, b = int(np.sum(right_a & ~right_b)), int(np.sum(right_b & ~right_a))
        tail = sum(comb(a + b, j) for j in range(min(a, b) + 1))
        return a, b, min(1.0, 2 * tail / 2 ** (a + b))
plots:
  - title: The same lead, weaker evidence
    caption: A always gets ten more samples right than B, so the gap in accuracy never changes. When B wins none the
      p-value is about 0.002. Once B wins six or more, it is above 0.05.
    x_label: samples that only B gets right
    y_label: p-value
    log_y: true
    setup: |
      wins = np.arange(31)
      y = np.ones(100, dtype=int)
      found = [
          mcnemar(y, np.repeat([1, 0, 1], [b + 10, b, 90 - 2 * b]), np.repeat([0, 1], [b + 10, 90 - b]))[2]
          for b in wins
      ]
    curves:
      - {name: p-value, x: wins, y: found}
      - {name: 5% level, x: '[0, 30]', y: '[0.05, 0.05]', dashed: true}
follow_up:
  question: You add a million samples that both models get right. What happens to the p-value? And does a small p-value
    show that A's training method is the better one?
  answer: |
    It does not move, since $a$ and $b$ are unchanged, although the gap in accuracy all but vanishes. A p-value measures
    evidence for a difference and not its size. It also speaks only of these two fitted models. Another training set or
    another random seed might reverse the result, and the test sees none of that variation.
related: [bias-variance-decomposition, hinge-versus-logistic]
