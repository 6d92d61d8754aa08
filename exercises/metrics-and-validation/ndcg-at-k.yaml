format: 1
title: NDCG for ranked results
difficulty: medium
order: 100
prompt: |
  A search result is not just relevant or irrelevant, and few people read past the first handful. **Discounted
  cumulative gain** rewards a ranking for putting the most relevant items at the top:

  $$
  \text{DCG} = \sum_{j=1}^{\min(k,\, m)} \frac{2^{r_j} - 1}{\log_2(j + 1)}
  $$

  A query has $m$ items, which are ranked by the model's scores, highest first. $r_j$ is the relevance grade of the item
  in place $j$, and only the first $k$ places count. Some queries have more good items than others, so the **normalised**
  DCG divides by the DCG of the best possible ranking of all $m$ items, with the same $k$.

  Write `ndcg(relevance, scores, k)`, which returns an array of shape `(n,)` with the NDCG of each of $n$ queries.

  - `relevance` has shape `(n, m)` and holds ints from 0 to 5. `scores` has the same shape and holds finite ints or
    floats. Each row is a query. Either may be a nested list or an array, with $n \ge 1$ and $m \ge 1$.
  - Among items with equal scores, the one in the **earlier column** ranks first.
  - `k` is a positive int, and may exceed $m$.
  - A query whose grades are all 0 gets 0.0.
entrypoint: ndcg
starter: |
  import numpy as np


  def ndcg(relevance, scores, k):
      """Return the NDCG of the first k places for each query, shape (n,).

      relevance: (n, m) true grades
      scores: (n, m) the model's scores
      """
      ...
solution: |
  import numpy as np


  def ndcg(relevance, scores, k):
      gains = 2.0 ** np.asarray(relevance) - 1
      ranking = np.argsort(np.negative(scores), axis=1, kind="stable")
      shown = np.take_along_axis(gains, ranking, axis=1)[:, :k]
      ideal = np.sort(gains, axis=1)[:, ::-1][:, :k]
      discounts = 1 / np.log2(np.arange(shown.shape[1]) + 2)
      dcg, best = shown @ discounts, ideal @ discounts
      return np.divide(dcg, best, out=np.zeros(len(dcg)), where=best != 0)
rules:
  vectorised: true
hints:
  - You need each row's gains in two orders, by score and by the gains themselves. The same discounts apply to both.
  - Sorting upwards and reversing also reverses the ties. Sort the negated scores with `kind="stable"` instead, and apply
    that order to each row with `np.take_along_axis`.
  - Cut both sorted tables to `[:, :k]`, and multiply each by `1 / np.log2(np.arange(width) + 2)` with `@`, where `width`
    is the number of columns left. Divide only where the ideal DCG is not 0.
examples:
  - call: ndcg([[1, 0, 2]], [[0.9, 0.5, 0.1]], 3)
    expect: [0.68852888]
    explain: The gains come in the order 1, 0, 3, so the DCG is $1 + 0 + 3/2$. The best order is 3, 1, 0, which gives
      $3 + 1/\log_2 3 \approx 3.631$.
  - call: ndcg([[1, 2], [0, 0]], [[4, 4], [1, 2]], 1)
    expect: [0.33333333, 0.0]
    explain: In the first query the tie goes to the earlier item, with a gain of 1 where 3 was possible. The second query
      has nothing to find.
tests:
  - name: random queries
    setup: |
      relevance = rng.integers(0, 4, size=(n, 5))
      scores = rng.normal(size=(n, 5)).round(2)
    call: ndcg(relevance, scores, 3)
    sizes: [1, 6, 200]
  - name: long lists with many ties
    setup: |
      relevance = rng.integers(0, 6, size=(3, 60))
      scores = rng.integers(0, 3, size=(3, 60))
    call: ndcg(relevance, scores, 10)
  - name: k exceeds the number of items
    call: ndcg([[0, 3, 1], [5, 0, 2]], [[0.3, 0.2, 0.1], [-1.0, -3.0, -2.0]], 10)
  - name: the best item is below the cut
    call: ndcg([[1, 1, 0, 4]], [[4.0, 3.0, 2.0, 1.0]], 2)
  - name: one item for each query
    call: ndcg([[1], [0], [4]], [[0.1], [0.2], [0.3]], 1)
mistakes:
  - message: You use each grade as its own gain. The gain here is `2**grade - 1`.
    code: |
      import numpy as np

      def ndcg(relevance, scores, k):
          gains = np.asarray(relevance, dtype=float)
          ranking = np.argsort(np.negative(scores), axis=1, kind="stable")
          shown = np.take_along_axis(gains, ranking, axis=1)[:, :k]
          ideal = np.sort(gains, axis=1)[:, ::-1][:, :k]
          discounts = 1 / np.log2(np.arange(shown.shape[1]) + 2)
          dcg, best = shown @ discounts, ideal @ discounts
          return np.divide(dcg, best, out=np.zeros(len(dcg)), where=best != 0)
  - message: Your ideal ranking only rearranges the `k` items that were shown. It should choose the best `k` of all the
      items.
    code: |
      import numpy as np

      def ndcg(relevance, scores, k):
          gains = 2.0 ** np.asarray(relevance) - 1
          ranking = np.argsort(np.negative(scores), axis=1, kind="stable")
          shown = np.take_along_axis(gains, ranking, axis=1)[:, :k]
          ideal = np.sort(shown, axis=1)[:, ::-1][:, :k]
          discounts = 1 / np.log2(np.arange(shown.shape[1]) + 2)
          dcg, best = shown @ discounts, ideal @ discounts
          return np.divide(dcg, best, out=np.zeros(len(dcg)), where=best != 0)
  - message: Ties go to the later column, as happens when an upward sort is reversed. Use a stable sort of the negated
      scores.
    code: |
      import numpy as np

      def ndcg(relevance, scores, k):
          gains = 2.0 ** np.asarray(relevance) - 1
          ranking = np.argsort(scores, axis=1, kind="stable")[:, ::-1]
          shown = np.take_along_axis(gains, ranking, axis=1)[:, :k]
          ideal = np.sort(gains, axis=1)[:, ::-1][:, :k]
          discounts = 1 / np.log2(np.arange(shown.shape[1]) + 2)
          dcg, best = shown @ discounts, ideal @ discounts
          return np.divide(dcg, best, out=np.zeros(len(dcg)), where=best != 0)
  - message: A query with no relevant item gives 0/0. It should get 0.0.
    code: |
      import numpy as np

      def ndcg(relevance, scores, k):
          gains = 2.0 ** np.asarray(relevance) - 1
          ranking = np.argsort(np.negative(scores), axis=1, kind="stable")
          shown = np.take_along_axis(gains, ranking, axis=1)[:, :k]
          ideal = np.sort(gains, axis=1)[:, ::-1][:, :k]
          discounts = 1 / np.log2(np.arange(shown.shape[1]) + 2)
          dcg, best = shown @ discounts, ideal @ discounts
          return dcg / best
alternatives:
  - |
    import numpy as np

    def ndcg(relevance, scores, k):
        grades = np.array(relevance)

        def dcg(key):
            place = (-np.array(key)).argsort(kind="stable").argsort() + 1
            return ((2**grades - 1) * (place <= k) / np.log2(place + 1)).sum(axis=1)

        return dcg(scores) / np.maximum(dcg(grades), 1)
  - |
    import numpy as np


    def dcg(gains, keys, k):
        top = np.argsort(-keys, axis=1, kind="stable")[:, :k]
        discounts = np.log2(np.arange(top.shape[1]) + 2)
        return (np.take_along_axis(gains, top, axis=1) / discounts).sum(axis=1)


    def ndcg(relevance, scores, k):
        gains = 2.0 ** np.asarray(relevance) - 1
        ideal = dcg(gains, gains, k)
        return dcg(gains, np.asarray(scores), k) / np.where(ideal > 0, ideal, 1)
equivalent:
  - mutant: 'discounts = 2 / np.log2(np.arange(shown.shape[1]) + 2)'
    why: The factor multiplies both the DCG and the ideal DCG, and cancels.
plots:
  - title: One relevant item slides down the list
    caption: Dropping from first place to third halves the score, while dropping from tenth to twelfth hardly matters.
      With `k = 5`, anything below fifth place is worth nothing.
    x_label: place of the relevant item
    y_label: NDCG
    setup: |
      places = np.arange(1, 16)
      relevance, scores = np.eye(15, dtype=int), np.tile(-places, (15, 1))
    curves:
      - {name: k = 15, x: places, y: 'ndcg(relevance, scores, 15)'}
      - {name: k = 5, x: places, y: 'ndcg(relevance, scores, 5)', dashed: true}
follow_up:
  question: Someone stores each query's items from the most relevant to the least, and tests a model that gives every
    item the same score. What does your function report?
  answer: |
    A perfect 1 for every query that has a relevant item, because ties keep the stored order and that order holds the
    answer. A fixed rule for ties is fair only if the columns are in an order that says nothing about relevance. Shuffle
    them first, or give each tied item the mean gain of its tie, which equals the average over all such shuffles.
related: [average-precision]
