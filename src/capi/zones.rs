//! Zones: their description, and one by itself in the caller's memory.

use core::ffi::{c_char, c_void};

use super::argument::{Destination, Out, Unchecked, slice};
use super::declare::{calls, constants, structs};
use super::draw::RawSink;
use super::fault::{Fault, Outcome};
use super::game_axes::GameAxes;
use super::handle::{Handle, Mut, RawMemory, Ref, init, memory_of, values};
use super::selector::RawSelector;
use super::sized::{Grown, Lends, RawHeader, headed};
use crate::batch::CameraId;
use crate::convert::spatial;
use crate::error::Error;
use crate::math::{Interval, Quat, Vec2, Vec3};
use crate::select::{
    Candidate, CornerRoom, MAX_ZONE_CAMERAS, Selector, Shape, Weight, Zone, ZoneConfig,
};

values!(RawPlacedZone: Zone);

constants! {
    CONSTANTS;
    ZONE_BOX = 0, ZONE_SPHERE = 1, ZONE_PRISM = 2,
    WEIGHT_ALONE = 0, WEIGHT_FIXED = 1, WEIGHT_ALONG = 2, WEIGHT_INWARD = 3,
}

structs! {
    STRUCTS;
    RawZoneCamera { camera: *const c_char, mode: u32, value: f32, along: Vec3, reserved: u32 }
    RawZone {
        header: RawHeader, mode: u32, margin: f32, center: Vec3, half_size: Vec3, rotation: Quat,
        radius: f32, heights: Interval, reserved: u32, corners: *const Vec2, corner_count: usize,
        cameras: *const RawZoneCamera, camera_count: usize,
    }
}

headed! {
    RawZone = ZONE {
        margin: ZoneConfig::from(Shape::between(Vec3::ZERO, Vec3::ZERO)).margin,
        rotation: Quat::IDENTITY,
    }
}

// The shape follows once its corners have been checked.
spatial! { RawZone { margin: length } }

impl RawZoneCamera {
    pub fn weight(&self, axes: &GameAxes) -> Outcome<Weight> {
        Ok(axes.import(match self.mode {
            WEIGHT_ALONE => Weight::Alone,
            WEIGHT_FIXED => Weight::Fixed(self.value),
            WEIGHT_ALONG => Weight::Along(self.along),
            WEIGHT_INWARD => Weight::Inward(self.value),
            _ => return Err(Fault::choice("cameras.mode")),
        }))
    }
}

pub struct Described<'a> {
    shape: Shape<'a>,
    margin: f32,
    pub cameras: &'a [RawZoneCamera],
}

impl Described<'_> {
    pub fn config<'a>(&'a self, axes: &GameAxes, room: &'a mut CornerRoom) -> ZoneConfig<'a> {
        axes.how().map_or(self.shape, |how| self.shape.imported(how, room)).with_margin(self.margin)
    }
}

impl Lends for RawZone {
    type View<'a> = Described<'a>;

    #[inline]
    unsafe fn view<'a>(self) -> Outcome<Self::View<'a>> {
        // SAFETY: the caller vouches for each pointer, with its count.
        unsafe {
            let RawZone { center, half_size, rotation, radius, heights, margin, .. } = self;
            let shape = match self.mode {
                ZONE_BOX => Shape::Box { center, half_size, rotation },
                ZONE_SPHERE => Shape::Sphere { center, radius },
                ZONE_PRISM => Shape::Prism {
                    corners: slice(self.corners, self.corner_count, "corners")?,
                    heights,
                },
                _ => return Err(Fault::choice("mode")),
            };
            let cameras = slice(self.cameras, self.camera_count, "cameras")?;
            Ok(Described { shape, margin, cameras })
        }
    }
}

/// Whether all of a zone's cameras fit. It is asked first, so that a refusal changes nothing.
fn has_room(selector: &Selector<&mut [Candidate]>, zone: &Zone) -> bool {
    let is_new = |(index, (camera, _)): &(usize, (CameraId, Weight))| {
        !selector.candidates().iter().any(|known| known.camera() == *camera)
            && !zone.cameras().take(*index).any(|(earlier, _)| earlier == *camera)
    };
    let spare = selector.storage.len() - selector.len;
    spare >= MAX_ZONE_CAMERAS || spare >= zone.cameras().enumerate().filter(is_new).count()
}

fn holds(mut zone: Zone, hero: Vec3) -> bool {
    zone.submit(hero, &mut Selector::new([])).is_err()
}

calls! {
    CALLS;
    fn viewrig_zone_memory(needed: Out<RawMemory>) {
        needed.set(memory_of::<RawPlacedZone>());
    }

    fn viewrig_zone_init[axes](
        memory: Unchecked<*mut c_void>, size: usize, zone: Grown<RawZone>,
        ids: Unchecked<*const u64>, placed: Out<Handle<RawPlacedZone>>,
    ) {
        // SAFETY: the header asks for an id for each camera.
        let ids = unsafe { slice(ids, zone.cameras.len(), "ids") }?;
        // One more than is allowed is enough to be refused.
        let mut cameras = heapless::Vec::<_, { MAX_ZONE_CAMERAS + 1 }>::new();
        for (entry, &id) in zone.cameras.iter().zip(ids).take(cameras.capacity()) {
            let _ = cameras.push((CameraId::from_bits(id), entry.weight(axes)?));
        }
        let made = Zone::new(zone.config(axes, &mut CornerRoom::new()), &cameras)?;
        // SAFETY: the header asks that the memory has `size` bytes.
        placed.set(unsafe { init(memory, size, made) }?);
    }

    fn viewrig_zone_submit[axes](zone: Mut<RawPlacedZone>, hero: Vec3, selector: Mut<RawSelector>) {
        selector.with(|selector| {
            if !has_room(selector, zone) && holds(*zone, hero) {
                return Err(Error::Full);
            }
            zone.submit(hero, selector)
        })?;
    }

    fn viewrig_zone_is_occupied(zone: Ref<RawPlacedZone>, occupied: Out<bool>) {
        occupied.set(zone.is_occupied());
    }

    fn viewrig_zone_remove(zone: Mut<RawPlacedZone>, camera: CameraId) {
        zone.remove(camera);
    }

    fn viewrig_zone_shift_origin[axes](zone: Mut<RawPlacedZone>, new_origin: Vec3) {
        zone.shift_origin(new_origin)?;
    }

    fn viewrig_zone_draw[axes](zone: Ref<RawPlacedZone>, sink: Grown<RawSink>) {
        axes.draw(sink, |sink| zone.draw(sink));
    }
}
