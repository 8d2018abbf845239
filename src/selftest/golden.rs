//! The hash of each scene. After a deliberate change, `.ci/cross renew` writes this file.

pub(super) const HASHES: &[(&str, u64)] = &[
    ("math", 0xb4659388a127503c),
    ("damp", 0xf290611db8696549),
    ("translate_to", 0xfa4feb37ea17c838),
    ("translate_into", 0x6b023a0e1e175446),
    ("look_at", 0x13b946b44fceae5f),
    ("rotate_to", 0x06b8ed182ffd8d12),
    ("rotate_into", 0xef6af11b6ce100fc),
    ("rotate_newton", 0x468b7c3be6c670e7),
    ("rotate_levenberg_marquardt", 0x0cd70e20294ea377),
    ("leash_position", 0x836dad214c4358f1),
    ("leash_angle", 0x11ed1fe289d2c802),
    ("fit_about", 0x1d4b08c223078a64),
    ("fit_closest", 0x52e4ceeb612836c1),
    ("fit_zoom", 0x2caf1d0799bda7a7),
    ("follow", 0xc063d513b7c4f293),
    ("aim", 0x9bba5964e5b2a4ad),
    ("leash", 0xae8ea58f3082cde2),
    ("fit", 0xd9dd45281f5bf4a0),
    ("rollback", 0x318951959f1aac29),
];
