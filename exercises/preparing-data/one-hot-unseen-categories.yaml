format: 1
title: One-hot with unseen categories
difficulty: easy
order: 20
prompt: |
  Numbering bus, car and tram as 0, 1 and 2 tells a model that a car is halfway between the other two. **One-hot
  encoding** makes no such claim, because each category gets a column of its own. The training data fixes those
  columns, and sooner or later a category arrives that has none.

  Let $c_0 < c_1 < \dots < c_{k-1}$ be the $k$ distinct training values, sorted, and let $v_i$ be new value $i$. Then

  $$
  H_{ij} = \begin{cases} 1 & \text{if } v_i = c_j \\ 0 & \text{otherwise} \end{cases}
  $$

  Write `one_hot(train, new)`, which returns the tuple `(categories, H)`.

  - `train` has shape `(n,)` and `new` has shape `(m,)`, with $n, m \ge 1$. They are lists or arrays, and hold either
    lower-case strings (both of them) or ints (both of them).
  - `categories` is a list or array of the $k$ sorted values.
  - `H` has shape `(m, k)` and holds the numbers 0 and 1, not booleans. An unseen value gets a row of zeros.

  A loop over the categories is fine.
entrypoint: one_hot
starter: |
  import numpy as np


  def one_hot(train, new):
      """Return (the sorted training categories, a 0/1 matrix with a row for each new value).

      train: n strings or ints
      new: m values of the same kind, some perhaps unseen
      """
      ...
solution: |
  import numpy as np


  def one_hot(train, new):
      categories = np.unique(train)
      matches = np.asarray(new)[:, None] == categories
      return categories.tolist(), matches.astype(int)
rules:
  vectorised: true
hints:
  - '`np.unique` gives the distinct values in sorted order, for strings as well as numbers.'
  - Compare every new value with every category at once. A column of shape `(m, 1)` and a row of shape `(k,)` broadcast
    to `(m, k)`.
  - Take `np.asarray(new)[:, None] == np.unique(train)` and convert it with `.astype(int)`. An unseen value matches
    nothing, so it needs no special case.
examples:
  - call: one_hot(["tram", "bus", "tram", "car"], ["car", "tram"])
    expect: (["bus", "car", "tram"], [[0, 1, 0], [0, 0, 1]])
    explain: There is a column for the bus, although no new value uses it.
  - call: one_hot([30, 10], [10, 20, 30])
    expect: ([10, 30], [[1, 0], [0, 0], [0, 1]])
    explain: 20 was not in the training data, so its row is all zeros.
tests:
  - name: random codes
    setup: |
      train = rng.choice([-3, 2, 5, 11, 40], size=n)
      new = rng.choice([-7, -3, 2, 4, 5, 11, 40, 90], size=n + 1)
    call: one_hot(train, new)
    sizes: [1, 6, 300]
  - name: unseen words before, between and after the known ones
    call: one_hot(np.array(["oak", "elm", "oak"]), np.array(["ash", "fir", "yew", "oak"]))
  - name: a longer word that starts like a known one
    call: one_hot(["car", "van"], ["caravan", "van", "ca"])
  - name: one category and one new value
    call: one_hot(["red", "red"], ["red"])
  - name: nothing is known
    call: one_hot([0, 1, 2], [3, -1])
mistakes:
  - message: Your columns come from the new values. The model was trained on the columns of `train`, so use those.
    code: |
      import numpy as np

      def one_hot(train, new):
          categories = np.unique(new)
          matches = np.asarray(new)[:, None] == categories
          return categories.tolist(), matches.astype(int)
  - message: An unseen value adds a column in your version. The columns come from `train` alone, and an unseen value
      gets a row of zeros.
    code: |
      import numpy as np

      def one_hot(train, new):
          categories = np.union1d(train, new)
          matches = np.asarray(new)[:, None] == categories
          return categories.tolist(), matches.astype(int)
  - message: Your categories are in order of first appearance. Sort them.
    code: |
      import numpy as np

      def one_hot(train, new):
          categories = np.array(list(dict.fromkeys(train)))
          matches = np.asarray(new)[:, None] == categories
          return categories.tolist(), matches.astype(int)
  - message: An unseen value borrows the column of a neighbouring category. Set a 1 only where the value really equals
      the category.
    code: |
      import numpy as np

      def one_hot(train, new):
          categories = np.unique(train)
          matches = np.eye(len(categories))[np.minimum(np.searchsorted(categories, new), len(categories) - 1)]
          return categories.tolist(), matches.astype(int)
alternatives:
  - |
    import numpy as np

    def one_hot(train, new):
        categories = np.array(sorted(set(train)))
        H = np.zeros((len(new), len(categories)))
        for j, category in enumerate(categories):
            H[np.array(new) == category, j] = 1
        return categories, H
  - |
    import numpy as np


    def one_hot(train, new):
        categories = np.unique(train)
        matches = np.asarray(new)[:, None] == categories
        return categories, matches.astype(int)
follow_up:
  question: The columns of a training row always add up to 1, so people often drop the first one. What then happens to
    an unseen category?
  answer: |
    It is taken for the dropped category, because both are now a row of zeros. Dropping a column gives an unpenalised
    linear model with an intercept a unique solution. With an L2 penalty on the weights the solution is unique anyway,
    so you can keep every column and let zeros mean "none of these".
related: [out-of-fold-target-encoding, bag-of-words-tf-idf]
