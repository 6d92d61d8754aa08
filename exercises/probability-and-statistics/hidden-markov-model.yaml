format: 1
title: A hidden Markov model
difficulty: hard
order: 150
prompt: |
  You cannot see whether a machine is healthy or worn, but you can hear whether it rattles. A **hidden Markov model**
  describes such a system. It has a hidden state $z_t$, one of $k$, and at each
  time $t = 0, \dots, n - 1$ it emits a symbol
  $o_t$, one of $m$. Three tables define it:

  - `start`, of shape `(k,)`: $\pi_i$ is the probability that $z_0 = i$.
  - `transition`, of shape `(k, k)`: $A_{ij}$ is the probability of moving **from** state $i$ **to** state $j$.
  - `emission`, of shape `(k, m)`: $E_{io}$ is the probability that state $i$ emits symbol $o$.

  The joint probability of a path of states and the observed symbols is

  $$
  P(z, o) = \pi_{z_0} E_{z_0 o_0} \prod_{t=1}^{n-1} A_{z_{t-1} z_t} E_{z_t o_t}
  $$

  There are $k^n$ paths, far too many to list. The **forward** recursion sums over them one step at a time. Let
  $\alpha_t(j)$ be the probability of seeing $o_0, \dots, o_t$ and being in state $j$ at time $t$. Then

  $$
  \alpha_0(j) = \pi_j E_{j o_0} \qquad \alpha_t(j) = E_{j o_t} \sum_i \alpha_{t-1}(i)\, A_{ij}
  $$

  Write the class `HiddenMarkovModel(start, transition, emission)`, with three methods. Each
  takes `observations`, from 1
  to 2,000 integer symbols, each from 0 to $m - 1$.

  - `filter(observations)` returns an array of shape `(n, k)`. Row $t$ is the posterior of $z_t$ given the symbols up to
    and including time $t$, which is $\alpha_t$ divided by its sum.
  - `log_likelihood(observations)` returns $\ln \sum_j \alpha_{n-1}(j)$, the log probability of the whole sequence, as
    a float.
  - `viterbi(observations)` returns the path $z$ with the largest $P(z, o)$, as $n$ integers. Put a maximum in place of
    the recursion's sum, and remember which $i$ gave it. If several paths tie, any of them is accepted.

  Every input may be a list or an array. `start` and each row of the other tables sum to 1, and any of them may hold
  zeros. The observations are always possible under the model, but their probability may be far too small for a float.
  Each call starts afresh from `start`.
entrypoint: HiddenMarkovModel
starter: |
  import numpy as np


  class HiddenMarkovModel:
      def __init__(self, start, transition, emission):
          """Keep the tables, of shapes (k,), (k, k) and (k, m)."""
          ...

      def filter(self, observations):
          """Return the posterior of each time's state given the symbols so far, shape (n, k)."""
          ...

      def log_likelihood(self, observations):
          """Return the natural log of the probability of the whole sequence."""
          ...

      def viterbi(self, observations):
          """Return a most probable path of states, as n integers."""
          ...
solution: |
  import numpy as np


  class HiddenMarkovModel:
      def __init__(self, start, transition, emission):
          with np.errstate(divide="ignore"):
              self.log_start, self.log_A, self.log_E = np.log(start), np.log(transition), np.log(emission)

      def _forward(self, observations):
          rows = [self.log_start + self.log_E[:, observations[0]]]
          for symbol in observations[1:]:
              predicted = np.logaddexp.reduce(rows[-1][:, None] + self.log_A, axis=0)
              rows.append(predicted + self.log_E[:, symbol])
          return np.array(rows)

      def filter(self, observations):
          log_alpha = self._forward(observations)
          return np.exp(log_alpha - np.logaddexp.reduce(log_alpha, axis=1)[:, None])

      def log_likelihood(self, observations):
          return float(np.logaddexp.reduce(self._forward(observations)[-1]))

      def viterbi(self, observations):
          best, pointers = self.log_start + self.log_E[:, observations[0]], []
          for symbol in observations[1:]:
              scores = best[:, None] + self.log_A
              pointers.append(scores.argmax(axis=0))
              best = scores.max(axis=0) + self.log_E[:, symbol]
          path = [best.argmax()]
          for came_from in reversed(pointers):
              path.append(came_from[path[-1]])
          return np.array(path[::-1])
hints:
  - Each forward step makes a prediction with the transition table, and then applies Bayes' rule to the new symbol. The
    first symbol comes before any transition.
  - Work in logarithms, where products become sums and a zero becomes `-inf`. The sum over $i$ is then a log-sum-exp,
    which `np.logaddexp.reduce` provides. For Viterbi, store the best previous state for every state at every step.
  - With `scores = previous[:, None] + log_A`, the forward step is `np.logaddexp.reduce(scores, axis=0) + log_E[:,
    symbol]`. Viterbi uses `scores.max(axis=0)` instead, and stores `scores.argmax(axis=0)`. Start from the best final
    state, follow the stored states backwards, and reverse the result.
snippets:
  machine: &machine |
    start, transition, emission = [0.8, 0.2], [[0.7, 0.3], [0.1, 0.9]], [[0.9, 0.1], [0.4, 0.6]]
    model = HiddenMarkovModel(start, transition, emission)
  random: &random |
    start = (1 + rng.multinomial(17, rng.dirichlet(np.ones(3)))) / 20
    transition = (1 + rng.multinomial(97, rng.dirichlet(np.ones(3), size=3))) / 100
    emission = (5 + rng.multinomial(80, rng.dirichlet(np.ones(4), size=3))) / 100
    observations = rng.integers(4, size=n)
  one_way: &one_way |
    start, transition = [1, 0, 0], [[0.6, 0.4, 0.0], [0.0, 0.7, 0.3], [0.0, 0.0, 1.0]]
    emission = [[0.8, 0.2, 0.0], [0.1, 0.6, 0.3], [0.2, 0.0, 0.8]]
    observations = [1, 0, 2, 2, 2, 1, 0, 2]
  best_path: &best_path |
    path = np.asarray(result)
    assert path.shape == (len(observations),), "Return one state for each observation."
    assert path.dtype.kind in "iuf" and np.isin(path, range(len(start))).all(), "States are integers from 0 to k - 1."

    def log_joint(z):
        z = np.asarray(z).astype(int)
        factors = [start[z[0]], *np.asarray(transition)[z[:-1], z[1:]], *np.asarray(emission)[z, observations]]
        return np.log(factors).sum() if min(factors) > 0 else -np.inf

    assert log_joint(path) >= log_joint(expected) - 1e-7, "Another path is more probable than yours."
examples:
  - setup: *machine
    call: (model.filter([0, 1]), model.log_likelihood([0, 1]))
    expect: ([[0.9, 0.1], [0.22857143, 0.77142857]], -1.49610923)
    explain: State 1 is worn, and symbol 1 is a rattle. First $\alpha_0 = (0.72, 0.08)$. The transition turns that into
      $(0.512, 0.288)$, and the rattle into $\alpha_1 = (0.0512, 0.1728)$. These sum to 0.224, whose logarithm is the
      log-likelihood.
  - setup: *machine
    call: model.viterbi([0, 1, 0, 1])
    expect: [0, 1, 1, 1]
    explain: The quiet third reading is more typical of a healthy machine. But recovering and wearing out again is so
      unlikely that the best path stays worn.
tests:
  - name: filtering with random models
    setup: *random
    call: HiddenMarkovModel(start, transition, emission).filter(observations)
    sizes: [1, 3, 20]
  - name: likelihood with random models
    setup: *random
    call: HiddenMarkovModel(start, transition, emission).log_likelihood(observations)
    sizes: [1, 3, 20]
  - name: best paths with random models
    setup: *random
    call: HiddenMarkovModel(start, transition, emission).viterbi(observations)
    check: *best_path
    sizes: [1, 2, 5, 12, 60]
  - name: filtering with zeros in the tables
    setup: [*one_way, "model = HiddenMarkovModel(start, transition, emission)"]
    call: (model.filter(observations), model.log_likelihood(observations), model.log_likelihood([0, 1]))
  - name: a best path that avoids impossible moves
    setup: *one_way
    call: HiddenMarkovModel(start, transition, emission).viterbi(observations)
    check: *best_path
  - name: the first state depends on the start and the first symbol
    setup: *machine
    call: (model.viterbi([0]), model.viterbi([1]), model.viterbi([1, 0]), model.viterbi([0, 1, 1]))
  - name: tied paths
    setup: |
      start, transition, emission = [0.5, 0.5], [[0.1, 0.9], [0.9, 0.1]], [[1.0], [1.0]]
      observations = [0, 0, 0, 0]
    call: HiddenMarkovModel(start, transition, emission).viterbi(observations)
    check: *best_path
  - name: one state
    setup: |
      model = HiddenMarkovModel([1.0], [[1.0]], [[0.25, 0.75]])
    call: (model.filter([1, 0]), model.log_likelihood([1, 0]), model.viterbi([1, 0]))
  - name: a sequence too improbable for a float
    setup: &rare |
      start, transition = [0.6, 0.4], [[0.8, 0.2], [0.3, 0.7]]
      emission = [[0.001, 0.006, 0.993], [0.005, 0.001, 0.994]]
      observations = rng.integers(2, size=160)
      model = HiddenMarkovModel(start, transition, emission)
    call: (model.filter(observations), model.log_likelihood(observations))
  - name: a best path too improbable for a float
    setup: *rare
    call: model.viterbi(observations)
    check: *best_path
mistakes:
  - message: You use the transition table the wrong way round. Its rows are the state that you leave, and its columns
      the state that you enter.
    code: |
      import numpy as np

      class HiddenMarkovModel:
          def __init__(self, start, transition, emission):
              with np.errstate(divide="ignore"):
                  self.log_start, self.log_A, self.log_E = np.log(start), np.log(transition).T, np.log(emission)

          def _forward(self, observations):
              rows = [self.log_start + self.log_E[:, observations[0]]]
              for symbol in observations[1:]:
                  predicted = np.logaddexp.reduce(rows[-1][:, None] + self.log_A, axis=0)
                  rows.append(predicted + self.log_E[:, symbol])
              return np.array(rows)

          def filter(self, observations):
              log_alpha = self._forward(observations)
              return np.exp(log_alpha - np.logaddexp.reduce(log_alpha, axis=1)[:, None])

          def log_likelihood(self, observations):
              return float(np.logaddexp.reduce(self._forward(observations)[-1]))

          def viterbi(self, observations):
              best, pointers = self.log_start + self.log_E[:, observations[0]], []
              for symbol in observations[1:]:
                  scores = best[:, None] + self.log_A
                  pointers.append(scores.argmax(axis=0))
                  best = scores.max(axis=0) + self.log_E[:, symbol]
              path = [best.argmax()]
              for came_from in reversed(pointers):
                  path.append(came_from[path[-1]])
              return np.array(path[::-1])
  - message: You make a transition before the first symbol. `start` already describes the state that emits it.
    code: |
      import numpy as np

      class HiddenMarkovModel:
          def __init__(self, start, transition, emission):
              with np.errstate(divide="ignore"):
                  self.log_start, self.log_A, self.log_E = np.log(start), np.log(transition), np.log(emission)
                  self.log_start = np.log(np.dot(start, transition))

          def _forward(self, observations):
              rows = [self.log_start + self.log_E[:, observations[0]]]
              for symbol in observations[1:]:
                  predicted = np.logaddexp.reduce(rows[-1][:, None] + self.log_A, axis=0)
                  rows.append(predicted + self.log_E[:, symbol])
              return np.array(rows)

          def filter(self, observations):
              log_alpha = self._forward(observations)
              return np.exp(log_alpha - np.logaddexp.reduce(log_alpha, axis=1)[:, None])

          def log_likelihood(self, observations):
              return float(np.logaddexp.reduce(self._forward(observations)[-1]))

          def viterbi(self, observations):
              best, pointers = self.log_start + self.log_E[:, observations[0]], []
              for symbol in observations[1:]:
                  scores = best[:, None] + self.log_A
                  pointers.append(scores.argmax(axis=0))
                  best = scores.max(axis=0) + self.log_E[:, symbol]
              path = [best.argmax()]
              for came_from in reversed(pointers):
                  path.append(came_from[path[-1]])
              return np.array(path[::-1])
  - message: Your path takes the most probable filtered state at each time. That ignores later symbols, and can include
      impossible moves. Store the best previous states and trace back from the end.
    code: |
      import numpy as np

      class HiddenMarkovModel:
          def __init__(self, start, transition, emission):
              with np.errstate(divide="ignore"):
                  self.log_start, self.log_A, self.log_E = np.log(start), np.log(transition), np.log(emission)

          def _forward(self, observations):
              rows = [self.log_start + self.log_E[:, observations[0]]]
              for symbol in observations[1:]:
                  predicted = np.logaddexp.reduce(rows[-1][:, None] + self.log_A, axis=0)
                  rows.append(predicted + self.log_E[:, symbol])
              return np.array(rows)

          def filter(self, observations):
              log_alpha = self._forward(observations)
              return np.exp(log_alpha - np.logaddexp.reduce(log_alpha, axis=1)[:, None])

          def log_likelihood(self, observations):
              return float(np.logaddexp.reduce(self._forward(observations)[-1]))

          def viterbi(self, observations):
              return self.filter(observations).argmax(axis=1)
  - message: Your path runs backwards in time. Tracing back finds the last state first, so reverse the result.
    code: |
      import numpy as np

      class HiddenMarkovModel:
          def __init__(self, start, transition, emission):
              with np.errstate(divide="ignore"):
                  self.log_start, self.log_A, self.log_E = np.log(start), np.log(transition), np.log(emission)

          def _forward(self, observations):
              rows = [self.log_start + self.log_E[:, observations[0]]]
              for symbol in observations[1:]:
                  predicted = np.logaddexp.reduce(rows[-1][:, None] + self.log_A, axis=0)
                  rows.append(predicted + self.log_E[:, symbol])
              return np.array(rows)

          def filter(self, observations):
              log_alpha = self._forward(observations)
              return np.exp(log_alpha - np.logaddexp.reduce(log_alpha, axis=1)[:, None])

          def log_likelihood(self, observations):
              return float(np.logaddexp.reduce(self._forward(observations)[-1]))

          def viterbi(self, observations):
              best, pointers = self.log_start + self.log_E[:, observations[0]], []
              for symbol in observations[1:]:
                  scores = best[:, None] + self.log_A
                  pointers.append(scores.argmax(axis=0))
                  best = scores.max(axis=0) + self.log_E[:, symbol]
              path = [best.argmax()]
              for came_from in reversed(pointers):
                  path.append(came_from[path[-1]])
              return np.array(path)
  - message: The probability of a long sequence underflows to 0 before you take its logarithm. Stay in logarithms, or
      normalise at each step and add up the logarithms of the sums.
    code: |
      import numpy as np

      class HiddenMarkovModel:
          def __init__(self, start, transition, emission):
              with np.errstate(divide="ignore"):
                  self.log_start, self.log_A, self.log_E = np.log(start), np.log(transition), np.log(emission)

          def _forward(self, observations):
              rows = [self.log_start + self.log_E[:, observations[0]]]
              for symbol in observations[1:]:
                  predicted = np.logaddexp.reduce(rows[-1][:, None] + self.log_A, axis=0)
                  rows.append(predicted + self.log_E[:, symbol])
              return np.array(rows)

          def filter(self, observations):
              log_alpha = self._forward(observations)
              return np.exp(log_alpha - np.logaddexp.reduce(log_alpha, axis=1)[:, None])

          def log_likelihood(self, observations):
              return float(np.log(np.exp(self._forward(observations)[-1]).sum()))

          def viterbi(self, observations):
              best, pointers = self.log_start + self.log_E[:, observations[0]], []
              for symbol in observations[1:]:
                  scores = best[:, None] + self.log_A
                  pointers.append(scores.argmax(axis=0))
                  best = scores.max(axis=0) + self.log_E[:, symbol]
              path = [best.argmax()]
              for came_from in reversed(pointers):
                  path.append(came_from[path[-1]])
              return np.array(path[::-1])
alternatives:
  - |
    import numpy as np

    class HiddenMarkovModel:
        def __init__(self, start, transition, emission):
            self.start, self.A, self.E = (np.array(table, dtype=float) for table in (start, transition, emission))

        def steps(self, observations):
            prior = self.start
            for symbol in observations:
                joint = prior * self.E[:, symbol]
                yield joint / joint.sum(), joint.sum()
                prior = joint @ self.A / joint.sum()

        def filter(self, observations):
            return [belief for belief, _ in self.steps(observations)]

        def log_likelihood(self, observations):
            return sum(np.log(evidence) for _, evidence in self.steps(observations))

        def viterbi(self, observations):
            ahead = [self.E[:, observations[-1]]]
            for symbol in observations[-2::-1]:
                value = self.E[:, symbol] * (self.A * ahead[-1]).max(axis=1)
                ahead.append(value / value.max())
            path, prior = [], self.start
            for value in ahead[::-1]:
                path.append(int(np.argmax(prior * value)))
                prior = self.A[path[-1]]
            return path
  - |
    import numpy as np


    class HiddenMarkovModel:
        def __init__(self, start, transition, emission):
            self.start = np.asarray(start, dtype=float)
            self.transition = np.asarray(transition, dtype=float)
            self.emission = np.asarray(emission, dtype=float)

        def forward(self, observations):
            belief, rows, total = self.start, [], 0.0
            for symbol in observations:
                alpha = belief * self.emission[:, symbol]
                total += np.log(alpha.sum())
                rows.append(alpha / alpha.sum())
                belief = rows[-1] @ self.transition
            return np.array(rows), float(total)

        def filter(self, observations):
            return self.forward(observations)[0]

        def log_likelihood(self, observations):
            return self.forward(observations)[1]

        def viterbi(self, observations):
            with np.errstate(divide="ignore"):
                start, transition, emission = np.log(self.start), np.log(self.transition), np.log(self.emission)
            best = start + emission[:, observations[0]]
            sources = []
            for symbol in observations[1:]:
                routes = best[:, None] + transition
                sources.append(routes.argmax(axis=0))
                best = routes.max(axis=0) + emission[:, symbol]
            path = [int(best.argmax())]
            for source in reversed(sources):
                path.append(int(source[path[-1]]))
            return path[::-1]
plots:
  - title: Filtering and hindsight
    caption: The filter knows only the past, so it jumps at each lone rattle and dips at each quiet reading in the noisy
      spell. The best path sees the whole sequence, and marks one unbroken spell of wear.
    x_label: time
    y_label: worn
    setup: |
      heard = np.array([int(symbol) for symbol in "0000100000011101110111000000100000"])
      model = HiddenMarkovModel([0.9, 0.1], [[0.93, 0.07], [0.1, 0.9]], [[0.85, 0.15], [0.25, 0.75]])
      time = np.arange(len(heard))
    curves:
      - name: filtered probability
        x: time
        y: np.asarray(model.filter(heard))[:, 1]
      - name: best path
        x: time
        y: model.viterbi(heard)
    points:
      - name: rattle heard
        x: time[heard == 1]
        y: np.full(heard.sum(), 1.1)
follow_up:
  question: One more symbol arrives. Which of your earlier results can it change, the rows of the filter or the states
    on the best path?
  answer: Only the path. Each row of the filter depends on the symbols up to its own time, so the new one just adds a
    row, at a cost of about $k^2$ operations. The best path is traced back from the end, and a different final state can
    rewrite it a long way into the past. That is why filtering suits live tracking, and Viterbi suits labelling a
    finished recording.
related: [bayes-rule-posterior, kernel-density-in-logs]
