format: 1
title: Warm up, then cool down
difficulty: easy
order: 20
prompt: |
  One learning rate seldom suits a whole run. A fresh model needs gentle steps, the middle of training wants bold ones,
  and the end needs small ones to settle. A common **schedule** climbs in a straight line and falls along half a cosine:

  $$
  \eta_t = \begin{cases}
  p \, \dfrac{t}{W} & t < W \\[2ex]
  m + \dfrac{p - m}{2} \left(1 + \cos\left(\pi \, \dfrac{t - W}{T - W}\right)\right) & W \le t \le T \\[2ex]
  m & t > T
  \end{cases}
  $$

  Here $t$ is the step, counted from 0, $p$ is the peak rate, $m$ is the final rate, $W$ is the number of warm-up steps,
  and $T$ is the step at which the fall ends.

  Write `warmup_cosine(t, peak, warmup, total, final=0.0)`, which returns the rate at each step in `t`, as an array of
  shape `(n,)`.

  - `t` is an array of $n \ge 1$ ints, each 0 or more, in any order.
  - `peak` is $p$ and `final` is $m$, with $0 \le m \le p$.
  - `warmup` is $W$ and `total` is $T$: ints with $0 \le W < T$. With $W = 0$, the schedule starts at the peak.
entrypoint: warmup_cosine
starter: |
  import numpy as np


  def warmup_cosine(t, peak, warmup, total, final=0.0):
      """Return the learning rate at each of the n steps in t, shape (n,)."""
      ...
solution: |
  import numpy as np


  def warmup_cosine(t, peak, warmup, total, final=0.0):
      progress = np.minimum((t - warmup) / (total - warmup), 1)
      rates = final + (peak - final) / 2 * (1 + np.cos(np.pi * progress))
      early = t < warmup
      rates[early] = peak * t[early] / warmup
      return rates
rules:
  vectorised: true
hints:
  - Compute the cosine part for every step first, and then replace the steps that belong to the warm-up.
  - The progress $(t - W)/(T - W)$ runs from 0 to 1. If you cap it at 1, the third case takes care of itself.
  - With `early = t < warmup`, set `rates[early] = peak * t[early] / warmup`. When `warmup` is 0, that selects nothing.
examples:
  - call: warmup_cosine(np.array([0, 1, 2, 4, 6]), 0.4, 2, 6)
    expect: [0.0, 0.2, 0.4, 0.2, 0.0]
    explain: The rate peaks at step 2. Step 4 is halfway through the fall, where the cosine is 0.
  - call: warmup_cosine(np.array([0, 3, 5]), 1.0, 0, 3, final=0.1)
    expect: [1.0, 0.1, 0.1]
    explain: There is no warm-up. The rate reaches 0.1 at step 3, and stays there.
tests:
  - name: random steps
    setup: |
      t = rng.integers(0, 40, size=n)
    call: warmup_cosine(t, 0.3, 8, 30, 0.05)
    sizes: [1, 9, 500]
  - name: no warm-up
    call: warmup_cosine(np.arange(6), 0.01, 0, 5)
  - name: long after the end
    call: warmup_cosine(np.array([10, 11, 17, 1000]), 0.5, 3, 10, 0.02)
  - name: a fall of one step
    call: warmup_cosine(np.arange(7), 2, 4, 5, 1)
mistakes:
  - message: Your rate climbs again after `total`, because the cosine keeps turning. Cap the progress at 1.
    code: |
      import numpy as np

      def warmup_cosine(t, peak, warmup, total, final=0.0):
          fall = final + (peak - final) / 2 * (1 + np.cos(np.pi * (t - warmup) / (total - warmup)))
          return np.where(t < warmup, peak * t / max(warmup, 1), fall)
  - message: Your cosine starts at step 0. It should start when the warm-up ends, so use `(t - warmup) / (total - warmup)`.
    code: |
      import numpy as np

      def warmup_cosine(t, peak, warmup, total, final=0.0):
          fall = final + (peak - final) / 2 * (1 + np.cos(np.pi * np.minimum(t / total, 1)))
          return np.where(t < warmup, peak * t / max(warmup, 1), fall)
  - message: Your fall starts above the peak, at `peak + final`. The height of the cosine is `peak - final`.
    code: |
      import numpy as np

      def warmup_cosine(t, peak, warmup, total, final=0.0):
          fall = final + peak / 2 * (1 + np.cos(np.pi * np.minimum((t - warmup) / (total - warmup), 1)))
          return np.where(t < warmup, peak * t / max(warmup, 1), fall)
alternatives:
  - |
    import numpy as np

    def warmup_cosine(t, peak, warmup, total, final=0.0):
        angle = np.interp(t, [warmup, total], [0, np.pi / 2])
        fall = peak - (peak - final) * np.sin(angle) ** 2
        return np.where(t >= warmup, fall, peak * t / (warmup or 1))
  - |
    import numpy as np


    def warmup_cosine(t, peak, warmup, total, final=0.0):
        progress = np.clip((t - warmup) / (total - warmup), 0, 1)
        rates = final + (peak - final) * (1 + np.cos(np.pi * progress)) / 2
        warming = t < warmup
        rates[warming] = peak * t[warming] / warmup
        return rates
plots:
  - title: Two schedules
    caption: Both end at step 100. The cosine is flat at each end, so the rate lingers near its peak and its final value.
    x_label: step
    y_label: learning rate
    setup: |
      t = np.arange(121)
    curves:
      - {name: 20 warm-up steps, x: t, y: 'warmup_cosine(t, 0.1, 20, 100, 0.01)'}
      - {name: no warm-up, x: t, y: 'warmup_cosine(t, 0.1, 0, 100)'}
follow_up:
  question: Gradient descent on a bowl converges with a constant rate. Why let the rate fall at all?
  answer: |
    Real training estimates the gradient from a few samples, and that noise does not vanish at the minimum. With a
    constant rate the weights keep wandering round it, with a variance roughly proportional to the rate. Lowering the rate
    shrinks that cloud.
related: [weight-averaging, mini-batch-sgd]
