use serde::{Deserialize, Serialize};

/// How a model's weights vary by phase: each phase is a mix of a few stored *columns*.
///
/// ```
/// use kifuforge_model::Phases;
/// let phases = Phases::interpolated(61, &[10, 30], false);
/// assert_eq!(phases.mix(0), [(0, 256)]);
/// assert_eq!(phases.mix(15), [(0, 192), (1, 64)]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Phases(Vec<Vec<(u16, i16)>>);

/// Columns, each with its share.
type Mix = Vec<(u16, i16)>;

impl Phases {
    /// The share of a column that is taken whole.
    pub const WHOLE: i16 = 256;

    /// One column for each phase.
    pub fn separate(phases: usize) -> Phases {
        Phases((0..phases).map(|phase| vec![(phase as u16, Phases::WHOLE)]).collect())
    }

    /// A column for each of the rising `knots`, with straight lines between them and level ones
    /// outside. No knots mean one column for all phases. With `parity`, a last column is added
    /// in even phases and subtracted in odd ones.
    pub fn interpolated(phases: usize, knots: &[usize], parity: bool) -> Phases {
        let between = |phase: usize| match knots.iter().position(|&knot| knot >= phase) {
            None => vec![(knots.len().saturating_sub(1) as u16, Phases::WHOLE)],
            Some(next) if next == 0 || knots[next] == phase => vec![(next as u16, Phases::WHOLE)],
            Some(next) => {
                let (past, span) = (phase - knots[next - 1], knots[next] - knots[next - 1]);
                let share = ((past * Phases::WHOLE as usize + span / 2) / span) as i16;
                vec![(next as u16 - 1, Phases::WHOLE - share), (next as u16, share)]
            }
        };
        let mix = |phase: usize| {
            let mut mix = between(phase);
            if parity {
                let sign = if phase.is_multiple_of(2) { 1 } else { -1 };
                mix.push((knots.len().max(1) as u16, sign * Phases::WHOLE));
            }
            mix
        };
        Phases((0..phases).map(mix).collect())
    }

    /// How many phases there are.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// How many columns the phases draw on.
    pub fn columns(&self) -> usize {
        self.0.iter().flatten().map(|&(column, _)| usize::from(column) + 1).max().unwrap_or(0)
    }

    /// The columns of `phase`, each with its share out of [`Phases::WHOLE`].
    ///
    /// # Panics
    /// If there is no such phase.
    pub fn mix(&self, phase: usize) -> &[(u16, i16)] {
        &self.0[phase]
    }

    /// If `phase` lies between two knots: the mix at each, with its parity, and the second's share.
    pub(crate) fn between(&self, phase: usize) -> Option<([Mix; 2], i16)> {
        let [(first, rest), (second, share), ref parity @ ..] = self.0[phase][..] else {
            return None;
        };
        let is_between = (1..Phases::WHOLE).contains(&share) && rest == Phases::WHOLE - share;
        let is_parity = matches!(parity, [] | [(_, Phases::WHOLE)] | [(_, -256)]);
        let end = |column| [&[(column, Phases::WHOLE)], parity].concat();
        (is_between && is_parity).then(|| ([end(first), end(second)], share))
    }

    /// The first phase that lies on one line with `phase`, and how far along it `phase` is.
    pub(crate) fn line_of(&self, phase: usize) -> Option<(usize, i16)> {
        let own = self.between(phase);
        (0..self.count()).find_map(|first| {
            let (ends, _) = self.between(first)?;
            let share = match &own {
                Some((own_ends, share)) => (*own_ends == ends).then_some(*share),
                None => ends
                    .iter()
                    .position(|end| *end == self.0[phase])
                    .map(|end| end as i16 * Phases::WHOLE),
            };
            Some((first, share?))
        })
    }

    /// Whether no mix of any weights can overflow 32 bits.
    pub(crate) fn is_bounded(&self) -> bool {
        let total = |mix: &[(u16, i16)]| mix.iter().map(|&(_, s)| i64::from(s).abs()).sum::<i64>();
        self.0.iter().all(|mix| mix.len() <= 256 && total(mix) <= i16::MAX.into())
    }
}
