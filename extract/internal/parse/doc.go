// Package parse turns the bytes of a page into a tree. What that may cost is counted in the page's own tags,
// nodes and attributes, so the same bytes always give the same tree.
//
// [Decode] turns the bytes into UTF-8, by the encoding that is declared. [HTML] then works in four steps:
//
//  1. The trimmer (trim.go) goes through the markup with the scanner (scan.go), and writes a skeleton of text
//     and bare tags. It lifts out what the head, scripts and styles say (lift.go), leaves out drawings
//     (drawing.go), and keeps attributes in a table (table.go). This nearly halves the time of parsing.
//  2. If the skeleton could cost the parser more than linear time (risk.go), the tamer rewrites it (tame.go).
//  3. html.Parse builds the tree.
//  4. The table gives each element its attributes back.
package parse
