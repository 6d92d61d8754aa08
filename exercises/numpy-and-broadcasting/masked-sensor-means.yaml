format: 1
title: Means through a mask
difficulty: easy
order: 30
prompt: |
  Sensors fail in untidy ways. One reports −999 when its battery is flat, and another reports NaN, "not a number". A
  single such reading ruins a mean. A **mask**, an array of booleans, lets you leave them out without a loop.

  Call a reading **valid** if it lies between `low` and `high`, both included. NaN is never valid. The mean for sensor
  $j$ is

  $$
  \bar x_j = \frac{1}{|V_j|} \sum_{i \in V_j} x_{ij}
  $$

  where $x_{ij}$ is its reading at time $i$, $V_j$ is the set of times at which its reading is valid, and $|V_j|$ is how
  many there are.

  Write `valid_means(readings, low, high)`, which returns these means as an array of shape `(d,)`.

  - `readings` is a float array of shape `(n, d)`, with a row for each time and a column for each sensor, and
    $n, d \ge 1$. It can hold NaN and infinities.
  - `low` and `high` are finite numbers, with `low <= high`.
  - A sensor with no valid readings gets the mean NaN.
entrypoint: valid_means
starter: |
  import numpy as np


  def valid_means(readings, low, high):
      """Return each column's mean over its readings from low to high, shape (d,); NaN if it has none.

      readings: float array of shape (n, d)
      """
      ...
solution: |
  import numpy as np


  def valid_means(readings, low, high):
      valid = (readings >= low) & (readings <= high)
      totals = np.where(valid, readings, 0.0).sum(axis=0)
      with np.errstate(invalid="ignore"):  # 0 / 0 gives the NaN that we want.
          return totals / valid.sum(axis=0)
rules:
  vectorised: true
  keep_arguments: true
hints:
  - A mean is a total divided by a count. Can you get both from an array that says which readings are valid?
  - Join two comparisons with `&`, each in its own brackets. NaN fails both of them. Do not multiply by the mask, because
    NaN times 0 is still NaN.
  - With `valid = (readings >= low) & (readings <= high)`, divide `np.where(valid, readings, 0).sum(axis=0)` by
    `valid.sum(axis=0)`.
examples:
  - call: valid_means(np.array([[10.0, 4.0], [-999.0, 6.0], [20.0, 11.0]]), 0, 50)
    expect: [15.0, 7.0]
    explain: The first sensor has two valid readings, 10 and 20. The second keeps all three.
  - call: valid_means(np.array([[np.nan, 80.0], [50.0, -1.0]]), 0, 50)
    expect: "[50.0, nan]"
    explain: A reading of exactly 50 is valid. The second sensor has nothing left to average.
tests:
  - name: random faults
    setup: |
      readings = rng.normal(15, 8, size=(n, 3)).round(2)
      readings[rng.random((n, 3)) < 0.2] = np.nan
    call: valid_means(readings, 5, 25)
    sizes: [1, 6, 300]
  - name: readings on both limits
    call: valid_means(np.array([[-2.0, 3.0], [1.0, 0.5], [-2.01, 3.01]]), -2, 3)
  - name: zero is a valid reading
    call: valid_means(np.array([[0.0, 0.0], [6.0, 0.0], [99.0, 0.0]]), -10, 10)
  - name: infinities
    call: valid_means(np.array([[np.inf], [2.5], [-np.inf], [3.0]]), 0, 10)
  - name: nothing is valid
    call: valid_means(np.array([[7.0, np.nan, -7.0]]), 1, 1)
mistakes:
  - message: You count the faulty readings as zeros. Divide each total by that sensor's number of valid readings, not by
      `n`.
    code: |
      import numpy as np

      def valid_means(readings, low, high):
          return np.where((readings >= low) & (readings <= high), readings, 0).mean(axis=0)
  - message: A NaN or an infinity still spoils its column, as it does when you multiply by the mask. Replace faulty
      readings with `np.where`.
    code: |
      def valid_means(readings, low, high):
          valid = (readings >= low) & (readings <= high)
          return (readings * valid).sum(axis=0) / valid.sum(axis=0)
  - message: You return one mean for all the sensors. Indexing with a two-dimensional mask gives a flat array, in which
      the columns are lost.
    code: |
      def valid_means(readings, low, high):
          return readings[(readings >= low) & (readings <= high)].mean()
  - message: You leave out readings that equal `low` or `high`. Both limits are valid, so use `>=` and `<=`.
    code: |
      import numpy as np

      def valid_means(readings, low, high):
          return readings.mean(axis=0, where=(readings > low) & (readings < high))
alternatives:
  - |
    import numpy as np

    def valid_means(readings, low, high):
        cleaned = readings.copy()
        cleaned[(cleaned < low) | (cleaned > high)] = np.nan
        return np.nanmean(cleaned, axis=0)
  - |
    import numpy as np


    def valid_means(readings, low, high):
        valid = (readings >= low) & (readings <= high)
        totals = np.where(valid, readings, 0).sum(axis=0)
        counts = valid.sum(axis=0)
        return np.where(counts > 0, totals / np.maximum(counts, 1), np.nan)
plots:
  - title: Twelve thermometers
    caption: Every thermometer is near 20 degrees, but about one reading in ten is the fault code −99. The plain means
      are dragged far below 20, and the masked means are not.
    x_label: sensor
    y_label: mean reading
    setup: |
      readings = rng.normal(20, 1, size=(100, 12))
      readings[rng.random(readings.shape) < 0.1] = -99
    curves:
      - name: valid readings
        x: np.arange(12)
        y: valid_means(readings, -30, 50)
      - name: all readings
        x: np.arange(12)
        y: readings.mean(axis=0)
        dashed: true
follow_up:
  question: Is `~((readings < low) | (readings > high))` the same mask as `(readings >= low) & (readings <= high)`?
  answer: |
    Not where there is a NaN. All four comparisons with NaN are false, so the first mask calls it valid and the second
    does not. Describe the values that you want to keep, and the ones that you never thought of are left out too.
related: [group-means-by-scatter, pad-ragged-batch]
