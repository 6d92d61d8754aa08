format: 1
title: AdaBoost
difficulty: medium
order: 110
prompt: |
  AdaBoost builds a strong classifier from weak rules, such as "is this feature above 3?". After choosing each rule, it
  shifts weight on to the samples that the rule got wrong, so that the next has to attend to them.

  You are given a pool of rules, and $h_{ri}$ is what rule $r$ says about sample $i$, whose label is $y_i$. Start with
  every weight $w_i = 1/n$. In each round:

  1. Find each rule's error, the total weight of the samples that it gets wrong. Choose the rule $r$ with the lowest error
     $\varepsilon$. Errors within $10^{-9}$ of the lowest count as tied, and the earliest such rule wins.
  2. Give it the vote $\alpha = \frac12 \ln \frac{1 - \varepsilon}{\varepsilon}$.
  3. Multiply each $w_i$ by $e^{-\alpha y_i h_{ri}}$, and rescale the weights to add up to 1.

  The final classifier is the sign of the sum of each chosen rule's prediction times its vote.

  Write `adaboost(H, y, rounds)`, which returns the tuple `(chosen, alphas, weights)`: the index of each round's rule and
  its vote, both of shape `(rounds,)`, and the weights after the last round, of shape `(n,)`.

  - `H` is an integer array of shape `(R, n)` and `y` one of shape `(n,)`. Every entry is −1 or +1, and `rounds` is 1 or more.
  - Every rule is right on some sample and wrong on another, so $0 < \varepsilon < 1$.
  - A rule may be chosen again. Always run every round, even if $\varepsilon \ge 1/2$ makes the vote zero or negative.
entrypoint: adaboost
starter: |
  import numpy as np


  def adaboost(H, y, rounds):
      """Return (each round's rule, each round's vote, the final sample weights).

      H: (R, n) predictions of R rules, each -1 or +1; y: n labels, each -1 or +1
      """
      ...
solution: |
  import numpy as np


  def adaboost(H, y, rounds):
      weights = np.full(len(y), 1 / len(y))
      chosen, alphas = [], []
      for _ in range(rounds):
          errors = (H != y) @ weights
          rule = np.argmax(np.isclose(errors, errors.min(), rtol=0, atol=1e-9))
          alpha = 0.5 * np.log((1 - errors[rule]) / errors[rule])
          weights = weights * np.exp(np.where(H[rule] == y, -alpha, alpha))
          weights = weights / weights.sum()
          chosen.append(rule)
          alphas.append(alpha)
      return np.array(chosen), np.array(alphas), weights
hints:
  - '`H != y` marks every error of every rule. It never changes; only the weights do.'
  - '`(H != y) @ weights` gives all the errors. The first tied rule is `np.argmax(errors <= errors.min() + 1e-9)`.'
  - After finding `alpha`, do `weights = weights * np.exp(-alpha * y * H[rule])`, and divide by the new sum.
examples:
  - call: adaboost(np.array([[1, -1, 1, -1], [1, 1, 1, -1]]), np.array([1, 1, -1, -1]), 1)
    expect: ([1], [0.5493061], [0.16666667, 0.16666667, 0.5, 0.16666667])
    explain: The errors are 1/2 and 1/4, so rule 1 gets the vote $\frac12 \ln 3$. Its one miss now holds half the weight.
  - call: adaboost(np.array([[-1, 1, 1], [1, -1, 1]]), np.array([1, 1, 1]), 2)
    expect: ([0, 1], [0.3465736, 0.5493061], [0.33333333, 0.5, 0.16666667])
    explain: Both rules start with error 1/3, so the first wins. The weights become 1/2, 1/4 and 1/4, and then the second
      rule's error is only 1/4.
tests:
  - name: a random pool
    setup: |
      y = rng.choice([-1, 1], size=n)
      agree = rng.choice([-1, 1], size=(8, n), p=[0.35, 0.65])
      for row in agree:
          row[rng.choice(n, size=2, replace=False)] = -1, 1
    call: adaboost(agree * y, y, min(n, 6))
    sizes: [2, 9, 120]
  - name: a rule worse than chance
    call: adaboost(np.array([[-1, 1, -1, -1]]), np.array([1, -1, 1, -1]), 1)
  - name: nothing left to learn
    call: adaboost(np.array([[1, 1, 1]]), np.array([1, 1, -1]), 3)
  - name: rules chosen again
    call: adaboost(np.array([[1, 1, 1], [1, -1, -1], [-1, -1, 1]]), np.array([1, -1, 1]), 7)
mistakes:
  - message: Your votes are twice as large as this version's. The formula has a factor of one half.
    code: |
      import numpy as np

      def adaboost(H, y, rounds):
          weights = np.full(len(y), 1 / len(y))
          chosen, alphas = [], []
          for _ in range(rounds):
              errors = (H != y) @ weights
              rule = np.argmax(np.isclose(errors, errors.min(), rtol=0, atol=1e-9))
              alpha = np.log((1 - errors[rule]) / errors[rule])
              weights = weights * np.exp(np.where(H[rule] == y, -alpha, alpha))
              weights = weights / weights.sum()
              chosen.append(rule)
              alphas.append(alpha)
          return np.array(chosen), np.array(alphas), weights
  - message: The weight moves towards the samples that the rule got right. The exponent is `-alpha * y * h`.
    code: |
      import numpy as np

      def adaboost(H, y, rounds):
          weights = np.full(len(y), 1 / len(y))
          chosen, alphas = [], []
          for _ in range(rounds):
              errors = (H != y) @ weights
              rule = np.argmax(np.isclose(errors, errors.min(), rtol=0, atol=1e-9))
              alpha = 0.5 * np.log((1 - errors[rule]) / errors[rule])
              weights = weights * np.exp(np.where(H[rule] == y, alpha, -alpha))
              weights = weights / weights.sum()
              chosen.append(rule)
              alphas.append(alpha)
          return np.array(chosen), np.array(alphas), weights
  - message: Your errors ignore the weights, so every round chooses the same rule. Add up the weights of the missed samples.
    code: |
      import numpy as np

      def adaboost(H, y, rounds):
          weights = np.full(len(y), 1 / len(y))
          chosen, alphas = [], []
          for _ in range(rounds):
              errors = (H != y).mean(axis=1)
              rule = np.argmax(np.isclose(errors, errors.min(), rtol=0, atol=1e-9))
              alpha = 0.5 * np.log((1 - errors[rule]) / errors[rule])
              weights = weights * np.exp(np.where(H[rule] == y, -alpha, alpha))
              weights = weights / weights.sum()
              chosen.append(rule)
              alphas.append(alpha)
          return np.array(chosen), np.array(alphas), weights
  - message: Your weights no longer add up to 1. Rescale them in every round.
    code: |
      import numpy as np

      def adaboost(H, y, rounds):
          weights = np.full(len(y), 1 / len(y))
          chosen, alphas = [], []
          for _ in range(rounds):
              errors = (H != y) @ weights
              rule = np.argmax(np.isclose(errors, errors.min(), rtol=0, atol=1e-9))
              alpha = 0.5 * np.log((1 - errors[rule]) / errors[rule])
              weights = weights * np.exp(np.where(H[rule] == y, -alpha, alpha))
              chosen.append(rule)
              alphas.append(alpha)
          return np.array(chosen), np.array(alphas), weights
alternatives:
  - |
    import numpy as np

    def adaboost(H, y, rounds):
        w, chosen, alphas = np.ones(len(y)) / len(y), [], []
        for _ in range(rounds):
            edges = H @ (w * y)
            r = int(np.flatnonzero(edges >= edges.max() - 2e-9)[0])
            chosen.append(r)
            alphas.append(np.arctanh(edges[r]))
            w = w / (1 + edges[r] * y * H[r])
        return chosen, alphas, w
  - |
    import numpy as np


    def adaboost(H, y, rounds):
        weights = np.full(len(y), 1 / len(y))
        chosen, alphas = [], []
        for _ in range(rounds):
            errors = (H != y) @ weights
            rule = np.argmax(errors <= errors.min() + 1e-9)
            alpha = np.log((1 - errors[rule]) / errors[rule]) / 2
            weights *= np.exp(-alpha * y * H[rule])
            weights /= weights.sum()
            chosen.append(rule)
            alphas.append(alpha)
        return np.array(chosen), np.array(alphas), weights
plots:
  - title: Straight cuts learn a disc
    caption: Each rule is one cut along one axis, and the classes are a disc and its surroundings. The training error falls
      unevenly, under an exponential loss that falls in every round.
    x_label: round
    y_label: on the training data
    setup: |
      X = rng.uniform(-1, 1, size=(150, 2))
      y = np.where((X**2).sum(axis=1) < 0.6, 1, -1)
      H = np.array([s * np.where(x > t, 1, -1) for x in X.T for t in np.linspace(-1, 1, 21) for s in (1, -1)])
      chosen, alphas, _ = adaboost(H, y, 50)
      margins = np.cumsum(np.asarray(alphas)[:, None] * H[np.asarray(chosen)], axis=0) * y
    curves:
      - {name: error, x: 'np.arange(1, 51)', y: '(margins <= 0).mean(axis=1)'}
      - {name: exponential loss, x: 'np.arange(1, 51)', y: 'np.exp(-margins).mean(axis=1)'}
follow_up:
  question: What is the error of the rule just chosen, under the new weights? What happens to a mislabelled sample?
  answer: |
    Exactly 1/2, so the next round has to find something new. A mislabelled sample is missed by most sensible rules, so its
    weight keeps growing until rules are chosen just to please it. That makes AdaBoost sensitive to noisy labels.
related: [gradient-boosted-stumps, logistic-loss]
