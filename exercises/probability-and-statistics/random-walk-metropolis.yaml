format: 1
title: The Metropolis sampler
difficulty: hard
order: 140
prompt: |
  Most posteriors are known only up to a constant factor, and have no CDF that you could invert. The **Metropolis**
  sampler needs neither. It takes a random walk that spends time in each place in proportion to the density there.

  Let $\ell$ be the log density, up to an added constant, and let $x$ be the current state. At step $t$, propose
  $x' = x + s_t$, where $s_t$ is a random move. With a uniform draw $u_t$, **accept** the proposal if

  $$
  \ln u_t < \ell(x') - \ell(x)
  $$

  and make it the current state. Otherwise stay at $x$. Either way, record the current state as sample $t$.

  Write `metropolis(log_density, start, moves, u)`, which returns the tuple `(samples, rate)`: an array of shape
  `(n, d)`, and the share of the $n$ proposals that were accepted. The start has no row of its own.

  - `log_density` takes one array of shape `(d,)` and returns a float. That may be as large as ±100,000, or `-inf` where
    the density is 0. It is finite at the start.
  - `start`, `moves` and `u` are float arrays of shapes `(d,)`, `(n, d)` and `(n,)`, with $n \ge 1$ and $0 < u_t < 1$.
    Draw no random numbers of your own.

  Neighbouring samples are alike, so $n$ of them are worth fewer than $n$ independent ones. For one coordinate
  $z_1, \dots, z_n$ with mean $\bar z$, the **autocorrelation** at lag $k$ and the **effective sample size** are

  $$
  \rho_k = \frac{\sum_{t=1}^{n-k} (z_t - \bar z)(z_{t+k} - \bar z)}{\sum_{t=1}^{n} (z_t - \bar z)^2} \qquad
  \text{ESS} = \frac{n}{1 + 2\,(\rho_1 + \dots + \rho_{K-1})}
  $$

  where $K \ge 1$ is the first lag whose autocorrelation is negative. There always is one. If $K = 1$, the ESS is $n$.

  Write `effective_sample_size(z)`, which returns the ESS as a float. `z` is a float array of shape `(n,)`, with
  $2 \le n \le 5000$, whose values are not all equal.

  No input puts the acceptance test on an exact tie, or has an autocorrelation of exactly 0 before lag $K$.
entrypoint: [metropolis, effective_sample_size]
starter: |
  import numpy as np


  def metropolis(log_density, start, moves, u):
      """Return (samples of shape (n, d), the share of proposals accepted).

      start: the first state, shape (d,)
      moves: shape (n, d), what each proposal adds to the current state
      u: n uniform draws, one for each acceptance test
      """
      ...


  def effective_sample_size(z):
      """Return how many independent samples the n correlated values in z are worth."""
      ...
solution: |
  import numpy as np


  def metropolis(log_density, start, moves, u):
      state, height = start, log_density(start)
      samples, accepted = [], 0
      for move, draw in zip(moves, u):
          proposal = state + move
          proposed_height = log_density(proposal)
          if np.log(draw) < proposed_height - height:
              state, height = proposal, proposed_height
              accepted += 1
          samples.append(state)
      return np.array(samples), accepted / len(u)


  def effective_sample_size(z):
      centred = z - z.mean()
      total = 0.0
      for lag in range(1, len(z)):
          rho = centred[:-lag] @ centred[lag:] / (centred @ centred)
          if rho < 0:
              break
          total += rho
      return float(len(z) / (1 + 2 * total))
rules:
  keep_arguments: true
hints:
  - Each step depends on the one before, so you need a loop. Carry the current state and its log density through it, and
    record a sample on every pass.
  - Stay in logarithms, since both densities may underflow. Build each proposal as a new array. For the ESS, centre `z`
    once, and pair it with a shifted copy of itself.
  - When `np.log(u[t]) < log_density(proposal) - height`, replace both `state` and `height`. With `c = z - z.mean()`,
    $\rho_k$ is `c[:-k] @ c[k:] / (c @ c)`. Add these up from `k = 1`, and stop before the first negative one.
examples:
  - setup: |
      def log_density(x):
          return -x[0] ** 2 / 2

      moves = np.array([[-1.0], [2.0], [1.0], [-0.5]])
    call: metropolis(log_density, np.array([1.0]), moves, np.array([0.9, 0.5, 0.5, 0.7]))
    expect: ([[0.0], [0.0], [1.0], [0.5]], 0.75)
    explain: The first move is uphill, so it is accepted. The second would lower the log density by 2, and $\ln 0.5 =
      -0.69$ is not below −2, so 0 is recorded again. The third lowers it by only 0.5 and is accepted. The last is
      uphill.
  - call: effective_sample_size(np.array([1.0, 1.0, 3.0, 3.0]))
    expect: 2.66666667
    explain: The centred values are −1, −1, 1 and 1, so $\rho_1 = 1/4$ and $\rho_2 = -1/2$. Only the first is used,
      which gives $4 / 1.5$.
tests:
  - name: a correlated Gaussian
    setup: |
      def log_density(x):
          return -(x[0] ** 2 - x[0] * x[1] + x[1] ** 2)

      start, moves = rng.normal(size=2).round(2), rng.normal(size=(n, 2)).round(2)
      u = rng.integers(1, 1000, size=n) / 1000
    call: metropolis(log_density, start, moves, u)
    sizes: [1, 5, 200]
  - name: proposals where the density is zero
    setup: |
      def log_density(x):
          return -x[0] if x[0] > 0 else -np.inf

      moves = np.array([[-1.0], [0.4], [-2.0], [-0.7], [3.0]])
    call: metropolis(log_density, np.array([0.5]), moves, np.array([0.001, 0.3, 0.2, 0.99, 0.4]))
  - name: densities too small for a float
    setup: |
      def log_density(x):
          return -50_000 - np.abs(x).sum()

      moves, u = rng.normal(size=(20, 3)).round(2), rng.integers(1, 1000, size=20) / 1000
    call: metropolis(log_density, np.array([2.0, -1.0, 0.5]), moves, u)
  - name: nothing is accepted
    call: 'metropolis(lambda x: -100 * x[0] ** 2, np.zeros(1), np.array([[3.0], [-2.0]]), np.array([0.1, 0.2]))'
  - name: the ESS of a slow chain
    setup: |
      z = rng.uniform(0.1, 1, size=n) * rng.choice([-1, 1], size=n)
      for t in range(1, n):
          z[t] += 0.9 * z[t - 1]
      z[-1] += 0.01 * (abs(z[-1] - z[0]) < 0.002)
      z = (z + 5).round(3)
    call: effective_sample_size(z)
    sizes: [2, 9, 500]
  - name: the ESS of an alternating chain
    call: effective_sample_size(np.array([1.0, -1.2, 0.9, -1.0, 1.1, -0.7]))
  - name: autocorrelation that turns positive again
    call: effective_sample_size(np.sin(np.arange(60) / 2).round(2))
mistakes:
  - message: You record a sample only when the proposal is accepted. A rejection records the current state again, which
      is how likely places get their weight.
    code: |
      import numpy as np

      def metropolis(log_density, start, moves, u):
          state, height = start, log_density(start)
          samples, accepted = [], 0
          for move, draw in zip(moves, u):
              proposal = state + move
              proposed_height = log_density(proposal)
              if np.log(draw) < proposed_height - height:
                  state, height = proposal, proposed_height
                  accepted += 1
                  samples.append(state)
          return np.array(samples), accepted / len(u)

      def effective_sample_size(z):
          centred = z - z.mean()
          total = 0.0
          for lag in range(1, len(z)):
              rho = centred[:-lag] @ centred[lag:] / (centred @ centred)
              if rho < 0:
                  break
              total += rho
          return float(len(z) / (1 + 2 * total))
  - message: You keep comparing with the log density of the start. Update it whenever you accept a proposal.
    code: |
      import numpy as np

      def metropolis(log_density, start, moves, u):
          state, height = start, log_density(start)
          samples, accepted = [], 0
          for move, draw in zip(moves, u):
              proposal = state + move
              proposed_height = log_density(proposal)
              if np.log(draw) < proposed_height - height:
                  state = proposal
                  accepted += 1
              samples.append(state)
          return np.array(samples), accepted / len(u)

      def effective_sample_size(z):
          centred = z - z.mean()
          total = 0.0
          for lag in range(1, len(z)):
              rho = centred[:-lag] @ centred[lag:] / (centred @ centred)
              if rho < 0:
                  break
              total += rho
          return float(len(z) / (1 + 2 * total))
  - message: You compare the draw itself with a difference of log densities. Take its logarithm first.
    code: |
      import numpy as np

      def metropolis(log_density, start, moves, u):
          state, height = start, log_density(start)
          samples, accepted = [], 0
          for move, draw in zip(moves, u):
              proposal = state + move
              proposed_height = log_density(proposal)
              if draw < proposed_height - height:
                  state, height = proposal, proposed_height
                  accepted += 1
              samples.append(state)
          return np.array(samples), accepted / len(u)

      def effective_sample_size(z):
          centred = z - z.mean()
          total = 0.0
          for lag in range(1, len(z)):
              rho = centred[:-lag] @ centred[lag:] / (centred @ centred)
              if rho < 0:
                  break
              total += rho
          return float(len(z) / (1 + 2 * total))
  - message: Your densities underflow to 0, so their ratio is NaN and nothing is accepted. Compare `log(u)` with the
      difference of the log densities.
    code: |
      import numpy as np

      def metropolis(log_density, start, moves, u):
          state, height = start, log_density(start)
          samples, accepted = [], 0
          for move, draw in zip(moves, u):
              proposal = state + move
              proposed_height = log_density(proposal)
              if draw < np.exp(proposed_height) / np.exp(height):
                  state, height = proposal, proposed_height
                  accepted += 1
              samples.append(state)
          return np.array(samples), accepted / len(u)

      def effective_sample_size(z):
          centred = z - z.mean()
          total = 0.0
          for lag in range(1, len(z)):
              rho = centred[:-lag] @ centred[lag:] / (centred @ centred)
              if rho < 0:
                  break
              total += rho
          return float(len(z) / (1 + 2 * total))
  - message: You add up every positive autocorrelation. Stop for good at the first negative one.
    code: |
      import numpy as np

      def metropolis(log_density, start, moves, u):
          state, height = start, log_density(start)
          samples, accepted = [], 0
          for move, draw in zip(moves, u):
              proposal = state + move
              proposed_height = log_density(proposal)
              if np.log(draw) < proposed_height - height:
                  state, height = proposal, proposed_height
                  accepted += 1
              samples.append(state)
          return np.array(samples), accepted / len(u)

      def effective_sample_size(z):
          centred = z - z.mean()
          total = 0.0
          for lag in range(1, len(z)):
              rho = centred[:-lag] @ centred[lag:] / (centred @ centred)
              if rho < 0:
                  continue
              total += rho
          return float(len(z) / (1 + 2 * total))
alternatives:
  - |
    import numpy as np

    def metropolis(log_density, start, moves, u):
        path, taken = np.vstack([start, moves]), np.zeros(len(u))
        for t in range(len(u)):
            ratio = np.exp(min(0.0, log_density(path[t] + moves[t]) - log_density(path[t])))
            taken[t] = u[t] < ratio
            path[t + 1] = path[t] + taken[t] * moves[t]
        return path[1:], taken.mean()

    def effective_sample_size(z):
        c = z - np.mean(z)
        sums = np.correlate(c, c, "full")[len(z) - 1 :]
        return len(z) / (2 * sums[: np.argmax(sums < 0)].sum() / sums[0] - 1)
equivalent:
  - mutant: 'if np.log(draw) <= proposed_height - height:'
    why: The prompt rules out an exact tie in the acceptance test.
  - mutant: 'if rho <= 0:'
    why: The prompt rules out an autocorrelation of exactly 0 before the first negative one.
plots:
  - title: Three sizes of move
    caption: Each chain samples a standard Gaussian, starting from 3. Tiny moves are nearly always accepted but only
      creep. Huge moves are nearly always rejected, which leaves long flat stretches. The middle size explores best.
    x_label: step
    y_label: state
    setup: |
      moves, u = rng.normal(size=(200, 1)), rng.uniform(0.001, 0.999, size=200)
      chains = [
          np.asarray(metropolis(lambda x: -x[0] ** 2 / 2, np.array([3.0]), size * moves, u)[0])[:, 0]
          for size in (0.1, 2.4, 30)
      ]
    curves:
      - name: moves of size 0.1
        x: np.arange(1, 201)
        y: chains[0]
      - name: moves of size 2.4
        x: np.arange(1, 201)
        y: chains[1]
      - name: moves of size 30
        x: np.arange(1, 201)
        y: chains[2]
follow_up:
  question: Your chain accepts 98% of its proposals. Is that good news?
  answer: Usually not. It suggests moves so small that the density hardly changes, so the chain creeps and its effective
    sample size is tiny. For Gaussian-like targets, a random walk does best at a rate near 44% in one dimension, and
    near 23% in many. Even a large ESS proves little, as it knows nothing of a peak that the chain never found. Run
    several chains from different starts and compare them.
related: [beta-binomial-updating, hidden-markov-model]
