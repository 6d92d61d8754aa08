format: 1
title: Beta-binomial updating
difficulty: medium
order: 110
prompt: |
  A new button is shown three times and clicked three times. Nobody believes that its click rate is 100%. A Bayesian
  keeps a whole distribution over the unknown rate $\theta$, and the convenient one is the **beta** distribution, whose
  density is proportional to $\theta^{a-1}(1 - \theta)^{b-1}$.

  After $s$ successes and $f$ failures, Bayes' rule gives another beta distribution, with $a' = a + s$ and $b' = b + f$.
  Averaging the binomial over it gives the probability of $k$ successes in $m$ further trials:

  $$
  P(k) = \binom{m}{k} \frac{B(a' + k,\; b' + m - k)}{B(a', b')} \qquad
  B(x, y) = \frac{\Gamma(x)\,\Gamma(y)}{\Gamma(x + y)}
  $$

  Here $\binom{m}{k}$ is the binomial coefficient, and $\Gamma$ is the gamma function, which extends the factorial:
  $\Gamma(x + 1) = x\,\Gamma(x)$.

  Write `beta_forecast(a, b, outcomes, future)`, which returns the tuple `(a_new, b_new, pmf)`. The first two are the
  numbers $a'$ and $b'$, and `pmf` is an array of shape `(m + 1,)` that holds $P(0), \dots, P(m)$.

  - `a` and `b` are positive ints or floats, up to 10,000.
  - `outcomes` is a list or an array of up to 5,000 ints, 1 for a success and 0 for a failure. It may be empty.
  - `future` is $m$, an int from 0 to 200.
  - $\Gamma(172)$ already overflows a float, and $B$ can underflow to 0. Your result must survive both.
entrypoint: beta_forecast
starter: |
  import math

  import numpy as np


  def beta_forecast(a, b, outcomes, future):
      """Return (a_new, b_new, pmf): the posterior, and the chances of 0 to future further successes.

      a, b: the parameters of the beta prior
      outcomes: the trials so far, each 0 or 1
      """
      ...
solution: |
  import math

  import numpy as np


  def log_beta(x, y):
      return math.lgamma(x) + math.lgamma(y) - math.lgamma(x + y)


  def beta_forecast(a, b, outcomes, future):
      successes = int(np.sum(outcomes))
      a_new, b_new = a + successes, b + len(outcomes) - successes
      pmf = []
      for k in range(future + 1):
          log_ratio = log_beta(a_new + k, b_new + future - k) - log_beta(a_new, b_new)
          pmf.append(math.comb(future, k) * math.exp(log_ratio))
      return a_new, b_new, np.array(pmf)
hints:
  - The update is only counting. The hard part is the ratio of two beta functions, each of which may be too small for a
    float.
  - Work with logarithms, and exponentiate only the ratio. `math.lgamma(x)` gives $\ln \Gamma(x)$ without overflow.
  - Define `log_beta(x, y)` as `lgamma(x) + lgamma(y) - lgamma(x + y)`. Then $P(k)$ is `math.comb(future, k) *
    math.exp(log_beta(a_new + k, b_new + future - k) - log_beta(a_new, b_new))`.
examples:
  - call: beta_forecast(1, 1, [1, 1, 1], 1)
    expect: (4, 1, [0.2, 0.8])
    explain: The prior with $a = b = 1$ is flat. After three successes, the next trial succeeds with probability $a' /
      (a' + b') = 4/5$.
  - call: beta_forecast(1, 1, [], 3)
    expect: (1, 1, [0.25, 0.25, 0.25, 0.25])
    explain: With a flat prior and no data, every count is equally likely. A coin known to be fair would favour 1 and 2.
tests:
  - name: random outcomes
    setup: |
      a, b = rng.uniform(0.5, 5, size=2).round(2).tolist()
      outcomes = (rng.random(n) < 0.3).astype(int)
    call: beta_forecast(a, b, outcomes, 3)
    sizes: [0, 1, 12, 5000]
  - name: no further trials
    call: beta_forecast(2, 3, [0, 1, 0], 0)
  - name: only failures, and a prior below 1
    call: beta_forecast(0.5, 0.5, [0, 0, 0, 0], 5)
  - name: a strong prior and a long forecast
    call: beta_forecast(9000, 4000, [1, 0, 1], 200)
mistakes:
  - message: You forecast with a binomial at the posterior mean, as if the rate were known. That is too narrow. Use the
      ratio of beta functions, which averages over the rates.
    code: |
      import math

      import numpy as np

      def log_beta(x, y):
          return math.lgamma(x) + math.lgamma(y) - math.lgamma(x + y)

      def beta_forecast(a, b, outcomes, future):
          successes = int(np.sum(outcomes))
          a_new, b_new = a + successes, b + len(outcomes) - successes
          pmf = []
          for k in range(future + 1):
              rate = a_new / (a_new + b_new)
              log_ratio = k * math.log(rate) + (future - k) * math.log(1 - rate)
              pmf.append(math.comb(future, k) * math.exp(log_ratio))
          return a_new, b_new, np.array(pmf)
  - message: You add all the trials to `b`. It grows only by the number of failures.
    code: |
      import math

      import numpy as np

      def log_beta(x, y):
          return math.lgamma(x) + math.lgamma(y) - math.lgamma(x + y)

      def beta_forecast(a, b, outcomes, future):
          successes = int(np.sum(outcomes))
          a_new, b_new = a + successes, b + len(outcomes)
          pmf = []
          for k in range(future + 1):
              log_ratio = log_beta(a_new + k, b_new + future - k) - log_beta(a_new, b_new)
              pmf.append(math.comb(future, k) * math.exp(log_ratio))
          return a_new, b_new, np.array(pmf)
  - message: You give the probability of one particular order of successes and failures. Multiply by `math.comb(future,
      k)`.
    code: |
      import math

      import numpy as np

      def log_beta(x, y):
          return math.lgamma(x) + math.lgamma(y) - math.lgamma(x + y)

      def beta_forecast(a, b, outcomes, future):
          successes = int(np.sum(outcomes))
          a_new, b_new = a + successes, b + len(outcomes) - successes
          pmf = []
          for k in range(future + 1):
              log_ratio = log_beta(a_new + k, b_new + future - k) - log_beta(a_new, b_new)
              pmf.append(math.exp(log_ratio))
          return a_new, b_new, np.array(pmf)
  - message: Your forecast comes from the prior. Use the updated parameters in both beta functions.
    code: |
      import math

      import numpy as np

      def log_beta(x, y):
          return math.lgamma(x) + math.lgamma(y) - math.lgamma(x + y)

      def beta_forecast(a, b, outcomes, future):
          successes = int(np.sum(outcomes))
          a_new, b_new = a + successes, b + len(outcomes) - successes
          pmf = []
          for k in range(future + 1):
              log_ratio = log_beta(a + k, b + future - k) - log_beta(a, b)
              pmf.append(math.comb(future, k) * math.exp(log_ratio))
          return a_new, b_new, np.array(pmf)
alternatives:
  - |
    import numpy as np

    def beta_forecast(a, b, outcomes, future):
        a, b = a + list(outcomes).count(1), b + list(outcomes).count(0)
        pmf = np.ones(1)
        for done in range(future):
            success = (a + np.arange(done + 1)) / (a + b + done)
            pmf = np.append(pmf * (1 - success), 0) + np.append(0, pmf * success)
        return a, b, pmf
  - |
    import math

    import numpy as np


    def log_beta(x, y):
        return math.lgamma(x) + math.lgamma(y) - math.lgamma(x + y)


    def beta_forecast(a, b, outcomes, future):
        successes = int(np.sum(outcomes))
        a, b = a + successes, b + len(outcomes) - successes
        logs = [
            math.log(math.comb(future, k)) + log_beta(a + k, b + future - k) - log_beta(a, b)
            for k in range(future + 1)
        ]
        return a, b, np.exp(logs)
plots:
  - title: The same rate, with more evidence
    caption: Each forecast is for 30 further trials, from a flat prior and data in which a quarter of the trials
      succeeded. More data narrows it, but never to a point, since the trials are random even when the rate is known.
    x_label: successes in 30 further trials
    y_label: probability
    curves:
      - name: after 4 trials
        x: np.arange(31)
        y: beta_forecast(1, 1, [1, 0, 0, 0], 30)[2]
      - name: after 20 trials
        x: np.arange(31)
        y: beta_forecast(1, 1, [1, 0, 0, 0] * 5, 30)[2]
      - name: after 400 trials
        x: np.arange(31)
        y: beta_forecast(1, 1, [1, 0, 0, 0] * 100, 30)[2]
follow_up:
  question: In what sense is the prior worth $a + b$ trials?
  answer: After $n = s + f$ trials, the posterior mean is $(a + s) / (a + b + n)$. That is a weighted average of the
    prior mean $a / (a + b)$, with weight $a + b$, and the observed rate $s / n$, with weight $n$. So the prior acts
    like $a$ imagined successes and $b$ imagined failures, and the data takes over once $n$ is well above $a + b$.
related: [bayes-rule-posterior, random-walk-metropolis]
