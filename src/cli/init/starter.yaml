# Render this with `toolkit run`. Only `parameters` is required.
title: Lines on small cubes
description: How the winning lines of tic-tac-toe multiply as the board gains dimensions.

parameters:
  side: 3..5          # a number, a list, 2..12, or 2..20 step 2
  dimension: 1..8
  length: side        # marks in a row; a range may end in it too: 2..side

metrics: [cells, lines, lines_per_cell, growth, by_delta]

# Leave `charts` out to have them chosen for you.
charts:
  - name: lines
    x: dimension
    y: lines
    scale: log
  - name: growth
    x: dimension
    y: growth
  - name: four-cubed
    kind: planes
    board: 4^3

# Have a formula of your own judged: a is the side, n the dimension, k the length.
# claims:
#   - name: my formula
#     formula: ((a+2)^n - a^n)/2
