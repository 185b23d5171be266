// Package dom holds the small helpers that every stage of extraction shares. It keeps no state.
//
// Some are about the tree:
//   - tree.go walks, searches and edits it, without allocating where a pass may ask about every node;
//   - kinds.go says what an element is by its tag, and hints.go what its class and id suggest;
//   - marks.go lets a pass leave a finding on an element for a later stage;
//   - anchors.go removes an element without breaking the fragments that name it.
//
// The others are about text:
//   - text.go reads it off the tree, and measures and compares it across scripts;
//   - words.go finds words in it;
//   - invisible.go takes out the characters that a visitor cannot see;
//   - site.go compares hosts.
package dom
