title: Own boards
formats: [markdown, csv, json]
boards:
  - lines/fano.txt
  - lines/points.txt
  - lines/path.json
  - lines/sheet.csv
  - lines/axes.csv
  - lines/flat.csv
  - {name: No centre, board: 3x3, without: [1, 1]}
parameters:
  game: [ordinary, maker-breaker]
metrics: [cells, lines, outcome, positions]
certificates: [../certificates/fano.json]
templates: own
charts: []
