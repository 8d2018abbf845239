//! The clips that a scene takes from glTF files, all on one budget.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::error::Parsed;
use super::node::Node;
use super::source::{Source, Wanted};
use super::tracks::{Holds, Tracks};
use crate::gltf::{Budget, Document, Found, GltfError, Imported, Pick};
use crate::keys::{Clip, Interpolation, Track};
use crate::view::Lens;

#[derive(Default)]
pub(super) struct Imports {
    budget: Budget,
    /// The last file that was read, by its name. The angles of an action are usually in one.
    open: Option<(String, Document)>,
    /// A clip that is wanted again shares its keys.
    done: Vec<(String, Found, Shared)>,
}

/// An imported camera's lens, and the position, rotation, field of view and aim of its clip.
#[derive(Clone)]
pub(super) struct Shared {
    lens: Lens,
    tracks: [Option<Arc<Track<Vec<f32>>>>; 4],
}

impl Imports {
    pub fn clip(
        &mut self,
        source: &mut Source<'_>,
        name: &str,
        wanted: &Wanted<'_>,
    ) -> Parsed<Shared> {
        let (file, budget) = (&wanted.gltf, &mut self.budget);
        let open = match self.open.take().filter(|(open, _)| open == name) {
            Some(open) => open,
            None => {
                let document = open(source, name, budget);
                (name.into(), document.map_err(|it| file.error(format_args!("`{name}`: {it}")))?)
            }
        };
        let (_, document) = self.open.insert(open);
        document.pay_for_search(budget).map_err(|error| file.error(error))?;
        let found = find(document, wanted)?;
        if let Some((.., shared)) = self.done.iter().find(|it| it.0 == name && it.1 == found) {
            return Ok(shared.clone());
        }

        let imported = match source {
            Source::Game(read) => {
                let folder = name.trim_end_matches(|letter| letter != '/');
                let mut beside = |path: &str| read(&format!("{folder}{path}"));
                document.import_found(&found, Some(&mut beside), budget)
            }
            _ => document.import_found(&found, None, budget),
        };
        let shared = Shared::new(&imported.map_err(|error| file.error(error))?);
        self.done.push((name.into(), found, shared.clone()));
        Ok(shared)
    }
}

impl Shared {
    fn new(imported: &Imported) -> Self {
        let (lens, Clip { position, rotation, field_of_view, aim }) =
            (imported.lens(), imported.clip(0));
        let track = |index: Option<u32>| imported.tracks().get(index? as usize).cloned();
        let size = if lens.orthographic { lens.top - lens.bottom } else { lens.fov_y() };
        let still = Track::numbers(Interpolation::Linear, alloc::vec![0.0], alloc::vec![size]);
        let tracks =
            [track(position), track(rotation), track(field_of_view).or(still.ok()), track(aim)];
        Self { lens, tracks: tracks.map(|track| track.map(Arc::new)) }
    }

    /// Adds the tracks to a scene's, for a camera with this lens.
    pub fn add(self, file: &Node<'_>, lens: &Lens, tracks: &mut Tracks) -> Parsed<Clip> {
        let alike = self.lens.orthographic == lens.orthographic;
        file.require(alike, "of a camera that is orthographic exactly if the `lens` is")?;
        let sizes = if lens.orthographic { Holds::Numbers } else { Holds::Angles };
        let mut add = |track: Option<_>, part: &str, holds: Holds| {
            let name = format!("{}.{part}", file.key());
            track.map(|track| tracks.add(file, name, holds, track)).transpose()
        };
        let [position, rotation, field_of_view, aim] = self.tracks;
        Ok(Clip {
            position: add(position, "position", Holds::Points)?,
            rotation: add(rotation, "rotation", Holds::Rotations)?,
            field_of_view: add(field_of_view, "field_of_view", sizes)?,
            aim: add(aim, "aim", Holds::Points)?,
        })
    }
}

fn open(source: &mut Source<'_>, name: &str, budget: &mut Budget) -> Result<Document, String> {
    let document = match source {
        Source::Nowhere(_) => return Err("this scene was not opened from a folder".into()),
        Source::Folder(folder) => Document::open_within(&folder.join(name), budget),
        Source::Game(read) => {
            Document::parse_within(&read(name).map_err(|error| error.to_string())?, None, budget)
        }
    };
    document.map_err(|error| error.to_string())
}

fn find(document: &Document, wanted: &Wanted<'_>) -> Parsed<Found> {
    let cameras = document.camera_nodes();
    let cameras = cameras.flat_map(|(_, own, name)| [name].into_iter().chain(own.map(Cow::from)));
    let animations = document.animations().into_iter().map(Cow::from);
    let node = |key: &Node<'_>| {
        let names = document.node_names().flatten().map(Cow::from);
        pick(key, "glTF node", names, |it| document.find_node(it))
    };
    Ok(Found {
        camera: pick(&wanted.camera, "glTF camera", cameras, |it| document.find_camera(it))?,
        animations: pick(&wanted.animation, "glTF animation", animations, |it| {
            document.find_animations(it)
        })?,
        aim: node(&wanted.aim_node)?,
        synch: node(&wanted.synch_node)?,
    })
}

/// What `find` makes of a key's name or index. A name that is not among `names` gets a suggestion.
fn pick<'n, T>(
    key: &Node<'_>,
    sort: &str,
    names: impl Iterator<Item = Cow<'n, str>>,
    find: impl Fn(Option<Pick<'_>>) -> Result<T, GltfError>,
) -> Parsed<T> {
    let pick = key.given().map(|key| match key.text() {
        Ok(name) => Ok(Pick::Name(name)),
        Err(_) => key.integer("a name in quotes, or an index from 0").map(Pick::Index),
    });
    find(pick.transpose()?).or_else(|error| {
        if key.is_text() {
            // Many nodes can share one camera, and so one long name.
            let given = key.text()?;
            let mut names: Vec<_> = names.filter(|it| it.len() <= 256 || it == given).collect();
            names.sort();
            names.dedup();
            key.lookup(sort, names.iter().map(AsRef::as_ref))?;
        }
        Err(key.error(error))
    })
}
