use std::sync::OnceLock;

use kifuforge_game::Stop;

/// A switch that Ctrl-C throws, for work that can stop in good order. From the first call on,
/// one Ctrl-C no longer ends the process, but a second one does.
pub(crate) fn on_ctrl_c() -> Stop {
    static STOP: OnceLock<Stop> = OnceLock::new();
    let install = || {
        let stop = Stop::default();
        let switch = stop.clone();
        // Without a handler Ctrl-C simply kills, which every command survives too.
        let _ = ctrlc::set_handler(move || {
            if switch.is_requested() {
                std::process::exit(1);
            }
            switch.request();
            crate::output::note("stopping in good order; a second Ctrl-C ends it at once");
        });
        stop
    };
    STOP.get_or_init(install).clone()
}
