//! The web APIs, wrapped. Only this module and `ui` touch them.

pub mod address;
#[cfg(feature = "page")]
mod brush;
pub mod canvas;
pub mod database;
pub mod files;
pub mod page;
pub mod pool;
pub mod storage;
pub mod watch;
pub mod worker;
