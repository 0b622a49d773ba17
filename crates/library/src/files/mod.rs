//! What files hold, what they are called, and how they are written without loss.

mod backup;
mod companions;
mod destination;
mod kind;
pub(crate) mod saving;

pub(crate) use companions::{Companions, DEMO_MODEL, FOLDER_REPORT};
pub(crate) use destination::{
    Destination, check_folder, check_plain, check_unnamed, is_plain, lies_in,
};
pub(crate) use kind::{Kind, MAGIC_LEN};
