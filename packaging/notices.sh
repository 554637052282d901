#!/bin/sh
# Prints the licence and the notices of each crate that is linked into a package, as their licences
# require of whoever distributes it. Usage: notices.sh [CARGO-TREE-OPTION...]     (default: the command)
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
[ $# -gt 0 ] || set -- --manifest-path "$root/Cargo.toml" --package ringseal
seen=$(mktemp -d)
trap 'rm -rf "$seen"' EXIT

cargo tree --locked --edges normal,no-proc-macro --prefix none --format '{p} {l}' "$@" > "$seen/tree"
echo "This program holds the libraries below, each under the licence shown."
grep -v '^ringseal' "$seen/tree" | sed 's/ (\*)$//' | LC_ALL=C sort -u | while read -r name version licence; do
    printf '\n\n==== %s %s: %s ====\n' "$name" "$version" "$licence"
    set -- "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$name-${version#v}"
    [ -d "$1" ] || { echo "notices.sh: the source of $name is missing: build first" >&2 && exit 1; }
    find "$1" -maxdepth 2 -type f \( -iname 'licen[sc]e*' -o -iname 'copying*' -o -iname 'notice*' \) |
        LC_ALL=C sort | while read -r file; do
        sum=$(cksum < "$file" | tr ' ' -)
        if [ -e "$seen/$sum" ]; then
            printf '\n%s: as for %s.\n' "${file#"$1"/}" "$(cat "$seen/$sum")"
        else
            echo "$name" > "$seen/$sum"
            printf '\n%s:\n\n' "${file#"$1"/}"
            cat "$file"
        fi
    done
done
