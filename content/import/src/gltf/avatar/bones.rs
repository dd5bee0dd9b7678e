//! Finds a humanoid's bones: from a VRM's own list, or else by the names that the common rigs give them.

use serde_json::Value;

use crate::gltf::document::Document;
use crate::gltf::nodes::Placed;

/// Each bone's name in VRM, for the middle or for the left and the right, and what rigs call it.
const BONES: [(&[&str], &[&str]); 11] = [
    (&["hips"], &["hips", "hip", "pelvis"]),
    (&["spine"], &["spine"]),
    (&["chest"], &["chest"]),
    (&["head"], &["head"]),
    (&["leftEye", "rightEye"], &["eye", "faceeye"]),
    (&["leftUpperArm", "rightUpperArm"], &["upperarm", "arm"]),
    (&["leftLowerArm", "rightLowerArm"], &["lowerarm", "forearm"]),
    (&["leftHand", "rightHand"], &["hand"]),
    (&["leftUpperLeg", "rightUpperLeg"], &["upperleg", "upleg", "thigh"]),
    (&["leftLowerLeg", "rightLowerLeg"], &["lowerleg", "leg", "shin", "calf"]),
    (&["leftFoot", "rightFoot"], &["foot"]),
];
const RIG_PREFIXES: [&str; 9] = ["def", "mixamorig", "b", "bip", "j", "c", "cc", "base", "adj"];

/// Each bone that is found, and its place in `layout`.
pub(super) fn find(document: &Document<'_>, layout: &[Placed<'_>]) -> Vec<(&'static str, usize)> {
    let extensions = &document.json["extensions"];
    let listed = |bone: &str| {
        let mut old = extensions["VRM"]["humanoid"]["humanBones"].as_array().into_iter().flatten();
        let entry: &Value =
            old.find(|entry| entry["bone"] == bone).unwrap_or(&extensions["VRMC_vrm"]["humanoid"]["humanBones"][bone]);
        layout.iter().position(|placed| entry["node"] == placed.number)
    };
    let names: Vec<Option<(Option<usize>, String)>> =
        layout.iter().map(|placed| placed.node.skin.is_none().then(|| side_and_part(&placed.name))).collect();
    let find = |(bones, aliases): (&'static [&'static str], &'static [&'static str])| {
        let names = &names;
        bones.iter().enumerate().filter_map(move |(side, &bone)| {
            let side = (bones.len() > 1).then_some(side);
            let is_it = |name: &Option<(Option<usize>, String)>| {
                name.as_ref().is_some_and(|(own, part)| *own == side && aliases.contains(&part.as_str()))
            };
            Some((bone, listed(bone).or_else(|| names.iter().position(is_it))?))
        })
    };
    let mut found: Vec<(&'static str, usize)> = BONES.into_iter().flat_map(find).collect();
    // Rigify numbers one spine from the hips to the head.
    let rigify = |name: &str| layout.iter().position(|placed| placed.name.trim_start_matches("DEF-") == name);
    if let (Some(hips), Some(head)) = (rigify("spine"), rigify("spine.006")) {
        found.retain(|(bone, _)| !["hips", "spine", "head"].contains(bone));
        found.extend(
            [("hips", hips), ("head", head)].into_iter().chain(rigify("spine.001").map(|spine| ("spine", spine))),
        );
    }
    found
}

/// The same bone on the other side. A bone in the middle is its own.
pub(super) fn opposite(bone: &'static str) -> &'static str {
    let sides = BONES.iter().map(|(sides, _)| *sides).find(|sides| sides.contains(&bone)).unwrap_or_default();
    sides.iter().copied().find(|&other| other != bone).unwrap_or(bone)
}

/// The side is 0 for the left and 1 for the right.
fn side_and_part(name: &str) -> (Option<usize>, String) {
    let side_of = |word: &str| [["left", "l"], ["right", "r"]].iter().position(|side| side.contains(&word));
    let words = words(name.rsplit([':', '|']).next().unwrap_or_default());
    let part = words.iter().filter(|word| side_of(word).is_none() && !RIG_PREFIXES.contains(&word.as_str()));
    (words.iter().find_map(|word| side_of(word)), part.cloned().collect())
}

/// A name's words, in lower case: `Walk_LoopFast.001` gives walk, loop and fast.
pub(super) fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}
