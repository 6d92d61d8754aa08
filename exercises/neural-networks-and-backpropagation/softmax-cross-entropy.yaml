format: 1
title: Softmax cross-entropy and its gradient
difficulty: medium
order: 70
prompt: |
  The backward pass starts at the loss. For a classifier, that is nearly always the cross-entropy of a softmax. The two
  are computed as one step, because a probability can underflow to 0 while its logarithm is still an ordinary number.

  $$
  L = -\frac{1}{n} \sum_{i=1}^{n} \sum_{j=0}^{k-1} t_{ij} \ln p_{ij}, \qquad
  p_{ij} = \frac{e^{z_{ij}}}{\sum_c e^{z_{ic}}}
  $$

  There are $n$ samples and $k$ classes, $z_{ij}$ is the logit of sample $i$ for class $j$, and $t_{ij}$ is its target.
  With **label smoothing** $\varepsilon$, every class has a target of $\varepsilon / k$, and the true class has
  $1 - \varepsilon$ on top of that. So $\varepsilon = 0$ gives 1 for the true class and 0 for the others.

  Write `softmax_cross_entropy(logits, labels, smoothing=0.0)`, which returns the tuple `(loss, grad)`: the float $L$,
  and the array of $\partial L / \partial z_{ij}$, of shape `(n, k)`.

  - `logits` is a float array of shape `(n, k)`, with $n \ge 1$ and $k \ge 2$. Logits can be as large as ±10,000.
  - `labels` is an int array of shape `(n,)`, with values from 0 to $k - 1$. Some classes may not occur.
  - `smoothing` is $\varepsilon$, from 0 to 1.
  - Do not clip probabilities. A badly wrong sample must pay in full.
entrypoint: softmax_cross_entropy
starter: |
  import numpy as np


  def softmax_cross_entropy(logits, labels, smoothing=0.0):
      """Return (loss, grad): the mean loss, and its gradient with respect to logits, shape (n, k)."""
      ...
solution: |
  import numpy as np


  def softmax_cross_entropy(logits, labels, smoothing=0.0):
      n, k = logits.shape
      shifted = logits - logits.max(axis=1, keepdims=True)
      log_p = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
      targets = (1 - smoothing) * np.eye(k)[labels] + smoothing / k
      return float(-(targets * log_p).sum() / n), (np.exp(log_p) - targets) / n
rules:
  vectorised: true
  keep_arguments: true
hints:
  - Work with $\ln p_{ij} = z_{ij} - \ln \sum_c e^{z_{ic}}$, after subtracting each row's maximum.
  - The derivative of $\ln \sum_c e^{z_{ic}}$ with respect to $z_{ij}$ is $p_{ij}$, and each row of targets adds up
    to 1. Very little is left after that.
  - Build `t = (1 - smoothing) * np.eye(k)[labels] + smoothing / k`. The loss is `-(t * log_p).sum() / n`, and the
    gradient is `(np.exp(log_p) - t) / n`.
examples:
  - call: softmax_cross_entropy(np.log([[1.0, 3.0], [1.0, 1.0]]), np.array([1, 0]))
    expect: (0.49041463, [[0.125, -0.125], [-0.25, 0.25]])
    explain: The true classes have probabilities 0.75 and 0.5, so the loss is the mean of 0.288 and 0.693. The less
      certain sample has the larger gradient.
  - call: softmax_cross_entropy(np.array([[1000.0, 0.0]]), np.array([0]), smoothing=0.2)
    expect: (100.0, [[0.1, -0.1]])
    explain: The targets are 0.9 and 0.1, and the log-probabilities are 0 and −1000. Smoothing charges for being too
      sure, even of the right class.
tests:
  - name: random logits
    setup: |
      logits, labels = rng.normal(0, 2, size=(n, 3)).round(2), rng.integers(3, size=n)
    call: softmax_cross_entropy(logits, labels)
    sizes: [1, 3, 100]
  - name: smoothed labels
    setup: |
      logits, labels = rng.normal(size=(n, 4)).round(2), rng.integers(4, size=n)
    call: softmax_cross_entropy(logits, labels, smoothing=0.1)
    sizes: [1, 9]
  - name: confidently wrong
    call: softmax_cross_entropy(np.array([[10000.0, -10000.0], [-9000.0, -9001.0]]), np.array([1, 0]))
  - name: classes that never occur
    call: softmax_cross_entropy(rng.normal(size=(2, 5)).round(2), np.array([1, 1]))
  - name: complete smoothing
    call: softmax_cross_entropy(np.array([[0.5, -1.0, 2.0]]), np.array([2]), smoothing=1.0)
mistakes:
  - message: Your loss is a mean, but your gradient is that of a sum. Divide it by `n` too.
    code: |
      import numpy as np

      def softmax_cross_entropy(logits, labels, smoothing=0.0):
          n, k = logits.shape
          shifted = logits - logits.max(axis=1, keepdims=True)
          log_p = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
          targets = (1 - smoothing) * np.eye(k)[labels] + smoothing / k
          return float(-(targets * log_p).sum() / n), np.exp(log_p) - targets
  - message: Your loss has a ceiling, because a tiny probability is clipped or padded before its logarithm. Compute the
      log-probabilities straight from the shifted logits.
    code: |
      import numpy as np

      def softmax_cross_entropy(logits, labels, smoothing=0.0):
          n, k = logits.shape
          shifted = logits - logits.max(axis=1, keepdims=True)
          log_p = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
          targets = (1 - smoothing) * np.eye(k)[labels] + smoothing / k
          return float(-(targets * np.log(np.exp(log_p) + 1e-12)).sum() / n), (np.exp(log_p) - targets) / n
  - message: You share the smoothing among the wrong classes only. Here all `k` classes get `smoothing / k`, the true
      one included.
    code: |
      import numpy as np

      def softmax_cross_entropy(logits, labels, smoothing=0.0):
          n, k = logits.shape
          shifted = logits - logits.max(axis=1, keepdims=True)
          log_p = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
          targets = (1 - smoothing) * np.eye(k)[labels] + smoothing / (k - 1) * (1 - np.eye(k)[labels])
          return float(-(targets * log_p).sum() / n), (np.exp(log_p) - targets) / n
  - message: Your gradient ignores the smoothing. Subtract the same smoothed targets that the loss uses.
    code: |
      import numpy as np

      def softmax_cross_entropy(logits, labels, smoothing=0.0):
          n, k = logits.shape
          shifted = logits - logits.max(axis=1, keepdims=True)
          log_p = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
          targets = (1 - smoothing) * np.eye(k)[labels] + smoothing / k
          return float(-(targets * log_p).sum() / n), (np.exp(log_p) - np.eye(k)[labels]) / n
alternatives:
  - |
    import numpy as np

    def softmax_cross_entropy(logits, labels, smoothing=0.0):
        rows = np.arange(len(labels))
        total = np.logaddexp.reduce(logits, axis=1)
        losses = total - (1 - smoothing) * logits[rows, labels] - smoothing * logits.mean(axis=1)
        grad = np.exp(logits - total[:, None]) - smoothing / logits.shape[1]
        grad[rows, labels] -= 1 - smoothing
        return losses.mean(), grad / len(labels)
  - |
    import numpy as np


    def softmax_cross_entropy(logits, labels, smoothing=0.0):
        n, k = logits.shape
        shifted = logits - logits.max(axis=1, keepdims=True)
        log_p = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
        targets = (1 - smoothing) * np.eye(k)[labels] + smoothing / k
        return float(-np.sum(targets * log_p) / n), (np.exp(log_p) - targets) / n
plots:
  - title: Loss against the true class's lead
    caption: There are two classes. Without smoothing, a larger lead is always better. With a smoothing of 0.2, the loss
      is lowest at a lead of about 2.2, where the probability is 0.9.
    x_label: true logit minus the other
    y_label: loss
    setup: |
      leads = np.linspace(-2, 8, 51)

      def losses(smoothing):
          return [softmax_cross_entropy(np.array([[lead, 0.0]]), np.array([0]), smoothing)[0] for lead in leads]
    curves:
      - name: no smoothing
        x: leads
        y: losses(0.0)
      - name: smoothing of 0.2
        x: leads
        y: losses(0.2)
follow_up:
  question: What does each row of the gradient add up to, and why must it?
  answer: |
    Zero, since both the probabilities and the targets add up to 1. Adding one number to a whole row of logits leaves
    the loss unchanged, so the slope in that direction has to be 0. It makes a quick check on any implementation.
related: [train-a-small-network, cross-entropy-from-probabilities]
