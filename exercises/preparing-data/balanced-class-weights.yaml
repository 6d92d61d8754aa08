format: 1
title: Balanced class weights
difficulty: easy
order: 40
prompt: |
  If one payment in a hundred is a fraud, a model can earn a low loss by ignoring fraud altogether. **Class weights**
  multiply each sample's loss so that every class has the same total say.

  $$
  w_c = \frac{n}{k \, n_c}
  $$

  Here $n$ is the number of samples, $k$ is the number of distinct labels among them, and $n_c$ is the number with the
  label $c$.

  Write `balanced_weights(y)`, which returns the tuple `(by_class, by_sample)`.

  - `y` is a list or array of $n \ge 1$ ints. Labels may be negative, and need not be consecutive.
  - `by_class` is a dict from each label that occurs, as an int, to its weight $w_c$.
  - `by_sample` has shape `(n,)` and holds the weight of each sample's class, in the order of `y`.
entrypoint: balanced_weights
starter: |
  import numpy as np


  def balanced_weights(y):
      """Return (a dict from label to weight, an array with each sample's weight).

      y: n integer labels
      """
      ...
solution: |
  import numpy as np


  def balanced_weights(y):
      labels, which, counts = np.unique(y, return_inverse=True, return_counts=True)
      weights = len(y) / (len(labels) * counts)
      return dict(zip(labels.tolist(), weights.tolist())), weights[which]
rules:
  vectorised: true
hints:
  - Count the samples in each class. `np.bincount` refuses negative labels, so try `np.unique`.
  - '`np.unique` can also return the counts, and for each sample the position of its label among the distinct ones.'
  - With `labels, which, counts = np.unique(y, return_inverse=True, return_counts=True)`, the class weights are
    `len(y) / (len(labels) * counts)`. Index them with `which` for the samples.
examples:
  - call: balanced_weights([0, 0, 1, 0, 0])
    expect: '({0: 0.625, 1: 2.5}, [0.625, 0.625, 2.5, 0.625, 0.625])'
    explain: Four samples at 0.625 and one at 2.5 give each class a total of 2.5.
  - call: balanced_weights([7, -1, -1, 7])
    expect: '({-1: 1.0, 7: 1.0}, [1.0, 1.0, 1.0, 1.0])'
    explain: The two classes are already balanced, so nothing changes.
tests:
  - name: skewed random labels
    setup: |
      y = rng.choice([0, 1, 4], size=n, p=[0.6, 0.3, 0.1])
    call: balanced_weights(y)
    sizes: [1, 8, 500]
  - name: one class
    call: balanced_weights([3, 3, 3])
  - name: labels of -1 and +1
    call: balanced_weights(np.array([1, -1, 1, 1, 1, -1, 1]))
  - name: four classes with gaps between the labels
    call: balanced_weights([900, 20, 20, 5, 900, 900, -40])
mistakes:
  - message: Your weights are `n / n_c`, so their mean is the number of classes. Divide by that number too.
    code: |
      import numpy as np

      def balanced_weights(y):
          labels, which, counts = np.unique(y, return_inverse=True, return_counts=True)
          weights = len(y) / counts
          return dict(zip(labels.tolist(), weights.tolist())), weights[which]
  - message: Your class weights add up to 1. Use `n / (k * n_c)` as it stands, which makes the mean over the samples 1.
    code: |
      import numpy as np

      def balanced_weights(y):
          labels, which, counts = np.unique(y, return_inverse=True, return_counts=True)
          weights = (1 / counts) / (1 / counts).sum()
          return dict(zip(labels.tolist(), weights.tolist())), weights[which]
  - message: You assume that there are two classes. `k` is the number of distinct labels.
    code: |
      import numpy as np

      def balanced_weights(y):
          labels, which, counts = np.unique(y, return_inverse=True, return_counts=True)
          weights = len(y) / (2 * counts)
          return dict(zip(labels.tolist(), weights.tolist())), weights[which]
  - message: You take the largest label plus one as the number of classes. Count only the labels that occur.
    code: |
      import numpy as np

      def balanced_weights(y):
          labels, which, counts = np.unique(y, return_inverse=True, return_counts=True)
          weights = len(y) / ((labels.max() + 1) * counts)
          return dict(zip(labels.tolist(), weights.tolist())), weights[which]
alternatives:
  - |
    import numpy as np

    def balanced_weights(y):
        y = np.array(y)
        by_class, by_sample = {}, np.zeros(len(y))
        for label in set(y):
            by_class[label] = by_sample[y == label] = 1 / (np.mean(y == label) * len(set(y)))
        return by_class, by_sample
  - |
    import numpy as np


    def balanced_weights(y):
        labels, index, counts = np.unique(y, return_inverse=True, return_counts=True)
        weights = len(y) / (len(labels) * counts)
        return dict(zip(labels, weights)), weights[index]
plots:
  - title: Weight against rarity
    caption: Both weights are 1 when the classes are even. As one class becomes rare its weight climbs to 50, while that
      of the common class never falls below 0.5.
    x_label: rare samples in 100
    y_label: weight
    log_y: true
    setup: |
      rare = np.arange(1, 51)
      weights = [balanced_weights(np.repeat([0, 1], [100 - r, r]))[0] for r in rare]
    curves:
      - name: rare class
        x: rare
        y: '[w[1] for w in weights]'
      - name: common class
        x: rare
        y: '[w[0] for w in weights]'
follow_up:
  question: A model with no features is fitted by weighted cross-entropy to data that is 1% fraud. What probability of
    fraud does it give?
  answer: |
    One half, since the weighted classes are equal. Balanced weights make a model answer for a world in which both
    classes are equally common. That helps it to flag the rare class, but its outputs are no longer calibrated
    probabilities. To read them as risks again, add $\ln(n_1 / n_0)$ to the log-odds, where $n_1$ and $n_0$ count the
    frauds and the others.
related: [stratified-split, smote-oversampling]
