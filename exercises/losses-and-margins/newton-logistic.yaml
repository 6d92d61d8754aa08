format: 1
title: Newton steps for logistic regression
difficulty: hard
order: 92
prompt: |
  Gradient descent knows only the slope, so you have to guess a step size. Newton's method also uses the curvature: it
  fits a bowl to the objective and jumps to the bottom of that bowl. On a smooth loss, a handful of such steps can do
  the work of thousands.

  Add a column of ones to the right of the data $X$ to get a matrix $A$ with rows $a_i$, and put the weights and
  intercept into one vector $\theta = (w, b)$. The objective and the step are

  $$
  J(\theta) = \frac{\lambda}{2} \lVert w \rVert^2 + \frac{1}{n} \sum_{i=1}^{n} \ln\left(1 + e^{-y_i\, a_i \cdot \theta}\right)
  $$

  $$
  \theta \leftarrow \theta - H^{-1} g
  $$

  Here $n$ is the number of samples, $y_i$ is the label of sample $i$, $\lambda$ is the strength of the penalty, and $g$
  is the gradient of $J$. The **Hessian** $H$ is its matrix of second derivatives:

  $$
  H = \lambda D + \frac{1}{n} \sum_{i=1}^{n} q_i (1 - q_i)\, a_i a_i^{\top}
  $$

  $$
  q_i = \frac{1}{1 + e^{y_i\, a_i \cdot \theta}}
  $$

  $D$ is the identity matrix with its last 1 changed to 0, because $b$ is not penalised.

  Write `newton_logistic(X, y, lam=0.1, steps=3)`. Start from $\theta = 0$ and take exactly `steps` full steps.

  - `X` has shape `(n, d)`, and `y` has shape `(n,)` with labels −1 or +1, both present. Either may be a list or an
    array, of ints or floats.
  - `lam` is $\lambda \ge 0$, and `steps` may be 0. In every test, $H$ can be inverted.
  - Return `(w, b)`, an array of shape `(d,)` and a float. Do not round, so that you can watch the digits settle.
entrypoint: newton_logistic
starter: |
  import numpy as np


  def newton_logistic(X, y, lam=0.1, steps=3):
      """Return (w, b) after `steps` Newton steps from zero.

      X: samples, shape (n, d)
      y: n labels, each -1 or +1
      """
      ...
solution: |
  import numpy as np


  def newton_logistic(X, y, lam=0.1, steps=3):
      y = np.asarray(y)
      n, d = np.shape(X)
      A = np.column_stack([X, np.ones(n)])
      penalty = lam * np.diag([1.0] * d + [0.0])
      theta = np.zeros(d + 1)
      for _ in range(steps):
          q = 1 / (1 + np.exp(y * (A @ theta)))
          gradient = penalty @ theta - A.T @ (y * q) / n
          hessian = penalty + (A.T * (q * (1 - q))) @ A / n
          theta = theta - np.linalg.solve(hessian, gradient)
      return theta[:d], float(theta[d])
rules:
  vectorised: true
hints:
  - Build $A$ and $\lambda D$ once. Each step then needs the vector $q$, the gradient and the Hessian.
  - The gradient is $\lambda D \theta - \frac{1}{n} \sum_i y_i q_i a_i$. The sum in $H$ is $A^{\top} A$ with each sample
    weighted by $q_i (1 - q_i)$; scale by broadcasting, and you need no $n \times n$ matrix.
  - With `penalty` for $\lambda D$, use `gradient = penalty @ theta - A.T @ (y * q) / n` and
    `hessian = penalty + (A.T * (q * (1 - q))) @ A / n`. Subtract `np.linalg.solve(hessian, gradient)`.
examples:
  - call: newton_logistic([[1.0], [-1.0]], [1, -1], lam=0.25, steps=1)
    expect: ([1.0], 0.0)
    explain: At the start each $q_i$ is one half. For $w$, the gradient is −0.5 and the curvature is $0.25 + 0.25$, so
      the step is 1.
  - call: newton_logistic([[0], [0], [1], [1], [1], [1]], [1, -1, 1, 1, 1, -1], lam=0, steps=5)
    expect: ([1.0986123], 0.0)
    explain: The odds are even at $x = 0$ and 3 to 1 at $x = 1$, so the best weight is $\ln 3$. Five steps find it to
      every digit shown.
tests:
  - name: random data
    setup: |
      y = np.r_[1, -1, rng.choice([-1, 1], size=n - 2)]
      X = (rng.normal(size=(n, 2)) + 0.6 * y[:, None] + 0.5).round(2)
    call: newton_logistic(X, y, lam=0.2, steps=2)
    sizes: [2, 11, 300]
  - name: the default settings
    call: newton_logistic([[2.4, 3.9], [3.6, -0.3], [-3.1, 0.2], [0.5, -2.6]], [1, 1, -1, 1])
  - name: no steps
    call: newton_logistic([[1.0, 2.0, 3.0], [0.0, 1.0, 0.5]], [1, -1], steps=0)
  - name: a repeated column of integers
    call: newton_logistic(np.array([[1, 1], [2, 2], [4, 4]]), np.array([-1, 1, 1]), steps=2)
  - name: features on very different scales
    setup: |
      y = rng.choice([-1.0, 1.0], size=n)
      X = ((rng.normal(size=(n, 3)) + 0.4 * y[:, None]) * [100, 1, 0.1]).round(3)
    call: newton_logistic(X, y, lam=0.01, steps=7)
    sizes: [50]
mistakes:
  - message: The penalty is in your gradient but not in your Hessian. Add `lam` to the diagonal entry of each weight.
    code: |
      import numpy as np

      def newton_logistic(X, y, lam=0.1, steps=3):
          y = np.asarray(y)
          n, d = np.shape(X)
          A = np.column_stack([X, np.ones(n)])
          penalty = lam * np.diag([1.0] * d + [0.0])
          theta = np.zeros(d + 1)
          for _ in range(steps):
              q = 1 / (1 + np.exp(y * (A @ theta)))
              gradient = penalty @ theta - A.T @ (y * q) / n
              hessian = (A.T * (q * (1 - q))) @ A / n
              theta = theta - np.linalg.solve(hessian, gradient)
          return theta[:d], float(theta[d])
  - message: The penalty is in your Hessian but not in your gradient. Add `lam * w` to the gradient for the weights.
    code: |
      import numpy as np

      def newton_logistic(X, y, lam=0.1, steps=3):
          y = np.asarray(y)
          n, d = np.shape(X)
          A = np.column_stack([X, np.ones(n)])
          penalty = lam * np.diag([1.0] * d + [0.0])
          theta = np.zeros(d + 1)
          for _ in range(steps):
              q = 1 / (1 + np.exp(y * (A @ theta)))
              gradient = -A.T @ (y * q) / n
              hessian = penalty + (A.T * (q * (1 - q))) @ A / n
              theta = theta - np.linalg.solve(hessian, gradient)
          return theta[:d], float(theta[d])
  - message: You penalise the intercept too. The last diagonal entry of `D` is 0.
    code: |
      import numpy as np

      def newton_logistic(X, y, lam=0.1, steps=3):
          y = np.asarray(y)
          n, d = np.shape(X)
          A = np.column_stack([X, np.ones(n)])
          penalty = lam * np.diag([1.0] * d + [1.0])
          theta = np.zeros(d + 1)
          for _ in range(steps):
              q = 1 / (1 + np.exp(y * (A @ theta)))
              gradient = penalty @ theta - A.T @ (y * q) / n
              hessian = penalty + (A.T * (q * (1 - q))) @ A / n
              theta = theta - np.linalg.solve(hessian, gradient)
          return theta[:d], float(theta[d])
  - message: You use only the diagonal of the Hessian. Solve with the whole matrix, which allows for features that move
      together.
    code: |
      import numpy as np

      def newton_logistic(X, y, lam=0.1, steps=3):
          y = np.asarray(y)
          n, d = np.shape(X)
          A = np.column_stack([X, np.ones(n)])
          penalty = lam * np.diag([1.0] * d + [0.0])
          theta = np.zeros(d + 1)
          for _ in range(steps):
              q = 1 / (1 + np.exp(y * (A @ theta)))
              gradient = penalty @ theta - A.T @ (y * q) / n
              hessian = penalty + (A.T * (q * (1 - q))) @ A / n
              theta = theta - gradient / np.diag(hessian)
          return theta[:d], float(theta[d])
  - message: Your Hessian sums over the samples while your gradient averages, so the steps are too short. Divide both by
      `n`.
    code: |
      import numpy as np

      def newton_logistic(X, y, lam=0.1, steps=3):
          y = np.asarray(y)
          n, d = np.shape(X)
          A = np.column_stack([X, np.ones(n)])
          penalty = lam * np.diag([1.0] * d + [0.0])
          theta = np.zeros(d + 1)
          for _ in range(steps):
              q = 1 / (1 + np.exp(y * (A @ theta)))
              gradient = penalty @ theta - A.T @ (y * q) / n
              hessian = penalty + (A.T * (q * (1 - q))) @ A
              theta = theta - np.linalg.solve(hessian, gradient)
          return theta[:d], float(theta[d])
  - message: Your Hessian keeps its starting value. Each sample's weight `q * (1 - q)` changes with theta, so compute it
      afresh at every step.
    code: |
      import numpy as np

      def newton_logistic(X, y, lam=0.1, steps=3):
          y = np.asarray(y)
          n, d = np.shape(X)
          A = np.column_stack([X, np.ones(n)])
          penalty = lam * np.diag([1.0] * d + [0.0])
          theta = np.zeros(d + 1)
          for _ in range(steps):
              q = 1 / (1 + np.exp(y * (A @ theta)))
              gradient = penalty @ theta - A.T @ (y * q) / n
              hessian = penalty + 0.25 * A.T @ A / n
              theta = theta - np.linalg.solve(hessian, gradient)
          return theta[:d], float(theta[d])
alternatives:
  - |
    import numpy as np

    def newton_logistic(X, y, lam=0.1, steps=3):
        A, target = np.c_[X, np.ones(len(X))], np.array(y) == 1
        ridge = np.append(np.full(A.shape[1] - 1, lam * len(A)), 0)
        theta = np.zeros(A.shape[1])
        for _ in range(steps):
            p = 1 / (1 + np.exp(-A @ theta))
            H = np.einsum("i,ij,ik->jk", p * (1 - p), A, A) + np.diag(ridge)
            theta -= np.linalg.inv(H) @ (A.T @ (p - target) + ridge * theta)
        return theta[:-1], theta[-1]
  - |
    import numpy as np

    def newton_logistic(X, y, lam=0.1, steps=3):
        A, y = np.c_[X, np.ones(len(X))], np.array(y)
        D = np.eye(A.shape[1])
        D[-1, -1] = 0
        theta = np.zeros(len(D))
        for _ in range(steps):
            s = A @ theta
            weighted = A.T / (2 + 2 * np.cosh(s))
            target = weighted @ s + A.T @ (y / (1 + np.exp(y * s)))
            theta = np.linalg.lstsq(weighted @ A + len(A) * lam * D, target)[0]
        return theta[:-1], theta[-1]
  - |
    import numpy as np


    def newton_logistic(X, y, lam=0.1, steps=3):
        y = np.asarray(y, dtype=float)
        n = len(y)
        A = np.column_stack([X, np.ones(n)])
        penalty = lam * np.eye(A.shape[1])
        penalty[-1, -1] = 0
        theta = np.zeros(A.shape[1])
        for _ in range(steps):
            q = 1 / (1 + np.exp(y * (A @ theta)))
            gradient = penalty @ theta - A.T @ (y * q) / n
            hessian = penalty + (A.T * (q * (1 - q))) @ A / n
            theta -= np.linalg.solve(hessian, gradient)
        return theta[:-1], float(theta[-1])
plots:
  - title: Convergence
    caption: On this made-up data Newton's curve bends down ever more steeply, until it meets the limit of floats. A
      wrong Hessian may still converge, but along a straight line like the dashed one.
    x_label: step
    y_label: log10 of the change in the weights
    setup: |
      y = np.repeat([1, -1], 20)
      X = rng.normal(size=(40, 2)) + y[:, None] * [0.9, 0.6] + [1.0, 0.5]
      path = np.array([newton_logistic(X, y, lam=0.05, steps=k)[0] for k in range(10)])
      changes = np.maximum(np.linalg.norm(np.diff(path, axis=0), axis=1), 1e-15)
    curves:
      - name: Newton
        x: np.arange(1, 10)
        y: np.log10(changes)
      - name: halving at each step
        x: np.arange(1, 10)
        y: np.log10(0.5) * np.arange(9)
        dashed: true
follow_up:
  question: Why can you not train an SVM in the same way?
  answer: |
    The hinge is made of straight pieces. Its second derivative is 0 on each piece and undefined at the kink, so the
    Hessian holds nothing but the penalty, and has a row of zeros for $b$. Quasi-Newton methods such as L-BFGS estimate
    curvature from changes in the gradient, and their guarantees need smoothness too. For the hinge you use
    subgradients, solve the dual problem, or change to the squared hinge.
related: [svm-subgradient, binary-features]
