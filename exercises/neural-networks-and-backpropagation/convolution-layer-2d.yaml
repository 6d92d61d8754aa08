format: 1
title: A convolutional layer
difficulty: medium
order: 100
prompt: |
  An edge is an edge wherever it is in a picture. A **convolutional layer** builds that in, by sliding the same small
  set of weights, a kernel, over the whole image.

  $$
  y_{f,r,c} = b_f + \sum_{h} \sum_{i} \sum_{j} K_{f,h,i,j} \; \tilde x_{h,\; rs + i,\; cs + j}
  $$

  Here $\tilde x$ is one image after $p$ rows or columns of zeros have been added on **each** of its four sides, and $s$
  is the stride. $K_f$ and $b_f$ are the kernel and the bias of filter $f$. The sums run over the input channels $h$ and
  the kernel's rows $i$ and columns $j$, and $r, c$ are the output's row and column. All indices start at 0. As is usual
  in neural networks, the kernel is **not flipped**.

  Write `conv2d(x, kernels, bias, stride=1, padding=0)`, which returns an array of shape `(n, F, H', W')`.

  - `x` has shape `(n, C, H, W)`: $n$ images with $C$ channels, $H$ rows and $W$ columns.
  - `kernels` has shape `(F, C, kh, kw)` and `bias` has shape `(F,)`. All three are float arrays with no empty axis.
  - `stride` is an int $s \ge 1$ and `padding` is an int $p \ge 0$. Both apply to rows and to columns.
  - Use only the positions where the kernel lies wholly inside the padded image. There is always at least one, and
    $H' = \lfloor (H + 2p - k_h) / s \rfloor + 1$, where $k_h$ is `kh`, the kernel's height. $W'$ uses its width, `kw`.

  You may loop over positions in the kernel or in the output.
entrypoint: conv2d
starter: |
  import numpy as np


  def conv2d(x, kernels, bias, stride=1, padding=0):
      """Return the feature maps (n, F, H', W') for x (n, C, H, W), kernels (F, C, kh, kw) and bias (F,)."""
      ...
solution: |
  import numpy as np
  from numpy.lib.stride_tricks import sliding_window_view


  def conv2d(x, kernels, bias, stride=1, padding=0):
      padded = np.pad(x, [(0, 0), (0, 0), (padding, padding), (padding, padding)])
      windows = sliding_window_view(padded, kernels.shape[2:], axis=(2, 3))[:, :, ::stride, ::stride]
      return np.einsum("nhrcij,fhij->nfrc", windows, kernels) + bias[:, None, None]
rules:
  vectorised: true
hints:
  - Pad first, and only the last two axes. Each output position is then a dense layer applied to one patch.
  - From `numpy.lib.stride_tricks`, `sliding_window_view(padded, (kh, kw), axis=(2, 3))` gives every patch. Keep every
    `stride`-th along the axes 2 and 3.
  - The patches have shape `(n, C, H', W', kh, kw)`, so use `np.einsum("nhrcij,fhij->nfrc", patches, kernels)` and add
    `bias[:, None, None]`.
examples:
  - setup: |
      x = np.array([[[[0.0, 0.0, 5.0, 5.0], [1.0, 3.0, 3.0, 2.0]]]])
    call: conv2d(x, np.array([[[[-1.0, 1.0]]]]), np.array([0.0]))
    expect: [[[[0.0, 5.0, 0.0], [2.0, 0.0, -1.0]]]]
    explain: This kernel subtracts each pixel from its right-hand neighbour, so it responds where the brightness changes.
  - setup: |
      x = np.array([[[[1.0, 2.0], [3.0, 4.0]]]])
    call: conv2d(x, np.ones((1, 1, 2, 2)), np.array([0.5]), stride=2, padding=1)
    expect: [[[[1.5, 2.5], [3.5, 4.5]]]]
    explain: The padded image is 4 × 4. Each of the four patches holds one real pixel and three zeros.
tests:
  - name: random images
    setup: |
      x, kernels, bias = (rng.normal(size=shape).round(2) for shape in [(n, 2, 2, 3), (2, 2, 2, 2), 2])
    call: conv2d(x, kernels, bias)
    sizes: [1, 10]
  - name: a stride that leaves pixels over
    setup: |
      x, kernels, bias = (rng.normal(size=shape).round(2) for shape in [(2, 3, 6, 9), (4, 3, 3, 2), 4])
    call: conv2d(x, kernels, bias, stride=2, padding=1)
  - name: a kernel larger than the image
    setup: |
      x, kernels, bias = (rng.normal(size=shape).round(2) for shape in [(1, 1, 1, 2), (1, 1, 4, 4), 1])
    call: conv2d(x, kernels, bias, padding=2)
  - name: a kernel of one pixel
    setup: |
      x, kernels, bias = (rng.normal(size=shape).round(2) for shape in [(1, 3, 4, 4), (2, 3, 1, 1), 2])
    call: conv2d(x, kernels, bias, stride=3)
  - name: a kernel that just fits
    call: conv2d(np.arange(6.0).reshape(1, 1, 2, 3), np.arange(6.0).reshape(1, 1, 2, 3), np.array([-1.0]), stride=2)
mistakes:
  - message: You flip the kernel, as a convolution in signal processing does. A network's layer uses it as it stands.
    code: |
      import numpy as np
      from numpy.lib.stride_tricks import sliding_window_view

      def conv2d(x, kernels, bias, stride=1, padding=0):
          padded = np.pad(x, [(0, 0), (0, 0), (padding, padding), (padding, padding)])
          windows = sliding_window_view(padded, kernels.shape[2:], axis=(2, 3))[:, :, ::stride, ::stride]
          return np.einsum("nhrcij,fhij->nfrc", windows, kernels[:, :, ::-1, ::-1]) + bias[:, None, None]
  - message: You add the bias once for each input channel. Sum over the channels first, and add it once.
    code: |
      import numpy as np
      from numpy.lib.stride_tricks import sliding_window_view

      def conv2d(x, kernels, bias, stride=1, padding=0):
          padded = np.pad(x, [(0, 0), (0, 0), (padding, padding), (padding, padding)])
          windows = sliding_window_view(padded, kernels.shape[2:], axis=(2, 3))[:, :, ::stride, ::stride]
          return np.einsum("nhrcij,fhij->nfrc", windows, kernels) + x.shape[1] * bias[:, None, None]
  - message: You pad only below and to the right. The zeros go on all four sides.
    code: |
      import numpy as np
      from numpy.lib.stride_tricks import sliding_window_view

      def conv2d(x, kernels, bias, stride=1, padding=0):
          padded = np.pad(x, [(0, 0), (0, 0), (0, padding), (0, padding)])
          windows = sliding_window_view(padded, kernels.shape[2:], axis=(2, 3))[:, :, ::stride, ::stride]
          return np.einsum("nhrcij,fhij->nfrc", windows, kernels) + bias[:, None, None]
  - message: Your biases run along the columns. Each belongs to a filter, so give `bias` the shape `(F, 1, 1)`.
    code: |
      import numpy as np
      from numpy.lib.stride_tricks import sliding_window_view

      def conv2d(x, kernels, bias, stride=1, padding=0):
          padded = np.pad(x, [(0, 0), (0, 0), (padding, padding), (padding, padding)])
          windows = sliding_window_view(padded, kernels.shape[2:], axis=(2, 3))[:, :, ::stride, ::stride]
          return np.einsum("nhrcij,fhij->nfrc", windows, kernels) + bias
alternatives:
  - |
    import numpy as np

    def conv2d(x, kernels, bias, stride=1, padding=0):
        n, C, H, W = x.shape
        F, _, kh, kw = kernels.shape
        big = np.zeros((n, C, H + 2 * padding, W + 2 * padding))
        big[:, :, padding : padding + H, padding : padding + W] = x
        out = np.empty((n, F, (big.shape[2] - kh) // stride + 1, (big.shape[3] - kw) // stride + 1))
        for r, c in np.ndindex(out.shape[2:]):
            patch = big[:, :, r * stride : r * stride + kh, c * stride : c * stride + kw]
            out[:, :, r, c] = patch.reshape(n, -1) @ kernels.reshape(F, -1).T + bias
        return out
  - |
    import numpy as np


    def conv2d(x, kernels, bias, stride=1, padding=0):
        padded = np.pad(x, [(0, 0), (0, 0), (padding, padding), (padding, padding)])
        filters, _, kh, kw = kernels.shape
        rows = (padded.shape[2] - kh) // stride + 1
        columns = (padded.shape[3] - kw) // stride + 1
        out = np.empty((len(x), filters, rows, columns))
        for r in range(rows):
            for c in range(columns):
                patch = padded[:, :, r * stride : r * stride + kh, c * stride : c * stride + kw]
                out[:, :, r, c] = np.einsum("nhij,fhij->nf", patch, kernels) + bias
        return out
plots:
  - title: An edge detector on a bright disc
    caption: The kernel takes the left of each patch from its right. It is positive on the disc's left rim, negative on
      its right rim, and 0 wherever the image is flat.
    equal_axes: true
    setup: |
      rows, columns = np.mgrid[-12:13, -12:13]
      disc = (rows**2 + columns**2 < 70).astype(float)
      kernel = np.array([[-1.0, 0.0, 1.0], [-2.0, 0.0, 2.0], [-1.0, 0.0, 1.0]])
    heat_map:
      values: np.asarray(conv2d(disc[None, None], kernel[None, None], np.zeros(1), padding=1))[0, 0]
follow_up:
  question: A layer takes 3 channels of 32 × 32 pixels to 16 channels of the same size. How many parameters does it have
    with 3 × 3 kernels, and how many as a dense layer?
  answer: |
    The convolution has $16 \times (3 \times 3 \times 3 + 1) = 448$. A dense layer from 3,072 inputs to 16,384 units has
    over 50 million. The convolution *is* such a layer, with nearly all its weights fixed at 0 and the rest shared
    between positions.
related: [max-pooling-both-ways, batch-normalisation]
