//! What the settings of kinds choose between.

crate::choices! {
    /// Where the palette lists a kind.
    pub enum Page {
        Puzzle = "Puzzle", Keepers = "Keepers", Tomb = "Tomb",
        Stone = "Stone", Camp = "Camp", Dig = "Dig", Ground = "Ground", Markers = "Markers", Logic = "Logic",
    }

    pub enum Stone {
        Sandstone = "Sandstone",
        Limestone = "Pale limestone",
        RedSandstone = "Red sandstone",
        Dark = "Dark stone",
    }

    /// What cliffs and rocks are made of.
    pub enum Bedrock {
        Chalk = "Chalk",
        Limestone = "Limestone",
        Sandstone = "Sandstone",
        Basalt = "Basalt",
    }

    pub enum Formation {
        Dome = "Dome",
        Haystack = "Haystack",
        Cone = "Cone",
        Mushroom = "Mushroom",
        Shelf = "Shelf",
        Outcrop = "Outcrop",
        Boulder = "Boulder",
    }

    /// The formations in a field of rocks.
    pub enum Mix {
        WhiteDesert = "The White Desert's",
        Domes = "Domes and haystacks",
        Mushrooms = "Mushrooms",
        Shelves = "Shelves",
        Rubble = "Outcrops and boulders",
    }

    /// Where walking in at a doorway takes him.
    pub enum Leads {
        Nowhere = "Nowhere",
        Daily = "Today's tomb",
        Axis = "A seeded tomb, down an axis",
        Branching = "A seeded tomb that branches",
        Named = "A tomb of the library",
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

    pub enum Breed {
        Shambler = "Shambler",
        Priest = "Priest",
        Brute = "Brute",
        Crawler = "Crawler",
        Child = "Child",
        Royal = "Royal",
    }

    pub enum Finery {
        Plain = "Only its wrappings",
        Collar = "A broad collar",
        Mask = "A gilded mask and collar",
    }

    /// The names of the keepers of the gates, from spells 144 to 147 of the Book of the Dead.
    pub enum Name {
        TurnedBack = "He whose face is turned back",
        Eavesdropper = "Eavesdropper",
        EaterOfFoulness = "He who eats the foulness of his hindquarters",
        WatchfulOfFace = "Watchful of face",
        ManyVoiced = "Hostile of face, many-voiced",
        WatchfulOfHeart = "Watchful of heart",
        LivesOnSnakes = "He who lives on snakes",
        HippopotamusFaced = "Hippopotamus-faced, raging of power",
        SeizerOfBread = "Seizer of bread, raging of voice",
        Sharpest = "Sharpest of them",
        LoudOfVoice = "Loud of voice",
        LongHorned = "Long-horned bull",
        StretchedBrow = "He who stretches out his brow",
    }

    pub enum Beast {
        OfName = "That of its name",
        Crocodile = "Crocodile",
        Snake = "Snake",
        Vulture = "Vulture",
        Hippopotamus = "Hippopotamus",
        Ram = "Ram",
        Jackal = "Jackal",
        Hare = "Hare",
        Lion = "Lion",
        Bull = "Bull",
    }

    pub enum SphinxHead {
        King = "King",
        Ram = "Ram",
        Falcon = "Falcon",
    }

    /// What a sphinx can ask for.
    pub enum Want {
        BurningTorch = "A burning torch",
        ColdTorch = "A torch that is out",
        Jar = "A canopic jar",
        Stone = "A stone to throw",
        Pickaxe = "A pickaxe",
        Shovel = "A shovel",
        Turia = "A turia",
        Khopesh = "A khopesh",
        Hook = "The grappling hook",
        Pot = "A clay pot",
        Brush = "A brush",
        Lantern = "A lantern",
        Basket = "A basket",
        Trowel = "A trowel",
        Tape = "A tape measure",
        Sieve = "A sieve",
    }

    /// The son of Horus whose head is a canopic jar's lid.
    pub enum Lid {
        Imsety = "Imsety, a man",
        Hapy = "Hapy, a baboon",
        Duamutef = "Duamutef, a jackal",
        Qebehsenuef = "Qebehsenuef, a falcon",
    }

    pub enum Web {
        Sheet = "Across a passage",
        Corner = "In a corner",
        Hanging = "Hanging",
        Drape = "Draped over something",
    }

    pub enum Cut {
        Sunk = "Sunk into the stone",
        Raised = "Raised out of it",
        Flat = "Not carved",
    }
}
