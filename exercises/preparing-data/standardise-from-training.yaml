format: 1
title: Scale by the training data
difficulty: easy
order: 10
prompt: |
  A salary in pounds dwarfs an age in years, so distances and gradients notice only the salary. **Standardising** puts
  the columns on one scale. The scale is part of the model: it is learnt from the training data, and then applied
  unchanged to whatever arrives later.

  $$
  z = \frac{x - \mu}{\sigma}, \qquad \sigma = \sqrt{\frac{1}{n} \sum_{i=1}^{n} (x_i - \mu)^2}
  $$

  Here $x$ is the value to scale, $x_1, \dots, x_n$ are the **training** values in its column, $\mu$ is their mean and
  $\sigma$ is their standard deviation. Note the divisor, $n$.

  Write `standardise(X_train, X_new)`, which returns `X_new` scaled, as an array of shape `(m, d)`.

  - `X_train` has shape `(n, d)` and `X_new` has shape `(m, d)`. Both are arrays, of ints or floats, and
    $n, m, d \ge 1$.
  - Where a column's training values are all equal, use $\sigma = 1$. Decide that from the values themselves, and not
    from the computed deviation: rounding gives seven copies of 30000.1 a deviation of about $4 \times 10^{-12}$, and a
    real spread may be smaller than that.
entrypoint: standardise
starter: |
  import numpy as np


  def standardise(X_train, X_new):
      """Return X_new scaled by the training columns' means and standard deviations, shape (m, d).

      X_train: array of shape (n, d)
      X_new: array of shape (m, d)
      """
      ...
solution: |
  import numpy as np


  def standardise(X_train, X_new):
      constant = np.ptp(X_train, axis=0) == 0
      sigma = np.where(constant, 1.0, X_train.std(axis=0))
      return (X_new - X_train.mean(axis=0)) / sigma
rules:
  vectorised: true
  keep_arguments: true
hints:
  - You need one mean and one deviation for each column, and `X_new` plays no part in either.
  - Reduce along `axis=0`. A column is constant when its largest and smallest values are equal, which holds on any scale,
    as no comparison of its deviation with 0 or a threshold does.
  - With `sigma = np.where(X_train.max(axis=0) == X_train.min(axis=0), 1, X_train.std(axis=0))`, subtract the training
    means from `X_new` and divide by `sigma`.
examples:
  - call: standardise(np.array([[1, 100], [5, 300]]), np.array([[3, 400], [2, 100]]))
    expect: [[0.0, 2.0], [-0.5, -1.0]]
    explain: The training means are 3 and 200, and the deviations are 2 and 100. So 400 is two deviations above its mean.
  - call: standardise(np.array([[7.0], [7.0]]), np.array([[7.0], [10.0]]))
    expect: [[0.0], [3.0]]
    explain: The training column is constant, so 7 is subtracted and the divisor is 1.
tests:
  - name: columns on different scales
    setup: |
      X_train = rng.normal([0, 50], [1, 20], size=(n, 2)).round(2)
      X_new = rng.normal([1, 70], [2, 20], size=(n // 2 + 1, 2)).round(2)
    call: standardise(X_train, X_new)
    sizes: [1, 6, 400]
  - name: one new row
    call: standardise(np.array([[2, 9, -4], [3, 1, 0], [7, 5, 1]]), np.array([[4, 4, 4]]))
  - name: a constant column of 0.1
    call: standardise(np.array([[0.1, 1.0], [0.1, 2.0], [0.1, 6.0]]), np.array([[0.6, 2.0], [-2.0, 5.0]]))
  - name: a small spread that is real
    call: standardise(np.array([[0.001], [0.002], [0.006]]), np.array([[0.004], [0.009]]))
  - name: a constant column of large values
    call: standardise(np.full((7, 2), [30000.1, 98765432.1]), np.array([[30001.1, 98765000.0]]))
  - name: a tiny spread that is real
    call: standardise(np.array([[1e-13], [2e-13], [6e-13]]), np.array([[4e-13], [9e-13]]))
  - name: a small spread far from zero
    call: standardise(np.array([[10000001.0], [10000002.0], [10000006.0]]), np.array([[10000009.0]]))
mistakes:
  - message: You scale the new rows by their own mean and deviation. Both must come from `X_train`.
    code: |
      import numpy as np

      def standardise(X_train, X_new):
          X_train = X_new
          constant = np.ptp(X_train, axis=0) == 0
          sigma = np.where(constant, 1.0, X_train.std(axis=0))
          return (X_new - X_train.mean(axis=0)) / sigma
  - message: The new rows help to set the scale, so they leak into the model. Use `X_train` alone.
    code: |
      import numpy as np

      def standardise(X_train, X_new):
          X_train = np.vstack([X_train, X_new])
          constant = np.ptp(X_train, axis=0) == 0
          sigma = np.where(constant, 1.0, X_train.std(axis=0))
          return (X_new - X_train.mean(axis=0)) / sigma
  - message: Your variance divides by `n - 1`. This exercise divides by `n`.
    code: |
      import numpy as np

      def standardise(X_train, X_new):
          constant = np.ptp(X_train, axis=0) == 0
          sigma = np.where(constant, 1.0, X_train.std(axis=0, ddof=1))
          return (X_new - X_train.mean(axis=0)) / sigma
  - message: A constant column slips through when rounding leaves its deviation just above 0. Test whether its largest
      and smallest values are equal.
    code: |
      import numpy as np

      def standardise(X_train, X_new):
          constant = X_train.std(axis=0) == 0
          sigma = np.where(constant, 1.0, X_train.std(axis=0))
          return (X_new - X_train.mean(axis=0)) / sigma
  - message: No threshold on the deviation tells a constant column from one with a tiny spread. Test whether its largest
      and smallest values are equal.
    code: |
      import numpy as np

      def standardise(X_train, X_new):
          constant = X_train.std(axis=0) < 1e-12
          sigma = np.where(constant, 1.0, X_train.std(axis=0))
          return (X_new - X_train.mean(axis=0)) / sigma
alternatives:
  - |
    import numpy as np

    def standardise(X_train, X_new):
        columns = []
        for old, new in zip(X_train.T, X_new.T):
            mu = old.sum() / len(old)
            sigma = np.sqrt(np.mean((old - mu) ** 2))
            columns.append((new - mu) / (1 if np.all(old == old[0]) else sigma))
        return np.column_stack(columns)
  - |
    import numpy as np


    def standardise(X_train, X_new):
        constant = np.ptp(X_train, axis=0) == 0
        scale = np.where(constant, 1.0, X_train.std(axis=0))
        return (X_new - X_train.mean(axis=0)) / scale
plots:
  - title: A shift stays visible
    caption: The training cloud is centred on the origin. The new rows really are larger in the first column, and they
      stay to the right. Scaling them by their own mean would have hidden that.
    x_label: first column, scaled
    y_label: second column, scaled
    equal_axes: true
    setup: |
      train = rng.normal([40, 30_000], [8, 6000], size=(80, 2))
      later = rng.normal([64, 30_000], [8, 6000], size=(30, 2))
      a, b = np.asarray(standardise(train, train)), np.asarray(standardise(train, later))
    points:
      - name: training rows
        x: a[:, 0]
        y: a[:, 1]
      - name: new rows
        x: b[:, 0]
        y: b[:, 1]
follow_up:
  question: A service scales each request by that request's own mean and deviation. What does the model see when a
    request holds a single row?
  answer: |
    A row of zeros, whatever was sent, since one value is its own mean. With larger requests the fault is harder to
    notice: a row's prediction depends on which other rows came with it. A fitted transform treats each row alone.
related: [outlier-fences, leak-free-pipeline]
