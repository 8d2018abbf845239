//! The players of a preview, each with a director, and the screen that they share.

use alloc::vec::Vec;

use super::game::Game;
use crate::director::Director;
use crate::effect::Sweep;
use crate::math::{Rect, Vec3};
use crate::scene::load::refused;
use crate::scene::{Scene, SceneError};
use crate::shot::Shot;
use crate::solve::{Split, SplitLimits, split};
use crate::status::Status;
use crate::view::Viewport;

/// What one player of a [`Preview`](super::Preview) sees on a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pane {
    /// The player's index among the actors.
    pub actor: usize,
    /// Where it lies on the whole screen, from -1 to 1.
    pub rect: Rect,
    /// After the effects.
    pub shot: Shot,
    /// The flags of its director.
    pub status: Status,
    /// The index of that director.
    seat: usize,
}

#[derive(Debug)]
pub(super) struct Players<'a> {
    scene: &'a Scene,
    pub seats: Vec<(Game<'a>, Director)>,
    /// Those of the players who are present.
    pub panes: heapless::Vec<Pane, { Viewport::MAX_PLAYERS }>,
    /// While two share a camera: their screen, its limits, and where they are.
    pub shared: Option<(Split, SplitLimits, [Vec3; 2])>,
}

impl<'a> Players<'a> {
    pub fn new(scene: &'a Scene) -> Result<Self, SceneError> {
        let seat = |&actor: &usize| Ok((Game::new(scene, actor), scene.director()?));
        let seats = scene.script.players.iter().map(seat).collect::<Result<_, SceneError>>()?;
        let mut players = Self { scene, seats, panes: heapless::Vec::new(), shared: None };
        players.lay_out(0.0)?;
        Ok(players)
    }

    /// The director that a pane shows.
    #[allow(clippy::indexing_slicing, reason = "there is a seat for each pane, and at least one")]
    pub fn director(&self, pane: usize) -> &Director {
        &self.seats[self.panes.get(pane).map_or(0, |pane| pane.seat)].1
    }

    /// Every director is stepped, so that one whose player joins has seen the events.
    pub fn step(&mut self, time: f32, dt: f32, cast: impl Fn(&Sweep) -> Option<f32>) {
        let refused = Status::when(self.lay_out(time).is_err(), Status::INPUT_REJECTED);
        for (seat, (game, director)) in self.seats.iter_mut().enumerate() {
            let (shot, status) = game.step(time, dt, director, &cast);
            for pane in self.panes.iter_mut().filter(|pane| pane.seat == seat) {
                (pane.shot, pane.status) = (shot, status | refused);
            }
        }
        let actors = &self.scene.script.actors;
        let focus = |pane: &Pane| actors.get(pane.actor).map_or(Vec3::ZERO, |it| it.focus(time));
        self.shared = None;
        if let (Some(limits), [first, second]) = (self.scene.split_screen.joins, &mut *self.panes) {
            let places = [focus(first), focus(second)];
            let (screen, flags) = split(&first.shot, places, &limits);
            [first.shot, second.shot] = screen.shots;
            [first, second].into_iter().for_each(|pane| pane.status |= flags);
            self.shared = Some((screen, limits, places));
        }
    }

    /// Shares the screen among those who are present, with a cut if they have changed.
    fn lay_out(&mut self, time: f32) -> Result<(), SceneError> {
        let Scene { script, split_screen: screen, aspect, .. } = self.scene;
        let is_present =
            |actor: usize| script.actors.get(actor).is_some_and(|it| it.is_present(time));
        let seated = script.players.iter().copied().enumerate();
        let mut present: heapless::Vec<_, { Viewport::MAX_PLAYERS }> =
            seated.filter(|&(_, actor)| is_present(actor)).collect();
        if present.is_empty() {
            present.extend([(0, 0)]);
        }
        if present.iter().map(|it| it.1).eq(self.panes.iter().map(|pane| pane.actor)) {
            return Ok(());
        }
        let pair = <[_; 2]>::try_from(present.as_slice()).ok().filter(|_| screen.joins.is_some());
        let is_first = self.panes.is_empty();
        self.panes.clear();
        for (index, &(own, actor)) in present.iter().enumerate() {
            let viewport = screen.viewport(index, present.len()).map_err(refused)?;
            let seat = pair.map_or(own, |[(first, _), _]| first);
            let (rect, shot, status) = (viewport.rect(), Shot::default(), Status::OK);
            self.panes.extend([Pane { actor, rect, shot, status, seat }]);
            let Some((game, director)) = self.seats.get_mut(seat) else { continue };
            game.mate = pair.map(|[_, (_, second)]| second);
            let shape = (script.players.len() > 1).then(|| viewport.aspect(*aspect));
            director.set_aspect(shape, screen.fit).map_err(refused)?;
            if !is_first {
                director.settle();
            }
        }
        Ok(())
    }
}
