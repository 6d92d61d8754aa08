format: 1
title: A low-rank adapter
difficulty: medium
order: 120
prompt: |
  Fine-tuning a large model means a gradient for every weight, and a new copy of the model for every task. A **low-rank
  adapter** (LoRA) freezes each weight matrix, and learns a correction that is the product of two thin ones:

  $$
  Y = XW + \frac{\alpha}{r}\, X A B
  $$

  The input $X$ has shape `(n, d_in)`, and the frozen weights $W$ have shape `(d_in, d_out)`. The adapter is $A$, of shape
  `(d_in, r)`, and $B$, of shape `(r, d_out)`, where $r \ge 1$ is its rank. The positive number $\alpha$ sets its strength.

  Write two functions. All the arrays hold floats.

  - `merge_adapter(W, A, B, alpha)` returns the single matrix $W'$ for which $Y = XW'$ whatever $X$ is.
  - `train_adapter(X, target, W, A, B, alpha, lr, steps)` starts from the given $A$ and $B$, takes `steps` steps of
    gradient descent, and returns the new `(A, B)`. `steps` may be 0.

  The loss is the squared error against the `target` $T$, which has the shape of $Y$, summed over the outputs and
  averaged over the $n \ge 1$ samples:

  $$
  L = \frac{1}{2n} \sum_{i,j} (Y_{ij} - T_{ij})^2
  $$

  Work out its gradients yourself. Each step computes both at the current $A$ and $B$, and then subtracts `lr` times its
  gradient from each matrix. $W$ never changes.
entrypoint: [merge_adapter, train_adapter]
starter: |
  import numpy as np


  def merge_adapter(W, A, B, alpha):
      """Return the (d_in, d_out) weights with the adapter folded in."""
      ...


  def train_adapter(X, target, W, A, B, alpha, lr, steps):
      """Return (A, B) after `steps` steps of gradient descent, with W frozen."""
      ...
solution: |
  import numpy as np


  def merge_adapter(W, A, B, alpha):
      return W + alpha / len(B) * A @ B


  def train_adapter(X, target, W, A, B, alpha, lr, steps):
      scale = alpha / len(B)
      for _ in range(steps):
          hidden = X @ A
          error = X @ W + scale * hidden @ B - target
          upstream = scale * error / len(X)
          A, B = A - lr * X.T @ (upstream @ B.T), B - lr * hidden.T @ upstream
      return A, B
rules:
  vectorised: true
  keep_arguments: true
hints:
  - The adapter is a network of two dense layers with no activation between them. Its hidden layer is $XA$.
  - The gradient of $L$ with respect to $Y$ is $(Y - T)/n$. Multiply that by $\alpha/r$, and pass it back through $B$ and
    then through $A$.
  - With `G = alpha / r * (Y - target) / n`, the gradients are `X.T @ G @ B.T` for `A` and `(X @ A).T @ G` for `B`. Compute
    both before you change either, and avoid `-=` on the caller's arrays.
snippets:
  layer: &layer |
    X, target = rng.normal(size=(n, 3)).round(2), rng.normal(size=(n, 4)).round(2)
    W, A, B = (rng.normal(0, 0.4, size=shape).round(2) for shape in [(3, 4), (3, 2), (2, 4)])
examples:
  - call: merge_adapter(np.eye(2), np.array([[1.0], [2.0]]), np.array([[3.0, 0.5]]), 2.0)
    expect: [[7.0, 1.0], [12.0, 3.0]]
    explain: The rank is 1, so twice `[[3, 0.5], [6, 1]]` is added to the identity.
  - setup: |
      X, target, W = np.array([[2.0]]), np.array([[5.0]]), np.array([[1.0]])
    call: train_adapter(X, target, W, np.array([[0.5]]), np.array([[0.0]]), 1.0, 0.1, 1)
    expect: ([[0.5]], [[0.3]])
    explain: The output is 2, so the error is −3. The product $XA$ is 1, so `B` has a gradient of −3. The gradient of `A`
      passes through `B`, which is still 0.
tests:
  - name: a few steps on random data
    setup: *layer
    call: train_adapter(X, target, W, A, B, 3.0, 0.05, 2)
    sizes: [1, 5, 100]
  - name: merging an adapter of rank 2
    setup: [n = 1, *layer]
    call: merge_adapter(W, A, B, 5.0)
  - name: a long run from B = 0
    setup: [n = 12, *layer]
    call: train_adapter(X, target, W, A, np.zeros((2, 4)), 1.0, 0.1, 40)
  - name: no steps
    setup: [n = 2, *layer]
    call: train_adapter(X, target, W, A, B, 2.0, 0.1, 0)
mistakes:
  - message: The gradient of `A` uses a `B` that has already moved. Compute both gradients before you change either matrix.
    code: |
      def merge_adapter(W, A, B, alpha):
          return W + alpha / len(B) * A @ B

      def train_adapter(X, target, W, A, B, alpha, lr, steps):
          for _ in range(steps):
              G = alpha / len(B) * X.T @ (X @ merge_adapter(W, A, B, alpha) - target) / len(X)
              B = B - lr * A.T @ G
              A = A - lr * G @ B.T
          return A, B
  - message: The factor `alpha / r` is in your output but not in your gradients. The chain rule carries it into both.
    code: |
      def merge_adapter(W, A, B, alpha):
          return W + alpha / len(B) * A @ B

      def train_adapter(X, target, W, A, B, alpha, lr, steps):
          for _ in range(steps):
              G = X.T @ (X @ merge_adapter(W, A, B, alpha) - target) / len(X)
              A, B = A - lr * G @ B.T, B - lr * A.T @ G
          return A, B
  - message: You average the error over the outputs as well as the samples. Divide by `n` alone.
    code: |
      def merge_adapter(W, A, B, alpha):
          return W + alpha / len(B) * A @ B

      def train_adapter(X, target, W, A, B, alpha, lr, steps):
          for _ in range(steps):
              G = alpha / len(B) * X.T @ (X @ merge_adapter(W, A, B, alpha) - target) / target.size
              A, B = A - lr * G @ B.T, B - lr * A.T @ G
          return A, B
alternatives:
  - |
    import numpy as np

    def merge_adapter(W, A, B, alpha):
        return W + alpha * np.mean([np.outer(a, b) for a, b in zip(A.T, B)], axis=0)

    def train_adapter(X, target, W, A, B, alpha, lr, steps):
        gram, cross = X.T @ X / len(X), X.T @ target / len(X)
        for _ in range(steps):
            move = lr * alpha / A.shape[1] * (cross - gram @ merge_adapter(W, A, B, alpha))
            A, B = A + move @ B.T, B + A.T @ move
        return A, B
  - |
    import numpy as np


    def merge_adapter(W, A, B, alpha):
        return W + alpha / A.shape[1] * A @ B


    def train_adapter(X, target, W, A, B, alpha, lr, steps):
        scale = alpha / A.shape[1]
        for _ in range(steps):
            error = X @ merge_adapter(W, A, B, alpha) - target
            grad = scale * X.T @ error / len(X)
            A, B = A - lr * grad @ B.T, B - lr * A.T @ grad
        return A, B
plots:
  - title: How much rank is enough?
    caption: The new task differs from the old one by a matrix of rank 2. An adapter of rank 1 learns the larger part and
      stalls. Ranks 2 and 4 both drive the error towards zero.
    x_label: steps
    y_label: mean squared error
    log_y: true
    setup: |
      X, W = rng.normal(size=(200, 6)), rng.normal(size=(6, 6))
      target = X @ (W + np.diag([2.0, 1.0, 0, 0, 0, 0]))
      start, steps = rng.normal(0, 0.3, size=(6, 4)), np.arange(0, 101, 10)

      def errors(r):
          runs = [train_adapter(X, target, W, start[:, :r], np.zeros((r, 6)), float(r), 0.05, int(k)) for k in steps]
          return [np.mean((X @ merge_adapter(W, A, B, float(r)) - target) ** 2) for A, B in runs]
    curves:
      - {name: rank 1, x: steps, y: errors(1)}
      - {name: rank 2, x: steps, y: errors(2)}
      - {name: rank 4, x: steps, y: errors(4)}
follow_up:
  question: Adapters usually start with a random $A$ and $B = 0$. Why not make both random, or both zero?
  answer: |
    With $B = 0$ the correction is zero, so training starts from exactly the model that already works. Two random matrices
    would disturb it. But each matrix's gradient has the other as a factor, so if both were zero neither would ever move.
related: [attention-backward-pass]
