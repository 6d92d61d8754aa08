format: 1
title: Parts that only add up
difficulty: medium
order: 120
prompt: |
  Principal directions mix positive and negative entries, which makes little sense for counts or brightness.
  **Non-negative matrix factorisation** looks for $V \approx WH$ with no negative entry in either factor. Each row of
  $H$ is then a part, and each row of $W$ says how much of each part a sample contains.

  Multiplying by non-negative ratios keeps the signs right, and needs no learning rate. One step is

  $$
  H \leftarrow H \odot \frac{W^\top V}{W^\top W H + \varepsilon}
  \qquad \text{and then} \qquad
  W \leftarrow W \odot \frac{V H^\top}{W H H^\top + \varepsilon}
  $$

  The product $\odot$ and the fractions work entry by entry, and the other products are matrix products. The update of
  $W$ uses the **new** $H$. The constant $\varepsilon = 10^{-9}$ is added to every entry of each denominator.

  Write `nmf(V, W, H, steps)`, which takes exactly `steps` steps from the given factors and returns `(W, H, errors)`.
  `errors` is a list of `steps` floats: after each whole step, the sum of the squared entries of $V - WH$.

  - `V` has shape `(n, d)`, `W` has shape `(n, k)` and `H` has shape `(k, d)`, with every size at least 1.
  - All are float arrays with no negative entries. They may hold zeros, even whole rows or columns of them.
  - `steps` is an int of at least 1. Do not rescale the factors.
entrypoint: nmf
starter: |
  import numpy as np


  def nmf(V, W, H, steps):
      """Return (W, H, errors) after the given number of multiplicative steps.

      V: the data, shape (n, d)
      W: the starting amounts, shape (n, k)
      H: the starting parts, shape (k, d)
      """
      ...
solution: |
  import numpy as np


  def nmf(V, W, H, steps):
      eps = 1e-9
      errors = []
      for _ in range(steps):
          H = H * (W.T @ V) / (W.T @ W @ H + eps)
          W = W * (V @ H.T) / (W @ H @ H.T + eps)
          errors.append(float(((V - W @ H) ** 2).sum()))
      return W, H, errors
rules:
  vectorised: true
  keep_arguments: true
hints:
  - Check the shapes. Both halves of each fraction have the shape of the factor that it updates.
  - In Python `*` and `@` have the same precedence, so put brackets round the matrix products. Avoid `*=`, which would
    change the caller's arrays.
  - The first line of the loop is `H = H * (W.T @ V) / (W.T @ W @ H + 1e-9)`. The second mirrors it for `W`, and the
    third appends `((V - W @ H) ** 2).sum()`.
examples:
  - call: nmf(np.array([[1.0, 2.0], [3.0, 6.0]]), np.ones((2, 1)), np.ones((1, 2)), 1)
    expect: ([[0.5], [1.5]], [[2.0, 4.0]], [0.0])
    explain: First $H$ becomes the column means, 2 and 4. The rows of $V$ are 0.5 and 1.5 times that, so one step fits
      them.
  - call: nmf(np.eye(2), np.ones((2, 1)), np.ones((1, 2)), 2)
    expect: ([[1.0], [1.0]], [[0.5, 0.5]], [1.0, 1.0])
    explain: One part cannot make two different rows. Each of the four entries stays 0.5 out, however many steps you
      take.
tests:
  - name: random factors
    setup: |
      V = rng.uniform(0, 5, size=(n, 4)).round(2)
      W = rng.uniform(0.2, 1, size=(n, 2)).round(2)
      H = rng.uniform(0.2, 1, size=(2, 4)).round(2)
    call: nmf(V, W, H, 6)
    sizes: [1, 5, 60]
  - name: a row and a column of zeros
    call: nmf(np.array([[1.0, 0.0, 4.0], [0.0, 0.0, 0.0], [2.0, 0.0, 1.0]]), np.ones((3, 1)), np.ones((1, 3)), 3)
  - name: zeros in the starting factors
    call: nmf(np.array([[3.0, 1.0], [2.0, 5.0]]), np.array([[1.0, 0.0], [0.5, 2.0]]), np.array([[0.0, 1.0], [1.0, 1.0]]), 4)
  - name: values so small that epsilon matters
    call: nmf(np.array([[2.0, 1.0], [1.0, 4.0]]) * 1e-5, np.array([[0.001], [0.002]]), np.array([[0.001, 0.001]]), 1)
mistakes:
  - message: You update both factors from the old values. The update of `W` must use the `H` that you have just
      computed.
    code: |
      import numpy as np

      def nmf(V, W, H, steps):
          eps = 1e-9
          errors = []
          for _ in range(steps):
              H, W = H * (W.T @ V) / (W.T @ W @ H + eps), W * (V @ H.T) / (W @ H @ H.T + eps)
              errors.append(float(((V - W @ H) ** 2).sum()))
          return W, H, errors
  - message: You leave out the `1e-9` in the denominators, so a row or column of zeros leads to 0 / 0.
    code: |
      import numpy as np

      def nmf(V, W, H, steps):
          errors = []
          for _ in range(steps):
              H = H * (W.T @ V) / (W.T @ W @ H)
              W = W * (V @ H.T) / (W @ H @ H.T)
              errors.append(float(((V - W @ H) ** 2).sum()))
          return W, H, errors
  - message: Your errors are the norm of `V - W @ H`. Return its square, the sum of the squared entries.
    code: |
      import numpy as np

      def nmf(V, W, H, steps):
          eps = 1e-9
          errors = []
          for _ in range(steps):
              H = H * (W.T @ V) / (W.T @ W @ H + eps)
              W = W * (V @ H.T) / (W @ H @ H.T + eps)
              errors.append(float(np.linalg.norm(V - W @ H)))
          return W, H, errors
  - message: You update `W` first. Here `H` goes first, and the order changes the result.
    code: |
      import numpy as np

      def nmf(V, W, H, steps):
          eps = 1e-9
          errors = []
          for _ in range(steps):
              W = W * (V @ H.T) / (W @ H @ H.T + eps)
              H = H * (W.T @ V) / (W.T @ W @ H + eps)
              errors.append(float(((V - W @ H) ** 2).sum()))
          return W, H, errors
alternatives:
  - |
    import numpy as np

    def improve(data, fixed, free):
        return free * (fixed.T.dot(data) / (fixed.T.dot(fixed.dot(free)) + 1e-9))

    def nmf(V, W, H, steps):
        errors = np.empty(steps)
        for t in range(steps):
            H = improve(V, W, H)
            W = improve(V.T, H.T, W.T).T
            errors[t] = np.linalg.norm(V - W @ H) ** 2
        return W, H, errors
  - |
    import numpy as np


    def nmf(V, W, H, steps):
        errors = []
        for _ in range(steps):
            H = H * (W.T @ V) / (W.T @ W @ H + 1e-9)
            W = W * (V @ H.T) / (W @ H @ H.T + 1e-9)
            errors.append(float(np.sum((V - W @ H) ** 2)))
        return W, H, errors
plots:
  - title: The parts that were found
    caption: Each of 40 signals is a different mixture of three bumps, at 8, 20 and 32. From a random start, each row of
      $H$ settles mainly on one bump.
    x_label: position
    y_label: entry of H
    setup: |
      x = np.arange(41)
      bumps = np.exp(-((x - np.array([[8], [20], [32]])) ** 2) / 14)
      V = rng.random((40, 3)) ** 3 @ bumps
      H = nmf(V, rng.uniform(0.1, 1, (40, 3)), rng.uniform(0.1, 1, (3, 41)), 300)[1]
    curves:
      - name: part 0
        x: x
        y: H[0]
      - name: part 1
        x: x
        y: H[1]
      - name: part 2
        x: x
        y: H[2]
follow_up:
  question: You want sparse factors, so you start with many entries at exactly 0. What goes wrong?
  answer: A step only multiplies, so an entry that is 0 stays 0 for ever, even where the fit badly needs it. You have
    fixed the pattern of zeros and not learnt it. Start with every entry positive, and let the unneeded ones shrink.
related: [pca-and-whitening]
