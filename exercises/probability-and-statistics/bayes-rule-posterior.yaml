format: 1
title: Bayes' rule
difficulty: easy
order: 30
prompt: |
  A good test for a rare fault can still raise mostly false alarms. **Bayes' rule** weighs how well each hypothesis
  explains what you saw against how plausible it was beforehand.

  Exactly one of $k$ hypotheses is true, and hypothesis $h$ has the **prior** probability $\pi_h$. An observation is one
  of $m$ outcomes, and $L_{h,o}$ is the probability of outcome $o$ if $h$ is true. After observations
  $o_1, \dots, o_n$, which are independent given the hypothesis, the **posterior** is

  $$
  P(h \mid o_1, \dots, o_n) = \frac{\pi_h \prod_{t=1}^{n} L_{h,o_t}}{\sum_{g} \pi_g \prod_{t=1}^{n} L_{g,o_t}}
  $$

  where $g$ runs over all the hypotheses.

  Write `posterior(prior, likelihood, observations)`, which returns these probabilities as an array of shape `(k,)`.

  - `prior` has shape `(k,)` and sums to 1. `likelihood` is $L$, of shape `(k, m)`, and each row sums to 1. Both may
    hold zeros.
  - `observations` holds from 1 to 30 integers, each from 0 to $m - 1$. An outcome counts every time it occurs.
  - Each input may be a list or an array. The denominator is never 0, though it may be as small as $10^{-100}$.
entrypoint: posterior
starter: |
  import numpy as np


  def posterior(prior, likelihood, observations):
      """Return the probability of each hypothesis given all the observations, shape (k,).

      prior: k probabilities
      likelihood: shape (k, m); row h holds the probability of each outcome under hypothesis h
      observations: n outcomes, each from 0 to m - 1
      """
      ...
solution: |
  import numpy as np


  def posterior(prior, likelihood, observations):
      seen = np.asarray(likelihood)[:, observations]
      joint = np.asarray(prior) * seen.prod(axis=1)
      return joint / joint.sum()
rules:
  keep_arguments: true
hints:
  - Work out the numerator for every hypothesis. The denominator is just the sum of those numerators.
  - Each observation picks one column of the table. Indexing with the whole list, as in `L[:, observations]`, picks them
    all, repeats included.
  - Compute `joint = prior * L[:, observations].prod(axis=1)` with arrays, and return `joint / joint.sum()`.
examples:
  - call: posterior([0.99, 0.01], [[0.95, 0.05], [0.1, 0.9]], [1])
    expect: [0.84615385, 0.15384615]
    explain: One part in 100 is faulty. The alarm, outcome 1, sounds for 5% of sound parts and 90% of faulty ones. The
      numerators are 0.0495 and 0.009, so after one alarm the part is still probably sound.
  - call: posterior([0.99, 0.01], [[0.95, 0.05], [0.1, 0.9]], [1, 1])
    expect: [0.23404255, 0.76595745]
    explain: A second, independent alarm makes the numerators 0.002475 and 0.0081. Now a fault is the better bet.
tests:
  - name: random tables
    setup: |
      prior = (1 + rng.multinomial(97, [0.5, 0.3, 0.2])) / 100
      likelihood = (1 + rng.multinomial(96, [0.25] * 4, size=3)) / 100
      observations = rng.integers(4, size=n)
    call: posterior(prior, likelihood, observations)
    sizes: [1, 5, 30]
  - name: an outcome that rules a hypothesis out
    call: posterior([0.5, 0.3, 0.2], [[1.0, 0.0], [0.6, 0.4], [0.2, 0.8]], [0, 1, 0])
  - name: a prior of zero
    call: posterior([0, 1], [[0.1, 0.9], [0.8, 0.2]], [1, 1, 1])
  - name: a zero for an outcome that never occurs
    call: posterior([0.4, 0.6], [[0.5, 0.5, 0.0], [0.2, 0.3, 0.5]], [1, 0])
  - name: observations that are unlikely under every hypothesis
    call: posterior([0.7, 0.3], [[0.99, 0.01], [0.989, 0.011]], [1] * 30)
  - name: one hypothesis
    call: posterior([1.0], [[0.3, 0.7]], [0, 1])
mistakes:
  - message: The prior plays no part in your result. Multiply each likelihood by its prior, or rare hypotheses look far
      too probable.
    code: |
      import numpy as np

      def posterior(prior, likelihood, observations):
          seen = np.asarray(likelihood)[:, observations]
          joint = seen.prod(axis=1)
          return joint / joint.sum()
  - message: You return the numerators. Divide them by their sum, so that they add up to 1.
    code: |
      import numpy as np

      def posterior(prior, likelihood, observations):
          seen = np.asarray(likelihood)[:, observations]
          joint = np.asarray(prior) * seen.prod(axis=1)
          return joint
  - message: You add the likelihoods of the observations. The probabilities of independent events multiply.
    code: |
      import numpy as np

      def posterior(prior, likelihood, observations):
          seen = np.asarray(likelihood)[:, observations]
          joint = np.asarray(prior) * seen.sum(axis=1)
          return joint / joint.sum()
  - message: You multiply by the prior once for every observation. It enters only once.
    code: |
      import numpy as np

      def posterior(prior, likelihood, observations):
          seen = np.asarray(likelihood)[:, observations]
          joint = np.asarray(prior) ** len(observations) * seen.prod(axis=1)
          return joint / joint.sum()
alternatives:
  - |
    import numpy as np

    def posterior(prior, likelihood, observations):
        belief = list(prior)
        for outcome in observations:
            belief = [p * row[outcome] for p, row in zip(belief, likelihood)]
            total = sum(belief)
            belief = [p / total for p in belief]
        return belief
  - |
    import numpy as np


    def posterior(prior, likelihood, observations):
        evidence = np.asarray(likelihood, dtype=float)[:, observations].prod(axis=1)
        joint = np.asarray(prior) * evidence
        return joint / joint.sum()
plots:
  - title: What an alarm is worth
    caption: The alarm is the one in the examples. One alarm makes a fault more likely than not only if over 5.3% of
      parts are faulty. Two alarms are enough from about 0.3%.
    x_label: prior probability of a fault
    y_label: posterior probability of a fault
    setup: |
      priors = np.linspace(0, 0.2, 101)
      table = np.array([[0.95, 0.05], [0.1, 0.9]])
    curves:
      - name: one alarm
        x: priors
        y: '[posterior(np.array([1 - p, p]), table, [1])[1] for p in priors]'
      - name: two alarms
        x: priors
        y: '[posterior(np.array([1 - p, p]), table, [1, 1])[1] for p in priors]'
follow_up:
  question: Suppose that false alarms come from a harmless scratch, so a part that sets the alarm off once always does
    so again. What is the second alarm worth?
  answer: Nothing. Given the first alarm, the second has probability 1 under both hypotheses, so the probability of a
    fault stays at 0.15. Multiplying the likelihoods assumes that observations are independent given the hypothesis.
    When they are not, the same evidence is counted twice, and the posterior is overconfident.
related: [beta-binomial-updating, hidden-markov-model]
