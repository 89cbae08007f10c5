//! Whether the form of a theorem shows that `mod` meets only integers.
//!
//! Variables are integers. So are parameters, if every argument is, and calls, if every body is: both by induction
//! on the evaluation. The quoter relies on this to write a congruence as a remainder.
//!
//! A definition from the table of functions is not read. The table says whether it gives integers, and it takes no
//! remainder of a fraction but modulo 1, whatever its arguments.

use crate::functions::{Gives, is_supplied, recognised};
use check::term::{Case, FoldOperator, Function, Identifier, Pattern, Term, Theorem};

/// The names in scope that may be negative.
type Signed<'a> = Vec<&'a Identifier>;

fn parameters(case: &Case) -> Signed<'_> {
    let names = case
        .parameters
        .iter()
        .filter_map(|pattern| if let Pattern::Symbol(name) = pattern { Some(name) } else { None });
    names.collect()
}

/// For a term that is an integer.
fn is_natural(term: &Term, signed: &Signed) -> bool {
    match term {
        Term::Integer(n) => !n.is_negative(),
        Term::Symbol(name) => !signed.contains(&name),
        Term::Sum(all) | Term::Product(all) => all.iter().all(|part| is_natural(part, signed)),
        Term::Power(base, _) => is_natural(base, signed),
        _ => false,
    }
}

/// Applies a test to each child, with the names that are in scope there.
fn all_children<'a>(term: &'a Term, signed: &Signed<'a>, test: &mut dyn FnMut(&'a Term, &Signed<'a>) -> bool) -> bool {
    match term {
        Term::Fold(fold) if !is_natural(&fold.from, signed) => {
            let inside = signed.iter().copied().chain([&fold.variable]).collect();
            test(&fold.from, signed) && test(&fold.to, signed) && test(&fold.body, &inside)
        }
        _ => term.children().into_iter().all(|child| test(child, signed)),
    }
}

struct Inference<'a> {
    theorem: &'a Theorem,
    /// The definitions that are taken to give integers, while that is being shown or since it was.
    assumed: Vec<&'a Identifier>,
    /// The definitions that are the table's.
    supplied: Vec<&'a Identifier>,
}

impl<'a> Inference<'a> {
    fn is_integer(&mut self, term: &'a Term, signed: &Signed<'a>) -> bool {
        use Function::*;
        let keeps_integers = match term {
            Term::Integer(_) | Term::Symbol(_) | Term::Count(..) | Term::Apply(Floor | Ceil | Round | Sign, _) => {
                return true;
            }
            Term::If(_, yes, no) => return self.is_integer(yes, signed) && self.is_integer(no, signed),
            Term::Call(name, arguments) if let Some(entry) = recognised(self.theorem, name, arguments.len()) => {
                return entry.gives == Gives::Integer;
            }
            Term::Call(name, _) if self.assumed.contains(&name) => return true,
            Term::Call(name, _) => {
                self.assumed.push(name);
                let mut cases = self.theorem.definition(name).into_iter().flat_map(|definition| &definition.cases);
                return cases.all(|case| self.is_integer(&case.body, &parameters(case)));
            }
            Term::Negative(_) | Term::Sum(_) | Term::Product(_) | Term::Mod(..) => true,
            Term::Apply(Abs | Min | Max | Gcd | Factorial | Binomial | Fibonacci, _) => true,
            Term::Power(base, exponent) => is_natural(exponent, signed) || **base == Term::from(-1),
            Term::Fold(fold) => matches!(fold.operator, FoldOperator::Sum | FoldOperator::Product),
            _ => false,
        };
        keeps_integers && all_children(term, signed, &mut |child, signed| self.is_integer(child, signed))
    }

    /// Whether integers are all that go into `mod` and into calls, anywhere in the term.
    fn passes_integers(&mut self, term: &'a Term, signed: &Signed<'a>) -> bool {
        let is_passed = match term {
            Term::Call(name, arguments) if recognised(self.theorem, name, arguments.len()).is_some() => false,
            // An auxiliary definition is safe only where the table itself calls it.
            Term::Call(name, _) if self.supplied.contains(&name) => return false,
            _ => matches!(term, Term::Mod(..) | Term::Call(..)),
        };
        all_children(term, signed, &mut |child, signed| {
            (!is_passed || self.is_integer(child, signed)) && self.passes_integers(child, signed)
        })
    }
}

pub fn takes_remainders_of_integers(theorem: &Theorem) -> bool {
    let (supplied, own): (Vec<_>, Vec<_>) = theorem.definitions.iter().partition(|known| is_supplied(theorem, known));
    let supplied = supplied.into_iter().map(|definition| &definition.name).collect();
    let mut inference = Inference { theorem, assumed: Vec::new(), supplied };
    let mut cases = own.into_iter().flat_map(|definition| &definition.cases);
    std::iter::once(&theorem.statement)
        .chain(&theorem.conditions)
        .all(|term| inference.passes_integers(term, &Vec::new()))
        && cases.all(|case| inference.passes_integers(&case.body, &parameters(case)))
}
