use palbatch::*;

use crate::{EXACT, assert_alike, corpus};

/// Loads a sheet, and checks that the GPU draws each frame as it unpacks, under each flip.
fn load(name: &str) -> Art {
    let art = Art::load(corpus("sheets").join(name)).unwrap();
    let room = art.frames().iter().fold(UVec2::ONE, |room, frame| room.max(frame.size));
    let mut headless = Headless::new(room.x, room.y).unwrap();
    let sheet = headless.graphics().sheet(&art).unwrap();
    let own = sheet.palette().map(|own| headless.graphics().palette(own).unwrap());
    for (i, image) in art.frame_images().enumerate() {
        let size = image.size();
        for (flip_x, flip_y) in [(false, false), (true, false), (false, true), (true, true)] {
            let mirror = |flip, at, length| if flip { length - 1 - at } else { at };
            let expected = Image::from_fn(room.x, room.y, |x, y| match x < size.x && y < size.y {
                true => image[(mirror(flip_x, x, size.x), mirror(flip_y, y, size.y))],
                false => Color::TRANSPARENT,
            });
            let (x, y) = (if flip_x { size.x } else { 0 }, if flip_y { size.y } else { 0 });
            let sprite = sheet.sprite(i).pivot(Pivot::TOP_LEFT).at(x as f32, y as f32);
            let coloring =
                own.as_ref().ok().filter(|_| flip_x).map_or(Coloring::TINT, Coloring::from);
            headless.draw(|frame| {
                frame.clear(Color::TRANSPARENT);
                frame.draw(sprite.flip_x(flip_x).flip_y(flip_y).palette(coloring));
            });
            assert_alike(&headless.screenshot().unwrap(), &expected, (0, 1), name);
        }
    }
    art
}

fn count(art: &Art, test: fn(&ArtFrame) -> bool) -> usize {
    art.frames().iter().filter(|frame| test(frame)).count()
}

fn rotated(frame: &ArtFrame) -> bool {
    frame.stored != Stored::Upright
}

fn trimmed(frame: &ArtFrame) -> bool {
    frame.trimmed_size() != frame.size
}

/// By name, as packers order their frames differently.
fn assert_same_frames(a: &Art, b: &Art) {
    let by_name = |art: &Art| {
        let mut frames: Vec<_> =
            art.frames().iter().map(|frame| frame.name.clone()).zip(art.frame_images()).collect();
        frames.sort_by(|a, b| a.0.cmp(&b.0));
        frames
    };
    assert_eq!(a.frames().len(), b.frames().len());
    for ((name, a), (_, b)) in by_name(a).iter().zip(&by_name(b)) {
        assert_alike(a, b, EXACT, name);
    }
}

fn assert_like_originals(art: &Art, folder: &str, slack: (u8, u8)) {
    let path = |frame: &ArtFrame| corpus("sheets").join(folder).join("expected").join(&frame.name);
    let frames = art.frames().iter().map(path).zip(art.frame_images());
    let compared = frames.filter(|(path, _)| path.exists()).map(|(path, image)| {
        assert_alike(&image, &Image::load(&path).unwrap(), slack, folder);
    });
    assert_eq!(compared.count(), 11);
}

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn aseprite_json_equals_the_sprite_beside_it() {
    let pairs = [
        ("aseprite-deliveryman/16x16Deliveryman", "aseprite", 6, 2),
        ("aseprite-beetle/beetle", "aseprite", 3, 2),
        ("aseprite-boonga/boonga", "ase", 2, 0),
    ];
    for (name, extension, frames, tags) in pairs {
        let (json, sprite) = (load(&format!("{name}.json")), load(&format!("{name}.{extension}")));
        assert_same_frames(&json, &sprite);
        assert_eq!((json.frames().len(), sprite.clips().len()), (frames, tags));
        assert!(json.clips().starts_with(sprite.clips()));
    }
    let chopper = load("aseprite-chopper/chopper.json");
    assert_eq!(
        (chopper.frames().len(), count(&chopper, |frame| frame.size == UVec2::splat(48))),
        (4, 4)
    );
}

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn rotated_frames_agree_in_three_formats() {
    let json = load("texturepacker-rotated/atlas-test.json");
    assert!(json.frames().len() == 7 && count(&json, rotated) > 0);
    assert_same_frames(&json, &load("texturepacker-rotated/atlas-test.xml"));
    assert_same_frames(&json, &load("texturepacker-rotated/atlas-test-spine.atlas.txt"));
}

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn packed_frames_are_like_their_originals() {
    let platformer = load("texturepacker-array-platformer/texture.json");
    assert_eq!((platformer.frames().len(), count(&platformer, trimmed)), (24, 11));
    assert_eq!(platformer.frames()[0].pivot, vec2(17.5, 35.0));
    assert_like_originals(&platformer, "texturepacker-array-platformer", (20, 18));
    assert_like_originals(
        &load("sparrow-kenney-alien/alienBlue.xml"),
        "sparrow-kenney-alien",
        (0, 3),
    );
}

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn either_page_of_a_multipack_brings_the_other() {
    let [first, second] =
        [0, 1].map(|page| load(&format!("texturepacker-multipack/building1-{page}.json")));
    assert_same_frames(&first, &second);
    assert_eq!((first.frames().len(), first.files().len()), (5, 4));
    assert_eq!(Vec::from_iter(second.clips()[0].frames()), [1, 2, 3, 4]);
    let page = Image::load(corpus("sheets/texturepacker-multipack/building1-1.png")).unwrap();
    assert_alike(&first.frame_images().last().unwrap(), &page, EXACT, "the second page");
}

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn both_libgdx_syntaxes_agree() {
    let name =
        |syntax, kind| format!("libgdx-robot/{syntax}/singlePage/Single{kind}PageAtlasMap.atlas");
    let plain = load(&name("legacy", ""));
    for (syntax, kind, turned) in
        [("legacy", "Trimmed", 7), ("newFormat", "", 0), ("newFormat", "Trimmed", 7)]
    {
        let art = load(&name(syntax, kind));
        assert_same_frames(&art, &plain);
        assert_eq!((art.frames().len(), count(&art, rotated)), (12, turned));
        let walk = art.clips()[0].frames().map(|i| art.frames()[i].name.clone());
        assert!(walk.eq((0..8).map(|index| format!("robot_walk_{index}"))));
    }
}

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn all_cocos2d_formats_agree() {
    let tiles = load("cocos2d-format2/TilesAtlassed.plist");
    assert_eq!((tiles.frames().len(), count(&tiles, rotated)), (37, 1));

    // These come without their images, so they get a blank one.
    let folder = tempfile::tempdir().unwrap();
    let [v1, v2, v3] = ["v1", "v2", "v3"].map(|name| {
        let source = corpus(format!("sheets/cocos2d-no-image/{name}.plist"));
        assert!(Art::load(&source).unwrap_err().to_string().contains(&format!("{name}.png")));
        let copy = folder.path().join(format!("{name}.plist"));
        std::fs::copy(source, &copy).unwrap();
        Image::from_fn(1900, 1200, |_, _| Color::RED).save(copy.with_extension("png")).unwrap();
        Art::load(copy).unwrap()
    });
    assert_eq!(
        [&v1, &v2, &v3].map(|art| (art.frames().len(), count(art, rotated))),
        [(20, 0), (20, 12), (20, 4)]
    );
    assert_same_frames(&v1, &v2);
    for (a, b) in v2.frames().iter().zip(v3.frames()) {
        // The last was trimmed with a wider margin, about the same centre.
        assert_eq!((&a.name, a.size), (&b.name, b.size));
        assert!(
            trimmed(a)
                && (2 * a.offset + a.trimmed_size())
                    .chebyshev_distance(2 * b.offset + b.trimmed_size())
                    <= 2
        );
    }
}
