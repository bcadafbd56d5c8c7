title: Classic games
description: >
  The winning lines of games that people play. A set in the card game SET is a
  line on the 3⁴ torus.
boards:
  - {name: Tic-tac-toe, board: 3x3}
  - {name: Connect Four, board: 7x6, length: 4}
  - {name: Gomoku, board: 15x15, length: 5}
  - {name: Connect6, board: 19x19, length: 6}
  - {name: Qubic, board: 4^3}
  - {name: SET, board: 3^4, wrap: all}
metrics: [cells, lines, lines_per_cell, directions, by_delta, lines_through]
charts:
  - name: lines-per-cell
    x: board
    y: lines_per_cell
    scale: log
  - name: share-by-delta
    kind: bars
    x: board
  - name: connect-four
    kind: lines-through
    board: 7x6
  - name: qubic
    kind: lines-through
    board: 4^3
