//! PNG and PDF, from the same SVG.

use std::fmt::Display;
use std::sync::{Arc, LazyLock};

use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::{tiny_skia, usvg};

use super::canvas::font;
use super::canvas::svg::Drawing;
use crate::base::diagnostic::{Error, Result};

const PIXELS_PER_INCH: f64 = 96.0;
const POINTS_PER_INCH: f64 = 72.0;
const MAX_MEGAPIXELS: f64 = 100.0;

static FONTS: LazyLock<Arc<usvg::fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = usvg::fontdb::Database::new();
    for face in font::Face::all().map(font::Face::bytes) {
        fonts.load_font_source(usvg::fontdb::Source::Binary(Arc::new(face)));
    }
    fonts.set_sans_serif_family(font::SANS.name());
    fonts.set_serif_family(font::SANS.name());
    Arc::new(fonts)
});

impl Drawing {
    pub fn png(&self, dpi: u32) -> Result<Vec<u8>> {
        let scale = f64::from(dpi) / PIXELS_PER_INCH;
        let (width, height) = ((self.size().0 * scale).round(), (self.size().1 * scale).round());
        let pixmap = Some(width * height)
            .filter(|pixels| *pixels <= MAX_MEGAPIXELS * 1e6)
            .and_then(|_| tiny_skia::Pixmap::new(width as u32, height as u32));
        let mut pixmap = pixmap.ok_or_else(|| {
            Error::new(format!(
                "a PNG of {width} × {height} passes the limit of {MAX_MEGAPIXELS} million pixels"
            ))
            .help("lower `dpi`, or use the PDF")
        })?;
        pixmap.fill(tiny_skia::Color::WHITE);
        let transform = tiny_skia::Transform::from_scale(scale as f32, scale as f32);
        resvg::render(&self.tree()?, transform, &mut pixmap.as_mut());
        encode(&pixmap, dpi).map_err(failed)
    }

    pub fn pdf(&self) -> Result<Vec<u8>> {
        pdf(&self.tree()?, self.size())
    }

    /// For LaTeX, which sets the text itself.
    pub fn pdf_without_text(&self) -> Result<Vec<u8>> {
        pdf(&tree(self.svg_without_text().as_bytes())?, self.size())
    }

    fn tree(&self) -> Result<usvg::Tree> {
        tree(self.bare_svg().as_bytes())
    }
}

/// An SVG of the user's own.
pub fn svg_to_pdf(svg: &[u8]) -> Result<Vec<u8>> {
    let tree = tree(svg)?;
    pdf(&tree, (tree.size().width().into(), tree.size().height().into()))
}

fn tree(svg: &[u8]) -> Result<usvg::Tree> {
    let options = usvg::Options {
        fontdb: FONTS.clone(),
        font_family: font::SANS.name().to_owned(),
        ..Default::default()
    };
    usvg::Tree::from_data(svg, &options).map_err(failed)
}

fn pdf(tree: &usvg::Tree, (width, height): (f64, f64)) -> Result<Vec<u8>> {
    let points = |pixels: f64| (pixels * POINTS_PER_INCH / PIXELS_PER_INCH) as f32;
    let size = krilla::geom::Size::from_wh(points(width), points(height));
    let size = size.ok_or_else(|| failed("it has no area"))?;
    // pdflatex warns of any later version.
    let configuration = krilla::configure::ConfigurationBuilder::new()
        .with_version(krilla::configure::PdfVersion::Pdf15)
        .finish();
    let configuration = configuration.map_err(|cause| failed(format!("{cause:?}")))?;
    let mut document = krilla::Document::new_with(krilla::SerializeSettings {
        configuration,
        ..Default::default()
    });
    let mut page = document.start_page_with(PageSettings::new(size));
    let mut surface = page.surface();
    surface.draw_svg(tree, size, SvgSettings::default());
    surface.finish();
    page.finish();
    document.finish().map_err(|cause| failed(format!("{cause:?}")))
}

/// Records the resolution, so that a word processor gives the figure its intended size.
fn encode(pixmap: &tiny_skia::Pixmap, dpi: u32) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    let per_metre = (f64::from(dpi) / 0.0254).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    encoder.set_color(png::ColorType::Rgb);
    // At the usual level, compressing takes longer than drawing.
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    let opaque: Vec<u8> = pixmap
        .pixels()
        .iter()
        .flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue()])
        .collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&opaque)?;
    writer.finish()?;
    Ok(bytes)
}

fn failed(cause: impl Display) -> Error {
    Error::new(format!("cannot convert this figure: {cause}"))
}
