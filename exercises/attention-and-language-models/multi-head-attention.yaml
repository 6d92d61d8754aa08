format: 1
title: Multi-head attention
difficulty: medium
order: 90
prompt: |
  One set of attention weights can ask only one question. **Multi-head** attention cuts the features into $h$ slices and
  lets each slice attend by itself, so that one head can follow the grammar while another tracks a name.

  $$
  Q = X W_Q \qquad K = C W_K \qquad V = C W_V
  $$

  $$
  H_r = \operatorname{softmax}\Big(\frac{Q_r K_r^\top}{\sqrt{d/h}}\Big) V_r \qquad\qquad Y = [H_0 \; \cdots \; H_{h-1}]\, W_O
  $$

  The rows of $X$ are the tokens that ask, and the rows of the context $C$ are the tokens that they look at. Each has $d$
  features. $Q_r$, $K_r$ and $V_r$ are head $r$'s share of the columns: head 0 takes the first $d/h$, head 1 the next
  $d/h$, and so on. The softmax runs along each row, and the brackets put the heads' results side by side.

  Write `multi_head_attention(X, Wq, Wk, Wv, Wo, n_heads, context=None)`, which returns $Y$, in the shape of `X`.

  - `X` has shape `(n, T, d)`: `n` separate sentences of `T` tokens.
  - `context` has shape `(n, S, d)`, where `S` need not equal `T`. If it is `None`, then $C = X$, which is self-attention.
  - The four weight matrices have shape `(d, d)`, and `n_heads` is $h$, which divides $d$.
  - All the arrays hold floats. There are no masks or biases. Scores can reach the thousands.
entrypoint: multi_head_attention
starter: |
  import numpy as np


  def multi_head_attention(X, Wq, Wk, Wv, Wo, n_heads, context=None):
      """Return the output of the layer, shape (n, T, d).

      X: (n, T, d), the source of the queries
      Wq, Wk, Wv, Wo: (d, d), each multiplied on the right
      context: (n, S, d), the source of the keys and values, or None for X
      """
      ...
solution: |
  import numpy as np


  def multi_head_attention(X, Wq, Wk, Wv, Wo, n_heads, context=None):
      def split(A):
          return np.stack(np.split(A, n_heads, axis=-1))

      C = X if context is None else context
      Q, K, V = split(X @ Wq), split(C @ Wk), split(C @ Wv)
      scores = Q @ K.swapaxes(-1, -2) / np.sqrt(Q.shape[-1])
      weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
      weights /= weights.sum(axis=-1, keepdims=True)
      return np.concatenate(weights @ V, axis=-1) @ Wo
rules:
  vectorised: true
hints:
  - Turn the heads into one more batch axis, and the middle of this is ordinary attention.
  - Reshape `(n, T, d)` to `(n, T, h, d // h)`, and only then swap the axes of tokens and heads. Reshaping straight to
    `(n, h, T, d // h)` gives the right shape with the wrong contents.
  - Split with `A.reshape(n, -1, h, d // h).swapaxes(1, 2)`. After attending, join with
    `H.swapaxes(1, 2).reshape(n, T, d)`, and multiply by `Wo`.
snippets:
  two_tokens: &two_tokens |
    X, I = np.array([[[10.0, 0.0], [0.0, 10.0]]]), np.eye(2)
examples:
  - setup: *two_tokens
    call: multi_head_attention(X, I, I, I, I, 1)
    expect: [[[10.0, 0.0], [0.0, 10.0]]]
    explain: With one head, each token matches itself far better than the other, and gets its own value back.
  - setup: *two_tokens
    call: multi_head_attention(X, I, I, I, I, 2)
    expect: [[[10.0, 5.0], [5.0, 10.0]]]
    explain: Now each head sees one feature. In head 1 the first token's query is 0, so it averages the values 0 and 10.
      The same happens to the second token in head 0.
tests:
  - name: random self-attention
    setup: |
      X = rng.normal(size=(n, 2, 4)).round(2)
      Wq, Wk, Wv, Wo = rng.normal(0, 0.6, size=(4, 4, 4)).round(2)
    call: multi_head_attention(X, Wq, Wk, Wv, Wo, 2)
    sizes: [1, 3, 20]
  - name: a context of another length
    setup: |
      X, C = rng.normal(size=(2, 4, 6)).round(2), rng.normal(size=(2, 5, 6)).round(2)
    call: multi_head_attention(X, *rng.normal(0, 0.5, size=(4, 6, 6)).round(2), 3, context=C)
  - name: a single token
    call: multi_head_attention(rng.normal(size=(1, 1, 6)).round(2), *rng.normal(size=(4, 6, 6)).round(2), 2)
  - name: very large scores
    setup: |
      X, I = np.array([[[60.0, 0.1], [-50.0, 0.3], [1.0, -0.2]]]), np.eye(2)
    call: multi_head_attention(X, I, I, I, I, 2)
mistakes:
  - message: You scale by the square root of the full width `d`. Each head's dot products run over only `d / n_heads`
      features.
    code: |
      import numpy as np

      def multi_head_attention(X, Wq, Wk, Wv, Wo, n_heads, context=None):
          C = X if context is None else context
          Q, K, V = (np.stack(np.split(A, n_heads, -1)) for A in (X @ Wq, C @ Wk, C @ Wv))
          s = Q @ K.swapaxes(-1, -2) / np.sqrt(X.shape[-1])
          return np.concatenate(np.exp(s - np.logaddexp.reduce(s, -1, keepdims=True)) @ V, -1) @ Wo
  - message: Your heads mix up tokens and features, as a reshape straight to `(n, h, T, d // h)` does. Reshape to
      `(n, T, h, d // h)`, and then swap the middle axes.
    code: |
      import numpy as np

      def multi_head_attention(X, Wq, Wk, Wv, Wo, n_heads, context=None):
          C = X if context is None else context
          Q, K, V = (A.reshape(len(A), n_heads, A.shape[1], -1) for A in (X @ Wq, C @ Wk, C @ Wv))
          s = Q @ K.swapaxes(-1, -2) / np.sqrt(Q.shape[-1])
          return (np.exp(s - np.logaddexp.reduce(s, -1, keepdims=True)) @ V).reshape(X.shape) @ Wo
  - message: The heads are right, but they are joined in the wrong order. Swap the axes of heads and tokens back before
      the last reshape.
    code: |
      import numpy as np

      def multi_head_attention(X, Wq, Wk, Wv, Wo, n_heads, context=None):
          C = X if context is None else context
          Q, K, V = (np.stack(np.split(A, n_heads, -1), 1) for A in (X @ Wq, C @ Wk, C @ Wv))
          s = Q @ K.swapaxes(-1, -2) / np.sqrt(Q.shape[-1])
          return (np.exp(s - np.logaddexp.reduce(s, -1, keepdims=True)) @ V).reshape(X.shape) @ Wo
  - message: You return the joined heads. Multiply them by `Wo`, which is what mixes them.
    code: |
      import numpy as np

      def multi_head_attention(X, Wq, Wk, Wv, Wo, n_heads, context=None):
          C = X if context is None else context
          Q, K, V = (np.stack(np.split(A, n_heads, -1)) for A in (X @ Wq, C @ Wk, C @ Wv))
          s = Q @ K.swapaxes(-1, -2) / np.sqrt(Q.shape[-1])
          return np.concatenate(np.exp(s - np.logaddexp.reduce(s, -1, keepdims=True)) @ V, -1)
alternatives:
  - |
    import numpy as np

    def multi_head_attention(X, Wq, Wk, Wv, Wo, n_heads, context=None):
        C = X if context is None else context
        size = len(Wq) // n_heads
        Y = np.zeros(X.shape)
        for start in range(0, len(Wq), size):
            own = slice(start, start + size)
            s = np.einsum("nti,ij,nsj->nts", X, Wq[:, own] @ Wk[:, own].T, C) / size**0.5
            e = np.exp(s - s.max(axis=2)[..., None])
            Y += (e / e.sum(axis=2)[..., None]) @ C @ Wv[:, own] @ Wo[own]
        return Y
  - |
    import numpy as np


    def multi_head_attention(X, Wq, Wk, Wv, Wo, n_heads, context=None):
        C = X if context is None else context
        n, T, d = X.shape
        size = d // n_heads

        def split(A):
            return A.reshape(n, -1, n_heads, size).transpose(0, 2, 1, 3)

        Q, K, V = split(X @ Wq), split(C @ Wk), split(C @ Wv)
        scores = Q @ K.swapaxes(-1, -2) / np.sqrt(size)
        weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
        weights /= weights.sum(axis=-1, keepdims=True)
        return (weights @ V).transpose(0, 2, 1, 3).reshape(n, T, d) @ Wo
equivalent:
  - mutant: scores = Q @ K.swapaxes(-1, 2) / np.sqrt(Q.shape[-1])
    why: The split keys always have four axes, so axis 2 is axis -2.
follow_up:
  question: With $d$ fixed, what grows when you go from one head to eight?
  answer: |
    Not the parameters, which stay at $4d^2$, and not the work in the matrix products, since eight heads are each an
    eighth as wide. There are eight times as many attention weights to compute and store, one $T \times S$ table for each
    head. In exchange for that variety, each table of scores has a rank of at most $d/8$.
related: [rotary-embeddings, low-rank-adapter]
