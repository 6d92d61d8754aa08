format: 1
title: Embeddings and their gradient
difficulty: easy
order: 30
prompt: |
  A network cannot do sums with token ids, so its first layer swaps each id for a learnt vector: row $v$ of a table $E$
  stands for token $v$. A row that is used in several places receives the gradient from all of them:

  $$
  y_p = E_{\text{id}_p} \qquad\qquad \frac{\partial L}{\partial E_v} = \sum_{p \,:\, \text{id}_p = v} \frac{\partial L}{\partial y_p}
  $$

  Here $p$ is a position in the input, $\text{id}_p$ is the token there, $y_p$ is its vector, and $L$ is the loss.

  Write two functions. All the arrays are NumPy arrays, and `ids` holds integers from 0 to $V - 1$, in any shape with
  one axis or more, such as `(n,)` or `(n, T)`.

  - `embed(table, ids)` takes a table of shape `(V, d)`, and returns the vectors in shape `ids.shape + (d,)`.
  - `embed_backward(grad_out, ids, vocab_size, frozen_id=None)` takes $\partial L / \partial y$ in shape
    `ids.shape + (d,)`, and returns $\partial L / \partial E$ in shape `(V, d)`, where $V$ is `vocab_size`.

  A token that is never used has a gradient of zero. If `frozen_id` is given, that token's row of the gradient is set to
  zero too, which is how the vector for padding is kept from learning.
entrypoint: [embed, embed_backward]
starter: |
  import numpy as np


  def embed(table, ids):
      """Return the row of the (V, d) table for each id, in shape ids.shape + (d,)."""
      ...


  def embed_backward(grad_out, ids, vocab_size, frozen_id=None):
      """Return the gradient of the table, shape (V, d), with row frozen_id zeroed."""
      ...
solution: |
  import numpy as np


  def embed(table, ids):
      return table[ids]


  def embed_backward(grad_out, ids, vocab_size, frozen_id=None):
      grad = np.zeros((vocab_size, grad_out.shape[-1]))
      np.add.at(grad, ids, grad_out)
      if frozen_id is not None:
          grad[frozen_id] = 0
      return grad
rules:
  vectorised: true
  keep_arguments: true
hints:
  - Indexing a matrix with an integer array of any shape gives one row for each entry.
  - Going forwards copies rows out, so going backwards adds them in. Take care that a repeated id adds every time.
  - Start from zeros and call `np.add.at(grad, ids, grad_out)`. Then zero the frozen row, if `frozen_id is not None`.
examples:
  - call: embed(np.array([[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]), np.array([2, 0, 2]))
    expect: [[5.0, 6.0], [1.0, 2.0], [5.0, 6.0]]
    explain: Row 2 is used twice, and row 1 not at all.
  - call: embed_backward(np.array([[1.0, 0.5], [2.0, 2.0], [3.0, -1.0]]), np.array([2, 0, 2]), 3)
    expect: [[2.0, 2.0], [0.0, 0.0], [4.0, -0.5]]
    explain: Row 2 gets the sum of the first and last gradients.
tests:
  - name: a random batch
    setup: |
      table = rng.normal(size=(5, 2)).round(2)
      ids = rng.integers(0, 5, size=(n, 3))
      grad_out = rng.normal(size=(n, 3, 2)).round(2)
    call: (embed(table, ids), embed_backward(grad_out, ids, 5))
    sizes: [1, 4, 100]
  - name: token 0 is frozen
    call: embed_backward(rng.normal(size=(4, 3)).round(2), np.array([1, 0, 2, 0]), 3, frozen_id=0)
  - name: another token is frozen
    call: embed_backward(rng.normal(size=(2, 2, 3)).round(2), np.array([[0, 2], [2, 1]]), 6, frozen_id=2)
  - name: three axes of ids, and vectors of length 1
    setup: |
      ids = rng.integers(0, 3, size=(2, 3, 4))
    call: (embed(np.array([[0.5], [1.5], [-2.0]]), ids), embed_backward(rng.normal(size=(2, 3, 4, 1)).round(2), ids, 3))
mistakes:
  - message: A repeated token keeps only its last gradient. That is what `grad[ids] += grad_out` does, so use `np.add.at`.
    code: |
      import numpy as np

      def embed(table, ids):
          return table[ids]

      def embed_backward(grad_out, ids, vocab_size, frozen_id=None):
          grad = np.zeros((vocab_size, grad_out.shape[-1]))
          grad[ids] += grad_out
          if frozen_id is not None:
              grad[frozen_id] = 0
          return grad
  - message: Token 0 is never frozen. Python counts 0 as false, so test `frozen_id is not None`.
    code: |
      import numpy as np

      def embed(table, ids):
          return table[ids]

      def embed_backward(grad_out, ids, vocab_size, frozen_id=None):
          grad = np.zeros((vocab_size, grad_out.shape[-1]))
          np.add.at(grad, ids, grad_out)
          if frozen_id:
              grad[frozen_id] = 0
          return grad
  - message: You average the gradients of a repeated token. The chain rule adds them.
    code: |
      import numpy as np

      def embed(table, ids):
          return table[ids]

      def embed_backward(grad_out, ids, vocab_size, frozen_id=None):
          grad = np.zeros((vocab_size, grad_out.shape[-1]))
          np.add.at(grad, ids, grad_out)
          if frozen_id is not None:
              grad[frozen_id] = 0
          return grad / np.maximum(1, np.bincount(ids.ravel(), minlength=vocab_size))[:, None]
alternatives:
  - |
    import numpy as np

    def embed(table, ids):
        return np.eye(len(table))[ids] @ table

    def embed_backward(grad_out, ids, vocab_size, frozen_id=None):
        one_hot = np.eye(vocab_size)[ids.ravel()] * (np.arange(vocab_size) != frozen_id)
        return one_hot.T @ grad_out.reshape(ids.size, -1)
  - |
    import numpy as np


    def embed(table, ids):
        return table[ids]


    def embed_backward(grad_out, ids, vocab_size, frozen_id=None):
        grad = np.zeros((vocab_size, grad_out.shape[-1]))
        np.add.at(grad, ids, grad_out)
        if frozen_id is not None:
            grad[frozen_id] = 0
        return grad
follow_up:
  question: Which dense layer computes exactly the same thing as `embed`, and why is it not written that way?
  answer: |
    One with weights $E$ and no bias, applied to one-hot vectors $H$. Its output is $HE$ and its gradient is $H^\top G$,
    where $G$ is `grad_out`. That takes $Vd$ multiplications for each token, nearly all by zero, where the lookup copies
    $d$ numbers.
related: [sinusoidal-positions]
