//! Labels for the value term, carried back from the end of a game as in TD(λ).

/// What is known of the position before one turn, for its mover and in the game's unit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Evidence {
    /// The result of perfect play.
    pub(crate) exact: Option<f32>,
    /// The score of a search.
    pub(crate) searched: Option<f32>,
    /// Whether the teacher's own move was played, so that what followed is evidence for this position.
    pub(crate) is_on_policy: bool,
}

/// The label of each turn's position, given the `outcome` for the side to move after the last.
///
/// An exact score stands. Otherwise the next position's label is mixed with the search's score
/// in the proportion `lambda`: the result of a game is unbiased but noisy, and a search is steady
/// but only as good as the model.
pub(crate) fn carry_back(
    turns: &[Evidence],
    outcome: Option<f32>,
    lambda: f32,
) -> Vec<Option<f32>> {
    let mut labels = vec![None; turns.len()];
    let mut next = outcome;
    for (label, turn) in labels.iter_mut().zip(turns).rev() {
        let carried = next.filter(|_| turn.is_on_policy).map(|next| -next);
        *label = turn.exact.or(match (carried, turn.searched) {
            (Some(carried), Some(searched)) => Some(searched + lambda * (carried - searched)),
            (carried, searched) => carried.or(searched),
        });
        next = *label;
    }
    labels
}

#[cfg(test)]
mod tests {
    use super::*;

    const ON_POLICY: Evidence = Evidence { exact: None, searched: None, is_on_policy: true };

    #[test]
    fn the_result_is_carried_back_as_far_as_an_exact_score() {
        let turns = [ON_POLICY, Evidence { exact: Some(4.0), ..ON_POLICY }, ON_POLICY, ON_POLICY];
        assert_eq!(carry_back(&turns, Some(10.0), 1.0), [-4.0, 4.0, 10.0, -10.0].map(Some));
    }

    #[test]
    fn nothing_is_carried_back_over_a_random_move() {
        let random = Evidence::default();
        let turns = [random, Evidence { searched: Some(1.0), ..random }, ON_POLICY];
        assert_eq!(carry_back(&turns, Some(10.0), 1.0), [None, Some(1.0), Some(-10.0)]);
    }

    #[test]
    fn lambda_mixes_the_search_with_what_followed() {
        let turn = Evidence { searched: Some(2.0), ..ON_POLICY };
        assert_eq!(carry_back(&[turn], Some(-10.0), 0.75), [Some(8.0)]);
        assert_eq!(carry_back(&[turn], None, 0.75), [Some(2.0)]);
    }
}
