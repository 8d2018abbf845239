//! Which rigs, effects and other large parts a build has.
//!
//! A camera's kind is known only at run time, so a linker cannot leave any out. `VIEWRIG_ONLY`
//! does, at compile time: it lists names, with commas between them.

use crate::catalog::each;
use crate::rig::Rig;

/// The calls other than those of one camera: batches, rails, solvers, the director and so on.
pub const ALL_CALLS: &str = "all-calls";
/// Calls in a game's axes.
pub const AXES: &str = "axes";
/// Messages that name the field at fault. Without them, an error has the text of its code.
pub const MESSAGES: &str = "messages";
/// It plays every rig, and takes most of a build's time.
pub const SELF_TEST: &str = "self-test";

const ONLY: &str = match option_env!("VIEWRIG_ONLY") {
    Some(names) => names,
    None => "",
};

pub const fn has(name: &str) -> bool {
    ONLY.is_empty() || times(ONLY, Some(name)) > 0
}

/// Whether the functions of this module do their work.
pub const fn has_calls(module: &str) -> bool {
    has(ALL_CALLS)
        || times(
            "viewrig::capi::camera,viewrig::capi::camera::state,viewrig::capi::general",
            Some(module),
        ) > 0
}

/// How often `name` is in the list, or with `None` how long that is.
const fn times(list: &str, name: Option<&str>) -> usize {
    let (mut rest, mut length, mut count) = (list.as_bytes(), 0, 0);
    while length <= rest.len() {
        if length < rest.len() && rest[length] != b',' {
            length += 1;
            continue;
        }
        let (item, after) = rest.split_at(length);
        count += match name {
            Some(name) => item.eq_ignore_ascii_case(name.as_bytes()) as usize,
            None => 1,
        };
        let [_, next @ ..] = after else { break };
        (rest, length) = (next, 0);
    }
    count
}

const _: () = {
    let mut known = times(ONLY, Some(ALL_CALLS)) + times(ONLY, Some(AXES));
    known += times(ONLY, Some(MESSAGES)) + times(ONLY, Some(SELF_TEST));
    each!(all, R => { known += times(ONLY, Some(R::NAME)) });
    assert!(
        ONLY.is_empty() || known == times(ONLY, None),
        "VIEWRIG_ONLY takes rigs and effects, as in `follow,lock-on`, and `all-calls,axes,messages,self-test`"
    );
};

#[test]
fn only_whole_names_count() {
    let found = ["lock-on", "lock", "follow", "aim"].map(|it| times("follow,lock-on", Some(it)));
    assert_eq!((found, times("follow,lock-on,", None)), ([1, 0, 1, 0], 3));
}
