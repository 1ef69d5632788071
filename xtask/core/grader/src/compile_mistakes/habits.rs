//! Habits from Python and JavaScript.

use super::guess::Guess;
use super::rule::{Advice, NO_CODE, Rule, advice, require};
use super::spot::Spot;

pub(super) const RULES: &[Rule] = &[
    Rule {
        id: "python-division",
        summary: "it divides with `//`, as in Python",
        codes: &[NO_CODE],
        advise: python_division,
    },
    Rule {
        id: "python-block",
        summary: "it opens a block with `:`, as in Python",
        codes: &[NO_CODE],
        advise: python_block,
    },
    Rule {
        id: "three-part-for",
        summary: "it has a `for` loop in three parts, as in JavaScript",
        codes: &[NO_CODE],
        advise: three_part_for,
    },
    Rule {
        id: "arrow-function",
        summary: "it writes a closure as another language does",
        codes: &[NO_CODE],
        advise: arrow_function,
    },
    Rule {
        id: "python-slice",
        summary: "it slices with `:`, as in Python",
        codes: &[NO_CODE],
        advise: python_slice,
    },
    Rule {
        id: "comprehension",
        summary: "it has a comprehension, as in Python",
        codes: &[NO_CODE],
        advise: comprehension,
    },
    Rule {
        id: "python-in",
        summary: "it tests with `in`, as in Python",
        codes: &[NO_CODE],
        advise: python_in,
    },
    Rule {
        id: "python-elif",
        summary: "it has `elif`, as in Python",
        codes: &[NO_CODE],
        advise: python_elif,
    },
    Rule {
        id: "new-keyword",
        summary: "it makes a value with `new`, as in JavaScript",
        codes: &[NO_CODE],
        advise: new_keyword,
    },
    Rule {
        id: "python-f-string",
        summary: "it has an expression between the braces of a text",
        codes: &[NO_CODE],
        advise: python_f_string,
    },
    Rule {
        id: "python-power",
        summary: "it has `**` for a power",
        codes: &["E0614"],
        advise: python_power,
    },
    Rule {
        id: "python-range",
        summary: "it calls `range`, as in Python",
        codes: &["E0425", "E0423"],
        advise: python_range,
    },
    Rule {
        id: "foreign-function",
        summary: "it calls a function of another language",
        codes: &["E0425", "E0423", "E0433"],
        advise: foreign_function,
    },
    Rule {
        id: "foreign-list-method",
        summary: "it uses a list method of another language",
        codes: &["E0599", "E0609", "E0308"],
        advise: foreign_list_method,
    },
    Rule {
        id: "truthy-value",
        summary: "it uses another kind of value as a condition",
        codes: &["E0308"],
        advise: truthy_value,
    },
];

fn python_division(spot: &Spot) -> Option<Advice> {
    let is_division = |text: &str| {
        let (code, comment) = text.split_once("//")?;
        let ends_a_value = code
            .trim_end()
            .ends_with(|last: char| last.is_alphanumeric() || ")]".contains(last));
        let starts_a_value = comment
            .trim_start()
            .starts_with(|first: char| first.is_ascii_digit() || first == '(');
        require(
            ends_a_value && starts_a_value && comment.trim_end().ends_with([';', ')', ']', '{']),
        )
    };
    let lines = (1..).zip(spot.source.lines());
    let (line, _) = lines
        .filter(|(line, _)| spot.line.abs_diff(*line) <= 1)
        .find(|(_, text)| is_division(text).is_some())?;
    advice(
        format!(
            "`//` starts a comment in Rust, so the compiler does not see the rest of line {line}"
        ),
        "divide with one `/`. Between whole numbers it already drops the remainder",
    )
}

fn python_block(spot: &Spot) -> Option<Advice> {
    let opens_a_block = |line: &usize| {
        matches!(
            spot.words(spot.on_line(*line))[..],
            ["for" | "if" | "while" | "else" | "elif" | "def", .., ":"]
        )
    };
    let line = (spot.line..spot.line + 3).find(opens_a_block)?;
    advice(
        format!(
            "line {line} opens a block as Python does, with `:`. To Rust, indentation means nothing"
        ),
        "put each block in braces, as in `for i in 0..n { … }`. A new variable starts with `let` or `let mut`, and a statement ends with `;`",
    )
}

fn three_part_for(spot: &Spot) -> Option<Advice> {
    let words = spot.line_words();
    require(words.starts_with(&["for", "("]) && words.contains(&";") && !words.contains(&"in"))?;
    advice(
        "Rust has no `for (start; test; step)`, and no `++`",
        "write `for i in 0..n { … }`, which counts from 0 up to n - 1. Add one with `+= 1`",
    )
}

fn arrow_function(spot: &Spot) -> Option<Advice> {
    let is_a_value = spot.bracket() == "(" || spot.line_words().first() == Some(&"let");
    require([spot.at(0), spot.at(1)] == ["=", ">"] && is_a_value)?;
    advice(
        "JavaScript's arrow function is called a closure in Rust, and has its parameters between bars",
        "write `|x| x + 1` for `x => x + 1`. `filter` only lends each item, so there it is `|&x| …`",
    )
}

fn python_slice(spot: &Spot) -> Option<Advice> {
    require(spot.at(0) == ":" && spot.bracket() == "[")?;
    advice(
        "part of a list is written with `..`, not with `:`",
        "write `list[a..b]`, `list[..b]` or `list[a..]`. Copy it with `.to_vec()`, or else borrow it with `&`. `list.iter().rev()` goes backwards",
    )
}

fn comprehension(spot: &Spot) -> Option<Advice> {
    require(spot.at(0) == "for" && ["[", "("].contains(&spot.bracket()))?;
    advice(
        "Rust has no `[… for x in …]`",
        "start with `let mut list = Vec::new();`, and `push` to it in a `for` loop. To count or add, keep a total in a `let mut` variable",
    )
}

fn python_in(spot: &Spot) -> Option<Advice> {
    require(
        (spot.at(0) == "in" || [spot.at(0), spot.at(1)] == ["not", "in"])
            && !spot.line_words().contains(&"for"),
    )?;
    advice(
        "in Rust, `in` belongs to `for` alone",
        "ask `list.contains(&item)`, or `!list.contains(&item)` for the opposite",
    )
}

fn python_elif(spot: &Spot) -> Option<Advice> {
    require(spot.line_words().contains(&"elif"))?;
    advice("Rust has no `elif`", "write `else if`")
}

fn new_keyword(spot: &Spot) -> Option<Advice> {
    require(spot.at(-1) == "new" && spot.at(1) == "(")?;
    let name = spot.at(0);
    advice(
        "Rust has no word `new`. It is only the usual name of a function",
        format!("write `{name}::new(…)` for `new {name}(…)`"),
    )
}

fn python_f_string(spot: &Spot) -> Option<Advice> {
    require([spot.at(-2), spot.at(-1)] == ["!", "("] && spot.at(0).starts_with('"'))?;
    let text = spot.at(0).replace("{{", "");
    let mut names = text
        .split('{')
        .skip(1)
        .filter_map(|rest| rest.split(['}', ':']).next());
    require(names.any(|name| name.contains(['.', '(', '[', '+', '-', '*'])))?;
    advice(
        "between `{` and `}` in a text, Rust takes only a plain name",
        "leave the braces empty, and give the value after the text: `println!(\"{}\", board.size())`",
    )
}

fn python_power(spot: &Spot) -> Option<Advice> {
    require([spot.at(-1), spot.at(0)] == ["*", "*"])?;
    advice(
        "Rust has no `**`",
        "for a power of two, write `(1 << n)`. For others, `a.pow(b as u32)`",
    )
}

fn python_range(spot: &Spot) -> Option<Advice> {
    require([spot.at(0), spot.at(1)] == ["range", "("])?;
    advice(
        "Rust has no `range` function",
        "write `0..n` for `range(n)`, and `a..b` for `range(a, b)`. `(0..n).rev()` counts down",
    )
}

fn foreign_function(spot: &Spot) -> Option<Advice> {
    let name = if spot.at(0) == "Math" {
        spot.at(2)
    } else {
        spot.at(0)
    };
    require(["(", "."].contains(&spot.at(1)) || ["null", "undefined"].contains(&name))?;
    let help = match name {
        "abs" => {
            "for the distance between two numbers, write `a.abs_diff(b)`. It never goes below zero"
        }
        "min" | "max" => "write `a.min(b)` or `a.max(b)`",
        "floor" => "`/` between whole numbers already drops the remainder",
        "len" if spot.guess_at(2) == Some(Guess::Board) => {
            "the number of rows of a board is `board.size()`"
        }
        "len" => "write `list.len()`",
        "enumerate" => "write `for (index, item) in list.iter().enumerate()`",
        "reversed" => "write `(a..b).rev()`, or `list.iter().rev()`",
        "console" => "print with `println!(\"{x}\");`",
        "null" | "undefined" => {
            "an `Option` with nothing in it is `None`, and one with a value is `Some(value)`"
        }
        _ => return None,
    };
    advice(format!("Rust has no `{}` of this kind", spot.at(0)), help)
}

fn foreign_list_method(spot: &Spot) -> Option<Advice> {
    // A `Vec` does have an `append`, for a whole list. Then the error is at its argument.
    let offset = if [spot.at(-2), spot.at(-1)] == ["append", "("] {
        -2
    } else {
        0
    };
    require(spot.at(offset - 1) == "." && spot.guess_at(offset - 2) != Some(Guess::Board))?;
    let help = match spot.at(offset) {
        "append" if spot.guess(spot.span.clone()) != Some(Guess::List) => {
            "add one item with `list.push(item)`. A list that can grow starts as `Vec::new()`"
        }
        "length" if spot.at(offset - 2) != ")" => "write `list.len()`",
        "includes" => "write `list.contains(&item)`",
        "indexOf" => "`list.iter().position(|&x| x == item)` gives the index, as an `Option`",
        "forEach" => "write `for item in &list { … }`",
        "copy" | "slice" => "`list.to_vec()` copies a list, and `list[a..b].to_vec()` a part of it",
        _ => return None,
    };
    advice(
        format!(
            "`{}` is the word of another language for this",
            spot.at(offset)
        ),
        help,
    )
}

fn truthy_value(spot: &Spot) -> Option<Advice> {
    let start = spot.span.start + usize::from(spot.at(0) == "!");
    require(["if", "while"].contains(&spot.at(-1)) && spot.after_span() == "{")?;
    let words = spot.words(start..spot.span.end);
    let is_a_mask =
        words.len() > 2 && words.contains(&"&") && !words.contains(&"=") && !words.contains(&".");
    let help = match spot.guess(start..spot.span.end) {
        _ if words.contains(&"=") => return None,
        Some(Guess::List) => "ask `list.is_empty()`, or `!list.is_empty()`",
        Some(Guess::Option) => {
            "ask `x.is_some()`, or take the value out with `if let Some(value) = x`"
        }
        Some(Guess::Number | Guess::Usize | Guess::U64 | Guess::Signed) => {
            "compare it, as in `x != 0` or `x == 0`"
        }
        _ if is_a_mask
            || spot
                .declared_type(start)
                .first()
                .is_some_and(|name| name.starts_with('u')) =>
        {
            "compare it, as in `x != 0` or `x == 0`"
        }
        _ => return None,
    };
    advice(
        "a condition must be a `bool`. No other value counts as true or false",
        help,
    )
}
