#!/bin/sh
# Builds a Debian package with the command, its man pages and its completions, and prints its path.
# It needs Rust and dpkg-dev. DEBFULLNAME and DEBEMAIL name the package's maintainer.
set -eu
umask 022

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}
cargo build --release --locked --manifest-path "$root/Cargo.toml" --target-dir "$target"
mkdir -p "$target/debian"
target=$(CDPATH='' cd -- "$target" && pwd)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
share=package/usr/share
install -Ds "$target/release/ringseal" package/usr/bin/ringseal
install -Dm644 -t "$share/man/man1" "$root"/man/*.1
gzip -9n "$share"/man/man1/*.1
install -Dm644 "$root/completions/ringseal.bash" "$share/bash-completion/completions/ringseal"
install -Dm644 -t "$share/zsh/vendor-completions" "$root/completions/_ringseal"
install -Dm644 -t "$share/fish/vendor_completions.d" "$root/completions/ringseal.fish"
install -Dm644 -t "$share/doc/ringseal" "$root"/docs/*.md "$root"/docs/*.svg "$root/SECURITY.md"
install -Dm644 -t "$share/doc/ringseal/guides" "$root"/docs/guides/*.md
install -Dm755 -t "$share/doc/ringseal/examples" "$root"/examples/*.sh
{
    echo "ringseal is under the MIT licence or the Apache License 2.0, at your choice."
    find "$root" -maxdepth 1 -name 'LICENSE*' -exec cat {} +
} > "$share/doc/ringseal/copyright"

# dpkg-shlibdeps insists on a source package's control file, even an empty one.
mkdir debian package/DEBIAN
touch debian/control
depends=$(dpkg-shlibdeps -O package/usr/bin/ringseal 2> shlibdeps.log) || { cat shlibdeps.log >&2 && exit 1; }
version=$(package/usr/bin/ringseal --version | cut -d ' ' -f 2)
architecture=$(dpkg --print-architecture)
cat > package/DEBIAN/control << EOF
Package: ringseal
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-$(id -un)} <${DEBEMAIL:-$(id -un)@localhost}>
Installed-Size: $(du -sk package/usr | cut -f 1)
Depends: ${depends#*=}
Section: utils
Priority: optional
Description: linkable ring signatures
 Sign a file as one of a group without showing which member signed, tell whether
 two signatures share a signer, and count anonymous votes.
EOF

deb=$target/debian/ringseal_${version}_$architecture.deb
dpkg-deb --root-owner-group --build package "$deb" >&2
echo "$deb"
