format: 1
title: Perplexity with padding
difficulty: easy
order: 20
prompt: |
  A good language model is seldom surprised. **Perplexity** says how surprised it is on average: a model that hesitates
  evenly between $k$ tokens at every step scores $k$. Sentences in a batch are padded to one length, and the padding
  must play no part in the score.

  $$
  \text{perplexity} = \exp\Big(-\frac{1}{N} \sum_{(b, t) \text{ real}} \ln p_{bt}\Big)
  $$

  Here $p_{bt}$ is the probability that the model gave to the right token at position $t$ of sentence $b$. The sum runs
  over the $N$ real positions of the whole batch.

  Write `perplexity(log_probs, targets, pad_id=-100)`, which returns a float.

  - `log_probs` is an array of shape `(n, T, V)`: for `n` sentences of `T` positions, the natural logarithm of the
    probability of each of `V` tokens. It is already normalised, and already lined up with `targets`.
  - `targets` is an integer array of shape `(n, T)` that holds the right tokens. A position is padding when its target
    equals `pad_id`, which may or may not be a valid index.
  - Padding can be anywhere, and `log_probs` may hold anything there, NaN included.
  - The batch has at least one real position, and no right token has a probability of 0. Sentences can be long.
entrypoint: perplexity
starter: |
  import numpy as np


  def perplexity(log_probs, targets, pad_id=-100):
      """Return the perplexity over all the real positions of the batch.

      log_probs: (n, T, V) natural log-probabilities
      targets: (n, T) right tokens, or pad_id
      """
      ...
solution: |
  import numpy as np


  def perplexity(log_probs, targets, pad_id=-100):
      sentence, position = np.nonzero(targets != pad_id)
      picked = log_probs[sentence, position, targets[sentence, position]]
      return float(np.exp(-picked.mean()))
rules:
  vectorised: true
  keep_arguments: true
hints:
  - Drop the padding first, and look up the log-probabilities afterwards.
  - Three integer arrays of one length, used together as an index, pick one entry of `log_probs` for each real position.
  - With `b, t = np.nonzero(targets != pad_id)`, the entries are `log_probs[b, t, targets[b, t]]`. Take their mean,
    negate it and exponentiate.
examples:
  - call: perplexity(np.log([[[0.5, 0.5], [0.875, 0.125]]]), np.array([[0, 1]]))
    expect: 4.0
    explain: The right tokens had probabilities 1/2 and 1/8. Their geometric mean is 1/4.
  - setup: |
      probs = [[[0.5, 0.5], [0.5, 0.5]], [[0.9375, 0.0625], [0.3, 0.7]]]
    call: perplexity(np.log(probs), np.array([[0, 1], [1, -100]]))
    expect: 4.0
    explain: Three positions are real, with probabilities 1/2, 1/2 and 1/16. Their product is 1/64, whose cube root is
      1/4. Alone, the sentences would score 2 and 16.
tests:
  - name: random sentences of different lengths
    setup: |
      counts = rng.integers(1, 20, size=(n, 4, 3))
      log_probs = np.log(counts / counts.sum(axis=-1, keepdims=True))
      targets = rng.integers(0, 3, size=(n, 4))
      targets[np.arange(4) >= rng.integers(1, 5, size=(n, 1))] = -100
    call: perplexity(log_probs, targets)
    sizes: [1, 3, 200]
  - name: padding with a valid id, on the left
    call: perplexity(np.log(rng.dirichlet([2, 2, 2], size=(2, 3))), np.array([[0, 0, 2], [1, 2, 1]]), pad_id=0)
  - name: a sentence that is all padding
    call: perplexity(np.log(rng.dirichlet([2, 2, 2], size=(2, 2))), np.array([[3, 3], [0, 2]]), pad_id=3)
  - name: NaN under the padding
    call: perplexity(np.log([[[0.2, 0.8], [np.nan, np.nan], [0.6, 0.4]]]), np.array([[0, -100, 1]]))
  - name: a long sentence
    call: perplexity(np.log(np.tile([0.1, 0.2, 0.7], (1, 2000, 1))), rng.integers(0, 3, size=(1, 2000)))
mistakes:
  - message: You divide by every position, padding included, which flatters the model. Divide by the number of real
      positions.
    code: |
      import numpy as np

      def perplexity(log_probs, targets, pad_id=-100):
          b, t = np.nonzero(targets != pad_id)
          return np.exp(-log_probs[b, t, targets[b, t]].sum() / targets.size)
  - message: You average the perplexities of the sentences. Pool all the real positions, and exponentiate once.
    code: |
      import numpy as np

      def perplexity(log_probs, targets, pad_id=-100):
          b, t = np.nonzero(targets != pad_id)
          return np.exp(-np.bincount(b, log_probs[b, t, targets[b, t]]) / np.bincount(b)).mean()
  - message: A NaN under the padding reaches your result. NaN times 0 is still NaN, so select the real positions instead
      of multiplying by a mask.
    code: |
      import numpy as np

      def perplexity(log_probs, targets, pad_id=-100):
          real = targets != pad_id
          picked = np.take_along_axis(log_probs, (targets * real)[..., None], axis=-1)[..., 0]
          return np.exp(-(picked * real).sum() / real.sum())
  - message: This is the cross-entropy. Perplexity is its exponential.
    code: |
      import numpy as np

      def perplexity(log_probs, targets, pad_id=-100):
          b, t = np.nonzero(targets != pad_id)
          return -log_probs[b, t, targets[b, t]].mean()
alternatives:
  - |
    import numpy as np

    def perplexity(log_probs, targets, pad_id=-100):
        right = (targets[..., None] == np.arange(log_probs.shape[-1])) & (targets != pad_id)[..., None]
        return 2 ** (-np.where(right, log_probs, 0).sum() / np.log(2) / right.sum())
  - |
    import numpy as np


    def perplexity(log_probs, targets, pad_id=-100):
        sentence, position = np.nonzero(targets != pad_id)
        right = log_probs[sentence, position, targets[sentence, position]]
        return float(np.exp(-right.mean()))
plots:
  - title: Honesty scores best
    caption: In this text, 8 tokens in 10 are token 0. Perplexity is lowest, at about 1.65, for the model that says 0.8.
      An even guess scores 2, and a model that is too sure does worse than that.
    x_label: probability given to token 0
    y_label: perplexity
    setup: |
      beliefs = np.linspace(0.3, 0.99, 70)
      text = np.array([[0] * 8 + [1] * 2 + [-100] * 2])
    curves:
      - x: beliefs
        y: '[perplexity(np.log(np.tile([p, 1 - p], (1, 12, 1))), text) for p in beliefs]'
follow_up:
  question: On the same text, a model of letters has a perplexity of 3 and a model of words has one of 100. Which is
    better?
  answer: |
    Those numbers cannot be compared, because each is per token. If a word takes five characters, its space included,
    the first model has a perplexity of $3^5 = 243$ per word, and is the worse one. Compare the total log-probability of
    the text, or divide it by a unit that both share, such as bytes.
related: [byte-pair-encoding, cross-entropy-from-probabilities]
