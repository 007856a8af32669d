//! `scripts/fuzz` runs this, with `READER` set to art, font, map or palette.
#![no_main]

use std::cell::RefCell;
use std::path::Path;

use palbatch::*;
use tempfile::TempDir;

thread_local! {
    static STAGE: RefCell<(TempDir, Headless)> = RefCell::new(stage().expect("there is GL"));
}

fn stage() -> Result<(TempDir, Headless)> {
    let folder = tempfile::tempdir()?;
    Image::from_fn(64, 64, |x, y| Color::hex(x * y % 9)).save(folder.path().join("page.png"))?;
    Ok((folder, Headless::new(8, 8)?))
}

fn read_and_draw(path: &Path, headless: &mut Headless) -> Result<()> {
    match std::env::var("READER").unwrap_or_default().as_str() {
        "font" => {
            let font = Font::load(path)?;
            headless.frame().draw(Text::new("AV fig. é漢").font(&font).wrap(40.0));
        }
        "map" => {
            let map = headless.graphics().tile_map(Map::load(path)?)?;
            headless.frame().draw(&map);
        }
        "palette" => drop((Palette::load(path), SwapTable::load(path), LightTable::load(path))),
        _ => {
            drop((Art::load_tiles(path, 0), Art::load_layer(path, "Layer 1")));
            let art = Art::load(path)?;
            let step = art.clips().first().map_or(0, |clip| clip.frame_at(0.7));
            let sheet = headless.graphics().sheet(&art)?;
            headless.frame().draw(sheet.sprite(step));
            art.cut_by_slices()?;
        }
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    STAGE.with_borrow_mut(|(folder, headless)| {
        let path = folder.path().join("file");
        std::fs::write(&path, bytes).expect("the folder takes files");
        let _ = read_and_draw(&path, headless);
    });
});
