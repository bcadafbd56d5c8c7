title: Who wins
description: >
  On a large side lines are scarce, and the second player can block them all. Plenty
  of lines is no proof of a win: each win here has an argument or a search of its own,
  and some boards with more lines than cells are still unknown. A few outcomes rest
  on saved proofs, which are verified each time this report is made. It leaves out the
  saved wins on 4⁴ and 4⁵, which are slow to verify, so those boards show as unknown.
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
