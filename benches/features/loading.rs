use std::path::Path;

use fastrand::Rng;
use miniz_oxide::deflate::compress_to_vec_zlib;
use palbatch::*;

use crate::aseprite_file::{VISIBLE, cel, layer, sprite, words};
use crate::{Cost, cost, row};

/// Blots of 24 colours and transparency.
pub fn picture(width: u32, height: u32) -> Image {
    Image::from_fn(width, height, |x, y| {
        let shade = Rng::with_seed(u64::from(x / 3) << 32 | u64::from(y / 2)).u32(..32);
        if shade < 24 { Color::hex(shade * 0x0a_3917) } else { Color::TRANSPARENT }
    })
}

fn repeat(count: u32, each: impl FnMut(u32) -> String) -> String {
    (0..count).map(each).collect()
}

/// Loads `bytes` from a folder that also has a picture, a tile and a template.
fn load<T>(bytes: impl AsRef<[u8]>, load: impl Fn(&Path) -> Result<T>) -> Result<Cost> {
    let folder = tempfile::tempdir()?;
    let path = |name| folder.path().join(name);
    picture(256, 256).save(path("page.png"))?;
    picture(32, 32).save(path("tile.png"))?;
    write_file(path("orc.tx"), b"<template><object name='orc' width='9' height='9'/></template>")?;
    write_file(path("file"), bytes.as_ref())?;
    cost(|| load(&path("file")).map(|_| 0.0))
}

fn art(bytes: impl AsRef<[u8]>) -> Result<Cost> {
    load(bytes, |path| Art::load(path))
}

fn map(side: u32, body: &str) -> Result<Cost> {
    let text = format!(
        "<map width='{side}' height='{side}' tilewidth='16' tileheight='16'><tileset firstgid='1' \
         tilewidth='16' tileheight='16'><image source='page.png'/></tileset>{body}</map>"
    );
    load(text, |path| Map::load(path))
}

fn sheets() -> Result<()> {
    row("Aseprite, frames of 64×64 × 4", 50, |count| {
        let mut random = Rng::with_seed(1);
        let mut pixels = |layer| {
            let indices = Vec::from_iter((0..1024).flat_map(|_| [random.u8(..12) % 7 % 6; 4]));
            cel(layer, 0, 2, &[words(&[64, 64]), compress_to_vec_zlib(&indices, 6)].concat())
        };
        let mut frames =
            Vec::from_iter((0..count).map(|_| Vec::from_iter((0..4).map(&mut pixels))));
        frames[0].splice(..0, vec![layer(VISIBLE, 0, 0, 255); 4]);
        art(sprite(1, 64, &frames))
    })?;
    row("JSON, frames", 1000, |count| {
        let frame =
            |i| format!(r#""run_{i}.png":{{"frame":{{"x":{},"y":9,"w":9,"h":9}}}}"#, i % 200);
        let frames = Vec::from_iter((0..count).map(frame)).join(",");
        art(format!(r#"{{"frames":{{{frames}}},"meta":{{"image":"page.png"}}}}"#))
    })?;
    row("plist, frames", 1000, |count| {
        let frames = repeat(count, |i| {
            format!("<key>run{i}</key><dict><key>frame</key><string>1,2,9,9</string></dict>")
        });
        art(format!(
            "<plist><dict><key>frames</key><dict>{frames}</dict>\
             <key>textureFileName</key><string>page.png</string></dict></plist>"
        ))
    })?;
    row("Sparrow, frames", 1000, |count| {
        let frames = repeat(count, |i| {
            format!("<SubTexture name='a{i}' x='1' y='2' width='9' height='9'/>")
        });
        art(format!("<TextureAtlas imagePath='page.png'>{frames}</TextureAtlas>"))
    })?;
    row("libGDX, frames", 1000, |count| {
        art(format!("page.png\n{}", repeat(count, |i| format!("a\nbounds:1,2,9,9\nindex:{i}\n"))))
    })?;
    row("libGDX, pages of 256×256", 8, |count| {
        art(repeat(count, |i| format!("page.png\nsize:256,256\na{i}\nbounds:1,2,9,9\n")))
    })
}

fn maps() -> Result<()> {
    row("Tiled, CSV cells", 250_000, |count| {
        let (side, mut random) = (count.isqrt(), Rng::with_seed(1));
        let cells = repeat(side * side, |_| format!("{},", random.u8(..)));
        let data = format!("<data encoding='csv'>{cells}</data>");
        map(side, &format!("<layer width='{side}' height='{side}'>{data}</layer>"))
    })?;
    row("Tiled, objects of a template", 1000, |count| {
        let objects = repeat(count, |i| format!("<object template='orc.tx' x='{i}' y='3'/>"));
        map(9, &format!("<objectgroup>{objects}</objectgroup>"))
    })?;
    row("Tiled, images of a collection", 100, |count| {
        let tiles = repeat(count, |i| {
            format!("<tile id='{i}'><image source='tile.png' trans='{i:06}'/></tile>")
        });
        map(9, &format!("<tileset firstgid='999'>{tiles}</tileset>"))
    })
}

fn colors() -> Result<()> {
    row("GIMP palette, colours", 256, |count| {
        let colors = repeat(count, |i| format!("{} 20 30 name\n", i % 256));
        load(format!("GIMP Palette\n{colors}"), |path| Palette::load(path))
    })?;
    row("mask from art, pixels", 250_000, |count| {
        let image = picture(500, count / 500);
        cost(|| Ok(image.to_mask(image.mask_colors())).map(|_| 0.0))
    })?;
    let own: Palette =
        (0..32).map(|i| Color::hsv(i as f32 * 3.0, 0.6, 0.1 + i as f32 / 40.0)).collect();
    let foreign: Palette = (0..64).map(|i| Color::hex(i * 0x04_1739)).collect();
    let each = |count, make: &dyn Fn(u32) -> Palette| {
        cost(|| Ok((0..count).map(make).collect::<Vec<_>>()).map(|_| 0.0))
    };
    row("dye 32 colours, palettes", 100, |count| {
        each(count, &|i| own.apply(&Swap::dye(&own, Color::hex(i * 999))))
    })?;
    row("fit 32 colours to 64, palettes", 100, |count| each(count, &|_| own.fit_to(&foreign)))
}

pub fn run() -> Result<()> {
    row("PNG, pixels", 1_000_000, |count| {
        let file = tempfile::NamedTempFile::new()?;
        picture(1000, count / 1000).save(&file)?;
        art(read_file(&file)?)
    })?;
    sheets()?;
    maps()?;
    row("BMFont, characters", 200, |count| {
        let place = "x=0 y=0 width=8 height=8 xoffset=0 yoffset=0 xadvance=8";
        let characters = repeat(count, |i| format!("char id={i} {place}\n"));
        let text = format!("common lineHeight=9\npage id=0 file=page.png\n{characters}");
        load(text, |path| Font::load(path))
    })?;
    colors()
}
