title: The lines of 4ⁿ, ready for a paper
description: >
  Figures at the width of one column, tables for LaTeX, and the sequence as the
  OEIS takes it.
parameters:
  side: 4
  dimension: 1..12
metrics: [cells, lines, lines_per_cell, growth, by_delta]
columns:
  mean_through: k * lines / cells
charts:
  - name: lines-and-cells
    x: dimension
    y: [lines, cells]
    scale: log
    width: 85mm
  - name: mean-through
    title: Lines through the average cell
    caption: An average cell of 4ⁿ lies on 4 × lines / cells lines.
    x: dimension
    y: mean_through
    x_label: dimension n
    y_label: mean lines through a cell
    x_range: 1..8
    y_range: 0..60
    width: 85mm
    height: 62mm
  - name: share-by-delta
    kind: bars
    where: {dimension: 1..6}
    width: 85mm
  - name: planes
    kind: planes
    board: 4^3
    width: 85mm
  - name: one-of-each
    kind: board
    board: 4^4
  - name: through-a-cell
    kind: board
    board: 4^3
    through: [1, 1, 1]
  - name: lines-through
    kind: lines-through
    board: 4^3
  - name: outer-shell
    kind: shell
    board: 4x4
    width: 70mm
formats: [markdown, html, csv, json, latex, bfile]
figure_formats: [svg, png, pdf]
