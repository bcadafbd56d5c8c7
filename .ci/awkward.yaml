# Text and numbers that would break a careless page.
title: &text '<script>alert(1)</script> a|b 50% & $x_1$ {{ x }} =1+1 \input{x} [x] ~^ -- Erdős Δ ≤ π'
description: *text
boards:
  - {name: *text, board: 3^400}
  - {name: '[first] *', board: 1000000^12, length: 5}
  - 4^3
metrics: [cells, lines, lines_per_cell, growth, lines_per_cell_growth, directions, factors, by_delta]
claims:
  - {name: *text, formula: (a+2)^n - a^n, where: {dimension: 400}, expect: fails}
charts:
  - {name: a_b.c, y: lines, title: *text, caption: *text, x_label: *text, y_label: *text}
  - {name: crowded, kind: lines-through, board: 5^4}
  - {name: large, y: cells, width: 400mm, height: 500mm}
