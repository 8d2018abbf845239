//! Reducing the tree to blends of two, and carrying them out.

use super::average::{average, weights};
use super::inertia::is_steep;
use super::member::{Member, Members};
use super::node::{HeldShot, Node};
use super::{BlendTree, CameraLookup, Mode, Operand, Operation};
use crate::lane::Lane;
use crate::math::Vec3;
use crate::reserved::Reserved;
use crate::shot::{Crossfade, FRAGILE, Offset, Shot, ShotParams};
use crate::status::Status;

/// A shot in the form that it was last needed in, so that a camera alone keeps its bits.
#[derive(Clone, Copy)]
pub(crate) enum Value {
    Shot(Shot),
    Params(ShotParams),
}

impl Value {
    pub fn shot(&self) -> Shot {
        match *self {
            Self::Shot(shot) => shot,
            Self::Params(params) => params.into(),
        }
    }

    fn params(&self) -> ShotParams {
        match *self {
            Self::Shot(shot) => shot.into(),
            Self::Params(params) => params,
        }
    }

    fn is_orthographic(&self) -> bool {
        match self {
            Self::Shot(shot) => shot.lens.orthographic,
            Self::Params(params) => params.orthographic,
        }
    }
}

/// The fragility of yaws that are a quarter turn apart. Past it, a weight that moves swings the view.
const SWINGING: f32 = 0.3;
/// Within so many metres of its target, a small move of a camera is a wide turn.
const CLOSE: f32 = 2.0;

/// Whether a camera holds its picture steady as it passes over or under its target. Its yaw and its
/// roll then spin against each other, and in a blend they do not cancel.
fn is_twisted(shot: &Shot) -> bool {
    is_steep(shot) && shot.pose.rotation.right().dot(shot.up.direction_or(Vec3::Y)).abs() > 1e-3
}

/// The blend of the nodes so far, and the operand that stands for it.
pub(crate) type Partial = Option<(Value, Operand)>;

impl Node {
    /// The node's camera, or the average of its cameras. `record` gives an operation's index.
    pub(super) fn value(
        &mut self,
        lookup: &impl CameraLookup,
        record: &mut impl FnMut(Operation) -> usize,
    ) -> (Value, Operand) {
        let first = match (&self.held, self.members.first()) {
            (Some(HeldShot::Still(shot)), _) => return (Value::Shot(*shot), Operand::Held),
            (Some(HeldShot::Riding(offset)), Some(anchor)) => {
                let params = offset.added_to(&lookup.shot(anchor.camera).into(), 1.0);
                return (Value::Params(params), Operand::Held);
            }
            (None, Some(first)) => first.camera,
            (_, None) => return (Value::Shot(Shot::default()), Operand::Held),
        };
        let (mut from, count) = (Operand::Camera(first), self.members.len());
        if count == 1 {
            return (Value::Shot(lookup.shot(first)), from);
        }
        let (params, fragility) = average(&mut self.members, lookup);
        for (place, (camera, weight)) in (1..).zip(self.ids().zip(weights(&self.members))).skip(1) {
            // Only the whole average matters: a later camera can outweigh two that cancel.
            let (to, fragility) = (Operand::Camera(camera), fragility.keep(place == count));
            let mode = Mode::Average;
            from = Operand::Result(record(Operation { mode, from, to, weight, fragility }));
        }
        (Value::Params(params), from)
    }

    /// The weight of an overlay whose timer has run.
    pub(super) fn strength(&self, lookup: &impl CameraLookup) -> f32 {
        let own = self
            .ids()
            .next()
            .filter(|_| self.overlay)
            .map_or(1.0, |camera| lookup.own_weight(camera));
        (self.submitted * own).flush()
    }

    /// The blend at a `weight` that is the timer's times `strength`.
    fn mix(
        &mut self,
        from: &ShotParams,
        to: &ShotParams,
        weight: f32,
        strength: f32,
    ) -> ShotParams {
        let (mut mixed, holds) = (self.fade.mix(from, to, weight), self.timer.holds_size);
        // What a blend that holds the size makes up for with the lens is not felt as a dolly.
        let zoom = if holds { to.field_of_view / Lane::max(from.field_of_view, 1e-6) } else { 1.0 };
        let dolly = self.timer.weight_of_distance(from.distance, to.distance * zoom);
        let dolly = if from.orthographic { weight } else { (dolly * strength).flush() };
        if dolly != weight {
            // The clipping planes go along, so that they keep clear of the subject.
            let between = |from: f32, to: f32| (from + (to - from) * dolly).flush();
            mixed.distance = between(from.distance, to.distance);
            (mixed.near, mixed.far) = (between(from.near, to.near), between(from.far, to.far));
        }
        if holds { mixed.holding_size(from, to, dolly) } else { mixed }
    }

    /// Fades this node over those `below`.
    fn cover(
        &mut self,
        below: &mut Partial,
        lookup: &impl CameraLookup,
        operations: &mut Reserved<Operation>,
    ) {
        let mut record = |operation: Operation| {
            operations.push(operation);
            operations.len().saturating_sub(1)
        };
        let (value, to) = self.value(lookup, &mut record);
        let Some((under, from)) = below else {
            self.weight = 1.0;
            *below = Some((value, to));
            return;
        };
        let mut strength = self.strength(lookup);
        if under.is_orthographic() != value.is_orthographic() {
            self.timer.finish(self.wanted);
            strength = strength.nearest_whole();
        }
        let weight = (self.timer.weight() * strength).flush();
        if weight > 0.0 && weight < 1.0 {
            *under = Value::Params(self.mix(&under.params(), &value.params(), weight, strength));
        } else {
            self.fade = Crossfade::default();
            if weight == 1.0 {
                *under = value;
            }
        }
        self.weight = weight;
        let fragility = self.fade.fragility();
        *from = Operand::Result(record(Operation {
            mode: Mode::Crossfade,
            from: *from,
            to,
            weight,
            fragility,
        }));
    }
}

impl BlendTree {
    /// Blends the nodes beneath the overlays, whose cameras have been stepped.
    pub(crate) fn evaluate_base(&mut self, lookup: &impl CameraLookup) -> Partial {
        let overfull = self.base.len() > self.capacity;
        let (mut result, mut oldest) = (None, None);
        for (index, node) in self.base.iter_mut().enumerate() {
            node.cover(&mut result, lookup, &mut self.operations);
            if overfull && index == 1 {
                oldest = result;
            }
        }
        if let Some((value, _)) = oldest {
            self.collapse(&value, lookup);
        }
        result
    }

    /// Whether the frame is a cut for an overlay that goes by the cameras beneath it.
    pub(crate) fn cuts_beneath(&self, lookup: &impl CameraLookup) -> bool {
        self.cut || self.cameras(false).any(|camera| lookup.shot(camera).cut)
    }

    /// Ends the frame, once the overlays' cameras have been stepped too. It runs once a frame.
    pub(crate) fn evaluate_overlays(
        &mut self,
        mut result: Partial,
        lookup: &impl CameraLookup,
    ) -> Option<(Shot, Status)> {
        for node in &mut self.overlays {
            node.cover(&mut result, lookup, &mut self.operations);
        }
        let mut shot = result?.0.shot();
        let follows = |camera| lookup.follows_beneath(camera) && self.weight(camera) > 0.0;
        let shows_through =
            |camera| self.cameras(true).any(follows) && self.cameras(false).any(|it| it == camera);
        let shows_a_cut = |camera| {
            lookup.shot(camera).cut && (self.weight(camera) > 0.0 || shows_through(camera))
        };
        shot.cut = self.cut || self.nodes().flat_map(Node::ids).any(shows_a_cut);
        let whirls = |camera| is_twisted(&lookup.shot(camera)) && self.weight(camera) < 1.0;
        let swings = |it: &Operation| it.mode == Mode::Average && it.fragility > SWINGING;
        let mix_whips = !self.operations.is_empty()
            && (self.operations.iter().any(swings) || self.nodes().flat_map(Node::ids).any(whirls));
        // An overlay that stands where the camera beneath does may turn fast, and zoom into its limit.
        // Inertia or a blend shows the turn on a longer arm, and one that holds the size dollies.
        let magnified = |node: &Node| {
            let is_close =
                |it| (lookup.shot(it).pose.position - lookup.shot(it).target).length() < CLOSE;
            let in_blend = |it| node.weight < 1.0 && (node.timer.holds_size || is_close(it));
            node.ids().any(|it| follows(it) && (self.inertia.is_running() || in_blend(it)))
        };
        let is_magnified = self.overlays.iter().any(magnified);
        if mix_whips || is_magnified || (self.inertia.is_running() && is_twisted(&shot)) {
            self.inertia.absorb_any_jolt();
        }
        self.inertia.show(&mut shot, self.dt);
        let fragile = self.operations.iter().any(|operation| operation.fragility > FRAGILE);
        Some((shot, self.status | Status::when(fragile, Status::FRAGILE_BLEND)))
    }

    /// Replaces the two oldest nodes with their blend, riding on their heaviest camera.
    fn collapse(&mut self, blend: &Value, lookup: &impl CameraLookup) {
        let [first, second, ..] = &mut *self.base else { return };
        if second.timer.is_easing() {
            self.inertia.expect_jolt(second.timer.time);
        }
        let weighed = [(&*first, 1.0 - second.weight), (&*second, second.weight)]
            .into_iter()
            .flat_map(|(node, weight)| {
                node.cameras().map(move |(camera, share)| (camera, share * weight))
            });
        let alike = weighed.filter(|&(camera, _)| {
            lookup.shot(camera).lens.orthographic == blend.is_orthographic()
        });
        let anchor = alike.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(camera, _)| camera);

        second.held = Some(match anchor {
            Some(anchor) => {
                HeldShot::Riding(Offset::between(&lookup.shot(anchor).into(), &blend.params()))
            }
            None => HeldShot::Still(Shot { cut: false, ..blend.shot() }),
        });
        second.members =
            anchor.map_or_else(Members::new, |it| Members::from_array([Member::whole(it)]));
        second.timer.finish(true);
        second.weight = 1.0;
        self.base.remove_first(1);
        self.status |= Status::BLENDS_COLLAPSED;
    }
}
