title: Who wins
description: >
  Few lines for each cell mean a draw, and many mean a win for the first player.
  Between the two lie boards that no quick argument settles. One of them, 4³,
  yields to a longer search, with the command toolkit solve 4^3.
parameters:
  side: 2..14
  dimension: 1..5
metrics: [outcome, lines, lines_per_cell]
charts:
  - name: outcomes
    kind: outcomes
  - name: pairing
    kind: pairing
    board: 5x5
