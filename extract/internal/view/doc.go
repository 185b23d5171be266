// Package view chooses blocks of a page. It works on plain text, and leaves all writing to package markdown.
//
// [New] first works out the page's [Structure]: which heading is its title, and which entry each block is in.
// An entry is a heading or a term with all that stands under it. Three views build on that:
//
//   - [Structure.Section] finds the anchor or the quotation that a URL's fragment names, then where its part ends.
//   - [Structure.Find] ranks the text against some words, and gives the best passages under their trails and anchors.
//   - [Full] gives everything but the title.
//
// [Outline] needs no structure. It names the sections on the later pages of a long result.
package view
