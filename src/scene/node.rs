//! A place in a scene file, which knows its line and its key.

use alloc::format;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::fmt::Display;

use toml::de::DeValue;

use super::error::{Parsed, SceneError};
use super::text::line_at;
use crate::convert::Conversion;
use crate::error::ConfigError;
use crate::lane::Lane;
use crate::limits::MAX_COORDINATE;
use crate::view::Axes;

/// The longest name, in characters.
const MAX_NAME: usize = 64;

/// What a node can be read as, wherever it is in a file.
pub(super) trait Value: Sized {
    fn read(node: &Node<'_>) -> Parsed<Self>;
}

impl Value for f32 {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        let number = match node.value {
            Some(DeValue::Float(float)) => float.as_str().parse().unwrap_or(Self::NAN),
            _ => node.integer::<i64>("a number")? as Self,
        };
        // In a small unit, it takes larger numbers to reach as far.
        let limit = MAX_COORDINATE * Lane::max(node.axes.units_per_metre, 1.0);
        node.require(number.abs() <= limit, format_args!("a number within ±{limit:e}"))?;
        Ok(number.flush())
    }
}

/// The value of a key, or the lack of one.
#[derive(Clone)]
pub(super) struct Node<'a> {
    pub value: Option<&'a DeValue<'a>>,
    text: &'a str,
    /// In bytes. For a key that is missing, that of its table.
    offset: usize,
    key: Rc<str>,
    /// What imports the file's places and lengths.
    pub axes: Conversion,
}

/// Keys and words are the same in any letter case, and with `-` or a space for `_`.
fn is_word(given: &str, word: &str) -> bool {
    let fold = |byte: u8| if b"- ".contains(&byte) { b'_' } else { byte.to_ascii_lowercase() };
    given.bytes().map(fold).eq(word.bytes().map(fold))
}

impl<'a> Node<'a> {
    pub fn root(text: &'a str, value: &'a DeValue<'a>) -> Self {
        Self { value: Some(value), text, offset: 0, key: "".into(), axes: Axes::NATIVE.importing() }
    }

    pub fn in_axes(&self, axes: Axes) -> Self {
        Self { axes: axes.importing(), ..self.clone() }
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn given(&self) -> Option<&Self> {
        self.value.map(|_| self)
    }

    pub fn is_table(&self) -> bool {
        self.value.is_some_and(DeValue::is_table)
    }

    pub fn is_list(&self) -> bool {
        self.value.is_some_and(DeValue::is_array)
    }

    pub fn is_text(&self) -> bool {
        self.value.is_some_and(DeValue::is_str)
    }

    pub fn get<T: Value>(&self) -> Parsed<T> {
        T::read(self)
    }

    pub fn or<T: Value>(&self, default: T) -> Parsed<T> {
        self.given().map_or(Ok(default), T::read)
    }

    /// A number from `min` to `max`.
    pub fn within(&self, default: Option<f32>, min: f32, max: f32) -> Parsed<f32> {
        let number = default.map_or_else(|| self.get(), |default| self.or(default))?;
        self.require((min..=max).contains(&number), format_args!("from {min} to {max}"))?;
        Ok(number)
    }

    /// A length or a speed in the file's unit. The default and the result are in metres.
    pub fn length(&self, default: Option<f32>) -> Parsed<f32> {
        self.length_within(default, -MAX_COORDINATE, MAX_COORDINATE)
    }

    /// The same, from `min` to `max` metres.
    pub fn length_within(&self, default: Option<f32>, min: f32, max: f32) -> Parsed<f32> {
        if let (None, Some(default)) = (self.value, default) {
            return Ok(default);
        }
        let [least, most] = [min, max].map(|end| {
            // Rounded, so that the ends read well and are themselves accepted.
            let unit = f64::from(self.axes.units_per_metre);
            (libm::round(f64::from(end) * unit * 1e6) / 1e6) as f32
        });
        Ok(Lane::clamp(self.axes.length(self.within(None, least, most)?), min, max))
    }

    pub fn integer<T: TryFrom<i64>>(&self, form: &str) -> Parsed<T> {
        let digits = self.value.and_then(DeValue::as_integer);
        let integer = digits.and_then(|it| i64::from_str_radix(it.as_str(), it.radix()).ok());
        integer.and_then(|integer| integer.try_into().ok()).ok_or_else(|| self.expected(form))
    }

    pub fn text(&self) -> Parsed<&'a str> {
        self.value.and_then(DeValue::as_str).ok_or_else(|| self.expected("text in quotes"))
    }

    /// A name that the scene gives to something.
    pub fn name(&self) -> Parsed<&'a str> {
        self.text().and_then(|name| self.checked_name(name))
    }

    /// The meaning of one of the format's own words.
    pub fn word<T: Copy>(&self, words: &[(&str, T)]) -> Parsed<T> {
        let known: Vec<&str> = words.iter().map(|(word, _)| *word).collect();
        let given = self.text().map_err(|error| error.listing(&known))?;
        let found = words.iter().find(|(word, _)| is_word(given, word));
        let unknown = || self.error(format_args!("`{given}` is not known")).among(given, &known);
        found.map(|(_, meaning)| *meaning).ok_or_else(unknown)
    }

    /// Which of the scene's things of one `sort` this names.
    pub fn lookup<'n>(
        &self,
        sort: &str,
        names: impl Iterator<Item = &'n str> + Clone,
    ) -> Parsed<usize> {
        let given = self.text()?;
        names.clone().position(|name| name == given).ok_or_else(|| {
            let error = self.error(format_args!("there is no {sort} `{given}`"));
            error.among(given, &names.collect::<Vec<_>>())
        })
    }

    /// The items of a list of at most `limit`. A missing list is empty.
    pub fn items(&self, limit: usize) -> Parsed<Vec<Self>> {
        let Some(value) = self.value else { return Ok(Vec::new()) };
        let items = value.as_array().ok_or_else(|| self.expected("a list"))?;
        self.require(items.len() <= limit, format_args!("at most {limit} in number"))?;
        let item = |item: &'a toml::Spanned<DeValue<'a>>| Self {
            value: Some(item.get_ref()),
            offset: item.span().start,
            ..self.clone()
        };
        Ok(items.iter().map(item).collect())
    }

    /// As [`items`](Self::items), where one item needs no brackets.
    pub fn one_or_more(&self, limit: usize) -> Parsed<Vec<Self>> {
        if self.is_list() {
            self.items(limit)
        } else {
            Ok(self.given().into_iter().cloned().collect())
        }
    }

    /// The entries of a table of at most `limit` named things, in the file's order.
    pub fn named(&self, limit: usize) -> Parsed<Vec<(&'a str, Self)>> {
        let entries = self.entries()?;
        self.require(entries.len() <= limit, format_args!("at most {limit} in number"))?;
        entries.iter().try_for_each(|(name, node)| node.checked_name(name).map(drop))?;
        Ok(entries)
    }

    /// The values of a table that has these keys and no others.
    pub fn keys<const N: usize>(&self, keys: [&str; N]) -> Parsed<[Self; N]> {
        self.allow_only(&keys).map(|()| keys.map(|key| self.child(key)))
    }

    pub fn allow_only(&self, keys: &[&str]) -> Parsed<()> {
        let mut seen = Vec::new();
        for (given, node) in self.entries()? {
            let Some(key) = keys.iter().find(|key| is_word(given, key)) else {
                return Err(node.error("this key is not known").among(given, keys));
            };
            node.require(!seen.contains(&key), "given only once")?;
            seen.push(key);
        }
        Ok(())
    }

    pub fn child(&self, key: &str) -> Self {
        let mut entries = self.value.and_then(DeValue::as_table).into_iter().flatten();
        match entries.find(|(given, _)| is_word(given.get_ref(), key)) {
            Some((given, value)) => self.below(key, given.span().start, Some(value.get_ref())),
            None => self.below(key, self.offset, None),
        }
    }

    /// Which of these keys is given, if any. Two are an error.
    pub fn choice<const N: usize>(nodes: [&Self; N]) -> Parsed<Option<usize>> {
        let mut given = nodes.iter().enumerate().filter(|(_, node)| node.value.is_some());
        match (given.next(), given.next()) {
            (Some((_, first)), Some((_, second))) => {
                Err(second.error(format_args!("cannot be given with `{}`", first.key)))
            }
            (first, _) => Ok(first.map(|(index, _)| index)),
        }
    }

    /// Refuses this key if it is given while `partner` is not.
    pub fn only_with(&self, partner: &Self) -> Parsed<()> {
        let alone = self.value.is_some() && partner.value.is_none();
        self.require(!alone, format_args!("given together with `{}`", partner.key))
    }

    pub fn error(&self, message: impl Display) -> SceneError {
        SceneError::new(Some(line_at(self.text.as_bytes(), self.offset)), &self.key, message)
    }

    pub fn expected(&self, form: impl Display) -> SceneError {
        match self.value {
            Some(_) => self.error(format_args!("must be {form}")),
            None => self.error(format_args!("is missing, and must be {form}")),
        }
    }

    pub fn require(&self, holds: bool, form: impl Display) -> Parsed<()> {
        if holds { Ok(()) } else { Err(self.expected(form)) }
    }

    /// The library's refusal of this table, at the field that it names.
    pub fn refuse(&self, error: ConfigError) -> SceneError {
        let descend = |node: Self, key: &str| match node.child(key) {
            // A shape is one level deeper than the library's name for it.
            Self { value: None, .. } if key != error.field() => node,
            child => child,
        };
        let node = error.field().split('.').fold(self.clone(), descend);
        let requirement = error.requirement();
        match error.field().rsplit('.').next().filter(|last| !node.key.ends_with(last)) {
            Some(last) => node.error(format_args!("`{last}` must be {requirement}")),
            None => node.error(format_args!("must be {requirement}")),
        }
    }

    fn entries(&self) -> Parsed<Vec<(&'a str, Self)>> {
        let Some(value) = self.value else { return Ok(Vec::new()) };
        let table = value.as_table().ok_or_else(|| self.expected("a table"))?;
        let mut entries = Vec::new();
        for (key, value) in table {
            let name: &str = key.get_ref();
            entries.push((name, self.below(name, key.span().start, Some(value.get_ref()))));
        }
        entries.sort_by_key(|(_, node)| node.offset);
        Ok(entries)
    }

    fn below(&self, key: &str, offset: usize, value: Option<&'a DeValue<'a>>) -> Self {
        let key =
            if self.key.is_empty() { key.into() } else { format!("{}.{key}", self.key).into() };
        Self { value, text: self.text, offset, key, axes: self.axes }
    }

    fn checked_name(&self, name: &'a str) -> Parsed<&'a str> {
        let fits = (1..=MAX_NAME).contains(&name.chars().count());
        let form = "a name of 1 to 64 characters, with no control character";
        self.require(fits && !name.contains(char::is_control), form).map(|()| name)
    }
}
