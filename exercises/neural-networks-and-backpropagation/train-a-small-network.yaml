format: 1
title: Train a network of your own
difficulty: hard
order: 150
prompt: |
  No straight line separates two interlocking spirals. Put your layers together, and train a network that does.

  A network is a list `layers` of one or more `(W, b)` tuples, with shapes `(inputs, units)` and `(units,)`. Each layer
  computes $AW + b$ from its input $A$, and the first one's input is `X`. A ReLU, $\max(0, z)$, follows every layer
  **except the last**, whose outputs are the logits of $k \ge 2$ classes. The loss on a batch of $B$ samples is

  $$
  L = -\frac{1}{B} \sum_{i=1}^{B} \ln p_{i, y_i} + \frac{\lambda}{2} \sum_{\text{layers}} \lVert W \rVert^2
  $$

  Here $p_{i, y_i}$ is the softmax probability of the true class of sample $i$, $\lambda$ is `l2`, and
  $\lVert W \rVert^2$ is the sum of a layer's squared weights. Biases are not penalised. Write three functions.

  `network_probabilities(layers, X)` returns the softmax of the logits, of shape `(n, k)`.

  `network_gradients(layers, X, y, l2=0.0)` returns `(loss, grads)`: the float $L$ with all of `X` as the batch, and a
  list with a tuple `(dW, db)` for each layer, in the order of `layers`. The slope of a ReLU at exactly 0 is 0.

  `train_network(layers, X, y, epochs, batch_size, lr, momentum=0.9, l2=0.0)` starts from `layers` and returns the
  trained network, as a new list of `(W, b)` tuples.

  - Each of the `epochs` passes takes the samples **in the order given**, `batch_size` at a time. The last batch may be
    smaller, and is used too. With 0 epochs, the values come back as they were.
  - Each parameter $\theta$ has a velocity $v$, which starts at 0 and carries on from one epoch to the next.
  - For each batch, find every gradient $g$ first. Then set $v \leftarrow \mu v + g$ and
    $\theta \leftarrow \theta - \eta v$, where $\mu$ is `momentum` and $\eta$ is `lr`.

  `X` is a float array of shape `(n, d)` with $n \ge 1$, and `y` is an int array of shape `(n,)` with values from 0 to
  $k - 1$. A batch may lack some classes. Logits can be as large as ±10,000, and the loss must still be right, so do not
  clip probabilities. Within a batch, work on all the samples at once.
entrypoint: [network_probabilities, network_gradients, train_network]
starter: |
  import numpy as np


  def network_probabilities(layers, X):
      """Return the class probabilities, shape (n, k). layers is a list of (W, b)."""
      ...


  def network_gradients(layers, X, y, l2=0.0):
      """Return (loss, grads), where grads holds (dW, db) for each layer."""
      ...


  def train_network(layers, X, y, epochs, batch_size, lr, momentum=0.9, l2=0.0):
      """Return a new list of (W, b), trained by mini-batch gradient descent with momentum."""
      ...
solution: |
  import numpy as np


  def forward(layers, X):
      """Return each layer's input, and the log-probabilities."""
      inputs = [X]
      for W, b in layers[:-1]:
          inputs.append(np.maximum(inputs[-1] @ W + b, 0))
      W, b = layers[-1]
      logits = inputs[-1] @ W + b
      return inputs, logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)


  def network_probabilities(layers, X):
      _, log_p = forward(layers, X)
      return np.exp(log_p)


  def network_gradients(layers, X, y, l2=0.0):
      inputs, log_p = forward(layers, X)
      targets = np.eye(log_p.shape[1])[y]
      loss = -(targets * log_p).sum() / len(X) + l2 / 2 * sum((W**2).sum() for W, _ in layers)
      G = (np.exp(log_p) - targets) / len(X)
      grads = []
      for (W, _), A in zip(reversed(layers), reversed(inputs)):
          grads.append((A.T @ G + l2 * W, G.sum(axis=0)))
          G = (G @ W.T) * (A > 0)
      return float(loss), grads[::-1]


  def train_network(layers, X, y, epochs, batch_size, lr, momentum=0.9, l2=0.0):
      layers = [(W.copy(), b.copy()) for W, b in layers]
      velocities = [(np.zeros_like(W), np.zeros_like(b)) for W, b in layers]
      for _ in range(epochs):
          for start in range(0, len(X), batch_size):
              batch = slice(start, start + batch_size)
              _, grads = network_gradients(layers, X[batch], y[batch], l2)
              for layer, velocity, grad in zip(layers, velocities, grads):
                  for theta, v, g in zip(layer, velocity, grad):
                      v[...] = momentum * v + g
                      theta -= lr * v
      return layers
rules:
  keep_arguments: true
hints:
  - Write one forward pass that keeps each layer's input and ends in log-probabilities. Check your gradients against
    finite differences before you train.
  - The gradient at the logits is `(p - one_hot) / B`. Take it back through the layers from last to first. A hidden
    layer's output is positive exactly where its ReLU has a slope of 1.
  - For a layer with input `A`, `dW = A.T @ G + l2 * W` and `db = G.sum(axis=0)`, and the layer before gets
    `(G @ W.T) * (A > 0)`. To train, copy the layers, make the velocities once, and slice the batches with
    `range(0, n, batch_size)`.
examples:
  - setup: |
      layers = [(np.array([[1.0, -1.0]]), np.zeros(2)), (np.array([[1.0, -1.0], [3.0, 5.0]]), np.array([-2.0, 2.0]))]
    call: network_gradients(layers, np.array([[2.0]]), np.array([0]))
    expect: (0.69314718, [([[-2.0, 0.0]], [-1.0, 0.0]), ([[-1.0, 1.0], [0.0, 0.0]], [-0.5, 0.5])])
    explain: The hidden outputs are 2 and 0, and both logits are 0, so the gradient at the logits is (−0.5, 0.5). The
      second hidden unit is off, and its weights in and out get no gradient.
  - setup: |
      layers = [(np.zeros((1, 2)), np.zeros(2))]
      X, y = np.array([[1.0], [-1.0]]), np.array([0, 1])
    call: train_network(layers, X, y, epochs=1, batch_size=2, lr=0.5)
    expect: [[[[0.25, -0.25]], [0.0, 0.0]]]
    explain: There is one layer and one step. The weights' gradient is (−0.5, 0.5), and the two samples' pulls on the
      biases cancel.
snippets:
  problem: &problem |
    layers = [
        (rng.normal(0, 0.8, size=(d, m)).round(3), rng.normal(0.2, 0.3, size=m).round(3))
        for d, m in zip(widths, widths[1:])
    ]
    X, y = rng.normal(size=(n, widths[0])).round(3), rng.integers(widths[-1], size=n)
tests:
  - name: probabilities
    setup: ["widths = [2, 3, 3]", *problem]
    call: network_probabilities(layers, X)
    sizes: [1, 20]
  - name: gradients with one hidden layer
    setup: ["widths = [2, 3, 2]", *problem]
    call: network_gradients(layers, X, y)
    sizes: [1, 9]
  - name: a deep network with a penalty
    setup: ["widths = [3, 5, 4, 4, 3]", *problem]
    call: network_gradients(layers, X, y, l2=0.3)
    sizes: [1, 12]
  - name: a ReLU at exactly 0
    setup: |
      layers = [(np.zeros((1, 1)), np.zeros(1)), (np.array([[1.0, -2.0]]), np.array([0.5, 0.0]))]
    call: network_gradients(layers, np.array([[3.0]]), np.array([1]))
  - name: huge logits
    setup: |
      layers, X = [(np.array([[90.0, -90.0, 0.0]]), np.zeros(3))], np.array([[100.0], [0.01]])
    call: network_probabilities(layers, X), network_gradients(layers, X, np.array([1, 0]))
  - name: training in batches of three
    setup: ["widths = [2, 3, 2]", *problem]
    call: train_network(layers, X, y, 2, 3, 0.1)
    sizes: [1, 6, 11]
  - name: training with a penalty and another momentum
    setup: ["widths = [2, 6, 5, 3]", *problem]
    call: train_network(layers, X, y, 8, 8, 0.05, momentum=0.5, l2=0.1)
    sizes: [20]
  - name: no epochs
    setup: ["widths = [1, 2]", *problem]
    call: train_network(layers, X, y, 0, 2, 0.1)
    sizes: [3]
mistakes:
  - message: Your gradient passes through hidden units that are switched off. Multiply it by the ReLU's slope between
      one layer and the next. If you read that slope from the ReLU's output, test `> 0`, since `>= 0` is always true.
    code: |
      import numpy as np

      def forward(layers, X):
          """Return each layer's input, and the log-probabilities."""
          inputs = [X]
          for W, b in layers[:-1]:
              inputs.append(np.maximum(inputs[-1] @ W + b, 0))
          W, b = layers[-1]
          logits = inputs[-1] @ W + b
          return inputs, logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)

      def network_probabilities(layers, X):
          _, log_p = forward(layers, X)
          return np.exp(log_p)

      def network_gradients(layers, X, y, l2=0.0):
          inputs, log_p = forward(layers, X)
          targets = np.eye(log_p.shape[1])[y]
          loss = -(targets * log_p).sum() / len(X) + l2 / 2 * sum((W**2).sum() for W, _ in layers)
          G = (np.exp(log_p) - targets) / len(X)
          grads = []
          for (W, _), A in zip(reversed(layers), reversed(inputs)):
              grads.append((A.T @ G + l2 * W, G.sum(axis=0)))
              G = G @ W.T
          return float(loss), grads[::-1]

      def train_network(layers, X, y, epochs, batch_size, lr, momentum=0.9, l2=0.0):
          layers = [(W.copy(), b.copy()) for W, b in layers]
          velocities = [(np.zeros_like(W), np.zeros_like(b)) for W, b in layers]
          for _ in range(epochs):
              for start in range(0, len(X), batch_size):
                  batch = slice(start, start + batch_size)
                  _, grads = network_gradients(layers, X[batch], y[batch], l2)
                  for layer, velocity, grad in zip(layers, velocities, grads):
                      for theta, v, g in zip(layer, velocity, grad):
                          v[...] = momentum * v + g
                          theta -= lr * v
          return layers
  - message: The penalty is in your loss but not in your gradient. Add `l2 * W` to each `dW`.
    code: |
      import numpy as np

      def forward(layers, X):
          """Return each layer's input, and the log-probabilities."""
          inputs = [X]
          for W, b in layers[:-1]:
              inputs.append(np.maximum(inputs[-1] @ W + b, 0))
          W, b = layers[-1]
          logits = inputs[-1] @ W + b
          return inputs, logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)

      def network_probabilities(layers, X):
          _, log_p = forward(layers, X)
          return np.exp(log_p)

      def network_gradients(layers, X, y, l2=0.0):
          inputs, log_p = forward(layers, X)
          targets = np.eye(log_p.shape[1])[y]
          loss = -(targets * log_p).sum() / len(X) + l2 / 2 * sum((W**2).sum() for W, _ in layers)
          G = (np.exp(log_p) - targets) / len(X)
          grads = []
          for (W, _), A in zip(reversed(layers), reversed(inputs)):
              grads.append((A.T @ G, G.sum(axis=0)))
              G = (G @ W.T) * (A > 0)
          return float(loss), grads[::-1]

      def train_network(layers, X, y, epochs, batch_size, lr, momentum=0.9, l2=0.0):
          layers = [(W.copy(), b.copy()) for W, b in layers]
          velocities = [(np.zeros_like(W), np.zeros_like(b)) for W, b in layers]
          for _ in range(epochs):
              for start in range(0, len(X), batch_size):
                  batch = slice(start, start + batch_size)
                  _, grads = network_gradients(layers, X[batch], y[batch], l2)
                  for layer, velocity, grad in zip(layers, velocities, grads):
                      for theta, v, g in zip(layer, velocity, grad):
                          v[...] = momentum * v + g
                          theta -= lr * v
          return layers
  - message: Your velocities go back to 0 at each epoch. Make them once, before the first.
    code: |
      import numpy as np

      def forward(layers, X):
          """Return each layer's input, and the log-probabilities."""
          inputs = [X]
          for W, b in layers[:-1]:
              inputs.append(np.maximum(inputs[-1] @ W + b, 0))
          W, b = layers[-1]
          logits = inputs[-1] @ W + b
          return inputs, logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)

      def network_probabilities(layers, X):
          _, log_p = forward(layers, X)
          return np.exp(log_p)

      def network_gradients(layers, X, y, l2=0.0):
          inputs, log_p = forward(layers, X)
          targets = np.eye(log_p.shape[1])[y]
          loss = -(targets * log_p).sum() / len(X) + l2 / 2 * sum((W**2).sum() for W, _ in layers)
          G = (np.exp(log_p) - targets) / len(X)
          grads = []
          for (W, _), A in zip(reversed(layers), reversed(inputs)):
              grads.append((A.T @ G + l2 * W, G.sum(axis=0)))
              G = (G @ W.T) * (A > 0)
          return float(loss), grads[::-1]

      def train_network(layers, X, y, epochs, batch_size, lr, momentum=0.9, l2=0.0):
          layers = [(W.copy(), b.copy()) for W, b in layers]
          for _ in range(epochs):
              velocities = [(np.zeros_like(W), np.zeros_like(b)) for W, b in layers]
              for start in range(0, len(X), batch_size):
                  batch = slice(start, start + batch_size)
                  _, grads = network_gradients(layers, X[batch], y[batch], l2)
                  for layer, velocity, grad in zip(layers, velocities, grads):
                      for theta, v, g in zip(layer, velocity, grad):
                          v[...] = momentum * v + g
                          theta -= lr * v
          return layers
  - message: You skip the last batch when it is short. Use it, with the mean over the samples that it has.
    code: |
      import numpy as np

      def forward(layers, X):
          """Return each layer's input, and the log-probabilities."""
          inputs = [X]
          for W, b in layers[:-1]:
              inputs.append(np.maximum(inputs[-1] @ W + b, 0))
          W, b = layers[-1]
          logits = inputs[-1] @ W + b
          return inputs, logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)

      def network_probabilities(layers, X):
          _, log_p = forward(layers, X)
          return np.exp(log_p)

      def network_gradients(layers, X, y, l2=0.0):
          inputs, log_p = forward(layers, X)
          targets = np.eye(log_p.shape[1])[y]
          loss = -(targets * log_p).sum() / len(X) + l2 / 2 * sum((W**2).sum() for W, _ in layers)
          G = (np.exp(log_p) - targets) / len(X)
          grads = []
          for (W, _), A in zip(reversed(layers), reversed(inputs)):
              grads.append((A.T @ G + l2 * W, G.sum(axis=0)))
              G = (G @ W.T) * (A > 0)
          return float(loss), grads[::-1]

      def train_network(layers, X, y, epochs, batch_size, lr, momentum=0.9, l2=0.0):
          layers = [(W.copy(), b.copy()) for W, b in layers]
          velocities = [(np.zeros_like(W), np.zeros_like(b)) for W, b in layers]
          for _ in range(epochs):
              for start in range(0, len(X) - batch_size + 1, batch_size):
                  batch = slice(start, start + batch_size)
                  _, grads = network_gradients(layers, X[batch], y[batch], l2)
                  for layer, velocity, grad in zip(layers, velocities, grads):
                      for theta, v, g in zip(layer, velocity, grad):
                          v[...] = momentum * v + g
                          theta -= lr * v
          return layers
  - message: Your gradients are listed from the last layer to the first. Reverse them to match `layers`.
    code: |
      import numpy as np

      def forward(layers, X):
          """Return each layer's input, and the log-probabilities."""
          inputs = [X]
          for W, b in layers[:-1]:
              inputs.append(np.maximum(inputs[-1] @ W + b, 0))
          W, b = layers[-1]
          logits = inputs[-1] @ W + b
          return inputs, logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)

      def network_probabilities(layers, X):
          _, log_p = forward(layers, X)
          return np.exp(log_p)

      def network_gradients(layers, X, y, l2=0.0):
          inputs, log_p = forward(layers, X)
          targets = np.eye(log_p.shape[1])[y]
          loss = -(targets * log_p).sum() / len(X) + l2 / 2 * sum((W**2).sum() for W, _ in layers)
          G = (np.exp(log_p) - targets) / len(X)
          grads = []
          for (W, _), A in zip(reversed(layers), reversed(inputs)):
              grads.append((A.T @ G + l2 * W, G.sum(axis=0)))
              G = (G @ W.T) * (A > 0)
          return float(loss), grads

      def train_network(layers, X, y, epochs, batch_size, lr, momentum=0.9, l2=0.0):
          layers = [(W.copy(), b.copy()) for W, b in layers]
          velocities = [(np.zeros_like(W), np.zeros_like(b)) for W, b in layers]
          for _ in range(epochs):
              for start in range(0, len(X), batch_size):
                  batch = slice(start, start + batch_size)
                  _, grads = network_gradients(layers, X[batch], y[batch], l2)
                  for layer, velocity, grad in zip(layers, velocities, grads[::-1]):
                      for theta, v, g in zip(layer, velocity, grad):
                          v[...] = momentum * v + g
                          theta -= lr * v
          return layers
alternatives:
  - |
    import numpy as np

    def logits_and_pullback(layers, A):
        (W, b), rest = layers[0], layers[1:]
        Z = A @ W + b
        logits, later = logits_and_pullback(rest, Z.clip(0)) if rest else (Z, None)

        def pullback(G):
            grads = []
            if later:
                G, grads = later(G)
                G = np.where(Z > 0, G, 0)
            return G @ W.T, [(A.T @ G, G.sum(0)), *grads]

        return logits - logits.max(1, keepdims=True), pullback

    def network_probabilities(layers, X):
        e = np.exp(logits_and_pullback(layers, X)[0])
        return e / e.sum(1, keepdims=True)

    def network_gradients(layers, X, y, l2=0.0):
        z, pullback = logits_and_pullback(layers, X)
        rows, total = np.arange(len(y)), np.exp(z).sum(1)
        loss = np.mean(np.log(total) - z[rows, y]) + sum(l2 * np.vdot(W, W) for W, _ in layers) / 2
        G = np.exp(z) / total[:, None]
        G[rows, y] -= 1
        return loss, [(dW + l2 * W, db) for (dW, db), (W, _) in zip(pullback(G / len(y))[1], layers)]

    def train_network(layers, X, y, epochs, batch_size, lr, momentum=0.9, l2=0.0):
        speeds = [(0, 0)] * len(layers)
        for i in list(range(0, len(y), batch_size)) * epochs:
            grads = network_gradients(layers, X[i : i + batch_size], y[i : i + batch_size], l2)[1]
            speeds = [(momentum * u + dW, momentum * v + db) for (u, v), (dW, db) in zip(speeds, grads)]
            layers = [(W - lr * u, b - lr * v) for (W, b), (u, v) in zip(layers, speeds)]
        return list(layers)
  - |
    import numpy as np


    def forward(layers, X):
        inputs = [X]
        for W, b in layers[:-1]:
            inputs.append(np.maximum(inputs[-1] @ W + b, 0))
        W, b = layers[-1]
        logits = inputs[-1] @ W + b
        logits -= logits.max(axis=1, keepdims=True)
        return inputs, logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))


    def network_probabilities(layers, X):
        return np.exp(forward(layers, X)[1])


    def network_gradients(layers, X, y, l2=0.0):
        inputs, log_p = forward(layers, X)
        targets = np.eye(log_p.shape[1])[y]
        loss = -np.sum(targets * log_p) / len(X) + l2 / 2 * sum(np.sum(W**2) for W, _ in layers)
        delta = (np.exp(log_p) - targets) / len(X)
        grads = []
        for (W, _), A in zip(reversed(layers), reversed(inputs)):
            grads.append((A.T @ delta + l2 * W, delta.sum(axis=0)))
            delta = (delta @ W.T) * (A > 0)
        return float(loss), grads[::-1]


    def train_network(layers, X, y, epochs, batch_size, lr, momentum=0.9, l2=0.0):
        layers = [(W.copy(), b.copy()) for W, b in layers]
        parameters = [array for layer in layers for array in layer]
        velocities = [np.zeros_like(array) for array in parameters]
        for _ in range(epochs):
            for start in range(0, len(X), batch_size):
                batch = slice(start, start + batch_size)
                _, grads = network_gradients(layers, X[batch], y[batch], l2)
                for theta, v, g in zip(parameters, velocities, [g for pair in grads for g in pair]):
                    v[:] = momentum * v + g
                    theta -= lr * v
        return layers
plots:
  - title: Two spirals, told apart
    caption: The colour is the probability of class 1 after 80 epochs, from a network with two hidden layers of 16
      units. Its boundary winds between the arms.
    equal_axes: true
    setup: |
      y, radius = np.arange(160) % 2, rng.uniform(0.3, 2, size=160)
      angle = 3 * radius + np.pi * y
      X = radius[:, None] * np.c_[np.cos(angle), np.sin(angle)] + rng.normal(0, 0.05, size=(160, 2))
      start = [(rng.normal(0, (2 / d) ** 0.5, size=(d, m)), np.zeros(m)) for d, m in [(2, 16), (16, 16), (16, 2)]]
      layers = train_network(start, X, y, 80, 32, 0.05)
      ticks = np.linspace(-2.2, 2.2, 45)
      grid = np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2)
    heat_map:
      values: np.asarray(network_probabilities(layers, grid))[:, 1].reshape(45, 45)
      x: ticks
      y: ticks
    points:
      - x: X[:, 0]
        y: X[:, 1]
        labels: y
follow_up:
  question: With a single layer, this is multiclass logistic regression, and its loss is convex. Can the loss still be
    convex with a hidden layer?
  answer: |
    Not in general. Swap two hidden units, with their weights in and out, and you have a different set of parameters
    with just the same loss. If the loss were convex, the point halfway between would be at least as good. But there the
    two units are identical, so the network has in effect lost one, and is usually worse. That is why the starting
    weights matter here, as they did not for logistic regression.
related: [he-and-glorot-weights, logistic-regression-descent]
