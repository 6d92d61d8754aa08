format: 1
title: Average the weights
difficulty: easy
order: 40
prompt: |
  With noisy gradients, the weights never come to rest: they circle the minimum. The middle of that cloud is usually a
  better model than the last point in it, and finding it costs no extra gradients. There are two common ways:

  $$
  \bar w = \frac{1}{n - s} \sum_{t = s}^{n - 1} w_t, \qquad e_0 = w_0, \quad e_t = \beta\, e_{t-1} + (1 - \beta)\, w_t
  $$

  Here $w_0, \dots, w_{n-1}$ are the weights saved during training. The **tail average** $\bar w$ skips the first $s$ of
  them. The **exponential moving average** $e_t$ skips none, and lets old ones fade at a pace set by $\beta$.

  Write `average_weights(history, skip, decay)`, which returns the tuple $(\bar w, e_{n-1})$, both of shape `(d,)`.

  - `history` is a float array of shape `(n, d)`, with $n, d \ge 1$. Row $t$ is $w_t$.
  - `skip` is the int $s$, with $0 \le s < n$. It affects only the tail average.
  - `decay` is $\beta$, with $0 \le \beta < 1$. There is no bias correction.
entrypoint: average_weights
starter: |
  import numpy as np


  def average_weights(history, skip, decay):
      """Return (tail average, last exponential moving average), each of shape (d,).

      history: (n, d), the saved weights, oldest first
      """
      ...
solution: |
  import numpy as np


  def average_weights(history, skip, decay):
      moving = history[0]
      for w in history[1:]:
          moving = decay * moving + (1 - decay) * w
      return history[skip:].mean(axis=0), moving
rules:
  keep_arguments: true
hints:
  - Both averages run down the rows, and keep one number for each column.
  - The tail average is the mean of a slice. The moving average starts as the first row and takes in the others in turn.
  - Use `history[skip:].mean(axis=0)`, and loop with `e = decay * e + (1 - decay) * w`. Writing `e *= decay` would
    overwrite the first row of `history`.
examples:
  - call: average_weights(np.array([[8.0], [0.0], [2.0]]), 1, 0.5)
    expect: ([1.0], [3.0])
    explain: The tail average leaves out the 8. The moving average goes 8, 4, 3, and still remembers it.
  - call: average_weights(np.array([[1.0, 10.0], [3.0, 20.0]]), 0, 0.9)
    expect: ([2.0, 15.0], [1.2, 11.0])
    explain: With a decay of 0.9, the new row gets only a tenth of the say.
tests:
  - name: random histories
    setup: |
      history = rng.normal(1, 2, size=(n, 2)).round(2)
    call: average_weights(history, n // 2, 0.8)
    sizes: [1, 5, 200]
  - name: no memory
    call: average_weights(np.array([[1.0, 2.0], [4.0, -1.0], [0.5, 7.0]]), 0, 0.0)
  - name: a tail of one row
    call: average_weights(np.array([[5.0], [-1.0], [2.0], [3.5]]), 3, 0.99)
mistakes:
  - message: Your moving average starts at zero, which drags it towards zero. Start it at the first row.
    code: |
      def average_weights(history, skip, decay):
          e = 0
          for w in history:
              e = decay * e + (1 - decay) * w
          return history[skip:].mean(axis=0), e
  - message: The two shares are swapped. `decay` multiplies the old average, and `1 - decay` the new weights.
    code: |
      def average_weights(history, skip, decay):
          e = history[0]
          for w in history[1:]:
              e = (1 - decay) * e + decay * w
          return history[skip:].mean(axis=0), e
  - message: Your moving average also skips the early rows. Only the tail average uses `skip`.
    code: |
      def average_weights(history, skip, decay):
          e = history[skip]
          for w in history[skip:]:
              e = decay * e + (1 - decay) * w
          return history[skip:].mean(axis=0), e
alternatives:
  - |
    import numpy as np

    def average_weights(history, skip, decay):
        shares = decay ** np.arange(len(history))[::-1]
        shares[1:] *= 1 - decay
        return history[skip:].sum(axis=0) / (len(history) - skip), shares @ history
  - |
    def average_weights(history, skip, decay):
        moving = history[0]
        for weights in history[1:]:
            moving = decay * moving + (1 - decay) * weights
        return history[skip:].mean(axis=0), moving
plots:
  - title: A noisy weight and its averages
    caption: The best value is 0. The weight gets there quickly and then keeps jumping about. The moving average arrives
      later and is much calmer, and so is the tail average, which starts at step 20.
    x_label: step
    y_label: weight
    setup: |
      history = np.full((150, 1), 3.0)
      for t in range(1, 150):
          history[t] = 0.7 * history[t - 1] + rng.normal(0, 0.4)
    curves:
      - {name: weight, x: np.arange(150), y: 'history[:, 0]'}
      - {name: moving average, x: np.arange(150), y: '[average_weights(history[:t + 1], 0, 0.95)[1][0] for t in range(150)]'}
      - {name: tail average, x: 'np.arange(20, 150)', y: '[average_weights(history[:t + 1], 20, 0.95)[0][0] for t in range(20, 150)]'}
follow_up:
  question: Can the averaged weights have a higher loss than every one of the weights that went into them?
  answer: |
    Not if the loss is convex: the loss of an average is then at most the average of the losses. Otherwise they can. The
    loss $(w^2 - 1)^2$ is 0 at both −1 and +1, and 1 at their mean. That is why you average along the end of one run, and
    not across networks trained from different starts.
related: [early-stopping-patience]
