//! The rails of a file.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::error::Parsed;
use super::node::Node;
use crate::math::Vec3;
use crate::rail::{Curve, Rail, Segment};

const MAX_RAILS: usize = 256;
/// Of all rails together, which bounds the time that baking takes.
const MAX_SEGMENTS: usize = 16_384;

pub(super) type Rails = Vec<(String, Arc<Rail<Vec<Segment>>>)>;

pub(super) fn read(table: &Node<'_>) -> Parsed<Rails> {
    let (mut rails, mut total) = (Vec::new(), 0);
    for (name, node) in table.named(MAX_RAILS)? {
        let [points, closed, degree, weights, knots, segments] =
            node.keys(["points", "closed", "degree", "weights", "knots", "segments"])?;
        weights.only_with(&degree)?;
        knots.only_with(&degree)?;
        let points: Vec<Vec3> = points.get()?;
        let (weights, knots): (Option<Vec<f32>>, Option<Vec<f32>>) = (weights.get()?, knots.get()?);
        let curve = match (degree.get::<Option<u32>>()?, closed.or(false)?) {
            (None, false) => Curve::through(&points),
            (None, true) => Curve::closed_through(&points),
            (Some(degree), false) => Curve::nurbs(degree as usize, &points),
            (Some(degree), true) => Curve::closed_nurbs(degree as usize, &points),
        };
        let curve = curve
            .and_then(|curve| weights.as_ref().map_or(Ok(curve), |all| curve.with_weights(all)))
            .and_then(|curve| knots.as_ref().map_or(Ok(curve), |all| curve.with_knots(all)))
            .map_err(|error| node.refuse(error))?;

        let count = segments.or((points.len() as u32 * 4).max(16))? as usize;
        total = count.max(points.len()).saturating_add(total);
        node.require(total <= MAX_SEGMENTS, "within the 16,384 segments that all rails share")?;
        let rail = Rail::bake_into(alloc::vec![Segment::default(); count], &curve);
        rails.push((name.into(), Arc::new(rail.map_err(|error| node.refuse(error))?)));
    }
    Ok(rails)
}
