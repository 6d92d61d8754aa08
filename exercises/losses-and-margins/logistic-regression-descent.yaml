format: 1
title: Logistic regression by gradient descent
difficulty: medium
order: 84
prompt: |
  You have a loss that is smooth and convex, and you know its slope. That is all it takes to train a classifier.
  Logistic regression gives a sample $x$ the score $w \cdot x + b$, and chooses the weights $w$ and the intercept $b$
  that minimise

  $$
  L(w, b) = \frac{1}{n} \sum_{i=1}^{n} \ln\left(1 + e^{-y_i (w \cdot x_i + b)}\right)
  $$

  Here $n$ is the number of samples, $x_i$ is row $i$ of the data, and $y_i$ is its label. The derivative of one
  sample's loss with respect to its score $s_i$ is $-y_i / (1 + e^{y_i s_i})$, and the chain rule does the rest.

  Write `train_logistic(X, y, lr=0.5, epochs=50)`. Start from $w = 0$ and $b = 0$, and take exactly `epochs` steps. Each
  step uses all the samples, and subtracts `lr` times the gradient of $L$ from $w$ and $b$ together.

  - `X` has shape `(n, d)`, and `y` has shape `(n,)` with labels −1 or +1. Either may be a list or an array, of ints or
    floats, with $n \ge 1$.
  - Return `(w, b, losses)`: an array of shape `(d,)`, a float, and an array of shape `(epochs,)`.
  - `losses` holds $L$ as it is **after** each step. `epochs` is 1 or more.
  - Margins can pass ±1,000, and the losses must stay finite.

  A loop over the epochs is fine.
entrypoint: train_logistic
starter: |
  import numpy as np


  def train_logistic(X, y, lr=0.5, epochs=50):
      """Return (w, b, the loss after each step) for full-batch gradient descent from zero.

      X: samples, shape (n, d)
      y: n labels, each -1 or +1
      """
      ...
solution: |
  import numpy as np


  def train_logistic(X, y, lr=0.5, epochs=50):
      X, y = np.asarray(X), np.asarray(y)
      n, d = X.shape
      w, b, losses = np.zeros(d), 0.0, []
      for _ in range(epochs):
          slopes = -y * np.exp(-np.logaddexp(0, y * (X @ w + b)))
          w = w - lr * (slopes @ X) / n
          b = b - lr * slopes.sum() / n
          losses.append(np.logaddexp(0, -y * (X @ w + b)).mean())
      return np.round(w, 4), round(float(b), 4), np.round(losses, 4)
compare:
  decimals: 4
rules:
  vectorised: true
hints:
  - A score changes by $x_{ij}$ for each unit of $w_j$, and by 1 for each unit of $b$.
  - If $g_i$ is the slope of sample $i$, the gradient for $w$ is the mean of $g_i x_i$, and for $b$ it is the mean of
    $g_i$. Compute the slopes once in each epoch, and use them for both.
  - With `slopes = -y / (1 + np.exp(y * (X @ w + b)))`, subtract `lr * slopes @ X / n` from `w` and `lr * slopes.mean()`
    from `b`. Then compute fresh margins, and record `np.logaddexp(0, -margins).mean()`.
examples:
  - call: train_logistic([[2.0], [-2.0]], [1, -1], epochs=1)
    expect: ([0.5], 0.0, [0.3133])
    explain: At the start the slopes are −0.5 and 0.5, so the gradient is −1 for $w$ and 0 for $b$. After the step both
      margins are 1, and each costs $\ln(1 + e^{-1})$.
  - call: train_logistic([[1, 0], [0, 1], [1, 1]], [1, -1, 1], lr=1.0, epochs=3)
    expect: ([0.7924, -0.1309], 0.2633, [0.576, 0.5114, 0.4647])
    explain: The first feature marks the positive samples, so its weight grows. The loss falls at every step from its
      start at $\ln 2 = 0.6931$.
tests:
  - name: random data
    setup: |
      y = rng.choice([-1, 1], size=n)
      X = (rng.normal(size=(n, 2)) + 0.7 * y[:, None]).round(2)
    call: train_logistic(X, y, lr=0.4, epochs=4)
    sizes: [1, 10, 300]
  - name: the default settings
    call: train_logistic([[0.4, 1.9], [1.6, -0.3], [-1.1, 0.2], [0.5, 0.6]], [1, 1, -1, -1])
  - name: integer arrays
    call: train_logistic(np.array([[3, 1, 0], [-1, 2, 2]]), np.array([-1, 1]), lr=0.1, epochs=6)
  - name: one class only
    call: train_logistic([[0.5], [-1.5], [2.0]], [-1.0, -1.0, -1.0], epochs=5)
  - name: huge margins
    call: train_logistic([[310.0], [-220.0], [-90.0]], [1, -1, 1], lr=0.3, epochs=2)
mistakes:
  - message: You sum the samples' gradients. The loss is a mean, so divide both gradients by `n`.
    code: |
      import numpy as np

      def train_logistic(X, y, lr=0.5, epochs=50):
          X, y = np.asarray(X), np.asarray(y)
          n, d = X.shape
          w, b, losses = np.zeros(d), 0.0, []
          for _ in range(epochs):
              slopes = -y * np.exp(-np.logaddexp(0, y * (X @ w + b)))
              w = w - lr * (slopes @ X)
              b = b - lr * slopes.sum()
              losses.append(np.logaddexp(0, -y * (X @ w + b)).mean())
          return np.round(w, 4), round(float(b), 4), np.round(losses, 4)
  - message: You climb the loss. Each slope is `-y / (1 + exp(y*s))`, and the step subtracts the gradient.
    code: |
      import numpy as np

      def train_logistic(X, y, lr=0.5, epochs=50):
          X, y = np.asarray(X), np.asarray(y)
          n, d = X.shape
          w, b, losses = np.zeros(d), 0.0, []
          for _ in range(epochs):
              slopes = y * np.exp(-np.logaddexp(0, y * (X @ w + b)))
              w = w - lr * (slopes @ X) / n
              b = b - lr * slopes.sum() / n
              losses.append(np.logaddexp(0, -y * (X @ w + b)).mean())
          return np.round(w, 4), round(float(b), 4), np.round(losses, 4)
  - message: You record each loss before its step, so the list starts at 0.6931. Record it after the step.
    code: |
      import numpy as np

      def train_logistic(X, y, lr=0.5, epochs=50):
          X, y = np.asarray(X), np.asarray(y)
          n, d = X.shape
          w, b, losses = np.zeros(d), 0.0, []
          for _ in range(epochs):
              losses.append(np.logaddexp(0, -y * (X @ w + b)).mean())
              slopes = -y * np.exp(-np.logaddexp(0, y * (X @ w + b)))
              w = w - lr * (slopes @ X) / n
              b = b - lr * slopes.sum() / n
          return np.round(w, 4), round(float(b), 4), np.round(losses, 4)
  - message: Your intercept never moves. Its gradient is the mean of the slopes.
    code: |
      import numpy as np

      def train_logistic(X, y, lr=0.5, epochs=50):
          X, y = np.asarray(X), np.asarray(y)
          n, d = X.shape
          w, b, losses = np.zeros(d), 0.0, []
          for _ in range(epochs):
              slopes = -y * np.exp(-np.logaddexp(0, y * (X @ w + b)))
              w = w - lr * (slopes @ X) / n
              losses.append(np.logaddexp(0, -y * (X @ w + b)).mean())
          return np.round(w, 4), round(float(b), 4), np.round(losses, 4)
  - message: You use `p - y`, which is the slope for labels of 0 and 1. These labels are -1 and +1, so the slope is
      `-y / (1 + exp(y*s))`.
    code: |
      import numpy as np

      def train_logistic(X, y, lr=0.5, epochs=50):
          X, y = np.asarray(X), np.asarray(y)
          n, d = X.shape
          w, b, losses = np.zeros(d), 0.0, []
          for _ in range(epochs):
              slopes = 1 / (1 + np.exp(-(X @ w + b))) - y
              w = w - lr * (slopes @ X) / n
              b = b - lr * slopes.sum() / n
              losses.append(np.logaddexp(0, -y * (X @ w + b)).mean())
          return np.round(w, 4), round(float(b), 4), np.round(losses, 4)
  - message: Your training is right, but the recorded loss overflows on very negative margins. Use
      `np.logaddexp(0, -margins)`.
    code: |
      import numpy as np

      def train_logistic(X, y, lr=0.5, epochs=50):
          X, y = np.asarray(X), np.asarray(y)
          n, d = X.shape
          w, b, losses = np.zeros(d), 0.0, []
          for _ in range(epochs):
              slopes = -y * np.exp(-np.logaddexp(0, y * (X @ w + b)))
              w = w - lr * (slopes @ X) / n
              b = b - lr * slopes.sum() / n
              losses.append(np.log(1 + np.exp(-y * (X @ w + b))).mean())
          return np.round(w, 4), round(float(b), 4), np.round(losses, 4)
alternatives:
  - |
    import numpy as np

    def train_logistic(X, y, lr=0.5, epochs=50):
        A, target = np.c_[X, np.ones(len(X))], (np.array(y) + 1) / 2
        theta, losses = np.zeros(A.shape[1]), np.empty(epochs)
        for epoch in range(epochs):
            theta -= lr * A.T @ (1 / (1 + np.exp(-A @ theta)) - target) / len(A)
            losses[epoch] = np.mean(np.logaddexp(0, A @ theta) - target * (A @ theta))
        return theta[:-1].round(4), theta[-1].round(4), losses.round(4)
  - |
    import numpy as np

    def train_logistic(X, y, lr=0.5, epochs=50):
        signed = np.c_[X, np.ones(len(y))] * np.reshape(y, (-1, 1))
        path = [np.zeros(signed.shape[1])]
        for _ in range(epochs):
            path.append(path[-1] + lr * np.mean(signed.T / (1 + np.exp(signed @ path[-1])), axis=1))
        losses = np.logaddexp(0, -np.array(path[1:]) @ signed.T).mean(axis=1)
        return path[-1][:-1].round(4), path[-1][-1].round(4), losses.round(4)
  - |
    import numpy as np


    def train_logistic(X, y, lr=0.5, epochs=50):
        X = np.asarray(X, dtype=float)
        y = np.asarray(y, dtype=float)
        w, b = np.zeros(X.shape[1]), 0.0
        losses = []
        for _ in range(epochs):
            slopes = -y * np.exp(-np.logaddexp(0, y * (X @ w + b)))
            w -= lr * X.T @ slopes / len(y)
            b -= lr * slopes.mean()
            losses.append(np.logaddexp(0, -y * (X @ w + b)).mean())
        return np.round(w, 4), round(float(b), 4), np.round(losses, 4)
plots:
  - title: Convergence
    caption: On this made-up data both curves fall at every step, and the larger step gets down sooner.
    x_label: step
    y_label: loss
    setup: |
      y = np.repeat([1, -1], 20)
      X = rng.normal(size=(40, 2)) * 0.9 + y[:, None] * [0.9, 0.6] + [1.0, 0.5]
    curves:
      - name: lr = 0.1
        x: np.arange(1, 61)
        y: train_logistic(X, y, lr=0.1, epochs=60)[2]
      - name: lr = 1
        x: np.arange(1, 61)
        y: train_logistic(X, y, lr=1.0, epochs=60)[2]
  - title: The boundary
    caption: The line where the probability is one half should run between the two clouds. It needs an intercept to get
      there.
    x_label: first feature
    y_label: second feature
    setup: |
      y = np.repeat([1, -1], 20)
      X = rng.normal(size=(40, 2)) * 0.9 + y[:, None] * [0.9, 0.6] + [1.0, 0.5]
      w, b, _ = train_logistic(X, y, epochs=200)
    points:
      - x: X[:, 0]
        y: X[:, 1]
        labels: y
    boundaries:
      - w: w
        b: b
follow_up:
  question: The loss is convex. Does that mean that any learning rate will do?
  answer: |
    No. Convexity rules out false valleys, but a long step can still jump across the true one and land higher up. The
    safe length depends on the curvature, which grows with the *square* of the features: multiply them by 100, and the
    weights need a learning rate about 10,000 times smaller. That is why features are usually standardised first.
related: [logistic-l2-penalty, newton-logistic]
