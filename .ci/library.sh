# Lets a loose Rust file be compiled against the library that `cargo test --all-features` builds.

source .ci/apt.sh

# Sets $externs to rustc's options for the library, and for the crates that its manual and its
# examples use.
find_library() {
    local found
    need jq:jq
    found=$(cargo build --quiet --locked --profile test --all-features --examples \
        --message-format json-render-diagnostics | jq -r '
        select(.target.kind == ["lib"] and .reason == "compiler-artifact")
        | select(.target.name == "viewrig" or (.package_id | test("#(glam@0.28|defmt@1|mint@|openxr-sys@|parry3d@)")))
        | "--extern=\(.target.name)=\(.filenames[0])"')
    mapfile -t externs <<<"$found"
    externs+=(--edition 2024 -L "dependency=$(realpath "${CARGO_TARGET_DIR:-target}")/debug/deps")
}
