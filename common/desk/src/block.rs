//! Settings as every editor lists them.

use common::{
    document::{Document, Edit, Refusal},
    settings::{Setting, Value},
};
use widgets::fields::{Field, FieldEvent};

use crate::{Desk, Requests, Selection};

type Setter<D> = fn(&D, &Selection, &Setting, Value) -> Result<Edit<D>, Refusal>;

/// Some settings of the selection or of the document, and the edit that changes one.
pub struct Block<D: Document> {
    /// Empty if it needs none.
    pub heading: &'static str,
    pub fields: Vec<Field>,
    pub(crate) set: Setter<D>,
}

impl<D: Document> Block<D> {
    /// Turns what was done to one of its fields into requests.
    pub fn obey(
        &self,
        desk: &Desk<D>,
        field: &Field,
        event: FieldEvent,
        requests: &mut Requests<D>,
    ) {
        let set = |value| (self.set)(desk.document(), desk.selection(), field.setting, value);
        match event {
            FieldEvent::Set(value) => requests.attempt(set(value)),
            FieldEvent::Trying(owner, value) => requests.try_out(owner, set(value)),
            FieldEvent::Abandoned => requests.cancel_gesture(),
            FieldEvent::Refused(why) => {
                requests.cancel_gesture();
                requests.refuse(why);
            }
        }
    }
}
