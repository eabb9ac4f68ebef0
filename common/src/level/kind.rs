//! Every kind of item, with its settings and ports.
//!
//! A new kind is one entry here, its behaviour in `sim`, and its look in `assets/models`. Editors
//! need nothing. Defaults are left out of files, so changing one changes the format.

use crate::{
    settings::{
        Setting, Settings, Value, X, XYZ, XZ, Y, Z, amount, choice, count, degrees, fraction,
        metres, paragraph, seconds, switch,
    },
    signal::{Input, Output},
};

crate::choices! {
    /// Where the palette lists a kind.
    pub enum Page {
        Puzzle = "Puzzle",
        Stone = "Stone", Camp = "Camp", Dig = "Dig", Ground = "Ground", Markers = "Markers", Logic = "Logic",
    }

    pub enum Stone {
        Sandstone = "Sandstone",
        Limestone = "Pale limestone",
        RedSandstone = "Red sandstone",
        Dark = "Dark stone",
    }

    /// How several links work one thing.
    pub enum Needs {
        Any = "Any link on",
        Every = "Every link on",
    }

    pub enum Heading {
        Up = "Up",
        Down = "Down",
        Forward = "Forward",
        Sideways = "Sideways",
    }

    pub enum Implement {
        Pickaxe = "Pickaxe",
        Shovel = "Shovel",
        Turia = "Turia (a hoe)",
        Khopesh = "Khopesh (a sickle sword)",
    }

    /// The god whose head tops a helmet.
    pub enum God {
        Anubis = "Anubis, the jackal",
        Horus = "Horus, the falcon",
        Sobek = "Sobek, the crocodile",
        Bastet = "Bastet, the cat",
        Thoth = "Thoth, the ibis",
        Khnum = "Khnum, the ram",
    }
}

/// What is known of a kind apart from its settings.
#[derive(Debug)]
pub struct About {
    /// Its name in files.
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub page: Page,
    /// The name of its icon in the Phosphor font.
    pub icon: &'static str,
    inputs: &'static [Input],
    outputs: &'static [Output],
}

macro_rules! kinds {
    ($(
        $(#[doc = $help:literal])+
        $name:ident($label:literal, $page:ident, $icon:literal)
        $(inputs $inputs:tt)? $(outputs $outputs:tt)?
        { $($settings:tt)* }
    )*) => {
        crate::settings! { $($(#[doc = $help])+ pub struct $name { $($settings)* })* }

        #[derive(Clone, Debug, PartialEq, serde::Deserialize)]
        pub enum Kind { $($name($name)),* }

        $(impl From<$name> for Kind {
            fn from(settings: $name) -> Self {
                Self::$name(settings)
            }
        })*

        impl Kind {
            /// One of each, with default settings.
            pub fn all() -> Vec<Self> {
                vec![$($name::default().into()),*]
            }

            pub fn about(&self) -> &'static About {
                match self {$(
                    Self::$name(_) => const { &About {
                        key: stringify!($name),
                        label: $label,
                        help: concat!($($help),+).trim_ascii(),
                        page: Page::$page,
                        icon: $icon,
                        inputs: kinds!(@ports $($inputs)?),
                        outputs: kinds!(@ports $($outputs)?),
                    } },
                )*}
            }

            fn settings(&self) -> &dyn Settings {
                match self { $(Self::$name(settings) => settings),* }
            }

            fn settings_mut(&mut self) -> &mut dyn Settings {
                match self { $(Self::$name(settings) => settings),* }
            }
        }
    };
    (@ports) => { &[] };
    (@ports $ports:tt) => { &$ports };
}

const ON: Output = Output::level("on", "On");
const FOUND: Output = Output::level("found", "Found");
const IN: Input = Input::level("in", "In");
const RESET: Input = Input::event("reset", "Reset");
const STONE: Setting = choice("Stone", Stone::CHOICES);
const NEEDS: Setting = choice("Needs", Needs::CHOICES);
const INVERTED: Setting = switch("Inverted");
const PITCH: Setting = degrees("Pitch", -180.0, 180.0);
const ROLL: Setting = degrees("Roll", -180.0, 180.0);

kinds! {
    /// Where the boy begins, facing the way it is turned.
    Start("Start", Markers, "PERSON_SIMPLE_WALK") {}

    /// Once he has come near, he restarts here.
    Checkpoint("Checkpoint", Markers, "FLAG_PENNANT")
    outputs [Output::level("reached", "Reached")]
    {
        /// How near he must come.
        radius: f32 = 5.0 => metres("Radius", 0.5, 40.0).along(XZ),
    }

    /// Words that he reads by standing near.
    Sign("Sign", Markers, "SIGNPOST")
    outputs [Output::level("reading", "Being read")]
    {
        /// What it says.
        text: String = String::new() => paragraph("Text"),
    }

    /// A stretch that is seen from its front, and in which he keeps to the line along its middle.
    SideView("Side view", Markers, "ARROWS_HORIZONTAL") {
        /// The length of the line, from side to side.
        width: f32 = 16.0 => metres("Length", 2.0, 400.0).along(X),
        /// How far above its foot it holds him.
        height: f32 = 8.0 => metres("Height", 1.0, 200.0).along(Y),
        /// The width of the strip from which he is drawn onto the line.
        depth: f32 = 2.0 => metres("Depth", 0.5, 20.0).along(Z),
    }

    /// Flattens the sand to its own height, for building on.
    Pad("Level ground", Ground, "SELECTION") {
        /// Its size from side to side.
        width: f32 = 16.0 => metres("Width", 2.0, 320.0).along(X),
        /// Its size from front to back.
        depth: f32 = 16.0 => metres("Depth", 2.0, 320.0).along(Z),
        /// An oval instead of a rectangle.
        round: bool = false => switch("Round"),
        /// How far out it eases into the dunes.
        blend: f32 = 10.0 => metres("Blend", 0.5, 40.0),
    }

    /// A crescent of sand, with its steep face and horns to the front.
    Dune("Dune", Ground, "MOUNTAINS") {
        /// From horn to horn.
        width: f32 = 46.0 => metres("Width", 8.0, 140.0).along(XZ),
        /// The height of its crest.
        height: f32 = 6.0 => metres("Height", 0.5, 22.0).along(Y),
    }

    /// One dressed stone, of any size.
    Block("Stone block", Stone, "CUBE") {
        /// Its size from side to side.
        width: f32 = 2.0 => metres("Width", 0.1, 400.0).along(X),
        /// Its size from foot to top.
        height: f32 = 1.0 => metres("Height", 0.1, 200.0).along(Y),
        /// Its size from front to back.
        depth: f32 = 2.0 => metres("Depth", 0.1, 400.0).along(Z),
        /// What it is made of.
        stone: Stone = Stone::Sandstone => STONE,
        /// Tips it forward, as for a ramp.
        pitch: f32 = 0.0 => PITCH,
        /// Tips it sideways.
        roll: f32 = 0.0 => ROLL,
    }

    /// Coursed masonry, of any size.
    Wall("Wall", Stone, "WALL") {
        /// Its length from side to side.
        width: f32 = 6.0 => metres("Width", 0.2, 400.0).along(X),
        /// Its size from foot to top.
        height: f32 = 3.5 => metres("Height", 0.2, 200.0).along(Y),
        /// How thick it is.
        depth: f32 = 1.0 => metres("Depth", 0.1, 400.0).along(Z),
        /// What it is made of.
        stone: Stone = Stone::Sandstone => STONE,
        /// Crowns it with a flared, painted moulding.
        cornice: bool = false => switch("Cornice"),
        /// How much its faces slope inwards, as a pylon's do. He still meets it as an upright wall.
        batter: f32 = 0.0 => fraction("Batter"),
    }

    /// A flight that climbs from its front to its back, in steps he can take.
    Stairs("Stairs", Stone, "STAIRS") {
        /// Its size from side to side.
        width: f32 = 3.0 => metres("Width", 0.5, 60.0).along(X),
        /// How high it climbs.
        height: f32 = 1.5 => metres("Height", 0.2, 40.0).along(Y),
        /// Its size from the first step to the last.
        depth: f32 = 2.7 => metres("Depth", 0.4, 80.0).along(Z),
        /// What it is made of.
        stone: Stone = Stone::Sandstone => STONE,
    }

    /// A papyrus column.
    Column("Column", Stone, "BANK") {
        /// Its size from foot to top.
        height: f32 = 6.0 => metres("Height", 0.5, 30.0).along(Y),
        /// The thickness of its shaft.
        width: f32 = 1.1 => metres("Width", 0.3, 6.0).along(XZ),
        /// A stump with no capital.
        broken: bool = false => switch("Broken"),
        /// What it is made of.
        stone: Stone = Stone::Sandstone => STONE,
        /// Tips it forward; at 90° it has fallen.
        pitch: f32 = 0.0 => PITCH,
        /// Tips it sideways.
        roll: f32 = 0.0 => ROLL,
    }

    /// A date palm.
    Palm("Palm", Camp, "TREE_PALM") {
        /// The height of its crown.
        height: f32 = 8.0 => metres("Height", 2.0, 16.0).along(XYZ),
        /// How far the trunk curves to the front.
        bend: f32 = 0.3 => fraction("Bend"),
    }

    /// A packing crate that stays where it is put, to climb on.
    Crate("Crate", Camp, "PACKAGE") {
        /// The length of each side.
        size: f32 = 0.9 => metres("Size", 0.2, 4.0).along(XYZ),
    }

    /// He climbs it from its front. Stand it against a wall, as high as the wall's top.
    Ladder("Ladder", Camp, "LADDER_SIMPLE") {
        /// The height of its top rung.
        height: f32 = 4.0 => metres("Height", 1.0, 16.0).along(Y),
    }

    /// It hangs from its top. He jumps into it to swing and climb.
    Rope("Rope", Camp, "LINE_VERTICAL") {
        /// From its lower end up to where it is tied.
        height: f32 = 5.5 => metres("Length", 2.0, 16.0).along(Y),
    }

    /// A stone basin to wade, swim and dive in.
    Tank("Tank of water", Camp, "SWIMMING_POOL") {
        /// The water's size from side to side.
        width: f32 = 6.0 => metres("Width", 1.0, 80.0).along(X),
        /// How deep the water is. He swims where it is over his chest.
        height: f32 = 3.0 => metres("Water", 0.3, 8.0).along(Y),
        /// The water's size from front to back.
        depth: f32 = 6.0 => metres("Depth", 1.0, 80.0).along(Z),
        /// Without them it is only water, to fill a basin built of other things.
        walls: bool = true => switch("Walls"),
        /// Flights up the outside of its front, and down the inside.
        steps: bool = true => switch("Steps"),
        /// What it is made of.
        stone: Stone = Stone::Limestone => STONE,
    }

    /// It burns for ever, and lights a torch that is brought to it.
    Campfire("Campfire", Camp, "CAMPFIRE") {}

    /// To pick up and throw.
    Pebble("Stone to throw", Dig, "BASEBALL") {}

    /// To pick up and swing. It sends loose things flying.
    Tool("Tool", Dig, "SHOVEL") {
        /// Which it is.
        implement: Implement = Implement::Pickaxe => choice("Tool", Implement::CHOICES),
    }

    /// He puts it on when he finds it.
    Backpack("Backpack", Dig, "BACKPACK") outputs [FOUND] {}

    /// It waits on a post. He puts it on when he finds it, in place of any other.
    Helmet("Helmet", Dig, "CROWN") outputs [FOUND] {
        /// Whose head tops it.
        god: God = God::Anubis => choice("Head", God::CHOICES),
    }

    /// To carry and throw. It lights his way, and goes out in water.
    Torch("Torch to carry", Puzzle, "FLAME")
    outputs [Output::level("burning", "Burning")]
    {
        /// It is alight when play begins.
        burning: bool = true => switch("Burning"),
    }

    /// Carrying it, he throws it at a point above him and swings.
    Hook("Grappling hook", Puzzle, "ANCHOR") {
        /// The length of its rope.
        reach: f32 = 9.5 => metres("Reach", 4.0, 16.0),
    }

    /// An iron ring that the grappling hook holds on. Columns, palms and doors hold it too.
    HookPoint("Hook point", Puzzle, "CIRCLE_DASHED") {}

    /// A block that he pushes by walking into it. It holds plates down.
    PushBlock("Block to push", Puzzle, "ARROW_SQUARE_RIGHT") {
        /// The length of each side.
        size: f32 = 0.9 => metres("Size", 0.5, 2.5).along(XYZ),
    }

    /// On while the boy or a pushed block stands on it.
    Plate("Pressure plate", Puzzle, "DOWNLOAD_SIMPLE")
    outputs [ON]
    {
        /// Its size from side to side.
        width: f32 = 1.6 => metres("Width", 0.6, 8.0).along(X),
        /// Its size from front to back.
        depth: f32 = 1.6 => metres("Depth", 0.6, 8.0).along(Z),
        /// Once pressed, it stays on.
        latches: bool = false => switch("Stays down"),
        /// Blocks do not press it.
        only_boy: bool = false => switch("Only the boy"),
    }

    /// He pulls it on, and off again, with the act button.
    Lever("Lever", Puzzle, "JOYSTICK")
    outputs [ON, Output::pulse("pulled", "Pulled")]
    {
        /// It is on when play begins.
        starts_on: bool = false => switch("Starts on"),
    }

    /// A stone slab that is open while its links are on.
    Door("Door", Puzzle, "DOOR")
    inputs [Input::hold("open", "Open")]
    outputs [Output::level("opened", "Fully open")]
    {
        /// The width of the opening.
        width: f32 = 3.0 => metres("Width", 0.6, 12.0).along(X),
        /// The height of the opening.
        height: f32 = 2.6 => metres("Height", 1.0, 12.0).along(Y),
        /// How thick the slab is.
        depth: f32 = 0.4 => metres("Depth", 0.2, 3.0).along(Z),
        /// How fast the slab moves.
        speed: f32 = 2.0 => amount("Speed", 0.3, 8.0, "m/s"),
        /// What it is made of.
        stone: Stone = Stone::Sandstone => STONE,
        /// Whether one link opens it, or only all of them together.
        needs: Needs = Needs::Any => NEEDS,
        /// It stands open, and its links shut it.
        inverted: bool = false => INVERTED,
    }

    /// A platform that travels out while its links are on, and back when they are off.
    Lift("Bridge or lift", Puzzle, "ELEVATOR")
    inputs [Input::hold("move", "Move")]
    outputs [Output::level("arrived", "Arrived")]
    {
        /// Its size from side to side.
        width: f32 = 2.4 => metres("Width", 0.6, 16.0).along(X),
        /// How thick it is.
        height: f32 = 0.3 => metres("Height", 0.1, 3.0).along(Y),
        /// Its size from front to back.
        depth: f32 = 2.4 => metres("Depth", 0.6, 20.0).along(Z),
        /// Up or down makes a lift; forward or sideways makes a bridge.
        heading: Heading = Heading::Up => choice("Goes", Heading::CHOICES),
        /// How far it goes.
        travel: f32 = 4.0 => metres("Travel", 0.5, 30.0),
        /// How fast it goes.
        speed: f32 = 2.0 => amount("Speed", 0.3, 8.0, "m/s"),
        /// While worked it goes to and fro, resting a moment at each end.
        shuttles: bool = false => switch("To and fro"),
        /// Whether one link moves it, or only all of them together.
        needs: Needs = Needs::Any => NEEDS,
        /// It is worked while its links are off, or if it has none.
        inverted: bool = false => INVERTED,
    }

    /// On while every link into it is on.
    And("And", Logic, "INTERSECT") inputs [IN] outputs [ON] {}

    /// On while any link into it is on.
    Or("Or", Logic, "UNITE") inputs [IN] outputs [ON] {}

    /// On while no link into it is on.
    Not("Not", Logic, "PROHIBIT") inputs [IN] outputs [ON] {}

    /// Repeats whatever comes in, later.
    Delay("Delay", Logic, "HOURGLASS_MEDIUM") inputs [IN] outputs [ON] {
        /// How much later.
        seconds: f32 = 1.0 => seconds("Delay", 0.05, 600.0),
    }

    /// On for a time after it is started. Starting it again gives it the whole time again.
    Timer("Timer", Logic, "TIMER")
    inputs [Input::event("start", "Start"), RESET]
    outputs [ON, Output::pulse("ended", "Ran out")]
    {
        /// How long it stays on.
        seconds: f32 = 6.0 => seconds("Time", 0.05, 600.0),
    }

    /// On from when it is set until it is reset.
    Latch("Latch", Logic, "PUSH_PIN")
    inputs [Input::event("set", "Set"), RESET]
    outputs [ON]
    {
        /// It is on when play begins.
        starts_on: bool = false => switch("Starts on"),
    }

    /// Changes between on and off each time it is flipped.
    Toggle("Toggle", Logic, "TOGGLE_RIGHT")
    inputs [Input::event("flip", "Flip"), RESET]
    outputs [ON]
    {
        /// It is on when play begins.
        starts_on: bool = false => switch("Starts on"),
    }

    /// On once it has counted up to its target.
    Counter("Counter", Logic, "HASH")
    inputs [Input::event("add", "Add one"), Input::event("subtract", "Take one"), RESET]
    outputs [ON]
    {
        /// The count at which it comes on.
        target: u32 = 3 => count("Target", 1, 999),
    }

    /// On once its steps have come in order. A step out of order starts it over.
    Sequence("Sequence", Logic, "LIST_NUMBERS")
    inputs [
        RESET,
        Input::event("step1", "Step 1"),
        Input::event("step2", "Step 2"),
        Input::event("step3", "Step 3"),
        Input::event("step4", "Step 4"),
        Input::event("step5", "Step 5"),
        Input::event("step6", "Step 6"),
        Input::event("step7", "Step 7"),
        Input::event("step8", "Step 8"),
    ]
    outputs [ON, Output::pulse("wrong", "Wrong step")]
    {
        /// How many steps it has.
        steps: u32 = 3 => count("Steps", 2, 8),
    }
}

impl Kind {
    pub fn inputs(&self) -> &'static [Input] {
        let inputs = self.about().inputs;
        match self {
            Self::Sequence(sequence) => inputs.get(..=sequence.steps as usize).unwrap_or(inputs),
            _ => inputs,
        }
    }

    pub fn outputs(&self) -> &'static [Output] {
        self.about().outputs
    }

    pub fn input_index(&self, key: &str) -> Option<usize> {
        self.inputs().iter().position(|input| input.key == key)
    }

    pub fn output_index(&self, key: &str) -> Option<usize> {
        self.outputs().iter().position(|output| output.key == key)
    }

    pub fn has_ports(&self) -> bool {
        !self.inputs().is_empty() || !self.outputs().is_empty()
    }

    /// Logic has no body in the world; the circuit alone decides its outputs.
    pub fn is_logic(&self) -> bool {
        self.about().page == Page::Logic
    }

    /// Whether it is part of the sand, instead of standing on it.
    pub fn shapes_ground(&self) -> bool {
        self.about().page == Page::Ground
    }

    /// Whether it has a switch called `key`, and that switch is on.
    pub fn is_switched(&self, key: &str) -> bool {
        self.get(key) == Some(Value::Switch(true))
    }
}

impl Settings for Kind {
    fn described(&self) -> &'static [Setting] {
        self.settings().described()
    }

    fn get(&self, key: &str) -> Option<Value> {
        self.settings().get(key)
    }

    fn default_of(&self, key: &str) -> Option<Value> {
        self.settings().default_of(key)
    }

    fn store(&mut self, key: &str, value: Value) {
        self.settings_mut().store(key, value);
    }
}
