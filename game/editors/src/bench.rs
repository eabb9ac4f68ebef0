//! What the two editors have alike: the document and its keeping, the left rail, what is said, and More.

use common::{
    document::History,
    library::{Origin, Shelved},
};
use desk::{Desk, Requests};
use egui::{Align2, Modifiers, Rect, Ui, vec2};
use widgets::thumb::{self, Button, GAP, Key, TARGET, icon, ink};

use crate::{
    frame::{self, Frame, Layout, Tool},
    keeping::{Keeping, Work},
    lists,
};

/// Room for three lines.
const WARNING_HEIGHT: f32 = 112.0;

/// The host's page for sending a document elsewhere, given its name.
pub type Sender<'a, D> = Option<&'a mut dyn FnMut(&mut Ui, &str, &D)>;

/// What the left rail or More leaves to the editor.
#[derive(Clone, Copy, PartialEq)]
pub enum Asked {
    Leave,
    Play,
    /// One of the rows that the editor added to More.
    Extra(usize),
}

#[derive(Clone, Copy)]
enum Deed {
    Play,
    Undo,
    Redo,
}

#[derive(Clone, Copy, PartialEq)]
enum Sheet {
    More,
    Send,
    Help,
    Remove,
    Unsaved,
}

/// What an editor adds to More.
pub struct More<'a> {
    /// Each an icon and a name.
    pub extras: &'a [(&'static str, &'static str)],
    pub help: &'a [&'static str],
}

pub struct Bench<D: Shelved> {
    pub desk: Desk<D>,
    pub requests: Requests<D>,
    pub keeping: Keeping<D>,
    pub layout: Layout,
    /// Whether each setting has its help written under it.
    pub explains: bool,
    sheet: Option<Sheet>,
    /// The revisions of the document and the selection that the desk's notice is about.
    noticed_at: Option<(u64, u64)>,
}

impl<D: Shelved> Bench<D> {
    pub fn new(work: Work<D>, layout: Layout) -> Self {
        Self {
            desk: Desk::new(work.document.clone()),
            requests: Requests::default(),
            keeping: Keeping::of(work),
            layout,
            explains: false,
            sheet: None,
            noticed_at: None,
        }
    }

    /// A bench for a document that was just made, unless leaving this one would lose work.
    pub fn anew(&mut self, document: D) -> Option<Self> {
        if self.keeping.failure().is_some() {
            self.sheet = Some(Sheet::Unsaved);
            return None;
        }
        let mut bench = Self::new(
            Work::loose(self.keeping.library.clone(), document),
            self.layout,
        );
        bench.keeping.insist();
        Some(bench)
    }

    /// The one thing that is chosen.
    pub fn only(&self) -> Option<common::id::Id> {
        let selection = self.desk.selection();
        selection.first().copied().filter(|_| selection.len() == 1)
    }

    /// A drawer's page about what is chosen.
    pub fn page(&self, name: &str) -> String {
        format!("{name} {}", self.desk.selection_revision())
    }

    /// B, once nothing else wants it: lets go of what is chosen, and then opens More.
    pub fn step_back(&mut self, ui: &Ui) {
        match (
            thumb::pressed(ui, Button::B),
            self.desk.selection().is_empty(),
        ) {
            (true, true) => self.sheet = Some(Sheet::More),
            (true, false) => self.requests.select([]),
            (false, _) => {}
        }
    }

    pub fn rail_ui(&mut self, ui: &Ui, frame: &Frame) -> Option<Asked> {
        let history = self.desk.history();
        let (command, none) = (Modifiers::COMMAND, Modifiers::NONE);
        let redo = Tool::new(Deed::Redo, icon::ARROW_U_UP_RIGHT, "Redo").on(Button::RightStick);
        let undo = Tool::new(Deed::Undo, icon::ARROW_U_UP_LEFT, "Undo").on(Button::LeftStick);
        let position = history.position();
        let tools = [
            redo.typed(command | Modifiers::SHIFT, egui::Key::Z)
                .enabled(position < history.len()),
            undo.typed(command, egui::Key::Z).enabled(position > 0),
            Tool::new(Deed::Play, icon::PLAY, "Play")
                .on(Button::Select)
                .typed(none, egui::Key::F5),
        ];
        if frame::rail(
            ui,
            "corner",
            Some(frame.corner),
            &[Tool::new((), icon::LIST, "More")],
        )
        .is_some()
        {
            self.sheet = Some(Sheet::More);
        }
        // Redo is out of the way until there is a use for it.
        let (hidden, shown) = tools.split_at(usize::from(position == history.len()));
        frame::rail(ui, "left", None, hidden);
        let deed = frame::rail(ui, "left", Some(frame.left), shown)?;
        let (verb, step, change): (_, _, fn(&mut History<D>)) = match deed {
            Deed::Play => return Some(Asked::Play),
            Deed::Undo => ("Undone", position - 1, History::undo),
            Deed::Redo => ("Redone", position, History::redo),
        };
        self.requests.tell(format!(
            "{verb}: {}",
            history.label(step).unwrap_or_default()
        ));
        self.desk.with_history(change);
        None
    }

    /// How much of the foot of the screen a warning takes.
    pub fn warning_height(&self) -> f32 {
        let warns = self.keeping.failure().is_some() || self.keeping.moved_to.is_some();
        if warns { WARNING_HEIGHT + GAP } else { 0.0 }
    }

    /// What there is to say, from the foot of `area` up.
    pub fn notices_ui(&mut self, ui: &Ui, area: Rect) {
        let width = area.width().min(760.0);
        let mut foot = area.center_bottom();
        let warning = match (self.keeping.failure(), &self.keeping.moved_to) {
            (Some(_), _) => Some(("unsaved", "Not saved. Trying again…".to_owned())),
            (None, Some(name)) => Some((
                "beside",
                format!("It was changed elsewhere. Yours is now “{name}”."),
            )),
            (None, None) => None,
        };
        if let Some((name, words)) = warning {
            let rect = Align2::CENTER_BOTTOM.anchor_size(foot, vec2(width, WARNING_HEIGHT));
            if Key::new(icon::WARNING, &words)
                .chosen(true)
                .at(ui, rect, name)
                .clicked()
            {
                match self.keeping.failure() {
                    Some(_) => self.sheet = Some(Sheet::Unsaved),
                    None => self.keeping.moved_to = None,
                }
            }
            foot.y = rect.top() - GAP;
        }
        if let Some(notice) = &self.desk.notice {
            let (name, colour) = if notice.is_refusal {
                ("refusal", ink::RED)
            } else {
                ("notice", ink::PENCIL)
            };
            frame::slip(
                ui,
                name,
                foot,
                Align2::CENTER_BOTTOM,
                width,
                &notice.text,
                colour,
            );
        }
    }

    pub fn sheets_ui(&mut self, ui: &Ui, more: More, send: Sender<D>) -> Option<Asked> {
        let sheet = self.sheet.take()?;
        let name = self
            .keeping
            .name()
            .unwrap_or(self.desk.document().title())
            .to_owned();
        let own_title = self.desk.document().title().to_owned();
        let (mark, title) = match sheet {
            Sheet::More => (
                "more",
                if own_title.is_empty() {
                    name.as_str()
                } else {
                    &own_title
                },
            ),
            Sheet::Send => ("send", "Send it elsewhere"),
            Sheet::Help => ("help", "How it is worked"),
            Sheet::Remove => ("remove", "Remove it?"),
            Sheet::Unsaved => ("unsaved", "Not saved"),
        };
        self.sheet = Some(sheet);
        let shown = thumb::sheet(ui, mark, title, 960.0, |ui| {
            thumb::scroll(ui, mark, |ui| match sheet {
                Sheet::More => self.more_ui(ui, more.extras, send.is_some()),
                Sheet::Remove => self.remove_ui(ui),
                Sheet::Unsaved => self.unsaved_ui(ui, send.is_some()),
                Sheet::Send => {
                    send?(ui, &name, self.desk.document());
                    None
                }
                Sheet::Help => {
                    more.help
                        .iter()
                        .for_each(|words| _ = thumb::label(ui, words));
                    None
                }
            })
        });
        if shown.is_dismissed || shown.inner.is_some() {
            self.sheet = None;
        }
        shown.inner
    }

    fn more_ui(
        &mut self,
        ui: &mut Ui,
        extras: &[(&'static str, &'static str)],
        can_send: bool,
    ) -> Option<Asked> {
        #[derive(Clone, Copy)]
        enum Row {
            Ask(Asked),
            Open(Sheet),
            Original,
            Lay(Layout),
        }
        let origin = self.keeping.origin;
        lists::aside(
            ui,
            match origin {
                None => "Your first change will put it among your own.",
                Some(Origin::Shipped) => {
                    "Your first change will make a copy, which the game then plays."
                }
                Some(Origin::Changed) => {
                    "This is your copy, which the game plays. Every change is kept as you make it."
                }
                Some(Origin::Own) => "Every change is kept as you make it.",
            },
        );
        let extras = extras
            .iter()
            .enumerate()
            .map(|(index, &(icon, words))| (Row::Ask(Asked::Extra(index)), icon, words));
        let own = [
            can_send.then_some((Row::Open(Sheet::Send), icon::EXPORT, "Send it elsewhere")),
            Some((Row::Open(Sheet::Help), icon::QUESTION, "How it is worked")),
            Some(match self.layout {
                Layout::Thumbs => (Row::Lay(Layout::Desk), icon::MOUSE, "Lay out for a mouse"),
                Layout::Desk => (
                    Row::Lay(Layout::Thumbs),
                    icon::HAND_TAP,
                    "Lay out for thumbs",
                ),
            }),
            match origin {
                Some(Origin::Changed) => Some((
                    Row::Original,
                    icon::CLOCK_COUNTER_CLOCKWISE,
                    "Back to the original",
                )),
                Some(Origin::Own) => Some((Row::Open(Sheet::Remove), icon::TRASH, "Remove it")),
                _ => None,
            },
        ];
        let leave = self
            .keeping
            .failure()
            .map_or(Row::Ask(Asked::Leave), |_| Row::Open(Sheet::Unsaved));
        let first = [(leave, icon::SIGN_OUT, "Leave the editor")].into_iter();
        let rows: Vec<_> = first
            .chain(extras)
            .chain(own.into_iter().flatten())
            .collect();
        let pressed =
            lists::cells(ui, rows.len(), 2, TARGET)
                .zip(rows)
                .filter(|(rect, (_, icon, words))| {
                    Key::new(icon, words)
                        .at(ui, *rect, format_args!("more:{words}"))
                        .clicked()
                });
        self.sheet = match pressed.last()?.1.0 {
            Row::Ask(asked) => return Some(asked),
            Row::Open(sheet) => Some(sheet),
            Row::Lay(layout) => {
                self.layout = layout;
                None
            }
            Row::Original => {
                self.requests
                    .tell("This is the original again. Your copy is in the bin.");
                self.requests
                    .attempt(self.keeping.back_to_the_original(self.desk.document()));
                None
            }
        };
        None
    }

    fn remove_ui(&mut self, ui: &mut Ui) -> Option<Asked> {
        thumb::label(ui, "It goes to the bin, and can be taken out again.");
        if !Key::new(icon::TRASH, "Put it in the bin")
            .wide(ui, "remove:yes")
            .clicked()
        {
            return None;
        }
        self.sheet = None;
        let removed = self
            .keeping
            .remove()
            .map_err(|error| self.requests.refuse(error.to_string()));
        removed.ok().map(|()| Asked::Leave)
    }

    fn unsaved_ui(&mut self, ui: &mut Ui, can_send: bool) -> Option<Asked> {
        let Some(cause) = self.keeping.failure() else {
            self.sheet = None;
            self.requests.tell("It is saved now.");
            return None;
        };
        thumb::label(ui, cause);
        if Key::new(icon::ARROW_CLOCKWISE, "Try again")
            .wide(ui, "unsaved:retry")
            .clicked()
        {
            self.keeping.retry_now();
        }
        if can_send
            && Key::new(icon::EXPORT, "Send it elsewhere")
                .wide(ui, "unsaved:send")
                .clicked()
        {
            self.sheet = Some(Sheet::Send);
        }
        let leave = Key::new(icon::SIGN_OUT, "Leave, and lose what is not saved");
        leave
            .wide(ui, "unsaved:leave")
            .clicked()
            .then_some(Asked::Leave)
    }

    /// Carries out the frame's requests, and keeps what they changed.
    pub fn end_frame(&mut self, ctx: &egui::Context) {
        // A notice stays until the next thing is done, however long frames take.
        let is_stale = ctx.input(|input| input.pointer.any_pressed());
        let earlier = self.desk.notice.take().filter(|_| !is_stale);
        self.desk.handle(ctx, std::mem::take(&mut self.requests));
        let now = Some((
            self.desk.history().revision(),
            self.desk.selection_revision(),
        ));
        if std::mem::replace(&mut self.noticed_at, now) == now && self.desk.notice.is_none() {
            self.desk.notice = earlier;
        }
        self.keeping.follow(ctx, &self.desk);
    }
}
