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

/// The shape of a view, and what a lens keeps in it. It does for a [`Camera`](crate::Camera) or a
/// [`Batch`](crate::Batch) what [`set_aspect`](super::Director::set_aspect) does in a director.
///
/// ```
/// use viewrig::{Camera, director::Aspect, rig::Aim, vec3, view::GateFit};
///
/// let (config, finish) = Aspect::new(0.5, GateFit::Vertical)?.config(&Aim::default())?;
/// let (mut shot, _) = Camera::new(&config)?.step(1.0 / 60.0, &vec3(0.0, 1.5, 0.0));
/// shot.lens = finish.lens(&shot.lens);
/// assert!((shot.lens.aspect() - 0.5).abs() < 1e-5);
/// # Ok::<(), viewrig::ConfigError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Aspect {
    pub(super) ratio: f32,
    fit: GateFit,
}

impl Aspect {
    /// A view whose width over its height is `ratio`, from 0.01 to 100.
    pub fn new(ratio: f32, fit: GateFit) -> Result<Self, ConfigError> {
        require((0.01..=100.0).contains(&ratio), "aspect", "from 0.01 to 100")?;
        Ok(Self { ratio, fit })
    }

    /// How many times as wide and as high `lens` becomes.
    fn scale(&self, lens: &Lens) -> Vec2 {
        lens.fitted(self.ratio, self.fit).half_size().zip(lens.half_size(), |new, old| new / old)
    }

    /// `lens` in this shape. Its shift stays the same share of the screen.
    #[inline]
    pub fn lens(&self, lens: &Lens) -> Lens {
        if (lens.aspect() - self.ratio).abs() <= self.ratio * SAME {
            return *lens;
        }
        let Vec2 { x, y } = self.scale(lens);
        let (left, right) = (lens.left * x, lens.right * x);
        let shaped = Lens { left, right, bottom: lens.bottom * y, top: lens.top * y, ..*lens };
        zoomed(&shaped, shaped.half_size().y).0
    }

    /// `config` as it frames in this view, and the shape to give the [lens](Self::lens) of each of
    /// its shots. A bad config is refused.
    pub fn config<R: Rig + Clone + 'static>(self, config: &R) -> Result<(R, Self), ConfigError> {
        config.prepare()?;
        let shaped = self.shaped(config).map(|mut shaped| {
            // These only pass their lens on, so it need not be fitted again on each frame.
            let any: &mut dyn Any = &mut shaped;
            if let Some(Orbit { lens, .. }) = any.downcast_mut() {
                *lens = self.lens(lens);
            } else if let Some(Follow { lens, .. }) = any.downcast_mut() {
                *lens = self.lens(lens);
            }
            shaped
        });
        let shaped = shaped.filter(|shaped| shaped.prepare().is_ok());
        Ok(shaped.map_or_else(|| (config.clone(), self.whole()), |shaped| (shaped, self)))
    }

    /// The params of `config` in this view, and the shape to give each of its shots.
    pub(super) fn prepare<R: Rig + Clone + 'static>(
        self,
        config: &R,
    ) -> Result<(R::Params<f32>, Self), ConfigError> {
        let authored = config.prepare()?;
        let shaped = self.shaped(config).and_then(|shaped| shaped.prepare().ok());
        Ok(shaped.map_or((authored, self.whole()), |params| (params, self)))
    }

    /// For a camera that cannot frame anew, and so shows all of its frame: a clip, or a config whose
    /// limits leave no room for the new lens.
    fn whole(self) -> Self {
        Self { fit: GateFit::Overscan, ..self }
    }

    /// `config` for this view, unchecked. There is none for a clip, which was composed for its frame.
    fn shaped<R: Rig + Clone + 'static>(self, config: &R) -> Option<R> {
        let mut config = config.clone();
        if let Some(lens) = config.lens_mut() {
            *lens = self.lens(lens);
        } else if [Animated::NAME, Combat::NAME].contains(&R::NAME) {
            return None;
        }
        self.keep_offsets_on_screen(&mut config);
        Some(config)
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
