format: 1
title: A k-d tree and the curse of dimensionality
difficulty: hard
order: 130
prompt: |
  A k-d tree finds a nearest neighbour without measuring every distance, by ruling out whole regions at once. Build one,
  and record how much of it each search has to look at.

  **Building.** To make a node at depth $t$ (the root has depth 0) from $s$ points, use the axis $a = t \bmod d$, where $d$
  is the number of coordinates. Sort the points by coordinate $a$, and equal ones by their row number. The node holds the
  point at position `s // 2`, counting from 0. The points before it form the left subtree, and those after it the right.
  No points make an empty subtree.

  **Searching** for a query $q$ starts at the root. At a node with point $p$ and axis $a$:

  1. Visit $p$. It becomes the best point if it is the first visited, or **strictly** closer to $q$ than the best so far, by
     Euclidean distance.
  2. Search the near subtree: the left if $q_a < p_a$, and otherwise the right.
  3. Then search the other subtree only if $|q_a - p_a|$ is **strictly** less than the best distance now known. Nothing on
     that side can be closer than this gap.

  Write `kd_search(points, queries)`, which returns a list with a tuple `(best, visited)` for each query. `best` is the row
  number of the best point, and `visited` is the list of the row numbers visited, in order.

  `points` and `queries` are integer arrays of shapes `(n, d)` and `(m, d)`, with $n, m, d \ge 1$, so that squared distances
  are exact. Points may repeat.
entrypoint: kd_search
starter: |
  import numpy as np


  def kd_search(points, queries):
      """Return a (best row, rows visited in order) tuple for each query.

      points: (n, d) integers; queries: (m, d) integers
      """
      ...
solution: |
  import numpy as np


  def build(points, rows, depth):
      if not rows:
          return None
      axis = depth % points.shape[1]
      rows = sorted(rows, key=lambda row: (points[row, axis], row))
      middle = len(rows) // 2
      return rows[middle], axis, build(points, rows[:middle], depth + 1), build(points, rows[middle + 1 :], depth + 1)


  def search(node, points, query, visited, best, limit):
      """Return the best row and its squared distance, given the best so far."""
      if node is None:
          return best, limit
      row, axis, left, right = node
      visited.append(row)
      offset = query - points[row]
      if offset @ offset < limit:
          best, limit = row, offset @ offset
      near, far = (left, right) if offset[axis] < 0 else (right, left)
      best, limit = search(near, points, query, visited, best, limit)
      if offset[axis] ** 2 < limit:
          best, limit = search(far, points, query, visited, best, limit)
      return best, limit


  def kd_search(points, queries):
      root = build(points, list(range(len(points))), 0)
      results = []
      for query in queries:
          visited = []
          best, _ = search(root, points, query, visited, None, np.inf)
          results.append((best, visited))
      return results
hints:
  - Write two recursive functions, one to build and one to search. Let the nodes hold row numbers and not coordinates.
  - Sort with the key `(points[row, axis], row)`. In the search, work with squared distances, and square the gap too.
  - Let `search(node, best, limit)` return the new `best, limit`. Update them from the node's point, then from the near
    side, and only after that test `gap**2 < limit` for the far side.
examples:
  - call: kd_search(np.array([[10], [20], [30], [40], [50], [60], [70]]), np.array([[12]]))
    expect: '[(0, [3, 1, 0])]'
    explain: The search visits 40, 20 and 10. The best distance is then 2, and the gaps of 8 and 28 rule out the rest.
  - call: kd_search(np.array([[0, 0], [5, 9], [6, 1]]), np.array([[4, 1]]))
    expect: '[(2, [1, 0, 2])]'
    explain: The root is (5, 9). The near side offers (0, 0) at a distance of about 4.1, but the gap is only 1, so the far
      side is searched too. It holds the answer.
tests:
  - name: scattered points
    setup: |
      points, queries = rng.integers(-50, 50, size=(n, 3)), rng.integers(-60, 60, size=(4, 3))
    call: kd_search(points, queries)
    sizes: [1, 6, 100]
  - name: a crowded grid, full of ties
    setup: |
      points, queries = rng.integers(5, size=(n, 2)), rng.integers(-1, 6, size=(8, 2))
    call: kd_search(points, queries)
    sizes: [1, 10, 40]
  - name: identical points
    call: kd_search(np.array([[2, 2], [2, 2], [2, 2], [2, 2]]), np.array([[2, 2], [2, 5], [0, 2]]))
  - name: half way between two points
    call: kd_search(np.array([[0], [4], [8]]), np.array([[2], [6], [4]]))
mistakes:
  - message: You never search the far side. The nearest point can lie just across a dividing line.
    code: |
      import numpy as np

      def build(points, rows, depth):
          if not rows:
              return None
          axis = depth % points.shape[1]
          rows = sorted(rows, key=lambda row: (points[row, axis], row))
          middle = len(rows) // 2
          return rows[middle], axis, build(points, rows[:middle], depth + 1), build(points, rows[middle + 1 :], depth + 1)

      def search(node, points, query, visited, best, limit):
          """Return the best row and its squared distance, given the best so far."""
          if node is None:
              return best, limit
          row, axis, left, right = node
          visited.append(row)
          offset = query - points[row]
          if offset @ offset < limit:
              best, limit = row, offset @ offset
          near, far = (left, right) if offset[axis] < 0 else (right, left)
          best, limit = search(near, points, query, visited, best, limit)
          if False:
              best, limit = search(far, points, query, visited, best, limit)
          return best, limit

      def kd_search(points, queries):
          root = build(points, list(range(len(points))), 0)
          results = []
          for query in queries:
              visited = []
              best, _ = search(root, points, query, visited, None, np.inf)
              results.append((best, visited))
          return results
  - message: You compare a plain gap with a squared distance, and so search too much. Square both or neither.
    code: |
      import numpy as np

      def build(points, rows, depth):
          if not rows:
              return None
          axis = depth % points.shape[1]
          rows = sorted(rows, key=lambda row: (points[row, axis], row))
          middle = len(rows) // 2
          return rows[middle], axis, build(points, rows[:middle], depth + 1), build(points, rows[middle + 1 :], depth + 1)

      def search(node, points, query, visited, best, limit):
          """Return the best row and its squared distance, given the best so far."""
          if node is None:
              return best, limit
          row, axis, left, right = node
          visited.append(row)
          offset = query - points[row]
          if offset @ offset < limit:
              best, limit = row, offset @ offset
          near, far = (left, right) if offset[axis] < 0 else (right, left)
          best, limit = search(near, points, query, visited, best, limit)
          if abs(offset[axis]) < limit:
              best, limit = search(far, points, query, visited, best, limit)
          return best, limit

      def kd_search(points, queries):
          root = build(points, list(range(len(points))), 0)
          results = []
          for query in queries:
              visited = []
              best, _ = search(root, points, query, visited, None, np.inf)
              results.append((best, visited))
          return results
  - message: You decide about the far side before searching the near side. Decide afterwards, when the best distance may
      be smaller.
    code: |
      import numpy as np

      def build(points, rows, depth):
          if not rows:
              return None
          axis = depth % points.shape[1]
          rows = sorted(rows, key=lambda row: (points[row, axis], row))
          middle = len(rows) // 2
          return rows[middle], axis, build(points, rows[:middle], depth + 1), build(points, rows[middle + 1 :], depth + 1)

      def search(node, points, query, visited, best, limit):
          """Return the best row and its squared distance, given the best so far."""
          if node is None:
              return best, limit
          row, axis, left, right = node
          visited.append(row)
          offset = query - points[row]
          if offset @ offset < limit:
              best, limit = row, offset @ offset
          near, far = (left, right) if offset[axis] < 0 else (right, left)
          wanted = offset[axis] ** 2 < limit
          best, limit = search(near, points, query, visited, best, limit)
          if wanted:
              best, limit = search(far, points, query, visited, best, limit)
          return best, limit

      def kd_search(points, queries):
          root = build(points, list(range(len(points))), 0)
          results = []
          for query in queries:
              visited = []
              best, _ = search(root, points, query, visited, None, np.inf)
              results.append((best, visited))
          return results
  - message: Points with an equal coordinate keep the order from the level above. Order them by row number at every level.
    code: |
      import numpy as np

      def build(points, rows, depth):
          if not rows:
              return None
          axis = depth % points.shape[1]
          rows = sorted(rows, key=lambda row: points[row, axis])
          middle = len(rows) // 2
          return rows[middle], axis, build(points, rows[:middle], depth + 1), build(points, rows[middle + 1 :], depth + 1)

      def search(node, points, query, visited, best, limit):
          """Return the best row and its squared distance, given the best so far."""
          if node is None:
              return best, limit
          row, axis, left, right = node
          visited.append(row)
          offset = query - points[row]
          if offset @ offset < limit:
              best, limit = row, offset @ offset
          near, far = (left, right) if offset[axis] < 0 else (right, left)
          best, limit = search(near, points, query, visited, best, limit)
          if offset[axis] ** 2 < limit:
              best, limit = search(far, points, query, visited, best, limit)
          return best, limit

      def kd_search(points, queries):
          root = build(points, list(range(len(points))), 0)
          results = []
          for query in queries:
              visited = []
              best, _ = search(root, points, query, visited, None, np.inf)
              results.append((best, visited))
          return results
alternatives:
  - |
    import numpy as np

    def kd_search(points, queries):
        results = []
        for q in queries:
            distances, stack = {}, [(np.arange(len(points)), 0, -1)]
            while stack:
                rows, a, bound = stack.pop()
                if len(rows) and bound < min(distances.values(), default=np.inf):
                    rows = rows[np.lexsort((rows, points[rows, a]))]
                    k = len(rows) // 2
                    distances[int(rows[k])] = int(((q - points[rows[k]]) ** 2).sum())
                    gap, following = q[a] - points[rows[k], a], (a + 1) % len(q)
                    far, near = (rows[:k], rows[k + 1 :]) if gap >= 0 else (rows[k + 1 :], rows[:k])
                    stack += [(far, following, gap * gap), (near, following, -1)]
            results.append((min(distances, key=distances.get), list(distances)))
        return results
  - |
    import numpy as np


    def build(points, rows, depth):
        if not rows:
            return None
        axis = depth % points.shape[1]
        rows = sorted(rows, key=lambda row: (points[row, axis], row))
        middle = len(rows) // 2
        left = build(points, rows[:middle], depth + 1)
        right = build(points, rows[middle + 1:], depth + 1)
        return rows[middle], axis, left, right


    def nearest(points, root, query):
        best, best_squared, visited = None, np.inf, []

        def search(node):
            nonlocal best, best_squared
            if node is None:
                return
            row, axis, left, right = node
            visited.append(row)
            offset = query - points[row]
            if offset @ offset < best_squared:
                best, best_squared = row, offset @ offset
            near, far = (left, right) if offset[axis] < 0 else (right, left)
            search(near)
            if offset[axis] ** 2 < best_squared:
                search(far)

        search(root)
        return best, visited


    def kd_search(points, queries):
        root = build(points, list(range(len(points))), 0)
        return [nearest(points, root, query) for query in queries]
plots:
  - title: The curse of dimensionality
    caption: In two dimensions a search visits a small part of the 200 points. In sixteen it visits nearly all of them.
    x_label: dimensions
    y_label: mean points visited
    setup: |
      dims = [1, 2, 4, 6, 8, 12, 16]
      found = [kd_search(rng.integers(1000, size=(200, d)), rng.integers(1000, size=(8, d))) for d in dims]
    curves:
      - {name: k-d tree, x: dims, y: '[np.mean([len(visited) for _, visited in each]) for each in found]'}
      - {name: every point, x: '[1, 16]', y: '[200, 200]', dashed: true}
follow_up:
  question: Why does the tree stop helping when there are many dimensions?
  answer: |
    The gap is measured along one axis, while the best distance adds up differences along all $d$. For evenly scattered
    points that distance grows roughly as $\sqrt d$ and the gap does not grow, so step 3 hardly ever rules anything out.
    The nearest point is by then not much nearer than a typical one, which harms the neighbours' predictions too.
related: [knn-classifier]
