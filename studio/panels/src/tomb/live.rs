//! Keeps a report on the tomb as it stands, worked out on another thread.

use std::{
    sync::{
        Arc,
        mpsc::{Receiver, RecvTimeoutError, channel},
    },
    time::Duration,
};

use common::{
    document::Edit,
    problem::Problem,
    tomb::{Tomb, repairs::Repairs, report::Report, solver::Budget},
};
use widgets::tomb::report::Offers;

use crate::Desk;

/// How long a frame waits for a new report. Most come well within it, so that the verdict changes
/// in the same frame as the tomb and nothing flickers.
const PATIENCE: Duration = Duration::from_millis(6);

/// A worker cannot be stopped before its report is done, so a run of edits to a tomb that is slow to
/// prove waits for one of these.
const MOST_WORKERS: usize = 3;

enum News {
    Report(Box<Report>),
    /// A candidate was tried. Sending even the failures lets the worker notice that nobody listens.
    Tried(Option<Box<Edit<Tomb>>>),
}

#[derive(Default)]
pub struct Live {
    /// The revision that everything here is about.
    revision: Option<u64>,
    /// Each running worker holds a clone.
    workers: Arc<()>,
    awaits_worker: bool,
    /// None once the worker has finished.
    news: Option<Receiver<News>>,
    report: Option<Report>,
    problems: Vec<Problem<Tomb>>,
    repairs: Vec<Edit<Tomb>>,
}

impl Live {
    pub fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }

    pub fn problems(&self) -> &[Problem<Tomb>] {
        &self.problems
    }

    pub fn offers(&self) -> Offers<'_> {
        Offers {
            repairs: &self.repairs,
            is_searching: self.news.is_some(),
        }
    }

    /// Catches up with the document and the worker. Returns whether the document had changed.
    pub fn follow(&mut self, ctx: &egui::Context, desk: &Desk<Tomb>) -> bool {
        let revision = Some(desk.history().revision());
        let has_changed = self.revision != revision;
        let mut patience = Duration::ZERO;
        if has_changed {
            // All that was known goes at once, and the old worker stops at its next word.
            *self = Self {
                revision,
                workers: self.workers.clone(),
                awaits_worker: true,
                ..Self::default()
            };
        }
        if self.awaits_worker && Arc::strong_count(&self.workers) <= MOST_WORKERS {
            self.news = Some(start(
                ctx.clone(),
                desk.document().clone(),
                self.workers.clone(),
            ));
            (self.awaits_worker, patience) = (false, PATIENCE);
        }
        while let Some(news) = &self.news {
            match news.recv_timeout(std::mem::take(&mut patience)) {
                Ok(News::Report(report)) => {
                    (self.problems, self.report) = (report.problems(), Some(*report))
                }
                Ok(News::Tried(repair)) => self.repairs.extend(repair.map(|repair| *repair)),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => self.news = None,
            }
        }
        has_changed
    }
}

fn start(ctx: egui::Context, tomb: Tomb, place: Arc<()>) -> Receiver<News> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let report = Report::of(&tomb, Budget::STANDARD);
        let tries = Repairs::new(&tomb, &report, Budget::STANDARD)
            .map(|repair| News::Tried(repair.map(Box::new)));
        for news in [News::Report(Box::new(report))].into_iter().chain(tries) {
            let is_worth_showing = !matches!(news, News::Tried(None));
            if sender.send(news).is_err() {
                break;
            } else if is_worth_showing {
                ctx.request_repaint();
            }
        }
        drop((sender, place));
        ctx.request_repaint();
    });
    receiver
}
