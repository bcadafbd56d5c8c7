parameters: {side: 3, dimension: 1..30}
formats: []
font: paper
palette: grey
charts:
  - name: note
    width: 160mm
    parts:
      - where: dimension <= 12
        x: dimension
        scale: log
        y:
          - {value: lines_per_cell, mark: points, label: exact}
          - {value: (5/3)^n / 2, mark: curve, label: {math: '$\frac{1}{2}(5/3)^n$'}}
        notes:
          - {y: 1}
          - {x: 3, y: 49/27, text: lines overtake cells}
      - where: dimension = 30
        x: delta
        legend: none
        y:
          - {value: by_delta(delta) / lines, mark: bars}
          - {value: exp(-(delta - 12)^2 / 14.4) / sqrt(14.4 pi), mark: curve}
