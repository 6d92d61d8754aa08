format: 1
title: A line through points
prompt: Fit $y = w x$ by least squares, and then look at what one far point does to the line.
entrypoint: slope
starter: |
  import numpy as np

  def slope(x, y):
      ...
solution: |
  import numpy as np

  def slope(x, y):
      return np.dot(x, y) / np.dot(x, x)
parts:
  - title: The slope
    prompt: Write `slope(x, y)`, the $w$ with the least squared error.
    points: 4
    examples:
      - call: slope([1, 2], [2, 4])
    tests:
      - setup: x, y = rng.normal(size=(2, n))
        call: slope(x, y)
        sizes: [2, 30]
  - title: A far point
    prompt: Why can one point that is far from the origin decide the slope?
    points: 4
    variable: far_point
    by_hand: written
    explain: The slope is a mean of the ratios $y_i / x_i$ with weights $x_i^2$, so one large $|x_i|$ outweighs the rest.
  - title: The picture
    prompt: Plot a few points near the origin and a far one, with the line that they give.
    points: 2
    variable: line_plot
    by_hand: figure
