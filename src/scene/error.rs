//! Why a scene was refused, and the name that was probably meant.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

/// Why a scene was refused: where in the file, and what to mend.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SceneError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    line: Option<usize>,
    key: String,
    message: String,
    suggestion: Option<String>,
}

pub(super) type Parsed<T> = Result<T, SceneError>;

impl SceneError {
    /// The line, from 1. There is none if the file as a whole is at fault.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The key, with dots between its levels. It is empty if the text is not TOML.
    pub fn key(&self) -> &str {
        &self.0.key
    }

    /// What is wrong, without the line, the key or the suggestion.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The nearest known name to a misspelt one.
    pub fn suggestion(&self) -> Option<&str> {
        self.0.suggestion.as_deref()
    }

    pub(super) fn new(line: Option<usize>, key: &str, message: impl fmt::Display) -> Self {
        let (key, message) = (printable(key), printable(&message.to_string()));
        Self(Box::new(Details { line, key, message, suggestion: None }))
    }

    /// Adds the nearest of `known` to `given` or, if none is near, a list of them.
    pub(super) fn among(mut self, given: &str, known: &[&str]) -> Self {
        self.0.suggestion = nearest(given, known).map(String::from);
        if self.0.suggestion.is_some() { self } else { self.listing(known) }
    }

    pub(super) fn listing(mut self, known: &[&str]) -> Self {
        if (1..=64).contains(&known.len()) {
            self.0.message += &alloc::format!("; the choices are `{}`", known.join("`, `"));
        }
        self
    }
}

impl fmt::Display for SceneError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { line, key, message, suggestion } = &*self.0;
        if let Some(line) = line {
            write!(formatter, "line {line}: ")?;
        }
        if !key.is_empty() {
            write!(formatter, "`{key}`: ")?;
        }
        formatter.write_str(message)?;
        suggestion.iter().try_for_each(|name| write!(formatter, "; did you mean `{name}`?"))
    }
}

impl core::error::Error for SceneError {}

/// The file's own text may be long, or hold codes that a terminal would obey.
fn printable(text: &str) -> String {
    text.chars().take(400).map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}

/// A name that is a slip of the keys away, or that `given` is a word or the initials of.
fn nearest<'a>(given: &str, known: &[&'a str]) -> Option<&'a str> {
    if given.len() > 256 {
        return None;
    }
    let given = given.to_lowercase();
    let distance = |name: &str| slips(&given, &name.to_lowercase());
    let closest = known.iter().map(|name| (distance(name), *name)).min_by_key(|(slips, _)| *slips);
    let shortened = |name: &&str| {
        let initials = name.split('_').filter_map(|word| word.chars().next());
        name.split('_').any(|word| word == given) || initials.eq(given.chars())
    };
    closest
        .filter(|(slips, _)| *slips <= (given.chars().count() / 3).max(1))
        .map(|(_, name)| name)
        .or_else(|| known.iter().copied().find(shortened))
}

/// How many letters are added, dropped, changed or swapped with the next: the optimal string
/// alignment distance. `strsim` has it too, but needs `std`.
fn slips(from: &str, to: &str) -> usize {
    let (from, to): (Vec<char>, Vec<char>) = (from.chars().collect(), to.chars().collect());
    let mut rows: [Vec<usize>; 3] = core::array::from_fn(|_| (0..=to.len()).collect());
    for (i, letter) in from.iter().enumerate() {
        rows.rotate_left(1);
        let [older, old, row] = &mut rows;
        row[0] = i + 1;
        for (j, other) in to.iter().enumerate() {
            let swapped = i > 0 && j > 0 && (from[i - 1], *letter) == (*other, to[j - 1]);
            let replaced = if swapped { older[j - 1] + 1 } else { usize::MAX };
            let changed = old[j] + usize::from(letter != other);
            row[j + 1] = changed.min(replaced).min(old[j + 1] + 1).min(row[j] + 1);
        }
    }
    rows[2][to.len()]
}

#[test]
fn slips_are_counted_as_strsim_counts_them() {
    // Every word of up to four of three letters.
    let word = |code: usize| -> String {
        (0..4).filter_map(|place| ['a', 'b', 'é'].get(code >> (2 * place) & 3)).collect()
    };
    let words: alloc::collections::BTreeSet<String> = (0..256).map(word).collect();
    for (from, to) in words.iter().flat_map(|from| words.iter().map(move |to| (from, to))) {
        assert_eq!(slips(from, to), strsim::osa_distance(from, to), "{from} to {to}");
    }
}
