format: 1
title: The Brier score
difficulty: easy
order: 40
prompt: |
  A forecast of "60% rain" is neither right nor wrong, yet some forecasters are better than others. The **Brier score**
  is the mean squared distance between the forecast and what happened. Lower is better.

  $$
  B = \frac{1}{n} \sum_{i=1}^{n} \sum_{c=0}^{k-1} (p_{ic} - o_{ic})^2
  $$

  There are $n$ samples and $k$ classes. $p_{ic}$ is the probability given to class $c$ for sample $i$, and $o_{ic}$ is 1
  if that is the sample's true class and 0 otherwise. Sum over all the classes, even when there are only two, so that
  $B$ runs from 0 to 2.

  A score needs something to be compared with. The **baseline** is the Brier score of a forecaster who gives every
  sample the same probabilities, namely the share of each class in `y_true`.

  Write `brier_score(y_true, probs)`, which returns the tuple of floats `(score, baseline)`.

  - `y_true` has shape `(n,)` and holds ints from 0 to $k - 1$. Some classes may never occur.
  - `probs` has shape `(n, k)`, and each row sums to 1.
  - Either may be a list or an array, with $n \ge 1$ and $k \ge 2$.
entrypoint: brier_score
starter: |
  import numpy as np


  def brier_score(y_true, probs):
      """Return (the Brier score of probs, the Brier score of always forecasting the class shares).

      y_true: n ints from 0 to k - 1
      probs: (n, k) probabilities
      """
      ...
solution: |
  import numpy as np


  def brier_score(y_true, probs):
      probs = np.asarray(probs)
      outcomes = np.eye(probs.shape[1])[y_true]
      score = ((probs - outcomes) ** 2).sum(axis=1).mean()
      shares = outcomes.mean(axis=0)
      baseline = ((shares - outcomes) ** 2).sum(axis=1).mean()
      return float(score), float(baseline)
rules:
  vectorised: true
hints:
  - Turn the labels into an `(n, k)` matrix of zeros and ones, so that you can subtract it from `probs`.
  - Row `c` of the identity matrix is the outcome for class `c`. The column means of the outcomes are the class shares.
  - With `outcomes = np.eye(k)[y_true]`, the score is `((probs - outcomes) ** 2).sum(axis=1).mean()`. For the baseline,
    put `outcomes.mean(axis=0)` in the place of `probs`.
examples:
  - call: brier_score([0, 1], [[0.8, 0.2], [0.4, 0.6]])
    expect: (0.2, 0.5)
    explain: The samples cost $0.04 + 0.04$ and $0.16 + 0.16$, with a mean of 0.2. The baseline forecasts 0.5 for each
      class, and pays $0.25 + 0.25$ every time.
  - call: brier_score([2], [[0.5, 0.25, 0.25]])
    expect: (0.875, 0.0)
    explain: The score is $0.5^2 + 0.25^2 + 0.75^2$. Only class 2 occurs, so the baseline is certain of it and right.
tests:
  - name: random forecasts
    setup: |
      y = rng.choice(3, size=n, p=[0.6, 0.3, 0.1])
      probs = rng.multinomial(20, [0.4, 0.35, 0.25], size=n) / 20
    call: brier_score(y, probs)
    sizes: [1, 7, 400]
  - name: certain and wrong
    call: brier_score([0, 0, 1], [[0, 1], [0, 1], [1, 0]])
  - name: certain and right
    call: brier_score([1, 0, 2], [[0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]])
  - name: the last classes never occur
    call: brier_score([0, 1, 1], [[0.4, 0.3, 0.2, 0.1], [0.1, 0.7, 0.1, 0.1], [0.25, 0.25, 0.25, 0.25]])
mistakes:
  - message: You average over the classes as well as the samples. Sum over the classes, then average over the samples.
    code: |
      import numpy as np

      def brier_score(y_true, probs):
          probs = np.asarray(probs)
          outcomes = np.eye(probs.shape[1])[y_true]
          score = ((probs - outcomes) ** 2).mean()
          shares = outcomes.mean(axis=0)
          baseline = ((shares - outcomes) ** 2).mean()
          return float(score), float(baseline)
  - message: Your score looks only at the probability of the true class. What is given to each wrong class costs too.
    code: |
      import numpy as np

      def brier_score(y_true, probs):
          probs = np.asarray(probs)
          outcomes = np.eye(probs.shape[1])[y_true]
          score = (outcomes * (probs - 1) ** 2).sum(axis=1).mean()
          shares = outcomes.mean(axis=0)
          baseline = ((shares - outcomes) ** 2).sum(axis=1).mean()
          return float(score), float(baseline)
  - message: Your baseline gives each class `1/k`. It should give each class its share of `y_true`.
    code: |
      import numpy as np

      def brier_score(y_true, probs):
          probs = np.asarray(probs)
          outcomes = np.eye(probs.shape[1])[y_true]
          score = ((probs - outcomes) ** 2).sum(axis=1).mean()
          shares = 1 / probs.shape[1]
          baseline = ((shares - outcomes) ** 2).sum(axis=1).mean()
          return float(score), float(baseline)
  - message: Your baseline uses the model's mean forecast. Take the class shares from the labels.
    code: |
      import numpy as np

      def brier_score(y_true, probs):
          probs = np.asarray(probs)
          outcomes = np.eye(probs.shape[1])[y_true]
          score = ((probs - outcomes) ** 2).sum(axis=1).mean()
          shares = probs.mean(axis=0)
          baseline = ((shares - outcomes) ** 2).sum(axis=1).mean()
          return float(score), float(baseline)
alternatives:
  - |
    import numpy as np

    def brier_score(y_true, probs):
        p, n = np.array(probs, dtype=float), len(y_true)
        score = 1 + (np.sum(p * p) - 2 * p[np.arange(n), y_true].sum()) / n
        return score, 1 - np.sum((np.bincount(y_true) / n) ** 2)
  - |
    import numpy as np


    def brier_score(y_true, probs):
        probs = np.asarray(probs)
        outcomes = np.eye(probs.shape[1])[y_true]

        def score(forecast):
            return ((forecast - outcomes) ** 2).sum(axis=1).mean()

        return score(probs), score(outcomes.mean(axis=0))
plots:
  - title: Honesty pays
    caption: It rains on 7 days in 10, and the forecast is the same every day. The score is lowest at a forecast of 0.7,
      where it touches the baseline of 0.42.
    x_label: forecast probability of rain
    y_label: Brier score
    setup: |
      y = np.array([1] * 7 + [0] * 3)
      forecasts = np.linspace(0, 1, 51)
      table = np.array([brier_score(y, np.tile([1 - p, p], (10, 1))) for p in forecasts])
    curves:
      - {name: score, x: forecasts, y: 'table[:, 0]'}
      - {name: baseline, x: forecasts, y: 'table[:, 1]', dashed: true}
follow_up:
  question: Suppose that you used absolute differences instead of squares. If rain has a chance of 0.7, which forecast
    would then score best?
  answer: |
    A forecast of 1. Saying $p$ would cost $2\,(0.7(1 - p) + 0.3p) = 1.4 - 0.8p$ on average, which falls all the way to
    $p = 1$, so the rule would reward exaggeration. With squares the best forecast is the true chance. A rule with that
    property is called *proper*, and cross-entropy is another.
related: [reliability-diagram, cross-entropy-from-probabilities]
