title: Nine ways to count the lines, and some ways not to
description: >
  Nine arguments count the same lines. Two end in the same formula, and algebra shows
  that all agree wherever they apply. After them come mistakes that are easy to make,
  each with the board that exposes it, and a list of values that is right.
parameters:
  side: 2..6
  dimension: 1..5
  length: 2..side+2
metrics: [cells, lines]
derivations: all
charts:
  - name: terms
    kind: terms
    board: 4^3
  - name: outer-shell
    kind: shell
    board: 3x3
claims:
  - name: planes stacked, with nothing taken off
    formula: 3a(2a + 2) + 4
    where: {side: 3..6, dimension: 3, length: side}
    expect: fails
  - name: not halved
    formula: (a+2)^n - a^n
    where: {length: side}
    expect: fails
  - name: three times too small
    formula: ((a+2)^n - a^n)/6
    where: {length: side}
    expect: fails
  - name: one factor of the side too many
    formula: sum(j=1..d, 2^(j-1) s^(d-j+1) C(d,j))
    letters: {s: side, d: dimension}
    where: {length: side}
    expect: fails
  - name: a − k for a − k + 1
    formula: ((a + 2(a - k))^n - a^n)/2
    where: {length: 2..side}
    expect: fails
  - name: the length ignored
    formula: ((a+2)^n - a^n)/2
    where: {length: 2..side}
    expect: fails
  - name: outside its range
    formula: ((3a - 2k + 2)^n - a^n)/2
    expect: fails
  - name: fitted to three terms
    formula: 17n^2 - 44n + 28
    where: {side: 3, dimension: 1..3, length: 3}
    expect: fails
  - name: from a spreadsheet
    values: [1, 8, 49, 272, 1441]
    where: {side: 3, length: 3}
