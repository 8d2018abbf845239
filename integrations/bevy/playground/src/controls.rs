//! The keyboard, the mouse and any gamepad, as one set of controls.

use bevy::input::InputSystems;
use bevy::input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll, MouseScrollUnit};
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions};

/// +Y is ahead, or up.
#[derive(Resource, Default)]
pub struct Controls {
    pub travel: Vec2,
    pub stick: Vec2,
    pub mouse: Vec2,
    /// Notches of the wheel, toward the player.
    pub zoom: f32,
    // These two are held.
    pub aim: bool,
    pub look_back: bool,
    // The rest were pressed in this frame.
    pub jump: bool,
    pub lock: bool,
    pub strike: bool,
    pub next: bool,
    pub shapes: bool,
    pub pause: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Controls>()
        .add_systems(PreUpdate, (buttons, mouse).chain().after(InputSystems));
}

fn buttons(keys: Res<ButtonInput<KeyCode>>, pads: Query<&Gamepad>, mut controls: ResMut<Controls>) {
    use {GamepadButton as Pad, KeyCode as Key};

    let held = |key, button| keys.pressed(key) || pads.iter().any(|pad| pad.pressed(button));
    let hit =
        |key, button| keys.just_pressed(key) || pads.iter().any(|pad| pad.just_pressed(button));
    let axes = |four: [KeyCode; 4], stick: fn(&Gamepad) -> Vec2| {
        let [up, left, down, right] = four.map(|key| f32::from(keys.pressed(key)));
        let sticks: Vec2 = pads.iter().map(stick).filter(|it| it.length() > 0.15).sum();
        (Vec2::new(right - left, up - down) + sticks).clamp(Vec2::NEG_ONE, Vec2::ONE)
    };
    *controls = Controls {
        travel: axes([Key::KeyW, Key::KeyA, Key::KeyS, Key::KeyD], Gamepad::left_stick),
        stick: axes(
            [Key::ArrowUp, Key::ArrowLeft, Key::ArrowDown, Key::ArrowRight],
            Gamepad::right_stick,
        ),
        aim: held(Key::KeyE, Pad::LeftTrigger2),
        look_back: held(Key::KeyQ, Pad::RightThumb),
        jump: hit(Key::Space, Pad::South),
        lock: hit(Key::KeyQ, Pad::RightThumb),
        strike: hit(Key::KeyF, Pad::West),
        next: hit(Key::Tab, Pad::Select),
        shapes: hit(Key::KeyG, Pad::North),
        pause: hit(Key::KeyP, Pad::Start),
        ..default()
    };
}

/// A click takes the mouse, and Escape gives it back.
fn mouse(
    (keys, buttons): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    (motion, wheel): (Res<AccumulatedMouseMotion>, Res<AccumulatedMouseScroll>),
    mut cursor: Single<&mut CursorOptions>,
    mut controls: ResMut<Controls>,
) {
    if buttons.just_pressed(MouseButton::Left) {
        (cursor.visible, cursor.grab_mode) = (false, CursorGrabMode::Locked);
    } else if keys.just_pressed(KeyCode::Escape) {
        (cursor.visible, cursor.grab_mode) = (true, CursorGrabMode::None);
    } else if !cursor.visible {
        controls.mouse = motion.delta * Vec2::new(1.0, -1.0);
    }
    controls.aim |= buttons.pressed(MouseButton::Right);
    controls.zoom = match wheel.unit {
        MouseScrollUnit::Line => -wheel.delta.y,
        MouseScrollUnit::Pixel => -wheel.delta.y / 50.0,
    };
}
