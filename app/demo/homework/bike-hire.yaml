format: 1
title: Bike hire
prompt: |
  Each row of `train.csv` is one hour at a bike station: the `hour`, the `temperature`, whether it was a `weekend`,
  whether there was `rain`, and the number of `hires`. The data is synthetic. `helper.load("train")` gives it as a
  DataFrame.

  ![Hires against temperature: a slight rise, with a wide spread](hires.png)
files: [train.csv, test.csv, helper.py]
secret_files: [test_hires.csv]
rules: {packages: [pandas, torch, sklearn, matplotlib]}
entrypoint: [hourly_means, busiest_hour, fit_line, predict]
starter: |
  import matplotlib.pyplot as plt
  import torch

  import helper

  train = helper.load("train")

  def hourly_means(table):
      ...

  busiest_hour = ...

  def fit_line(x, y, rate, steps):
      ...

  def predict(train, test):
      ...
solution: |
  import torch
  from sklearn.ensemble import GradientBoostingRegressor

  import helper

  train = helper.load("train")

  def hourly_means(table):
      return table.groupby("hour")["hires"].mean()

  busiest_hour = hourly_means(train).idxmax()

  def fit_line(x, y, rate, steps):
      w, b = torch.zeros(1, requires_grad=True), torch.zeros(1, requires_grad=True)
      optimiser = torch.optim.SGD([w, b], lr=rate)
      losses = []
      for _ in range(steps):
          optimiser.zero_grad()
          loss = ((w * x + b - y) ** 2).mean()
          loss.backward()
          optimiser.step()
          losses.append(loss.item())
      return losses

  def predict(train, test):
      model = GradientBoostingRegressor(max_depth=4)
      return model.fit(train[helper.FEATURES], train["hires"]).predict(test)
parts:
  - title: Means by hour
    prompt: Write `hourly_means(table)`, which gives a Series of the mean `hires` for each `hour`, in order of hour.
    points: 2
    examples:
      - setup: |
          import pandas as pd
          table = pd.DataFrame({"hour": [9, 8, 9], "hires": [10, 4, 20]})
        call: hourly_means(table)
    tests:
      - name: random tables
        setup: |
          import pandas as pd
          table = pd.DataFrame({"hour": rng.integers(7, 10, n), "hires": rng.integers(0, 50, n)})
        call: hourly_means(table)
        sizes: [4, 60]
  - title: The busiest hour
    prompt: Set `busiest_hour` to the hour with the most hires on average in `train`.
    tests:
      - name: its value
        call: busiest_hour
  - title: One step by hand
    prompt: Gradient descent starts at $w = 0$ on the loss $(w - 3)^2$, with a rate of 0.1. What is $w$ after one step?
    variable: one_step
    number: 0.6
    tolerance: 0.001
    wrong_numbers:
      - {number: 0.3, why: The derivative of a square has a factor of 2.}
      - {number: -0.6, why: The step goes against the gradient.}
  - title: A line in PyTorch
    prompt: |
      Write `fit_line(x, y, rate, steps)`. Starting from $w = b = 0$, fit $y = w x + b$ with `torch.optim.SGD` on the
      mean squared error. Return a list of the loss before each step.
    points: 3
    examples:
      - setup: import torch
        call: fit_line(torch.tensor([0.0, 1.0]), torch.tensor([1.0, 3.0]), 0.1, 3)
    tests:
      - name: random points
        setup: |
          import torch
          x, y = torch.randn(n), torch.randn(n)
        call: fit_line(x, y, 0.05, 5)
        sizes: [2, 50]
  - title: The loss curves
    prompt: |
      Fit `hires` to `temperature`, each passed through `helper.standardised`, for 30 steps at the rates 0.01 and 0.1.
      Plot both lists of losses on labelled axes.
    points: 2
    variable: loss_plot
    by_hand: figure
    explain: Both curves start near 1. The faster one levels off within ten steps, a little below it.
  - title: Why it levels off
    prompt: The loss stops falling far above 0. Why?
    variable: levels_off
    options:
      - text: The rate is too small.
        why: Another rate changes how soon the loss levels off, and not where.
      - text: Temperature alone explains little of the hires.
        right: true
      - text: The descent is caught in a local minimum.
        why: The squared error of a line is convex, so its only minimum is the global one.
    explain: The hour matters far more, and not in a straight line.
  - title: Predict the hires
    prompt: Write `predict(train, test)`, which gives the hires for each row of `test`. Use any model that you like.
    points: 4
    challenge:
      setup: import helper
      call: predict(helper.load("train"), helper.load("test"))
      labels: |
        import pandas as pd
        pd.read_csv("test_hires.csv")["hires"]
      metric: rmse
      baseline: 30
      target: 12
  - title: Public and private rows
    prompt: You try 200 models and keep the best on the public rows. Why is it likely to do worse on the private ones?
    points: 2
    variable: why_worse
    by_hand: written
    explain: Choosing by the public score also fits that split's noise, which the private rows do not share.
equivalent:
  - mutant: loss = ((w * x - b - y) ** 2).mean()
    why: From a start of 0, b takes the other sign, and every loss is the same.
  - mutant: loss = ((w * x + b + y) ** 2).mean()
    why: From a start of 0, w and b take the other sign, and every loss is the same.
hints:
  - "`groupby` gives one group for each value of a column."
  - Trees can find peaks in `hour` that a line cannot.
mistakes:
  - message: Gradients add up from step to step. Call `zero_grad` before each `backward`.
    code: |
      import torch

      def fit_line(x, y, rate, steps):
          w, b = torch.zeros(1, requires_grad=True), torch.zeros(1, requires_grad=True)
          optimiser = torch.optim.SGD([w, b], lr=rate)
          losses = []
          for _ in range(steps):
              loss = ((w * x + b - y) ** 2).mean()
              loss.backward()
              optimiser.step()
              losses.append(loss.item())
          return losses
