//! One document being edited, with what all its panels share.

use std::{cell::OnceCell, collections::BTreeSet};

use common::{
    document::{Document, Edit, History},
    id::Id,
    problem::Problem,
};
use egui::Modifiers;

pub type Selection = BTreeSet<Id>;

/// Something to tell the person editing.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    pub is_refusal: bool,
}

pub struct Desk<D: Document> {
    history: History<D>,
    selection: Selection,
    selection_revision: u64,
    earlier_selection: Selection,
    /// The widget whose drag or typing the open gesture is.
    gesture_owner: Option<egui::Id>,
    settled_revision: u64,
    problems: OnceCell<Vec<Problem<D>>>,
    /// For the window to show and clear.
    pub notice: Option<Notice>,
    /// Set when a panel asks to go to the selection; for the viewport to act on and clear.
    pub wants_framing: bool,
}

enum Request<D: Document> {
    Apply(Edit<D>),
    Preview(egui::Id, Edit<D>),
    Hold(egui::Id),
    Cancel,
    Select(Selection),
    Frame,
    GoTo(usize),
    Tell(Notice),
}

/// What the panels asked for during a frame, in order.
pub struct Requests<D: Document>(Vec<Request<D>>);

impl<D: Document> Default for Requests<D> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<D: Document> Requests<D> {
    pub fn apply(&mut self, edit: Edit<D>) {
        self.0.push(Request::Apply(edit));
    }

    /// Applies an edit, or says why there is none.
    pub fn attempt(&mut self, edit: Result<Edit<D>, impl ToString>) {
        match edit {
            Ok(edit) => self.apply(edit),
            Err(refusal) => self.refuse(refusal.to_string()),
        }
    }

    /// Shows an edit as part of a gesture, which becomes one step when the widget `owner` is
    /// neither dragged nor focused any more.
    pub fn preview(&mut self, owner: egui::Id, edit: Edit<D>) {
        self.0.push(Request::Preview(owner, edit));
    }

    /// Previews an edit, or says why there is none.
    pub fn try_out(&mut self, owner: egui::Id, edit: Result<Edit<D>, impl ToString>) {
        match edit {
            Ok(edit) => self.preview(owner, edit),
            Err(refusal) => self.refuse(refusal.to_string()),
        }
    }

    /// Keeps the gesture of `owner` open for this frame, for an owner that is no widget.
    pub fn hold(&mut self, owner: egui::Id) {
        self.0.push(Request::Hold(owner));
    }

    pub fn cancel_gesture(&mut self) {
        self.0.push(Request::Cancel);
    }

    pub fn select(&mut self, ids: impl IntoIterator<Item = Id>) {
        self.0.push(Request::Select(ids.into_iter().collect()));
    }

    /// Selects as a click does everywhere: with Shift or Ctrl it adds, or takes away again.
    pub fn click_select(&mut self, desk: &Desk<D>, clicked: Selection, modifiers: Modifiers) {
        let selection = &desk.selection;
        if !modifiers.shift && !modifiers.command {
            self.select(clicked);
        } else if clicked.is_subset(selection) {
            self.select(selection - &clicked);
        } else {
            self.select(selection | &clicked);
        }
    }

    /// Selects as a click in a list does: with Shift, every row from the `anchor` to the one clicked.
    pub fn click_in_list(
        &mut self,
        desk: &Desk<D>,
        order: &[Id],
        anchor: &mut Option<Id>,
        clicked: Id,
        modifiers: Modifiers,
    ) {
        let place = |id| order.iter().position(|listed| *listed == id);
        if let (true, Some(from), Some(to)) =
            (modifiers.shift, anchor.and_then(place), place(clicked))
        {
            self.select(order[from.min(to)..=from.max(to)].iter().copied());
        } else {
            *anchor = Some(clicked);
            self.click_select(desk, [clicked].into(), modifiers);
        }
    }

    /// Selects something and takes the views to it.
    pub fn reveal(&mut self, id: Id) {
        self.select([id]);
        self.frame_selection();
    }

    pub fn frame_selection(&mut self) {
        self.0.push(Request::Frame);
    }

    pub fn go_to(&mut self, position: usize) {
        self.0.push(Request::GoTo(position));
    }

    pub fn refuse(&mut self, why: impl Into<String>) {
        self.0.push(Request::Tell(Notice {
            text: why.into(),
            is_refusal: true,
        }));
    }

    pub fn tell(&mut self, text: impl Into<String>) {
        self.0.push(Request::Tell(Notice {
            text: text.into(),
            is_refusal: false,
        }));
    }

    /// Drops whatever would change the document, and says `why` if anything would have.
    pub fn forbid_edits(&mut self, why: &str) {
        let count = self.0.len();
        self.0.retain(|request| {
            !matches!(
                request,
                Request::Apply(_) | Request::Preview(..) | Request::GoTo(_)
            )
        });
        if self.0.len() < count {
            self.0.clear();
            self.refuse(why);
        }
    }
}

impl<D: Document> Desk<D> {
    pub fn new(document: D) -> Self {
        Self {
            history: History::new(document),
            selection: Selection::new(),
            selection_revision: 0,
            earlier_selection: Selection::new(),
            gesture_owner: None,
            settled_revision: 0,
            problems: OnceCell::new(),
            notice: None,
            wants_framing: false,
        }
    }

    pub fn document(&self) -> &D {
        self.history.document()
    }

    pub fn history(&self) -> &History<D> {
        &self.history
    }

    /// For changes that come from outside the panels, such as undo, saving and reloading.
    pub fn with_history<T>(&mut self, change: impl FnOnce(&mut History<D>) -> T) -> T {
        let result = change(&mut self.history);
        // Undoing a duplicate goes back to its originals.
        if !self.selection.is_empty() && !self.selection.iter().any(|&id| self.document().has(id)) {
            self.select(self.earlier_selection.clone());
        }
        self.settle();
        result
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// Changes whenever the selection does.
    pub fn selection_revision(&self) -> u64 {
        self.selection_revision
    }

    /// The history's revision when no gesture was last open. What is slow to work out from the
    /// document is kept against this, so that a drag does not redo it on every frame.
    pub fn settled_revision(&self) -> u64 {
        self.settled_revision
    }

    pub fn problems(&self) -> &[Problem<D>] {
        self.problems.get_or_init(|| self.document().problems())
    }

    /// Carries out a frame's requests. To be called every frame, since it also ends gestures.
    pub fn handle(&mut self, ctx: &egui::Context, requests: Requests<D>) {
        if !requests.0.is_empty() {
            ctx.request_repaint();
        }
        let mut held = None;
        for request in requests.0 {
            match request {
                Request::Apply(edit) => self.history.apply(edit),
                Request::Preview(owner, edit) => {
                    if self.gesture_owner.replace(owner) != Some(owner) {
                        self.history.commit();
                    }
                    self.history.preview(edit);
                }
                Request::Hold(owner) => held = Some(owner),
                Request::Cancel => self.history.cancel(),
                Request::Select(ids) => self.select(ids),
                Request::Frame => self.wants_framing = true,
                Request::GoTo(position) => self.history.go_to(position),
                Request::Tell(notice) => self.notice = Some(notice),
            }
        }
        let is_busy = |owner| {
            held == Some(owner)
                || ctx.is_being_dragged(owner)
                || ctx.memory(|memory| memory.has_focus(owner))
        };
        if self
            .gesture_owner
            .take_if(|owner| !is_busy(*owner))
            .is_some()
        {
            self.history.commit();
            ctx.request_repaint();
        }
        self.settle();
    }

    fn select(&mut self, ids: Selection) {
        if ids != self.selection {
            self.earlier_selection = std::mem::replace(&mut self.selection, ids);
            self.selection_revision += 1;
        }
    }

    fn settle(&mut self) {
        if self.settled_revision != self.history.revision() && !self.history.is_previewing() {
            self.settled_revision = self.history.revision();
            self.problems.take();
            self.select(
                self.selection
                    .iter()
                    .copied()
                    .filter(|&id| self.document().has(id))
                    .collect(),
            );
        }
    }
}
