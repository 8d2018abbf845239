//! The leash, fit and composer rigs, and rooms. Each iteration steps 1,024 cameras.

mod common;

use criterion::{Criterion, criterion_group, criterion_main};
use viewrig::effect::Confiner;
use viewrig::rig::{Composer, ComposerInput, Fit, Leash, LeashInput};
use viewrig::rooms::Rooms;
use viewrig::{Lens, Pose, Quat, Rect, Shot, Sphere, Vec3, vec2, vec3};

use common::{batch_of_structs, bench, frames, share, singles, target};

fn rigs(criterion: &mut Criterion) {
    let leash = |camera| {
        let screen = vec2(share(camera, 3) - 0.5, -0.2);
        Leash::default().distance(4.0 + share(camera, 4) * 4.0).screen(screen)
    };
    let steered = frames(|camera, frame| LeashInput::new(target(camera, frame), 0.01));
    bench(criterion, "leash/single", |bencher| singles(bencher, leash, &steered));
    bench(criterion, "leash/batch", |bencher| batch_of_structs(bencher, leash, &steered));

    let fit = |camera| Fit::<8>::default().yaw(share(camera, 3) * 6.0);
    let groups = frames(|camera, frame| {
        let sphere = |index| Sphere::new(target(camera + index, frame) * 0.1, 0.5);
        std::array::from_fn::<_, 8, _>(sphere).into()
    });
    bench(criterion, "fit/single", |bencher| singles(bencher, fit, &groups));
    bench(criterion, "fit/batch", |bencher| batch_of_structs(bencher, fit, &groups));
}

fn flat_levels(criterion: &mut Criterion) {
    // Each hero runs and jumps in a corridor 10 m high, so a wall holds every view.
    let hero = |camera, frame| {
        let Vec3 { x, z, .. } = target(camera, frame) - target(camera, 0);
        vec3(share(camera, 5) * 90.0 + x, 2.0 + z * 0.2, 0.0)
    };
    let (hall, shaft) =
        ([vec2(-20.0, 0.0), vec2(110.0, 10.0)], [vec2(60.0, 0.0), vec2(80.0, 40.0)]);
    let room = |parts: &[_]| Rooms::upright(0.0).rectangles(parts).expect("the room is valid");
    let lens = Lens::orthographic(9.0, 16.0 / 9.0);
    let platformer = Composer::default().dead_zone(Rect::centered(0.1, 0.0)).lens(lens);
    let led = platformer.look_ahead(0.2).look_ahead_facing(1.0).platform_snap(true);
    let runs = frames(|camera, frame| {
        ComposerInput::new(hero(camera, frame)).airborne((camera + frame / 8) % 2 == 0)
    });
    let walled = led.rooms(room(&[hall, shaft]));
    for (id, config) in [
        ("composer", platformer),
        ("composer_led", led),
        ("composer_rectangle", led.rooms(room(&[hall]))),
        ("composer_walls", walled),
        ("composer_shrunk", walled.lens(lens.scaled(2.0))),
    ] {
        let config = |camera| config.damping(Vec3::from([0.1 + share(camera, 3) * 0.2; 3]));
        bench(criterion, &format!("{id}/single"), |bencher| singles(bencher, config, &runs));
        bench(criterion, &format!("{id}/batch"), |bencher| {
            batch_of_structs(bencher, config, &runs)
        });
    }

    let confiner = |_| Confiner::default().rooms(room(&[hall]));
    let shots = frames(|camera, frame| {
        let hero = hero(camera, frame);
        Shot::new(Pose::new(hero + Vec3::Z * 10.0, Quat::IDENTITY), lens, hero)
    });
    bench(criterion, "confiner/single", |bencher| singles(bencher, confiner, &shots));
    bench(criterion, "confiner/batch", |bencher| batch_of_structs(bencher, confiner, &shots));
}

criterion_group!(benches, rigs, flat_levels);
criterion_main!(benches);
