format: 1
title: Macro, micro and balanced
difficulty: medium
order: 60
prompt: |
  With many classes there is one F1 for each, and how you average them decides whether a rare class matters at all.

  For a class $c$, let $TP_c$ count the samples of that class that were predicted as $c$. Let $t_c$ be how often $c$
  occurs in `y_true`, and $p_c$ how often it occurs in `y_pred`. Its F1 and its recall are

  $$
  F_c = \frac{2\,TP_c}{t_c + p_c} \qquad R_c = \frac{TP_c}{t_c}
  $$

  Write `averaged_scores(y_true, y_pred)`, which returns a dict of four floats:

  | Key | Value |
  | --- | --- |
  | `"macro_f1"` | the plain mean of $F_c$ over every class that occurs in **either** input |
  | `"weighted_f1"` | the mean of $F_c$ with weights $t_c$ |
  | `"micro_f1"` | the F1 of the pooled counts, $2 \sum_c TP_c \,/\, \sum_c (t_c + p_c)$ |
  | `"balanced_accuracy"` | the plain mean of $R_c$ over the classes that occur in **`y_true`** |

  Both inputs are lists or arrays of ints, of shape `(n,)`, with $n \ge 1$. The labels can be any ints, negative or
  with gaps between them. A number that occurs in neither input is not a class.
entrypoint: averaged_scores
starter: |
  import numpy as np


  def averaged_scores(y_true, y_pred):
      """Return a dict with the keys macro_f1, weighted_f1, micro_f1 and balanced_accuracy.

      y_true, y_pred: n class labels, which may be any ints
      """
      ...
solution: |
  import numpy as np


  def averaged_scores(y_true, y_pred):
      classes = np.union1d(y_true, y_pred)
      truth, guess = np.equal.outer(y_true, classes), np.equal.outer(y_pred, classes)
      hits = (truth & guess).sum(axis=0)
      actual, predicted = truth.sum(axis=0), guess.sum(axis=0)
      f1 = 2 * hits / (actual + predicted)
      present = actual > 0
      return {
          "macro_f1": float(f1.mean()),
          "weighted_f1": float(np.average(f1, weights=actual)),
          "micro_f1": float(hits.sum() / len(y_true)),
          "balanced_accuracy": float((hits[present] / actual[present]).mean()),
      }
rules:
  vectorised: true
hints:
  - Find the classes first. Then you need three counts for each, which are $TP_c$, $t_c$ and $p_c$.
  - The classes are `np.union1d(y_true, y_pred)`. Comparing a column of labels with the row of classes gives a table of
    bools, whose column sums are counts.
  - With `truth = np.equal.outer(y_true, classes)` and `guess` made likewise, the hits are `(truth & guess).sum(axis=0)`.
    Only the recalls can divide by zero, so keep just the classes with $t_c > 0$ for those.
examples:
  - call: averaged_scores([0, 0, 0, 1, 2], [0, 0, 0, 1, 1])
    expect: {macro_f1: 0.55555556, weighted_f1: 0.73333333, micro_f1: 0.8, balanced_accuracy: 0.66666667}
    explain: The three F1 scores are 1, $2/3$ and 0, with weights 3, 1 and 1. The recalls are 1, 1 and 0. One missed
      sample costs the macro average far more than the micro average.
  - call: averaged_scores([5, 5, 5, 5], [5, 9, 9, 9])
    expect: {macro_f1: 0.2, weighted_f1: 0.4, micro_f1: 0.25, balanced_accuracy: 0.25}
    explain: Class 5 has an F1 of 0.4. Class 9 is only predicted, so it adds an F1 of 0 to the macro average, but has no
      weight and no recall.
tests:
  - name: random unbalanced classes
    setup: |
      y = rng.choice(4, size=n, p=[0.6, 0.25, 0.1, 0.05])
      guesses = np.where(rng.random(n) < 0.55, y, rng.integers(0, 4, size=n))
    call: averaged_scores(y, guesses)
    sizes: [1, 10, 500]
  - name: negative labels with gaps
    call: averaged_scores([-3, 40, 40, 7, -3, 40], [-3, 7, 40, 7, 40, 40])
  - name: a class that is only predicted
    call: averaged_scores([1, 1, 2, 2, 2], [1, 0, 2, 2, 1])
  - name: always the commonest class
    call: averaged_scores([0] * 17 + [1, 1, 2], [0] * 20)
  - name: nothing right
    call: averaged_scores([0, 1, 1], [1, 0, 2])
mistakes:
  - message: Your macro F1 leaves out classes that are only predicted. Each of those counts, with an F1 of 0.
    code: |
      import numpy as np

      def averaged_scores(y_true, y_pred):
          classes = np.union1d(y_true, y_pred)
          truth, guess = np.equal.outer(y_true, classes), np.equal.outer(y_pred, classes)
          hits = (truth & guess).sum(axis=0)
          actual, predicted = truth.sum(axis=0), guess.sum(axis=0)
          f1 = 2 * hits / (actual + predicted)
          present = actual > 0
          return {
              "macro_f1": float(f1[present].mean()),
              "weighted_f1": float(np.average(f1, weights=actual)),
              "micro_f1": float(hits.sum() / len(y_true)),
              "balanced_accuracy": float((hits[present] / actual[present]).mean()),
          }
  - message: Your balanced accuracy gives a recall of 0 to classes that are only predicted. They have no recall, so
      leave them out.
    code: |
      import numpy as np

      def averaged_scores(y_true, y_pred):
          classes = np.union1d(y_true, y_pred)
          truth, guess = np.equal.outer(y_true, classes), np.equal.outer(y_pred, classes)
          hits = (truth & guess).sum(axis=0)
          actual, predicted = truth.sum(axis=0), guess.sum(axis=0)
          f1 = 2 * hits / (actual + predicted)
          present = actual > 0
          return {
              "macro_f1": float(f1.mean()),
              "weighted_f1": float(np.average(f1, weights=actual)),
              "micro_f1": float(hits.sum() / len(y_true)),
              "balanced_accuracy": float((hits / np.maximum(actual, 1)).mean()),
          }
  - message: You weight each F1 by how often the class is predicted. Weight it by how often it occurs in `y_true`.
    code: |
      import numpy as np

      def averaged_scores(y_true, y_pred):
          classes = np.union1d(y_true, y_pred)
          truth, guess = np.equal.outer(y_true, classes), np.equal.outer(y_pred, classes)
          hits = (truth & guess).sum(axis=0)
          actual, predicted = truth.sum(axis=0), guess.sum(axis=0)
          f1 = 2 * hits / (actual + predicted)
          present = actual > 0
          return {
              "macro_f1": float(f1.mean()),
              "weighted_f1": float(np.average(f1, weights=predicted)),
              "micro_f1": float(hits.sum() / len(y_true)),
              "balanced_accuracy": float((hits[present] / actual[present]).mean()),
          }
  - message: Your macro F1 is the harmonic mean of the mean precision and the mean recall. Work out each class's F1 first,
      and average those.
    code: |
      import numpy as np

      def averaged_scores(y_true, y_pred):
          classes = np.union1d(y_true, y_pred)
          truth, guess = np.equal.outer(y_true, classes), np.equal.outer(y_pred, classes)
          hits = (truth & guess).sum(axis=0)
          actual, predicted = truth.sum(axis=0), guess.sum(axis=0)
          f1 = 2 * hits / (actual + predicted)
          present = actual > 0
          p, r = (hits / np.maximum(predicted, 1)).mean(), (hits / np.maximum(actual, 1)).mean()
          return {
              "macro_f1": float(2 * p * r / (p + r) if p else 0),
              "weighted_f1": float(np.average(f1, weights=actual)),
              "micro_f1": float(hits.sum() / len(y_true)),
              "balanced_accuracy": float((hits[present] / actual[present]).mean()),
          }
alternatives:
  - |
    import numpy as np

    def averaged_scores(y_true, y_pred):
        y, g = np.array(y_true), np.array(y_pred)
        f1 = {c: 2 * np.sum((y == c) & (g == c)) / (np.sum(y == c) + np.sum(g == c)) for c in np.unique([y, g])}
        return dict(
            balanced_accuracy=np.mean([np.mean(g[y == c] == c) for c in np.unique(y)]),
            micro_f1=np.mean(y == g),
            macro_f1=np.mean(list(f1.values())),
            weighted_f1=sum(value * np.mean(y == c) for c, value in f1.items()),
        )
  - |
    import numpy as np


    def averaged_scores(y_true, y_pred):
        classes = np.union1d(y_true, y_pred)
        actual = np.asarray(y_true)[:, None] == classes
        predicted = np.asarray(y_pred)[:, None] == classes
        tp, t, p = (actual & predicted).sum(axis=0), actual.sum(axis=0), predicted.sum(axis=0)
        f1 = 2 * tp / (t + p)
        return {
            "macro_f1": f1.mean(),
            "weighted_f1": np.average(f1, weights=t),
            "micro_f1": 2 * tp.sum() / (t + p).sum(),
            "balanced_accuracy": np.mean(tp[t > 0] / t[t > 0]),
        }
plots:
  - title: A model that always predicts class 0
    caption: There are three classes. As class 0 takes over, micro and weighted F1 climb towards 1 although the model has
      learnt nothing. Balanced accuracy stays at a third, and macro F1 stays below it.
    x_label: share of class 0 (%)
    y_label: score
    setup: |
      percent = np.arange(34, 99, 2)
      labels = [np.repeat([0, 1, 2], [p, (100 - p) // 2, (100 - p) // 2]) for p in percent]
      found = [averaged_scores(y, np.zeros_like(y)) for y in labels]
    curves:
      - {name: micro F1, x: percent, y: '[s["micro_f1"] for s in found]'}
      - {name: weighted F1, x: percent, y: '[s["weighted_f1"] for s in found]'}
      - {name: macro F1, x: percent, y: '[s["macro_f1"] for s in found]'}
      - {name: balanced accuracy, x: percent, y: '[s["balanced_accuracy"] for s in found]'}
follow_up:
  question: Micro F1 is a familiar measure under another name. Which one, and why?
  answer: |
    It is the accuracy. Every sample has one true class and one predicted class, so the $t_c$ sum to $n$ and so do the
    $p_c$, which leaves $\sum_c TP_c / n$. Micro F1 says something new only when a sample can have several labels or
    none, or when some class is left out of the sums.
related: [precision-recall-f1, cohens-kappa]
