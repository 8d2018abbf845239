//! The numbers of an accessor. Every offset is checked, which the `gltf` crate's readers do not do.

use alloc::vec;
use alloc::vec::Vec;

use gltf::json::accessor::{ComponentType, sparse::Sparse};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, buffer::View};
use serde_json::from_value;

use super::MAX_BYTES;
use super::budget::Budget;
use super::buffer::Buffers;
use super::error::{At, Result, fail};

type Pay = fn(&mut Budget, usize) -> Result<()>;

/// `count` elements of `size` bytes, from `offset` into a buffer view.
struct Elements {
    view: usize,
    offset: u64,
    count: usize,
    size: usize,
}

impl Buffers<'_> {
    /// At most `most` elements of `width` numbers each. `pay` is given their count first.
    pub fn numbers(
        &mut self,
        index: usize,
        width: usize,
        most: usize,
        pay: Pay,
    ) -> Result<Vec<f32>> {
        let accessor = self.document.item("accessors", index, from_value::<Accessor>)?;
        self.unpack(&accessor, width, most, pay).at(format_args!("accessors[{index}]"))
    }

    fn unpack(
        &mut self,
        accessor: &Accessor,
        width: usize,
        most: usize,
        pay: Pay,
    ) -> Result<Vec<f32>> {
        let (Valid(kind), Valid(component)) = (accessor.type_, accessor.component_type) else {
            fail!("its `type` or `componentType` is unknown")
        };
        if kind.multiplicity() != width {
            fail!("it has {} numbers for each key, not {width}", kind.multiplicity());
        }
        if accessor.count.0 > most as u64 {
            fail!("its count of {} is over the limit of {most}", accessor.count.0);
        }
        let (component, count) = (component.0, accessor.count.0 as usize);
        pay(self.budget, count)?;
        let size = component.size() * width;
        let mut bytes = match accessor.buffer_view {
            Some(view) => {
                let offset = accessor.byte_offset.unwrap_or_default().0;
                self.packed(&Elements { view: view.value(), offset, count, size })?
            }
            None => vec![0; count * size],
        };
        if let Some(sparse) = &accessor.sparse {
            self.patch(&mut bytes, sparse, size).at("sparse")?;
        }
        let number = |bytes| number(bytes, component, accessor.normalized);
        Ok(bytes.chunks_exact(component.size()).map(number).collect())
    }

    fn patch(&mut self, bytes: &mut [u8], sparse: &Sparse, size: usize) -> Result<()> {
        let Sparse { count, indices, values, .. } = sparse;
        let Valid(component) = indices.component_type else { fail!("unknown `componentType`") };
        if count.0 > (bytes.len() / size) as u64 {
            fail!("it replaces more elements than there are");
        }
        let (count, index_size) = (count.0 as usize, component.0.size());
        let (view, offset) = (indices.buffer_view.value(), indices.byte_offset.0);
        let indices = self.packed(&Elements { view, offset, count, size: index_size })?;
        let (view, offset) = (values.buffer_view.value(), values.byte_offset.0);
        let values = self.packed(&Elements { view, offset, count, size })?;
        for (index, value) in indices.chunks_exact(index_size).zip(values.chunks_exact(size)) {
            let Some(element) = bytes.chunks_exact_mut(size).nth(word(index) as usize) else {
                fail!("index {} is past the end", word(index))
            };
            element.copy_from_slice(value);
        }
        Ok(())
    }

    /// The elements' bytes, with no gaps between them.
    fn packed(
        &mut self,
        &Elements { view: index, offset, count, size }: &Elements,
    ) -> Result<Vec<u8>> {
        let extensions = self.document.raw("bufferViews", index)?.get("extensions");
        let mut extensions = extensions.and_then(|all| all.as_object()).into_iter().flatten();
        if let Some((name, _)) = extensions.find(|(name, _)| name.ends_with("_compression")) {
            fail!("bufferViews[{index}] uses {name}; export it without compression");
        }
        let view = self.document.item("bufferViews", index, from_value::<View>)?;
        let stride = view.byte_stride.map_or(0, |stride| stride.0);
        let stride = if stride == 0 { size } else { stride };
        if !(size..=252).contains(&stride) {
            fail!("bufferViews[{index}] has a `byteStride` outside {size} to 252");
        }
        let length = count.checked_sub(1).map_or(0, |last| last * stride + size);
        if offset.saturating_add(length as u64) > view.byte_length.0 {
            fail!("it runs past the end of bufferViews[{index}]");
        }
        if length > MAX_BYTES {
            fail!("it spans more than the limit of {} MiB", MAX_BYTES >> 20);
        }
        let start = offset.saturating_add(view.byte_offset.unwrap_or_default().0);
        let bytes = self.read(view.buffer.value(), start, length)?;
        Ok(bytes.chunks(stride).flat_map(|element| element.iter().take(size)).copied().collect())
    }
}

/// Up to four bytes, lowest first.
fn word(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte))
}

fn number(bytes: &[u8], component: ComponentType, normalized: bool) -> f32 {
    let word = word(bytes);
    let (value, most) = match component {
        ComponentType::F32 => return f32::from_bits(word),
        ComponentType::I8 => ((word as i8).into(), 127.0),
        ComponentType::U8 => (word as f32, 255.0),
        ComponentType::I16 => ((word as i16).into(), 32767.0),
        ComponentType::U16 => (word as f32, 65535.0),
        ComponentType::U32 => (word as f32, u32::MAX as f32),
    };
    if normalized { crate::lane::Lane::max(value / most, -1.0) } else { value }
}
