//! Everything that a menu, a toolbar button or a key can do, each described once.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};
use widgets::icons;

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

macro_rules! commands {
    ($($name:ident $label:literal $icon:ident [$($modifiers:ident + $key:ident),*];)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command { $($name),* }

        impl Command {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn label(self) -> &'static str {
                match self { $(Self::$name => $label),* }
            }

            pub fn icon(self) -> &'static str {
                match self { $(Self::$name => icons::$icon),* }
            }

            /// The first is the one shown.
            fn shortcuts(self) -> &'static [KeyboardShortcut] {
                match self { $(Self::$name => const { &[$(KeyboardShortcut::new($modifiers, Key::$key)),*] }),* }
            }
        }
    };
}

commands! {
    NewLevel "New level" FILE_PLUS [CTRL + N];
    NewTomb "New tomb…" STAIRS [CTRL_SHIFT + N];
    Open "Open…" FOLDER_OPEN [CTRL + O];
    OpenLibrary "Open from the library…" BOOKS [CTRL_SHIFT + O];
    OpenExample "Open the example level" MAP_TRIFOLD [];
    Save "Save" FLOPPY_DISK [CTRL + S];
    SaveAs "Save as…" FLOPPY_DISK_BACK [CTRL_SHIFT + S];
    SaveToLibrary "Save into the library" BOOKMARK_SIMPLE [];
    Send "Send the tomb to a phone…" QR_CODE [];
    Close "Close" X [CTRL + W];
    NextDocument "Next document" TABS [CTRL + Tab];
    Quit "Quit" SIGN_OUT [CTRL + Q];

    Undo "Undo" ARROW_U_UP_LEFT [CTRL + Z];
    Redo "Redo" ARROW_U_UP_RIGHT [CTRL_SHIFT + Z, CTRL + Y];
    Cut "Cut" SCISSORS [CTRL + X];
    Copy "Copy" COPY [CTRL + C];
    Paste "Paste" CLIPBOARD [CTRL + V];
    PasteInPlace "Paste in place" CLIPBOARD_TEXT [CTRL_SHIFT + V];
    Duplicate "Duplicate" COPY_SIMPLE [CTRL + D];
    Delete "Delete" TRASH [PLAIN + Delete, PLAIN + Backspace];
    SelectAll "Select all" SELECTION_ALL [CTRL + A];
    Rename "Rename" PENCIL_SIMPLE [PLAIN + F2];

    Add "Find something to add" PLUS [PLAIN + Slash, CTRL + K];
    Group "Group" FOLDER_SIMPLE_PLUS [CTRL + G];
    Ungroup "Ungroup" FOLDER_SIMPLE_MINUS [CTRL_SHIFT + G];
    Hide "Hide" EYE_SLASH [PLAIN + H];
    ShowAll "Show everything" EYE [SHIFT + H];
    Lock "Lock or unlock" LOCK_SIMPLE [CTRL + L];
    QuarterTurn "Turn a quarter" ARROW_COUNTER_CLOCKWISE [PLAIN + R];
    Settle "Drop onto what is below" ARROW_LINE_DOWN [PLAIN + End];

    MoveTool "Move" ARROWS_OUT_CARDINAL [PLAIN + Num1];
    TurnTool "Turn" ARROWS_CLOCKWISE [PLAIN + Num2];
    ScaleTool "Scale" RESIZE [PLAIN + Num3];
    LinkTool "Link by pointing" LINK [PLAIN + L, PLAIN + Num4];
    ScatterTool "Scatter copies" DOTS_NINE [PLAIN + K];
    Snap "Snap" MAGNET [PLAIN + G];
    ShowLinks "Show all links" FLOW_ARROW [];
    Frame "Frame the selection" FRAME_CORNERS [PLAIN + F];
    ZoomIn "Larger interface" MAGNIFYING_GLASS_PLUS [CTRL + Equals, CTRL + Plus];
    ZoomOut "Smaller interface" MAGNIFYING_GLASS_MINUS [CTRL + Minus];
    ResetLayout "Reset the layout" LAYOUT [];

    Play "Play" PLAY [PLAIN + F5];
    PlayFromHere "Play from here" MAP_PIN [PLAIN + F6];
    Watch "Watch it played" EYE [PLAIN + F7];
    Stop "Stop" STOP [PLAIN + Escape, PLAIN + F5];
    Help "Keys and mouse" KEYBOARD [PLAIN + F1];
}

impl Command {
    pub fn shortcut_text(self, ctx: &Context) -> String {
        self.shortcuts()
            .first()
            .map(|shortcut| ctx.format_shortcut(shortcut))
            .unwrap_or_default()
    }

    /// Whether its keys were pressed this frame, with exactly its modifiers.
    pub fn is_pressed(self, ctx: &Context) -> bool {
        let is_mine = |key: Key, held: Modifiers| {
            // Many keyboards need Shift to type these at all.
            let ignores_shift = matches!(
                key,
                Key::Slash
                    | Key::Plus
                    | Key::Equals
                    | Key::Num1
                    | Key::Num2
                    | Key::Num3
                    | Key::Num4
            );
            let held = Modifiers {
                shift: held.shift && !ignores_shift,
                ..held
            };
            self.shortcuts().iter().any(|shortcut| {
                shortcut.logical_key == key && held.matches_exact(shortcut.modifiers)
            })
        };
        let may_repeat = matches!(self, Self::Undo | Self::Redo);
        ctx.input(|input| {
            input.events.iter().any(|event| match *event {
                Event::Key {
                    key,
                    pressed: true,
                    repeat,
                    modifiers,
                    ..
                } => (may_repeat || !repeat) && is_mine(key, modifiers),
                _ => false,
            })
        })
    }

    /// Whether its keys mean nothing to a text field, and so work while one is being typed in.
    pub fn works_while_typing(self) -> bool {
        use Command::*;
        matches!(
            self,
            NewLevel | Open | Save | SaveAs | Quit | Play | PlayFromHere | Help
        )
    }
}
