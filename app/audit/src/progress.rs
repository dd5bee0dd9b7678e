//! How an audit tells its caller how far it has got, and learns that it should stop.

use rayon::prelude::*;

use crate::AuditError;

pub trait Progress: Sync {
    /// A stage of this many steps begins.
    fn begin(&self, stage: &str, steps: usize);

    fn step(&self);

    fn is_cancelled(&self) -> bool {
        false
    }
}

/// Does `work` on all cores, as one stage with a step for each item.
pub(crate) fn run_stage<Item: Sync, Output: Send>(
    progress: &dyn Progress,
    stage: &str,
    items: &[Item],
    work: impl Fn(&Item) -> Output + Sync,
) -> Result<Vec<Output>, AuditError> {
    progress.begin(stage, items.len());
    let step = |item: &Item| {
        if progress.is_cancelled() {
            return Err(AuditError::Cancelled);
        }
        let output = work(item);
        progress.step();
        Ok(output)
    };
    items.par_iter().with_max_len(1).map(step).collect()
}
