//! Compiles and runs every Rust snippet of the README and the manual.

macro_rules! pages {
    ($($page:ident $path:literal)+) => {
        $(#[doc = include_str!(concat!("../", $path))] mod $page {})+
    };
}

pages! {
    readme "README.md"
    action "docs/action.md"
    animated "docs/animated.md"
    batching "docs/batching.md"
    clear_shot "docs/clear-shot.md"
    debug "docs/debug.md"
    determinism "docs/determinism.md"
    director "docs/director.md"
    dynamic "docs/dynamic.md"
    effects "docs/effects.md"
    embedded "docs/embedded.md"
    flat "docs/2d.md"
    gltf "docs/gltf.md"
    many_cameras "docs/many-cameras.md"
    migrating "docs/migrating.md"
    rails "docs/rails.md"
    rigs "docs/rigs.md"
    scenes "docs/scenes.md"
    sight "docs/sight.md"
    solvers "docs/solvers.md"
    split_screen "docs/split-screen.md"
    time_and_space "docs/time-and-space.md"
    vehicles "docs/vehicles.md"
    views "docs/views.md"
    vr "docs/vr.md"
}
