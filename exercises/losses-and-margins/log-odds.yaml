format: 1
title: Log-odds
difficulty: easy
order: 48
prompt: |
  A probability of 0.8 is *odds* of 4 to 1. The logarithm of the odds can be any number, and it is exactly the score
  that the sigmoid would turn back into that probability:

  $$
  s = \ln \frac{p}{1 - p} \qquad\qquad p = \frac{1}{1 + e^{-s}}
  $$

  Here $p$ is a probability, $s$ is its log-odds, and $\ln$ is the natural logarithm. Logistic regression adds up its
  weights on this scale, so this is how to read what a weight means.

  Write two functions. Each returns an array of shape `(n,)`.

  - `log_odds(p)` gives the log-odds of each probability. A probability of 0 gives `-inf`, and 1 gives `inf`.
  - `add_evidence(p, weight)` gives the probabilities after the number `weight` has been added to each log-odds. A
    probability of 0 or 1 stays as it is.

  `p` is a list or an array of $n \ge 1$ numbers from 0 to 1, and `weight` lies between −20 and 20. A NumPy warning
  about dividing by zero does no harm here.
entrypoint: [log_odds, add_evidence]
starter: |
  import numpy as np


  def log_odds(p):
      """Return the log-odds of each probability in p, shape (n,)."""
      ...


  def add_evidence(p, weight):
      """Return the probabilities after `weight` is added to their log-odds, shape (n,)."""
      ...
solution: |
  import numpy as np


  def log_odds(p):
      p = np.asarray(p)
      return np.round(np.log(p / (1 - p)), 4)


  def add_evidence(p, weight):
      p = np.asarray(p)
      raised = p * np.exp(weight)
      return np.round(raised / (raised + 1 - p), 4)
compare:
  decimals: 4
rules:
  vectorised: true
hints:
  - The odds are the chance of yes divided by the chance of no. On arrays, NumPy already gives infinities where you need
    them.
  - Adding `weight` to the log-odds multiplies the odds by `np.exp(weight)`. Do not build on the rounded output of your
    own `log_odds`.
  - The log-odds are `np.log(p / (1 - p))`. With `raised = p * np.exp(weight)`, the new probability is
    `raised / (raised + 1 - p)`, which is also right at 0 and 1.
examples:
  - call: log_odds([0.5, 0.8, 0.2])
    expect: [0.0, 1.3863, -1.3863]
    explain: The odds are 1, 4 and $1/4$, and $\ln 4 = 1.3863$.
  - call: add_evidence([0.5, 0.9, 1.0], np.log(3))
    expect: [0.75, 0.9643, 1.0]
    explain: The odds are tripled, from 1 to 3 and from 9 to 27. Certainty does not move.
tests:
  - name: random probabilities
    setup: |
      p = rng.uniform(0.01, 0.99, size=n).round(2)
    call: log_odds(p)
    sizes: [1, 9, 300]
  - name: random evidence
    setup: |
      p = rng.uniform(0.01, 0.99, size=n).round(2)
      weight = round(rng.uniform(-3, 3), 2)
    call: add_evidence(p, weight)
    sizes: [1, 9, 300]
  - name: certainty
    call: log_odds([0, 1])
  - name: near certainty
    call: log_odds([1e-30, 0.999999])
  - name: evidence against certainty
    call: add_evidence([0.0, 1.0, 0.3], -4.0)
  - name: no evidence
    call: add_evidence([0.25, 0.6], 0)
  - name: strong evidence for something rare
    call: add_evidence([1e-9, 1e-7], 19.5)
mistakes:
  - message: '`log_odds` returns the odds. Take their natural logarithm.'
    code: |
      import numpy as np

      def log_odds(p):
          p = np.asarray(p)
          return np.round(p / (1 - p), 4)

      def add_evidence(p, weight):
          p = np.asarray(p)
          raised = p * np.exp(weight)
          return np.round(raised / (raised + 1 - p), 4)
  - message: Your log-odds have the wrong sign. The odds are `p / (1 - p)`, so a probability above one half gives a
      positive number.
    code: |
      import numpy as np

      def log_odds(p):
          p = np.asarray(p)
          return np.round(np.log((1 - p) / p), 4)

      def add_evidence(p, weight):
          p = np.asarray(p)
          raised = p * np.exp(weight)
          return np.round(raised / (raised + 1 - p), 4)
  - message: '`log_odds` returns the logarithm of the probability. Divide by `1 - p` first.'
    code: |
      import numpy as np

      def log_odds(p):
          p = np.asarray(p)
          return np.round(np.log(p), 4)

      def add_evidence(p, weight):
          p = np.asarray(p)
          raised = p * np.exp(weight)
          return np.round(raised / (raised + 1 - p), 4)
  - message: '`add_evidence` multiplies the probability by `exp(weight)`, which can take it above 1. It is the odds that
      are multiplied.'
    code: |
      import numpy as np

      def log_odds(p):
          p = np.asarray(p)
          return np.round(np.log(p / (1 - p)), 4)

      def add_evidence(p, weight):
          p = np.asarray(p)
          raised = p * np.exp(weight)
          return np.round(raised, 4)
  - message: '`add_evidence` starts from log-odds that are already rounded, so its last digit is sometimes off. Work
      from the unrounded values.'
    code: |
      import numpy as np

      def log_odds(p):
          p = np.asarray(p)
          return np.round(np.log(p / (1 - p)), 4)

      def add_evidence(p, weight):
          return np.round(1 / (1 + np.exp(-log_odds(p) - weight)), 4)
alternatives:
  - |
    import numpy as np

    def _logit(p):
        p = np.array(p, dtype=float)
        return np.log(p) - np.log1p(-p)

    def log_odds(p):
        return _logit(p).round(4)

    def add_evidence(p, weight):
        return (1 / (1 + np.exp(-_logit(p) - weight))).round(4)
  - |
    import numpy as np

    def log_odds(p):
        p = np.array(p, dtype=float)
        return np.round(-np.log(1 / p - 1), 4)

    def add_evidence(p, weight):
        against = (1 / np.array(p, dtype=float) - 1) / np.exp(weight)
        return np.round(1 / (1 + against), 4)
  - |
    import numpy as np


    def logit(p):
        p = np.asarray(p, dtype=float)
        with np.errstate(divide="ignore"):
            return np.log(p) - np.log1p(-p)


    def log_odds(p):
        return np.round(logit(p), 4)


    def add_evidence(p, weight):
        return np.round(1 / (1 + np.exp(-(logit(p) + weight))), 4)
plots:
  - title: Log-odds against probability
    caption: 'The sigmoid on its side: zero at one half, and steep at both ends.'
    x_label: probability
    y_label: log-odds
    setup: |
      p = np.linspace(0.01, 0.99, 99)
    curves:
      - x: p
        y: log_odds(p)
  - title: What one weight does
    caption: The same weight moves a middling probability a long way and an extreme one hardly at all. Every curve runs
      from corner to corner.
    x_label: probability before
    y_label: probability after
    setup: |
      p = np.linspace(0, 1, 101)
    curves:
      - name: weight +1.5
        x: p
        y: add_evidence(p, 1.5)
      - name: weight −1.5
        x: p
        y: add_evidence(p, -1.5)
      - name: no change
        x: p
        y: p
        dashed: true
follow_up:
  question: A logistic regression gives a yes/no feature the weight 0.69. Does that feature double the probability?
  answer: |
    It doubles the *odds*, since $e^{0.69} \approx 2$. A probability of 0.01 becomes about 0.02, so for rare events the
    two are nearly the same. But 0.5 becomes 0.67, and 0.9 becomes 0.95.
related: [cross-entropy-from-probabilities, binary-features]
