//! The walls of a polygon, and of a union of rectangles. Each has the room to its left.

use crate::config::{self, Checked, require};
use crate::error::ConfigError;
use crate::math::{Vec2, vec2};

const MAX_RECTANGLES: usize = 16;

/// The ends of each wall. A union has more pieces on the way than it ends with.
pub(super) type Outline = heapless::Vec<[Vec2; 2], 64>;

pub(super) const TOO_MANY_WALLS: ConfigError =
    ConfigError::new("rooms", "of at most 32 walls, not counting rooms that are plain rectangles");

/// Twice the area of a triangle. It is positive if the way through its corners turns left.
pub(super) fn turn(a: Vec2, b: Vec2, c: Vec2) -> f32 {
    (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
}

pub(super) fn of_polygon(corners: &[Vec2]) -> Checked<Outline> {
    const FIELD: &str = "rooms.polygon";
    let corner = |&corner: &Vec2| config::field(FIELD, corner, "within ±1e6 m", |_| true);
    let mut outline = Outline::new();
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        // Editors often repeat the first corner at the end.
        let (from, to) = (corner(from)?, corner(to)?);
        if from != to {
            outline.push([from, to]).or(Err(TOO_MANY_WALLS))?;
        }
    }
    let parts = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| {
        let (one, other) = (turn(a, b, c), turn(a, b, d));
        (one < 0.0 && other > 0.0) || (one > 0.0 && other < 0.0)
    };
    let crosses = |&one: &[Vec2; 2]| outline.iter().any(|&it| parts(one, it) && parts(it, one));
    require(!outline.iter().any(crosses), FIELD, "an outline that does not cross itself")?;
    let first = corners.first().copied().unwrap_or_default();
    let area: f32 = outline.iter().map(|&[from, to]| turn(first, from, to)).sum();
    require(area.abs() > 1e-9, FIELD, "three or more corners that are not in line")?;
    if area < 0.0 {
        outline.iter_mut().for_each(|wall| wall.reverse());
    }
    Ok(outline)
}

pub(super) fn of_rectangles(given: &[[Vec2; 2]]) -> Checked<Outline> {
    const FIELD: &str = "rooms.rectangles";
    require((1..=MAX_RECTANGLES).contains(&given.len()), FIELD, "from 1 to 16 in a room")?;
    let mut rectangles = heapless::Vec::<_, MAX_RECTANGLES>::new();
    for &rectangle in given {
        let has_area = |[min, max]: [Vec2; 2]| min.x < max.x && min.y < max.y;
        let form = "within ±1e6 m, with max above min on both axes";
        _ = rectangles.push(config::field(FIELD, rectangle, form, has_area)?);
    }
    // Each side is the floor once, as the whole room is turned by quarters.
    let quarter = |point: Vec2| vec2(0.0 - point.y, point.x);
    let mut outline = Outline::new();
    for _ in 0..4 {
        add_floors(&rectangles, &mut outline)?;
        outline.iter_mut().for_each(|wall| *wall = wall.map(quarter));
        for rectangle in &mut rectangles {
            let [a, b] = rectangle.map(quarter);
            *rectangle = [a.min(b), a.max(b)];
        }
    }
    Ok(outline)
}

/// Adds the parts of the rectangles' lowest sides that have no rectangle beneath them.
fn add_floors(rectangles: &[[Vec2; 2]], outline: &mut Outline) -> Checked<()> {
    let ends = || rectangles.iter().flatten().map(|corner| corner.x);
    for (index, &[min, max]) in rectangles.iter().enumerate() {
        let mut start = min.x;
        while start < max.x {
            let end = ends().fold(max.x, |end, x| if start < x && x < end { x } else { end });
            let hides = |(other, [low, high]): (usize, &[Vec2; 2])| {
                let repeats = other < index && low.y == min.y;
                low.x <= start && end <= high.x && (repeats || (low.y < min.y && min.y <= high.y))
            };
            if !rectangles.iter().enumerate().any(hides) {
                join(outline, [vec2(start, min.y), vec2(end, min.y)])?;
            }
            start = end;
        }
    }
    Ok(())
}

/// Adds a piece of floor, as one wall with those that it continues.
fn join(outline: &mut Outline, mut piece: [Vec2; 2]) -> Checked<()> {
    outline.retain(|&[from, to]| {
        let continues = from.x < to.x && (to == piece[0] || from == piece[1]);
        if continues {
            piece = [piece[0].min(from), piece[1].max(to)];
        }
        !continues
    });
    outline.push(piece).or(Err(TOO_MANY_WALLS))
}
