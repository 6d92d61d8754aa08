format: 1
title: Train a recommender
difficulty: hard
order: 150
prompt: |
  Each user has rated a few items, and you want to predict the rest. **Matrix factorisation** gives every user $u$ a vector
  $p_u$ of tastes and every item $i$ a vector $q_i$ of traits, and predicts the rating $\mu + p_u^\top q_i$, where $\mu$ is
  the mean of all the training ratings. Train it with a whole modern loop. The loss on a batch $B$ of $|B|$ ratings $r$ is

  $$
  L_B = \frac{1}{2|B|} \sum_{(u, i, r) \in B} \Big[ (\mu + p_u^\top q_i - r)^2 + \lambda \big( \|p_u\|^2 + \|q_i\|^2 \big) \Big]
  $$

  where $\lambda$ is the penalty. The vectors are the rows of the matrices $P$ and $Q$. In epoch $e = 0, \dots, E - 1$:

  1. Set the rate to $\eta_e = \tfrac12 \eta\, (1 + \cos(\pi e / E))$, where $\eta$ is `lr`.
  2. Cut `orders[e]` into consecutive batches of `batch_size`, keeping a shorter last one. For each batch:
     - Find the gradients of $L_B$ with respect to $P$ and $Q$. A user or an item may occur several times in it.
     - If the norm $N$ of all their entries together is above `max_norm`, multiply both by `max_norm` $/\, N$.
     - For each whole matrix, with its gradient $G$, update its velocity, $V \leftarrow \beta V - \eta_e G$, and add that to
       the matrix. The velocities start at zero, and carry over from epoch to epoch.
  3. Record the root mean squared error (RMSE) on the validation ratings, without clipping the predictions. The first epoch,
     and any with an RMSE strictly below all earlier ones, is the new best. Stop after `patience` epochs in a row without one.

  Write `fit_recommender(train, valid, P0, Q0, orders, batch_size, lr, beta, lam, max_norm, patience)`. It returns a tuple
  `(mu, P, Q, rmses)`: the float $\mu$, the matrices as they were at the end of the **best** epoch, and an array with the RMSE
  of every epoch that was run.

  - `train` and `valid` are each a tuple `(users, items, ratings)` of three arrays of one length, 1 or more. Users and items
    are int row numbers, and ratings are floats. Some users or items may have no training ratings.
  - `P0` and `Q0` are the starting matrices, float arrays of shapes `(number of users, k)` and `(number of items, k)`.
  - `orders` has shape `(E, n)`, with $E \ge 1$. Each row is a shuffle of the positions of the $n$ training ratings.
  - `beta` is $\beta$, with $0 \le \beta < 1$, and `lam` is $\lambda \ge 0$. `lr` and `max_norm` are above 0, and `batch_size`
    and `patience` are ints, 1 or more.
entrypoint: fit_recommender
starter: |
  import numpy as np


  def fit_recommender(train, valid, P0, Q0, orders, batch_size, lr, beta, lam, max_norm, patience):
      """Return (mu, P, Q, rmses), with P and Q from the epoch whose validation RMSE was lowest.

      train, valid: (users, items, ratings)
      P0: (users, k), Q0: (items, k), orders: (epochs, n)
      """
      ...
solution: |
  import numpy as np


  def gradients(P, Q, mu, users, items, ratings, lam):
      p, q = P[users], Q[items]
      errors = (mu + (p * q).sum(axis=1) - ratings)[:, None]
      grad_P, grad_Q = np.zeros_like(P), np.zeros_like(Q)
      np.add.at(grad_P, users, errors * q + lam * p)
      np.add.at(grad_Q, items, errors * p + lam * q)
      return grad_P / len(ratings), grad_Q / len(ratings)


  def rmse(P, Q, mu, users, items, ratings):
      return np.sqrt(np.mean((mu + (P[users] * Q[items]).sum(axis=1) - ratings) ** 2))


  def fit_recommender(train, valid, P0, Q0, orders, batch_size, lr, beta, lam, max_norm, patience):
      users, items, ratings = train
      mu, P, Q = float(ratings.mean()), P0, Q0
      velocity_P, velocity_Q = np.zeros_like(P), np.zeros_like(Q)
      rmses = []
      for epoch, order in enumerate(orders):
          rate = lr * (1 + np.cos(np.pi * epoch / len(orders))) / 2
          for start in range(0, len(order), batch_size):
              batch = order[start : start + batch_size]
              grad_P, grad_Q = gradients(P, Q, mu, users[batch], items[batch], ratings[batch], lam)
              norm = np.sqrt(np.sum(grad_P**2) + np.sum(grad_Q**2))
              scale = max_norm / max(norm, max_norm)
              velocity_P = beta * velocity_P - rate * scale * grad_P
              velocity_Q = beta * velocity_Q - rate * scale * grad_Q
              P, Q = P + velocity_P, Q + velocity_Q
          rmses.append(rmse(P, Q, mu, *valid))
          waited = epoch - np.argmin(rmses)
          if waited == 0:
              best_P, best_Q = P, Q
          if waited == patience:
              break
      return mu, best_P, best_Q, np.array(rmses)
rules:
  keep_arguments: true
hints:
  - Write two small functions first, one for the gradients of a batch and one for the RMSE. The rest is a loop that you have
    met in pieces.
  - A rating with the error $d = \mu + p_u^\top q_i - r$ adds $(d\, q_i + \lambda p_u)/|B|$ to row $u$ of the gradient of $P$,
    and $(d\, p_u + \lambda q_i)/|B|$ to row $i$ of that of $Q$. Beware that `G[users] += ...` counts a repeated user once.
  - Use `np.add.at(grad_P, users, errors[:, None] * Q[items] + lam * P[users])`, and likewise for `Q`. After each epoch,
    `epoch - np.argmin(rmses)` is how long you have waited. At 0, keep copies of `P` and `Q`; at `patience`, stop.
examples:
  - setup: |
      train = np.array([0, 0]), np.array([0, 1]), np.array([5.0, 1.0])
      valid = np.array([0]), np.array([0]), np.array([5.0])
      P0, Q0 = np.array([[1.0]]), np.array([[1.0], [-1.0]])
    call: fit_recommender(train, valid, P0, Q0, np.array([[0, 1]]), 2, 0.2, 0.9, 0.0, 10.0, 1)
    expect: (3.0, [[1.2]], [[1.1], [-1.1]], [0.68])
    explain: The predictions are 4 and 2, with errors of −1 and +1. Both ratings add −0.5 to the user's gradient, and the items
      get −0.5 and +0.5. After one step, the first prediction is $3 + 1.2 \times 1.1 = 4.32$.
  - setup: |
      train = np.array([0, 0]), np.array([0, 1]), np.array([5.0, 1.0])
      valid = np.array([0]), np.array([0]), np.array([4.0])
      P0, Q0 = np.array([[1.0]]), np.array([[1.0], [-1.0]])
    call: fit_recommender(train, valid, P0, Q0, np.array([[0, 1], [1, 0], [0, 1]]), 2, 0.2, 0.0, 0.0, 10.0, 1)
    expect: (3.0, [[1.2]], [[1.1], [-1.1]], [0.32, 0.52372664])
    explain: The first epoch is the same, but this time the validation rating is 4. The second, at a rate of 0.15, moves further
      from it. Patience runs out, so the third never runs, and the matrices of the first come back.
snippets:
  ratings: &ratings |
    table = 3 + rng.normal(size=(5, 1)) * rng.normal(size=4)
    def sample(count):
        users, items = rng.integers(5, size=count), rng.integers(4, size=count)
        return users, items, (table[users, items] + rng.normal(0, 0.3, size=count)).round(2)
    train, valid = sample(n), sample(6)
    P0, Q0 = rng.normal(0, 0.5, size=(5, 2)).round(2), rng.normal(0, 0.5, size=(4, 2)).round(2)
    orders = np.array([rng.permutation(n) for _ in range(5)])
  small: &small |
    train = np.array([0, 0, 1, 1, 2]), np.array([0, 1, 0, 2, 1]), np.array([5.0, 1.0, 4.0, 2.0, 3.5])
    P0, Q0 = np.array([[0.5], [0.3], [-0.2], [0.7]]), np.array([[0.4], [-0.6], [0.1], [0.9]])
    orders = np.array([np.roll(np.arange(5), e) for e in range(12)])
tests:
  - name: random ratings
    setup: *ratings
    call: fit_recommender(train, valid, P0, Q0, orders, 4, 0.2, 0.6, 0.1, 0.6, 3)
    sizes: [1, 7, 30]
  - name: overfitting stops the run
    setup: [*small, 'valid = np.array([0]), np.array([0]), np.array([4.0])']
    call: fit_recommender(train, valid, P0, Q0, orders, 2, 0.05, 0.5, 0.02, 50.0, 2)
  - name: every batch is clipped
    setup: *small
    call: fit_recommender(train, train, P0, Q0, orders, 8, 1.0, 0.3, 0.05, 0.05, 4)
  - name: a user and an item with no ratings, so every epoch ties
    setup: [*small, 'P0[3] = 0', 'valid = np.array([3]), np.array([3]), np.array([4.5])']
    call: fit_recommender(train, valid, P0, Q0, orders, 3, 0.1, 0.5, 0.1, 5.0, 3)
  - name: a start of all zeros
    setup: *small
    call: fit_recommender(train, train, 0 * P0, 0 * Q0, orders[:1], 1, 0.1, 0.9, 0.1, 1.0, 1)
mistakes:
  - message: A user or item that occurs twice in a batch gets only one of its gradients, as with `G[users] += ...`. Use
      `np.add.at`, which adds them all.
    code: |
      import numpy as np

      def fit_recommender(train, valid, P, Q, orders, size, lr, beta, lam, max_norm, patience):
          mu, VP, VQ, rmses, saved = train[2].mean(), 0, 0, [], []
          for e, order in enumerate(orders):
              rate = lr * np.cos(np.pi * e / len(orders) / 2) ** 2
              for rows in np.split(order, range(size, len(order), size)):
                  u, i, r = (part[rows] for part in train)
                  d = (mu + (P[u] * Q[i]).sum(axis=1) - r)[:, None]
                  GP, GQ = 0 * P, 0 * Q
                  GP[u] += (d * Q[i] + lam * P[u]) / len(r)
                  GQ[i] += (d * P[u] + lam * Q[i]) / len(r)
                  step = rate / max(1, np.linalg.norm(np.vstack([GP, GQ])) / max_norm)
                  VP, VQ = beta * VP - step * GP, beta * VQ - step * GQ
                  P, Q = P + VP, Q + VQ
              rmses.append(np.mean((mu + (P @ Q.T)[valid[:2]] - valid[2]) ** 2) ** 0.5)
              saved.append((P, Q))
              if e - np.argmin(rmses) == patience:
                  break
          return mu, *saved[np.argmin(rmses)], rmses
  - message: You return the matrices of the last epoch. Save those of the best one, as copies if you update in place.
    code: |
      import numpy as np

      def fit_recommender(train, valid, P, Q, orders, size, lr, beta, lam, max_norm, patience):
          mu, VP, VQ, rmses = train[2].mean(), 0, 0, []
          for e, order in enumerate(orders):
              rate = lr * np.cos(np.pi * e / len(orders) / 2) ** 2
              for rows in np.split(order, range(size, len(order), size)):
                  u, i, r = (part[rows] for part in train)
                  d = (mu + (P[u] * Q[i]).sum(axis=1) - r)[:, None]
                  GP = np.eye(len(P))[u].T @ (d * Q[i] + lam * P[u]) / len(r)
                  GQ = np.eye(len(Q))[i].T @ (d * P[u] + lam * Q[i]) / len(r)
                  step = rate / max(1, np.linalg.norm(np.vstack([GP, GQ])) / max_norm)
                  VP, VQ = beta * VP - step * GP, beta * VQ - step * GQ
                  P, Q = P + VP, Q + VQ
              rmses.append(np.mean((mu + (P @ Q.T)[valid[:2]] - valid[2]) ** 2) ** 0.5)
              if e - np.argmin(rmses) == patience:
                  break
          return mu, P, Q, rmses
  - message: You reset the velocities in every epoch. Set them to zero once, before the first.
    code: |
      import numpy as np

      def fit_recommender(train, valid, P, Q, orders, size, lr, beta, lam, max_norm, patience):
          mu, VP, VQ, rmses, saved = train[2].mean(), 0, 0, [], []
          for e, order in enumerate(orders):
              rate = lr * np.cos(np.pi * e / len(orders) / 2) ** 2
              VP = VQ = 0
              for rows in np.split(order, range(size, len(order), size)):
                  u, i, r = (part[rows] for part in train)
                  d = (mu + (P[u] * Q[i]).sum(axis=1) - r)[:, None]
                  GP = np.eye(len(P))[u].T @ (d * Q[i] + lam * P[u]) / len(r)
                  GQ = np.eye(len(Q))[i].T @ (d * P[u] + lam * Q[i]) / len(r)
                  step = rate / max(1, np.linalg.norm(np.vstack([GP, GQ])) / max_norm)
                  VP, VQ = beta * VP - step * GP, beta * VQ - step * GQ
                  P, Q = P + VP, Q + VQ
              rmses.append(np.mean((mu + (P @ Q.T)[valid[:2]] - valid[2]) ** 2) ** 0.5)
              saved.append((P, Q))
              if e - np.argmin(rmses) == patience:
                  break
          return mu, *saved[np.argmin(rmses)], rmses
  - message: You penalise every row in every batch. The penalty is inside the sum, so a row pays once for each of its ratings
      in the batch.
    code: |
      import numpy as np

      def fit_recommender(train, valid, P, Q, orders, size, lr, beta, lam, max_norm, patience):
          mu, VP, VQ, rmses, saved = train[2].mean(), 0, 0, [], []
          for e, order in enumerate(orders):
              rate = lr * np.cos(np.pi * e / len(orders) / 2) ** 2
              for rows in np.split(order, range(size, len(order), size)):
                  u, i, r = (part[rows] for part in train)
                  d = (mu + (P[u] * Q[i]).sum(axis=1) - r)[:, None]
                  GP = np.eye(len(P))[u].T @ (d * Q[i]) / len(r) + lam * P
                  GQ = np.eye(len(Q))[i].T @ (d * P[u]) / len(r) + lam * Q
                  step = rate / max(1, np.linalg.norm(np.vstack([GP, GQ])) / max_norm)
                  VP, VQ = beta * VP - step * GP, beta * VQ - step * GQ
                  P, Q = P + VP, Q + VQ
              rmses.append(np.mean((mu + (P @ Q.T)[valid[:2]] - valid[2]) ** 2) ** 0.5)
              saved.append((P, Q))
              if e - np.argmin(rmses) == patience:
                  break
          return mu, *saved[np.argmin(rmses)], rmses
alternatives:
  - |
    import numpy as np

    def fit_recommender(train, valid, P0, Q0, orders, batch_size, lr, beta, lam, max_norm, patience):
        W, offset, mu = np.vstack([P0, Q0]), len(P0), np.mean(train[2])
        V, rmses, record = np.zeros(W.shape), [], np.inf
        for e in range(len(orders)):
            queue = [(train[0][j], train[1][j] + offset, train[2][j]) for j in orders[e]]
            while queue:
                batch, queue = queue[:batch_size], queue[batch_size:]
                G = np.zeros(W.shape)
                for u, i, r in batch:
                    G[[u, i]] += ((mu + W[u] @ W[i] - r) * W[[i, u]] + lam * W[[u, i]]) / len(batch)
                if np.linalg.norm(G) > max_norm:
                    G *= max_norm / np.linalg.norm(G)
                V = beta * V - lr * np.cos(np.pi * e / (2 * len(orders))) ** 2 * G
                W += V
            rmses.append(np.mean([(mu + W[u] @ W[i + offset] - r) ** 2 for u, i, r in zip(*valid)]) ** 0.5)
            if rmses[-1] < record:
                record, best, left = rmses[-1], W.copy(), patience
            else:
                left -= 1
                if not left:
                    break
        return mu, best[:offset], best[offset:], rmses
  - |
    import numpy as np


    def fit_recommender(train, valid, P0, Q0, orders, batch_size, lr, beta, lam, max_norm, patience):
        mu = float(train[2].mean())
        P, Q = P0, Q0
        VP, VQ = np.zeros_like(P), np.zeros_like(Q)

        def errors(P, Q, users, items, ratings):
            return mu + np.sum(P[users] * Q[items], axis=1) - ratings

        rmses = []
        for epoch, order in enumerate(orders):
            rate = lr * (1 + np.cos(np.pi * epoch / len(orders))) / 2
            for start in range(0, len(order), batch_size):
                batch = order[start : start + batch_size]
                users, items, ratings = (column[batch] for column in train)
                error = errors(P, Q, users, items, ratings)[:, None]
                GP, GQ = np.zeros_like(P), np.zeros_like(Q)
                np.add.at(GP, users, (error * Q[items] + lam * P[users]) / len(batch))
                np.add.at(GQ, items, (error * P[users] + lam * Q[items]) / len(batch))
                scale = max_norm / max(np.sqrt(np.sum(GP**2) + np.sum(GQ**2)), max_norm)
                VP = beta * VP - rate * scale * GP
                VQ = beta * VQ - rate * scale * GQ
                P, Q = P + VP, Q + VQ
            rmses.append(np.sqrt(np.mean(errors(P, Q, *valid) ** 2)))
            waited = epoch - np.argmin(rmses)
            if waited == 0:
                best = P, Q
            elif waited == patience:
                break
        return mu, *best, np.array(rmses)
plots:
  - title: Error on ratings that it has not seen
    caption: The made-up ratings come from two hidden tastes, and the model has six. Both runs do far better than always
      predicting the mean, and the error levels off as the rate falls.
    x_label: epoch
    y_label: validation RMSE
    setup: |
      table = 3 + 0.7 * rng.normal(size=(30, 2)) @ rng.normal(size=(2, 25)) + rng.normal(0, 0.3, size=(30, 25))
      users, items = np.divmod(rng.permutation(750), 25)
      train, valid = ((users[part], items[part], table[users[part], items[part]]) for part in (slice(450), slice(450, 750)))
      P0, Q0 = rng.normal(0, 0.1, size=(30, 6)), rng.normal(0, 0.1, size=(25, 6))
      orders = np.array([rng.permutation(450) for _ in range(30)])
      free, held = (fit_recommender(train, valid, P0, Q0, orders, 50, 0.7, 0.8, lam, 1.0, 8)[3] for lam in (0.0, 0.05))
    curves:
      - {name: no penalty, x: np.arange(len(free)), y: free}
      - {name: a penalty of 0.05, x: np.arange(len(held)), y: held}
      - {name: the mean alone, x: '[0, 29]', y: '[np.mean((valid[2] - train[2].mean()) ** 2) ** 0.5] * 2', dashed: true}
follow_up:
  question: Linear regression can start from all zeros. Why can this model not?
  answer: |
    The gradient for a user is made of item vectors, and the gradient for an item is made of user vectors. If all are zero,
    so is every gradient, and nothing ever moves. That point is not a minimum but, unless the penalty is large, a saddle:
    the loss is not convex in $P$ and $Q$ together. A small random start is enough to slide off it.
related: [mini-batch-sgd, early-stopping-patience]
