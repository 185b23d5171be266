// Package hidden removes the text that a visitor would not see, and keeps what only waits to be shown.
//
// A [Set] serves one page, in this order:
//
//  1. [NewSet] reads the page's styles, through package style, before the tree is changed.
//  2. [Set.Note] is given each element, and lists those that are hidden: by a style, by a well-known class whose style
//     sheet we lack (classes.go), or by what they are.
//  3. Passes that know a hidden element for content, such as the panel of a tab, call [Set.Keep].
//  4. [Set.Remove] reads a figure that is written twice from one copy (twins.go) and a text that is cut short from
//     its whole copy (teasers.go), keeps what a visitor can open (waiting.go), and takes the rest out of the tree.
//     If the rest is the page itself, it goes back (page.go).
//  5. [Set.Dropped] tells what stayed out, and why.
package hidden
