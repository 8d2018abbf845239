//! Prints the instruction set and the hash of both self-tests, which is the exclusive or of theirs.
//! With `director` it prints that one's alone, and with `renew` the golden hashes.

use std::process::ExitCode;

use viewrig::{lane, selftest};

#[cfg(not(target_family = "wasm"))]
fn print(line: &str) {
    println!("{line}");
}

#[cfg(target_family = "wasm")]
fn print(line: &str) {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn put(byte: u8);
    }
    line.bytes().chain(*b"\n").for_each(|byte| put(byte));
}

#[cfg(feature = "scalar")]
fn print_golden() {
    use selftest::kit::{FuzzRng, each_directed_scene, each_scene};

    print(
        "//! The hash of each scene. After a deliberate change, `.ci/cross renew` writes this file.",
    );
    print("\npub(super) const HASHES: &[(&str, u64)] = &[");
    let row = |name: &str, play: fn(&mut FuzzRng<'_>) -> u64| {
        print(&format!("    ({name:?}, {:#018x}),", play(&mut FuzzRng::for_scene(name))));
    };
    each_scene::<f32>(row);
    each_directed_scene(row);
    print("];");
}

fn main() -> ExitCode {
    #[cfg(feature = "scalar")]
    if std::env::args().any(|argument| argument == "renew") {
        print_golden();
        return ExitCode::SUCCESS;
    }
    if std::env::args().any(|argument| argument == "director") {
        return report(selftest::run_director());
    }
    // Each width is slow to compile, so a build checks its own and the builds check them all.
    #[cfg(not(feature = "scalar"))]
    let result = selftest::run_at::<lane::Native>();
    #[cfg(feature = "scalar")]
    let result = selftest::run();
    #[cfg(feature = "widest")]
    let result = result
        .and(selftest::run_at::<lane::F32x4>())
        .and(selftest::run_at::<lane::F32x8>())
        .and(selftest::run_at::<lane::F32x16>());
    report(result.and_then(|hash| Ok(hash ^ selftest::run_director()?)))
}

fn report(result: Result<u64, selftest::Mismatch>) -> ExitCode {
    match result {
        Ok(hash) => {
            print(&format!("{} {hash:016x}", lane::INSTRUCTION_SET));
            ExitCode::SUCCESS
        }
        Err(mismatch) => {
            print(&mismatch.to_string());
            ExitCode::FAILURE
        }
    }
}
