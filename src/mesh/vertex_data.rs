//! What the four numbers of [`super::Mesh::data`] mean for each kind of surface. The shaders read
//! them in the order in which they are packed here.

use glam::{Vec2, Vec3, Vec4};

/// A point on a wall, where the facade shader draws a window in each bay of each floor.
pub struct FacadeVertex {
    /// How far along the wall it is, in bays.
    pub bay: f32,
    /// How far above the street it is, in floors.
    pub floor: f32,
    pub bay_width_m: f32,
    pub floor_height_m: f32,
}

impl FacadeVertex {
    pub fn pack(self) -> Vec4 {
        Vec4::new(self.bay, self.floor, self.bay_width_m, self.floor_height_m)
    }
}

/// A point on a road, where the road shader draws the markings.
pub struct RoadVertex {
    /// From the mouth of the road's first junction.
    pub along_m: f32,
    /// From the centre line.
    pub left_m: f32,
    /// Between the mouths of the road's two junctions.
    pub length_m: f32,
    pub half_width_m: f32,
}

impl RoadVertex {
    pub fn pack(self) -> Vec4 {
        Vec4::new(self.along_m, self.left_m, self.length_m, self.half_width_m)
    }
}

/// A point on the body of a car or a van, where the shader draws the seams of the doors.
pub struct BodyworkVertex {
    /// From 0 at the tail to 1 at the nose.
    pub along: f32,
    pub height_m: f32,
    /// The height of the windows' lower edge.
    pub belt_line_m: f32,
    pub is_van: bool,
}

impl BodyworkVertex {
    /// Packs it into vertex data. The last number is 1 for a car and 2 for a van. Bodywork without
    /// doors has 0 there.
    pub fn pack(self) -> Vec4 {
        let door_layout = 1.0 + f32::from(self.is_van);
        Vec4::new(self.along, self.height_m, self.belt_line_m, door_layout)
    }
}

/// A point on a vehicle's glass, behind which the shader draws the seats and who sits in them.
pub struct CabinVertex {
    /// From the middle of the driver's row, at the height of the heads.
    pub from_head: Vec3,
}

impl CabinVertex {
    pub fn pack(self) -> Vec4 {
        self.from_head.extend(0.0)
    }
}

/// A corner of a card of leaves.
pub struct LeafVertex {
    /// Its place in the leaf mask.
    pub uv: Vec2,
    /// How thin the tree's crown must get, from 0 to 1, before this card's leaves fall.
    pub fall_threshold: f32,
}

impl LeafVertex {
    pub fn pack(self) -> Vec4 {
        self.uv.extend(self.fall_threshold).extend(0.0)
    }
}

/// A corner of a patch of shade or light.
pub struct DecalVertex {
    /// From -1 to 1 across the decal.
    pub corner: Vec2,
    pub opacity: f32,
}

impl DecalVertex {
    pub fn pack(self) -> Vec4 {
        self.corner.extend(self.opacity).extend(0.0)
    }
}

/// A corner of a raindrop's or a snowflake's quad.
pub struct DropVertex {
    /// From -1 to 1 across the quad.
    pub corner: Vec2,
    /// The drop's place among all drops, from 0 to 1, by which a light fall thins them out.
    pub rank: f32,
}

impl DropVertex {
    pub fn pack(self) -> Vec4 {
        self.corner.extend(self.rank).extend(0.0)
    }
}

/// A point of a person.
pub struct FigureVertex {
    /// Its place in a tile of the figure's atlas, which is counted from 1. With a tile of 0 it
    /// keeps its own colour. The built-in figure has none, and the shader paints its clothes.
    pub uv: Vec2,
    pub tile: Option<usize>,
    /// How far it turns and grows with the head, from 0 to 1.
    pub head_share: f32,
}

impl FigureVertex {
    pub fn pack(self) -> Vec4 {
        let tile = self.tile.map_or(-1.0, |tile| tile as f32);
        self.uv.extend(tile).extend(self.head_share)
    }

    /// Puts the three heaviest bones of an untextured vertex, and the shares of the lighter two, in
    /// the place of its texture coordinates. Each is a byte.
    pub fn with_skinning(packed: Vec4, bones: [usize; 4], weights: Vec4) -> Vec4 {
        let [first, second, third, _] = bones;
        let shares = (weights * 255.0).round();
        packed
            .with_x((first | second << 8 | third << 16) as f32)
            .with_y(shares.y + 256.0 * shares.z)
    }
}

/// A corner of a soft spot: a puff of steam, a splash or a halo.
pub struct ParticleVertex {
    /// From -1 to 1 across the spot.
    pub corner: Vec2,
    /// Its place among the spots of its source, from 0 to 1, which staggers their lives.
    pub rank: f32,
}

impl ParticleVertex {
    pub fn pack(self) -> Vec4 {
        self.corner.extend(self.rank).extend(0.0)
    }
}

/// A corner of an awning or a banner.
pub struct ClothVertex {
    /// The distance that its stripes follow.
    pub along_m: f32,
    /// Whether it flutters in the wind.
    pub is_free: bool,
}

impl ClothVertex {
    pub fn pack(self) -> Vec4 {
        Vec4::new(self.along_m, self.is_free.into(), 0.0, 0.0)
    }
}

/// A corner of the card that stands in for a distant tree.
pub struct ImpostorVertex {
    /// Its place in the picture of a crown.
    pub uv: Vec2,
    /// The height of the crown's middle, which the card turns about.
    pub centre_z: f32,
}

impl ImpostorVertex {
    pub fn pack(self) -> Vec4 {
        self.uv.extend(self.centre_z).extend(0.0)
    }
}

/// A point of a park's path, whose edges the shader frays into the lawn.
pub struct PathVertex {
    /// From -1 at one edge to 1 at the other.
    pub across: f32,
}

impl PathVertex {
    pub fn pack(self) -> Vec4 {
        Vec4::X * self.across
    }
}
