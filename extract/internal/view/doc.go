// Package view chooses blocks of a page. It works on plain text, and leaves all writing to package markdown.
//
// [New] first works out the page's [Structure]: which heading is its title, and which entry each block is in.
// An entry is a heading or a term with all that stands under it. Three views build on that:
//
//   - [Structure.Section] finds the anchor or the quotation that a URL's fragment names, then where its part ends.
//   - [Structure.Find] ranks the page against some words, and [Found.Passages] fills an answer from that.
//   - [Full] gives everything but the title.
//
// A search goes through these steps:
//
//  1. The page is cut into pieces of a few sentences (piece.go). Each block gets its role (roles.go) and its
//     leader, the line that says what it is about (leaders.go).
//  2. The query becomes terms (query.go), which are found in all their forms (match.go, forms.go, kindred.go).
//  3. Each piece is scored for the terms in, above and beside it (rank.go), for defining the name that was
//     asked for (name.go), and for where it stands (setting.go).
//  4. The best pieces are taken, each with what it cannot do without (around.go), until a budget is spent (choice.go).
//  5. They are gathered into passages (passage.go) under labels (label.go), with their gaps marked (gaps.go)
//     and most link targets left out (targets.go).
//  6. The result is measured as it will be written, and steps 4 and 5 are repeated until it fills its room (find.go).
//
// [Outline] needs no structure. It names the sections on the later pages of a long result.
package view
