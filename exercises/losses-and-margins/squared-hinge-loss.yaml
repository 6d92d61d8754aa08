format: 1
title: Squared hinge loss
difficulty: easy
order: 30
prompt: |
  The hinge loss has a corner at a margin of 1, and many fast optimisers cannot cope with corners. Squaring each
  sample's loss rounds the corner off. It also changes who pays most: near misses become cheaper, and bad errors much
  dearer.

  $$
  L = \frac{1}{n} \sum_{i=1}^{n} \max(0,\; 1 - y_i s_i)^2
  $$

  Here $n$ is the number of samples, $y_i$ is the label of sample $i$, $s_i$ is its raw score, and $y_i s_i$ is its
  margin.

  Write `squared_hinge_loss(y_true, scores)`, which returns $L$ as a float.

  - `y_true` has shape `(n,)`, and each label is −1 or +1.
  - `scores` has shape `(n,)`, with values as large as ±1,000.
  - Either may be a list or an array, of ints or floats, with $n \ge 1$. Compute in double precision.

  As with the plain hinge, a margin of 1 or more costs nothing.
entrypoint: squared_hinge_loss
starter: |
  import numpy as np


  def squared_hinge_loss(y_true, scores):
      """Return the mean squared hinge loss as a float.

      y_true: n labels, each -1 or +1
      scores: n raw scores
      """
      ...
solution: |
  import numpy as np


  def squared_hinge_loss(y_true, scores):
      margins = np.asarray(y_true) * np.asarray(scores)
      shortfall = np.maximum(0.0, 1.0 - margins)
      return round(float(np.mean(shortfall**2)), 4)
compare:
  decimals: 4
rules:
  vectorised: true
hints:
  - 'There are three things to do to $1 - y_i s_i$: clip it, square it and average it. The order matters.'
  - A square is never negative, so clipping after squaring does nothing. And the square of a mean is not the mean of the
    squares.
  - Set `shortfall = np.maximum(0, 1 - margins)`, and round `np.mean(shortfall**2)`.
examples:
  - call: squared_hinge_loss([1, -1, 1], [0.5, -0.8, 1.5])
    expect: 0.0967
    explain: The margins fall short of 1 by 0.5, 0.2 and nothing. The squares are 0.25, 0.04 and 0.
  - call: squared_hinge_loss([1, -1], [3.0, 2.0])
    expect: 4.5
    explain: The second sample has a margin of −2. The hinge would charge it 3, and the squared hinge charges 9.
tests:
  - name: margins of 1 and more
    call: squared_hinge_loss([1, -1, 1], [1.0, -1.0, 40.0])
  - name: scores of zero
    call: squared_hinge_loss([1, -1, -1], [0.0, 0.0, -2.5])
  - name: integer arrays
    call: squared_hinge_loss(np.array([-1, 1, 1]), np.array([4, -1, 2]))
  - name: one very bad error
    call: squared_hinge_loss([1.0, -1.0, 1.0], [0.9, 987.654, 1.1])
  - name: random scores
    setup: |
      y = rng.choice([-1, 1], size=n)
      scores = rng.normal(0, 1.5, size=n).round(3)
    call: squared_hinge_loss(y, scores)
    sizes: [1, 6, 1000]
mistakes:
  - message: This is the plain hinge loss. Square each sample's loss before you average.
    code: |
      import numpy as np

      def squared_hinge_loss(y_true, scores):
          margins = np.asarray(y_true) * np.asarray(scores)
          shortfall = np.maximum(0.0, 1.0 - margins)
          return round(float(np.mean(shortfall)), 4)
  - message: You square the mean hinge loss. Square each sample's loss first, and then take the mean.
    code: |
      import numpy as np

      def squared_hinge_loss(y_true, scores):
          margins = np.asarray(y_true) * np.asarray(scores)
          shortfall = np.maximum(0.0, 1.0 - margins)
          return round(float(np.mean(shortfall) ** 2), 4)
  - message: Margins above 1 are being charged. Clip `1 - y*s` at 0 before you square it; afterwards it is too late.
    code: |
      import numpy as np

      def squared_hinge_loss(y_true, scores):
          margins = np.asarray(y_true) * np.asarray(scores)
          shortfall = 1.0 - margins
          return round(float(np.mean(shortfall**2)), 4)
  - message: You add up the squared losses. Take their mean.
    code: |
      import numpy as np

      def squared_hinge_loss(y_true, scores):
          margins = np.asarray(y_true) * np.asarray(scores)
          shortfall = np.maximum(0.0, 1.0 - margins)
          return round(float(np.sum(shortfall**2)), 4)
  - message: Your result is half of the loss. Some books put 1/2 in front, but this definition does not.
    code: |
      import numpy as np

      def squared_hinge_loss(y_true, scores):
          margins = np.asarray(y_true) * np.asarray(scores)
          shortfall = np.maximum(0.0, 1.0 - margins)
          return round(float(np.mean(shortfall**2 / 2)), 4)
alternatives:
  - |
    import numpy as np

    def squared_hinge_loss(y_true, scores):
        gap = 1 - np.multiply(y_true, scores)
        charged = gap[gap > 0]
        return round(charged @ charged / gap.size, 4)
  - |
    import numpy as np

    def squared_hinge_loss(y_true, scores):
        m = np.array(y_true) * np.array(scores)
        return np.where(m < 1, (m - 1) ** 2, 0).mean().round(4)
  - |
    import numpy as np


    def squared_hinge_loss(y_true, scores):
        margins = np.asarray(y_true, dtype=float) * np.asarray(scores, dtype=float)
        shortfall = np.maximum(0, 1 - margins)
        return round(float(np.mean(shortfall**2)), 4)
plots:
  - title: Loss against margin
    caption: The squared hinge lands flat at a margin of 1 and stays at zero. It is below the dashed hinge between 0 and
      1, and above it for every negative margin.
    x_label: margin
    y_label: loss
    setup: |
      margins = np.linspace(-1.5, 3, 91)
    curves:
      - name: squared hinge
        x: margins
        y: '[squared_hinge_loss([1, -1], [m, -m]) for m in margins]'
      - name: hinge
        x: margins
        y: np.maximum(0, 1 - margins)
        dashed: true
follow_up:
  question: A few of your labels are wrong. Which is hurt more, the hinge or the squared hinge?
  answer: |
    The squared hinge. A mislabelled sample tends to have a very negative margin $m$. The hinge's slope there is −1
    however far out the sample lies, while the squared hinge's is $-2(1 - m)$. At $m = -9$, that one sample pulls as
    hard as ten samples on the boundary.
related: [logistic-loss, hinge-subgradient]
