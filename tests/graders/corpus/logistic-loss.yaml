# Submissions to logistic-loss, with the verdict that each must get. Model-written and model-labelled.
# `fault` is what is really wrong. `phrase` must be in the feedback, and is given only where that is specific and true.

- name: logaddexp
  status: accepted
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(float(np.logaddexp(0, -y * s).mean()), 4)

- name: softplus identity
  status: accepted
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        m = y * s
        return round(np.mean(np.maximum(-m, 0) + np.log1p(np.exp(-np.abs(m)))), 4)

- name: where, with overflow in the unused branch
  status: accepted
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        m = y * s
        return round(np.where(m > 0, np.log(1 + np.exp(-m)), -m + np.log(1 + np.exp(m))).mean(), 4)

- name: masks
  status: accepted
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        z = -y * s
        big = z > 30
        z[~big] = np.log1p(np.exp(z[~big]))
        return round(z.sum() / len(z), 4)

- name: log-sum-exp shift
  status: accepted
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        z = -y * s
        top = np.maximum(z, 0)
        return np.round(np.mean(top + np.log(np.exp(-top) + np.exp(z - top))), 4)

- name: cross-entropy with logits
  status: accepted
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        t = (y + 1) / 2
        return round(np.mean(np.clip(s, 0, None) - s * t + np.log1p(np.exp(-abs(s)))), 4)

- name: piecewise
  status: accepted
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        z = -y * s
        pieces = [np.exp, lambda v: v + np.exp(-v), lambda v: np.log1p(np.exp(v))]
        return round(np.piecewise(z, [z < -37, z > 18], pieces).mean(), 4)

- name: reduce over stacked logits
  status: accepted
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return np.logaddexp.reduce(np.c_[np.zeros(len(y)), -y * s], axis=1).mean().round(4)

- name: einsum
  status: accepted
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        losses = np.logaddexp(0, -np.einsum("i,i->i", y, s))
        return round(np.einsum("i->", losses) / y.size, 4)

- name: base 2, converted
  status: accepted
  code: |
    import math
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.logaddexp2(0, -y * s / math.log(2)).mean() * math.log(2), 4)

- name: repairs infinities
  status: accepted
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        with np.errstate(over="ignore"):
            loss = np.log(1 + np.exp(-y * s))
        loss = np.where(np.isinf(loss), -y * s, loss)
        return round(loss.mean(), 4)

- name: class helper
  status: accepted
  code: |
    import numpy as np
    class Loss:
        @staticmethod
        def log_sigmoid(x):
            return np.minimum(x, 0) - np.log1p(np.exp(-np.abs(x)))
    def logistic_loss(y_true, scores):
        return round(-Loss.log_sigmoid(np.multiply(y_true, scores)).mean(), 4)

- name: type hints
  status: accepted
  code: |
    from collections.abc import Sequence
    import numpy as np
    def logistic_loss(y_true: Sequence[int], scores: Sequence[float], *, digits: int = 4) -> float:
        return np.logaddexp(0, -np.array(y_true) * scores).mean().round(digits).item()

- name: logs and warns
  status: accepted
  code: |
    import logging, warnings
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        logging.warning("n = %d", len(y))
        warnings.warn("not sure about this")
        print(y * s)
        return round(np.logaddexp(0, -y * s).mean(), 4)

- name: notebook cells with a demo
  status: accepted
  code: |
    # %%
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.logaddexp(0, -y * s).mean(), 4)
    # %%
    np.random.seed(0)
    logistic_loss(np.sign(np.random.randn(500)), np.random.randn(500))

- name: naive, then redefined
  status: accepted
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return np.log(1 + np.exp(-y * s)).mean()
    def logistic_loss(y, s):
        return round(np.logaddexp(np.negative(y) * s, 0).mean(), 4)

- name: in place
  status: accepted
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        s *= -y
        np.logaddexp(0, s, out=s)
        return round(s.mean(), 4)

- name: sum by class
  status: accepted
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        total = np.logaddexp(0, -s[y == 1]).sum() + np.logaddexp(0, s[y == -1]).sum()
        return float("%.4f" % (total / len(y)))

- name: naive
  status: wrong_answer
  fault: Overflows in exp.
  phrase: "`exp` overflows"
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.mean(np.log(1 + np.exp(-y * s))), 4)

- name: log of a sigmoid
  status: wrong_answer
  fault: The sigmoid underflows to 0.
  phrase: a probability shrinks to 0
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        p = 1 / (1 + np.exp(-y * s))
        return round(-np.log(p).mean(), 4)

- name: clipped exponent
  status: wrong_answer
  fault: Caps the loss at 500.
  phrase: something that caps it
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.log1p(np.exp(np.clip(-y * s, -500, 500))).mean(), 4)

- name: clipped scores
  status: wrong_answer
  fault: Caps the loss at 30.
  phrase: something that caps it
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.log1p(np.exp(-y * np.clip(s, -30, 30))).mean(), 4)

- name: clipped probabilities
  status: wrong_answer
  fault: Caps the loss at about 34.5.
  phrase: something that caps it
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        p = np.clip(1 / (1 + np.exp(-s)), 1e-15, 1 - 1e-15)
        return round(-np.where(y == 1, np.log(p), np.log(1 - p)).mean(), 4)

- name: epsilon in the log
  status: wrong_answer
  fault: An epsilon caps the loss at about 20.7.
  phrase: something that caps it
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(-np.log(1 / (1 + np.exp(-y * s)) + 1e-9).mean(), 4)

- name: branches multiplied by masks
  status: wrong_answer
  fault: Multiplies an infinity by 0.
  phrase: "0 * inf"
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        z = -y * s
        return round(np.mean((z > 30) * z + (z <= 30) * np.log1p(np.exp(z))), 4)

- name: branches swapped
  status: wrong_answer
  fault: Each branch is used where it overflows.
  phrase: an overflow, as in
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        z = -y * s
        return round(np.where(z > 0, np.log1p(np.exp(z)), z + np.log1p(np.exp(-z))).mean(), 4)

- name: sum
  status: wrong_answer
  fault: Sums the losses.
  phrase: You summed the losses
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.logaddexp(0, -y * s).sum(), 4)

- name: naive sum
  status: wrong_answer
  fault: Sums the losses, and overflows.
  phrase: You summed the losses
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.log(1 + np.exp(-y * s)).sum(), 4)

- name: no minus
  status: wrong_answer
  fault: Drops the minus in the exponent.
  phrase: exponent has the wrong sign
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.logaddexp(0, y * s).mean(), 4)

- name: naive, no minus
  status: wrong_answer
  fault: Drops the minus in the exponent, and overflows.
  phrase: exponent has the wrong sign
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.log(1 + np.exp(y * s)).mean(), 4)

- name: log-likelihood
  status: wrong_answer
  fault: Returns the negative of the loss.
  phrase: opposite sign
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(-np.logaddexp(0, -y * s).mean(), 4)

- name: base 2
  status: wrong_answer
  fault: Uses log2.
  phrase: base-2 logarithm
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.logaddexp(0, -y * s).mean() / np.log(2), 4)

- name: naive base 10
  status: wrong_answer
  fault: Uses log10, and overflows.
  phrase: base-10
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.log10(1 + np.exp(-y * s)).mean(), 4)

- name: logaddexp with 1
  status: wrong_answer
  fault: Computes log(e + exp(-m)).
  phrase: exponentiates both arguments
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.logaddexp(1, -y * s).mean(), 4)

- name: log1p of 1 plus
  status: wrong_answer
  fault: Adds the 1 twice.
  phrase: add the 1 twice
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.log1p(1 + np.exp(-y * s)).mean(), 4)

- name: "0/1 formula"
  status: wrong_answer
  fault: Uses the formula for labels 0 and 1.
  phrase: formula for labels of 0 and 1
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.mean(np.logaddexp(0, s) - y * s), 4)

- name: scores as probabilities
  status: wrong_answer
  fault: Takes logarithms of raw scores.
  phrase: log or root of a negative number
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(-np.mean(y * np.log(s) + (1 - y) * np.log(1 - s)), 4)

- name: labels ignored
  status: wrong_answer
  fault: Treats every label as +1.
  phrase: labels play no part
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.logaddexp(0, -s).mean(), 4)

- name: half the identity
  status: wrong_answer
  fault: Leaves out max(0, -m).
  phrase: "Add `max(0, -m)` back"
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.log1p(np.exp(-np.abs(y * s))).mean(), 4)

- name: mean first
  status: wrong_answer
  fault: Takes the loss of the mean margin.
  phrase: loss of the mean margin
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.logaddexp(0, -np.mean(y * s)), 4)

- name: exponential loss
  status: wrong_answer
  fault: Leaves out the logarithm.
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.exp(-y * s).mean(), 4)

- name: truncates
  status: wrong_answer
  fault: Cuts digits off.
  phrase: cutting digits off
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return int(np.logaddexp(0, -y * s).mean() * 10000) / 10000

- name: rounds to a whole number
  status: wrong_answer
  fault: Gives round no number of places.
  phrase: rounded to a whole number
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.logaddexp(0, -y * s).mean())

- name: trailing comma
  status: wrong_answer
  fault: Returns a tuple.
  phrase: makes a tuple
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return np.logaddexp(0, -y * s).mean(), 4

- name: no return
  status: wrong_answer
  fault: Returns nothing.
  phrase: "has to `return` the value"
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        loss = round(np.logaddexp(0, -y * s).mean(), 4)

- name: for loop
  status: rule_broken
  fault: Loops over the samples.
  phrase: line 5 runs once for each sample
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        total = 0
        for i in range(len(scores)):
            total += np.logaddexp(0, -y_true[i] * scores[i])
        return round(total / len(scores), 4)

- name: math.exp on an array
  status: error
  fault: Gives an array to math.exp.
  phrase: take one number
  code: |
    import math
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.mean(math.log(1 + math.exp(-y * s))), 4)

- name: np.ln
  status: error
  fault: There is no np.ln.
  phrase: "Did you mean `np.log`"
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.ln(1 + np.exp(-y * s)).mean(), 4)

- name: caret
  status: error
  fault: "Writes a power with ^."
  phrase: "a power is `**`"
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.log(1 + np.e ^ (-y * s)).mean(), 4)

- name: if on an array
  status: error
  fault: Branches on a whole array.
  phrase: need one True or False
  code: |
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        if y * s > 0:
            return round(np.log1p(np.exp(-y * s)).mean(), 4)
        return round((np.log1p(np.exp(y * s)) - y * s).mean(), 4)

- name: scipy
  status: error
  fault: Imports SciPy.
  phrase: allows only NumPy
  code: |
    from scipy.special import log_expit
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(-log_expit(y * s).mean(), 4)

- name: notebook magic
  status: accepted
  code: |
    %matplotlib inline
    import numpy as np

    def logistic_loss(y_true, scores):
        y, s = np.asarray(y_true, dtype=float), np.asarray(scores, dtype=float)
        return round(np.logaddexp(0, -y * s).mean(), 4)

- name: no import
  status: error
  fault: Never imports NumPy.
  phrase: "Add `import numpy as np`"
  code: |
    def logistic_loss(y_true, scores):
        return round(np.logaddexp(0, -np.multiply(y_true, scores)).mean(), 4)
