format: 1
title: A smoothed bigram model
difficulty: easy
order: 10
prompt: |
  A language model gives a probability to every token that could come next. The simplest useful one looks only at the
  previous token, and counts what followed it in a text. Raw counts call every unseen pair impossible, so it
  **smooths** them by pretending to have seen each pair a little more often than it did:

  $$
  P_{ij} = \frac{c_{ij} + \alpha}{\sum_{k} c_{ik} + \alpha V}
  $$

  Here $P_{ij}$ is the probability that token $j$ comes straight after token $i$, $c_{ij}$ is the number of times that
  it does so in the text, $V$ is the size of the vocabulary, and $\alpha$ is the pretended count.

  Write `bigram_model(tokens, vocab_size, alpha=1.0)`, which returns $P$ as an array of shape `(V, V)`.

  - `tokens` is the text, an integer array of shape `(n,)` with $n \ge 1$ and values from 0 to $V - 1$.
  - It holds $n - 1$ pairs. Add no start or end token, and do not wrap round.
  - `alpha` is a positive float. Some tokens of the vocabulary may never appear.
entrypoint: bigram_model
starter: |
  import numpy as np


  def bigram_model(tokens, vocab_size, alpha=1.0):
      """Return a (V, V) array whose row i is the distribution of the token after i.

      tokens: n integer ids
      vocab_size: V
      alpha: the count added to every pair
      """
      ...
solution: |
  import numpy as np


  def bigram_model(tokens, vocab_size, alpha=1.0):
      counts = np.zeros((vocab_size, vocab_size))
      np.add.at(counts, (tokens[:-1], tokens[1:]), 1)
      counts += alpha
      return counts / counts.sum(axis=1, keepdims=True)
rules:
  vectorised: true
hints:
  - The slices `tokens[:-1]` and `tokens[1:]` line each token up with the one that follows it.
  - A pair can occur many times, and `counts[rows, columns] += 1` counts it only once. Look at `np.add.at`.
  - After `np.add.at(counts, (tokens[:-1], tokens[1:]), 1)`, add `alpha` everywhere and divide each row by its own sum.
examples:
  - call: bigram_model(np.array([0, 1, 0, 1, 0, 1, 1]), 2)
    expect: [[0.2, 0.8], [0.6, 0.4]]
    explain: The counts are `[[0, 3], [2, 1]]`. Adding 1 gives `[[1, 4], [3, 2]]`, and both rows sum to 5.
  - call: bigram_model(np.array([0, 1]), 4, alpha=0.25)
    expect: [[0.125, 0.625, 0.125, 0.125], [0.25, 0.25, 0.25, 0.25], [0.25, 0.25, 0.25, 0.25], [0.25, 0.25, 0.25, 0.25]]
    explain: Nothing ever follows tokens 1, 2 and 3, so their rows are uniform.
tests:
  - name: random text
    setup: |
      tokens = rng.integers(0, 4, size=n)
      alpha = round(rng.uniform(0.1, 2), 2)
    call: bigram_model(tokens, 4, alpha)
    sizes: [1, 9, 2000]
  - name: one token repeated
    call: bigram_model(np.array([2, 2, 2, 2, 2]), 3)
  - name: tokens that never appear
    call: bigram_model(np.array([1, 0, 1, 2, 1]), 6, alpha=0.01)
  - name: a vocabulary of one
    call: bigram_model(np.array([0, 0, 0]), 1)
mistakes:
  - message: Each pair is counted at most once. That is what `counts[rows, columns] += 1` does with repeated indices, so
      use `np.add.at` or `np.bincount`.
    code: |
      import numpy as np

      def bigram_model(tokens, vocab_size, alpha=1.0):
          counts = np.full((vocab_size, vocab_size), alpha)
          counts[tokens[:-1], tokens[1:]] += 1
          return counts / counts.sum(axis=1, keepdims=True)
  - message: Your denominator counts the last token of the text, which has nothing after it, so its row sums to less
      than 1. Count pairs, not tokens.
    code: |
      import numpy as np

      def bigram_model(tokens, vocab_size, alpha=1.0):
          counts = np.full((vocab_size, vocab_size), alpha)
          np.add.at(counts, (tokens[:-1], tokens[1:]), 1)
          return counts / (np.bincount(tokens, minlength=vocab_size)[:, None] + alpha * vocab_size)
  - message: Your denominator gains `alpha` only once. Every one of the `V` entries in a row gains it, so add `alpha * V`.
    code: |
      import numpy as np

      def bigram_model(tokens, vocab_size, alpha=1.0):
          counts = np.zeros((vocab_size, vocab_size))
          np.add.at(counts, (tokens[:-1], tokens[1:]), 1)
          return (counts + alpha) / (counts.sum(axis=1, keepdims=True) + alpha)
  - message: Column `j` is divided by the total of row `j`. Keep the totals as a column, with `keepdims=True`.
    code: |
      import numpy as np

      def bigram_model(tokens, vocab_size, alpha=1.0):
          counts = np.full((vocab_size, vocab_size), alpha)
          np.add.at(counts, (tokens[:-1], tokens[1:]), 1)
          return counts / counts.sum(axis=1)
alternatives:
  - |
    import numpy as np

    def bigram_model(tokens, vocab_size, alpha=1.0):
        one_hot = np.eye(vocab_size)[tokens]
        before, after = one_hot[:-1], one_hot[1:]
        return (before.T @ after + alpha) / (before.sum(axis=0)[:, None] + alpha * vocab_size)
  - |
    import numpy as np


    def bigram_model(tokens, vocab_size, alpha=1.0):
        counts = np.full((vocab_size, vocab_size), alpha)
        np.add.at(counts, (tokens[:-1], tokens[1:]), 1)
        return counts / counts.sum(axis=1, keepdims=True)
plots:
  - title: What follows token 0
    caption: In this text, token 0 is followed six times by token 1 and twice by token 3. A larger α moves probability
      from those two to the pairs that were never seen, towards a flat 1/6.
    x_label: next token
    y_label: probability
    setup: |
      text = np.array([0, 1] * 6 + [0, 3] * 2)
    curves:
      - {name: α = 0.01, x: np.arange(6), y: 'bigram_model(text, 6, 0.01)[0]'}
      - {name: α = 1, x: np.arange(6), y: 'bigram_model(text, 6, 1.0)[0]'}
      - {name: α = 10, x: np.arange(6), y: 'bigram_model(text, 6, 10.0)[0]'}
follow_up:
  question: A vocabulary has 50,000 tokens. One token is seen 100 times, always followed by the same other token. What
    probability does that pair get with α = 1?
  answer: |
    Only $101 / 50{,}100$, about 0.002. The pretended counts outnumber the real ones 500 to 1. With a large vocabulary
    you need a tiny $\alpha$, chosen on held-out text, or a method that falls back on how common each token is.
related: [perplexity-with-padding]
