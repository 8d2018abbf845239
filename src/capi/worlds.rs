//! A floating origin, for worlds too large for `f32`.

use core::ffi::c_void;

use super::argument::{Destination, In, Out, Unchecked};
use super::array::{Items, ItemsMut};
use super::declare::{calls, structs};
use super::game_axes::Length;
use super::handle::{Handle, Mut, RawMemory, Ref, init, memory_of, values};
use super::mirror::plain;
use crate::convert::{Conversion, Spatial};
use crate::interpolate::Origin;
use crate::math::Vec3;

values!(RawFloatingOrigin: Origin);

structs! {
    STRUCTS;
    RawOrigin { x: f64, y: f64, z: f64 }
}

plain!(RawOrigin);

impl From<[f64; 3]> for RawOrigin {
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self { x, y, z }
    }
}

impl RawOrigin {
    const fn point(self) -> [f64; 3] {
        [self.x, self.y, self.z]
    }
}

impl Spatial for RawOrigin {
    fn convert(&mut self, how: &Conversion) {
        *self = how.precise(self.point()).into();
    }
}

calls! {
    CALLS;
    fn viewrig_origin_memory(needed: Out<RawMemory>) {
        needed.set(memory_of::<RawFloatingOrigin>());
    }

    fn viewrig_origin_init[axes](
        memory: Unchecked<*mut c_void>, size: usize, position: In<RawOrigin>, radius: Length,
        origin: Out<Handle<RawFloatingOrigin>>,
    ) {
        // SAFETY: the header asks that the memory has `size` bytes.
        origin.set(unsafe { init(memory, size, Origin::new(position.point(), radius.0)?) }?);
    }

    fn viewrig_origin_follow[axes](
        origin: Mut<RawFloatingOrigin>, world: In<RawOrigin>, moved: Out<bool>, new_origin: Out<Vec3>,
    ) {
        let shift = origin.follow(world.point())?;
        moved.set(shift.is_some());
        new_origin.set(shift.unwrap_or_default());
    }

    fn viewrig_origin_position[axes](origin: Ref<RawFloatingOrigin>, position: Out<RawOrigin>) {
        position.set(origin.position().into());
    }

    fn viewrig_origin_to_local[axes](
        origin: Ref<RawFloatingOrigin>, world: Items<RawOrigin>, local: ItemsMut<Vec3>,
    ) {
        world.answer(&local, |point| origin.to_local(point.point()))?;
    }

    fn viewrig_origin_to_world[axes](
        origin: Ref<RawFloatingOrigin>, local: Items<Vec3>, world: ItemsMut<RawOrigin>,
    ) {
        local.answer(&world, |point| origin.to_world(point).into())?;
    }
}
