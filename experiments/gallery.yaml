title: Every kind of chart
description: >
  One example of each kind, as the gallery in the manual shows them. It searches only briefly, so
  "unknown" here means only that this run has no proof. The report on best play settles more boards.
parameters:
  side: 3..6
  dimension: 1..10
metrics: [lines, lines_per_cell, by_delta, outcome]
budget: 100_000
certificates: certificates/4-cubed.json
formats: [html]
charts:
  - name: line
    x: dimension
    y: lines_per_cell
    scale: log
  - name: marks
    where: {side: 3}
    x: cells
    y:
      - {value: lines, mark: points, label: exact}
      - {value: 'cells^log(5, 3) / 2', mark: curve, colour: grey, label: {math: '$\frac{1}{2} N^{\log_3 5}$'}}
    x_label: {math: 'cells, $N$'}
    notes:
      - {x: 27, y: 49, text: the cube}
      - {y: 1e6, text: a million}
  - name: two-ways
    y: [lines, cells]
    where: {side: [3, 6]}
  - name: print
    font: paper
    palette: grey
    parts:
      - {y: lines_per_cell, scale: log}
      - x: delta
        where: {side: 3..4, dimension: 5}
        y: {value: by_delta, mark: bars}
  - name: bars
    kind: bars
    where: {side: 3, dimension: 1..6}
  - name: heatmap
    kind: heatmap
    where: {side: 4}
  - name: grid
    kind: heatmap
    x: dimension
    y: side
    value: lines_per_cell
  - name: distribution
    x: delta
    show: shares
    where: {dimension: 10}
    y_label: {math: 'per cent of the $L_{10}$ lines'}
  - name: board
    kind: board
    board: 3^4
    lines: examples
  - name: one-delta
    kind: board
    board: 3^3
    delta: 3
  - name: panels
    kind: board
    board: 3^3
    delta: 2
    panels: plane
  - name: position
    kind: board
    board: 3x3
    moves: [[1, 1], [1, 0], [0, 0], [2, 2], [0, 2]]
  - name: planes
    kind: planes
    board: 4^3
    through: [1, 1, 1]
  - name: chosen
    kind: planes
    board: 3^3
    axes: [x, y, z]
    lines: [[[0, 0, 0], [2, 2, 2]]]
    shade: [{z: 1}]
    labels: {A: [2, 0, 0], B: [0, 2, 2]}
  - name: boxes
    kind: boxes
    board: 3^3
    axes: [x, y, z]
    position: X.O/.../... .../.X./O.. .../.../..X
  - name: hypercube
    kind: hypercube
    board: 3^4
    through: centre
  - name: five-cube
    kind: hypercube
    board: 2^5
    lines: none
  - name: puzzle
    board: 4x4
    length: 3
    position: ..../.XO./..../....
    one_based: true
    shade: [[2, 3], [3, 3]]
    legend: [try these, you, your opponent]
  - name: teaching
    number: false
    caption: Where to open; how to answer a corner; and the three kinds of cell.
    parts:
      - {board: 3x3, value: chance_by_result(first), legend: none}
      - {board: 3x3, position: X../.../..., value: outcome, legend: none}
      - board: 3x3
        groups: {corners: [[0, 0], [0, 2], [2, 0], [2, 2]], centre: [[1, 1]]}
        coordinates: false
  - name: examples
    parts:
      - {board: 5x5, length: 3, position: largest-line-free}
      - {board: 3x3, wrap: all, position: fewest-lines}
  - name: lines-through
    kind: lines-through
    board: 7x6
    length: 4
  - name: shell
    kind: shell
    board: 4x4
  - name: terms
    kind: terms
    board: 3^3
  - name: outcomes
    kind: outcomes
    where: {dimension: 1..3}
  - name: pairing
    kind: pairing
    board: 6x6
  - name: cover
    kind: cover
    board: 7^3
  - name: game
    kind: game
    board: 3x3
