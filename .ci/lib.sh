# shellcheck shell=bash
# Helpers for .ci/run and the checks beside it.

# Installs whichever of these Debian packages are missing.
need() {
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

fail() {
    echo "error: $*" >&2
    exit 1
}

# Puts a program from conda-forge on the path, unless it is there already.
need_from_conda() {
    command -v "$1" >/dev/null && return
    local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/terra/$1
    if [[ ! -x $prefix/bin/$1 ]]; then
        command -v micromamba >/dev/null || fail "this check needs $1, or micromamba to fetch it"
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$1"
    fi
    PATH=$PATH:$prefix/bin
}
