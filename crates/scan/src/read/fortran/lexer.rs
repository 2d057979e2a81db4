//! Fortran text to statements and words, in free or fixed form.

use crate::evidence::directives;

/// One statement, with its continuation lines and without comments or strings.
pub struct Statement {
    pub text: String,
    pub line: u32,
    pub last_line: u32,
}

pub fn statements(text: &str, fixed_form: bool) -> Vec<Statement> {
    let mut statements: Vec<Statement> = Vec::new();
    let (mut is_continued, mut dead_depth) = (false, 0);
    for (written, line) in text.lines().zip(1..) {
        let trimmed = written.trim();
        // Fypp's call of a macro around a block.
        let trimmed = trimmed.strip_prefix("#:call ").unwrap_or(trimmed);
        if let Some(directive) = trimmed.strip_prefix('#') {
            dead_depth =
                match (directive.split_whitespace().collect::<Vec<_>>().as_slice(), dead_depth) {
                    (["if", "0"], 0) => 1,
                    (_, 0) | (["else" | "elif", ..], 1) => 0,
                    (["if" | "ifdef" | "ifndef", ..], _) => dead_depth + 1,
                    (["endif", ..], _) => dead_depth - 1,
                    _ => dead_depth,
                };
            continue;
        }
        let is_comment = fixed_form && written.starts_with(['c', 'C', '*']);
        if let Some(directive) = directive(if is_comment { written } else { trimmed }, is_comment) {
            match statements.last_mut().filter(|last| is_continued && last.text.starts_with("!$")) {
                _ if dead_depth > 0 => {}
                Some(open) => {
                    open.text.push(' ');
                    open.text.push_str(directive[SENTINEL..].trim_matches('&'));
                    open.last_line = line;
                }
                None => statements.push(Statement {
                    text: format!("!${}", directive.trim_end_matches('&')),
                    line,
                    last_line: line,
                }),
            }
            is_continued = directive.ends_with('&');
            continue;
        }
        let is_marked = fixed_form
            && written.starts_with("     ")
            && !matches!(written.as_bytes().get(5), None | Some(b' ' | b'0'));
        let code =
            without_comment(if is_marked { written.get(6..).unwrap_or_default() } else { trimmed });
        if dead_depth > 0 || is_comment || code.is_empty() {
            continue;
        }
        match statements.last_mut().filter(|_| is_continued || is_marked) {
            Some(open) => {
                open.text.push_str(code.trim_matches('&'));
                open.last_line = line;
            }
            None => statements.push(Statement {
                text: code.trim_matches('&').to_owned(),
                line,
                last_line: line,
            }),
        }
        is_continued = code.ends_with('&');
    }
    for statement in &mut statements {
        if let Some(directive) = directive_in_macro(&statement.text) {
            statement.text = format!("!${directive}");
        }
    }
    statements
}

/// The directive behind a statement that is only a macro, the C preprocessor's or Fypp's.
fn directive_in_macro(statement: &str) -> Option<String> {
    let call = statement.trim_start_matches(['$', '@', ':']);
    let (name, arguments) = call.split_once('(').unwrap_or((call, ")"));
    let name = name.trim_end();
    if !name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_') {
        return None;
    }
    let arguments = arguments.to_ascii_lowercase();
    let arguments = words(&arguments);
    let mut depth = 1;
    let close = arguments.iter().position(|word| {
        depth += i64::from(*word == "(") - i64::from(*word == ")");
        depth == 0
    });
    // Anything after the bracket makes it an assignment or a declaration.
    close.filter(|close| close + 1 == arguments.len())?;
    let named = directives::in_name(name).map(|named| format!("{named} {}", arguments.join(" ")));
    named.or_else(|| directives::in_arguments(name, &arguments))
}

/// The length of `acc` and `omp`.
const SENTINEL: usize = 3;

/// An OpenACC or OpenMP directive without its `!$`, or in fixed form its `c$`.
fn directive(line: &str, is_comment: bool) -> Option<&str> {
    let rest =
        if is_comment { line.get(1..)? } else { line.strip_prefix('!')? }.strip_prefix('$')?;
    let is_known = ["acc", "omp"].iter().any(|known| {
        rest.get(..SENTINEL).is_some_and(|sentinel| sentinel.eq_ignore_ascii_case(known))
    });
    rest.split('!').next().map(str::trim_end).filter(|_| is_known)
}

fn without_comment(line: &str) -> String {
    // `!@cuf` marks a line that only a CUDA Fortran compiler reads.
    let line =
        line.strip_prefix("!@cuf").or(line.strip_prefix("!@CUF")).unwrap_or(line).trim_start();
    if line.starts_with("!$") {
        return line.to_owned();
    }
    let mut quote = None;
    let outside_strings = line.chars().filter(|&character| {
        let was_quoted = quote.is_some();
        if quote == Some(character) {
            quote = None;
        } else if !was_quoted && matches!(character, '"' | '\'') {
            quote = Some(character);
        }
        !was_quoted && quote.is_none()
    });
    outside_strings
        .take_while(|&character| character != '!')
        .collect::<String>()
        .trim_end()
        .to_owned()
}

/// Names, numbers and single symbols.
pub fn words(statement: &str) -> Vec<&str> {
    let is_part = |character: char| character.is_alphanumeric() || character == '_';
    let mut words = Vec::new();
    let mut rest = statement.trim_start();
    while let Some(first) = rest.chars().next() {
        let length = if is_part(first) {
            rest.find(|character| !is_part(character)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        words.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    words
}
