format: 1
title: Entropy and KL divergence
difficulty: easy
order: 50
prompt: |
  The **entropy** $H(p)$ is the least number of bits that you need, on average, to record each of many outcomes from a
  distribution $p$. If you design your code for another distribution $q$, you waste some bits on
  each outcome. That waste
  is the **Kullback–Leibler (KL) divergence**, a standard measure of how badly a model $q$ fits the truth $p$.

  $$
  H(p) = -\sum_i p_i \log_2 p_i \qquad D(p \,\|\, q) = \sum_i p_i \log_2 \frac{p_i}{q_i}
  $$

  Here $p_i$ and $q_i$ are the probabilities that the two distributions give to outcome $i$.

  Write `entropy_and_kl(p, q)`, which returns the tuple of floats $(H(p),\, D(p \,\|\, q))$, both in bits.

  - `p` and `q` have shape `(n,)`, with $n \ge 1$, and each sums to 1. They may be lists or arrays, of ints or floats.
  - An outcome with $p_i = 0$ adds nothing to either sum, whatever $q_i$ is.
  - If an outcome has $p_i > 0$ and $q_i = 0$, the divergence is `float("inf")`.
  - A positive probability can be as small as $10^{-300}$, and must be used as it is.
entrypoint: entropy_and_kl
starter: |
  import numpy as np


  def entropy_and_kl(p, q):
      """Return (entropy of p, KL divergence D(p || q)), in bits.

      p: n true probabilities
      q: n probabilities from a model
      """
      ...
solution: |
  import numpy as np


  def entropy_and_kl(p, q):
      p, q = np.asarray(p, dtype=float), np.asarray(q, dtype=float)
      possible = p > 0
      p, q = p[possible], q[possible]
      entropy = float(-(p * np.log2(p)).sum())
      with np.errstate(divide="ignore"):  # A zero in q gives infinity, as it should.
          return entropy, float((p * np.log2(p / q)).sum())
rules:
  vectorised: true
hints:
  - In floating point, 0 times the logarithm of 0 is NaN. Deal with the zeros before you take any logarithm.
  - Keep only the outcomes where `p > 0`, in both arrays. Any zero that is left in `q` makes the divergence infinite.
  - After masking, the entropy is `-(p * np.log2(p)).sum()` and the divergence is `(p * np.log2(p / q)).sum()`.
examples:
  - call: entropy_and_kl([0.5, 0.25, 0.25], [0.25, 0.25, 0.5])
    expect: (1.5, 0.25)
    explain: The outcomes cost 1, 2 and 2 bits, which average 1.5 under $p$. The divergence is $0.5 \times 1 + 0.25
      \times 0 + 0.25 \times (-1)$.
  - call: entropy_and_kl([1, 0], [0.5, 0.5])
    expect: (0.0, 1.0)
    explain: The outcome is certain, so the whole bit that the model spends on it is wasted. With the arguments swapped,
      the divergence would be infinite.
tests:
  - name: random distributions
    setup: |
      p = rng.multinomial(100, rng.dirichlet(np.ones(n))) / 100
      q = rng.integers(1, 20, size=n)
      q = q / q.sum()
    call: entropy_and_kl(p, q)
    sizes: [1, 2, 6, 300]
  - name: a perfect model
    call: entropy_and_kl([0.2, 0.7, 0.1], [0.2, 0.7, 0.1])
  - name: a zero in both
    call: entropy_and_kl([0.6, 0.0, 0.4], [0.1, 0.0, 0.9])
  - name: the model rules out something possible
    call: entropy_and_kl([0.3, 0.3, 0.4], [0.5, 0.5, 0.0])
  - name: a tiny probability in the model
    call: entropy_and_kl([0.9, 0.1], [1.0, 1e-200])
  - name: integer arrays
    call: entropy_and_kl(np.array([0, 1, 0]), np.array([0, 1, 0]))
mistakes:
  - message: Your results are in nats, from the natural logarithm. Bits need `np.log2`.
    code: |
      import numpy as np

      def entropy_and_kl(p, q):
          p, q = np.asarray(p, dtype=float), np.asarray(q, dtype=float)
          possible = p > 0
          p, q = p[possible], q[possible]
          entropy = float(-(p * np.log(p)).sum())
          with np.errstate(divide="ignore"):  # A zero in q gives infinity, as it should.
              return entropy, float((p * np.log(p / q)).sum())
  - message: Your second value is the cross-entropy, the whole cost of using `q`. The divergence is only the waste, so
      subtract the entropy.
    code: |
      import numpy as np

      def entropy_and_kl(p, q):
          p, q = np.asarray(p, dtype=float), np.asarray(q, dtype=float)
          possible = p > 0
          p, q = p[possible], q[possible]
          entropy = float(-(p * np.log2(p)).sum())
          with np.errstate(divide="ignore"):  # A zero in q gives infinity, as it should.
              return entropy, float((p * -np.log2(q)).sum())
  - message: You skip outcomes where `q` is 0. If such an outcome is possible under `p`, the divergence is infinite.
    code: |
      import numpy as np

      def entropy_and_kl(p, q):
          p, q = np.asarray(p, dtype=float), np.asarray(q, dtype=float)
          possible = p > 0
          p, q = p[possible], q[possible]
          entropy = float(-(p * np.log2(p)).sum())
          p, q = p[q > 0], q[q > 0]
          return entropy, float((p * np.log2(p / q)).sum())
  - message: A zero in `p` turns your result into NaN. Leave those outcomes out before taking logarithms.
    code: |
      import numpy as np

      def entropy_and_kl(p, q):
          p, q = np.asarray(p, dtype=float), np.asarray(q, dtype=float)
          possible = p >= 0
          p, q = p[possible], q[possible]
          entropy = float(-(p * np.log2(p)).sum())
          with np.errstate(divide="ignore"):  # A zero in q gives infinity, as it should.
              return entropy, float((p * np.log2(p / q)).sum())
alternatives:
  - |
    import numpy as np

    def entropy_and_kl(p, q):
        p, q = np.array(p, dtype=float), np.array(q, dtype=float)
        with np.errstate(divide="ignore"):
            own, cross = (-p @ np.log(np.where(p > 0, r, 1)) / np.log(2) for r in (p, q))
        return own, cross - own
  - |
    import numpy as np


    def entropy_and_kl(p, q):
        p, q = np.asarray(p, dtype=float), np.asarray(q, dtype=float)
        possible = p > 0
        p, q = p[possible], q[possible]
        entropy = float(-p @ np.log2(p))
        if np.any(q == 0):
            return entropy, float("inf")
        return entropy, float(p @ (np.log2(p) - np.log2(q)))
plots:
  - title: KL divergence is not symmetric
    caption: One coin lands heads with probability 0.8, and the other with the probability on the axis. Both divergences
      are 0 where the coins agree. Towards the edges, only the one that has the varying coin as its model grows without
      limit.
    x_label: probability of heads for the varying coin
    y_label: bits
    setup: |
      heads = np.linspace(0.01, 0.99, 99)
    curves:
      - name: D(fixed || varying)
        x: heads
        y: '[entropy_and_kl([0.8, 0.2], [h, 1 - h])[1] for h in heads]'
      - name: D(varying || fixed)
        x: heads
        y: '[entropy_and_kl([h, 1 - h], [0.8, 0.2])[1] for h in heads]'
follow_up:
  question: Classifiers are trained on the cross-entropy, $-\sum_i p_i \log_2 q_i$, and not on the KL divergence. Does
    that change which model wins?
  answer: No. The cross-entropy is $H(p) + D(p \,\|\, q)$, and $H(p)$ does not depend on the model, so both are smallest
    for the same $q$. It does change the best possible score. The divergence can reach 0, but the cross-entropy cannot
    fall below the entropy of the data.
related: [cross-entropy-from-probabilities]
