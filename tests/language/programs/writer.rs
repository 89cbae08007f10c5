//! Random programs. Each name keeps one type, so that most statements run.

use super::tree::{Expr, Name, Parameter, Statement};
use quickcheck::{Arbitrary, Gen};
use std::rc::Rc;

const INTEGERS: &[Name] = &["a", "b", "c"];
const LISTS: &[Name] = &["L", "M"];
const SETS: &[Name] = &["S", "U"];
/// `G` is a list of lists, `t` a table of integers and `w` one of lists. `h` is a lambda.
const ALL_DATA: &[Name] = &["a", "b", "c", "L", "M", "S", "U", "G", "t", "w"];
/// Each calls only those before it. They take an integer and a list. One has the name of a builtin.
const FUNCTIONS: &[Name] = &["f", "gcd", "g"];

pub struct Writer {
    random: Gen,
    /// How many of the functions may be called here. Beyond them come the recursion `r` and the lambda.
    callable: usize,
    /// Names that hold integers here, besides the global ones.
    locals: Vec<Name>,
    is_in_body: bool,
    is_in_loop: bool,
}

fn binary(operator: Name, left: Expr, right: Expr) -> Expr {
    Expr::Binary(operator, Box::new([left, right]))
}

fn index(owner: Expr, key: Expr) -> Expr {
    Expr::Index(Box::new([owner, key]))
}

fn assign(name: Name, value: Expr) -> Statement {
    Statement::Assign(name, Vec::new(), value)
}

impl Writer {
    pub fn new(seed: u64) -> Self {
        let random = Gen::from_size_and_seed(12, seed);
        Self { random, callable: 0, locals: Vec::new(), is_in_body: false, is_in_loop: false }
    }

    fn below(&mut self, bound: usize) -> usize {
        (u64::arbitrary(&mut self.random) % 1_000_003) as usize % bound
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn program(&mut self) -> Vec<Statement> {
        let list = |all: &[i64]| Expr::List(all.iter().copied().map(Expr::Integer).collect());
        let mut program = Vec::from_iter(INTEGERS.iter().zip(1..).map(|(name, n)| assign(name, Expr::Integer(n))));
        program.extend([
            assign("L", list(&[3, 1, 4])),
            assign("M", Expr::Name("L")),
            assign("S", Expr::Call("set", vec![binary("..", Expr::Integer(1), Expr::Integer(self.pick(&[3, 70])))])),
            assign("U", Expr::Set(Vec::new())),
            assign("G", Expr::List(vec![Expr::Name("L"), list(&[2, 7, 1]), Expr::Name("L")])),
            assign("t", Expr::Table((self.below(4) > 0).then(|| Box::new(Expr::Integer(0))))),
            assign("w", Expr::Table(Some(Box::new(list(&[5]))))),
        ]);
        program.extend((0..FUNCTIONS.len()).map(|place| self.definition(place)));
        program.extend(self.recursion());
        self.callable = FUNCTIONS.len() + 1;
        program.push(assign("h", self.lambda(2)));
        // The same questions are asked again and again, so that an answer that was remembered for too long shows.
        let questions = || {
            let calls = FUNCTIONS.iter().map(|name| Expr::Call(name, vec![Expr::Integer(2), Expr::Name("M")]));
            calls.chain([Expr::Call("r", vec![Expr::Integer(13)])]).map(Statement::Show)
        };
        for _ in 0..8 {
            self.callable = FUNCTIONS.len() + 2;
            program.extend([self.statement(3), self.statement(2)]);
            program.push(Statement::Show(Expr::List(ALL_DATA.iter().copied().map(Expr::Name).collect())));
            program.extend(questions());
            if self.below(5) == 0 {
                let place = self.below(FUNCTIONS.len());
                program.push(self.definition(place));
            }
        }
        program
    }

    fn definition(&mut self, place: usize) -> Statement {
        self.callable = place;
        let body = if self.below(3) == 0 { self.integer(3) } else { self.block(2) };
        Statement::Define(FUNCTIONS[place], vec![Parameter::Name("a"), Parameter::Name("L")], Rc::new(body))
    }

    fn recursion(&mut self) -> Vec<Statement> {
        (self.callable, self.locals) = (1, vec!["n"]);
        let call = |shift| Expr::Call("r", vec![binary("+", Expr::Name("n"), Expr::Integer(shift))]);
        let mut case = |parameter, left, right| {
            let body = binary("+", binary("+", left, right), self.integer(1));
            Statement::Define("r", vec![parameter], Rc::new(body))
        };
        let patterns = [
            case(Parameter::Pattern(3, "n", 2), call(0), call(1)),
            case(Parameter::Pattern(1, "n", 2), call(1), call(0)),
        ];
        self.locals.clear();
        let first = [0, 1].map(|n| Statement::Define("r", vec![Parameter::Integer(n)], Rc::new(self.integer(1))));
        first.into_iter().chain(patterns).collect()
    }

    fn block(&mut self, depth: usize) -> Expr {
        let outer = (std::mem::replace(&mut self.is_in_body, true), std::mem::take(&mut self.is_in_loop));
        let mut statements = self.statements(depth);
        statements.push(match self.below(3) {
            0 => Statement::If(
                self.truth(1),
                vec![Statement::Show(self.integer(1))],
                vec![Statement::Show(self.integer(2))],
            ),
            _ => Statement::Show(self.integer(2)),
        });
        (self.is_in_body, self.is_in_loop) = outer;
        Expr::Block(statements)
    }

    fn lambda(&mut self, depth: usize) -> Expr {
        // One that called `h` might become `h`.
        let callable = self.callable;
        self.callable = callable.min(FUNCTIONS.len() + 1);
        let body =
            self.binding("j", |this| if this.below(4) == 0 { this.block(depth - 1) } else { this.integer(depth) });
        self.callable = callable;
        Expr::Lambda("j", Rc::new(body))
    }

    fn binding<T>(&mut self, name: Name, write: impl FnOnce(&mut Self) -> T) -> T {
        self.locals.push(name);
        let written = write(self);
        self.locals.pop();
        written
    }

    fn statements(&mut self, depth: usize) -> Vec<Statement> {
        (0..=self.below(3)).map(|_| self.statement(depth)).collect()
    }

    fn loop_body(&mut self, depth: usize) -> Vec<Statement> {
        let outer = std::mem::replace(&mut self.is_in_loop, true);
        let body = self.statements(depth);
        self.is_in_loop = outer;
        body
    }

    fn statement(&mut self, depth: usize) -> Statement {
        let (list, set) = (self.pick(LISTS), self.pick(SETS));
        let edit = |builtin, owner, other| Expr::Call(builtin, vec![owner, other]);
        match self.below(if depth == 0 { 18 } else { 27 }) {
            0 | 1 => assign(self.pick(INTEGERS), self.integer(3)),
            2 => assign(list, self.list(2)),
            3 => Statement::Assign(list, vec![self.place()], self.integer(2)),
            4 => assign(list, edit("append", Expr::Name(list), self.integer(2))),
            5 => assign(list, edit("concat", Expr::Name(list), self.list(1))),
            6 => assign(set, self.set(2)),
            7 => assign(
                set,
                edit(self.pick(&["union", "difference"]), Expr::Name(set), Expr::Set(vec![self.integer(2)])),
            ),
            8 => assign(set, edit("union", self.set(1), Expr::Name(set))),
            9 => Statement::Assign("G", vec![self.place(), self.place()], self.integer(2)),
            10 => Statement::Assign("G", vec![self.place()], self.list(1)),
            11 => Statement::Assign("t", vec![self.key()], self.integer(2)),
            12 => assign("t", edit("delete", Expr::Name("t"), self.key())),
            13 => {
                let owner = self.pick(&["w", "G"]);
                let (to, from) = (self.pick(&[1, 2]), self.pick(&[1, 2]));
                let longer = edit("append", index(Expr::Name(owner), Expr::Integer(from)), self.integer(1));
                Statement::Assign(owner, vec![Expr::Integer(to)], longer)
            }
            14 => Statement::Assign("w", vec![self.place(), Expr::Integer(1)], self.integer(1)),
            15 if self.is_in_loop => Statement::If(self.truth(1), vec![Statement::Break], Vec::new()),
            16 if self.is_in_body => Statement::If(self.truth(1), vec![Statement::Return(self.integer(2))], Vec::new()),
            15 if !self.is_in_body => assign("h", self.lambda(2)),
            17 if self.is_in_body && self.below(4) == 0 => Statement::Show(Expr::Call("print", vec![self.integer(1)])),
            15..=17 if self.is_in_body => {
                assign(list, edit("delete", Expr::Name(list), Expr::Integer(4 - self.pick(&[1, 3]))))
            }
            15..=17 => Statement::Show(self.integer(3)),
            18..=20 => Statement::If(self.truth(2), self.statements(depth - 1), self.statements(depth - 1)),
            21 => {
                let step = assign("c", binary("+", Expr::Name("c"), Expr::Integer(1)));
                let body = [step].into_iter().chain(self.loop_body(depth - 1)).collect();
                Statement::While(Expr::Between(Box::new([Expr::Integer(-9), Expr::Name("c"), Expr::Integer(9)])), body)
            }
            _ => {
                let (name, items) = (self.pick(&["i", "k", "b"]), self.items(1));
                Statement::For(name, items, self.binding(name, |this| this.loop_body(depth - 1)))
            }
        }
    }

    /// From 0 or 1 to a few.
    fn small(&mut self, depth: usize, bound: i64) -> Expr {
        binary("mod", self.integer(depth), Expr::Integer(bound))
    }

    fn place(&mut self) -> Expr {
        binary("+", self.small(1, 2), Expr::Integer(1))
    }

    fn key(&mut self) -> Expr {
        match self.below(4) {
            0 => Expr::Name(self.pick(LISTS)),
            _ => self.small(1, 4),
        }
    }

    fn items(&mut self, depth: usize) -> Expr {
        match self.below(5) {
            0 => self.list(depth),
            1 => Expr::Name("U"),
            2 => binary("..", Expr::Integer(1), Expr::Integer(20)),
            _ => binary("..", self.small(0, 3), self.small(depth, 7)),
        }
    }

    fn binder(&mut self, binder: Name, depth: usize, body: fn(&mut Self, usize) -> Expr) -> Expr {
        let (outer, mut clauses) = (self.locals.len(), Vec::new());
        for name in &["k", "i"][..self.pick(&[1, 1, 1, 2])] {
            clauses.push((Some(*name), self.items(depth)));
            self.locals.push(name);
            clauses.extend((self.below(3) == 0).then(|| (None, self.truth(depth))));
        }
        let body = body(self, depth);
        self.locals.truncate(outer);
        Expr::Binder(binder, Box::new(body), clauses)
    }

    fn choice(&mut self, depth: usize, branch: fn(&mut Self, usize) -> Expr) -> Expr {
        Expr::If(Box::new([self.truth(depth), branch(self, depth), branch(self, depth)]))
    }

    fn integer(&mut self, depth: usize) -> Expr {
        let Some(depth) = depth.checked_sub(1).filter(|_| self.below(6) > 0) else {
            return match self.below(10) {
                0 => Expr::Integer(self.pick(&[i64::MAX, -i64::MAX, 1 << 32, 3_037_000_500])),
                1..=3 => Expr::Integer(self.pick(&[-2, 0, 1, 2, 3, 5, 8])),
                _ => Expr::Name(self.pick(&[INTEGERS, &self.locals, &self.locals].concat())),
            };
        };
        match self.below(20) {
            0..=3 => binary(self.pick(&["+", "-", "*"]), self.integer(depth), self.integer(depth)),
            4 => binary(self.pick(&["mod", "//"]), self.integer(depth), Expr::Integer(self.pick(&[2, 3, 8, 1 << 40]))),
            5 => binary("//", self.integer(depth), self.integer(0)),
            6 => {
                let mut summands = [binary("*", self.integer(depth), self.integer(0)), self.integer(0)];
                summands.rotate_left(self.below(2));
                binary("mod", Expr::Binary("+", Box::new(summands)), Expr::Integer(self.pick(&[7, 16, i64::MAX])))
            }
            7 => self.choice(depth, Self::integer),
            8 => index(self.list(depth), self.place()),
            9 => index(Expr::Name("t"), self.key()),
            10 => Expr::Call("len", vec![if self.below(2) == 0 { self.set(depth) } else { self.list(depth) }]),
            11 => Expr::Call(self.pick(&["max", "bit_xor"]), vec![self.integer(depth), self.integer(depth)]),
            12 => Expr::Where("k", Box::new([self.binding("k", |this| this.integer(depth)), self.integer(depth)])),
            13 => self.binder("sum", depth, Self::integer),
            14 => self.binder("product", depth, |this, _| this.small(0, 5)),
            15 => self.binder("count", depth, Self::truth),
            _ if self.callable == 0 => self.integer(depth),
            _ => match self.below(self.callable) {
                place if place < FUNCTIONS.len() => {
                    Expr::Call(FUNCTIONS[place], vec![self.small(depth, 3), self.list(0)])
                }
                place if place == FUNCTIONS.len() => Expr::Call("r", vec![self.small(depth, 12)]),
                _ => Expr::Call("h", vec![self.integer(depth)]),
            },
        }
    }

    fn truth(&mut self, depth: usize) -> Expr {
        let inner = depth.saturating_sub(1);
        match self.below(if depth == 0 { 3 } else { 14 }) {
            0..=2 => binary(self.pick(&["==", "!=", "<", ">="]), self.integer(inner), self.integer(inner)),
            3..=5 => binary(self.pick(&["and", "or", "implies", "iff"]), self.truth(inner), self.truth(inner)),
            6 => Expr::Not(Box::new(self.truth(depth))),
            7 => Expr::Between(Box::new([self.integer(inner), self.integer(inner), self.integer(inner)])),
            8 => binary("in", self.integer(inner), self.set(inner)),
            9 => binary("in", self.integer(inner), self.items(inner)),
            10 => binary("in", self.key(), Expr::Name("t")),
            11 => binary("==", self.list(inner), self.list(inner)),
            _ => {
                let binder = self.pick(&["all", "any"]);
                self.binder(binder, inner, Self::truth)
            }
        }
    }

    fn list(&mut self, depth: usize) -> Expr {
        let inner = depth.saturating_sub(1);
        match self.below(if depth == 0 { 3 } else { 12 }) {
            0 | 1 => Expr::Name(self.pick(LISTS)),
            2 => index(Expr::Name("G"), Expr::Integer(self.pick(&[1, 2, 3]))),
            3 | 4 => Expr::List(vec![self.integer(inner), self.integer(inner), self.integer(0)]),
            5 => index(Expr::Name("w"), self.place()),
            6 => Expr::Call("append", vec![self.list(inner), self.integer(inner)]),
            7 => Expr::Call("list", vec![self.set(inner)]),
            8 => Expr::Call("map", vec![self.lambda(1), self.list(inner)]),
            9 => self.choice(inner, Self::list),
            _ => self.binder("seq", inner, Self::integer),
        }
    }

    fn set(&mut self, depth: usize) -> Expr {
        let inner = depth.saturating_sub(1);
        match self.below(if depth == 0 { 1 } else { 5 }) {
            0 | 1 => Expr::Name(self.pick(SETS)),
            2 => Expr::Set(vec![self.integer(inner), self.integer(inner)]),
            3 => Expr::Call("set", vec![self.list(inner)]),
            _ => Expr::Call(self.pick(&["union", "difference"]), vec![self.set(inner), self.set(inner)]),
        }
    }
}
