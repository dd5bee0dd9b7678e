//! Tells a file's format by its content, and hands it to that format's reader.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use boomcam_scene::{Avatar, Scene};

use crate::error::{Fault, Result, fail};
use crate::game::{Archive, GameFiles};
use crate::{Finder, Source, bsp, files, gltf, obj};

/// The best format comes first.
const LEVEL_ENDINGS: [&str; 4] = [".bsp", ".glb", ".gltf", ".obj"];

/// `inner` is the rest of a path that goes on into an archive.
pub(crate) fn read_level(source: &Source<'_>, inner: &Path) -> Result<Scene> {
    if let Some(archive) = open_archive(source)? {
        let archive = unwrap_download(archive)?;
        let name = choose_level(&archive, &inner.to_string_lossy().to_lowercase().replace('\\', "/"), source)?;
        return read_entry(archive, &name, source).map_err(|fault| fault.within(name));
    } else if inner != Path::new("") {
        fail!("no such file");
    }
    read_file(source)
}

/// Some sites pack the author's own zip inside theirs, beside its textures. Only one such layer is opened.
fn unwrap_download(archive: Archive) -> Result<Archive> {
    let has_level = LEVEL_ENDINGS.iter().any(|ending| entries_ending(&archive, ending).next().is_some());
    let inner = entries_ending(&archive, ".zip").next().filter(|_| !has_level).map(String::from);
    match inner {
        Some(name) => archive.into_inner(&name).map_err(|fault| fault.within(name)),
        None => Ok(archive),
    }
}

/// macOS packs a file of its own beside each, under the same name in another folder, and those are left out.
fn entries_ending<'a>(archive: &'a Archive, ending: &'a str) -> impl Iterator<Item = &'a str> {
    archive.names().filter(move |name| name.ends_with(ending) && !name.starts_with("__macosx/"))
}

fn read_entry(archive: Archive, name: &str, source: &Source<'_>) -> Result<Scene> {
    if name.ends_with(".bsp") {
        let bytes = archive.read(name).transpose()?.unwrap_or_default();
        return read_map(&bytes, source, Some(archive));
    }
    read_file(&Source {
        path: Path::new(name),
        finder: Finder::default(),
        archive: Some(&archive),
        files: source.files.clone(),
        warnings: source.warnings.clone(),
        ..*source
    })
}

fn read_file(source: &Source<'_>) -> Result<Scene> {
    let bytes = source.read(source.path)?;
    (source.progress)(0.1);
    refuse_foreign(&bytes, source.path)?;
    if bytes.starts_with(b"glTF") {
        return gltf::open(&bytes, source, |document| gltf::read_level(document, "glb"));
    } else if bytes.starts_with(b"VBSP") || bytes.starts_with(b"IBSP") {
        return read_map(&bytes, source, None);
    }
    let text = files::decode_text(&bytes);
    match text.trim_start() {
        "" => fail!("the file is empty"),
        start if start.starts_with('{') => gltf::open(&bytes, source, |document| gltf::read_level(document, "gltf")),
        _ if obj::recognises(&text) => obj::read(&text, &bytes, source),
        _ => fail!("this is not a glTF, GLB, OBJ, Source or Quake 3 level"),
    }
}

pub(crate) fn read_avatar(source: &Source<'_>, stand_in: &Avatar) -> Result<Avatar> {
    let bytes = source.read(source.path)?;
    refuse_foreign(&bytes, source.path)?;
    if !bytes.starts_with(b"glTF") && !files::decode_text(&bytes).trim_start().starts_with('{') {
        fail!("an avatar must be a glTF, GLB or VRM file");
    }
    gltf::open(&bytes, source, |document| gltf::read_avatar(document, stand_in))
}

fn read_map(bytes: &[u8], source: &Source<'_>, archive: Option<Archive>) -> Result<Scene> {
    match bytes.first_chunk() {
        Some(b"VBSP") => bsp::source::read(bytes, source, GameFiles::find(source, archive)?),
        Some(b"IBSP") => bsp::quake::read(bytes, source, &GameFiles::find(source, archive)?),
        _ => fail!("this is not a Source or Quake 3 map"),
    }
}

/// `None` if the file is no zip. An archive is not read whole, since one map is all that is wanted of it.
fn open_archive(source: &Source<'_>) -> Result<Option<Archive>> {
    files::regular_size(source.path)?;
    let (mut file, mut signature) = (File::open(source.path).map_err(Fault::new)?, [0; 4]);
    if file.read_exact(&mut signature).is_err() || !matches!(&signature, b"PK\x03\x04" | b"PK\x05\x06") {
        return Ok(None);
    }
    drop(source.files.send(source.path.into()));
    Archive::open(BufReader::new(file)).map(Some)
}

/// A download often has one model in several formats, so only those of the best format count, unless another is named.
fn choose_level(archive: &Archive, wanted: &str, source: &Source<'_>) -> Result<String> {
    let mut kinds = LEVEL_ENDINGS.iter().map(|ending| Vec::from_iter(entries_ending(archive, ending)));
    let maps = if wanted.is_empty() {
        kinds.find(|names| !names.is_empty()).unwrap_or_default()
    } else {
        kinds.flatten().collect()
    };
    let is_named =
        |map: &&&str, name: &str| [name, &format!("maps/{name}"), &format!("maps/{name}.bsp")].contains(&&***map);
    if maps.is_empty() {
        fail!("the archive holds no .bsp, .glb, .gltf or .obj file");
    } else if !wanted.is_empty() {
        let missing = || Fault::new(format_args!("there is no such map in it, only {}", maps.join(", ")));
        return maps.iter().find(|map| is_named(map, wanted)).map(|&map| map.into()).ok_or_else(missing);
    }
    let own_name = source.path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let chosen = maps.iter().find(|map| is_named(map, &own_name)).unwrap_or(&maps[0]);
    if maps.len() > 1 {
        source.warn(format!(
            "this is {chosen}; for another, add its name to the path after a slash: {}",
            maps.join(", ")
        ));
    }
    Ok((*chosen).into())
}

fn refuse_foreign(bytes: &[u8], path: &Path) -> Result<()> {
    // Blender packs its files with Zstandard or gzip, which says nothing of what is inside.
    let is_packed = bytes.starts_with(&[0x28, 0xB5, 0x2F, 0xFD]) || bytes.starts_with(&[0x1F, 0x8B]);
    let is_named_blend = path.extension().is_some_and(|own| own.to_string_lossy().to_lowercase().starts_with("blend"));
    if bytes.starts_with(b"BLENDER") || is_packed && is_named_blend {
        fail!("this is a Blender file; export it with File > Export > glTF 2.0");
    } else if bytes.starts_with(b"Kaydara FBX") || bytes.starts_with(b"; FBX") {
        fail!("this is an FBX file; import it into Blender, then use File > Export > glTF 2.0");
    } else if bytes.starts_with(b"version https://git-lfs") {
        fail!("this is only a Git LFS pointer to the file; fetch that with git lfs pull");
    }
    Ok(())
}
