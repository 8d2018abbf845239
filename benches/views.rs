//! The cost of one frame of 2, 4 and 8 views, and of culling against them.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use viewrig::lane::{Lane, Native, Record};
use viewrig::view::{Api, ClipSpace, Depth, View};
use viewrig::vr::{Display, Eye, HeadMotion, MultiView, Player, Screen, Tracking};
use viewrig::{Lens, Pose, Quat, Shot, Vec3, vec2, vec3};

fn pose(position: Vec3, yaw: f32) -> Pose {
    Pose::new(position, Quat::from_yaw_pitch_roll(yaw, 0.1, 0.0))
}

/// Stereo, stereo with insets, and a screen of eight views.
fn displays() -> [Display; 3] {
    let eye = |side: f32, tangent: f32| {
        Eye::new(
            pose(vec3(side * 0.03, 0.0, 0.0), side * -0.09),
            [-tangent, tangent, -tangent, tangent],
        )
    };
    let screen = Screen::new(pose(vec3(0.0, 1.5, -1.5), 0.0), vec2(1.2, 0.7));
    [
        Display::Headset { eyes: vec![eye(-1.0, 1.3), eye(1.0, 1.3)] },
        Display::Headset {
            eyes: vec![eye(-1.0, 1.3), eye(1.0, 1.3), eye(-1.0, 0.3), eye(1.0, 0.3)],
        },
        Display::lenticular(screen, 8, 0.03),
    ]
}

fn views(criterion: &mut Criterion) {
    let body = Shot::new(pose(vec3(40.0, 1.7, -25.0), 0.8), Lens::default(), Vec3::ZERO);
    let tracking = Tracking::Head(pose(vec3(0.1, 1.6, 0.2), -0.3));
    let motion = HeadMotion::new(0.03, 0.1);
    let clip = ClipSpace::new(Api::Vulkan, Depth::ReversedInfinite);
    let ready = |display: &Display| {
        let mut views = MultiView::new(display, &Player::default()).expect("the display is valid");
        assert!(views.update(&body, tracking).is_ok());
        views
    };

    let mut group = criterion.benchmark_group("views");
    for display in displays() {
        let (mut views, count) = (ready(&display), display.view_count());
        group.bench_function(BenchmarkId::new("update", count), |bencher| {
            bencher.iter(|| black_box(&mut views).update(black_box(&body), black_box(tracking)));
        });
        group.bench_function(BenchmarkId::new("predict", count), |bencher| {
            bencher.iter(|| {
                black_box(views.predict_culling(black_box(&body), black_box(motion))).status()
            });
        });
        group.bench_function(BenchmarkId::new("matrices", count), |bencher| {
            bencher.iter(|| {
                for shot in black_box(&views).shots() {
                    let view = View::new(shot.pose, shot.lens).expect("the view is valid");
                    black_box(view.view_projection(black_box(clip)));
                }
            });
        });
    }

    let [stereo, ..] = displays().each_ref().map(ready);
    let centers: Vec<Vec3<Native>> = (0..1024 / Native::WIDTH)
        .map(|block| Native::from_fn(|lane| (block * Native::WIDTH + lane) as f32 * 0.1))
        .map(|along| vec3(along, Native::ONE, -along))
        .collect();
    group.throughput(Throughput::Elements(1024));
    group.bench_function("cull_1024_spheres", |bencher| {
        bencher.iter(|| {
            let culling = black_box(stereo.culling());
            for center in &centers {
                black_box(culling.intersects_sphere(*center, Native::splat(0.5)));
            }
        });
    });
    group.finish();
}

criterion_group!(benches, views);
criterion_main!(benches);
