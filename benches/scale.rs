//! Batches of 1 to 100,000 cameras, and with the feature `rayon` the largest on all cores.

mod common;

use criterion::{Criterion, criterion_group, criterion_main};

use common::workloads::{dynamic, fight, follow, rail, target};
use common::{batch_for, bench_for, frames_for, step_columns, step_structs, tables};

fn scale(criterion: &mut Criterion) {
    let rail = rail();
    for cameras in [1, 10, 100, 1_000, 10_000, 100_000] {
        let (mut follows, mut dynamics) = (batch_for(cameras, follow), batch_for(cameras, dynamic));
        let targets = tables(&frames_for(cameras, target));
        let fights = frames_for(cameras, |camera, frame| fight(camera, frame, 0));
        bench_for(cameras, criterion, &format!("follow-scale/{cameras}"), |bencher| {
            step_columns(bencher, &mut follows, &targets);
        });
        bench_for(cameras, criterion, &format!("dynamic-scale/{cameras}"), |bencher| {
            step_structs(&rail, bencher, &mut dynamics, &fights);
        });

        #[cfg(feature = "rayon")]
        if cameras == 100_000 {
            use viewrig::batch::{Columns, PoseColumns};
            let mut poses = common::Table::<7>::new(cameras);
            bench_for(cameras, criterion, "follow-scale/rayon", |bencher| {
                common::cycle(bencher, &targets, |targets| {
                    let outputs = PoseColumns(poses.columns_mut());
                    follows
                        .par_step(common::DT, Columns(targets.columns()), outputs)
                        .expect("they fit");
                });
            });
            bench_for(cameras, criterion, "dynamic-scale/rayon", |bencher| {
                common::cycle(bencher, &fights, |fights| {
                    let outputs = PoseColumns(poses.columns_mut());
                    dynamics.par_step_with(&rail, common::DT, fights, outputs).expect("they fit");
                });
            });
        }
    }
}

criterion_group!(benches, scale);
criterion_main!(benches);
