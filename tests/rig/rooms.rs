//! Rooms, for the composer and for the confiner.

use common::{DT, Shapes, assert_near, bits, distance, project, widen};
use glam::{DVec2, dvec2};
use properties::rooms::{Floor, footprint, room};
use viewrig::debug::Kind;
use viewrig::director::{Director, Frame, Settings};
use viewrig::effect::{Confiner, Effects};
use viewrig::rig::{Composer, ComposerInput};
use viewrig::rooms::{MAX_ROOMS, MAX_WALLS, Rooms};
use viewrig::scene::Scene;
use viewrig::selftest::kit::FuzzRng;
use viewrig::{Camera, Lens, Pose, Quat, Shot, Status, Vec2, Vec3, vec2, vec3};

use super::step;

/// Both show 16 m by 9 m of the plane.
const LENSES: [Lens; 2] =
    [Lens::from_tangents(-0.8, 0.8, -0.45, 0.45), Lens::orthographic(9.0, 16.0 / 9.0)];
/// 2% of the screen's height.
const KINK: f64 = 0.18;

const fn rectangle(left: f32, bottom: f32, right: f32, top: f32) -> [Vec2; 2] {
    [vec2(left, bottom), vec2(right, top)]
}

fn apart(rectangles: &[[Vec2; 2]]) -> Rooms {
    rectangles
        .iter()
        .fold(Rooms::upright(0.0), |rooms, &[min, max]| rooms.rectangle(min, max).unwrap())
}

/// Two rooms of one screen each, which meet at x = 8.
fn two_screens() -> Rooms {
    apart(&[rectangle(-8.0, -4.5, 8.0, 4.5), rectangle(8.0, -4.5, 24.0, 4.5)])
}

type Stepper = Box<dyn FnMut(f32, Vec3) -> (Shot, Status)>;

/// A composer in rooms, and one without that a confiner follows, with each lens.
fn each_way(config: Composer) -> Vec<Stepper> {
    let both = |lens: Lens| -> [Stepper; 2] {
        let mut own = Camera::new(&config.lens(lens)).unwrap();
        let mut free = Camera::new(&config.lens(lens).rooms(Rooms::default())).unwrap();
        let confiner = Confiner::default().rooms(config.rooms).scroll_time(config.scroll_time);
        let mut chain = Effects::new().confiner(&confiner.zoom_to_fit(config.zoom_to_fit)).unwrap();
        [
            Box::new(move |dt, hero| own.step(dt, &ComposerInput::new(hero))),
            Box::new(move |dt, hero| chain.step(dt, &step(&mut free, dt, hero), |_| None)),
        ]
    };
    LENSES.into_iter().flat_map(both).collect()
}

/// Walks through the points at 4 m/s, and then waits. The hero stays on screen, with no kink or cut.
fn tour(camera: &mut Stepper, points: &[(f32, f32)]) -> Vec<(Shot, Status)> {
    let mut path = Vec::new();
    for leg in points.windows(2) {
        let (from, to) = (vec3(leg[0].0, leg[0].1, 0.0), vec3(leg[1].0, leg[1].1, 0.0));
        let frames = (distance(from, to) * 15.0) as usize;
        path.extend((0..frames).map(|frame| from.lerp(to, frame as f32 / frames as f32)));
    }
    path.extend([path[path.len() - 1]; 120]);
    let frames: Vec<_> = path.iter().map(|&hero| camera(DT, hero)).collect();
    for (three, &hero) in frames.windows(3).zip(&path[2..]) {
        let [a, b, c] = [0, 1, 2].map(|at| three[at].0.pose.position);
        assert!(
            distance(a + c, b + b) < KINK && !three[2].0.cut,
            "{a:?}, {b:?}, {c:?} at {hero:?}"
        );
        assert!(
            project(three[2].0.pose, &three[2].0.lens, hero).is_on_screen(),
            "{c:?} at {hero:?}"
        );
    }
    frames
}

fn last_eye(frames: &[(Shot, Status)]) -> Vec3 {
    frames[frames.len() - 1].0.pose.position
}

#[test]
fn next_room_is_a_scroll_of_the_time_that_was_asked() {
    for mut camera in each_way(Composer::default().rooms(two_screens())) {
        let frames = tour(&mut camera, &[(0.0, 0.0), (12.0, 1.0)]);
        let scrolling = frames.iter().filter(|frame| frame.1.contains(Status::SCROLLING)).count();
        assert!((39..=43).contains(&scrolling), "{scrolling}");
        assert!(distance(frames[110].0.pose.position, vec3(0.0, 0.0, 10.0)) < 1e-3);
        assert!(distance(last_eye(&frames), vec3(16.0, 0.0, 10.0)) < 1e-3);
    }
}

#[test]
fn a_slanted_view_that_trails_at_its_limits_scrolls_to_the_next_room_with_no_pop() {
    let [west, east] = [-30.0, 0.0].map(|left| rectangle(left, -30.0, left + 30.0, 30.0));
    let rooms = Rooms::ground(0.0).rectangles(&[west]).unwrap().rectangles(&[east]).unwrap();
    let config = Composer::default().pitch(-1.0).distance(7.0).damping(Vec3::from([0.6; 3]));
    let config = config.lens(Lens::perspective(0.7, 16.0 / 9.0)).rooms(rooms);
    for turn in 0..24 {
        let mut camera = Camera::new(&config.yaw(turn as f32 * 0.26 - 3.0)).unwrap();
        let heroes = (-120..120).map(|frame| vec3(0.05, 0.0, -0.08) * frame as f32 + Vec3::Y * 1.5);
        let eyes = Vec::from_iter(heroes.map(|hero| step(&mut camera, DT, hero).pose.position));
        for three in eyes.windows(3) {
            let bend = distance(three[2] - three[1], three[1] - three[0]);
            assert!(bend < 0.5, "{bend} m at turn {turn}");
        }
    }
}

#[test]
fn a_hero_who_turns_back_in_the_door_takes_the_scroll_back() {
    for mut camera in each_way(Composer::default().rooms(two_screens())) {
        let frames =
            tour(&mut camera, &[(6.0, 0.0), (8.6, 0.0), (7.5, 0.0), (8.2, 0.0), (6.0, 0.0)]);
        assert!(distance(last_eye(&frames), vec3(0.0, 0.0, 10.0)) < 1e-3);
    }
}

#[test]
fn next_room_by_a_new_config_is_a_scroll_at_any_frame_rate() {
    let [first, second] = [-8.0, 8.0].map(|left| apart(&[rectangle(left, -4.5, left + 16.0, 4.5)]));
    for hz in [30_u8, 60, 150] {
        let (config, hero) = (Composer::default().lens(LENSES[0]).scroll_time(1.0), Vec3::X * 7.9);
        let mut camera = Camera::new(&config.rooms(first)).unwrap();
        let seen = Shot::new(Pose::new(hero + Vec3::Z * 10.0, Quat::IDENTITY), LENSES[0], hero);
        let confiner = Confiner::default().scroll_time(1.0);
        let mut chain = Effects::new().confiner(&confiner.rooms(first)).unwrap();
        step(&mut camera, DT, hero);
        chain.step(DT, &seen, |_| None);
        camera.set_config(&config.rooms(second)).unwrap();
        chain.set_confiner(Some(&confiner.rooms(second))).unwrap();
        for frame in 1..=hz {
            let (dt, t) = (1.0 / f32::from(hz), f64::from(frame) / f64::from(hz));
            let eased = if t < 0.5 { 2.0 * t * t } else { 1.0 - 2.0 * (1.0 - t) * (1.0 - t) };
            let confined = chain.step(dt, &seen, |_| None).0;
            assert_near(step(&mut camera, dt, hero).pose.position.x, 16.0 * eased, 5e-3);
            assert_near(confined.pose.position.x, 16.0 * eased, 5e-3);
        }
    }
}

#[test]
fn with_no_scroll_time_the_next_room_is_a_cut() {
    for mut camera in each_way(Composer::default().rooms(two_screens()).scroll_time(0.0)) {
        let shots = [7.8, 7.9, 8.1, 8.2].map(|x| camera(DT, Vec3::X * x).0);
        assert_eq!(shots.map(|shot| shot.cut), [true, false, true, false]);
        assert_near(shots[2].pose.position.x, 16.0, 1e-3);
    }
}

#[test]
fn map_edge_turns_back_at_once() {
    let map = Rooms::ground(0.0).rectangle(vec2(-40.0, -40.0), vec2(40.0, 40.0)).unwrap();
    let config = Composer::default().yaw(0.5).pitch(-0.9).over_ground(true).rooms(map);
    let by_pan: fn(f32, f32) -> _ = |_, by| ComposerInput::new(Vec3::ZERO).pan(vec2(by * 0.1, 0.0));
    let by_cursor: fn(f32, f32) -> _ = |at, _| ComposerInput::new(Vec3::X * at);
    let ways = [(by_pan, false), (by_pan, true), (by_cursor, true)];
    for ((input, roam), lens) in ways.into_iter().flat_map(|way| LENSES.map(|lens| (way, lens))) {
        let mut camera = Camera::new(&config.roam(roam).lens(lens)).unwrap();
        let held =
            (0..500_u16).map(|frame| camera.step(DT, &input(f32::from(frame) * 0.5, 0.5))).last();
        let (held, status) = held.unwrap();
        let reach = footprint(&held, true).iter().map(|it| it.x).fold(0.0, f64::max);
        assert_near(reach, 40.0, 1e-3);
        assert_eq!(status, Status::BOUNDED);
        let turned = camera.step(DT, &input(249.0, -0.5)).0;
        assert!(turned.pose.position.x < held.pose.position.x - 0.01, "{turned:?}");
    }
}

#[test]
fn a_zoom_stops_where_the_map_fills_the_screen_and_comes_back_at_once() {
    let config = Composer::default().rooms(apart(&[rectangle(-16.0, -20.0, 16.0, 20.0)]));
    for lens in LENSES {
        let mut camera = Camera::new(&config.lens(lens).roam(true)).unwrap();
        let wheel = |notch: f32| ComposerInput::new(Vec3::ZERO).zoom_at(notch, vec2(0.5, 0.5));
        let width = |shot: Shot| footprint(&shot, false)[0].distance(footprint(&shot, false)[1]);
        let widest = (0..200).map(|_| width(camera.step(DT, &wheel(0.05)).0)).last().unwrap();
        assert_near(widest, 32.0, 1e-3);
        assert!(width(camera.step(DT, &wheel(-0.05)).0) < 31.95);
    }
}

#[test]
fn the_view_lies_across_rectangles_that_make_one_room() {
    let halves = [
        rectangle(-8.0, -4.5, 8.0, 4.5),
        rectangle(8.0, -4.5, 24.0, 4.5),
        rectangle(20.0, 0.0, 24.0, 9.0),
    ];
    for mut camera in
        each_way(Composer::default().rooms(Rooms::upright(0.0).rectangles(&halves).unwrap()))
    {
        let frames = tour(&mut camera, &[(0.0, 0.0), (9.0, 0.0)]);
        assert_near(last_eye(&frames).x, 9.0, 0.1);
        assert!(frames.iter().all(|frame| !frame.1.contains(Status::SCROLLING)));
    }
}

#[test]
fn the_view_goes_round_a_corner_and_stays_inside() {
    let parts = [rectangle(0.0, 0.0, 50.0, 9.0), rectangle(34.0, 0.0, 50.0, 40.0)];
    let (rooms, floor) =
        (Rooms::upright(0.0).rectangles(&parts).unwrap(), Floor::rectangles(&parts));
    for shaft in [38.0, 42.0, 48.0] {
        for mut camera in each_way(Composer::default().rooms(rooms)) {
            let there = [(9.0, 2.0), (shaft, 2.0), (shaft, 25.0)];
            let frames = tour(&mut camera, &[there[0], there[1], there[2], there[1], there[0]]);
            let outside = |frame: &(Shot, Status)| floor.outside(&footprint(&frame.0, false));
            assert!(frames.iter().all(|frame| outside(frame) < 1e-4), "{shaft}");
        }
    }
}

#[test]
fn a_passage_too_low_for_the_view_is_zoomed_into_or_centred() {
    let parts = [rectangle(0.0, 0.0, 30.0, 20.0), rectangle(30.0, 2.0, 90.0, 8.0)];
    let floor = Floor::rectangles(&parts);
    for rooms in [apart(&parts), Rooms::upright(0.0).rectangles(&parts).unwrap()] {
        for zooms in [false, true] {
            for mut camera in each_way(Composer::default().rooms(rooms).zoom_to_fit(zooms)) {
                let (shot, status) = tour(&mut camera, &[(20.0, 3.0), (50.0, 3.0)]).pop().unwrap();
                let view = footprint(&shot, false);
                assert_near(shot.pose.position.y, 5.0, 0.01);
                assert_near(view[3].y - view[0].y, if zooms { 6.0 } else { 9.0 }, 0.01);
                assert_eq!(
                    (floor.outside(&view) < 1e-4, status.contains(Status::CONFLICT)),
                    (zooms, !zooms)
                );
            }
        }
    }
}

#[test]
fn no_place_on_a_grid_is_inside_and_nearer() {
    let mut held = 0;
    for seed in 0..40 {
        let rng = &mut FuzzRng::typical(seed);
        let ((rooms, floor), at) = (room(rng, Rooms::upright(0.0)), rng.screen() * 50.0);
        let pose =
            Pose::new(vec3(at.x, at.y, 10.0), Quat::from_axis_angle(Vec3::Z, rng.pick([0.0, 0.6])));
        // With its target far off, nothing but the walls has a say.
        let wanted = Shot::new(pose, LENSES[0], Vec3::X * 1e3);
        let confiner = Confiner::default().rooms(rooms).zoom_to_fit(false);
        let (shot, status) = Camera::new(&confiner).unwrap().step(DT, &wanted);
        let view = footprint(&wanted, false);
        let size = view.into_iter().reduce(DVec2::max).unwrap()
            - view.into_iter().reduce(DVec2::min).unwrap();
        // In shares of the view.
        let moved = (widen(shot.pose.position - pose.position).truncate() / size).length();
        let moved = if status.has_fault() { 4.0 } else { moved };
        held += u32::from(moved > 0.0);
        for cell in (0..441).filter(|_| moved > 0.002) {
            let way = dvec2(f64::from(cell % 21 - 10), f64::from(cell / 21 - 10)) / 10.0;
            let nearer = view.map(|corner| corner + way * size * (moved - 0.002));
            assert!(
                way.length() > 1.0 || floor.outside(&nearer) > 1e-9,
                "seed {seed}: {way} of {moved}"
            );
        }
    }
    assert!(held > 15, "{held}");
}

#[test]
fn a_teleport_lands_in_its_room_and_a_pause_changes_no_bit() {
    let mut camera =
        Camera::new(&Composer::default().lens(LENSES[0]).rooms(two_screens())).unwrap();
    step(&mut camera, DT, Vec3::ZERO);
    camera.teleport(Vec3::X * 10.0).unwrap();
    let shot = step(&mut camera, DT, Vec3::X * 10.0);
    assert!(shot.cut && distance(shot.pose.position, vec3(16.0, 0.0, 10.0)) < 1e-3);

    (0..40_u8)
        .for_each(|frame| _ = step(&mut camera, DT, Vec3::X * (10.0 - f32::from(frame) * 0.1)));
    let hero = camera.shot().target;
    let paused = (bits(&camera.shot()), camera.state_hash());
    for _ in 0..20 {
        assert_eq!((bits(&step(&mut camera, 0.0, hero)), camera.state_hash()), paused);
    }
}

const LEVEL: &str = "
    rooms.plane = 'xy'
    rooms.shapes = [
        { min = [-8, -4.5], max = [8, 4.5] },
        { rectangles = [{ min = [8, -4.5], max = [30, 4.5] }, { min = [14, 0], max = [30, 20] }] },
        { polygon = [[-8, -4.5], [-8, 4.5], [-40, 14], [-30, 0], [-40, -14], [-8, -4.5]] },
    ]";

fn directed(text: &str) -> Director {
    let head =
        "version = 1\nlens.orthographic_height = 9\n[cameras.a]\nrig = 'composer'\nstart = true";
    Scene::parse(format!("{head}\n{text}")).unwrap().director().unwrap()
}

#[test]
fn a_director_shifts_its_origin_and_rolls_back_in_the_middle_of_a_scroll() {
    let play = |director: &mut Director, frame: u8, origin: Vec3| {
        let hero = Vec3::X * (f32::from(frame) * 0.125) - origin;
        director.step_swept(&Frame::new(DT, hero), |_| None)
    };
    for place in ["", "[effects.confiner]", "[cameras.a.effects.confiner]"] {
        let [mut straight, mut shifted] = [(); 2].map(|()| directed(&format!("{place}{LEVEL}")));
        let first: Vec<_> = (0..140).map(|frame| play(&mut straight, frame, Vec3::ZERO)).collect();
        assert!(first[75].1.contains(Status::SCROLLING), "{place}");
        (0..75).for_each(|frame| _ = play(&mut shifted, frame, Vec3::ZERO));
        let (mut bytes, origin) = (vec![0; shifted.max_snapshot_size()], vec3(100.0, -30.0, 7.0));
        shifted.save(&mut bytes).unwrap();
        shifted.shift_origin(origin).unwrap();
        for frame in 75..140 {
            let eye = play(&mut shifted, frame, origin).0.pose.position + origin;
            assert!(distance(eye, first[usize::from(frame)].0.pose.position) < 1e-4, "{place}");
        }
        shifted.restore(&bytes).unwrap();
        for frame in 75..140 {
            assert_eq!(
                bits(&play(&mut shifted, frame, Vec3::ZERO)),
                bits(&first[usize::from(frame)])
            );
        }
        assert_eq!(shifted.state_hash(), straight.state_hash());

        let mut shapes = Shapes::default();
        straight.draw(&mut shapes);
        let drawn = [Kind::ActiveZone, Kind::Bounds].map(|kind| shapes.lines_of(kind).len());
        assert_eq!(drawn, [6, 9], "{place}");
    }
}

#[test]
fn a_confiner_that_joins_a_running_chain_scrolls_in() {
    let mut director = Director::new();
    director.add_camera("a", &Composer::default().lens(LENSES[1]), Settings::default()).unwrap();
    director.start("a").unwrap();
    let frame = Frame::new(DT, Vec3::X * 6.0);
    director.step_late(&frame);
    director
        .set_effects(&Effects::new().confiner(&Confiner::default().rooms(two_screens())).unwrap());
    let eyes: Vec<f32> = (0..40).map(|_| director.step_late(&frame).0.pose.position.x).collect();
    assert!(eyes[0] > 5.9 && eyes[39].abs() < 1e-4, "{eyes:?}");
}

#[test]
fn rooms_that_are_bad_or_too_many_are_refused() {
    let (empty, [min, max]) = (Rooms::upright(0.0), rectangle(0.0, 0.0, 1.0, 1.0));
    let full = apart(&[[min, max]; MAX_ROOMS]);
    assert_eq!(
        full.rectangle(min, max).unwrap_err().to_string(),
        "`rooms` must be at most 16 rooms"
    );
    let arch =
        |count: usize| (0..count).map(|x| vec2(x as f32, (x * x) as f32)).collect::<Vec<_>>();
    assert!(empty.polygon(&arch(MAX_WALLS)).and_then(|it| it.rectangle(min, max)).is_ok());
    assert!(empty.polygon(&arch(MAX_WALLS + 1)).unwrap_err().requirement().contains("32 walls"));
    let bow = [min, max, vec2(1.0, 0.0), vec2(0.0, 2.0)];
    for corners in [&bow[..], &[min, max], &[], &[min, max, vec2(f32::NAN, 0.0)]] {
        assert_eq!(empty.polygon(corners).unwrap_err().field(), "rooms.polygon");
    }
    assert_eq!(empty.rectangle(max, min).unwrap_err().field(), "rooms.rectangles");
    let skewed = Rooms::on_plane(Vec3::ZERO, Vec3::X, Vec3::X).rectangle(min, max).unwrap();
    assert_eq!(Camera::new(&Confiner::default().rooms(skewed)).unwrap_err().field(), "rooms.axes");

    let text = "version = 1\n[effects.confiner.rooms]\nplane = 'xz'\nshapes = [\n{ polygon = [[0, 0], [1, 1], [1, 0], [0, 2]] }]";
    let error = Scene::parse(text).unwrap_err().to_string();
    assert!(error.contains("cross itself") && error.contains('5'), "{error}");
}

#[test]
fn a_view_of_the_horizon_is_flagged_and_left_alone() {
    let map = Rooms::ground(0.0).rectangle(vec2(-9.0, -9.0), vec2(9.0, 9.0)).unwrap();
    let level = Shot::new(Pose::new(Vec3::Y * 2.0, Quat::IDENTITY), LENSES[0], Vec3::ZERO);
    let (shot, status) = Camera::new(&Confiner::default().rooms(map)).unwrap().step(DT, &level);
    assert_eq!((shot.pose, shot.lens, status), (level.pose, level.lens, Status::CONFLICT));
}

#[test]
fn a_scene_in_unreals_axes_has_the_same_rooms_and_damping() {
    let native = "version = 1
        [cameras.a]
        rig = 'composer'
        start = true
        damping = [0.1, 0.5, 0]
        distance = 5
        rooms = { plane = 'xy', origin = [0, 0, -1], shapes = [{ polygon = [[-9, -4], [9, -4], [20, 9], [-9, 9]] }] }";
    let unreal = native
        .replace("version = 1", "version = 1\naxes = 'unreal'")
        .replace("distance = 5", "distance = 500")
        .replace("'xy', origin = [0, 0, -1]", "'yz', origin = [100, 0, 0]")
        .replace(
            "[[-9, -4], [9, -4], [20, 9], [-9, 9]]",
            "[[-900, -400], [900, -400], [2000, 900], [-900, 900]]",
        );
    let mut directors =
        [native, &unreal].map(|text| Scene::parse(text).unwrap().director().unwrap());
    for frame in 0..120_u8 {
        let frame = Frame::new(DT, vec3(0.1, 0.02, 0.0) * f32::from(frame));
        let [a, b] = directors.each_mut().map(|it| it.step(&frame).0.pose.position);
        assert!(distance(a, b) < 1e-4, "{a:?} is not {b:?}");
    }
    assert!(directors[1].lead().unwrap().output().unwrap().1.contains(Status::BOUNDED));
}
