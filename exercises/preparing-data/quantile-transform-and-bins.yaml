format: 1
title: Quantile transform and bins
difficulty: medium
order: 70
prompt: |
  Incomes and file sizes are so skewed that standardising leaves nearly all of them in one heap. The **quantile
  transform** spreads them out by replacing each value with its rank among the training values. Cut those ranks into
  equal parts and you have **bins** of roughly equal population.

  $$
  u(x) = \frac{L(x) + E(x) / 2}{n}, \qquad \text{bin}(x) = \min\big(\lfloor B\,u(x) \rfloor,\; B - 1\big)
  $$

  Here $n$ is the number of training values, $L(x)$ is how many of them are less than $x$, and $E(x)$ is how many equal
  it. $B$ is the number of bins, and $\lfloor \cdot \rfloor$ rounds down. There is no interpolation between training
  values.

  Write `quantile_bins(train, new, bins=4)`, which returns the tuple `(u, which)`: the transform and the bin number of
  each new value. Both have shape `(m,)` and follow the order of `new`.

  - `train` has shape `(n,)` and `new` has shape `(m,)`, with $n, m \ge 1$. They are arrays, of ints or floats, in no
    particular order and perhaps with repeats.
  - `bins` is $B \ge 1$. A $u$ exactly on the edge between two bins goes into the upper one. Edges are tested only where
    floats hold them exactly, such as 0.25.
entrypoint: quantile_bins
starter: |
  import numpy as np


  def quantile_bins(train, new, bins=4):
      """Return (each new value's rank among the training values, from 0 to 1; its bin, from 0 to bins - 1).

      train: array of shape (n,)
      new: array of shape (m,)
      """
      ...
solution: |
  import numpy as np


  def quantile_bins(train, new, bins=4):
      ordered = np.sort(train)
      below = np.searchsorted(ordered, new, side="left")
      up_to = np.searchsorted(ordered, new, side="right")
      halves, whole = below + up_to, 2 * len(train)
      return halves / whole, np.minimum(halves * bins // whole, bins - 1)
rules:
  vectorised: true
  keep_arguments: true
hints:
  - Once the training values are sorted, the number below $x$ is the position at which $x$ would be inserted.
  - '`np.searchsorted` gives $L$ with `side="left"`, and $L + E$ with `side="right"`. What is the mean of those two?'
  - Add the two `searchsorted` results and divide by `2 * n` to get `u`. The bins are
    `np.minimum((u * bins).astype(int), bins - 1)`.
examples:
  - call: quantile_bins(np.array([1000, 1, 10, 100]), np.array([1, 50, 1000, 9999]))
    expect: ([0.125, 0.5, 0.875, 1.0], [0, 2, 3, 3])
    explain: Two of the four values are below 50, so its $u$ is 0.5, on the lower edge of bin 2. A $u$ of 1 stays in the
      last bin.
  - call: quantile_bins(np.array([0, 0, 0, 0, 9]), np.array([0, 9, -3]), bins=2)
    expect: ([0.4, 0.9, 0.0], [0, 1, 0])
    explain: The four zeros share the middle of their ranks, $(0 + 4/2)/5$.
tests:
  - name: skewed values
    setup: |
      train = rng.lognormal(size=n).round(2)
      new = np.append(rng.lognormal(size=n).round(2), train[0])
    call: quantile_bins(train, new)
    sizes: [1, 7, 1000]
  - name: many repeats
    setup: |
      train = rng.poisson(1.5, size=n)
    call: quantile_bins(train, np.arange(5, -2, -1), bins=8)
    sizes: [1, 40]
  - name: a constant column
    call: quantile_bins(np.array([2.5, 2.5, 2.5]), np.array([2.4, 2.5, 2.6]), bins=3)
  - name: one bin
    call: quantile_bins(np.array([3, 1, 2]), np.array([0, 2, 8]), bins=1)
  - name: integer training values and fractional new ones
    call: quantile_bins(np.array([4, -2, 1, 7, 3, 9, 0]), np.array([3.5, -1.5, 8.9]), bins=5)
mistakes:
  - message: Training values equal to `x` count in full in your ranks. Each should count as a half.
    code: |
      import numpy as np

      def quantile_bins(train, new, bins=4):
          ordered = np.sort(train)
          below = np.searchsorted(ordered, new, side="right")
          up_to = np.searchsorted(ordered, new, side="right")
          halves, whole = below + up_to, 2 * len(train)
          return halves / whole, np.minimum(halves * bins // whole, bins - 1)
  - message: You count only the training values below `x`. Add half of those that equal it.
    code: |
      import numpy as np

      def quantile_bins(train, new, bins=4):
          ordered = np.sort(train)
          below = np.searchsorted(ordered, new, side="left")
          up_to = np.searchsorted(ordered, new, side="left")
          halves, whole = below + up_to, 2 * len(train)
          return halves / whole, np.minimum(halves * bins // whole, bins - 1)
  - message: A value above all the training values gets a bin of its own. Keep it in the last one, `bins - 1`.
    code: |
      import numpy as np

      def quantile_bins(train, new, bins=4):
          ordered = np.sort(train)
          below = np.searchsorted(ordered, new, side="left")
          up_to = np.searchsorted(ordered, new, side="right")
          halves, whole = below + up_to, 2 * len(train)
          return halves / whole, halves * bins // whole
  - message: You search the training values without sorting them. `np.searchsorted` assumes that they are in order.
    code: |
      import numpy as np

      def quantile_bins(train, new, bins=4):
          ordered = train
          below = np.searchsorted(ordered, new, side="left")
          up_to = np.searchsorted(ordered, new, side="right")
          halves, whole = below + up_to, 2 * len(train)
          return halves / whole, np.minimum(halves * bins // whole, bins - 1)
alternatives:
  - |
    import numpy as np

    def quantile_bins(train, new, bins=4):
        u = (train < new[:, None]).mean(axis=1) + (train == new[:, None]).mean(axis=1) / 2
        return u, np.digitize(u + 1e-12, np.arange(1, bins) / bins)
  - |
    import numpy as np


    def quantile_bins(train, new, bins=4):
        ordered = np.sort(train)
        less = np.searchsorted(ordered, new, side="left")
        equal = np.searchsorted(ordered, new, side="right") - less
        u = (less + equal / 2) / len(train)
        return u, np.minimum(np.floor(bins * u), bins - 1).astype(int)
plots:
  - title: Steep where the data is dense
    caption: The transform rises fastest among the many small values and flattens in the long tail. Each of the four
      bins holds a quarter of the training values, so the last is far wider than the rest.
    x_label: value
    y_label: transformed value
    setup: |
      grid = np.linspace(0, 8, 321)
      u, which = quantile_bins(rng.lognormal(size=400), grid)
    curves:
      - name: u
        x: grid
        y: u
      - name: bin number ÷ 4
        x: grid
        y: np.asarray(which) / 4
follow_up:
  question: Would taking logarithms of a positive column first change the result? What does the transform throw away?
  answer: |
    It would change nothing. Any strictly increasing function keeps the order, and the order is all that the transform
    uses. That is why an outlier cannot harm it, and it is also the price: distances are lost. A value just above the
    training maximum and one a thousand times larger both become 1.
related: [outlier-fences, one-hot-unseen-categories]
