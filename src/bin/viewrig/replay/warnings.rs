//! The warnings, stored within a budget.

use serde_json::{Value, json};

use super::page;

const MAX_BYTES: usize = 4_000_000;

#[derive(Default)]
pub struct Warnings {
    kept: Vec<Value>,
    count: usize,
    bytes: usize,
}

impl Warnings {
    pub fn add(&mut self, [time, until]: [f64; 2], camera: &str, text: &str) {
        self.count += 1;
        if self.bytes <= MAX_BYTES {
            let warning = json!({ "time": time, "until": until, "camera": camera, "text": text });
            self.bytes += page::embedded(&warning).len() + 1;
            self.kept.push(warning);
        }
    }

    pub fn omission(&self) -> Option<String> {
        let (kept, count) = (self.kept.len(), self.count);
        (kept < count).then(|| format!("{kept} of {count} warnings"))
    }

    pub fn to_json(&self) -> Value {
        self.kept.as_slice().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn those_that_do_not_fit_are_counted() {
        let (mut warnings, text) = (Warnings::default(), "x".repeat(MAX_BYTES / 4));
        (0..6).for_each(|_| warnings.add([0.0, 1.0], "", &text));
        assert_eq!(warnings.omission().as_deref(), Some("4 of 6 warnings"));
    }
}
