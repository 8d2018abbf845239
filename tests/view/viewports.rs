use common::assert_near;
use viewrig::view::{GateFit, Layout, Viewport};
use viewrig::{Lens, vec2};

fn pixels(players: usize, layout: Layout, size: [u32; 2]) -> Vec<[u32; 4]> {
    (0..players).map(|at| Viewport::new(at, players, layout).unwrap().pixels(size)).collect()
}

#[test]
fn players_come_in_reading_order() {
    let quarters = [[0, 0, 8, 4], [8, 0, 8, 4], [0, 4, 8, 4], [8, 4, 8, 4]];
    let of = |players, layout| pixels(players, layout, [16, 8]);
    assert_eq!(of(2, Layout::SideBySide), [[0, 0, 8, 8], [8, 0, 8, 8]]);
    assert_eq!(of(2, Layout::Stacked), [[0, 0, 16, 4], [0, 4, 16, 4]]);
    assert_eq!(of(3, Layout::SideBySide), [[0, 0, 8, 8], quarters[1], quarters[3]]);
    assert_eq!(of(3, Layout::Stacked), [[0, 0, 16, 4], quarters[2], quarters[3]]);
    assert_eq!(of(3, Layout::Equal), quarters[..3]);
    assert_eq!(of(4, Layout::Stacked), quarters);
}

#[test]
fn each_pixel_of_an_odd_screen_has_one_player() {
    for layout in [Layout::SideBySide, Layout::Stacked] {
        for players in 1..=4 {
            let parts = pixels(players, layout, [7, 5]);
            for (x, y) in (0..35).map(|pixel| (pixel % 7, pixel / 7)) {
                let holds = |&&[left, top, width, height]: &&[u32; 4]| {
                    (left..left + width).contains(&x) && (top..top + height).contains(&y)
                };
                assert_eq!(parts.iter().filter(holds).count(), 1, "{players} {layout:?}");
            }
        }
    }
}

#[test]
fn a_lens_has_the_shape_of_its_viewport() {
    for (layout, aspect) in [(Layout::SideBySide, 8.0 / 9.0), (Layout::Stacked, 32.0 / 9.0)] {
        let viewport = Viewport::new(1, 2, layout).unwrap();
        let lens = viewport.lens(Lens::perspective(1.0, 1.0), 16.0 / 9.0, GateFit::Vertical);
        assert_near(lens.aspect(), aspect, 1e-6);
        assert_near(lens.fov_y(), 1.0, 1e-6);
    }
}

#[test]
fn the_pointer_is_in_one_players_view() {
    let top_right = Viewport::new(1, 4, Layout::default()).unwrap();
    assert_eq!(top_right.from_screen(vec2(0.75, 0.5)), Some(vec2(0.5, 0.0)));
    assert_eq!(top_right.from_screen(vec2(-0.1, 0.5)), None);
    assert_eq!(top_right.from_screen(vec2(f32::NAN, 0.5)), None);
}

#[test]
fn a_count_out_of_range_is_named() {
    let blamed = |player, players| Viewport::new(player, players, Layout::Equal).unwrap_err();
    assert_eq!([blamed(0, 0).field(), blamed(0, 5).field()], ["players"; 2]);
    assert_eq!(blamed(2, 2).field(), "player");
}
