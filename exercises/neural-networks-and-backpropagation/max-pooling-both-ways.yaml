format: 1
title: Max pooling, there and back
difficulty: medium
order: 90
prompt: |
  **Max pooling** shrinks an image by keeping only the strongest response in each small window. It has no parameters,
  but a gradient still has to find its way back through it.

  $$
  y_{r,c} = \max_{0 \le i, j < k} x_{rs + i,\; cs + j}
  $$

  Here $x$ is one image, $k$ is the window's `size`, $s$ is the `stride` between windows, and $y_{r,c}$ is the output in
  row $r$ and column $c$, counted from 0. Only windows that fit wholly inside the image are used, so $H$ rows give
  $H' = \lfloor (H - k) / s \rfloor + 1$ output rows, and likewise $W$ columns give $W'$.

  Write `max_pool(x, size, stride)`, which returns an array of shape `(n, H', W')`.

  Then write `max_pool_backward(x, grad, size, stride)`. It takes the gradient of the loss at the outputs, of shape
  `(n, H', W')`, and returns the gradient at `x`, with the shape of `x`.

  - Each window sends all its gradient to the pixel that won it. In a tie, the winner is the **first** in reading order:
    the top row first, and then from the left.
  - Windows may overlap. A pixel that wins several gets the sum, and one that wins none gets 0.
  - `x` is a float array of $n \ge 1$ images, with shape `(n, H, W)`. `size` and `stride` are positive ints, and `size`
    is at most $H$ and at most $W$. You may loop over window positions.
entrypoint: [max_pool, max_pool_backward]
starter: |
  import numpy as np


  def max_pool(x, size, stride):
      """Return the maximum of each window of the images x (n, H, W), shape (n, H', W')."""
      ...


  def max_pool_backward(x, grad, size, stride):
      """Return the gradient at x, shape (n, H, W), given grad (n, H', W') at the outputs."""
      ...
solution: |
  import numpy as np
  from numpy.lib.stride_tricks import sliding_window_view


  def flat_windows(x, size, stride):
      windows = sliding_window_view(x, (size, size), axis=(1, 2))[:, ::stride, ::stride]
      return windows.reshape(*windows.shape[:3], size * size)


  def max_pool(x, size, stride):
      return flat_windows(x, size, stride).max(axis=-1)


  def max_pool_backward(x, grad, size, stride):
      down, across = np.divmod(flat_windows(x, size, stride).argmax(axis=-1), size)
      image, row, column = np.indices(grad.shape)
      dx = np.zeros_like(x)
      np.add.at(dx, (image, row * stride + down, column * stride + across), grad)
      return dx
rules:
  vectorised: true
  keep_arguments: true
hints:
  - The window of output `(r, c)` starts at row `r * stride` and column `c * stride`. One slice takes it from all the
    images at once.
  - Flatten each window and use `argmax`, which picks the first of equal values. Then `np.divmod(index, size)` gives the
    winner's row and column within the window.
  - Start from zeros. For each `(r, c)`, find the winners `i, j` and do
    `dx[np.arange(n), r * stride + i, c * stride + j] += grad[:, r, c]`. To do all windows at once, use `np.add.at`.
examples:
  - setup: |
      x = np.array([[[1.0, 5.0, 2.0, 2.0], [3.0, 4.0, 0.0, 2.0]]])
    call: max_pool(x, 2, 2), max_pool_backward(x, np.array([[[10.0, 20.0]]]), 2, 2)
    expect: ([[[5.0, 2.0]]], [[[0.0, 10.0, 20.0, 0.0], [0.0, 0.0, 0.0, 0.0]]])
    explain: The second window has three 2s. The one at its top left comes first, and takes all the gradient.
  - setup: |
      x = np.array([[[1.0, 0.0, 2.0], [3.0, 9.0, 4.0]]])
    call: max_pool_backward(x, np.array([[[1.0, 0.5]]]), 2, 1)
    expect: [[[0.0, 0.0, 0.0], [0.0, 1.5, 0.0]]]
    explain: With a stride of 1 the two windows overlap, and the 9 wins both.
tests:
  - name: random images
    setup: |
      x, grad = rng.normal(size=(n, 2, 4)).round(2), rng.normal(size=(n, 1, 2)).round(2)
    call: max_pool(x, 2, 2), max_pool_backward(x, grad, 2, 2)
    sizes: [1, 20]
  - name: overlapping windows with ties
    setup: |
      x, grad = rng.integers(4, size=(n, 5, 7)).astype(float), rng.normal(size=(n, 2, 3)).round(2)
    call: max_pool(x, 3, 2), max_pool_backward(x, grad, 3, 2)
    sizes: [1, 4]
  - name: negative pixels, with a row and a column left over
    setup: |
      x, grad = -rng.uniform(1, 9, size=(2, 5, 3)).round(2), rng.normal(size=(2, 2, 1)).round(2)
    call: max_pool(x, 2, 2), max_pool_backward(x, grad, 2, 2)
  - name: gaps between the windows
    setup: |
      x, grad = rng.normal(size=(1, 4, 4)).round(2), rng.normal(size=(1, 2, 2)).round(2)
    call: max_pool(x, 1, 3), max_pool_backward(x, grad, 1, 3)
  - name: a tie across the diagonal
    call: max_pool_backward(np.array([[[0.0, 7.0], [7.0, 0.0]]]), np.array([[[-3.0]]]), 2, 1)
mistakes:
  - message: A pixel that wins several windows keeps only one gradient. Add them up. With repeated indices, `+=` adds
      only once, so use `np.add.at` or a loop over windows.
    code: |
      import numpy as np
      from numpy.lib.stride_tricks import sliding_window_view

      def flat_windows(x, size, stride):
          windows = sliding_window_view(x, (size, size), axis=(1, 2))[:, ::stride, ::stride]
          return windows.reshape(*windows.shape[:3], size * size)

      def max_pool(x, size, stride):
          return flat_windows(x, size, stride).max(axis=-1)

      def max_pool_backward(x, grad, size, stride):
          down, across = np.divmod(flat_windows(x, size, stride).argmax(axis=-1), size)
          image, row, column = np.indices(grad.shape)
          dx = np.zeros_like(x)
          dx[image, row * stride + down, column * stride + across] += grad
          return dx
  - message: In a tie you choose the last pixel of the window. The winner is the first in reading order.
    code: |
      import numpy as np
      from numpy.lib.stride_tricks import sliding_window_view

      def flat_windows(x, size, stride):
          windows = sliding_window_view(x, (size, size), axis=(1, 2))[:, ::stride, ::stride]
          return windows.reshape(*windows.shape[:3], size * size)

      def max_pool(x, size, stride):
          return flat_windows(x, size, stride).max(axis=-1)

      def max_pool_backward(x, grad, size, stride):
          last = size * size - 1 - flat_windows(x, size, stride)[..., ::-1].argmax(axis=-1)
          down, across = np.divmod(last, size)
          image, row, column = np.indices(grad.shape)
          dx = np.zeros_like(x)
          np.add.at(dx, (image, row * stride + down, column * stride + across), grad)
          return dx
  - message: Every pixel that equals the maximum gets the gradient, so a tie multiplies it. Send it to the first only.
    code: |
      import numpy as np
      from numpy.lib.stride_tricks import sliding_window_view

      def flat_windows(x, size, stride):
          windows = sliding_window_view(x, (size, size), axis=(1, 2))[:, ::stride, ::stride]
          return windows.reshape(*windows.shape[:3], size * size)

      def max_pool(x, size, stride):
          return flat_windows(x, size, stride).max(axis=-1)

      def max_pool_backward(x, grad, size, stride):
          tied = flat_windows(x, size, stride) == max_pool(x, size, stride)[..., None]
          image, row, column, place = np.nonzero(tied)
          down, across = np.divmod(place, size)
          dx = np.zeros_like(x)
          np.add.at(dx, (image, row * stride + down, column * stride + across), grad[image, row, column])
          return dx
  - message: A window of negative pixels gives you 0. Its maximum is negative, so do not start the search from 0.
    code: |
      import numpy as np
      from numpy.lib.stride_tricks import sliding_window_view

      def flat_windows(x, size, stride):
          windows = sliding_window_view(x, (size, size), axis=(1, 2))[:, ::stride, ::stride]
          return windows.reshape(*windows.shape[:3], size * size)

      def max_pool(x, size, stride):
          return flat_windows(x, size, stride).max(axis=-1, initial=0)

      def max_pool_backward(x, grad, size, stride):
          down, across = np.divmod(flat_windows(x, size, stride).argmax(axis=-1), size)
          image, row, column = np.indices(grad.shape)
          dx = np.zeros_like(x)
          np.add.at(dx, (image, row * stride + down, column * stride + across), grad)
          return dx
alternatives:
  - |
    import numpy as np

    def max_pool(x, size, stride):
        rows, columns = (range(0, length - size + 1, stride) for length in x.shape[1:])
        out = [[x[:, r : r + size, c : c + size].max(axis=(1, 2)) for c in columns] for r in rows]
        return np.transpose(out, (2, 0, 1))

    def max_pool_backward(x, grad, size, stride):
        dx = np.zeros(x.shape)
        for r, c in np.ndindex(grad.shape[1:]):
            top, left = r * stride, c * stride
            best = x[:, top : top + size, left : left + size].reshape(len(x), -1).argmax(axis=1)
            dx[np.arange(len(x)), top + best // size, left + best % size] += grad[:, r, c]
        return dx
  - |
    import numpy as np


    def windows(x, size, stride):
        view = np.lib.stride_tricks.sliding_window_view(x, (size, size), axis=(1, 2))[:, ::stride, ::stride]
        return view.reshape(*view.shape[:3], size * size)


    def max_pool(x, size, stride):
        return windows(x, size, stride).max(axis=-1)


    def max_pool_backward(x, grad, size, stride):
        down, across = np.divmod(windows(x, size, stride).argmax(axis=-1), size)
        image, row, column = np.indices(grad.shape)
        dx = np.zeros_like(x)
        np.add.at(dx, (image, row * stride + down, column * stride + across), grad)
        return dx
plots:
  - title: Which pixels get a gradient
    caption: A random 12 × 12 image is pooled with a size of 3 and a stride of 1, and each of the 100 windows sends back
      a gradient of 1. Most pixels get nothing, while a strong one collects up to 9.
    setup: |
      x = rng.normal(size=(1, 12, 12))
    heat_map:
      values: max_pool_backward(x, np.ones((1, 10, 10)), 3, 1)[0]
follow_up:
  question: Two pixels tie in a window. Would giving each half of the gradient be valid? Would giving each all of it?
  answer: |
    Half each is a valid subgradient, as is any split into non-negative shares that add up to 1. All to each is not.
    Raise both pixels by a little, and the maximum rises by that much, not by twice as much. Ties are common in
    practice, since images have flat regions and ReLUs give many exact zeros.
related: [convolution-layer-2d, hinge-subgradient]
