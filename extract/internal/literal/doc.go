// Package literal reads the values that are written out in a page's scripts and attributes. It runs nothing, and knows
// formats but no sites.
//
// [Read] works in this order:
//  1. The library's lexer cuts a script into tokens (tokens.go), and one loose grammar makes values of them, for JSON
//     and JavaScript alike (syntax.go). Whatever is not a literal is passed over, so f('a') || ” reads as "a".
//  2. The pieces of a React Server Components stream are joined, and read row by row (flight.go).
//  3. Strings that hold more data are opened (packed.go), and references are replaced by copies of what they refer to
//     (references.go), so that the result is a plain tree.
//
// One budget counts the bytes that are read or copied and the values that are made. What was read within it is kept.
package literal
