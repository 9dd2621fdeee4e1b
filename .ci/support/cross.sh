# shellcheck shell=bash
# Builds for another system.
source .ci/lib.sh

# It is used only where rustup has not supplied the target.
CONDA_RUST=1.96
cross_folder=$(realpath "${CARGO_TARGET_DIR:-target}")/cross

has_target() {
    [[ -d $(rustc --print target-libdir --target "$1" 2>/dev/null) ]]
}

# usage: cross_cargo TARGET COMMAND ARGUMENTS...
cross_cargo() {
    local target=$1 command=("$2" --locked --target "$1" --target-dir "$cross_folder")
    shift 2
    if has_target "$target"; then
        cargo "${command[@]}" "$@"
        return
    fi
    # conda-forge has no standard library for these targets in a recent version, but it has the source of one.
    local conda=${XDG_CACHE_HOME:-$HOME/.cache}/terra/rust-source-$CONDA_RUST
    if [[ ! -x $conda/bin/cargo ]]; then
        command -v micromamba >/dev/null || fail "Rust has no $target target here. Add it with: rustup target add $target"
        micromamba create --yes --quiet --prefix "$conda" --channel conda-forge "rust=$CONDA_RUST" "rust-src=$CONDA_RUST"
    fi
    (
        export PATH=$conda/bin:$PATH RUSTC_BOOTSTRAP=1
        [[ $target != *windows-gnu ]] || build_startup_objects "$target"
        cargo -Z build-std "${command[@]}" "$@"
    )
}

# MinGW's programs begin and end with two objects that come with the standard library, and that cargo does not build.
build_startup_objects() {
    local name rustlib
    rustlib=$(rustc --print sysroot)/lib/rustlib
    mkdir -p "$rustlib/$1/lib"
    for name in rsbegin rsend; do
        rustc --target "$1" --emit obj "$rustlib/src/rust/library/rtstartup/$name.rs" -o "$rustlib/$1/lib/$name.o"
    done
}
