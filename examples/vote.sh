#!/bin/sh
# Holds a small secret election by mail, in which one member changes her mind and one trustee is away.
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
mkdir keys

echo "== Twelve members each make a key and hand in its public half"
"$RINGSEAL" keygen -q member --count 12
cp member-*.pub keys/
"$RINGSEAL" ring build keys/ -o members.ring

printf '\n== Three trustees make keys, and the organiser creates the election\n'
end=$(($(date +%s) + ${VOTING_SECONDS:-10}))
# GNU's date, or else BSD's.
closes=$(date -u -d "@$end" +%FT%TZ 2> /dev/null || date -u -r "$end" +%FT%TZ)
for trustee in ann ben cat; do
    "$RINGSEAL" election trustee -q "$trustee" --title 'Board 2027' --closes "$closes"
done
cat > board.toml << END
title = "Board 2027"
closes = $closes
quorum = "1/2"

[[voters]]
ring = "members.ring"

[[question]]
id = "board"
text = "Who should sit on the board?"
method = "stv"
seats = 2
options = ["Ada", "Bo", "Cy", "Di"]

[[question]]
id = "bylaw"
text = "Shall the new bylaw be adopted?"
method = "motion"
majority = "2/3"

[trustees]
keys = ["ann.trustee.pub", "ben.trustee.pub", "cat.trustee.pub"]
threshold = 2
END
"$RINGSEAL" election create board.toml -o board.election > announcement
cat announcement
digest=$(sed -n 's/^election digest //p' announcement)

# vote MEMBER RANKING BYLAW. Without -q, it would ask at a terminal before it signs.
vote() {
    printf 'From member-%s@example.org Mon Mar  1 09:00:00 2027\nFrom: member-%s@example.org\nSubject: My ballot\n\n' "$1" "$1"
    "$RINGSEAL" vote -q -k "member-00$1.key" -e board.election --election-digest "$digest" \
        --answer "board=$2" --answer "bylaw=$3" -o -
    echo
} >> inbox.mbox
printf '\n== They vote, and each mails her ballot from her own address\n'
vote 10 'Bo>Cy' Against
vote 01 'Ada>Bo' For
vote 02 'Ada>Cy>Bo' For
vote 03 'Ada>Cy' For
vote 04 'Ada>Cy>Di' Against
vote 05 'Ada>Bo>Di' For
vote 06 'Bo>Ada' Against
vote 07 'Bo>Di' Against
vote 08 'Di>Cy' For
vote 09 'Cy>Ada' Against
echo "Member 10 changes her mind, and simply votes again."
vote 10 'Cy>Bo' For
echo "Waiting for the close, at $closes."
while [ "$(date +%s)" -lt "$end" ]; do sleep 1; done

# Shows what a step printed, and takes the digest that it announces.
announce() {
    cat announcement
    box=$(sed -n 's/^box digest //p' announcement)
}
# step TRUSTEE BOX OUT COMMAND... A trustee at a terminal would be asked before she gives a key away.
step() {
    trustee=$1 from=$2 to=$3
    shift 3
    "$RINGSEAL" election "$@" -k "$trustee.trustee.key" -e board.election --election-digest "$digest" \
        "$from" --box-digest "$box" -o "$to" > announcement 2>&1 < /dev/null || { cat announcement >&2 && exit 1; }
}
printf '\n== The organiser closes the box, and the first trustee shuffles it\n'
"$RINGSEAL" election close -e board.election inbox.mbox -o 0.box > announcement
announce
step ann 0.box 1.box shuffle
announce

printf '\n== Ben is away, so the other two skip him, in two rounds. Then Cat shuffles\n'
step ann 1.box 1a.box skip ben
step cat 1a.box 1b.box skip ben
announce
step cat 1b.box 1c.box skip ben
step ann 1c.box 2.box skip ben
announce
step cat 2.box 3.box shuffle
announce

printf '\n== Member 10 checks her vote, with nothing but her key\n'
"$RINGSEAL" election receipt -e board.election 3.box --box-digest "$box" -k member-0010.key

printf '\n== Two trustees release the box, and then anyone can count\n'
step ann 3.box ann.release release
step cat 3.box cat.release release
"$RINGSEAL" election count -e board.election 3.box --release ann.release --release cat.release > report
cat report

for planted in '10 counted, 1 superseded' '^Winners: Ada, Cy$' '^Not carried: 6 of 10'; do
    grep -q "$planted" report || { echo "The count is not the one that was planted" >&2 && exit 1; }
done
printf '\n== Nobody voted twice, and not even the owner of the mailbox knows who voted how\n'
