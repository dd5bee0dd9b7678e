//! A small Source map with one of everything that a real one has, and the game files that it needs.
//!
//! Its floor is flat and 256 units square, at z = 0. All beyond x = 1000 is its 3D skybox.

use crate::compiled::*;

pub const MODEL: &str = "models/panel.mdl";
const CHECKSUM: i32 = 77;
pub const RED: [u8; 4] = [200, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 200, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 200, 255];
pub const WHITE: [u8; 4] = [200, 200, 200, 255];
/// The sky's sides and their colours.
pub const SKY: [(&str, [u8; 4]); 5] = [
    ("rt", [10, 60, 120, 255]),
    ("lf", [120, 60, 10, 255]),
    ("bk", [60, 120, 10, 255]),
    ("ft", [60, 10, 120, 255]),
    ("up", [90, 90, 90, 255]),
];

pub fn put(bytes: &mut [u8], at: usize, value: &[u8]) {
    bytes[at..at + value.len()].copy_from_slice(value);
}

pub fn plain_vtf(texel: [u8; 4]) -> Vec<u8> {
    vtf(2, 0, 20, &texel.repeat(16))
}

/// An upright square, 32 units wide and high, that faces -X. Its two skins are red and green.
pub fn mdl(is_static: bool) -> Vec<u8> {
    let mut bytes = vec![0; 664];
    put(&mut bytes, 0, &[&b"IDST"[..], &ints(&[48, CHECKSUM])].concat());
    put(&mut bytes, 104, &floats(&[-8.0, -16.0, 0.0, 8.0, 16.0, 32.0]));
    put(&mut bytes, 152, &ints(&[if is_static { 0x10 } else { 0 }]));
    put(&mut bytes, 204, &ints(&[2, 240, 1, 368, 1, 2, 372, 1, 376]));
    put(&mut bytes, 240, &ints(&[664 - 240]));
    put(&mut bytes, 304, &ints(&[668 - 304]));
    put(&mut bytes, 368, &[ints(&[674]), shorts(&[0, 1]), ints(&[0, 1, 1, 16])].concat());
    put(&mut bytes, 392 + 72, &ints(&[1, 148, 4, 0]));
    put(&mut bytes, 540, &ints(&[0, 0, 4, 0]));
    [&bytes[..], b"Red\0green\0Props\\\0"].concat()
}

/// Its vertices are stored with the last two first, and two fixups put that right.
pub fn vvd() -> Vec<u8> {
    let vertex = |[y, z]: [f32; 2]| [vec![0; 16], floats(&[0.0, y, z, -1.0, 0.0, 0.0, y / 32.0, z / 32.0])].concat();
    let header = [&b"IDSV"[..], &ints(&[4, CHECKSUM, 1, 4, 0, 0, 0, 0, 0, 0, 0, 2, 64, 88, 0])].concat();
    let vertices = [[-16.0, 32.0], [-16.0, 0.0], [16.0, 0.0], [16.0, 32.0]].map(vertex).concat();
    [header, ints(&[0, 2, 2, 0, 0, 2]), vertices].concat()
}

/// Each triangle is a group of its own. Some games' groups have eight more bytes.
pub fn vtx(group_bytes: usize) -> Vec<u8> {
    let start = [ints(&[7, 0, 0, 0, CHECKSUM, 1, 0, 1, 36]), ints(&[1, 8, 1, 8, 1, 12, 0, 2, 9]), vec![0]].concat();
    let group = |index: usize| {
        let data = ((2 - index) * group_bytes + 33 * index) as i32;
        padded(&[&ints(&[3, data, 3, data + 27])], group_bytes)
    };
    let data = |corners: [i16; 3]| {
        [corners.map(|corner| padded(&[&shorts(&[0, 0, corner])], 9)).concat(), shorts(&[0, 1, 2])].concat()
    };
    [start, group(0), group(1), data([0, 1, 2]), data([0, 2, 3])].concat()
}

/// Light for the model that has one colour, with a coarser level of detail between its two groups.
pub fn vhv(blue_green_red: [u8; 3]) -> Vec<u8> {
    let mesh = |level: i32, count: i32| ints(&[level, count, 124, 0, 0, 0, 0]);
    let header = ints(&[2, CHECKSUM, 4, 4, 8, 3, 0, 0, 0, 0]);
    [header, mesh(0, 3), mesh(1, 2), mesh(0, 3), [&blue_green_red[..], &[255]].concat().repeat(3)].concat()
}

#[derive(Clone, Copy, Default)]
pub struct StaticProp {
    pub origin: [f32; 3],
    pub yaw: f32,
    pub solid: u8,
    pub skin: i32,
    /// 0 is [`MODEL`], and 1 one that is missing.
    pub model: i16,
}

/// `size` is the bytes of a record. Those that have room for a scale are twice the size.
pub fn prop_lump(props: &[StaticProp], size: usize) -> Vec<u8> {
    let record = |prop: &StaticProp| {
        let start =
            [floats(&prop.origin), floats(&[0.0, prop.yaw, 0.0]), shorts(&[prop.model, 0, 0]), vec![prop.solid, 0]];
        let mut bytes = padded(&[&start.concat(), &ints(&[prop.skin])], 80);
        put(&mut bytes, 64, &if size == 72 { [0, 1, 0, 0] } else { [255; 4] });
        put(&mut bytes, 76, &floats(&[2.0]));
        bytes[..size].to_vec()
    };
    let names = [MODEL, "models/gone.mdl"].map(|name| padded(&[name.as_bytes()], 128)).concat();
    [ints(&[2]), names, ints(&[1]), shorts(&[0]), ints(&[props.len() as i32]), props.iter().flat_map(record).collect()]
        .concat()
}

pub fn game_files() -> Vec<(String, Vec<u8>)> {
    let mut files: Vec<(String, Vec<u8>)> =
        vec![(MODEL.into(), mdl(true)), ("models/panel.vvd".into(), vvd()), ("models/panel.dx90.vtx".into(), vtx(25))];
    let colors = [("props/red", RED), ("props/green", GREEN), ("base/floor", WHITE), ("base/sign", BLUE)];
    let sides = SKY.map(|(side, color)| (format!("skybox/dusk{side}"), color));
    for (name, color) in colors.map(|(name, color)| (name.to_owned(), color)).into_iter().chain(sides) {
        files.push((format!("materials/{name}.vmt"), format!("a {{ $basetexture {name} }}").into()));
        files.push((format!("materials/{name}.vtf"), plain_vtf(color)));
    }
    files
}

pub struct Furnished {
    pub props: Vec<StaticProp>,
    /// The version of their lump, and the size of its records.
    pub prop_format: (i16, usize),
    pub entities: String,
    /// What is packed into the map. Of two with one name, the later is.
    pub files: Vec<(String, Vec<u8>)>,
    /// Whether the floor is a displacement, whose second texture shows toward +X.
    pub is_displaced: bool,
    pub lzma: bool,
}

impl Default for Furnished {
    fn default() -> Self {
        Self {
            props: vec![StaticProp { origin: [200.0, 128.0, 0.0], solid: 6, ..StaticProp::default() }],
            prop_format: (10, 72),
            entities: String::new(),
            files: game_files(),
            is_displaced: false,
            lzma: false,
        }
    }
}

impl Furnished {
    pub fn with(mut self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.files.retain(|(other, _)| other != name);
        self.files.push((name.into(), bytes.as_ref().into()));
        self
    }

    /// The spawn is at (32, 128) and looks along +X. Brush model 1 is a wall at x = 128 that faces +X, and model 2 is a
    /// copy of the floor. A blue overlay is on the floor, 64 units square about (240, 32), so it hangs over the edge.
    ///
    /// The lightmap is a half, and comes only from the first direction of a bump. The ambient light is a quarter from
    /// above. A red lamp at (32, 32, 100) gives 1 at 50 units, and the sun gives a green of 1 from overhead.
    pub fn bytes(&self) -> Vec<u8> {
        let files: Vec<(&str, &[u8])> = self.files.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])).collect();
        let static_props = Some((self.prop_format.0, prop_lump(&self.props, self.prop_format.1)));
        let pakfile = if files.is_empty() { Vec::new() } else { zip(&files) };
        SourceMap { pakfile, static_props, lzma: self.lzma, version_first: false }.bytes_with(|lumps| {
            lumps[0] = format!(
                r#"{{ "classname" "worldspawn" "skyname" "Dusk" }} {{ "classname" "info_player_start" "origin" "32 128 0" }}
                {{ "classname" "sky_camera" "origin" "1100 0 0" "scale" "4" }} {}"#,
                self.entities
            )
            .into();
            self.add_geometry(lumps);
            add_light(lumps);
            add_overlay(lumps);
        })
    }

    fn add_geometry(&self, lumps: &mut [Vec<u8>]) {
        lumps[1].extend(floats(&[1.0, 0.0, 0.0, 1000.0, 0.0]));
        put(&mut lumps[5], 0, &ints(&[12, -3, -1]));
        let leaf =
            |area: i16, from: i16, to: i16| padded(&[&shorts(&[0, 0, 0, area, from, -300, -300, to, 300, 300])], 32);
        put(&mut lumps[10], 0, &leaf(1, -1000, 1000)[..20]);
        lumps[10].extend(leaf(2, 1000, 2000));
        let mut floor = lumps[7][..56].to_vec();
        put(&mut floor, 12, &shorts(&[-1]));
        if !self.is_displaced {
            put(&mut lumps[7], 0, &floor);
        }
        lumps[7].extend(floor);
        let model = [&lumps[14][..36], &ints(&[-1, 4, 1])].concat();
        lumps[14].extend(model);
        lumps[33] = (0..25).flat_map(|at| floats(&[0.0, 0.0, 1.0, 0.0, (at % 5) as f32 / 4.0 * 255.0])).collect();
    }
}

fn add_light(lumps: &mut [Vec<u8>]) {
    put(&mut lumps[6], 64, &ints(&[0x800]));
    lumps[8] = [[255, 255, 255, 255].repeat(4), [191, 191, 191, 1].repeat(4), vec![0; 32]].concat();
    let lamp = |place: [f32; 3], color: [f32; 3], kind: i32| {
        let numbers = floats(&[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0]);
        [floats(&place), floats(&color), floats(&[0.0, 0.0, -1.0]), ints(&[0, kind, 0]), numbers, vec![0; 12]].concat()
    };
    // The fixture's lumps are all of version 1, whose lamps have one more vector.
    let widened = |lamp: Vec<u8>| [&lamp[..36], &[0; 12], &lamp[36..]].concat();
    // The samples hold this blue lamp's light already, so it must add none.
    let mut flagged = lamp([32.0, 32.0, 100.0], [0.0, 0.0, 2500.0], 1);
    put(&mut flagged, 76, &ints(&[1]));
    let lamps = [lamp([32.0, 32.0, 100.0], [2500.0, 0.0, 0.0], 1), lamp([0.0; 3], [0.0, 1.0, 0.0], 3), flagged];
    lumps[15] = lamps.map(widened).concat();
    lumps[52] = shorts(&[1, 0, 0, 0, 0, 0]);
    lumps[56] = [vec![0; 16], vec![1, 1, 1, 254], vec![0; 4], vec![128; 4]].concat();
}

fn add_overlay(lumps: &mut [Vec<u8>]) {
    let name_at = lumps[43].len() as i32;
    lumps[43].extend(b"base/sign\0");
    lumps[44].extend(ints(&[name_at]));
    lumps[2].extend(ints(&[0, 0, 0, 2, 64, 64, 64, 64]));
    lumps[6].extend(padded(&[&[0; 68], &ints(&[2])], 72));
    let points = floats(&[-32.0, -32.0, 1.0, -32.0, 32.0, 0.0, 32.0, 32.0, 0.0, 32.0, -32.0, 0.0]);
    let start = padded(&[&ints(&[0]), &shorts(&[3, 1]), &ints(&[0])], 264);
    lumps[45] = [start, floats(&[0.0, 1.0, 1.0, 0.0]), points, floats(&[240.0, 32.0, 0.0, 0.0, 0.0, 1.0])].concat();
}
