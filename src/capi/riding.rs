//! The riding rigs. Each has the config of the rig that it wraps, and a reference before its input.

use super::config::AnyField;
use crate::config::{Field, Fields};
use crate::lane::Record;
use crate::rig::input::{Input, InputField};
use crate::rig::{Reference, Riding};

/// The most fields in a riding rig's input.
const MAX_FIELDS: usize = 16;

const REFERENCE: InputField = InputField {
    name: "reference",
    kind: "Reference<L>",
    doc: "Which way is up, and what carries the hero.",
    words: <Reference as Record<f32>>::WORDS,
    since: 1,
    converts: true,
};

impl<R: Fields<dyn AnyField>> Fields<dyn AnyField> for Riding<R> {
    const DOC: &str = R::DOC;

    #[inline]
    fn fields<'a>(
        &'a mut self,
    ) -> impl Iterator<Item = (&'static Field, &'a mut (dyn AnyField + 'static))>
    where
        dyn AnyField: 'a,
    {
        self.0.fields()
    }
}

/// The reference comes first, so that the rig's own input can still grow at its end.
impl<I: Input> Input for (Reference, I) {
    const FIELDS: &[InputField] = {
        let padded = &const {
            let mut fields = [REFERENCE; MAX_FIELDS];
            let own = fields.split_at_mut(1).1.split_at_mut(I::FIELDS.len()).0;
            own.copy_from_slice(I::FIELDS);
            fields
        };
        padded.split_at(1 + I::FIELDS.len()).0
    };
}
