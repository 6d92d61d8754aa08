format: 1
title: Causal and padding masks
difficulty: medium
order: 80
prompt: |
  A model that learns to predict the next token must not be able to look at it, and no model should attend to padding.
  A **mask** says which keys each query is allowed to see, and the softmax runs over those alone.

  Write `attention_mask(real, causal)`. The bool array `real` has shape `(n, T)`, for `n` sentences of `T` positions, and
  is `False` on padding, which can be anywhere. Return a **bool** array of shape `(n, T, T)`. Its entry `[b, i, j]` is
  `True` when query $i$ of sentence $b$ may see key $j$, which needs both of these:

  - Position $j$ is real. Whether position $i$ is real makes no difference.
  - If `causal` is true, $j \le i$.

  Then write `masked_softmax(scores, allowed)`, which returns weights of the same shape as the float array `scores`.
  Along the last axis, with $s_j$ a score and $A$ the set of allowed keys,

  $$
  a_j = \frac{e^{s_j}}{\sum_{l \in A} e^{s_l}} \text{ if } j \in A, \qquad a_j = 0 \text{ otherwise}
  $$

  - `allowed` is a bool array that broadcasts to the shape of `scores`.
  - A row with no allowed key gets all zeros.
  - Scores are finite, but can be as large as $\pm 10^{12}$, whether they are allowed or not.
entrypoint: [attention_mask, masked_softmax]
starter: |
  import numpy as np


  def attention_mask(real, causal):
      """Return an (n, T, T) bool array that is True where query i may see key j."""
      ...


  def masked_softmax(scores, allowed):
      """Return the softmax of the allowed scores along the last axis, and 0 elsewhere."""
      ...
solution: |
  import numpy as np


  def attention_mask(real, causal):
      _, length = real.shape
      in_view = np.tri(length, dtype=bool) | (not causal)
      return real[:, None, :] & in_view


  def masked_softmax(scores, allowed):
      masked = np.where(allowed, scores, -np.inf)
      shifted = scores - masked.max(axis=-1, keepdims=True)
      weights = np.exp(np.where(allowed, shifted, -np.inf))
      total = weights.sum(axis=-1, keepdims=True)
      return np.divide(weights, total, out=weights, where=total > 0)
rules:
  vectorised: true
  keep_arguments: true
hints:
  - The padding rule depends on the sentence and the key, and the causal rule on the query and the key. Give each its own
    array, and let `&` broadcast them.
  - A forbidden score should become `-np.inf` before you look for the row's maximum. Then think about a row in which
    every score is `-np.inf`.
  - The causal mask is `real[:, None, :] & np.tri(T, dtype=bool)`. In the softmax, replace a maximum of `-np.inf` with 0
    and a total of 0 with 1, both with `np.where`.
examples:
  - call: attention_mask(np.array([[False, True, True]]), True)
    expect: [[[false, false, false], [false, true, false], [false, true, true]]]
    explain: The sentence is padded on the left. Query 0 could see only itself, and it is padding, so it sees nothing.
  - setup: |
      scores = np.array([[2.0, 2.0, 9.0], [1.0, 2.0, 3.0]])
    call: masked_softmax(scores, np.array([[True, True, False], [False, False, False]]))
    expect: [[0.5, 0.5, 0.0], [0.0, 0.0, 0.0]]
    explain: The 9 is forbidden, so the two equal scores share the weight. The second row has no allowed key.
tests:
  - name: a random batch
    setup: |
      real = rng.random((n, 3)) < 0.7
      scores = rng.normal(size=(n, 3, 3)).round(2)
    call: (attention_mask(real, True), masked_softmax(scores, attention_mask(real, True)))
    sizes: [1, 3, 40]
  - name: padding without the causal rule
    call: attention_mask(np.array([[True, True, False], [True, False, True]]), False)
  - name: sentences of one position
    call: attention_mask(np.array([[True], [False]]), True)
  - name: one mask for several heads
    call: masked_softmax(rng.normal(size=(2, 2, 3, 3)).round(2), np.tri(3, dtype=bool))
  - name: a huge forbidden score
    call: masked_softmax(np.array([0.5, 1e12, -0.5]), np.array([True, False, True]))
  - name: huge allowed scores
    setup: |
      scores = np.array([[-1e12, 0.0, -5e11], [1e12, 3.0, -1e12], [900.0, 0.0, 901.0]])
    call: masked_softmax(scores, np.array([True, False, True]))
mistakes:
  - message: A forbidden key can still get weight. A large negative number such as `-1e9` wins when nothing is allowed, or
      when the allowed scores are lower still. Use `-np.inf`, and handle empty rows.
    code: |
      import numpy as np

      def attention_mask(real, causal):
          return real[:, None, :] & (np.tri(real.shape[1], dtype=bool) | (not causal))

      def masked_softmax(scores, allowed):
          s = np.where(allowed, scores, -1e9)
          e = np.exp(s - s.max(-1, keepdims=True))
          return e / e.sum(-1, keepdims=True)
  - message: A row with no allowed key comes out as NaN. It should be all zeros.
    code: |
      import numpy as np

      def attention_mask(real, causal):
          return real[:, None, :] & (np.tri(real.shape[1], dtype=bool) | (not causal))

      def masked_softmax(scores, allowed):
          s = np.where(allowed, scores, -np.inf)
          e = np.exp(s - s.max(-1, keepdims=True))
          return e / e.sum(-1, keepdims=True)
  - message: You mask after the softmax, so the weights that remain sum to less than 1. Mask the scores first.
    code: |
      import numpy as np

      def attention_mask(real, causal):
          return real[:, None, :] & (np.tri(real.shape[1], dtype=bool) | (not causal))

      def masked_softmax(scores, allowed):
          e = np.exp(scores - scores.max(-1, keepdims=True))
          return e / e.sum(-1, keepdims=True) * allowed
  - message: Your mask also blanks the rows of padded queries. Here only the key has to be real.
    code: |
      import numpy as np

      def attention_mask(real, causal):
          return real[:, None, :] & real[:, :, None] & (np.tri(real.shape[1], dtype=bool) | (not causal))

      def masked_softmax(scores, allowed):
          s = np.where(allowed, scores, -np.inf)
          e = np.exp(s - s.max(-1, keepdims=True))
          return np.nan_to_num(e / e.sum(-1, keepdims=True))
alternatives:
  - |
    import numpy as np

    def attention_mask(real, causal):
        mask = np.repeat(real[:, None, :], real.shape[1], axis=1)
        return np.tril(mask) if causal else mask

    def masked_softmax(scores, allowed):
        s = scores + np.where(allowed, 0, -np.inf)
        with np.errstate(invalid="ignore"):
            return np.nan_to_num(np.exp(s - np.logaddexp.reduce(s, axis=-1, keepdims=True)))
  - |
    import numpy as np


    def attention_mask(real, causal):
        T = real.shape[1]
        visible = np.tri(T, dtype=bool) if causal else np.ones((T, T), dtype=bool)
        return real[:, None, :] & visible


    def masked_softmax(scores, allowed):
        masked = np.where(allowed, scores, -np.inf)
        top = masked.max(axis=-1, keepdims=True)
        weights = np.exp(masked - np.where(np.isfinite(top), top, 0))
        totals = weights.sum(axis=-1, keepdims=True)
        return weights / np.where(totals > 0, totals, 1)
equivalent:
  - mutant: return np.divide(weights, total, out=weights, where=total > 1)
    why: The best allowed key has a weight of 1, so a total is either 0 or at least 1, and dividing by 1 changes nothing.
plots:
  - title: Who sees whom
    caption: All the scores are equal, and the first two positions are padding. Nothing above the diagonal gets any weight,
      the first two rows are empty, and each later query spreads its weight over one more key.
    x_label: key
    y_label: query
    heat_map:
      values: masked_softmax(np.zeros((1, 8, 8)), attention_mask(np.arange(8)[None] >= 2, True))[0]
follow_up:
  question: If a causal model's sentences are padded only on the right, does it need the padding mask at all?
  answer: |
    Not for the real positions. All the padding comes after them, so the causal rule already hides it. The padded
    positions produce rubbish, which is harmless as long as the loss leaves them out. Batches for generation are usually
    padded on the left, so that every sentence ends in the same column, and then the mask matters.
related: [perplexity-with-padding, transformer-block-kv-cache]
