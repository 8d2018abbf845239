//! The groups of a file, among whose cameras the director takes the clear shot.

use alloc::string::String;
use alloc::vec::Vec;

use super::cameras::Camera;
use super::context::Context;
use super::error::Parsed;
use super::fields;
use super::node::Node;
use crate::director::{ClearShot, MAX_GROUP_CAMERAS};

const MAX_GROUPS: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct Group {
    pub name: String,
    pub config: ClearShot,
    pub cameras: Vec<String>,
}

pub(super) fn read(
    context: &mut Context<'_>,
    table: &Node<'_>,
    cameras: &[Camera],
) -> Parsed<Vec<Group>> {
    let mut groups = Vec::<Group>::new();
    for (name, node) in table.named(MAX_GROUPS)? {
        let config: ClearShot = fields::read(context, &node, &["cameras"])?;
        config.usable().map_err(|error| node.refuse(error))?;
        let (list, mut members) = (node.child("cameras"), Vec::new());
        for item in list.one_or_more(MAX_GROUP_CAMERAS)? {
            let index = item.lookup("camera", cameras.iter().map(|camera| camera.name.as_str()))?;
            let Some(Camera { name: camera, settings, .. }) = cameras.get(index) else { continue };
            let earlier = groups.iter().map(|group| (group.name.as_str(), &group.cameras));
            if let Some((group, _)) =
                earlier.chain([(name, &members)]).find(|it| it.1.contains(camera))
            {
                return Err(
                    item.error(format_args!("`{camera}` is in the group `{group}` already"))
                );
            }
            if settings.overlay {
                return Err(
                    item.error(format_args!("`{camera}` is an overlay, which no group can hold"))
                );
            }
            members.push(camera.clone());
        }
        list.require(!members.is_empty(), "a list of from 1 to 64 cameras")?;
        groups.push(Group { name: name.into(), config, cameras: members });
    }
    Ok(groups)
}
