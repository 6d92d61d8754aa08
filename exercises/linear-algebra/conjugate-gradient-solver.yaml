format: 1
title: Conjugate gradients
difficulty: hard
order: 140
prompt: |
  Some matrices are too large to store, let alone to factorise, and yet it is cheap to multiply a vector by them. If $A$
  is symmetric and positive definite, that is all you need to solve $Ax = b$. The solution is the bottom of the bowl
  $f(x) = \tfrac12 x^\top A x - b \cdot x$, and **conjugate gradients** walks down it in directions chosen so that no step
  spoils an earlier one.

  The **residual** $r = b - Ax$ points downhill. A **preconditioner** evens out badly scaled unknowns: here it is a vector
  $m$ of positive numbers, often the diagonal of $A$, and $z = r / m$ is the residual divided by it entry by entry.

  Start from $x = 0$, with the direction $p = z$. One step is:

  1. Go to the lowest point along $p$: with $\alpha = \dfrac{r \cdot z}{p \cdot Ap}$, add $\alpha p$ to $x$.
  2. Find the new residual $r' = r - \alpha Ap$, and $z' = r' / m$.
  3. Take the next direction $z' + \beta p$, with $\beta = \dfrac{r' \cdot z'}{r \cdot z}$.

  Before each step, the first included, stop if $\|r\| \le \text{tol} \cdot \|b\|$, where $\|\cdot\|$ is the ordinary length,
  or if `max_steps` steps have been taken.

  Write `conjugate_gradients(multiply, b, tol, max_steps, m=None)`, which returns the tuple `(x, steps)`: an array of shape
  `(n,)`, and the number of steps taken, as an int.

  - `multiply` is a function that takes an array $v$ of shape `(n,)` and returns $Av$. Products are the expensive part, so
    call it **at most once for each step**, plus once more in all if you wish.
  - `b` is an array of ints or floats, of shape `(n,)` with $n \ge 1$. If it is all zeros, no step is needed.
  - `tol` is positive, and `max_steps` is 0 or more.
  - `m` is an array of shape `(n,)`, or `None`, which means all ones.
entrypoint: conjugate_gradients
starter: |
  import numpy as np


  def conjugate_gradients(multiply, b, tol, max_steps, m=None):
      """Return (x, steps): an approximate solution of A @ x = b, and the number of steps taken.

      multiply: a function that returns A @ v
      b: array of shape (n,)
      tol: stop once the residual is at most tol times as long as b
      max_steps: the most steps allowed
      m: positive array of shape (n,) to divide the residual by, or None
      """
      ...
solution: |
  import numpy as np


  def conjugate_gradients(multiply, b, tol, max_steps, m=None):
      def precondition(r):
          return r if m is None else r / m

      x, r = np.zeros(len(b)), b.astype(float)
      p = z = precondition(r)
      steps = 0
      while steps < max_steps and np.linalg.norm(r) > tol * np.linalg.norm(b):
          Ap, before = multiply(p), r @ z
          alpha = before / (p @ Ap)
          x = x + alpha * p
          r = r - alpha * Ap
          z = precondition(r)
          p = z + (r @ z) / before * p
          steps += 1
      return x, steps
compare:
  atol: 1e-8
rules:
  keep_arguments: true
hints:
  - At $x = 0$ the residual is $b$ itself. Keep `x`, `r`, `z` and `p` from one step to the next.
  - Store `multiply(p)`, since both $\alpha$ and the new residual need it. Store `r @ z` too before you change `r`. Beware of
    `-=` on an array that has two names.
  - In the loop, take `Ap, before = multiply(p), r @ z` and `alpha = before / (p @ Ap)`. Then `x = x + alpha * p`,
    `r = r - alpha * Ap`, `z = r / m` and `p = z + (r @ z) / before * p`.
examples:
  - setup: |
      A = np.array([[1.0, 0.0], [0.0, 3.0]])
    call: conjugate_gradients(A.dot, np.array([1.0, 1.0]), 1e-8, 1)
    expect: ([0.5, 0.5], 1)
    explain: The first direction is $b$, and $\alpha = 2/4$. The limit stops it there, short of the solution $(1, 1/3)$.
  - setup: |
      A = np.array([[3.0, 1.0], [1.0, 2.0]])
    call: conjugate_gradients(A.dot, np.array([5, 5]), 1e-8, 50)
    expect: ([1.0, 2.0], 2)
    explain: With two unknowns, two steps reach the solution.
  - setup: |
      d = np.array([1.0, 10.0, 100.0])
    call: 'conjugate_gradients(lambda v: d * v, np.array([2.0, 5.0, 10.0]), 1e-8, 50, m=d)'
    expect: ([2.0, 0.5, 0.1], 1)
    explain: This matrix is diagonal, so the preconditioner undoes it entirely, and the first direction points straight
      at the solution.
snippets:
  bowl: &bowl |
    G = rng.uniform(-0.5, 0.5, size=(n, n))
    A = (G + G.T + np.diag(n * rng.uniform(1.2, 4, size=n))).round(2)
    b = rng.uniform(1, 5, size=n).round(2)
tests:
  - name: three steps on random systems
    setup: *bowl
    call: conjugate_gradients(A.dot, b, 1e-9, 3)
    sizes: [1, 4, 20]
  - name: random systems with a preconditioner
    setup: *bowl
    call: conjugate_gradients(A.dot, b, 1e-3, 50, m=np.diag(A).copy())
    sizes: [1, 5, 30]
  - name: a right-hand side of zeros
    call: conjugate_gradients(np.eye(3).dot, np.zeros(3), 1e-6, 10)
  - name: no steps allowed
    call: conjugate_gradients(np.eye(2).dot, np.array([1, 2]), 1e-6, 0)
  - name: a tiny right-hand side
    call: conjugate_gradients(np.diag([1.0, 2.0, 5.0]).dot, np.array([1e-5, 2e-5, -1e-5]), 1e-3, 10)
  - name: stopping on the residual itself
    call: conjugate_gradients(np.diag([1.0, 2.0, 5.0]).dot, np.array([1, 2, -1]), 0.05, 10, m=np.array([900, 1000, 1200]))
  - name: one product for each step
    setup: |
      calls = []

      def multiply(v):
          calls.append(1)
          return 3 * v - np.roll(v, 1) - np.roll(v, -1)

      x, steps = conjugate_gradients(multiply, rng.normal(size=400).round(2), 1e-4, 100)
    call: (x, steps, len(calls) <= steps + 1)
mistakes:
  - message: Every step of yours goes straight downhill, which is steepest descent and zigzags. Add `beta` times the
      previous direction to `z`.
    code: |
      import numpy as np

      def conjugate_gradients(multiply, b, tol, max_steps, m=None):
          m = 1 if m is None else m
          x, r, steps = np.zeros(len(b)), b, 0
          while steps < max_steps and np.linalg.norm(r) > tol * np.linalg.norm(b):
              p = r / m
              Ap = multiply(p)
              alpha = r @ p / (p @ Ap)
              x, r, steps = x + alpha * p, r - alpha * Ap, steps + 1
          return x, steps
  - message: You compare the residual with `tol` alone. The test is relative, so compare it with `tol` times the length
      of `b`.
    code: |
      import numpy as np

      def conjugate_gradients(multiply, b, tol, max_steps, m=None):
          m = 1 if m is None else m
          x, r, p, steps = np.zeros(len(b)), b, b / m, 0
          while steps < max_steps and np.linalg.norm(r) > tol:
              Ap, rz = multiply(p), r @ (r / m)
              alpha = rz / (p @ Ap)
              x, r, steps = x + alpha * p, r - alpha * Ap, steps + 1
              p = r / m + r @ (r / m) / rz * p
          return x, steps
  - message: The preconditioner makes no difference to your result. Use `z = r / m` in the directions, and `r @ z` in
      both `alpha` and `beta`.
    code: |
      import numpy as np

      def conjugate_gradients(multiply, b, tol, max_steps, m=None):
          x, r, p, steps = np.zeros(len(b)), b, b, 0
          while steps < max_steps and np.linalg.norm(r) > tol * np.linalg.norm(b):
              Ap, rr = multiply(p), r @ r
              alpha = rr / (p @ Ap)
              x, r, steps = x + alpha * p, r - alpha * Ap, steps + 1
              p = r + r @ r / rr * p
          return x, steps
  - message: Your answer is right, but you call `multiply` too often. Keep `multiply(p)` in a variable, and use it for
      both `alpha` and the new residual.
    code: |
      import numpy as np

      def conjugate_gradients(multiply, b, tol, max_steps, m=None):
          m = 1 if m is None else m
          x, r, p, steps = np.zeros(len(b)), b, b / m, 0
          while steps < max_steps and np.linalg.norm(r) > tol * np.linalg.norm(b):
              rz = r @ (r / m)
              alpha = rz / (p @ multiply(p))
              x, r, steps = x + alpha * p, r - alpha * multiply(p), steps + 1
              p = r / m + r @ (r / m) / rz * p
          return x, steps
alternatives:
  - |
    import numpy as np

    def conjugate_gradients(multiply, b, tol, max_steps, m=None):
        x, earlier = np.zeros(b.shape), []
        r = b - multiply(x)
        for step in range(max_steps):
            if r @ r <= tol**2 * (b @ b):
                return x, step
            p = r.copy() if m is None else r / m
            for q, Aq in earlier:
                p -= (p @ Aq) / (q @ Aq) * q
            Ap = multiply(p)
            earlier.append((p, Ap))
            length = (r @ p) / (p @ Ap)
            x += length * p
            r -= length * Ap
        return x, max_steps
  - |
    import numpy as np


    def conjugate_gradients(multiply, b, tol, max_steps, m=None):
        if m is None:
            m = np.ones(len(b))
        x = np.zeros(len(b))
        r = b.astype(float)
        p = r / m
        rz = r @ p
        steps = 0
        while steps < max_steps and np.linalg.norm(r) > tol * np.linalg.norm(b):
            Ap = multiply(p)
            alpha = rz / (p @ Ap)
            x = x + alpha * p
            r = r - alpha * Ap
            z = r / m
            previous, rz = rz, r @ z
            p = z + rz / previous * p
            steps += 1
        return x, steps
plots:
  - title: What a preconditioner buys
    caption: The same 60 equations, with a diagonal that runs from 1 to 1,000. Dividing by that diagonal gains more
      digits in three steps than the plain method does in fifteen.
    x_label: steps
    y_label: length of the residual
    log_y: true
    setup: |
      d = np.geomspace(1, 1000, 60)
      A = np.sqrt(np.outer(d, d)) * (np.eye(60) - 0.3 * np.eye(60, k=1) - 0.3 * np.eye(60, k=-1))
      b, steps = np.ones(60), list(range(16))
      plain, scaled = [
          [np.linalg.norm(b - A @ conjugate_gradients(A.dot, b, 1e-14, k, m)[0]) for k in steps] for m in (None, d)
      ]
    curves:
      - {name: no preconditioner, x: steps, y: plain}
      - {name: divided by the diagonal, x: steps, y: scaled}
follow_up:
  question: A matrix has a million rows but only three different eigenvalues. How many steps does the plain method need?
  answer: |
    At most three, apart from rounding. After $k$ steps, $x$ is the lowest point of the bowl among all combinations of
    $b, Ab, \dots, A^{k-1}b$, and with three different eigenvalues $A^{-1}b$ is a combination of the first three. In
    general the steps needed grow at worst like the square root of the condition number, while for steepest descent they
    grow like the condition number itself.
related: [condition-number-worst-case, cholesky-factor]
