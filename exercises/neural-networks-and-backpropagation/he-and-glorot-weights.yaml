format: 1
title: Where the weights start
difficulty: easy
order: 40
prompt: |
  Each layer multiplies the size of its signal by some factor. Unless that factor is close to 1, twenty layers make the
  signal vanish or explode before training has begun. So the first weights are random, with a mean of 0 and a variance
  $v$ that suits the layer:

  | `scheme` | Variance $v$ | Designed for |
  | --- | --- | --- |
  | `"lecun"` | $1 / d$ | keeping the forward signal steady in a nearly linear layer |
  | `"glorot"` | $2 / (d + m)$ | a compromise between the forward and backward signals |
  | `"he"` | $2 / d$ | a ReLU, which zeroes half of the signal |

  Here $d$ is the layer's number of inputs and $m$ is its number of units.

  Write `initial_weights(u, scheme)`, which turns random draws into a weight matrix of shape `(d, m)`.

  - `u` is a float array of shape `(d, m)`, with $d, m \ge 1$, drawn uniformly between 0 and 1.
  - The weights are to be uniform between $-a$ and $a$, a distribution whose variance is $a^2 / 3$. Choose $a$ to make
    that equal to $v$.
  - Map each draw along a straight line, so that 0 goes to $-a$ and 1 goes to $a$. Draw no numbers of your own, and do
    not adjust for the mean or variance that these particular draws happen to have.
entrypoint: initial_weights
starter: |
  import numpy as np


  def initial_weights(u, scheme):
      """Return weights of shape (d, m) from the uniform draws u, for "lecun", "glorot" or "he"."""
      ...
solution: |
  import numpy as np


  def initial_weights(u, scheme):
      d, m = u.shape
      variance = {"lecun": 1 / d, "glorot": 2 / (d + m), "he": 2 / d}[scheme]
      return np.sqrt(3 * variance) * (2 * u - 1)
hints:
  - The shape of `u` tells you $d$ and $m$, and so $v$. Then solve $a^2 / 3 = v$.
  - The limit is $a = \sqrt{3v}$. Which straight line takes 0 to −1 and 1 to +1?
  - With `d, m = u.shape` and the scheme's `v`, return `np.sqrt(3 * v) * (2 * u - 1)`.
examples:
  - call: initial_weights(np.array([[0.0], [0.5], [0.75]]), "lecun")
    expect: [[-1.0], [0.0], [0.5]]
    explain: With three inputs, $v = 1/3$ and so $a = 1$.
  - call: initial_weights(np.array([[0.0, 0.25, 0.5, 0.9], [0.6, 0.1, 0.75, 0.3]]), "glorot")
    expect: [[-1.0, -0.5, 0.0, 0.8], [0.2, -0.8, 0.5, -0.4]]
    explain: Two inputs and four units give $v = 2/6$, and again $a = 1$.
tests:
  - name: He weights
    setup: |
      u = rng.random((n, n + 1)).round(2)
    call: initial_weights(u, "he")
    sizes: [1, 12]
  - name: Glorot weights
    setup: |
      u = rng.random((2 * n, n)).round(2)
    call: initial_weights(u, "glorot")
    sizes: [1, 7]
  - name: LeCun weights for a wide layer
    call: initial_weights(rng.random((2, 9)).round(2), "lecun")
  - name: a single weight
    call: initial_weights(np.array([[0.8]]), "he")
  - name: draws that are all alike
    call: initial_weights(np.full((4, 3), 0.1), "glorot")
mistakes:
  - message: You use the standard deviation as the limit, which gives a third of the variance wanted. The limit is
      `sqrt(3 * v)`.
    code: |
      import numpy as np

      def initial_weights(u, scheme):
          d, m = u.shape
          variance = {"lecun": 1 / d, "glorot": 2 / (d + m), "he": 2 / d}[scheme]
          return np.sqrt(variance) * (2 * u - 1)
  - message: None of your weights is negative. Stretch the draws to run from -1 to 1 before you scale them.
    code: |
      import numpy as np

      def initial_weights(u, scheme):
          d, m = u.shape
          variance = {"lecun": 1 / d, "glorot": 2 / (d + m), "he": 2 / d}[scheme]
          return np.sqrt(3 * variance) * u
  - message: Your weights are half the right size. `u - 0.5` runs only from -0.5 to 0.5, so double it.
    code: |
      import numpy as np

      def initial_weights(u, scheme):
          d, m = u.shape
          variance = {"lecun": 1 / d, "glorot": 2 / (d + m), "he": 2 / d}[scheme]
          return np.sqrt(3 * variance) * (u - 0.5)
  - message: You have swapped inputs and units. The number of inputs is the number of rows of `u`.
    code: |
      import numpy as np

      def initial_weights(u, scheme):
          m, d = u.shape
          variance = {"lecun": 1 / d, "glorot": 2 / (d + m), "he": 2 / d}[scheme]
          return np.sqrt(3 * variance) * (2 * u - 1)
alternatives:
  - |
    import numpy as np

    def initial_weights(u, scheme):
        fan = sum(u.shape) if scheme == "glorot" else len(u)
        limit = ((3 if scheme == "lecun" else 6) / fan) ** 0.5
        return np.interp(u, [0, 1], [-limit, limit])
  - |
    import numpy as np


    def initial_weights(u, scheme):
        d, m = u.shape
        variances = {"lecun": 1 / d, "glorot": 2 / (d + m), "he": 2 / d}
        limit = np.sqrt(3 * variances[scheme])
        return -limit + 2 * limit * u
plots:
  - title: A signal through twenty ReLU layers
    caption: Every layer has 128 units. With He weights the signal only drifts, to about half its first size. With
      Glorot weights its mean square halves at each layer, and it ends about a thousand times smaller than that.
    x_label: layer
    y_label: root mean square of the outputs
    log_y: true
    setup: |
      draws, start = rng.random((20, 128, 128)), rng.normal(size=(32, 128))

      def sizes_by_layer(scheme):
          signals = [start]
          for u in draws:
              signals.append(np.maximum(signals[-1] @ initial_weights(u, scheme), 0))
          return [np.sqrt(np.mean(signal**2)) for signal in signals]
    curves:
      - name: He
        x: np.arange(21)
        y: sizes_by_layer("he")
      - name: Glorot
        x: np.arange(21)
        y: sizes_by_layer("glorot")
follow_up:
  question: Logistic regression can start with every weight at 0. Why can a network with a hidden layer not start with
    all its weights equal?
  answer: |
    Hidden units with the same weights in and out compute the same value and get the same gradient, so they stay
    identical after every step. The layer behaves like one unit, however wide it is. Randomness breaks that symmetry.
    The biases can still start at 0, since the weights already tell the units apart.
related: [batch-normalisation, train-a-small-network]
