format: 1
title: Bag of words and TF-IDF
difficulty: medium
order: 120
prompt: |
  The simplest way to turn text into numbers is to count its words, which gives a **bag of words**. But the commonest
  words say the least. **TF-IDF** (term frequency, inverse document frequency) favours those that few documents use.

  $$
  v_{ij} = C_{ij} \left( \ln \frac{1 + n}{1 + f_j} + 1 \right), \qquad W_{ij} = \frac{v_{ij}}{\sqrt{\sum_l v_{il}^2}}
  $$

  Here $C_{ij}$ is the number of times that word $j$ occurs in new document $i$, $n$ is the number of **training**
  documents, and $f_j$ is how many of those contain word $j$ at least once. The second formula scales each row to a
  length of 1.

  Write `tf_idf(train_docs, new_docs, min_df=1)`, which returns the tuple `(vocabulary, C, W)`.

  - Both inputs are non-empty lists of ASCII strings. A string may be empty, and still counts as a document.
  - To find the words, make the text lower case and take every unbroken run of the letters a to z. Everything else
    separates words, so `"It's 2nd"` has the words `it`, `s` and `nd`.
  - `vocabulary` is the sorted list of the words that occur in at least `min_df` training documents. `min_df` is a
    positive int, and at least one word always qualifies. All other words are ignored.
  - `C` and `W` have a row for each new document and a column for each word in the vocabulary. A document with none of
    those words has a row of zeros in both.
entrypoint: tf_idf
starter: |
  import re

  import numpy as np


  def tf_idf(train_docs, new_docs, min_df=1):
      """Return (the sorted vocabulary, the new documents' word counts, their TF-IDF rows of length 1).

      train_docs, new_docs: lists of strings
      min_df: how many training documents must contain a word for it to be kept
      """
      ...
solution: |
  import re
  from collections import Counter

  import numpy as np


  def words(text):
      return re.findall("[a-z]+", text.lower())


  def tf_idf(train_docs, new_docs, min_df=1):
      found_in = Counter(word for doc in train_docs for word in set(words(doc)))
      vocabulary = sorted(word for word in found_in if found_in[word] >= min_df)
      bags = [Counter(words(doc)) for doc in new_docs]
      counts = np.array([[bag[word] for word in vocabulary] for bag in bags])
      f = np.array([found_in[word] for word in vocabulary])
      v = counts * (np.log((1 + len(train_docs)) / (1 + f)) + 1)
      lengths = np.linalg.norm(v, axis=1, keepdims=True)
      return vocabulary, counts, np.divide(v, lengths, out=np.zeros_like(v), where=lengths > 0)
hints:
  - The vocabulary and the $f_j$ are learnt from the training documents. The new documents supply only the counts.
  - '`re.findall("[a-z]+", text.lower())` gives the words. Turn them into a `set` before counting documents, so that a
    repeated word counts once.'
  - Multiply the count matrix by `np.log((1 + n) / (1 + f)) + 1`. Then divide by `np.linalg.norm(v, axis=1,
    keepdims=True)`, after replacing any length of 0 with 1.
examples:
  - call: tf_idf(["Red fox", "red hen"], ["red, red fox!"])
    expect: (["fox", "hen", "red"], [[1, 0, 2]], [[0.57496187, 0.0, 0.81818021]])
    explain: '`red` is in both training documents, so its factor is 1. That of `fox` is $\ln(3/2) + 1 = 1.405$. The row
      (1.405, 0, 2) is then divided by its length, 2.444.'
  - call: tf_idf(["tea tea tea and jam", "jam and toast"], ["and and and jam jam jam jam", "tea"], min_df=2)
    expect: (["and", "jam"], [[3, 4], [0, 0]], [[0.6, 0.8], [0.0, 0.0]])
    explain: '`tea` occurs three times but in only one document, so it is left out. That leaves the second row empty.'
tests:
  - name: random documents
    setup: |
      stock = ["rain", "sun", "wind", "fog", "the", "the", "cold"]
      train = [" ".join(rng.choice(stock, size=rng.integers(1, 6))) for _ in range(n)]
      new = [" ".join(rng.choice([*stock, "hail"], size=rng.integers(1, 6))) for _ in range(2)]
    call: tf_idf(train, new)
    sizes: [1, 4, 40]
  - name: capitals, digits and punctuation
    call: tf_idf(["A well-made cake_tin, 2nd hand.", "It's a CAKE"], ["Cake4cake; it is WELL made\tor a tin?"])
  - name: empty documents
    call: tf_idf(["", "blue sky", "blue", "42"], ["", "sky blue", "green"])
  - name: one word inside another
    call: tf_idf(["cat", "catalogue log", "cat log"], ["catalogue cat", "log"])
  - name: rare words left out
    call: tf_idf(["a b c c c", "a b", "a d", "b a e", "e"], ["e a c b b", "a"], min_df=2)
mistakes:
  - message: You count every occurrence of a word in the training text. `f` counts documents, so a word counts once in
      each.
    code: |
      import re
      from collections import Counter

      import numpy as np

      def words(text):
          return re.findall("[a-z]+", text.lower())

      def tf_idf(train_docs, new_docs, min_df=1):
          found_in = Counter(word for doc in train_docs for word in words(doc))
          vocabulary = sorted(word for word in found_in if found_in[word] >= min_df)
          bags = [Counter(words(doc)) for doc in new_docs]
          counts = np.array([[bag[word] for word in vocabulary] for bag in bags])
          f = np.array([found_in[word] for word in vocabulary])
          v = counts * (np.log((1 + len(train_docs)) / (1 + f)) + 1)
          lengths = np.linalg.norm(v, axis=1, keepdims=True)
          return vocabulary, counts, np.divide(v, lengths, out=np.zeros_like(v), where=lengths > 0)
  - message: A word that is in every training document gets a weight of 0. Add 1 after taking the logarithm.
    code: |
      import re
      from collections import Counter

      import numpy as np

      def words(text):
          return re.findall("[a-z]+", text.lower())

      def tf_idf(train_docs, new_docs, min_df=1):
          found_in = Counter(word for doc in train_docs for word in set(words(doc)))
          vocabulary = sorted(word for word in found_in if found_in[word] >= min_df)
          bags = [Counter(words(doc)) for doc in new_docs]
          counts = np.array([[bag[word] for word in vocabulary] for bag in bags])
          f = np.array([found_in[word] for word in vocabulary])
          v = counts * (np.log((1 + len(train_docs)) / (1 + f)))
          lengths = np.linalg.norm(v, axis=1, keepdims=True)
          return vocabulary, counts, np.divide(v, lengths, out=np.zeros_like(v), where=lengths > 0)
  - message: A document with no known words gives NaN, because its length is 0. Leave its row as zeros.
    code: |
      import re
      from collections import Counter

      import numpy as np

      def words(text):
          return re.findall("[a-z]+", text.lower())

      def tf_idf(train_docs, new_docs, min_df=1):
          found_in = Counter(word for doc in train_docs for word in set(words(doc)))
          vocabulary = sorted(word for word in found_in if found_in[word] >= min_df)
          bags = [Counter(words(doc)) for doc in new_docs]
          counts = np.array([[bag[word] for word in vocabulary] for bag in bags])
          f = np.array([found_in[word] for word in vocabulary])
          v = counts * (np.log((1 + len(train_docs)) / (1 + f)) + 1)
          lengths = np.linalg.norm(v, axis=1, keepdims=True)
          return vocabulary, counts, v / lengths
  - message: You split only at white space, so punctuation sticks to the words. Take runs of the letters a to z.
    code: |
      import re
      from collections import Counter

      import numpy as np

      def words(text):
          return text.lower().split()

      def tf_idf(train_docs, new_docs, min_df=1):
          found_in = Counter(word for doc in train_docs for word in set(words(doc)))
          vocabulary = sorted(word for word in found_in if found_in[word] >= min_df)
          bags = [Counter(words(doc)) for doc in new_docs]
          counts = np.array([[bag[word] for word in vocabulary] for bag in bags])
          f = np.array([found_in[word] for word in vocabulary])
          v = counts * (np.log((1 + len(train_docs)) / (1 + f)) + 1)
          lengths = np.linalg.norm(v, axis=1, keepdims=True)
          return vocabulary, counts, np.divide(v, lengths, out=np.zeros_like(v), where=lengths > 0)
  - message: Your rows add up to 1. Divide each by its Euclidean length, so that its squares add up to 1.
    code: |
      import re
      from collections import Counter

      import numpy as np

      def words(text):
          return re.findall("[a-z]+", text.lower())

      def tf_idf(train_docs, new_docs, min_df=1):
          found_in = Counter(word for doc in train_docs for word in set(words(doc)))
          vocabulary = sorted(word for word in found_in if found_in[word] >= min_df)
          bags = [Counter(words(doc)) for doc in new_docs]
          counts = np.array([[bag[word] for word in vocabulary] for bag in bags])
          f = np.array([found_in[word] for word in vocabulary])
          v = counts * (np.log((1 + len(train_docs)) / (1 + f)) + 1)
          lengths = v.sum(axis=1, keepdims=True)
          return vocabulary, counts, np.divide(v, lengths, out=np.zeros_like(v), where=lengths > 0)
alternatives:
  - |
    import math

    def tf_idf(train_docs, new_docs, min_df=1):
        def split(text):
            return "".join(c if c.isalpha() else " " for c in text.lower()).split()

        train = [split(doc) for doc in train_docs]
        f = {word: sum(word in doc for doc in train) for word in sum(train, [])}
        vocabulary = [word for word in sorted(f) if f[word] >= min_df]
        C = [[split(doc).count(word) for word in vocabulary] for doc in new_docs]
        V = [[c * (1 - math.log((1 + f[w]) / (1 + len(train)))) for c, w in zip(row, vocabulary)] for row in C]
        return vocabulary, C, [[v / (math.hypot(*row) or 1) for v in row] for row in V]
  - |
    import re
    from collections import Counter

    import numpy as np


    def words(doc):
        return re.findall("[a-z]+", doc.lower())


    def tf_idf(train_docs, new_docs, min_df=1):
        df = Counter(word for doc in train_docs for word in set(words(doc)))
        vocabulary = sorted(word for word in df if df[word] >= min_df)
        bags = [Counter(words(doc)) for doc in new_docs]
        C = np.array([[bag[word] for word in vocabulary] for bag in bags])
        f = np.array([df[word] for word in vocabulary])
        v = C * (np.log((1 + len(train_docs)) / (1 + f)) + 1)
        lengths = np.linalg.norm(v, axis=1, keepdims=True)
        return vocabulary, C, v / np.where(lengths > 0, lengths, 1)
plots:
  - title: Which documents are alike?
    caption: Each cell is the dot product of two documents' rows. The first three are about baking and the last three
      about trains. All six contain "the", yet the two topics show as blocks.
    x_label: document
    y_label: document
    setup: |
      docs = ["the bread dough", "the dough oven", "the oven bread"]
      docs += ["the late train", "the train platform", "the platform late"]
      W = np.asarray(tf_idf(docs, docs)[2])
    heat_map:
      values: W @ W.T
follow_up:
  question: Name two ways to change a document that leave its row of `W` exactly as it was.
  answer: |
    Reorder its words: "dog bites man" and "man bites dog" are the same bag. Or write it out twice, which doubles the
    counts and the length alike. The second is wanted, since a long text is not a different topic. The first is a real
    loss, and counting pairs of neighbouring words as well recovers some of it.
related: [one-hot-unseen-categories]
