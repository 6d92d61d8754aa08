format: 1
title: A transformer with a KV cache
difficulty: hard
order: 150
prompt: |
  Now build a language model that writes. In a causal model, the keys and values of earlier tokens never change. Keep them
  in a **KV cache**, and each new token costs one row of work in place of a pass over the whole text.

  **The block.** Write `block(x, params, n_heads, cache=None)`, which returns `(y, (keys, values))`. The float array `x`,
  of shape `(T, d)`, holds $T \ge 1$ new tokens. `cache` is `None`, or the pair `(keys, values)` for $P$ earlier tokens,
  each of shape `(n_heads, P, e)`, where $e$ is `d // n_heads` and is even. Row $i$ of `x` stands at position $t = P + i$,
  and with no cache $P = 0$.

  The dict `params` holds `"Wq"`, `"Wk"`, `"Wv"` and `"Wo"` of shape `(d, d)`, `"W1"` of shape `(d, f)`, `"W2"` of shape
  `(f, d)`, and the gains `"g1"` and `"g2"` of shape `(d,)`. Below, each row is normalised by
  $\text{norm}(x) = x / \sqrt{\text{mean}(x^2) + 10^{-5}}$, and $\odot$ multiplies feature by feature.

  1. With $u = g_1 \odot \text{norm}(x)$, the queries, keys and values are $uW_q$, $uW_k$ and $uW_v$. Head 0 takes the
     first $e$ columns of each, head 1 the next $e$, and so on.
  2. In every head, turn the new queries and keys. For $j = 0, \dots, e/2 - 1$, features $2j$ and $2j + 1$ go from $(a, b)$
     to $(a\cos\theta - b\sin\theta,\; a\sin\theta + b\cos\theta)$, where $\theta = t \cdot 10000^{-2j/e}$.
  3. Put the turned keys and the values after those in the cache. These two arrays, of shape `(n_heads, P + T, e)`, are the
     cache that you return.
  4. In every head, the query at position $t$ attends to positions 0 to $t$. It averages their values, weighted by the
     softmax of its dot products with their keys divided by $\sqrt{e}$. These scores can reach the thousands.
  5. With the heads' results side by side in $H$, of shape `(T, d)`, let $z = x + HW_o$.
  6. The output is $y = z + \max\big(0,\, (g_2 \odot \text{norm}(z))\,W_1\big)\,W_2$, of shape `(T, d)`.

  **The model.** Write `generate(prompt, n_new, embedding, layers, unembedding, n_heads)`, where `prompt` is a non-empty
  list of token ids. Look the tokens up in `embedding`, of shape `(V, d)`, and pass them through one block for each dict in
  the non-empty list `layers`. The logits for the next token are $\text{norm}(y)\,U$, where $y$ is the last row of the last
  block's output and $U$ is `unembedding`, of shape `(d, V)`. Choose the token with the highest logit, which is never tied,
  and feed it in next. `generate` must call your `block`, and keep a cache for each layer so that no position goes through
  a layer twice. A test counts the rows that `block` handles.

  Return `(tokens, logits)`: the list of the `n_new` new ids, and the logits that they were chosen from, in shape
  `(n_new, V)`. `n_new` is at least 1.
entrypoint: [block, generate]
starter: |
  import numpy as np


  def block(x, params, n_heads, cache=None):
      """Return (y, (keys, values)), of shapes (T, d) and twice (n_heads, P + T, e).

      x: (T, d), the new tokens
      params: Wq, Wk, Wv, Wo, W1, W2, g1 and g2
      cache: None, or the (keys, values) of the P earlier tokens
      """
      ...


  def generate(prompt, n_new, embedding, layers, unembedding, n_heads):
      """Return (tokens, logits): n_new greedily chosen ids, and their (n_new, V) logits."""
      ...
solution: |
  import numpy as np


  def norm(x):
      return x / np.sqrt(np.mean(x**2, axis=-1, keepdims=True) + 1e-5)


  def rotate(x, positions):
      e = x.shape[-1]
      angles = np.outer(positions, 10000.0 ** (-np.arange(0, e, 2) / e))
      cos, sin = np.cos(angles), np.sin(angles)
      a, b = x[..., ::2], x[..., 1::2]
      return np.stack([a * cos - b * sin, a * sin + b * cos], axis=-1).reshape(x.shape)


  def block(x, params, n_heads, cache=None):
      u = params["g1"] * norm(x)
      q, k, v = (np.stack(np.hsplit(u @ params[name], n_heads)) for name in ("Wq", "Wk", "Wv"))
      old_keys, old_values = (k[:, :0], v[:, :0]) if cache is None else cache
      _, past, e = old_keys.shape
      positions = past + np.arange(len(x))
      keys = np.concatenate([old_keys, rotate(k, positions)], axis=1)
      values = np.concatenate([old_values, v], axis=1)

      scores = rotate(q, positions) @ keys.swapaxes(1, 2) / np.sqrt(e)
      scores = np.where(np.arange(past + len(x)) <= positions[:, None], scores, -np.inf)
      weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
      weights /= weights.sum(axis=-1, keepdims=True)

      z = x + np.hstack(weights @ values) @ params["Wo"]
      y = z + np.maximum(0, (params["g2"] * norm(z)) @ params["W1"]) @ params["W2"]
      return y, (keys, values)


  def generate(prompt, n_new, embedding, layers, unembedding, n_heads):
      caches, tokens, logits = {}, [], []
      fresh = prompt
      for _ in range(n_new):
          x = embedding[fresh]
          for i, params in enumerate(layers):
              x, caches[i] = block(x, params, n_heads, caches.get(i))
          logits.append(norm(x[-1]) @ unembedding)
          fresh = [int(np.argmax(logits[-1]))]
          tokens += fresh
      return tokens, np.array(logits)
rules:
  keep_arguments: true
hints:
  - Write helpers for the norm and the turn, and get the block right with no cache. Then test that feeding a text in two
    pieces gives the same rows as feeding it whole.
  - The cache changes three things. Positions start at `P`, the keys and values are longer than the queries, and the mask
    is a `(T, P + T)` rectangle whose diagonal is shifted by `P`. Cached keys are already turned.
  - With `positions = P + np.arange(T)`, a key is allowed where `np.arange(P + T) <= positions[:, None]`. In `generate`, feed
    the whole prompt once and after that only the newest token, with
    `x, caches[i] = block(x, layers[i], n_heads, caches[i])` for each layer.
snippets:
  plain: &plain |
    I = np.eye(2)
    params = dict(Wq=0 * I, Wk=I, Wv=I, Wo=I, W1=I, W2=0 * I, g1=np.ones(2), g2=np.ones(2))
  random_layer: &random_layer |
    def layer(d, f):
        shapes = dict(Wq=(d, d), Wk=(d, d), Wv=(d, d), Wo=(d, d), W1=(d, f), W2=(f, d))
        weights = {name: rng.normal(0, 0.5, size=shape).round(2) for name, shape in shapes.items()}
        return dict(weights, g1=rng.uniform(0.5, 1.5, d).round(2), g2=rng.uniform(0.5, 1.5, d).round(2))
examples:
  - setup:
      - *plain
      - cache = (np.array([[[0.5, 0.5]]]), np.array([[[3.0, 5.0]]]))
    call: block(np.array([[1000.0, 1000.0]]), params, 1, cache)
    expect: ([[1002.0, 1003.0]], ([[[0.5, 0.5], [-0.30116868, 1.38177329]]], [[[3.0, 5.0], [1.0, 1.0]]]))
    explain: The token is normalised to (1, 1), which is its value. Its key is that vector turned by 1 radian, since it
      stands at position 1. The query is zero, so the two values are averaged to (2, 3) and added to `x`. With `W2` zero,
      step 6 adds nothing.
  - setup:
      - *plain
      - |
        params["Wo"] = 0 * I
        embedding, unembedding = np.array([[1000.0, 0.0], [0.0, 1000.0]]), np.array([[0.0, 1.0], [1.0, 0.0]])
    call: generate([0], 3, embedding, [params], unembedding, 1)
    expect: ([1, 0, 1], [[0.0, 1.41421356], [1.41421356, 0.0], [0.0, 1.41421356]])
    explain: With `Wo` and `W2` zero, the block passes its input straight on. The unembedding swaps the two features, so
      each token predicts the other.
tests:
  - name: a block with no cache
    setup: [*random_layer, 'x, params = rng.normal(size=(n, 4)).round(2), layer(4, 3)']
    call: block(x, params, 1)
    sizes: [1, 2, 9]
  - name: several new tokens after a cache
    setup:
      - *random_layer
      - |
        x, params = rng.normal(size=(n, 4)).round(2), layer(4, 3)
        cache = tuple(rng.normal(size=(2, 2, 3, 2)).round(2))
    call: block(x, params, 2, cache)
    sizes: [1, 2, 5]
  - name: feeding the returned cache back in
    setup: [*random_layer, 'x, params = rng.normal(size=(6, 12)).round(2), layer(12, 7)']
    call: block(x[4:], params, 3, block(x[:4], params, 3)[1])
  - name: tiny inputs, where the 1e-5 matters
    setup: [*random_layer, 'x, params = rng.normal(0, 0.003, size=(2, 4)).round(3), layer(4, 5)']
    call: block(x, params, 2)
  - name: very large scores
    setup: [*plain, 'params["Wq"] = 3000 * I']
    call: block(np.array([[1.0, 2.0], [-2.0, 0.5], [0.3, -1.0]]), params, 1)
  - name: generating with two layers
    setup:
      - *random_layer
      - |
        embedding, unembedding = rng.normal(size=(7, 8)).round(2), rng.normal(size=(8, 7)).round(2)
        layers, prompt = [layer(8, 6), layer(8, 6)], rng.integers(0, 7, size=n).tolist()
    call: generate(prompt, n + 1, embedding, layers, unembedding, 2)
    sizes: [1, 3, 6]
  - name: no position goes through a layer twice
    setup:
      - *plain
      - |
        import sys

        embedding, unembedding = np.array([[1.0, 0.2], [-0.5, 2.0]]), I
        layers, prompt, n_new = [params, dict(params, Wq=I)], [1, 0, 0], 5

        def rows_handled(run):
            module, rows = sys.modules[block.__module__], []

            def counted(*args, **kwargs):
                before = len(rows)
                y, cache = block(*args, **kwargs)
                rows[before:] = [len(y)]  # A block that calls itself is counted once.
                return y, cache

            module.block = counted
            run()
            module.block = block
            return sum(rows)
    call: 'rows_handled(lambda: generate(prompt, n_new, embedding, layers, unembedding, 1))'
    check: |
      assert result > 0, "`generate` must call your `block`."
      assert result <= len(layers) * (len(prompt) + n_new), (
          "`generate` sends earlier tokens through `block` again. Keep each layer's cache, and feed in only the new token."
      )
mistakes:
  - message: With a cache, your mask hides keys that the new tokens should see. Its diagonal has to be shifted by the
      number of cached tokens.
    code: |
      import numpy as np

      def norm(x):
          return x / np.sqrt((x**2).mean(-1, keepdims=True) + 1e-5)

      def block(x, params, n_heads, cache=None):
          T, e, u = len(x), x.shape[1] // n_heads, params["g1"] * norm(x)
          P = 0 if cache is None else cache[0].shape[1]
          q, k, v = (np.stack(np.hsplit(u @ params["W" + name], n_heads)) for name in "qkv")
          turn = np.exp(1j * np.outer(P + np.arange(T), 1e4 ** (-np.arange(0, e, 2) / e)))
          q, k = ((a.view(complex) * turn).view(float) for a in (q, k))
          if P:
              k, v = np.hstack([cache[0], k]), np.hstack([cache[1], v])
          s = np.where(np.tri(T, P + T), q @ k.swapaxes(1, 2) / e**0.5, -np.inf)
          z = x + np.hstack(np.exp(s - np.logaddexp.reduce(s, -1, keepdims=True)) @ v) @ params["Wo"]
          return z + (params["g2"] * norm(z) @ params["W1"]).clip(0) @ params["W2"], (k, v)

      def generate(prompt, n_new, embedding, layers, unembedding, n_heads):
          caches, tokens, logits = {}, [], []
          for _ in range(n_new):
              x = embedding[tokens[-1:] or prompt]
              for i, params in enumerate(layers):
                  x, caches[i] = block(x, params, n_heads, caches.get(i))
              logits.append(norm(x[-1]) @ unembedding)
              tokens.append(int(logits[-1].argmax()))
          return tokens, np.array(logits)
  - message: New tokens are turned as if the text started with them. Their positions carry on from the length of the cache.
    code: |
      import numpy as np

      def norm(x):
          return x / np.sqrt((x**2).mean(-1, keepdims=True) + 1e-5)

      def block(x, params, n_heads, cache=None):
          T, e, u = len(x), x.shape[1] // n_heads, params["g1"] * norm(x)
          P = 0 if cache is None else cache[0].shape[1]
          q, k, v = (np.stack(np.hsplit(u @ params["W" + name], n_heads)) for name in "qkv")
          turn = np.exp(1j * np.outer(np.arange(T), 1e4 ** (-np.arange(0, e, 2) / e)))
          q, k = ((a.view(complex) * turn).view(float) for a in (q, k))
          if P:
              k, v = np.hstack([cache[0], k]), np.hstack([cache[1], v])
          s = np.where(np.tri(T, P + T, P), q @ k.swapaxes(1, 2) / e**0.5, -np.inf)
          z = x + np.hstack(np.exp(s - np.logaddexp.reduce(s, -1, keepdims=True)) @ v) @ params["Wo"]
          return z + (params["g2"] * norm(z) @ params["W1"]).clip(0) @ params["W2"], (k, v)

      def generate(prompt, n_new, embedding, layers, unembedding, n_heads):
          caches, tokens, logits = {}, [], []
          for _ in range(n_new):
              x = embedding[tokens[-1:] or prompt]
              for i, params in enumerate(layers):
                  x, caches[i] = block(x, params, n_heads, caches.get(i))
              logits.append(norm(x[-1]) @ unembedding)
              tokens.append(int(logits[-1].argmax()))
          return tokens, np.array(logits)
  - message: Your residual connection adds the attention to the normalised input. Add it to `x` as it came in.
    code: |
      import numpy as np

      def norm(x):
          return x / np.sqrt((x**2).mean(-1, keepdims=True) + 1e-5)

      def block(x, params, n_heads, cache=None):
          T, e, u = len(x), x.shape[1] // n_heads, params["g1"] * norm(x)
          P = 0 if cache is None else cache[0].shape[1]
          q, k, v = (np.stack(np.hsplit(u @ params["W" + name], n_heads)) for name in "qkv")
          turn = np.exp(1j * np.outer(P + np.arange(T), 1e4 ** (-np.arange(0, e, 2) / e)))
          q, k = ((a.view(complex) * turn).view(float) for a in (q, k))
          if P:
              k, v = np.hstack([cache[0], k]), np.hstack([cache[1], v])
          s = np.where(np.tri(T, P + T, P), q @ k.swapaxes(1, 2) / e**0.5, -np.inf)
          z = u + np.hstack(np.exp(s - np.logaddexp.reduce(s, -1, keepdims=True)) @ v) @ params["Wo"]
          return z + (params["g2"] * norm(z) @ params["W1"]).clip(0) @ params["W2"], (k, v)

      def generate(prompt, n_new, embedding, layers, unembedding, n_heads):
          caches, tokens, logits = {}, [], []
          for _ in range(n_new):
              x = embedding[tokens[-1:] or prompt]
              for i, params in enumerate(layers):
                  x, caches[i] = block(x, params, n_heads, caches.get(i))
              logits.append(norm(x[-1]) @ unembedding)
              tokens.append(int(logits[-1].argmax()))
          return tokens, np.array(logits)
  - message: Your `generate` gets the right tokens, but works through the whole text again for each one. Keep the cache
      that each layer returns, and after the prompt feed in only the newest token.
    code: |
      import numpy as np

      def norm(x):
          return x / np.sqrt((x**2).mean(-1, keepdims=True) + 1e-5)

      def block(x, params, n_heads, cache=None):
          T, e, u = len(x), x.shape[1] // n_heads, params["g1"] * norm(x)
          P = 0 if cache is None else cache[0].shape[1]
          q, k, v = (np.stack(np.hsplit(u @ params["W" + name], n_heads)) for name in "qkv")
          turn = np.exp(1j * np.outer(P + np.arange(T), 1e4 ** (-np.arange(0, e, 2) / e)))
          q, k = ((a.view(complex) * turn).view(float) for a in (q, k))
          if P:
              k, v = np.hstack([cache[0], k]), np.hstack([cache[1], v])
          s = np.where(np.tri(T, P + T, P), q @ k.swapaxes(1, 2) / e**0.5, -np.inf)
          z = x + np.hstack(np.exp(s - np.logaddexp.reduce(s, -1, keepdims=True)) @ v) @ params["Wo"]
          return z + (params["g2"] * norm(z) @ params["W1"]).clip(0) @ params["W2"], (k, v)

      def generate(prompt, n_new, embedding, layers, unembedding, n_heads):
          tokens, logits = [], []
          for _ in range(n_new):
              x = embedding[prompt + tokens]
              for params in layers:
                  x, _ = block(x, params, n_heads)
              logits.append(norm(x[-1]) @ unembedding)
              tokens.append(int(logits[-1].argmax()))
          return tokens, np.array(logits)
alternatives:
  - |
    import numpy as np

    def norm(row):
        return row / (row @ row / len(row) + 1e-5) ** 0.5

    def block(x, params, n_heads, cache=None):
        e = x.shape[1] // n_heads
        keys, values = ([], []) if cache is None else (list(part.swapaxes(0, 1)) for part in cache)
        rows = []
        for row in x:
            q, k, v = ((norm(row) * params["g1"] @ params["W" + name]).reshape(n_heads, e) for name in "qkv")
            turn = np.exp(1j * len(keys) / 10000 ** (np.arange(e // 2) * 2 / e))
            keys.append((k.view(complex) * turn).view(float))
            values.append(v)
            s = np.einsum("he,phe->ph", (q.view(complex) * turn).view(float), keys) / e**0.5
            z = row + np.einsum("ph,phe->he", np.exp(s - np.logaddexp.reduce(s)), values).ravel() @ params["Wo"]
            rows.append(z + (norm(z) * params["g2"] @ params["W1"]).clip(0) @ params["W2"])
        return np.array(rows), (np.stack(keys, axis=1), np.stack(values, axis=1))

    def generate(prompt, n_new, embedding, layers, unembedding, n_heads):
        text, caches, logits = list(prompt), [None] * len(layers), []
        for t in range(len(prompt) + n_new - 1):
            x = embedding[text[t]][None]
            for i in range(len(layers)):
                x, caches[i] = block(x, layers[i], n_heads, caches[i])
            if t == len(text) - 1:
                logits.append(norm(x[0]) @ unembedding)
                text.append(int(logits[-1].argmax()))
        return text[len(prompt) :], np.array(logits)
  - |
    import numpy as np


    def norm(x):
        return x / np.sqrt(np.mean(x**2, axis=-1, keepdims=True) + 1e-5)


    def rotate(x, positions):
        e = x.shape[-1]
        angles = np.outer(positions, 10000.0 ** (-np.arange(0, e, 2) / e))
        cos, sin = np.cos(angles), np.sin(angles)
        a, b = x[..., 0::2], x[..., 1::2]
        return np.stack([a * cos - b * sin, a * sin + b * cos], axis=-1).reshape(x.shape)


    def block(x, params, n_heads, cache=None):
        T, d = x.shape
        e = d // n_heads
        P = 0 if cache is None else cache[0].shape[1]
        positions = np.arange(P, P + T)
        u = params["g1"] * norm(x)
        q, k, v = ((u @ params[name]).reshape(T, n_heads, e).swapaxes(0, 1) for name in ("Wq", "Wk", "Wv"))
        q, k = rotate(q, positions), rotate(k, positions)
        if cache is not None:
            k = np.concatenate([cache[0], k], axis=1)
            v = np.concatenate([cache[1], v], axis=1)
        scores = np.where(np.arange(P + T) <= positions[:, None], q @ k.swapaxes(1, 2) / np.sqrt(e), -np.inf)
        weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
        weights /= weights.sum(axis=-1, keepdims=True)
        z = x + (weights @ v).swapaxes(0, 1).reshape(T, d) @ params["Wo"]
        y = z + np.maximum(0, (params["g2"] * norm(z)) @ params["W1"]) @ params["W2"]
        return y, (k, v)


    def generate(prompt, n_new, embedding, layers, unembedding, n_heads):
        caches = [None] * len(layers)
        tokens, logits = [], []
        fresh = prompt
        for _ in range(n_new):
            x = embedding[fresh]
            for i, params in enumerate(layers):
                x, caches[i] = block(x, params, n_heads, caches[i])
            logits.append(norm(x[-1]) @ unembedding)
            tokens.append(int(logits[-1].argmax()))
            fresh = tokens[-1:]
        return tokens, np.array(logits)
plots:
  - title: The cache changes nothing
    caption: One feature of a block's output along a text. Fed one token at a time with the cache, the block lands on the
      curve of a single pass over the whole text. Without the cache it agrees only at the first token.
    x_label: position
    y_label: first feature of the output
    setup:
      - *random_layer
      - |
        x, params = rng.normal(size=(12, 8)), layer(8, 8)
        cache, stepped = None, []
        for row in x:
            y, cache = block(row[None], params, 2, cache)
            stepped.append(y[0][0])
    curves:
      - {name: the whole text at once, x: np.arange(12), y: '[row[0] for row in block(x, params, 2)[0]]'}
      - {name: each token alone, x: np.arange(12), y: '[block(row[None], params, 2)[0][0][0] for row in x]', dashed: true}
    points:
      - {name: with the cache, x: np.arange(12), y: stepped}
follow_up:
  question: A model has 32 layers and $d = 4096$, and stores each number in 2 bytes. How large is its cache after 8,192
    tokens, and why are the queries not in it?
  answer: |
    Keys and values take $2 \times 32 \times 4096 \times 2$ bytes, half a mebibyte, for each token, which makes 4 GiB for
    one text. That is why many models let several heads share one set of keys and values, which is called grouped-query
    attention. A query is used once, for its own token's output, and no later token needs it.
related: [temperature-top-k-nucleus, beam-search-decoding]
