format: 1
title: Running moments
difficulty: medium
order: 70
prompt: |
  Data that is too large for memory arrives in batches, or is split among machines. You can still find its mean and
  variance exactly, by keeping a **summary** of three numbers, $(n, \mu, M)$: the count, the mean,
  and the sum of squared
  deviations $M = \sum_i (x_i - \mu)^2$. The sample variance is then $M / (n - 1)$.

  The summaries of two groups $a$ and $b$ can be merged without their data. With $\delta = \mu_b - \mu_a$,

  $$
  n = n_a + n_b \qquad \mu = \mu_a + \delta\,\frac{n_b}{n} \qquad M = M_a + M_b + \delta^2\,\frac{n_a n_b}{n}
  $$

  Write two functions. Each returns a summary as a tuple `(count, mean, M)` of an int and two floats.

  - `merge_moments(a, b)` takes two such tuples, and summarises the two groups together.
  - `add_batch(summary, batch)` takes one, and adds the values in `batch`, a one-dimensional list or array of ints or
    floats.

  The summary of no data is `(0, 0.0, 0.0)`. Any summary or batch may be empty, and both arguments may be empty at once.
  Values may be as large as $10^8$ while differing by only a few units, and $M$ must stay accurate for them.
entrypoint: [merge_moments, add_batch]
starter: |
  import numpy as np


  def merge_moments(a, b):
      """Return the (count, mean, M) of two groups together, given that of each."""
      ...


  def add_batch(summary, batch):
      """Return the (count, mean, M) after adding the values in batch to summary."""
      ...
solution: |
  import numpy as np


  def merge_moments(a, b):
      (n_a, mean_a, m_a), (n_b, mean_b, m_b) = a, b
      n = n_a + n_b
      if n == 0:
          return 0, 0.0, 0.0
      delta = mean_b - mean_a
      return n, mean_a + delta * n_b / n, m_a + m_b + delta**2 * n_a * n_b / n


  def add_batch(summary, batch):
      batch = np.asarray(batch, dtype=float)
      if batch.size == 0:
          return summary
      mean = float(batch.mean())
      return merge_moments(summary, (batch.size, mean, float(((batch - mean) ** 2).sum())))
rules:
  vectorised: true
hints:
  - Write the merge first. A batch is just one more group, once you have summarised it.
  - The formulas already cope with one empty group, but two divide by zero. The mean of an empty array is NaN, so deal
    with an empty batch before you summarise it.
  - In `add_batch`, return `summary` if the batch is empty. Otherwise merge it with `(batch.size, batch.mean(), ((batch
    - batch.mean()) ** 2).sum())`.
examples:
  - call: merge_moments((2, 2.0, 2.0), (1, 8.0, 0.0))
    expect: (3, 4.0, 26.0)
    explain: These summarise (1, 3) and (8). The means differ by 6, which adds $36 \times 2 / 3 = 24$ to $M$. Directly,
      the squared deviations from 4 are 9, 1 and 16.
  - call: add_batch((0, 0.0, 0.0), [2, 4, 9])
    expect: (3, 5.0, 26.0)
    explain: Nothing came before, so this is the batch's own summary. Its squared deviations are 9, 1 and 16 too.
tests:
  - name: a random batch
    setup: |
      summary = (int(rng.integers(2, 9)), round(float(rng.normal()), 2), round(float(rng.uniform(1, 9)), 2))
      batch = rng.normal(3, 2, size=n).round(2)
    call: add_batch(summary, batch)
    sizes: [0, 1, 6, 800]
  - name: groups of different sizes
    call: merge_moments((1000, -1.5, 420.0), (3, 12.25, 7.5))
  - name: one empty summary
    call: (merge_moments((0, 0.0, 0.0), (4, 2.5, 5.0)), merge_moments((1, -3.0, 0.0), (0, 0.0, 0.0)))
  - name: nothing at all
    call: (merge_moments((0, 0.0, 0.0), (0, 0.0, 0.0)), add_batch((0, 0.0, 0.0), []))
  - name: one value at a time
    setup: |
      summary = (0, 0.0, 0.0)
      for value in [4, -1, 7, 7, 2]:
          summary = add_batch(summary, [value])
    call: summary
  - name: large values close together
    call: add_batch((4, 99_999_980.3, 210.5), [99_999_971.7, 99_999_990.1, 99_999_985.9])
mistakes:
  - message: You average the two means as equals. Weight each by the size of its group.
    code: |
      import numpy as np

      def merge_moments(a, b):
          (n_a, mean_a, m_a), (n_b, mean_b, m_b) = a, b
          n = n_a + n_b
          if n == 0:
              return 0, 0.0, 0.0
          delta = mean_b - mean_a
          return n, (mean_a + mean_b) / 2, m_a + m_b + delta**2 * n_a * n_b / n

      def add_batch(summary, batch):
          batch = np.asarray(batch, dtype=float)
          if batch.size == 0:
              return summary
          mean = float(batch.mean())
          return merge_moments(summary, (batch.size, mean, float(((batch - mean) ** 2).sum())))
  - message: You add only the two sums of squares. The gap between the groups' means adds spread too, `delta**2 * n_a *
      n_b / n`.
    code: |
      import numpy as np

      def merge_moments(a, b):
          (n_a, mean_a, m_a), (n_b, mean_b, m_b) = a, b
          n = n_a + n_b
          if n == 0:
              return 0, 0.0, 0.0
          delta = mean_b - mean_a
          return n, mean_a + delta * n_b / n, m_a + m_b

      def add_batch(summary, batch):
          batch = np.asarray(batch, dtype=float)
          if batch.size == 0:
              return summary
          mean = float(batch.mean())
          return merge_moments(summary, (batch.size, mean, float(((batch - mean) ** 2).sum())))
  - message: You use the batch's variance as its `M`. It is the sum of the squared deviations, not their mean.
    code: |
      import numpy as np

      def merge_moments(a, b):
          (n_a, mean_a, m_a), (n_b, mean_b, m_b) = a, b
          n = n_a + n_b
          if n == 0:
              return 0, 0.0, 0.0
          delta = mean_b - mean_a
          return n, mean_a + delta * n_b / n, m_a + m_b + delta**2 * n_a * n_b / n

      def add_batch(summary, batch):
          batch = np.asarray(batch, dtype=float)
          if batch.size == 0:
              return summary
          mean = float(batch.mean())
          return merge_moments(summary, (batch.size, mean, float(((batch - mean) ** 2).mean())))
  - message: An empty batch turns your summary into NaN. Return the summary as it was.
    code: |
      import numpy as np

      def merge_moments(a, b):
          (n_a, mean_a, m_a), (n_b, mean_b, m_b) = a, b
          n = n_a + n_b
          if n == 0:
              return 0, 0.0, 0.0
          delta = mean_b - mean_a
          return n, mean_a + delta * n_b / n, m_a + m_b + delta**2 * n_a * n_b / n

      def add_batch(summary, batch):
          batch = np.asarray(batch, dtype=float)
          mean = float(batch.mean())
          return merge_moments(summary, (batch.size, mean, float(((batch - mean) ** 2).sum())))
alternatives:
  - |
    import numpy as np

    def merge_moments(a, b):
        count = a[0] + b[0]
        mean = (a[0] * a[1] + b[0] * b[1]) / max(count, 1)
        return count, mean, sum(m + size * (centre - mean) ** 2 for size, centre, m in (a, b))

    def add_batch(summary, batch):
        count, old, m = summary
        values = np.array(batch, dtype=float)
        count += len(values)
        new = old + (values - old).sum() / max(count, 1)
        return count, new, m + summary[0] * (old - new) ** 2 + ((values - new) ** 2).sum()
  - |
    import numpy as np


    def merge_moments(a, b):
        (n_a, mean_a, M_a), (n_b, mean_b, M_b) = a, b
        n = n_a + n_b
        if n == 0:
            return 0, 0.0, 0.0
        delta = mean_b - mean_a
        return n, mean_a + delta * n_b / n, M_a + M_b + delta**2 * n_a * n_b / n


    def add_batch(summary, batch):
        batch = np.asarray(batch, dtype=float)
        if batch.size == 0:
            return summary
        mean = float(batch.mean())
        return merge_moments(summary, (batch.size, mean, float(np.sum((batch - mean) ** 2))))
follow_up:
  question: The count, the sum and the sum of squares can be merged by plain addition. Why not keep those instead?
  answer: You would have to find $M$ as $\sum x_i^2 - n\mu^2$. For values near $10^8$, the squares are near $10^{16}$,
    where neighbouring doubles are 2 apart. A true $M$ of a few units is lost in the rounding, and the result can even
    be negative. The merge above adds only terms that are never negative, so there is no such cancellation in the sum.
related: [sample-variance]
