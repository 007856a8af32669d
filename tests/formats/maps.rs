use palbatch::*;

use crate::{as_people_save_it, loader};

pub const MAP: &str = r##"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="2" height="1" tilewidth="1" tileheight="1" infinite="1">
<tileset firstgid="5" tilewidth="1" tileheight="1" spacing="1"><image source="page.png"/>
<tile id="1" type="wall"><properties><property name="hp" value="3"/></properties>
<objectgroup><object x="0" y="0"><polygon points="0,0 1,0 1,1"/></object></objectgroup>
<animation><frame tileid="1" duration="100"/><frame tileid="2" duration="100"/></animation></tile></tileset>
<group offsetx="10" opacity="0.5" parallaxx="0.5" visible="0">
<layer name="walls" offsetx="1" tintcolor="#ff0000"><data encoding="csv"><chunk x="-2" y="0" width="2" height="1">
6,
1073741829
</chunk></data></layer></group>
<objectgroup><object id="7" name="door" gid="6" x="4" y="2" rotation="90"><properties>
<property name="glow" type="color" value="#80112233"/>
<property name="lock" type="class"><properties><property name="key" value="gold"/></properties></property>
</properties></object></objectgroup>
</map>"##;

pub const FONT: &str = "info face=Tiny size=-3 charset=
common lineHeight=4 base=3
page id=0 file=\"page.png\"
char id=65 x=0 y=0 width=2 height=3 xoffset=0 yoffset=0 xadvance=3 page=0
kerning first=65 second=65 amount=-1
";

#[test]
fn a_map_keeps_its_groups_tiles_and_properties_however_it_was_saved() {
    for bytes in as_people_save_it(MAP) {
        let map = loader(|path| Map::load(path))(&bytes).unwrap();
        let walls = &map.layers[map.find_layer("walls").unwrap()];
        assert_eq!((walls.offset.x, walls.parallax.x, walls.visible), (11.0, 0.5, false));
        assert_eq!(walls.tint, Color::RED.with_alpha(128));
        assert_eq!(
            walls.tiles().unwrap().get(IVec2::NEG_X),
            Some(Tile { flip_y: true, ..Tile::new(0) })
        );
        let wall = map.kinds_at(vec2(9.5, 0.5)).next().unwrap();
        assert_eq!(wall.shapes[0].shape, Shape::Polygon(vec![Vec2::ZERO, Vec2::X, Vec2::ONE]));
        let door = map.objects().next().unwrap();
        assert_eq!((door.class.as_str(), door.properties.get("hp")), ("wall", Some(3)));
        assert_eq!(door.properties.get("glow"), Some(Color::rgba(0x11, 0x22, 0x33, 0x80)));
        assert_eq!(door.properties.get("lock.key"), Some("gold".to_owned()));
    }
}

#[test]
fn a_bitmap_font_kerns_however_it_was_saved() {
    for bytes in as_people_save_it(FONT) {
        let font = loader(|path| Font::load(path))(&bytes).unwrap();
        assert_eq!(Text::new("AA").font(&font).size(6.0).measure(), vec2(10.0, 8.0));
    }
}

#[test]
fn tiles_that_are_parts_of_one_image_share_it() {
    let tile = |x| format!("<tile id='{x}' x='{x}' width='1'><image source='page.png'/></tile>");
    let text = format!(
        "<map tilewidth='1' tileheight='1'><tileset firstgid='1'>{}</tileset>
         <layer width='1' height='1'><data encoding='csv'>3</data></layer></map>",
        [1, 2, 0].map(tile).concat()
    );
    let map = loader(|path| Map::load(path))(text.as_bytes()).unwrap();
    let kind = map.kinds_at(Vec2::ZERO).next().unwrap();
    assert_eq!(
        (map.art.len(), map.art[0].frames()[kind.frame].region),
        (1, Region::new(2, 0, 1, 3))
    );
}
