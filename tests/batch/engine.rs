//! What an engine's plugin needs of a batch: room to grow, cameras with no input, and a view's shape.

use viewrig::batch::absent;
use viewrig::director::{Aspect, Director, Frame, Settings};
use viewrig::rig::{Aim, Chase, Composer, Dynamic, Fit, Follow, Leash, LockOn, Orbit};
use viewrig::view::GateFit;
use viewrig::{Camera, Error, Pose, Quat, Rig, Status, VecBatch, vec2, vec3};

const DT: f32 = 1.0 / 60.0;

#[test]
fn a_batch_that_grows_keeps_its_cameras() {
    let config = Follow::default();
    let (mut batch, mut alone) =
        (VecBatch::<Follow>::with_capacity(0), Camera::new(&config).unwrap());
    assert_eq!(batch.add(&config), Err(Error::Full));
    for count in 1..=40 {
        batch.make_room(1);
        batch.add(&config).unwrap();
        assert_eq!(batch.capacity(), usize::next_multiple_of(count, 16));
        let targets = vec![vec3(count as f32, 0.0, 0.0); count];
        let mut poses = vec![Pose::IDENTITY; count];
        batch.step(DT, &targets, &mut poses).unwrap();
        assert_eq!(poses[0], alone.step(DT, &targets[0]).0.pose);
    }
}

#[test]
fn an_absent_input_holds_the_camera() {
    fn check<R: Rig + Default>() {
        let mut camera = Camera::new(&R::default()).unwrap();
        let before = camera.shot();
        assert_eq!(camera.step(DT, &absent()), (before, Status::INPUT_REJECTED), "{}", R::NAME);
    }
    check::<Follow>();
    check::<Orbit>();
    check::<LockOn>();
    check::<Fit>();
    check::<Dynamic>();
    check::<Chase>();
    check::<Composer>();
}

#[test]
fn a_camera_alone_frames_as_it_does_in_a_director() {
    fn check<R: Rig + Clone + Send + 'static>(config: R) {
        for (ratio, fit) in [(0.5, GateFit::Vertical), (3.0, GateFit::Fill)] {
            let mut director = Director::new();
            director.add_camera("only", &config, Settings::default()).unwrap();
            director.start("only").unwrap();
            director.set_aspect(ratio, fit).unwrap();
            let (shaped, finish) = Aspect::new(ratio, fit).unwrap().config(&config).unwrap();
            let mut camera = Camera::new(&shaped).unwrap();
            for step in 0..20 {
                let feet = vec3(0.2 * step as f32, 0.0, 0.0);
                let frame = Frame::new(DT, feet + vec3(0.0, 1.5, 0.0));
                let frame = frame.feet(feet).rotation(Quat::IDENTITY);
                let (alone, _) = camera.step(DT, &frame.hero_input::<R>().unwrap());
                director.step(&frame);
                let (directed, _) = director.camera("only").unwrap().output().unwrap();
                assert_eq!(alone.pose, directed.pose, "{}", R::NAME);
                assert_eq!(finish.lens(&alone.lens), directed.lens, "{}", R::NAME);
            }
        }
    }
    check(Follow::default().look_ahead(1.0));
    check(Orbit::default().shoulder(vec2(0.5, 0.1)));
    check(Aim::default().screen(vec2(0.4, 0.2)));
    check(Leash::default());
    check(Chase::default());
    assert!(Frame::new(DT, vec3(0.0, 0.0, 0.0)).hero_input::<LockOn>().is_none());
}
