#!/bin/sh
# Writes twelve maintainers' list, keys and vouchers, and the vouchers of those who cheat, into the
# current directory. It needs ringseal, OpenSSH 10.5, OpenSSL 3 and Python. The SSH keys are thrown away.
set -eu
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
ssh=$(mktemp -d)
trap 'rm -rf "$ssh"' EXIT
mkdir keys cheats
: > allowed_signers

# The tests make the secret keys again from the same seeds.
number=0
for name in ada bo cy di ed flo gus hal ivy jo kim lee spare; do
    number=$((number + 1))
    printf '%064d' $number > "$ssh/seed"
    ringseal keygen -q --seed-file "$ssh/seed" "$ssh/ring-$name"
    cp "$ssh/ring-$name.pub" keys/$name.pub
done
mv keys/spare.pub cheats/

# make_key KEY ARGUMENTS..., list NAME KEY, vouch KEY FILE VOUCHER ARGUMENTS...
make_key() { key=$1; shift; ssh-keygen -q -N '' -C '' -f "$ssh/$key" "$@"; }
list() { echo "$1@example.org $(cut -d ' ' -f 1,2 "$ssh/$2.pub")" >> allowed_signers; }
vouch() { key=$1 file=$2 out=$3; shift 3; ssh-keygen -q -Y sign -n ringseal -f "$ssh/$key" "$@" < "$file" > "$out"; }

make_key ada -t rsa
make_key bo -t rsa -b 2048
make_key cy -t ecdsa -b 256
make_key di -t ecdsa -b 384
make_key ed -t ecdsa -b 521
make_key gus -t ed25519
make_key hal -t rsa -b 4096
for key in flo flo-laptop stranger; do make_key $key -t ed25519; done
for key in kim lee; do make_key $key -t mldsa44-ed25519; done

for name in ada cy di ed flo kim lee; do vouch $name keys/$name.pub keys/$name.pub.sig; done
vouch bo keys/bo.pub keys/bo.pub.sig -O hashalg=sha256
for name in gus hal; do
    # With its file gone, only the agent has the key.
    # shellcheck disable=SC2016 # The inner shell expands these.
    ssh-agent -a "$ssh/$name.agent" sh -euc 'ssh-add -q "$0"; rm "$0"; ssh-keygen -q -Y sign -n ringseal -f "$0.pub" "$1"' \
        "$ssh/$name" keys/$name.pub
done
python3 "$here/by_hand.py" sk-ed25519 keys/ivy.pub "$ssh/ivy.pub" keys/ivy.pub.sig
python3 "$here/by_hand.py" sk-ecdsa keys/jo.pub "$ssh/jo.pub" keys/jo.pub.sig

for name in ada bo cy di ed flo gus hal ivy jo kim lee; do
    list $name $name
    ssh-keygen -q -Y verify -n ringseal -f allowed_signers -I $name@example.org -s keys/$name.pub.sig < keys/$name.pub
done
python3 "$here/by_hand.py" rename keys/lee.pub "$ssh/lee.pub" keys/lee.pub.sig
sed -i '/^lee@/d' allowed_signers
list lee lee
list flo flo-laptop

vouch stranger cheats/spare.pub cheats/spare-by-stranger.sig
vouch flo-laptop cheats/spare.pub cheats/spare-by-flo.sig
vouch flo keys/ada.pub cheats/ada-by-flo.sig
ssh-keygen -q -Y sign -n git -f "$ssh/flo" < keys/flo.pub > cheats/flo-for-git.sig
sed 's/$/\r/' keys/flo.pub > "$ssh/crlf"
vouch flo "$ssh/crlf" cheats/flo-on-windows.sig

for kind in rsa-sha1 rsa-768; do
    python3 "$here/by_hand.py" $kind cheats/spare.pub cheats/$kind.ssh cheats/spare-by-$kind.sig
    sed 's/^/max /' cheats/$kind.ssh > "$ssh/weak"
    if ssh-keygen -q -Y verify -n ringseal -f "$ssh/weak" -I max -s cheats/spare-by-$kind.sig < cheats/spare.pub 2> /dev/null; then
        echo "OpenSSH takes $kind" >&2
        exit 1
    fi
done
