//! Canonical forms and genera of positions.

use super::game::moves_of;
use crate::AsNative;
use crate::Native;
use crate::impartial::nim::Nim;
use crate::impartial::{heaps, ruleset};
use crate::native::prints_as_itself;
use crate::{Builtin, Call, GameValue};
use algebra::exact::budget::Budget;
use algebra::exact::limits::{CALL_DEPTH, MISERE_FORM_STEPS};
use algebra::exact::sorting::Arrange;
use games::impartial::breaking::Breaking;
use games::impartial::subtraction::Subtraction;
use games::misere::canonical::{Form, Store, ZERO};
use games::misere::genus::{Genus, Temper};
use lang::Interpreter;
use lang::error::expected;
use lang::error::{Result, fail};
use lang::object::{Object, same_type};
use lang::value::Value;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;
use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::rc::Rc;

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "misere_value(game, position)",
        "The canonical form of a position in misere play. Forms can be added, and are equal exactly when no sum with an impartial game tells them apart. A form has its `options`, its `birthday`, and whether it is `losing`.",
        ["misere_value(octal(\"0.77\"), 5)", "*[2_2321]"],
        |it, call| asked(it, call).map(Value::object),
    ),
    Builtin::new(
        "genus(game, position?)",
        "The genus of a position or of a `misere_value`: the `normal` Grundy value, and as `exponents` the misere values beside 0, 1, 2, ... Nim heaps of size 2, of which the last two repeat. A Nim heap prints as its size, and a tame or restive game with one exponent.",
        ["genus(octal(\"0.77\"), 5)", "4^146"],
        |it, call| Ok(Native::value(Genus::clone(&*asked(it, call)?.genus()?))),
    ),
    Builtin::new(
        "is_tame(game, position?, hereditary = false)",
        "Whether a position or a `misere_value` plays like a Nim position beside other tame games. Wild options are allowed if they can be answered, unless `hereditary` is true.",
        ["filter(n -> not is_tame(octal(\"0.77\"), n), 1..11)", "[5, 9, 11]"],
        |it, call| has_temper(it, call, Genus::is_tame),
    ),
    Builtin::new(
        "is_restive(game, position?, hereditary = false)",
        "Likewise whether it is restive: of normal value 0 or 1 and misere value at least 2, both settled by its tame options.",
        ["is_restive(octal(\"0.75\"), 5)", "true"],
        |it, call| has_temper(it, call, |genus| genus.temper == Temper::Restive),
    ),
];

#[derive(Clone)]
struct MisereValue {
    store: Rc<RefCell<Store>>,
    form: Form,
}

fn budget() -> Budget {
    Budget::new(MISERE_FORM_STEPS)
}

impl MisereValue {
    fn genus(&self) -> Result<Rc<Genus>> {
        Ok(self.store.borrow_mut().genus(self.form, &mut budget())?)
    }

    fn with(&self, form: Form) -> Value {
        Value::object(Self { store: self.store.clone(), form })
    }
}

fn asked(it: &mut Interpreter, call: &Call) -> Result<MisereValue> {
    match &call.values[..] {
        [value] => {
            value.as_object().cloned().map_or_else(|| expected("a misere value, or a game and a position", value), Ok)
        }
        values => {
            let game = moves_of(it, call)?;
            let form = form_of(it, &game, &values[1]).map_err(|error| call.blame(1, error))?;
            Ok(MisereValue { store: it.memory::<crate::misere::Findings>().forms.clone(), form })
        }
    }
}

fn has_temper(it: &mut Interpreter, call: &Call, test: fn(&Genus) -> bool) -> Result<Value> {
    let hereditary = call.keyword("hereditary")?.unwrap_or(false);
    let genus = asked(it, call)?.genus()?;
    Ok((test(&genus) && (genus.has_tame_followers || !hereditary)).into())
}

/// The sum, if both are canonical forms.
struct Addition;

impl lang::object::Operators for Addition {
    fn operate(&self, left: &Value, operator: lang::syntax::Operator, right: &Value) -> Option<Result<Value>> {
        if operator != lang::syntax::Operator::Plus {
            return None;
        }
        let (left, right) = (left.as_object::<MisereValue>()?, right.as_object::<MisereValue>()?);
        let sum = left.store.borrow_mut().sum(left.form, right.form, &mut budget());
        Some(sum.map(|form| left.with(form)).map_err(Into::into))
    }
}

pub(super) fn misere_grundy(it: &mut Interpreter, game: &GameValue, position: &Value) -> Result<u32> {
    let form = form_of(it, game, position)?;
    Ok(it.memory::<crate::misere::Findings>().forms.borrow()[form].misere)
}

/// The positions of which this one is the sum.
pub(super) fn components(game: &GameValue, position: &Value) -> Result<Vec<Value>> {
    let game = game.value();
    if game.as_native::<Breaking>().is_some()
        || game.as_object::<Nim>().is_some()
        || game.as_native::<Subtraction>().is_some()
    {
        return Ok(heaps::position(position)?.into_iter().map(Value::from).collect());
    }
    Ok(ruleset::parts(position).to_vec())
}

/// A component whose options are listed, and the parts of those that have yet to be looked at.
struct Frame {
    position: Value,
    options: Vec<Vec<Value>>,
    pending: Vec<Value>,
}

/// A depth-first search with its own stack. Listing options may start another, so the store is borrowed briefly.
fn form_of(it: &mut Interpreter, game: &GameValue, position: &Value) -> Result<Form> {
    let (store, budget) = (it.memory::<crate::misere::Findings>().forms.clone(), &mut budget());
    let (mut forms, mut open) = (FxHashMap::<Value, Form>::default(), FxHashSet::default());
    let sum = |parts: &[Value], forms: &FxHashMap<Value, Form>, budget: &mut Budget| {
        parts.iter().try_fold(ZERO, |sum, part| store.borrow_mut().sum(sum, forms[part], budget))
    };
    let whole = components(game, position)?;
    let (mut roots, mut stack) = (whole.clone(), Vec::<Frame>::new());
    loop {
        match stack.last_mut().map_or(&mut roots, |frame| &mut frame.pending).pop() {
            Some(part) if forms.contains_key(&part) => {}
            Some(part) if !open.insert(part.clone()) => {
                return fail(format!("the game has a cycle through the position {}", part.brief()));
            }
            Some(position) => {
                let options = game.options(it, &position)?;
                let options = options.iter().map(|option| components(game, option)).collect::<Result<Vec<_>>>()?;
                let mut pending = options.concat();
                budget.spend(32 + pending.iter().map(|part| 8 + part.words()).sum::<u64>())?;
                pending.arrange_by(|a, b| b.cmp(a));
                stack.push(Frame { position, options, pending });
                CALL_DEPTH.admit(stack.len())?;
            }
            None => {
                let Some(Frame { position, options, .. }) = stack.pop() else {
                    return Ok(sum(&whole, &forms, budget)?);
                };
                let options =
                    options.iter().map(|parts| sum(parts, &forms, budget)).collect::<algebra::exact::Result<_>>()?;
                open.remove(&position);
                forms.insert(position, store.borrow_mut().with_options(options, budget)?);
            }
        }
    }
}

/// A form that is too long to write is described.
impl Display for MisereValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut store = self.store.borrow_mut();
        match store.written(self.form, &mut budget()) {
            Ok(text) => f.write_str(&text),
            Err(_) => {
                let node = &store[self.form];
                write!(f, "*[... {} options, born on day {}]", node.options.len(), node.birthday)
            }
        }
    }
}

impl Object for MisereValue {
    fn type_name(&self) -> &'static str {
        "a misere value"
    }

    fn field_names(&self) -> Vec<&'static str> {
        vec!["options", "birthday", "losing"]
    }

    fn field(&self, name: &str) -> Result<Option<Value>> {
        let node = &self.store.borrow()[self.form];
        Ok(Some(match name {
            "options" => Value::set(node.options.iter().map(|&option| self.with(option)))?,
            "birthday" => u64::from(node.birthday).into(),
            "losing" => (node.misere == 0).into(),
            _ => return Ok(None),
        }))
    }

    fn order(&self, other: &dyn Object) -> Ordering {
        let other: &Self = same_type(other);
        let key = |value: &Self| (value.store.borrow()[value.form].birthday, value.form);
        key(self).cmp(&key(other))
    }

    fn operators(&self) -> Option<&'static dyn lang::object::Operators> {
        Some(&Addition)
    }
}

prints_as_itself!(Genus);

impl Object for Native<Genus> {
    fn type_name(&self) -> &'static str {
        "a genus"
    }

    fn field_names(&self) -> Vec<&'static str> {
        vec!["normal", "exponents"]
    }

    fn field(&self, name: &str) -> Result<Option<Value>> {
        Ok(Some(match name {
            "normal" => u64::from(self.normal).into(),
            "exponents" => Value::list(self.exponents.iter().copied().map(u64::from))?,
            _ => return Ok(None),
        }))
    }
}
