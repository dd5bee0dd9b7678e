//! Scores a camera over seeded walks of the real player, and finds the places where it misbehaves.

mod audit;
mod ground;
mod judge;
mod peers;
mod places;
mod policy;
mod recorded;
mod report;
mod scores;
mod walk;
mod workload;

pub use audit::{Audit, AuditError, Findings};
pub use judge::{Judge, Promise};
pub use places::{Comparison, Place};
pub use policy::Policy;
pub use recorded::read_input;
pub use report::{Summary, prepare_report_folder, write_report};
pub use scores::{Score, Scores};
pub use walk::{Plan, Rules};
pub use workload::{Clip, Workload};
