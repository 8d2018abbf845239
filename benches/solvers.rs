//! Each solver by itself, with its checks on the arguments. Each iteration solves 1,024 cases.

mod common;

use criterion::{Criterion, criterion_group, criterion_main};
use viewrig::lane::{Lane, Native, Record};
use viewrig::solve::{self, FitLimits, Jump, SplitLimits};
use viewrig::{Lens, Pose, Quat, Rect, Shot, Sphere, Spheres, Vec2, Vec3, record, vec2, vec3};

use common::{CAMERAS, DT, bench, cycle, share, target};

record! {
    struct Case<L> {
        pose: Pose<L>,
        lens: Lens<L>,
        point: Vec3<L>,
        screen: Vec2<L>,
        spheres: Spheres<8, L>,
    }
}

fn case(index: usize) -> Case {
    let sphere = |other| Sphere::new(target(index + other, 0) * 0.1, 0.5);
    Case {
        pose: Pose::new(
            vec3(5.0, 3.0, 15.0),
            Quat::from_yaw_pitch_roll(share(index, 3), -0.3, 0.0),
        ),
        lens: Lens::perspective(0.8 + share(index, 4) * 0.4, 16.0 / 9.0),
        point: sphere(0).center,
        screen: vec2(share(index, 5) - 0.5, share(index, 6) - 0.5) * 1.6,
        spheres: std::array::from_fn::<_, 8, _>(sphere).into(),
    }
}

fn time<L: Lane, T>(criterion: &mut Criterion, id: &str, solve: impl Fn(&Case<L>) -> T) {
    let cases: Vec<Case> = (0..CAMERAS).map(case).collect();
    let pack = |cases| Case::<L>::gather(cases, |case| case);
    let blocks: [Vec<Case<L>>; 1] = [cases.chunks(L::WIDTH).map(pack).collect()];
    bench(criterion, id, |bencher| {
        cycle(bencher, &blocks, |blocks| {
            for block in blocks {
                std::hint::black_box(solve(block));
            }
        });
    });
}

fn at_width<L: Lane>(criterion: &mut Criterion, width: &str) {
    // A tenth of a pixel on a screen 3840 wide.
    let tolerance = L::from(0.1 / 1920.0);
    let (zone, limits) = (Rect::centered(L::from(0.2), L::from(0.2)), FitLimits::default());
    let (distance, pitch, damping) = (L::from(6.0), L::from(-0.3), L::from(0.2));
    let parting = SplitLimits::default();
    macro_rules! solvers {
        ($case:ident: $($solver:ident($($argument:expr),+);)+) => {
            $(time(criterion, &format!("{}/{width}", stringify!($solver)), |$case: &Case<L>| {
                solve::$solver($($argument),+)
            });)+
        };
    }
    solvers! { case:
        rotate_to(case.pose, &case.lens, case.point, case.screen);
        rotate_newton(case.pose, &case.lens, case.point, case.screen, tolerance);
        rotate_levenberg_marquardt(case.pose, &case.lens, case.point, case.screen, tolerance);
        rotate_into(case.pose, &case.lens, case.point, zone);
        translate_to(case.pose, &case.lens, case.point, case.screen, distance);
        translate_into(case.pose, &case.lens, case.point, zone);
        fit_about(case.pose, &case.lens, &case.spheres, &limits, case.point);
        fit_closest(case.pose, &case.lens, &case.spheres, &limits);
        fit_zoom(case.pose, &case.lens, &case.spheres, &limits);
        split(&Shot::new(case.pose, case.lens, case.point), [case.point, -case.point], &parting);
        leash_position(case.pose, case.point, distance, L::ONE);
        leash_angle(case.pose, &case.lens, case.point, case.screen, distance, pitch, case.screen.x);
        damp(case.pose.position, case.point, damping, L::from(DT));
        spring((case.pose.position, case.point), case.point, case.point, damping, L::from(DT));
        correct_jump(Jump::default(), case.point.y, case.point.x.greater(0.0), distance, damping, L::from(DT));
    }
}

fn solvers(criterion: &mut Criterion) {
    at_width::<f32>(criterion, "single");
    at_width::<Native>(criterion, "lanes");
}

criterion_group!(benches, solvers);
criterion_main!(benches);
