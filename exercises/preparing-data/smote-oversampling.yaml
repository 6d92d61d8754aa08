format: 1
title: Synthetic oversampling
difficulty: hard
order: 140
prompt: |
  Copying the samples of a rare class invites a model to memorise them. **SMOTE**, the synthetic minority oversampling
  technique, makes new ones on the straight lines between a sample and its near neighbours in the same class.

  $$
  x_{\text{new}} = x + g \, (x' - x)
  $$

  Here $x$ is the **base** sample, $x'$ is one of its neighbours, and the gap $g$, from 0 to 1, says how far to go.

  Write `smote(X, y, k, picks, gaps)`, which tops up every class to the size of the largest. Take the classes in
  increasing order of label, and make the new samples of a class with $c$ members like this:

  1. The bases are its members in row order, starting again from the first whenever they run out.
  2. A base's neighbours are the $k' = \min(k, c - 1)$ **other** original members nearest to it, by Euclidean distance.
     They are numbered from 0, nearest first, and on a tie the earlier row comes first. Another row with the same values
     is a neighbour at a distance of 0.
  3. The $j$th new sample, counting from 0 **across all classes**, uses neighbour number `picks[j] % k'` and the gap
     `gaps[j]`.
  4. A class with one member has no neighbours, so its new samples are copies. Each still uses up a pick and a gap.

  Return the tuple `(X_out, y_out)`: the original rows in their order, followed by the new ones in the order made.

  - `X` is an array of shape `(n, d)`, of ints or floats, with $n, d \ge 1$. `y` is an array of $n$ int labels, and
    $k \ge 1$.
  - `picks` is an array of non-negative ints and `gaps` is an array of floats. Each has at least as many entries as
    there are samples to make, and any spare ones are ignored.
  - Ties in distance are tested only on numbers that floats hold exactly, such as 0.25.
entrypoint: smote
starter: |
  import numpy as np


  def smote(X, y, k, picks, gaps):
      """Return (X_out, y_out): the data, followed by enough synthetic samples to balance the classes.

      X: array of shape (n, d)
      y: array of n integer labels
      k: the most neighbours to choose from
      picks, gaps: the random draws, one of each for every new sample
      """
      ...
solution: |
  import numpy as np


  def smote(X, y, k, picks, gaps):
      labels, counts = np.unique(y, return_counts=True)
      X_parts, y_parts, used = [X], [y], 0
      for label, count in zip(labels, counts):
          members = X[y == label].astype(float)
          steps = np.arange(counts.max() - count)
          base, draws = steps % count, used + steps
          distances = ((members[:, None] - members) ** 2).sum(axis=2)
          # A sample sorts last among its own neighbours, so it is chosen only when it is alone.
          np.fill_diagonal(distances, np.inf)
          nearest = np.argsort(distances, axis=1, kind="stable")
          partner = nearest[base, picks[draws] % np.clip(count - 1, 1, k)]
          X_parts.append(members[base] + gaps[draws, None] * (members[partner] - members[base]))
          y_parts.append(np.full(len(steps), label))
          used += len(steps)
      return np.vstack(X_parts), np.concatenate(y_parts)
rules:
  keep_arguments: true
hints:
  - Work on one class at a time, and keep a count of the draws used so far. Within a class, new sample `i` has the base
    `i % c`.
  - Build the class's matrix of squared distances and put infinity on its diagonal, which rules out the base itself even
    when it has a twin. Sort each row with `np.argsort(..., kind="stable")`.
  - With `nearest` from that sort, the partner is `nearest[base, picks[j] % max(1, min(k, c - 1))]`. Append
    `members[base] + gaps[j] * (members[partner] - members[base])`. A lone member is then its own partner.
examples:
  - setup: |
      X, y = np.array([[0, 0], [9, 9], [4, 8], [9, 8], [8, 9]]), np.array([1, 0, 1, 0, 0])
    call: smote(X, y, 5, np.array([3]), np.array([0.25]))
    expect: ([[0, 0], [9, 9], [4, 8], [9, 8], [8, 9], [1, 2]], [1, 0, 1, 0, 0, 1])
    explain: Class 1 needs one more sample. The base (0, 0) has just one neighbour, (4, 8), and the new sample is a
      quarter of the way there.
  - setup: |
      X, y = np.array([[0], [10], [2], [50], [51], [52], [53], [54]]), np.array([1, 1, 1, 0, 0, 0, 0, 0])
    call: smote(X, y, 2, np.array([1, 2]), np.array([0.5, 0.125]))
    expect: ([[0], [10], [2], [50], [51], [52], [53], [54], [5], [9]], [1, 1, 1, 0, 0, 0, 0, 0, 1, 1])
    explain: The two new samples are 5 and 9. The base 0 has the neighbours 2 and 10, and pick 1 chooses 10, so halfway
      is 5. The base 10 has the neighbours 2 and 0, and `2 % 2` chooses the first of them, so an eighth of the way is 9.
tests:
  - name: three random classes
    setup: |
      X = rng.integers(-20, 21, size=(n, 2)) / 4
      y = rng.choice([5, -1, 2], size=n, p=[0.15, 0.25, 0.6])
      picks, gaps = rng.integers(0, 12, size=2 * n), rng.random(2 * n).round(2)
    call: smote(X, y, 3, picks, gaps)
    sizes: [1, 9, 70]
  - name: already balanced
    call: smote(np.array([[1.0], [2.0], [3.0], [5.0]]), np.array([1, 0, 0, 1]), 1, np.array([0]), np.array([0.5]))
  - name: a lone member uses up its draws
    setup: |
      X, y = np.array([[7], [1], [4], [20], [21], [22], [23]]), np.array([0, 1, 1, 2, 2, 2, 2])
    call: smote(X, y, 2, np.array([1, 0, 3, 1, 5]), np.array([0.9, 0.8, 0.7, 0.1, 0.25]))
  - name: twins and tied distances
    setup: |
      X = np.vstack([rng.integers(0, 4, size=(20, 2)), np.full((45, 2), 9)])
      y = np.repeat([1, 0], [20, 45])
    call: smote(X, y, 6, rng.integers(0, 6, size=25), rng.uniform(0.1, 0.9, size=25).round(2))
  - name: fewer members than k, and bases that come round again
    setup: |
      X = np.vstack([[[0, 0, 0], [3, 3, 0], [0, 0, 5]], np.ones((10, 3), dtype=int)])
    call: smote(X, np.repeat([4, 8], [3, 10]), 5, np.arange(2, 9), np.array([0.5, 0.25, 1, 0, 0.75, 0.1, 0.3]))
  - name: only the nearest neighbour
    setup: |
      X, y = np.array([[0.0], [1.5], [5.0], [9.0], [9.0], [9.0], [9.0], [9.0]]), np.repeat([1, 0], [3, 5])
    call: smote(X, y, 1, np.array([1, 3]), np.array([0.5, 0.2]))
mistakes:
  - message: A base counts as its own nearest neighbour, so some new samples are mere copies. Leave the base out.
    code: |
      import numpy as np

      def smote(X, y, k, picks, gaps):
          labels, counts = np.unique(y, return_counts=True)
          X_parts, y_parts, used = [X], [y], 0
          for label, count in zip(labels, counts):
              members = X[y == label].astype(float)
              steps = np.arange(counts.max() - count)
              base, draws = steps % count, used + steps
              distances = ((members[:, None] - members) ** 2).sum(axis=2)
              nearest = np.argsort(distances, axis=1, kind="stable")
              partner = nearest[base, picks[draws] % np.clip(count - 1, 1, k)]
              X_parts.append(members[base] + gaps[draws, None] * (members[partner] - members[base]))
              y_parts.append(np.full(len(steps), label))
              used += len(steps)
          return np.vstack(X_parts), np.concatenate(y_parts)
  - message: Every class starts again from the first pick and gap. Keep counting across the classes.
    code: |
      import numpy as np

      def smote(X, y, k, picks, gaps):
          labels, counts = np.unique(y, return_counts=True)
          X_parts, y_parts, used = [X], [y], 0
          for label, count in zip(labels, counts):
              members = X[y == label].astype(float)
              steps = np.arange(counts.max() - count)
              base, draws = steps % count, used + steps
              distances = ((members[:, None] - members) ** 2).sum(axis=2)
              # A sample sorts last among its own neighbours, so it is chosen only when it is alone.
              np.fill_diagonal(distances, np.inf)
              nearest = np.argsort(distances, axis=1, kind="stable")
              partner = nearest[base, picks[draws] % np.clip(count - 1, 1, k)]
              X_parts.append(members[base] + gaps[draws, None] * (members[partner] - members[base]))
              y_parts.append(np.full(len(steps), label))
          return np.vstack(X_parts), np.concatenate(y_parts)
  - message: Your new samples move away from the neighbour. The step is `neighbour - base`.
    code: |
      import numpy as np

      def smote(X, y, k, picks, gaps):
          labels, counts = np.unique(y, return_counts=True)
          X_parts, y_parts, used = [X], [y], 0
          for label, count in zip(labels, counts):
              members = X[y == label].astype(float)
              steps = np.arange(counts.max() - count)
              base, draws = steps % count, used + steps
              distances = ((members[:, None] - members) ** 2).sum(axis=2)
              # A sample sorts last among its own neighbours, so it is chosen only when it is alone.
              np.fill_diagonal(distances, np.inf)
              nearest = np.argsort(distances, axis=1, kind="stable")
              partner = nearest[base, picks[draws] % np.clip(count - 1, 1, k)]
              X_parts.append(members[base] + gaps[draws, None] * (members[base] - members[partner]))
              y_parts.append(np.full(len(steps), label))
              used += len(steps)
          return np.vstack(X_parts), np.concatenate(y_parts)
  - message: You rule out every row at a distance of 0. Only the base itself is excluded, and a twin is a neighbour.
    code: |
      import numpy as np

      def smote(X, y, k, picks, gaps):
          labels, counts = np.unique(y, return_counts=True)
          X_parts, y_parts, used = [X], [y], 0
          for label, count in zip(labels, counts):
              members = X[y == label].astype(float)
              steps = np.arange(counts.max() - count)
              base, draws = steps % count, used + steps
              distances = ((members[:, None] - members) ** 2).sum(axis=2)
              # A sample sorts last among its own neighbours, so it is chosen only when it is alone.
              distances[distances == 0] = np.inf
              nearest = np.argsort(distances, axis=1, kind="stable")
              partner = nearest[base, picks[draws] % np.clip(count - 1, 1, k)]
              X_parts.append(members[base] + gaps[draws, None] * (members[partner] - members[base]))
              y_parts.append(np.full(len(steps), label))
              used += len(steps)
          return np.vstack(X_parts), np.concatenate(y_parts)
  - message: You rank neighbours by the sum of the absolute differences. Use the Euclidean distance.
    code: |
      import numpy as np

      def smote(X, y, k, picks, gaps):
          labels, counts = np.unique(y, return_counts=True)
          X_parts, y_parts, used = [X], [y], 0
          for label, count in zip(labels, counts):
              members = X[y == label].astype(float)
              steps = np.arange(counts.max() - count)
              base, draws = steps % count, used + steps
              distances = np.abs(members[:, None] - members).sum(axis=2)
              # A sample sorts last among its own neighbours, so it is chosen only when it is alone.
              np.fill_diagonal(distances, np.inf)
              nearest = np.argsort(distances, axis=1, kind="stable")
              partner = nearest[base, picks[draws] % np.clip(count - 1, 1, k)]
              X_parts.append(members[base] + gaps[draws, None] * (members[partner] - members[base]))
              y_parts.append(np.full(len(steps), label))
              used += len(steps)
          return np.vstack(X_parts), np.concatenate(y_parts)
alternatives:
  - |
    import numpy as np

    def smote(X, y, k, picks, gaps):
        rows, labels = list(X), list(y)
        largest = max(labels.count(c) for c in set(labels))
        draws = zip(picks, gaps)
        for c in sorted(set(labels)):
            own = np.flatnonzero(y == c)
            for i in range(largest - len(own)):
                base, (pick, gap) = own[i % len(own)], next(draws)
                near = sorted(own[own != base], key=lambda r: np.linalg.norm(X[r] - X[base]))[:k] or [base]
                rows.append((1 - gap) * X[base] + gap * X[near[pick % len(near)]])
                labels.append(c)
        return np.array(rows), np.array(labels)
  - |
    import numpy as np


    def smote(X, y, k, picks, gaps):
        labels, counts = np.unique(y, return_counts=True)
        rows, row_labels = list(X), list(y)
        draws = zip(picks, gaps)
        for label, count in zip(labels, counts):
            members = X[y == label]
            for made in range(counts.max() - count):
                pick, gap = next(draws)
                i = made % count
                base = members[i]
                nearest = np.argsort(np.linalg.norm(members - base, axis=1), kind="stable")
                neighbours = nearest[nearest != i][:k]
                other = members[neighbours[pick % len(neighbours)]] if count > 1 else base
                rows.append(base + gap * (other - base))
                row_labels.append(label)
        return np.array(rows, dtype=float), np.array(row_labels)
equivalent:
  - mutant: 'distances = ((members[:, None] - members) ** 2).mean(axis=2)'
    why: Dividing every distance by the number of columns leaves their order unchanged.
plots:
  - title: New samples lie between old ones
    caption: Seven rare samples, ringed, curve round the common class. The 63 synthetic ones lie on straight lines
      between near neighbours, and never leave the outline of the seven.
    x_label: first column
    y_label: second column
    equal_axes: true
    setup: |
      angle = np.linspace(0, np.pi, 7)
      rare = np.column_stack([np.cos(angle), np.sin(angle)]) * rng.uniform(2.7, 3.5, size=(7, 1))
      X, y = np.vstack([rare, rng.normal(0, 0.7, size=(70, 2))]), np.repeat([1, 0], [7, 70])
      X_out, y_out = (np.asarray(part) for part in smote(X, y, 2, rng.integers(0, 2, size=63), rng.random(63)))
    points:
      - name: samples
        x: X_out[:, 0]
        y: X_out[:, 1]
        labels: y_out
        ringed: np.arange(7)
follow_up:
  question: Why must you split off the test set before oversampling, and not after?
  answer: |
    A synthetic sample is a blend of two real ones. Oversample first, and the training set gains blends of test samples,
    while the test set gains blends of training samples. The model is then examined on near copies of what it studied,
    and on a balance of classes that it will never meet. Oversample the training rows only.
related: [balanced-class-weights, stratified-split]
