format: 1
title: Seeding with k-means++
difficulty: easy
order: 30
prompt: |
  Centres picked uniformly from the data often land in the same group and leave another with none. **k-means++** picks
  them one at a time, and favours samples that are far from every centre so far. Sample $x_i$ has the weight

  $$
  w_i = \min_{c} \lVert x_i - c \rVert^2
  $$

  which is its squared Euclidean distance from the nearest centre $c$ already chosen. For the first pick, every weight
  is 1.

  Each pick uses one random number $u$, which you are given. Choose the **lowest** index $i$ for which

  $$
  w_0 + w_1 + \dots + w_i > u \, W
  $$

  where $W$ is the sum of all the weights. The inequality is strict, so a sample of weight 0 is never chosen.

  Write `seed_centres(X, draws)`, which returns the `k` chosen row **indices** as ints, in the order of choosing.

  - `X` is a float array of shape `(n, d)`. Rows may repeat, but at least `k` of them are different.
  - `draws` is a float array of shape `(k,)`, with $k \ge 1$. It holds the $u$ of each pick, and $0 \le u < 1$.
entrypoint: seed_centres
starter: |
  import numpy as np


  def seed_centres(X, draws):
      """Return the indices of the k samples that k-means++ picks, in order.

      X: samples, shape (n, d)
      draws: k numbers in [0, 1), one for each pick
      """
      ...
solution: |
  import numpy as np


  def seed_centres(X, draws):
      chosen = []
      weights = np.ones(len(X))
      for u in draws:
          running = np.cumsum(weights)
          chosen.append(int(np.argmax(running > u * running[-1])))
          weights = ((X[:, None] - X[chosen]) ** 2).sum(axis=2).min(axis=1)
      return chosen
rules:
  vectorised: true
hints:
  - Lay the weights end to end along a ruler. The draw says what fraction of the way along to point.
  - The left side of the inequality is `np.cumsum(weights)`, and its last entry is $W$. On an array of booleans,
    `np.argmax` finds the first true one.
  - For each `u`, append `np.argmax(running > u * running[-1])`. Then set the weights to `((X[:, None] - X[chosen]) **
    2).sum(axis=2).min(axis=1)`.
examples:
  - call: seed_centres(np.array([[0.0], [1.0], [3.0], [10.0]]), np.array([0.1, 0.2]))
    expect: [0, 3]
    explain: The first target is $0.1 \times 4$, which picks sample 0. The weights become 0, 1, 9 and 100, with running
      sums 0, 1, 10 and 110. Only the last exceeds $0.2 \times 110 = 22$.
  - call: seed_centres(np.array([[5.0], [5.0], [7.0], [1.0]]), np.array([0.25, 0.0]))
    expect: [1, 2]
    exact: true
    explain: The first target is exactly 1, which the running sum first exceeds at sample 1. Then samples 0 and 1 both
      have weight 0, so even a draw of 0 passes over them.
tests:
  - name: random samples
    setup: |
      X = rng.normal(0, 3, size=(n, 2)).round(3)
      draws = (10 * rng.integers(100, size=min(n, 5)) + 3) / 1000
    call: seed_centres(X, draws)
    sizes: [1, 6, 25, 300]
  - name: a draw on a boundary
    call: seed_centres(np.array([[1.0, 1.0], [-1.0, 1.0], [0.0, 0.0], [2.0, 0.0]]), np.array([0.5, 0.25]))
    exact: true
  - name: every sample is picked
    call: seed_centres(np.array([[0.0], [1.0], [4.0], [9.0]]), np.full(4, 0.999))
  - name: repeated rows
    call: seed_centres(np.array([[2.0], [2.0], [6.0], [6.0], [3.0]]), np.array([0.1, 0.01, 0.3]))
mistakes:
  - message: Your weights are plain distances. In k-means++ they are squared distances.
    code: |
      import numpy as np

      def seed_centres(X, draws):
          chosen = []
          weights = np.ones(len(X))
          for u in draws:
              running = np.cumsum(weights)
              chosen.append(int(np.argmax(running > u * running[-1])))
              weights = ((X[:, None] - X[chosen]) ** 2).sum(axis=2).min(axis=1) ** 0.5
          return chosen
  - message: Your weights measure the distance from the latest centre only. Use the nearest of all the centres chosen so
      far.
    code: |
      import numpy as np

      def seed_centres(X, draws):
          chosen = []
          weights = np.ones(len(X))
          for u in draws:
              running = np.cumsum(weights)
              chosen.append(int(np.argmax(running > u * running[-1])))
              weights = ((X[:, None] - X[chosen[-1:]]) ** 2).sum(axis=2).min(axis=1)
          return chosen
  - message: You pick a sample whose running sum only equals the target. It must exceed it, so use `>`, or
      `side="right"` in `np.searchsorted`.
    code: |
      import numpy as np

      def seed_centres(X, draws):
          chosen = []
          weights = np.ones(len(X))
          for u in draws:
              running = np.cumsum(weights)
              chosen.append(int(np.argmax(running >= u * running[-1])))
              weights = ((X[:, None] - X[chosen]) ** 2).sum(axis=2).min(axis=1)
          return chosen
  - message: You add up the squared distances from all the chosen centres, so a sample can be picked twice. Take the
      smallest.
    code: |
      import numpy as np

      def seed_centres(X, draws):
          chosen = []
          weights = np.ones(len(X))
          for u in draws:
              running = np.cumsum(weights)
              chosen.append(int(np.argmax(running > u * running[-1])))
              weights = ((X[:, None] - X[chosen]) ** 2).sum(axis=2).sum(axis=1)
          return chosen
alternatives:
  - |
    import numpy as np

    def seed_centres(X, draws):
        picks = [int(draws[0] * len(X))]
        nearest = np.inf
        for u in draws[1:]:
            nearest = np.minimum(nearest, np.square(X - X[picks[-1]]).sum(axis=1))
            picks.append(np.searchsorted(np.cumsum(nearest / nearest.sum()), u, side="right"))
        return np.array(picks)
  - |
    import numpy as np


    def seed_centres(X, draws):
        chosen = []
        weights = np.ones(len(X))
        for u in draws:
            running = np.cumsum(weights)
            chosen.append(int(np.argmax(running > u * running[-1])))
            weights = ((X[:, None] - X[chosen]) ** 2).sum(axis=2).min(axis=1)
        return chosen
plots:
  - title: Four seeds for four groups
    caption: The seeds are ringed. One group holds 70% of the samples, so uniform picks would crowd into it. With these
      draws, every group gets a seed.
    equal_axes: true
    setup: |
      X = np.repeat([[0, 0], [12, 1], [2, 11], [13, 12]], [70, 10, 10, 10], axis=0) + rng.normal(0, 0.7, (100, 2))
      seeds = seed_centres(X, np.array([0.333, 0.75, 0.6, 0.6]))
    points:
      - x: X[:, 0]
        y: X[:, 1]
        ringed: seeds
follow_up:
  question: Why not simply take the farthest sample every time?
  answer: The farthest sample is often an outlier, and that rule would spend a centre on each one. With random picks, a
    group's chance is the sum of its members' weights, so a hundred samples at distance 5 outweigh one at distance 20 by
    2500 to 400. The expected inertia of the seeds is within a factor $8(\ln k + 2)$ of the best possible.
equivalent:
  - mutant: 'weights = ((X[:, None] - X[chosen]) ** 2).mean(axis=2).min(axis=1)'
    why: Dividing every weight by the number of features scales both sides of the inequality alike.
related: [lloyds-k-means]
