format: 1
title: Temperature, top-k and nucleus sampling
difficulty: medium
order: 110
prompt: |
  Always writing the likeliest token is dull, and drawing from the whole distribution now and then picks nonsense from
  its long tail. So text generators reshape the distribution first.

  Write `sampling_distribution(logits, temperature=1.0, top_k=None, top_p=None)`. It takes a float array of $V \ge 1$ raw
  scores $z_i$, one for each token, and returns `V` probabilities in the same order. Rank the tokens by score, highest
  first, with the lower id first on a tie. Then take these steps in order:

  1. **Temperature.** With $\tau$ the temperature, set $p_i = e^{z_i/\tau} / \sum_j e^{z_j/\tau}$. If $\tau = 0$, the first
     token in the ranking gets all the probability.
  2. **Top-k**, unless `top_k` is `None`. Keep the first `top_k` tokens in the ranking, set the rest to 0, and rescale to
     a sum of 1.
  3. **Nucleus**, unless `top_p` is `None`. Go down the ranking, and keep tokens up to and including the one that takes
     their total probability past `top_p`. Set the rest to 0, and rescale again.

  Here $\tau \ge 0$, and $z_i/\tau$ can be in the thousands. `top_k` is at least 1, and may exceed $V$. `top_p` lies
  strictly between 0 and 1, and no running total is within $10^{-9}$ of it.

  Also write `draw_token(probs, u)`, which turns a uniform random number $0 \le u < 1$ into a token. Given an array of
  probabilities, it returns the smallest id $i$ for which $p_0 + \dots + p_i > u$, as an int. There always is one.
entrypoint: [sampling_distribution, draw_token]
starter: |
  import numpy as np


  def sampling_distribution(logits, temperature=1.0, top_k=None, top_p=None):
      """Return the V probabilities after temperature, then top-k, then the nucleus."""
      ...


  def draw_token(probs, u):
      """Return the first id at which the running total of probs exceeds u."""
      ...
solution: |
  import numpy as np


  def sampling_distribution(logits, temperature=1.0, top_k=None, top_p=None):
      kept = np.argsort(-logits, kind="stable")[:top_k]
      probs = np.zeros(len(logits))
      if temperature == 0:
          probs[kept[0]] = 1
          return probs
      weights = np.exp((logits - logits.max()) / temperature)
      if top_p is not None:
          totals = np.cumsum(weights[kept]) / weights[kept].sum()
          kept = kept[: np.searchsorted(totals, top_p) + 1]
      probs[kept] = weights[kept] / weights[kept].sum()
      return probs


  def draw_token(probs, u):
      return int(np.argmax(np.cumsum(probs) > u))
rules:
  keep_arguments: true
hints:
  - Sort once. Both filters then just cut the ranking short, and at the end you put what is left back in its places.
  - The ranking is `np.argsort(-logits, kind="stable")`. Reversing an ascending sort would put ties the wrong way round.
  - With `p` the rescaled probabilities in ranked order, the nucleus is the first
    `np.searchsorted(np.cumsum(p), top_p) + 1` of them. The draw is `np.argmax(np.cumsum(probs) > u)`.
examples:
  - call: sampling_distribution(np.log([0.15, 0.6, 0.05, 0.2]), top_p=0.7)
    expect: [0.0, 0.75, 0.0, 0.25]
    explain: Token 1 alone has 0.6, which is not enough. Token 3 takes the total to 0.8, so those two stay.
  - call: sampling_distribution(np.log([1.0, 1.0, 3.0]), temperature=0.5, top_k=2)
    expect: [0.1, 0.0, 0.9]
    explain: Halving the temperature squares the odds, to 1, 1 and 9. Token 0 wins the tie for second place.
  - call: draw_token(np.array([0.0, 0.75, 0.0, 0.25]), 0.8)
    expect: 3
    explain: The running totals are 0, 0.75, 0.75 and 1.
tests:
  - name: random logits with both filters
    setup: |
      logits = rng.normal(size=n).round(2)
      temperature, top_p = round(rng.uniform(0.5, 2), 2), round(rng.integers(50, 90) / 100 + 0.003, 3)
    call: sampling_distribution(logits, temperature, n // 2 + 1, top_p)
    sizes: [1, 4, 12, 200]
  - name: no filters
    call: sampling_distribution(np.array([0.3, -1.2, 2.0]))
  - name: a temperature of zero, with a tie
    call: sampling_distribution(np.array([1.0, 3.0, 3.0, 2.0]), temperature=0.0)
  - name: a tiny temperature
    call: sampling_distribution(np.array([20.0, 20.01, -5.0]), temperature=0.01)
  - name: many ties at the cut
    call: sampling_distribution(rng.integers(0, 3, size=60).astype(float), top_k=7)
  - name: top_k beyond the vocabulary
    call: sampling_distribution(np.array([0.5, 1.5]), top_k=5)
  - name: the best token is enough
    call: sampling_distribution(np.log([0.1, 0.8, 0.1]), top_p=0.3)
  - name: the nucleus comes after top-k
    call: sampling_distribution(np.log([0.1, 0.4, 0.15, 0.3, 0.05]), top_k=3, top_p=0.75)
  - name: draws on the edges
    call: '[draw_token(np.array([0.0, 0.25, 0.0, 0.5, 0.25]), u) for u in (0.0, 0.2, 0.25, 0.7, 0.75, 0.99)]'
    exact: true
mistakes:
  - message: Your nucleus stops short of `top_p`. The token that takes the total past it stays in.
    code: |
      import numpy as np

      def sampling_distribution(logits, temperature=1.0, top_k=None, top_p=None):
          kept = np.argsort(-logits, kind="stable")[: top_k if temperature else 1]
          w = np.exp((logits - logits.max()) / (temperature or 1))
          if top_p is not None:
              kept = kept[: max(1, np.searchsorted(np.cumsum(w[kept]) / w[kept].sum(), top_p))]
          return np.bincount(kept, w[kept] / w[kept].sum(), len(w))

      def draw_token(probs, u):
          return int(np.argmax(np.cumsum(probs) > u))
  - message: Your nucleus is measured on the probabilities from before top-k. Rescale after top-k first.
    code: |
      import numpy as np

      def sampling_distribution(logits, temperature=1.0, top_k=None, top_p=None):
          kept = np.argsort(-logits, kind="stable")[: top_k if temperature else 1]
          w = np.exp((logits - logits.max()) / (temperature or 1))
          if top_p is not None:
              kept = kept[: np.searchsorted(np.cumsum(w[kept]) / w.sum(), top_p) + 1]
          return np.bincount(kept, w[kept] / w[kept].sum(), len(w))

      def draw_token(probs, u):
          return int(np.argmax(np.cumsum(probs) > u))
  - message: Ties go to the higher id, as they do when an ascending sort is reversed. Use a stable sort of `-logits`.
    code: |
      import numpy as np

      def sampling_distribution(logits, temperature=1.0, top_k=None, top_p=None):
          kept = np.argsort(logits, kind="stable")[::-1][: top_k if temperature else 1]
          w = np.exp((logits - logits.max()) / (temperature or 1))
          if top_p is not None:
              kept = kept[: np.searchsorted(np.cumsum(w[kept]) / w[kept].sum(), top_p) + 1]
          return np.bincount(kept, w[kept] / w[kept].sum(), len(w))

      def draw_token(probs, u):
          return int(np.argmax(np.cumsum(probs) > u))
  - message: Your draw stops when the running total equals `u`, so `u = 0` can pick a token with no probability. The
      total must be strictly greater.
    code: |
      import numpy as np

      def sampling_distribution(logits, temperature=1.0, top_k=None, top_p=None):
          kept = np.argsort(-logits, kind="stable")[: top_k if temperature else 1]
          w = np.exp((logits - logits.max()) / (temperature or 1))
          if top_p is not None:
              kept = kept[: np.searchsorted(np.cumsum(w[kept]) / w[kept].sum(), top_p) + 1]
          return np.bincount(kept, w[kept] / w[kept].sum(), len(w))

      def draw_token(probs, u):
          return int(np.searchsorted(np.cumsum(probs), u))
alternatives:
  - |
    import numpy as np

    def sampling_distribution(logits, temperature=1.0, top_k=None, top_p=None):
        ranking = sorted(range(len(logits)), key=lambda i: (-logits[i], i))
        if not temperature:
            return np.eye(len(logits))[ranking[0]]
        p = np.exp(logits / temperature - np.logaddexp.reduce(logits / temperature))
        if top_k:
            p[ranking[top_k:]] = 0
            p /= p.sum()
        total = 0
        for i in ranking:
            if top_p and total > top_p:
                p[i] = 0
            total += p[i]
        return p / p.sum()

    def draw_token(probs, u):
        return np.searchsorted(probs.cumsum(), u, side="right")
  - |
    import numpy as np


    def sampling_distribution(logits, temperature=1.0, top_k=None, top_p=None):
        ranking = np.argsort(-logits, kind="stable")
        probs = np.zeros(len(logits))
        if temperature == 0:
            probs[ranking[0]] = 1
            return probs
        kept = np.exp((logits[ranking[:top_k]] - logits.max()) / temperature)
        if top_p is not None:
            kept = kept[: np.argmax(np.cumsum(kept) / kept.sum() > top_p) + 1]
        probs[ranking[: len(kept)]] = kept / kept.sum()
        return probs


    def draw_token(probs, u):
        return int(np.argmax(np.cumsum(probs) > u))
plots:
  - title: Reshaping one distribution
    caption: A low temperature favours the leaders but leaves every token possible. The nucleus keeps the proportions among
      the first four tokens, and removes the tail altogether.
    x_label: token
    y_label: probability
    setup: |
      ids = np.arange(10)
      logits = -0.4 * ids
    curves:
      - {name: unchanged, x: ids, y: sampling_distribution(logits), dashed: true}
      - {name: temperature 0.5, x: ids, y: 'sampling_distribution(logits, 0.5)'}
      - {name: temperature 2, x: ids, y: 'sampling_distribution(logits, 2.0)'}
      - {name: top_p 0.8, x: ids, y: 'sampling_distribution(logits, top_p=0.8)'}
follow_up:
  question: Why might a nucleus suit a whole text better than any fixed `top_k`?
  answer: |
    Its size follows the model's confidence. Halfway through a long word, one token may hold 99% of the probability, and
    the nucleus is that token alone. At the start of a sentence hundreds are plausible, and it keeps hundreds. A fixed
    `top_k` is too generous in the first case or too mean in the second.
related: [beam-search-decoding]
