//! Giving cameras post-processing settings, and blending those.

use alloc::boxed::Box;
use core::any::Any;

use super::post::{Post, PostValue};
use super::{Director, DirectorError, Named};
use crate::config::require;
use crate::limits::MAX_COORDINATE;

/// Post-processing. The settings are the game's, and the director only weighs them, by each
/// camera's [`eased_weight`](super::CameraReport::eased_weight). Snapshots do not hold them.
impl Director {
    /// Gives a camera settings of the game's own type, or with `None` takes them away. Replacing
    /// some of the same type does not allocate.
    pub fn set_post<'a, P: Any + Send>(
        &mut self,
        camera: impl Into<Named<'a>>,
        post: Option<P>,
    ) -> Result<(), DirectorError> {
        let own = &mut self.registry.find_mut(camera)?.post.own;
        match (own.as_mut().and_then(|own| own.downcast_mut()), post) {
            (Some(place), Some(post)) => *place = post,
            (_, post) => *own = post.map(|post| Box::new(post) as _),
        }
        Ok(())
    }

    /// The settings of the last frame. `mix` gives those at a share of the way from its first to its
    /// second, and a camera with none of this type counts as `default`.
    pub fn blend_post<P: Any + Clone>(
        &self,
        default: &P,
        mut mix: impl FnMut(&P, &P, f32) -> P,
    ) -> P {
        let mut posts = self.posts().map(|(post, share)| (post.own().unwrap_or(default), share));
        let first = posts.next().map_or(default, |(post, _)| post).clone();
        posts.fold(first, |mean, (post, share)| mix(&mean, post, share))
    }

    /// Gives a camera a named setting of up to four numbers, as a scene's `post` does. With no
    /// numbers, it takes the setting away. Only a new name allocates.
    pub fn set_post_value<'a>(
        &mut self,
        camera: impl Into<Named<'a>>,
        name: &str,
        value: &[f32],
    ) -> Result<(), DirectorError> {
        let entry = self.registry.find_mut(camera)?;
        let value = PostValue::from_slice(value).ok();
        let value = value.filter(|value| value.iter().all(|number| number.abs() <= MAX_COORDINATE));
        require(value.is_some(), "post", "up to 4 numbers within ±1e6")
            .map_err(|error| entry.refuse(error))?;
        let (values, value) = (&mut entry.post.values, value.unwrap_or_default());
        match values.iter_mut().find(|it| it.0 == name) {
            _ if value.is_empty() => values.retain(|it| it.0 != name),
            Some(known) => known.1 = value,
            None => values.push((name.into(), value)),
        }
        Ok(())
    }

    /// Blends a named setting for the last frame. `value` comes with the numbers for a camera that
    /// lacks them, and leaves with the mean.
    pub fn blend_post_value(&self, name: &str, value: &mut [f32]) {
        for (index, number) in value.iter_mut().enumerate() {
            let own =
                |post: &Post| *post.value(name).and_then(|it| it.get(index)).unwrap_or(number);
            let numbers = self.posts().map(|(post, share)| (own(post), share));
            let mean = numbers.reduce(|(mean, _), (own, share)| (mean + (own - mean) * share, 1.0));
            *number = mean.map_or(*number, |(mean, _)| mean);
        }
    }

    /// What each camera with weight carries, and its share of itself and those before it.
    fn posts(&self) -> impl Iterator<Item = (&Post, f32)> {
        let present =
            self.eased.0.iter().filter_map(|&(id, it)| Some((&self.registry.get(id)?.post, it)));
        let removed = Some((&self.removed_post, self.eased.rest())).filter(|it| it.1 > 0.0);
        present.chain(removed).scan(0.0, |sum, (post, weight)| {
            *sum += weight;
            Some((post, weight / *sum))
        })
    }
}
