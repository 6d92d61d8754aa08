format: 1
title: Clip a gradient
difficulty: easy
order: 30
prompt: |
  One odd batch can give a gradient so large that a single step undoes hours of training. **Clipping** limits the length
  of the gradient and keeps its direction. A model has several arrays of parameters, so the length is taken over all
  their gradients together:

  $$
  N = \sqrt{\sum_k \sum_j g_{kj}^2}, \qquad g_k' = \begin{cases} g_k & N \le c \\ g_k \, c / N & N > c \end{cases}
  $$

  Here $g_k$ is the $k$-th gradient array, $g_{kj}$ runs over all its entries, $N$ is the **global norm**, and $c$ is
  the largest norm allowed.

  Write `clip_gradients(grads, max_norm)`, which returns a tuple `(clipped, norm)`: a list of the arrays $g_k'$, in the
  order and shapes given, and the float $N$ from *before* clipping.

  - `grads` is a list of one or more arrays of finite floats. Each has one or more dimensions, and their shapes may differ.
  - `max_norm` is $c > 0$.
  - The gradient may be all zeros. Add no small constant to $N$.
entrypoint: clip_gradients
starter: |
  import numpy as np


  def clip_gradients(grads, max_norm):
      """Return (clipped, norm): the list of clipped arrays, and the global norm before clipping."""
      ...
solution: |
  import numpy as np


  def clip_gradients(grads, max_norm):
      norm = float(np.sqrt(sum(np.sum(g**2) for g in grads)))
      scale = max_norm / max(norm, max_norm)
      return [g * scale for g in grads], norm
rules:
  keep_arguments: true
hints:
  - Every array is multiplied by the same number. Find that number first.
  - Add up the squares within each array, add those totals, and take one square root at the end.
  - The factor is `max_norm / max(norm, max_norm)`, which is 1 for a short gradient and never divides by zero.
examples:
  - call: clip_gradients([np.array([3.0, 0.0]), np.array([[-4.0]])], 1.0)
    expect: ([[0.6, 0.0], [[-0.8]]], 5.0)
    explain: The global norm is $\sqrt{9 + 16} = 5$, so every entry is divided by 5.
  - call: clip_gradients([np.array([0.3, -0.4])], 2.0)
    expect: ([[0.3, -0.4]], 0.5)
    explain: A gradient that is already short enough is left alone.
tests:
  - name: weights and biases
    setup: |
      grads = [rng.normal(0, 2, size=(n, 2)).round(2), rng.normal(size=n).round(2)]
    call: clip_gradients(grads, 1.5)
    sizes: [1, 3, 30]
  - name: all zeros
    call: clip_gradients([np.zeros(3), np.zeros((2, 2))], 1.0)
  - name: exactly at the limit
    call: clip_gradients([np.array([5.0]), np.array([-12.0])], 13.0)
  - name: a little under a large limit
    call: clip_gradients([np.array([3.0, -4.0])], 6.0)
  - name: a little over a large limit
    call: clip_gradients([np.array([3.0, -4.0])], 4.5)
  - name: a little under a small limit
    call: clip_gradients([np.array([0.3, -0.4])], 0.6)
  - name: a little over a small limit
    call: clip_gradients([np.array([0.3, -0.4])], 0.45)
  - name: short parts of a long whole
    call: clip_gradients([np.array([0.9]), np.array([-0.8]), np.array([0.7])], 1.0)
  - name: three dimensions and huge entries
    call: clip_gradients([np.arange(12.0).reshape(2, 3, 2) * 1e8, np.array([-3e8])], 5)
mistakes:
  - message: You clip each array by its own norm, which turns the gradient as a whole. Use one factor for all of them.
    code: |
      import numpy as np

      def clip_gradients(grads, c):
          return [g * c / max(np.linalg.norm(g), c) for g in grads], np.sqrt(sum((g**2).sum() for g in grads))
  - message: You cap each entry separately, which changes the direction. Multiply all entries by `max_norm / norm`.
    code: |
      import numpy as np

      def clip_gradients(grads, c):
          return [np.clip(g, -c, c) for g in grads], np.sqrt(sum((g**2).sum() for g in grads))
  - message: You stretch short gradients up to `max_norm`. Scale only when the norm is above it.
    code: |
      import numpy as np

      def clip_gradients(grads, c):
          norm = np.sqrt(sum((g**2).sum() for g in grads))
          return [g * c / norm for g in grads], norm
  - message: You add up the norms of the arrays. Add their squares, and then take the square root.
    code: |
      import numpy as np

      def clip_gradients(grads, c):
          norm = sum(np.linalg.norm(g) for g in grads)
          return [g * c / max(norm, c) for g in grads], norm
  - message: You compare the sum of squares with `max_norm`. Take its square root first.
    code: |
      import numpy as np

      def clip_gradients(grads, c):
          squares = sum((g**2).sum() for g in grads)
          return [g * c / np.sqrt(squares) if squares > c else g for g in grads], np.sqrt(squares)
  - message: You compare the norm with the square of `max_norm`. Compare it with `max_norm` itself.
    code: |
      import numpy as np

      def clip_gradients(grads, c):
          norm = np.sqrt(sum((g**2).sum() for g in grads))
          return [g * c / norm if norm > c**2 else g for g in grads], norm
alternatives:
  - |
    import numpy as np

    def clip_gradients(grads, max_norm):
        norm = np.linalg.norm(np.concatenate([g.ravel() for g in grads]))
        return (list(grads) if norm <= max_norm else [g / norm * max_norm for g in grads]), norm
  - |
    import numpy as np


    def clip_gradients(grads, max_norm):
        norm = float(np.sqrt(sum(np.vdot(g, g) for g in grads)))
        if norm <= max_norm:
            return list(grads), norm
        return [g * max_norm / norm for g in grads], norm
follow_up:
  question: Two batches in three give a gradient of −1 and the third gives +2. What does clipping at 1 do to the average?
  answer: |
    It moves it from 0 to $-1/3$. Clipping keeps the direction of each gradient, but not of their mean, so training would
    drift away from a true minimum. It is safest as a guard that seldom acts. Logging the norm from before clipping tells
    you how often it does.
related: [matrix-factorisation-recommender]
