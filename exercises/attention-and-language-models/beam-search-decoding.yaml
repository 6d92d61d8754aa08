format: 1
title: Beam search
difficulty: hard
order: 130
prompt: |
  The likeliest next token need not begin the likeliest sentence, and there are far too many sentences to try them all.
  **Beam search** follows a few promising beginnings at once.

  Write `beam_search(step, width, max_len, eos, length_penalty=0.0)`. The model is the function `step(prefix)`. Given a
  **tuple** of token ids, it returns an array of the natural log-probabilities of each next token. An impossible token has
  `-inf`, and some token is always possible. The token `eos` ends a sentence.

  The **total** $\ell$ of a sequence is the sum of its tokens' log-probabilities. Start with one live sequence, which is
  empty and has a total of 0. Repeat these steps `max_len` times, or until nothing is live:

  1. Extend every live sequence by every possible token, to make the candidates.
  2. Keep the `width` candidates with the highest totals, or all of them if there are fewer.
  3. Those of the kept candidates that end in `eos` are finished, and are set aside for good. The others are the new live
     sequences. So a finished sequence takes one of the `width` places in the round in which it ends, and none afterwards.

  Sequences that are still live at the end count as finished as they stand. Every token lowers a total, which favours
  short sentences, so the final **score** makes allowance for length:

  $$
  \text{score} = \frac{\ell}{m^{\lambda}}
  $$

  Here $m$ is the number of tokens, including any `eos`, and $\lambda \ge 0$ is `length_penalty`.

  Return the `width` finished sequences with the best scores, or all of them if there are fewer, as a list of
  `(tokens, score)` with the best first. `tokens` is a tuple of ints, including any `eos`. Wherever totals or scores tie,
  the sequence that is smaller as a Python tuple goes first. `width` and `max_len` are at least 1.
entrypoint: beam_search
starter: |
  import numpy as np


  def beam_search(step, width, max_len, eos, length_penalty=0.0):
      """Return up to `width` pairs (tokens, score), best first.

      step: maps a tuple of tokens to the log-probabilities of the next one
      max_len: the most tokens that a sequence may have
      eos: the token that ends a sequence
      """
      ...
solution: |
  import numpy as np


  def best(pairs, width):
      return sorted(pairs, key=lambda pair: (-pair[1], pair[0]))[:width]


  def beam_search(step, width, max_len, eos, length_penalty=0.0):
      live, finished = [((), 0.0)], []
      for _ in range(max_len):
          candidates = [
              ((*tokens, token), total + float(log_prob))
              for tokens, total in live
              for token, log_prob in enumerate(step(tokens))
              if log_prob > -np.inf
          ]
          live = []
          for tokens, total in best(candidates, width):
              (finished if tokens[-1] == eos else live).append((tokens, total))
      return best([(tokens, total / len(tokens) ** length_penalty) for tokens, total in finished + live], width)
hints:
  - Keep two lists of `(tokens, total)`, one live and one finished. In each round, the candidates of all the live sequences
    compete in a single ranking.
  - Sorting with the key `(-total, tokens)` gives the order and settles the ties. Leave out the tokens with `-inf` before
    you sort.
  - In each round, sort the candidates, cut to `width`, and send each one to `finished` or `live` by its last token. After
    the loop, divide every total in `finished + live` by `len(tokens) ** length_penalty`, then sort and cut once more.
snippets:
  fork: &fork |
    def step(prefix):
        probs = {(): [0.1, 0.5, 0.4], (1,): [0.4, 0.3, 0.3], (2,): [0.9, 0.05, 0.05]}
        return np.log(probs[prefix])
  by_place: &by_place |
    def step(prefix):
        return table[len(prefix), prefix[-1] if prefix else 0].copy()
examples:
  - setup: *fork
    call: beam_search(step, 1, 2, eos=0)
    expect: '[((1, 0), -1.60943791)]'
    explain: A width of 1 is greedy. It takes token 1 and then ends, with a probability of 0.5 × 0.4 = 0.2.
  - setup: *fork
    call: beam_search(step, 2, 2, eos=0)
    expect: '[((2, 0), -1.02165125), ((1, 0), -1.60943791)]'
    explain: The runner-up survives the first round, and goes on to win with 0.4 × 0.9 = 0.36.
tests:
  - name: a random model
    setup:
      - |
        counts = rng.uniform(1, 9, size=(n, 3, 3)).round(3)
        table = np.log(counts / counts.sum(axis=-1, keepdims=True))
      - *by_place
    call: beam_search(step, 2, n, eos=2)
    sizes: [1, 3, 6]
  - name: a wide beam with a length penalty
    setup:
      - table = np.log(rng.dirichlet([2] * 5, size=(n, 5)))
      - *by_place
    call: beam_search(step, 4, n, eos=0, length_penalty=0.8)
    sizes: [2, 4, 8]
  - name: impossible tokens and a beam with room to spare
    setup: |
      def step(prefix):
          return np.array([-np.inf, 0.0, -np.inf]) if prefix else np.array([np.log(0.7), np.log(0.3), -np.inf])
    call: beam_search(step, 6, 4, eos=1)
  - name: ties between the children of different sequences
    setup: |
      def step(prefix):
          return np.array([-2.0, -1.5, -1.0]) - np.logaddexp.reduce([-2.0, -1.5, -1.0])
    call: beam_search(step, 2, 2, eos=0)
    exact: true
  - name: a long sentence overtakes those that ended early
    setup: |
      def step(prefix):
          return np.log([[0.6, 0.4], [0.55, 0.45], [0.02, 0.98], [0.03, 0.97], [0.99, 0.01]][len(prefix)])
    call: beam_search(step, 2, 5, eos=0, length_penalty=1.0)
  - name: a finished sequence takes a place for one round only
    setup: |
      def step(prefix):
          probs = {(): [0.4, 0.35, 0.25], (1,): [0.1, 0.5, 0.4], (1, 1): [0.4, 0.35, 0.25]}
          return np.log(probs.get(prefix, [0.97, 0.02, 0.01]))
    call: beam_search(step, 2, 3, eos=0)
mistakes:
  - message: Sequences go on growing after `eos`. Set a sequence aside as soon as it ends.
    code: |
      import numpy as np

      def beam_search(step, width, max_len, eos, length_penalty=0.0):
          live = [(0.0, ())]
          for _ in range(max_len):
              live = sorted((c - p, s + (t,)) for c, s in live for t, p in enumerate(step(s)) if p > -np.inf)[:width]
          return [(s, -c / len(s) ** length_penalty) for c, s in live]
  - message: You stop as soon as `width` sequences have finished. A live one can still beat them, so keep going.
    code: |
      import numpy as np

      def beam_search(step, width, max_len, eos, length_penalty=0.0):
          live, done = [(0.0, ())], []
          for _ in range(max_len):
              kept = sorted((c - p, s + (t,)) for c, s in live for t, p in enumerate(step(s)) if p > -np.inf)[:width]
              done += [(c, s) for c, s in kept if s[-1] == eos]
              live = [(c, s) for c, s in kept if s[-1] != eos]
              if len(done) >= width:
                  break
          return [(s, -c) for c, s in sorted((c / len(s) ** length_penalty, s) for c, s in done + live)[:width]]
  - message: Sequences that reach `max_len` without `eos` are missing. They count as finished too.
    code: |
      import numpy as np

      def beam_search(step, width, max_len, eos, length_penalty=0.0):
          live, done = [(0.0, ())], []
          for _ in range(max_len):
              kept = sorted((c - p, s + (t,)) for c, s in live for t, p in enumerate(step(s)) if p > -np.inf)[:width]
              done += [(c, s) for c, s in kept if s[-1] == eos]
              live = [(c, s) for c, s in kept if s[-1] != eos]
          return [(s, -c) for c, s in sorted((c / len(s) ** length_penalty, s) for c, s in done)[:width]]
  - message: Your beam gets narrower for good whenever a sequence finishes. Every round keeps up to `width` candidates.
    code: |
      import numpy as np

      def beam_search(step, width, max_len, eos, length_penalty=0.0):
          live, done = [(0.0, ())], []
          for _ in range(max_len):
              kept = sorted((c - p, s + (t,)) for c, s in live for t, p in enumerate(step(s)) if p > -np.inf)
              kept = kept[: width - len(done)]
              done += [(c, s) for c, s in kept if s[-1] == eos]
              live = [(c, s) for c, s in kept if s[-1] != eos]
          return [(s, -c) for c, s in sorted((c / len(s) ** length_penalty, s) for c, s in done + live)[:width]]
alternatives:
  - |
    import numpy as np

    def beam_search(step, width, max_len, eos, length_penalty=0.0):
        live, scores = {(): 0.0}, {}
        while live:
            prefixes = sorted(live)
            totals = np.array([live[prefix] + step(prefix) for prefix in prefixes])
            live = {}
            for flat in np.argsort(-totals, axis=None, kind="stable")[:width]:
                row, token = divmod(int(flat), totals.shape[1])
                tokens, total = prefixes[row] + (token,), totals[row, token]
                if np.isinf(total):
                    break
                if token == eos or len(tokens) == max_len:
                    scores[tokens] = total * len(tokens) ** -length_penalty
                else:
                    live[tokens] = total
        return [(tokens, scores[tokens]) for tokens in sorted(sorted(scores), key=lambda s: -scores[s])[:width]]
  - |
    import numpy as np


    def best(sequences, width):
        return sorted(sequences, key=lambda pair: (-pair[1], pair[0]))[:width]


    def beam_search(step, width, max_len, eos, length_penalty=0.0):
        live, finished = [((), 0.0)], []
        for _ in range(max_len):
            candidates = [
                (tokens + (token,), total + float(log_prob))
                for tokens, total in live
                for token, log_prob in enumerate(step(tokens))
                if log_prob > -np.inf
            ]
            live = []
            for tokens, total in best(candidates, width):
                (finished if tokens[-1] == eos else live).append((tokens, total))
            if not live:
                break
        return best([(tokens, total / len(tokens) ** length_penalty) for tokens, total in finished + live], width)
plots:
  - title: What a wider beam buys
    caption: The best total found, averaged over 20 random models that write six tokens each. Going from greedy search to a
      width of 2 gains the most, and the curve soon flattens.
    x_label: width
    y_label: log-probability of the best sequence
    setup: |
      tables = np.log(rng.dirichlet([2] * 6, size=(20, 6, 6)))
      models = [lambda prefix, t=t: np.append(t[len(prefix), prefix[-1] if prefix else 0], -np.inf) for t in tables]
      widths = [1, 2, 3, 4, 5, 6, 8]
    curves:
      - x: widths
        y: '[np.mean([beam_search(model, width, 6, 6)[0][1] for model in models]) for width in widths]'
follow_up:
  question: With no length penalty, when could you stop early and be sure of the best sequence? Why does a penalty spoil
    that?
  answer: |
    As soon as a finished total is above every live one, because a further token can never raise a total. A penalty
    divides a negative total by a growing number, so a run of confident tokens can raise the score, and a live sequence
    that is behind may still win.
related: [temperature-top-k-nucleus]
