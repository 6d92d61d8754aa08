format: 1
title: Train an SVM by subgradient descent
difficulty: medium
order: 100
prompt: |
  A linear support vector machine scores a sample $x$ as $w \cdot x + b$. It chooses the weights $w$ and the
  intercept $b$ that minimise the hinge loss plus a penalty on large weights:

  $$
  J(w, b) = \frac{\lambda}{2} \lVert w \rVert^2 + \frac{1}{n} \sum_{i=1}^{n} \max\bigl(0,\; 1 - y_i (w \cdot x_i + b)\bigr)
  $$

  Here $x_i$ is row $i$ of the data, $y_i$ is its label, $n$ is the number of samples, and $\lambda$ is the strength
  of the penalty. The hinge has a corner, where it has no gradient, so descent uses a **subgradient**: the slope of
  whichever straight piece a sample is on. Sample $i$ counts when its margin $y_i (w \cdot x_i + b)$ is *strictly*
  below 1, and adds nothing otherwise.

  Write `train_svm(X, y, lam=0.01, lr=0.1, epochs=100)`. Start from $w = 0$ and $b = 0$, and take exactly `epochs`
  steps. Each step uses all the samples, and subtracts `lr` times the subgradient of $J$.

  - `X` has shape `(n, d)`, and `y` has shape `(n,)` with labels −1 or +1. Either may be a list or an array, of ints
    or floats, with $n \ge 1$. Compute in double precision.
  - `lam` is $\lambda \ge 0$. The intercept $b$ is not penalised.
  - $w$ and $b$ step together: both subgradients come from the same old $w$ and $b$.
  - Return `(w, b)`, an array of shape `(d,)` and a float. With `epochs=0`, both are still zero.

  A loop over the epochs is fine.
entrypoint: train_svm
starter: |
  import numpy as np


  def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
      """Return (w, b) after `epochs` full-batch subgradient steps from zero.

      X: samples, shape (n, d)
      y: n labels, each -1 or +1
      """
      ...
solution: |
  import numpy as np


  def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
      X = np.asarray(X, dtype=float)
      y = np.asarray(y, dtype=float)
      n, d = X.shape
      w, b = np.zeros(d), 0.0
      for _ in range(epochs):
          pull = y * (y * (X @ w + b) < 1)
          w = w - lr * (lam * w - pull @ X / n)
          b = b + lr * pull.sum() / n
      return np.round(w, 4), round(float(b), 4)
compare:
  decimals: 4
rules:
  vectorised: true
hints:
  - Differentiate one counted sample's loss, $1 - y_i (w \cdot x_i + b)$, with respect to $w$ and to $b$. Then do the
    same for the penalty.
  - The subgradient for $w$ is $\lambda w - \frac{1}{n} \sum y_i x_i$, and for $b$ it is $-\frac{1}{n} \sum y_i$. Both
    sums are over the counted samples only, but $n$ is the number of all samples.
  - In each epoch, set `pull = y * (y * (X @ w + b) < 1)`, which is the label where a sample counts and 0 elsewhere.
    The two subgradients are `lam * w - pull @ X / n` and `-pull.sum() / n`. Round only what you return.
examples:
  - call: train_svm([[1, 2], [3, 0], [-1, -1]], [1, 1, -1], epochs=1)
    expect: ([0.1667, 0.1], 0.0333)
    explain: At the start every margin is 0, so all three samples count. The mean of $y_i x_i$ is $(5/3, 1)$ and the
      mean label is $1/3$, and the step adds 0.1 times each.
  - call: train_svm([[4.0], [-1.0]], [1, -1], lam=0.5, lr=0.2, epochs=2)
    expect: ([0.55], -0.1)
    explain: The first step gives $w = 0.5$ and $b = 0$. The margins are then 2 and 0.5, so only the second sample
      counts, and $w$ becomes $0.5 - 0.2\,(0.25 - 0.5)$.
tests:
  - name: random data
    setup: |
      y = rng.choice([-1, 1], size=n)
      X = (rng.normal(size=(n, 2)) + 0.8 * y[:, None]).round(2)
    call: train_svm(X, y, lam=0.13, lr=0.37, epochs=8)
    sizes: [1, 12, 400]
  # Every number here is exact in binary floats, so every right program meets the same margins.
  - name: a margin of exactly 1
    call: train_svm([[2.0, 0.0], [0.0, 2.0], [-2.0, 0.0], [0.0, -1.0]], [1, 1, -1, -1], lam=0.5, lr=0.5, epochs=2)
  - name: no epochs
    call: train_svm([[1.5, -2.0, 0.5]], [1], epochs=0)
  - name: the default settings
    call: train_svm([[0.93, 2.11], [1.87, -0.42], [-1.23, -0.71], [0.29, -1.57], [-0.64, 0.38]], [1, 1, -1, -1, 1])
  - name: integer arrays
    call: train_svm(np.array([[3, 1], [2, 4], [-1, 0], [0, -2]]), np.array([1, 1, -1, -1]), lr=0.07, epochs=12)
  - name: one class only
    call: train_svm([[0.7], [1.9], [-0.4]], [-1.0, -1.0, -1.0], lam=0.2, lr=0.3, epochs=9)
  - name: no penalty
    call: train_svm([[1.3, 0.2], [-0.6, 0.9], [0.1, -1.7]], [1, -1, 1], lam=0, lr=0.23, epochs=15)
  - name: large features
    call: train_svm([[9876.5432, -120.25], [-4321.9876, 3456.789], [15.5, -9999.9]], [1, -1, 1], lr=0.9, epochs=5)
  - name: more features than samples
    setup: |
      y = rng.choice([-1, 1], size=n)
      X = rng.normal(size=(n, n + 2)).round(2)
    call: train_svm(X, y, lam=0.07, lr=0.41, epochs=6)
    sizes: [2]
  - name: unbalanced classes far from the origin
    setup: |
      y = np.where(rng.random(n) < 0.8, 1, -1)
      X = (rng.normal(size=(n, 3)) + 2 - y[:, None]).round(2)
    call: train_svm(X, y, lam=0.3, lr=0.19, epochs=20)
    sizes: [40]
mistakes:
  - message: You sum the hinge subgradients. The objective has their mean, so divide both by the number of samples.
    code: |
      import numpy as np

      def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
          X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
          w, b = np.zeros(X.shape[1]), 0.0
          for _ in range(epochs):
              active = y * (X @ w + b) < 1
              grad_w = lam * w - X.T @ (y * active)
              grad_b = -(y * active).sum()
              w, b = w - lr * grad_w, b - lr * grad_b
          return np.round(w, 4), round(float(b), 4)
  - message: You divide by the number of samples inside the margin. The mean is over all `n` samples, including those
      that add 0.
    code: |
      import numpy as np

      def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
          X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
          w, b = np.zeros(X.shape[1]), 0.0
          for _ in range(epochs):
              active = y * (X @ w + b) < 1
              grad_w = lam * w - X.T @ (y * active) / max(active.sum(), 1)
              grad_b = -(y * active).sum() / max(active.sum(), 1)
              w, b = w - lr * grad_w, b - lr * grad_b
          return np.round(w, 4), round(float(b), 4)
  - message: A sample whose margin is exactly 1 is being counted. It counts only when its margin is strictly below 1.
    code: |
      import numpy as np

      def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
          X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
          w, b = np.zeros(X.shape[1]), 0.0
          for _ in range(epochs):
              active = y * (X @ w + b) <= 1
              grad_w = lam * w - X.T @ (y * active) / len(y)
              grad_b = -(y * active).sum() / len(y)
              w, b = w - lr * grad_w, b - lr * grad_b
          return np.round(w, 4), round(float(b), 4)
  - message: You regularise `b` as well. The penalty is on `w` alone, so the subgradient for `b` has no `lam` term.
    code: |
      import numpy as np

      def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
          X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
          w, b = np.zeros(X.shape[1]), 0.0
          for _ in range(epochs):
              active = y * (X @ w + b) < 1
              grad_w = lam * w - X.T @ (y * active) / len(y)
              grad_b = lam * b - (y * active).sum() / len(y)
              w, b = w - lr * grad_w, b - lr * grad_b
          return np.round(w, 4), round(float(b), 4)
  - message: Your penalty gradient is `2 * lam * w`. The objective has `lam / 2` in front of the squared norm, so it
      is `lam * w`.
    code: |
      import numpy as np

      def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
          X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
          w, b = np.zeros(X.shape[1]), 0.0
          for _ in range(epochs):
              active = y * (X @ w + b) < 1
              grad_w = 2 * lam * w - X.T @ (y * active) / len(y)
              grad_b = -(y * active).sum() / len(y)
              w, b = w - lr * grad_w, b - lr * grad_b
          return np.round(w, 4), round(float(b), 4)
  - message: The penalty is missing from your step. Add `lam * w` to the subgradient for `w`.
    code: |
      import numpy as np

      def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
          X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
          w, b = np.zeros(X.shape[1]), 0.0
          for _ in range(epochs):
              active = y * (X @ w + b) < 1
              grad_w = -X.T @ (y * active) / len(y)
              grad_b = -(y * active).sum() / len(y)
              w, b = w - lr * grad_w, b - lr * grad_b
          return np.round(w, 4), round(float(b), 4)
  - message: You divide the penalty by `n` too. Only the hinge term is a mean; the penalty adds `lam * w` as it
      stands.
    code: |
      import numpy as np

      def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
          X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
          w, b = np.zeros(X.shape[1]), 0.0
          for _ in range(epochs):
              active = y * (X @ w + b) < 1
              grad_w = (lam * w - X.T @ (y * active)) / len(y)
              grad_b = -(y * active).sum() / len(y)
              w, b = w - lr * grad_w, b - lr * grad_b
          return np.round(w, 4), round(float(b), 4)
  - message: You work out the step for `b` from the `w` that you have just changed. Both subgradients come from the
      same old `w` and `b`.
    code: |
      import numpy as np

      def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
          X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
          w, b = np.zeros(X.shape[1]), 0.0
          for _ in range(epochs):
              active = y * (X @ w + b) < 1
              grad_w = lam * w - X.T @ (y * active) / len(y)
              grad_b = -(y * (y * (X @ (w - lr * grad_w) + b) < 1)).sum() / len(y)
              w, b = w - lr * grad_w, b - lr * grad_b
          return np.round(w, 4), round(float(b), 4)
  - message: Your `b` moves the wrong way. Its subgradient is minus the mean of `y` over the counted samples, and the
      step subtracts that.
    code: |
      import numpy as np

      def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
          X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
          w, b = np.zeros(X.shape[1]), 0.0
          for _ in range(epochs):
              active = y * (X @ w + b) < 1
              grad_w = lam * w - X.T @ (y * active) / len(y)
              grad_b = (y * active).sum() / len(y)
              w, b = w - lr * grad_w, b - lr * grad_b
          return np.round(w, 4), round(float(b), 4)
  - message: Your margins leave out `b`. The score of a sample is `X @ w + b`.
    code: |
      import numpy as np

      def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
          X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
          w, b = np.zeros(X.shape[1]), 0.0
          for _ in range(epochs):
              active = y * (X @ w) < 1
              grad_w = lam * w - X.T @ (y * active) / len(y)
              grad_b = -(y * active).sum() / len(y)
              w, b = w - lr * grad_w, b - lr * grad_b
          return np.round(w, 4), round(float(b), 4)
  - message: You take one step too few. Take exactly `epochs` steps.
    code: |
      import numpy as np

      def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
          X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
          w, b = np.zeros(X.shape[1]), 0.0
          for _ in range(epochs - 1):
              active = y * (X @ w + b) < 1
              grad_w = lam * w - X.T @ (y * active) / len(y)
              grad_b = -(y * active).sum() / len(y)
              w, b = w - lr * grad_w, b - lr * grad_b
          return np.round(w, 4), round(float(b), 4)
  - message: You take one step too many. Take exactly `epochs` steps.
    code: |
      import numpy as np

      def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
          X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
          w, b = np.zeros(X.shape[1]), 0.0
          for _ in range(epochs + 1):
              active = y * (X @ w + b) < 1
              grad_w = lam * w - X.T @ (y * active) / len(y)
              grad_b = -(y * active).sum() / len(y)
              w, b = w - lr * grad_w, b - lr * grad_b
          return np.round(w, 4), round(float(b), 4)
  - message: You count only samples with a margin of 0 or less, as a perceptron does. The hinge counts every margin
      below 1.
    code: |
      import numpy as np

      def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
          X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
          w, b = np.zeros(X.shape[1]), 0.0
          for _ in range(epochs):
              active = y * (X @ w + b) <= 0
              grad_w = lam * w - X.T @ (y * active) / len(y)
              grad_b = -(y * active).sum() / len(y)
              w, b = w - lr * grad_w, b - lr * grad_b
          return np.round(w, 4), round(float(b), 4)
  - message: In your margins the label multiplies `X @ w` but not `b`. The margin is `y * (X @ w + b)`.
    code: |
      import numpy as np

      def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
          X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
          w, b = np.zeros(X.shape[1]), 0.0
          for _ in range(epochs):
              active = y * (X @ w) + b < 1
              grad_w = lam * w - X.T @ (y * active) / len(y)
              grad_b = -(y * active).sum() / len(y)
              w, b = w - lr * grad_w, b - lr * grad_b
          return np.round(w, 4), round(float(b), 4)
  - message: You compare the score with 1, not the margin. Multiply each score by its label first.
    code: |
      import numpy as np

      def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
          X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
          w, b = np.zeros(X.shape[1]), 0.0
          for _ in range(epochs):
              active = X @ w + b < 1
              grad_w = lam * w - X.T @ (y * active) / len(y)
              grad_b = -(y * active).sum() / len(y)
              w, b = w - lr * grad_w, b - lr * grad_b
          return np.round(w, 4), round(float(b), 4)
  - message: Every sample counts at every step. Work out which margins are below 1 inside the loop, from the current `w`
      and `b`, and use only those samples.
    code: |
      import numpy as np

      def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
          X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
          w, b = np.zeros(X.shape[1]), 0.0
          for _ in range(epochs):
              active = np.full(len(y), True)
              grad_w = lam * w - X.T @ (y * active) / len(y)
              grad_b = -(y * active).sum() / len(y)
              w, b = w - lr * grad_w, b - lr * grad_b
          return np.round(w, 4), round(float(b), 4)
  - message: You step uphill. Descent subtracts `lr` times the subgradient.
    code: |
      import numpy as np

      def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
          X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
          w, b = np.zeros(X.shape[1]), 0.0
          for _ in range(epochs):
              active = y * (X @ w + b) < 1
              grad_w = lam * w - X.T @ (y * active) / len(y)
              grad_b = -(y * active).sum() / len(y)
              w, b = w + lr * grad_w, b + lr * grad_b
          return np.round(w, 4), round(float(b), 4)
  - message: You stop moving once no margin is below 1. The penalty still shrinks `w` then, so take all `epochs` steps.
    code: |
      import numpy as np

      def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
          X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
          w, b = np.zeros(X.shape[1]), 0.0
          for _ in range(epochs):
              active = y * (X @ w + b) < 1
              if not active.any():
                  break
              grad_w = lam * w - X.T @ (y * active) / len(y)
              grad_b = -(y * active).sum() / len(y)
              w, b = w - lr * grad_w, b - lr * grad_b
          return np.round(w, 4), round(float(b), 4)
  - message: You return after the first step. Unindent the `return`, so that it comes after the loop.
    code: |
      import numpy as np

      def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
          X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
          w, b = np.zeros(X.shape[1]), 0.0
          for _ in range(epochs):
              active = y * (X @ w + b) < 1
              grad_w = lam * w - X.T @ (y * active) / len(y)
              grad_b = -(y * active).sum() / len(y)
              w, b = w - lr * grad_w, b - lr * grad_b
              return np.round(w, 4), round(float(b), 4)
  - message: You round `w` and `b` at every step, and the errors add up. Round once, after the loop.
    code: |
      import numpy as np

      def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
          X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
          w, b = np.zeros(X.shape[1]), 0.0
          for _ in range(epochs):
              active = y * (X @ w + b) < 1
              grad_w = lam * w - X.T @ (y * active) / len(y)
              grad_b = -(y * active).sum() / len(y)
              w, b = np.round(w - lr * grad_w, 4), round(b - lr * grad_b, 4)
          return np.round(w, 4), round(float(b), 4)
  - message: Your penalty gradient is `lam / 2 * w`. Differentiating the square brings down a 2, which cancels the half.
    code: |
      import numpy as np

      def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
          X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
          w, b = np.zeros(X.shape[1]), 0.0
          for _ in range(epochs):
              active = y * (X @ w + b) < 1
              grad_w = lam / 2 * w - X.T @ (y * active) / len(y)
              grad_b = -(y * active).sum() / len(y)
              w, b = w - lr * grad_w, b - lr * grad_b
          return np.round(w, 4), round(float(b), 4)
  - message: Your penalty pushes `w` away from 0. Its gradient is `+lam * w`, and the step subtracts that.
    code: |
      import numpy as np

      def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
          X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
          w, b = np.zeros(X.shape[1]), 0.0
          for _ in range(epochs):
              active = y * (X @ w + b) < 1
              grad_w = -lam * w - X.T @ (y * active) / len(y)
              grad_b = -(y * active).sum() / len(y)
              w, b = w - lr * grad_w, b - lr * grad_b
          return np.round(w, 4), round(float(b), 4)
  - message: The hinge part of your step for `w` has the wrong sign. A counted sample adds `-y*x / n` to the
      subgradient, and the step subtracts that.
    code: |
      import numpy as np

      def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
          X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
          w, b = np.zeros(X.shape[1]), 0.0
          for _ in range(epochs):
              active = y * (X @ w + b) < 1
              grad_w = lam * w + X.T @ (y * active) / len(y)
              grad_b = -(y * active).sum() / len(y)
              w, b = w - lr * grad_w, b - lr * grad_b
          return np.round(w, 4), round(float(b), 4)
alternatives:
  - |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        signed = np.c_[X, np.ones(len(X))] * np.reshape(y, (-1, 1))
        theta = np.zeros(signed.shape[1])
        for _ in range(epochs):
            penalty = lam * np.append(theta[:-1], 0)
            theta = theta - lr * (penalty - signed[signed @ theta < 1].sum(axis=0) / len(signed))
        return theta[:-1].round(4), theta[-1].round(4)
  - |
    import numpy as np


    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X = np.asarray(X, dtype=float)
        y = np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            pull = np.where(y * (X @ w + b) < 1, y, 0.0)
            w -= lr * (lam * w - X.T @ pull / n)
            b += lr * pull.mean()
        return np.round(w, 4), round(float(b), 4)
plots:
  - title: The boundary and its margins
    caption: The dashed lines are where the score is −1 and +1. The ringed samples have a margin below 1, so they are
      the ones that still pull on the boundary.
    x_label: first feature
    y_label: second feature
    setup: |
      y = np.repeat([1, -1], 20)
      X = rng.normal(size=(40, 2)) * 0.7 + y[:, None] * [1.1, 0.8] + [0.6, 0.4]
      w, b = train_svm(X, y, lam=0.1, lr=0.1, epochs=200)
    points:
      - x: X[:, 0]
        y: X[:, 1]
        labels: y
        ringed: y * (X @ w + b) < 1
    boundaries:
      - w: w
        b: b
        margins: true
follow_up:
  question: Does every step lower the objective $J$? What happens if you keep going with the same `lr`?
  answer: |
    No. A subgradient need not point downhill, and it does not shrink near the minimum as a gradient does, because
    the minimum usually lies on a corner. With a constant step, $w$ and $b$ end up hopping around the best values, by
    an amount that grows with `lr`. To converge, let the step shrink, for example as $1/\sqrt{t}$ at step $t$, or
    average the iterates.
related: [hinge-loss, logistic-loss]
