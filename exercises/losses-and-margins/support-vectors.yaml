format: 1
title: Find the support vectors
difficulty: medium
order: 110
prompt: |
  A trained SVM rests on only some of its training samples. Those beyond the margin have no loss and no slope, so they
  could be moved anywhere else beyond it without changing the model. The rest are its **support vectors**. To find them,
  look at each sample's margin:

  $$
  m_i = y_i (w \cdot x_i + b)
  $$

  Here $x_i$ is row $i$ of the data, $y_i$ is its label, $w$ holds the weights and $b$ is the intercept. A solver never
  lands exactly on a margin of 1, so allow it a tolerance, `tol`.

  Write `support_vectors(X, y, w, b, tol=0.001)`, which returns `(on, inside, wrong)`. Each holds row indices in
  increasing order, as a list or array of ints, and may be empty.

  - `on` has the samples on the margin: $|m_i - 1| \le$ `tol`.
  - `inside` has those that are right but too close: $0 < m_i < 1 -$ `tol`.
  - `wrong` has those that are misclassified or on the boundary: $m_i \le 0$.

  `X` has shape `(n, d)`, `y` has shape `(n,)` with labels −1 or +1, and `w` has shape `(d,)`. Each may be a list or an
  array, of ints or floats, with $n \ge 1$. `tol` is from 0 to 0.5.
entrypoint: support_vectors
starter: |
  import numpy as np


  def support_vectors(X, y, w, b, tol=0.001):
      """Return the indices of the samples (on the margin, inside it, misclassified).

      X: samples, shape (n, d)
      y: n labels, each -1 or +1
      """
      ...
solution: |
  import numpy as np


  def support_vectors(X, y, w, b, tol=0.001):
      margins = (np.asarray(X) @ w + b) * y
      on = np.abs(margins - 1) <= tol
      inside = (margins > 0) & (margins < 1 - tol)
      wrong = margins <= 0
      return np.flatnonzero(on), np.flatnonzero(inside), np.flatnonzero(wrong)
rules:
  vectorised: true
hints:
  - Compute all the margins at once, and then make one boolean mask for each group.
  - A chain such as `0 < m < 1` does not work on arrays. Join two comparisons with `&`, each in its own brackets.
  - With `margins = (np.asarray(X) @ w + b) * y`, the first group is `np.flatnonzero(np.abs(margins - 1) <= tol)`. The
    other two follow the same pattern.
examples:
  - call: support_vectors([[3], [1], [0.5], [2], [-1]], [1, 1, 1, -1, -1], [1.0], 0.0)
    expect: ([1, 4], [2], [3])
    explain: The margins are 3, 1, 0.5, −2 and 1. Only sample 0 is not a support vector.
  - call: support_vectors([[2, 1], [0, 0.95], [4, 4]], [1, -1, 1], [1, 1], -2, tol=0.1)
    expect: ([0, 1], [], [])
    explain: The margins are 1, 1.05 and 6. The tolerance reaches both sides of 1, and two groups are empty.
tests:
  - name: random data
    setup: |
      y = rng.choice([-1, 1], size=n)
      X = rng.integers(-8, 9, size=(n, 2)) / 4
      w = rng.choice([-1.0, -0.5, 0.5, 1.0], size=2)
    call: support_vectors(X, y, w, 0.25, tol=0.125)
    sizes: [1, 12, 200]
  - name: on the boundary
    call: support_vectors([[1, 2], [1, 2], [2, 2]], [1, -1, 1], [2, -1], 0)
  - name: the default tolerance
    call: support_vectors([[0.9989], [0.99905], [1.00095], [1.0011]], [1, 1, 1, 1], [1.0], 0.0)
  - name: the edges of the tolerance
    call: support_vectors([[0.75], [-1.25], [0.5], [1.5]], [1, -1, 1, 1], [1], 0, tol=0.25)
  - name: no tolerance
    call: support_vectors([[1.0], [0.5], [-0.25]], [1.0, 1.0, -1.0], [2.0], -1.0, tol=0)
  - name: every sample beyond the margin
    call: support_vectors([[5, 1], [-4, 0]], [1, -1], [1, 0.5], -0.5)
  - name: far on the wrong side
    call: support_vectors([[-50.0], [1.0], [1e-6]], [1, -1, 1], [1.0], 0.0)
mistakes:
  - message: Your margins leave out the intercept. The score is `X @ w + b`.
    code: |
      import numpy as np

      def support_vectors(X, y, w, b, tol=0.001):
          margins = (np.asarray(X) @ w) * y
          on = np.abs(margins - 1) <= tol
          inside = (margins > 0) & (margins < 1 - tol)
          wrong = margins <= 0
          return np.flatnonzero(on), np.flatnonzero(inside), np.flatnonzero(wrong)
  - message: You use the size of each score and not its label, so no sample can be on the wrong side. The margin is
      `y * score`.
    code: |
      import numpy as np

      def support_vectors(X, y, w, b, tol=0.001):
          margins = np.abs(np.asarray(X) @ w + b)
          on = np.abs(margins - 1) <= tol
          inside = (margins > 0) & (margins < 1 - tol)
          wrong = margins <= 0
          return np.flatnonzero(on), np.flatnonzero(inside), np.flatnonzero(wrong)
  - message: Samples just under 1 are listed as both `on` and `inside`. The inside group stops below `1 - tol`.
    code: |
      import numpy as np

      def support_vectors(X, y, w, b, tol=0.001):
          margins = (np.asarray(X) @ w + b) * y
          on = np.abs(margins - 1) <= tol
          inside = (margins > 0) & (margins < 1)
          wrong = margins <= 0
          return np.flatnonzero(on), np.flatnonzero(inside), np.flatnonzero(wrong)
  - message: Misclassified samples are listed as `inside` too. That group needs a margin above 0.
    code: |
      import numpy as np

      def support_vectors(X, y, w, b, tol=0.001):
          margins = (np.asarray(X) @ w + b) * y
          on = np.abs(margins - 1) <= tol
          inside = margins < 1 - tol
          wrong = margins <= 0
          return np.flatnonzero(on), np.flatnonzero(inside), np.flatnonzero(wrong)
  - message: A sample with a margin of exactly 0 is in none of your groups. It belongs in `wrong`.
    code: |
      import numpy as np

      def support_vectors(X, y, w, b, tol=0.001):
          margins = (np.asarray(X) @ w + b) * y
          on = np.abs(margins - 1) <= tol
          inside = (margins > 0) & (margins < 1 - tol)
          wrong = margins < 0
          return np.flatnonzero(on), np.flatnonzero(inside), np.flatnonzero(wrong)
  - message: You return masks of True and False. Turn each into indices with `np.flatnonzero`.
    code: |
      import numpy as np

      def support_vectors(X, y, w, b, tol=0.001):
          margins = (np.asarray(X) @ w + b) * y
          on = np.abs(margins - 1) <= tol
          inside = (margins > 0) & (margins < 1 - tol)
          wrong = margins <= 0
          return on, inside, wrong
alternatives:
  - |
    import numpy as np

    def support_vectors(X, y, w, b, tol=0.001):
        m = np.array(y) * (np.dot(X, w) + b)
        group = np.select([m <= 0, m < 1 - tol, m <= 1 + tol], [2, 1, 0], default=3)
        return [np.where(group == k)[0].tolist() for k in range(3)]
  - |
    import numpy as np

    def support_vectors(X, y, w, b, tol=0.001):
        m, rows = np.multiply(y, np.dot(X, w) + b), np.arange(len(y))
        on, wrong = np.isclose(m, 1, rtol=0, atol=tol), m <= 0
        return rows[on], rows[(m < 1) & ~on & ~wrong], rows[wrong]
  - |
    import numpy as np


    def support_vectors(X, y, w, b, tol=0.001):
        margins = np.asarray(y) * (np.asarray(X, dtype=float) @ np.asarray(w) + b)
        on = np.abs(margins - 1) <= tol
        inside = (margins > 0) & (margins < 1 - tol)
        return np.flatnonzero(on), np.flatnonzero(inside), np.flatnonzero(margins <= 0)
equivalent:
  - mutant: 'margins = (np.asarray(X) @ w + b) / y'
    why: Labels are -1 or +1, so dividing by one is multiplying by it.
plots:
  - title: The support vectors
    caption: The ringed samples of this made-up data are on a dashed line, between the two, or on the wrong side however
      far out.
    x_label: first feature
    y_label: second feature
    setup: |
      X = np.array([[3, 2], [2, 2], [1, 3.5], [4, 2], [3, 4], [2, 1.5], [4, 3.5],
                    [1, 1], [0, 2], [0, 0], [1, -0.5], [-1, 1], [1, 1.5], [3.5, 3]])
      y = np.repeat([1, -1], 7)
      groups = support_vectors(X, y, np.array([1.0, 1.0]), -3.0)
    points:
      - x: X[:, 0]
        y: X[:, 1]
        labels: y
        ringed: np.concatenate(groups)
    boundaries:
      - w: '[1, 1]'
        b: '-3'
        margins: true
parts:
  - title: Which points can be deleted?
    points: 0
    prompt: |
      An SVM has been trained to minimise $\frac{1}{2} \lVert w \rVert^2 + C \sum_i \max(0, 1 - m_i)$.
      Which samples can you delete, with $C$ unchanged, and be sure that the same $w$ and $b$ are still optimal?
    variable: can_be_deleted
    options:
      - text: One with a margin of 6
        right: true
      - text: One with a margin of exactly 1
        why: Its loss is 0, but it may be what holds the margin in place. Without it, the penalty could shrink $w$.
      - text: One with a margin of 1.2
        right: true
      - text: One with a margin of 0.4
        why: It is classified rightly, but it lies inside the margin. So it has a loss, and pulls on the boundary.
      - text: One with a margin of −5
        why: It is far away on the *wrong* side, where the hinge has its full slope. It pulls as hard as any sample can.
    explain: |
      Beyond a margin of 1 the hinge is flat at 0, however near or far the sample is. It adds no force to the balance, so
      taking it away changes nothing. In logistic regression no sample is like that.
  - title: Count them
    points: 0
    prompt: Six samples have the margins 2.5, 1, 0.3, −0.7, 4 and 1. How many of them are `on`, `inside` or `wrong`?
    variable: support_count
    number: 4
    wrong_numbers:
      - number: 2
        why: Two lie on the margin, and two more fall short of it. The model rests on both kinds.
      - number: 3
        why: Did you leave out the misclassified sample? It has the largest loss of all.
      - number: 6
        why: A sample beyond the margin has no loss and no slope, so it is in none of the three lists.
    explain: These are the samples with a margin of 1 or less.
follow_up:
  question: People say that an SVM ignores the points far from its boundary. When is that false?
  answer: |
    When the point is far away on the *wrong* side. It is then a support vector, its loss grows in a straight line with
    its distance, and it pulls on the boundary. The hinge ignores only points beyond the margin on their own side. On
    noisy data, where the classes overlap, a large share of the samples are support vectors, and the model is not very
    sparse at all.
related: [margin-width, far-point-shift]
