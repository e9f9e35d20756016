//! Decoders of other crates, which can panic on a broken file.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::thread;

thread_local! {
    static IS_DECODING: Cell<bool> = const { Cell::new(false) };
}

/// Runs `decode`, and returns `None`, with nothing printed, if it panics.
///
/// Only a hook can keep a panic quiet. Ours hands every other panic to the hook that was there before.
pub(crate) fn caught<T>(decode: impl FnOnce() -> T) -> Option<T> {
    static HOOK: Once = Once::new();
    // A panic that aborts has nothing but its message, and no hook can be set during one.
    if cfg!(panic = "unwind") && !thread::panicking() {
        HOOK.call_once(|| {
            let earlier = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                if !IS_DECODING.get() {
                    earlier(info);
                }
            }));
        });
    }
    let was_decoding = IS_DECODING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_DECODING.set(was_decoding);
    outcome.ok()
}
