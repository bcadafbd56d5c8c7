title: Marks in a row on 12⁶
description: >
  One board of 2,985,984 cells, and every length of line from a single cell
  to one that no longer fits.
parameters:
  side: 12
  dimension: 6
  length: 1..13
metrics: [cells, lines, factors, lines_per_cell, commonest_delta, by_delta]
charts:
  - name: lines-and-cells
    x: length
    y: [lines, cells]
    scale: log
  - name: share-by-delta
    kind: bars
    x: length
