#!/bin/sh
# Runs `ringseal tally` in shards with GNU parallel, and merges the parts.
#
#   parallel-tally.sh SHARDS ARGUMENT...     the arguments are those of `ringseal tally`
#
# Options for parallel go in PARALLEL. To use other machines, each of which has ringseal, the ring
# and the ballots at the same paths:
#
#   PARALLEL='--sshlogin one,two --jobs 1 --workdir .' parallel-tally.sh 2 -r voters.ring ...
set -eu

if [ $# -lt 2 ]; then
    echo "usage: $0 SHARDS TALLY-ARGUMENT..." >&2
    exit 2
fi
shards=$1
shift

# Flags that decide the verdict or its form belong to the merge; the others to the shards.
merge_flags=
left=$#
while [ "$left" -gt 0 ]; do
    case $1 in
        --at-least) merge_flags="$merge_flags $1 ${2:-}" && shift && left=$((left - 1)) ;;
        --at-least=* | --allow-invalid | --allow-several-keys | --json | -q | --quiet) merge_flags="$merge_flags $1" ;;
        --allow-broken | --strict) merge_flags="$merge_flags $1" && set -- "$@" "$1" ;;
        *) set -- "$@" "$1" ;;
    esac
    shift
    left=$((left - 1))
done

parts=$(mktemp -d)
trap 'rm -rf "$parts"' EXIT

# Each job is a whole, quoted command line. Among parallel's own arguments, a `{}` or `{= … =}` in a
# scope or a path would be replaced, or run as Perl.
quoted() {
    for word; do printf "'" && printf '%s' "$word" | sed "s/'/'\\\\''/g" && printf "' "; done
}
tally=$(quoted "${RINGSEAL:-ringseal}" tally --json)
arguments=$(quoted "$@")

# A shard that fails means "could not answer", whatever parallel's own exit code is.
for shard in $(seq "$shards"); do printf '%s --shard %s/%s %s\0' "$tally" "$shard" "$shards" "$arguments"; done |
    PARALLEL_SHELL=/bin/sh parallel --null --halt now,fail=1 --results "$parts/{#}/" > /dev/null 2> "$parts/log" ||
    { cat "$parts"/*/stderr "$parts/log" >&2; exit 2; }

# shellcheck disable=SC2086 # The flags are separate words.
"${RINGSEAL:-ringseal}" tally --merge $merge_flags "$parts"/*/stdout
