//! The commands that need no window.

mod audit;
mod audit_table;
mod bench;
mod headless;
mod info;
mod place_pictures;
mod render;
mod settings;
mod studio;
mod trace;

pub use audit::audit;
pub use bench::bench;
pub use info::info;
pub use place_pictures::place_pictures;
pub use render::render;
pub use settings::settings;
pub use trace::trace;
