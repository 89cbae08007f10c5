//! Printing, input, help and errors.

use super::Builtin;
use crate::EvaluateAs;
use crate::help;
use lang::value::Value;

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "print(values...)",
        "Prints the values on one line, with spaces between them.",
        ["print(\"2^10 is\", 2^10)", "2^10 is 1024"],
        |it, call| {
            it.effects += 1;
            it.sink.show(&call.values).map(|()| Value::None)
        },
    )
    .silent(),
    Builtin::new(
        "input(prompt...)",
        "Shows the prompt, and gives the next line that is typed as a string, or `none` at the end of the input. `number` reads a number from it.",
        ["ask(question) = number(input(question)); ask", "ask"],
        |it, call| {
            it.effects += 1;
            let prompt = check::term::joined(call.values.iter().map(Value::bare), " ");
            Ok(it.host.borrow_mut().input(&prompt)?.into())
        },
    ),
    Builtin::on_syntax(
        "help(topic?)",
        "The manual entry for a name or a subject, or the list of all names.",
        ["len(help(gcd)) > 0", "true"],
        |it, call| {
            let topic = call.plain.first().map(|topic| {
                topic
                    .as_name()
                    .map_or_else(|| it.evaluate_as::<String>(topic, call.env), |name| Ok(name.text.to_string()))
            });
            Ok(help::text(topic.transpose()?.as_deref())?.into())
        },
    ),
    Builtin::new(
        "error(message...)",
        "Stops with an error.",
        ["if 1 < 2 then 1 else error(\"impossible\")", "1"],
        |_, call| lang::error::fail(check::term::joined(call.values.iter().map(Value::bare), " ")),
    ),
];
