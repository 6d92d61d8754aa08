format: 1
title: The adjusted Rand index
difficulty: easy
order: 50
prompt: |
  Two clusterings can agree perfectly and still share no labels, because the labels are only names. So compare them by
  **pairs** of samples. Among the $N = n(n-1)/2$ unordered pairs of $n$ samples, let

  - $A$ be the number that share a cluster in the first clustering,
  - $B$ the number that share a cluster in the second,
  - $T$ the number that share a cluster in both.

  Shuffling one clustering would give $E = AB/N$ such pairs on average. The **adjusted Rand index** scores that luck as
  0 and full agreement as 1:

  $$
  \text{ARI} = \frac{T - E}{\tfrac12 (A + B) - E}
  $$

  Write `adjusted_rand(first, second)`, which returns it as a float. It can be negative.

  - Both inputs are int arrays of shape `(n,)`, with $2 \le n \le 2000$. Labels can be any ints, and −1 is a label like
    any other. The numbers of clusters may differ.
  - The denominator is 0 only when both clusterings are one big cluster, or both put every sample on its own. They then
    agree, so return 1.0.
entrypoint: adjusted_rand
starter: |
  import numpy as np


  def adjusted_rand(first, second):
      """Return the adjusted Rand index of two clusterings as a float.

      first, second: a cluster label for each of the same n samples
      """
      ...
solution: |
  import numpy as np


  def pairs_together(labels):
      _, sizes = np.unique(labels, axis=0, return_counts=True)
      return (sizes * (sizes - 1)).sum() / 2


  def adjusted_rand(first, second):
      n = len(first)
      a, b = pairs_together(first), pairs_together(second)
      both = pairs_together(np.column_stack([first, second]))
      chance = a * b / (n * (n - 1) / 2)
      best = (a + b) / 2
      if best == chance:
          return 1.0
      return float((both - chance) / (best - chance))
hints:
  - You do not have to list the pairs. A cluster of $m$ samples holds $m(m-1)/2$ of them.
  - Cluster sizes come from `np.unique` with `return_counts=True`. Two samples are together in both clusterings when
    their two labels both match.
  - Write a function that sums `sizes * (sizes - 1) / 2` over the counts from `np.unique(labels, axis=0,
    return_counts=True)`. Apply it to `first`, `second` and `np.column_stack([first, second])`.
examples:
  - call: adjusted_rand(np.array([0, 0, 1, 1]), np.array([7, 7, 3, 3]))
    expect: 1.0
    explain: The groups are the same, under other names.
  - call: adjusted_rand(np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1]))
    expect: -0.5
    explain: Here $N = 6$, $A = B = 2$ and $T = 0$. So $E = 2/3$, and the index is $(0 - 2/3) / (2 - 2/3)$, which is
      worse than luck.
tests:
  - name: partial agreement
    setup: |
      first = rng.integers(3, size=n)
      second = np.where(rng.random(n) < 0.6, 2 - first, rng.integers(5, size=n))
    call: adjusted_rand(first, second)
    sizes: [2, 9, 300]
  - name: one cluster in both
    call: adjusted_rand(np.array([4, 4, 4]), np.array([0, 0, 0]))
  - name: every sample alone in both
    call: adjusted_rand(np.array([0, 1, 2, 3]), np.array([3, 1, 0, 2]))
  - name: one cluster against several
    call: adjusted_rand(np.array([1, 1, 1, 1, 1]), np.array([0, 0, 1, 1, 2]))
  - name: negative and scattered labels
    call: adjusted_rand(np.array([-1, -1, 50, 50, 50, 8, -1]), np.array([-3, -3, -3, 900, 900, 0, 0]))
mistakes:
  - message: This is the plain Rand index, the share of pairs on which the clusterings agree. Adjust for luck by
      subtracting `E` above and below.
    code: |
      import numpy as np

      def pairs_together(labels):
          _, sizes = np.unique(labels, axis=0, return_counts=True)
          return (sizes * (sizes - 1)).sum() / 2

      def adjusted_rand(first, second):
          n = len(first)
          a, b = pairs_together(first), pairs_together(second)
          both = pairs_together(np.column_stack([first, second]))
          chance = a * b / (n * (n - 1) / 2)
          best = (a + b) / 2
          if best == chance:
              return 1.0
          return float(1 - (a + b - 2 * both) / (n * (n - 1) / 2))
  - message: You return 0 when the denominator is 0. The two clusterings are then the same, so the index is 1.
    code: |
      import numpy as np

      def pairs_together(labels):
          _, sizes = np.unique(labels, axis=0, return_counts=True)
          return (sizes * (sizes - 1)).sum() / 2

      def adjusted_rand(first, second):
          n = len(first)
          a, b = pairs_together(first), pairs_together(second)
          both = pairs_together(np.column_stack([first, second]))
          chance = a * b / (n * (n - 1) / 2)
          best = (a + b) / 2
          if best == chance:
              return 0.0
          return float((both - chance) / (best - chance))
  - message: You count each sample as a pair with itself. A cluster of `m` samples holds `m * (m - 1) / 2` pairs.
    code: |
      import numpy as np

      def pairs_together(labels):
          _, sizes = np.unique(labels, axis=0, return_counts=True)
          return (sizes * sizes).sum() / 2

      def adjusted_rand(first, second):
          n = len(first)
          a, b = pairs_together(first), pairs_together(second)
          both = pairs_together(np.column_stack([first, second]))
          chance = a * b / (n * n / 2)
          best = (a + b) / 2
          if best == chance:
              return 1.0
          return float((both - chance) / (best - chance))
  - message: You clip the index at 0. Agreement that is worse than luck gives a negative value.
    code: |
      import numpy as np

      def pairs_together(labels):
          _, sizes = np.unique(labels, axis=0, return_counts=True)
          return (sizes * (sizes - 1)).sum() / 2

      def adjusted_rand(first, second):
          n = len(first)
          a, b = pairs_together(first), pairs_together(second)
          both = pairs_together(np.column_stack([first, second]))
          chance = a * b / (n * (n - 1) / 2)
          best = (a + b) / 2
          if best == chance:
              return 1.0
          return max(0.0, float((both - chance) / (best - chance)))
alternatives:
  - |
    import numpy as np

    def adjusted_rand(first, second):
        i, j = np.triu_indices(len(first), 1)
        p, q = first[i] == first[j], second[i] == second[j]
        if (p == q).all():
            return 1.0
        luck = p.mean() * q.mean()
        return ((p & q).mean() - luck) / ((p.mean() + q.mean()) / 2 - luck)
  - |
    import numpy as np


    def adjusted_rand(first, second):
        i, j = np.triu_indices(len(first), k=1)
        in_first, in_second = first[i] == first[j], second[i] == second[j]
        a, b, both = in_first.sum(), in_second.sum(), (in_first & in_second).sum()
        expected = a * b / len(i)
        room = (a + b) / 2 - expected
        return 1.0 if room == 0 else float((both - expected) / room)
follow_up:
  question: The plain Rand index is the share of pairs that both clusterings put together or both keep apart. Roughly
    what does it give for two unrelated clusterings, each with ten equal clusters?
  answer: About 0.82. A pair is together with probability 0.1 in each, so the two agree with probability $0.1^2 +
    0.9^2$. Nearly all that agreement comes from pairs that are apart by luck. The adjusted index is about 0 for them,
    whatever the number of clusters.
related: [silhouette-values]
