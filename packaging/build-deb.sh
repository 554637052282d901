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

# The docs keep the repository's layout, so that their links hold.
doc=$share/doc/ringseal
install -Dm644 -t "$doc" "$root/README.md" "$root/CHANGELOG.md" "$root/SECURITY.md" "$root"/LICENSE-*
install -Dm644 -t "$doc/docs" "$root"/docs/*.md "$root"/docs/*.svg
install -Dm644 -t "$doc/docs/guides" "$root"/docs/guides/*.md
install -Dm644 -t "$doc/docs/spec" "$root"/docs/spec/*.md
install -Dm755 -t "$doc/examples" "$root"/examples/*.sh
"$root/packaging/notices.sh" > "$doc/THIRD-PARTY-NOTICES"
cat - "$root/LICENSE-MIT" > "$doc/copyright" << EOF
ringseal is under the MIT licence, which follows, or at your choice the Apache
License 2.0, which is in /usr/share/common-licenses/Apache-2.0.

The program holds other people's libraries. Their licences and copyright
notices are in THIRD-PARTY-NOTICES, beside this file.

EOF

version=$(package/usr/bin/ringseal --version | cut -d ' ' -f 2)
maintainer="${DEBFULLNAME:-ringseal maintainers} <${DEBEMAIL:-nobody@ringseal.invalid}>"
date=$(date -uR -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")
printf 'ringseal (%s) unstable; urgency=medium\n\n  * Version %s. The manual is in docs/.\n\n -- %s  %s\n' \
    "$version" "$version" "$maintainer" "$date" | gzip -9n > "$doc/changelog.gz"

# dpkg-shlibdeps insists on a source package's control file, even an empty one.
mkdir debian package/DEBIAN
touch debian/control
depends=$(dpkg-shlibdeps -O package/usr/bin/ringseal 2> shlibdeps.log) || { cat shlibdeps.log >&2 && exit 1; }
architecture=$(dpkg --print-architecture)
cat > package/DEBIAN/control << EOF
Package: ringseal
Version: $version
Architecture: $architecture
Maintainer: $maintainer
Installed-Size: $(du -sk package/usr | cut -f 1)
Depends: ${depends#*=}
Section: utils
Priority: optional
Description: linkable ring signatures
 Sign a file as one of a group without showing which member signed, tell whether
 two signatures share a signer, and hold anonymous elections.
EOF

deb=$target/debian/ringseal_${version}_$architecture.deb
dpkg-deb --root-owner-group --build package "$deb" >&2
echo "$deb"
