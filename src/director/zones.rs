//! A director's zones.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::level::{Level, LevelPoint};
use super::{Director, DirectorError, Named};
use crate::batch::CameraId;
use crate::math::Vec3;
use crate::reserved::Reserved;
use crate::select::{Candidate, Selector, Weight, Zone, ZoneConfig, within};

pub(super) struct NamedZone {
    pub name: String,
    /// The zone, moved to where the origin puts it now.
    pub zone: Zone,
    given: Zone,
    anchor: LevelPoint,
}

#[derive(Default)]
pub(super) struct Zones {
    pub all: Vec<NamedZone>,
    /// Each zone's bounds and whether it is occupied, packed for the scan of every frame.
    packed: Reserved<((Vec3, Vec3), bool)>,
}

impl NamedZone {
    fn place(&mut self, level: &Level) {
        let occupied = self.zone.occupied;
        self.zone = self.given;
        self.zone.translate(level.offset(self.anchor));
        self.zone.occupied = occupied;
    }
}

impl Zones {
    pub fn submit(&mut self, hero: Vec3, selector: &mut Selector<Vec<Candidate>>) {
        for ((bounds, occupied), named) in self.packed.iter_mut().zip(&mut self.all) {
            if within(*bounds, hero) | *occupied {
                // This cannot fail: the selector has room for all, and the weights were checked.
                let _ = named.zone.submit(hero, selector);
                *occupied = named.zone.occupied;
            }
        }
    }

    /// Moves every zone to where the origin puts it.
    pub fn place(&mut self, level: &Level) {
        self.all.iter_mut().for_each(|named| named.place(level));
        self.pack();
    }

    pub fn pack(&mut self) {
        self.packed.clear();
        self.packed.extend(self.all.iter().map(|named| (named.zone.bounds, named.zone.occupied)));
    }

    pub fn forget(&mut self, camera: CameraId) {
        for named in &mut self.all {
            named.zone.remove(camera);
            named.given.remove(camera);
        }
    }
}

/// Zones.
impl Director {
    /// Adds or replaces a zone, which submits from 1 to 8 cameras while the hero is in it.
    pub fn set_zone<'a, 'b>(
        &mut self,
        name: &str,
        config: impl Into<ZoneConfig<'a>>,
        cameras: &[(impl Into<Named<'b>> + Copy, Weight)],
    ) -> Result<(), DirectorError> {
        let zone = name.to_string();
        let mut ids = Vec::with_capacity(cameras.len());
        for &(camera, weight) in cameras {
            let Some(entry) = self.registry.lookup(camera.into()) else {
                return Err(DirectorError::UnknownCameraInZone {
                    zone,
                    camera: camera.into().label(),
                });
            };
            ids.push((entry.id, weight));
        }
        let given =
            Zone::new(config, &ids).map_err(|error| DirectorError::BadZone { zone, error })?;

        let mut new =
            NamedZone { name: name.to_string(), zone: given, given, anchor: self.level.anchor };
        let old = self.zones.all.iter_mut().find(|old| old.name == name);
        new.zone.occupied = old.as_ref().is_some_and(|old| old.zone.occupied);
        new.place(&self.level);
        match old {
            Some(old) => {
                if old.zone.occupied && old.zone != new.zone {
                    self.tree.restart_average();
                }
                *old = new;
            }
            None => self.zones.all.push(new),
        }
        self.zones.packed.reserve(self.zones.all.len());
        self.zones.pack();
        Ok(())
    }

    /// Removes a zone.
    pub fn remove_zone(&mut self, name: &str) -> Result<(), DirectorError> {
        let index = self.zones.all.iter().position(|named| named.name == name);
        self.zones.all.remove(index.ok_or_else(|| DirectorError::UnknownZone(name.to_string()))?);
        self.zones.pack();
        Ok(())
    }

    /// Each zone's name, and the zone where it is now.
    pub fn zones(&self) -> impl Iterator<Item = (&str, &Zone)> {
        self.zones.all.iter().map(|named| (named.name.as_str(), &named.zone))
    }
}
