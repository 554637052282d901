#!/bin/sh
# Has the command make the files that the tests of the page and of both packages use.
# Usage: fixtures.sh RINGSEAL NEW-FOLDER     (it needs faketime)
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")/../.." && pwd)
mkdir "$2"
cp "$1" "$2/ringseal"
cp -R "$root/tests/frozen" "$root/tests/openssh" "$root/tests/other-tools" "$root/tests/vouchers" "$2"
cp -R "$root/crates/ringseal-election/tests/frozen/unsafe-terms" "$root/bindings/shared/bad-inputs.json" "$2"
cp -R "$root/crates/ringseal-election/tests/frozen" "$2/frozen-elections"
cd "$2"

ring() {
    mkdir "$1"
    ./ringseal keygen -q "$1/key" --scheme "$2" --count "$3"
    ./ringseal ring build -q "$1" -o "$1.ring"
}
for scheme in lattice compact mldsa clsag lsag dory; do ring $scheme $scheme 3; done
ring members lattice 24
ring patrons lattice 10

# The tests vote by the real clock, and set a trustee's forward.
closes=2099-03-01T18:00:00Z
for trustee in ann bo cy; do
    ./ringseal election trustee -q $trustee --title 'Riverside Allotments 2027' --closes $closes
done
cat > board.toml << END
title = "Riverside Allotments 2027"
closes = $closes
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

sed 's/^trustees.*/ballots = "open"/' board.toml > open.toml
./ringseal election create -q open.toml -o open.election

# The packages' tests add trustees of their own.
cat > agm.toml << END
title = "AGM"
closes = $closes
members = 30
quorum = "1/10"
voters = [{ ring = "members.ring" }]
question = [
    { id = "bylaw", method = "motion", majority = "2/3" },
    { id = "chair", method = "stv", options = ["Gus", "Hal", "Ida"] },
    { id = "ideas", method = "text", max = 40 },
]
END

# Open ballots, a small ring, and texts that must stay text.
cat > lunch.toml << 'END'
title = "<img src=x onerror=alert(1)> Lunch"
ballots = "open"
voters = [{ ring = "compact.ring" }]
question = [{ id = "constructor", text = "</h3><script>alert(1)</script>", method = "choice", options = ["<b Soup\\", "__proto__"] }]
END
./ringseal election create -q lunch.toml -o lunch.election

# The files of bad-inputs.json.
mkdir bad
printf yes > bad/yes
printf no > bad/no
printf 'yes\r\n' > bad/yes-saved
sign() {
    out=$1
    shift
    ./ringseal sign -q -k lattice/key-0001.key -r lattice.ring -o "bad/$out" "$@"
}
sign yes.sig bad/yes
sign scoped.sig --scope chosen bad/yes
sign yes.asc --scope poll --attach bad/yes
sign no.asc --scope poll --attach bad/no
head -c 300 bad/yes.sig > bad/cut.sig
head -n 60 bad/yes.asc > bad/cut.asc
: > bad/empty
reply() {
    echo 'Once more:' && cat "$1" && sed 's/^/> /' "$2"
}
reply bad/yes.asc bad/yes.asc > bad/twice.txt
reply bad/no.asc bad/yes.asc > bad/both.txt
mkdir bad/one bad/two
cp lattice/key-0001.pub bad/one/ann.pub
cp lattice/key-0002.pub bad/two/Ann.pub
./ringseal ring build -q other-tools/ml44.pem other-tools/ml65.pem -o bad/large-key.ring
grep -E '^(bo|cy|flo)@' vouchers/allowed_signers > bad/allowed_signers
./ringseal ring build -q --people bad/allowed_signers vouchers/keys/bo.* vouchers/keys/cy.* -o bad/people.ring
cp vouchers/keys/flo.pub bad/flo.pub
cp vouchers/cheats/flo-for-git.sig bad/flo.pub.sig

digest_of() {
    ./ringseal inspect --json "$1" | sed "s/.*\"$2\":\"//; s/\".*//"
}
act() {
    step=$1 key=bad/$2-$3.key given=$4 out=$5
    shift 5
    faketime 2099-03-03 ./ringseal election "$step" "$@" -k "$key" "$given" --box-digest "$(digest_of "$given" box)" -o "$out"
}
set -- -q -e board.election --election-digest "$(digest_of board.election election)"
cp members/key-0024.key bad/voter.key
for fee in Yes No; do
    ./ringseal vote "$@" -k bad/voter.key --answer fee=$fee --answer board= --answer works= --answer day= -o bad/$fee.ballot
done
reply bad/No.ballot bad/Yes.ballot > bad/reply.txt
{ printf 'From: nia@example.org\nSubject: Mine\nContent-Transfer-Encoding: base64\n\n' && base64 bad/No.ballot; } > bad/ballot.eml
for box in Yes No; do
    ./ringseal election close --early "$@" bad/$box.ballot -o bad/$box-closed.box
    last=bad/$box-closed.box
    for trustee in ann bo cy; do
        # Only a copy of a trustee's key can act on a second box.
        cp $trustee.trustee.key bad/$trustee-$box.key
        act shuffle $trustee $box $last bad/$box-$trustee.box "$@"
        last=bad/$box-$trustee.box
    done
    mv $last bad/$box.box
    for trustee in ann bo; do act release $trustee $box bad/$box.box bad/$trustee-$box.release "$@"; done
done
head -c 30000 bad/Yes-ann.box > bad/cut.box
head -n 20 bad/bo-Yes.release > bad/cut.release
