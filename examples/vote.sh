#!/bin/sh
# Holds a small anonymous vote in which one member votes twice and is caught.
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

echo "== Five members each make a key and hand in its public half"
for name in alice bob carol dave erin; do
    "$RINGSEAL" keygen -q "$name"
    cp "$name.pub" keys/
done
"$RINGSEAL" ring build keys/ -o voters.ring

# vote MEMBER CHOICE BALLOT
vote() {
    printf %s "$2" > "ballots/$3"
    "$RINGSEAL" sign -k "$1.key" -r voters.ring --scope board-2027 "ballots/$3"
}
printf '\n== They vote. No signature shows who made it, so one of them votes twice\n'
vote carol yes 1
vote erin no 2
vote alice yes 3
vote bob no 4
vote dave yes 5
vote erin yes 6

printf '\n== Anyone can count\n'
status=0
"$RINGSEAL" tally -r voters.ring --scope board-2027 ballots/ > report || status=$?
cat report

# Exit code 1 is the tally's way of saying that not every ballot was in order.
if [ "$status" -ne 1 ] || ! grep -q '4 counted, 1 in conflict' report; then
    echo "The double vote was not caught" >&2
    exit 1
fi
printf '\n== The double vote was caught, and the voter is still anonymous\n'
