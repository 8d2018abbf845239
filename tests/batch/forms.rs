//! The forms of input and output that convert, or that need no packing, against separate calls.

use common::{DT, Rng, bits};
use viewrig::batch::{InAxes, Packed, WorldPositions};
use viewrig::interpolate::Origin;
use viewrig::lane::{F32x4, F32x8, Lane, Record};
use viewrig::rig::{Chase, ChaseInput, Follow};
use viewrig::sight::Subject;
use viewrig::view::{Axes, Axis};
use viewrig::{Error, Pose, Shot, Status, Vec3, VecBatch, vec3};

use super::{COUNT, batch_of, targets};

fn all_axes() -> [Axes; 5] {
    let odd = Axes::new(Axis::NegZ, Axis::NegX, Axis::Y, 0.3).unwrap();
    [Axes::UNREAL, Axes::UNITY, Axes::BLENDER, Axes::NATIVE, odd]
}

#[test]
fn a_game_s_axes_give_the_bits_of_converting_each_camera() {
    for axes in all_axes() {
        let (mut apart, mut batch) =
            (batch_of::<Follow, F32x4>(COUNT), batch_of::<Follow, F32x4>(COUNT));
        let [mut native, mut shots] = [[Shot::default(); COUNT]; 2];
        for frame in 0..20 {
            let mut given: Vec<_> =
                targets(COUNT, frame).iter().map(|it| axes.point_to_engine(*it)).collect();
            given[frame] = vec3(-0.0, 0.0, if frame % 2 == 0 { f32::NAN } else { 0.0 });
            let own: Vec<_> = given.iter().map(|it| axes.point_from_engine(*it)).collect();
            assert_eq!(
                batch.step(DT, InAxes::new(axes, &given), InAxes::new(axes, &mut shots)),
                apart.step(DT, &own, &mut native)
            );
            let wanted = native.map(|shot| {
                let mut exported = axes.export(shot);
                exported.pose = axes.pose_to_engine(shot.pose);
                exported
            });
            assert_eq!(bits(&shots), bits(&wanted), "{axes:?}");
        }
    }
}

#[test]
fn an_input_with_several_parts_converts_each_by_what_it_is() {
    let [mut apart, mut batch] = [(); 2].map(|()| {
        let mut batch = VecBatch::<Chase, F32x4>::with_capacity(1);
        batch.add(&Chase::default()).map(|_| batch).unwrap()
    });
    let (mut rng, axes) = (Rng::new(3), Axes::BLENDER);
    for _ in 0..4 {
        let given = [ChaseInput::new(rng.pose(10.0))];
        batch.step(DT, InAxes::new(axes, &given), ()).unwrap();
        apart.step(DT, &axes.import(given), ()).unwrap();
        assert_eq!(batch.state_hash(), apart.state_hash());
    }
}

#[test]
fn a_capsule_in_a_game_s_axes_stands_along_its_up() {
    let walker = Subject::capsule_in(Axes::UNREAL, vec3(200.0, 0.0, 100.0), 150.0, 25.0);
    assert_eq!(walker, Subject { center: vec3(0.0, 1.75, -2.0), radius: 0.25, height: 1.5 });
}

#[test]
fn positions_in_doubles_keep_their_millimetres_far_out() {
    let origin = Origin::new([2e9, -3e7, 5e8], 1e3).unwrap();
    for axes in all_axes() {
        let (mut apart, mut batch) =
            (batch_of::<Follow, F32x4>(COUNT), batch_of::<Follow, F32x4>(COUNT));
        let mut statuses = [Status::OK; COUNT];
        for frame in 0..5 {
            let near = targets(COUNT, frame);
            let mut world: Vec<_> =
                near.iter().map(|it| axes.export(origin.to_world(*it))).collect();
            let own = |world: [f64; 3]| origin.to_local(axes.import(world));
            assert!(world.iter().zip(&near).all(|(far, near)| (own(*far) - *near).length() < 1e-4));
            world[frame][1] = f64::NAN;
            batch.step(DT, WorldPositions::new(axes, &origin, &world), &mut statuses).unwrap();
            apart.step(DT, &Vec::from_iter(world.into_iter().map(own)), ()).unwrap();
            assert_eq!(
                (batch.state_hash(), statuses[frame]),
                (apart.state_hash(), Status::INPUT_REJECTED)
            );
        }
    }
}

#[test]
fn packed_inputs_of_any_width_give_the_bits_of_structs() {
    fn check<L: Lane>() {
        let (mut apart, mut batch) =
            (batch_of::<Follow, F32x4>(COUNT), batch_of::<Follow, F32x4>(COUNT));
        let [mut wanted, mut poses] = [[Pose::IDENTITY; COUNT]; 2];
        let mut blocks = vec![Vec3::<L>::ZERO; COUNT.div_ceil(L::WIDTH)];
        for targets in (0..5).map(|frame| targets(COUNT, frame)) {
            targets
                .iter()
                .enumerate()
                .for_each(|(slot, it)| blocks[slot / L::WIDTH].set_lane(slot, *it));
            assert_eq!(
                batch.step(DT, Packed::new(&blocks), &mut poses),
                apart.step(DT, &targets, &mut wanted)
            );
            assert_eq!(bits(&poses), bits(&wanted));
        }
        let too_few = batch.step(DT, Packed::new(&blocks[1..]), &mut poses);
        assert_eq!(too_few, Err(Error::TooFewInputs { needed: COUNT }));
    }
    check::<F32x4>();
    check::<F32x8>();
}
