//! Files that a reader needs beside a record, such as lists of names.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

/// More than any companion needs: 65,536 names of 26 bytes.
const MAX_BYTES: u64 = 2 << 20;

/// Gives the content of the nearest file of a name, in any letter case, if there is one.
pub(crate) type Companions<'a> = &'a dyn Fn(&'static str) -> io::Result<Option<Rc<[u8]>>>;

/// A folder, the time of its last change, and a name that was looked for in it.
type Search = (PathBuf, SystemTime, &'static str);

thread_local! {
    /// Without this, each of a folder's files would list the whole folder again.
    static SPELLINGS: RefCell<HashMap<Search, Option<OsString>>> = RefCell::default();
}

/// Which of `names` the file at `path` has.
pub(super) fn name_among(names: &[&'static str], path: &Path) -> Option<&'static str> {
    let own = path.file_name()?;
    names.iter().copied().find(|name| own.eq_ignore_ascii_case(name))
}

pub(super) fn load(content: &mut dyn Read) -> io::Result<Rc<[u8]>> {
    let mut bytes = Vec::new();
    content.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes.into())
}

/// Looks for `name` in the first `levels` folders above `file`.
pub(super) fn on_disk(
    file: &Path,
    levels: usize,
    name: &'static str,
) -> io::Result<Option<Rc<[u8]>>> {
    let mut folders = file.ancestors().skip(1).take(levels);
    let found = folders.find_map(|folder| find(&Path::new(".").join(folder), name));
    found.map(|path| load(&mut File::open(path)?)).transpose()
}

fn find(folder: &Path, name: &'static str) -> Option<PathBuf> {
    let file = |spelling: OsString| Some(folder.join(spelling)).filter(|path| path.is_file());
    let list = || {
        let mut names = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.file_name());
        names.find(|own| own.eq_ignore_ascii_case(name))
    };
    file(name.into()).or_else(|| {
        let search = (folder.to_owned(), folder.metadata().ok()?.modified().ok()?, name);
        file(SPELLINGS.with_borrow_mut(|known| known.entry(search).or_insert_with(list).clone())?)
    })
}
