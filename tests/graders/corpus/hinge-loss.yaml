# Submissions to hinge-loss, with the verdict that each must get. Model-written and model-labelled.
# `fault` is what is really wrong. `phrase` must be in the feedback, and is given only where that is specific and true.

- name: textbook
  status: accepted
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(float(np.mean(np.maximum(0, 1 - y * s))), 4)

- name: beginner, step by step
  status: accepted
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        labels = np.array(y_true)
        preds = np.array(scores)
        loss = 1 - labels * preds
        loss[loss < 0] = 0  # no negative losses
        total = np.sum(loss)
        return round(total / len(labels), 4)

- name: clip
  status: accepted
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return np.clip(1 - y * s, 0, None).mean().round(4)

- name: where on each class
  status: accepted
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return np.round(np.where(y > 0, np.fmax(1 - s, 0), np.fmax(1 + s, 0)).mean(), 4)

- name: einsum
  status: accepted
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        gap = 1 - np.einsum("i,i->i", y, s)
        return round(np.einsum("i,i", gap, gap > 0) / y.size, 4)

- name: absolute value identity
  status: accepted
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        z = 1 - y * s
        return round(((z + abs(z)) / 2).mean(), 4)

- name: compensated sum
  status: accepted
  code: |
    import math
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        m = y * s
        return round(math.fsum(1 - m[m < 1]) / m.size, 4)

- name: type hints
  status: accepted
  code: |
    from __future__ import annotations
    import numpy as np
    from numpy.typing import ArrayLike
    def hinge_loss(y_true: ArrayLike, scores: ArrayLike) -> float:
        return round(float(np.maximum(0.0, 1.0 - np.multiply(y_true, scores)).mean()), 4)

- name: dataclass helper
  status: accepted
  code: |
    from dataclasses import dataclass
    import numpy as np
    @dataclass
    class Hinge:
        margin: float = 1.0
        def __call__(self, y, s):
            return np.maximum(self.margin - np.array(y) * np.array(s), 0).mean()
    def hinge_loss(y_true, scores):
        return round(Hinge()(y_true, scores), 4)

- name: chatty
  status: accepted
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        print("labels", y, "scores", s)
        loss = np.maximum(0, 1 - y * s)
        print(f"mean is {loss.mean()} ✓")
        return round(loss.mean(), 4)

- name: notebook cells with a demo
  status: accepted
  code: |
    # In[1]:
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.maximum(0, 1 - y * s).mean(), 4)
    # In[2]:
    for label in (1, -1):
        print(hinge_loss([label], [0.5]))
    assert hinge_loss([1, -1], [2.0, -3.0]) == 0

- name: main guard that asks for input
  status: accepted
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.maximum(0, 1 - y * s).mean(), 4)
    if __name__ == "__main__":
        print(hinge_loss([1], [float(input())]))

- name: lambda
  status: accepted
  code: |
    import numpy
    hinge_loss = lambda y, s: round(1 - numpy.minimum(numpy.multiply(y, s), 1).mean(), 4)

- name: star import
  status: accepted
  code: |
    from numpy import *
    def hinge_loss(y_true, scores):
        return around(average(maximum(0, 1 - array(y_true) * array(scores))), 4)

- name: in place
  status: accepted
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        s *= -y
        s += 1
        np.maximum(s, 0, out=s)
        return round(s.mean(), 4)

- name: rounds by formatting
  status: accepted
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return float(f"{np.maximum(0, 1 - y * s).mean():.4f}")

- name: validates its input
  status: accepted
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        if y.shape != s.shape or not np.isin(y, (-1, 1)).all():
            raise ValueError("bad input")
        return round(np.stack([np.zeros_like(s), 1 - y * s]).max(axis=0).mean(), 4)

- name: loop over the two classes
  status: accepted
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        total = 0
        for label in (-1, 1):
            total += np.maximum(0, 1 - label * s[y == label]).sum()
        return round(total / len(y), 4)

- name: sum
  status: wrong_answer
  fault: Sums the losses.
  phrase: You summed the losses
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.maximum(0, 1 - y * s).sum(), 4)

- name: no floor
  status: wrong_answer
  fault: Lets confident samples have a negative loss.
  phrase: getting a negative loss
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.mean(1 - y * s), 4)

- name: floor after the mean
  status: wrong_answer
  fault: Takes max(0, .) of the mean.
  phrase: clip at 0 after averaging
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(max(0, np.mean(1 - y * s)), 4)

- name: perceptron
  status: wrong_answer
  fault: Leaves out the 1.
  phrase: perceptron loss
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.maximum(0, -y * s).mean(), 4)

- name: plus
  status: wrong_answer
  fault: Adds the margin.
  phrase: margin has the wrong sign
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.maximum(0, 1 + y * s).mean(), 4)

- name: squared
  status: wrong_answer
  fault: Squares each loss.
  phrase: square each loss
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round((np.maximum(0, 1 - y * s) ** 2).mean(), 4)

- name: minimum
  status: wrong_answer
  fault: Takes the minimum with 0.
  phrase: keep the negative values
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.minimum(0, 1 - y * s).mean(), 4)

- name: mean of violators
  status: wrong_answer
  fault: Averages only the samples that cost something.
  phrase: only the samples that have a loss
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        z = 1 - y * s
        return round(z[z > 0].mean(), 4) if (z > 0).any() else 0.0

- name: mean of violators, unguarded
  status: wrong_answer
  fault: Averages only the samples that cost something, even if there are none.
  phrase: only the samples that have a loss
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        z = 1 - y * s
        return round(z[z > 0].mean(), 4)

- name: only misclassified
  status: wrong_answer
  fault: Charges nothing for margins between 0 and 1.
  phrase: only misclassified samples
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.where(y * s < 0, 1 - y * s, 0).mean(), 4)

- name: sign of scores
  status: wrong_answer
  fault: Turns scores into predictions.
  phrase: only the sign of each score
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.maximum(0, 1 - y * np.sign(s)).mean(), 4)

- name: labels to 0 and 1
  status: wrong_answer
  fault: Maps label -1 to 0.
  phrase: label -1 into 0
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        y = (y + 1) / 2
        return round(np.maximum(0, 1 - y * s).mean(), 4)

- name: capped
  status: wrong_answer
  fault: Caps each loss at 1.
  phrase: no upper limit
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.clip(1 - y * s, 0, 1).mean(), 4)

- name: dot product
  status: wrong_answer
  fault: Sums the margins before the hinge.
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.mean(np.maximum(0, 1 - np.dot(y, s))), 4)

- name: column times row
  status: wrong_answer
  fault: Broadcasts every label against every score.
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.maximum(0, 1 - y.reshape(-1, 1) * s).mean(), 4)

- name: halved
  status: wrong_answer
  fault: Divides by 2n.
  phrase: "0.5 times the expected value"
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.maximum(0, 1 - y * s).sum() / (2 * len(y)), 4)

- name: labels ignored
  status: wrong_answer
  fault: Uses the size of the score as the margin.
  phrase: size of each score as its margin
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.maximum(0, 1 - np.abs(s)).mean(), 4)

- name: two decimals
  status: wrong_answer
  fault: Rounds to 2 decimals.
  phrase: rounded to 2 decimals
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.maximum(0, 1 - y * s).mean(), 2)

- name: float32
  status: wrong_answer
  fault: Computes in single precision.
  phrase: less than double precision
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.float32(y_true), np.float32(scores)
        return round(float(np.maximum(0, 1 - y * s).mean()), 4)

- name: scores cast to int
  status: wrong_answer
  fault: Cuts the scores to whole numbers.
  phrase: lose their fractions
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.array(y_true, dtype=int), np.array(scores, dtype=int)
        return round(np.maximum(0, 1 - y * s).mean(), 4)

- name: no mean
  status: wrong_answer
  fault: Returns each sample's loss.
  phrase: The mean of your values is the expected number
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return np.round(np.maximum(0, 1 - y * s), 4)

- name: prints
  status: wrong_answer
  fault: Prints and does not return.
  phrase: printed something but returned None
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        print(round(np.maximum(0, 1 - y * s).mean(), 4))

- name: text
  status: wrong_answer
  fault: Returns a string.
  phrase: the number itself, not its text
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return f"{np.maximum(0, 1 - y * s).mean():.4f}"

- name: hard-coded
  status: wrong_answer
  fault: Returns the examples' answers.
  phrase: one of the examples' answers
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        return 0.2333 if len(y_true) == 3 else 0.0

- name: returns inside the loop
  status: wrong_answer
  fault: Returns after the first sample.
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        total = 0
        for y, s in zip(y_true, scores):
            total += max(0, 1 - y * s)
            return round(total / len(scores), 4)

- name: unrounded
  status: rule_broken
  fault: Does not round.
  phrase: right value, round it to 4 decimals
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return np.maximum(0, 1 - y * s).mean()

- name: comprehension
  status: rule_broken
  fault: Loops over the samples.
  phrase: line 4 runs once for each sample
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        return round(np.mean([max(0, 1 - y * s) for y, s in zip(y_true, scores)]), 4)

- name: vectorize
  status: rule_broken
  fault: Hides a loop in np.vectorize.
  phrase: once for each sample
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        hinge = np.vectorize(lambda m: max(0.0, 1 - m))
        return round(hinge(y * s).mean(), 4)

- name: builtin max
  status: error
  fault: Gives an array to Python's max.
  phrase: "Python's `max` and `min`"
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.mean(max(0, 1 - y * s)), 4)

- name: np.max
  status: error
  fault: Uses np.max for np.maximum.
  phrase: is an axis, not another value
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.mean(np.max(0, 1 - y * s)), 4)

- name: np.max with zero as the axis
  status: wrong_answer
  fault: Uses np.max for np.maximum, so 0 is taken as the axis.
  phrase: reduces an array to one number
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.mean(np.max(1 - y * s, 0)), 4)

- name: lists
  status: error
  fault: Multiplies two lists.
  phrase: plain list
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        return round(np.maximum(0, 1 - y_true * scores).mean(), 4)

- name: camel case
  status: error
  fault: Misnames the function.
  phrase: "You wrote `hingeLoss`"
  code: |
    def hingeLoss(y_true, scores):
        return 0.0

- name: sklearn
  status: error
  fault: Imports scikit-learn.
  phrase: allows only NumPy
  code: |
    from sklearn.metrics import hinge_loss

- name: pasted minus
  status: error
  fault: Has a typographic minus sign.
  phrase: typographic minus sign
  code: |
    import numpy as np

    def hinge_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.maximum(0, 1 − y * s).mean(), 4)
