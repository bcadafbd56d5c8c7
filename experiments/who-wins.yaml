title: Who wins
description: >
  Few lines for each cell mean a draw, and many mean a win for the first player.
  Between the two lie boards that no quick argument settles. Four of those here rest
  on saved proofs, which are verified each time this report is made.
parameters:
  side: 2..14
  dimension: 1..5
metrics: [outcome, lines, lines_per_cell]
certificates:
  - certificates/4-cubed.json
  - certificates/9-to-the-4.json
  - certificates/12-to-the-5.json
  - certificates/13-to-the-5.json
charts:
  - name: outcomes
    kind: outcomes
  - name: pairing
    kind: pairing
    board: 5x5
