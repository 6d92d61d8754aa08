format: 1
title: Backpropagation through time
difficulty: hard
order: 130
prompt: |
  Unroll a recurrent network, and it is a deep network with a layer for each step, all sharing the same weights. A state
  affects the loss in two ways: directly, and through every state after it. This exercise uses the plainest cell:

  $$
  h_t = \tanh(x_t W_x + h_{t-1} W_h + b), \qquad t = 1, \dots, T
  $$

  Here $x_t$ is `xs[t - 1]`, the batch of inputs at step $t$, and $h_0$ is the starting state. The loss is a sum
  $L = \sum_t \ell_t(h_t)$, and `G[t - 1]` is the gradient of the one term $\ell_t$ with respect to $h_t$.

  Write `rnn_gradients(xs, h0, Wx, Wh, b, G, chunk=None)`. It returns a dict of the gradients of $L$, under the keys
  `"xs"`, `"h0"`, `"Wx"`, `"Wh"` and `"b"`. Each has the shape of that argument.

  - `xs` has shape `(T, n, d)`, with time first, and `G` has shape `(T, n, m)`.
  - `h0` has shape `(n, m)`, `Wx` has `(d, m)`, `Wh` has `(m, m)` and `b` has `(m,)`.
  - All are float arrays with no empty axis. Do not average over steps or sequences. A loop over time is fine.

  Long sequences are usually **truncated**. If `chunk` is a positive int $k$, cut the steps into runs of $k$ from the
  start: 1 to $k$, then $k + 1$ to $2k$, and so on. The last run may be shorter. The state flows forwards across a cut
  as usual, but the next run treats it as a constant, so no gradient flows back across the cut. Every step still adds to
  the gradients of the weights and the bias, and `"h0"` gets its gradient from the first run. `None` means no cuts.
entrypoint: rnn_gradients
starter: |
  import numpy as np


  def rnn_gradients(xs, h0, Wx, Wh, b, G, chunk=None):
      """Return a dict of the loss's gradients, with the keys "xs", "h0", "Wx", "Wh" and "b".

      xs: inputs (T, n, d); h0: starting state (n, m)
      G: the gradient of each step's own loss at its state (T, n, m)
      chunk: the number of steps between cuts, or None
      """
      ...
solution: |
  import numpy as np


  def rnn_gradients(xs, h0, Wx, Wh, b, G, chunk=None):
      hs = [h0]
      for x in xs:
          hs.append(np.tanh(x @ Wx + hs[-1] @ Wh + b))
      dxs = np.empty_like(xs)
      dWx, dWh, db, carried = (np.zeros_like(each) for each in (Wx, Wh, b, h0))
      for t in reversed(range(len(xs))):
          if chunk is not None and (t + 1) % chunk == 0:
              carried = np.zeros_like(h0)
          dz = (G[t] + carried) * (1 - hs[t + 1] ** 2)
          dxs[t] = dz @ Wx.T
          dWx += xs[t].T @ dz
          dWh += hs[t].T @ dz
          db += dz.sum(axis=0)
          carried = dz @ Wh.T
      return {"xs": dxs, "h0": carried, "Wx": dWx, "Wh": dWh, "b": db}
rules:
  vectorised: true
  keep_arguments: true
hints:
  - Run forwards and keep every state, `h0` included. Then walk backwards, carrying the gradient that later steps have
    sent to the current state.
  - At each step, add the carried gradient to that step's `G` and multiply by $1 - h_t^2$. What remains is the backward
    pass of a dense layer with two inputs, $x_t$ and $h_{t-1}$.
  - With `t` counted from 0 and `hs[0] = h0`, use `dz = (G[t] + carried) * (1 - hs[t + 1] ** 2)`, add `hs[t].T @ dz` to
    `dWh`, and carry `dz @ Wh.T`. Before that, zero `carried` if `(t + 1) % chunk == 0`.
examples:
  - setup: &halving |
      xs, h0 = np.zeros((3, 1, 1)), np.zeros((1, 1))
      Wx, Wh, b = np.array([[2.0]]), np.array([[0.5]]), np.zeros(1)
      G = np.array([0.0, 4.0, 8.0]).reshape(3, 1, 1)
    call: rnn_gradients(xs, h0, Wx, Wh, b, G)
    expect: {xs: [[[8.0]], [[16.0]], [[16.0]]], h0: [[2.0]], Wx: [[0.0]], Wh: [[0.0]], b: [20.0]}
    explain: Every state is 0, where tanh has a slope of 1. Going backwards, the states' gradients are 8, then
      4 + 8 × 0.5 = 8, then 0 + 8 × 0.5 = 4. The bias collects all three.
  - setup: *halving
    call: rnn_gradients(xs, h0, Wx, Wh, b, G, chunk=2)
    expect: {xs: [[[4.0]], [[8.0]], [[16.0]]], h0: [[1.0]], Wx: [[0.0]], Wh: [[0.0]], b: [14.0]}
    explain: Now there is a cut after step 2. Step 3 keeps its 8 but sends nothing back, so, going backwards, the
      states' gradients are 8, 4 and 2.
snippets:
  network: &network |
    shapes = [(T, batch, d), (batch, m), (d, m), (m, m), m, (T, batch, m)]
    xs, h0, Wx, Wh, b, G = (rng.normal(0, 0.7, size=shape).round(2) for shape in shapes)
tests:
  - name: random batches
    setup: ["T, batch, d, m = 2, n, 1, 2", *network]
    call: rnn_gradients(xs, h0, Wx, Wh, b, G)
    sizes: [1, 7]
  - name: short and long sequences
    setup: ["T, batch, d, m = n, 2, 4, 3", *network]
    call: rnn_gradients(xs, h0, Wx, Wh, b, G)
    sizes: [1, 20]
  - name: runs of three steps
    setup: ["T, batch, d, m = n, 1, 2, 2", *network]
    call: rnn_gradients(xs, h0, Wx, Wh, b, G, chunk=3)
    sizes: [1, 3, 6, 8]
  - name: a cut after every step
    setup: ["T, batch, d, m = 4, 2, 2, 2", *network]
    call: rnn_gradients(xs, h0, Wx, Wh, b, G, chunk=1)
  - name: a loss at the last step only
    setup: ["T, batch, d, m = 5, 2, 1, 3", *network, "G[:-1] = 0"]
    call: rnn_gradients(xs, h0, Wx, Wh, b, G)
mistakes:
  - message: No gradient passes from one step to the one before. A state's gradient is its own `G` plus what the next
      step sends back.
    code: |
      import numpy as np

      def rnn_gradients(xs, h0, Wx, Wh, b, G, chunk=None):
          hs = [h0]
          for x in xs:
              hs.append(np.tanh(x @ Wx + hs[-1] @ Wh + b))
          dxs = np.empty_like(xs)
          dWx, dWh, db, carried = (np.zeros_like(each) for each in (Wx, Wh, b, h0))
          for t in reversed(range(len(xs))):
              if chunk is not None and (t + 1) % chunk == 0:
                  carried = np.zeros_like(h0)
              dz = G[t] * (1 - hs[t + 1] ** 2)
              dxs[t] = dz @ Wx.T
              dWx += xs[t].T @ dz
              dWh += hs[t].T @ dz
              db += dz.sum(axis=0)
              carried = dz @ Wh.T
          return {"xs": dxs, "h0": carried, "Wx": dWx, "Wh": dWh, "b": db}
  - message: Your gradient for `Wh` uses the state that each step produces. `Wh` multiplies the state from the step
      before.
    code: |
      import numpy as np

      def rnn_gradients(xs, h0, Wx, Wh, b, G, chunk=None):
          hs = [h0]
          for x in xs:
              hs.append(np.tanh(x @ Wx + hs[-1] @ Wh + b))
          dxs = np.empty_like(xs)
          dWx, dWh, db, carried = (np.zeros_like(each) for each in (Wx, Wh, b, h0))
          for t in reversed(range(len(xs))):
              if chunk is not None and (t + 1) % chunk == 0:
                  carried = np.zeros_like(h0)
              dz = (G[t] + carried) * (1 - hs[t + 1] ** 2)
              dxs[t] = dz @ Wx.T
              dWx += xs[t].T @ dz
              dWh += hs[t + 1].T @ dz
              db += dz.sum(axis=0)
              carried = dz @ Wh.T
          return {"xs": dxs, "h0": carried, "Wx": dWx, "Wh": dWh, "b": db}
  - message: You carry the gradient back through `Wh` without transposing it. It is square, so the shapes fit either
      way, but the backward pass needs `Wh.T`.
    code: |
      import numpy as np

      def rnn_gradients(xs, h0, Wx, Wh, b, G, chunk=None):
          hs = [h0]
          for x in xs:
              hs.append(np.tanh(x @ Wx + hs[-1] @ Wh + b))
          dxs = np.empty_like(xs)
          dWx, dWh, db, carried = (np.zeros_like(each) for each in (Wx, Wh, b, h0))
          for t in reversed(range(len(xs))):
              if chunk is not None and (t + 1) % chunk == 0:
                  carried = np.zeros_like(h0)
              dz = (G[t] + carried) * (1 - hs[t + 1] ** 2)
              dxs[t] = dz @ Wx.T
              dWx += xs[t].T @ dz
              dWh += hs[t].T @ dz
              db += dz.sum(axis=0)
              carried = dz @ Wh
          return {"xs": dxs, "h0": carried, "Wx": dWx, "Wh": dWh, "b": db}
  - message: You count the runs from the end of the sequence. Count from the start, so that only the last can be short.
    code: |
      import numpy as np

      def rnn_gradients(xs, h0, Wx, Wh, b, G, chunk=None):
          hs = [h0]
          for x in xs:
              hs.append(np.tanh(x @ Wx + hs[-1] @ Wh + b))
          dxs = np.empty_like(xs)
          dWx, dWh, db, carried = (np.zeros_like(each) for each in (Wx, Wh, b, h0))
          for t in reversed(range(len(xs))):
              if chunk is not None and (len(xs) - 1 - t) % chunk == 0:
                  carried = np.zeros_like(h0)
              dz = (G[t] + carried) * (1 - hs[t + 1] ** 2)
              dxs[t] = dz @ Wx.T
              dWx += xs[t].T @ dz
              dWh += hs[t].T @ dz
              db += dz.sum(axis=0)
              carried = dz @ Wh.T
          return {"xs": dxs, "h0": carried, "Wx": dWx, "Wh": dWh, "b": db}
  - message: The gradients of your weights and bias come from one step only. All steps share them, so add up every
      step's part.
    code: |
      import numpy as np

      def rnn_gradients(xs, h0, Wx, Wh, b, G, chunk=None):
          hs = [h0]
          for x in xs:
              hs.append(np.tanh(x @ Wx + hs[-1] @ Wh + b))
          dxs = np.empty_like(xs)
          dWx, dWh, db, carried = (np.zeros_like(each) for each in (Wx, Wh, b, h0))
          for t in reversed(range(len(xs))):
              if chunk is not None and (t + 1) % chunk == 0:
                  carried = np.zeros_like(h0)
              dz = (G[t] + carried) * (1 - hs[t + 1] ** 2)
              dxs[t] = dz @ Wx.T
              dWx = xs[t].T @ dz
              dWh = hs[t].T @ dz
              db = dz.sum(axis=0)
              carried = dz @ Wh.T
          return {"xs": dxs, "h0": carried, "Wx": dWx, "Wh": dWh, "b": db}
alternatives:
  - |
    import numpy as np

    def rnn_gradients(xs, h0, Wx, Wh, b, G, chunk=None):
        T = len(xs)
        H, D = np.empty((T + 1, *h0.shape)), np.empty(G.shape)
        H[0] = h0
        for start in range(0, T, chunk or T):
            steps = range(start, min(start + (chunk or T), T))
            for t in steps:
                H[t + 1] = np.tanh(xs[t] @ Wx + H[t] @ Wh + b)
            for t in steps[::-1]:
                later = D[t + 1] @ Wh.T if t + 1 in steps else 0
                D[t] = (G[t] + later) * (1 - H[t + 1] ** 2)
        dWx, dWh = (np.einsum("tni,tnj->ij", source, D) for source in (xs, H[:-1]))
        return dict(Wx=dWx, Wh=dWh, b=D.sum((0, 1)), xs=D @ Wx.T, h0=D[0] @ Wh.T)
  - |
    import numpy as np


    def rnn_gradients(xs, h0, Wx, Wh, b, G, chunk=None):
        states = [h0]
        for x in xs:
            states.append(np.tanh(x @ Wx + states[-1] @ Wh + b))
        dz = np.zeros_like(G)
        carried = np.zeros_like(h0)
        for t in reversed(range(len(xs))):
            if chunk is not None and (t + 1) % chunk == 0:
                carried = np.zeros_like(h0)
            dz[t] = (G[t] + carried) * (1 - states[t + 1] ** 2)
            carried = dz[t] @ Wh.T
        return {
            "xs": dz @ Wx.T,
            "h0": carried,
            "Wx": np.einsum("tnd,tnm->dm", xs, dz),
            "Wh": np.einsum("tnk,tnm->km", np.array(states[:-1]), dz),
            "b": dz.sum(axis=(0, 1)),
        }
plots:
  - title: Vanishing and exploding gradients
    caption: The loss is at step 30 only, and the state rests at 0. Each step back multiplies the gradient by the gain
      of `Wh`, so at step 1 it is about 30,000 times too small for a gain of 0.7, and 2,000 times too large for 1.3.
    x_label: step
    y_label: size of the input's gradient
    log_y: true
    setup: |
      rotation = np.linalg.qr(rng.normal(size=(4, 4)))[0]
      G = np.zeros((30, 1, 4))
      G[-1] = 0.5

      def sizes_by_step(gain):
          grads = rnn_gradients(np.zeros((30, 1, 4)), np.zeros((1, 4)), np.eye(4), gain * rotation, np.zeros(4), G)
          return np.linalg.norm(grads["xs"], axis=(1, 2))
    curves:
      - name: gain 0.7
        x: np.arange(1, 31)
        y: sizes_by_step(0.7)
      - name: gain 1
        x: np.arange(1, 31)
        y: sizes_by_step(1.0)
        dashed: true
      - name: gain 1.3
        x: np.arange(1, 31)
        y: sizes_by_step(1.3)
follow_up:
  question: Clipping a gradient's norm tames one that explodes. Why does scaling it up not cure one that vanishes?
  answer: |
    The gradient of a weight is a sum of contributions from near and far steps. Only the far ones vanish, so the sum has
    an ordinary size and simply says almost nothing about the distant past. Scaling it leaves those proportions as they
    were. The cure is a path whose slope stays near 1, such as an LSTM's memory.
related: [lstm-cell, scalar-autograd-engine]
