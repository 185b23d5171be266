// Package style works out what a browser would show of a page, from the page's own CSS.
//
// It runs a true cascade, but only for the properties that can hide text or change its meaning. Whatever it
// cannot judge counts as "maybe", and text is hidden only if it is hidden either way. [Read] works in this order:
//
//  1. It lists the tags, classes, ids and attributes that the page has (names.go).
//  2. It reads the sheets (sheet.go). A rule is passed over if its condition fails (conditions.go), if its
//     selector needs a name that the page lacks (needs.go), or if it sets no property of ours (properties.go).
//  3. It reduces each value of the other rules to a meaning (values.go), notes whether that is a sign of
//     something to look into (signs.go), and files the rule under a name that it needs (catalogue.go).
//  4. It walks the tree (walk.go). An element with no sign costs next to nothing. For one with a sign it
//     matches the rules (selector.go, match.go) and runs the cascade (cascade.go), one property at a time.
//  5. From those values it judges the element's box (box.go), its own text (text.go) and its layout (layout.go).
//
// All of it is paid for from one budget (budget.go). The sheets of a page that runs out count as unread.
package style
