//! A level that is written in a game's axes is the level that is written in the library's.

use viewrig::scene::preview::Preview;
use viewrig::vec3;

use super::{refusal, scene};

/// A file's top, the index and the sign of the library's X, Y and Z in it, and its unit.
struct World(&'static str, [(usize, f64); 3], f64);

const NATIVE: World = World("", [(0, 1.0), (1, 1.0), (2, 1.0)], 1.0);

impl World {
    /// Fills in native numbers: `<P..>` is a point, `<D..>` a direction, `<S..>` a size, `<L..>`
    /// lengths, `<B..>` a box's corners, `<G..>` a prism's corner and `<H..>` its heights. `<Q>` is the
    /// ground's plane.
    fn write(&self, template: &str) -> String {
        let Self(top, axes, unit) = *self;
        let turned = |native: &[f64], scale: f64| {
            let mut own = [0.0; 3];
            axes.iter().zip(native).for_each(|((at, sign), part)| own[*at] = sign * part * scale);
            own
        };
        let mut parts = template.split('<');
        let mut text = format!("{top}\n{}", parts.next().unwrap());
        for (mark, rest) in parts.map(|part| part.split_once('>').unwrap()) {
            let given: Vec<f64> = mark[1..].split_whitespace().flat_map(str::parse).collect();
            text += &match (&mark[..1], &given[..]) {
                ("P", _) => format!("{:?}", turned(&given, unit)),
                ("D", _) => format!("{:?}", turned(&given, 1.0)),
                ("S", _) => format!("{:?}", turned(&given, unit).map(f64::abs)),
                ("L", [one]) => format!("{:?}", one * unit),
                ("L", _) => format!("{:?}", Vec::from_iter(given.iter().map(|it| it * unit))),
                ("H", [low, high]) if axes[1].1 < 0.0 => {
                    format!("{:?}", [-high * unit, -low * unit])
                }
                ("H", [low, high]) => format!("{:?}", [low * unit, high * unit]),
                ("Q", _) => ["'yz'", "'xz'", "'xy'"][axes[1].0].into(),
                ("G", &[x, z]) => {
                    let mut corner = turned(&[x, 0.0, z], unit).to_vec();
                    corner.remove(axes[1].0);
                    format!("{corner:?}")
                }
                _ => {
                    let (a, b) = (turned(&given[..3], unit), turned(&given[3..], unit));
                    let ends =
                        [0, 1, 2].map(|i| if a[i] < b[i] { (a[i], b[i]) } else { (b[i], a[i]) });
                    format!("min = {:?}, max = {:?}", ends.map(|it| it.0), ends.map(|it| it.1))
                }
            };
            text += rest;
        }
        text
    }

    /// Every number of every frame's shot and views.
    fn play(&self, template: &str) -> Vec<f32> {
        let scene = scene(&self.write(&format!("{template}\n{STAGE}")));
        let mut preview = Preview::new(&scene).unwrap();
        let frames =
            std::iter::from_fn(|| Some([&[preview.step()?.shot], preview.views()].concat()));
        frames.flatten().flat_map(|shot| common::bits(&shot)).map(f32::from_bits).collect()
    }
}

const STAGE: &str = "
    [preview]
    duration = 1
    rate = 24
    scenery = [
        { box = { center = <P 0 2 5>, size = <S 9 8 0.5>, rotation = [0, 20, 0] } },
        { cylinder = { base = <P 3 0 2>, radius = <L 0.5>, height = <L 6> } },
        { sphere = { center = <P -2 3 3>, radius = <L 1> } },
    ]
    [actors.hero]
    height = <L 2>
    path = [{ time = 0, position = <P -2 0 1> }, { time = 1, position = <P 3 0.5 -2>, jump = <L 1> }]
    [actors.ogre]
    position = <P 1 0 -6>
    [[events]]
    time = 0.25
    zoom = <L 2>
";

const LEVELS: [&str; 12] = [
    "[cameras.a]
    rig = 'composer'
    start = true
    pitch = -90
    distance = <L 4>
    damping = [0, 0.1, 0.4]
    look_ahead_facing = <L 1>
    rooms = { plane = <Q>, origin = <P 0 1 0>, shapes = [{ polygon = [<G -5 -4>, <G 5 -3>, <G 6 4>, <G -5 3>] }] }",
    "cameras.a = { rig = 'chase', start = true, arm = <P 1 2 5>, max_lag = <L 1>, drift = 0.5, drift_speed = <L 9> }",
    "cameras.a = { rig = 'follow', start = true, arm = <P 1 2 7>, look_ahead = 0.5, look_ahead_limit = <L 0.5> }
    effects.collision = { radius = <L 0.25>, pivot = <P 0 0.25 0> }
    effects.shake.translation = <P 0.125 0.25 0.5>
    effects.bounds.volume.box = { <B -1 0 -3 2 3.25 9> }",
    "cameras.a = { rig = 'orbit', start = true, shoulder = <L 0.5 0.25>, distance_limits = <L 1 5.5> }
    lens = { near = <L 0.25>, far = <L 20000> }",
    "cameras.a = { rig = 'dynamic', start = true, dolly.rail = 'r', distance = <L 6>, dolly_speed = <L 2> }
    rails.r.points = [<P -9 3 8>, <P 0 5 9>, <P 9 3 4>]",
    "cameras.a = { rig = 'aim', start = true, eye = <P 4 5 6> }
    effects.bounds.volume.convex = { inside = <P 0 1 0>, faces = [{ point = <P 0 0 3>, normal = <D 0 1 2> }] }",
    "cameras.a = { rig = 'follow', start = true, priority = -1 }
    cameras.b = { rig = 'leash', distance = <L 3>, blend_in = 0.25 }
    cameras.c = { rig = 'lock-on', blend_in = 0.25 }
    zones.z.prism = { corners = [<G -1 -4>, <G 2 -4>, <G 2 4>, <G -1 3>], heights = <H -0.5 9> }
    zones.z.margin = <L 0.5>
    zones.z.cameras = [{ name = 'b', along = <D 1 0 -0.5> }, { name = 'c', inward = <L 2> }]",
    "[cameras.a]
    rig = 'animated'
    start = true
    anchor = { position = <P 1 2 3>, rotation = [5, 30, 0] }
    lens.orthographic_height = <L 4>
    clip.position = { times = [0, 1], points = [<P 0 0 5>, <P 1 2 3>] }
    clip.field_of_view = 'sizes'
    animate = { focus = 'sizes', up = { times = [0, 1], points = [<D 0 1 0>, <D 1 2 0>] } }
    [tracks.sizes]
    times = [0, 1]
    numbers = <L 4 8>",
    "[cameras.a]
    rig = 'follow'
    start = true
    animate.arm = { times = [0, 1], points = [<P 0 2 6>, <P 3 9 2>] }
    animate.damping = { times = [0, 1], numbers = [0.1, 0.5] }
    animate.lens.near = <L 0.5>",
    "[cameras.a]
    rig = 'dynamic'
    start = true
    dolly = <P 0 4 9>
    animate.distance = { times = [0, 1], numbers = <L 5 9> }
    animate.from_target = { times = [0, 1], ranges = [<L 1 4>, <L 2 7>] }",
    "cameras.a = { rig = 'fit', start = true }
    headset.screen = { position = <P 0 1.5 -2>, size = <L 4 2> }
    headset.eyes = [{ position = <P -0.03125 0 0> }]",
    "cameras.a = { rig = 'follow', start = true, lens.orthographic_height = <L 4>, arm = <P 0 0 9> }
    effects.bounds.volume.level = { <B -4 0 0 4 5 0> }",
];

#[test]
fn every_kind_of_key_plays_the_same_in_any_axes() {
    let worlds = [
        World("axes = 'Unreal'", [(1, 1.0), (2, 1.0), (0, -1.0)], 100.0),
        World("axes = 'unity'", [(0, 1.0), (1, 1.0), (2, -1.0)], 1.0),
        World(
            "axes = { right = '-z', up = '-x', forward = '+y' }\nunits_per_metre = 0.5",
            [(2, -1.0), (0, -1.0), (1, -1.0)],
            0.5,
        ),
    ];
    for level in LEVELS {
        let native = NATIVE.play(level);
        assert_ne!(native[..7], native[native.len() - 21..][..7]);
        for world in &worlds {
            let own = world.play(level);
            let near = |(a, b): (&f32, &f32)| (a - b).abs() < 1e-4;
            let same = own.len() == native.len() && own.iter().zip(&native).all(near);
            assert!(same, "{}", world.write(level));
        }
    }
}

#[test]
fn blender_has_z_up_and_cameras_that_look_down_their_own_z() {
    let level = |top: &str, arm: &str| {
        let text = format!("{top}\ncameras.a = {{ rig = 'follow', start = true, arm = {arm} }}");
        let scene = scene(&format!("{text}\neffects.shake.translation = [0.5, 0, 0.25]"));
        Preview::new(&scene).unwrap().step().unwrap().shot.pose.position
    };
    let (own, native) = (level("axes = 'blender'", "[1, -6, 2]"), level("", "[1, 2, 6]"));
    assert!((own - native).length() < 1e-5 && (native - vec3(1.0, 3.5, 6.0)).length() > 0.01);
}

#[test]
fn refusals_are_in_the_files_own_terms() {
    assert_eq!(refusal("axes = 'unrael'").suggestion(), Some("unreal"));
    assert_eq!(refusal("axes = { right = 'x', up = '-x', forward = 'z' }").key(), "axes.up");
    assert_eq!(refusal("units_per_metre = 0").key(), "units_per_metre");
    let height = refusal("axes = 'unreal'\nactors.hero.height = 0.5");
    assert_eq!(height.message(), "must be from 1 to 100000");
    let crossed =
        "axes = 'unreal'\neffects.bounds.volume.box = { min = [9, 0, 0], max = [1, 5, 5] }";
    assert_eq!(refusal(crossed).key(), "effects.bounds.volume.box.max");
    // The world is 1e6 m wide in any unit.
    scene("axes = 'unreal'\nactors.hero = { position = [9e7, 0, 0], height = 1 }");
    assert_eq!(
        refusal("units_per_metre = 0.5\nactors.hero.position = [9e5, 0, 0]").line(),
        Some(3)
    );
}
