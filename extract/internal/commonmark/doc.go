// Package commonmark reads served markdown into a tree like that of any page, for the one writer to write.
// One grammar serves CommonMark, GitHub's dialect, MDX, and the containers of VitePress, Docusaurus and MkDocs,
// since a server seldom says which it sends.
//
// Front matter is cut off first. goldmark then parses the rest, with parsers of ours for what it lacks or would
// misread: tags, which never swallow a fence; margins, where indentation is not code; containers; footnotes;
// MDX's imports, exports and comments; and formulas. A meter counts its work, since it is quadratic on some inputs.
//
// The builder turns goldmark's tree into elements. Markdown's own structure always holds. Tags open and close
// elements within it: HTML's tags of layout as themselves, a component as a label above its content, and any
// other tag as text. If the source had HTML, the tree is normalised, which drops what is hidden.
package commonmark
