//! Holding a verdict to the language's `mod`.
//!
//! In the language, `x mod m` of a fraction and an integer above 1 is an error. To the checker it is
//! x − m·⌊x/m⌋, as format 1 fixed it. A search through points meets that error by itself, but a method for all n
//! evaluates nothing. So beside its verdict we ask a second question: is every `mod` that is reached one of integers?

use super::{Hints, SideProver, Verdict, induction, points};
use algebra::exact::{Error, Result, undecided, undefined};
use algebra::symbolic::integrality::takes_remainders_of_integers;
use algebra::symbolic::notation::{connected, when};
use check::certificate::Certificate;
use check::term::{Case, Definition, Fold, FoldOperator, Function, HeapGame, Identifier, Quantifier, Term, Theorem};

/// Fails, naming the point, if the statement is shown to take such a remainder. A derivation reaches statements for which
/// that cannot be decided, so it stands only if the opposite is proved.
pub fn require_whole(theorem: &Theorem, verdict: &Verdict, prover: &mut SideProver) -> Result<()> {
    use Certificate::*;
    let was_evaluated =
        matches!(verdict.certificate(), None | Some(Evaluation(..) | Counterexample(..) | Conditional(..)));
    // This kind admits no such remainder.
    let is_settled =
        was_evaluated || matches!(verdict.certificate(), Some(Automatic(..) | AutomaticCounterexample(..)));
    let has_mod = theorem.terms().any(|term| term.contains(&may_divide_a_fraction));
    if is_settled || !has_mod || takes_remainders_of_integers(theorem) {
        return Ok(());
    }
    let question = Safety::new(theorem).question();
    if let Some(Derivation(..)) = verdict.certificate() {
        if induction::prove(&defined_on_integers(theorem), &Hints::default())?.is_some_and(|it| it.is_proved()) {
            return Ok(());
        }
        return require_true(&question, prover).and(undecided("it is not shown that `mod` meets only integers"));
    }
    // The procedure for congruences accepts only integers wherever a variable enters.
    if matches!(verdict.certificate(), Some(Congruence(..) | CongruenceCounterexample(..)))
        && !points::fails_among(&question, FIRST_POINTS)?
    {
        return Ok(());
    }
    require_true(&question, prover)
}

/// The theorem that the statement is defined, where the remainder of a fraction is not.
fn defined_on_integers(theorem: &Theorem) -> Theorem {
    let mut strict = theorem.clone();
    for term in strict.terms_mut() {
        term.rewrite(&mut |part| {
            if let (true, Term::Mod(x, _)) = (may_divide_a_fraction(part), part) {
                // Only an integer has a greatest common divisor with 0.
                let guard = Term::Product(vec![0.into(), Term::Apply(Function::Gcd, vec![(**x).clone(), 0.into()])]);
                **x = Term::Sum(vec![(**x).clone(), guard]);
            }
        });
    }
    strict.statement = Term::Or(vec![strict.statement, Term::Boolean(true)]);
    strict
}

/// Likewise for the moves of a game, from any position and with any choices.
pub fn require_whole_in_rules(game: &HeapGame) -> Result<()> {
    let moves = game.moves.iter().map(|rule| when(rule.condition.clone(), Term::Sum(rule.target.clone()), 0));
    let statement = Term::Sum(moves.collect()).equal_to(0);
    let rules = Theorem { definitions: game.definitions.clone(), conditions: Vec::new(), statement };
    if !rules.terms().any(|term| term.contains(&may_divide_a_fraction)) || takes_remainders_of_integers(&rules) {
        return Ok(());
    }
    require_true(&Safety::new(&rules).question(), &mut super::prove_theorem)
}

fn require_true(question: &Theorem, prover: &mut SideProver) -> Result<()> {
    use Certificate::*;
    let answer = match prover(question) {
        Err(stop @ Error::Stopped(_)) => return Err(stop),
        answer => answer.ok(),
    };
    match answer.as_ref().and_then(Verdict::certificate) {
        Some(
            Counterexample(claim, _)
            | FirstOrderCounterexample(claim, _)
            | AutomaticCounterexample(claim, _)
            | CongruenceCounterexample(claim, _),
        ) => undefined(format!(
            "the statement is undefined{}: `mod` of a fraction has two meanings; write `residue(x, m)` or \
                 `a == b (mod m)` to invert the denominator, or `x - m*floor(x/m)` for the remainder",
            points::at_point(&claim.theorem.variables(), &claim.point)
        )),
        _ => Ok(()),
    }
}

const FIRST_POINTS: usize = 50;

/// The remainder of an irrational number has only one meaning, and so has one modulo 1.
fn may_divide_a_fraction(term: &Term) -> bool {
    fn is_irrational(term: &Term) -> bool {
        match term {
            Term::Constant(_) | Term::Apply(Function::Sqrt, _) => true,
            Term::Apply(Function::Floor | Function::Ceil | Function::Round, _) => false,
            _ => term.children().into_iter().any(is_irrational),
        }
    }
    matches!(term, Term::Mod(x, m) if **m != Term::from(1) && !is_irrational(x))
}

/// Writes the statement that evaluating a term takes no remainder of a fraction.
struct Safety<'a> {
    theorem: &'a Theorem,
    /// The definitions that may take one, each with the name of its own such statement.
    companions: Vec<(&'a Definition, Identifier)>,
}

fn all(parts: impl IntoIterator<Item = Term>) -> Term {
    let parts: Vec<_> = parts.into_iter().filter(|part| *part != Term::Boolean(true)).collect();
    if parts.is_empty() { Term::Boolean(true) } else { connected(Term::And, parts) }
}

impl<'a> Safety<'a> {
    fn new(theorem: &'a Theorem) -> Self {
        let mut this = Self { theorem, companions: Vec::new() };
        while let Some(definition) = theorem.definitions.iter().find(|definition| {
            this.companion(&definition.name).is_none()
                && definition.cases.iter().any(|case| this.of(&case.body) != Term::Boolean(true))
        }) {
            let name = Identifier::fresh("whole", |name| {
                theorem.definition(name).is_some() || this.companions.iter().any(|(_, known)| known == name)
            });
            this.companions.push((definition, name));
        }
        this
    }

    fn companion(&self, name: &Identifier) -> Option<&Identifier> {
        self.companions.iter().find(|(definition, _)| definition.name == *name).map(|(_, companion)| companion)
    }

    fn question(&self) -> Theorem {
        let Theorem { definitions, conditions, statement } = self.theorem;
        let companions = self.companions.iter().map(|(definition, name)| {
            let case = |case: &Case| Case { parameters: case.parameters.clone(), body: self.of(&case.body) };
            Definition { name: name.clone(), cases: definition.cases.iter().map(case).collect() }
        });
        let whole = Term::And(conditions.iter().chain([statement]).cloned().collect());
        let definitions = definitions.iter().cloned().chain(companions).collect();
        Theorem { definitions, conditions: Vec::new(), statement: self.of(&whole) }
    }

    fn of(&self, term: &Term) -> Term {
        let safe = Term::Boolean(true);
        // Unless it is always safe, what is computed only in some case must be safe in that case.
        let in_case = |part: Term, case: &dyn Fn(Term) -> Term| if part == safe { part } else { case(part) };
        match term {
            Term::If(condition, yes, no) => {
                let (yes, no) = (self.of(yes), self.of(no));
                let is_safe = yes == safe && no == safe;
                all([self.of(condition)].into_iter().chain((!is_safe).then(|| when((**condition).clone(), yes, no))))
            }
            Term::And(parts) => parts.iter().rev().fold(safe.clone(), |rest, part| {
                all([self.of(part), in_case(rest, &|rest| when(part.clone(), rest, safe.clone()))])
            }),
            Term::Or(parts) => parts.iter().rev().fold(safe.clone(), |rest, part| {
                all([self.of(part), in_case(rest, &|rest| Term::Or(vec![part.clone(), rest]))])
            }),
            Term::Implies(a, b) => self.of(&Term::And(vec![(**a).clone(), (**b).clone()])),
            Term::Quantified(_, names, body) => {
                in_case(self.of(body), &|body| Term::Quantified(Quantifier::Forall, names.clone(), Box::new(body)))
            }
            Term::Fold(fold) if fold.operator != FoldOperator::Integral => {
                let each = |body| Term::Fold(Box::new(Fold { operator: FoldOperator::All, body, ..(**fold).clone() }));
                all([self.of(&fold.from), self.of(&fold.to), in_case(self.of(&fold.body), &each)])
            }
            Term::Fold(_) | Term::Coefficient(_) => safe,
            _ => all(term.children().into_iter().map(|child| self.of(child)).chain(self.own(term))),
        }
    }

    /// What the outermost operation requires.
    fn own(&self, term: &Term) -> Option<Term> {
        let is_integer = |x: &Term| x.clone().modulo(1.into()).equal_to(0);
        match term {
            Term::Call(name, arguments) => self.companion(name).map(|name| Term::Call(name.clone(), arguments.clone())),
            Term::Mod(x, m) if may_divide_a_fraction(term) => {
                let has_inverses = Term::And(vec![is_integer(m), Term::Not(Box::new((**m).clone().equal_to(1)))]);
                Some(Term::Implies(Box::new(has_inverses), Box::new(is_integer(x))))
            }
            _ => None,
        }
    }
}
