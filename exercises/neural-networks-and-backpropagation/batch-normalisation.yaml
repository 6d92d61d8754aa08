format: 1
title: Batch normalisation
difficulty: medium
order: 110
prompt: |
  Good starting weights keep a signal well scaled only until training moves them. **Batch normalisation** rescales it at
  every step. Each feature, a column of `X`, is treated by itself:

  $$
  \hat x_i = \frac{x_i - \mu}{\sqrt{v + \epsilon}}, \qquad y_i = \gamma \hat x_i + \beta
  $$

  Here $x_i$ is the feature in sample $i$, $\gamma$ and $\beta$ are its learnt scale and shift, and $\epsilon$ is `eps`.

  Write `batch_norm(X, gamma, beta, running, training, rate=0.1, eps=1e-5)`, where `running` is a tuple `(mean, var)` of
  long-run estimates. It returns `(Y, (mean, var))`: the outputs, and the estimates to use next time.

  - In training, $\mu$ and $v$ are the mean and variance of this batch. The variance divides by $n$, not $n - 1$. The
    new estimates are `(1 - rate) * old + rate * batch`, with that same $\mu$ and $v$ as `batch`.
  - Otherwise, $\mu$ and $v$ come from `running`, whose values are returned as they were.

  Also write `batch_norm_backward(X, gamma, G, eps=1e-5)` for **training** mode. Given $g_i$, the gradient of the loss
  $L$ at $y_i$, it returns `(dX, dgamma, dbeta)`. The last two are yours to derive. The first is harder, because $\mu$
  and $v$ depend on every sample. With $\langle \cdot \rangle$ for the mean over the batch, it is

  $$
  \frac{\partial L}{\partial x_i} = \frac{\gamma}{\sqrt{v + \epsilon}}
  \big( g_i - \langle g \rangle - \hat x_i \langle g \hat x \rangle \big)
  $$

  `X`, `G`, `Y` and `dX` have shape `(n, d)`, with $n, d \ge 1$. Every other array has shape `(d,)`, and all hold
  floats. A feature may be constant, and `eps` is positive.
entrypoint: [batch_norm, batch_norm_backward]
starter: |
  import numpy as np


  def batch_norm(X, gamma, beta, running, training, rate=0.1, eps=1e-5):
      """Return (Y, (mean, var)): the outputs and the new running estimates."""
      ...


  def batch_norm_backward(X, gamma, G, eps=1e-5):
      """Return (dX, dgamma, dbeta) in training mode, given G, the gradient at Y."""
      ...
solution: |
  import numpy as np


  def batch_norm(X, gamma, beta, running, training, rate=0.1, eps=1e-5):
      mean, var = running
      if training:
          mean, var = X.mean(axis=0), X.var(axis=0)
          running = tuple((1 - rate) * old + rate * new for old, new in zip(running, (mean, var)))
      return gamma * (X - mean) / np.sqrt(var + eps) + beta, running


  def batch_norm_backward(X, gamma, G, eps=1e-5):
      spread = np.sqrt(X.var(axis=0) + eps)
      unit = (X - X.mean(axis=0)) / spread
      dX = gamma / spread * (G - G.mean(axis=0) - unit * (G * unit).mean(axis=0))
      return dX, (G * unit).sum(axis=0), G.sum(axis=0)
rules:
  vectorised: true
  keep_arguments: true
hints:
  - Every mean, variance and sum runs down the samples, along `axis=0`. The two modes differ only in where $\mu$ and $v$
    come from.
  - In the backward pass, compute $\hat x$ again from `X`. Both $\gamma$ and $\beta$ are broadcast over the samples, so
    their gradients are sums.
  - With `xhat` in hand, `dbeta = G.sum(axis=0)` and `dgamma = (G * xhat).sum(axis=0)`. The two means in the formula for
    `dX` are those divided by `n`.
examples:
  - setup: |
      X, gamma, beta = np.array([[1.0], [7.0]]), np.array([2.0]), np.array([1.0])
      running = (np.array([0.0]), np.array([1.0]))
    call: batch_norm(X, gamma, beta, running, True, eps=7.0)
    expect: ([[-0.5], [2.5]], ([0.4], [1.8]))
    explain: The batch has a mean of 4 and a variance of 9. With this unusually large `eps` the divisor is 4, so
      $\hat x = \pm 0.75$. The estimates move a tenth of the way towards 4 and 9.
  - call: batch_norm_backward(np.array([[1.0], [7.0]]), np.array([2.0]), np.array([[0.0], [4.0]]), eps=7.0)
    expect: ([[-0.4375], [0.4375]], [3.0], [4.0])
    explain: The first sample's output has no gradient, yet its input has one, because it moves the statistics that the
      second sample uses.
snippets:
  layer: &layer |
    X, G = rng.normal(1, 2, size=(2, n, 2)).round(2)
    gamma, beta = rng.normal(size=(2, 2)).round(2)
    running = (rng.normal(size=2).round(2), rng.uniform(0.5, 2, size=2).round(2))
tests:
  - name: training
    setup: *layer
    call: batch_norm(X, gamma, beta, running, True)
    sizes: [1, 2, 40]
  - name: evaluation
    setup: *layer
    call: batch_norm(X, gamma, beta, running, False)
    sizes: [1, 6]
  - name: gradients
    setup: *layer
    call: batch_norm_backward(X, gamma, G)
    sizes: [1, 3, 40]
  - name: a constant feature, with another rate and eps
    setup: [*layer, "X[:, 0] = 2.5"]
    call: batch_norm(X, gamma, beta, running, True, rate=0.75, eps=0.01), batch_norm_backward(X, gamma, G, eps=0.01)
    sizes: [4]
mistakes:
  - message: You use the batch's own statistics outside training. There, the mean and variance come from `running`.
    code: |
      import numpy as np

      def batch_norm(X, gamma, beta, running, training, rate=0.1, eps=1e-5):
          mean, var = X.mean(axis=0), X.var(axis=0)
          if training:
              mean, var = X.mean(axis=0), X.var(axis=0)
              running = tuple((1 - rate) * old + rate * new for old, new in zip(running, (mean, var)))
          return gamma * (X - mean) / np.sqrt(var + eps) + beta, running

      def batch_norm_backward(X, gamma, G, eps=1e-5):
          spread = np.sqrt(X.var(axis=0) + eps)
          unit = (X - X.mean(axis=0)) / spread
          dX = gamma / spread * (G - G.mean(axis=0) - unit * (G * unit).mean(axis=0))
          return dX, (G * unit).sum(axis=0), G.sum(axis=0)
  - message: Your running estimates give the weight `rate` to the old value. It belongs to the new batch.
    code: |
      import numpy as np

      def batch_norm(X, gamma, beta, running, training, rate=0.1, eps=1e-5):
          mean, var = running
          if training:
              mean, var = X.mean(axis=0), X.var(axis=0)
              running = tuple(rate * old + (1 - rate) * new for old, new in zip(running, (mean, var)))
          return gamma * (X - mean) / np.sqrt(var + eps) + beta, running

      def batch_norm_backward(X, gamma, G, eps=1e-5):
          spread = np.sqrt(X.var(axis=0) + eps)
          unit = (X - X.mean(axis=0)) / spread
          dX = gamma / spread * (G - G.mean(axis=0) - unit * (G * unit).mean(axis=0))
          return dX, (G * unit).sum(axis=0), G.sum(axis=0)
  - message: You add `eps` to the standard deviation. It goes inside the square root.
    code: |
      import numpy as np

      def batch_norm(X, gamma, beta, running, training, rate=0.1, eps=1e-5):
          mean, var = running
          if training:
              mean, var = X.mean(axis=0), X.var(axis=0)
              running = tuple((1 - rate) * old + rate * new for old, new in zip(running, (mean, var)))
          return gamma * (X - mean) / (np.sqrt(var) + eps) + beta, running

      def batch_norm_backward(X, gamma, G, eps=1e-5):
          spread = X.std(axis=0) + eps
          unit = (X - X.mean(axis=0)) / spread
          dX = gamma / spread * (G - G.mean(axis=0) - unit * (G * unit).mean(axis=0))
          return dX, (G * unit).sum(axis=0), G.sum(axis=0)
  - message: Your `dX` treats the batch's mean and variance as constants. They depend on `X`, which gives the two terms
      that are subtracted from `G`.
    code: |
      import numpy as np

      def batch_norm(X, gamma, beta, running, training, rate=0.1, eps=1e-5):
          mean, var = running
          if training:
              mean, var = X.mean(axis=0), X.var(axis=0)
              running = tuple((1 - rate) * old + rate * new for old, new in zip(running, (mean, var)))
          return gamma * (X - mean) / np.sqrt(var + eps) + beta, running

      def batch_norm_backward(X, gamma, G, eps=1e-5):
          spread = np.sqrt(X.var(axis=0) + eps)
          unit = (X - X.mean(axis=0)) / spread
          dX = gamma / spread * G
          return dX, (G * unit).sum(axis=0), G.sum(axis=0)
alternatives:
  - |
    import numpy as np

    def batch_norm(X, gamma, beta, running, training, rate=0.1, eps=1e-5):
        old = np.array(running)
        used = np.array([X.mean(0), ((X - X.mean(0)) ** 2).mean(0)]) if training else old
        return beta + (X - used[0]) * (gamma * (used[1] + eps) ** -0.5), tuple(old + rate * (used - old))

    def batch_norm_backward(X, gamma, G, eps=1e-5):
        centred = X - X.mean(0)
        inverse = ((centred**2).mean(0) + eps) ** -0.5
        dvar = -0.5 * (G * gamma * centred).sum(0) * inverse**3
        dcentred = G * gamma * inverse + 2 * centred * dvar / len(X)
        return dcentred - dcentred.mean(0), (G * centred).sum(0) * inverse, G.sum(0)
  - |
    import numpy as np


    def batch_norm(X, gamma, beta, running, training, rate=0.1, eps=1e-5):
        mean, var = running
        if training:
            mean, var = X.mean(axis=0), X.var(axis=0)
            running = tuple((1 - rate) * old + rate * new for old, new in zip(running, (mean, var)))
        return gamma * (X - mean) / np.sqrt(var + eps) + beta, running


    def batch_norm_backward(X, gamma, G, eps=1e-5):
        std = np.sqrt(X.var(axis=0) + eps)
        x_hat = (X - X.mean(axis=0)) / std
        dgamma, dbeta = np.sum(G * x_hat, axis=0), G.sum(axis=0)
        return gamma / std * (G - (dbeta + x_hat * dgamma) / len(X)), dgamma, dbeta
plots:
  - title: The running estimates catch up
    caption: The batches come from a feature with a mean of 5 and a variance of 2. The estimates start at 0 and 1 and
      take some 30 steps to settle, so a network evaluated before then is normalised wrongly.
    x_label: training step
    y_label: estimate
    setup: |
      history = [(np.zeros(1), np.ones(1))]
      for batch in rng.normal(5, 2**0.5, size=(60, 128, 1)):
          history.append(batch_norm(batch, np.ones(1), np.zeros(1), history[-1], True)[1])
      history = np.array(history)
    curves:
      - name: mean
        x: np.arange(61)
        y: history[:, 0, 0]
      - name: variance
        x: np.arange(61)
        y: history[:, 1, 0]
follow_up:
  question: A dense layer feeds straight into batch normalisation. What gradient does its bias get in training?
  answer: |
    Zero. The bias's gradient is the sum of `dX` down each column, and that sum is always 0, since subtracting the mean
    removes any shift. So such layers are usually built with no bias, and $\beta$ does its job.
related: [unbroadcast-gradient, inverted-dropout]
