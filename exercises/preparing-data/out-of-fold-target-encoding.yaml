format: 1
title: Target encoding without leakage
difficulty: hard
order: 130
prompt: |
  A column with thousands of postcodes is too wide to one-hot encode. **Target encoding** replaces each category with
  the mean target of its rows. Done naively it leaks: a postcode that occurs once is replaced by that row's own answer.
  So the training rows are dealt into **folds**, and each is encoded from the other folds alone.

  From a set $R$ of training rows, category $c$ is encoded as

  $$
  e(c, R) = \frac{S + a \, \mu}{N + a}
  $$

  Here $N$ is the number of rows in $R$ with category $c$, and $S$ is the sum of their targets. The **prior** $\mu$ is
  the mean target of all the rows in $R$, and the **smoothing** $a \ge 0$ pulls rare categories towards it. If $N = 0$
  the encoding is $\mu$, even when $a = 0$.

  Write `target_encode(categories, y, folds, new, smoothing=1.0)`, which returns the tuple `(train_codes, new_codes)`.

  - `train_codes` has shape `(n,)`. For each training row, $R$ is every row **outside its fold**. That goes for the
    prior too.
  - `new_codes` has shape `(m,)`. For each new value, $R$ is all the training rows.
  - `categories` has shape `(n,)` and `new` has shape `(m,)`, with $n \ge 2$ and $m \ge 1$. They are arrays, both of
    ints or both of strings. `new` may hold categories that training did not.
  - `y` is an array of $n$ ints or floats.
  - `folds` is an array of $n$ ints that name each row's fold. They need not be consecutive, and at least two differ.

  There can be as many folds as rows, so a loop over the folds counts as a loop over the samples. A table with a cell
  for each fold and category will fit in memory.
entrypoint: target_encode
starter: |
  import numpy as np


  def target_encode(categories, y, folds, new, smoothing=1.0):
      """Return (out-of-fold encodings of the training rows, encodings of the new values).

      categories, y, folds: arrays of shape (n,)
      new: array of shape (m,)
      """
      ...
solution: |
  import numpy as np


  def blend(total, count, prior, smoothing):
      return prior + (total - count * prior) / np.where(count > 0, count + smoothing, np.inf)


  def target_encode(categories, y, folds, new, smoothing=1.0):
      names, codes = np.unique(np.concatenate([categories, new]), return_inverse=True)
      old, fresh = codes[: len(y)], codes[len(y) :]
      fold_names, fold = np.unique(folds, return_inverse=True)
      counts = np.zeros((len(fold_names), len(names)), dtype=int)
      totals = np.zeros(counts.shape)
      np.add.at(counts, (fold, old), 1)
      np.add.at(totals, (fold, old), y)

      all_counts, all_totals = counts.sum(axis=0), totals.sum(axis=0)
      other_counts, other_totals = all_counts - counts, all_totals - totals
      priors = other_totals.sum(axis=1) / other_counts.sum(axis=1)
      train_codes = blend(other_totals[fold, old], other_counts[fold, old], priors[fold], smoothing)
      return train_codes, blend(all_totals[fresh], all_counts[fresh], y.mean(), smoothing)
rules:
  vectorised: true
hints:
  - A sum over the other folds is the sum over everything, less the sum over this fold. The same is true of a count.
  - Number the categories and the folds with `np.unique(..., return_inverse=True)`. Then build two tables with a row for
    each fold and a column for each category, one of counts and one of target sums.
  - Fill the tables with `np.add.at(totals, (fold, code), y)`. Then `totals.sum(axis=0) - totals` holds every $S$, its row
    sums divided by those of the counts are the priors, and `[fold, code]` picks out each training row's cell.
examples:
  - setup: |
      categories, y = np.array(["a", "b", "a", "b"]), np.array([1, 0, 1, 1])
    call: target_encode(categories, y, np.array([0, 0, 1, 1]), np.array(["b", "z"]), smoothing=2)
    expect: ([1.0, 1.0, 0.66666667, 0.33333333], [0.625, 0.75])
    explain: The last row sees only fold 0, where the prior is 0.5 and `b` has one target of 0, so it gets
      $(0 + 2 \times 0.5)/3$. The new values see all four rows, and the unseen `z` gets their mean.
  - call: target_encode(np.array([7, 7, 9]), np.array([10, 20, 90]), np.array([0, 1, 2]), np.array([9]), smoothing=0)
    expect: ([20.0, 10.0, 15.0], [90.0])
    explain: Each 7 gets the other's target. The only 9 gets the mean of the other two rows, and no trace of its own 90.
tests:
  - name: many small folds
    setup: |
      categories = rng.integers(0, 4, size=n)
      y = rng.normal(categories, 1).round(2)
      folds = rng.permutation(n) % max(2, n // 2)
    call: target_encode(categories, y, folds, rng.integers(0, 6, size=3))
    sizes: [2, 9, 200]
  - name: three folds and yes/no targets
    setup: |
      categories = rng.choice(["north", "south", "east", "west"], size=n)
      y = rng.integers(0, 2, size=n)
      folds = rng.permutation(n) % 3
    call: target_encode(categories, y, folds, np.array(["west", "northern", "east"]), smoothing=2.5)
    sizes: [2, 40]
  - name: a category confined to one fold, with no smoothing
    setup: |
      categories, y = np.array([1, 1, 2, 2, 2]), np.array([4.0, 8.0, 1.0, 2.0, 6.0])
    call: target_encode(categories, y, np.array([0, 0, 0, 1, 1]), np.array([0, 1, 2, 3]), smoothing=0)
  - name: uneven folds with odd names
    setup: |
      categories, y = np.array([-5, 300, -5, -5, 300, 8]), np.array([3, -1, 7, 2, 5, 11])
    call: target_encode(categories, y, np.array([40, -1, 40, 7, 40, 40]), np.array([8, -5]), smoothing=0.5)
  - name: a single category
    call: target_encode(np.array([3, 3, 3]), np.array([0.5, 1.5, 7.0]), np.array([1, 2, 2]), np.array([3]))
mistakes:
  - message: Each training row is encoded from all the rows, its own target included. Leave out its whole fold.
    code: |
      import numpy as np

      def blend(total, count, prior, smoothing):
          return prior + (total - count * prior) / np.where(count > 0, count + smoothing, np.inf)

      def target_encode(categories, y, folds, new, smoothing=1.0):
          names, codes = np.unique(np.concatenate([categories, new]), return_inverse=True)
          old, fresh = codes[: len(y)], codes[len(y) :]
          fold_names, fold = np.unique(folds, return_inverse=True)
          counts = np.zeros((len(fold_names), len(names)), dtype=int)
          totals = np.zeros(counts.shape)
          np.add.at(counts, (fold, old), 1)
          np.add.at(totals, (fold, old), y)

          all_counts, all_totals = counts.sum(axis=0), totals.sum(axis=0)
          other_counts, other_totals = np.tile(all_counts, (len(counts), 1)), np.tile(all_totals, (len(counts), 1))
          priors = other_totals.sum(axis=1) / other_counts.sum(axis=1)
          train_codes = blend(other_totals[fold, old], other_counts[fold, old], priors[fold], smoothing)
          return train_codes, blend(all_totals[fresh], all_counts[fresh], y.mean(), smoothing)
  - message: Your prior for the training rows is the mean of all the targets, so a little of each row's own answer leaks
      in. Take the prior from the other folds too.
    code: |
      import numpy as np

      def blend(total, count, prior, smoothing):
          return prior + (total - count * prior) / np.where(count > 0, count + smoothing, np.inf)

      def target_encode(categories, y, folds, new, smoothing=1.0):
          names, codes = np.unique(np.concatenate([categories, new]), return_inverse=True)
          old, fresh = codes[: len(y)], codes[len(y) :]
          fold_names, fold = np.unique(folds, return_inverse=True)
          counts = np.zeros((len(fold_names), len(names)), dtype=int)
          totals = np.zeros(counts.shape)
          np.add.at(counts, (fold, old), 1)
          np.add.at(totals, (fold, old), y)

          all_counts, all_totals = counts.sum(axis=0), totals.sum(axis=0)
          other_counts, other_totals = all_counts - counts, all_totals - totals
          train_codes = blend(other_totals[fold, old], other_counts[fold, old], y.mean(), smoothing)
          return train_codes, blend(all_totals[fresh], all_counts[fresh], y.mean(), smoothing)
  - message: With no smoothing, a category that has no rows to learn from gives 0/0. It should get the prior.
    code: |
      import numpy as np

      def blend(total, count, prior, smoothing):
          return (total + smoothing * prior) / (count + smoothing)

      def target_encode(categories, y, folds, new, smoothing=1.0):
          names, codes = np.unique(np.concatenate([categories, new]), return_inverse=True)
          old, fresh = codes[: len(y)], codes[len(y) :]
          fold_names, fold = np.unique(folds, return_inverse=True)
          counts = np.zeros((len(fold_names), len(names)), dtype=int)
          totals = np.zeros(counts.shape)
          np.add.at(counts, (fold, old), 1)
          np.add.at(totals, (fold, old), y)

          all_counts, all_totals = counts.sum(axis=0), totals.sum(axis=0)
          other_counts, other_totals = all_counts - counts, all_totals - totals
          priors = other_totals.sum(axis=1) / other_counts.sum(axis=1)
          train_codes = blend(other_totals[fold, old], other_counts[fold, old], priors[fold], smoothing)
          return train_codes, blend(all_totals[fresh], all_counts[fresh], y.mean(), smoothing)
  - message: Rows that share a fold and a category count only once. `table[fold, code] += y` does not add up repeated
      indices, but `np.add.at` does.
    code: |
      import numpy as np

      def blend(total, count, prior, smoothing):
          return prior + (total - count * prior) / np.where(count > 0, count + smoothing, np.inf)

      def target_encode(categories, y, folds, new, smoothing=1.0):
          names, codes = np.unique(np.concatenate([categories, new]), return_inverse=True)
          old, fresh = codes[: len(y)], codes[len(y) :]
          fold_names, fold = np.unique(folds, return_inverse=True)
          counts = np.zeros((len(fold_names), len(names)), dtype=int)
          totals = np.zeros(counts.shape)
          counts[fold, old] += 1
          totals[fold, old] += y

          all_counts, all_totals = counts.sum(axis=0), totals.sum(axis=0)
          other_counts, other_totals = all_counts - counts, all_totals - totals
          priors = other_totals.sum(axis=1) / other_counts.sum(axis=1)
          train_codes = blend(other_totals[fold, old], other_counts[fold, old], priors[fold], smoothing)
          return train_codes, blend(all_totals[fresh], all_counts[fresh], y.mean(), smoothing)
alternatives:
  - |
    import numpy as np

    def target_encode(categories, y, folds, new, smoothing=1.0):
        def encode(values, visible):
            prior = (visible * y).sum(axis=1) / visible.sum(axis=1)
            same = visible & (values[:, None] == categories)
            N = same.sum(axis=1)
            return np.divide((same * y).sum(axis=1) + smoothing * prior, N + smoothing, out=prior, where=N > 0)

        return encode(categories, folds[:, None] != folds), encode(new, np.ones((len(new), len(y)), dtype=bool))
  - |
    import numpy as np


    def smoothed(total, count, prior, smoothing):
        return np.where(count > 0, (total + smoothing * prior) / (np.maximum(count, 1) + smoothing), prior)


    def target_encode(categories, y, folds, new, smoothing=1.0):
        names, codes = np.unique(np.concatenate([categories, new]), return_inverse=True)
        cat, new_cat = codes[:len(y)], codes[len(y):]
        _, fold = np.unique(folds, return_inverse=True)
        sums = np.zeros((fold.max() + 1, len(names)))
        counts = np.zeros_like(sums)
        np.add.at(sums, (fold, cat), y)
        np.add.at(counts, (fold, cat), 1)

        all_sums, all_counts = sums.sum(axis=0), counts.sum(axis=0)
        other_sums, other_counts = all_sums - sums, all_counts - counts
        priors = other_sums.sum(axis=1) / other_counts.sum(axis=1)
        return (
            smoothed(other_sums[fold, cat], other_counts[fold, cat], priors[fold], smoothing),
            smoothed(all_sums[new_cat], all_counts[new_cat], y.mean(), smoothing),
        )
plots:
  - title: A signal made from nothing
    caption: The targets are pure noise, and each category has two rows. Encoded as if they were new, the training rows
      see their own targets and show a strong trend. Encoded out of fold, they rightly show none.
    x_label: encoding
    y_label: target
    setup: |
      categories, y = np.arange(200) // 2, rng.normal(size=200)
      honest, leaky = target_encode(categories, y, np.arange(200) % 5, categories)
    points:
      - name: from all the rows
        x: leaky
        y: y
      - name: out of fold
        x: honest
        y: y
follow_up:
  question: Giving every row its own fold uses the most data. Why can it still leak?
  answer: |
    With no smoothing, a row with target $y_i$ gets $(S - y_i)/(N - 1)$, where $S$ and $N$ now cover its whole category.
    Within a category, the encoding therefore falls as the row's own target rises, and a flexible model such as a deep
    tree can read the target straight back. With a few large folds, all of a category's rows in one fold share a value,
    which makes that far harder.
related: [one-hot-unseen-categories, leak-free-pipeline]
