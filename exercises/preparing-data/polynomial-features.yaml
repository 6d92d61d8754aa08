format: 1
title: Polynomial features
difficulty: medium
order: 80
prompt: |
  A linear model given a room's length and width cannot learn its area. Give it their product as another column and it
  can. **Polynomial features** supply every such product, up to a chosen degree.

  A term of degree $p$ multiplies $p$ columns:

  $$
  x_{j_1} x_{j_2} \cdots x_{j_p}, \qquad 0 \le j_1 \le j_2 \le \dots \le j_p < d
  $$

  Here $x_j$ is a row's value in column $j$, and $d$ is the number of columns. The indices never fall, so $x_0 x_1$ is a
  term and $x_1 x_0$ is not another.

  Write `polynomial_features(X, degree, interactions_only=False)`, which returns a float array with $n$ rows and a
  column for each term of degree 1 to `degree`.

  - Lower degrees come first. Within a degree, order the terms by $(j_1, \dots, j_p)$ as a dictionary would:
    (0, 0), (0, 1), (0, 2), (1, 1), and so on. There is no column of ones.
  - With `interactions_only`, leave out every term that uses a column more than once.
  - `X` is an array of shape `(n, d)`, with $n, d \ge 1$, and `degree` is at least 1. `X` may hold ints whose products
    are too large for a 64-bit int, so multiply in floats.

  A loop over the terms is fine.
entrypoint: polynomial_features
starter: |
  import numpy as np


  def polynomial_features(X, degree, interactions_only=False):
      """Return a column for each product of 1 to `degree` columns of X, lowest degree first.

      X: array of shape (n, d)
      interactions_only: whether to leave out terms that repeat a column
      """
      ...
solution: |
  from itertools import combinations, combinations_with_replacement

  import numpy as np


  def polynomial_features(X, degree, interactions_only=False):
      X = X.astype(float)
      choose = combinations if interactions_only else combinations_with_replacement
      terms = [term for p in range(1, degree + 1) for term in choose(range(X.shape[1]), p)]
      return np.column_stack([X[:, term].prod(axis=1) for term in terms])
rules:
  vectorised: true
hints:
  - Split the job in two. First list the terms as tuples of column numbers, and then turn each tuple into a column.
  - '`itertools.combinations_with_replacement(range(d), p)` gives the tuples of degree `p` in the right order.
    `itertools.combinations` gives those without repeats.'
  - Convert `X` to floats. For each `p` from 1 to `degree` and each tuple `term`, take `X[:, list(term)].prod(axis=1)`,
    and join them all with `np.column_stack`.
examples:
  - call: polynomial_features(np.array([[2, 3], [-1, 5]]), 2)
    expect: [[2.0, 3.0, 4.0, 6.0, 9.0], [-1.0, 5.0, 1.0, -5.0, 25.0]]
    explain: The columns are $x_0$, $x_1$, $x_0^2$, $x_0 x_1$ and $x_1^2$.
  - call: polynomial_features(np.array([[2, 3, 5]]), 3, interactions_only=True)
    expect: [[2.0, 3.0, 5.0, 6.0, 10.0, 15.0, 30.0]]
    explain: Three single columns, three pairs and one triple.
tests:
  - name: cubic terms of two columns
    setup: |
      X = rng.normal(0, 2, size=(n, 2)).round(2)
    call: polynomial_features(X, 3)
    sizes: [1, 5, 200]
  - name: the order of terms with three columns
    call: polynomial_features(np.array([[2, 3, 5], [0, -1, 7]]), 3)
  - name: degree one
    call: polynomial_features(np.array([[1.5, -2.0], [0.0, 4.0]]), 1)
  - name: interactions with a degree above the number of columns
    call: polynomial_features(np.array([[2.0, 7.0], [3.0, 3.0]]), 4, interactions_only=True)
  - name: large integers
    call: polynomial_features(np.array([[250_000], [-3]]), 5)
mistakes:
  - message: You list every ordering of a term, so `x0*x1` appears again as `x1*x0`. Keep only indices that never fall.
    code: |
      from itertools import combinations, product

      import numpy as np

      def polynomial_features(X, degree, interactions_only=False):
          X = X.astype(float)
          choose = combinations if interactions_only else lambda columns, p: product(columns, repeat=p)
          terms = [term for p in range(1, degree + 1) for term in choose(range(X.shape[1]), p)]
          return np.column_stack([X[:, term].prod(axis=1) for term in terms])
  - message: Your result starts with a column of ones. The terms begin at degree 1.
    code: |
      from itertools import combinations, combinations_with_replacement

      import numpy as np

      def polynomial_features(X, degree, interactions_only=False):
          X = X.astype(float)
          choose = combinations if interactions_only else combinations_with_replacement
          terms = [term for p in range(degree + 1) for term in choose(range(X.shape[1]), p)]
          return np.column_stack([X[:, term].prod(axis=1) for term in terms])
  - message: You return only the terms of the highest degree. Include every degree from 1 upwards.
    code: |
      from itertools import combinations, combinations_with_replacement

      import numpy as np

      def polynomial_features(X, degree, interactions_only=False):
          X = X.astype(float)
          choose = combinations if interactions_only else combinations_with_replacement
          terms = [term for p in [degree] for term in choose(range(X.shape[1]), p)]
          return np.column_stack([X[:, term].prod(axis=1) for term in terms])
  - message: Your products overflow because they are computed as integers. Convert `X` to floats first.
    code: |
      from itertools import combinations, combinations_with_replacement

      import numpy as np

      def polynomial_features(X, degree, interactions_only=False):
          choose = combinations if interactions_only else combinations_with_replacement
          terms = [term for p in range(1, degree + 1) for term in choose(range(X.shape[1]), p)]
          return np.column_stack([X[:, term].prod(axis=1) for term in terms])
alternatives:
  - |
    import numpy as np

    def polynomial_features(X, degree, interactions_only=False):
        layer = [(j, X[:, j] * 1.0) for j in range(X.shape[1])]
        columns = []
        for _ in range(degree):
            columns += [values for _, values in layer]
            layer = [
                (j, values * X[:, j]) for last, values in layer for j in range(last + interactions_only, X.shape[1])
            ]
        return np.array(columns).T
  - |
    from itertools import combinations, combinations_with_replacement

    import numpy as np


    def polynomial_features(X, degree, interactions_only=False):
        X = X.astype(float)
        choose = combinations if interactions_only else combinations_with_replacement
        terms = [term for p in range(1, degree + 1) for term in choose(range(X.shape[1]), p)]
        return np.column_stack([X[:, term].prod(axis=1) for term in terms])
plots:
  - title: A ring becomes separable
    caption: These points form a disc and a ring around it, which no straight line can part. Drawn in the two squared
      columns, they fall on either side of the line $x_0^2 + x_1^2 = 2$.
    x_label: first column squared
    y_label: second column squared
    setup: |
      ring = np.arange(120) % 2
      radius, angle = np.where(ring, 1.7, 0.7) + rng.uniform(-0.2, 0.3, size=120), rng.uniform(0, 2 * np.pi, size=120)
      terms = np.asarray(polynomial_features(np.column_stack([radius * np.cos(angle), radius * np.sin(angle)]), 2))
    points:
      - name: samples
        x: terms[:, 2]
        y: terms[:, 4]
        labels: ring
    boundaries:
      - name: a straight boundary
        w: '[1, 1]'
        b: '-2'
follow_up:
  question: How many columns do 100 inputs give at degree 3?
  answer: |
    176,850. For $d$ inputs and degree $D$ there are $\binom{d + D}{D} - 1$ terms. That is far more weights than most
    tables have rows, so in practice the degree stays low, the model is penalised, or a kernel computes the inner
    products without ever building the columns.
related: [standardise-from-training, cyclical-features]
