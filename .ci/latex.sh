#!/usr/bin/env bash
# Compiles each report in a folder, and each of their tables and figures in a paper of its own.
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
