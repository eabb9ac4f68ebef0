//! The questions that must be answered before work goes on. They are drawn here, since a system
//! message box may not exist.

use std::path::PathBuf;

use egui::{Context, Id, Key, Label, Modal, RichText, Ui};
use widgets::{controls::dialog_buttons, theme};

use super::{Studio, help, library::Shelves, sending::Sending};
use crate::{
    files::picker::{Answer, Picker},
    tomb::new::{self, NewTomb},
};

pub enum Dialog {
    Open(Picker),
    SaveAs(Picker),
    NewTomb(NewTomb),
    Library(Shelves),
    Send(Box<Sending>),
    /// The document in front is closing with unsaved work.
    Unsaved,
    /// Its file was changed by something else.
    Conflict,
    /// It is to be saved where another file is.
    Replace(PathBuf),
    Failure {
        title: &'static str,
        text: String,
    },
    /// What an import could not carry over.
    Imported(Vec<String>),
    Help,
}

const CANCEL: &str = "Cancel";

impl Studio {
    pub(super) fn dialog_ui(&mut self, ctx: &Context) {
        let Some(mut dialog) = self.dialog.take() else {
            return;
        };
        let width: f32 = if matches!(dialog, Dialog::Help) {
            760.0
        } else {
            480.0
        };
        let modal = Modal::new(Id::new(std::mem::discriminant(&dialog)))
            .frame(egui::Frame::window(&ctx.global_style()));
        let is_answered = modal.show(ctx, |ui| {
            ui.set_width(width.min(ctx.content_rect().width() - 8.0 * theme::GAP));
            ui.spacing_mut().item_spacing.y = theme::GAP;
            self.ask(ui, &mut dialog).is_some()
        });
        if is_answered.inner {
            ctx.request_repaint();
        } else if ctx.input(|input| input.key_pressed(Key::Escape)) {
            self.stop_closing();
        } else {
            self.dialog = Some(dialog);
        }
    }

    /// Draws the dialog, and acts on its answer if it has one.
    fn ask(&mut self, ui: &mut Ui, dialog: &mut Dialog) -> Option<()> {
        let name = self
            .editor()
            .map(|editor| editor.file().name())
            .unwrap_or_default();
        let is_saving = matches!(dialog, Dialog::SaveAs(_));
        match dialog {
            Dialog::Open(picker) | Dialog::SaveAs(picker) => {
                title_ui(ui, picker.title());
                match picker.show(ui)? {
                    Answer::Chosen { path, may_replace } if is_saving => {
                        self.save_to(&path, may_replace)
                    }
                    Answer::Chosen { path, .. } => self.open(&path),
                    Answer::Cancelled => self.stop_closing(),
                }
            }
            Dialog::NewTomb(form) => {
                title_ui(ui, "New tomb");
                if let new::Answer::Made(tomb) = form.show(ui)? {
                    self.add_tomb(*tomb);
                }
            }
            Dialog::Library(shelves) => {
                title_ui(ui, "The library");
                self.library_ui(ui, shelves)?;
            }
            Dialog::Send(sending) => {
                title_ui(ui, &format!("Send {name} to a phone"));
                sending.show(ui, &self.library())?;
            }
            Dialog::Unsaved => {
                let text = "If you close it without saving, the changes are gone for good.";
                match question_ui(
                    ui,
                    &format!("Save the changes to {name}?"),
                    text,
                    &["Save", CANCEL, "Don't save"],
                )? {
                    "Save" => self.save(),
                    CANCEL => self.stop_closing(),
                    _ => self.close(self.active),
                }
            }
            Dialog::Conflict => {
                let text = "Something else has changed the file since it was opened here. If you keep one \
                            version, Undo brings back the other for as long as the document stays open.";
                let answers = ["Save mine as…", CANCEL, "Take theirs", "Keep mine"];
                let answer = question_ui(
                    ui,
                    &format!("There are two versions of {name}"),
                    text,
                    &answers,
                )?;
                // It stays open, so that the other version can still be had.
                self.stop_closing();
                let file = self.editor_mut()?.file_mut();
                match answer {
                    "Take theirs" => file
                        .take_theirs()
                        .unwrap_or_else(|error| self.fail("The file was not loaded", &error)),
                    "Keep mine" => file
                        .keep_mine()
                        .unwrap_or_else(|error| self.fail_to_save(&error)),
                    CANCEL => {}
                    _ => self.ask_where_to_save(),
                }
            }
            Dialog::Replace(path) => {
                let text = format!("{} already exists.", path.display());
                match question_ui(ui, "Replace that file?", &text, &[CANCEL, "Replace"])? {
                    CANCEL => self.stop_closing(),
                    _ => self.save_to(path, true),
                }
            }
            Dialog::Failure { title, text } => drop(question_ui(ui, title, text, &["OK"])?),
            Dialog::Imported(findings) => {
                title_ui(ui, "Imported, but for these");
                let list =
                    egui::ScrollArea::vertical().max_height(ui.ctx().content_rect().height() / 2.0);
                list.auto_shrink([false, true]).show(ui, |ui| {
                    ui.add(Label::new(findings.join("\n\n")).wrap().selectable(true))
                });
                dialog_buttons(ui, &["OK"])?;
            }
            Dialog::Help => {
                title_ui(ui, "Keys and mouse");
                help::show(ui);
                dialog_buttons(ui, &["Close"])?;
            }
        }
        Some(())
    }
}

fn title_ui(ui: &mut Ui, title: &str) {
    ui.label(RichText::new(title).heading().color(theme::TEXT_STRONG));
}

/// Enter gives the first answer, which is always one that loses nothing.
fn question_ui<'a>(ui: &mut Ui, title: &str, text: &str, answers: &[&'a str]) -> Option<&'a str> {
    title_ui(ui, title);
    ui.add(Label::new(text).wrap().selectable(true));
    let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
    dialog_buttons(ui, answers).or(answers.first().copied().filter(|_| is_entered))
}
