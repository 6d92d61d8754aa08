format: 1
title: Naive Bayes for word counts
difficulty: medium
order: 60
prompt: |
  Multinomial naive Bayes sorts documents by pretending that each class draws its words independently from a bag of its
  own. Training is just counting. The chance of word $j$ in class $c$ is estimated as

  $$
  \theta_{cj} = \frac{N_{cj} + \alpha}{N_c + \alpha V}
  $$

  where $N_{cj}$ is the number of times that the word occurs in the class's training documents, $N_c = \sum_j N_{cj}$,
  $V$ is the size of the vocabulary, and $\alpha > 0$ stops an unseen word from being impossible. A new document with $x_j$
  copies of each word $j$ then has

  $$
  P(c \mid x) \propto \pi_c \prod_j \theta_{cj}^{\,x_j}
  $$

  where the prior $\pi_c$ is the share of the training **documents** that are in class $c$, without smoothing.

  Write `multinomial_nb(counts, y, new_counts, alpha=1.0)`, which returns an array of shape `(m, C)`. Each row holds one
  new document's class probabilities, which add up to 1.

  - `counts` and `new_counts` are arrays of non-negative integers, of shapes `(n, V)` and `(m, V)`.
  - `y` is an integer array of shape `(n,)`, in which every class from 0 to $C - 1$ occurs, with $C \ge 1$.
  - A document may have no words, or many thousands, which is enough to make the product underflow.
entrypoint: multinomial_nb
starter: |
  import numpy as np


  def multinomial_nb(counts, y, new_counts, alpha=1.0):
      """Return the class probabilities of each new document, shape (m, C).

      counts: (n, V) word counts; y: n classes from 0 to C - 1; new_counts: (m, V)
      """
      ...
solution: |
  import numpy as np


  def multinomial_nb(counts, y, new_counts, alpha=1.0):
      documents = np.bincount(y)
      words = np.array([counts[y == c].sum(axis=0) for c in range(len(documents))]) + alpha
      theta = words / words.sum(axis=1, keepdims=True)
      scores = np.log(documents) + new_counts @ np.log(theta).T
      odds = np.exp(scores - scores.max(axis=1, keepdims=True))
      return odds / odds.sum(axis=1, keepdims=True)
rules:
  vectorised: true
hints:
  - Add up the rows of each class to get a `(C, V)` table. Add `alpha` to it, and make each row add up to 1.
  - Take logarithms. The product becomes a sum, and one matrix product gives that sum for every document and class.
  - With `scores = np.log(priors) + new_counts @ np.log(theta).T`, subtract each row's maximum, take `np.exp`, and divide
    each row by its sum.
examples:
  - call: multinomial_nb(np.array([[2, 0], [0, 2]]), np.array([0, 1]), np.array([[2, 0], [1, 1]]))
    expect: [[0.9, 0.1], [0.5, 0.5]]
    explain: The first word has chance 3/4 in class 0 and 1/4 in class 1. Two copies make odds of 9 to 1, and one of each
      word cancels out.
  - call: multinomial_nb(np.array([[1, 0], [2, 1], [1, 1], [0, 9]]), np.array([0, 0, 0, 1]), np.array([[0, 0]]))
    expect: [[0.75, 0.25]]
    explain: An empty document offers no evidence, so the priors come back.
tests:
  - name: random documents
    setup: |
      counts, y, new = rng.poisson(1.2, size=(n, 4)), rng.permutation(np.arange(n) % 3), rng.poisson(1.5, size=(2, 4))
    call: multinomial_nb(counts, y, new, alpha=0.5)
    sizes: [1, 7, 200]
  - name: a long document beside a short one
    call: multinomial_nb(np.array([[5, 2], [2, 5]]), np.array([0, 1]), np.array([[4001, 4000], [0, 1], [9000, 0]]))
  - name: a word that no class has seen
    call: multinomial_nb(np.array([[9, 3, 0], [0, 1, 0], [1, 1, 0]]), np.array([1, 0, 0]), np.array([[1, 0, 2]]))
  - name: a class with no words
    call: multinomial_nb(np.array([[0, 0], [4, 1]]), np.array([0, 1]), np.array([[3, 1]]), alpha=2)
mistakes:
  - message: Long documents underflow to 0 in every class. Work with logarithms, and subtract each row's largest score
      before `np.exp`.
    code: |
      import numpy as np

      def multinomial_nb(counts, y, new_counts, alpha=1.0):
          documents = np.bincount(y)
          words = np.array([counts[y == c].sum(axis=0) for c in range(len(documents))]) + alpha
          theta = words / words.sum(axis=1, keepdims=True)
          scores = np.log(documents) + new_counts @ np.log(theta).T
          odds = np.exp(scores)
          return odds / odds.sum(axis=1, keepdims=True)
  - message: The priors are missing. Add the logarithm of each class's share of the documents.
    code: |
      import numpy as np

      def multinomial_nb(counts, y, new_counts, alpha=1.0):
          documents = np.bincount(y)
          words = np.array([counts[y == c].sum(axis=0) for c in range(len(documents))]) + alpha
          theta = words / words.sum(axis=1, keepdims=True)
          scores = new_counts @ np.log(theta).T
          odds = np.exp(scores - scores.max(axis=1, keepdims=True))
          return odds / odds.sum(axis=1, keepdims=True)
  - message: Your word probabilities do not add up to 1. Every word gains `alpha`, so the denominator gains `alpha * V`.
    code: |
      import numpy as np

      def multinomial_nb(counts, y, new_counts, alpha=1.0):
          documents = np.bincount(y)
          words = np.array([counts[y == c].sum(axis=0) for c in range(len(documents))]) + alpha
          theta = words / ((words - alpha).sum(axis=1, keepdims=True) + alpha)
          scores = np.log(documents) + new_counts @ np.log(theta).T
          odds = np.exp(scores - scores.max(axis=1, keepdims=True))
          return odds / odds.sum(axis=1, keepdims=True)
  - message: A repeated word counts only once in your version. Multiply its log-probability by its count.
    code: |
      import numpy as np

      def multinomial_nb(counts, y, new_counts, alpha=1.0):
          documents = np.bincount(y)
          words = np.array([counts[y == c].sum(axis=0) for c in range(len(documents))]) + alpha
          theta = words / words.sum(axis=1, keepdims=True)
          scores = np.log(documents) + (new_counts > 0) @ np.log(theta).T
          odds = np.exp(scores - scores.max(axis=1, keepdims=True))
          return odds / odds.sum(axis=1, keepdims=True)
alternatives:
  - |
    import numpy as np

    def multinomial_nb(counts, y, new_counts, alpha=1.0):
        member = np.eye(y.max() + 1)[y]
        N = counts.T @ member
        joint = new_counts @ np.log((N + alpha) / (N.sum(0) + alpha * len(N))) + np.log(member.mean(0))
        return np.exp(joint - np.logaddexp.reduce(joint, axis=1)[:, None])
  - |
    import numpy as np


    def multinomial_nb(counts, y, new_counts, alpha=1.0):
        totals = np.array([counts[y == c].sum(axis=0) for c in np.unique(y)]) + alpha
        theta = totals / totals.sum(axis=1, keepdims=True)
        scores = np.log(np.bincount(y) / len(y)) + new_counts @ np.log(theta).T
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)
equivalent:
  - mutant: theta = words / words.mean(axis=1, keepdims=True)
    why: It adds the same amount to a document's score in every class, which cancels when the row is normalised.
follow_up:
  question: You paste a document after itself, so that every count doubles. What happens to its probabilities?
  answer: |
    The likelihood ratio is squared: with equal priors, odds of 9 to 1 become 81 to 1, though you have learnt nothing new.
    Words that tend to come together have the same effect. Naive Bayes often picks the right class while being far too
    sure of it.
related: [gaussian-naive-bayes, reliability-diagram]
