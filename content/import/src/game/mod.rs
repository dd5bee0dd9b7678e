//! A game's files, wherever they are kept: in the map itself, in folders, in `.pk3` archives or in VPKs.

mod archive;
mod vpk;

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufReader, Cursor};
use std::path::{Path, PathBuf};

pub(crate) use archive::Archive;
use vpk::Vpk;

use crate::bsp::tokens::{Token, tokens};
use crate::error::{Fault, Result};
use crate::{Finder, Source, files};

/// Beside a mod's folder, these hold the content that it builds on.
const BASE_FOLDERS: [&str; 4] = ["hl2", "platform", "baseq3", "baseoa"];
/// What the folder above a game's own may hold, besides packs.
const CONTENT: [&str; 4] = ["gameinfo.txt", "materials", "textures", "scripts"];

enum Store {
    Folder(PathBuf),
    Archive(Archive),
    Vpk(Vpk),
}

pub(crate) struct GameFiles<'a> {
    source: &'a Source<'a>,
    /// Searched in order.
    stores: Vec<Store>,
}

impl<'a> GameFiles<'a> {
    /// Those named by `--game`, then those of the game that the map lies inside.
    pub fn find(source: &'a Source<'a>, own_archive: Option<Archive>) -> Result<Self> {
        let mut roots: Vec<PathBuf> = Vec::new();
        for given in &source.options.games {
            if !given.exists() {
                return Err(Fault::new("no such folder").within(format_args!("--game {}", given.display())));
            }
            let holds_content = |folder: &PathBuf| {
                children(folder).iter().any(|child| CONTENT.contains(&lower_name(child).as_str()) || is_pack(child))
            };
            roots.extend([given.clone()].into_iter().chain(children(given).into_iter().filter(holds_content)));
        }
        roots.extend(surrounding_folders(source.path, own_archive.is_some(), &source.finder));

        let mut game = Self { source, stores: own_archive.map(Store::Archive).into_iter().collect() };
        let mut seen = BTreeSet::new();
        for root in roots.iter().filter_map(|root| root.canonicalize().ok()).filter(|root| seen.insert(root.clone())) {
            game.stores.push(Store::Folder(root.clone()));
            // A later name overrides an earlier one.
            for pack in children(&root).iter().rev().chain([&root]).filter(|file| is_pack(file)) {
                match open_pack(pack) {
                    Ok(store) => game.stores.push(store),
                    Err(fault) => source.warn(format!("{} could not be read ({fault})", pack.display())),
                }
            }
        }
        Ok(game)
    }

    pub fn add_pakfile(&mut self, zip: Vec<u8>) -> Result<()> {
        if !zip.is_empty() {
            self.stores.insert(0, Store::Archive(Archive::open(Cursor::new(zip))?));
        }
        Ok(())
    }

    /// `None` if the game has no such file.
    pub fn read(&self, name: &str) -> Option<Result<Vec<u8>>> {
        let name = plain_name(name)?;
        self.stores.iter().find_map(|store| match store {
            Store::Folder(root) => self
                .source
                .finder
                .descend(root, name.split('/'))
                .filter(|path| path.is_file())
                .map(|path| self.source.read(&path)),
            Store::Archive(archive) => archive.read(&name),
            Store::Vpk(vpk) => vpk.read(&name),
        })
    }

    /// The same, but only from the map's own pakfile.
    pub fn read_packed(&self, name: &str) -> Option<Result<Vec<u8>>> {
        match self.stores.first()? {
            Store::Archive(archive) => archive.read(name),
            _ => None,
        }
    }

    /// The files in one folder that have this ending. VPKs are not listed.
    pub fn list(&self, folder: &str, ending: &str) -> BTreeSet<String> {
        let names = |store: &Store| -> Vec<String> {
            match store {
                Store::Folder(root) => {
                    let inside =
                        self.source.finder.descend(root, [folder]).map(|path| children(&path)).unwrap_or_default();
                    inside.iter().map(|file| format!("{folder}/{}", lower_name(file))).collect()
                }
                Store::Archive(archive) => archive.names().map(str::to_owned).collect(),
                Store::Vpk(_) => Vec::new(),
            }
        };
        let is_wanted =
            |name: &String| name.split_once('/').is_some_and(|(top, file)| top == folder && file.ends_with(ending));
        self.stores.iter().flat_map(names).filter(is_wanted).collect()
    }
}

/// In lower case with forward slashes, or `None` if it would leave the game's folder.
fn plain_name(name: &str) -> Option<String> {
    let parts: Vec<&str> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    (!parts.contains(&"..") && !name.contains(':')).then(|| parts.join("/").to_lowercase())
}

fn surrounding_folders(map: &Path, is_archive: bool, finder: &Finder) -> Vec<PathBuf> {
    let map = std::path::absolute(map).unwrap_or_default();
    let maps = map.ancestors().skip(1).take(3).find(|folder| lower_name(folder) == "maps").filter(|_| !is_archive);
    let Some(own) = maps.unwrap_or(&map).parent() else { return Vec::new() };
    let game = own.parent().filter(|_| lower_name(own) == "download").unwrap_or(own);
    let bases = game.parent().into_iter().flat_map(|above| BASE_FOLDERS.map(|name| above.join(name)));
    [own.into(), game.into()]
        .into_iter()
        .chain(children(&game.join("custom")))
        .chain(bases)
        .chain(search_paths(game, finder))
        .collect()
}

/// The folders that a Source game's `gameinfo.txt` names. A pack that it names stands for its folder.
fn search_paths(game: &Path, finder: &Finder) -> Vec<PathBuf> {
    let bytes = finder.descend(game, ["gameinfo.txt"]).and_then(|path| files::read(&path).ok()).unwrap_or_default();
    let text = files::decode_text(&bytes);
    let words = tokens(&text).filter(|token| *token != Token::LineEnd);
    let words =
        words.skip_while(|token| !matches!(token, Token::Word(word) if word.eq_ignore_ascii_case("searchpaths")));
    let folder = |token: Token<'_>| {
        let Token::Word(word) = token else { return None };
        let name = plain_name(word.rsplit('|').next()?.split('*').next()?)?;
        let root = if word.to_lowercase().starts_with("|gameinfo_path|") { game } else { game.parent()? };
        finder.descend(root, name.split('/').filter(|part| !part.ends_with(".vpk")))
    };
    words.skip(3).take_while(|token| *token != Token::Close).step_by(2).filter_map(folder).collect()
}

fn children(folder: &Path) -> Vec<PathBuf> {
    let mut found: Vec<PathBuf> = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    found.sort_by_key(|path| lower_name(path));
    found
}

fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A VPK's numbered parts are reached through its directory.
fn is_pack(file: &Path) -> bool {
    let name = lower_name(file);
    let is_part = |stem: &str| {
        stem.rsplit_once('_').is_some_and(|(_, number)| number.len() == 3 && number.parse::<u16>().is_ok())
    };
    (name.ends_with(".pk3") || name.strip_suffix(".vpk").is_some_and(|stem| !is_part(stem))) && file.is_file()
}

fn open_pack(path: &Path) -> Result<Store> {
    if lower_name(path).ends_with(".vpk") {
        return Vpk::open(path).map(Store::Vpk);
    }
    Archive::open(BufReader::new(File::open(path).map_err(Fault::new)?)).map(Store::Archive)
}
