//! The local page: what each of its calls does. The crate `web` has its files and its server.

mod analysis;
mod census;
mod collection;
mod desk;
mod given;
mod local_page;
mod opponent;
mod request;
mod roster;
mod runs;
mod sheet;
mod site;
mod view;

pub use local_page::{ListeningPage, LocalPage};
