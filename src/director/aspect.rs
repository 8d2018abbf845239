//! Giving cameras the shape of a player's view, whatever shape they were made for.

use core::any::Any;

use crate::config::require;
use crate::error::ConfigError;
use crate::lane::Lane;
use crate::math::{Vec2, vec2};
use crate::rig::{Animated, Combat, Follow, Orbit, Rig};
use crate::shot::zoomed;
use crate::view::{GateFit, Lens};

/// A lens whose aspect is off by less than this share has the view's shape already.
const SAME: f32 = 1e-5;

/// The width over the height of a view, and what a lens keeps in it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Aspect {
    pub ratio: f32,
    fit: GateFit,
}

impl Aspect {
    pub fn new(ratio: f32, fit: GateFit) -> Result<Self, ConfigError> {
        require((0.01..=100.0).contains(&ratio), "aspect", "from 0.01 to 100")?;
        Ok(Self { ratio, fit })
    }

    /// How many times as wide and as high `lens` becomes.
    fn scale(&self, lens: &Lens) -> Vec2 {
        lens.fitted(self.ratio, self.fit).half_size().zip(lens.half_size(), |new, old| new / old)
    }

    /// `lens` in this shape. Its shift stays the same share of the screen.
    pub fn lens(&self, lens: &Lens) -> Lens {
        if (lens.aspect() - self.ratio).abs() <= self.ratio * SAME {
            return *lens;
        }
        let Vec2 { x, y } = self.scale(lens);
        let (left, right) = (lens.left * x, lens.right * x);
        let shaped = Lens { left, right, bottom: lens.bottom * y, top: lens.top * y, ..*lens };
        zoomed(&shaped, shaped.half_size().y).0
    }

    /// The params of `config` in this view, and the shape to give each of its shots.
    pub fn prepare<R: Rig + Clone + 'static>(
        self,
        config: &R,
    ) -> Result<(R::Params<f32>, Self), ConfigError> {
        let authored = config.prepare()?;
        // A clip was composed for its frame and cannot frame anew, so all of that frame is shown.
        let whole = (authored, Self { fit: GateFit::Overscan, ..self });
        let mut config = config.clone();
        if let Some(lens) = config.lens_mut() {
            *lens = self.lens(lens);
        } else if [Animated::NAME, Combat::NAME].contains(&R::NAME) {
            return Ok(whole);
        }
        self.keep_offsets_on_screen(&mut config);
        // A config whose limits leave no room for the new lens cannot frame anew either.
        Ok(config.prepare().map_or(whole, |params| (params, self)))
    }

    /// These rigs hold the hero off the centre by metres, which must shrink with the view.
    fn keep_offsets_on_screen(&self, config: &mut dyn Any) {
        let kept = |lens: &Lens| self.scale(lens).min(vec2(1.0, 1.0));
        if let Some(orbit) = config.downcast_mut::<Orbit>() {
            orbit.shoulder = orbit.shoulder * kept(&orbit.lens);
        } else if let Some(follow) = config.downcast_mut::<Follow>() {
            let Vec2 { x, y } = kept(&follow.lens);
            follow.look_ahead_limit *= Lane::min(x, y);
        }
    }
}
