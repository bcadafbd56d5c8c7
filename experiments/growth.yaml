title: Lines against cells
description: >
  Ordinary tic-tac-toe has 8 winning lines on 9 cells. Keep the side at 3 and add
  dimensions, and the lines soon leave the cells far behind.
parameters:
  side: 3
  dimension: 1..30
metrics: [cells, lines, lines_per_cell, growth, by_delta]
charts:
  - name: lines-and-cells
    x: dimension
    y: [lines, cells]
    scale: log
  - name: lines-against-cells
    x: cells
    y:
      - {value: lines, mark: points}
      - {value: cells, mark: curve, colour: grey, dash: dashed, label: one line for each cell}
  - name: lines-per-cell
    x: dimension
    y: lines_per_cell
    scale: log
  - name: growth
    x: dimension
    y: growth
    x_label: dimension n
    y_label: growth, L(n) / L(n − 1)
  - name: share-by-delta
    kind: heatmap
    x: dimension
