version: 1
title: Columns, conditions and claims
parameters: {sides: {w: 3..5, h: 3..4}, length: 3}
metrics: [lines, cells, lines_per_cell, collinear_sets, cell_orbits]
columns: {spare: lines - cells}
where: w >= h
formats: [markdown, html, csv, json]
tables:
  - {name: first, columns: [lines, spare], where: lines > cells, first: w}
  - {name: grid, rows: w, columns: h, value: spare}
charts:
  - {name: map, kind: heatmap, x: w, y: h, value: lines, x_label: {math: 'width $w$'}}
  - {name: game, board: 3x3, moves: [[1, 1], [0, 0]], labels: {A: [2, 2]}, shade: [[0, 2]]}
claims:
  - {name: all, formula: 4wh - 6w - 6h + 8}
  - {name: corner, formula: 2^n - 1, cell: corner, parameters: {side: 3, dimension: 1..4}}
  - {name: by delta, formula: 'C(n, j) 2^(j-1) a^(n-j)', delta: 1..dimension, letters: {j: delta}, parameters: {side: 3..4, dimension: 1..3}}
