#!/bin/sh
# Writes a new set of frozen files: freeze.sh DIRECTORY KEYGEN-FLAG...
set -eu

mkdir "$1"
cd "$1"
shift
ringseal() { command ringseal --allow-broken "$@"; }

mkdir json binary keys
echo 'A message that was signed long ago.' > message
echo 'pâté en croûte' > passphrase
for name in alice bob zoë; do ringseal keygen -q "keys/$name" "$@"; done
ringseal ring build -q keys -o json/team.ring --format json
cp keys/alice.pub json/
cp keys/alice.key json/plain.key
cp keys/alice.key json/encrypted.key
rm -r keys
ringseal key passphrase -q json/encrypted.key --new-passphrase-file passphrase

# A scheme need not honour every scope, or have prepared rings.
sign() { ringseal sign -q -k json/plain.key -r json/team.ring message "$@" || true; }
for kind in ring key message none; do sign --link-by $kind -o json/by-$kind.sig; done
sign --scope élection-2027 -o json/by-scope.sig
ringseal ring prepare -q json/team.ring -o json/prepared.ring --format json || true

for file in json/*; do ringseal convert -q "$file" --format binary -o "binary/${file#json/}"; done
for signature in json/*.sig; do
    kind=${signature#json/by-}
    set -- --link-by "${kind%.sig}"
    [ "$kind" != scope.sig ] || set -- --scope élection-2027
    ringseal verify -r json/team.ring -s "$signature" message "$@" | sed 's/.* //'
done > link-tags
for shard in 1 2; do
    ringseal tally -r json/team.ring --link-by ring --message message json --shard $shard/2 --json > part-$shard
done
