#!/bin/sh
# Wrote the files here, with OpenSSH 10.5, OpenSSL 3.6 and PuTTY 0.78. They are test keys, and public.
set -eu

echo 'plum river' > passphrase
printf 'caf\351\n' > latin-1
ssh() { name=$1 && shift && ssh-keygen -q -f "$name" -C "$name" -N '' "$@"; }
ssh ssh44 -t mldsa44-ed25519
ssh ssh44-locked -t mldsa44-ed25519 -a 1 -N "$(cat passphrase)"
ssh ssh-latin-1 -t ed25519 -a 1 -N "$(cat latin-1)"

pair() {
    name=$1 && shift
    openssl genpkey -out "$name.key" -algorithm "$@"
    openssl pkey -in "$name.key" -pubout -out "$name.pem"
}
for set in 44 65 87; do pair ml$set ML-DSA-$set; done
pair ed ED25519
pair p256 EC -pkeyopt ec_paramgen_curve:P-256
openssl pkey -in ml65.key -pubout -outform DER -out ml65.der
openssl pkcs8 -topk8 -in ml65.key -nocrypt -outform DER -out ml65-der.key
openssl pkey -in ml87.key -aes256 -passout file:passphrase -out ml87-locked.key
openssl pkcs8 -topk8 -in ml44.key -scrypt -outform DER -passout file:passphrase -out ml44-scrypt.key
for form in seed-only priv-only; do
    openssl pkey -in ml44.key -provparam ml-dsa.output_formats=$form -out ml44-$form.key
done

# With a comment of 13 bytes, the export ends in a whole block of padding.
puttygen -q -t ed25519 -C thirteen-byte --new-passphrase passphrase -o putty.ppk
puttygen putty.ppk --old-passphrase passphrase -O private-openssh-new -o putty
puttygen putty.ppk -L > putty.pub

# ml87 is the authority of ml44.
certify() {
    key=$1 && file=$2 && shift 2
    openssl req -new -x509 -key "$key.key" -subj "/CN=Holder of $key" -out "$file" \
        -not_before 20200101000000Z -not_after 29990101000000Z "$@"
}
certify ml87 ml87.crt
certify ml44 ml44.crt -CA ml87.crt -CAkey ml87.key
certify ml65 ml65.cer -outform DER
certify ed ed.crt
certify ed ed-expired.crt -not_after 20210101000000Z
openssl req -new -key ed.key -subj /CN=ed -out ed.csr
openssl pkcs12 -export -inkey ed.key -in ed.crt -passout file:passphrase -out ed.p12
openssl crl2pkcs7 -nocrl -certfile ed.crt -outform DER -out ed.p7b
openssl ec -in p256.key -outform DER -out p256-sec1.key
