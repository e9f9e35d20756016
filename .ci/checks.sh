# What `.ci/run` and `.ci/cross` share.

# Nothing is built twice here, so incremental data would only cost time and disk.
export CARGO_INCREMENTAL=0

# Leaves inlining to the compiler. The results are the same, and the build is several times as quick.
unforced="--cfg abreast_unforced"
# LLVM copies a function's aliasing scopes each time that it inlines it, which would take most of the time.
no_scopes="-C llvm-args=-enable-noalias-to-md-conversion=false"

fail() {
    printf 'error: %s\n' "$*" >&2
    exit 1
}

has_avx512() {
    grep -qw avx512vl /proc/cpuinfo
}

install_packages() {
    local missing=() root=()
    command -v qemu-aarch64 >/dev/null && command -v qemu-x86_64 >/dev/null || missing+=(qemu-user)
    command -v aarch64-linux-gnu-gcc >/dev/null || missing+=(gcc-aarch64-linux-gnu)
    [[ -e /usr/aarch64-linux-gnu/lib/crt1.o ]] || missing+=(libc6-dev-arm64-cross)
    [[ -e /usr/include/embree3 ]] || missing+=(libembree-dev)
    command -v node >/dev/null || missing+=(nodejs)
    python3 -c 'import ensurepip' 2>/dev/null || missing+=(python3-venv)
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || root=(sudo)
    "${root[@]}" apt-get update -qq
    "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
}

# run_check NAME FOLDER: calls `check_NAME` with its log in the folder, prints the gist of that, and exits.
# A check has a process of its own, as `set -e` is off inside a condition.
run_check() {
    check_name=$1 check_log=$2/$1.log
    mkdir -p "$2"
    exec 3>&1
    trap report EXIT
    "check_$check_name" >"$check_log" 2>&1
    exit
}

report() {
    if (($?)); then
        printf '%s\n==> %s FAILED. The whole log is %s\n' "$(tail -n 300 "$check_log")" "$check_name" "$check_log"
    else
        grep -E '^(SKIPPED|==>|test result|[a-z0-9_]+: [0-9a-f]{16},)|ignored, excused| passed' "$check_log" || true
        echo "==> $check_name passed in $SECONDS s"
    fi >&3
}
