format: 1
title: Know when to stop
difficulty: easy
order: 50
prompt: |
  Train for too long and a model starts to learn the noise in its data: the training loss still falls, but the loss on
  held-out data rises. That curve is bumpy, so **early stopping** waits a while before it gives up.

  Epochs are counted from 0, and epoch 0 is the first *best* epoch. A later epoch $t$ becomes the best if

  $$
  L_t < L_{\text{best}} - \delta
  $$

  where $L_t$ is its validation loss, $L_{\text{best}}$ is the loss of the best epoch so far, and $\delta$ is the gain
  that it has to exceed. A smaller or equal gain leaves the best as it was. Training stops at the end of the first epoch
  that makes `patience` epochs in a row without a new best, and later losses are never seen.

  Write `early_stop(losses, patience, min_delta=0.0)`, which returns a tuple of two ints, `(best, last)`: the best epoch
  and the last epoch that was run.

  - `losses` is a list or array of $n \ge 1$ finite numbers.
  - `patience` is an int, 1 or more, and `min_delta` is $\delta \ge 0$.
  - If patience never runs out, `last` is $n - 1$.
entrypoint: early_stop
starter: |
  def early_stop(losses, patience, min_delta=0.0):
      """Return (best, last): the epoch whose weights to keep, and the last epoch that was run."""
      ...
solution: |
  def early_stop(losses, patience, min_delta=0.0):
      best = 0
      for epoch, loss in enumerate(losses):
          if loss < losses[best] - min_delta:
              best = epoch
          if epoch - best == patience:
              break
      return best, epoch
hints:
  - Walk through the losses in order, as training would, and remember the best epoch so far.
  - You need no separate counter. The number of epochs without a new best is the current epoch minus the best one.
  - In the loop, set `best = epoch` if `loss < losses[best] - min_delta`, and leave it once `epoch - best == patience`.
examples:
  - call: early_stop([0.9, 0.6, 0.7, 0.65, 0.1], 2)
    expect: (1, 3)
    explain: Epochs 2 and 3 both fail to beat 0.6, so training stops and never sees the 0.1.
  - call: early_stop([1.0, 0.94, 0.88, 0.85], 3, min_delta=0.1)
    expect: (2, 3)
    explain: 0.94 is too small a gain, so the mark to beat stays at 1.0, and 0.88 beats it by enough. The 0.85 does not
      count, and then the losses run out.
tests:
  - name: bumpy curves
    setup: |
      losses = (2 - 0.05 * np.arange(n) + rng.normal(0, 0.15, size=n)).round(2)
    call: early_stop(losses, 3, 0.035)
    sizes: [1, 6, 12, 30]
  - name: a flat curve
    call: early_stop([2, 2, 2, 2, 2], 2)
  - name: a gain of exactly min_delta
    call: early_stop([2.0, 1.75, 1.875, 0.5], 2, 0.25)
    exact: true
  - name: a new best renews the patience
    call: early_stop([5, 6, 4, 7, 3, 8, 9, 1], 2)
  - name: always improving
    call: early_stop([0.5, 0.4, 0.3, 0.299], 1)
  - name: small gains that add up
    call: early_stop([1.0, 0.96, 0.92, 0.88, 0.84, 0.8, 0.81, 0.1], 3, 0.1)
mistakes:
  - message: You wait one epoch too long. Stop as soon as the number of epochs without a new best equals `patience`.
    code: |
      def early_stop(losses, patience, min_delta=0.0):
          best = 0
          for t, loss in enumerate(losses):
              if loss < losses[best] - min_delta:
                  best = t
              if t - best > patience:
                  break
          return best, t
  - message: You compare each loss with the one before it. Compare it with the loss of the best epoch so far.
    code: |
      def early_stop(losses, patience, min_delta=0.0):
          best = 0
          for t, loss in enumerate(losses):
              if t and loss < losses[t - 1] - min_delta:
                  best = t
              if t - best == patience:
                  break
          return best, t
  - message: Your count of bad epochs never goes back to 0. A new best renews the patience.
    code: |
      def early_stop(losses, patience, min_delta=0.0):
          best = bad = 0
          for t, loss in enumerate(losses):
              if loss < losses[best] - min_delta:
                  best = t
              elif t:
                  bad += 1
              if bad == patience:
                  break
          return best, t
alternatives:
  - |
    def early_stop(losses, patience, min_delta=0.0):
        record, best, left = float("inf"), 0, patience
        for t in range(len(losses)):
            if record - losses[t] > min_delta:
                record, best, left = losses[t], t, patience
            else:
                left -= 1
                if not left:
                    return best, t
        return best, len(losses) - 1
  - |
    def early_stop(losses, patience, min_delta=0.0):
        best = 0
        for epoch, loss in enumerate(losses):
            if loss < losses[best] - min_delta:
                best = epoch
            if epoch - best == patience:
                break
        return best, epoch
follow_up:
  question: Is the validation loss of the best epoch a fair estimate of the loss on new data?
  answer: |
    No, it is a little optimistic. You picked that epoch because its noisy loss was low, so part of its lead is luck. The
    validation data has helped to choose the model, and a fair estimate needs a test set that played no part.
related: [matrix-factorisation-recommender]
