title: Connect Four on every rectangle
description: >
  Connect Four is played on a board 7 wide and 6 high, which has 69 places to
  make four in a row. Here the board is stretched both ways. Once each side is at
  least 3, each new column of a given height adds the same number of lines, so the
  count has a short formula. A board with a side of 3 or less never gets more lines
  than cells, however long it is.
parameters:
  sides: {w: 1..12, h: 1..12}
  length: 4
metrics: [lines, lines_per_cell]
tables:
  - name: first-to-overtake
    caption: For each width, the lowest board with more lines than cells.
    columns: [lines, lines_per_cell]
    where: lines > cells
    first: h
charts:
  - {name: lines, kind: heatmap, x: w, y: h, value: lines, x_label: width, y_label: height}
  - name: overtaking
    caption: The least height at which lines outnumber cells. No board narrower than 4 gets there.
    x: w
    y: h
    where: lines > cells
    first: h
    x_label: width
    y_label: least height
  - {name: connect-four, kind: lines-through, board: 7x6}
claims:
  - name: four directions
    formula: 4wh - 9w - 9h + 18
    where: w >= 3 and h >= 3
