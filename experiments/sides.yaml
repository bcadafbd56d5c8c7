title: How the side matters
description: >
  On a larger cube the lines are scarcer, so it can take more dimensions for them
  to outnumber the cells. They always do in the end.
parameters:
  side: 3..7
  dimension: 1..12
metrics: [cells, lines, lines_per_cell, growth, commonest_delta]
charts:
  - name: lines-per-cell
    x: dimension
    y: lines_per_cell
    scale: log
  - name: growth
    x: dimension
    y: growth
  - name: lines-by-side
    x: side
    y: lines
    where: {dimension: 2..5}
    scale: log
