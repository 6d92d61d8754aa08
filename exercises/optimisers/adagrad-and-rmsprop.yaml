format: 1
title: A rate for each parameter
difficulty: medium
order: 70
prompt: |
  The weight of a common word gets a gradient in every batch, and that of a rare word hardly ever. No single rate suits
  both. **AdaGrad** and **RMSProp** divide each parameter's step by the size of its own past gradients:

  $$
  \text{AdaGrad: } s_t = s_{t-1} + g_t^2 \qquad \text{RMSProp: } s_t = \rho\, s_{t-1} + (1 - \rho)\, g_t^2
  $$

  $$
  \Delta_t = -\frac{\eta\, g_t}{\sqrt{s_t} + \epsilon}
  $$

  Here $g_t$ is the gradient at step $t$, $s$ is zero before the first step, $\rho$ says how much of $s$ is remembered,
  $\eta$ is the learning rate, and $\epsilon$ prevents division by zero. $\Delta_t$ is what gets added to the parameters.
  Everything works element by element.

  Write `adaptive_updates(grads, lr, rho=None, eps=1e-8)`, which returns every $\Delta_t$, as an array of shape `(n, d)`.

  - `grads` is an array of ints or floats, of shape `(n, d)` with $n, d \ge 1$: a recorded gradient in each row, oldest first.
  - Use AdaGrad if `rho` is `None`, and otherwise RMSProp, with $0 \le \rho < 1$.
  - `lr` is $\eta > 0$ and `eps` is $\epsilon > 0$.
entrypoint: adaptive_updates
starter: |
  import numpy as np


  def adaptive_updates(grads, lr, rho=None, eps=1e-8):
      """Return the update for each row of grads, shape (n, d): AdaGrad if rho is None, and otherwise RMSProp."""
      ...
solution: |
  import numpy as np


  def adaptive_updates(grads, lr, rho=None, eps=1e-8):
      s = np.zeros(grads.shape[1])
      updates = []
      for g in grads:
          s = s + g**2 if rho is None else rho * s + (1 - rho) * g**2
          updates.append(-lr * g / (np.sqrt(s) + eps))
      return np.array(updates)
hints:
  - Keep one running number for each column, and go through the rows in order.
  - Update `s` with the current gradient before you divide by it. A `rho` of 0 is still RMSProp, so test `rho is None`.
  - After updating `s`, append `-lr * g / (np.sqrt(s) + eps)` to a list, and return the list as an array.
examples:
  - call: adaptive_updates(np.array([[3, 0], [4, -100]]), 0.5)
    expect: [[-0.5, 0.0], [-0.4, 0.5]]
    explain: A parameter's first non-zero gradient moves it by the rate, whether it is 3 or −100. The 4 is divided by
      $\sqrt{9 + 16}$.
  - call: adaptive_updates(np.array([[2.0], [0.0], [-0.5]]), 1.0, rho=0.75, eps=1.0)
    expect: [[-1.0], [0.0], [0.2792407799]]
    explain: The values of $s$ are 1, 0.75 and 0.625. It fades even when the gradient is zero.
tests:
  - name: AdaGrad on sparse gradients
    setup: |
      grads = rng.normal(size=(n, 2)).round(2) * (rng.random((n, 2)) < [1, 0.4])
    call: adaptive_updates(grads, 0.1)
    sizes: [1, 5, 60]
  - name: RMSProp on random gradients
    setup: |
      grads = rng.normal(size=(n, 3)).round(2)
    call: adaptive_updates(grads, 0.05, 0.9)
    sizes: [1, 5, 60]
  - name: a rho of zero
    call: adaptive_updates(np.array([[5, -1], [-2, 3], [1, 0]]), 0.2, 0.0)
  - name: gradients as small as eps
    call: adaptive_updates(np.array([[1e-8, 0.0], [-3e-8, 0.0]]), 0.3)
mistakes:
  - message: You add `eps` inside the square root. It goes outside, as in `np.sqrt(s) + eps`.
    code: |
      import numpy as np

      def adaptive_updates(grads, lr, rho=None, eps=1e-8):
          s, out = 0, []
          for g in grads:
              s = s + g**2 if rho is None else rho * s + (1 - rho) * g**2
              out.append(-lr * g / np.sqrt(s + eps))
          return np.array(out)
  - message: You switch to AdaGrad when `rho` is 0, as `if rho` would. Only `None` means AdaGrad.
    code: |
      import numpy as np

      def adaptive_updates(grads, lr, rho=None, eps=1e-8):
          s, out = 0, []
          for g in grads:
              s = rho * s + (1 - rho) * g**2 if rho else s + g**2
              out.append(-lr * g / (np.sqrt(s) + eps))
          return np.array(out)
  - message: All the parameters share one sum of squares in your version. Each needs its own, so square element by element.
    code: |
      import numpy as np

      def adaptive_updates(grads, lr, rho=None, eps=1e-8):
          s, out = 0, []
          for g in grads:
              s = s + g @ g if rho is None else rho * s + (1 - rho) * (g @ g)
              out.append(-lr * g / (np.sqrt(s) + eps))
          return np.array(out)
alternatives:
  - |
    import numpy as np

    def adaptive_updates(grads, lr, rho=None, eps=1e-8):
        age = np.abs(np.subtract.outer(range(len(grads)), range(len(grads))))
        memory = np.tril(np.ones(age.shape) if rho is None else (1 - rho) * rho**age)
        return -lr * grads / ((memory @ np.square(grads)) ** 0.5 + eps)
  - |
    import numpy as np


    def adaptive_updates(grads, lr, rho=None, eps=1e-8):
        s = np.zeros(grads.shape[1])
        updates = []
        for g in grads:
            s = s + g**2 if rho is None else rho * s + (1 - rho) * g**2
            updates.append(-lr * g / (np.sqrt(s) + eps))
        return np.array(updates)
plots:
  - title: After the gradient shrinks
    caption: The gradient is 10 for 30 steps and 1 from then on. AdaGrad never forgets the large ones, so its steps stay
      tiny. RMSProp dips, and then returns to steps as long as the rate, 0.1.
    x_label: step
    y_label: length of the update
    log_y: true
    setup: |
      grads = np.repeat([10.0, 1.0], [30, 90])[:, None]
    curves:
      - {name: AdaGrad, x: np.arange(120), y: 'np.abs(adaptive_updates(grads, 0.1))[:, 0]'}
      - {name: RMSProp, x: np.arange(120), y: 'np.abs(adaptive_updates(grads, 0.1, 0.9))[:, 0]'}
follow_up:
  question: How long is RMSProp's very first step when $\rho = 0.999$?
  answer: |
    About $32\eta$. The average starts at zero, so $s_1 = 0.001\,g_1^2$ badly underestimates the squared gradient, and the
    step is $\eta / \sqrt{0.001}$. Adam's bias correction exists to undo this.
related: [adamw-optimiser]
