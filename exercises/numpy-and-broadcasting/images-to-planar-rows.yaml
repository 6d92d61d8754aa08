format: 1
title: From images to rows
difficulty: easy
order: 10
prompt: |
  Most models want one row of numbers for each sample, but images arrive with three axes of their own. There are many
  ways to lay an image out in a row, and they all have the same shape. A model that was trained on one layout and is
  given another raises no error. It just gives nonsense.

  Write `planar_rows(images)`, which returns an array of shape `(n, c * h * w)` in the **planar** layout: the whole of
  channel 0, line by line from the top, then the whole of channel 1, and so on. In symbols,

  $$
  \text{rows}[i,\; khw + yw + x] = \text{images}[i, y, x, k]
  $$

  where $i$ is the image, $y$ is the line, $x$ is the position along the line and $k$ is the colour channel, all
  counted from 0.

  - `images` is an array of shape `(n, h, w, c)`: $n$ images of height $h$ and width $w$, with $c$ channels. It holds
    ints or floats.
  - Each of the four lengths is 1 or more. The result always has two axes, even for a single image.
entrypoint: planar_rows
starter: |
  import numpy as np


  def planar_rows(images):
      """Return one row for each image, channel after channel, shape (n, c * h * w).

      images: array of shape (n, h, w, c)
      """
      ...
solution: |
  import numpy as np


  def planar_rows(images):
      return images.transpose(0, 3, 1, 2).reshape(len(images), -1)
rules:
  vectorised: true
hints:
  - Reshaping never changes the order in which the numbers are read, with the last axis moving fastest. Which axis
    moves fastest in the planar layout, and which slowest?
  - First put the axes in the order image, channel, line, position. `transpose` takes the old axis numbers in their new
    order.
  - Call `images.transpose(0, 3, 1, 2)`, and reshape that to `(len(images), -1)`.
examples:
  - setup: |
      images = np.array([[[[1, 10], [2, 20]], [[3, 30], [4, 40]]]])
    call: planar_rows(images)
    expect: [[1, 2, 3, 4, 10, 20, 30, 40]]
    explain: One image of 2 × 2 pixels. Channel 0 holds 1 to 4 and comes first; channel 1 holds 10 to 40.
  - setup: |
      images = np.arange(12).reshape(2, 1, 2, 3)
    call: planar_rows(images)
    expect: [[0, 3, 1, 4, 2, 5], [6, 9, 7, 10, 8, 11]]
    explain: Two images of two pixels each. The first has the pixels (0, 1, 2) and (3, 4, 5), so its channel 0 is 0, 3.
tests:
  - name: random images
    setup: |
      images = rng.integers(0, 256, size=(n, 2, 3, 2))
    call: planar_rows(images)
    sizes: [1, 5, 60]
  - name: one channel
    call: planar_rows(np.arange(12).reshape(2, 3, 2, 1))
  - name: a single pixel
    call: planar_rows(np.array([[[[0.5]]]]))
  - name: four axes of the same length
    call: planar_rows(np.arange(81).reshape(3, 3, 3, 3) / 4)
mistakes:
  - message: The channels of each pixel are still side by side. `reshape` alone keeps the reading order, so move the
      channel axis with `transpose` first.
    code: |
      def planar_rows(images):
          return images.reshape(len(images), -1)
  - message: Each channel is read column by column. Swapping the channel axis with the height axis also puts width
      before height; the order you need is `(0, 3, 1, 2)`.
    code: |
      def planar_rows(images):
          return images.swapaxes(1, 3).reshape(len(images), -1)
  - message: The whole batch has become one long vector. Keep the first axis, so that each image has its own row.
    code: |
      def planar_rows(images):
          return images.transpose(0, 3, 1, 2).ravel()
  - message: Your axes are in the order image, position, channel, line. `transpose` lists where each new axis comes from,
      not where each old axis goes.
    code: |
      def planar_rows(images):
          return images.transpose(0, 2, 3, 1).reshape(len(images), -1)
alternatives:
  - |
    import numpy as np

    def planar_rows(images):
        n, h, w, c = images.shape
        return np.hstack([images[..., k].reshape(n, h * w) for k in range(c)])
  - |
    import numpy as np


    def planar_rows(images):
        return np.moveaxis(images, -1, 1).reshape(len(images), -1)
plots:
  - title: Six images as six rows
    caption: In these 2 × 4 images, every pixel's channel 0 is low, channel 1 is middling and channel 2 is high. The planar
      layout shows three broad bands of eight columns. Thin stripes would mean that the channels are still interleaved.
    x_label: place in the row
    y_label: image
    setup: |
      images = rng.integers(0, 40, size=(6, 2, 4, 3)) + np.array([0, 100, 200])
    heat_map:
      values: planar_rows(images)
follow_up:
  question: How would you get the images back from the rows? Does the same `transpose` undo itself?
  answer: |
    Undo the steps in reverse: `rows.reshape(n, c, h, w).transpose(0, 2, 3, 1)`. The order `(0, 3, 1, 2)` moves three
    axes round in a circle, so it is not its own inverse. The inverse of any order of axes is `np.argsort(order)`.
related: [broadcast-shape-rule, tile-views-and-copies]
