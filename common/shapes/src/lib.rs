//! The geometry of levels: terrain, model recipes and the mesher.
