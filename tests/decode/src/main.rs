//! Decodes the `defmt` frames on standard input, with the strings in the ELF file that is named.

use std::error::Error;
use std::io::Read;

use defmt_decoder::{DecodeError, Table};

fn main() -> Result<(), Box<dyn Error>> {
    let elf = std::fs::read(std::env::args().nth(1).ok_or("name the ELF file")?)?;
    let table = Table::parse(&elf)?.ok_or("the file has no defmt strings")?;
    let (mut decoder, mut bytes) = (table.new_stream_decoder(), Vec::new());
    std::io::stdin().read_to_end(&mut bytes)?;
    decoder.received(&bytes);
    loop {
        match decoder.decode() {
            Ok(frame) => println!("{}", frame.display_message()),
            Err(DecodeError::UnexpectedEof) => return Ok(()),
            Err(error) => return Err(error.into()),
        }
    }
}
