format: 1
title: How wide is the margin?
difficulty: medium
order: 120
prompt: |
  Picture an SVM's boundary as the centre line of a street, whose kerbs are where the score is −1 and +1. Scores are not
  distances: double the weights and the intercept, and every score doubles while the boundary stays put. To get
  distances, divide by the length of the weight vector.

  $$
  \text{width} = \frac{2}{\lVert w \rVert}
  $$

  $$
  \text{clearance} = \min_i \frac{y_i (w \cdot x_i + b)}{\lVert w \rVert}
  $$

  Here $w$ holds the weights, $\lVert w \rVert$ is its Euclidean length, $b$ is the intercept, $x_i$ is row $i$ of the
  data and $y_i$ is its label. The width runs from kerb to kerb. The clearance is the signed distance from the boundary
  to the worst-placed sample, and is negative if any sample is on the wrong side.

  Write `margin_geometry(X, y, w, b)`, which returns `(width, clearance)` as floats.

  - `X` has shape `(n, d)`, `y` has shape `(n,)` with labels −1 or +1, and `w` has shape `(d,)`.
  - Each may be a list or an array, of ints or floats, with $n \ge 1$. At least one weight is not 0.
entrypoint: margin_geometry
starter: |
  import numpy as np


  def margin_geometry(X, y, w, b):
      """Return (distance between the two margin lines, smallest signed distance of a sample).

      X: samples, shape (n, d)
      y: n labels, each -1 or +1
      """
      ...
solution: |
  import numpy as np


  def margin_geometry(X, y, w, b):
      length = np.linalg.norm(w)
      margins = (np.asarray(X) @ w + b) * y
      width, clearance = 2 / length, margins.min() / length
      return round(float(width), 4), round(float(clearance), 4)
compare:
  decimals: 4
rules:
  vectorised: true
hints:
  - Walk one unit straight away from the boundary, and the score changes by $\lVert w \rVert$. Both results need that
    one number.
  - The length is the square root of the sum of the squared weights. The intercept only slides the street along, so it
    plays no part in the length.
  - With `length = np.linalg.norm(w)` and the margins `(np.asarray(X) @ w + b) * y`, round `2 / length` and
    `margins.min() / length`.
examples:
  - call: margin_geometry([[1, 1], [0, 0]], [1, -1], [3, 4], -2)
    expect: (0.4, 0.4)
    explain: The weights have length 5. The margins are 5 and 2, so the nearer sample is $2/5$ from the boundary.
  - call: margin_geometry([[4.0], [-1.0], [3.0]], [1, -1, -1], [0.5], 0.0)
    expect: (4.0, -3.0)
    explain: Small weights make a wide street, here from −2 to 2. The last sample is 3 units onto the wrong side.
tests:
  - name: random data
    setup: |
      y = rng.choice([-1, 1], size=n)
      X = rng.normal(size=(n, 2)).round(2)
      w = (rng.uniform(0.2, 2, size=2) * rng.choice([-1, 1], size=2)).round(2)
      b = round(rng.normal(), 2)
    call: margin_geometry(X, y, w, b)
    sizes: [1, 6, 300]
  - name: samples on both kerbs
    call: margin_geometry([[2, 2], [1, 1], [5, 3]], [1, -1, 1], [1, 1], -3)
  - name: a sample on the boundary
    call: margin_geometry([[1.0, 2.0], [3.0, 0.0]], [-1.0, 1.0], [2.0, -1.0], 0.0)
  - name: tiny weights
    call: margin_geometry([[900.0, 1.0, 0.0]], [-1], [-0.00123, 0.0, 0.00045], 0.2)
  - name: one negative weight
    call: margin_geometry(np.array([[1], [7]]), np.array([1, -1]), np.array([-3]), 10)
mistakes:
  - message: Your width runs only from the boundary to one kerb. The whole street is `2 / norm(w)`.
    code: |
      import numpy as np

      def margin_geometry(X, y, w, b):
          length = np.linalg.norm(w)
          margins = (np.asarray(X) @ w + b) * y
          width, clearance = 1 / length, margins.min() / length
          return round(float(width), 4), round(float(clearance), 4)
  - message: You divide by the squared length of `w`. Take the square root.
    code: |
      import numpy as np

      def margin_geometry(X, y, w, b):
          length = np.dot(w, w)
          margins = (np.asarray(X) @ w + b) * y
          width, clearance = 2 / length, margins.min() / length
          return round(float(width), 4), round(float(clearance), 4)
  - message: You include the intercept in the length. It is the length of `w` alone.
    code: |
      import numpy as np

      def margin_geometry(X, y, w, b):
          length = np.linalg.norm(np.append(w, b))
          margins = (np.asarray(X) @ w + b) * y
          width, clearance = 2 / length, margins.min() / length
          return round(float(width), 4), round(float(clearance), 4)
  - message: Your clearance is the unsigned distance to the nearest sample. Keep each margin's sign, so that a
      misclassified sample makes it negative.
    code: |
      import numpy as np

      def margin_geometry(X, y, w, b):
          length = np.linalg.norm(w)
          margins = (np.asarray(X) @ w + b) * y
          width, clearance = 2 / length, np.abs(margins).min() / length
          return round(float(width), 4), round(float(clearance), 4)
  - message: Your clearance is in units of score. Divide it by the length of `w` to get a distance.
    code: |
      import numpy as np

      def margin_geometry(X, y, w, b):
          length = np.linalg.norm(w)
          margins = (np.asarray(X) @ w + b) * y
          width, clearance = 2 / length, margins.min()
          return round(float(width), 4), round(float(clearance), 4)
alternatives:
  - |
    import numpy as np

    def margin_geometry(X, y, w, b):
        scale = 1 / np.sqrt(np.sum(np.square(w)))
        distances = np.dot(X, scale * np.array(w)) + scale * b
        return round(2 * scale, 4), round(np.min(distances * np.array(y)), 4)
  - |
    import numpy as np

    def margin_geometry(X, y, w, b):
        length = np.hypot.reduce(np.abs(w))
        scores = (np.array(X) * w).sum(axis=1) + b
        return round(2 / length, 4), round(np.where(np.equal(y, 1), scores, -scores).min() / length, 4)
  - |
    import numpy as np


    def margin_geometry(X, y, w, b):
        w = np.asarray(w, dtype=float)
        length = np.linalg.norm(w)
        margins = np.asarray(y) * (np.asarray(X) @ w + b)
        return round(float(2 / length), 4), round(float(margins.min() / length), 4)
equivalent:
  - mutant: 'margins = (np.asarray(X) @ w + b) / y'
    why: Labels are -1 or +1, so dividing by one is multiplying by it.
plots:
  - title: Your distances, as rings
    caption: Both rings are centred on the boundary. The outer one has your width as its diameter, and should just touch
      both dashed lines. The inner one has your clearance as its radius, and should just reach the nearest made-up
      sample.
    x_label: first feature
    y_label: second feature
    equal_axes: true
    setup: |
      X = np.array([[1.6, 1.8], [3.5, 2], [2, 3.5], [0, 3.8], [-1, 0], [0, -1], [1.5, -1.5], [-1.5, 1]])
      y = np.repeat([1, -1], 4)
      width, clearance = margin_geometry(X, y, np.array([0.36, 0.48]), -0.84)
      angles = np.linspace(0, 2 * np.pi, 81)
    curves:
      - name: width
        x: 1 + width / 2 * np.cos(angles)
        y: 1 + width / 2 * np.sin(angles)
      - name: clearance
        x: 1 + clearance * np.cos(angles)
        y: 1 + clearance * np.sin(angles)
    points:
      - x: X[:, 0]
        y: X[:, 1]
        labels: y
    boundaries:
      - w: '[0.36, 0.48]'
        b: '-0.84'
        margins: true
follow_up:
  question: Why does an SVM penalise $\lVert w \rVert^2$? And what happens to your two results if you multiply $w$ and
    $b$ by 10?
  answer: |
    Small weights *are* a wide street, so the penalty asks for width while the hinge asks for an empty street.
    Multiplying by 10 makes the street ten times narrower and leaves the clearance alone. Without the penalty, any
    separating line could reach a hinge loss of 0 by that trick, however close it ran to a sample. When no sample may
    enter the street, the best line has a clearance of exactly half its width.
related: [soft-margin, support-vectors]
