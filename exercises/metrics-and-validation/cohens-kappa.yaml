format: 1
title: Cohen's kappa
difficulty: easy
order: 30
prompt: |
  A model that guesses is still right some of the time, and often so if one class dominates. **Cohen's kappa** measures
  how much of the way from guessing to perfection the model has come:

  $$
  \kappa = \frac{p_o - p_e}{1 - p_e} \qquad p_o = \frac{1}{N} \sum_a C_{aa} \qquad p_e = \sum_a \frac{r_a}{N} \cdot \frac{c_a}{N}
  $$

  $C$ is the confusion matrix, in which $C_{ab}$ counts the samples of true class $a$ predicted as $b$. $N$ is the sum
  of all its cells, $r_a$ is the sum of row $a$, and $c_a$ is the sum of column $a$. So $p_o$ is the accuracy, and $p_e$
  is the accuracy you would expect if the same predictions were shuffled among the samples.

  Write `cohens_kappa(counts)`, which returns $\kappa$ as a float.

  - `counts` is $C$, a nested list or an array of non-negative ints, of shape `(k, k)`, with $k \ge 1$ and $N \ge 1$.
  - Kappa is negative for a model that does worse than chance.
  - When every sample lies in one cell of the diagonal, $p_e$ is 1 and the formula gives $0/0$. Return 0.0 there, since
    the model has done no better than chance.
entrypoint: cohens_kappa
starter: |
  import numpy as np


  def cohens_kappa(counts):
      """Return Cohen's kappa as a float.

      counts: (k, k) confusion matrix, with true classes as rows
      """
      ...
solution: |
  import numpy as np


  def cohens_kappa(counts):
      shares = np.asarray(counts) / np.sum(counts)
      observed = np.trace(shares)
      chance = shares.sum(axis=1) @ shares.sum(axis=0)
      if chance == 1:
          return 0.0
      return float((observed - chance) / (1 - chance))
hints:
  - Divide the table by its total first. Everything after that is a sum of shares.
  - The accuracy is the trace. The chance term pairs each class's row sum with the same class's column sum.
  - With `shares = np.asarray(counts) / np.sum(counts)`, $p_e$ is `shares.sum(axis=1) @ shares.sum(axis=0)`. Check
    whether it is 1 before you divide.
examples:
  - call: cohens_kappa([[4, 1], [2, 3]])
    expect: 0.4
    explain: The accuracy is 0.7. The rows hold shares of 0.5 and 0.5 and the columns 0.6 and 0.4, so $p_e = 0.5$ and
      $\kappa = 0.2 / 0.5$.
  - call: cohens_kappa([[95, 0], [5, 0]])
    expect: 0.0
    explain: This model always predicts class 0. It is 95% accurate, and shuffling its predictions changes nothing.
tests:
  - name: random tables
    setup: |
      counts = rng.integers(0, 9, size=(n, n)) + np.diag(rng.integers(1, 20, size=n))
    call: cohens_kappa(counts)
    sizes: [1, 2, 3, 8]
  - name: worse than chance
    call: cohens_kappa([[1, 7], [4, 2]])
  - name: perfect, with a very rare class
    call: cohens_kappa([[999999, 0], [0, 1]])
  - name: everything in one cell of the diagonal
    call: cohens_kappa([[0, 0], [0, 12]])
  - name: always wrong
    call: cohens_kappa([[0, 5], [5, 0]])
  - name: a class that never occurs
    call: cohens_kappa([[6, 0, 1], [0, 0, 0], [3, 0, 2]])
mistakes:
  - message: You take chance to be `1/k`. It depends on how often each class occurs and how often it is predicted.
    code: |
      import numpy as np

      def cohens_kappa(counts):
          shares = np.asarray(counts) / np.sum(counts)
          observed = np.trace(shares)
          chance = 1 / len(shares)
          if chance == 1:
              return 0.0
          return float((observed - chance) / (1 - chance))
  - message: Your chance term uses the true classes twice. Multiply each row's share by the matching column's share.
    code: |
      import numpy as np

      def cohens_kappa(counts):
          shares = np.asarray(counts) / np.sum(counts)
          observed = np.trace(shares)
          chance = shares.sum(axis=1) @ shares.sum(axis=1)
          if chance == 1:
              return 0.0
          return float((observed - chance) / (1 - chance))
  - message: You return the gain over chance as it is. Divide it by the largest gain possible, `1 - p_e`.
    code: |
      import numpy as np

      def cohens_kappa(counts):
          shares = np.asarray(counts) / np.sum(counts)
          observed = np.trace(shares)
          chance = shares.sum(axis=1) @ shares.sum(axis=0)
          if chance == 1:
              return 0.0
          return float(observed - chance)
  - message: Your kappa stops at 0. A model that does worse than chance should get a negative value.
    code: |
      import numpy as np

      def cohens_kappa(counts):
          shares = np.asarray(counts) / np.sum(counts)
          observed = np.trace(shares)
          chance = shares.sum(axis=1) @ shares.sum(axis=0)
          if chance == 1:
              return 0.0
          return max(0.0, float((observed - chance) / (1 - chance)))
alternatives:
  - |
    import numpy as np

    def cohens_kappa(counts):
        table = np.array(counts, dtype=float)
        shuffled = np.outer(table.sum(1), table.sum(0)) / table.sum()
        wrong = ~np.eye(len(table), dtype=bool)
        return 1 - table[wrong].sum() / shuffled[wrong].sum() if shuffled[wrong].any() else 0.0
  - |
    import numpy as np


    def cohens_kappa(counts):
        shares = np.asarray(counts) / np.sum(counts)
        observed = np.trace(shares)
        expected = shares.sum(axis=1) @ shares.sum(axis=0)
        if expected == 1:
            return 0.0
        return (observed - expected) / (1 - expected)
plots:
  - title: The same accuracy, less and less impressive
    caption: This model recognises 90% of each class, so its accuracy is always 0.9. Kappa is 0.8 when the classes are
      equally common, and about 0.14 when one of them makes up 1% of the samples.
    x_label: share of class 1 (%)
    y_label: value
    setup: |
      percent = np.arange(1, 100)
    curves:
      - name: kappa
        x: percent
        y: '[cohens_kappa(np.array([[9 * (100 - p), 100 - p], [p, 9 * p]])) for p in percent]'
      - {name: accuracy, x: '[1, 99]', y: '[0.9, 0.9]', dashed: true}
follow_up:
  question: What happens to kappa if you transpose the table, and what use does that suggest?
  answer: |
    Nothing. The diagonal stays, and the row and column sums change places in a product. Kappa does not need either side
    to be the truth, so it can measure the agreement between two people who label the same data. If they agree poorly,
    the labels themselves are noisy, and any score measured against them needs reading with care.
related: [confusion-matrix, macro-micro-averages]
