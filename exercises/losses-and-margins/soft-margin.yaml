format: 1
title: The soft margin and C
difficulty: medium
order: 130
prompt: |
  When classes overlap, no street between them is empty. A **soft-margin** SVM lets samples in and fines them. The
  number $C$ is the price of each unit of trespass, and the best model has the lowest total:

  $$
  J(w, b) = \frac{1}{2} \lVert w \rVert^2 + C \sum_{i=1}^{n} \xi_i
  $$

  $$
  \xi_i = \max\bigl(0,\; 1 - y_i (w \cdot x_i + b)\bigr)
  $$

  Here $w$ holds the weights, $b$ is the intercept, $x_i$ is row $i$ of the $n$ samples, and $y_i$ is its label. The
  **slack** $\xi_i$ is that sample's hinge loss. The first term is small when the street is wide.

  Write `choose_street(X, y, W, b, C)`, which prices $k$ candidate models at once and returns `(costs, best)`.

  - `X` has shape `(n, d)`, and `y` has shape `(n,)` with labels −1 or +1.
  - `W` has shape `(k, d)` and `b` has shape `(k,)`. Candidate $j$ is `W[j]` with `b[j]`.
  - Each may be a list or an array, of ints or floats, with $n, k \ge 1$. `C` is positive.
  - `costs` has shape `(k,)` and holds each candidate's $J$. `best` is the int index of the lowest unrounded cost, and
    the first such index in a tie.
entrypoint: choose_street
starter: |
  import numpy as np


  def choose_street(X, y, W, b, C):
      """Return (the soft-margin objective of each candidate, the index of the best).

      X: samples, shape (n, d)
      y: n labels, each -1 or +1
      W: candidate weights, shape (k, d)
      b: k candidate intercepts
      """
      ...
solution: |
  import numpy as np


  def choose_street(X, y, W, b, C):
      W = np.asarray(W)
      scores = np.asarray(X) @ W.T + b
      slack = np.maximum(0, 1 - scores.T * y)
      costs = (W**2).sum(axis=1) / 2 + C * slack.sum(axis=1)
      return np.round(costs, 4), int(np.argmin(costs))
compare:
  decimals: 4
rules:
  vectorised: true
hints:
  - One matrix product scores every sample under every candidate. Write down the shape of each array before you combine
    them.
  - '`X @ W.T + b` has shape `(n, k)`. The labels belong to the samples, so transpose it, or turn `y` into a column,
    before you multiply.'
  - With `slack = np.maximum(0, 1 - scores.T * y)`, the costs are `(W**2).sum(axis=1) / 2 + C * slack.sum(axis=1)`.
    `np.argmin` already takes the first of a tie.
examples:
  - call: choose_street([[2], [0.5], [-2]], [1, 1, -1], [[0.5], [2]], [0, 0], C=1)
    expect: ([0.875, 2.0], 0)
    explain: The wide street pays 0.125 for its weight and 0.75 in slack. The narrow one is empty, but pays 2 for its
      weight.
  - call: choose_street([[2], [0.5], [-2]], [1, 1, -1], [[0.5], [2]], [0, 0], C=10)
    expect: ([7.625, 2.0], 1)
    explain: These are the same two candidates. Trespass now costs ten times as much, and the narrow street wins.
tests:
  - name: random candidates
    setup: |
      y = rng.choice([-1, 1], size=n)
      X = rng.integers(-8, 9, size=(n, 2)) / 4
      W = rng.integers(-4, 5, size=(3, 2)) / 2
      b = rng.integers(-4, 5, size=3) / 4
    call: choose_street(X, y, W, b, C=0.75)
    sizes: [1, 7, 300]
  - name: one candidate
    call: choose_street([[0.31, 1.7, -2.2], [1.1, 0.4, 0.93]], [1.0, -1.0], [[0.7, -0.33, 0.1]], [0.45], 2.3)
  - name: a tie
    call: choose_street([[1, 1], [-1, -1]], [1, -1], [[3, 0], [1, 0], [0, 1]], [0, 0, 0], C=2)
  - name: a difference too small to survive rounding
    call: choose_street([[5.0]], [1], [[1.00002], [1.00001]], [0, 0], C=1)
  - name: as many candidates as samples
    call: choose_street([[1, 0], [2, 3]], [-1, 1], [[1, 2], [0, -1]], [-4, 1], C=3)
  - name: weights of zero
    call: choose_street([[1.0], [2.0], [3.0]], [1, 1, -1], [[-2.0], [0.0]], [5.0, 1.0], C=0.01)
mistakes:
  - message: You average the slack. This form of the objective multiplies `C` by its sum.
    code: |
      import numpy as np

      def choose_street(X, y, W, b, C):
          W = np.asarray(W)
          scores = np.asarray(X) @ W.T + b
          slack = np.maximum(0, 1 - scores.T * y)
          costs = (W**2).sum(axis=1) / 2 + C * slack.mean(axis=1)
          return np.round(costs, 4), int(np.argmin(costs))
  - message: You put `C` on the weights. It is the price of slack, so a large `C` makes the street narrower.
    code: |
      import numpy as np

      def choose_street(X, y, W, b, C):
          W = np.asarray(W)
          scores = np.asarray(X) @ W.T + b
          slack = np.maximum(0, 1 - scores.T * y)
          costs = C * (W**2).sum(axis=1) / 2 + slack.sum(axis=1)
          return np.round(costs, 4), int(np.argmin(costs))
  - message: The first term is half of the squared length of the weights. You have left out the half.
    code: |
      import numpy as np

      def choose_street(X, y, W, b, C):
          W = np.asarray(W)
          scores = np.asarray(X) @ W.T + b
          slack = np.maximum(0, 1 - scores.T * y)
          costs = (W**2).sum(axis=1) + C * slack.sum(axis=1)
          return np.round(costs, 4), int(np.argmin(costs))
  - message: You use the length of the weights. The objective has its square.
    code: |
      import numpy as np

      def choose_street(X, y, W, b, C):
          W = np.asarray(W)
          scores = np.asarray(X) @ W.T + b
          slack = np.maximum(0, 1 - scores.T * y)
          costs = np.linalg.norm(W, axis=1) / 2 + C * slack.sum(axis=1)
          return np.round(costs, 4), int(np.argmin(costs))
  - message: You charge for the intercept as well. Only the weights set the width of the street.
    code: |
      import numpy as np

      def choose_street(X, y, W, b, C):
          W = np.asarray(W)
          scores = np.asarray(X) @ W.T + b
          slack = np.maximum(0, 1 - scores.T * y)
          costs = ((W**2).sum(axis=1) + np.square(b)) / 2 + C * slack.sum(axis=1)
          return np.round(costs, 4), int(np.argmin(costs))
  - message: Your costs are right, but you miss a very small difference between them. Choose the best before you round.
    code: |
      import numpy as np

      def choose_street(X, y, W, b, C):
          W = np.asarray(W)
          scores = np.asarray(X) @ W.T + b
          slack = np.maximum(0, 1 - scores.T * y)
          costs = (W**2).sum(axis=1) / 2 + C * slack.sum(axis=1)
          return np.round(costs, 4), int(np.argmin(costs.round(4)))
alternatives:
  - |
    import numpy as np

    def choose_street(X, y, W, b, C):
        costs = []
        for w, intercept in zip(W, b):
            margins = np.multiply(y, np.dot(X, w) + intercept)
            costs.append(0.5 * np.dot(w, w) + C * np.sum(1 - margins[margins < 1]))
        return np.round(costs, 4), costs.index(min(costs))
  - |
    import numpy as np

    def choose_street(X, y, W, b, C):
        margins = np.einsum("i,id,kd->ki", y, X, W) + np.outer(b, y)
        costs = 0.5 * np.einsum("kd,kd->k", W, W) + C * (1 - margins).clip(0).sum(axis=1)
        return costs.round(4), costs.argmin()
  - |
    import numpy as np


    def choose_street(X, y, W, b, C):
        X, y, W, b = (np.asarray(a, dtype=float) for a in (X, y, W, b))
        slack = np.maximum(0, 1 - y[:, None] * (X @ W.T + b))
        costs = 0.5 * (W**2).sum(axis=1) + C * slack.sum(axis=0)
        return np.round(costs, 4), int(np.argmin(costs))
equivalent:
  - mutant: 'slack = np.maximum(0, 1 - scores.T / y)'
    why: Labels are -1 or +1, so dividing by one is multiplying by it.
plots:
  - title: A low price, C = 0.02
    caption: Your function chooses among a few hundred candidates on made-up data. Slack is cheap, so the street is wide
      and many ringed samples are in it.
    x_label: first feature
    y_label: second feature
    setup: |
      y = np.repeat([1, -1], 15)
      X = rng.normal(size=(30, 2)) * 0.65 + y[:, None] * [1.0, 0.8]
      size, angle, b = np.meshgrid(np.geomspace(0.3, 4, 10), np.linspace(0.2, 1.2, 7), np.linspace(-0.6, 0.6, 5))
      W, b = np.c_[(size * np.cos(angle)).ravel(), (size * np.sin(angle)).ravel()], b.ravel()
      best = choose_street(X, y, W, b, C=0.02)[1]
    points:
      - x: X[:, 0]
        y: X[:, 1]
        labels: y
        ringed: y * (X @ W[best] + b[best]) < 1
    boundaries:
      - w: W[best]
        b: b[best]
        margins: true
  - title: A high price, C = 20
    caption: The same data and candidates. The street narrows until it is nearly empty.
    x_label: first feature
    y_label: second feature
    setup: |
      y = np.repeat([1, -1], 15)
      X = rng.normal(size=(30, 2)) * 0.65 + y[:, None] * [1.0, 0.8]
      size, angle, b = np.meshgrid(np.geomspace(0.3, 4, 10), np.linspace(0.2, 1.2, 7), np.linspace(-0.6, 0.6, 5))
      W, b = np.c_[(size * np.cos(angle)).ravel(), (size * np.sin(angle)).ravel()], b.ravel()
      best = choose_street(X, y, W, b, C=20)[1]
    points:
      - x: X[:, 0]
        y: X[:, 1]
        labels: y
        ringed: y * (X @ W[best] + b[best]) < 1
    boundaries:
      - w: W[best]
        b: b[best]
        margins: true
follow_up:
  question: You trained an SVM on $\frac{\lambda}{2} \lVert w \rVert^2$ plus the *mean* hinge loss. Which $C$ gives the
    same model?
  answer: |
    Divide $J$ by $Cn$, which does not move its minimum, and you have that objective with $\lambda = 1 / (Cn)$. So
    $C = 1 / (\lambda n)$. It plays the same part as in logistic regression: a small $C$ is a strong penalty. With $C$
    held fixed, more data means a weaker penalty for each sample.
related: [far-point-shift, logistic-l2-penalty]
