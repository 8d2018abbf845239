//! The blend tree.
