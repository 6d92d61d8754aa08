format: 1
title: Layer and RMS normalisation
difficulty: easy
order: 50
prompt: |
  Each layer of a transformer adds something to a token's vector, so its scale drifts. Normalising every vector **on its
  own** steadies it, whatever else is in the batch. Two recipes are common:

  $$
  \text{layer}(x)_j = g_j \frac{x_j - \mu}{\sqrt{\sigma^2 + \varepsilon}} + b_j
  \qquad\qquad
  \text{rms}(x)_j = g_j \frac{x_j}{\sqrt{\frac{1}{d} \sum_k x_k^2 + \varepsilon}}
  $$

  Here $x$ is one token's vector of $d$ features, $\mu$ is their mean, and $\sigma^2$ is their variance, dividing by $d$.
  The gain $g$ and the bias $b$ are learnt, and $\varepsilon$ is a small positive number that prevents division by zero.

  Write `layer_norm(x, gain, bias, eps=1e-5)` and `rms_norm(x, gain, eps=1e-5)`. Each returns an array of the same shape
  as `x`.

  - `x` is a float array whose **last** axis holds the features, such as `(d,)`, `(n, d)` or `(n, T, d)`, with $d \ge 1$.
  - `gain` and `bias` are float arrays of shape `(d,)`.
  - A vector may be constant, or all zeros.
entrypoint: [layer_norm, rms_norm]
starter: |
  import numpy as np


  def layer_norm(x, gain, bias, eps=1e-5):
      """Centre and scale x along its last axis, then apply the gain and the bias."""
      ...


  def rms_norm(x, gain, eps=1e-5):
      """Scale x by its root mean square along its last axis, then apply the gain."""
      ...
solution: |
  import numpy as np


  def layer_norm(x, gain, bias, eps=1e-5):
      return rms_norm(x - x.mean(axis=-1, keepdims=True), gain, eps) + bias


  def rms_norm(x, gain, eps=1e-5):
      return gain * x / np.sqrt(np.mean(x**2, axis=-1, keepdims=True) + eps)
rules:
  vectorised: true
  keep_arguments: true
hints:
  - Every mean here runs along `axis=-1`, and `keepdims=True` lets it broadcast back against `x`.
  - A variance is the mean square of a centred vector, so one function can call the other.
  - The RMS version is `gain * x / np.sqrt((x**2).mean(axis=-1, keepdims=True) + eps)`. For the other, subtract the mean
    first and add the bias last.
examples:
  - call: layer_norm(np.array([1.0, 7.0]), np.array([1.0, 2.0]), np.array([0.0, 10.0]), eps=16.0)
    expect: [-0.6, 11.2]
    explain: The mean is 4 and the variance is 9. This outsize ε makes the divisor 5, giving −0.6 and 0.6 before the gain
      and the bias.
  - call: rms_norm(np.array([[1.0, 7.0], [0.0, 0.0]]), np.array([1.0, 1.0]))
    expect: [[0.19999996, 1.39999972], [0.0, 0.0]]
    explain: The first row has a mean square of 25, so it is divided by a hair over 5. Thanks to ε, the zeros stay zeros.
tests:
  - name: a random batch of sentences
    setup: |
      x = rng.normal(1, 2, size=(n, 2, 3)).round(2)
      gain, bias = rng.normal(size=(2, 3)).round(2)
    call: (layer_norm(x, gain, bias), rms_norm(x, gain))
    sizes: [1, 3, 60]
  - name: tiny values, where eps matters
    setup: |
      x, gain = np.array([[0.001, -0.002, 0.004]]), np.array([1.0, 2.0, -1.0])
    call: (layer_norm(x, gain, np.zeros(3)), rms_norm(x, gain), rms_norm(x, gain, eps=0.01))
  - name: a constant vector
    call: (layer_norm(np.full(4, 2.0), np.ones(4), np.arange(1.0, 5.0)), rms_norm(np.full(4, 2.0), np.ones(4)))
  - name: a single feature
    setup: |
      x, gain = np.array([[3.0], [-0.5]]), np.array([2.0])
    call: (layer_norm(x, gain, np.array([0.25])), rms_norm(x, gain))
mistakes:
  - message: You add `eps` after taking the square root. It goes inside.
    code: |
      import numpy as np

      def layer_norm(x, gain, bias, eps=1e-5):
          return rms_norm(x - x.mean(-1, keepdims=True), gain, eps) + bias

      def rms_norm(x, gain, eps=1e-5):
          return gain * x / (np.sqrt((x**2).mean(-1, keepdims=True)) + eps)
  - message: Your `rms_norm` divides by the standard deviation, which subtracts the mean. Use the mean of the raw squares.
    code: |
      import numpy as np

      def layer_norm(x, gain, bias, eps=1e-5):
          return rms_norm(x - x.mean(-1, keepdims=True), gain, eps) + bias

      def rms_norm(x, gain, eps=1e-5):
          return gain * x / np.sqrt(x.var(-1, keepdims=True) + eps)
  - message: You take one mean and one scale for the whole array. Each token needs its own, along `axis=-1`.
    code: |
      import numpy as np

      def layer_norm(x, gain, bias, eps=1e-5):
          return gain * (x - x.mean()) / np.sqrt(x.var() + eps) + bias

      def rms_norm(x, gain, eps=1e-5):
          return gain * x / np.sqrt((x**2).mean() + eps)
alternatives:
  - |
    import numpy as np

    def layer_norm(x, gain, bias, eps=1e-5):
        return (x - x.mean(-1)[..., None]) * (x.var(-1)[..., None] + eps) ** -0.5 * gain + bias

    def rms_norm(x, gain, eps=1e-5):
        return x * gain / np.hypot(np.linalg.norm(x, axis=-1, keepdims=True) / len(gain) ** 0.5, eps**0.5)
  - |
    import numpy as np


    def layer_norm(x, gain, bias, eps=1e-5):
        centred = x - x.mean(axis=-1, keepdims=True)
        return rms_norm(centred, gain, eps) + bias


    def rms_norm(x, gain, eps=1e-5):
        return gain * x / np.sqrt(np.mean(x**2, axis=-1, keepdims=True) + eps)
plots:
  - title: What is left of two features
    caption: RMS normalisation keeps each vector's direction, and puts it on a circle of radius √2. Layer normalisation
      also removes the mean, which in two dimensions leaves only the points (1, −1) and (−1, 1).
    x_label: first feature
    y_label: second feature
    equal_axes: true
    setup: |
      turn = np.arange(24) * np.pi / 12 + 0.1
      x = np.column_stack([np.cos(turn), np.sin(turn)]) * rng.uniform(0.5, 3, size=(24, 1))
      by_rms, by_layer = rms_norm(x, np.ones(2)), layer_norm(x, np.ones(2), np.zeros(2))
    points:
      - {name: input, x: 'x[:, 0]', y: 'x[:, 1]'}
      - {name: RMS, x: 'by_rms[:, 0]', y: 'by_rms[:, 1]'}
      - {name: layer, x: 'by_layer[:, 0]', y: 'by_layer[:, 1]'}
follow_up:
  question: Why would it be cheating for a language model to normalise each feature over the positions of the sentence?
  answer: |
    The mean and variance would include later tokens, so the vector at each position would carry a trace of the very
    tokens that it is meant to predict. Training would look better than it is, and during generation those tokens would
    not exist yet.
related: [transformer-block-kv-cache]
