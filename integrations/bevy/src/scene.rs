//! Scene files as assets.

use std::collections::HashMap;
use std::io;
use std::ops::Deref;
use std::sync::Arc;

use bevy_asset::{Asset, AssetLoader, AsyncReadExt, LoadContext, io::Reader};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;
use viewrig::scene::{MAX_BYTES, Scene};

/// A scene file, for [`CameraDirector::from_scene`](crate::CameraDirector::from_scene).
///
/// A path of any name loads as this type. In a folder, a name must end in `.viewrig.toml`.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct CameraScene(Arc<Scene>);

impl CameraScene {
    /// Whether the two came of the same load.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl From<Scene> for CameraScene {
    fn from(scene: Scene) -> Self {
        Self(Arc::new(scene))
    }
}

impl Deref for CameraScene {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        &self.0
    }
}

#[derive(TypePath)]
pub(crate) struct SceneLoader;

impl AssetLoader for SceneLoader {
    type Asset = CameraScene;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<CameraScene, BevyError> {
        let mut text = Vec::new();
        reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut text).await?;

        // The parser cannot wait, so it starts again once each glTF file that it names has come.
        let mut files = HashMap::<String, Result<Vec<u8>, String>>::new();
        loop {
            let mut wanted = None;
            let scene = Scene::parse_with(&text, |name| match files.get(name) {
                Some(file) => file.clone().map_err(io::Error::other),
                None => {
                    wanted = Some(name.to_owned());
                    Err(io::ErrorKind::WouldBlock.into())
                }
            });
            let Some(name) = wanted else { return Ok(scene?.into()) };
            let path = context.path().resolve_embed_str(&name)?;
            let file = context.read_asset_bytes(path).await;
            files.insert(name, file.map_err(|error| error.to_string()));
        }
    }

    fn extensions(&self) -> &[&str] {
        &["viewrig.toml"]
    }
}
