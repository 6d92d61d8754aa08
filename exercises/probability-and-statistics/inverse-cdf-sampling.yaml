format: 1
title: Sampling by the inverse CDF
difficulty: medium
order: 80
prompt: |
  A random number generator gives you uniform numbers. To draw from another distribution, run its **cumulative
  distribution function** (CDF) backwards: for each uniform $u$, find the point that has probability $u$ to its left.

  Here the distribution is a histogram with $k$ bins. Bin $j$ runs from $e_j$ to $e_{j+1}$, and has a total probability
  proportional to its weight $w_j$, spread evenly across it. At the edges, the CDF is

  $$
  F_0 = 0 \qquad F_{j+1} = \frac{w_0 + \dots + w_j}{w_0 + \dots + w_{k-1}}
  $$

  A draw $u$ selects the one bin $j$ with $F_j \le u < F_{j+1}$, and becomes the value

  $$
  x = e_j + \frac{u - F_j}{F_{j+1} - F_j}\,(e_{j+1} - e_j)
  $$

  Write `sample_histogram(edges, weights, u)`, which returns the tuple `(bins, values)`: the integer $j$ and the float
  $x$ for each draw, as two arrays of shape `(n,)`.

  - `edges` has shape `(k + 1,)`, with $k \ge 1$, and is strictly increasing. Bins may differ in width.
  - `weights` has shape `(k,)`. None is negative, and at least one is positive. A bin of weight 0 is never selected.
  - `u` has shape `(n,)`, with $n \ge 1$ and $0 \le u < 1$. Draw no random numbers of your own.
  - Each input may be a list or an array, of ints or floats.
entrypoint: sample_histogram
starter: |
  import numpy as np


  def sample_histogram(edges, weights, u):
      """Return (bins, values), each of shape (n,): the bin and the value that each draw selects.

      edges: k + 1 increasing bin edges
      weights: k weights, which need not sum to 1
      u: n uniform draws in [0, 1)
      """
      ...
solution: |
  import numpy as np


  def sample_histogram(edges, weights, u):
      edges, u = np.asarray(edges), np.asarray(u)
      cdf = np.append(0.0, np.cumsum(weights))
      cdf = cdf / cdf[-1]
      bins = np.searchsorted(cdf, u, side="right") - 1
      fraction = (u - cdf[bins]) / np.diff(cdf)[bins]
      return bins, edges[bins] + fraction * np.diff(edges)[bins]
rules:
  vectorised: true
hints:
  - Build all $k + 1$ values of $F$ first, from a cumulative sum with a 0 in front.
  - The CDF is sorted, so `np.searchsorted` can place every draw at once. Its `side` decides where a draw that equals
    some $F_j$ goes.
  - Use `bins = np.searchsorted(cdf, u, side="right") - 1`. Then index `cdf`, `edges` and their `np.diff` with `bins` to
    fill in the formula for $x$.
examples:
  - call: sample_histogram([0, 10, 12], [1, 3], [0.1, 0.625])
    expect: ([0, 1], [4.0, 11.0])
    explain: The CDF at the edges is 0, 0.25 and 1. The draw 0.1 is 40% of the way through the first bin's share, and
      0.625 is halfway through the second's.
  - call: sample_histogram([0, 1, 2, 3], [2, 0, 2], [0.5])
    expect: ([2], [2.0])
    exact: true
    explain: The CDF is 0, 0.5, 0.5 and 1. Only the last bin has $F_j \le 0.5 < F_{j+1}$, so the empty bin is passed
      over.
tests:
  - name: random histograms
    setup: |
      edges = (rng.uniform(0.5, 3, size=5).cumsum() - 4).round(2)
      weights = rng.multinomial(37, [0.1, 0.4, 0.2, 0.3])
      u = rng.integers(1, 1000, size=n) / 1000
    call: sample_histogram(edges, weights, u)
    sizes: [1, 8, 600]
  - name: one bin
    call: sample_histogram([-2.0, 6.0], [0.3], [0.0, 0.4, 0.999])
  - name: a draw of 0, and empty bins at both ends
    call: sample_histogram([0, 1, 3, 4, 8, 9], [0, 0, 5, 2, 0], [0.0, 0.3, 0.999999])
  - name: draws exactly on the steps
    call: sample_histogram([1, 2, 4, 5, 9], [1, 1, 0, 2], [0.5, 0.25, 0.75])
    exact: true
  - name: weights that sum to less than 1
    call: sample_histogram([0.0, 0.5, 2.0], [0.02, 0.05], [0.9, 0.2])
mistakes:
  - message: A draw that equals a step of the CDF goes to the bin on its left in your version, which may be empty. It
      belongs on the right, as with `side="right"`.
    code: |
      import numpy as np

      def sample_histogram(edges, weights, u):
          edges, u = np.asarray(edges), np.asarray(u)
          cdf = np.append(0.0, np.cumsum(weights))
          cdf = cdf / cdf[-1]
          bins = np.searchsorted(cdf[1:], u)
          fraction = (u - cdf[bins]) / np.diff(cdf)[bins]
          return bins, edges[bins] + fraction * np.diff(edges)[bins]
  - message: You return the centre of each bin. The value should move across the bin as the draw moves from one step of
      the CDF to the next.
    code: |
      import numpy as np

      def sample_histogram(edges, weights, u):
          edges, u = np.asarray(edges), np.asarray(u)
          cdf = np.append(0.0, np.cumsum(weights))
          cdf = cdf / cdf[-1]
          bins = np.searchsorted(cdf, u, side="right") - 1
          fraction = 0.5
          return bins, edges[bins] + fraction * np.diff(edges)[bins]
  - message: You use the draw itself as the fraction of the way across the bin. Subtract the CDF at the bin's left edge,
      and divide by the bin's probability.
    code: |
      import numpy as np

      def sample_histogram(edges, weights, u):
          edges, u = np.asarray(edges), np.asarray(u)
          cdf = np.append(0.0, np.cumsum(weights))
          cdf = cdf / cdf[-1]
          bins = np.searchsorted(cdf, u, side="right") - 1
          fraction = u
          return bins, edges[bins] + fraction * np.diff(edges)[bins]
  - message: You treat the weights as heights, so wide bins get too many draws. A weight is for the whole bin, whatever
      its width.
    code: |
      import numpy as np

      def sample_histogram(edges, weights, u):
          edges, u = np.asarray(edges), np.asarray(u)
          cdf = np.append(0.0, np.cumsum(weights * np.diff(edges)))
          cdf = cdf / cdf[-1]
          bins = np.searchsorted(cdf, u, side="right") - 1
          fraction = (u - cdf[bins]) / np.diff(cdf)[bins]
          return bins, edges[bins] + fraction * np.diff(edges)[bins]
alternatives:
  - |
    import numpy as np

    def sample_histogram(edges, weights, u):
        e, w = np.array(edges, dtype=float), np.array(weights, dtype=float)
        mass, ends = np.array(u) * w.sum(), w.cumsum()
        j = (mass[:, None] >= ends).sum(axis=1)
        return j, e[j + 1] - (ends[j] - mass) / w[j] * (e[j + 1] - e[j])
  - |
    import numpy as np


    def sample_histogram(edges, weights, u):
        edges, u = np.asarray(edges, dtype=float), np.asarray(u, dtype=float)
        totals = np.append(0, np.cumsum(weights))
        cdf = totals / totals[-1]
        bins = np.searchsorted(cdf, u, side="right") - 1
        share = (u - cdf[bins]) / np.diff(cdf)[bins]
        return bins, edges[bins] + share * np.diff(edges)[bins]
plots:
  - title: Even draws, uneven values
    caption: The draws are evenly spaced along the horizontal axis. Where the line is shallow, 60% of them crowd into
      the values from 2 to 3. It jumps over the empty bin from 3 to 5.
    x_label: uniform draw
    y_label: value
    setup: |
      u = (np.arange(60) + 0.5) / 60
      bins, values = sample_histogram(np.array([0, 2, 3, 5, 8]), np.array([2, 6, 0, 2]), u)
    points:
      - name: draws
        x: u
        y: values
follow_up:
  question: The exponential distribution has the CDF $F(x) = 1 - e^{-\lambda x}$ for $x \ge 0$, with a rate $\lambda >
    0$. How would you sample from it, and why does that work?
  answer: Solve $u = F(x)$ to get $x = -\ln(1 - u) / \lambda$. That value is at most $t$ exactly when $u \le F(t)$, and
    a uniform draw does so with probability $F(t)$. So the values have the CDF $F$. The same argument holds for any
    distribution, provided that you can invert its CDF.
related: [random-walk-metropolis, interpolated-quantiles]
