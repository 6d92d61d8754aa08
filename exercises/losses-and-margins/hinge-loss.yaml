format: 1
title: Hinge loss
difficulty: easy
order: 20
prompt: |
  A classifier can be right and still be too close to wrong. The hinge loss, which support vector machines
  minimise, charges for that: it wants every sample on the right side of the boundary *with room to spare*.

  $$
  L = \frac{1}{n} \sum_{i=1}^{n} \max(0,\; 1 - y_i s_i)
  $$

  Here $n$ is the number of samples, $y_i$ is the label of sample $i$, and $s_i$ is the raw score that the
  classifier gave it. The product $y_i s_i$ is the sample's **margin**: positive when the score has the right sign,
  and larger the more confident it is.

  Write `hinge_loss(y_true, scores)`, which returns $L$ as a float.

  - `y_true` has shape `(n,)`, and each label is −1 or +1.
  - `scores` has shape `(n,)`. Scores are not probabilities, and can be as large as ±10,000.
  - Either may be a list or an array, of ints or floats, with $n \ge 1$. Compute in double precision.

  A margin of exactly 1 costs nothing. A right but unconfident score, with a margin between 0 and 1, still costs.
entrypoint: hinge_loss
starter: |
  import numpy as np


  def hinge_loss(y_true, scores):
      """Return the mean hinge loss as a float.

      y_true: n labels, each -1 or +1
      scores: n raw scores
      """
      ...
solution: |
  import numpy as np


  def hinge_loss(y_true, scores):
      margins = np.asarray(y_true, dtype=float) * np.asarray(scores, dtype=float)
      return round(float(np.maximum(0.0, 1.0 - margins).mean()), 4)
compare:
  decimals: 4
rules:
  vectorised: true
hints:
  - Start with the margins $y_i s_i$. Once both inputs are NumPy arrays, one `*` gives all of them.
  - Each sample loses $1 - \text{margin}$, but never less than 0. `np.maximum` compares element by element, while
    `np.max` finds the largest element.
  - With `margins = np.asarray(y_true) * np.asarray(scores)`, the losses are `np.maximum(0, 1 - margins)`. Take
    their mean, and round that.
examples:
  - call: hinge_loss([1, -1, 1], [0.5, -0.8, 1.5])
    expect: 0.2333
    explain: The margins are 0.5, 0.8 and 1.5, so the losses are 0.5, 0.2 and 0. All three scores have the right sign,
      and two still cost.
  - call: hinge_loss([1, -1], [2.0, -3.0])
    expect: 0.0
    explain: Both margins are above 1, so there is nothing to pay.
tests:
  - name: a margin of exactly 1
    call: hinge_loss([1, -1, 1], [1.0, -1.0, 0.25])
  - name: scores with the wrong sign
    call: hinge_loss([1, -1, -1], [-0.75, 2.5, 0.1])
  - name: scores of zero
    call: hinge_loss([1, -1, 1, -1], [0.0, 0.0, 0.0, -4.0])
  - name: one sample
    call: hinge_loss([-1], [0.37])
  - name: integer scores
    call: hinge_loss(np.array([1, -1, 1]), np.array([-2, 0, 3]))
  - name: float labels and a list of scores
    call: hinge_loss(np.array([-1.0, 1.0, -1.0]), [0.31417, 0.27183, -1.41421])
  - name: very large scores
    setup: |
      y = rng.choice([-1, 1], size=n)
      scores = rng.uniform(-10_000, 10_000, size=n).round(4)
    call: hinge_loss(y, scores)
    sizes: [9]
  - name: random scores
    setup: |
      y = rng.choice([-1, 1], size=n)
      scores = rng.normal(0, 1.5, size=n).round(3)
    call: hinge_loss(y, scores)
    sizes: [1, 7, 1000]
  - name: double precision
    call: hinge_loss([1, -1], [-9876.5437, 8765.4325])
  - name: rounding only at the end
    call: hinge_loss([1, 1, -1], [0.89996, 0.79996, -0.69989])
mistakes:
  - message: You summed the losses. The hinge loss is their mean, so divide by the number of samples.
    code: |
      import numpy as np

      def hinge_loss(y_true, scores):
          return round(float(np.maximum(0, 1 - np.multiply(y_true, scores)).sum()), 4)
  - message: Samples with a margin above 1 are getting a negative loss, which cancels the others. Clip each sample's
      loss at 0 with `np.maximum` before you average.
    code: |
      import numpy as np

      def hinge_loss(y_true, scores):
          return round(float(np.mean(1 - np.multiply(y_true, scores))), 4)
  - message: You clip at 0 after averaging. Each sample's loss has to be clipped first, or confident samples cancel the
      cost of the others.
    code: |
      import numpy as np

      def hinge_loss(y_true, scores):
          return round(max(0.0, float(np.mean(1 - np.multiply(y_true, scores)))), 4)
  - message: This is the perceptron loss, `max(0, -y*s)`, which is content with any right sign. The hinge asks for a
      margin of 1, so the loss is `max(0, 1 - y*s)`.
    code: |
      import numpy as np

      def hinge_loss(y_true, scores):
          return round(float(np.maximum(0, -np.multiply(y_true, scores)).mean()), 4)
  - message: The margin has the wrong sign, so right answers are charged and wrong ones are not. The loss is
      `1 - y*s`, not `1 + y*s`.
    code: |
      import numpy as np

      def hinge_loss(y_true, scores):
          return round(float(np.maximum(0, 1 + np.multiply(y_true, scores)).mean()), 4)
  - message: You square each loss, which gives the squared hinge. The plain hinge grows in a straight line.
    code: |
      import numpy as np

      def hinge_loss(y_true, scores):
          return round(float((np.maximum(0, 1 - np.multiply(y_true, scores)) ** 2).mean()), 4)
  - message: You use only the sign of each score. The hinge needs the raw score, because how confident it is matters.
    code: |
      import numpy as np

      def hinge_loss(y_true, scores):
          return round(float(np.maximum(0, 1 - np.multiply(y_true, np.sign(scores))).mean()), 4)
  - message: You average over only the samples that have a loss. Those with a loss of 0 count too, so divide by all `n`.
    code: |
      import numpy as np

      def hinge_loss(y_true, scores):
          losses = 1 - np.multiply(y_true, scores)
          losses = losses[losses > 0]
          return round(float(losses.mean()), 4) if losses.size else 0.0
  - message: You charge only misclassified samples. A right score with a margin below 1 costs too.
    code: |
      import numpy as np

      def hinge_loss(y_true, scores):
          margins = np.multiply(y_true, scores)
          return round(float(np.where(margins < 0, 1 - margins, 0).mean()), 4)
  - message: The labels play no part in your result. Multiply each score by its label, so that a negative score is
      good for a negative sample.
    code: |
      import numpy as np

      def hinge_loss(y_true, scores):
          return round(float(np.maximum(0, 1 - np.asarray(scores)).mean()), 4)
  - message: You return the largest `1 - y*s`. `np.max` reduces an array to one number; `np.maximum(0, ...)` clips each
      element, and the mean comes after that.
    code: |
      import numpy as np

      def hinge_loss(y_true, scores):
          return round(float(np.max(1 - np.multiply(y_true, scores), 0)), 4)
  - message: You charge for the distance from a margin of 1 on both sides. A margin above 1 costs nothing, so use
      `max(0, ...)` and not the absolute value.
    code: |
      import numpy as np

      def hinge_loss(y_true, scores):
          return round(float(np.abs(1 - np.multiply(y_true, scores)).mean()), 4)
  - message: You keep the negative values of `1 - y*s` and drop the positive ones. It is the other way round, so use
      `np.maximum`.
    code: |
      import numpy as np

      def hinge_loss(y_true, scores):
          return round(float(np.minimum(0, 1 - np.multiply(y_true, scores)).mean()), 4)
  - message: You turn the label -1 into 0, so a negative sample costs 1 whatever its score. Keep the labels as -1 and
      +1.
    code: |
      import numpy as np

      def hinge_loss(y_true, scores):
          return round(float(np.maximum(0, 1 - np.equal(y_true, 1) * np.asarray(scores)).mean()), 4)
  - message: No sample costs more than 1 in your result. The hinge has no upper limit, so clip only from below.
    code: |
      import numpy as np

      def hinge_loss(y_true, scores):
          return round(float(np.clip(1 - np.multiply(y_true, scores), 0, 1).mean()), 4)
  - message: You take the size of each score as its margin, so a confident wrong score costs nothing. The margin is
      `y*s`, with its sign.
    code: |
      import numpy as np

      def hinge_loss(y_true, scores):
          return round(float(np.maximum(0, 1 - np.abs(scores)).mean()), 4)
  - message: The scores lose their fractions, as they do when converted to integers. Convert them with `dtype=float`.
    code: |
      import numpy as np

      def hinge_loss(y_true, scores):
          return round(float(np.maximum(0, 1 - np.multiply(y_true, np.trunc(scores))).mean()), 4)
  - message: You charge for margins above 1 instead of those below. The loss is `1 - y*s`, not `y*s - 1`.
    code: |
      import numpy as np

      def hinge_loss(y_true, scores):
          return round(float(np.maximum(0, np.multiply(y_true, scores) - 1).mean()), 4)
  - message: You count the samples whose margin is below 1. The loss is how far below it is, `1 - y*s`.
    code: |
      import numpy as np

      def hinge_loss(y_true, scores):
          return round(float((np.multiply(y_true, scores) < 1).mean()), 4)
  - message: You limit the scores to the range from -1 to 1. Use them as they are, since a worse score has to cost more.
    code: |
      import numpy as np

      def hinge_loss(y_true, scores):
          return round(float(np.maximum(0, 1 - np.multiply(y_true, np.clip(scores, -1, 1))).mean()), 4)
alternatives:
  - |
    import numpy as np

    def hinge_loss(y_true, scores):
        shortfall = 1 - np.array(y_true) * np.array(scores)
        return np.round(shortfall[shortfall > 0].sum() / len(shortfall), 4)
  - |
    import numpy as np


    def hinge_loss(y_true, scores):
        margins = np.asarray(y_true, dtype=float) * np.asarray(scores, dtype=float)
        return round(float(np.maximum(0, 1 - margins).mean()), 4)
plots:
  - title: Loss against margin
    caption: The hinge falls in a straight line until the margin reaches 1, and is zero from there on.
    x_label: margin
    y_label: loss
    setup: |
      margins = np.linspace(-2, 3, 101)
    curves:
      - name: one sample
        x: margins
        y: '[hinge_loss(np.array([1]), np.array([m])) for m in margins]'
      - name: with a negative sample at margin 0.5
        x: margins
        y: '[hinge_loss(np.array([1, -1]), np.array([m, -0.5])) for m in margins]'
follow_up:
  question: Which of the hinge loss and the logistic loss ever reaches zero, and what does that mean for how many
    samples shape the model?
  answer: |
    Only the hinge. It is exactly 0 for every margin of 1 or more, while $\ln(1 + e^{-m})$ is positive for every
    margin $m$. A sample beyond the margin has no hinge gradient, so you could delete it and get the same model: an
    SVM depends only on its *support vectors*, the samples on or inside the margin. That is the sense in which it is
    sparse. In logistic regression every sample pulls on the boundary, if only a little.
related: [svm-subgradient, logistic-loss]
