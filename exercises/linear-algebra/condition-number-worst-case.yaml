format: 1
title: The condition number
difficulty: medium
order: 120
prompt: |
  Some systems $Ax = b$ turn a slight error in $b$ into a huge one in $x$, however carefully you solve them. Nearly
  duplicate features do this to a linear model.

  The **singular value decomposition** (SVD) shows why. It writes $A = U \Sigma V^\top$, where $U$ and $V$ have orthonormal
  columns $u_i$ and $v_i$, and $\Sigma$ is diagonal with entries $\sigma_1 \ge \dots \ge \sigma_n > 0$. So
  $Av_i = \sigma_i u_i$: the matrix takes the direction $v_i$ to the direction $u_i$ and stretches it by $\sigma_i$. If
  changing $b$ by $e$ changes the solution by $\Delta x$, then

  $$
  \frac{\|\Delta x\|}{\|x\|} \le \kappa\, \frac{\|e\|}{\|b\|}, \qquad \kappa = \frac{\sigma_1}{\sigma_n}
  $$

  where $\|\cdot\|$ is the ordinary length. The factor $\kappa$ is the **condition number**. Find it, and prove that the
  worst can really happen.

  Write `worst_case(A)`, which returns the tuple `(kappa, b, e)`: the float $\kappa$, and two arrays of shape `(n,)`,
  with $\|b\| = \|e\| = 1$, for which the two sides above are **equal**. Any such pair is accepted.

  - `A` is an invertible array of ints or floats, of shape `(n, n)` with $n \ge 1$. It need not be symmetric.
  - $\kappa$ can be as large as $10^9$. It must be right to one part in 10,000, and so must the equality.
  - You may use `np.linalg.svd`, which returns $U$, the singular values from largest to smallest, and $V^\top$.
entrypoint: worst_case
starter: |
  import numpy as np


  def worst_case(A):
      """Return (kappa, b, e): the condition number, and the unit right-hand side and unit error that attain it.

      A: invertible array of shape (n, n)
      """
      ...
solution: |
  import numpy as np


  def worst_case(A):
      U, sigma, _ = np.linalg.svd(A)
      return float(sigma[0] / sigma[-1]), U[:, 0], U[:, -1]
rules:
  banned: [np.linalg.cond]
hints:
  - Here $x = A^{-1}b$ and $\Delta x = A^{-1}e$. You want $x$ as short as possible, and $\Delta x$ as long as possible.
  - Solving undoes the stretch, so $A^{-1}u_i = v_i / \sigma_i$. Which $u_i$ gives the shortest result, and which the
    longest?
  - After `U, sigma, Vt = np.linalg.svd(A)`, the ratio is `sigma[0] / sigma[-1]`. Take `b` from the first column of `U`
    and `e` from the last.
snippets:
  attained: &attained |
    assert isinstance(result, tuple) and len(result) == 3, "Return the tuple (kappa, b, e)."
    kappa, b, e = result
    assert np.shape(kappa) == () and np.asarray(kappa).dtype.kind in "iuf", "kappa must be a number."
    assert np.shape(b) == np.shape(e) == (len(A),), "b and e must each have shape (n,)."
    assert abs(kappa / expected[0] - 1) <= 1e-4, "kappa is not the largest singular value over the smallest."
    assert np.allclose(np.linalg.norm([b, e], axis=1), 1, atol=1e-4), "b and e must each have length 1."
    growth = np.linalg.norm(np.linalg.solve(A, e)) / np.linalg.norm(np.linalg.solve(A, b))
    assert abs(growth / expected[0] - 1) <= 1e-4, f"Your b and e magnify the error {growth:.6g} times, not kappa times."
examples:
  - setup: |
      A = np.array([[10.0, 0.0], [0.0, 0.1]])
    call: worst_case(A)
    expect: (100.0, [1.0, 0.0], [0.0, 1.0])
    compare: {up_to: sign}
    check: *attained
    explain: With $b = (1, 0)$ the solution has length 0.1. An error of $(0, 1)$ moves it by 10, which is 100 times as
      much.
  - setup: |
      A = np.array([[0, 1], [4, 0]])
    call: worst_case(A)
    expect: (4.0, [0.0, 1.0], [1.0, 0.0])
    compare: {up_to: sign}
    check: *attained
    explain: The strongest stretch takes $(1, 0)$ to $(0, 4)$. The right-hand side is an output of $A$, so $b$ lies along
      the second axis, with either sign.
tests:
  - name: random matrices
    setup: |
      A = ((rng.uniform(-1, 1, size=(n, n)) + (n + 0.5) * np.eye(n)) * rng.uniform(1, 4, size=n)).round(2)[::-1]
    call: worst_case(A)
    check: *attained
    sizes: [1, 2, 3, 12]
  - name: a rotation, where every pair is the worst
    setup: |
      A = np.array([[3, -4], [4, 3]])
    call: worst_case(A)
    check: *attained
  - name: a shear, whose eigenvalues are all 1
    setup: |
      A = np.array([[1, 30, 0], [0, 1, 2], [0, 0, 1]])
    call: worst_case(A)
    check: *attained
  - name: nearly equal columns
    setup: |
      A = np.array([[0.7, 0.7], [1.3, 1.30000001]])
    call: worst_case(A)
    check: *attained
mistakes:
  - message: Your `b` and `e` are the wrong way round, which is the best case. The worst has `b` along the most
      stretched direction and `e` along the least.
    code: |
      import numpy as np

      def worst_case(A):
          U, s, _ = np.linalg.svd(A)
          return s[0] / s[-1], U[:, -1], U[:, 0]
  - message: You return input directions, from `V`. Both `b` and `e` are outputs of `A`, so they come from the columns
      of `U`.
    code: |
      import numpy as np

      def worst_case(A):
          _, s, Vt = np.linalg.svd(A)
          return s[0] / s[-1], Vt[0], Vt[-1]
  - message: Your ratio is that of the eigenvalues. A matrix that is not symmetric can stretch much more than they
      suggest, so use the singular values.
    code: |
      import numpy as np

      def worst_case(A):
          sizes, U = np.abs(np.linalg.eigvals(A)), np.linalg.svd(A)[0]
          return sizes.max() / sizes.min(), U[:, 0], U[:, -1]
  - message: You take rows of `U`. The singular vectors are its columns, `U[:, 0]` and `U[:, -1]`.
    code: |
      import numpy as np

      def worst_case(A):
          U, s, _ = np.linalg.svd(A)
          return s[0] / s[-1], U[0], U[-1]
alternatives:
  - |
    import numpy as np

    def worst_case(A):
        inverse = np.linalg.inv(A)
        stretches, outputs = np.linalg.eigh(A @ A.T)
        undone, inputs = np.linalg.eigh(inverse.T @ inverse)
        return np.sqrt(stretches[-1] * undone[-1]), outputs[:, -1], inputs[:, -1]
  - |
    import numpy as np


    def worst_case(A):
        U, stretches, _ = np.linalg.svd(A)
        return float(stretches[0] / stretches[-1]), U[:, 0], U[:, -1]
plots:
  - title: Where you put the points matters
    caption: The equations for a polynomial through evenly spaced points get worse with every point added. Centring the
      points on zero slows that down a great deal.
    x_label: number of points
    y_label: condition number
    log_y: true
    setup: |
      counts = list(range(2, 11))
      kappas = [[worst_case(np.vander(np.linspace(low, 1, m)))[0] for m in counts] for low in (0, -1)]
    curves:
      - {name: points from 0 to 1, x: counts, y: 'kappas[0]'}
      - {name: points from −1 to 1, x: counts, y: 'kappas[1]'}
follow_up:
  question: A float holds about 16 digits. How many can you trust in $x$ when $\kappa = 10^9$, and how many if you solve
    $A^\top A x = A^\top b$ in its place?
  answer: |
    About 7, since rounding the data is already a relative error of $10^{-16}$. The singular values of $A^\top A$ are the
    squares $\sigma_i^2$, so its condition number is $10^{18}$, and no digit can be trusted. Good solvers avoid forming
    that product when $A$ may be badly conditioned.
related: [conjugate-gradient-solver, low-rank-by-svd]
