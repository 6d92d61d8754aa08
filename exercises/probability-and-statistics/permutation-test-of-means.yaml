format: 1
title: A permutation test
difficulty: medium
order: 100
prompt: |
  Two groups of training runs have different mean scores. Could that be luck? If the group made no difference, any other
  way of dealing the same scores into two groups would have been just as likely. A **permutation test** deals them again
  many times, and counts how often the gap is as large as the real one.

  The observed gap is $T = |\bar a - \bar b|$, where $\bar a$ and $\bar b$ are the means of the
  groups. Join `a` and then
  `b` into one array, `pooled`. Each row of `orders` shuffles it into `pooled[row]`, whose
  first $n_a$ values are the new
  first group and whose other $n_b$ values are the second. That gives gaps $T_1, \dots, T_B$, and the two-sided
  **p-value** is

  $$
  p = \frac{1 + \text{the number of shuffles } r \text{ with } T_r \ge T}{1 + B}
  $$

  Write `permutation_test(a, b, orders)`, which returns the tuple of floats $(T, p)$.

  - `a` and `b` have shapes `(n_a,)` and `(n_b,)`, each with one value or more. They may be lists or arrays, of ints or
    floats, no larger than 1,000 in size.
  - `orders` is an integer array of shape `(B, n_a + n_b)`, with $B \ge 1$. Each row is a permutation of the positions.
  - A tie counts, but adding the same floats in another order can change the last digits. So count a shuffle when
    $T_r \ge T - 10^{-9}$. Gaps that truly differ do so by at least $10^{-6}$.
entrypoint: permutation_test
starter: |
  import numpy as np


  def permutation_test(a, b, orders):
      """Return (observed gap between the means, two-sided p-value).

      a, b: the values in each group
      orders: shape (B, len(a) + len(b)), one shuffle of the pooled values in each row
      """
      ...
solution: |
  import numpy as np


  def permutation_test(a, b, orders):
      observed = abs(np.mean(a) - np.mean(b))
      shuffled = np.concatenate([a, b])[orders]
      gaps = np.abs(shuffled[:, : len(a)].mean(axis=1) - shuffled[:, len(a) :].mean(axis=1))
      extreme = (gaps >= observed - 1e-9).sum()
      return float(observed), float((1 + extreme) / (1 + len(orders)))
hints:
  - Indexing the pooled array with the whole of `orders` gives a matrix with one shuffle in each row.
  - Split that matrix after column $n_a$, and take the means along each row. A gap in either direction counts, so drop
    its sign.
  - With `gaps` as the absolute differences of the row means, the p-value is `(1 + (gaps >= observed - 1e-9).sum()) / (1
    + len(orders))`.
examples:
  - setup: |
      orders = np.array([[0, 2, 1, 3], [3, 2, 1, 0], [0, 3, 1, 2]])
    call: permutation_test([1, 2], [5, 8], orders)
    expect: (5.0, 0.5)
    explain: The means are 1.5 and 6.5. The shuffles give gaps of 2, 5 and 1. The second only swaps the groups, and its
      tie counts, so $p = (1 + 1) / (1 + 3)$.
  - setup: |
      orders = np.array([[1, 0, 2], [2, 1, 0]])
    call: permutation_test([4], [3, 5], orders)
    expect: (0.0, 1.0)
    explain: The means are equal, so every shuffle has a gap at least as large.
tests:
  - name: random groups
    setup: |
      a, b = rng.normal(0, 1, size=n).round(2), rng.normal(0.3, 1, size=n + 2).round(2)
      orders = np.array([rng.permutation(2 * n + 2) for _ in range(5 * n)])
    call: permutation_test(a, b, orders)
    sizes: [1, 4, 30]
  - name: no shuffle is as extreme
    call: permutation_test([9, 8, 7], [1, 2], np.array([[0, 3, 1, 2, 4], [4, 3, 2, 1, 0]]))
  - name: ties that rounding could break
    setup: |
      from itertools import permutations

      orders = np.array(list(permutations(range(6))))
    call: permutation_test([0.1, 0.2, 0.3], [0.0, 0.4, 0.1], orders)
  - name: a near miss is no tie
    call: permutation_test([1.0, 3.0], [3.0001, 6.0], np.array([[0, 2, 1, 3]]))
  - name: all values equal
    call: permutation_test([2, 2], [2, 2, 2], np.array([[4, 3, 2, 1, 0], [1, 2, 3, 4, 0]]))
mistakes:
  - message: You return the plain share of extreme shuffles. The real grouping counts as one too, so add 1 above and
      below the line.
    code: |
      import numpy as np

      def permutation_test(a, b, orders):
          observed = abs(np.mean(a) - np.mean(b))
          shuffled = np.concatenate([a, b])[orders]
          gaps = np.abs(shuffled[:, : len(a)].mean(axis=1) - shuffled[:, len(a) :].mean(axis=1))
          extreme = (gaps >= observed - 1e-9).sum()
          return float(observed), float(extreme / len(orders))
  - message: You count only shuffles with a larger gap. Those that tie with the observed gap count too.
    code: |
      import numpy as np

      def permutation_test(a, b, orders):
          observed = abs(np.mean(a) - np.mean(b))
          shuffled = np.concatenate([a, b])[orders]
          gaps = np.abs(shuffled[:, : len(a)].mean(axis=1) - shuffled[:, len(a) :].mean(axis=1))
          extreme = (gaps > observed + 1e-9).sum()
          return float(observed), float((1 + extreme) / (1 + len(orders)))
  - message: You count gaps in one direction only. Take the absolute value of each shuffle's difference.
    code: |
      import numpy as np

      def permutation_test(a, b, orders):
          observed = abs(np.mean(a) - np.mean(b))
          shuffled = np.concatenate([a, b])[orders]
          gaps = (shuffled[:, : len(a)].mean(axis=1) - shuffled[:, len(a) :].mean(axis=1))
          extreme = (gaps >= observed - 1e-9).sum()
          return float(observed), float((1 + extreme) / (1 + len(orders)))
  - message: You lose ties that differ in their last digits. Compare each gap with `observed - 1e-9`.
    code: |
      import numpy as np

      def permutation_test(a, b, orders):
          observed = abs(np.mean(a) - np.mean(b))
          shuffled = np.concatenate([a, b])[orders]
          gaps = np.abs(shuffled[:, : len(a)].mean(axis=1) - shuffled[:, len(a) :].mean(axis=1))
          extreme = (gaps >= observed).sum()
          return float(observed), float((1 + extreme) / (1 + len(orders)))
alternatives:
  - |
    from math import fsum

    def permutation_test(a, b, orders):
        pooled, split = [*a, *b], len(a)

        def gap(values):
            return abs(fsum(values[:split]) / split - fsum(values[split:]) / len(b))

        observed = gap(pooled)
        hits = [gap([pooled[i] for i in row]) > observed - 1e-9 for row in orders.tolist()]
        return observed, (sum(hits) + 1) / (len(hits) + 1)
  - |
    import numpy as np


    def permutation_test(a, b, orders):
        observed = abs(np.mean(a) - np.mean(b))
        dealt = np.concatenate([a, b])[orders]
        gaps = np.abs(dealt[:, : len(a)].mean(axis=1) - dealt[:, len(a) :].mean(axis=1))
        as_large = np.sum(gaps >= observed - 1e-9)
        return float(observed), float((1 + as_large) / (1 + len(orders)))
equivalent:
  - mutant: extreme = (gaps > observed - 1e-09).sum()
    why: A gap either ties with the observed one or differs from it by at least 1e-6, so none is exactly 1e-9 below it.
plots:
  - title: The p-value as the groups move apart
    caption: The second group is a copy of the first, shifted by the amount shown. The p-value falls from 1 as the shift
      grows, but with 499 shuffles it can never go below 1/500.
    x_label: shift
    y_label: p-value
    log_y: true
    setup: |
      a = np.linspace(-1.5, 1.5, 10)
      orders = np.array([rng.permutation(20) for _ in range(499)])
      shifts = np.linspace(0, 2.5, 21)
    curves:
      - name: p-value
        x: shifts
        y: '[permutation_test(a, a + shift, orders)[1] for shift in shifts]'
      - name: 5% level
        x: '[0, 2.5]'
        y: '[0.05, 0.05]'
        dashed: true
follow_up:
  question: You train each of two models three times, and every run of one beats every run of the other. Using all the
    possible splits, is that significant at the 5% level?
  answer: No, however large the gap. There are only $\binom{6}{3} = 20$ ways to split six scores into two groups of
    three. The real split and its mirror image have the same gap, so the exact two-sided p-value is at least $2/20 =
    0.1$. Four runs each give 70 splits, and a smallest p-value of about 0.029.
related: [bootstrap-interval]
