//! Cameras in glTF files.
