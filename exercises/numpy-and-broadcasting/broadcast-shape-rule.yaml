format: 1
title: The broadcasting rule
difficulty: easy
order: 20
prompt: |
  When you add two arrays of different shapes, NumPy stretches them to a common shape, which is called
  **broadcasting**. It replaces most loops, and it also causes most silent shape bugs. Write the rule out once, and you
  will be able to run it in your head.

  Line the two shapes up at their **right-hand** ends, and fill the shorter one with 1s on the left. Then each pair of
  lengths $p$ and $q$ gives one length $r$ of the result:

  $$
  r = \begin{cases} p & \text{if } p = q \text{ or } q = 1 \\ q & \text{if } p = 1 \end{cases}
  $$

  If any pair fits neither case, the shapes clash.

  Write `result_shape(a, b)`, which returns the common shape as a tuple of ints, or `None` if the shapes clash.

  - `a` and `b` are tuples of whole numbers. The empty tuple `()` is the shape of a single number.
  - A length can be 0, and the same rule applies to it.
  - Lengths can reach a million million, so work on the tuples and build no arrays of these shapes. A loop over the axes
    is fine.
entrypoint: result_shape
starter: |
  def result_shape(a, b):
      """Return the shape that a and b broadcast to, as a tuple, or None if they clash.

      a, b: shapes, as tuples of ints
      """
      ...
solution: |
  def result_shape(a, b):
      a = (1,) * (len(b) - len(a)) + a
      b = (1,) * (len(a) - len(b)) + b
      shape = []
      for p, q in zip(a, b):
          if p == q or q == 1:
              shape.append(p)
          elif p == 1:
              shape.append(q)
          else:
              return None
      return tuple(shape)
rules:
  banned: [np.broadcast_shapes, np.broadcast_arrays, np.broadcast_to, np.broadcast]
hints:
  - Make the two tuples equally long first. After that, each axis can be settled on its own.
  - The expression `(1,) * k + a` puts `k` ones in front of `a`, and none if `k` is negative. Think about what a length
    of 1 becomes when it meets a length of 0.
  - Loop over `zip(a, b)` after padding. Keep `p` if `p == q or q == 1`, keep `q` if `p == 1`, and otherwise return
    `None` at once.
examples:
  - call: result_shape((5, 1, 3), (4, 1))
    expect: (5, 4, 3)
    explain: The second shape becomes (1, 4, 1). In every pair, the 1 gives way.
  - call: result_shape((4, 3), (4,))
    expect: None
    explain: The lone 4 lines up with the 3 on the right, not with the other 4.
tests:
  - name: random shapes that fit
    setup: |
      full = rng.integers(2, 7, size=n)
      a = tuple(np.where(rng.random(n) < 0.4, 1, full).tolist())
      b = tuple(np.where(rng.random(n) < 0.4, 1, full).tolist())[int(rng.integers(n + 1)):]
    call: (result_shape(a, b), result_shape(b, a))
    sizes: [0, 2, 4, 7]
  - name: a column and a row
    call: result_shape((6,), (6, 1))
  - name: a single number
    call: result_shape((), (2, 3))
  - name: equal shapes
    call: result_shape((2, 1, 7), (2, 1, 7))
  - name: a length of 0 meets a 1
    call: result_shape((0, 1), (1, 0))
  - name: a length of 0 meets a 2
    call: result_shape((0,), (2,))
  - name: one length divides the other
    call: result_shape((6, 5), (2, 5))
  - name: huge lengths
    call: result_shape((10**12, 1), (10**11,))
mistakes:
  - message: You line the shapes up on the left. Broadcasting starts from the last axis, so the extra 1s go in front.
    code: |
      from itertools import zip_longest

      def result_shape(a, b):
          pairs = list(zip_longest(a, b, fillvalue=1))
          if all(p == q or 1 in (p, q) for p, q in pairs):
              return tuple(q if p == 1 else p for p, q in pairs)
  - message: You keep the larger length of each pair. That fails when a 1 meets a 0, since it is always the 1 that gives
      way.
    code: |
      from itertools import zip_longest

      def result_shape(a, b):
          pairs = list(zip_longest(a[::-1], b[::-1], fillvalue=1))[::-1]
          if all(p == q or 1 in (p, q) for p, q in pairs):
              return tuple(max(pair) for pair in pairs)
  - message: The leading axes of the longer shape are lost, as they are when `zip` stops at the shorter one. Pad the
      shorter shape with 1s.
    code: |
      def result_shape(a, b):
          pairs = list(zip(a[::-1], b[::-1]))[::-1]
          if all(p == q or 1 in (p, q) for p, q in pairs):
              return tuple(q if p == 1 else p for p, q in pairs)
  - message: Your shape is back to front. If you work from the last axis, reverse the result at the end.
    code: |
      from itertools import zip_longest

      def result_shape(a, b):
          pairs = list(zip_longest(a[::-1], b[::-1], fillvalue=1))
          if all(p == q or 1 in (p, q) for p, q in pairs):
              return tuple(q if p == 1 else p for p, q in pairs)
alternatives:
  - |
    from itertools import zip_longest

    def result_shape(a, b):
        wanted = [set(pair) - {1} for pair in zip_longest(reversed(a), reversed(b), fillvalue=1)]
        if any(len(lengths) > 1 for lengths in wanted):
            return None
        return tuple(max(lengths, default=1) for lengths in reversed(wanted))
  - |
    def result_shape(a, b):
        axes = max(len(a), len(b))
        a = (1,) * (axes - len(a)) + a
        b = (1,) * (axes - len(b)) + b
        shape = []
        for p, q in zip(a, b):
            if p != q and 1 not in (p, q):
                return None
            shape.append(q if p == 1 else p)
        return tuple(shape)
follow_up:
  question: Predictions have shape `(n, 1)` and targets have shape `(n,)`. What does `((predictions - targets) ** 2).mean()`
    measure?
  answer: |
    The difference has shape `(n, n)`, so it compares every prediction with every target, and the mean hides the extra
    axis. Even perfect predictions score twice the variance of the targets. The lowest score goes to a model that always
    predicts the mean target, so a model trained on this loss learns to ignore its input.
related: [double-centring, pairwise-distance-matrix]
