//! A hull in `serde`: its inner point and a list of the faces in use, read without a heap.

use core::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Face, Hull, MAX_FACES};
use crate::math::Vec3;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Hull", deny_unknown_fields)]
struct Parts<F> {
    inside: Vec3,
    faces: F,
}

#[derive(Default)]
struct Faces(heapless::Vec<Face, MAX_FACES>);

impl Serialize for Hull {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Parts { inside: self.inside(), faces: self.faces() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Hull {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Parts { inside, faces: Faces(faces) } = Parts::deserialize(deserializer)?;
        Self::new(inside, &faces).map_err(Error::custom)
    }
}

impl<'de> Deserialize<'de> for Faces {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Faces {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "at most {MAX_FACES} faces")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(face) = list.next_element()? {
            self.0.push(face).map_err(|_| Error::invalid_length(MAX_FACES + 1, &self))?;
        }
        Ok(self)
    }
}
