#!/usr/bin/env bash
# Runs the shipped experiments and documents, and the awkward ones here, as HTML and LaTeX.
# Usage: experiments.sh TOOLKIT FOLDER. The reports go in FOLDER/reports.
set -euo pipefail
cd "$(dirname "$0")/.."

# The whole folder is copied, since an experiment may name files beside it.
cp -r experiments "$2/experiments"
cp .ci/*.yaml .ci/*.md "$2/experiments"
cd "$2/experiments"

terms=$(for power in $(seq 2 380); do printf '%s a^%s n + ' "$power" "$power"; done)
cat >wide-formula.yaml <<END
parameters: {side: 3, dimension: 1..3}
charts: []
claims:
  - {name: sum, expect: fails, formula: $terms 1}
  - {name: fraction, expect: fails, formula: ($terms 1)/2}
END

formats='formats: [html, latex, csv, json]'
sed -i -e "\$a $formats" -e '/^formats:/d' ./*.yaml
# In a document, only the front matter changes.
sed -i -e "1a $formats" -e '2,/^---$/{/^formats:/d}' ./*.md
"$1" run ./*.yaml ./*.md --out ../reports
