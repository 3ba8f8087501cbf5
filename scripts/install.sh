# shellcheck shell=bash
# Ways to install things. Sourced by setup.sh, which sets `root` and `tools`.

say() {
    echo "luxel set-up: $*" >&2
}

fail() {
    say "error: $*"
    exit 1
}

have() {
    command -v "$1" >/dev/null
}

# Installs those of the Debian packages that are missing. Without dpkg it does nothing, and CMake
# will name what it lacks.
apt_install() {
    have dpkg-query || return 0
    local installed package missing=() as_root=()
    installed=$(dpkg-query --show --showformat '${Package} ${db:Status-Status}\n' "$@" 2>/dev/null) || true
    for package; do
        [[ $'\n'$installed == *$'\n'"$package installed"* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    say "installing with apt: ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    if { ((EUID == 0)) || have sudo; } && {
        # One dead source fails the update, though the others may have all that is needed.
        "${as_root[@]}" apt-get update -qq || true
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq --no-install-recommends "${missing[@]}"
    }; then
        return 0
    fi
    say "could not install them. As root, run: apt-get update && apt-get install ${missing[*]}"
    return 1
}

# A tool's stamp holds its path as well as its version, because conda writes paths into files.
is_installed() {
    local folder=${tools:?}/$1
    [[ -f $folder/installed && $(<"$folder/installed") == "$folder ${*:2}" ]]
}

# install_tool INSTALLER NAME ARGUMENT... calls INSTALLER .tools/NAME ARGUMENT..., once.
install_tool() {
    local folder=$tools/$2
    is_installed "${@:2}" && return 0
    rm -rf "$folder"
    "$1" "$folder" "${@:3}" || return 1
    echo "$folder ${*:3}" >"$folder/installed"
}

from_pypi() {
    python3 -m pip --version &>/dev/null || apt_install "${pip_package:?}" || return 1
    say "installing with pip into $1: ${*:2}"
    PIP_ROOT_USER_ACTION=ignore python3 -m pip install --quiet --disable-pip-version-check --target "$@"
}

# A user's own conda program knows their mirrors. Without one, conda's installer library comes from PyPI.
from_conda_forge() {
    local conda
    if conda=$(command -v micromamba || command -v mamba || command -v conda); then
        say "installing with ${conda##*/} into $1: ${*:2}"
        "$conda" create --yes --quiet --override-channels --channel conda-forge --prefix "$@"
    else
        install_tool from_pypi rattler "${rattler_wheel:?}" || return 1
        say "installing from conda-forge into $1: ${*:2}"
        PYTHONPATH=$tools/rattler python3 "${root:?}/scripts/conda_install.py" "$@"
    fi
}
