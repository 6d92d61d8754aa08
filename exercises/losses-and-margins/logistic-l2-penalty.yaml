format: 1
title: An L2 penalty of 1/C
difficulty: medium
order: 88
prompt: |
  On data that it can separate, logistic regression grows its weights until it is far too sure of itself. A penalty on
  their size holds it back. Many libraries set the penalty with a number $C$ that works backwards: its strength is
  $1/C$, so a **small** $C$ is a **strong** penalty.

  $$
  J(w, b) = \frac{1}{n} \left( \frac{\lVert w \rVert^2}{2C} + \sum_{i=1}^{n} \ln\left(1 + e^{-y_i (w \cdot x_i + b)}\right) \right)
  $$

  Here $w$ holds the weights, $b$ is the intercept, $x_i$ is row $i$ of the data, $y_i$ is its label, and $n$ is the
  number of samples. The penalty is weighed against the *sum* of the losses. Dividing everything by $n$ does not move
  the minimum, but lets one learning rate suit data of any size.

  Write `train_penalised(X, y, C=1.0, lr=0.2, epochs=100)`. Start from $w = 0$ and $b = 0$, and take exactly `epochs`
  full-batch steps. Each subtracts `lr` times the gradient of $J$ from $w$ and $b$ together.

  - `X` has shape `(n, d)`, and `y` has shape `(n,)` with labels −1 or +1. Either may be a list or an array, of ints or
    floats, with $n \ge 1$.
  - `C` is positive, and `np.inf` means no penalty. The intercept is never penalised.
  - Return `(w, b)`, an array of shape `(d,)` and a float.

  A loop over the epochs is fine.
entrypoint: train_penalised
starter: |
  import numpy as np


  def train_penalised(X, y, C=1.0, lr=0.2, epochs=100):
      """Return (w, b) after gradient descent on the logistic loss with an L2 penalty of 1/C.

      X: samples, shape (n, d)
      y: n labels, each -1 or +1
      """
      ...
solution: |
  import numpy as np


  def train_penalised(X, y, C=1.0, lr=0.2, epochs=100):
      X, y = np.asarray(X), np.asarray(y)
      n, d = X.shape
      w, b = np.zeros(d), 0.0
      for _ in range(epochs):
          slopes = -y / (1 + np.exp(y * (X @ w + b)))
          w = w - lr * (w / C + slopes @ X) / n
          b = b - lr * slopes.sum() / n
      return np.round(w, 4), round(float(b), 4)
compare:
  decimals: 4
rules:
  vectorised: true
hints:
  - This is plain logistic regression with one more term in the gradient for $w$.
  - 'The gradient of $\lVert w \rVert^2 / 2C$ is $w / C$. Look at where it stands in $J$: it is divided by $n$ like
    everything else.'
  - With `slopes = -y / (1 + np.exp(y * (X @ w + b)))`, the gradients are `(w / C + slopes @ X) / n` and
    `slopes.mean()`.
examples:
  - call: train_penalised([[2.0], [-2.0]], [1, -1], C=0.5, lr=0.5, epochs=2)
    expect: ([0.5189], 0.0)
    explain: The first step gives $w = 0.5$. In the second, the samples add −1.0758 to the gradient and the penalty adds
      $0.5 / 0.5 = 1$, so they nearly cancel. Their sum is then divided by $n = 2$.
  - call: train_penalised([[1], [2], [3], [-2]], [1, 1, 1, -1], C=0.05, epochs=300)
    expect: ([0.1321], 0.9815)
    explain: The data can be separated, but this penalty keeps the weight tiny. The intercept wins, and every sample is
      called positive.
tests:
  - name: random data
    setup: |
      y = rng.choice([-1, 1], size=n)
      X = (rng.normal(size=(n, 2)) + 0.7 * y[:, None]).round(2)
    call: train_penalised(X, y, C=0.7, lr=0.3, epochs=6)
    sizes: [1, 10, 300]
  - name: the default settings
    call: train_penalised([[0.4, 1.9], [1.6, -0.3], [-1.1, 0.2], [2.5, 2.6]], [1, 1, -1, 1])
  - name: no penalty
    call: train_penalised([[1.2], [-0.7], [0.3]], [1.0, -1.0, -1.0], C=np.inf, epochs=30)
  - name: integer arrays
    call: train_penalised(np.array([[3, 1, 0], [-1, 2, 2]]), np.array([-1, 1]), C=4, epochs=9)
  - name: a strong penalty and unbalanced classes
    setup: |
      y = np.where(rng.random(n) < 0.8, -1, 1)
      X = (rng.normal(size=(n, 3)) + y[:, None]).round(2)
    call: train_penalised(X, y, C=0.01, lr=0.25, epochs=25)
    sizes: [40]
mistakes:
  - message: You multiply the penalty by `C`. Its strength is `1 / C`, so a larger `C` penalises less.
    code: |
      import numpy as np

      def train_penalised(X, y, C=1.0, lr=0.2, epochs=100):
          X, y = np.asarray(X), np.asarray(y)
          n, d = X.shape
          w, b = np.zeros(d), 0.0
          for _ in range(epochs):
              slopes = -y / (1 + np.exp(y * (X @ w + b)))
              w = w - lr * (w * C + slopes @ X) / n
              b = b - lr * slopes.sum() / n
          return np.round(w, 4), round(float(b), 4)
  - message: You weigh the penalty against the mean loss, which makes it `n` times too strong. Its gradient in `J` is
      `w / (C * n)`.
    code: |
      import numpy as np

      def train_penalised(X, y, C=1.0, lr=0.2, epochs=100):
          X, y = np.asarray(X), np.asarray(y)
          n, d = X.shape
          w, b = np.zeros(d), 0.0
          for _ in range(epochs):
              slopes = -y / (1 + np.exp(y * (X @ w + b)))
              w = w - lr * (w / C + slopes @ X / n)
              b = b - lr * slopes.sum() / n
          return np.round(w, 4), round(float(b), 4)
  - message: You penalise the intercept too. Only `w` is held back.
    code: |
      import numpy as np

      def train_penalised(X, y, C=1.0, lr=0.2, epochs=100):
          X, y = np.asarray(X), np.asarray(y)
          n, d = X.shape
          w, b = np.zeros(d), 0.0
          for _ in range(epochs):
              slopes = -y / (1 + np.exp(y * (X @ w + b)))
              w = w - lr * (w / C + slopes @ X) / n
              b = b - lr * (b / C + slopes.sum()) / n
          return np.round(w, 4), round(float(b), 4)
  - message: Your penalty is twice too strong. The 2 from the square cancels the 2 under it, which leaves `w / C`.
    code: |
      import numpy as np

      def train_penalised(X, y, C=1.0, lr=0.2, epochs=100):
          X, y = np.asarray(X), np.asarray(y)
          n, d = X.shape
          w, b = np.zeros(d), 0.0
          for _ in range(epochs):
              slopes = -y / (1 + np.exp(y * (X @ w + b)))
              w = w - lr * (2 * w / C + slopes @ X) / n
              b = b - lr * slopes.sum() / n
          return np.round(w, 4), round(float(b), 4)
  - message: '`C` has no effect on your result. Add `w / (C * n)` to the gradient for `w`.'
    code: |
      import numpy as np

      def train_penalised(X, y, C=1.0, lr=0.2, epochs=100):
          X, y = np.asarray(X), np.asarray(y)
          n, d = X.shape
          w, b = np.zeros(d), 0.0
          for _ in range(epochs):
              slopes = -y / (1 + np.exp(y * (X @ w + b)))
              w = w - lr * (slopes @ X) / n
              b = b - lr * slopes.sum() / n
          return np.round(w, 4), round(float(b), 4)
alternatives:
  - |
    import numpy as np

    def train_penalised(X, y, C=1.0, lr=0.2, epochs=100):
        X, positive = np.array(X, dtype=float), np.array(y) > 0
        w, b = np.zeros(X.shape[1]), 0.0
        for _ in range(epochs):
            error = np.exp(-np.logaddexp(0, -X @ w - b)) - positive
            w *= 1 - lr / (C * len(X))
            w -= lr * (error[:, None] * X).mean(axis=0)
            b -= lr * error.mean()
        return w.round(4), round(b, 4)
  - |
    import numpy as np

    def train_penalised(X, y, C=1.0, lr=0.2, epochs=100):
        signed = np.c_[X, np.ones(len(y))] * np.reshape(y, (-1, 1))
        theta = np.zeros(signed.shape[1])
        for _ in range(epochs):
            pull = (1 - np.tanh(signed @ theta / 2)) / 2 @ signed
            theta += lr / len(y) * (pull - np.append(theta[:-1], 0) / C)
        return theta[:-1].round(4), theta[-1].round(4)
  - |
    import numpy as np


    def train_penalised(X, y, C=1.0, lr=0.2, epochs=100):
        X = np.asarray(X, dtype=float)
        y = np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            slopes = -y * np.exp(-np.logaddexp(0, y * (X @ w + b)))
            w -= lr * (w / C + X.T @ slopes) / n
            b -= lr * slopes.mean()
        return np.round(w, 4), round(float(b), 4)
plots:
  - title: The boundary as C changes
    caption: The made-up classes have 28 and 12 samples. As $C$ falls, the boundary slides into the smaller class, and
      calls more and more of it wrong.
    x_label: first feature
    y_label: second feature
    setup: |
      y = np.repeat([1, -1], [28, 12])
      X = rng.normal(size=(40, 2)) * 0.7 + y[:, None] * [1.0, 0.8]
      loose, firm, tight = (train_penalised(X, y, C=C, lr=0.5, epochs=400) for C in (100, 0.1, 0.03))
    points:
      - x: X[:, 0]
        y: X[:, 1]
        labels: y
    boundaries:
      - name: C = 100
        w: loose[0]
        b: loose[1]
      - name: C = 0.1
        w: firm[0]
        b: firm[1]
      - name: C = 0.03
        w: tight[0]
        b: tight[1]
follow_up:
  question: What does the best model predict as $C$ shrinks towards 0?
  answer: |
    The weights are crushed to 0, and only the intercept is left. It settles at the log-odds of the positive class, so
    every sample gets the same probability, the share of positives, and the larger class is always predicted. That is
    underfitting at its purest. So when a library's logistic regression does badly even on its training data, look at
    $C$: a default of 1 is a real penalty, above all on few samples or small features.
related: [newton-logistic, soft-margin]
