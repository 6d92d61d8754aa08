format: 1
title: Pad a ragged batch
difficulty: hard
order: 130
prompt: |
  Sentences have different lengths, and arrays are rectangles. So a language model's data is stored end to end in one flat
  array, and each batch is **padded** into a rectangle, with a mask that says which entries are real.

  Sequence $i$ has the length $\ell_i$ = `lengths[i]`, and is the slice `tokens[s : s + lengths[i]]` that starts at

  $$
  s = \ell_0 + \ell_1 + \dots + \ell_{i-1}
  $$

  Write `pad_batch(tokens, lengths, width=None, pad=0, side="right")`, which returns the tuple `(batch, mask)`. Both have
  shape `(n, width)`. Row $i$ of the integer array `batch` holds sequence $i$, in its original order, with the integer
  `pad` in the spare places. The **boolean** array `mask` is `True` where there is a real token.

  | `side` | A short sequence | A sequence longer than `width` |
  | --- | --- | --- |
  | `"right"` | has its padding after it | keeps its first `width` tokens |
  | `"left"` | has its padding before it | keeps its last `width` tokens |

  Also write `unpad_batch(batch, mask)`, which takes such a pair, padded on either side, and returns the tuple
  `(tokens, lengths)` for the real tokens in it, as two one-dimensional integer arrays.

  - `tokens` and `lengths` are one-dimensional integer arrays. There are $n \ge 1$ lengths, and they add up to
    `len(tokens)`, which is 1 or more. A length can be 0.
  - `width` is 1 or more, or `None` for the length of the longest sequence.
  - A real token can have the same value as `pad`.
entrypoint: [pad_batch, unpad_batch]
starter: |
  import numpy as np


  def pad_batch(tokens, lengths, width=None, pad=0, side="right"):
      """Return (batch, boolean mask of the real tokens), both of shape (n, width).

      tokens: all n sequences, end to end
      lengths: the length of each sequence
      side: "right" or "left", the end at which a sequence is padded or cut
      """
      ...


  def unpad_batch(batch, mask):
      """Return (the real tokens end to end, the number of them in each row)."""
      ...
solution: |
  import numpy as np


  def pad_batch(tokens, lengths, width=None, pad=0, side="right"):
      if width is None:
          width = lengths.max()
      stops = np.cumsum(lengths)[:, None]
      starts = stops - lengths[:, None]
      source = (starts if side == "right" else stops - width) + np.arange(width)
      mask = (source >= starts) & (source < stops)
      batch = np.full(mask.shape, pad)
      batch[mask] = tokens[source[mask]]
      return batch, mask


  def unpad_batch(batch, mask):
      return batch[mask], mask.sum(axis=1)
rules:
  vectorised: true
hints:
  - Work backwards. For each cell of the batch, which position in `tokens` would it be read from? A cumulative sum of the
    lengths tells you where each sequence starts and stops.
  - Each row reads `width` consecutive positions. They begin at the sequence's start for `"right"`, and at its stop minus
    `width` for `"left"`. A cell is real if its position lies inside its own sequence, and that handles the cutting too.
  - With `starts` and `stops` as columns, let `source` be each row's first position plus `np.arange(width)`, and
    `mask = (source >= starts) & (source < stops)`. Fill an array with `pad`, and set `batch[mask] = tokens[source[mask]]`.
    To go back, `batch[mask]` reads row by row.
examples:
  - call: pad_batch(np.array([5, 0, 7, 8]), np.array([3, 0, 1]))
    expect: ([[5, 0, 7], [0, 0, 0], [8, 0, 0]], [[True, True, True], [False, False, False], [True, False, False]])
    explain: The sequences are (5, 0, 7), nothing, and (8). Only the mask can tell the real 0 from the padding.
  - call: pad_batch(np.array([1, 2, 3, 4]), np.array([3, 1]), width=2, pad=-1, side="left")
    expect: ([[2, 3], [-1, 4]], [[True, True], [False, True]])
    explain: The first sequence is too long and loses its beginning. The second is padded in front.
  - call: unpad_batch(np.array([[2, 3], [-1, 4]]), np.array([[True, True], [False, True]]))
    expect: ([2, 3, 4], [2, 1])
    explain: The padding goes. The token that was cut off cannot come back.
snippets:
  ragged: &ragged |
    lengths = rng.integers(0, 6, size=n)
    lengths[0] += 1
    tokens = rng.integers(0, 10, size=lengths.sum())
tests:
  - name: random sequences, padded and cut on the right
    setup: *ragged
    call: pad_batch(tokens, lengths, width=3, pad=9)
    sizes: [1, 4, 60]
  - name: random sequences, padded and cut on the left
    setup: *ragged
    call: pad_batch(tokens, lengths, width=4, side="left")
    sizes: [1, 4, 60]
  - name: unpadding random batches
    setup: |
      mask = np.arange(4) < rng.integers(0, 5, size=(n, 1))
      mask[0, 0] = True
      batch = np.where(mask, rng.integers(0, 5, size=(n, 4)), 0)
    call: (unpad_batch(batch, mask), unpad_batch(batch[:, ::-1], mask[:, ::-1]))
    sizes: [1, 4, 60]
  - name: empty sequences at both ends
    setup: |
      tokens, lengths = np.array([4, 5, 6]), np.array([0, 2, 1, 0])
    call: (pad_batch(tokens, lengths), pad_batch(tokens, lengths, side="left"))
  - name: wider than all the tokens together
    setup: |
      tokens, lengths = np.array([7, 8]), np.array([1, 1])
    call: (pad_batch(tokens, lengths, width=6, pad=-1), pad_batch(tokens, lengths, width=6, pad=-1, side="left"))
  - name: a width of 1
    call: pad_batch(np.arange(1, 7), np.array([2, 4]), width=1, side="left")
mistakes:
  - message: Your mask hides real tokens that happen to equal `pad`. Build it from the lengths, not from the values.
    code: |
      import numpy as np

      def pad_batch(tokens, lengths, width=None, pad=0, side="right"):
          width, stops = width or lengths.max(), np.cumsum(lengths)[:, None]
          starts = stops - lengths[:, None]
          source = (starts if side == "right" else stops - width) + np.arange(width)
          batch = np.where((source >= starts) & (source < stops), tokens.take(source, mode="clip"), pad)
          return batch, batch != pad

      def unpad_batch(batch, mask):
          return batch[mask], mask.sum(axis=1)
  - message: With `side="left"`, a long sequence keeps its first tokens in your version. It should keep its last `width`
      tokens.
    code: |
      import numpy as np

      def pad_batch(tokens, lengths, width=None, pad=0, side="right"):
          width, starts = width or lengths.max(), (np.cumsum(lengths) - lengths)[:, None]
          kept = np.arange(width) < lengths[:, None]
          mask = kept if side == "right" else kept[:, ::-1]
          batch = np.full(mask.shape, pad)
          batch[mask] = tokens[(starts + np.arange(width))[kept]]
          return batch, mask

      def unpad_batch(batch, mask):
          return batch[mask], mask.sum(axis=1)
  - message: Tokens that should be cut off spill into the next row. Find where each sequence starts from the original
      lengths, not from the shortened ones.
    code: |
      import numpy as np

      def pad_batch(tokens, lengths, width=None, pad=0, side="right"):
          mask = np.arange(width or lengths.max()) < lengths[:, None]
          mask = mask if side == "right" else mask[:, ::-1]
          batch = np.full(mask.shape, pad)
          batch[mask] = tokens[: mask.sum()]
          return batch, mask

      def unpad_batch(batch, mask):
          return batch[mask], mask.sum(axis=1)
  - message: With `side="left"` your sequences come out backwards. Mirroring the finished batch moves the padding, but it
      reverses the tokens too.
    code: |
      import numpy as np

      def pad_batch(tokens, lengths, width=None, pad=0, side="right"):
          places = np.arange(width or lengths.max())
          mask = places < lengths[:, None]
          batch = np.where(mask, tokens.take((np.cumsum(lengths) - lengths)[:, None] + places, mode="clip"), pad)
          return (batch, mask) if side == "right" else (batch[:, ::-1], mask[:, ::-1])

      def unpad_batch(batch, mask):
          return batch[mask], mask.sum(axis=1)
alternatives:
  - |
    import numpy as np

    def pad_batch(tokens, lengths, width=None, pad=0, side="right"):
        width = int(max(lengths)) if width is None else width
        row = np.repeat(np.arange(len(lengths)), lengths)
        column = np.arange(len(tokens)) - np.searchsorted(row, row)
        if side == "left":
            column += width - lengths[row]
        fits = (0 <= column) & (column < width)
        batch, mask = np.full((len(lengths), width), pad), np.zeros((len(lengths), width), dtype=bool)
        batch[row[fits], column[fits]] = tokens[fits]
        mask[row[fits], column[fits]] = True
        return batch, mask

    def unpad_batch(batch, mask):
        return np.extract(mask, batch), np.count_nonzero(mask, axis=1)
  - |
    import numpy as np


    def pad_batch(tokens, lengths, width=None, pad=0, side="right"):
        if width is None:
            width = lengths.max()
        ends = np.cumsum(lengths)
        starts = ends - lengths
        first = starts if side == "right" else ends - width
        places = first[:, None] + np.arange(width)
        mask = (places >= starts[:, None]) & (places < ends[:, None])
        batch = np.full(mask.shape, pad)
        batch[mask] = tokens[places[mask]]
        return batch, mask


    def unpad_batch(batch, mask):
        return batch[mask], mask.sum(axis=1)
plots:
  - title: Padded on the left to a width of 8
    caption: Each sequence counts up from 1, and the padding is −4. Every row ends on its sequence's last token. The two
      longest sequences, of 10 and 12 tokens, have lost their beginnings and start at 3 and 5.
    x_label: position
    y_label: sequence
    setup: |
      lengths = np.array([1, 2, 4, 5, 7, 8, 10, 12])
      tokens = np.concatenate([np.arange(1, length + 1) for length in lengths])
    heat_map:
      values: pad_batch(tokens, lengths, width=8, pad=-4, side="left")[0]
follow_up:
  question: Eight sequences have the lengths 2, 50, 3, 48, 2, 49, 4 and 50. How much of two batches of four is padding, if
    each is as wide as its longest sequence? Can you do better?
  answer: |
    Taken in that order, both batches are 50 wide, so 192 of the 400 cells are padding. Sort by length first, and the
    widths are 4 and 50: only 8 of 216 cells are padding. That is why data loaders put sequences of similar length
    together, and then shuffle the order of the batches.
related: [running-group-means, masked-sensor-means]
