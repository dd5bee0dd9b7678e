//! How an audit's places differ from an earlier one's.

use boomcam_scene::Bounds;
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::cause::Cause;
use crate::remedies::is_small;
use crate::search::{GREAT_CHANGE, Measured, SAME_PLACE};
use crate::{Place, Scores};

/// An edit may move the middle of a site by this many metres.
const SAME_SITE: f64 = 2.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub fixed: Vec<Place>,
    pub new: Vec<Place>,
    pub unchanged: Vec<Place>,
    /// The earlier audit's.
    #[serde(default)]
    pub scores: Vec<Scores>,
}

/// What one audit found.
#[derive(Clone, Copy)]
pub(crate) struct Found<'a> {
    pub places: &'a [Place],
    pub sites: &'a [Measured],
}

impl Found<'_> {
    /// Whether a site of another audit is far worse than it is in this one. They are compared after the last round that
    /// both took part in, since those passes are the same walks.
    pub fn is_exceeded_by(&self, other: &Measured) -> bool {
        self.near(other, SAME_SITE).all(|site| {
            let mut both = site.troubles.iter().zip(&other.troubles);
            both.next_back().is_none_or(|(own, others)| GREAT_CHANGE * own < *others)
        })
    }

    /// Whether a site of another audit has scenery where this one has none. A wall that no longer stops the camera is
    /// another fault, even if it is no worse a one.
    pub fn lacks_scenery_of(&self, other: &Measured) -> bool {
        other.cause == Some(Cause::Scenery) && self.near(other, SAME_PLACE).all(|site| site.cause != other.cause)
    }

    fn near(&self, other: &Measured, metres: f64) -> impl Iterator<Item = &Measured> {
        let feet = DVec3::from(other.feet);
        self.sites.iter().filter(move |site| feet.distance(site.feet.into()) < metres)
    }

    /// Whether one of its places is at this site.
    pub fn has_place_at(&self, site: &Measured) -> bool {
        let sites = self.places.iter().filter_map(|place| place.diagnosis.as_ref());
        sites.map(|diagnosis| DVec3::from(diagnosis.site)).any(|own| own.distance(site.feet.into()) < SAME_SITE)
    }

    fn site_of(&self, place: &Place) -> Option<&Measured> {
        let feet = place.diagnosis.as_ref()?.site;
        self.sites.iter().find(|site| site.feet == feet)
    }
}

impl Comparison {
    pub(crate) fn of(earlier: Found<'_>, now: Found<'_>) -> Self {
        let is_new = |place: &Place| {
            // Letting the camera through something small is one of the audit's own fixes.
            let is_small =
                place.diagnosis.as_ref().is_some_and(|own| is_small(Bounds::of(own.node_bounds.map(DVec3::from))));
            now.site_of(place)
                .is_some_and(|site| earlier.is_exceeded_by(site) || !is_small && earlier.lacks_scenery_of(site))
        };
        let (new, unchanged): (Vec<Place>, Vec<Place>) = now.places.iter().cloned().partition(is_new);
        let is_fixed = |place: &&Place| {
            let is_replaced = new.iter().any(|other| {
                let reach = if other.cause() == Some(Cause::Scenery) { 3.0 * SAME_PLACE } else { SAME_PLACE };
                other.hit().distance(place.hit()) < reach
            });
            !is_replaced && earlier.site_of(place).is_some_and(|site| now.is_exceeded_by(site))
        };
        Self { fixed: earlier.places.iter().filter(is_fixed).cloned().collect(), new, unchanged, scores: Vec::new() }
    }
}
