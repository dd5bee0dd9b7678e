//! Small compiled maps and game files, written from the formats' layouts.
//!
//! Both maps have a floor 256 units square at z = 0, a door across it, a sky face above and a spawn.

use std::io::{Cursor, Write};

pub fn ints(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

pub fn shorts(numbers: &[i16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

pub fn floats(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

pub fn padded(parts: &[&[u8]], size: usize) -> Vec<u8> {
    let mut bytes = parts.concat();
    bytes.resize(size, 0);
    bytes
}

pub const ENTITIES: &str = r#"{ "classname" "worldspawn" }
{ "classname" "func_door" "model" "*1" "angle" "-1" "movedir" "-90 0 0" }
{ "ClassName" "info_player_start" "origin" "32 64 24" "angle" "180" }"#;
/// Each is clockwise from its front.
const FLOOR: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [0.0, 256.0, 0.0], [256.0, 256.0, 0.0], [256.0, 0.0, 0.0]];
const SKY: [[f32; 3]; 4] = [[0.0, 0.0, 200.0], [256.0, 0.0, 200.0], [256.0, 256.0, 200.0], [0.0, 256.0, 200.0]];
const DOOR: [[f32; 3]; 4] = [[128.0, 0.0, 0.0], [128.0, 256.0, 0.0], [128.0, 256.0, 96.0], [128.0, 0.0, 96.0]];
const BOX: [f32; 6] = [0.0, 0.0, -16.0, 256.0, 256.0, 200.0];

/// The floor's brush, then the door's.
fn planes(size: usize) -> Vec<u8> {
    let boxes = [([0.0, 0.0, -16.0], [256.0, 256.0, 0.0]), ([128.0, 0.0, 0.0], [136.0, 256.0, 96.0])];
    let plane = |(min, max): ([f32; 3], [f32; 3]), side: usize| {
        let (axis, mut numbers) = (side / 2, [0.0; 4]);
        (numbers[axis], numbers[3]) = if side.is_multiple_of(2) { (-1.0, -min[axis]) } else { (1.0, max[axis]) };
        padded(&[&floats(&numbers)], size)
    };
    boxes.into_iter().flat_map(|corners| (0..6).flat_map(move |side| plane(corners, side))).collect()
}

/// `entry` writes a lump's offset and length into the header.
fn pack(start: Vec<u8>, header_size: usize, lumps: Vec<Vec<u8>>, entry: impl Fn(i32, i32) -> Vec<u8>) -> Vec<u8> {
    let (mut header, mut body) = (start, Vec::new());
    for lump in lumps {
        header.extend(entry((header_size + body.len()) as i32, lump.len() as i32));
        body.extend(lump);
    }
    [padded(&[&header], header_size), body].concat()
}

/// It also has a patch that arches to 32 units. Its lightmap gives exactly white.
pub fn quake_map() -> Vec<u8> {
    quake_map_with(|_| {})
}

pub fn quake_map_with(change: impl FnOnce(&mut [Vec<u8>])) -> Vec<u8> {
    let arch =
        (0..9).map(|at| [at as f32 % 3.0 * 32.0, 192.0 + (at / 3) as f32 * 32.0, if at % 3 == 1 { 64.0 } else { 0.0 }]);
    let vertex = |at: [f32; 3]| {
        [floats(&at), floats(&[at[0] / 64.0, at[1] / 64.0, 0.5, 0.5, 0.0, 0.0, 1.0]), vec![32; 4]].concat()
    };
    let face = |texture: i32, kind: i32, first: i32, count: i32, lightmap: i32| {
        let indices = if kind == 1 { 6 } else { 0 };
        [padded(&[&ints(&[texture, -1, kind, first, count, 0, indices, lightmap])], 96), ints(&[3, 3])].concat()
    };
    let texture = |name: &str, flags: i32| [padded(&[name.as_bytes()], 64), ints(&[flags, 1])].concat();
    let mut lumps = vec![Vec::new(); 17];
    lumps[0] = ENTITIES.into();
    lumps[1] =
        [texture("textures/base/Floor", 0), texture("textures/sky", 4), texture("textures/base/gate", 0)].concat();
    lumps[2] = planes(16);
    lumps[7] = [floats(&BOX), ints(&[0, 3, 0, 1]), floats(&BOX), ints(&[3, 1, 1, 1])].concat();
    lumps[8] = ints(&[0, 6, 0, 6, 6, 0]);
    lumps[9] = (0..12).flat_map(|plane| ints(&[plane, 0])).collect();
    lumps[10] = [FLOOR, SKY, DOOR].concat().into_iter().chain(arch).flat_map(vertex).collect();
    lumps[11] = ints(&[0, 1, 2, 0, 2, 3]);
    lumps[13] = [face(0, 1, 0, 4, 0), face(1, 1, 4, 4, -1), face(0, 2, 12, 9, -3), face(2, 1, 8, 4, 0)].concat();
    lumps[14] = vec![64; 128 * 128 * 3];
    change(&mut lumps);
    pack([*b"IBSP", 46_i32.to_le_bytes()].concat(), 144, lumps, |start, length| ints(&[start, length]))
}

pub const SHADERS: &str = "// A comment {\r\ntextures/base/gate\r\n{\r\n cull none /* both\n sides */\r\n\
    { map textures/base/bars.tga\r\n alphaFunc GE128 }\r\n { map $lightmap\r\n blendFunc filter }\r\n}\n\
    textures/sky { skyparms - 512 -\n { map $whiteimage\n rgbGen const ( 1 0 0 ) } }";

#[derive(Default)]
pub struct SourceMap {
    pub lzma: bool,
    /// Version 21, with the header's fields in Left 4 Dead 2's order.
    pub version_first: bool,
    pub pakfile: Vec<u8>,
    /// Their lump's version and its bytes.
    pub static_props: Option<(i16, Vec<u8>)>,
}

impl SourceMap {
    /// The floor is displaced, with its middle 32 units up. It also has a trigger's face.
    pub fn bytes(&self) -> Vec<u8> {
        self.bytes_with(|_| {})
    }

    pub fn bytes_with(&self, change: impl FnOnce(&mut [Vec<u8>])) -> Vec<u8> {
        let face = |first: i32, mapping: i16, displacement: i16| {
            let light = ints(&[if mapping == 0 { 0 } else { -1 }, 0, 0, 0, 1, 1]);
            padded(&[&ints(&[0, first]), &shorts(&[4, mapping, displacement, 0]), &[0, 255, 255, 255], &light], 56)
        };
        let mapping = |flags: i32, texture: i32| {
            [padded(&[&floats(&[1.0, 0.0, 0.0, 0.0, 0.0, 1.0])], 64), ints(&[flags, texture])].concat()
        };
        let model = |node: i32, first: i32, count: i32| [floats(&BOX), ints(&[0, 0, 0, node, first, count])].concat();
        let leaf = |first: i16| padded(&[&[0; 24], &shorts(&[first, 1])], 32);
        let mut lumps = vec![Vec::new(); 64];
        lumps[0] = ENTITIES.into();
        lumps[1] = planes(20);
        lumps[2] = [0, 1].map(|name| [floats(&[0.5, 0.25, 0.0]), ints(&[name, 64, 64, 64, 64])].concat()).concat();
        lumps[3] = floats([FLOOR, SKY, DOOR].as_flattened().as_flattened());
        lumps[5] = padded(&[&ints(&[0, -1, -1])], 32);
        lumps[6] = [mapping(0, 0), mapping(4, 0), mapping(0, 1)].concat();
        lumps[7] = [face(0, 0, 0), face(4, 1, -1), face(8, 2, -1), face(8, 0, -1)].concat();
        lumps[8] = [255, 255, 255, 255].repeat(4);
        lumps[10] = [leaf(0), leaf(1)].concat();
        lumps[12] = (0..12).flat_map(|at| shorts(&[at, at / 4 * 4 + (at + 1) % 4])).collect();
        lumps[13] = (0..12).flat_map(|edge| ints(&[edge])).collect();
        lumps[14] = [model(0, 0, 3), model(-2, 3, 1)].concat();
        lumps[17] = shorts(&[0, 1]);
        lumps[18] = ints(&[0, 6, 1, 6, 6, 1]);
        lumps[19] = (0..12).flat_map(|plane| shorts(&[plane, 0, 0, 0])).collect();
        lumps[26] = padded(&[&ints(&[0, 0, 0, 0, 0, 2])], 176);
        lumps[33] = (0..25).flat_map(|at| floats(&[0.0, 0.0, 1.0, if at == 12 { 32.0 } else { 0.0 }, 0.0])).collect();
        lumps[43] = b"Base/Floor\0TOOLS/TOOLSTRIGGER\0".into();
        lumps[44] = ints(&[0, 11]);
        change(&mut lumps);
        if self.lzma {
            lumps.iter_mut().filter(|lump| !lump.is_empty()).for_each(|lump| *lump = lzma(lump));
        }
        if let Some((version, props)) = &self.static_props {
            let start = 1036 + lumps[..35].concat().len() as i32 + 20;
            let entry = [&b"prps"[..], &shorts(&[0, *version]), &ints(&[start, props.len() as i32])].concat();
            lumps[35] = [ints(&[1]), entry, if self.lzma { lzma(props) } else { props.clone() }].concat();
        }
        lumps[40] = self.pakfile.clone();
        let start = [*b"VBSP", (20 + i32::from(self.version_first)).to_le_bytes()].concat();
        let entry = |start: i32, length: i32| {
            ints(&if self.version_first { [1, start, length, 0] } else { [start, length, 1, 0] })
        };
        pack(start, 1036, lumps, entry)
    }
}

fn lzma(bytes: &[u8]) -> Vec<u8> {
    let options = lzma_rust2::LzmaOptions::with_preset(0);
    let mut writer = lzma_rust2::LzmaWriter::new_no_header(Vec::new(), &options, false).unwrap();
    writer.write_all(bytes).unwrap();
    let (properties, packed) = (writer.props(), writer.finish().unwrap());
    [
        &b"LZMA"[..],
        &ints(&[bytes.len() as i32, packed.len() as i32]),
        &[properties],
        &options.dict_size.to_le_bytes(),
        &packed,
    ]
    .concat()
}

pub const VMT: &str = "\u{feff}\"LightmappedGeneric\"\r\n{\r\n $baseTexture \"Base\\Tiles\" // why\r\n \"$alphatest\" 1\r\n\
    \"LightmappedGeneric_DX6\" { \"$basetexture\" \"old\" }\r\n}";

/// 4 x 4, after a 2 x 2 and a 1 x 1 level of `smaller` bytes in all. From 7.3 it has a list of resources.
pub fn vtf(minor: i32, format: i32, smaller: usize, pixels: &[u8]) -> Vec<u8> {
    let start = [&b"VTF\0"[..], &ints(&[7, minor, 88]), &shorts(&[4, 4, 0, 0, 1])].concat();
    let header = padded(
        &[&padded(&[&start], 52), &ints(&[format]), &[3], &ints(&[13]), &[4, 4, 1, 0, 0, 0, 0], &ints(&[1])],
        80,
    );
    [&header, &ints(&[0x30, 96]), &[9; 8][..], &vec![7; smaller], pixels].concat()
}

/// A directory that holds each file's first two bytes, and its one part.
pub fn vpk(files: &[(&str, &[u8])]) -> (Vec<u8>, Vec<u8>) {
    let (mut tree, mut part) = (Vec::new(), Vec::new());
    for (name, bytes) in files {
        let ((folder, file), rest) = (name.rsplit_once('/').unwrap(), &bytes[2..]);
        let (stem, extension) = file.split_once('.').unwrap();
        let place = ints(&[part.len() as i32, rest.len() as i32]);
        tree.extend(
            [
                format!("{extension}\0{folder}\0{stem}\0").as_bytes(),
                &shorts(&[0, 0, 2, 0]),
                &place,
                &[255, 255],
                &bytes[..2],
                &[0, 0],
            ]
            .concat(),
        );
        part.extend(rest);
    }
    tree.push(0);
    ([ints(&[0x55AA_1234, 2, tree.len() as i32, 0, 0, 0, 0]), tree].concat(), part)
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}
