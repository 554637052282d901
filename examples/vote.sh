#!/bin/sh
# Holds a small sealed election in which one member changes her mind, and one votes twice and is caught.
# It builds ringseal from this checkout, unless RINGSEAL names the command to use.
set -eu

if [ -z "${RINGSEAL:-}" ]; then
    root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
    target=${CARGO_TARGET_DIR:-$root/target}
    cargo build --release --manifest-path "$root/Cargo.toml" --target-dir "$target"
    RINGSEAL=$target/release/ringseal
fi
case $RINGSEAL in /*) ;; */*) RINGSEAL=$PWD/$RINGSEAL ;; esac

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir keys ballots

echo "== Twelve members each make a key and hand in its public half"
"$RINGSEAL" keygen -q member --count 12
cp member-*.pub keys/
"$RINGSEAL" ring build keys/ -o members.ring

printf '\n== Three trustees make keys, and the organiser creates the election\n'
for trustee in ann ben cat; do
    "$RINGSEAL" election trustee -q "$trustee" --title 'Board 2027'
done
cat > board.toml << 'END'
title = "Board 2027"

[[voters]]
ring = "members.ring"

[[question]]
id = "board"
text = "Who should sit on the board?"
method = "stv"
seats = 2
options = ["Ada", "Bo", "Cy", "Di"]

[trustees]
keys = ["ann.trustee.pub", "ben.trustee.pub", "cat.trustee.pub"]
threshold = 2
END
"$RINGSEAL" election create board.toml -o board.election > announcement
cat announcement
digest=$(sed -n 's/^election digest //p' announcement)

# vote MEMBER RANKING BALLOT. Without -q, it would ask at a terminal before it signs.
vote() {
    "$RINGSEAL" vote -q -k "member-00$1.key" -e board.election --election-digest "$digest" --answer "board=$2" -o "ballots/$3"
}
printf '\n== They vote. No ballot shows its voter, or yet its answer\n'
vote 01 'Ada>Bo' k3
vote 02 'Ada>Cy>Bo' p8
vote 03 'Ada>Cy' d1
vote 04 'Ada>Cy>Di' m5
vote 05 'Ada>Bo>Di' x2
vote 06 'Bo>Ada' b7
vote 07 'Bo>Di' t4
vote 08 'Di>Cy' f9
vote 09 'Cy>Ada' h6
echo "One of them changes her mind, and keeps the receipt:"
vote 10 'Bo>Cy' r2
vote 10 'Cy>Bo' w5
receipt=$("$RINGSEAL" inspect --json ballots/w5 | sed 's/.*"receipt":"//; s/".*//')
echo "receipt $receipt"
echo "Another deletes his record of revisions, so as to vote twice."
vote 11 'Di' c8
rm member-0011.key.votes
vote 11 'Di>Bo' n1

printf '\n== The organiser closes the box, and the voter checks her receipt\n'
"$RINGSEAL" election close -e board.election ballots/ -o board.box > closed
cat closed
box=$(sed -n 's/^box digest //p' closed)
"$RINGSEAL" election receipt -e board.election board.box --box-digest "$box" "$receipt"

printf '\n== Two of the three trustees release that box, and then anyone can count\n'
for trustee in ann cat; do
    "$RINGSEAL" election release -q -k "$trustee.trustee.key" -e board.election --election-digest "$digest" \
        board.box --box-digest "$box" -o "$trustee.release"
done
"$RINGSEAL" election count -e board.election board.box --release ann.release --release cat.release > report
cat report

if ! grep -q '10 counted, 1 superseded, 1 key in conflict' report || ! grep -q '^Winners: Ada, Cy$' report; then
    echo "The count is not the one that was planted" >&2
    exit 1
fi
printf '\n== The double vote was caught, and every voter is still anonymous\n'
