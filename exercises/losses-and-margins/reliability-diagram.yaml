format: 1
title: Is it really a probability?
difficulty: medium
order: 150
prompt: |
  A model is **calibrated** if, of all the samples to which it gives 0.8, about 80% are positive. Any score can be
  squeezed into the range 0 to 1, but that does not make it calibrated. To check, sort the predictions into bins and
  compare what was promised with what happened:

  $$
  \text{ECE} = \sum_{j} \frac{n_j}{n} \left| \bar p_j - \bar y_j \right|
  $$

  Bin $j$ holds $n_j$ of the $n$ samples. $\bar p_j$ is their mean predicted probability, and $\bar y_j$ is the share of
  them whose label is 1. ECE stands for *expected calibration error*.

  Write `reliability(y_true, probs, bins=5)`, which returns `(promised, observed, ece)`.

  - The bins split the range 0 to 1 into `bins` equal parts. A probability on an edge goes into the bin above, except
    that 1 goes into the last bin. Inner edges are tested only where floats hold them exactly, such as 0.25.
  - `promised` holds $\bar p_j$ and `observed` holds $\bar y_j$, from the lowest bin to the highest, with empty bins
    left out. `ece` is a float.
  - `y_true` has labels 0 or 1, and `probs` has numbers from 0 to 1. Both have shape `(n,)`, with $n \ge 1$, and may be
    lists or arrays, of ints or floats.

  A loop over the bins is fine.
entrypoint: reliability
starter: |
  import numpy as np


  def reliability(y_true, probs, bins=5):
      """Return (mean probability in each non-empty bin, share of ones in each, expected calibration error).

      y_true: n labels, each 0 or 1
      probs: n probabilities that the label is 1
      """
      ...
solution: |
  import numpy as np


  def reliability(y_true, probs, bins=5):
      which = np.minimum((np.asarray(probs) * bins).astype(int), bins - 1)
      counts = np.bincount(which)
      used = counts > 0
      promised = np.bincount(which, weights=probs)[used] / counts[used]
      observed = np.bincount(which, weights=y_true)[used] / counts[used]
      ece = np.average(np.abs(promised - observed), weights=counts[used])
      return np.round(promised, 4), np.round(observed, 4), round(float(ece), 4)
compare:
  decimals: 4
rules:
  vectorised: true
hints:
  - First give each sample the number of its bin. After that you need a count and two sums for each bin.
  - The bin is the whole part of `p * bins`, except when `p` is 1. `np.bincount` counts the samples in each bin, and
    with `weights` it adds up their values.
  - With `which = np.minimum((probs * bins).astype(int), bins - 1)`, divide `np.bincount(which, weights=probs)` by the
    counts wherever they are above 0. Do the same for the labels, and weight the gaps by the counts.
examples:
  - call: reliability([0, 1, 1, 0, 1], [0.1, 0.9, 0.7, 0.8, 0.6], bins=2)
    expect: ([0.1, 0.75], [0.0, 0.75], 0.02)
    explain: The lower bin has one sample and a gap of 0.1. The upper has four, which promise 0.75 and deliver it. So
      the error is $0.1 / 5$.
  - call: reliability([1, 0, 1], [0.25, 0.75, 1.0], bins=4)
    expect: ([0.25, 0.875], [1.0, 0.5], 0.5)
    explain: 0.25 goes into the second bin, and both 0.75 and 1 into the last. The two empty bins are left out.
tests:
  - name: random predictions
    setup: |
      probs = rng.random(n).round(2)
      y = (rng.random(n) < probs**2).astype(int)
    call: reliability(y, probs, bins=4)
    sizes: [1, 10, 500]
  - name: the default bins
    call: reliability([0, 1, 0, 1, 1, 0, 1], [0.05, 0.18, 0.22, 0.45, 0.55, 0.78, 0.82])
  - name: probabilities on the edges
    call: reliability([0, 1, 1, 0, 1, 0], [0.0, 0.125, 0.2, 0.5, 0.875, 1.0], bins=8)
  - name: hard predictions
    call: reliability([1.0, 0.0, 0.0, 1.0], [1, 1, 0, 1])
  - name: one bin
    call: reliability([1, 0, 0], [0.9, 0.3, 1.0], bins=1)
  - name: gaps in both directions
    call: reliability([1, 1, 0, 0, 1], [0.1, 0.2, 0.3, 0.9, 0.8], bins=2)
mistakes:
  - message: Your error treats all bins alike. Weight each bin's gap by its share of the samples.
    code: |
      import numpy as np

      def reliability(y_true, probs, bins=5):
          which = np.minimum((np.asarray(probs) * bins).astype(int), bins - 1)
          counts = np.bincount(which)
          used = counts > 0
          promised = np.bincount(which, weights=probs)[used] / counts[used]
          observed = np.bincount(which, weights=y_true)[used] / counts[used]
          ece = np.mean(np.abs(promised - observed))
          return np.round(promised, 4), np.round(observed, 4), round(float(ece), 4)
  - message: Gaps in opposite directions cancel in your error. Take the absolute value of each bin's gap.
    code: |
      import numpy as np

      def reliability(y_true, probs, bins=5):
          which = np.minimum((np.asarray(probs) * bins).astype(int), bins - 1)
          counts = np.bincount(which)
          used = counts > 0
          promised = np.bincount(which, weights=probs)[used] / counts[used]
          observed = np.bincount(which, weights=y_true)[used] / counts[used]
          ece = np.average(promised - observed, weights=counts[used])
          return np.round(promised, 4), np.round(observed, 4), round(float(ece), 4)
  - message: A probability of exactly 1 gets a bin of its own. It belongs in the last bin.
    code: |
      import numpy as np

      def reliability(y_true, probs, bins=5):
          which = (np.asarray(probs) * bins).astype(int)
          counts = np.bincount(which)
          used = counts > 0
          promised = np.bincount(which, weights=probs)[used] / counts[used]
          observed = np.bincount(which, weights=y_true)[used] / counts[used]
          ece = np.average(np.abs(promised - observed), weights=counts[used])
          return np.round(promised, 4), np.round(observed, 4), round(float(ece), 4)
  - message: A probability on an edge goes into the bin below in your version. It belongs in the bin above.
    code: |
      import numpy as np

      def reliability(y_true, probs, bins=5):
          which = np.searchsorted(np.arange(1, bins) / bins, probs)
          counts = np.bincount(which)
          used = counts > 0
          promised = np.bincount(which, weights=probs)[used] / counts[used]
          observed = np.bincount(which, weights=y_true)[used] / counts[used]
          ece = np.average(np.abs(promised - observed), weights=counts[used])
          return np.round(promised, 4), np.round(observed, 4), round(float(ece), 4)
  - message: You use the centre of each bin as its promise. Use the mean of the probabilities that fell into it.
    code: |
      import numpy as np

      def reliability(y_true, probs, bins=5):
          which = np.minimum((np.asarray(probs) * bins).astype(int), bins - 1)
          counts = np.bincount(which)
          used = counts > 0
          promised = (np.flatnonzero(used) + 0.5) / bins
          observed = np.bincount(which, weights=y_true)[used] / counts[used]
          ece = np.average(np.abs(promised - observed), weights=counts[used])
          return np.round(promised, 4), np.round(observed, 4), round(float(ece), 4)
alternatives:
  - |
    import numpy as np

    def reliability(y_true, probs, bins=5):
        y, p = np.array(y_true), np.array(probs)
        which = np.digitize(p, np.linspace(0, 1, bins + 1)[1:-1])
        groups = [which == j for j in np.unique(which)]
        ece = sum(abs(p[g].sum() - y[g].sum()) for g in groups) / len(p)
        return [round(p[g].mean(), 4) for g in groups], [round(y[g].mean(), 4) for g in groups], round(ece, 4)
  - |
    import numpy as np

    def reliability(y_true, probs, bins=5):
        counts, promised, observed = (
            np.histogram(probs, bins, range=(0, 1), weights=np.array(values, dtype=float))[0]
            for values in (np.ones(len(probs)), probs, y_true)
        )
        used, ece = counts > 0, np.abs(promised - observed).sum() / len(probs)
        return (promised[used] / counts[used]).round(4), (observed[used] / counts[used]).round(4), round(ece, 4)
  - |
    import numpy as np


    def reliability(y_true, probs, bins=5):
        y = np.asarray(y_true, dtype=float)
        p = np.asarray(probs, dtype=float)
        which = np.minimum((p * bins).astype(int), bins - 1)
        counts = np.bincount(which)
        used = counts > 0
        promised = np.bincount(which, weights=p)[used] / counts[used]
        observed = np.bincount(which, weights=y)[used] / counts[used]
        ece = np.average(np.abs(promised - observed), weights=counts[used])
        return np.round(promised, 4), np.round(observed, 4), round(float(ece), 4)
plots:
  - title: Reliability diagram
    caption: 'On this made-up data, each model has the straight-line score that is best for its own loss. The logistic
      probabilities follow the dashed diagonal. The sigmoid of the hinge score is too timid: where it promises 0.85,
      about 0.91 are positive.'
    x_label: promised
    y_label: observed
    setup: |
      x = rng.normal(size=20_000)
      y = (rng.logistic(size=x.size) < 3 * x).astype(int)
      logistic = reliability(y, 1 / (1 + np.exp(-3 * x)), bins=10)
      hinge = reliability(y, 1 / (1 + np.exp(-2.2 * x)), bins=10)
    curves:
      - name: logistic
        x: logistic[0]
        y: logistic[1]
      - name: sigmoid of the hinge score
        x: hinge[0]
        y: hinge[1]
      - name: calibrated
        x: '[0, 1]'
        y: '[0, 1]'
        dashed: true
parts:
  - title: Which loss gives probabilities?
    points: 0
    prompt: |
      At some input, 80% of the labels are +1 and the rest are −1. A model is free to give that input any score $s$, and
      minimises its mean loss there. With which loss is the sigmoid of the best score, $\sigma(s)$, equal to 0.8?
    variable: gives_probabilities
    options:
      - text: The hinge loss
        why: |
          Its mean falls until $s = 1$ and rises after that, for *any* share between 50% and 100%. So the score tells
          only the likelier class, and its sigmoid is always 0.73.
      - text: The logistic loss
        right: true
      - text: The 0-1 loss
        why: Every positive score makes the same errors, so this loss prefers none of them to another.
      - text: Any of them, since a sigmoid always lies between 0 and 1
        why: A number between 0 and 1 is not yet a probability. It must also match how often the label is +1.
    explain: |
      The mean logistic loss has the slope $\sigma(s) - 0.8$, which is zero just where $\sigma(s) = 0.8$. So the best
      score is the log-odds, $\ln 4$.
follow_up:
  question: A group of identical samples is 60% positive, and another is 99% positive. Which score would each loss
    choose for each group, if it were free to choose any?
  answer: |
    The logistic loss chooses the log-odds, 0.41 and 4.60, and the sigmoid turns those back into 0.6 and 0.99. The hinge
    chooses +1 for both. With a share $p$ of positives, its mean loss between −1 and +1 is $1 - (2p - 1)s$, which keeps
    falling until the score $s$ reaches 1 whenever $p > 1/2$.

    So a hinge score aims at the more likely class, and not at how likely it is. To get probabilities from an SVM, fit a
    small logistic regression to its scores on held-out data, which is called Platt scaling. Logistic regression is not
    calibrated by right, either: a strong penalty or a wrong model can spoil it.
related: [binary-features, log-odds]
