//! Keeps a report on the tomb as it stands, worked out on another thread.

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError, channel},
    time::Duration,
};

use common::{
    document::Edit,
    problem::Problem,
    tomb::{
        Tomb,
        repairs::Repairs,
        report::Report,
        solver::{Budget, Interest},
    },
};
use widgets::tomb::report::Offers;

use crate::Desk;

/// How long a frame waits for a new report. Most come well within it, so that the verdict changes
/// in the same frame as the tomb and nothing flickers.
const PATIENCE: Duration = Duration::from_millis(6);

enum News {
    Report(Box<Report>),
    /// A candidate was tried. Sending even the failures lets the worker notice that nobody listens.
    Tried(Option<Box<Edit<Tomb>>>),
}

#[derive(Default)]
pub struct Live {
    /// The revision that everything here is about.
    revision: Option<u64>,
    /// Dropping it stops the worker, even in the middle of a proof.
    interest: Interest,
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
            // All that was known goes at once, and with it the old worker.
            *self = Self {
                revision,
                ..Self::default()
            };
            self.news = Some(start(ctx.clone(), desk.document().clone(), &self.interest));
            patience = PATIENCE;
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

fn start(ctx: egui::Context, tomb: Tomb, interest: &Interest) -> Receiver<News> {
    let (sender, receiver) = channel();
    interest.spawn(move || {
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
        drop(sender);
        ctx.request_repaint();
    });
    receiver
}
