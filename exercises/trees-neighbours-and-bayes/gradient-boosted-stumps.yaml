format: 1
title: Gradient boosting with stumps
difficulty: medium
order: 120
prompt: |
  Gradient boosting is gradient descent on a function. For the loss $\frac12 (y - F)^2$, the negative gradient with respect
  to a prediction $F$ is the residual $y - F$, so each step fits a small tree to the residuals. Here the tree is a
  **stump**, with a single split on a single feature.

  Start with $F(x)$ equal to the mean of the targets. In each round:

  1. Find the residuals $r_i = y_i - F(x_i)$ of the training samples.
  2. Fit a stump $h$. It has a threshold $t$, and predicts the mean residual of the samples with $x_i \le t$ wherever
     $x \le t$, and the mean of the other residuals elsewhere. Try every midpoint between consecutive distinct training
     values, and keep the one with the lowest $\sum_i (r_i - h(x_i))^2$. Sums within $10^{-9}$ of the lowest count as tied,
     and the smallest such threshold wins.
  3. Replace $F$ by $F + \eta h$, where $\eta$ is the learning rate `lr`.

  Write `boost_stumps(x, y, x_new, rounds, lr)`, which returns the tuple `(predictions, losses)`. `predictions` is the final
  $F$ at `x_new`, with shape `(m,)`. `losses` has shape `(rounds + 1,)`, and holds the training mean squared error
  $\frac1n \sum_i (y_i - F(x_i))^2$ at the start and after each round.

  - `x` and `y` are arrays of shape `(n,)` and `x_new` one of shape `(m,)`, of ints or floats.
  - `x` is in any order and may have repeats, but has at least two distinct values. `rounds` may be 0.
entrypoint: boost_stumps
starter: |
  import numpy as np


  def boost_stumps(x, y, x_new, rounds, lr):
      """Return (predictions for x_new, the training mean squared error at the start and after each round)."""
      ...
solution: |
  import numpy as np


  def boost_stumps(x, y, x_new, rounds, lr):
      values = np.unique(x)
      thresholds = (values[:-1] + values[1:]) / 2
      left = x <= thresholds[:, None]
      residuals = y - y.mean()
      predictions = np.full(len(x_new), y.mean())
      losses = [np.mean(residuals**2)]
      for _ in range(rounds):
          low = left @ residuals / left.sum(axis=1)
          high = ~left @ residuals / (~left).sum(axis=1)
          stumps = np.where(left, low[:, None], high[:, None])
          errors = ((residuals - stumps) ** 2).sum(axis=1)
          best = np.argmax(np.isclose(errors, errors.min(), rtol=0, atol=1e-9))
          residuals = residuals - lr * stumps[best]
          predictions += lr * np.where(x_new <= thresholds[best], low[best], high[best])
          losses.append(np.mean(residuals**2))
      return predictions, np.array(losses)
hints:
  - Keep the current predictions for both `x` and `x_new`. Then you never need to store the stumps.
  - The thresholds are the same in every round. For each, `x <= t` picks out the left side, and each side predicts the mean
    of its residuals.
  - With the best `t` and its means `low` and `high`, add `lr * np.where(x <= t, low, high)` to the training predictions,
    and do the same with `x_new` for the new ones.
examples:
  - call: boost_stumps(np.array([1, 2, 3, 4]), np.array([0, 0, 8, 8]), np.array([0, 9]), 2, 0.5)
    expect: ([1.0, 7.0], [16.0, 4.0, 1.0])
    explain: The model starts at 4. Both stumps cut at 2.5, and each closes half of the remaining gap.
  - call: boost_stumps(np.array([1, 2]), np.array([1, 4]), np.array([7]), 0, 0.1)
    expect: ([2.5], [2.25])
    explain: With no rounds the model is the mean, and its error is the variance of the targets.
tests:
  - name: a noisy wave
    setup: |
      x = rng.choice(600, size=n, replace=False) / 100
      y = (np.sin(x) + rng.normal(0, 0.3, size=n)).round(2)
    call: boost_stumps(x, y, np.array([-1, 0.903, 2.503, 4.203, 8]), min(n, 8), 0.3)
    sizes: [2, 7, 60]
  - name: repeated values
    call: boost_stumps(np.array([5, 1, 5, 2, 1, 9]), np.array([7, 0, 2, 4, 3, 11]), np.array([1.4, 1.6, 3.4, 6.9, 7.1]), 4, 1.0)
  - name: tied thresholds
    call: boost_stumps(np.array([3, 2, 1]), np.array([0, 6, 0]), np.array([1, 2, 3]), 1, 0.5)
  - name: a new point on the threshold
    call: boost_stumps(np.array([0, 4]), np.array([0, 8]), np.array([2, 3]), 1, 0.5)
    exact: true
  - name: a very close contest
    call: boost_stumps(np.array([1, 2, 3]), np.array([0, 6, -3e-10]), np.array([1, 2, 3]), 1, 0.5)
mistakes:
  - message: Your model starts at 0. Start it at the mean of the targets.
    code: |
      import numpy as np

      def boost_stumps(x, y, x_new, rounds, lr):
          values = np.unique(x)
          thresholds = (values[:-1] + values[1:]) / 2
          left = x <= thresholds[:, None]
          residuals = y
          predictions = np.full(len(x_new), 0.0)
          losses = [np.mean(residuals**2)]
          for _ in range(rounds):
              low = left @ residuals / left.sum(axis=1)
              high = ~left @ residuals / (~left).sum(axis=1)
              stumps = np.where(left, low[:, None], high[:, None])
              errors = ((residuals - stumps) ** 2).sum(axis=1)
              best = np.argmax(np.isclose(errors, errors.min(), rtol=0, atol=1e-9))
              residuals = residuals - lr * stumps[best]
              predictions += lr * np.where(x_new <= thresholds[best], low[best], high[best])
              losses.append(np.mean(residuals**2))
          return predictions, np.array(losses)
  - message: The learning rate is missing from the new predictions. Scale each stump by `lr` there too.
    code: |
      import numpy as np

      def boost_stumps(x, y, x_new, rounds, lr):
          values = np.unique(x)
          thresholds = (values[:-1] + values[1:]) / 2
          left = x <= thresholds[:, None]
          residuals = y - y.mean()
          predictions = np.full(len(x_new), y.mean())
          losses = [np.mean(residuals**2)]
          for _ in range(rounds):
              low = left @ residuals / left.sum(axis=1)
              high = ~left @ residuals / (~left).sum(axis=1)
              stumps = np.where(left, low[:, None], high[:, None])
              errors = ((residuals - stumps) ** 2).sum(axis=1)
              best = np.argmax(np.isclose(errors, errors.min(), rtol=0, atol=1e-9))
              residuals = residuals - lr * stumps[best]
              predictions += np.where(x_new <= thresholds[best], low[best], high[best])
              losses.append(np.mean(residuals**2))
          return predictions, np.array(losses)
  - message: You take each stump whole. Multiply it by `lr` before adding it to the model.
    code: |
      import numpy as np

      def boost_stumps(x, y, x_new, rounds, lr):
          values = np.unique(x)
          thresholds = (values[:-1] + values[1:]) / 2
          left = x <= thresholds[:, None]
          residuals = y - y.mean()
          predictions = np.full(len(x_new), y.mean())
          losses = [np.mean(residuals**2)]
          for _ in range(rounds):
              low = left @ residuals / left.sum(axis=1)
              high = ~left @ residuals / (~left).sum(axis=1)
              stumps = np.where(left, low[:, None], high[:, None])
              errors = ((residuals - stumps) ** 2).sum(axis=1)
              best = np.argmax(np.isclose(errors, errors.min(), rtol=0, atol=1e-9))
              residuals = residuals - stumps[best]
              predictions += np.where(x_new <= thresholds[best], low[best], high[best])
              losses.append(np.mean(residuals**2))
          return predictions, np.array(losses)
  - message: Your threshold is a training value, so new points just above it go the wrong way. Use the midpoint.
    code: |
      import numpy as np

      def boost_stumps(x, y, x_new, rounds, lr):
          values = np.unique(x)
          thresholds = values[:-1]
          left = x <= thresholds[:, None]
          residuals = y - y.mean()
          predictions = np.full(len(x_new), y.mean())
          losses = [np.mean(residuals**2)]
          for _ in range(rounds):
              low = left @ residuals / left.sum(axis=1)
              high = ~left @ residuals / (~left).sum(axis=1)
              stumps = np.where(left, low[:, None], high[:, None])
              errors = ((residuals - stumps) ** 2).sum(axis=1)
              best = np.argmax(np.isclose(errors, errors.min(), rtol=0, atol=1e-9))
              residuals = residuals - lr * stumps[best]
              predictions += lr * np.where(x_new <= thresholds[best], low[best], high[best])
              losses.append(np.mean(residuals**2))
          return predictions, np.array(losses)
alternatives:
  - |
    import numpy as np

    def boost_stumps(x, y, x_new, rounds, lr):
        n, points, values = len(x), np.concatenate([x, x_new]), sorted(set(x.tolist()))
        F, losses = np.zeros(len(points)) + np.mean(y), [np.var(y)]
        for _ in range(rounds):
            r, best = y - F[:n], (np.inf, None)
            for a, b in zip(values, values[1:]):
                low, high = r[x <= a], r[x > a]
                error = low.var() * len(low) + high.var() * len(high)
                if error < best[0] - 1e-9:
                    best = error, np.where(points <= (a + b) / 2, low.mean(), high.mean())
            F = F + lr * best[1]
            losses.append(np.mean((y - F[:n]) ** 2))
        return F[n:], losses
  - |
    import numpy as np


    def stump(x, residuals, threshold, at):
        left = x <= threshold
        return np.where(at <= threshold, residuals[left].mean(), residuals[~left].mean())


    def boost_stumps(x, y, x_new, rounds, lr):
        values = np.unique(x)
        thresholds = (values[:-1] + values[1:]) / 2
        residuals = y - y.mean()
        predictions = np.full(len(x_new), y.mean())
        losses = [np.mean(residuals**2)]
        for _ in range(rounds):
            errors = np.array([np.sum((residuals - stump(x, residuals, t, x)) ** 2) for t in thresholds])
            best = thresholds[np.argmax(errors <= errors.min() + 1e-9)]
            predictions += lr * stump(x, residuals, best, x_new)
            residuals -= lr * stump(x, residuals, best, x)
            losses.append(np.mean(residuals**2))
        return predictions, np.array(losses)
equivalent:
  - mutant: left = x < thresholds[:, None]
    why: A midpoint lies strictly between two training values, so no training value equals it.
plots:
  - title: Steps add up to a curve
    caption: Three stumps give a rough outline. Sixty follow the wave, and some of its noise.
    x_label: x
    y_label: prediction
    setup: |
      x, grid = rng.uniform(0, 6, size=50), np.linspace(0, 6, 240)
      y = np.sin(x) + rng.normal(0, 0.2, size=50)
    curves:
      - {name: 3 rounds, x: grid, y: 'boost_stumps(x, y, grid, 3, 0.4)[0]'}
      - {name: 60 rounds, x: grid, y: 'boost_stumps(x, y, grid, 60, 0.4)[0]'}
    points: [{x: x, y: y}]
follow_up:
  question: With a learning rate between 0 and 1, can the training loss ever rise? So how do you choose the number of rounds?
  answer: |
    It cannot. A stump is a least-squares fit to the residuals, so a step lowers the sum of squares by
    $\eta (2 - \eta) \sum_i h(x_i)^2$. The training loss therefore always asks for more rounds. Watch the loss on held-out
    data, and stop when that no longer falls.
related: [adaboost-rounds, bagging-out-of-bag]
