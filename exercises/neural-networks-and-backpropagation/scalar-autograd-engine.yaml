format: 1
title: A scalar autograd engine
difficulty: hard
order: 140
prompt: |
  Deep learning libraries do not ask you for a backward pass. They record each operation as it happens, and then apply
  the chain rule to that record. For an output $L$ and any value $v$ that went into it,

  $$
  \frac{\partial L}{\partial v} = \sum_{u} \frac{\partial L}{\partial u} \, \frac{\partial u}{\partial v}
  $$

  where the sum is over every direct use of $v$, $u$ is the result of that use, and $\partial L / \partial L = 1$.

  Write a class `Value` that does this for single numbers.

  - `Value(number)` has the attributes `data`, the number as a float, and `grad`, which starts at 0.0.
  - `+`, `-`, `*` and `/` give a new `Value`. Either side may be a plain int or float. Unary `-` works too.
  - `v ** k` takes a plain, non-zero int or float `k`.
  - The methods `exp()`, `log()` (natural), `tanh()` and `relu()` each give a new `Value`. The last is $\max(0, v)$,
    with a slope of 0 at exactly 0.
  - `out.backward()` sets `grad` to $\partial\,\text{out} / \partial v$ on `out` and on every `Value` $v$ that it was
    computed from, intermediate ones included. It **replaces** whatever an earlier call left on them, and leaves all
    other values alone. It need not return anything.

  A value may be used many times, even twice in one operation. A graph may be 3,000 operations deep, which is beyond
  Python's usual recursion limit, and it may hold far too many paths to follow one by one.

  Inputs stay in range: there is no overflow, no division by zero and no logarithm of a number that is not positive. A
  base is positive unless its exponent is an int, and is 0 only with an exponent of 1 or more.
entrypoint: Value
starter: |
  import math


  class Value:
      """A number that remembers how it was computed."""

      def __init__(self, data):
          self.data = float(data)
          self.grad = 0.0

      # Add + - * / (from either side), unary -, **, exp, log, tanh and relu.

      def backward(self):
          """Set grad on this value and on every value that it was computed from."""
          ...
solution: |
  import math


  def wrap(x):
      return x if isinstance(x, Value) else Value(x)


  class Value:
      def __init__(self, data, inputs=()):
          self.data = float(data)
          self.grad = 0.0
          self.inputs = inputs  # Pairs of an operand and the slope with respect to it.

      def __add__(self, other):
          other = wrap(other)
          return Value(self.data + other.data, [(self, 1.0), (other, 1.0)])

      def __mul__(self, other):
          other = wrap(other)
          return Value(self.data * other.data, [(self, other.data), (other, self.data)])

      __radd__, __rmul__ = __add__, __mul__

      def __pow__(self, k):
          return Value(self.data**k, [(self, k * self.data ** (k - 1))])

      def __neg__(self):
          return Value(-self.data, [(self, -1.0)])

      def __sub__(self, other):
          return self + -other

      def __rsub__(self, other):
          return -self + other

      def __truediv__(self, other):
          return self * other**-1

      def __rtruediv__(self, other):
          return self**-1 * other

      def exp(self):
          result = math.exp(self.data)
          return Value(result, [(self, result)])

      def log(self):
          return Value(math.log(self.data), [(self, 1 / self.data)])

      def tanh(self):
          result = math.tanh(self.data)
          return Value(result, [(self, 1 - result**2)])

      def relu(self):
          return Value(max(self.data, 0.0), [(self, float(self.data > 0))])

      def backward(self):
          order, seen, stack = [], set(), [(self, False)]
          while stack:
              node, finished = stack.pop()
              if finished:
                  order.append(node)
              elif node not in seen:
                  seen.add(node)
                  node.grad = 0.0
                  stack.append((node, True))
                  stack.extend((operand, False) for operand, _ in node.inputs)
          self.grad = 1.0
          for node in reversed(order):
              for operand, slope in node.inputs:
                  operand.grad += slope * node.grad
hints:
  - Let each result remember its operands, and its slope with respect to each. Subtraction and division can be built
    from the other operations, and `2 - v` calls `v.__rsub__(2)`.
  - A value may pass its gradient on only when all its uses have added theirs. So list the graph with operands before
    results, each value once, using a stack of your own in place of recursion.
  - One way is to number the values as they are made, collect those that `out` depends on, and sort them newest first.
    Zero their gradients, set `out.grad = 1.0`, and for each in turn do `operand.grad += slope * node.grad`.
examples:
  - setup: |
      a, b = Value(2.0), Value(-3.0)
      out = a * b + a
      out.backward()
    call: out.data, a.grad, b.grad
    expect: (-4.0, -2.0, 2.0)
    explain: The value `a` is used twice. It gets −3 through the product and 1 through the sum.
  - setup: |
      x = Value(3.0)
      square = x * x
      out = 1 - square / 2
      out.backward()
      out.backward()
    call: out.data, square.grad, x.grad
    expect: (-3.5, -0.5, -3.0)
    explain: The derivative of $1 - x^2/2$ is $-x$. The second call gives the same gradients as the first.
tests:
  - name: a random neuron
    setup: |
      weights = [Value(w) for w in rng.normal(0, 0.5, size=n).round(2).tolist()]
      inputs = rng.normal(size=n).round(2).tolist()
      out = (sum(w * x for w, x in zip(weights, inputs)).tanh() - 0.3) ** 2
      out.backward()
    call: out.data, [w.grad for w in weights]
    sizes: [1, 5]
  - name: results that are used again
    setup: |
      nodes = [Value(x) for x in rng.uniform(0.5, 1.5, size=2).round(2).tolist()]
      for j in rng.integers(100, size=n).tolist():
          nodes.append((nodes[-1] * nodes[j % len(nodes)]).tanh() + nodes[-2])
      nodes[-1].backward()
    call: '[node.grad for node in nodes]'
    sizes: [1, 3, 10]
  - name: plain numbers on either side
    setup: |
      xs = [Value(1.5) for _ in range(9)]
      outs = [xs[0] + 4, 4 + xs[1], xs[2] - 4, 4 - xs[3], xs[4] * 4, 4.5 * xs[5], xs[6] / 4, 4 / xs[7], -xs[8]]
      for out in outs:
          out.backward()
    call: '[(out.data, x.grad) for out, x in zip(outs, xs)]'
  - name: exponentials, logarithms and powers
    setup: |
      a, b, c = Value(0.7), Value(-2), Value(0.0)
      out = (a.exp() + b**2).log() / (a**0.5 - b**3) + b**-1 + c**2
      out.backward()
    call: out.data, a.grad, b.grad, c.grad
  - name: a ReLU on each side of 0 and at 0
    setup: |
      a, b, c = Value(-0.5), Value(0.0), Value(0.5)
      out = 2 * a.relu() + 3 * b.relu() + 5 * c.relu()
      out.backward()
    call: out.data, a.grad, b.grad, c.grad
  - name: two outputs that share a value
    setup: |
      a, b, unused = Value(2.0), Value(5.0), Value(1.0)
      shared = a * a
      first, second = shared * b, shared * 3
      first.backward()
      second.backward()
    call: a.grad, shared.grad, b.grad, unused.grad, second.grad
  - name: a value by itself
    setup: |
      x = Value(4)
      x.backward()
    call: x.data, x.grad
  - name: very many paths
    setup: |
      out = x = Value(0.25)
      for _ in range(40):
          out = out + out
      out.backward()
    call: out.data, x.grad
  - name: a very deep graph
    setup: |
      out = x = Value(0.5)
      for _ in range(3000):
          out = out * 1.0001
      out.backward()
    call: out.data, x.grad
mistakes:
  - message: A value that is used more than once keeps the gradient of only one use. Add the contributions with `+=`.
    code: |
      import math

      def wrap(x):
          return x if isinstance(x, Value) else Value(x)

      class Value:
          def __init__(self, data, inputs=()):
              self.data = float(data)
              self.grad = 0.0
              self.inputs = inputs  # Pairs of an operand and the slope with respect to it.

          def __add__(self, other):
              other = wrap(other)
              return Value(self.data + other.data, [(self, 1.0), (other, 1.0)])

          def __mul__(self, other):
              other = wrap(other)
              return Value(self.data * other.data, [(self, other.data), (other, self.data)])

          __radd__, __rmul__ = __add__, __mul__

          def __pow__(self, k):
              return Value(self.data**k, [(self, k * self.data ** (k - 1))])

          def __neg__(self):
              return Value(-self.data, [(self, -1.0)])

          def __sub__(self, other):
              return self + -other

          def __rsub__(self, other):
              return -self + other

          def __truediv__(self, other):
              return self * other**-1

          def __rtruediv__(self, other):
              return self**-1 * other

          def exp(self):
              result = math.exp(self.data)
              return Value(result, [(self, result)])

          def log(self):
              return Value(math.log(self.data), [(self, 1 / self.data)])

          def tanh(self):
              result = math.tanh(self.data)
              return Value(result, [(self, 1 - result**2)])

          def relu(self):
              return Value(max(self.data, 0.0), [(self, float(self.data > 0))])

          def backward(self):
              order, seen, stack = [], set(), [(self, False)]
              while stack:
                  node, finished = stack.pop()
                  if finished:
                      order.append(node)
                  elif node not in seen:
                      seen.add(node)
                      node.grad = 0.0
                      stack.append((node, True))
                      stack.extend((operand, False) for operand, _ in node.inputs)
              self.grad = 1.0
              for node in reversed(order):
                  for operand, slope in node.inputs:
                      operand.grad = slope * node.grad
  - message: Gradients from an earlier call leak into the next. Zero every value in the graph before you start,
      intermediate ones included.
    code: |
      import math

      def wrap(x):
          return x if isinstance(x, Value) else Value(x)

      class Value:
          def __init__(self, data, inputs=()):
              self.data = float(data)
              self.grad = 0.0
              self.inputs = inputs  # Pairs of an operand and the slope with respect to it.

          def __add__(self, other):
              other = wrap(other)
              return Value(self.data + other.data, [(self, 1.0), (other, 1.0)])

          def __mul__(self, other):
              other = wrap(other)
              return Value(self.data * other.data, [(self, other.data), (other, self.data)])

          __radd__, __rmul__ = __add__, __mul__

          def __pow__(self, k):
              return Value(self.data**k, [(self, k * self.data ** (k - 1))])

          def __neg__(self):
              return Value(-self.data, [(self, -1.0)])

          def __sub__(self, other):
              return self + -other

          def __rsub__(self, other):
              return -self + other

          def __truediv__(self, other):
              return self * other**-1

          def __rtruediv__(self, other):
              return self**-1 * other

          def exp(self):
              result = math.exp(self.data)
              return Value(result, [(self, result)])

          def log(self):
              return Value(math.log(self.data), [(self, 1 / self.data)])

          def tanh(self):
              result = math.tanh(self.data)
              return Value(result, [(self, 1 - result**2)])

          def relu(self):
              return Value(max(self.data, 0.0), [(self, float(self.data > 0))])

          def backward(self):
              order, seen, stack = [], set(), [(self, False)]
              while stack:
                  node, finished = stack.pop()
                  if finished:
                      order.append(node)
                  elif node not in seen:
                      seen.add(node)
                      stack.append((node, True))
                      stack.extend((operand, False) for operand, _ in node.inputs)
              self.grad = 1.0
              for node in reversed(order):
                  for operand, slope in node.inputs:
                      operand.grad += slope * node.grad
  - message: With a plain number on the left, your subtraction is the wrong way round. `__rsub__` must give
      `other - self`.
    code: |
      import math

      def wrap(x):
          return x if isinstance(x, Value) else Value(x)

      class Value:
          def __init__(self, data, inputs=()):
              self.data = float(data)
              self.grad = 0.0
              self.inputs = inputs  # Pairs of an operand and the slope with respect to it.

          def __add__(self, other):
              other = wrap(other)
              return Value(self.data + other.data, [(self, 1.0), (other, 1.0)])

          def __mul__(self, other):
              other = wrap(other)
              return Value(self.data * other.data, [(self, other.data), (other, self.data)])

          __radd__, __rmul__ = __add__, __mul__

          def __pow__(self, k):
              return Value(self.data**k, [(self, k * self.data ** (k - 1))])

          def __neg__(self):
              return Value(-self.data, [(self, -1.0)])

          def __sub__(self, other):
              return self + -other

          def __rsub__(self, other):
              return self - other

          def __truediv__(self, other):
              return self * other**-1

          def __rtruediv__(self, other):
              return self**-1 * other

          def exp(self):
              result = math.exp(self.data)
              return Value(result, [(self, result)])

          def log(self):
              return Value(math.log(self.data), [(self, 1 / self.data)])

          def tanh(self):
              result = math.tanh(self.data)
              return Value(result, [(self, 1 - result**2)])

          def relu(self):
              return Value(max(self.data, 0.0), [(self, float(self.data > 0))])

          def backward(self):
              order, seen, stack = [], set(), [(self, False)]
              while stack:
                  node, finished = stack.pop()
                  if finished:
                      order.append(node)
                  elif node not in seen:
                      seen.add(node)
                      node.grad = 0.0
                      stack.append((node, True))
                      stack.extend((operand, False) for operand, _ in node.inputs)
              self.grad = 1.0
              for node in reversed(order):
                  for operand, slope in node.inputs:
                      operand.grad += slope * node.grad
  - message: Your ReLU passes a gradient at exactly 0. Its slope there is 0.
    code: |
      import math

      def wrap(x):
          return x if isinstance(x, Value) else Value(x)

      class Value:
          def __init__(self, data, inputs=()):
              self.data = float(data)
              self.grad = 0.0
              self.inputs = inputs  # Pairs of an operand and the slope with respect to it.

          def __add__(self, other):
              other = wrap(other)
              return Value(self.data + other.data, [(self, 1.0), (other, 1.0)])

          def __mul__(self, other):
              other = wrap(other)
              return Value(self.data * other.data, [(self, other.data), (other, self.data)])

          __radd__, __rmul__ = __add__, __mul__

          def __pow__(self, k):
              return Value(self.data**k, [(self, k * self.data ** (k - 1))])

          def __neg__(self):
              return Value(-self.data, [(self, -1.0)])

          def __sub__(self, other):
              return self + -other

          def __rsub__(self, other):
              return -self + other

          def __truediv__(self, other):
              return self * other**-1

          def __rtruediv__(self, other):
              return self**-1 * other

          def exp(self):
              result = math.exp(self.data)
              return Value(result, [(self, result)])

          def log(self):
              return Value(math.log(self.data), [(self, 1 / self.data)])

          def tanh(self):
              result = math.tanh(self.data)
              return Value(result, [(self, 1 - result**2)])

          def relu(self):
              return Value(max(self.data, 0.0), [(self, float(self.data >= 0))])

          def backward(self):
              order, seen, stack = [], set(), [(self, False)]
              while stack:
                  node, finished = stack.pop()
                  if finished:
                      order.append(node)
                  elif node not in seen:
                      seen.add(node)
                      node.grad = 0.0
                      stack.append((node, True))
                      stack.extend((operand, False) for operand, _ in node.inputs)
              self.grad = 1.0
              for node in reversed(order):
                  for operand, slope in node.inputs:
                      operand.grad += slope * node.grad
  - message: Some values pass their gradient on before all their uses have added to it. The order in which a search
      first meets them is not enough. Each must come after everything that was computed from it.
    code: |
      import math

      def wrap(x):
          return x if isinstance(x, Value) else Value(x)

      class Value:
          def __init__(self, data, inputs=()):
              self.data = float(data)
              self.grad = 0.0
              self.inputs = inputs  # Pairs of an operand and the slope with respect to it.

          def __add__(self, other):
              other = wrap(other)
              return Value(self.data + other.data, [(self, 1.0), (other, 1.0)])

          def __mul__(self, other):
              other = wrap(other)
              return Value(self.data * other.data, [(self, other.data), (other, self.data)])

          __radd__, __rmul__ = __add__, __mul__

          def __pow__(self, k):
              return Value(self.data**k, [(self, k * self.data ** (k - 1))])

          def __neg__(self):
              return Value(-self.data, [(self, -1.0)])

          def __sub__(self, other):
              return self + -other

          def __rsub__(self, other):
              return -self + other

          def __truediv__(self, other):
              return self * other**-1

          def __rtruediv__(self, other):
              return self**-1 * other

          def exp(self):
              result = math.exp(self.data)
              return Value(result, [(self, result)])

          def log(self):
              return Value(math.log(self.data), [(self, 1 / self.data)])

          def tanh(self):
              result = math.tanh(self.data)
              return Value(result, [(self, 1 - result**2)])

          def relu(self):
              return Value(max(self.data, 0.0), [(self, float(self.data > 0))])

          def backward(self):
              order, seen, stack = [], set(), [self]
              while stack:
                  node = stack.pop()
                  if node not in seen:
                      seen.add(node)
                      node.grad = 0.0
                      order.append(node)
                      stack.extend(operand for operand, _ in node.inputs)
              self.grad = 1.0
              for node in order:
                  for operand, slope in node.inputs:
                      operand.grad += slope * node.grad
alternatives:
  - |
    import itertools
    import math

    clock = itertools.count()

    def binary(rule):
        def method(a, b):
            b = b if isinstance(b, Value) else Value(b)
            result, da, db = rule(a.data, b.data)
            return Value(result, (a, b), (da, db))
        return method

    def unary(rule):
        def method(a, *rest):
            result, da = rule(a.data, *rest)
            return Value(result, (a,), (da,))
        return method

    class Value:
        def __init__(self, data, parents=(), slopes=()):
            self.data, self.grad, self.parents, self.slopes = float(data), 0.0, parents, slopes
            self.born = next(clock)

        __add__ = __radd__ = binary(lambda a, b: (a + b, 1, 1))
        __mul__ = __rmul__ = binary(lambda a, b: (a * b, b, a))
        __sub__ = binary(lambda a, b: (a - b, 1, -1))
        __rsub__ = binary(lambda a, b: (b - a, -1, 1))
        __truediv__ = binary(lambda a, b: (a / b, 1 / b, -a / b**2))
        __rtruediv__ = binary(lambda a, b: (b / a, -b / a**2, 1 / a))
        __neg__ = unary(lambda a: (-a, -1))
        __pow__ = unary(lambda a, k: (a**k, k * a ** (k - 1)))
        exp = unary(lambda a: (math.exp(a), math.exp(a)))
        log = unary(lambda a: (math.log(a), 1 / a))
        tanh = unary(lambda a: (math.tanh(a), math.cosh(a) ** -2))
        relu = unary(lambda a: (a, 1) if a > 0 else (0, 0))

        def backward(self):
            found, todo = {}, [self]
            while todo:
                node = todo.pop()
                if node.born not in found:
                    found[node.born], node.grad = node, 0.0
                    todo += node.parents
            self.grad = 1.0
            for born in sorted(found, reverse=True):
                for parent, slope in zip(found[born].parents, found[born].slopes):
                    parent.grad += slope * found[born].grad
  - |
    import itertools
    import math

    clock = itertools.count()


    def wrap(number):
        return number if isinstance(number, Value) else Value(number)


    class Value:
        def __init__(self, data, inputs=()):
            self.data = float(data)
            self.grad = 0.0
            self.inputs = inputs
            self.created = next(clock)

        def __add__(self, other):
            other = wrap(other)
            return Value(self.data + other.data, [(self, 1.0), (other, 1.0)])

        def __mul__(self, other):
            other = wrap(other)
            return Value(self.data * other.data, [(self, other.data), (other, self.data)])

        __radd__ = __add__
        __rmul__ = __mul__

        def __neg__(self):
            return self * -1

        def __sub__(self, other):
            return self + -other

        def __rsub__(self, other):
            return -self + other

        def __truediv__(self, other):
            return self * other**-1

        def __rtruediv__(self, other):
            return self**-1 * other

        def __pow__(self, k):
            return Value(self.data**k, [(self, k * self.data ** (k - 1))])

        def exp(self):
            result = math.exp(self.data)
            return Value(result, [(self, result)])

        def log(self):
            return Value(math.log(self.data), [(self, 1 / self.data)])

        def tanh(self):
            result = math.tanh(self.data)
            return Value(result, [(self, 1 - result**2)])

        def relu(self):
            return Value(max(0.0, self.data), [(self, float(self.data > 0))])

        def backward(self):
            seen, stack = {self}, [self]
            while stack:
                value = stack.pop()
                value.grad = 0.0
                for source, _ in value.inputs:
                    if source not in seen:
                        seen.add(source)
                        stack.append(source)
            self.grad = 1.0
            for value in sorted(seen, key=lambda v: v.created, reverse=True):
                for source, slope in value.inputs:
                    source.grad += value.grad * slope
plots:
  - title: A derivative that nobody wrote down
    caption: The function is $x e^{-x^2}$. The engine's derivative crosses 0 at about ±0.71, just where the function has
      its trough and its peak.
    x_label: x
    setup: |
      grid = np.linspace(-3, 3, 121)
      xs = [Value(x) for x in grid.tolist()]
      ys = [x * (-(x**2)).exp() for x in xs]
      for y in ys:
          y.backward()
    curves:
      - name: function
        x: grid
        y: '[y.data for y in ys]'
      - name: derivative
        x: grid
        y: '[x.grad for x in xs]'
follow_up:
  question: Derivatives can also be carried forwards, beside the values, with no graph to store. Why do networks go
    backwards?
  answer: |
    One forward sweep gives the derivatives of every output with respect to *one input*. One backward sweep gives the
    derivatives of *one output* with respect to every input. A network has a single loss and perhaps millions of
    weights, so it needs one backward sweep, or millions of forward ones.
related: [train-a-small-network, finite-difference-check]
