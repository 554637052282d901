#!/bin/sh
# Holds a vote of N ballots in a ring of N, with planted double votes, copies, junk and ballots from
# another scope. It checks the counts in one run and in 4 shards, and prints the tally's time and,
# where GNU time is installed, its peak memory.
#
#   RINGSEAL=target/release/ringseal examples/large-vote.sh 10000
set -eu

if [ $# -ne 1 ] || ! [ "$1" -ge 10 ]; then
    echo "usage: $0 N    (at least 10)" >&2
    exit 2
fi
total=$1
RINGSEAL=${RINGSEAL:-ringseal}
case $RINGSEAL in /*) ;; */*) RINGSEAL=$PWD/$RINGSEAL ;; esac
planted=$(((total + 99) / 100)) # of each of the four kinds
voters=$((total - 4 * planted))
width=$((${#total} < 4 ? 4 : ${#total}))
jobs=$(getconf _NPROCESSORS_ONLN 2> /dev/null || echo 1)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir keys ballots
"$RINGSEAL" keygen -q keys/voter --count "$total"
"$RINGSEAL" ring build -q keys/ -o voters.ring

# vote VOTER CHOICE BALLOT SCOPE
vote() {
    printf %s "$2" > "ballots/$3"
    key=$(printf "keys/voter-%0${width}d.key" "$1")
    "$RINGSEAL" sign -q -k "$key" -r voters.ring --scope "$4" "ballots/$3"
}

# Every third voter says no. Each job takes every $jobs-th voter.
echo "Signing $total ballots in a ring of $total, with $planted of each planted fault"
job=1 pids=
while [ "$job" -le "$jobs" ]; do
    (
        i=$job
        while [ "$i" -le "$voters" ]; do
            if [ $((i % 3)) -eq 0 ]; then choice=no; else choice=yes; fi
            vote "$i" "$choice" "vote-$i" large
            i=$((i + jobs))
        done
    ) &
    job=$((job + 1)) pids="$pids $!"
done
for pid in $pids; do wait "$pid"; done

i=1
while [ "$i" -le "$planted" ]; do
    vote "$i" abstain "double-$i" large
    cp "ballots/vote-$((planted + i))" "ballots/copy-$i"
    cp "ballots/vote-$((planted + i)).sig" "ballots/copy-$i.sig"
    echo yes > "ballots/junk-$i"
    echo "not a signature" > "ballots/junk-$i.sig"
    vote $((voters + i)) yes "stray-$i" another
    i=$((i + 1))
done

# A tally with conflicts exits 1.
finds_faults() {
    status=0
    "$@" || status=$?
    [ "$status" -eq 1 ] || { echo "tally exited $status, not 1" >&2 && exit 1; }
}
set -- "$RINGSEAL" tally -r voters.ring --scope large --json ballots/
if env time -f '' true 2> /dev/null; then
    finds_faults env time -q -o cost -f 'Tally: %e s, %M KiB at its peak' "$@" > whole.json
else
    start=$(date +%s)
    finds_faults "$@" > whole.json
    echo "Tally: $(($(date +%s) - start)) s (install GNU time to see its memory)" > cost
fi
for shard in 1 2 3 4; do
    "$@" --shard "$shard/4" > "part-$shard.json"
done
finds_faults "$RINGSEAL" tally --merge --json part-*.json > merged.json

counted=$((voters - planted))
no=$((voters / 3 - planted / 3))
for expected in \
    "\"valid\":$((voters + 2 * planted)),\"invalid\":$((2 * planted))," \
    "\"signers\":$voters,\"conflicts\":$planted,\"counted\":$counted," \
    "\"signers\":$((counted - no)),\"text\":\"yes\"" \
    "\"signers\":$no,\"text\":\"no\""; do
    grep -qF "$expected" whole.json || { echo "the tally lacks $expected" >&2 && exit 1; }
done
sed 's/"merged":true,//' merged.json | cmp whole.json -
echo "One run and 4 shards give the planted counts: $((counted - no)) yes, $no no, $planted in conflict"
cat cost
