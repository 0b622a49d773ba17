use std::collections::HashMap;
use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;

/// More than any companion needs: 65,536 names of 26 bytes.
const MOST_BYTES: u64 = 2 << 20;

/// The content of the nearest files that readers need beside a record, by their usual names.
#[derive(Clone, Default)]
pub(crate) struct Companions(HashMap<&'static str, Rc<[u8]>>);

impl Companions {
    pub(crate) fn get(&self, role: &str) -> Option<Rc<[u8]>> {
        self.0.get(role).cloned()
    }

    /// Which of `roles` the file at `path` has. Letter case does not matter.
    pub(super) fn role(roles: &[&'static str], path: &Path) -> Option<&'static str> {
        let name = path.file_name()?;
        roles.iter().copied().find(|role| name.eq_ignore_ascii_case(role))
    }

    pub(super) fn load(&mut self, role: &'static str, content: impl Read) -> io::Result<()> {
        let mut bytes = Vec::new();
        content.take(MOST_BYTES).read_to_end(&mut bytes)?;
        self.0.insert(role, bytes.into());
        Ok(())
    }
}
