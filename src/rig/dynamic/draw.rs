//! A dynamic camera as debug shapes.

use core::f32::consts::PI;

use super::angles::Bearing;
use super::dolly::Search;
use super::state::{DynamicParams, DynamicState};
use crate::assets::Assets;
use crate::debug::{Kind, Placed, Sink, point, polyline};
use crate::lane::Lane;
use crate::math::Angle;
use crate::targets::{LogicalTargets, Sphere};
use crate::view::Pose;

/// The lines in each arc of a limit.
const ARC: usize = 12;

pub(super) fn draw<const N: usize>(
    params: &DynamicParams,
    state: &DynamicState<N>,
    assets: &dyn Assets,
    sink: &mut dyn Sink,
) {
    let sink = &mut Placed(state.output.platform, sink);
    let (hero, mut targets) = (state.hero - state.average, LogicalTargets::new(&params.weighting));
    targets.include(&state.roster, hero, &params.weighting);
    sink.rect(Kind::SafeZone, params.framing.zone.rect(&params.framing.lens));
    sink.sphere(Kind::Target, Sphere::new(hero, targets.hero_radius));
    for (member, logical) in state.roster.members.iter().zip(targets.creatures()) {
        if member.is_occupied() {
            let Sphere { center, radius } = logical.sphere;
            sink.sphere(Kind::Target, member.sphere);
            sink.sphere(Kind::LogicalTarget, Sphere::new(hero + center, radius));
        }
    }
    point(sink, Kind::BoomTarget, hero + targets.boom_target);

    let (gimbal, boom_target) = (&params.angles.gimbal, targets.boom_target - state.average);
    let from_hero = gimbal.outward(state.boom.dolly);
    let (dolly, along) =
        (state.hero + from_hero, gimbal.outward(state.boom.bearing.basis().forward));
    let length = (boom_target - from_hero).dot(along);
    point(sink, Kind::Dolly, dolly);
    sink.line(Kind::Boom, dolly, dolly + along * length);
    if let Some(rail) = assets.rail(params.dolly.rail).filter(|_| params.dolly.on_rail) {
        rail.draw(sink);
        for limit in [params.dolly.boom_length.min, params.dolly.boom_length.max] {
            point(sink, Kind::BoomLimit, dolly + along * limit);
        }
    }

    let (rails, angles) = (params.dolly.rails(assets), &params.angles);
    let search = Search::new(&params.dolly, angles, &rails, state.hero, boom_target);
    let middle = angles.middle(search.mount(&rails.sample(state.carriage.place())).tangent);
    let Bearing { yaw, pitch } = state.boom.bearing;
    let reach = Lane::max(length * 0.5, 1.0);
    let apex = Pose::new(dolly, gimbal.rotation);
    fan(sink, apex, reach, angles.yaw.radians, |turn| Bearing { yaw: middle.yaw + turn, pitch });
    fan(sink, apex, reach, angles.pitch.radians, |turn| Bearing {
        yaw,
        pitch: middle.pitch + turn,
    });
}

/// The outline of the bearings within `limit` radians to each side, unless that is all of them.
fn fan(
    sink: &mut dyn Sink,
    apex: Pose,
    reach: f32,
    limit: f32,
    bearing: impl Fn(Angle) -> Bearing,
) {
    if limit < PI {
        let turn =
            |index: usize| Angle::from_radians(limit * (2.0 * index as f32 / ARC as f32 - 1.0));
        let arc = (0..=ARC).map(|index| apex * (bearing(turn(index)).basis().forward * reach));
        polyline(
            sink,
            Kind::BoomLimit,
            [apex.position].into_iter().chain(arc).chain([apex.position]),
        );
    }
}
