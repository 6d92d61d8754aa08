format: 1
title: Byte-pair encoding
difficulty: medium
order: 60
prompt: |
  Whole words make a huge vocabulary that still misses new ones, and single letters make very long sequences.
  **Byte-pair encoding** finds the ground between: it starts from single symbols, here letters, and keeps gluing together
  the commonest pair of neighbours.

  To **merge** a pair `(a, b)` in a list of symbols, scan from left to right, and replace each `a` followed by `b` with
  the one symbol `a + b`. Replacements do not overlap, so merging `("a", "a")` turns `a a a` into `aa a`.

  Write `learn_merges(word_counts, n_merges)`. The dict `word_counts` maps non-empty lower-case words to how often they
  occur, which is at least once. Split each word into letters, with no end-of-word marker, and then `n_merges` times:

  1. Count every pair of neighbouring symbols within a word, weighted by the word's count. Here overlaps **do** count,
     so `a a a` holds the pair `("a", "a")` twice.
  2. Choose the pair with the highest count, even if that is 1. On a tie, choose the smallest as Python compares tuples of
     strings. If there are no pairs left, stop.
  3. Merge that pair in every word.

  Return the chosen pairs in order, as a list of tuples. `n_merges` may be 0.

  Also write `apply_merges(word, merges)`, which splits a non-empty word into letters, applies each merge of such a list
  once, in order, and returns the list of symbols. The word may contain letters that were never seen.
entrypoint: [learn_merges, apply_merges]
starter: |
  def learn_merges(word_counts, n_merges):
      """Return up to n_merges pairs (left, right), in the order in which they were learnt."""
      ...


  def apply_merges(word, merges):
      """Return the word as a list of symbols, after each merge in turn."""
      ...
solution: |
  from collections import Counter


  def merge(symbols, pair):
      left, right = pair
      merged = []
      for symbol in symbols:
          if merged and merged[-1] == left and symbol == right:
              merged[-1] = left + right
          else:
              merged.append(symbol)
      return merged


  def learn_merges(word_counts, n_merges):
      words = [(list(word), count) for word, count in word_counts.items()]
      merges = []
      for _ in range(n_merges):
          pairs = Counter()
          for symbols, count in words:
              for pair in zip(symbols, symbols[1:]):
                  pairs[pair] += count
          if not pairs:
              return merges
          best = max(sorted(pairs), key=pairs.get)
          merges.append(best)
          words = [(merge(symbols, best), count) for symbols, count in words]
      return merges


  def apply_merges(word, merges):
      symbols = list(word)
      for pair in merges:
          symbols = merge(symbols, pair)
      return symbols
hints:
  - Both functions need the same helper, which merges one pair in one list of symbols. Write it first.
  - Keep every word as a list of symbols, and count afresh after each merge. The pairs are `zip(symbols, symbols[1:])`.
  - 'Choose with `min(pairs, key=lambda p: (-pairs[p], p))`. In the helper, walk an index along the list: on a match,
    append `a + b` and move on by 2, and otherwise append the symbol and move on by 1.'
examples:
  - call: 'learn_merges({"rain": 3, "main": 2, "ram": 1}, 3)'
    expect: '[("a", "i"), ("ai", "n"), ("r", "ain")]'
    explain: The pairs `a i` and `i n` both occur 5 times, and the first is smaller. Then `ai n` occurs 5 times, and after
      that `r ain` leads with 3.
  - call: apply_merges("grains", [("a", "i"), ("ai", "n"), ("r", "ain")])
    expect: '["g", "rain", "s"]'
    explain: The word was never seen, but a piece of it was.
tests:
  - name: random words
    setup: |
      words = ["".join(rng.choice(list("abc"), size=rng.integers(2, 7))) for _ in range(n)]
      counts = {word: int(rng.integers(1, 5)) for word in words}
    call: learn_merges(counts, min(n + 1, 12))
    sizes: [1, 4, 30]
  - name: encoding a random word
    setup: |
      word = "".join(rng.choice(list("abc"), size=n))
    call: apply_merges(word, [("b", "c"), ("a", "b"), ("a", "a"), ("a", "bc"), ("c", "ab")])
    sizes: [1, 8, 200]
  - name: overlapping pairs
    call: '(learn_merges({"zzz": 2, "ab": 3}, 3), apply_merges("aaaaa", [("a", "a")]))'
  - name: running out of pairs
    call: 'learn_merges({"cab": 1, "x": 9}, 10)'
  - name: no merges
    call: '(learn_merges({"tea": 2}, 0), apply_merges("tea", []))'
  - name: an earlier merge takes the letter
    call: apply_merges("abc", [("b", "c"), ("a", "b")])
  - name: a merge matches whole symbols only
    call: apply_merges("thenhe", [("t", "h"), ("h", "e"), ("e", "n")])
  - name: a tie between pairs of different lengths
    call: 'learn_merges({"az": 2, "abc": 2, "ab": 5}, 3)'
mistakes:
  - message: Every word counts once in your totals. Weight each pair by how often its word occurs.
    code: |
      from collections import Counter

      def learn_merges(word_counts, n_merges):
          merges = []
          for _ in range(n_merges):
              split = [apply_merges(word, merges) for word in word_counts]
              pairs = Counter(p for s in split for p in zip(s, s[1:]))
              if pairs:
                  merges.append(max(sorted(pairs), key=pairs.get))
          return merges

      def apply_merges(word, merges):
          text = "".join(f"<{letter}>" for letter in word)
          for a, b in merges:
              text = text.replace(f"<{a}><{b}>", f"<{a}{b}>")
          return text[1:-1].split("><")
  - message: On a tie you take the pair that was met first. Take the smallest pair, so that the order of the words does
      not matter.
    code: |
      from collections import Counter

      def learn_merges(word_counts, n_merges):
          merges = []
          for _ in range(n_merges):
              split = [apply_merges(word, merges) for word in Counter(word_counts).elements()]
              pairs = Counter(p for s in split for p in zip(s, s[1:]))
              if pairs:
                  merges.append(max(pairs, key=pairs.get))
          return merges

      def apply_merges(word, merges):
          text = "".join(f"<{letter}>" for letter in word)
          for a, b in merges:
              text = text.replace(f"<{a}><{b}>", f"<{a}{b}>")
          return text[1:-1].split("><")
  - message: Your merges match parts of symbols, as `str.replace` does, so `("h", "e")` joins `th` and `e`. Compare whole
      symbols.
    code: |
      from collections import Counter

      def learn_merges(word_counts, n_merges):
          merges = []
          for _ in range(n_merges):
              split = [apply_merges(word, merges) for word in Counter(word_counts).elements()]
              pairs = Counter(p for s in split for p in zip(s, s[1:]))
              if pairs:
                  merges.append(max(sorted(pairs), key=pairs.get))
          return merges

      def apply_merges(word, merges):
          text = " ".join(word)
          for a, b in merges:
              text = text.replace(f"{a} {b}", a + b)
          return text.split()
alternatives:
  - |
    import re

    def learn_merges(word_counts, n_merges):
        merges = []
        while len(merges) < n_merges:
            totals = {}
            for word, count in word_counts.items():
                symbols = apply_merges(word, merges)
                for i in range(len(symbols) - 1):
                    pair = tuple(symbols[i : i + 2])
                    totals[pair] = totals.get(pair, 0) - count
            if not totals:
                break
            merges.append(min(zip(totals.values(), totals))[1])
        return merges

    def apply_merges(word, merges):
        text = " ".join(word)
        for a, b in merges:
            text = re.sub(rf"\b{a} {b}\b", a + b, text)
        return text.split()
  - |
    from collections import Counter


    def merge(symbols, pair):
        merged, i = [], 0
        while i < len(symbols):
            size = 2 if tuple(symbols[i : i + 2]) == pair else 1
            merged.append("".join(symbols[i : i + size]))
            i += size
        return merged


    def learn_merges(word_counts, n_merges):
        words = {word: list(word) for word in word_counts}
        merges = []
        for _ in range(n_merges):
            counts = Counter()
            for word, symbols in words.items():
                for pair in zip(symbols, symbols[1:]):
                    counts[pair] += word_counts[word]
            if not counts:
                break
            best = min(counts, key=lambda pair: (-counts[pair], pair))
            merges.append(best)
            words = {word: merge(symbols, best) for word, symbols in words.items()}
        return merges


    def apply_merges(word, merges):
        symbols = list(word)
        for pair in merges:
            symbols = merge(symbols, pair)
        return symbols
plots:
  - title: More merges, shorter text
    caption: The first merges save the most. In the end every training word is one token, while new words that share
      pieces with them stay in a few parts.
    x_label: merges
    y_label: tokens for each word
    setup: |
      seen = {"rain": 9, "train": 6, "raining": 4, "training": 5, "main": 3, "ring": 3, "string": 2, "sting": 1}
      text = [word for word, count in seen.items() for _ in range(count)]
      new = ["straining", "grain", "remaining", "bring"]
      merges = learn_merges(seen, 20)
      steps = list(range(len(merges) + 1))
    curves:
      - name: training text
        x: steps
        y: '[np.mean([len(apply_merges(word, merges[:k])) for word in text]) for k in steps]'
      - name: new words
        x: steps
        y: '[np.mean([len(apply_merges(word, merges[:k])) for word in new]) for k in steps]'
follow_up:
  question: Real tokenisers often start from the 256 byte values instead of from letters. What does that buy, and who pays?
  answer: |
    Every text is a string of bytes, so no token is ever unknown. The cost falls on scripts that were rare in the
    training text. One of their characters may take three bytes, and few merges join those, so the same meaning needs
    several times as many tokens.
related: [embedding-lookup-gradient]
