//! Calling off a proof that nobody waits for any more.

use std::{
    cell::RefCell,
    sync::{Arc, Weak},
    thread::{self, JoinHandle},
};

thread_local! {
    /// Kept by the thread so that a [`Budget`](super::Budget) can stay a plain number.
    static CALLER: RefCell<Option<Weak<()>>> = const { RefCell::new(None) };
}

/// Held by whoever waits for solving on another thread. Once it is dropped, every budget on that
/// thread runs out at once, so whatever the thread finds afterwards is to be thrown away.
#[derive(Default)]
pub struct Interest(Arc<()>);

impl Interest {
    pub fn spawn<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> JoinHandle<T> {
        let caller = Arc::downgrade(&self.0);
        thread::spawn(move || {
            CALLER.set(Some(caller));
            work()
        })
    }
}

/// Whether nobody waits any longer for the work of this thread.
pub fn is_lost() -> bool {
    CALLER.with_borrow(|caller| {
        caller
            .as_ref()
            .is_some_and(|caller| caller.strong_count() == 0)
    })
}
