format: 1
title: The 0-1 loss
difficulty: easy
order: 10
prompt: |
  The plainest way to judge a classifier is to count how often it is wrong. A classifier gives each sample a raw
  **score**, and the sign of the score is its prediction. Multiply the score by the true label, −1 or +1, and you have
  the sample's **margin**, which is positive exactly when the prediction is right.

  $$
  L = \frac{1}{n} \sum_{i=1}^{n} [\, y_i s_i \le 0 \,]
  $$

  Here $n$ is the number of samples, $y_i$ is the label of sample $i$ and $s_i$ is its score. The square brackets are 1
  when the statement inside is true, and 0 when it is not.

  Write `zero_one_loss(y_true, scores)`, which returns $L$ as a float between 0 and 1.

  - `y_true` and `scores` have shape `(n,)`, with $n \ge 1$. Either may be a list or an array, of ints or floats.
  - A score of exactly 0 takes neither side, so it is an error whatever the label.
  - Any positive margin, however small, is right.
entrypoint: zero_one_loss
starter: |
  import numpy as np


  def zero_one_loss(y_true, scores):
      """Return the share of samples that are misclassified, as a float.

      y_true: n labels, each -1 or +1
      scores: n raw scores
      """
      ...
solution: |
  import numpy as np


  def zero_one_loss(y_true, scores):
      margins = np.asarray(y_true) * np.asarray(scores)
      return round(float((margins <= 0).mean()), 4)
compare:
  decimals: 4
rules:
  vectorised: true
hints:
  - You do not need the predictions themselves. What is the sign of $y_i s_i$ when the two disagree?
  - Comparing an array with a number gives an array of `True` and `False`, and NumPy counts those as 1 and 0.
  - With `margins = np.asarray(y_true) * np.asarray(scores)`, the loss is the mean of `margins <= 0`.
examples:
  - call: zero_one_loss([1, -1, 1, -1], [2.0, -0.1, -0.5, -3.0])
    expect: 0.25
    explain: The margins are 2, 0.1, −0.5 and 3. Only the third is an error; a margin of 0.1 is as good as one of 3.
  - call: zero_one_loss([1, -1, 1], [0.0, 0.0, 4.0])
    expect: 0.6667
    explain: Both scores of 0 are errors, so two samples in three are wrong.
tests:
  - name: all right
    call: zero_one_loss([1, -1, -1], [0.3, -7.0, -1.0])
  - name: all wrong
    call: zero_one_loss([-1, 1], [0.2, -9000.0])
  - name: a score of zero on a positive sample
    call: zero_one_loss([1, 1, -1], [0.0, 2.0, -2.0])
  - name: a score of zero on a negative sample
    call: zero_one_loss(np.array([-1, 1, -1]), np.array([0, 3, -1]))
  - name: tiny scores
    call: zero_one_loss([1.0, -1.0, 1.0], [1e-12, -1e-12, -1e-12])
  - name: random scores
    setup: |
      y = rng.choice([-1, 1], size=n)
      scores = rng.normal(0.5 * y, 1).round(2)
    call: zero_one_loss(y, scores)
    sizes: [1, 7, 999]
mistakes:
  - message: You return the accuracy, the share that is right. The loss is the share that is wrong.
    code: |
      import numpy as np

      def zero_one_loss(y_true, scores):
          margins = np.asarray(y_true) * np.asarray(scores)
          return round(float((margins > 0).mean()), 4)
  - message: A score of exactly 0 is being counted as right. It takes neither side, so a margin of 0 is an error.
    code: |
      import numpy as np

      def zero_one_loss(y_true, scores):
          margins = np.asarray(y_true) * np.asarray(scores)
          return round(float((margins < 0).mean()), 4)
  - message: You return the number of errors. Divide it by the number of samples.
    code: |
      import numpy as np

      def zero_one_loss(y_true, scores):
          margins = np.asarray(y_true) * np.asarray(scores)
          return round(float((margins <= 0).sum()), 4)
  - message: You treat a score of 0 as a prediction of +1. Here it is an error for both labels.
    code: |
      import numpy as np

      def zero_one_loss(y_true, scores):
          margins = np.asarray(y_true) * np.asarray(scores)
          return round(float((np.where(np.asarray(scores) >= 0, 1, -1) != y_true).mean()), 4)
  - message: You treat a score of 0 as a prediction of -1. Here it is an error for both labels.
    code: |
      import numpy as np

      def zero_one_loss(y_true, scores):
          margins = np.asarray(y_true) * np.asarray(scores)
          return round(float((np.where(np.asarray(scores) > 0, 1, -1) != y_true).mean()), 4)
  - message: You compare the raw scores with the labels. Only the sign of a score is the prediction.
    code: |
      import numpy as np

      def zero_one_loss(y_true, scores):
          margins = np.asarray(y_true) * np.asarray(scores)
          return round(float((np.asarray(scores) != y_true).mean()), 4)
alternatives:
  - |
    import numpy as np

    def zero_one_loss(y_true, scores):
        return round(np.count_nonzero(np.sign(scores) != np.array(y_true)) / len(scores), 4)
  - |
    import numpy as np

    def zero_one_loss(y_true, scores):
        y, s = np.array(y_true), np.array(scores)
        right = ((y == 1) & (s > 0)) | ((y == -1) & (s < 0))
        return np.round(1 - right.mean(), 4)
  - |
    import numpy as np


    def zero_one_loss(y_true, scores):
        margins = np.asarray(y_true) * np.asarray(scores, dtype=float)
        return round(float(np.mean(margins <= 0)), 4)
plots:
  - title: Loss against margin
    caption: One step down, at a margin of 0. On both sides the curve is flat.
    x_label: margin
    y_label: loss
    setup: |
      margins = np.arange(-100, 101) / 50
    curves:
      - name: 0-1 loss
        x: margins
        y: '[zero_one_loss([1, -1], [m, -m]) for m in margins]'
follow_up:
  question: This is the number that we care about. Why do we not train a classifier by gradient descent on it?
  answer: |
    Its slope is 0 everywhere except at the step, where it has none. A small change to the model almost never changes
    the count, so the gradient says nothing about which way to go. We minimise a *surrogate* instead: a loss that also
    falls as the margin grows, but has a slope to follow. The hinge and the logistic loss are the two best known.
related: [hinge-loss, logistic-loss]
