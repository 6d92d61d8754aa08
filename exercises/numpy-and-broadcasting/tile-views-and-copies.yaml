format: 1
title: Views and copies
difficulty: medium
order: 60
prompt: |
  Some NumPy operations give a **view**, a new way to look at the same memory, and others give a **copy**. They print
  alike. The difference shows when you write to one, which is how a data augmentation step can quietly ruin the training
  set. Here you make one of each on purpose.

  Cut an image into square tiles of side $s$, starting at the top left:

  $$
  \text{tiles}[i, j, y, x] = \text{image}[is + y,\; js + x]
  $$

  Here $i$ and $j$ are the row and column of a tile, and $y$ and $x$ are the row and column within it, all counted from
  0. Pixels at the bottom or the right that do not fill a whole tile are left out.

  Write two functions, in which `size` is $s$.

  - `tile_view(image, size)` returns all the tiles as a writable **view** of shape
    `(h // size, w // size, size, size)`. Writing to it changes `image`, and later changes to `image` show in it.
  - `tile_copy(image, size, i, j)` returns tile $(i, j)$, which always exists, as a **copy** of shape `(size, size)`. It
    shares no memory with `image`.

  `image` is an array of ints or floats of shape `(h, w)`, and `size` is from 1 to `min(h, w)`. The image may itself be a
  slice or the transpose of another array.
entrypoint: [tile_view, tile_copy]
starter: |
  import numpy as np


  def tile_view(image, size):
      """Return a writable view of the whole tiles, shape (h // size, w // size, size, size)."""
      ...


  def tile_copy(image, size, i, j):
      """Return an independent copy of the tile in row i and column j, shape (size, size)."""
      ...
solution: |
  import numpy as np


  def tile_view(image, size):
      h, w = image.shape
      down, across = h // size, w // size
      whole = image[: down * size, : across * size]
      return whole.reshape(down, size, across, size).swapaxes(1, 2)


  def tile_copy(image, size, i, j):
      return tile_view(image, size)[i, j].copy()
hints:
  - Slices and transposes always give views. So does a `reshape` that only splits axes. Index arrays, `np.array` and
    `np.stack` give copies.
  - Slice off the spare pixels. Then split the row axis into (tile row, row within the tile), and the column axis in the
    same way. The four axes are not yet in the order that you need.
  - Reshape the trimmed image to `(h // size, size, w // size, size)` and swap axes 1 and 2. One tile of that is still a
    view, until you call `.copy()`.
examples:
  - call: tile_view(np.arange(8).reshape(2, 4), 2)
    expect: [[[[0, 1], [4, 5]], [[2, 3], [6, 7]]]]
    explain: One row of two tiles. Each takes two pixels from both rows of the image.
  - setup: |
      image = np.zeros((3, 4), dtype=int)
      tile_view(image, 2)[0, 1] = 7
      tile_copy(image, 2, 0, 0)[:] = 9
    call: image
    expect: [[0, 0, 7, 7], [0, 0, 7, 7], [0, 0, 0, 0]]
    explain: The 7s were written through the view and reach the image. The 9s went into a copy. The last row is in no
      tile.
tests:
  - name: random images
    setup: |
      image = rng.integers(0, 100, size=(n, n + 3))
      size = min(n, 3)
    call: (tile_view(image, size), tile_copy(image, size, n // size - 1, 1))
    sizes: [1, 2, 7, 20]
  - name: writing to a view of a transposed slice
    setup: |
      base = np.arange(70.0).reshape(7, 10)
      tile_view(base[:, ::2].T, 2)[1, 2] = -1.5
    call: base
  - name: the view sees later changes
    setup: |
      image = np.arange(24).reshape(4, 6)
      tiles = tile_view(image, 2)
      image[2] = -1
    call: tiles
  - name: the copy does not see later changes
    setup: |
      image = np.arange(24).reshape(4, 6)
      tile = tile_copy(image, 2, 1, 2)
      image[:] = 0
    call: tile
  - name: a copy of a tile that is the whole image
    setup: |
      image = np.arange(9.0).reshape(3, 3)
      tile_copy(image, 3, 0, 0)[:] = 0
    call: image
mistakes:
  - message: Your tiles are runs of consecutive pixels, not squares. Reshape to `(rows, size, columns, size)` and then
      swap the middle axes.
    code: |
      def tile_view(image, size):
          p, q = image.shape[0] // size, image.shape[1] // size
          return image[: p * size, : q * size].reshape(p, q, size, size)

      def tile_copy(image, size, i, j):
          return tile_view(image, size)[i, j].copy()
  - message: The values from `tile_view` are right, but they are a copy, so writing to them never reaches the image. Use
      only slices, a splitting `reshape` and a swap of axes.
    code: |
      import numpy as np

      def tile_view(image, size):
          p, q = image.shape[0] // size, image.shape[1] // size
          return np.array(image[: p * size, : q * size].reshape(p, size, q, size).swapaxes(1, 2))

      def tile_copy(image, size, i, j):
          return tile_view(image, size)[i, j].copy()
  - message: The tile from `tile_copy` still shares memory with the image. Slicing a list copies it, but slicing an array
      does not, so call `.copy()`.
    code: |
      def tile_view(image, size):
          p, q = image.shape[0] // size, image.shape[1] // size
          return image[: p * size, : q * size].reshape(p, size, q, size).swapaxes(1, 2)

      def tile_copy(image, size, i, j):
          return image[i * size : (i + 1) * size, j * size : (j + 1) * size]
alternatives:
  - |
    import numpy as np

    def tile_view(image, size):
        return np.lib.stride_tricks.sliding_window_view(image, (size, size), writeable=True)[::size, ::size]

    def tile_copy(image, size, i, j):
        return image[np.ix_(i * size + np.arange(size), j * size + np.arange(size))]
  - |
    def tile_view(image, size):
        down, across = image.shape[0] // size, image.shape[1] // size
        whole = image[: down * size, : across * size]
        return whole.reshape(down, size, across, size).swapaxes(1, 2)


    def tile_copy(image, size, i, j):
        return tile_view(image, size)[i, j].copy()
plots:
  - title: Painting through the view
    caption: The image starts as zeros. Alternate 3 × 3 tiles of the view are set to 1, and then the image is drawn. A
      view gives a chessboard, with the spare last row and column untouched. A copy would leave it blank.
    equal_axes: true
    setup: |
      image = np.zeros((13, 19))
      tiles = tile_view(image, 3)
      tiles[::2, ::2] = 1
      tiles[1::2, 1::2] = 1
    heat_map:
      values: image
follow_up:
  question: For a 4 × 4 image, is `tile_view(image, 2).reshape(4, 2, 2)`, the four tiles in a row, still a view?
  answer: |
    No. A view has one fixed step through memory for each axis, called its stride. In an image stored row by row, the four
    tiles begin at elements 0, 2, 8 and 10, and no single step visits those. So `reshape` copies, without telling you.
    `np.shares_memory(a, b)` settles any doubt.
related: [sliding-window-ranges, images-to-planar-rows]
