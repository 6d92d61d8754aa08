format: 1
title: Back through a dense layer
difficulty: medium
order: 60
prompt: |
  **Backpropagation** gives every layer one job. It is told how the loss $L$ changes with the layer's outputs, and must
  say how $L$ changes with its parameters and with its inputs. That last answer is what the layer before is told.

  The layer is $Z = XW + b$, or $Z_{ik} = \sum_j X_{ij} W_{jk} + b_k$ for sample $i$, feature $j$ and unit $k$. You are
  given $G_{ik} = \partial L / \partial Z_{ik}$. For any one number $\theta$ in $X$, $W$ or $b$, the chain rule adds up
  its effect through every output:

  $$
  \frac{\partial L}{\partial \theta} = \sum_{i,k} G_{ik} \, \frac{\partial Z_{ik}}{\partial \theta}
  $$

  Write `dense_backward(X, W, G)`, which returns the tuple `(dX, dW, db)` of the gradients of $L$.

  - `W` has shape `(d, m)`. `X` is one sample `(d,)`, a batch `(n, d)` or a batch of sequences `(n, t, d)`, in which
    every position counts as a sample. `G` has the shape of `X`, but with a last axis of length $m$.
  - `dX` has the shape of `X`, `dW` has shape `(d, m)`, and `db` has shape `(m,)`.
  - All three arguments are float arrays with no empty axis.
  - If the loss is a mean over samples, `G` already includes that factor. Do not divide again.
entrypoint: dense_backward
starter: |
  import numpy as np


  def dense_backward(X, W, G):
      """Return (dX, dW, db) for the layer X @ W + b, given G, the gradient at its outputs."""
      ...
solution: |
  import numpy as np


  def dense_backward(X, W, G):
      d, m = W.shape
      inputs, grads = X.reshape(-1, d), G.reshape(-1, m)
      return G @ W.T, inputs.T @ grads, grads.sum(axis=0)
rules:
  vectorised: true
  keep_arguments: true
hints:
  - Ask which outputs each number touches. $X_{ij}$ touches every unit of sample $i$, and $W_{jk}$ touches unit $k$ of
    every sample.
  - So $\partial L / \partial X_{ij} = \sum_k G_{ik} W_{jk}$ and $\partial L / \partial W_{jk} = \sum_i X_{ij} G_{ik}$.
    Both are matrix products.
  - The first result is `G @ W.T`. For the others, reshape `X` to `(-1, d)` and `G` to `(-1, m)`, then use `X.T @ G` and
    `G.sum(axis=0)`.
examples:
  - setup: |
      X = np.array([[1.0, 2.0], [3.0, -1.0]])
      W = np.array([[1.0, 4.0], [0.0, 2.0]])
      G = np.array([[1.0, 0.0], [2.0, 1.0]])
    call: dense_backward(X, W, G)
    expect: ([[1.0, 0.0], [6.0, 2.0]], [[7.0, 3.0], [0.0, -1.0]], [3.0, 1.0])
    explain: The top left weight meets the inputs 1 and 3, with gradients 1 and 2, so its gradient is 1 × 1 + 3 × 2.
  - call: dense_backward(np.array([2.0, 5.0]), np.array([[3.0], [-1.0]]), np.array([0.5]))
    expect: ([1.5, -0.5], [[1.0], [2.5]], [0.5])
    explain: With one sample and one unit, each input's gradient is 0.5 times its weight, and each weight's gradient is
      0.5 times its input.
tests:
  - name: random batches
    setup: |
      X, W, G = (rng.normal(size=shape).round(2) for shape in [(n, 2), (2, 3), (n, 3)])
    call: dense_backward(X, W, G)
    sizes: [1, 4, 100]
  - name: batches of sequences
    setup: |
      X, W, G = (rng.normal(size=shape).round(2) for shape in [(n, 2, 3), (3, 2), (n, 2, 2)])
    call: dense_backward(X, W, G)
    sizes: [1, 5]
  - name: every axis has the same length
    call: dense_backward(*rng.normal(size=(3, 3, 3)).round(2))
  - name: one sample without a batch axis
    call: dense_backward(np.array([1.0, -2.0]), np.array([[0.5, 1.0], [2.0, -3.0]]), np.array([4.0, 0.25]))
mistakes:
  - message: You average the parameters' gradients over the samples. The chain rule sums them, and any `1 / n` is
      already inside `G`.
    code: |
      import numpy as np

      def dense_backward(X, W, G):
          d, m = W.shape
          inputs, grads = X.reshape(-1, d), G.reshape(-1, m)
          return G @ W.T, inputs.T @ grads / len(grads), grads.mean(axis=0)
  - message: Your `dW` is transposed. It must be laid out like `W`, with a row for each feature.
    code: |
      import numpy as np

      def dense_backward(X, W, G):
          d, m = W.shape
          inputs, grads = X.reshape(-1, d), G.reshape(-1, m)
          return G @ W.T, grads.T @ inputs, grads.sum(axis=0)
  - message: Your `db` has a number for each sample. A bias belongs to a unit, so sum `G` over the samples.
    code: |
      import numpy as np

      def dense_backward(X, W, G):
          d, m = W.shape
          inputs, grads = X.reshape(-1, d), G.reshape(-1, m)
          return G @ W.T, inputs.T @ grads, grads.sum(axis=1)
  - message: Your `dX` uses `W` the forward way round. Going back from units to features needs `W.T`.
    code: |
      import numpy as np

      def dense_backward(X, W, G):
          d, m = W.shape
          inputs, grads = X.reshape(-1, d), G.reshape(-1, m)
          return G @ W, inputs.T @ grads, grads.sum(axis=0)
alternatives:
  - |
    import numpy as np

    def dense_backward(X, W, G):
        samples = tuple(range(X.ndim - 1))
        return np.inner(G, W), np.tensordot(X, G, axes=(samples, samples)), G.sum(axis=samples)
  - |
    def dense_backward(X, W, G):
        d, m = W.shape
        inputs, upstream = X.reshape(-1, d), G.reshape(-1, m)
        return (upstream @ W.T).reshape(X.shape), inputs.T @ upstream, upstream.sum(axis=0)
follow_up:
  question: How does the cost of this backward pass compare with the forward pass, and with finding `dW` by finite
    differences?
  answer: |
    The forward pass is one matrix product of $ndm$ multiplications, and the backward pass is two of that size. Finite
    differences need at least one more forward pass for each of the $dm$ weights. The price of the saving is memory:
    `dW` needs `X`, so every layer's input has to be kept until the gradient comes back.
related: [softmax-cross-entropy, unbroadcast-gradient, finite-difference-check]
