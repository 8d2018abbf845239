//! The game's own files, as a callback.

use core::ffi::{c_char, c_void};

use super::declare::structs;
use super::fault::{ERROR_NULL, Outcome, require};
use super::sized::{Lends, RawHeader, headed};
use crate::scene::Scene;

structs! {
    STRUCTS;
    RawArchive {
        header: RawHeader,
        user: *mut c_void,
        read: Option<unsafe extern "C" fn(*mut c_void, *const c_char, *mut *const c_void, *mut usize)>,
    }
}

headed! { RawArchive = ARCHIVE {} }

impl Lends for RawArchive {
    type View<'a> = Self;

    unsafe fn view<'a>(self) -> Outcome<Self::View<'a>> {
        require(self.read.is_some(), ERROR_NULL, "read", "a function").map(|()| self)
    }
}

impl RawArchive {
    /// Only glTF files come from an archive, and this build refuses a scene that names one.
    #[cfg(not(feature = "gltf"))]
    pub fn parse(&self, text: &[u8]) -> Outcome<Scene> {
        Ok(Scene::parse(text)?)
    }

    #[cfg(feature = "gltf")]
    pub fn parse(&self, text: &[u8]) -> Outcome<Scene> {
        use std::io::Error;

        Ok(Scene::parse_with(text, |path| {
            let path = alloc::ffi::CString::new(path)?;
            let (mut bytes, mut size) = (core::ptr::null(), 0);
            // SAFETY: the header asks for a function of this type that does not unwind.
            self.read
                .inspect(|read| unsafe { read(self.user, path.as_ptr(), &mut bytes, &mut size) });
            match (bytes.is_null(), size <= crate::gltf::MAX_BYTES) {
                (true, _) => Err(Error::other("the archive has no such file")),
                (false, false) => Err(Error::other("it is over the limit of 256 MiB")),
                // SAFETY: the header asks that there are `size` bytes until the next call.
                (false, true) => {
                    Ok(unsafe { core::slice::from_raw_parts(bytes.cast(), size) }.to_vec())
                }
            }
        })?)
    }
}

#[cfg(all(test, feature = "gltf"))]
#[test]
fn a_clip_comes_from_the_archive_and_a_missing_file_is_named() {
    use alloc::vec::Vec;

    use super::fault::Fault;
    use super::sized::Headed;

    unsafe extern "C" fn read(
        file: *mut c_void,
        path: *const c_char,
        bytes: *mut *const c_void,
        size: *mut usize,
    ) {
        // SAFETY: the library passes what the header says, and the test's file as `user`.
        unsafe {
            let file = &*file.cast::<Vec<u8>>();
            if core::ffi::CStr::from_ptr(path) == c"moves/a.glb" {
                (*bytes, *size) = (file.as_ptr().cast(), file.len());
            }
        }
    }

    let mut recording = crate::gltf::Recording::new("crane");
    recording.push(0.0, &Default::default()).unwrap();
    let mut file = recording.to_glb().unwrap();
    let archive =
        RawArchive { user: (&raw mut file).cast(), read: Some(read), ..RawArchive::defaults() };
    let text = "version = 1\ncameras.a = { rig = 'animated', clip.gltf = 'moves/a.glb' }";
    assert!(archive.parse(text.as_bytes()).ok().unwrap().files().eq(["moves/a.glb"]));
    let missing = archive.parse(text.replace("a.glb", "b.glb").as_bytes());
    assert!(
        matches!(missing, Err(Fault::Text(_, text)) if text.contains("`moves/b.glb`: the archive has no"))
    );
}
