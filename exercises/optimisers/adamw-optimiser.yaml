format: 1
title: Adam with decoupled weight decay
difficulty: medium
order: 80
prompt: |
  **Adam** joins momentum to a rate for each parameter, and corrects both for having started at zero. **AdamW** also
  shrinks the weights directly, instead of adding a penalty to the gradient. On step $t = 1, 2, \dots$, element by element:

  $$
  m \leftarrow \beta_1 m + (1 - \beta_1)\, g, \qquad v \leftarrow \beta_2 v + (1 - \beta_2)\, g^2
  $$

  $$
  \hat m = \frac{m}{1 - \beta_1^t}, \qquad \hat v = \frac{v}{1 - \beta_2^t}, \qquad
  w_{\text{new}} = w - \eta \left( \frac{\hat m}{\sqrt{\hat v} + \epsilon} + \lambda w \right)
  $$

  Here $w$ is the weights and $g$ their gradient. The moving averages $m$ and $v$ start at zero and fade at paces set by
  $\beta_1$ and $\beta_2$. $\eta$ is the learning rate, $\epsilon$ prevents division by zero, and $\lambda$ is the weight decay.

  Write a class `AdamW(lr, beta1=0.9, beta2=0.999, eps=1e-8, weight_decay=0.0)`. Its method `step(w, g)` takes one step,
  and returns $w_{\text{new}}$ as a new array.

  - `w` and `g` are float arrays of one shape, with one or more dimensions. That shape is the same on every call to one optimiser.
  - Each optimiser keeps its own $m$, $v$ and $t$ between calls.
  - $\eta > 0$, $\epsilon > 0$, $\lambda \ge 0$, and $0 \le \beta_1, \beta_2 < 1$.
entrypoint: AdamW
starter: |
  import numpy as np


  class AdamW:
      """Adam with decoupled weight decay, for one array of weights."""

      def __init__(self, lr, beta1=0.9, beta2=0.999, eps=1e-8, weight_decay=0.0):
          ...

      def step(self, w, g):
          """Return the weights after one step with the gradient g, as a new array."""
          ...
solution: |
  import numpy as np


  class AdamW:
      def __init__(self, lr, beta1=0.9, beta2=0.999, eps=1e-8, weight_decay=0.0):
          self.lr, self.beta1, self.beta2 = lr, beta1, beta2
          self.eps, self.weight_decay = eps, weight_decay
          self.m, self.v, self.t = 0.0, 0.0, 0

      def step(self, w, g):
          self.t += 1
          self.m = self.beta1 * self.m + (1 - self.beta1) * g
          self.v = self.beta2 * self.v + (1 - self.beta2) * g**2
          m_hat = self.m / (1 - self.beta1**self.t)
          v_hat = self.v / (1 - self.beta2**self.t)
          return w - self.lr * (m_hat / (np.sqrt(v_hat) + self.eps) + self.weight_decay * w)
rules:
  keep_arguments: true
hints:
  - Store the settings, $m$, $v$ and $t$ on `self`. The number 0 will do for the first $m$ and $v$, since it broadcasts.
  - Add 1 to $t$ first. Keep $\hat m$ and $\hat v$ in local variables, because the next step needs the uncorrected averages.
  - With `m_hat = self.m / (1 - self.beta1**self.t)` and `v_hat` likewise, return
    `w - self.lr * (m_hat / (np.sqrt(v_hat) + self.eps) + self.weight_decay * w)`.
examples:
  - call: AdamW(0.1).step(np.array([1.0, 1.0]), np.array([50.0, -0.5]))
    expect: [0.9, 1.1]
    explain: On the first step $\hat m = g$ and $\hat v = g^2$, so each weight moves by the rate, however large its gradient.
  - setup: |
      adam = AdamW(0.1, weight_decay=0.5)
      first = adam.step(np.array([2.0, 2.0]), np.array([0.0, 3.0]))
    call: first, adam.step(first, np.array([0.0, 3.0]))
    expect: ([1.9, 1.8], [1.805, 1.61])
    explain: Both weights lose 5% at each step. The second also moves 0.1 against its gradient.
tests:
  - name: several steps on a matrix
    setup: |
      adam = AdamW(0.05, 0.8, 0.95, 0.01, 0.2)
      path = [rng.normal(size=(2, 2)).round(2)]
      for g in rng.normal(size=(n, 2, 2)).round(2):
          path.append(adam.step(path[-1], g))
    call: path
    sizes: [1, 3, 25]
  - name: the default settings, with one tiny gradient
    setup: |
      adam, w = AdamW(0.5), np.array([1.0, -2.0])
      for g in np.array([[4.0, 1e-8], [-1.0, 2e-8], [0.0, -1e-8]]):
          w = adam.step(w, g)
    call: w
  - name: two optimisers at once
    setup: |
      one, two = AdamW(0.1), AdamW(0.1)
      a = one.step(np.ones(2), np.array([1.0, -2.0]))
      b = two.step(np.ones(2), np.array([-3.0, 0.5]))
    call: one.step(a, np.array([0.2, 1.0])), two.step(b, np.array([1.0, 1.0]))
  - name: no memory
    setup: |
      adam = AdamW(0.25, beta1=0.0, beta2=0.0, weight_decay=0.1)
    call: adam.step(adam.step(np.array([3.0]), np.array([7.0])), np.array([-0.1]))
mistakes:
  - message: You add the decay to the gradient, which is Adam with an L2 penalty. Keep it out of `m` and `v`.
    code: |
      class AdamW:
          def __init__(self, lr, beta1=0.9, beta2=0.999, eps=1e-8, weight_decay=0.0):
              self.settings, self.m, self.v, self.t = (lr, beta1, beta2, eps, weight_decay), 0, 0, 0

          def step(self, w, g):
              lr, a, b, eps, decay = self.settings
              g = g + decay * w
              self.m, self.v, self.t = a * self.m + (1 - a) * g, b * self.v + (1 - b) * g * g, self.t + 1
              return w - lr * self.m / (1 - a**self.t) / ((self.v / (1 - b**self.t)) ** 0.5 + eps)
  - message: The bias correction is missing. Divide `m` by `1 - beta1**t` and `v` by `1 - beta2**t` before you use them.
    code: |
      class AdamW:
          def __init__(self, lr, beta1=0.9, beta2=0.999, eps=1e-8, weight_decay=0.0):
              self.settings, self.m, self.v = (lr, beta1, beta2, eps, weight_decay), 0, 0

          def step(self, w, g):
              lr, a, b, eps, decay = self.settings
              self.m, self.v = a * self.m + (1 - a) * g, b * self.v + (1 - b) * g * g
              return w - lr * (self.m / (self.v**0.5 + eps) + decay * w)
  - message: You decay the weights after Adam has moved them. The decay is `lr * weight_decay * w`, with the old `w`.
    code: |
      class AdamW:
          def __init__(self, lr, beta1=0.9, beta2=0.999, eps=1e-8, weight_decay=0.0):
              self.settings, self.m, self.v, self.t = (lr, beta1, beta2, eps, weight_decay), 0, 0, 0

          def step(self, w, g):
              lr, a, b, eps, decay = self.settings
              self.m, self.v, self.t = a * self.m + (1 - a) * g, b * self.v + (1 - b) * g * g, self.t + 1
              w = w - lr * self.m / (1 - a**self.t) / ((self.v / (1 - b**self.t)) ** 0.5 + eps)
              return w * (1 - lr * decay)
alternatives:
  - |
    import numpy as np

    class AdamW:
        def __init__(self, lr, beta1=0.9, beta2=0.999, eps=1e-8, weight_decay=0.0):
            self.settings, self.seen = (lr, beta1, beta2, eps, weight_decay), []

        def step(self, w, g):
            lr, beta1, beta2, eps, decay = self.settings
            self.seen.insert(0, g.copy())
            ages = np.arange(len(self.seen))
            mean = np.average(self.seen, axis=0, weights=beta1**ages)
            power = np.average(np.square(self.seen), axis=0, weights=beta2**ages)
            return (1 - lr * decay) * w - lr * mean / (np.sqrt(power) + eps)
  - |
    import numpy as np


    class AdamW:
        def __init__(self, lr, beta1=0.9, beta2=0.999, eps=1e-8, weight_decay=0.0):
            self.lr, self.eps, self.weight_decay = lr, eps, weight_decay
            self.beta1, self.beta2 = beta1, beta2
            self.m = self.v = None
            self.t = 0

        def step(self, w, g):
            if self.t == 0:
                self.m, self.v = np.zeros_like(w), np.zeros_like(w)
            self.t += 1
            self.m = self.beta1 * self.m + (1 - self.beta1) * g
            self.v = self.beta2 * self.v + (1 - self.beta2) * g**2
            m_hat = self.m / (1 - self.beta1**self.t)
            v_hat = self.v / (1 - self.beta2**self.t)
            return w - self.lr * (m_hat / (np.sqrt(v_hat) + self.eps) + self.weight_decay * w)
follow_up:
  question: For plain gradient descent, weight decay and an L2 penalty are the same thing. Why do they differ for Adam?
  answer: |
    A penalty adds $\lambda w$ to the gradient, so it is divided by $\sqrt{\hat v}$ along with the rest. Weights with large
    gradients are then hardly regularised, and those with small ones heavily. Decoupled decay takes the same share,
    $\eta\lambda$, from every weight.
related: [matrix-factorisation-recommender]
