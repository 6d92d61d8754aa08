format: 1
title: Activations and their slopes
difficulty: easy
order: 20
prompt: |
  An **activation** bends each output $z$ of a layer, one number at a time. Its slope matters as much as its value:
  during training, the gradient that passes back through a unit is multiplied by it.

  | `name` | Value $a$ |
  | --- | --- |
  | `"relu"` | $z$ if $z > 0$, otherwise 0 |
  | `"leaky_relu"` | $z$ if $z > 0$, otherwise $\alpha z$, where $\alpha$ is `leak` |
  | `"tanh"` | $\tanh z$ |
  | `"sigmoid"` | $1 / (1 + e^{-z})$ |

  Write `activate(z, name, leak=0.01)`, which returns the tuple `(a, slope)`: two float arrays with the shape of `z`,
  holding the values and the derivatives $da/dz$.

  - `z` is a float array with one axis or more. Its entries can be as large as ±1,000, and must give finite results.
  - `name` is one of the four above. Only `"leaky_relu"` uses `leak`, which lies between 0 and 1.
  - At exactly $z = 0$ the first two have a corner. Use the slope on its **left**: 0 and $\alpha$.
entrypoint: activate
starter: |
  import numpy as np


  def activate(z, name, leak=0.01):
      """Return (a, slope), the activation's values and derivatives, each with the shape of z."""
      ...
solution: |
  import numpy as np


  def activate(z, name, leak=0.01):
      if name == "tanh":
          a = np.tanh(z)
          return a, 1 - a**2
      if name == "sigmoid":
          a = np.exp(-np.logaddexp(0, -z))
          return a, a * (1 - a)
      slope = np.where(z > 0, 1.0, leak if name == "leaky_relu" else 0.0)
      return slope * z, slope
rules:
  vectorised: true
  keep_arguments: true
hints:
  - Work out each derivative on paper. Those of the two smooth functions can be written with the value $a$ alone.
  - The slope of tanh is $1 - a^2$ and that of the sigmoid is $a(1 - a)$. Using `a` also avoids dividing one overflow by
    another.
  - For the two with corners, take `slope = np.where(z > 0, 1.0, left)`, where `left` is 0 or `leak`. The value is then
    `slope * z`.
examples:
  - call: activate(np.array([-2.0, 0.0, 3.0]), "leaky_relu", leak=0.1)
    expect: ([-0.2, 0.0, 3.0], [0.1, 0.1, 1.0])
    explain: The negative input shrinks to a tenth. At 0 the slope is that of the left-hand piece.
  - call: activate(np.log([1.0, 3.0]), "sigmoid")
    expect: ([0.5, 0.75], [0.25, 0.1875])
    explain: The sigmoid is steepest at 0, and even there its slope is only 0.25.
tests:
  - name: random inputs
    setup: |
      z = rng.normal(0, 2, size=(n, 2)).round(2)
    call: '[activate(z, name) for name in ("relu", "leaky_relu", "tanh", "sigmoid")]'
    sizes: [1, 40]
  - name: at and beside the corner
    call: activate(np.array([-0.001, 0.0, 0.001]), "relu")
  - name: a plain ReLU ignores the leak
    call: activate(np.array([-5.0, 0.5]), "relu", leak=0.3)
  - name: a saturated sigmoid
    call: activate(np.array([-1000.0, 1000.0, 2.0]), "sigmoid")
  - name: a saturated tanh
    call: activate(np.array([[[-1000.0], [1000.0], [0.0]]]), "tanh")
mistakes:
  - message: At exactly 0 you use the slope on the right. Test `z > 0`, so that 0 goes with the negative side.
    code: |
      import numpy as np

      def activate(z, name, leak=0.01):
          if name == "tanh":
              a = np.tanh(z)
              return a, 1 - a**2
          if name == "sigmoid":
              a = np.exp(-np.logaddexp(0, -z))
              return a, a * (1 - a)
          slope = np.where(z >= 0, 1.0, leak if name == "leaky_relu" else 0.0)
          return slope * z, slope
  - message: Your tanh slope uses the input. It is `1 - a**2`, where `a` is the output `tanh(z)`.
    code: |
      import numpy as np

      def activate(z, name, leak=0.01):
          if name == "tanh":
              a = np.tanh(z)
              return a, 1 - z**2
          if name == "sigmoid":
              a = np.exp(-np.logaddexp(0, -z))
              return a, a * (1 - a)
          slope = np.where(z > 0, 1.0, leak if name == "leaky_relu" else 0.0)
          return slope * z, slope
  - message: Your sigmoid slope is `z * (1 - z)`. That formula needs the output `a` in place of the input.
    code: |
      import numpy as np

      def activate(z, name, leak=0.01):
          if name == "tanh":
              a = np.tanh(z)
              return a, 1 - a**2
          if name == "sigmoid":
              a = np.exp(-np.logaddexp(0, -z))
              return a, z * (1 - z)
          slope = np.where(z > 0, 1.0, leak if name == "leaky_relu" else 0.0)
          return slope * z, slope
  - message: Your sigmoid slope is NaN far from 0, where an exponential overflows. Compute it as `a * (1 - a)`.
    code: |
      import numpy as np

      def activate(z, name, leak=0.01):
          if name == "tanh":
              a = np.tanh(z)
              return a, 1 - a**2
          if name == "sigmoid":
              a = np.exp(-np.logaddexp(0, -z))
              return a, np.exp(-z) / (1 + np.exp(-z)) ** 2
          slope = np.where(z > 0, 1.0, leak if name == "leaky_relu" else 0.0)
          return slope * z, slope
alternatives:
  - |
    import numpy as np

    def activate(z, name, leak=0.01):
        if name == "relu":
            return np.maximum(z, 0), (z > 0).astype(float)
        if name == "leaky_relu":
            return np.maximum(z, leak * z), leak + (1 - leak) * (z > 0)
        if name == "tanh":
            return np.tanh(z), 1 / np.cosh(z) ** 2
        half = np.tanh(z / 2)
        return (1 + half) / 2, (1 - half * half) / 4
  - |
    import numpy as np


    def activate(z, name, leak=0.01):
        if name == "tanh":
            a = np.tanh(z)
            return a, 1 - a**2
        if name == "sigmoid":
            a = np.exp(-np.logaddexp(0, -z))
            return a, a * (1 - a)
        slope = np.where(z > 0, 1.0, leak if name == "leaky_relu" else 0.0)
        return slope * z, slope
plots:
  - title: How much gradient gets through
    caption: The slopes of tanh and the sigmoid fade on both sides, from peaks of 1 and 0.25. A ReLU passes all of the
      gradient or none of it.
    x_label: z
    y_label: slope
    setup: |
      z = np.linspace(-5, 5, 201)
    curves:
      - name: ReLU
        x: z
        y: activate(z, "relu")[1]
      - name: tanh
        x: z
        y: activate(z, "tanh")[1]
      - name: sigmoid
        x: z
        y: activate(z, "sigmoid")[1]
follow_up:
  question: A gradient passes back through ten sigmoids in a chain, joined by weights of 1. How much of it survives, at
    best?
  answer: |
    At most $0.25^{10}$, or about one part in a million, so the early layers barely learn. Ten active ReLUs pass all of
    it. Their own weakness is that a unit whose input is negative for every sample gets no gradient at all, and may
    never recover. The leak is there to prevent that.
related: [stable-sigmoid, he-and-glorot-weights]
