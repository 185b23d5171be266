// Package normalise rewrites the many ways in which the web marks something up into the one way that selection and
// writing understand, and removes what a reader of the page would not see.
//
// [Apply] runs the table in passes.go from top to bottom:
//
//  1. The first passes build the tree that a browser would show, read its styles, and prune what is never text.
//  2. The survey walks the tree once and changes nothing. It lists the nodes that concern each later pass.
//  3. Some passes write into the markup what a style sheet or a script would have shown.
//  4. Formulas, tabs and footnotes take the hidden parts that they want. Then package hidden removes the others.
//  5. The last passes give what is left its one form: controls, code, links and tables.
//
// A pass is a function in the file of its name. It sees the tree, and the arguments that its row in the table gives
// it. It tells later stages what it has found by a [dom.Mark], and keeps no other state.
package normalise
