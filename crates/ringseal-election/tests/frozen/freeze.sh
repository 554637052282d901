#!/bin/sh
# Writes a new set of an election's files with the `ringseal` on your path: freeze.sh DIRECTORY
# Every later release must open a set, so never change or remove one. Its keys are test keys, and public.
set -eu
mkdir "$1"
cd "$1"
mkdir ballots
ringseal keygen -q voter --count 4
ringseal ring build -q voter-000[12].pub -o light.ring
ringseal ring build -q voter-000[34].pub -o heavy.ring
echo frozen > passphrase
ringseal election trustee -q ann --title 'Frozen Zoë'
ringseal election trustee -q ben --title 'Frozen Zoë' --passphrase-file passphrase
ringseal election trustee -q cat --title 'Frozen Zoë'
cat > open.toml << 'END'
title = "Frozen Zoë"
voters = [{ ring = "light.ring" }, { ring = "heavy.ring", weight = 3 }]
question = [
    { id = "chair", text = "Who chairs?", method = "choice", options = ["Ada", "Bo"] },
    { id = "sites", method = "approval", max = 2, options = ["North", "East", "West"] },
    { id = "motion", method = "schulze", options = ["Aye", "Amend", "No"] },
    { id = "board", method = "stv", seats = 2, options = ["Cy", "Di", "Ed"] },
]
END
cp open.toml sealed.toml
echo 'trustees = { keys = ["ann.trustee.pub", "ben.trustee.pub", "cat.trustee.pub"], threshold = 2 }' >> sealed.toml

for kind in open sealed; do
    digest=$(ringseal election create $kind.toml -o $kind.election 2> /dev/null | sed -n 's/^election digest //p')
    set -- -q -e $kind.election --election-digest "$digest"
    ringseal vote "$@" -k voter-0001.key --answer chair=Ada --answer sites= --answer motion= --answer board=Ed -o ballots/$kind-1
    ringseal vote "$@" -k voter-0003.key --revision 2 --answer chair=Bo --answer sites=North,West \
        --answer 'motion=Amend>Aye=No' --answer 'board=Cy>Di' -o ballots/$kind-3
    ringseal election close "$@" ballots/$kind-* -o $kind.box
done
box=$(ringseal inspect --json sealed.box | sed 's/.*"box":"//; s/".*//')
for name in ann ben cat; do
    ringseal election release "$@" -k $name.trustee.key --passphrase-file passphrase sealed.box --box-digest "$box" -o $name.release
done
set -- -e sealed.election --json
ringseal election close "$@" ballots --shard 1/1 > close.part
ringseal election count "$@" sealed.box --release ann.release --release cat.release --shard 1/1 > count.part
ringseal election count "$@" --merge count.part > sealed.json
ringseal election count -e open.election --json open.box > open.json
rm voter-*.pub voter-000[124].key* ./*.ring ./*.toml cat.trustee.*
