//! Other Rust code, with its own panic handler and allocator, to link beside the library.

#[unsafe(no_mangle)]
extern "C" fn other_rust_digits(number: u32) -> u32 {
    number.to_string().len() as u32
}
