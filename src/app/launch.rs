//! Starts miniquad, which panics where it cannot open a window, and makes that an error.

use miniquad::EventHandler;
use miniquad::conf::Conf;

use crate::Result;

#[cfg(not(target_os = "linux"))]
pub(super) fn start(
    conf: Conf,
    open: impl FnOnce() -> Box<dyn EventHandler> + 'static,
) -> Result<()> {
    #[cfg(target_arch = "wasm32")]
    std::panic::set_hook(Box::new(|info| crate::browser::fail(&info.to_string())));
    miniquad::start(conf, open);
    Ok(())
}

#[cfg(target_os = "linux")]
pub(super) fn start(
    mut conf: Conf,
    open: impl FnOnce() -> Box<dyn EventHandler> + 'static,
) -> Result<()> {
    use std::cell::Cell;
    use std::panic::{self, AssertUnwindSafe};

    use miniquad::conf::LinuxBackend;

    use crate::Error;

    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    conf.platform.linux_backend = match (is_set("DISPLAY"), is_set("WAYLAND_DISPLAY")) {
        (true, _) => LinuxBackend::X11Only,
        (false, true) => LinuxBackend::WaylandOnly,
        (false, false) => return Err(Error::NoWindow("there is no display".into())),
    };

    thread_local!(static OPENING: Cell<bool> = const { Cell::new(false) });
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !OPENING.get() || cfg!(panic = "abort") {
            report(info);
        }
    }));
    OPENING.set(true);
    let opened = move || {
        OPENING.set(false);
        open()
    };
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| miniquad::start(conf, opened)));
    match (outcome, OPENING.replace(false)) {
        (Ok(()), _) => Ok(()),
        (Err(panic), false) => panic::resume_unwind(panic),
        (Err(panic), true) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let cause = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
            Err(Error::NoWindow(format!(
                "the display cannot be reached, or has no OpenGL driver ({cause})"
            )))
        }
    }
}
