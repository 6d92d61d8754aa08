# Submissions to svm-subgradient, with the verdict that each must get. Model-written and model-labelled.
# `fault` is what is really wrong. `phrase` must be in the feedback, and is given only where that is specific and true.

- name: textbook
  status: accepted
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: sum over selected rows
  status: accepted
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X.dot(w) + b) < 1
            w, b = w - lr * (lam * w - (y[on, None] * X[on]).sum(0) / n), b + lr * y[on].sum() / n
        return np.round(w, 4), round(b, 4)

- name: einsum
  status: accepted
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            c = np.where(y * (np.einsum("ij,j->i", X, w) + b) < 1, y, 0)
            w = w - lr * (lam * w - np.einsum("i,ij->j", c, X) / n)
            b = b + lr * c.mean()
        return np.round(w, 4), round(b, 4)

- name: weight decay form
  status: accepted
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w = (1 - lr * lam) * w + lr / n * X.T @ (y * on)
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: intercept as a column
  status: accepted
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        Z = y[:, None] * np.c_[X, np.ones(n)]
        theta, penalty = np.zeros(d + 1), np.r_[np.full(d, lam), 0]
        for _ in range(epochs):
            theta -= lr * (penalty * theta - (Z @ theta < 1) @ Z / n)
        return theta[:-1].round(4), round(theta[-1], 4)

- name: dual coefficients
  status: accepted
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        alpha, b = np.zeros(n), 0.0
        for _ in range(epochs):
            c = y * (y * (X @ (X.T @ alpha) + b) < 1) / n
            alpha = (1 - lr * lam) * alpha + lr * c
            b += lr * c.sum()
        return np.round(X.T @ alpha, 4), round(b, 4)

- name: estimator class
  status: accepted
  code: |
    import numpy as np
    class SVM:
        def fit(self, X, y, lam, lr, epochs):
            self.w, self.b = np.zeros(X.shape[1]), 0.0
            for _ in range(epochs):
                c = y * (y * (X @ self.w + self.b) < 1)
                self.w -= lr * (lam * self.w - c @ X / len(y))
                self.b += lr * c.mean()
            return self
    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        model = SVM().fit(np.array(X), np.array(y), lam, lr, epochs)
        return model.w.round(4), round(model.b, 4)

- name: named tuple
  status: accepted
  code: |
    from typing import NamedTuple
    class Model(NamedTuple):
        w: object
        b: float
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return Model(w.round(4), round(b, 4))

- name: prints each epoch
  status: accepted
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            print("loss", lam / 2 * w @ w + np.maximum(0, 1 - y * (X @ w + b)).mean())
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: while loop
  status: accepted
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0
        while epochs > 0:
            epochs -= 1
            on = y * (X @ w + b) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: loop over features
  status: accepted
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            for j in range(d):
                w[j] -= lr * (lam * w[j] - np.mean(on * y * X[:, j]))
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: column vectors
  status: accepted
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        y, w, b = y.reshape(-1, 1), np.zeros((d, 1)), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w -= lr * (lam * w - X.T @ (y * on) / n)
            b += lr * np.mean(y * on)
        return w.ravel().round(4), round(b, 4)

- name: returns lists
  status: accepted
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return [[round(v, 4) for v in w.tolist()], round(b, 4)]

- name: heaviside
  status: accepted
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = np.heaviside(1 - y * (X @ w + b), 0)
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: reduce with a closure
  status: accepted
  code: |
    from functools import reduce
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        def step(state: tuple, _: int) -> tuple:
            w, b = state
            c = y * (y * (X @ w + b) < 1)
            return w - lr * (lam * w - c @ X / n), b + lr * c.mean()
        w, b = reduce(step, range(epochs), (np.zeros(d), 0.0))
        return np.round(w, 4), round(b, 4)

- name: folds the labels into X in place
  status: accepted
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        X *= y[:, None]
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = X @ w + y * b < 1
            w -= lr * (lam * w - X[on].sum(axis=0) / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: notebook with a demo
  status: accepted
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)
    X = np.random.default_rng(0).normal(size=(80, 2))
    w, b = train_svm(X, np.sign(X[:, 0]), epochs=20)
    print(w, b)

- name: guards an empty selection
  status: accepted
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            rows = np.flatnonzero(y * (X @ w + b) < 1)
            dw, db = lam * w, 0.0
            if rows.size:
                dw -= np.dot(y[rows], X[rows]) / n
                db -= y[rows].sum() / n
            w, b = w - lr * dw, b - lr * db
        return np.round(w, 4), round(b, 4)

- name: at most 1
  status: wrong_answer
  fault: Counts a margin of exactly 1.
  phrase: exactly 1 is being counted
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) <= 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: perceptron
  status: wrong_answer
  fault: Counts only margins of 0 or less.
  phrase: as a perceptron does
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) <= 0
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: below zero
  status: wrong_answer
  fault: Counts only negative margins, so never moves.
  phrase: is always 0
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 0
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: mask reversed
  status: wrong_answer
  fault: Counts the samples beyond the margin, so never moves.
  phrase: is always 0
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) >= 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: margin without b
  status: wrong_answer
  fault: Leaves b out of the margin.
  phrase: "leave out `b`"
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: brackets
  status: wrong_answer
  fault: "Multiplies only X @ w by the label."
  phrase: "but not `b`"
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w) + b < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: margin without y
  status: wrong_answer
  fault: Compares the score with 1.
  phrase: the score with 1, not the margin
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = X @ w + b < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: mask made once
  status: wrong_answer
  fault: Counts every sample at every step.
  phrase: Every sample counts at every step
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        on = y * (X @ w + b) < 1
        for _ in range(epochs):
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: sums
  status: wrong_answer
  fault: Does not divide by n.
  phrase: You sum the hinge subgradients
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w -= lr * (lam * w - X[on].T @ y[on])
            b += lr * y[on].sum()
        return np.round(w, 4), round(b, 4)

- name: b summed
  status: wrong_answer
  fault: Does not divide b's subgradient by n.
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * y[on].sum()
        return np.round(w, 4), round(b, 4)

- name: mean of violators
  status: wrong_answer
  fault: Divides by the number of samples that count.
  phrase: number of samples inside the margin
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            k = max(on.sum(), 1)
            w -= lr * (lam * w - y[on] @ X[on] / k)
            b += lr * y[on].sum() / k
        return np.round(w, 4), round(b, 4)

- name: mean of violators, unguarded
  status: wrong_answer
  fault: Averages only the samples that count, even if there are none.
  phrase: number of samples inside the margin
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w -= lr * (lam * w - (y[on, None] * X[on]).mean(axis=0))
            b += lr * y[on].mean()
        return np.round(w, 4), round(b, 4)

- name: twice lambda
  status: wrong_answer
  fault: Takes the penalty's gradient as 2 lam w.
  phrase: "`2 * lam * w`"
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w -= lr * (2 * lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: no penalty
  status: wrong_answer
  fault: Leaves the penalty out.
  phrase: penalty is missing
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w += lr * (y * on) @ X / n
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: penalty over n
  status: wrong_answer
  fault: Divides the penalty by n too.
  phrase: "divide the penalty by `n`"
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w -= lr * (lam * w - (y * on) @ X) / n
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: penalised b
  status: wrong_answer
  fault: Penalises b.
  phrase: "regularise `b`"
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b -= lr * (lam * b - np.mean(y * on))
        return np.round(w, 4), round(b, 4)

- name: b frozen
  status: wrong_answer
  fault: Never updates b.
  phrase: "`b` in your result is always 0"
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
        return np.round(w, 4), round(b, 4)

- name: b downhill
  status: wrong_answer
  fault: Steps b the wrong way.
  phrase: "`b` moves the wrong way"
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b -= lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: w x minus b
  status: wrong_answer
  fault: Scores with w.x - b, so b has the other sign.
  phrase: "`b` in your result has the opposite sign"
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w - b) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b -= lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: ascent
  status: wrong_answer
  fault: Adds the subgradient.
  phrase: step uphill
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w += lr * (lam * w - (y * on) @ X / n)
            b -= lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: b from the new w
  status: wrong_answer
  fault: Recomputes the margins before stepping b.
  phrase: "same old `w` and `b`"
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            on = y * (X @ w + b) < 1
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: one step short
  status: wrong_answer
  fault: Takes epochs - 1 steps.
  phrase: one step too few
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(1, epochs):
            on = y * (X @ w + b) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: one step more
  status: wrong_answer
  fault: Takes epochs + 1 steps.
  phrase: one step too many
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs + 1):
            on = y * (X @ w + b) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: decaying rate
  status: wrong_answer
  fault: Shrinks the step size.
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
            lr *= 0.99
        return np.round(w, 4), round(b, 4)

- name: stops early
  status: wrong_answer
  fault: Stops once no sample counts.
  phrase: stop moving once no margin is below 1
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            if not on.any():
                break
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: random start
  status: wrong_answer
  fault: Starts from random weights.
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.random.randn(d) * 0.01, 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: rounds each step
  status: wrong_answer
  fault: Rounds inside the loop.
  phrase: Round once, after the loop
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
            w, b = w.round(4), round(b, 4)
        return np.round(w, 4), round(b, 4)

- name: returns inside the loop
  status: wrong_answer
  fault: Returns after the first step.
  phrase: return after the first step
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
            return np.round(w, 4), round(b, 4)

- name: stochastic
  status: wrong_answer
  fault: Steps after each sample.
  phrase: once for each sample
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            for x, t in zip(X, y):
                on = t * (x @ w + b) < 1
                w -= lr * (lam * w - on * t * x)
                b += lr * on * t
        return np.round(w, 4), round(b, 4)

- name: swapped
  status: wrong_answer
  fault: Returns (b, w).
  phrase: opposite order
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return round(b, 4), np.round(w, 4)

- name: only w
  status: wrong_answer
  fault: Does not return b.
  phrase: "`w` alone"
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4)

- name: column w
  status: wrong_answer
  fault: Returns w with shape (d, 1).
  phrase: Flatten it with
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4)[:, None], round(b, 4)

- name: b unrounded
  status: rule_broken
  fault: Does not round b.
  phrase: "for `b`, 0.0333333 is the right value"
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4), b

- name: inner loop
  status: rule_broken
  fault: Loops over the samples.
  phrase: line 10 runs once for each sample
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            g = np.zeros(d)
            for i in range(n):
                g += on[i] * y[i] * X[i]
            w -= lr * (lam * w - g / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: integer weights
  status: error
  fault: Starts w as integers.
  phrase: integers cannot take floats in place
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.array([0] * d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w -= lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: w sized by samples
  status: error
  fault: Gives w one entry for each sample.
  phrase: "last axis of `A`"
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(n), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: builtin round
  status: error
  fault: Gives an array to round.
  phrase: "use `np.round`"
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return round(w, 4), round(b, 4)

- name: no defaults
  status: error
  fault: Drops the parameters' defaults.
  phrase: Keep the parameters
  code: |
    import numpy as np
    def train_svm(X, y, lam, lr, epochs):
        X, y = np.array(X), np.array(y)
        n, d = X.shape
        w, b = np.zeros(d), 0.0
        for _ in range(epochs):
            on = y * (X @ w + b) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)

- name: counter never moves
  status: time_limit
  fault: Never ends.
  phrase: loop that never ends
  code: |
    import numpy as np

    def train_svm(X, y, lam=0.01, lr=0.1, epochs=100):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        n, d = X.shape
        w, b, epoch = np.zeros(d), 0.0, 0
        while epoch < epochs:
            on = y * (X @ w + b) < 1
            w = w - lr * (lam * w - (y * on) @ X / n)
            b += lr * np.mean(y * on)
        return np.round(w, 4), round(b, 4)
