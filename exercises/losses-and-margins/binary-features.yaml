format: 1
title: Two yes/no signs
difficulty: hard
order: 160
prompt: |
  A made-up clinic records two signs for each patient, each absent (0) or present (1), and whether the patient was ill.
  There are only four kinds of patient, 00, 01, 10 and 11, so the data is a small table of counts. It is sometimes said
  that logistic regression and a linear SVM must be the same on such data. Find out.

  Unregularised logistic regression gives the pattern $x_k$ the score $s_k = w \cdot x_k + b$, with the two weights $w$
  and the intercept $b$ that minimise

  $$
  L(w, b) = \sum_{k=1}^{4} \left( P_k \ln(1 + e^{-s_k}) + N_k \ln(1 + e^{s_k}) \right)
  $$

  Here $P_k$ is the number of ill patients with pattern $k$, and $N_k$ is the number of healthy ones. The patterns are
  in the order $(0, 0), (0, 1), (1, 0), (1, 1)$.

  Write `compare_on_signs(positives, negatives, svm_w, svm_b)`, which returns `(scores, agree)`, both of shape `(4,)`.

  - `positives` and `negatives` are lists or arrays of four counts, from 0 to 50. Every pattern has a patient, and in
    every test $L$ has a finite minimum.
  - `scores` holds the logistic scores at that minimum. Use any method, but converge fully. Twenty Newton steps from
    zero are enough.
  - `svm_w`, of shape `(2,)`, and `svm_b` are the weights and intercept of a linear classifier that is already trained.
  - `agree` holds bools: whether the two classifiers predict the same for each pattern. A classifier predicts "ill" when
    its score is above $10^{-6}$, so that a 0 blurred by float noise still means "healthy".
entrypoint: compare_on_signs
starter: |
  import numpy as np


  def compare_on_signs(positives, negatives, svm_w, svm_b):
      """Return (logistic regression's score, whether the SVM predicts the same) at 00, 01, 10 and 11."""
      ...
solution: |
  import numpy as np


  def compare_on_signs(positives, negatives, svm_w, svm_b):
      A = np.array([[0, 0, 1], [0, 1, 1], [1, 0, 1], [1, 1, 1]])
      totals = np.add(positives, negatives)
      theta = np.zeros(3)
      for _ in range(20):
          p = 1 / (1 + np.exp(-A @ theta))
          gradient = A.T @ (totals * p - positives)
          hessian = (A.T * (totals * p * (1 - p))) @ A
          theta = theta - np.linalg.solve(hessian, gradient)
      scores, svm_scores = A @ theta, A @ np.append(svm_w, svm_b)
      logistic_ill, svm_ill = np.array([scores, svm_scores]) > 1e-6
      return np.round(scores, 4), logistic_ill == svm_ill
compare:
  decimals: 4
hints:
  - You do not need a row for each patient. Use four rows, with a 1 on the end for the intercept, and let the counts act
    as weights.
  - Let $p_k$ be the sigmoid of $s_k$, and $T_k = P_k + N_k$. The derivative of $L$ with respect to $s_k$ is
    $T_k p_k - P_k$, and the second derivative is $T_k p_k (1 - p_k)$.
  - With the four rows in `A`, repeat
    `theta -= np.linalg.solve((A.T * (T * p * (1 - p))) @ A, A.T @ (T * p - positives))`, with a fresh `p` each time.
    Then compare `A @ theta > 1e-6` with the same test on the SVM's scores.
examples:
  - call: compare_on_signs([1, 2, 6, 8], [8, 6, 2, 1], [2, 0], -1)
    expect: ([-2.0794, -1.0986, 1.0986, 2.0794], [True, True, True, True])
    explain: These are the weights of the SVM with $C = 1$ on this table. It uses only the first sign and logistic
      regression uses both, yet they predict alike.
  - call: compare_on_signs([7, 5, 1, 1], [0, 2, 1, 4], [-2, 0], 1)
    expect: ([3.3192, 1.0944, 0.499, -1.7259], [True, True, False, True])
    explain: Again this is the SVM with $C = 1$. It scores the pattern 10 at −1, while logistic regression scores it at
      +0.50.
tests:
  - name: random tables
    setup: |
      positives, negatives = rng.integers(1, n + 1, size=(2, 4))
      svm_w, svm_b = rng.choice([-2, 0, 2], size=2), int(rng.choice([-1, 1]))
    call: compare_on_signs(positives, negatives, svm_w, svm_b)
    sizes: [3, 9, 50]
  - name: the second sign decides
    call: compare_on_signs([2, 9, 1, 7], [8, 1, 6, 3], [0.0, 2.0], -1.0)
  - name: a count of zero
    call: compare_on_signs([0, 3, 4, 9], [6, 5, 2, 1], [1.5, 0.25], -1.0)
  - name: no straight line fits
    call: compare_on_signs([1, 9, 8, 2], [7, 2, 1, 9], [0, 0], 1)
  - name: logistic scores of zero
    call: compare_on_signs([1, 3, 5, 7], [7, 3, 5, 1], [2, 0], -1)
  - name: SVM scores of zero
    call: compare_on_signs([1, 6, 2, 8], [9, 4, 5, 1], [1, 1], -1)
  - name: SVM scores at the cut-off
    call: compare_on_signs([9, 8, 2, 7], [1, 3, 6, 5], [0.0, 5e-7], 1e-6)
    exact: true
  - name: lopsided counts
    call: compare_on_signs([50, 50, 1, 1], [1, 2, 48, 50], [-2, 0], 1)
mistakes:
  - message: You return each pattern's own log-odds, which takes four free numbers. The model has only two weights and
      an intercept, so it has to be fitted.
    code: |
      import numpy as np

      def compare_on_signs(positives, negatives, svm_w, svm_b):
          A = np.array([[0, 0, 1], [0, 1, 1], [1, 0, 1], [1, 1, 1]])
          scores, svm_scores = np.log(np.divide(positives, negatives)), A @ np.append(svm_w, svm_b)
          logistic_ill, svm_ill = np.array([scores, svm_scores]) > 1e-6
          return np.round(scores, 4), logistic_ill == svm_ill
  - message: Your fit gives the four patterns equal weight. A pattern with more patients counts for more.
    code: |
      import numpy as np

      def compare_on_signs(positives, negatives, svm_w, svm_b):
          A = np.array([[0, 0, 1], [0, 1, 1], [1, 0, 1], [1, 1, 1]])
          positives, totals = positives / np.add(positives, negatives), 1
          theta = np.zeros(3)
          for _ in range(20):
              p = 1 / (1 + np.exp(-A @ theta))
              gradient = A.T @ (totals * p - positives)
              hessian = (A.T * (totals * p * (1 - p))) @ A
              theta = theta - np.linalg.solve(hessian, gradient)
          scores, svm_scores = A @ theta, A @ np.append(svm_w, svm_b)
          logistic_ill, svm_ill = np.array([scores, svm_scores]) > 1e-6
          return np.round(scores, 4), logistic_ill == svm_ill
  - message: You return probabilities. Return the raw scores, before the sigmoid.
    code: |
      import numpy as np

      def compare_on_signs(positives, negatives, svm_w, svm_b):
          A = np.array([[0, 0, 1], [0, 1, 1], [1, 0, 1], [1, 1, 1]])
          totals = np.add(positives, negatives)
          theta = np.zeros(3)
          for _ in range(20):
              p = 1 / (1 + np.exp(-A @ theta))
              gradient = A.T @ (totals * p - positives)
              hessian = (A.T * (totals * p * (1 - p))) @ A
              theta = theta - np.linalg.solve(hessian, gradient)
          scores, svm_scores = A @ theta, A @ np.append(svm_w, svm_b)
          logistic_ill, svm_ill = np.array([scores, svm_scores]) > 1e-6
          return np.round(1 / (1 + np.exp(-scores)), 4), logistic_ill == svm_ill
  - message: You apply the SVM's weights to the wrong signs. The second pattern is (0, 1) and the third is (1, 0).
    code: |
      import numpy as np

      def compare_on_signs(positives, negatives, svm_w, svm_b):
          A = np.array([[0, 0, 1], [0, 1, 1], [1, 0, 1], [1, 1, 1]])
          totals = np.add(positives, negatives)
          theta = np.zeros(3)
          for _ in range(20):
              p = 1 / (1 + np.exp(-A @ theta))
              gradient = A.T @ (totals * p - positives)
              hessian = (A.T * (totals * p * (1 - p))) @ A
              theta = theta - np.linalg.solve(hessian, gradient)
          scores, svm_scores = A @ theta, A @ np.append(svm_w[::-1], svm_b)
          logistic_ill, svm_ill = np.array([scores, svm_scores]) > 1e-6
          return np.round(scores, 4), logistic_ill == svm_ill
  - message: You mark the patterns on which the classifiers differ. `agree` is True where they predict the same.
    code: |
      import numpy as np

      def compare_on_signs(positives, negatives, svm_w, svm_b):
          A = np.array([[0, 0, 1], [0, 1, 1], [1, 0, 1], [1, 1, 1]])
          totals = np.add(positives, negatives)
          theta = np.zeros(3)
          for _ in range(20):
              p = 1 / (1 + np.exp(-A @ theta))
              gradient = A.T @ (totals * p - positives)
              hessian = (A.T * (totals * p * (1 - p))) @ A
              theta = theta - np.linalg.solve(hessian, gradient)
          scores, svm_scores = A @ theta, A @ np.append(svm_w, svm_b)
          logistic_ill, svm_ill = np.array([scores, svm_scores]) > 1e-6
          return np.round(scores, 4), logistic_ill != svm_ill
alternatives:
  - |
    import numpy as np

    def compare_on_signs(positives, negatives, svm_w, svm_b):
        # At the minimum, the fitted counts differ from the real ones by a multiple of `twist`.
        P, N, twist = np.array(positives), np.array(negatives), np.array([1, -1, -1, 1])
        low, high = -min(P[0], P[3], N[1], N[2]), min(N[0], N[3], P[1], P[2])
        for _ in range(60):
            t = (low + high) / 2
            scores = np.log((P + t * twist) / (N - t * twist))
            low, high = (low, t) if scores @ twist > 0 else (t, high)
        svm = [svm_w[0] * i + svm_w[1] * j + svm_b for i in (0, 1) for j in (0, 1)]
        return scores.round(4), [(a > 1e-6) == (b > 1e-6) for a, b in zip(scores, svm)]
  - |
    import numpy as np

    def compare_on_signs(positives, negatives, svm_w, svm_b):
        patterns = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
        A, P, T = np.c_[patterns, np.ones(4)], np.array(positives), np.add(positives, negatives)
        theta = np.zeros(3)
        for _ in range(20_000):
            gradient = (T / (1 + np.exp(-A @ theta)) - P) @ A / T.sum()
            theta -= 2 * gradient
            if np.abs(gradient).max() < 1e-11:
                break
        return (A @ theta).round(4), (A @ theta > 1e-6) == (patterns @ svm_w + svm_b > 1e-6)
  - |
    import numpy as np


    def compare_on_signs(positives, negatives, svm_w, svm_b):
        A = np.array([[0, 0, 1], [0, 1, 1], [1, 0, 1], [1, 1, 1]], dtype=float)
        ill = np.asarray(positives, dtype=float)
        total = ill + np.asarray(negatives)
        theta = np.zeros(3)
        for _ in range(20):
            p = 1 / (1 + np.exp(-A @ theta))
            hessian = (A.T * (total * p * (1 - p))) @ A
            theta -= np.linalg.solve(hessian, A.T @ (total * p - ill))
        scores = A @ theta
        svm_scores = A @ np.append(svm_w, svm_b)
        return np.round(scores, 4), (scores > 1e-6) == (svm_scores > 1e-6)
equivalent:
  - mutant: 'for _ in range(21):'
    why: Newton's method has converged by then.
plots:
  - title: A table on which they agree
    caption: The first example. The boundaries differ, but they split the four patterns in the same way, so none is
      ringed.
    x_label: first sign
    y_label: second sign
    setup: |
      s, agree = compare_on_signs([1, 2, 6, 8], [8, 6, 2, 1], [2, 0], -1)
    points:
      - x: '[0, 0, 1, 1]'
        y: '[0, 1, 0, 1]'
        labels: np.sign(s)
        ringed: np.logical_not(agree)
    boundaries:
      - name: logistic regression
        w: '[s[2] - s[0], s[1] - s[0]]'
        b: s[0]
      - name: SVM
        w: '[2, 0]'
        b: '-1'
  - title: A table on which they differ
    caption: The second example. The ringed pattern, 10, lies between the two boundaries.
    x_label: first sign
    y_label: second sign
    setup: |
      s, agree = compare_on_signs([7, 5, 1, 1], [0, 2, 1, 4], [-2, 0], 1)
    points:
      - x: '[0, 0, 1, 1]'
        y: '[0, 1, 0, 1]'
        labels: np.sign(s)
        ringed: np.logical_not(agree)
    boundaries:
      - name: logistic regression
        w: '[s[2] - s[0], s[1] - s[0]]'
        b: s[0]
      - name: SVM
        w: '[-2, 0]'
        b: '1'
follow_up:
  question: In the second example, the pattern 10 has one ill patient and one healthy one. Why do the two classifiers
    part there?
  answer: |
    That pattern gives no lead of its own, so each model fills it in from the other three. Logistic regression cares
    about proportions: the second sign lowers the share of ill patients from 7 in 7 to 5 in 7, so it earns a weight, and
    10 ends up well above 11. The hinge is content with a score of +1 wherever the ill are the majority, and the first
    sign alone achieves that.

    So binary features do not make the two the same. With only four patterns they can easily predict alike, and they
    often do not.
related: [hinge-versus-logistic, newton-logistic]
