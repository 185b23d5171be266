// Package extract turns the bytes of a page into a [Document], and that into answers. It knows nothing of the network.
//
// [Extract] takes a page through these stages, each once:
//
//  1. The bytes are decoded, and parsed into a tree.
//  2. The tree is normalised: hidden text goes, and each thing that the web marks up in many ways gets one form.
//  3. The title, the site and the date are read.
//  4. The main content is selected, or else the [View] that was asked for is taken.
//  5. What is left is gathered into plain text and blocks. If it is only a wall, the result is [ErrNoContent].
//
// No markdown exists until [Document.Page] or [Document.Whole] writes an [Answer] from those blocks.
package extract
