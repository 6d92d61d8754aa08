format: 1
title: Undo a broadcast
difficulty: medium
order: 80
prompt: |
  Broadcasting lets one number be used many times. NumPy lines two shapes up from the right, puts axes of length 1 in
  front of the shorter, and repeats an array along any axis of length 1. The gradient that comes back has the large
  shape, and by the chain rule each original entry is owed the **sum** over all its uses:

  $$
  \frac{\partial L}{\partial a_i} = \sum_{j \text{ is a copy of } i} G_j
  $$

  Here $L$ is the loss, $a_i$ is an entry of the original array, and $G_j$ is the gradient at position $j$ of the
  broadcast one. Write two functions.

  `unbroadcast(grad, shape)` takes $G$ and the original array's shape, a tuple, and returns the gradient with exactly
  that shape. `shape` can always be broadcast to `grad.shape`.

  `divide_backward(a, b, grad)` is the backward pass of `a / b`. Given the gradient at the quotient, it returns the
  tuple `(da, db)`, with the shapes of `a` and `b`. Either or both may have been broadcast, and `b` holds no zeros.

  `grad`, `a` and `b` are float arrays with no empty axis. Any of them may have the shape `()`, and a result of that
  shape may be a float or a 0-d array.
entrypoint: [unbroadcast, divide_backward]
starter: |
  import numpy as np


  def unbroadcast(grad, shape):
      """Return the gradient for an array of this shape that was broadcast to grad.shape."""
      ...


  def divide_backward(a, b, grad):
      """Return (da, db), given the gradient at a / b."""
      ...
solution: |
  import numpy as np


  def unbroadcast(grad, shape):
      grad = grad.sum(axis=tuple(range(grad.ndim - len(shape))))
      stretched = tuple(axis for axis, length in enumerate(shape) if length == 1)
      return grad.sum(axis=stretched, keepdims=True)


  def divide_backward(a, b, grad):
      return unbroadcast(grad / b, a.shape), unbroadcast(-grad * a / b**2, b.shape)
rules:
  keep_arguments: true
hints:
  - Broadcasting does two things, adding axes in front and stretching axes of length 1. Undo them in turn.
  - Sum away the first `grad.ndim - len(shape)` axes. Then sum with `keepdims=True` wherever `shape` has a 1. For the
    quotient, apply the local derivatives at the large shape, and reduce afterwards.
  - The derivatives of $a/b$ are $1/b$ and $-a/b^2$, so return `unbroadcast(grad / b, a.shape)` and
    `unbroadcast(-grad * a / b**2, b.shape)`.
examples:
  - setup: |
      grad = np.array([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]])
    call: unbroadcast(grad, (3,)), unbroadcast(grad, (2, 1))
    expect: ([5.0, 7.0, 9.0], [[6.0], [15.0]])
    explain: An array of shape `(3,)` was used in both rows. One of shape `(2, 1)` was used in all three columns.
  - call: divide_backward(np.array([2.0, 6.0]), np.array([2.0]), np.array([1.0, 3.0]))
    expect: ([0.5, 1.5], [-5.0])
    explain: The one divisor was used twice, so it collects 1 × (−2/4) and 3 × (−6/4).
tests:
  - name: random shapes
    setup: |
      full = rng.integers(2, 4, size=n).tolist()
      shape = tuple(length if rng.random() < 0.5 else 1 for length in full)[rng.integers(n) :]
      grad = rng.normal(size=full).round(2)
    call: unbroadcast(grad, shape)
    sizes: [1, 2, 3, 4]
  - name: new axes and stretched axes together
    call: unbroadcast(rng.normal(size=(2, 3, 3, 3, 3)).round(2), (1, 3, 1))
  - name: nothing was broadcast
    call: unbroadcast(np.array([[1.5, -2.0]]), (1, 2))
  - name: a new axis of length 1
    call: unbroadcast(np.array([[1.5, -2.0]]), (2,))
  - name: a scalar
    call: unbroadcast(np.array([[1.0, 2.0], [4.0, 8.0]]), ()), unbroadcast(np.array(3.0), ())
  - name: a column divided by a row
    setup: |
      a, grad = rng.normal(size=(n, 1)).round(2), rng.normal(size=(n, 3)).round(2)
      b = rng.uniform(0.5, 3, size=3).round(2) * [1, -1, 1]
    call: divide_backward(a, b, grad)
    sizes: [1, 3, 8]
  - name: dividing by a scalar
    call: divide_backward(np.array([0.0, 5.0]), np.array(-4.0), np.array([2.0, 0.5]))
mistakes:
  - message: You average over the copies. Each use of an entry adds to its gradient, so sum them.
    code: |
      import numpy as np

      def unbroadcast(grad, shape):
          grad = grad.mean(axis=tuple(range(grad.ndim - len(shape))))
          stretched = tuple(axis for axis, length in enumerate(shape) if length == 1)
          return grad.mean(axis=stretched, keepdims=True)

      def divide_backward(a, b, grad):
          return unbroadcast(grad / b, a.shape), unbroadcast(-grad * a / b**2, b.shape)
  - message: You remove the new leading axes but leave the stretched ones. Also sum wherever `shape` has a 1.
    code: |
      import numpy as np

      def unbroadcast(grad, shape):
          grad = grad.sum(axis=tuple(range(grad.ndim - len(shape))))
          stretched = tuple(axis for axis, length in enumerate(shape) if length == 1)
          return grad

      def divide_backward(a, b, grad):
          return unbroadcast(grad / b, a.shape), unbroadcast(-grad * a / b**2, b.shape)
  - message: The axes of length 1 vanish from your result. Sum over them with `keepdims=True`.
    code: |
      import numpy as np

      def unbroadcast(grad, shape):
          grad = grad.sum(axis=tuple(range(grad.ndim - len(shape))))
          stretched = tuple(axis for axis, length in enumerate(shape) if length == 1)
          return grad.sum(axis=stretched)

      def divide_backward(a, b, grad):
          return unbroadcast(grad / b, a.shape), unbroadcast(-grad * a / b**2, b.shape)
  - message: Your `db` has the wrong sign. The derivative of `a / b` with respect to `b` is `-a / b**2`.
    code: |
      import numpy as np

      def unbroadcast(grad, shape):
          grad = grad.sum(axis=tuple(range(grad.ndim - len(shape))))
          stretched = tuple(axis for axis, length in enumerate(shape) if length == 1)
          return grad.sum(axis=stretched, keepdims=True)

      def divide_backward(a, b, grad):
          return unbroadcast(grad / b, a.shape), unbroadcast(grad * a / b**2, b.shape)
alternatives:
  - |
    import numpy as np

    def unbroadcast(grad, shape):
        size = int(np.prod(shape))
        source = np.broadcast_to(np.arange(size).reshape(shape), np.shape(grad))
        return np.bincount(source.ravel(), weights=np.ravel(grad), minlength=size).reshape(shape)

    def divide_backward(a, b, grad):
        return unbroadcast(grad / b, a.shape), -unbroadcast(grad * a, b.shape) / (b * b)
  - |
    def unbroadcast(grad, shape):
        while grad.ndim > len(shape):
            grad = grad.sum(axis=0)
        for axis, length in enumerate(shape):
            if length == 1:
                grad = grad.sum(axis=axis, keepdims=True)
        return grad


    def divide_backward(a, b, grad):
        return unbroadcast(grad / b, a.shape), unbroadcast(-grad * a / b**2, b.shape)
follow_up:
  question: The backward pass of a broadcast is a sum. What is the backward pass of a sum?
  answer: |
    A broadcast. Every term of a sum has a derivative of 1, so each gets a copy of the gradient. Both operations are
    linear, and their matrices are each other's transposes. The backward pass of any linear map is its transpose, which
    is also where the `W.T` of a dense layer comes from.
related: [batch-normalisation, scalar-autograd-engine]
