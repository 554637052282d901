#!/bin/sh
# Writes a new set of a secret election's files with the `ringseal` on your path: freeze.sh DIRECTORY
# Every later release must open a set, so never change or remove one. Its keys are test keys, and public.
# It needs faketime. The set `shuffled` also has cheated.box, in which cat has signed a last shuffle
# that lacks the paper of voter.key, with that voter's complaint and cat's release.
set -eu
mkdir "$1"
cd "$1"
ringseal keygen -q voter --count 4 --scheme clsag
ringseal ring build -q voter-000[12].pub -o light.ring
ringseal ring build -q voter-000[34].pub -o heavy.ring
echo frozen > passphrase
set -- -q --title 'Frozen Zoë' --closes 2026-03-01T18:00:00Z
ringseal election trustee "$@" ann
ringseal election trustee "$@" ben --passphrase-file passphrase
ringseal election trustee "$@" cat
cat > e.toml << 'END'
title = "Frozen Zoë"
closes = 2026-03-01T18:00:00Z
members = 6
quorum = "1/2"
voters = [{ ring = "light.ring" }, { ring = "heavy.ring", weight = 3 }]
question = [
    { id = "board", method = "stv", seats = 2, options = ["Cy", "Di", "Ed"] },
    { id = "bylaw", method = "motion", majority = "2/3" },
    { id = "ideas", method = "text", max = 20 },
]
trustees = { keys = ["ann.trustee.pub", "ben.trustee.pub", "cat.trustee.pub"], threshold = 2 }
END

at() {
    hour=$1
    shift
    TZ=UTC faketime "2026-03-01 $hour:00:00" ringseal "$@"
}
digest_in() {
    ringseal inspect --json "$2" | sed "s/.*\"$1\":\"//; s/\".*//"
}
at 09 election create -q e.toml -o election
pinned="-q -e election --election-digest $(digest_in election election)"
# shellcheck disable=SC2086 # `pinned` holds several words.
{
    at 10 vote $pinned -k voter-0001.key --abstain -o earlier.ballot
    at 11 vote $pinned -k voter-0001.key --answer 'board=Ed>Di' --answer bylaw=Against --answer 'ideas=Thé' -o later.ballot
    at 12 vote $pinned -k voter-0002.key --answer 'board=Ed' --answer bylaw=For --answer ideas= -o 2.ballot
    at 13 vote $pinned -k voter-0003.key --answer 'board=Cy>Di' --answer bylaw=For --answer ideas==1+1 -o 3.ballot
    ringseal election close $pinned ./*.ballot -o 0.box
    # step TRUSTEE BOX OUT COMMAND...
    step() {
        trustee=$1 from=$2 to=$3
        shift 3
        at 19 election "$@" $pinned -k "$trustee.trustee.key" "$from" --box-digest "$(digest_in box "$from")" -o "$to"
    }
}
step ann 0.box 1.box shuffle
step ann 1.box begun.box skip ben
step cat begun.box 1b.box skip ben
step cat 1b.box 1c.box skip ben
step ann 1c.box 2.box skip ben
cp ann.trustee.key unreleased.key
step cat 2.box final.box shuffle
step ann final.box ann.release release
step cat final.box cat.release release
set -- -e election --json
ringseal election count "$@" final.box --release ann.release --release cat.release --shard 1/1 > count.part
ringseal election count "$@" --merge count.part > count.json
mv unreleased.key ann.trustee.key
mv voter-0001.key voter.key
rm voter-* ./*.ring e.toml ?.ballot [01]*.box 2.box ben.trustee.pub cat.trustee.pub
