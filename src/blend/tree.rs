//! Keeping the tree in step with the chosen cameras.

use super::inertia::Inertia;
use super::member::{MAX_AVERAGED, Member, Members, members_of};
use super::node::{HeldShot, Node};
use super::ramp::{Pace, Ramp, leverage};
use super::{Blend, CameraLookup, Operation};
use crate::batch::CameraId;
use crate::lane::Lane;
use crate::math::Vec3;
use crate::reserved::Reserved;
use crate::select::Candidate;
use crate::shot::Shot;
use crate::status::Status;

/// What happens to the blends on the next frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Transition {
    /// Blends take their usual time.
    Blend,
    /// The frame is a cut, and so is any blend that starts on it.
    Cut,
    /// The frame is a cut, and every blend ends.
    Settle,
}

/// The live cameras and their weights.
///
/// Each [`Node`] is a crossfade whose first input is all the nodes before it, and whose second is
/// a camera or an average. Overlays come last, by priority.
#[derive(Debug)]
pub struct BlendTree {
    /// Oldest first. A new node may make it one too long until the frame is evaluated.
    pub(super) base: Reserved<Node>,
    pub(super) overlays: Reserved<Node>,
    pub(super) operations: Reserved<Operation>,
    pub(super) capacity: usize,
    /// The flags that this frame has set.
    pub(super) status: Status,
    /// Whether this frame is a cut.
    pub(super) cut: bool,
    /// This frame's step of the blends' clock.
    pub(super) dt: f32,
    pub(super) inertia: Inertia,
}

impl BlendTree {
    pub(crate) fn new(capacity: usize) -> Self {
        let (base, overlays, operations) = (Reserved::new(), Reserved::new(), Reserved::new());
        let (status, inertia) = (Status::OK, Inertia::default());
        let mut tree =
            Self { base, overlays, operations, capacity, status, cut: false, dt: 0.0, inertia };
        tree.base.reserve(capacity + 1);
        tree.reserve(0);
        tree
    }

    /// Makes room for an overlay of each of so many cameras.
    pub(crate) fn reserve(&mut self, cameras: usize) {
        let (overlays, operations) = self.room(cameras);
        self.overlays.reserve(overlays);
        self.operations.reserve(operations);
    }

    /// The same after a restore, which needs more only if another director's snapshot has brought
    /// overlays of removed cameras.
    pub(crate) fn try_reserve(&mut self, cameras: usize) {
        let (overlays, operations) = self.room(cameras);
        _ = self.overlays.try_reserve(overlays) && self.operations.try_reserve(operations);
    }

    /// The most overlays and operations: each camera has an overlay already, or can get one.
    fn room(&self, cameras: usize) -> (usize, usize) {
        let ids = || self.overlays.iter().flat_map(Node::ids);
        let shown = (0..).zip(ids()).filter(|&(at, id)| ids().take(at).all(|it| it != id)).count();
        let overlays = self.overlays.len() + cameras.saturating_sub(shown);
        (overlays, (self.capacity + 1) * MAX_AVERAGED + overlays)
    }

    /// The most nodes that it holds, besides one for each overlay.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// The nodes, from the oldest up.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = &Node> {
        self.base.iter().chain(&self.overlays)
    }

    /// The blends of two that made the last frame, in order. One camera alone needs none.
    pub fn operations(&self) -> &[Operation] {
        &self.operations
    }

    /// Whether a blend's timer is running. An inertialised blend has no node to show that.
    pub fn is_blending(&self) -> bool {
        self.inertia.is_running() || self.nodes().any(|node| node.timer.progress < 1.0)
    }

    /// Eases a `value` from what it `was` a frame ago, as an inertialised blend eases the picture.
    pub(crate) fn with_inertia(&self, value: f32, was: f32) -> f32 {
        value + ((was - value) * Lane::min(self.inertia.kept, 1.0)).flush()
    }

    pub(crate) fn has_inertia_begun(&self) -> bool {
        self.inertia.begun
    }

    /// A camera's share of the last frame, from 0 to 1.
    pub fn weight(&self, camera: CameraId) -> f32 {
        self.share(|node| node.member(camera).map_or(0.0, |member| member.share))
    }

    /// The share of the last frame that removed cameras still have. With the cameras' own, it
    /// sums to 1.
    pub fn removed_weight(&self) -> f32 {
        self.share(|node| if node.members.is_empty() { 1.0 } else { 0.0 })
    }

    fn share(&self, of: impl Fn(&Node) -> f32) -> f32 {
        self.nodes()
            .fold(0.0, |below, node| (below * (1.0 - node.weight) + of(node) * node.weight).flush())
    }

    /// The cameras of the overlays, or of the other nodes. One may come more than once.
    pub(crate) fn cameras(&self, overlays: bool) -> impl Iterator<Item = CameraId> {
        if overlays { &self.overlays } else { &self.base }.iter().flat_map(Node::ids)
    }

    /// Starts a frame: takes in the choice, runs the timers and prunes what is finished.
    pub(crate) fn update<'a>(
        &mut self,
        chosen: impl DoubleEndedIterator<Item = &'a Candidate> + Clone,
        dt: f32,
        transition: Transition,
        lookup: &impl CameraLookup,
    ) {
        self.operations.clear();
        self.dt = dt;
        let sudden = transition != Transition::Blend || self.nodes().next().is_none();
        let pace = self.pace(sudden, lookup);
        // Until `sudden` is added, this says whether a blend of no length has ended.
        self.cut = false;
        let beneath = chosen.clone().filter(|one| !one.overlay);
        let crowded = beneath.clone().nth(MAX_AVERAGED).is_some();
        self.status = Status::when(crowded, Status::BLENDS_COLLAPSED);

        let (members, weighted) = members_of(beneath.clone());
        if !members.is_empty() && !self.base.last().is_some_and(|top| top.continues_as(&members)) {
            let blend =
                if sudden { Blend::CUT } else { blend_into(self.base.last(), &members, lookup) };
            let mut node = Node::new(members.clone(), blend);
            if self.inertia.take_on(blend, !is_covered(&self.overlays, lookup)) {
                node.timer.finish(true);
            }
            self.base.push(node);
        }
        let (top, zoned) = (self.base.len(), beneath.clone().any(Candidate::is_zoned));
        for (place, node) in (1..).zip(&mut self.base) {
            if place == 1 || transition == Transition::Settle {
                node.timer.finish(true);
            }
            self.cut |= node.timer.run(dt, true);
            let wanted = (place == top && weighted).then_some(&members);
            self.cut |=
                node.follow(wanted, Pace { zoned: zoned || wanted.is_none(), ..pace }, lookup);
        }
        let hidden = self.base.iter().rposition(|node| node.timer.progress == 1.0).unwrap_or(0);
        self.base.remove_first(hidden);

        let overlays = chosen.filter(|one| one.overlay);
        self.choose_overlays(overlays.clone(), beneath.clone().next_back(), transition, lookup);
        self.weigh_overlays(overlays, pace, lookup);
        self.run_overlays(dt, transition, lookup);
        if self.cut || transition == Transition::Settle {
            self.inertia.end();
        }
        self.cut |= sudden;
    }

    /// What all of this frame's ramps share. It goes by the last frame's shots.
    fn pace(&self, sudden: bool, lookup: &impl CameraLookup) -> Pace {
        let weighted = self.nodes().any(|node| node.overlay || node.members.len() > 1);
        let cameras = self.nodes().take_while(|_| weighted).flat_map(Node::ids);
        let leverage = leverage(cameras.map(|camera| lookup.shot(camera)));
        Pace { dt: self.dt, time: 0.0, leverage, sudden, zoned: false, new_sources: false }
    }

    fn choose_overlays<'a>(
        &mut self,
        chosen: impl Iterator<Item = &'a Candidate> + Clone,
        lead: Option<&Candidate>,
        transition: Transition,
        lookup: &impl CameraLookup,
    ) {
        let unless_cut =
            |blend: Blend| if transition == Transition::Blend { blend } else { Blend::CUT };
        for place in 0..self.overlays.len() {
            let Some([node, above @ ..]) = self.overlays.get_mut(place..) else { continue };
            let Some(camera) = node.ids().next().filter(|_| node.wanted) else { continue };
            if !chosen.clone().any(|one| one.camera == camera) {
                // A camera that outranks the overlay comes in at its own pace.
                let blend = lead.and_then(|lead| {
                    let outranks = lead.priority > node.priority;
                    lookup
                        .between(camera, lead.camera)
                        .or(outranks.then(|| lookup.blend_in(lead.camera)))
                });
                let blend = unless_cut(blend.unwrap_or(lookup.blend_out(camera)));
                node.turn(
                    blend,
                    node.weight > 0.0 && !is_covered(above, lookup),
                    &mut self.inertia,
                );
            }
        }
        for one in chosen {
            let known = self.overlays.iter().position(|node| node.member(one.camera).is_some());
            let lower =
                || self.overlays.iter().take_while(|node| node.priority <= one.priority).count();
            let place = known.unwrap_or_else(lower);
            let member = Member { ramp: Ramp::at(one.weight()), ..Member::whole(one.camera) };
            let members = Members::from_array([member]);
            if known.is_none() {
                let node = Node::new(members.clone(), Blend::CUT);
                self.overlays.insert(place, Node { overlay: true, wanted: false, ..node });
            }
            if let Some((below, [node, above @ ..])) = self.overlays.split_at_mut_checked(place) {
                if !node.wanted {
                    let blend = blend_into(below.last().or(self.base.last()), &members, lookup);
                    let seen =
                        (node.weight > 0.0 || one.weight() > 0.0) && !is_covered(above, lookup);
                    node.turn(unless_cut(blend), seen, &mut self.inertia);
                }
                node.priority = one.priority;
            }
        }
    }

    /// Moves each overlay's weight toward what it is submitted with, or was last.
    fn weigh_overlays<'a>(
        &mut self,
        chosen: impl Iterator<Item = &'a Candidate> + Clone,
        pace: Pace,
        lookup: &impl CameraLookup,
    ) {
        for node in &mut self.overlays {
            let Some(member) = node.members.first_mut() else { continue };
            let one = chosen.clone().find(|one| one.camera == member.camera);
            // The count is one more, so that an overlay with no weight differs from a leaving one.
            let sources = one.map_or(0, |one| one.sources().saturating_add(1));
            let pace = Pace {
                time: lookup.blend_in(member.camera).time,
                zoned: one.is_none_or(Candidate::is_zoned),
                new_sources: core::mem::replace(&mut member.sources, sources) != sources,
                ..pace
            };
            self.cut |= member.ramp.run(one.map_or(member.ramp.goal, Candidate::weight), pace);
            node.submitted = member.ramp.value;
        }
    }

    fn run_overlays(&mut self, dt: f32, transition: Transition, lookup: &impl CameraLookup) {
        // A leaving overlay waits for the one that replaces it, or the base would show between them.
        let (mut was_arriving, mut arriving, mut covered) = (false, false, false);
        for (index, node) in self.overlays.iter_mut().enumerate().rev() {
            let is_floor = index == 0 && self.base.is_empty();
            if node.timer.is_easing() && !node.wanted && !covered && arriving != was_arriving {
                self.inertia.carry(node.timer.time);
            }
            was_arriving |= node.wanted && node.timer.is_midway();
            if !node.wanted && covered {
                node.timer.finish(false);
            } else if is_floor || transition == Transition::Settle {
                node.timer.finish(node.wanted || is_floor);
            } else if node.wanted || !arriving {
                self.cut |= node.timer.run(dt, node.wanted);
            }
            arriving |= node.wanted && node.timer.progress < 1.0;
            covered |= node.wanted && node.timer.progress == 1.0 && node.strength(lookup) == 1.0;
        }
        self.overlays.retain(|node| node.wanted || node.timer.progress > 0.0);
    }

    /// Makes the next frame fade to its average anew, since the weights may jump.
    pub(crate) fn restart_average(&mut self) {
        let members = self.base.last_mut().into_iter().flat_map(|top| &mut top.members);
        members.for_each(|member| member.sources = 0);
    }

    /// Holds the last shot of every node that shows `camera`, which is about to be removed.
    pub(crate) fn forget(&mut self, camera: CameraId, lookup: &impl CameraLookup) {
        for node in self.base.iter_mut().chain(&mut self.overlays) {
            if node.member(camera).is_some() {
                let (value, _) = node.value(lookup, &mut |_| 0);
                node.submitted = node.strength(lookup);
                node.held = Some(HeldShot::Still(Shot { cut: false, ..value.shot() }));
                node.members.clear();
                if node.overlay && core::mem::take(&mut node.wanted) {
                    node.retime(lookup.blend_out(camera));
                }
            }
        }
    }

    /// Moves the shots that no camera gives.
    pub(crate) fn translate(&mut self, delta: Vec3) {
        self.inertia.translate(delta);
        for node in self.base.iter_mut().chain(&mut self.overlays) {
            if let Some(HeldShot::Still(shot)) = &mut node.held {
                *shot = shot.translated(delta);
            }
        }
    }
}

impl Node {
    /// An overlay that partly covers keeps its way of mixing, even once its timer has ended.
    fn retime(&mut self, blend: Blend) {
        let partly = self.weight > 0.0 && self.weight < 1.0;
        let hold_size = if partly { self.timer.holds_size } else { blend.hold_size };
        self.timer.turn(blend.hold_size(hold_size), self.wanted);
    }

    /// Sends an overlay the other way. With an inertialised blend, it is there at once.
    fn turn(&mut self, blend: Blend, seen: bool, inertia: &mut Inertia) {
        self.wanted = !self.wanted;
        self.retime(blend);
        if inertia.take_on(blend, seen) {
            self.timer.finish(self.wanted);
        } else if seen && self.timer.is_easing() {
            inertia.carry(blend.time);
        }
    }
}

/// Whether these overlays hid all that was beneath them on the last frame.
fn is_covered(overlays: &[Node], lookup: &impl CameraLookup) -> bool {
    let follows = overlays.iter().flat_map(Node::ids).any(|camera| lookup.follows_beneath(camera));
    !follows && overlays.iter().any(|node| node.weight == 1.0)
}

/// The blend that is set for a pair of an old and a new camera, or else the newest newcomer's own.
fn blend_into(old: Option<&Node>, new: &Members, lookup: &impl CameraLookup) -> Blend {
    let old = old.into_iter().flat_map(Node::ids).rev();
    let mut new = new.iter().map(|member| member.camera).rev();
    let paired = new.clone().find_map(|to| old.clone().find_map(|from| lookup.between(from, to)));
    let newcomer = new.clone().find(|&to| old.clone().all(|from| from != to));
    paired.or(newcomer.or(new.next()).map(|to| lookup.blend_in(to))).unwrap_or(Blend::CUT)
}
