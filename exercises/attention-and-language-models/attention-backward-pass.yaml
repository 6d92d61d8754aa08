format: 1
title: Attention's backward pass
difficulty: hard
order: 140
prompt: |
  Attention learns where to look only because a gradient flows back through its weights. The forward pass is

  $$
  S = \frac{QK^\top}{\sqrt{d_k}} \qquad A = \operatorname{softmax}(S) \qquad O = AV
  $$

  The rows of $Q$, $K$ and $V$ are the queries, keys and values, and $d_k$ is the length of a key. The softmax turns each
  row of the scores $S$ into weights $A$ that sum to 1. In **causal** attention, $S_{ij}$ is first replaced with $-\infty$
  wherever $j > i$.

  Write `attention_backward(Q, K, V, grad_out, causal=False)`. Given `grad_out`, the gradient $\partial L / \partial O$ of
  some loss $L$, it returns the tuple `(dQ, dK, dV)` of the gradients of $L$, each in the shape of its input.

  You will need the derivative of a softmax. Within one row, where $\delta_{jl}$ is 1 if $j = l$ and 0 otherwise,

  $$
  \frac{\partial A_{ij}}{\partial S_{il}} = A_{ij}\,(\delta_{jl} - A_{il})
  $$

  - `Q`, `K`, `V` and `grad_out` are float arrays of shapes `(..., n, d_k)`, `(..., m, d_k)`, `(..., m, d_v)` and
    `(..., n, d_v)`. Every size is at least 1.
  - The `...` stands for any number of batch axes, or none, and is the same for all four.
  - If `causal` is true, then $m = n$.
  - Scores can reach the thousands. Derive the gradients exactly, without finite differences.
entrypoint: attention_backward
starter: |
  import numpy as np


  def attention_backward(Q, K, V, grad_out, causal=False):
      """Return (dQ, dK, dV), the gradients of the loss with respect to Q, K and V.

      Q: (..., n, d_k)    K: (..., m, d_k)    V: (..., m, d_v)
      grad_out: (..., n, d_v), the gradient with respect to the output
      """
      ...
solution: |
  import numpy as np


  def transposed(M):
      return M.swapaxes(-1, -2)


  def attention_backward(Q, K, V, grad_out, causal=False):
      scale = np.sqrt(Q.shape[-1])
      S = Q @ transposed(K) / scale
      if causal:
          S = np.where(np.tril(np.ones_like(S)), S, -np.inf)
      A = np.exp(S - S.max(axis=-1, keepdims=True))
      A /= A.sum(axis=-1, keepdims=True)

      dA = grad_out @ transposed(V)
      dS = A * (dA - (A * dA).sum(axis=-1, keepdims=True))
      return dS @ K / scale, transposed(dS) @ Q / scale, transposed(A) @ grad_out
rules:
  vectorised: true
  keep_arguments: true
hints:
  - Recompute $A$, then undo the three steps in reverse order. For a product $Z = XY$, the gradients are $dZ\,Y^\top$ and
    $X^\top dZ$.
  - Summing the softmax derivative over $j$ gives $dS_{il} = A_{il}\,(dA_{il} - \sum_j A_{ij}\,dA_{ij})$. Masked entries
    have $A_{il} = 0$, so they need no further care.
  - With `T` swapping the last two axes, `dV = T(A) @ grad_out` and `dA = grad_out @ T(V)`. Then
    `dS = A * (dA - (A * dA).sum(-1, keepdims=True))`, and `dQ` and `dK` are `dS @ K` and `T(dS) @ Q`, each divided by
    `sqrt(d_k)`.
examples:
  - setup: |
      Q, K, V = np.array([[0.0]]), np.array([[1.0], [-1.0]]), np.array([[6.0], [2.0]])
    call: attention_backward(Q, K, V, np.array([[1.0]]))
    expect: ([[2.0]], [[0.0], [0.0]], [[0.5], [0.5]])
    explain: Both weights are 0.5, which gives `dV`, and the output is 4. The values lie 2 above and below it, so the scores
      have gradients of 1 and −1, and `dQ` is 1 × 1 + (−1) × (−1). With a query of 0, the keys make no difference.
  - setup: |
      Q, K, V = np.array([[1.0], [3.0]]), np.array([[2.0], [2.0]]), np.array([[6.0], [2.0]])
    call: attention_backward(Q, K, V, np.array([[1.0], [1.0]]), causal=True)
    expect: ([[0.0], [0.0]], [[3.0], [-3.0]], [[1.5], [0.5]])
    explain: The first query sees one key, so its gradient all goes to the first value. The second has score gradients of 1
      and −1. Times its query they give `dK`, and times the two equal keys they cancel.
tests:
  - name: random queries
    setup: |
      Q, K, V, grad_out = (rng.normal(size=shape).round(2) for shape in [(n, 2), (3, 2), (3, 1), (n, 1)])
    call: attention_backward(Q, K, V, grad_out)
    sizes: [1, 3, 40]
  - name: random causal attention
    setup: |
      Q, K, V, grad_out = rng.normal(size=(4, n, 2)).round(2)
    call: attention_backward(Q, K, V, grad_out, causal=True)
    sizes: [1, 3, 12]
  - name: two batch axes
    setup: |
      Q, K, V, grad_out = (rng.normal(size=(2, 3, *shape)).round(2) for shape in [(4, 5), (6, 5), (6, 2), (4, 2)])
    call: attention_backward(Q, K, V, grad_out)
  - name: a causal batch
    call: attention_backward(*rng.normal(size=(4, 2, 3, 4)).round(2), causal=True)
  - name: very large scores
    setup: |
      Q, K = np.array([[40.0], [-40.0], [30.0]]), np.array([[50.0], [50.02], [-50.0]])
    call: attention_backward(Q, K, np.array([[1.0], [2.0], [4.0]]), np.array([[1.0], [-0.5], [0.3]]), causal=True)
    compare: {atol: 1e-8}
mistakes:
  - message: You use `A * (1 - A)` as the softmax's derivative, which is only the diagonal. Raising one score also lowers
      the other weights in its row.
    code: |
      import numpy as np

      def attention_backward(Q, K, V, grad_out, causal=False):
          c = Q.shape[-1] ** -0.5
          S = c * Q @ K.swapaxes(-1, -2) + (np.log(np.tri(K.shape[-2])) if causal else 0)
          A = np.exp(S - np.logaddexp.reduce(S, -1, keepdims=True))
          dS = c * A * (1 - A) * (grad_out @ V.swapaxes(-1, -2))
          return dS @ K, dS.swapaxes(-1, -2) @ Q, A.swapaxes(-1, -2) @ grad_out
  - message: Your `dQ` and `dK` are too large by `sqrt(d_k)`. The scaling of the scores applies on the way back too.
    code: |
      import numpy as np

      def attention_backward(Q, K, V, grad_out, causal=False):
          S = Q @ K.swapaxes(-1, -2) / Q.shape[-1] ** 0.5 + (np.log(np.tri(K.shape[-2])) if causal else 0)
          A = np.exp(S - np.logaddexp.reduce(S, -1, keepdims=True))
          dA = grad_out @ V.swapaxes(-1, -2)
          dS = A * (dA - (A * dA).sum(-1, keepdims=True))
          return dS @ K, dS.swapaxes(-1, -2) @ Q, A.swapaxes(-1, -2) @ grad_out
  - message: Your gradients are those of attention with no mask. Apply the causal mask when you recompute the weights.
    code: |
      import numpy as np

      def attention_backward(Q, K, V, grad_out, causal=False):
          c = Q.shape[-1] ** -0.5
          S = c * Q @ K.swapaxes(-1, -2)
          A = np.exp(S - np.logaddexp.reduce(S, -1, keepdims=True))
          dA = grad_out @ V.swapaxes(-1, -2)
          dS = c * A * (dA - (A * dA).sum(-1, keepdims=True))
          return dS @ K, dS.swapaxes(-1, -2) @ Q, A.swapaxes(-1, -2) @ grad_out
alternatives:
  - |
    import numpy as np

    def attention_backward(Q, K, V, grad_out, causal=False):
        c, m = Q.shape[-1] ** -0.5, K.shape[-2]
        S = c * np.einsum("...id,...jd->...ij", Q, K)
        if causal:
            S = S + np.triu(np.full((m, m), -np.inf), 1)
        A = np.exp(S - np.logaddexp.reduce(S, axis=-1, keepdims=True))
        jacobian = A[..., :, None] * (np.eye(m) - A[..., None, :])
        dS = c * np.einsum("...iv,...jv,...ijl->...il", grad_out, V, jacobian)
        return dS @ K, np.einsum("...ij,...id->...jd", dS, Q), np.einsum("...ij,...iv->...jv", A, grad_out)
  - |
    import numpy as np


    def attention_backward(Q, K, V, grad_out, causal=False):
        scale = np.sqrt(Q.shape[-1])
        S = Q @ K.swapaxes(-1, -2) / scale
        if causal:
            S = np.where(np.tri(S.shape[-1], dtype=bool), S, -np.inf)
        A = np.exp(S - S.max(axis=-1, keepdims=True))
        A /= A.sum(axis=-1, keepdims=True)
        dA = grad_out @ V.swapaxes(-1, -2)
        dS = A * (dA - (A * dA).sum(axis=-1, keepdims=True)) / scale
        return dS @ K, dS.swapaxes(-1, -2) @ Q, A.swapaxes(-1, -2) @ grad_out
plots:
  - title: A saturated softmax stops learning
    caption: One query chooses between the keys +1 and −1. Once it strongly prefers either, its own gradient all but
      vanishes, while the favoured value still gets a gradient of nearly 1.
    x_label: query
    y_label: gradient
    setup: |
      queries = np.linspace(-4, 4, 81)
      K, V = np.array([[1.0], [-1.0]]), np.array([[1.0], [0.0]])
      grads = [attention_backward(np.array([[q]]), K, V, np.ones((1, 1))) for q in queries]
    curves:
      - {name: query, x: queries, y: '[g[0][0][0] for g in grads]'}
      - {name: first value, x: queries, y: '[g[2][0][0] for g in grads]'}
      - {name: second value, x: queries, y: '[g[2][1][0] for g in grads]'}
follow_up:
  question: Add up the rows of `dK`. What do you get, and what does that say about a bias in the layer that makes the keys?
  answer: |
    Zero. Adding one vector to every key raises all of a query's scores by the same amount, and the softmax ignores that.
    So in this form of attention a bias on the keys has no gradient and no effect. It also makes a quick check on your
    code.
related: [finite-difference-check, transformer-block-kv-cache]
