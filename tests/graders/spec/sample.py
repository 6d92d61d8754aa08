"""An exercise file as an author would type it."""

SAMPLE = r"""format: 1
title: Mean squared error
difficulty: easy                  # a comment
prompt: |
  Return $\frac{1}{n}\sum_i (y_i - \hat y_i)^2$.
entrypoint: mse
starter: |
  def mse(y, p):
      ...
solution: |
  import numpy as np

  def mse(y, p):
      return round(float(np.square(np.subtract(y, p)).mean()), 4)
compare:
  decimals: 4
rules:
  vectorised: true
hints:
  - Subtract first.
examples:
  - call: mse([1, 2], [2, 4])
    expect: 2.5
    explain: The errors are 1 and 2.
tests:
  - name: both signs
    call: mse([1, 5, 2], [2, 3, 2.5])
  - name: random data
    setup: |
      y, p = rng.normal(size=(2, n))
    call: mse(y, p)
    sizes: [1, 7, 1000]
mistakes:
  - message: You summed the errors.
    code: |
      import numpy as np

      def mse(y, p):
          return round(float(np.square(np.subtract(y, p)).sum()), 4)
alternatives:
  - |
    import numpy as np

    def mse(y, p):
        return round(np.linalg.norm(np.subtract(y, p)) ** 2 / len(y), 4)
"""
