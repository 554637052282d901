#!/bin/sh
# Has the command make the files that the tests of the page and of both packages use.
# Usage: fixtures.sh RINGSEAL NEW-FOLDER
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")/../.." && pwd)
mkdir "$2"
cp "$1" "$2/ringseal"
cp -R "$root/tests/frozen" "$root/tests/openssh" "$root/tests/other-tools" "$2"
cd "$2"

ring() {
    mkdir "$1"
    ./ringseal keygen -q "$1/key" --scheme "$2" --count "$3"
    ./ringseal ring build -q "$1" -o "$1.ring"
}
for scheme in lattice compact mldsa clsag lsag dory; do ring $scheme $scheme 3; done
ring members lattice 24
ring patrons lattice 10

for trustee in ann bo cy; do ./ringseal election trustee -q $trustee --title 'Riverside Allotments 2027'; done
cat > board.toml << 'END'
title = "Riverside Allotments 2027"
voters = [{ ring = "members.ring" }, { ring = "patrons.ring", weight = 2 }]
trustees = { keys = ["ann.trustee.pub", "bo.trustee.pub", "cy.trustee.pub"], threshold = 2 }

[[question]]
id = "board"
text = "Who should sit on the board?"
method = "stv"
seats = 2
options = ["Ada Okafor", "Bo Lindqvist", "Cy Fernández-Whitaker", "Di Zhang"]

[[question]]
id = "fee"
text = "Should the yearly fee rise to £40?"
method = "choice"
options = ["Yes", "No"]

[[question]]
id = "works"
text = "Which works should we pay for?"
method = "approval"
max = 2
options = ["A new gate", "Water tanks", "Beehives"]

[[question]]
id = "day"
text = "When should we meet?"
method = "schulze"
options = ["Monday", "Thursday", "Saturday"]
END
./ringseal election create -q board.toml -o board.election

# Open ballots, a small ring, and texts that must stay text.
cat > lunch.toml << 'END'
title = "<img src=x onerror=alert(1)> Lunch"
voters = [{ ring = "compact.ring" }]
question = [{ id = "constructor", text = "</h3><script>alert(1)</script>", method = "choice", options = ["<b Soup\\", "__proto__"] }]
END
./ringseal election create -q lunch.toml -o lunch.election
