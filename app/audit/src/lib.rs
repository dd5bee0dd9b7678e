//! Scores a camera over seeded walks of the real player, finds the places where it misbehaves, and proposes fixes.

mod audit;
mod cause;
mod comparison;
mod course;
mod ground;
mod heat;
mod judge;
mod mesh;
mod peers;
mod places;
mod policy;
mod progress;
mod recorded;
mod remedies;
mod report;
mod scores;
mod search;
mod sightlines;
mod sites;
mod trouble;
mod version_1;
mod walk;
mod workload;

pub use audit::{Audit, AuditError, Findings, Near, Scope};
pub use cause::Cause;
pub use comparison::Comparison;
pub use heat::SHADES;
pub use judge::{Judge, Promise};
pub use places::Place;
pub use policy::Policy;
pub use progress::Progress;
pub use recorded::read_input;
pub use remedies::{Fix, Remedy};
pub use report::{Pictures, Summary, prepare_report_folder, write_report};
pub use scores::{Score, Scores};
pub use walk::{Plan, Rules};
pub use workload::{Clip, Workload};

/// How many places are shown in full, and have remedies tried.
pub const MOST_PLACES: usize = 20;
