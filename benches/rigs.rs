//! The leash and fit rigs. Each iteration steps 1,024 cameras.

mod common;

use criterion::{Criterion, criterion_group, criterion_main};
use viewrig::rig::{Fit, Leash, LeashInput};
use viewrig::{Sphere, vec2};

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

criterion_group!(benches, rigs);
criterion_main!(benches);
