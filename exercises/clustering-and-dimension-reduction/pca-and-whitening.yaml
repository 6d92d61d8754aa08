format: 1
title: Principal components and whitening
difficulty: medium
order: 90
prompt: |
  **Principal component analysis** describes each sample by its position along the few directions in which the data
  varies most. From $n$ training samples $x_i$ with mean $\mu$, form the covariance matrix

  $$
  C = \frac{1}{n - 1} \sum_{i=1}^{n} (x_i - \mu)(x_i - \mu)^\top
  $$

  Let $\lambda_j$ be its $j$-th largest eigenvalue and $v_j$ the matching unit eigenvector. The $j$-th **score** of any
  sample $x$ is

  $$
  z_j = (x - \mu) \cdot v_j
  $$

  **Whitening** also divides $z_j$ by $\sqrt{\lambda_j}$, so that the training samples have a variance of 1 along every
  direction.

  Write `pca_scores(train, new, k, whiten=False)`. It learns $\mu$, $v_j$ and $\lambda_j$ from `train` alone, and returns
  the first `k` scores of each row of `new`, as an array of shape `(m, k)` with $z_1$ in the first column.

  - `train` has shape `(n, d)` with $n \ge 2$, and `new` has shape `(m, d)` with $m \ge 1$. Both are float arrays.
  - $1 \le k \le d$. The first `k` eigenvalues are positive and none of them is repeated. Later ones may be 0, as when
    $d > n$.
  - Do not standardise the features. You may use `np.linalg`.
entrypoint: pca_scores
starter: |
  import numpy as np


  def pca_scores(train, new, k, whiten=False):
      """Return the scores of the new samples on the first k principal directions, shape (m, k).

      train: the samples to learn from, shape (n, d)
      new: the samples to transform, shape (m, d)
      whiten: whether to divide each score by its training standard deviation
      """
      ...
solution: |
  import numpy as np


  def pca_scores(train, new, k, whiten=False):
      mean = train.mean(axis=0)
      centred = train - mean
      values, vectors = np.linalg.eigh(centred.T @ centred / (len(train) - 1))
      top = np.argsort(-values)[:k]
      scores = (new - mean) @ vectors[:, top]
      return scores / np.sqrt(values[top]) if whiten else scores
compare:
  up_to: sign
  axis: 1
  atol: 1e-7
rules:
  vectorised: true
  keep_arguments: true
hints:
  - There are two stages, learning from `train` and transforming `new`. The same mean is subtracted in both.
  - The eigenvalues from `np.linalg.eigh` run upwards, and the eigenvectors are the columns of its second result.
  - With `top = np.argsort(-values)[:k]`, the scores are `(new - mean) @ vectors[:, top]`. To whiten, divide by
    `np.sqrt(values[top])`.
examples:
  - setup: |
      train = np.array([[-2.0, -3.0], [1.0, 1.0], [4.0, 5.0]])
    call: pca_scores(train, np.array([[7.0, 9.0], [5.0, -2.0]]), 1)
    expect: [[10.0], [0.0]]
    explain: The training samples lie on a line through $(1, 1)$ with direction $(0.6, 0.8)$. The first new sample is 10
      along it. The second is off at a right angle, which one component cannot see.
  - setup: |
      train = np.array([[-2.0, -3.0], [1.0, 1.0], [4.0, 5.0]])
    call: pca_scores(train, train, 1, whiten=True)
    expect: [[-1.0], [0.0], [1.0]]
    explain: The plain scores are −5, 0 and 5, so $\lambda_1 = 50 / 2 = 25$, and whitening divides them by 5.
snippets:
  correlated: &correlated |
    train = (rng.normal(size=(n, 3)) @ [[3, 1, 0], [0, 1.5, 1], [0.2, 0, 0.5]] + [4, -2, 1]).round(2)
    new = rng.normal(0, 3, size=(4, 3)).round(2)
tests:
  - name: correlated features
    setup: *correlated
    call: pca_scores(train, new, min(n - 1, 2))
    sizes: [2, 6, 200]
  - name: whitening every component
    setup: *correlated
    call: pca_scores(train, new, 3, whiten=True)
    sizes: [8, 50]
  - name: one feature
    call: pca_scores(np.array([[1.0], [2.0], [6.0]]), np.array([[0.0], [4.0]]), 1, whiten=True)
  - name: more features than samples
    call: pca_scores(rng.normal(size=(4, 9)).round(2), rng.normal(size=(1, 9)).round(2), 2, whiten=True)
mistakes:
  - message: You centre the new samples on their own mean. Subtract the training mean, so that a sample's scores do not
      depend on its companions.
    code: |
      import numpy as np

      def pca_scores(train, new, k, whiten=False):
          mean = train.mean(axis=0)
          centred = train - mean
          values, vectors = np.linalg.eigh(centred.T @ centred / (len(train) - 1))
          top = np.argsort(-values)[:k]
          scores = (new - new.mean(axis=0)) @ vectors[:, top]
          return scores / np.sqrt(values[top]) if whiten else scores
  - message: You keep the directions with the least variance. `np.linalg.eigh` puts the smallest eigenvalue first.
    code: |
      import numpy as np

      def pca_scores(train, new, k, whiten=False):
          mean = train.mean(axis=0)
          centred = train - mean
          values, vectors = np.linalg.eigh(centred.T @ centred / (len(train) - 1))
          top = np.argsort(values)[:k]
          scores = (new - mean) @ vectors[:, top]
          return scores / np.sqrt(values[top]) if whiten else scores
  - message: Your whitened scores are slightly too large, because your variances divide by `n`. Divide by `n - 1`.
    code: |
      import numpy as np

      def pca_scores(train, new, k, whiten=False):
          mean = train.mean(axis=0)
          centred = train - mean
          values, vectors = np.linalg.eigh(centred.T @ centred / len(train))
          top = np.argsort(-values)[:k]
          scores = (new - mean) @ vectors[:, top]
          return scores / np.sqrt(values[top]) if whiten else scores
  - message: You whiten by dividing by the variance. Divide by its square root.
    code: |
      import numpy as np

      def pca_scores(train, new, k, whiten=False):
          mean = train.mean(axis=0)
          centred = train - mean
          values, vectors = np.linalg.eigh(centred.T @ centred / (len(train) - 1))
          top = np.argsort(-values)[:k]
          scores = (new - mean) @ vectors[:, top]
          return scores / values[top] if whiten else scores
  - message: You project the new samples without centring them. Subtract the training mean first.
    code: |
      import numpy as np

      def pca_scores(train, new, k, whiten=False):
          mean = train.mean(axis=0)
          centred = train - mean
          values, vectors = np.linalg.eigh(centred.T @ centred / (len(train) - 1))
          top = np.argsort(-values)[:k]
          scores = new @ vectors[:, top]
          return scores / np.sqrt(values[top]) if whiten else scores
alternatives:
  - |
    import numpy as np

    def pca_scores(train, new, k, whiten=False):
        mean = np.mean(train, axis=0)
        axes = np.linalg.svd(train - mean, full_matrices=False)[2][:k].T
        if whiten:
            axes = axes / (train @ axes).std(axis=0, ddof=1)
        return (new - mean) @ axes
  - |
    import numpy as np


    def pca_scores(train, new, k, whiten=False):
        mean = train.mean(axis=0)
        centred = train - mean
        values, vectors = np.linalg.eigh(centred.T @ centred / (len(train) - 1))
        top = np.argsort(-values)[:k]
        scores = (new - mean) @ vectors[:, top]
        return scores / np.sqrt(values[top]) if whiten else scores
plots:
  - title: One cloud, three ways
    caption: The data is a tilted cigar. Its scores are the same shape, centred and laid along the first axis. Whitening
      makes it round.
    equal_axes: true
    setup: |
      X = rng.normal(size=(120, 2)) @ [[2.8, 2.2], [-0.25, 0.3]] + [6, 8]
      plain, white = np.array(pca_scores(X, X, 2)), np.array(pca_scores(X, X, 2, whiten=True))
    points:
      - name: data
        x: X[:, 0]
        y: X[:, 1]
      - name: scores
        x: plain[:, 0]
        y: plain[:, 1]
      - name: whitened
        x: white[:, 0]
        y: white[:, 1]
follow_up:
  question: With $k = d$, does clustering the scores by k-means differ from clustering the data? What if you whiten?
  answer: The plain scores are only a shift and a rotation or reflection of the data, so every distance is kept and
    matching starts give the same clusters. Whitening changes distances. It stretches the faintest directions, often
    mostly noise, until they count as much as the strongest, and that can bury clusters that were clear.
related: [explained-variance-cutoff, classical-mds]
