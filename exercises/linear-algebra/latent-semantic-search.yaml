format: 1
title: A latent semantic search engine
difficulty: hard
order: 150
prompt: |
  A search for "boat" ought to find a page that only says "ship". **Latent semantic search** manages that with no
  dictionary. Words that keep the same company end up along the same few singular vectors, so it compares texts by their
  shadows on those directions. It puts together lengths, projections, the SVD and cosine similarity.

  Write a class `SearchEngine`. Its constructor, `SearchEngine(documents, k)`, builds the index:

  1. **Words.** The words of a text are `text.lower().split()`. The vocabulary is every word in the documents.
  2. **Weights.** A text's vector has one entry for each word $w$ of the vocabulary, $c_w \ln(N / d_w)$. Here $c_w$ is how
     often the word occurs in that text, $N$ is the number of documents, and $d_w$ is the number of documents that contain
     the word.
  3. **Lengths.** Scale each document's vector to ordinary length 1, leaving a vector of zeros as it is. These are the rows
     of a matrix $W$. Do not centre it.
  4. **Topics.** In the singular value decomposition $W = U \Sigma V^\top$, let $V_k$ hold the $k$ columns of $V$ with the
     largest singular values. A row vector $t$ has the topic coordinates $tV_k$, so the documents have $WV_k$.

  It has two methods, each of which may be called many times:

  - `scores(query)` returns an array of shape `(N,)`: the cosine similarity $a \cdot b / (\|a\|\|b\|)$ between the query's
    topic coordinates $a$ and those of each document, $b$. Weight the query as in step 2, with the documents' $N$ and $d_w$,
    and ignore words outside the vocabulary. Coordinates shorter than $10^{-9}$ are only rounding noise: if $a$ or $b$ is
    that short, the score is 0.
  - `search(query, top)` returns a list of the indices of the `top` best documents, counted from 0, best first. Leave out
    any whose score is below 0.01, so the list may be shorter or empty. Documents whose scores tie may come in any order.

  `documents` is a list of two or more strings, `query` is a string, and any of them may be empty. `top` is at least 1. `k`
  is between 1 and the rank of $W$, and the $k$-th singular value is larger than the next. You may use `np.linalg.svd`.
entrypoint: SearchEngine
starter: |
  import numpy as np


  class SearchEngine:
      def __init__(self, documents, k):
          """Index a list of N strings, keeping k topics."""
          ...

      def scores(self, query):
          """Return the query's cosine similarity to each document in topic coordinates, shape (N,)."""
          ...

      def search(self, query, top):
          """Return the indices of at most `top` documents that score 0.01 or more, best first."""
          ...
solution: |
  from collections import Counter

  import numpy as np


  def unit(vector):
      length = np.linalg.norm(vector)
      return np.zeros_like(vector) if length < 1e-9 else vector / length


  class SearchEngine:
      def __init__(self, documents, k):
          found_in = Counter(word for text in documents for word in dict.fromkeys(text.lower().split()))
          self.rarity = {word: np.log(len(documents) / count) for word, count in found_in.items()}
          W = np.array([unit(self.weigh(text)) for text in documents])
          self.topics = np.linalg.svd(W).Vh[:k].T
          self.index = np.array([unit(row) for row in W @ self.topics])

      def weigh(self, text):
          counts = Counter(text.lower().split())
          return np.array([counts[word] * rarity for word, rarity in self.rarity.items()])

      def scores(self, query):
          return self.index @ unit(self.weigh(query) @ self.topics)

      def search(self, query, top):
          scores = self.scores(query)
          return [int(i) for i in np.argsort(-scores)[:top] if scores[i] >= 0.01]
compare:
  atol: 1e-7
hints:
  - Write one method that turns any text into its weighted vector, and use it for documents and queries alike. A word
    counts once for each document towards $d_w$, however often it is repeated.
  - Store the vocabulary, the factors $\ln(N / d_w)$ and $V_k$, which is `np.linalg.svd(W)[2][:k].T`. Projecting shortens
    vectors, so the cosine needs their new lengths.
  - Let `unit(v)` give zeros for a length below `1e-9` and `v` over its length otherwise. Store `unit` of each row of
    `W @ Vk` as `index`. The scores are `index @ unit(weigh(query) @ Vk)`, and `np.argsort(-scores)` ranks them.
examples:
  - setup: |
      engine = SearchEngine(["boat sail", "ship sail", "oven bread"], 2)
    call: engine.scores("boat")
    expect: [1.0, 1.0, 0.0]
    explain: The first two documents share "sail" and merge into one topic. So the second scores 1 for a word that it
      does not contain.
  - setup: |
      engine = SearchEngine(["boat sail", "ship sail", "oven bread"], 3)
    call: engine.search("Boat boat bread zebra", 3)
    expect: [0, 2]
    explain: With all three topics nothing merges, so the ship scores 0 and is left out. "Boat" counts twice, which puts
      its document first, and "zebra" is ignored.
snippets:
  shelf: &shelf |
    shelf = [
        "boat sail harbour wind",
        "ship sail harbour harbour crew",
        "Ship crew cook",
        "cook oven bread bread flour",
        "flour oven cake",
        "wind mill flour",
    ]
  library: &library |
    words = "ant bee cow doe eel fox gnu hen".split()
    documents = ["ant bee bee cow", "cow doe eel", "eel fox fox ant gnu"]
    documents += [" ".join(rng.choice(words, size=rng.integers(2, 6))) for _ in range(n)]
    query = " ".join(rng.choice(words, size=3))
tests:
  - name: scores in random collections
    setup: *library
    call: SearchEngine(documents, 2).scores(query)
    sizes: [0, 3, 30]
  - name: searches in random collections
    setup: [*library, "engine = SearchEngine(documents, 3)"]
    call: (engine.scores(query), engine.search(query, 3))
    sizes: [0, 4, 20]
    check: |
      assert isinstance(result, tuple) and len(result) == 2, "Give the scores and the indices."
      (scores, found), (right, best) = result, expected
      assert np.shape(scores) == right.shape and np.allclose(scores, right, atol=1e-7), "The scores are wrong."
      assert np.shape(found) == np.shape(best), f"The search should return a list of {len(best)} indices."
      assert all(type(i) is int and 0 <= i < len(right) for i in found), "Return indices of documents."
      assert len(set(found)) == len(found), "A document appears twice."
      assert np.allclose(right[list(found)], right[list(best)], atol=1e-7), "These are not the best documents, best first."
  - name: several queries to one engine
    setup: [*shelf, "engine = SearchEngine(shelf, 3)"]
    call: '[engine.scores(query) for query in ("boat", "CAKE  cake\tship", "wind zebra")]'
  - name: room for more results than there are
    setup: *shelf
    call: SearchEngine(shelf, 3).search("boat", 10)
  - name: only the best result
    setup: *shelf
    call: SearchEngine(shelf, 4).search("bread", 1)
  - name: queries with no known words
    setup: [*shelf, "engine = SearchEngine(shelf, 2)"]
    call: (engine.scores("zebra"), engine.scores(""), engine.search("zebra", 2))
  - name: an empty document
    setup: *shelf
    call: SearchEngine(["", *shelf], 2).scores("sail cook")
  - name: a word in every document
    setup: |
      engine = SearchEngine(["the cat sat", "the", "the cat ran ran", "the dog ran"], 2)
    call: (engine.scores("the dog"), engine.scores("the"))
  - name: a document outside every topic
    setup: [*shelf, "engine = SearchEngine([*shelf[:2], 'violin cello', *shelf[2:]], 2)"]
    call: (engine.scores("oven"), engine.scores("violin"))
mistakes:
  - message: Your topic coordinates are divided by the singular values, as the rows of `U` are. Use `W @ Vk` for the
      documents and `q @ Vk` for the query, with no further scaling.
    code: |
      import numpy as np

      def unit(X):
          length = np.linalg.norm(X, axis=-1, keepdims=True)
          return X / np.where(length < 1e-9, np.inf, length)

      class SearchEngine:
          def __init__(self, documents, k):
              self.words = sorted(set(" ".join(documents).lower().split()))
              C = np.array([self.count(text) for text in documents])
              self.idf = np.log(len(C) / (C > 0).sum(axis=0))
              U, s, Vt = np.linalg.svd(unit(C * self.idf))
              self.V, self.D = Vt[:k].T / s[:k], unit(U[:, :k])

          def count(self, text):
              return np.array([text.lower().split().count(word) for word in self.words])

          def scores(self, query):
              return self.D @ unit(self.count(query) * self.idf @ self.V)

          def search(self, query, top):
              s = self.scores(query)
              return [i for i in np.argsort(-s)[:top] if s[i] >= 0.01]
  - message: Your query uses raw counts. Multiply them by the same `log(N / d)` factors as the documents.
    code: |
      import numpy as np

      def unit(X):
          length = np.linalg.norm(X, axis=-1, keepdims=True)
          return X / np.where(length < 1e-9, np.inf, length)

      class SearchEngine:
          def __init__(self, documents, k):
              self.words = sorted(set(" ".join(documents).lower().split()))
              C = np.array([self.count(text) for text in documents])
              W = unit(C * np.log(len(C) / (C > 0).sum(axis=0)))
              self.V = np.linalg.svd(W)[2][:k].T
              self.D = unit(W @ self.V)

          def count(self, text):
              return np.array([text.lower().split().count(word) for word in self.words])

          def scores(self, query):
              return self.D @ unit(self.count(query) @ self.V)

          def search(self, query, top):
              s = self.scores(query)
              return [i for i in np.argsort(-s)[:top] if s[i] >= 0.01]
  - message: Long documents have too much say in your topics. Scale each row of `W` to length 1 before the SVD.
    code: |
      import numpy as np

      def unit(X):
          length = np.linalg.norm(X, axis=-1, keepdims=True)
          return X / np.where(length < 1e-9, np.inf, length)

      class SearchEngine:
          def __init__(self, documents, k):
              self.words = sorted(set(" ".join(documents).lower().split()))
              C = np.array([self.count(text) for text in documents])
              self.idf = np.log(len(C) / (C > 0).sum(axis=0))
              self.V = np.linalg.svd(C * self.idf)[2][:k].T
              self.D = unit(C * self.idf @ self.V)

          def count(self, text):
              return np.array([text.lower().split().count(word) for word in self.words])

          def scores(self, query):
              return self.D @ unit(self.count(query) * self.idf @ self.V)

          def search(self, query, top):
              s = self.scores(query)
              return [i for i in np.argsort(-s)[:top] if s[i] >= 0.01]
alternatives:
  - |
    import numpy as np

    class SearchEngine:
        def __init__(self, documents, k):
            bags = [text.lower().split() for text in documents]
            self.words = sorted({word for bag in bags for word in bag})
            counts = np.array([[bag.count(word) for word in self.words] for bag in bags])
            self.idf = -np.log((counts > 0).mean(axis=0))
            W = counts * self.idf
            W /= np.maximum(np.linalg.norm(W, axis=1, keepdims=True), 1e-300)
            self.basis = np.linalg.eigh(W.T @ W)[1][:, -k:]
            self.coords = W @ self.basis

        def scores(self, query):
            bag = query.lower().split()
            a = (self.idf * [bag.count(word) for word in self.words]) @ self.basis
            size, sizes = np.linalg.norm(a), np.linalg.norm(self.coords, axis=1)
            return [a @ b / (size * s) if min(size, s) >= 1e-9 else 0.0 for b, s in zip(self.coords, sizes)]

        def search(self, query, top):
            ranked = sorted(((score, i) for i, score in enumerate(self.scores(query)) if score >= 0.01), reverse=True)
            return [i for _, i in ranked[:top]]
  - |
    import numpy as np


    def unit(vectors):
        lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
        return vectors / np.where(lengths < 1e-9, np.inf, lengths)


    class SearchEngine:
        def __init__(self, documents, k):
            words = sorted({word for text in documents for word in text.lower().split()})
            self.columns = {word: j for j, word in enumerate(words)}
            counts = np.array([self.count(text) for text in documents])
            self.rarity = np.log(len(documents) / (counts > 0).sum(axis=0))
            W = unit(counts * self.rarity)
            self.topics = np.linalg.svd(W, full_matrices=False)[2][:k].T
            self.directions = unit(W @ self.topics)

        def count(self, text):
            counts = np.zeros(len(self.columns))
            for word in text.lower().split():
                if word in self.columns:
                    counts[self.columns[word]] += 1
            return counts

        def scores(self, query):
            return self.directions @ unit((self.count(query) * self.rarity) @ self.topics)

        def search(self, query, top):
            scores = self.scores(query)
            return [int(i) for i in np.argsort(-scores)[:top] if scores[i] >= 0.01]
equivalent:
  - mutant: return np.zeros_like(vector) if length <= 1e-09 else vector / length
    why: It differs only for a length of exactly 1e-9. Lengths come from logarithms and an SVD, so only rounding error
      could put one there.
  - mutant: 'self.rarity = {word: np.log2(len(documents) / count) for word, count in found_in.items()}'
    why: Another base multiplies every weight by one constant, which cancels when the vectors are scaled to length 1.
  - mutant: return [int(i) for i in np.argsort(-scores)[:top] if scores[i] > 0.01]
    why: It differs only for a score of exactly 0.01, which is no binary fraction, so rounding error would decide the case.
plots:
  - title: Searching for "boat"
    caption: Documents 0 to 2 are about the sea and 3 to 5 about baking, and only document 0 says "boat". With all six
      topics it is the only match. With two, the other sea documents are found as well.
    x_label: document
    y_label: score
    setup: |
      texts = [
          "boat sail harbour", "ship sail harbour crew", "ship crew anchor cook",
          "cook oven bread", "oven bread flour", "flour cake oven",
      ]
    points:
      - {name: 2 topics, x: np.arange(6), y: 'SearchEngine(texts, 2).scores("boat")'}
      - {name: 6 topics, x: np.arange(6), y: 'SearchEngine(texts, 6).scores("boat")'}
follow_up:
  question: Why does keeping every topic make the engine worse at finding related words?
  answer: |
    When $k$ is the rank of $W$, each document already lies in the space of topics, so the projection changes none of its
    dot products with the query. A document that shares no word with the query then scores 0, as in plain keyword search.
    The difference between "boat" and "ship" lives in a weak singular direction, and only discarding it merges them. Too
    few topics merge unrelated things as well, so $k$ is chosen by trying real queries.
related: [low-rank-by-svd, cosine-between-rows]
