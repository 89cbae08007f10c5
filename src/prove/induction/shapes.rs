//! What the search needs to know of definitions and atoms: which call which, and which is simpler than which.

use algebra::exact::sorting::{Arrange, Arranged};
use check::derivation::{Atom, AtomId, Fact, Form, Monomial, Theory};
use check::term::{Definition, Function, Identifier, Pattern, Term};
use itertools::Itertools;
use num_traits::ToPrimitive;
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// It never calls itself.
    Formula,
    Recursion,
    /// The abbreviation of a sum or a product.
    Fold,
    /// It cannot be unfolded, as a coefficient cannot.
    Opaque,
}

pub struct Callee {
    pub kind: Kind,
    /// The functions that call each other with it, itself among them.
    pub component: Vec<Identifier>,
    /// The places of the arguments that change from a call to the next.
    pub moving: Vec<usize>,
    pub parameters: Vec<Identifier>,
    /// A function stands above those that it calls.
    level: usize,
}

/// Equations replace the atom of higher rank. An atom ranks above those inside it, and a call above its body.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    level: usize,
    /// The sizes of the arguments where all variables are large.
    sizes: Vec<i64>,
    owner: AtomId,
    /// How far above the highest atom with a rank of its own it stands.
    height: usize,
    id: AtomId,
}

pub struct Shape {
    pub rank: Rank,
    /// Whether it is made of variables, floors and conditions alone.
    pub is_plain: bool,
    /// All the atoms inside it, in increasing order.
    pub inner: Vec<AtomId>,
    /// About the size of its term.
    pub length: usize,
    size: f64,
}

pub struct Shapes<'a> {
    theory: &'a Theory<'a>,
    callees: HashMap<Identifier, Callee>,
    known: RefCell<HashMap<AtomId, Rc<Shape>>>,
    /// The variables that a proof has introduced. Each ranks below all earlier ones.
    pub introduced: RefCell<HashSet<AtomId>>,
}

/// The level of the lowest definition. Variables and built-in functions lie below.
const DEFINED: usize = 10;

/// Different names for the parameters, like those of its cases, and unlike the free variables of the definitions.
fn parameters(definition: &Definition, theory: &Theory) -> Vec<Identifier> {
    let mut names: Vec<Identifier> = Vec::new();
    for place in 0..definition.cases.last().map_or(0, |case| case.parameters.len()) {
        let stem = definition.cases.iter().rev().find_map(|case| match case.parameters.get(place) {
            Some(Pattern::Symbol(name)) => Some(name.as_str()),
            _ => None,
        });
        let is_taken =
            |name: &Identifier| names.contains(name) || theory.globals.iter().any(|(global, _)| global == name);
        names.push(Identifier::fresh(stem.unwrap_or("k"), is_taken));
    }
    names
}

impl<'a> Shapes<'a> {
    pub fn new(theory: &'a Theory<'a>) -> Self {
        let mut shapes =
            Self { theory, callees: HashMap::new(), known: RefCell::default(), introduced: RefCell::default() };
        let definitions = &theory.scope.definitions;
        let names = definitions.iter().map(|definition| parameters(definition, theory)).collect_vec();
        let calls =
            definitions.iter().zip(&names).map(|(definition, names)| shapes.calls_in(definition, names)).collect_vec();
        let reach = |start: usize| {
            let mut reached: Vec<usize> = Vec::new();
            let mut pending = vec![start];
            while let Some(next) = pending.pop() {
                for (callee, _) in calls[next].iter().flatten() {
                    if !reached.contains(callee) {
                        reached.push(*callee);
                        pending.push(*callee);
                    }
                }
            }
            reached
        };
        let reached = (0..definitions.len()).map(reach).collect_vec();
        let is_fold = |place: usize| theory.fold(&definitions[place].name).is_some();
        for (place, definition) in definitions.iter().enumerate() {
            let component = reached[place]
                .iter()
                .copied()
                .filter(|&other| reached[other].contains(&place))
                .arranged()
                .collect_vec();
            let kind = match &calls[place] {
                None => Kind::Opaque,
                Some(_) if is_fold(place) => Kind::Fold,
                Some(_) if component.is_empty() => Kind::Formula,
                Some(_) => Kind::Recursion,
            };
            let arity = names[place].len();
            let own_calls = calls[place]
                .iter()
                .flatten()
                .filter(|(callee, passed)| component.contains(callee) && !is_fold(*callee) && passed.len() == arity);
            let mut moving = (0..arity).filter(|&i| own_calls.clone().any(|(_, passed)| !passed[i])).collect_vec();
            if kind == Kind::Fold {
                moving = vec![1];
            } else if moving.is_empty() {
                moving = (0..arity).collect();
            }
            let depth = reached[place].len() + usize::from(component.is_empty());
            let is_recursion = component.iter().any(|&member| !is_fold(member));
            let level = DEFINED
                + (2 * depth + usize::from(is_recursion)) * definitions.len()
                + component.first().unwrap_or(&place);
            let component = component.iter().map(|&member| definitions[member].name.clone()).collect();
            let callee = Callee { kind, component, moving, parameters: names[place].clone(), level };
            shapes.callees.insert(definition.name.clone(), callee);
        }
        shapes
    }

    /// The definitions that its body calls, each with whether its arguments are the parameters in the same places.
    fn calls_in(&self, definition: &Definition, names: &[Identifier]) -> Option<Vec<(usize, Vec<bool>)>> {
        let atoms = &self.theory.atoms;
        let own: Vec<_> = names.iter().map(|name| atoms.variable(name)).try_collect().ok()?;
        let call = atoms.id(Atom::Call(definition.name.clone(), own.clone())).ok()?;
        let (body, needs) = self.theory.body(call).ok()?;
        if body.as_atom() == Some(call) && matches!(definition.cases[0].body, Term::Coefficient(_) | Term::Fold(_)) {
            return None;
        }
        let called = needs.literals().into_iter().filter_map(|literal| match literal {
            Fact::Defined(call, _) => Some(atoms.get(*call)),
            _ => None,
        });
        let described = called.filter_map(|atom| {
            let Atom::Call(name, arguments) = &*atom else { return None };
            let place = self.theory.scope.definitions.iter().position(|other| other.name == *name)?;
            Some((place, arguments.iter().enumerate().map(|(i, argument)| own.get(i) == Some(argument)).collect()))
        });
        Some(described.collect())
    }

    pub fn callee(&self, name: &Identifier) -> &Callee {
        &self.callees[name]
    }

    /// The function and the arguments, if the atom is a call with the usual number of them.
    pub fn call(&self, id: AtomId) -> Option<(Identifier, &Callee, Vec<Form>)> {
        let Atom::Call(name, arguments) = &*self.theory.atoms.get(id) else { return None };
        let callee = self.callee(name);
        (callee.parameters.len() == arguments.len()).then(|| (name.clone(), callee, arguments.clone()))
    }

    pub fn kind(&self, id: AtomId) -> Option<Kind> {
        let Atom::Call(name, arguments) = &*self.theory.atoms.get(id) else { return None };
        let callee = self.callee(name);
        Some(if callee.parameters.len() == arguments.len() { callee.kind } else { Kind::Formula })
    }

    pub fn of(&self, id: AtomId) -> Rc<Shape> {
        if let Some(shape) = self.known.borrow().get(&id) {
            return shape.clone();
        }
        let shape = Rc::new(self.shape(id));
        self.known.borrow_mut().insert(id, shape.clone());
        shape
    }

    /// Its value where every variable is 1000. It serves only to order atoms.
    fn size(&self, form: &Form) -> f64 {
        let power = |&(atom, exponent): &(AtomId, i32)| self.of(atom).size.powi(exponent);
        form.terms().map(|(monomial, c)| c.to_f64().unwrap_or(0.0) * monomial.iter().map(power).product::<f64>()).sum()
    }

    fn shape(&self, id: AtomId) -> Shape {
        let atom = self.theory.atoms.get(id);
        let children = atom.children().into_iter().map(|child| (child, self.of(child))).collect_vec();
        let sizes = |forms: Vec<&Form>| forms.into_iter().map(|form| (4.0 * self.size(form)) as i64).collect_vec();
        let (level, sizes) = match &*atom {
            Atom::Variable(_) if self.introduced.borrow().contains(&id) => (0, vec![-(id.0 as i64)]),
            Atom::Variable(_) => (0, vec![1]),
            Atom::Exponential(..) => (1, sizes(atom.arguments())),
            Atom::Power(..) => (2, sizes(atom.arguments())),
            Atom::Apply(Function::Factorial, _) => (3, sizes(atom.arguments())),
            Atom::Apply(Function::Binomial, _) => (4, sizes(atom.arguments())),
            Atom::Apply(Function::Fibonacci, _) => (5, sizes(atom.arguments())),
            Atom::Call(name, arguments) => {
                let callee = self.callee(name);
                let mut sizes =
                    sizes(callee.moving.iter().filter_map(|&i| arguments.get(i)).chain(arguments).collect());
                // A sum stands just above its last term.
                sizes
                    .iter_mut()
                    .take(usize::from(callee.kind == Kind::Fold))
                    .for_each(|size| *size = size.saturating_add(1));
                (callee.level, sizes)
            }
            _ => (0, Vec::new()),
        };
        let own = Rank { level, sizes, owner: id, height: 0, id };
        let rank = match children.iter().map(|(_, child)| &child.rank).max() {
            Some(highest) if *highest > own => Rank { height: highest.height + 1, id, ..highest.clone() },
            _ => own,
        };
        let mut inner = children
            .iter()
            .flat_map(|(child, shape)| shape.inner.iter().chain([child]))
            .copied()
            .unique()
            .collect_vec();
        inner.arrange();
        let is_plain = matches!(*atom, Atom::Variable(_) | Atom::Apply(Function::Floor, _) | Atom::If(..))
            && children.iter().all(|(_, child)| child.is_plain);
        let size = match &*atom {
            Atom::Variable(_) => 1000.0,
            Atom::Apply(Function::Floor, x) => self.size(&x[0]),
            _ => 1e6,
        };
        let length =
            children.iter().fold(4_usize, |length, (_, child)| length.saturating_add(child.length).saturating_add(3));
        Shape { rank, is_plain, inner, length, size }
    }

    pub fn rank(&self, id: AtomId) -> Rank {
        self.of(id).rank.clone()
    }

    /// The key of the lexicographic order on monomials.
    pub fn monomial_rank(&self, monomial: &Monomial) -> Vec<(Rank, i32)> {
        monomial.iter().map(|&(atom, exponent)| (self.rank(atom), exponent)).arranged().rev().collect()
    }

    /// The different atoms of the form, from the highest.
    pub fn descending(&self, form: &Form) -> Vec<AtomId> {
        form.atoms().unique().arranged_by_key(|&atom| self.rank(atom)).rev().collect()
    }

    pub fn are_plain(&self, atoms: impl IntoIterator<Item = AtomId>) -> bool {
        atoms.into_iter().all(|atom| self.of(atom).is_plain)
    }

    pub fn is_inside(&self, inner: AtomId, outer: AtomId) -> bool {
        self.of(outer).inner.binary_search(&inner).is_ok()
    }

    pub fn mentions(&self, form: &Form, inner: AtomId) -> bool {
        form.atoms().any(|atom| atom == inner || self.is_inside(inner, atom))
    }

    /// The atoms and all that are inside them, each after those inside it.
    pub fn deep(&self, atoms: impl IntoIterator<Item = AtomId>) -> Vec<AtomId> {
        let all = atoms.into_iter().flat_map(|atom| self.of(atom).inner.clone().into_iter().chain([atom]));
        all.unique().arranged().collect()
    }

    /// Those of the variables that are not fixed.
    pub fn variables(&self, atoms: impl IntoIterator<Item = AtomId>) -> Vec<AtomId> {
        let is_global = |id: AtomId| self.theory.globals.iter().any(|(_, global)| global.as_atom() == Some(id));
        self.deep(atoms).into_iter().filter(|&id| self.is_variable(id) && !is_global(id)).collect()
    }

    pub fn is_variable(&self, id: AtomId) -> bool {
        matches!(*self.theory.atoms.get(id), Atom::Variable(_))
    }

    /// The argument, if the atom is this function of one.
    pub fn argument_of(&self, function: Function, id: AtomId) -> Option<Form> {
        match &*self.theory.atoms.get(id) {
            Atom::Apply(own, arguments) if *own == function => arguments.first().cloned(),
            _ => None,
        }
    }

    /// Whether it obeys a recurrence of its own: a call, a power, a factorial and the like.
    pub fn is_sequence(&self, id: AtomId) -> bool {
        let rank = &self.of(id).rank;
        rank.level > 0 && rank.owner == id || self.kind(id).is_some()
    }
}
