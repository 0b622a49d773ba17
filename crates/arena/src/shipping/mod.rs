//! A folder of champions, and the gate that a model must pass to become one.

mod card;
mod champions;
mod gate;
mod remake;

pub use champions::{Champions, LockedChampions};
pub use gate::{Gate, Ruling, Shipment};
