format: 1
title: Leverage and influence
difficulty: medium
order: 90
prompt: |
  The most dangerous sample may have a small residual, because it has pulled the fit towards itself. Two numbers expose it.

  Let $A$ be the feature matrix $X$ with a column of ones added, so that it has $n$ rows and $p = d + 1$ columns. The
  least-squares predictions for the targets $y$ are $\hat y = Hy$, where

  $$
  H = A\,(A^\top A)^{-1} A^\top
  $$

  The **leverage** of sample $i$ is the diagonal entry $h_i = H_{ii}$, the share of its prediction that comes from its
  own target. **Cook's distance** measures how much all the predictions would move if the sample were deleted:

  $$
  D_i = \frac{r_i^2}{p\, s^2} \cdot \frac{h_i}{(1 - h_i)^2}, \qquad s^2 = \frac{1}{n - p} \sum_{j=1}^{n} r_j^2
  $$

  Here $r_i = y_i - \hat y_i$ is the residual, and $s^2$ estimates the variance of the noise.

  Write `influence(X, y)`, which returns `(leverage, cooks_distance)`, two arrays of shape `(n,)`.

  - `X` has shape `(n, d)` and `y` has shape `(n,)`, with $d \ge 1$ and $n > p$. Both are NumPy arrays, of ints or floats.
  - The columns of $A$ are independent, the fit is not perfect, and every leverage is below 1.
  - $n$ can be 8,000, and then the whole of $H$ does not fit in the memory allowed. Find its diagonal without
    building it.
entrypoint: influence
starter: |
  import numpy as np


  def influence(X, y):
      """Return (leverage, Cook's distance) of every sample in a least-squares fit with an intercept.

      X: (n, d) features, without a column of ones
      y: (n,) targets
      """
      ...
solution: |
  import numpy as np


  def influence(X, y):
      Q, _ = np.linalg.qr(np.column_stack([X, np.ones(len(X))]))
      n, p = Q.shape
      leverage = (Q**2).sum(axis=1)
      r = y - Q @ (Q.T @ y)
      variance = r @ r / (n - p)
      return leverage, r**2 / (p * variance) * leverage / (1 - leverage) ** 2
rules:
  vectorised: true
hints:
  - A diagonal entry of $H$ involves only one row $a_i$ of $A$. It is $a_i^\top (A^\top A)^{-1} a_i$, and the matrix in the
    middle is small.
  - The diagonal of `B @ C.T` is `(B * C).sum(axis=1)`. For the residuals, find the coefficients first, so that no product
    has shape `(n, n)`.
  - With `G = np.linalg.inv(A.T @ A)`, the leverages are `((A @ G) * A).sum(axis=1)` and the residuals are
    `y - A @ (G @ (A.T @ y))`. Put them into the formula with `p = A.shape[1]`.
examples:
  - call: influence(np.array([[-1], [0], [1]]), np.array([0, 3, 0]))
    expect: ([0.83333333, 0.33333333, 0.83333333], [2.5, 0.25, 2.5])
    explain: The fit is flat at 1, with residuals −1, 2 and −1, so $s^2 = 6$. The middle point has the largest residual,
      yet each end has ten times its Cook's distance.
  - call: influence(np.array([[0], [0], [1], [1]]), np.array([1, 3, 5, 5]))
    expect: ([0.5, 0.5, 0.5, 0.5], [1.0, 1.0, 0.0, 0.0])
    explain: Each prediction is the mean of two targets, so every leverage is a half. The last two points lie on the line,
      and deleting either would change nothing.
tests:
  - name: random data
    setup: |
      d = 1 if n < 8 else 3
      X = rng.uniform(-1, 1, size=(n, d)).round(2)
      X[:3, 0] = [-1.5, 0.25, 2]
      y = (X.sum(axis=1) + rng.normal(size=n)).round(3)
    call: influence(X, y)
    sizes: [3, 12, 100]
  - name: one far input
    call: influence(np.array([[1], [2], [3], [4], [30]]), np.array([1.2, 1.9, 3.3, 3.8, 2.0]))
  - name: one wild target
    call: influence(np.array([[1, 0], [2, 1], [3, 0], [4, 1], [5, 1], [6, 0]]), np.array([1, 3, 40, 5, 6, 7]))
  - name: eight thousand samples
    setup: |
      X, y = rng.normal(size=(8000, 2)).round(2), rng.normal(size=8000).round(2)
    call: np.asarray(influence(X, y))[..., ::400]
mistakes:
  - message: Your fit has no intercept. Add a column of ones, and count it in `p`.
    code: |
      import numpy as np

      def influence(X, y):
          Q, _ = np.linalg.qr(X)
          n, p = Q.shape
          leverage = (Q**2).sum(axis=1)
          r = y - Q @ (Q.T @ y)
          variance = r @ r / (n - p)
          return leverage, r**2 / (p * variance) * leverage / (1 - leverage) ** 2
  - message: Your estimate of the noise divides by `n`. The fit has used up `p` degrees of freedom, so divide by `n - p`.
    code: |
      import numpy as np

      def influence(X, y):
          Q, _ = np.linalg.qr(np.column_stack([X, np.ones(len(X))]))
          n, p = Q.shape
          leverage = (Q**2).sum(axis=1)
          r = y - Q @ (Q.T @ y)
          variance = r @ r / n
          return leverage, r**2 / (p * variance) * leverage / (1 - leverage) ** 2
  - message: You divide by `1 - h` only once. Cook's distance divides by its square.
    code: |
      import numpy as np

      def influence(X, y):
          Q, _ = np.linalg.qr(np.column_stack([X, np.ones(len(X))]))
          n, p = Q.shape
          leverage = (Q**2).sum(axis=1)
          r = y - Q @ (Q.T @ y)
          variance = r @ r / (n - p)
          return leverage, r**2 / (p * variance) * leverage / (1 - leverage)
  - message: Your `p` counts only the features. The intercept is a parameter too, so `p` is `d + 1`.
    code: |
      import numpy as np

      def influence(X, y):
          Q, _ = np.linalg.qr(np.column_stack([X, np.ones(len(X))]))
          n, p = X.shape
          leverage = (Q**2).sum(axis=1)
          r = y - Q @ (Q.T @ y)
          variance = r @ r / (n - p)
          return leverage, r**2 / (p * variance) * leverage / (1 - leverage) ** 2
alternatives:
  - |
    import numpy as np

    def influence(X, y):
        n, d = X.shape
        Z = X - X.mean(axis=0)
        inverse = np.linalg.inv(Z.T @ Z)
        h = 1 / n + np.einsum("ij,jk,ik->i", Z, inverse, Z)
        r = y - y.mean() - Z @ (inverse @ (Z.T @ y))
        return h, (r / (1 - h)) ** 2 * h * (n - d - 1) / ((d + 1) * np.sum(r**2))
  - |
    import numpy as np


    def influence(X, y):
        A = np.column_stack([X, np.ones(len(X))])
        n, p = A.shape
        B = A @ np.linalg.inv(A.T @ A)
        leverage = (A * B).sum(axis=1)
        r = y - B @ (A.T @ y)
        noise = r @ r / (n - p)
        return leverage, r**2 / (p * noise) * leverage / (1 - leverage) ** 2
plots:
  - title: Which point matters?
    caption: The point at x = 5 is far above its neighbours, but has little leverage. The ring marks the largest Cook's
      distance, at x = 22, where one point has dragged the line down towards itself.
    x_label: x
    y_label: y
    setup: |
      x = np.append(np.arange(1.0, 10.0), 22)
      y = np.array([1.2, 1.8, 3.1, 4.2, 11.0, 5.8, 7.1, 8.2, 8.9, 6.0])
      distances = influence(x[:, None], y)[1]
    points:
      - {x: x, y: y, ringed: '[np.argmax(distances)]'}
    curves:
      - {name: fit to all the points, x: x, y: 'np.polyval(np.polyfit(x, y, 1), x)'}
      - {name: fit without the last, x: x, y: 'np.polyval(np.polyfit(x[:-1], y[:-1], 1), x)', dashed: true}
follow_up:
  question: What do the leverages add up to, and can you know them before you have measured any targets?
  answer: |
    They add up to $p$, because $H$ projects onto a space of $p$ dimensions. So the mean leverage is $p/n$, and a sample
    with two or three times that deserves a look. They depend on $X$ alone, so you can see in advance which measurements
    the fit will have to take on trust.
related: [huber-and-pinball-losses]
