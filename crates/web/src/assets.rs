//! The page's files. Those of the board and the style are the review's own.

macro_rules! assets {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../assets/", $name)))),*] };
}

const OWN: &[(&str, &str)] = assets!(
    "index.html",
    "app.css",
    "address.js",
    "analyse.js",
    "api.js",
    "dom.js",
    "explorer.js",
    "files.js",
    "games.js",
    "lines.js",
    "main.js",
    "moves.js",
    "pages.js",
    "play.js",
    "runs.js",
    "setup.js",
    "sheet.js",
    "stage.js",
    "store.js"
);

/// The media type and the text of the file at `path`. Nothing is read from a disk.
pub(crate) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let mut all = OWN.iter().chain(&kifuforge_report::parts::ASSETS);
    let &(name, text) = all.find(|(name, _)| *name == wanted)?;
    let media = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        _ => "text/javascript; charset=utf-8",
    };
    Some((media, text))
}
