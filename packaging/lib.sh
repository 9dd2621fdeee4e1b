# shellcheck shell=bash
# What the packaging scripts share.

root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck disable=SC2034 # The scripts use it.
version=$(cargo pkgid --manifest-path "$root/Cargo.toml" --package terra | tr -d '\r' | sed 's/.*[#@]//')

# Puts the manual, and the licences of a build for TARGET, into FOLDER.
copy_documents() {
    local folder=$1 target=$2
    mkdir -p "$folder"
    cp -R "$root"/{README.md,LICENSE-APACHE,LICENSE-MIT,docs} "$folder"
    "$root/packaging/notices" "$target" >"$folder/THIRD-PARTY.txt"
}
