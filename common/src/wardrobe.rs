//! What can be chosen of a person's looks. The recipes in `assets/models/boy` draw each choice.

use std::collections::BTreeMap;

use crate::{
    level::kind::God,
    settings::{Choice, Typed, Value, choice, switch},
};

crate::choices! {
    pub enum Face {
        Sculpted = "Sculpted",
        Simple = "Eyes, nose and mouth",
        Dots = "Dot eyes",
        Brows = "Nose and brows",
        Plain = "Plain",
    }

    pub enum Hair {
        Mullet = "Curly mullet",
        LongCurls = "Long curls",
        Crop = "Crop",
        Bowl = "Bowl",
        SideParting = "Side parting",
        Slicked = "Slicked back",
        CentreParting = "Centre parting",
        Pompadour = "Pompadour",
        BigCurls = "Big curls",
        Bob = "Bob",
        WavedBob = "Waved bob",
        Plaits = "Plaits",
        Ponytail = "Ponytail",
        LowKnot = "Low knot",
        PompadourKnot = "Pompadour with knot",
        LongWaves = "Long waves with bow",
    }

    pub enum Outfit {
        Overalls = "Overalls",
        BreechesBraces = "Breeches and braces",
        BreechesWaistcoat = "Breeches and waistcoat",
        TrousersBraces = "Trousers and braces",
        TrousersWaistcoat = "Trousers and waistcoat",
        Suit = "Jacket suit",
        Dress = "Dress",
        Pinafore = "Pinafore",
        Skirt = "Skirt and blouse",
    }

    pub enum Skin {
        Pale = "Pale", Fair = "Fair", Tanned = "Tanned", Olive = "Olive",
        Bronze = "Bronze", Brown = "Brown", Umber = "Umber", Deep = "Deep",
    }

    pub enum HairColour {
        Black = "Black", DarkBrown = "Dark brown", Chestnut = "Chestnut", Auburn = "Auburn", Ginger = "Ginger",
        Sandy = "Sandy", Blond = "Blond", Flaxen = "Flaxen", Grey = "Grey", White = "White",
    }

    pub enum Eyes {
        Dark = "Dark", Brown = "Brown", Hazel = "Hazel", Green = "Green", Blue = "Blue", Grey = "Grey",
    }

    pub enum Cloth {
        Blue = "Blue", Navy = "Navy", Moss = "Moss", Khaki = "Khaki",
        Brown = "Brown", Rust = "Rust", Plum = "Plum", Charcoal = "Charcoal",
    }

    /// A part of him that the player may give any colour.
    pub enum Dyed {
        Skin = "Skin", Hair = "Hair", Eyes = "Eyes", Outfit = "Outfit", Shirt = "Shirt",
        Cap = "Cap", Neckerchief = "Neckerchief", Socks = "Socks", Boots = "Boots",
    }
}

/// Colours in sRGB that stand in for an [`Appearance`]'s. No level holds them.
pub type Dyes = BTreeMap<Dyed, [u8; 3]>;

impl Dyed {
    /// What recipes call its paint.
    pub fn paint(self) -> &'static str {
        match self {
            Self::Skin => "skin",
            Self::Hair => "hair_colour",
            Self::Eyes => "eyes",
            Self::Outfit => "cloth",
            Self::Shirt => "shirt",
            Self::Cap => "tweed",
            Self::Neckerchief => "neckerchief",
            Self::Socks => "sock",
            Self::Boots => "boot",
        }
    }
}

crate::settings! {
    /// How the boy, or anyone on his skeleton, looks.
    #[derive(Eq, Hash, serde::Serialize)]
    pub struct Appearance {
        /// How much of a face he has.
        face: Face = Face::Sculpted => choice("Face", Face::CHOICES),
        /// How his hair is cut.
        hair: Hair = Hair::Mullet => choice("Hair", Hair::CHOICES),
        /// What he is dressed in.
        outfit: Outfit = Outfit::Overalls => choice("Outfit", Outfit::CHOICES),
        /// He wears his flat cap.
        cap: bool = true => switch("Cap"),
        /// He starts with a backpack and bedroll.
        backpack: bool = false => switch("Backpack"),
        /// The helmet he starts in. It hides his cap and hair.
        helmet: Option<God> = None => choice("Helmet", &HELMETS),
        /// The colour of his skin.
        skin: Skin = Skin::Tanned => choice("Skin", Skin::CHOICES),
        /// The colour of his hair and brows.
        hair_colour: HairColour = HairColour::Chestnut => choice("Hair colour", HairColour::CHOICES),
        /// The colour of his eyes.
        eyes: Eyes = Eyes::Brown => choice("Eyes", Eyes::CHOICES),
        /// The colour of his outfit.
        cloth: Cloth = Cloth::Blue => choice("Cloth", Cloth::CHOICES),
    }
}

/// No helmet, and then each god's.
const HELMETS: [Choice; God::CHOICES.len() + 1] = {
    let mut choices = [Choice {
        key: "None",
        label: "None",
    }; _];
    choices.split_at_mut(1).1.copy_from_slice(God::CHOICES);
    choices
};

impl Typed for Option<God> {
    fn to_value(&self) -> Value {
        self.map_or(Value::Choice(HELMETS[0]), |god| god.to_value())
    }

    fn from_value(value: Value) -> Option<Self> {
        if value == Value::Choice(HELMETS[0]) {
            return Some(None);
        }
        God::from_value(value).map(Some)
    }
}
