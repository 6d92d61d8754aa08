format: 1
title: Scaled dot-product attention
difficulty: medium
order: 70
prompt: |
  Attention is a dictionary lookup made soft. A **query** is compared with every **key**, and the answer is an average
  of the keys' **values**, weighted by how well each one matched. It is how one token gathers what it needs from others.

  $$
  s_{ij} = \frac{q_i \cdot k_j}{\sqrt{d_k}} \qquad
  a_{ij} = \frac{e^{s_{ij}}}{\sum_{l} e^{s_{il}}} \qquad
  o_i = \sum_j a_{ij} v_j
  $$

  Here $q_i$, $k_j$ and $v_j$ are rows of $Q$, $K$ and $V$, and $d_k$ is the length of a query or key. The score $s_{ij}$
  becomes the weight $a_{ij}$ that query $i$ gives to key $j$, and $o_i$ is the output for that query.

  Write `attention(Q, K, V)`, which returns the tuple `(output, weights)`.

  - The inputs are float arrays of shapes `(..., n, d_k)`, `(..., m, d_k)` and `(..., m, d_v)`. Every size is at least 1.
  - The `...` stands for any number of batch axes, or none. They are the same for all three, and each entry of the batch
    is a separate problem.
  - `output` has shape `(..., n, d_v)`, and `weights` has shape `(..., n, m)`.
  - Scores can be as large as ±10,000, and the result must stay finite.
entrypoint: attention
starter: |
  import numpy as np


  def attention(Q, K, V):
      """Return (output, weights), of shapes (..., n, d_v) and (..., n, m).

      Q: (..., n, d_k) queries
      K: (..., m, d_k) keys
      V: (..., m, d_v) values
      """
      ...
solution: |
  import numpy as np


  def attention(Q, K, V):
      scores = Q @ K.swapaxes(-1, -2) / np.sqrt(Q.shape[-1])
      weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
      weights /= weights.sum(axis=-1, keepdims=True)
      return weights @ V, weights
rules:
  vectorised: true
hints:
  - One matrix product gives all the scores, and another gives all the outputs. The `@` operator handles batch axes.
  - With batch axes, `K.T` reverses too many of them. Swap only the last two. To avoid overflow, subtract each row's
    largest score before you exponentiate.
  - The scores are `Q @ K.swapaxes(-1, -2) / np.sqrt(Q.shape[-1])`. Take a stable softmax along `axis=-1`, and return
    `weights @ V, weights`.
examples:
  - call: attention(np.array([[0.0, 0.0]]), np.array([[1.0, 0.0], [0.0, 1.0]]), np.array([[10.0], [20.0]]))
    expect: ([[15.0]], [[0.5, 0.5]])
    explain: The query matches both keys equally, so it gets the plain average of the values.
  - setup: |
      Q = np.array([[1.0, 1.0, 0.0, 0.0]])
      K = np.array([[1.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 1.0]])
    call: attention(Q, K, np.array([[10.0], [20.0]]))
    expect: ([[12.6894142]], [[0.73105858, 0.26894142]])
    explain: The dot products are 2 and 0. Divided by √4 they are 1 and 0, so the weights are in the ratio e to 1.
tests:
  - name: random queries
    setup: |
      Q, K, V = (rng.normal(size=shape).round(2) for shape in [(n, 2), (3, 2), (3, 4)])
    call: attention(Q, K, V)
    sizes: [1, 3, 50]
  - name: two batch axes
    setup: |
      Q, K, V = (rng.normal(size=(2, 3, *shape)).round(2) for shape in [(4, 5), (6, 5), (6, 2)])
    call: attention(Q, K, V)
  - name: a batch with every size equal
    call: attention(*rng.normal(size=(3, 2, 2, 2)).round(2))
  - name: a single key
    call: attention(np.array([[1.0], [-3.0]]), np.array([[2.0]]), np.array([[4.0, 5.0]]))
  - name: huge scores of both signs
    call: attention(np.array([[100.0], [-100.0], [0.1]]), np.array([[90.0], [89.99], [20.0]]), np.array([[1.0], [2.0], [3.0]]))
mistakes:
  - message: Your scores are not scaled. Divide the dot products by `sqrt(d_k)` before the softmax.
    code: |
      import numpy as np

      def attention(Q, K, V):
          s = Q @ K.swapaxes(-1, -2)
          a = np.exp(s - np.logaddexp.reduce(s, axis=-1, keepdims=True))
          return a @ V, a
  - message: You scale by the length of the values. The dot products run over the length of the keys, `Q.shape[-1]`.
    code: |
      import numpy as np

      def attention(Q, K, V):
          s = Q @ K.swapaxes(-1, -2) / np.sqrt(V.shape[-1])
          a = np.exp(s - np.logaddexp.reduce(s, axis=-1, keepdims=True))
          return a @ V, a
  - message: Your weights sum to 1 over the queries. Each query shares its attention among the keys, along `axis=-1`.
    code: |
      import numpy as np

      def attention(Q, K, V):
          s = Q @ K.swapaxes(-1, -2) / np.sqrt(Q.shape[-1])
          a = np.exp(s - np.logaddexp.reduce(s, axis=-2, keepdims=True))
          return a @ V, a
  - message: A row far below the largest score of the whole array underflows to 0/0. Subtract each row's own maximum.
    code: |
      import numpy as np

      def attention(Q, K, V):
          s = Q @ K.swapaxes(-1, -2) / np.sqrt(Q.shape[-1])
          a = np.exp(s - s.max())
          a /= a.sum(axis=-1, keepdims=True)
          return a @ V, a
alternatives:
  - |
    import numpy as np

    def attention(Q, K, V):
        scores = np.einsum("...id,...jd->...ij", Q * K.shape[-1] ** -0.5, K)
        weights = np.exp(scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True))
        return np.einsum("...ij,...jd->...id", weights, V), weights
  - |
    import numpy as np


    def attention(Q, K, V):
        scores = Q @ K.swapaxes(-1, -2) / np.sqrt(Q.shape[-1])
        weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
        weights /= weights.sum(axis=-1, keepdims=True)
        return weights @ V, weights
plots:
  - title: Why divide by the square root?
    caption: Random queries meet 16 random keys. With the scaling, the favourite key gets about a quarter of the weight
      at any width. With the scaling undone, it takes nearly everything as the vectors grow longer.
    x_label: length of a key
    y_label: mean of the largest weight
    setup: |
      widths = [4, 8, 16, 32, 64, 128, 256]
      draws = [rng.normal(size=(2, 8, 16, d)) for d in widths]
    curves:
      - name: scaled
        x: widths
        y: '[np.max(attention(Q, K, K)[1], axis=-1).mean() for Q, K in draws]'
      - name: scaling undone
        x: widths
        y: '[np.max(attention(Q * Q.shape[-1] ** 0.5, K, K)[1], axis=-1).mean() for Q, K in draws]'
follow_up:
  question: What happens to the output if you shuffle the keys, and the values with them?
  answer: |
    Nothing. The columns of the weights are shuffled in the same way, and each output is the same sum in another order.
    Attention treats its keys as a set, which is why a transformer has to be told about positions separately.
related: [causal-and-padding-masks, multi-head-attention]
