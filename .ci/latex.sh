#!/usr/bin/env bash
# Compiles each report in a folder, and each of their tables and figures in a paper of its own.
# Usage: latex.sh FOLDER TOOLKIT. The experiments are in FOLDER/../experiments.
set -euo pipefail
cd "$1"

fail() { echo "FAILED $*"; exit 1; }

# compile ENGINE FOLDER NAME
compile() (
  cd "$2"
  "$1" -interaction=nonstopmode -halt-on-error "$3.tex" >"$3.out.txt" || { tail -30 "$3.out.txt"; fail "$1 $2/$3.tex"; }
  if grep -E 'Overfull|Missing character' "$3.log"; then
    fail "$1 $2/$3.tex does not fit its page, or lacks a character"
  fi
  echo "ok $1 $2/$3.tex"
)

# shows PDF TEXT...
shows() {
  local text
  text=$(pdftotext "$1" - | tr '\n' ' ')
  for wanted in "${@:2}"; do
    grep -qF -- "$wanted" <<<"$text" || fail "$1 does not show $wanted"
  done
}

for report in */report.tex; do
  compile pdflatex "$(dirname "$report")" report
done
shows awkward/report.pdf '50% & $x_1$'
shows cyrillic/report.pdf '[U+041A]' 'Erdős – Wałęsa'
shows mathematics/figures/label.pdf 'growth,'
grep -q Oblique <(pdffonts mathematics/figures/label.pdf) || fail 'the label has no italics'

for engine in lualatex xelatex; do
  compile $engine cyrillic report
  shows cyrillic/report.pdf 'Крестики-нолики' 'Кубик' 'Erdős – Wałęsa, “§ 2”, ß and [U+4E95]'
  compile $engine awkward report
done

{
  echo '\documentclass{article}\usepackage[T1]{fontenc}\usepackage{booktabs,graphicx}'
  # Without scalable fonts, pdflatex would spend its time making bitmaps.
  echo '\renewcommand{\rmdefault}{lmr}\renewcommand{\ttdefault}{lmtt}\begin{document}'
  printf '\\input{%s}\\par\n' */tables/*.tex */figures/*.tex
  echo '\end{document}'
} >paper.tex
compile pdflatex . paper
shows paper.pdf '50% & $x_1$' 'growth,'

echo "-- A filled paper's figures have only the paper's fonts"
mkdir fonts
cat >fonts/paper.in.tex <<'END'
\documentclass{article}\usepackage{graphicx}\begin{document}
{{ figure(name="note") }}
{{ figure(board="3x3", moves="1,1 0,0", title="50% & x_1", number=false) }}
\input{drawn.tex}
\end{document}
END
"$2" fill fonts/paper.in.tex --with ../experiments/many-dimensions.md --to fonts/paper.tex
"$2" draw --y lines --side 3 --dimension 1..20 --y-label '{math: "\\sqrt{\\frac{\\alpha}{2}}"}' --to fonts/drawn.tex
for engine in pdflatex lualatex xelatex; do
  compile $engine fonts paper
  shows fonts/paper.pdf 'lines overtake cells' 'second player'
  if pdffonts fonts/paper.pdf | grep -E 'STIX|DejaVu'; then fail "$engine: a figure has a font of its own"; fi
done
