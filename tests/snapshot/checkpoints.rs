//! Keeping a frame in a second batch, and going back to it.

use common::allocations_during;
use viewrig::lane::F32x4;
use viewrig::rig::{Aim, AimEye};
use viewrig::snapshot::SnapshotError;
use viewrig::{ArrayBatch, Pose, vec3};

type Watchers = ArrayBatch<Aim, F32x4, 2>;

fn watcher(x: f32) -> Aim {
    Aim::default().eye(AimEye::Fixed(vec3(x, 3.0, 9.0))).damping(0.3)
}

fn watch(batch: &mut Watchers, frames: std::ops::Range<u8>) -> [Pose; 8] {
    let mut poses = [Pose::IDENTITY; 8];
    frames.for_each(|frame| {
        _ = batch.step(0.02, &[vec3(frame.into(), 0.0, 0.0); 8], &mut poses).unwrap()
    });
    poses
}

#[test]
fn a_copy_undoes_any_call_and_needs_no_config_put_back() {
    let changes: [fn(&mut Watchers); 6] = [
        |_| (),
        |batch| _ = batch.add(&watcher(7.0)).unwrap(),
        |batch| batch.remove(batch.id_at(1).unwrap()).unwrap(),
        |batch| {
            batch.remove(batch.id_at(1).unwrap()).unwrap();
            batch.add(&watcher(7.0)).unwrap();
        },
        |batch| batch.set_config(batch.id_at(2).unwrap(), &watcher(-2.0)).unwrap(),
        |batch| batch.shift_origin(vec3(100.1, 0.0, 0.0)).unwrap(),
    ];
    let (mut batch, mut kept) = (Watchers::empty(), Watchers::empty());
    (0..4_u8).for_each(|x| _ = batch.add(&watcher(x.into())).unwrap());
    for change in changes {
        watch(&mut batch, 0..3);
        let mut straight = batch.clone();
        let allocations = allocations_during(|| {
            kept.copy_from(&batch).unwrap();
            change(&mut batch);
            watch(&mut batch, 20..25);
            batch.copy_from(&kept).unwrap();
        });
        assert_eq!((allocations, batch.slots(), batch.state_hash()), (0, 4, straight.state_hash()));
        assert_eq!(watch(&mut batch, 3..9), watch(&mut straight, 3..9));
        assert_eq!(batch.clone().add(&watcher(0.0)), straight.add(&watcher(0.0)));
    }
}

#[test]
fn a_copy_takes_the_configs_of_a_batch_with_as_many_changes() {
    let [mut first, mut second] = [1.0, -1.0].map(|x| {
        let mut batch = Watchers::empty();
        batch.add(&watcher(x)).map(|_| batch).unwrap()
    });
    first.copy_from(&second).unwrap();
    assert_eq!(watch(&mut first, 0..2), watch(&mut second, 0..2));
    assert_eq!(first.copy_from(&ArrayBatch::<_, _, 1>::empty()), Err(SnapshotError::Mismatch));
}
