//! Seeded scenes with known hashes.
