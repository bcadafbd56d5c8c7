#!/usr/bin/env bash
# Runs the independent checker on sound and damaged certificates, beside `solve --verify`.
# Usage: certificates.sh TOOLKIT
set -euo pipefail
toolkit=$(realpath "$1")
cd "$(dirname "$0")/.."
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Both checkers must exit with this status on the file.
expect() {
  local ours=0 theirs=0
  "$toolkit" solve --verify "$2" >log 2>&1 || ours=$?
  python3 "$root/experiments/certificates/check.py" "$2" >>log 2>&1 || theirs=$?
  # Python also exits 1 when it crashes.
  if [ "$ours $theirs" != "$1 $1" ] || grep -q Traceback log; then
    echo "${3:-$2}: expected $1, but --verify gave $ours and check.py gave $theirs"
    cat log
    exit 1
  fi
}

# Solves a board, and checks that its certificate is sound and has the expected reason.
prove() {
  local file=$1 reason=$2
  shift 2
  "$toolkit" solve "$@" --certificate "$file" >answer 2>/dev/null
  if ! grep -qx "reason: $reason" answer; then
    echo "solve $*: expected the reason $reason"
    cat answer
    exit 1
  fi
  expect 0 "$file"
}

# Edits a certificate with sed, and expects this status.
damage() {
  sed -E "$3" "$2" >damaged.json
  if cmp -s "$2" damaged.json; then
    echo "$3 changes nothing in $2"
    exit 1
  fi
  expect "$1" damaged.json "$2 after $3"
}

stored=$root/tests/data/certificates
for file in "$root"/experiments/certificates/{4-cubed,9-to-the-4}.json "$stored"/*.json; do
  expect 0 "$file"
done
printf '%s\n' 'A B C' 'A D E' 'A F G' 'B D F' 'B E G' 'C D G' 'C E F' >fano.txt
prove fano.json search fano.txt
prove cut.json.gz search 4x3 --length 3 --without 1,1 --game maker-breaker
prove beck.json beck 3x3 --wrap all --game maker-breaker
prove maker.json search 5x5 --length 4 --game maker-breaker
prove breaker.json search 6x4 --length 4 --game maker-breaker
prove steps.json search 9 --length 3 --rule progression

damage 1 "$stored/no-lines.json" 's/"length":4/"length":3/'
damage 1 "$stored/short-lines.json" 's/"2\^3"/"2^1"/'
damage 1 "$stored/erdos-selfridge.json" 's/"4\^2"/"4^3"/'
damage 1 "$stored/erdos-selfridge.json" 's/"draw"/"first-player-win"/'
damage 1 "$stored/pairing.json" 's/"pairing":\[\[[0-9,]*\],/"pairing":[/'
damage 1 "$stored/pairing.json" 's/"pairing":\[(\[[0-9,]*\],)/"pairing":[\1\1/'
damage 1 "$stored/cover.json" 's/"blocks":\[\[\[([0-9]+),[0-9,]*\]/"blocks":[[[\1]/'
damage 1 "$stored/no-drawn-filling.json" 's/"corner":"3\^3"/"corner":"3^2"/'
damage 1 "$stored/no-drawn-filling.json" 's/"3\^9"/"3^2"/'
damage 1 "$stored/draw.json" '4d'
damage 1 "$stored/draw-by-pairings.json" 's/,"pairings":\[[][0-9,]*\]\]//g'
damage 1 "$stored/win.json" '4d'
damage 1 "$stored/win.json" 's/"finishes":\[[][0-9,]*\]\]/"finishes":[]/'
damage 1 "$stored/win.json" 's/"symmetries":\[\[([0-9]+),([0-9]+),/"symmetries":[[\2,\1,/'
damage 1 beck.json 's/"wrap":"all"/"wrap":"none"/'
for file in beck.json maker.json; do
  damage 1 "$file" 's/maker-breaker/ordinary/; s/maker-win/first-player-win/'
done
# The second player holds 3×3 only by making threats.
damage 1 "$stored/draw.json" 's/"version":1/"version":2,"game":"maker-breaker"/; s/"draw"/"breaker-win"/'
damage 1 fano.json 's/"lines":\[\[0,1,2\],/"lines":[/'
damage 2 fano.json 's/"lines":\[/"lines":[[2,1,0],/'
damage 2 fano.json 's/"lines":\[/"lines":[[0,1],/'
damage 2 fano.json 's/"lines":\[/"lines":[[0,1,1],/'
damage 2 fano.json 's/"B"/"A"/'
damage 2 fano.json 's/"version":2/"version":3/'
damage 2 fano.json 's/"play":0/"play":-1/'
damage 2 fano.json "\$d"
prove wrapped.json search 4x3x1 --length 3 --wrap 1,2 --without 1,1,0
prove lacking.json erdos-selfridge 3x3 --without 1,1
damage 1 lacking.json 's/"lines":\[\[0,1,2\],/"lines":[/'
damage 1 lacking.json 's/"without":\[\[1,1\]\]/"without":[[0,0]]/'
damage 1 fano.json 's/"fano.txt"/"4³"/'
python3 -B "$root/.ci/damage.py" "$toolkit" fano.json lacking.json wrapped.json beck.json \
  "$stored"/{draw,draw-by-pairings,pairing,cover,no-drawn-filling}.json
echo "check.py and --verify agree"
