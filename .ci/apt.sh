# need COMMAND_OR_PATH:PACKAGE...: installs the Debian package of each one that is missing.
need() {
    local pair missing=() root=()
    for pair; do
        [[ -e ${pair%:*} ]] || command -v "${pair%:*}" >/dev/null || missing+=("${pair#*:}")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || root=(sudo)
    # Checks run side by side, and apt takes one caller at a time.
    (
        flock 9
        "${root[@]}" apt-get update -qq
        "${root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq -y --no-install-recommends "${missing[@]}"
    ) 9</etc/apt >&2
}
