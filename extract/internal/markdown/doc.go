// Package markdown is the one writer of all output. It works in three steps.
//
//  1. [Gather] turns a tree into a [Body]: plain text, spans that say how each stretch of it is styled, and
//     blocks that know their lists, quotes and tables. [Exact] and [Plain] make a body of text that has no tree.
//  2. The views and [Body.Paginate] choose blocks, and cut them with [Body.Part].
//  3. The writer turns any run of blocks, cut anywhere, into safe markdown of its own. It writes a block's
//     nesting, then each of its lines piece by piece, with the marks and the escapes that a piece needs.
//
// No markdown exists before the last step, so nothing reads or patches it. escape.go says why it is safe.
package markdown
