//! A camera's `post`: named numbers that mean something only to the game's renderer.

use alloc::string::String;
use alloc::vec::Vec;

use super::error::Parsed;
use super::node::Node;
use crate::director::{MAX_POST_NUMBERS, PostValue};
use crate::limits::MAX_COORDINATE;

const MAX_SETTINGS: usize = 64;

pub(super) type Post = Vec<(String, PostValue)>;

/// A name must have as many numbers as in the `earlier` cameras, or they could not be blended.
pub(super) fn read<'a>(
    table: &Node<'_>,
    earlier: impl Iterator<Item = &'a Post> + Clone,
) -> Parsed<Post> {
    let setting = |(name, node): &(&str, Node<'_>)| {
        let (items, mut value) = (node.one_or_more(MAX_POST_NUMBERS)?, PostValue::new());
        node.require(!items.is_empty(), "a number, or a list of up to 4")?;
        for item in &items {
            // There is room for as many as the list may have.
            _ = value.push(item.within(None, -MAX_COORDINATE, MAX_COORDINATE)?);
        }
        let known = earlier.clone().flatten().find(|it| it.0 == *name);
        let count = known.map_or(value.len(), |it| it.1.len());
        node.require(
            value.len() == count,
            format_args!("{count} in number, as in another camera"),
        )?;
        Ok((String::from(*name), value))
    };
    table.named(MAX_SETTINGS)?.iter().map(setting).collect()
}
