#!/bin/sh
# Wrote the files here, with OpenSSH 9.2. They are test keys, and public.
set -eu

key() { name=$1 && shift && ssh-keygen -q -f "$name" -C "$name@example.org" -N '' "$@"; }
# With a decomposed accent, which OpenSSH does not normalise.
printf 'cafe\314\201 noir\n' > passphrase
locked() { key "$@" -t ed25519 -N "$(cat passphrase)"; }

key alice -t ed25519
key carol -t ed25519 -C 'Carol at home'
key dave -t ed25519 -C ''
locked bob
locked chacha -a 1 -Z chacha20-poly1305@openssh.com
locked gcm -a 1 -Z aes256-gcm@openssh.com
locked des -a 1 -Z 3des-cbc
locked costly -a 2049
key rsa -t rsa -b 1024
key ecdsa -t ecdsa
key pem -t ecdsa -m PEM
ssh-keygen -q -s carol -I alice alice.pub
ssh-keygen -e -f alice.pub | grep -v Comment > alice.ssh2
