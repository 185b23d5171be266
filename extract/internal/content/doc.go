// Package content chooses the main content of a page, and prunes the rest from its tree.
//
// One walk cuts the tree into blocks of text (cut.go), and notes the names of their elements (names.go), their words
// (words.go), the part of the page that they lie in (zones.go) and the prices, dates and names that they show
// (facts.go).
//
// A linear model scores each block by its words and names (linear.go). From those scores come the page's repeats, its
// core and its lead (evidence.go, repeats.go), and so each block's features (features.go), by which boosted trees
// estimate how likely a reader is to want it (forest.go).
//
// The decision (decide.go) gives like blocks one estimate (level.go), keeps those that are worth their length
// (cost.go, article.go), and then makes good its guarantees. Last, what the page says by markup alone is put into words
// (statements.go, posts.go, next.go, pictures.go).
package content
