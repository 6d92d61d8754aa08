format: 1
title: Mini-batch gradient descent
difficulty: medium
order: 90
prompt: |
  An exact gradient needs the whole data set, but a few samples give roughly the same direction for a fraction of the work.
  **Stochastic gradient descent** (SGD) steps after each small batch. For a linear model, the loss on a batch $B$ is

  $$
  L_B = \frac{1}{|B|} \sum_{i \in B} (x_i^\top w + b - y_i)^2
  $$

  where $x_i$ is row $i$ of `X`, $y_i$ is its target, $w$ and $b$ are the weights and intercept, and $|B|$ is the number
  of samples in that batch. A step subtracts `lr` times the gradient of $L_B$ from $w$ and $b$ together.

  Write `sgd_linear(X, y, orders, batch_size, lr)`, which starts from $w = 0$ and $b = 0$ and returns a tuple
  `(w, b, losses)`: an array of shape `(d,)`, a float, and an array of shape `(epochs,)` that holds the mean squared error
  on **all** the samples at the end of each epoch.

  - `X` and `y` are float arrays of shapes `(n, d)` and `(n,)`, with $n, d \ge 1$.
  - `orders` is an int array of shape `(epochs, n)`, with one row or more. Each row is a shuffle of $0, \dots, n - 1$, and
    lists the rows of the original `X` in the order in which that epoch visits them.
  - Cut each order into consecutive batches of `batch_size`, which is 1 or more and may exceed $n$. The last batch may be
    shorter, and still gets its step.
entrypoint: sgd_linear
starter: |
  import numpy as np


  def sgd_linear(X, y, orders, batch_size, lr):
      """Return (w, b, losses) after one epoch for each row of orders.

      X: (n, d), y: (n,), orders: (epochs, n)
      """
      ...
solution: |
  import numpy as np


  def sgd_linear(X, y, orders, batch_size, lr):
      w, b, losses = np.zeros(X.shape[1]), 0.0, []
      for order in orders:
          for start in range(0, len(order), batch_size):
              batch = order[start : start + batch_size]
              errors = X[batch] @ w + b - y[batch]
              w = w - lr * 2 * X[batch].T @ errors / len(batch)
              b = b - lr * 2 * errors.mean()
          losses.append(np.mean((X @ w + b - y) ** 2))
      return w, float(b), np.array(losses)
rules:
  keep_arguments: true
hints:
  - Use one loop over the epochs and another over the batches. A slice that runs past the end just comes out shorter.
  - With errors $e_i = x_i^\top w + b - y_i$, the gradient is the batch's mean of $2 e_i x_i$ for $w$, and of $2 e_i$ for $b$.
  - Take `batch = order[start:start + batch_size]` and compute `errors` once. The gradients are
    `2 * X[batch].T @ errors / len(batch)` and `2 * errors.mean()`.
examples:
  - call: sgd_linear(np.array([[1.0], [2.0]]), np.array([2.0, 4.0]), np.array([[0, 1]]), 2, 0.1)
    expect: ([1.0], 0.6, [1.06])
    explain: One batch holds everything. Its errors are −2 and −4, so the gradients are −10 and −6. After the step, the
      errors are −0.4 and −1.4.
  - call: sgd_linear(np.array([[1.0], [2.0]]), np.array([2.0, 4.0]), np.array([[1, 0]]), 1, 0.1)
    expect: ([1.52], 0.72, [0.0576])
    explain: Sample 1 goes first and gives $w = 1.6$ and $b = 0.8$. Sample 0 is then 0.4 too high, and pulls both back.
snippets:
  data: &data |
    X = rng.normal(size=(n, 2)).round(2)
    y = (X @ [1.5, -2] + 1 + rng.normal(0, 0.3, size=n)).round(2)
    orders = np.array([rng.permutation(n) for _ in range(3)])
tests:
  - name: a short last batch
    setup: *data
    call: sgd_linear(X, y, orders, 3, 0.05)
    sizes: [1, 7, 50]
  - name: one sample at a time
    setup: *data
    call: sgd_linear(X, y, orders, 1, 0.02)
    sizes: [1, 6]
  - name: a batch larger than the data
    call: sgd_linear(np.array([[1.0], [-2.0], [0.5]]), np.array([1.0, 3.0, 2.0]), np.array([[2, 0, 1], [0, 2, 1]]), 10, 0.1)
mistakes:
  - message: You divide by `batch_size` even when the batch is shorter. Divide by the number of samples that it really holds.
    code: |
      import numpy as np

      def sgd_linear(X, y, orders, size, lr):
          w, b, losses = np.zeros(X.shape[1]), 0.0, []
          for order in orders:
              for rows in np.split(order, range(size, len(y), size)):
                  e = 2 * lr * (X[rows] @ w + b - y[rows]) / size
                  w, b = w - e @ X[rows], b - e.sum()
              losses.append(np.mean((X @ w + b - y) ** 2))
          return w, b, losses
  - message: Your steps are half as long as they should be. The derivative of a squared error has a factor of 2.
    code: |
      import numpy as np

      def sgd_linear(X, y, orders, size, lr):
          w, b, losses = np.zeros(X.shape[1]), 0.0, []
          for order in orders:
              for rows in np.split(order, range(size, len(y), size)):
                  e = lr * (X[rows] @ w + b - y[rows]) / len(rows)
                  w, b = w - e @ X[rows], b - e.sum()
              losses.append(np.mean((X @ w + b - y) ** 2))
          return w, b, losses
  - message: You shuffle data that the last epoch has already shuffled. Every order refers to the original rows.
    code: |
      import numpy as np

      def sgd_linear(X, y, orders, size, lr):
          w, b, losses = np.zeros(X.shape[1]), 0.0, []
          for order in orders:
              X, y = X[order], y[order]
              for rows in np.split(np.arange(len(y)), range(size, len(y), size)):
                  e = 2 * lr * (X[rows] @ w + b - y[rows]) / len(rows)
                  w, b = w - e @ X[rows], b - e.sum()
              losses.append(np.mean((X @ w + b - y) ** 2))
          return w, b, losses
alternatives:
  - |
    import numpy as np

    def sgd_linear(X, y, orders, batch_size, lr):
        A = np.column_stack([X, np.ones(len(X))])
        theta, losses = np.zeros(A.shape[1]), []
        for left in orders.tolist():
            while left:
                rows, left = left[:batch_size], left[batch_size:]
                theta -= lr * np.mean([2 * (A[i] @ theta - y[i]) * A[i] for i in rows], axis=0)
            losses.append(np.linalg.norm(A @ theta - y) ** 2 / len(y))
        return theta[:-1], theta[-1], losses
  - |
    import numpy as np


    def sgd_linear(X, y, orders, batch_size, lr):
        w, b = np.zeros(X.shape[1]), 0.0
        losses = np.empty(len(orders))
        for epoch, order in enumerate(orders):
            for batch in np.split(order, range(batch_size, len(order), batch_size)):
                errors = X[batch] @ w + b - y[batch]
                w -= lr * 2 * (errors @ X[batch]) / len(batch)
                b -= lr * 2 * errors.mean()
            losses[epoch] = np.mean((X @ w + b - y) ** 2)
        return w, float(b), losses
plots:
  - title: The same epochs, cut three ways
    caption: Smaller batches take more steps in each epoch, so they get down sooner. Batches of 1 then stay restless, a
      little above the floor that batches of 10 settle on.
    x_label: epoch
    y_label: mean squared error
    log_y: true
    setup: |
      X = rng.normal(size=(100, 3))
      y = X @ [2, -1, 3] + 1 + rng.normal(0, 0.5, size=100)
      orders = np.array([rng.permutation(100) for _ in range(15)])
    curves:
      - {name: batches of 1, x: 'np.arange(1, 16)', y: 'sgd_linear(X, y, orders, 1, 0.05)[2]'}
      - {name: batches of 10, x: 'np.arange(1, 16)', y: 'sgd_linear(X, y, orders, 10, 0.05)[2]'}
      - {name: all 100, x: 'np.arange(1, 16)', y: 'sgd_linear(X, y, orders, 100, 0.05)[2]'}
follow_up:
  question: A batch of 400 costs a hundred times as much as a batch of 4. How much less noisy is its gradient?
  answer: |
    Only about ten times, if the data set is much larger than either. The standard deviation of a mean falls with the
    square root of the number of samples. Many rough steps therefore beat a few accurate ones, until you are so near the
    minimum that the noise is as large as the gradient.
related: [weight-averaging, matrix-factorisation-recommender]
