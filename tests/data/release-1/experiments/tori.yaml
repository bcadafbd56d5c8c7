title: Cubes, cylinders and tori
description: >
  Join the two ends of an axis, and a diagonal may leave by one edge and come
  back by the other. With every axis joined, all cells are alike.
parameters:
  side: 4
  dimension: 1..8
  wrap: [none, [1], all]
metrics: [cells, lines, lines_per_cell, growth, lines_through]
charts:
  - name: lines
    x: dimension
    y: lines
    scale: log
  - name: growth
    x: dimension
    y: growth
  - name: through-a-cell
    kind: board
    board: 4x4
    wrap: all
    through: [1, 0]
