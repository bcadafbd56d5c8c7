title: How many games of tic-tac-toe are there?
description: >
  Ordinary tic-tac-toe has 5,478 positions and 255,168 games. A few more cells
  multiply both enormously. Joining the edges makes more lines, so games end sooner.
  A line spans its board, except where its length k is given.
boards:
  - 2x2
  - {name: Tic-tac-toe, board: 3x3}
  - {name: On a torus, board: 3x3, wrap: all}
  - {name: "4×3, k = 3", board: 4x3, length: 3}
  - {name: "4×4, k = 3", board: 4x4, length: 3}
  - 4x4
metrics: [lines, positions, distinct_positions, games, games_by_result, positions_by_move]
charts:
  - {name: size, x: board, y: [games, positions, distinct_positions], scale: log}
  - {name: results, kind: bars, x: board, y: games_by_result}
  - name: by-move
    caption: The positions of ordinary tic-tac-toe after each number of moves. Move 0 is the empty board.
    x: move
    y: positions_by_move
    where: {board: Tic-tac-toe}
tables:
  - {name: positions-by-move, rows: move, columns: board}
