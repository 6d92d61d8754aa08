format: 1
title: The affinities of t-SNE
difficulty: hard
order: 140
prompt: |
  t-SNE draws a map that keeps neighbours together. Before it can draw anything, it has to say who is whose neighbour,
  in crowded and sparse regions alike. Sample $x_i$ picks another sample $x_j$ with probability

  $$
  p_{j|i} = \frac{\exp(-\beta_i \lVert x_i - x_j \rVert^2)}{\sum_{l \ne i} \exp(-\beta_i \lVert x_i - x_l \rVert^2)},
  \qquad p_{i|i} = 0
  $$

  where distances are Euclidean. Each sample has its own sharpness $\beta_i > 0$, chosen so that its effective number of
  neighbours is the given **perplexity**:

  $$
  e^{H_i} = \text{perplexity}, \qquad H_i = -\sum_{j} p_{j|i} \ln p_{j|i}
  $$

  with $0 \ln 0 = 0$. The entropy $H_i$ falls as $\beta_i$ grows. There is no formula for $\beta_i$, so search until
  $H_i$ is within $10^{-8}$ of its target. Finally, for $n$ samples, the symmetric **affinities** are

  $$
  P_{ij} = \frac{p_{j|i} + p_{i|j}}{2n}
  $$

  Write `tsne_affinities(X, perplexity)`, which returns $P$ as an array of shape `(n, n)`. Its entries sum to 1.

  - `X` is a float array of shape `(n, d)`, with $3 \le n \le 100$. Two rows may be equal.
  - `perplexity` is a float between 1 and $n - 1$. Every sample has a $\beta_i$ that reaches it, somewhere from
    $10^{-12}$ to $10^{12}$.
  - A sample can be so far from all the others that each exponential in its row, computed as written, underflows to 0.
    Its probabilities must still come out right.
entrypoint: tsne_affinities
starter: |
  import numpy as np


  def tsne_affinities(X, perplexity):
      """Return the symmetric affinities P, shape (n, n).

      X: samples, shape (n, d)
      perplexity: each sample's effective number of neighbours
      """
      ...
solution: |
  import numpy as np


  def tsne_affinities(X, perplexity):
      n = len(X)
      others = ~np.eye(n, dtype=bool)
      squared = ((X[:, None] - X) ** 2).sum(axis=2)[others].reshape(n, n - 1)
      squared -= squared.min(axis=1, keepdims=True)
      # Bisect on log(beta), for all the rows at once.
      log_beta, step = np.zeros(n), 16.0
      while step > 1e-12:
          exponents = np.exp(log_beta)[:, None] * squared
          weights = np.exp(-exponents)
          total = weights.sum(axis=1)
          p = weights / total[:, None]
          entropy = np.log(total) + (p * exponents).sum(axis=1)
          log_beta += np.where(entropy > np.log(perplexity), step, -step)
          step /= 2
      conditional = np.zeros((n, n))
      conditional[others] = p.ravel()
      return (conditional + conditional.T) / (2 * n)
compare:
  rtol: 1e-4
  atol: 1e-6
hints:
  - Each row is a search for one number, and the entropy only ever moves one way as it grows. That calls for bisection.
    If the entropy is too high, raise $\beta_i$.
  - The range is huge, so bisect on $\ln \beta_i$, between −32 and 32. Leave out the sample itself, and subtract the
    smallest remaining squared distance from the row. That cancels in the fraction, and keeps one exponential at 1.
  - With the shifted row `s`, let `w = np.exp(-beta * s)` and `p = w / w.sum()`. The entropy is `np.log(w.sum()) + beta
    * (p @ s)`, which never takes the logarithm of 0. Halve the interval about 50 times, put the rows into a matrix `C`
    with a zero diagonal, and return `(C + C.T) / (2 * n)`.
examples:
  - call: tsne_affinities(np.array([[0.0], [1.0], [3.0]]), 0.8**-0.8 * 0.2**-0.2) * 6
    expect: [[0.0, 1.6, 0.4], [1.6, 0.0, 1.0], [0.4, 1.0, 0.0]]
    explain: This perplexity, about 1.65, is that of a split of 0.8 and 0.2, so each sample gives 0.8 to its nearer
      neighbour. The result is shown times $2n = 6$. Samples 0 and 1 pick each other, which makes $0.8 + 0.8$.
  - call: tsne_affinities(np.array([[0.0], [1.0], [300.0]]), 0.8**-0.8 * 0.2**-0.2) * 6
    expect: [[0.0, 1.6, 0.4], [1.6, 0.0, 1.0], [0.4, 1.0, 0.0]]
    explain: The third sample is a hundred times farther out, and nothing changes. Each $\beta_i$ adapts to give the
      same split.
tests:
  - name: random samples
    setup: |
      X = rng.normal(0, 2, size=(n, 3)).round(3)
    call: tsne_affinities(X, 0.5 + n / 3)
    sizes: [3, 7, 30]
  - name: a very small scale
    call: tsne_affinities(np.array([[0.0], [1.0], [3.0], [7.0], [12.0]]) * 2e-6, 2.5)
  - name: a very large scale
    call: tsne_affinities(np.array([[0.0], [1.0], [3.0], [7.0], [12.0]]) * 5e4, 2.5)
  - name: a distant outlier
    call: tsne_affinities(np.array([[0.0], [1.0], [2.5], [4.5], [5000.0]]), 2.2)
  - name: two equal rows
    call: tsne_affinities(np.array([[0.0, 0.0], [0.0, 0.0], [1.0, 0.5], [2.0, 3.0], [-1.5, 1.0]]), 3.0)
  - name: a perplexity close to its limit
    call: tsne_affinities(np.array([[0.0], [1.0], [3.0], [8.0]]), 2.95)
mistakes:
  - message: You return the conditional probabilities. Add the transpose and divide by `2 * n`.
    code: |
      import numpy as np

      def tsne_affinities(X, perplexity):
          n = len(X)
          others = ~np.eye(n, dtype=bool)
          squared = ((X[:, None] - X) ** 2).sum(axis=2)[others].reshape(n, n - 1)
          squared -= squared.min(axis=1, keepdims=True)
          # Bisect on log(beta), for all the rows at once.
          log_beta, step = np.zeros(n), 16.0
          while step > 1e-12:
              exponents = np.exp(log_beta)[:, None] * squared
              weights = np.exp(-exponents)
              total = weights.sum(axis=1)
              p = weights / total[:, None]
              entropy = np.log(total) + (p * exponents).sum(axis=1)
              log_beta += np.where(entropy > np.log(perplexity), step, -step)
              step /= 2
          conditional = np.zeros((n, n))
          conditional[others] = p.ravel()
          return conditional
  - message: Your affinities sum to `n`. Divide by `2 * n`, not by 2.
    code: |
      import numpy as np

      def tsne_affinities(X, perplexity):
          n = len(X)
          others = ~np.eye(n, dtype=bool)
          squared = ((X[:, None] - X) ** 2).sum(axis=2)[others].reshape(n, n - 1)
          squared -= squared.min(axis=1, keepdims=True)
          # Bisect on log(beta), for all the rows at once.
          log_beta, step = np.zeros(n), 16.0
          while step > 1e-12:
              exponents = np.exp(log_beta)[:, None] * squared
              weights = np.exp(-exponents)
              total = weights.sum(axis=1)
              p = weights / total[:, None]
              entropy = np.log(total) + (p * exponents).sum(axis=1)
              log_beta += np.where(entropy > np.log(perplexity), step, -step)
              step /= 2
          conditional = np.zeros((n, n))
          conditional[others] = p.ravel()
          return (conditional + conditional.T) / 2
  - message: You mix two kinds of logarithm. An entropy in natural logarithms has the target `np.log(perplexity)`, not
      `np.log2(perplexity)`.
    code: |
      import numpy as np

      def tsne_affinities(X, perplexity):
          n = len(X)
          others = ~np.eye(n, dtype=bool)
          squared = ((X[:, None] - X) ** 2).sum(axis=2)[others].reshape(n, n - 1)
          squared -= squared.min(axis=1, keepdims=True)
          # Bisect on log(beta), for all the rows at once.
          log_beta, step = np.zeros(n), 16.0
          while step > 1e-12:
              exponents = np.exp(log_beta)[:, None] * squared
              weights = np.exp(-exponents)
              total = weights.sum(axis=1)
              p = weights / total[:, None]
              entropy = np.log(total) + (p * exponents).sum(axis=1)
              log_beta += np.where(entropy > np.log2(perplexity), step, -step)
              step /= 2
          conditional = np.zeros((n, n))
          conditional[others] = p.ravel()
          return (conditional + conditional.T) / (2 * n)
  - message: You put plain distances in the exponent. They should be squared.
    code: |
      import numpy as np

      def tsne_affinities(X, perplexity):
          n = len(X)
          others = ~np.eye(n, dtype=bool)
          squared = np.linalg.norm(X[:, None] - X, axis=2)[others].reshape(n, n - 1)
          squared -= squared.min(axis=1, keepdims=True)
          # Bisect on log(beta), for all the rows at once.
          log_beta, step = np.zeros(n), 16.0
          while step > 1e-12:
              exponents = np.exp(log_beta)[:, None] * squared
              weights = np.exp(-exponents)
              total = weights.sum(axis=1)
              p = weights / total[:, None]
              entropy = np.log(total) + (p * exponents).sum(axis=1)
              log_beta += np.where(entropy > np.log(perplexity), step, -step)
              step /= 2
          conditional = np.zeros((n, n))
          conditional[others] = p.ravel()
          return (conditional + conditional.T) / (2 * n)
  - message: A whole row of exponentials underflows to 0, and dividing by its sum gives NaN. Subtract the row's smallest
      squared distance to another sample first.
    code: |
      import numpy as np

      def tsne_affinities(X, perplexity):
          n = len(X)
          others = ~np.eye(n, dtype=bool)
          squared = ((X[:, None] - X) ** 2).sum(axis=2)[others].reshape(n, n - 1)
          # Bisect on log(beta), for all the rows at once.
          log_beta, step = np.zeros(n), 16.0
          while step > 1e-12:
              exponents = np.exp(log_beta)[:, None] * squared
              weights = np.exp(-exponents)
              total = weights.sum(axis=1)
              p = weights / total[:, None]
              entropy = np.log(total) + (p * exponents).sum(axis=1)
              log_beta += np.where(entropy > np.log(perplexity), step, -step)
              step /= 2
          conditional = np.zeros((n, n))
          conditional[others] = p.ravel()
          return (conditional + conditional.T) / (2 * n)
alternatives:
  - |
    import numpy as np

    def tsne_affinities(X, perplexity):
        n = len(X)
        rows = []
        for i in range(n):
            s = np.delete(((X - X[i]) ** 2).sum(axis=1), i)
            low, high = 1e-13, 1e13
            for _ in range(100):
                beta = (low * high) ** 0.5
                p = np.exp(beta * (s.min() - s))
                p /= p.sum()
                excess = -p[p > 0] @ np.log(p[p > 0]) - np.log(perplexity)
                if abs(excess) < 1e-8:
                    break
                low, high = (beta, high) if excess > 0 else (low, beta)
            rows.append(np.insert(p, i, 0))
        return (np.array(rows) + np.transpose(rows)) / (2 * n)
  - |
    import numpy as np


    def neighbour_probabilities(squared, target):
        squared = squared - squared.min()
        low, high = 1e-12, 1e12
        for _ in range(200):
            beta = np.sqrt(low * high)
            p = np.exp(-beta * squared)
            p /= p.sum()
            entropy = -np.sum(p[p > 0] * np.log(p[p > 0]))
            if abs(entropy - target) < 1e-8:
                break
            if entropy > target:
                low = beta
            else:
                high = beta
        return p


    def tsne_affinities(X, perplexity):
        n = len(X)
        squared = ((X[:, None] - X) ** 2).sum(axis=2)
        P = np.zeros((n, n))
        for i in range(n):
            others = np.arange(n) != i
            P[i, others] = neighbour_probabilities(squared[i, others], np.log(perplexity))
        return (P + P.T) / (2 * n)
plots:
  - title: Affinities in a tight group and a loose one
    caption: The last 15 samples are spread twenty times as widely as the first 15, yet the two blocks are about equally
      strong. That is why the size of a cluster on a t-SNE map says little about its real spread.
    x_label: sample
    y_label: sample
    setup: |
      X = np.r_[rng.normal(0, 0.1, (15, 2)), rng.normal(20, 2, (15, 2))]
    heat_map:
      values: tsne_affinities(X, 8.0)
follow_up:
  question: No sample picks a distant outlier as its neighbour. What is the least that its row of $P$ can sum to, and
    why does that matter?
  answer: Its own conditional probabilities sum to 1, so its row sums to at least $1/(2n)$, which is half the average.
    It therefore still pulls on the map and gets a definite place. With one shared $\beta$ and one normalisation over
    all pairs, its affinities would be nearly 0, and nothing would hold it near the others.
equivalent:
  - mutant: 'squared = ((X[:, None] - X) ** 2).mean(axis=2)[others].reshape(n, n - 1)'
    why: Scaling every squared distance only rescales the beta that the search finds.
  - mutant: 'log_beta, step = np.ones(n), 16.0'
    why: The search still covers every allowed beta.
  - mutant: 'log_beta, step = np.zeros(n), 17.0'
    why: The search still covers every allowed beta.
  - mutant: 'while step >= 1e-12:'
    why: The step is a power of 2, so it never equals 1e-12.
  - mutant: 'log_beta += np.where(entropy >= np.log(perplexity), step, -step)'
    why: From an exact hit, the later steps lead back to it from either side.
related: [classical-mds]
