//! Progress reports and cancellation of long work.

/// The user asked the work to stop.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// Receives the progress of long work, and can stop it.
pub trait Progress: Sync {
    /// Starts a stage of `steps` steps, which ends the one before.
    fn begin(&self, stage: &str, steps: usize);

    /// Records finished steps. An error asks the caller to stop.
    fn advance(&self, steps: usize) -> Result<(), Interrupted>;
}

/// Shows nothing and never stops the work.
#[derive(Debug, Clone, Copy)]
pub struct Silent;

impl Progress for Silent {
    fn begin(&self, _: &str, _: usize) {}

    fn advance(&self, _: usize) -> Result<(), Interrupted> {
        Ok(())
    }
}

/// Hides the progress of inner work, but still lets it be stopped.
pub struct Nested<'a>(pub &'a dyn Progress);

impl Progress for Nested<'_> {
    fn begin(&self, _: &str, _: usize) {}

    fn advance(&self, _: usize) -> Result<(), Interrupted> {
        self.0.advance(0)
    }
}
