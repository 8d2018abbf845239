//! A table of effects.

use alloc::vec::Vec;

use super::context::Context;
use super::error::Parsed;
use super::fields;
use super::node::Node;
use crate::catalog::each;
use crate::effect::{Effects, Stage};
use crate::rig::Rig;

pub(super) fn read(context: &mut Context<'_>, table: &Node<'_>) -> Parsed<Effects> {
    let (mut names, mut chain) = (Vec::new(), Effects::new());
    each!(effect, E => { names.push(E::NAME) });
    table.allow_only(&names)?;
    each!(effect, E => {
        if let Some(node) = table.child(E::NAME).given() {
            let config = fields::read(context, node, &[])?;
            E::set(&mut chain, Some(&config)).map_err(|error| node.refuse(error))?;
        }
    });
    Ok(chain)
}
