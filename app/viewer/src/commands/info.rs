//! `boomcam info`.

use std::collections::BTreeSet;
use std::io::Write;

use anyhow::Result;
use serde_json::json;

use crate::cli::InfoArgs;
use crate::setup;

pub fn info(args: &InfoArgs) -> Result<()> {
    let level = setup::level(args.units.source(&args.file))?;
    let scene = &level.scene;
    let bounds = scene.extent.unwrap_or(level.world.bounds());
    let spawn = level.spawn.feet;
    // Counted as an exporter counts them, so that the two can be compared.
    let triangles = scene.drawn_triangles() + scene.flat_triangles;
    let zones = level.zones();
    let targets: Vec<&str> = scene.targets.iter().map(|target| target.name.as_str()).collect();
    let animated = scene.nodes.iter().filter(|node| !node.tracks.is_empty());
    let clips: BTreeSet<&str> = animated.map(|node| node.clip.as_str()).collect();
    let mut out = std::io::stdout().lock();
    if args.json {
        let report = json!({
            "format": scene.format,
            "triangles": triangles,
            "collisionTriangles": scene.collision_triangles(),
            "degenerateTriangles": scene.flat_triangles,
            "bounds": [bounds.min.to_array(), bounds.max.to_array()],
            "spawn": spawn.to_array(),
            "zones": Vec::from_iter(zones.iter().map(|zone| &zone.name)),
            "targets": targets,
            "clips": clips,
            "warnings": scene.warnings,
        });
        return Ok(writeln!(out, "{report}")?);
    }
    let size = bounds.size();
    writeln!(out, "format     {}", scene.format)?;
    writeln!(out, "triangles  {triangles} drawn, {} for collision", scene.collision_triangles())?;
    writeln!(out, "size       {:.2} x {:.2} x {:.2} m", size.x, size.y, size.z)?;
    writeln!(out, "bounds     {:.2} to {:.2}", bounds.min, bounds.max)?;
    writeln!(out, "spawn      {spawn:.2}")?;
    for zone in &zones {
        writeln!(out, "zone       {}: {}", zone.name, zone.keys.pairs().join(" "))?;
    }
    for (heading, names) in [("targets", targets), ("clips", Vec::from_iter(clips))] {
        if !names.is_empty() {
            writeln!(out, "{heading:<11}{}", names.join(", "))?;
        }
    }
    Ok(writeln!(out, "warnings   {}", scene.warnings.len())?)
}
