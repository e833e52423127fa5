//! The one self-contained page of a run. It holds the tables as data; `web/` draws them.

mod evidence;
mod hierarchy;
mod page;

pub(crate) use self::evidence::evidence;
pub use self::page::{Page, View};
