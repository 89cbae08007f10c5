//! The definitions that a derivation adds to those of its claim.

use super::Hints;
use algebra::exact::{Result, invalid};
use check::certificate::Certificate;
use check::derivation::template;
use check::term::{Case, Definition, FoldOperator, Identifier, Pattern, Term, Theorem};
use itertools::Itertools;

/// The definitions of the user's lemmas, and an abbreviation for each sum, product and coefficient.
pub fn definitions(claim: &Theorem, hints: &Hints) -> Result<Vec<Definition>> {
    let mut scope = claim.clone();
    let given = hints.using.iter().filter_map(Certificate::theorem).collect_vec();
    for definition in given.iter().flat_map(|theorem| &theorem.definitions) {
        match scope.definition(&definition.name) {
            Some(own) if own != definition => {
                return invalid(format!("a lemma is about another definition of `{}`", own.name));
            }
            Some(_) => {}
            None => scope.definitions.push(definition.clone()),
        }
    }
    let is_number = |term: &&Term| !matches!(term, Term::Fold(fold) if fold.is_improper() || matches!(fold.operator, FoldOperator::All | FoldOperator::Any));
    let terms = [claim].into_iter().chain(given).flat_map(Theorem::terms).flat_map(Term::subterms);
    for (mut body, arguments) in terms.filter(is_number).filter_map(template).unique_by(|it| it.0.clone()) {
        let is_used = |name: &Identifier| body.contains(&|part| matches!(part, Term::Symbol(own) if own == name));
        let [from, to] = ["a", "b"].map(|stem| Identifier::fresh(stem, is_used));
        let (stem, mut parameters) = match &mut body {
            Term::Fold(fold) => {
                (fold.from, fold.to) = (Term::Symbol(from.clone()), Term::Symbol(to.clone()));
                (if fold.operator == FoldOperator::Product { "P" } else { "S" }, vec![from, to])
            }
            Term::Coefficient(of) => {
                of.index = Term::Symbol(to.clone());
                ("C", vec![to])
            }
            _ => unreachable!("only these have a template"),
        };
        let own = parameters.len();
        parameters.extend(arguments[own..].iter().flat_map(Term::free_symbols));
        let name = Identifier::fresh(stem, |name| scope.definition(name).is_some() || scope.variables().contains(name));
        let cases = vec![Case { parameters: parameters.into_iter().map(Pattern::Symbol).collect(), body }];
        scope.definitions.push(Definition { name, cases });
    }
    Ok(scope.definitions.split_off(claim.definitions.len()))
}
