format: 1
title: Project onto the simplex
difficulty: medium
order: 120
prompt: |
  The weights of a mixture or an ensemble must be non-negative and add up to 1, and a gradient step respects neither rule.
  **Projected** gradient descent repairs each step by moving to the nearest allowed point. For a vector $v$, that is

  $$
  \arg\min_{w} \|w - v\|^2 \quad \text{subject to} \quad w_j \ge 0, \quad \sum_j w_j = z
  $$

  where $z$ is the required total. The allowed set is called a **simplex**. The answer always has the form
  $w_j = \max(v_j - \theta,\, 0)$, for the one threshold $\theta$ that makes the entries add up to $z$. If you knew that
  the $k$ largest entries were the ones to stay positive, you could solve for $\theta$. Your task is to find $k$.

  Write `project_to_simplex(V, total=1.0)`, which projects each **row** of `V`, and returns an array of the same shape.

  - `V` is an array of ints or floats, of shape `(n, d)`, with $n, d \ge 1$. Entries may be negative or equal.
  - `total` is $z > 0$.
  - A row may add up to less than $z$, and $\theta$ may be negative.
entrypoint: project_to_simplex
starter: |
  import numpy as np


  def project_to_simplex(V, total=1.0):
      """Return the nearest non-negative row with the given total, for each row of V. Shape (n, d)."""
      ...
solution: |
  import numpy as np


  def project_to_simplex(V, total=1.0):
      largest_first = -np.sort(-V, axis=1)
      counts = np.arange(1, V.shape[1] + 1)
      thresholds = (np.cumsum(largest_first, axis=1) - total) / counts
      return np.maximum(V - thresholds.max(axis=1, keepdims=True), 0)
rules:
  vectorised: true
  keep_arguments: true
hints:
  - Sort each row from largest to smallest. If the first $k$ entries survive, $\theta_k$ is their sum minus $z$, over $k$.
  - A cumulative sum gives every $\theta_k$ at once. The right $k$ is the last whose own entry is above $\theta_k$, and its
    $\theta_k$ is also the largest of them all.
  - With the sorted rows in `U`, compute `(np.cumsum(U, axis=1) - total) / np.arange(1, d + 1)`. Subtract each row's
    maximum of that from the original row, and clip at 0.
examples:
  - call: project_to_simplex(np.array([[0.6, 0.1, 1.0]]))
    expect: [[0.3, 0.0, 0.7]]
    explain: The two largest entries add up to 1.6, so each gives up $\theta = 0.3$. The 0.1 is below that, and becomes 0.
  - call: project_to_simplex(np.array([[0, -1], [1, 2]]), total=3)
    expect: [[2.0, 1.0], [1.0, 2.0]]
    explain: The first row is short of the total, so $\theta = -2$ raises both entries. The second is already allowed.
tests:
  - name: random rows
    setup: |
      V = rng.normal(0, 0.8, size=(n, 4)).round(2)
    call: project_to_simplex(V)
    sizes: [1, 4, 300]
  - name: equal entries
    call: project_to_simplex(np.array([[5, 5, 5], [0, 0, 0], [2, -1, 2], [2, 1, 1]]))
  - name: one column
    call: project_to_simplex(np.array([[-7.0], [0.2]]), 2.5)
  - name: all negative
    call: project_to_simplex(np.array([[-3.0, -3.5, -9.0, -3.2]]), 2.0)
  - name: one entry far ahead
    call: project_to_simplex(np.array([[1.0, 500.0, -4.0]]), 0.5)
mistakes:
  - message: You clip at zero and then divide by the sum. That does not give the nearest point. Subtract one threshold from
      every entry instead of scaling.
    code: |
      import numpy as np

      def project_to_simplex(V, total=1.0):
          W = np.maximum(V, 0)
          return total * W / W.sum(axis=1, keepdims=True)
  - message: Your threshold assumes that every entry stays positive, so the total is too large after clipping. Share the
      excess among only the entries that survive.
    code: |
      import numpy as np

      def project_to_simplex(V, total=1.0):
          return np.maximum(V - (V.sum(axis=1, keepdims=True) - total) / V.shape[1], 0)
  - message: Your rows come back sorted. Use the sorted copy only to find the threshold, and subtract that from the original.
    code: |
      import numpy as np

      def project_to_simplex(V, total=1.0):
          U = -np.sort(-V, axis=1)
          return np.maximum(U - ((U.cumsum(axis=1) - total) / np.arange(1, U.shape[1] + 1)).max(axis=1)[:, None], 0)
alternatives:
  - |
    import numpy as np

    def project_to_simplex(V, total=1.0):
        high = V.max(axis=1, keepdims=True)
        low = high - total
        for _ in range(45):
            middle = (low + high) / 2
            over = np.clip(V - middle, 0, None).sum(axis=1, keepdims=True) > total
            low, high = np.where(over, middle, low), np.where(over, high, middle)
        return np.clip(V - high, 0, None)
  - |
    import numpy as np


    def project_to_simplex(V, total=1.0):
        ordered = np.sort(V, axis=1)[:, ::-1]
        thresholds = (ordered.cumsum(axis=1) - total) / np.arange(1, V.shape[1] + 1)
        kept = (ordered > thresholds).sum(axis=1)
        theta = thresholds[np.arange(len(V)), kept - 1]
        return np.maximum(V - theta[:, None], 0)
plots:
  - title: A ring lands on a segment
    caption: In two dimensions, the simplex is the segment from (1, 0) to (0, 1). Points opposite it land at right angles,
      and all the rest pile up on its two ends, where one weight is exactly zero.
    x_label: first entry
    y_label: second entry
    equal_axes: true
    setup: |
      angles = np.arange(24) * np.pi / 12
      V = 0.5 + 1.2 * np.column_stack([np.cos(angles), np.sin(angles)])
      W = np.array(project_to_simplex(V))
    curves:
      - {name: simplex, x: '[0, 1]', y: '[1, 0]', dashed: true}
    points:
      - {name: before, x: 'V[:, 0]', y: 'V[:, 1]'}
      - {name: after, x: 'W[:, 0]', y: 'W[:, 1]'}
follow_up:
  question: The softmax also turns any vector into weights that add up to 1. What can the projection do that it cannot?
  answer: |
    Give exact zeros. An exponential is always positive, so the softmax leaves every entry some weight, while the projection
    drops all those below the threshold. Used in place of a softmax, it goes by the name *sparsemax*.
related: [gradient-descent-step-size]
