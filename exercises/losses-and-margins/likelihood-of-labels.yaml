format: 1
title: The likelihood of the labels
difficulty: easy
order: 56
prompt: |
  Where does the logistic loss come from? Suppose that each label is an independent toss of a biased coin, which comes
  up 1 with probability $p_i = 1 / (1 + e^{-s_i})$. The **likelihood** is the probability of all the labels that you
  really saw:

  $$
  \mathcal{L} = \prod_{i=1}^{n} p_i^{\,y_i} (1 - p_i)^{1 - y_i}
  $$

  Here $n$ is the number of samples, $y_i$ is the label of sample $i$, 0 or 1, and $s_i$ is its raw score.

  Write `likelihood_summary(y_true, scores)`, which returns two floats, `(nll, typical)`.

  - `nll` is the negative log-likelihood of the whole data set, $-\ln \mathcal{L}$.
  - `typical` is $\mathcal{L}^{1/n}$, the geometric mean of the probabilities given to the true labels.
  - Both inputs have shape `(n,)`, with $n \ge 1$, and may be lists or arrays, of ints or floats.

  Scores can be as large as ±10,000, and there can be thousands of samples. Then $\mathcal{L}$ itself is too small for a
  float, but both results must still be right.
entrypoint: likelihood_summary
starter: |
  import numpy as np


  def likelihood_summary(y_true, scores):
      """Return (negative log-likelihood, geometric mean probability of the true labels).

      y_true: n labels, each 0 or 1
      scores: n raw scores
      """
      ...
solution: |
  import numpy as np


  def likelihood_summary(y_true, scores):
      signs = 2 * np.asarray(y_true) - 1
      losses = np.logaddexp(0, -signs * scores)
      nll, typical = losses.sum(), np.exp(-losses.mean())
      return round(float(nll), 4), round(float(typical), 4)
compare:
  decimals: 4
rules:
  vectorised: true
hints:
  - Never form the product. Its logarithm is a sum, with one term for each sample.
  - Turn the labels into signs with $2y - 1$. The probability of the true label is then $1 / (1 + e^{-m})$, where the
    margin $m$ is the sign times the score. You have met its negative logarithm before.
  - With `losses = np.logaddexp(0, -signs * scores)`, `nll` is their sum and `typical` is `np.exp(-losses.mean())`.
examples:
  - call: likelihood_summary([1, 0, 1], [0.0, 0.0, 0.0])
    expect: (2.0794, 0.5)
    explain: Three fair coins give a likelihood of $1/8$, and $\ln 8 = 2.0794$.
  - call: likelihood_summary([1, 0], [np.log(9), np.log(9)])
    expect: (2.4079, 0.3)
    explain: Both samples have $p = 0.9$, so the true labels get 0.9 and 0.1. The likelihood is 0.09, and its square
      root is 0.3.
tests:
  - name: random scores
    setup: |
      y = rng.integers(0, 2, size=n)
      scores = rng.normal(0, 2, size=n).round(2)
    call: likelihood_summary(y, scores)
    sizes: [1, 6, 3000]
  - name: only zeros, with integer scores
    call: likelihood_summary([0, 0, 0], [-2, 1, -4])
  - name: confident and right
    call: likelihood_summary([1.0, 0.0], [10_000.0, -900.0])
  - name: confident and wrong
    call: likelihood_summary([0, 1, 1], [10_000.0, -800.5, 0.4])
mistakes:
  - message: Your first result is the mean loss. The negative log-likelihood of the whole data set is the sum.
    code: |
      import numpy as np

      def likelihood_summary(y_true, scores):
          signs = 2 * np.asarray(y_true) - 1
          losses = np.logaddexp(0, -signs * scores)
          nll, typical = losses.mean(), np.exp(-losses.mean())
          return round(float(nll), 4), round(float(typical), 4)
  - message: Your first result is the log-likelihood. Negate it.
    code: |
      import numpy as np

      def likelihood_summary(y_true, scores):
          signs = 2 * np.asarray(y_true) - 1
          losses = np.logaddexp(0, -signs * scores)
          nll, typical = -losses.sum(), np.exp(-losses.mean())
          return round(float(nll), 4), round(float(typical), 4)
  - message: You use the labels as if they were -1 and +1, so a label of 0 wipes out its score. Convert them with
      `2*y - 1`.
    code: |
      import numpy as np

      def likelihood_summary(y_true, scores):
          signs = np.asarray(y_true)
          losses = np.logaddexp(0, -signs * scores)
          nll, typical = losses.sum(), np.exp(-losses.mean())
          return round(float(nll), 4), round(float(typical), 4)
  - message: Your second result is the ordinary mean of the probabilities. The geometric mean is `exp(-nll / n)`.
    code: |
      import numpy as np

      def likelihood_summary(y_true, scores):
          signs = 2 * np.asarray(y_true) - 1
          losses = np.logaddexp(0, -signs * scores)
          nll, typical = losses.sum(), np.exp(-losses).mean()
          return round(float(nll), 4), round(float(typical), 4)
  - message: The likelihood itself underflows to 0 on large or badly scored data. Add up logarithms, and never form the
      product.
    code: |
      import numpy as np

      def likelihood_summary(y_true, scores):
          signs = 2 * np.asarray(y_true) - 1
          losses = np.logaddexp(0, -signs * scores)
          likelihood = np.prod(np.exp(-losses))
          nll, typical = -np.log(likelihood), likelihood ** (1 / len(losses))
          return round(float(nll), 4), round(float(typical), 4)
alternatives:
  - |
    import numpy as np

    def likelihood_summary(y_true, scores):
        y, s = np.array(y_true), np.array(scores)
        nll = np.sum(np.maximum(s, 0) - y * s + np.log1p(np.exp(-np.abs(s))))
        return round(nll, 4), round(np.exp(-nll / y.size), 4)
  - |
    import numpy as np

    def likelihood_summary(y_true, scores):
        y, s = np.array(y_true), np.array(scores)
        log_p, log_q = -np.logaddexp(0, -s), -np.logaddexp(0, s)
        total = y @ log_p + (1 - y) @ log_q
        return [round(-total, 4), round(np.exp(total / len(y)), 4)]
  - |
    import numpy as np


    def likelihood_summary(y_true, scores):
        signs = 2 * np.asarray(y_true, dtype=float) - 1
        losses = np.logaddexp(0, -signs * np.asarray(scores, dtype=float))
        return round(float(losses.sum()), 4), round(float(np.exp(-losses.mean())), 4)
plots:
  - title: Seven ones and three zeros
    caption: 'The loss is lowest just where the likelihood is highest: at a score of 0.85, which is a probability of
      0.7.'
    x_label: the score given to all ten samples
    y_label: per sample
    setup: |
      y = np.repeat([1, 0], [7, 3])
      scores = np.linspace(-2, 4, 61)
      results = np.array([likelihood_summary(y, np.full(10, s)) for s in scores])
    curves:
      - name: nll / n
        x: scores
        y: results[:, 0] / 10
      - name: typical probability
        x: scores
        y: results[:, 1]
follow_up:
  question: One person maximises the likelihood, another minimises the mean logistic loss, and a third minimises
    cross-entropy. Do they get different models?
  answer: |
    No. The negative log-likelihood is $n$ times the mean logistic loss, which equals the cross-entropy of the sigmoid's
    probabilities. Taking a logarithm and dividing by $n$ do not move the best point, and the minus sign turns a maximum
    into a minimum. They are three names for one objective.
related: [logistic-gradient, reliability-diagram]
