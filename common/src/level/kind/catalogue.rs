//! The kinds. Defaults are left out of files, so changing one changes the format.

use super::{About, choices::*, kinds};
use crate::{
    level::Cover,
    settings::{
        Points, Setting, Settings, X, XYZ, XZ, Y, Z, amount, choice, count, degrees, fraction,
        line, metres, paragraph, points, seconds, switch, text, writing,
    },
    signal::{Input, Output},
    tomb::generate::Difficulty,
};

pub const MOST_FOREIGN_CHARS: usize = 20_000;

const ON: Output = Output::level("on", "On");
const FOUND: Output = Output::level("found", "Found");
const BURNING: Output = Output::level("burning", "Burning");
const AWAKE: Output = Output::level("awake", "Awake");
const CAUGHT: Output = Output::pulse("caught", "Caught him");
const WAKE: Input = Input::hold("wake", "Wake");
const WAKES_WITHIN: Setting = metres("Wakes within", 0.0, 40.0);
const IN: Input = Input::level("in", "In");
const RESET: Input = Input::event("reset", "Reset");
const STONE: Setting = choice("Stone", Stone::CHOICES);
const BEDROCK: Setting = choice("Rock", Bedrock::CHOICES);
const WHICH: Setting = count("Which one", 0, 99);
const CLIFF_HEIGHT: Setting = metres("Height", 4.0, 40.0).along(Y);
const SCREE: Setting = amount("Scree", 0.0, 0.6, "");
const ROUGH: Setting = metres("Buttresses", 0.0, 4.0);
const WAYS: Setting = count("Ways up", 0, 4);
const LEADS: Setting = choice("Leads to", Leads::CHOICES);
const TOMB_SEED: Setting = count("Tomb's seed", 1, 999);
const DIFFICULTY: Setting = choice("Difficulty", Difficulty::CHOICES);
const TOMB_NAME: Setting = line("Tomb's name");
const NEEDS: Setting = choice("Needs", Needs::CHOICES);
const INVERTED: Setting = switch("Inverted");
const WATER_DEPTH: Setting = metres("Water", 0.2, 6.0);
const WATER_LEVEL: Setting = metres("Level", -4.0, 2.0);
const BANK: Setting = metres("Bank", 1.0, 25.0);
const DUNE_HEIGHT: Setting = metres("Height", 0.5, 22.0).along(Y);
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

    /// An unseen box that knows when he is in it, and can write in his journal.
    Trigger("Trigger area", Markers, "BOUNDING_BOX")
    inputs [Input::level("done", "Task done")]
    outputs [Output::level("inside", "He is in it"), Output::level("visited", "Visited")]
    {
        /// Its size from side to side.
        width: f32 = 8.0 => metres("Width", 0.5, 400.0).along(X),
        /// How far above its foot it reaches.
        height: f32 = 6.0 => metres("Height", 0.5, 200.0).along(Y),
        /// Its size from front to back.
        depth: f32 = 8.0 => metres("Depth", 0.5, 400.0).along(Z),
        /// What he writes when he first comes in.
        note: String = String::new() => paragraph("Journal note"),
        /// What he then sets himself to do. A link ticks it off.
        task: String = String::new() => line("Task"),
    }

    /// Something imported, of a kind that is lacking. It keeps its source and its links, and does nothing.
    Foreign("Imported marker", Markers, "SEAL_QUESTION") inputs [IN] outputs [ON] {
        /// What it was there.
        sort: String = String::new() => line("Kind"),
        /// Without its ports it stays out of the wiring graph.
        wired: bool = true => switch("Has ports"),
        /// All that the imported file said of it.
        source: String = String::new() => text("Source", MOST_FOREIGN_CHARS),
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
        height: f32 = 6.0 => DUNE_HEIGHT,
        /// How far its horns reach ahead of its crest, as a share of half its width.
        horns: f32 = 0.75 => amount("Horns", 0.2, 0.9, ""),
    }

    /// A long dune that wanders from its back to its front. Its slip face is on the side away from the wind.
    Ridge("Ridge of sand", Ground, "WAVE_SAWTOOTH") {
        /// From end to end.
        length: f32 = 110.0 => metres("Length", 20.0, 300.0).along(Z),
        /// The height of its crest.
        height: f32 = 7.0 => DUNE_HEIGHT,
        /// A chain of crescents, with low saddles between them.
        linked: bool = false => switch("Linked"),
    }

    /// A peak of sand with curling arms.
    StarDune("Star dune", Ground, "STAR_FOUR") {
        /// Across its arms.
        width: f32 = 70.0 => metres("Width", 20.0, 160.0).along(XZ),
        /// The height of its peak.
        height: f32 = 7.0 => DUNE_HEIGHT,
        /// How many arms it has.
        arms: u32 = 3 => count("Arms", 3, 5),
    }

    /// Water in a hollow that it digs for itself, to wade and swim in.
    Pond("Pond", Ground, "DROP") {
        /// From its middle to its shore, which wanders a little.
        radius: f32 = 8.0 => metres("Radius", 1.5, 60.0).along(XZ),
        /// How deep its middle is. He swims where it is over his chest.
        depth: f32 = 1.4 => WATER_DEPTH,
        /// The height of its surface, from the ground at its middle.
        level: f32 = -0.4 => WATER_LEVEL,
        /// How far out its bank eases into the ground.
        bank: f32 = 6.0 => BANK,
    }

    /// Water that runs along a line of points, at one level, in a bed that it digs for itself.
    River("River", Ground, "WAVES") {
        /// The places that it curves through, in order, from its own.
        course: Points = vec![[4.0, 0.0, 20.0].into(), [0.0, 0.0, 40.0].into()] => points("Course", 64),
        /// From shore to shore.
        width: f32 = 9.0 => metres("Width", 2.0, 40.0).along(X),
        /// How deep its middle is. He swims where it is over his chest.
        depth: f32 = 1.3 => WATER_DEPTH,
        /// The height of its surface, from the ground where it begins.
        level: f32 = -0.5 => WATER_LEVEL,
        /// How far out its banks ease into the ground.
        bank: f32 = 6.0 => BANK,
    }

    /// A patch or a stroke of another kind of ground. In an editor it is a brush.
    Paint("Ground paint", Ground, "PAINT_BRUSH") {
        /// What it makes the ground.
        cover: Cover = Cover::Packed => choice("Made of", Cover::CHOICES),
        /// How wide it is, without its soft edge.
        width: f32 = 4.0 => metres("Width", 0.5, 160.0).along(XZ),
        /// How far out it fades.
        feather: f32 = 2.0 => metres("Soft edge", 0.5, 40.0),
        /// How much it hides what is under it.
        amount: f32 = 1.0 => fraction("Amount"),
        /// Paint lies over that of a lower layer.
        layer: u32 = 0 => count("Layer", 0, 9999),
        /// The places that it runs through, in order, from its own.
        stroke: Points = Points::default() => points("Stroke", Paint::MOST_POINTS),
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

    /// A palm that forks, with leaves like fans.
    DoumPalm("Doum palm", Camp, "TREE") {
        /// Its size from foot to top.
        height: f32 = 8.0 => metres("Height", 3.0, 16.0).along(XYZ),
    }

    /// A young palm with no trunk, which he walks through.
    PalmBush("Palm bush", Camp, "PLANT") {
        /// Its size from foot to top.
        height: f32 = 2.0 => metres("Height", 0.5, 8.0).along(XYZ),
    }

    /// A clump of reeds and papyrus for the water's edge, which he walks through.
    Reeds("Reeds", Camp, "GRAINS") {
        /// Its size from foot to top.
        height: f32 = 2.5 => metres("Height", 0.6, 10.0).along(XYZ),
    }

    /// A thorn bush, which he walks through.
    Shrub("Dry shrub", Camp, "TREE_EVERGREEN") {
        /// Its size from foot to top.
        height: f32 = 1.2 => metres("Height", 0.3, 4.8).along(XYZ),
    }

    /// Desert grass, which he walks through.
    Grass("Tuft of grass", Camp, "GRAINS") {
        /// Its size from foot to top.
        height: f32 = 0.6 => metres("Height", 0.1, 2.4).along(XYZ),
    }

    /// A stone well with a bucket and a beam that holds the hook.
    Well("Well", Camp, "CYLINDER") {
        /// Its size from side to side.
        width: f32 = 2.0 => metres("Width", 1.2, 6.0).along(XYZ),
    }

    /// A ring of stones for the rim of a pool.
    Kerb("Oasis kerb", Camp, "CIRCLE") {
        /// From its middle to the stones.
        radius: f32 = 6.0 => metres("Radius", 1.5, 24.0).along(XZ),
        /// What it is made of.
        stone: Stone = Stone::Limestone => STONE,
    }

    /// A canvas ridge tent, open at the front.
    Tent("Tent", Camp, "TENT") {
        /// Its size from side to side.
        width: f32 = 3.2 => metres("Width", 2.0, 10.0).along(XYZ),
    }

    /// A striped shade on four poles, over a stall.
    Awning("Awning", Camp, "STOREFRONT") {
        /// Its size from side to side.
        width: f32 = 3.2 => metres("Width", 2.0, 10.0).along(XYZ),
    }

    /// Lashed poles with decks that he can climb, and a jib that holds the hook.
    Scaffold("Scaffold", Camp, "CRANE_TOWER") {
        /// The height of its top deck.
        height: f32 = 3.5 => metres("Height", 1.5, 14.0).along(Y),
    }

    /// An open crate, packed with straw and what has been dug up.
    FindsCrate("Crate of finds", Camp, "ARCHIVE") {
        /// Its size from side to side.
        width: f32 = 1.1 => metres("Width", 0.3, 4.4).along(XYZ),
    }

    /// A water jar, too big to carry.
    WaterJar("Large pot", Camp, "JAR_LABEL") {
        /// Its size from foot to top.
        height: f32 = 1.0 => metres("Height", 0.2, 4.0).along(XYZ),
    }

    /// A cresset on a pole. It lights a torch that is brought to it.
    TorchStand("Torch stand", Camp, "FIRE_SIMPLE") {
        /// Its size from foot to top.
        height: f32 = 1.7 => metres("Height", 1.0, 4.0).along(XYZ),
    }

    /// A small pot, to pick up and throw.
    Pot("Clay pot", Camp, "COOKING_POT") {}

    /// A pointing trowel, to pick up and throw.
    Trowel("Trowel", Dig, "KNIFE") {}

    /// A hand brush, to pick up and throw.
    Brush("Brush", Dig, "PAINT_BRUSH_HOUSEHOLD") {}

    /// A tape in a leather case, to pick up and throw.
    Tape("Tape measure", Dig, "RULER") {}

    /// A storm lantern, to pick up and throw. It gives no light.
    Lantern("Lantern", Dig, "LAMP") {}

    /// A spoil basket, to pick up and throw.
    Basket("Basket", Dig, "BASKET") {}

    /// A round sieve, to pick up and throw.
    Sieve("Sieve", Dig, "GRID_NINE") {}

    /// Brushes laid out on a cloth.
    Brushes("Set of brushes", Dig, "PAINT_BRUSH") {}

    /// Baskets, full and stacked.
    Baskets("Pile of baskets", Dig, "BASKET") {}

    /// The diggers' tools, leaning on a rail.
    ToolRack("Rack of tools", Dig, "HAMMER") {}

    /// A wooden barrow, loaded with spoil.
    Wheelbarrow("Wheelbarrow", Dig, "SHOPPING_CART_SIMPLE") {}

    /// A brass telescope on a tripod.
    SurveyLevel("Surveyor's level", Dig, "BINOCULARS") {}

    /// Three poles and a plumb line, over a peg.
    PlumbTripod("Plumb tripod", Dig, "TRIANGLE") {}

    /// A red and white pole to sight on.
    RangingPole("Ranging pole", Dig, "LINE_VERTICAL") {
        /// Its size from foot to top.
        height: f32 = 2.0 => metres("Height", 1.0, 5.0).along(XYZ),
    }

    /// A staff marked in tenths of a metre.
    MeasuringStaff("Measuring staff", Dig, "RULER") {
        /// Its size from foot to top.
        height: f32 = 2.5 => metres("Height", 1.0, 5.0).along(XYZ),
    }

    /// A folding table with a plan on it, and a stool.
    CampTable("Camp table", Dig, "PICNIC_TABLE") {}

    /// A blanket, half unrolled on a mat.
    Bedroll("Bedroll", Dig, "BED") {}

    /// A low stand. Lay a khopesh on it, 0.6 m up.
    KhopeshStand("Khopesh stand", Dig, "SWORD") {}

    /// Courses that he can climb, under what is left of a smooth casing.
    Pyramid("Pyramid", Stone, "TRIANGLE") {
        /// The length of each side.
        base: f32 = 40.0 => metres("Base", 8.0, 120.0).along(XYZ),
        /// How steep its faces are. Under 50° he can walk up the casing.
        slope: f32 = 54.0 => degrees("Slope", 40.0, 65.0),
        /// The height of each step.
        course: f32 = 1.35 => metres("Course", 0.6, 1.6),
        /// How much of its smooth facing is left.
        casing: f32 = 0.0 => fraction("Casing"),
        /// A gilded tip, if it has no ruin.
        cap: bool = false => switch("Gold cap"),
        /// The top goes first. Corners fall at 0.2, 0.5, 0.75 and 0.95.
        ruin: f32 = 0.0 => fraction("Ruin"),
        /// What it is made of.
        stone: Stone = Stone::Sandstone => STONE,
        /// Each number gives another shape.
        seed: u32 = 1 => WHICH,
        /// A porch in the middle of its front.
        door: bool = false => switch("Doorway"),
        /// Where walking in takes him.
        leads: Leads = Leads::Nowhere => LEADS,
        /// Which seeded tomb that is.
        tomb_seed: u32 = 1 => TOMB_SEED,
        /// How hard a seeded tomb is.
        difficulty: Difficulty = Difficulty::Middling => DIFFICULTY,
        /// Which tomb of the library that is.
        tomb: String = String::new() => TOMB_NAME,
    }

    /// A gabled porch with a short, dark passage, to stand against something.
    Porch("Pyramid entrance", Stone, "DOOR_OPEN") {
        /// Its size from foot to top.
        height: f32 = 6.0 => metres("Height", 4.0, 16.0).along(XYZ),
        /// What it is made of.
        stone: Stone = Stone::Sandstone => STONE,
    }

    /// One rock, shaped by the wind. The rim of a large mushroom holds the hook.
    Rock("Rock", Stone, "MOUNTAINS") {
        /// Its shape.
        formation: Formation = Formation::Dome => choice("Formation", Formation::CHOICES),
        /// Its size from side to side.
        size: f32 = 6.0 => metres("Width", 0.5, 24.0).along(XYZ),
        /// What it is made of.
        rock: Bedrock = Bedrock::Chalk => BEDROCK,
        /// Each number gives another shape.
        seed: u32 = 1 => WHICH,
    }

    /// Many rocks on level ground of their own.
    RockField("Rock field", Stone, "CIRCLES_THREE") {
        /// How many there are, if there is room.
        count: u32 = 40 => count("Rocks", 5, 120),
        /// How far they spread.
        radius: f32 = 45.0 => metres("Radius", 10.0, 150.0).along(XZ),
        /// The width of the smallest.
        smallest: f32 = 1.0 => metres("Smallest", 0.5, 10.0),
        /// The width of the largest.
        largest: f32 = 7.0 => metres("Largest", 1.0, 20.0),
        /// Which formations it has.
        mix: Mix = Mix::WhiteDesert => choice("Mix", Mix::CHOICES),
        /// What it is made of.
        rock: Bedrock = Bedrock::Chalk => BEDROCK,
        /// Each number gives another shape.
        seed: u32 = 1 => WHICH,
    }

    /// A long body of rock with a top to walk on. Its ways up are at its front.
    Cliff("Cliff", Stone, "STEPS") {
        /// The length of its top.
        length: f32 = 80.0 => metres("Length", 20.0, 300.0).along(X),
        /// How far it bends round; above zero, its ends come forward.
        bend: f32 = 0.0 => degrees("Bend", -180.0, 180.0),
        /// The size of its top from front to back.
        depth: f32 = 12.0 => metres("Depth", 6.0, 80.0).along(Z),
        /// From the sand to its top.
        height: f32 = 14.0 => CLIFF_HEIGHT,
        /// The share of its height that is loose stone, which he can walk up.
        scree: f32 = 0.3 => SCREE,
        /// How far its buttresses stand out and its gullies go in.
        rough: f32 = 2.0 => ROUGH,
        /// How many flights of ledges he can climb to the top.
        ways: u32 = 1 => WAYS,
        /// What it is made of.
        rock: Bedrock = Bedrock::Limestone => BEDROCK,
        /// Each number gives another shape.
        seed: u32 = 1 => WHICH,
    }

    /// A table of rock with cliffs all round. Its first way up is at its front.
    Mesa("Mesa", Stone, "CYLINDER") {
        /// The size of its top.
        width: f32 = 40.0 => metres("Width", 12.0, 140.0).along(XZ),
        /// From the sand to its top.
        height: f32 = 14.0 => CLIFF_HEIGHT,
        /// The share of its height that is loose stone, which he can walk up.
        scree: f32 = 0.3 => SCREE,
        /// How far its buttresses stand out and its gullies go in.
        rough: f32 = 2.0 => ROUGH,
        /// How many flights of ledges he can climb to the top.
        ways: u32 = 1 => WAYS,
        /// What it is made of.
        rock: Bedrock = Bedrock::Sandstone => BEDROCK,
        /// Each number gives another shape.
        seed: u32 = 1 => WHICH,
    }

    /// Limestone hills with a wadi cut into their front, and numbered tombs along it.
    Valley("Valley of the Kings", Stone, "PATH") {
        /// At 1 its hills are 124 m wide and 152 m deep.
        size: f32 = 1.0 => amount("Size", 0.7, 1.5, "").along(XZ),
        /// The height of its cliffs.
        height: f32 = 16.0 => metres("Cliffs", 8.0, 30.0).along(Y),
        /// How many doorways it has.
        tombs: u32 = 4 => count("Doorways", 0, 8),
        /// The first is at the head of the wadi. At zero, all are walled up.
        open: u32 = 1 => count("Which is open", 0, 8),
        /// Each number gives another shape.
        seed: u32 = 1 => WHICH,
        /// Where walking in takes him.
        leads: Leads = Leads::Daily => LEADS,
        /// Which seeded tomb that is.
        tomb_seed: u32 = 1 => TOMB_SEED,
        /// How hard a seeded tomb is.
        difficulty: Difficulty = Difficulty::Middling => DIFFICULTY,
        /// Which tomb of the library that is.
        tomb: String = String::new() => TOMB_NAME,
    }

    /// An entrance cut in its own piece of rock, to stand against a cliff.
    Doorway("Tomb doorway", Stone, "DOOR") {
        /// What its board says. At zero it has none.
        number: u32 = 9 => count("Number", 0, 65),
        /// Otherwise it is walled up, and leads nowhere.
        open: bool = false => switch("Open"),
        /// What it is made of.
        rock: Bedrock = Bedrock::Limestone => BEDROCK,
        /// Where walking in takes him.
        leads: Leads = Leads::Nowhere => LEADS,
        /// Which seeded tomb that is.
        tomb_seed: u32 = 1 => TOMB_SEED,
        /// How hard a seeded tomb is.
        difficulty: Difficulty = Difficulty::Middling => DIFFICULTY,
        /// Which tomb of the library that is.
        tomb: String = String::new() => TOMB_NAME,
    }

    /// A carved needle with a gilded tip, which holds the hook.
    Obelisk("Obelisk", Stone, "ARROW_FAT_UP") {
        /// Its size from foot to top.
        height: f32 = 14.0 => metres("Height", 2.0, 32.0).along(XYZ),
        /// What it is made of.
        stone: Stone = Stone::RedSandstone => STONE,
        /// Tips it forward; at 90° it has fallen.
        pitch: f32 = 0.0 => PITCH,
        /// Tips it sideways.
        roll: f32 = 0.0 => ROLL,
    }

    /// A statue of a pharaoh on his throne.
    King("Seated king", Stone, "CROWN_SIMPLE") {
        /// Its size from foot to top.
        height: f32 = 5.2 => metres("Height", 1.3, 22.0).along(XYZ),
        /// What it is made of.
        stone: Stone = Stone::Sandstone => STONE,
        /// Tips it forward; at 90° it has fallen.
        pitch: f32 = 0.0 => PITCH,
        /// Tips it sideways.
        roll: f32 = 0.0 => ROLL,
    }

    /// A statue of Anubis, lying on his chest.
    JackalShrine("Jackal shrine", Stone, "DOG") {
        /// Its size from foot to top.
        height: f32 = 1.5 => metres("Height", 0.4, 6.0).along(XYZ),
        /// What it is made of.
        stone: Stone = Stone::Sandstone => STONE,
    }

    /// Drums and a capital, lying as they fell.
    FallenColumn("Fallen column", Stone, "ROWS") {
        /// Its size from side to side.
        width: f32 = 6.0 => metres("Width", 1.5, 24.0).along(XYZ),
        /// What it is made of.
        stone: Stone = Stone::Sandstone => STONE,
    }

    /// A carved beam, to lay across two columns.
    Lintel("Lintel", Stone, "MINUS") {
        /// Its length from side to side.
        width: f32 = 5.2 => metres("Width", 1.0, 40.0).along(X),
        /// Its size from foot to top.
        height: f32 = 0.9 => metres("Height", 0.4, 12.0).along(Y),
        /// How thick it is.
        depth: f32 = 1.2 => metres("Depth", 0.3, 5.0).along(Z),
        /// What it is made of.
        stone: Stone = Stone::Sandstone => STONE,
        /// Tips it forward; at 90° it has fallen.
        pitch: f32 = 0.0 => PITCH,
        /// Tips it sideways.
        roll: f32 = 0.0 => ROLL,
    }

    /// A wall of hieroglyphs under a cornice.
    CarvedWall("Carved wall", Stone, "WALL") {
        /// Its length from side to side.
        width: f32 = 6.0 => metres("Width", 1.0, 40.0).along(X),
        /// Its size from foot to top.
        height: f32 = 4.0 => metres("Height", 0.4, 12.0).along(Y),
        /// How thick it is.
        depth: f32 = 0.8 => metres("Depth", 0.3, 5.0).along(Z),
        /// What it is made of.
        stone: Stone = Stone::Sandstone => STONE,
    }

    /// A wall that has fallen into steps.
    RuinedWall("Ruined wall", Stone, "WALL") {
        /// Its length from side to side.
        width: f32 = 6.0 => metres("Width", 1.0, 40.0).along(X),
        /// Its size from foot to top.
        height: f32 = 3.0 => metres("Height", 0.4, 12.0).along(Y),
        /// How thick it is.
        depth: f32 = 0.9 => metres("Depth", 0.3, 5.0).along(Z),
        /// What it is made of.
        stone: Stone = Stone::Sandstone => STONE,
        /// Each number gives another shape.
        seed: u32 = 1 => WHICH,
    }

    /// Quarried stones, piled so that he can climb them.
    BlockStack("Stack of blocks", Stone, "STACK") {
        /// Its size from side to side.
        width: f32 = 3.4 => metres("Width", 0.8, 13.6).along(XYZ),
        /// What it is made of.
        stone: Stone = Stone::Sandstone => STONE,
    }

    /// A heap of broken masonry.
    Rubble("Rubble", Stone, "DOTS_NINE") {
        /// Its size from side to side.
        width: f32 = 2.6 => metres("Width", 0.7, 10.4).along(XYZ),
        /// What it is made of.
        stone: Stone = Stone::Sandstone => STONE,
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
    outputs [BURNING]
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
        /// The boy does not press it.
        only_blocks: bool = false => switch("Only blocks"),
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

    /// It wakes when he comes near or its links come on, and goes back when they go off.
    Mummy("Mummy", Keepers, "SKULL") inputs [WAKE] outputs [AWAKE, CAUGHT] {
        /// Each has its own walk and strike, and its own obstacle.
        breed: Breed = Breed::Shambler => choice("Kind", Breed::CHOICES),
        /// How near he may come. At zero, only its links wake it.
        wake: f32 = 6.0 => WAKES_WITHIN,
        /// When it cannot get at him and he has gone on, it walks back and sleeps until he next comes near.
        returns: bool = false => switch("Goes back"),
    }

    /// It trots after him and springs. Several hunt as a pack.
    Jackal("Mummified jackal", Keepers, "DOG") inputs [WAKE] outputs [AWAKE, CAUGHT] {
        /// It waits on its feet, instead of lying as on a shrine.
        standing: bool = false => switch("Standing"),
        /// What it wears.
        finery: Finery = Finery::Plain => choice("Wears", Finery::CHOICES),
        /// How near he may come. At zero, only its links wake it.
        wake: f32 = 5.0 => WAKES_WITHIN,
    }

    /// It keeps a gateway, and asks its name of him. A wrong answer kills.
    Guardian("Gate guardian", Keepers, "KNIFE")
    outputs [Output::level("named", "Named"), CAUGHT]
    {
        /// He can read it only once he has its leaf.
        name: Name = Name::TurnedBack => choice("Its name", Name::CHOICES),
        /// Whose head it has.
        head: Beast = Beast::OfName => choice("Head", Beast::CHOICES),
        /// In a kilt, instead of wrapped like a mummy.
        kilt: bool = false => switch("Kilt"),
        /// A knife in each fist, instead of only the right.
        two_knives: bool = true => switch("Two knives"),
        /// Two great knives stand crossed in the gateway until it is named.
        bars_way: bool = true => switch("Bars the way"),
        /// It asks when he steps onto the threshold, as well as when he acts.
        challenges: bool = true => switch("Challenges"),
        /// How far to its left the middle of the gateway is.
        gate_at: f32 = 2.0 => metres("Gateway at", -12.0, 12.0),
        /// The width of the gateway.
        gate_width: f32 = 2.2 => metres("Gate width", 1.0, 8.0),
        /// The height of the gateway.
        gate_height: f32 = 2.6 => metres("Gate height", 1.5, 10.0),
        /// From the ground to the top of its head, seated.
        size: f32 = 1.9 => metres("Size", 1.2, 6.0).along(XYZ),
    }

    /// A leaf of the Book of the Dead, which tells him a guardian's name.
    Leaf("Leaf of the Book", Keepers, "SCROLL") outputs [FOUND] {
        /// It tells the name below. Otherwise it tells that of the nearest guardian that has no leaf.
        chosen: bool = false => switch("Chosen name"),
        /// The name that it tells if that is chosen, or if there is no guardian left.
        name: Name = Name::TurnedBack => choice("Tells", Name::CHOICES),
        /// Rolled up and tied.
        rolled: bool = false => switch("Rolled"),
    }

    /// It asks a riddle, whose answer is a thing laid between its paws.
    Sphinx("Sphinx", Keepers, "CAT")
    inputs [Input::hold("clear", "Clear the sand")]
    outputs [Output::level("answered", "Answered"), Output::pulse("refused", "Refused"), CAUGHT]
    {
        /// From its paws to its tail.
        size: f32 = 6.0 => metres("Length", 2.5, 30.0).along(XYZ),
        /// Whose head it has.
        head: SphinxHead = SphinxHead::King => choice("Head", SphinxHead::CHOICES),
        /// It loses its cobra past a third, its beard past a half, and its nose past 0.6.
        wear: f32 = 0.2 => fraction("Wear"),
        /// In the colours that it had when new.
        painted: bool = false => switch("Painted"),
        /// What it is made of.
        stone: Stone = Stone::Sandstone => STONE,
        /// The answer to its riddle.
        wants: Want = Want::BurningTorch => choice("Wants", Want::CHOICES),
        /// Other words for its riddle; if empty, those that go with what it wants.
        riddle: String = String::new() => writing("Riddle"),
        /// How deep it lies in sand. It sleeps until its links have cleared that away.
        buried: f32 = 0.0 => fraction("Buried"),
        /// Once it is answered, a passage opens through it. He can walk through one 9 m long.
        opens: bool = false => switch("Opens itself"),
        /// At the third wrong gift it brings its paw down.
        wrathful: bool = false => switch("Wrathful"),
    }

    /// A sentinel who smites with his gaze. Cover hides the boy.
    Medjed("Medjed", Keepers, "GHOST")
    inputs [Input::hold("shut", "Shut his eyes")]
    outputs [Output::level("staring", "Staring"), CAUGHT]
    {
        /// How far he looks round, from one side to the other. At 360 he goes round and round.
        sweep: f32 = 90.0 => degrees("Sweep", 0.0, 360.0),
        /// How fast he looks round.
        speed: f32 = 30.0 => amount("Turns at", 5.0, 180.0, "°/s"),
        /// How long he waits at each end of the sweep.
        pause: f32 = 1.0 => seconds("Pause", 0.0, 10.0),
        /// How far he sees.
        reach: f32 = 9.0 => metres("Sees", 2.0, 40.0),
        /// How wide his gaze is.
        cone: f32 = 30.0 => degrees("Gaze", 10.0, 120.0),
        /// How long he stares before he smites.
        warning: f32 = 0.6 => seconds("Warning", 0.1, 5.0),
        /// Only his eyes, feet and gaze show, until he smites.
        unseen: bool = false => switch("Unseen"),
        /// Having lost the boy, he shuffles over to look.
        follows: bool = false => switch("Follows"),
        /// How far from his post he follows.
        roam: f32 = 3.0 => metres("Roams", 0.5, 20.0),
        /// His eyes are shut until his links come on.
        inverted: bool = false => INVERTED,
    }

    /// The great serpent. He hunts while his links are on, and only fire or a shut door holds him.
    Apophis("Apophis", Keepers, "SPIRAL")
    inputs [Input::hold("wake", "Let out")]
    outputs [AWAKE, CAUGHT]
    {
        /// From his nose to his tail.
        length: f32 = 18.0 => metres("Length", 12.0, 30.0),
        /// He is a little faster on the straight, and much slower in a turn.
        speed: f32 = 3.6 => amount("Speed", 1.0, 8.0, "m/s"),
        /// How near the boy may come. At zero, only his links let him out.
        wake: f32 = 8.0 => WAKES_WITHIN,
        /// He waits down a hole, instead of coiled.
        hole: bool = false => switch("Down a hole"),
        /// He keeps away from flames.
        fears_light: bool = true => switch("Fears light"),
    }

    /// A spirit bird that leads him along its route.
    Ba("Ba", Keepers, "BIRD")
    inputs [Input::hold("call", "Call"), Input::event("show", "Show the way")]
    outputs [Output::level("finished", "Finished"), Output::pulse("landed", "Landed")]
    {
        /// The places that it leads him to, in order, from its own.
        route: Points = Points::default() => points("Route", 32),
        /// How near he comes before it flies on.
        near: f32 = 4.0 => metres("Flies within", 1.0, 15.0),
        /// How far ahead it flies at a time.
        hop: f32 = 10.0 => metres("Flies ahead", 3.0, 40.0),
        /// How long he may hang back before it comes for him.
        patience: f32 = 14.0 => seconds("Patience", 2.0, 120.0),
        /// With nowhere left to lead him, it flits between high places when he comes near.
        shy: bool = false => switch("Shy"),
        /// How far away those high places may be.
        roam: f32 = 8.0 => metres("Roams", 2.0, 30.0),
        /// It goes once he has come to the last place.
        leaves: bool = false => switch("Then goes"),
        /// Once called, it stays even when its links go off.
        stays: bool = true => switch("Stays"),
    }

    /// A stone that only he presses, and that stays down.
    Seal("Seal stone", Tomb, "SEAL") outputs [ON] {}

    /// On once a canopic jar is put down at it or thrown onto it. It keeps the jar.
    Table("Offering table", Tomb, "BOWL_STEAM") outputs [Output::level("offered", "Offered")] {}

    /// To carry to an offering table.
    Jar("Canopic jar", Tomb, "JAR") {
        /// Whose head its lid is.
        lid: Lid = Lid::Imsety => choice("Lid", Lid::CHOICES),
    }

    /// A bowl of charcoal that a torch lights, and that then lights torches.
    Brazier("Brazier", Tomb, "FIRE") outputs [BURNING] {
        /// It is alight when play begins.
        burning: bool = false => switch("Burning"),
    }

    /// A torch in a bracket, with its back to a wall.
    Sconce("Wall torch", Tomb, "FIRE_SIMPLE") outputs [BURNING] {
        /// It is alight when play begins.
        burning: bool = true => switch("Burning"),
    }

    /// A stone chest, with a painted coffin in it.
    Sarcophagus("Sarcophagus", Tomb, "TREASURE_CHEST") {
        /// Its lid has been slid aside.
        open: bool = false => switch("Open"),
        /// What it is made of.
        stone: Stone = Stone::RedSandstone => STONE,
    }

    /// The prize, on its pedestal. Taking it leaves his hands free.
    Falcon("Gold falcon", Tomb, "TROPHY") outputs [FOUND] {}

    /// While its links are on, sand pours into a heap that he can climb.
    SandFall("Sand fall", Tomb, "HOURGLASS_HIGH")
    inputs [Input::hold("pour", "Pour")]
    outputs [Output::level("full", "Full")]
    {
        /// How high the heap grows. It spreads 1.6 times as far on each side.
        heap: f32 = 2.2 => metres("Heap", 0.3, 10.0).along(XZ),
        /// How high its spout is.
        height: f32 = 4.5 => metres("Spout", 1.0, 30.0).along(Y),
        /// How long the heap takes to grow.
        seconds: f32 = 6.0 => seconds("Time", 1.0, 120.0),
        /// Whether one link makes it pour, or only all of them together.
        needs: Needs = Needs::Any => NEEDS,
        /// It pours while its links are off, or if it has none.
        inverted: bool = false => INVERTED,
    }

    /// Old web. It tears as he goes through, and burns.
    Cobweb("Cobweb", Tomb, "POLYGON") {
        /// How it hangs.
        web: Web = Web::Sheet => choice("Kind", Web::CHOICES),
        /// Its size from side to side.
        width: f32 = 2.0 => metres("Width", 0.2, 10.0).along(X),
        /// Its size from foot to top.
        height: f32 = 2.2 => metres("Height", 0.2, 10.0).along(Y),
        /// How far from front to back a draped or hanging one spreads.
        depth: f32 = 0.8 => metres("Depth", 0.1, 10.0).along(Z),
    }

    /// A text in hieroglyphs, which he reads by standing near.
    Inscription("Inscription", Tomb, "TEXT_COLUMNS")
    outputs [Output::level("reading", "Being read")]
    {
        /// English, a named text such as @offering, or signs in {braces}.
        text: String = "@offering".to_owned() => writing("Text"),
        /// Its size from side to side.
        width: f32 = 2.4 => metres("Width", 0.2, 40.0).along(X),
        /// Its size from foot to top.
        height: f32 = 1.6 => metres("Height", 0.2, 20.0).along(Y),
        /// In columns, instead of rows.
        columns: bool = false => switch("Columns"),
        /// Read from the right, with every sign turned to face that way.
        from_right: bool = false => switch("From the right"),
        /// How the signs are made.
        cut: Cut = Cut::Sunk => choice("Carved", Cut::CHOICES),
        /// In the old colours.
        painted: bool = true => switch("Painted"),
        /// How weathered it is.
        wear: f32 = 0.2 => fraction("Wear"),
        /// A slab of its own, instead of bare writing to stand against a wall.
        slab: bool = true => switch("Slab"),
        /// What it is made of.
        stone: Stone = Stone::Limestone => STONE,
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
