# Text that only lualatex and xelatex can set, beside text that they could lose.
title: Крестики-нолики в n измерениях
description: Erdős – Wałęsa, “§ 2”, ß and 井.
boards:
  - {name: Кубик, board: 4^3}
  - 3^2
charts: []
