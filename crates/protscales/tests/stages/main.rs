//! Rules of the stages that no table shows on its own.

mod folds;
mod labels;
