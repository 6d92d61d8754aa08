format: 1
title: Precision, recall and F1
difficulty: easy
order: 20
prompt: |
  If one part in a hundred is faulty, an inspector who passes everything is 99% accurate and of no use. Two better
  questions are how many of the alarms were real (**precision**, $P$) and how many of the faults raised an alarm
  (**recall**, $R$). **F1** is their harmonic mean, which is high only when both are.

  $$
  P = \frac{TP}{TP + FP} \qquad R = \frac{TP}{TP + FN} \qquad F_1 = \frac{2\,TP}{2\,TP + FP + FN}
  $$

  $TP$ counts the true positives (label 1, predicted 1), $FP$ the false positives (label 0, predicted 1) and $FN$ the
  false negatives (label 1, predicted 0).

  Write `precision_recall_f1(y_true, y_pred)`, which returns the tuple of floats `(precision, recall, f1)`.

  - Both inputs have shape `(n,)`, with $n \ge 1$. They are lists or arrays of the ints 0 and 1, or of bools.
  - Any of the three whose denominator is 0 is 0.0.
entrypoint: precision_recall_f1
starter: |
  import numpy as np


  def precision_recall_f1(y_true, y_pred):
      """Return (precision, recall, f1) for the class 1.

      y_true, y_pred: n values, each 0 or 1 (or False or True)
      """
      ...
solution: |
  import numpy as np


  def precision_recall_f1(y_true, y_pred):
      hits = np.logical_and(y_true, y_pred).sum()
      alarms, positives = np.sum(y_pred), np.sum(y_true)
      precision = hits / max(alarms, 1)
      recall = hits / max(positives, 1)
      f1 = 2 * hits / max(alarms + positives, 1)
      return float(precision), float(recall), float(f1)
rules:
  vectorised: true
hints:
  - All three have the true positives on top. Count those first.
  - The denominator $TP + FP$ is just the number of predicted ones, and $TP + FN$ is the number of true ones. F1 divides
    by the sum of those two.
  - Use `hits = np.logical_and(y_true, y_pred).sum()`. A denominator of 0 means that `hits` is 0 too, so dividing by
    `max(denominator, 1)` covers the edge cases.
examples:
  - call: precision_recall_f1([1, 1, 1, 1, 0, 0], [1, 0, 0, 0, 0, 0])
    expect: (1.0, 0.25, 0.4)
    explain: The only alarm is real, but it finds one fault in four. F1 is $2/5$, well below the plain mean of 0.625.
  - call: precision_recall_f1([0, 0, 1], [0, 0, 0])
    expect: (0.0, 0.0, 0.0)
    explain: With no alarms, precision would be $0/0$, which counts as 0. The one fault is missed.
tests:
  - name: random predictions
    setup: |
      y = (rng.random(n) < 0.3).astype(int)
      guesses = (rng.random(n) < 0.3 + 0.5 * y).astype(int)
    call: precision_recall_f1(y, guesses)
    sizes: [1, 12, 600]
  - name: no positives and no alarms
    call: precision_recall_f1([0, 0], [0, 0])
  - name: only false alarms
    call: precision_recall_f1([0, 0, 0], [1, 0, 1])
  - name: one fault and an alarm for everything
    call: precision_recall_f1([0, 1, 0, 0, 0], [1, 1, 1, 1, 1])
  - name: one sample, found
    call: precision_recall_f1([1], [1])
  - name: bools
    call: precision_recall_f1(np.array([True, True, False, True]), np.array([True, False, False, True]))
mistakes:
  - message: Precision and recall have changed places. Precision divides by the predicted positives, and recall by the
      actual ones.
    code: |
      import numpy as np

      def precision_recall_f1(y_true, y_pred):
          hits = np.logical_and(y_true, y_pred).sum()
          alarms, positives = np.sum(y_pred), np.sum(y_true)
          precision = hits / max(alarms, 1)
          recall = hits / max(positives, 1)
          f1 = 2 * hits / max(alarms + positives, 1)
          return float(recall), float(precision), float(f1)
  - message: Your F1 is the plain mean of precision and recall. It should be their harmonic mean, `2*P*R / (P + R)`.
    code: |
      import numpy as np

      def precision_recall_f1(y_true, y_pred):
          hits = np.logical_and(y_true, y_pred).sum()
          alarms, positives = np.sum(y_pred), np.sum(y_true)
          precision = hits / max(alarms, 1)
          recall = hits / max(positives, 1)
          f1 = (precision + recall) / 2
          return float(precision), float(recall), float(f1)
  - message: Your F1 is half of what it should be. The numerator is `2*TP`.
    code: |
      import numpy as np

      def precision_recall_f1(y_true, y_pred):
          hits = np.logical_and(y_true, y_pred).sum()
          alarms, positives = np.sum(y_pred), np.sum(y_true)
          precision = hits / max(alarms, 1)
          recall = hits / max(positives, 1)
          f1 = hits / max(alarms + positives, 1)
          return float(precision), float(recall), float(f1)
  - message: You count every right prediction as a true positive. It needs both the label and the prediction to be 1.
    code: |
      import numpy as np

      def precision_recall_f1(y_true, y_pred):
          hits = np.equal(y_true, y_pred).sum()
          alarms, positives = np.sum(y_pred), np.sum(y_true)
          precision = hits / max(alarms, 1)
          recall = hits / max(positives, 1)
          f1 = 2 * hits / max(alarms + positives, 1)
          return float(precision), float(recall), float(f1)
  - message: Your F1 is 0/0 when there are no true positives. Return 0.0 there.
    code: |
      import numpy as np

      def precision_recall_f1(y_true, y_pred):
          hits = np.logical_and(y_true, y_pred).sum()
          alarms, positives = np.sum(y_pred), np.sum(y_true)
          precision = hits / max(alarms, 1)
          recall = hits / max(positives, 1)
          f1 = 2 * precision * recall / (precision + recall)
          return float(precision), float(recall), float(f1)
alternatives:
  - |
    import numpy as np

    def precision_recall_f1(y_true, y_pred):
        _, fp, fn, tp = np.bincount(2 * np.array(y_true, int) + np.array(y_pred, int), minlength=4)
        if tp == 0:
            return 0.0, 0.0, 0.0
        p, r = tp / (tp + fp), tp / (tp + fn)
        return p, r, 2 / (1 / p + 1 / r)
  - |
    import numpy as np


    def share(part, whole):
        return part / whole if whole else 0.0


    def precision_recall_f1(y_true, y_pred):
        hits = np.logical_and(y_true, y_pred).sum()
        faults, alarms = np.sum(y_true), np.sum(y_pred)
        return share(hits, alarms), share(hits, faults), share(2 * hits, faults + alarms)
equivalent:
  - mutant: 'f1 = 2 * hits / max(alarms + positives, 2)'
    why: A denominator below 2 means that there are no hits, so the result is 0 either way.
plots:
  - title: Moving the threshold
    caption: One sample in ten is positive, and an alarm sounds when the score reaches the threshold. Raising it trades
      recall for precision. F1 always lies between the two, nearer the lower.
    x_label: threshold
    y_label: value
    setup: |
      y = (np.arange(5000) % 10 == 0).astype(int)
      scores = rng.normal(size=5000) + 2 * y
      cuts = np.linspace(-1, 3, 41)
      table = np.array([precision_recall_f1(y, (scores >= cut).astype(int)) for cut in cuts])
    curves:
      - {name: precision, x: cuts, y: 'table[:, 0]'}
      - {name: recall, x: cuts, y: 'table[:, 1]'}
      - {name: F1, x: cuts, y: 'table[:, 2]'}
follow_up:
  question: Nine samples in ten are positive, and a model always predicts 1. What is its F1? What if you swap the names
    of the two classes?
  answer: |
    Precision is 0.9 and recall is 1, so F1 is about 0.947, for a model that never looks at its input. With the names
    swapped the same model has no true positives and scores 0. F1 ignores true negatives, so it depends on which class
    you call positive. It is meant for a positive class that is rare.
related: [macro-micro-averages, average-precision]
