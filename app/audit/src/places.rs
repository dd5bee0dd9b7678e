//! A place where the camera does badly, as it is reported.

use std::fmt;

use boomcam_play::side_file::Dismissal;
use boomcam_scene::Scene;
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::cause::Cause;
use crate::remedies::Fix;
use crate::search::{Candidate, Moment, SAME_PLACE};
use crate::sites::Sites;

/// Users' scripts depend on these names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Place {
    /// The feet, at its worst moment.
    pub position: [f64; 3],
    /// The same with Z up, as Blender has it.
    pub blender: [f64; 3],
    /// The node that the camera met.
    pub node: String,
    pub what: String,
    pub trouble: f64,
    pub incidents: usize,
    /// Which walk had that moment, and when.
    pub walk: usize,
    pub seconds: f64,
    /// The places of a version 1 report have none.
    #[serde(flatten)]
    pub diagnosis: Option<Diagnosis>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Diagnosis {
    pub cause: Cause,
    /// The point that the camera met, and the name of its material.
    pub hit: [f64; 3],
    pub material: String,
    /// The corners of the box round the node's part that was met.
    pub node_bounds: [[f64; 3]; 2],
    /// The share of passes that went wrong.
    pub rate: f64,
    /// The middle of the floor that the passes crossed.
    pub site: [f64; 3],
}

impl Place {
    pub(crate) fn of(candidate: &Candidate, worst: &Moment, walk: usize, sites: &Sites, scene: &Scene) -> Self {
        let instance = &scene.instances[worst.culprit.hit.instance];
        let material = Some(&scene.materials[instance.material]).filter(|_| instance.roles.drawn);
        let bounds = instance.bounds(&scene.shapes);
        Self {
            position: worst.incident.feet.into(),
            blender: in_blender(worst.incident.feet.into()),
            node: instance.name.clone(),
            what: worst.incident.headline.clone(),
            trouble: candidate.trouble(),
            incidents: candidate.passes.iter().map(|(_, incidents)| incidents.len()).sum(),
            walk,
            seconds: worst.incident.seconds,
            diagnosis: Some(Diagnosis {
                cause: worst.culprit.cause,
                hit: worst.culprit.hit.point.into(),
                material: material.map(|material| material.name.clone()).unwrap_or_default(),
                node_bounds: [bounds.min.into(), bounds.max.into()],
                rate: candidate.rate(),
                site: sites.all[candidate.site].feet.into(),
            }),
            fix: None,
        }
    }

    pub fn cause(&self) -> Option<Cause> {
        self.diagnosis.as_ref().map(|diagnosis| diagnosis.cause)
    }

    /// The point that the camera met, or the feet if that is not known.
    pub fn hit(&self) -> DVec3 {
        self.diagnosis.as_ref().map_or(self.position, |diagnosis| diagnosis.hit).into()
    }

    /// The cause and what happens, as in "Pillar: the camera jumps in by 3.2 m".
    pub fn headline(&self) -> String {
        let Some(cause) = self.cause().map(Cause::name) else { return self.what.clone() };
        format!("{}{}: {}", cause[..1].to_uppercase(), &cause[1..], self.what.to_lowercase())
    }

    /// The entry of a side file that dismisses it.
    pub fn dismissal(&self) -> Dismissal {
        Dismissal {
            at: self.hit().to_array().map(to_centimetres),
            cause: self.cause().map(|cause| cause.name().into()),
        }
    }

    pub fn is_dismissed_by(&self, dismissal: &Dismissal) -> bool {
        let is_its_cause = |name: &String| Cause::named(name).is_some_and(|cause| Some(cause) == self.cause());
        self.hit().distance(dismissal.at.into()) < SAME_PLACE && dismissal.cause.as_ref().is_none_or(is_its_cause)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { position, node, trouble, .. } = self;
        write!(f, "{} at {}, by {node:?} (trouble {trouble:.1})", self.headline(), point(*position))
    }
}

pub(crate) fn in_blender([x, y, z]: [f64; 3]) -> [f64; 3] {
    [x, -z, y]
}

pub(crate) fn point(at: [f64; 3]) -> String {
    at.map(|along| format!("{:.2}", to_centimetres(along))).join(" ")
}

fn to_centimetres(metres: f64) -> f64 {
    // Adding 0 makes -0 plain 0.
    (metres * 100.0).round() / 100.0 + 0.0
}
