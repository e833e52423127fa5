//! The one self-contained page of a run. It holds the tables as data; `web/` draws them.

mod hierarchy;
mod page;

pub use self::page::{Page, View};
